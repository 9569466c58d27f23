"""The stored form of a game. The page keeps these records, and only this module reads them."""

import time
from dataclasses import asdict

from crownhead import Board, Game, Outcome, Side
from crownhead.app.play.sitting import HINTS, Mode, Opening, Setup, Sitting
from crownhead.app.screen import View
from crownhead.engine.levels import Level
from crownhead.rules.game import QUIET_PLY_LIMIT

VERSION = 1
LAST_MILLISECOND = 253_402_300_799_999  # of the year 9999


def write_record(sitting: Sitting) -> View:
    settled = sitting.settled
    return {
        "version": VERSION,
        "started": sitting.started,
        "setup": asdict(sitting.setup),
        "start": sitting.game.root.board.fen(),
        "moves": " ".join(map(str, sitting.game.moves)),
        "settled": settled and {"winner": settled.winner, "reason": settled.reason},
        "hints": sitting.hints_used,
        "hint": sitting.hint and str(sitting.hint),
        "standing": standing(sitting),
    }


def read_record(record: View) -> Sitting | None:
    """Return the recorded game, or None if the record is damaged or from a newer version."""
    try:
        return _replay(record) if record["version"] == VERSION else None
    except (ValueError, LookupError, TypeError, AttributeError):
        return None


def read_setup(choices: View) -> Setup:
    return Setup(
        mode=Mode(choices["mode"]),
        level=Level(choices["level"]),
        side=Side(choices["side"]),
        size=Board(int(choices["size"])).size,
        opening=Opening(choices["opening"]),
    )


def standing(sitting: Sitting) -> str | None:
    """Return "won", "drawn" or "lost" for a game that counts in the record against its level."""
    outcome, setup = sitting.outcome, sitting.setup
    if outcome is None or setup.mode is Mode.TWO or setup.opening is Opening.POSITION:
        return None
    return {None: "drawn", setup.side: "won"}.get(outcome.winner, "lost")


def tagged_game(sitting: Sitting) -> Game:
    """Return the game with the PDN tags that say who played it, when, and with what result."""
    computer = f"Crownhead ({sitting.setup.level.title()})"
    names = {side.title(): "Player" if sitting.is_human(side) else computer for side in Side}
    sitting.game.tags = {
        "Event": "Casual game",
        "Date": time.strftime("%Y.%m.%d", time.localtime(sitting.started // 1000)),
        **names,
        "Result": sitting.outcome.result if sitting.outcome else "*",
    }
    return sitting.game


def _replay(record: View) -> Sitting | None:
    setup = read_setup(record["setup"])
    game = Game(Board.from_fen(record["start"], setup.size))
    for move in record["moves"].split():
        # No game is played on past the count, so this also bounds the work.
        if game.play(move).quiet_plies > QUIET_PLY_LIMIT[setup.size]:
            return None
    sitting = Sitting(setup, game, record["started"], record["hints"])
    if record["hint"]:
        sitting.hint = game.board.parse_move(record["hint"])
    if record["settled"]:
        winner, reason = record["settled"]["winner"], record["settled"]["reason"]
        sitting.settle(Outcome(Side(winner) if winner else None, str(reason)))
    in_range = 0 <= sitting.hints_used <= HINTS and 0 <= sitting.started <= LAST_MILLISECOND
    return sitting if in_range else None
