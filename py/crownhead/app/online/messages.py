"""What the relay sends. docs/protocol.md describes each field."""

from typing import Literal, TypedDict

from crownhead.app.storage.contents import RulesSummary
from crownhead.rules.game import OutcomeView
from crownhead.rules.side import Side


class RoomClock(TypedDict):
    seconds: int
    increment: int
    left: dict[Side, float]
    running: Side | None
    held: float


class RoomPlayer(TypedDict):
    name: str | None
    rating: int | None
    change: int | None
    claim_in: float | None


class Room(RulesSummary):
    room: str
    game: int
    fen: str
    moves: list[str]
    you: Side
    players: dict[Side, RoomPlayer]
    clock: RoomClock | None
    offer: Side | None
    outcome: OutcomeView | None


class RoomSummary(TypedDict):
    room: str
    game: int
    state: Literal["waiting", "playing", "rematch_sent", "rematch_received"]
    opponent: str | None


class Friend(TypedDict):
    name: str
    status: Literal["friend", "sent", "received"]
    online: bool


class Statistics(RulesSummary):
    rating: int
    wins: int
    draws: int
    losses: int


class Leader(TypedDict):
    name: str
    rating: int
    games: int


class PastGame(RulesSummary):
    id: int
    finished: int
    side: Side
    opponent: str | None
    winner: Side | None
    reason: str
    change: int | None
    fen: str
    moves: list[str]
