"""Tells checkers from the other games that PDN can hold."""

import re

from crownhead.errors import excerpt
from crownhead.notation.pdn.errors import PdnError
from crownhead.rules.move import STEPS
from crownhead.rules.squares import row_and_column, square_count

GAME_TYPES = {8: "21", 10: "21,B,10,10,N1,0"}
_CHECKERS = re.compile(r"21(?:,B,(8|10),\1(?:,N1(?:,0)?)?)?|(?:ENGLISH|AMERICAN)(?!POOL)\w*|\??")
_SMALL_STEPS = {step.path for step in STEPS[8].values()}
_OTHER_GAMES = {
    "0": "chess",
    "20": "International draughts",
    "22": "Italian draughts",
    "23": "pool checkers",
    "24": "Spanish draughts",
    "25": "Russian draughts",
    "26": "Brazilian draughts",
    "27": "Canadian draughts",
    "28": "Portuguese draughts",
    "29": "Czech draughts",
    "30": "Turkish draughts",
    "31": "Thai draughts",
    "40": "Frisian draughts",
    "41": "Spantsiretti draughts",
}


def board_size(game_type: str) -> int:
    """Return the board that a GameType tag asks for, or refuse the game that it names."""
    plain = "".join(game_type.upper().split())
    if checkers := _CHECKERS.fullmatch(plain):
        return int(checkers[1] or 8)
    number = plain.partition(",")[0]
    if number not in _OTHER_GAMES:
        raise PdnError(
            "pdn_game_type",
            'GameType "{text}" is not checkers as Crownhead plays and numbers it',
            text=excerpt(game_type),
        )
    raise PdnError(
        "pdn_other_rules",
        "this is {rules} (GameType {number}), which has other rules than checkers",
        rules=_OTHER_GAMES[number],
        number=number,
    )


def refuse_international(fen: str, steps: list[tuple[int, ...]]) -> None:
    """Refuse a game that has no GameType and fails on 8x8, if it was played on 10x10.

    One odd step is a typing error. A set-up that needs the larger board, an International opening,
    or a run of steps that all follow the larger board's diagonals, is not.
    """
    highest = max(map(int, re.findall(r"(?<!\d)\d\d(?!\d)", fen)), default=0)
    on_large_board = all(map(_is_large_diagonal, steps))
    opened_by_white = not fen and any(step[0] > 30 for step in steps[:1])
    odd_steps = [step for step in steps if step not in _SMALL_STEPS]
    if square_count(8) < highest <= square_count(10) or (
        on_large_board and (opened_by_white or len(odd_steps) > 1)
    ):
        raise PdnError(
            "pdn_international",
            "this looks like International draughts, which has other rules than checkers;"
            ' 10x10 checkers needs the tag [GameType "{tag}"]',
            tag=GAME_TYPES[10],
        )


def _is_large_diagonal(step: tuple[int, ...]) -> bool:
    (row, column), (to_row, to_column) = (row_and_column(step[end], 10) for end in (0, -1))
    return abs(row - to_row) == abs(column - to_column)
