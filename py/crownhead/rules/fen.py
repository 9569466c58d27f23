"""FEN: a position as text, such as `W:W6,22,29:B18,K19`."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Mapping

from crownhead.errors import CrownheadError, ImpossiblePositionError, InvalidFenError, excerpt
from crownhead.kernel import fen as grammar
from crownhead.rules.ruleset import Rules
from crownhead.rules.side import Side
from crownhead.rules.squares import square_named

_WRAPPING = re.compile(r"\[?\s*(?:FEN\b\s*[:=]?)?|[\"'`\u2018\u2019\u201c\u201d]|\]")
_INVISIBLE = re.compile(r"[\ufeff\u200b-\u200f\u2060]")
PLAIN_MARKS = str.maketrans("\u2010\u2011\u2012\u2013\u2014\u2015\u2212\u3001\0", "-------,\ufffd")
_ITEM = re.compile(r"(?:K | ?- ?|[^ ,;:])*")
_LETTERED_SQUARE = re.compile(r"(?<=[^:])(?<!: )[A-H][1-8](?!\d)")
"""The letter after a colon names a side or a counter, as in `:B8` or `:F1`."""
_NUMBERED_SQUARE = re.compile(r"(?:: ?[BWR]|[K,;]) ?\d")


def read_fen(text: str, rules: Rules) -> tuple[Side, dict[int, str]]:
    """Return the side to move and the piece on each square, from a FEN as people write it."""
    if len(text) > grammar.MAX_LENGTH:
        raise InvalidFenError(
            "fen_too_long", "a FEN has at most {limit} characters", limit=grammar.MAX_LENGTH
        )
    plain = _INVISIBLE.sub("", unicodedata.normalize("NFKC", text)).upper()
    plain = _WRAPPING.sub(lambda wrapping: " " * bool(wrapping[0]), plain)
    plain = " ".join(plain.translate(PLAIN_MARKS).split()).rstrip(".;,: ")
    if rules.is_lettered:
        plain = _in_numbers(plain)
    pieces: defaultdict[int, int] = defaultdict(int)
    fault, found = grammar.read([*map(ord, plain), 0], pieces)
    if fault:
        raise _refusal(fault, found, text, plain, rules)
    turn = Side.BLACK if found == grammar.BLACK else Side.WHITE
    if plain.startswith("?"):
        turn = rules.first_mover
    return turn, {square: chr(piece) for square, piece in pieces.items()}


def _in_numbers(plain: str) -> str:
    """Among letters, `:B8` is likelier a b8 that lacks its side than Black's square 8."""
    if _LETTERED_SQUARE.search(plain) and _NUMBERED_SQUARE.search(plain):
        raise InvalidFenError(
            "fen_mixed", "a FEN names its squares by letters or by numbers, as in W:Wa1,c1:Bb8"
        )
    return _LETTERED_SQUARE.sub(lambda name: str(square_named(name[0].lower())), plain)


def _refusal(fault: int, place: int, text: str, plain: str, rules: Rules) -> CrownheadError:
    match fault:
        case grammar.NO_TURN:
            return InvalidFenError(
                "fen_turn",
                'a FEN starts with the side to move, as in B:W21-32:B1-12, not "{text}"',
                text=excerpt(text.strip()),
            )
        case grammar.NO_SIDE:
            return InvalidFenError(
                "fen_sides", "each list of pieces in a FEN starts with W or B, as in B:W21-32:B1-12"
            )
        case grammar.NO_PIECE:
            return InvalidFenError(
                "fen_piece",
                '"{text}" is not a piece: write a square (18), a king (K18) or a range (1-12)',
                text=excerpt(_ITEM.findall(plain, place)[0]),
            )
    return ImpossiblePositionError(
        "square_twice",
        "square {square} is given more than one piece",
        square=rules.square_name(place),
    )


def write_fen(turn: Side, pieces: Mapping[int, str], rules: Rules) -> str:
    def listed(letter: str) -> str:
        return ",".join(
            f"{'K' * piece.isupper()}{rules.square_name(square)}"
            for square, piece in sorted(pieces.items())
            if piece.lower() == letter
        )

    return f"{turn[0].upper()}:W{listed('w')}:B{listed('b')}"
