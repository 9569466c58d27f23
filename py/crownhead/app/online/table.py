"""A room or a random match, from asking the relay for it to its last move."""

from enum import StrEnum
from typing import NamedTuple, cast

from crownhead.app.online.connection import Connection
from crownhead.app.online.games import replayed
from crownhead.app.online.messages import Room
from crownhead.app.online.page import Page
from crownhead.app.online.terms import USUAL_CLOCK, Terms, linked_value, read_room_id
from crownhead.app.storage.records import Json
from crownhead.app.views import FaultView, Link, fault_view
from crownhead.errors import CrownheadError
from crownhead.rules.board import Board
from crownhead.rules.clock import TimeControl
from crownhead.rules.game import Game
from crownhead.rules.ruleset import Rules

RESEND_SECONDS = 1.5


class TableState(StrEnum):
    ENTERING = "entering"
    """The relay has yet to answer."""
    SEEKING = "seeking"
    WAITING = "waiting"
    """For a friend to take the second seat."""
    PLAYING = "playing"
    OVER = "over"
    REFUSED = "refused"
    INVITED = "invited"


class PendingMove(NamedTuple):
    """A move that the board shows, and the relay has yet to acknowledge."""

    game: int
    ply: int
    move: str


class Invitation(NamedTuple):
    """A free seat under other rules than the player expected, which they have yet to accept."""

    room: str
    rules: Rules
    clock: TimeControl | None


class Table:
    def __init__(self, page: Page, connection: Connection, params: Link) -> None:
        self._page, self._connection = page, connection
        self.mode = "random" if params.get("mode") == "random" else "room"
        self.room_id = read_room_id(params["room"]) if "room" in params else None
        self.terms = Terms(Board())
        self.room: Room | None = None
        self.heard_at = 0.0
        """When the page got `room`, in milliseconds since 1970."""
        self.pending: PendingMove | None = None
        self.refusal: FaultView | None = None
        self.id_refusal: FaultView | None = None
        """Why the ID that the player typed led nowhere."""
        self.invitation: Invitation | None = None
        self._friend_to_invite = params.get("invite")
        self._is_open = self._is_listening = self._is_seeking = self._is_trying_id = False
        self._is_move_refused = False
        self._is_ready = self._is_known_ready = True
        try:
            self.terms = self.terms.changed({"clock": USUAL_CLOCK[self.mode]} | params)
        except CrownheadError as error:
            self.refusal = fault_view(error)
        self.game = Game(self.terms.board)
        self.latest = self.game.node

    @property
    def state(self) -> TableState:
        if self.invitation and self.room is None:
            return TableState.INVITED
        if self.refusal:
            return TableState.REFUSED
        if self.room is None:
            is_seeking = self._is_seeking and self._connection.is_connected
            return TableState.SEEKING if is_seeking else TableState.ENTERING
        if self.room["outcome"]:
            return TableState.OVER
        return TableState.PLAYING if len(self.room["players"]) == 2 else TableState.WAITING

    @property
    def is_movable(self) -> bool:
        is_latest = self.state is TableState.PLAYING and self.game.node is self.latest
        return is_latest and self.game.board.turn == self.terms.side

    @property
    def is_move_held_up(self) -> bool:
        return bool(self.pending) and (self._is_move_refused or not self._connection.is_connected)

    def save(self) -> Json | None:
        saved = {"room": self.room, "at": self.heard_at, "pending": self.pending}
        return saved if self.room else None

    def restore(self, saved: Json) -> None:
        self.pending = saved["pending"] and PendingMove(*saved["pending"])
        self._follow(saved["room"], saved["at"])

    def enter(self) -> None:
        """Ask for the table. Each greeting does so anew."""
        self._is_open = True
        self._is_listening = self._is_seeking = self._is_trying_id = False
        if not self._connection.is_connected:
            return
        self._connection.confirm(self._listen)
        if self.state in (TableState.REFUSED, TableState.INVITED):
            return
        if self.room_id is not None:
            self._join()
        elif self.mode == "random":
            self._is_known_ready = True
            self._connection.tell("seek", **self.terms.sought())
        else:
            self._is_known_ready = self._is_ready
            self._connection.tell("create", **self.terms.fields(), ready=self._is_ready)
        self.send_move()

    def leave(self) -> None:
        self._is_open = self._is_listening = False
        self._connection.tell("leave")

    def _listen(self) -> None:
        """Until now, what the relay sent was about wherever the player sat before."""
        self._is_listening = self._is_open

    def set_ready(self, is_ready: bool) -> None:
        """Say whether the board can be seen: until it can, the first move is on no clock."""
        self._is_ready = is_ready
        if self.room and self._is_listening and is_ready != self._is_known_ready:
            self._join()

    def _join(self) -> None:
        self._is_known_ready = self._is_ready
        rules = self.terms.board.rules.name
        self._connection.tell("join", room=self.room_id, rules=rules, ready=self._is_ready)

    def try_id(self, text: str) -> None:
        """Go to a friend's room. If the relay refuses, the player is still in their own."""
        room_id = read_room_id(text)
        if self.room and room_id == self.room_id:
            self.id_refusal = {"code": "own_room", "values": {}}
            return
        self.id_refusal, self._is_trying_id = None, True
        rules = linked_value("rules", text) or self.terms.board.rules.name
        self._connection.ask("join", room=room_id, rules=rules, ready=self._is_ready)

    def move(self, move: str, fen: str) -> None:
        if self.room and self.is_movable and fen == self.game.board.fen():
            self.latest, self._is_move_refused = self.game.play(move), False
            self.pending = PendingMove(
                self.room["game"], self.latest.ply - 1, str(self.latest.move)
            )
            self.send_move()

    def send_move(self) -> None:
        if self.pending:
            self._connection.tell("move", **self.pending._asdict())

    def jump(self, ply: int) -> None:
        self.game.node = self.game.by_ply()[min(ply, self.latest.ply)]

    def hear(self, message: Json, at: float) -> bool:
        """Take a message, and return whether that has dealt with it."""
        if not self._is_listening:
            return False
        match message["type"]:
            case "seeking":
                self._is_seeking = True
            case "room":
                self._follow(cast(Room, message), at)
                self.set_ready(self._is_ready)
                if name := self._friend_to_invite:
                    self._friend_to_invite = None
                    self._connection.ask("invite", name=name)
            case "expired":
                self._turn_away({"code": "no_such_room", "values": {}})
            case "error":
                fault = FaultView(code=message["code"], values=message["values"])
                return self._take_refusal(message["request"], fault)
            case _:
                return False
        return True

    def _take_refusal(self, request: str | None, fault: FaultView) -> bool:
        is_unreadable_entry = request is None and self.state is TableState.ENTERING
        if fault["code"] == "other_rules":
            self._consider(**fault["values"])
        elif request == "join" and self._is_trying_id:
            self.id_refusal, self._is_trying_id = fault, False
        elif request in ("create", "join", "seek") or is_unreadable_entry:
            self._turn_away(fault)
        elif request == "move" and fault["code"] == "storage_failed":
            self._is_move_refused = True
            self._page({"timer": {"name": "move", "seconds": RESEND_SECONDS}})
        else:
            if request == "move" and self.room:
                self.pending = None
                self._follow(self.room, self.heard_at)
            return False
        return True

    def _consider(self, room: str, rules: str, size: int, clock: dict[str, int] | None) -> None:
        control = TimeControl(**clock) if clock else None
        self.invitation = Invitation(room, Rules.of(rules, size), control)
        self._is_trying_id = False
        if self.room is None:
            self.terms = self.terms.changed({"rules": rules, "size": str(size)})
            self._turn_away(None)

    def _turn_away(self, fault: FaultView | None) -> None:
        """A finished game stays on the board, whatever becomes of its room."""
        if self.state is not TableState.OVER:
            self.room, self.pending, self.refusal = None, None, fault
            self.game = Game(self.terms.board)
            self.latest = self.game.node

    def _follow(self, room: Room, at: float) -> None:
        if room["room"] != self.room_id:
            self._is_trying_id, self.invitation = False, None
        elif len(room["players"]) == 2:
            self.invitation = None
        self.room, self.room_id, self.heard_at, self.refusal = room, room["room"], at, None
        self.terms = Terms.of(room)
        is_next = self.pending and self.pending[:2] == (room["game"], len(room["moves"]))
        if room["outcome"] or not is_next:
            self.pending = None
        pending = [self.pending.move] if self.pending else []
        shown = [str(node.move) for node in self.latest.line()]
        # Someone who is looking back stays there until the game goes on.
        if (self.game.root.board, shown) != (self.terms.board, room["moves"] + pending):
            self.game = replayed(room, pending)
            self.latest = self.game.node
