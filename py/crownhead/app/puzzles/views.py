"""What the Puzzles tab draws."""

from typing import Literal, NotRequired, TypedDict

from crownhead.app.views import BoardView, Link, MoveView, PuzzleRecord, RulesView
from crownhead.rules.side import Side

Way = Literal["rated", "daily", "run", "themes", "mistakes", "link"]
Result = Literal["solved", "failed", "hinted", "in_run"]
"""Only the first two are rated."""
SolvingState = Literal["asking", "replying", "checking", "wrong", "close", "solved", "shown"]
Goal = Literal["best", "save", "better"]
Refutation = Literal["awaited", "costly", "meagre", "missed", "answered"]
Lack = Literal["loading", "unavailable", "no_set"]


class SolvingView(TypedDict):
    key: str
    state: SolvingState
    result: Result | None
    is_repeat: bool
    you: Side
    goal: Goal
    mistake: str | None
    has_begun: bool
    tried: str | None
    reply: str | None
    """The engine's, to a wrong try."""
    refutation: Refutation
    why: dict[str, str] | None
    hint_square: str | None
    hint_move: str | None
    moves: list[MoveView]
    ply: int
    rating: int | None
    """This and the themes would give the solution away, so they come with it."""
    themes: list[str]


class RunPuzzle(TypedDict):
    link: Link
    is_solved: bool


class RunView(TypedDict):
    deadline: int
    """In milliseconds since 1970."""
    score: int
    lives: int
    is_over: bool
    is_best: bool
    puzzles: list[RunPuzzle]
    """Listed once it is over."""


class ThemeRow(TypedDict):
    name: str
    puzzles: int
    solved: int


class MistakesView(TypedDict):
    kept: int
    due: int
    days_to_next: int
    """Until the one on the board comes back, or with none there, the first that does."""


class PuzzlesView(TypedDict):
    address: Link
    way: Way
    theme: str | None
    rules: RulesView
    lack: Lack | None
    """Why there is no puzzle, where there should be."""
    board: NotRequired[BoardView]
    solving: SolvingView | None
    change: int | None
    """Of the player's rating, by this try. None where it is not rated."""
    record: PuzzleRecord
    streak: int
    ended_streak: int
    """The days of the last streak, if a missed day has ended it."""
    is_daily_solved: bool
    """That of the day shown, which may be yesterday's."""
    is_daily_waiting: bool
    run: RunView | None
    themes: list[ThemeRow]
    mistakes: MistakesView
