"""How players come by a seat: opening a room, joining one, and being paired."""

import secrets
from dataclasses import asdict

from crownhead.errors import CrownheadError
from crownhead.relay.accounts import Accounts
from crownhead.relay.attendance import Attendance
from crownhead.relay.client import Client
from crownhead.relay.protocol import Join, Seek, Terms
from crownhead.relay.room import Room, Seat
from crownhead.relay.rooms import Rooms
from crownhead.relay.settings import Limits
from crownhead.relay.uptime import Uptime
from crownhead.rules.board import Board
from crownhead.rules.clock import Clock
from crownhead.rules.ruleset import Rules
from crownhead.rules.side import Side


class Lobby:
    """A client is moved only once its request has succeeded, so a refusal leaves it in place."""

    def __init__(
        self,
        rooms: Rooms,
        attendance: Attendance,
        accounts: Accounts,
        uptime: Uptime,
        limits: Limits,
    ) -> None:
        self._rooms, self._attendance, self._accounts = rooms, attendance, accounts
        self._uptime, self._limits = uptime, limits

    def create(self, client: Client, terms: Terms) -> None:
        client.require_choice_of_rules()
        room = self._waiting_room(self._new_id(client), client, terms)
        self._rooms.add(room)
        self._attendance.enter(room, client, ready=terms.ready)

    def change(self, client: Client, terms: Terms) -> None:
        """Set other terms under the same ID, so an invitation that is on its way still works."""
        room, _ = self._attendance.place_of(client)
        if room.waiting:
            room = self._waiting_room(room.id, client, terms)
            self._rooms.add(room)
        self._attendance.enter(room, client, ready=client.ready)

    def join(self, client: Client, request: Join) -> None:
        """Return to one's seat, or take the free one."""
        room = self._rooms.get(request.room)
        if room is None or room.side_of(client.identities) is None:
            client.visitor.wrong_ids.check()  # Right IDs are refused too, or guessing could go on.
            if room is None or not room.waiting:
                client.visitor.wrong_ids.spend()
                if room is None:
                    raise CrownheadError("no_such_room", "there is no such room, or it has expired")
                raise CrownheadError("room_full", "both seats in that room are taken")
            client.require_knowledge_of(room.rule_set)
            if request.rules not in (None, room.rules):
                raise CrownheadError(
                    "other_rules",
                    "room {room} plays {rules} rules on {size}x{size}",
                    room=room.id,
                    rules=room.rules,
                    size=room.size,
                    clock=room.clock and asdict(room.clock.control),
                )
            with self._rooms.storing(room) as now:
                room.admit(self._seat(client, room.rule_set), now, self._limits)
        self._attendance.enter(room, client, ready=request.ready)

    def seek(self, client: Client, request: Seek) -> None:
        # The news of a pairing can be lost with a connection, so asking again returns to it.
        for room in self._rooms.of(client.identities):
            if room.random and room.playing:
                self._attendance.enter(room, client)
                return
        client.require_choice_of_rules()
        rules = request.rule_set
        client.require_knowledge_of(rules)
        request = request.model_copy(update={"size": rules.size})
        seekers = self._attendance.seekers
        alike = (other for other, wanted in seekers.items() if wanted == request)
        partner = next((other for other in alike if not other.is_same_person(client)), None)
        if partner is None:
            client.visitor.rooms.check()
            self._attendance.leave(client)
            seekers[client] = request
            client.send({"type": "seeking"})
            return
        agreed = Terms(type="create", rules=request.rules, size=request.size, clock=request.clock)
        room = self._waiting_room(self._new_id(client), client, agreed)
        room.random = True
        room.admit(self._seat(partner, rules), self._uptime.now(), self._limits)
        self._rooms.add(room)
        tabs = [each for each in seekers if each.player in (client.player, partner.player)]
        self._attendance.enter(room, client, *tabs)

    def withdraw(self, client: Client, room_id: str) -> None:
        """Close one's open room, or take back one's offer of a rematch, unless it is too late."""
        room = self._rooms.get(room_id)
        if room is None or (side := room.side_of(client.identities)) is None:
            return
        if room.waiting:
            self._rooms.remove(room)
        elif room.outcome and room.offer == side:
            with self._rooms.changing(room):
                room.offer = None

    def _new_id(self, host: Client) -> str:
        if len(self._rooms) >= self._limits.rooms:
            raise CrownheadError("no_free_room", "the relay has no free room: try again later")
        host.visitor.rooms.spend()
        return self._rooms.unused_id()

    def _waiting_room(self, room_id: str, host: Client, terms: Terms) -> Room:
        rules = terms.rule_set
        host.require_knowledge_of(rules)
        board = Board.from_fen(terms.fen, rules=rules) if terms.fen else Board(rules=rules)
        if not board.legal_moves():
            raise CrownheadError("already_over", "the game is already over in that position")
        seats = {terms.side or secrets.choice(list(Side)): self._seat(host, rules)}
        clock = Clock.set_to(terms.clock) if terms.clock else None
        now = self._uptime.now()
        return Room(room_id, rules.size, board.fen(), seats, clock, now, rules=rules.name)

    def _seat(self, client: Client, rules: Rules) -> Seat:
        if client.account is None:
            return Seat(client.key)
        name = self._accounts.name(client.account)
        return Seat(client.key, client.account, name, self._accounts.rating(client.account, rules))
