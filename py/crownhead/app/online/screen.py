"""The online screen. While another is shown, it goes on watching the player's games."""

from contextlib import suppress
from typing import Literal, cast

from crownhead.app.host import Host
from crownhead.app.online import games
from crownhead.app.online.account import Account
from crownhead.app.online.connection import Connection
from crownhead.app.online.errands import Errand, ErrandKind, Errands
from crownhead.app.online.messages import Room, RoomSummary
from crownhead.app.online.page import Remembered, TimerName, Topic
from crownhead.app.online.table import Table, TableState
from crownhead.app.online.terms import read_room_id, room_link
from crownhead.app.online.views import OnlineView, account_view, friend_views, table_view
from crownhead.app.online.watch import Watch
from crownhead.app.screen import Screen, intent
from crownhead.app.storage.records import Json
from crownhead.app.views import Link
from crownhead.notation.link import linked_rules

Action = Literal["resign", "call_off", "draw", "decline", "claim", "rematch"]


class OnlineScreen(Screen):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.connection = Connection(self.emit)
        self.errands = Errands(self.emit, self.connection)
        self.account = Account(self.emit, self.connection)
        self.watch = Watch(self.emit)
        self.table = Table(self.emit, self.connection, {})
        self.shown: Literal["table", "account"] | None = None
        self._was_signed_in = False
        self._is_visible = True
        self._clocks: dict[str, str | None] = {}

    def save(self) -> Json:
        return {"table": self.table.save(), "errands": self.errands.unanswered}

    def restore(self, saved: Json) -> None:
        if saved["table"]:
            self.table.restore(saved["table"])
        self.errands.postponed = [
            Errand(kind=each["kind"], fields=dict(each["fields"]), player=each["player"])
            for each in saved["errands"]
        ]

    def open(self, params: dict[str, str]) -> None:
        self._leave()
        if params.get("mode") == "account":
            self.shown = "account"
            self.account.removed.clear()
            self.account.load()
            if "code" in params:
                self.request("sign_in", {"code": params["code"]})
        else:
            self.shown = "table"
            self._sit_down(params)
        self.connection.forget_refusal()
        self._connect_if_needed()

    def _sit_down(self, params: Link) -> None:
        room, wanted = self.table.room, read_room_id(params.get("room", ""))
        if not room or room["room"] != wanted or self.watch.has_later_game(room):
            clock = self._clocks.get(params.get("mode", "room"))
            choices = {"clock": clock} | params if clock else params
            self.table = Table(self.emit, self.connection, choices)
        self.table.set_ready(self._is_visible)
        self.table.enter()

    def _leave(self) -> None:
        if self.shown == "table":
            self.table.leave()
        self.shown = None

    def _connect_if_needed(self) -> None:
        has_business = bool(self.watch.rooms or self.errands.unanswered)
        self.connection.want(bool(self.shown) or self._was_signed_in or has_business)

    @property
    def _shown_room(self) -> str | None:
        return self.table.room_id if self.shown == "table" else None

    # What the page reports.

    @intent
    def wake(self, remembered: Remembered, visible: bool, clocks: dict[str, str | None]) -> None:
        """Take up how things stand in the browser: at first, and whenever that changes."""
        self._is_visible, self._clocks = visible, clocks
        self.table.set_ready(visible)
        if not self.connection.is_connected:
            self._was_signed_in = remembered.get("signedIn") is True
            self.account.name = remembered.get("name")
            self.connection.provider = remembered.get("provider")
            with suppress(LookupError, TypeError):  # The relay will list them again.
                self.watch.rooms = [_summary(room) for room in remembered.get("rooms", [])]
        self._connect_if_needed()

    @intent
    def close(self) -> None:
        self._leave()
        self._connect_if_needed()

    @intent
    def socket_opened(self, socket: str, token: object) -> None:
        self.connection.opened(socket, token)

    @intent
    def socket_closed(self, socket: str, code: int) -> None:
        self.connection.closed(socket, code)
        self._connect_if_needed()

    @intent
    def time_is_up(self, name: TimerName) -> None:
        if name == "connection":
            self.connection.time_is_up()
        elif self.shown == "table":
            self.table.send_move()

    @intent
    def heard(self, socket: str, text: str, at: float) -> None:
        was_connected = self.connection.is_connected
        if message := self.connection.heard(socket, text):
            self._hear(message, at)
            if not was_connected and self.connection.is_connected:
                self.errands.resume(self.account.name)
        self._connect_if_needed()

    def _hear(self, message: Json, at: float) -> None:
        if message["type"] in ("room", "ended") and message["outcome"]:
            games.keep(self.host.library, cast(Room, message))
            self.watch.note_ending(cast(Room, message))
        if self.table.hear(message, at):
            return
        match message:
            case {"type": "account", "name": name}:
                self._become(name)
            case {"type": "rooms", "rooms": rooms}:
                self.watch.update([_summary(room) for room in rooms], self._shown_room)
                self._remember()
            case {"type": "declined", "offer": offer}:
                topic: Topic = "draw_declined" if offer == "draw" else "rematch_declined"
                self.emit({"notice": {"topic": topic}})
            case {"type": "error", "code": code, "values": values}:
                self.emit({"fault": {"code": code, "values": values}})
            case _:
                self.account.hear(message)

    def _become(self, name: str | None) -> None:
        """This ends each greeting, and follows each sign-in, sign-out and change of name."""
        if name is None and self.account.name is not None:
            self.account = Account(self.emit, self.connection)
            self.watch.rooms = []  # They have not ended: they are no longer this browser's.
        if name and any(errand["kind"] == "rename" for errand in self.errands.sent):
            self.emit({"notice": {"topic": "renamed", "name": name}})
        self.account.name, self._was_signed_in = name, name is not None
        self._remember()
        if self.shown == "table":
            self.table.enter()
        elif self.shown == "account":
            self.account.load()

    def _remember(self) -> None:
        remembered: Remembered = {
            "token": self.connection.token,
            "signedIn": self._was_signed_in,
            "name": self.account.name,
            "provider": self.connection.provider,
            "rooms": self.watch.rooms,
        }
        self.emit({"remember": remembered})

    # What the player does at the table.

    @intent
    def choose(self, choices: dict[str, str]) -> None:
        terms = self.table.terms.changed(choices)
        if self.table.state is TableState.WAITING:
            self.connection.ask("change", **terms.fields())
        elif self.table.room_id is None:
            self.open(terms.link(self.table.mode))

    @intent
    def try_id(self, text: str) -> None:
        self.table.try_id(text)

    @intent
    def decline_invitation(self) -> None:
        """Go back to one's own room."""
        if self.table.room:
            self.table.invitation = None

    @intent
    def retry(self) -> None:
        """Connect again after a refusal, which the relay's owner may have put right."""
        self.connection.forget_refusal()
        self._connect_if_needed()

    @intent
    def invite(self, name: str) -> None:
        self.connection.ask("invite", name=name)

    @intent
    def move(self, move: str, fen: str) -> None:
        self.table.move(move, fen)

    @intent
    def jump(self, ply: int) -> None:
        self.table.jump(ply)

    @intent
    def act(self, action: Action) -> None:
        if self.table.room:
            self.connection.ask(action, game=self.table.room["game"])

    @intent
    def withdraw(self) -> None:
        self.connection.ask("withdraw", room=self.table.room_id)

    @intent
    def game_link(self) -> Link | None:
        room = self.table.room
        return games.room_game_link(room) if room and room["outcome"] else None

    # What the player does with the account.

    @intent
    def request(self, kind: ErrandKind, fields: dict[str, str]) -> None:
        if kind == "unfriend":
            self.account.removed.add(fields["name"])
        self.errands.add({"kind": kind, "fields": fields, "player": self.account.name})

    @intent
    def cancel_postponed(self) -> None:
        self.errands.postponed.clear()

    @intent
    def show_leaders(self, rules: Link) -> None:
        self.account.show_leaders(linked_rules(rules))

    @intent
    def show_older(self) -> None:
        self.connection.ask("history", before=self.account.history[-1]["id"])

    @intent
    def past_game_link(self, id: int) -> Link | None:
        past = next((game for game in self.account.history if game["id"] == id), None)
        return games.past_game_link(past, self.account.name) if past else None

    def view(self) -> OnlineView:
        connection, table = self.connection, self.table
        view: OnlineView = {
            "connection": connection.state,
            "refusal": connection.refusal,
            "provider": connection.provider,
            "key": connection.key,
            "name": self.account.name,
            "friends": friend_views(self.account),
            "postponed": [errand["kind"] for errand in self.errands.postponed],
            "games": self.watch.games(besides=self._shown_room),
            "table": table_view(table, connection) if self.shown == "table" else None,
            "account": account_view(self.account) if self.shown == "account" else None,
        }
        if self.shown == "account":
            view["address"] = {"mode": "account"}
        elif self.shown and table.room:
            view["address"] = room_link(table.room["room"], table.terms.board.rules, table.mode)
        elif self.shown and table.state is TableState.SEEKING:
            view["address"] = table.terms.link(table.mode)
        return view


def _summary(room: RoomSummary) -> RoomSummary:
    return {
        "room": room["room"],
        "game": room["game"],
        "state": room["state"],
        "opponent": room["opponent"],
    }
