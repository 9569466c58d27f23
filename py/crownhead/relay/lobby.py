"""The live rooms: making, finding and pairing into them, storing them and telling their players.

Nothing here awaits, so each request is applied, stored and queued for sending in one step.
"""

import asyncio
import logging
import secrets
import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

from pydantic import TypeAdapter

from crownhead.errors import CrownheadError
from crownhead.relay.accounts import Accounts
from crownhead.relay.client import Client
from crownhead.relay.clock import Clock
from crownhead.relay.database import Uptime
from crownhead.relay.protocol import Act, Play, Seek, Terms, TimeControl
from crownhead.relay.room import Room, Seat
from crownhead.relay.settings import Limits
from crownhead.rules.board import Board
from crownhead.rules.game import Outcome
from crownhead.rules.side import Side

# No vowels, so no words; nothing that looks like something else.
ID_ALPHABET = "23456789BCDFGHJKMNPQRSTVWXZ"
ID_LENGTH = 8
STORAGE_RETRY_SECONDS = 5

_STORED = TypeAdapter(Room)
log = logging.getLogger(__name__)


class Lobby:
    def __init__(self, database: sqlite3.Connection, accounts: Accounts, limits: Limits) -> None:
        self._database, self._accounts, self._limits = database, accounts, limits
        self.uptime = Uptime(database)
        self.rooms: dict[str, Room] = {}
        self._present: defaultdict[str, set[Client]] = defaultdict(set)
        self._timers: dict[str, asyncio.TimerHandle] = {}
        self._seekers: dict[Client, tuple[int, TimeControl | None]] = {}
        self._paired: dict[int | str, str] = {}

    def reopen(self) -> None:
        """Take up the rooms that the last run left."""
        now = self.uptime.now()
        with self._database:
            for (state,) in self._database.execute("SELECT state FROM rooms").fetchall():
                room = _STORED.validate_json(state)
                room.reopen(now, self._limits.grace)
                self._store(room)
                self._track(room)

    def create(self, client: Client, terms: Terms) -> None:
        room = self._waiting_room(self._new_id(client), client, terms)
        with self._changing(room):
            self._enter(client, room)

    def change(self, client: Client, terms: Terms) -> None:
        """Set other terms under the same ID, so an invitation that is on its way still works."""
        room, _ = self._place_of(client)
        if room.waiting:
            room = self._waiting_room(room.id, client, terms)
        with self._changing(room):
            self._enter(client, room)

    def join(self, client: Client, room_id: str) -> None:
        """Return to one's seat, or take the free one."""
        room = self.rooms.get(room_id)
        seated = room is not None and room.side_of(client.key, client.account) is not None
        if not seated:
            # Right IDs are refused too, or guessing could go on.
            client.visitor.wrong_ids.check()
        if room is None or not (seated or room.waiting):
            client.visitor.wrong_ids.spend()
            if room is None:
                raise CrownheadError("no_such_room", "there is no such room, or it has expired")
            raise CrownheadError("room_full", "both seats in that room are taken")
        with self._changing(room) as now:
            if not seated:
                room.admit(self._seat(client, room.size), now, self._limits.grace)
            self._enter(client, room)

    def seek(self, client: Client, request: Seek) -> None:
        # The news of a pairing can be lost with a connection, so asking again returns to it.
        if unfinished := self._paired.get(client.player):
            self.join(client, unfinished)
            return
        self.leave(client)
        terms = (request.size, request.clock)
        alike = (other for other, wanted in self._seekers.items() if wanted == terms)
        partner = next((other for other in alike if not other.is_same_person(client)), None)
        if partner is None:
            client.visitor.rooms.check()
            self._seekers[client] = terms
            client.send({"type": "seeking"})
            return
        agreed = Terms(type="create", size=request.size, clock=request.clock)
        room = self._waiting_room(self._new_id(client), client, agreed)
        room.random = True
        players = (client.player, partner.player)
        with self._changing(room) as now:
            room.admit(self._seat(partner, room.size), now, self._limits.grace)
        for tab in [client, *(each for each in self._seekers if each.player in players)]:
            self._enter(tab, room)
        self._publish(room)

    def act(self, client: Client, request: Play | Act) -> None:
        room, side = self._place_of(client)
        with self._changing(room) as now:
            room.check_flag(now)
            too_late = room.outcome and request.type not in ("rematch", "decline")
            if too_late or request.game != room.game:
                return  # Overtaken by events, which the reply shows.
            match request:
                case Play(ply=ply, move=move):
                    room.play(side, ply, move, now)
                case Act(type="resign"):
                    room.resign(side, now)
                case Act(type="draw"):
                    room.draw(side, now)
                case Act(type="decline"):
                    room.decline(side)
                case Act(type="claim"):
                    room.claim(side, now, self._limits.claim)
                case Act(type="rematch"):
                    if room.outcome and room.offer == side.opponent:
                        client.visitor.rooms.spend()  # Or histories could grow at any rate.
                    room.rematch(side, now, self._limits.grace)

    def leave(self, client: Client) -> None:
        """Stop seeking, and get up from the room. The seat stays the player's."""
        self._seekers.pop(client, None)
        room, client.room = self.rooms.get(client.room or ""), None
        if room is None:
            return
        self._present[room.id].discard(client)
        if self._note_absences(room):
            self._publish(room)

    def relabel(self, account: int, name: str | None) -> None:
        """Show a new name on an account's seats; None turns them into a guest's."""
        for room in list(self.rooms.values()):
            for seat in room.seats.values():
                if seat.account == account:
                    with self._changing(room):
                        seat.name = name
                        if name is None:
                            self._paired.pop(account, None)
                            seat.account = seat.rating = seat.change = None

    def _place_of(self, client: Client) -> tuple[Room, Side]:
        room = self.rooms.get(client.room or "")
        if room and (side := room.side_of(client.key, client.account)):
            return room, side
        raise CrownheadError("not_seated", "you have no seat in a room")

    def _new_id(self, host: Client) -> str:
        if len(self.rooms) >= self._limits.rooms:
            raise CrownheadError("no_free_room", "the relay has no free room: try again later")
        host.visitor.rooms.spend()
        while True:
            room_id = "".join(secrets.choice(ID_ALPHABET) for _ in range(ID_LENGTH))
            if room_id not in self.rooms:
                return room_id

    def _waiting_room(self, room_id: str, host: Client, terms: Terms) -> Room:
        board = Board.from_fen(terms.fen, terms.size) if terms.fen else Board(terms.size)
        if not board.legal_moves():
            raise CrownheadError("already_over", "the game is already over in that position")
        seats = {terms.side or secrets.choice(list(Side)): self._seat(host, board.size)}
        clock = Clock.set_to(terms.clock) if terms.clock else None
        return Room(room_id, board.size, board.fen(), seats, clock, self.uptime.now())

    def _seat(self, client: Client, size: int) -> Seat:
        if client.account is None:
            return Seat(client.key)
        name = self._accounts.name(client.account)
        return Seat(client.key, client.account, name, self._accounts.rating(client.account, size))

    def _enter(self, client: Client, room: Room) -> None:
        if client.room != room.id:
            self.leave(client)
        client.room = room.id
        self._present[room.id].add(client)
        if side := room.side_of(client.key, client.account):
            room.arrive(side, self.uptime.now())

    def _note_absences(self, room: Room) -> bool:
        """Return whether a player has newly gone."""
        sides = {room.side_of(client.key, client.account) for client in self._present[room.id]}
        empty = (seat for side, seat in room.seats.items() if side not in sides)
        gone = [seat for seat in empty if seat.away_since is None]
        for seat in gone:
            seat.away_since = self.uptime.now()
        return bool(gone)

    @contextmanager
    def _changing(self, room: Room) -> Iterator[float]:
        """Store what the block does to a room, and only then tell its players."""
        was_over = room.outcome is not None
        try:
            with self._database:
                yield self.uptime.now()
                if room.outcome and not was_over:
                    self._accounts.record(room)
                self._store(room)
        except sqlite3.Error:
            self._revert(room)
            raise
        self._track(room)
        self._publish(room)

    def _store(self, room: Room) -> None:
        self._database.execute(
            "INSERT INTO rooms VALUES (?, ?) ON CONFLICT DO UPDATE SET state = excluded.state",
            (room.id, _STORED.dump_json(room)),
        )

    def _revert(self, room: Room) -> None:
        """Forget a change that could not be stored, lest a resend be acknowledged from memory."""
        row = self._database.execute("SELECT state FROM rooms WHERE id = ?", (room.id,)).fetchone()
        if row is None:
            self._present.pop(room.id, None)
        else:
            self.rooms[room.id] = _STORED.validate_json(row["state"])
            self._note_absences(self.rooms[room.id])  # They are not stored as they begin.

    def _publish(self, room: Room) -> None:
        now = self.uptime.now()
        for client in self._present[room.id]:
            if side := room.side_of(client.key, client.account):
                client.send(room.view(side, now, self._limits.claim))

    def _track(self, room: Room) -> None:
        self.rooms[room.id] = room
        for seat in room.seats.values():
            player = seat.key if seat.account is None else seat.account
            if room.random and room.playing:
                self._paired[player] = room.id
            elif self._paired.get(player) == room.id:
                del self._paired[player]
        flag = room.clock.flag_falls_at() if room.clock else float("inf")
        self._wake_in(min(flag, self._expiry(room)) - self.uptime.now(), room.id)

    def _expiry(self, room: Room) -> float:
        return room.touched + (self._limits.idle_game if room.playing else self._limits.idle_room)

    def _wake_in(self, seconds: float, room_id: str) -> None:
        if timer := self._timers.get(room_id):
            timer.cancel()
        self._timers[room_id] = asyncio.get_running_loop().call_later(seconds, self._wake, room_id)

    def _wake(self, room_id: str) -> None:
        """A flag is due to fall, or the room has been idle for too long."""
        room = self.rooms[room_id]
        idle = self.uptime.now() >= self._expiry(room)
        try:
            if idle and not room.playing:
                self._remove(room)
                return
            with self._changing(room) as now:
                room.check_flag(now)
                if idle and room.playing:
                    room.finish(Outcome(room.turn.opponent, "abandonment"), now)
        except sqlite3.Error as error:
            log.error("cannot store a room: %s", error)
            self._wake_in(STORAGE_RETRY_SECONDS, room_id)

    def _remove(self, room: Room) -> None:
        with self._database:
            self._database.execute("DELETE FROM rooms WHERE id = ?", (room.id,))
        del self.rooms[room.id], self._timers[room.id]
        for client in self._present.pop(room.id, ()):
            client.room = None
            client.send({"type": "expired"})
