"""What the play screen draws, and what the page draws for it until Python has loaded."""

from typing import Literal, NotRequired, TypedDict

from crownhead.app.clocks import ClockView
from crownhead.app.play.ratings import RatingView
from crownhead.app.play.sitting import Mode, Opening, Rival, Setup, Sitting
from crownhead.app.views import BoardView, GameView, Link, board_view
from crownhead.coach.rating import FIRST_RATING
from crownhead.engine.levels import Level
from crownhead.rules.clock import Clock
from crownhead.rules.side import Side


class SetupView(TypedDict):
    mode: Mode
    level: Rival
    side: Side
    size: int
    opening: Opening
    rules: str
    mirrored: bool
    light: bool
    clock: str


class PlayView(GameView):
    address: Link
    setup: SetupView
    started: int
    opening_name: str | None
    underway: bool
    uncounted: Literal["position", "rules", "help"] | None
    """Why the result stays out of the record and the rating."""
    rating: RatingView | None
    """The player's, against the matched opponent."""
    suggests_lessons: bool
    clock: ClockView | None
    is_paused: bool
    thinking: bool
    can_undo: bool
    can_hint: bool
    undo_unrates: bool
    hint_unrates: bool
    hint_wanted: bool
    hints_left: int
    hint: str | None
    offered: SetupView | None
    """A game that an address or a change of rules asks for, which waits for the player's word."""


class PlayPreview(TypedDict):
    setup: SetupView
    underway: bool
    thinking: bool
    board: BoardView
    is_over: NotRequired[bool]


def setup_view(setup: Setup) -> SetupView:
    return {
        "mode": setup.mode,
        "level": setup.level,
        "side": setup.side,
        "size": setup.size,
        "opening": setup.opening,
        "rules": setup.rules,
        "mirrored": setup.mirrored,
        "light": setup.light,
        "clock": setup.clock,
    }


def clock_view(clock: Clock) -> ClockView:
    return {"left": dict(clock.banked), "running": clock.running, "since": 1000 * clock.since}


def suggests_lessons(sitting: Sitting, rating: RatingView | None) -> bool:
    """Whether the player has lost to an opponent that the first lessons would help to beat."""
    setup, outcome = sitting.setup, sitting.outcome
    if not (setup.mode is Mode.CPU and outcome and outcome.winner is setup.side.opponent):
        return False
    if rating:
        return rating["points"] < FIRST_RATING
    return setup.level in (Level.NOVICE, Level.BEGINNER)


def preview(sitting: Sitting) -> PlayPreview:
    """Another tab may have gone on with a game in progress, so its board offers no move yet."""
    node, underway = sitting.game.node, sitting.underway
    board = board_view(node.board, node.move, movable=sitting.human_to_move and not underway)
    if underway:
        board["early"] = True
    return {
        "setup": setup_view(sitting.setup),
        "underway": underway,
        "thinking": sitting.computer_to_move,
        "board": board,
        "is_over": sitting.outcome is not None,
    }
