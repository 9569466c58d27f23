"""The stored form of a game played on this device."""

import time
from dataclasses import asdict
from math import inf

from crownhead import Board, Game, Side
from crownhead.app.clocks import NO_CLOCK, clock_text, read_clock
from crownhead.app.play.sitting import HINTS, MATCHED, Mode, Opening, Setup, Sitting
from crownhead.app.storage.contents import Standing, rules_summary, standing
from crownhead.app.storage.records import DAMAGE, LAST_MILLISECOND, Json
from crownhead.coach.rating import FIRST_RATING, STRONGEST, WEAKEST
from crownhead.engine.levels import Level
from crownhead.errors import CrownheadError
from crownhead.notation.versions import Format, NewerFormatError
from crownhead.rules.ruleset import Rules

GAMES = Format(
    lambda english: english,
    lambda untimed: untimed | {"left": None, "undone": False, "strength": FIRST_RATING},
)
"""Version 2 adds other rules than English, and version 3 clocks and the matched opponent.

A game is written in the oldest that holds it, so that an older page refuses only what it must.
"""


def write_record(sitting: Sitting) -> Json:
    settled, setup = sitting.settled, sitting.setup
    record: Json = {
        "version": 1 if setup.rule_set.is_english else 2,
        "started": sitting.started,
        "setup": asdict(setup),
        "start": sitting.game.root.board.fen(),
        "moves": " ".join(map(str, sitting.game.moves)),
        "settled": settled and {"winner": settled.winner, "reason": settled.reason},
        "hints": sitting.hints_used,
        "hint": sitting.hint and str(sitting.hint),
    }
    if sitting.clock or setup.level == MATCHED:
        left = sitting.clock and {side: round(sitting.clock.banked[side], 3) for side in Side}
        record |= {"left": left, "undone": sitting.has_undone, "strength": sitting.strength}
        record |= {"version": 3, "undone_deficit": sitting.has_undone_deficit}
        record |= {"changed_rules": sitting.has_changed_rules}
    return record


def read_record(record: Json) -> Sitting:
    try:
        return _replay(GAMES.upgraded(record, record["version"]))
    except NewerFormatError:
        raise
    except (*DAMAGE, OverflowError) as error:
        raise CrownheadError("unreadable_game", "the saved game is damaged") from error


def summary(sitting: Sitting) -> Json:
    """Return what the library lists, so that it need not play the game through."""
    setup, outcome = sitting.setup, sitting.outcome
    is_solo = setup.mode is Mode.CPU
    return {
        **rules_summary(setup.rule_set),
        "side": setup.side if is_solo else None,
        "level": setup.level if is_solo else None,
        "plies": sitting.game.node.ply,
        "outcome": outcome and outcome.as_json(),
        "standing": _counted_as(sitting),
    }


def read_setup(choices: Json) -> Setup:
    rules = Rules.of(choices.get("rules", "english"), int(choices["size"]))
    return Setup(
        mode=Mode(choices["mode"]),
        level=MATCHED if choices["level"] == MATCHED else Level(choices["level"]),
        side=Side(choices["side"]),
        size=rules.size,
        opening=Opening(choices["opening"]),
        rules=rules.name,
        mirrored=choices.get("mirrored") in (True, "1"),
        light=choices.get("light") in (True, "1"),
        clock=clock_text(read_clock(choices.get("clock", NO_CLOCK))),
    )


def _counted_as(sitting: Sitting) -> Standing | None:
    """Return what a game adds to the record against its level, if anything."""
    if not sitting.counts:
        return None
    if sitting.outcome is None:
        return "lost" if sitting.is_behind else None
    return standing(sitting.outcome.winner, sitting.setup.side)


def tagged_game(sitting: Sitting) -> Game:
    """Return the game with the PDN tags that say who played it, when, and with what result."""
    computer = f"Crownhead ({sitting.setup.level.title()})"
    names = {side.title(): "Player" if sitting.is_human(side) else computer for side in Side}
    game = sitting.game
    game.tags = {
        "Event": "Friendly game",
        "Date": time.strftime("%Y.%m.%d", time.localtime(sitting.started // 1000)),
        **names,
        "Result": sitting.outcome.result if sitting.outcome else "*",
    }
    if clock := sitting.clock:
        game.tags["TimeControl"] = f"{clock.control.seconds}+{clock.control.increment}"
    if sitting.outcome and sitting.outcome.reason == "time":
        game.tags["Termination"] = "time forfeit"
    return game


def link(sitting: Sitting, ply: int = -1) -> dict[str, str]:
    """Return the address of a game at a ply, with the player at the bottom."""
    from crownhead.notation.link import link_params

    game = tagged_game(sitting).copy()
    game.node = game.by_ply()[ply]
    solo = {"side": sitting.setup.side} if sitting.setup.mode is Mode.CPU else {}
    shown_as = {name: "1" for name in ("mirrored", "light") if getattr(sitting.setup, name)}
    return link_params(game) | solo | shown_as


def _replay(record: Json) -> Sitting:
    setup = read_setup(record["setup"])
    game = Game(Board.from_fen(record["start"], rules=setup.rule_set))
    for move in record["moves"].split():
        # No game is played on past the count, so this also bounds the work.
        if game.play(move).quiet_plies > game.board.rules.quiet_ply_limit:
            raise ValueError("the moves go on past the end")
    sitting = Sitting(setup, game, record["started"], record["hints"])
    sitting.has_undone, sitting.strength = bool(record["undone"]), int(record["strength"])
    sitting.has_undone_deficit = bool(record.get("undone_deficit"))
    sitting.has_changed_rules = bool(record.get("changed_rules"))
    if sitting.clock:
        sitting.clock.banked = {side: float(record["left"][side]) for side in Side}
    if record["hint"]:
        sitting.hint = game.board.parse_move(record["hint"])
    if record["settled"]:
        winner, reason = record["settled"]["winner"], record["settled"]["reason"]
        sitting.settle(Side(winner) if winner else None, str(reason))
    times = sitting.clock.banked.values() if sitting.clock else ()
    if not (
        0 <= sitting.hints_used <= HINTS
        and 0 <= sitting.started <= LAST_MILLISECOND
        and WEAKEST <= sitting.strength <= STRONGEST
        and all(0 <= left < inf for left in times)
    ):
        raise ValueError("a number is out of range")
    return sitting
