"""The grammar of a FEN. Compiled, it lets the page draw a link's position before Python loads.

A text is the codes of its capital letters, ending in zero.
"""

from crownhead.compiler.language import Int64s, Slots

MAX_LENGTH = 2000
MAX_SQUARE = 999

SOUND, NO_TURN, NO_SIDE, NO_PIECE, SQUARE_TWICE = range(5)
BLACK, WHITE, RED, KING, UNKNOWN, HALF_MOVES, FULL_MOVES = b"BWRK?HF"
SPACE, COLON, DASH, FULL_STOP, ZERO = b" :-.0"
SEPARATORS = tuple(b", ;")
TO_LOWER_CASE = ord("a") - ord("A")


def read(text: Slots, pieces: Slots) -> tuple[int, int]:
    """Put the letter of each piece under its square, a capital for a king.

    Return `SOUND` and the letter of the side to move, or a fault and its place: a square if
    that is given twice, and otherwise an index in the text.
    """
    at = after_spaces(text, 0)
    turn = BLACK if text[at] == UNKNOWN else side_named(text[at])
    at = after_spaces(text, at + 1) if turn else at
    if not turn or not ends_field(text, at):
        return NO_TURN, at
    fault = NO_SIDE
    while text[at]:
        at = after_spaces(text, at + 1)
        if side := side_named(text[at]):
            fault, at = read_list(text, at + 1, side, pieces)
            if fault:
                return fault, at
        elif (end := after_counter(text, at)) > at:
            at = end
        else:
            return NO_SIDE, at
    return fault, turn


def read_list(text: Slots, at: int, side: int, pieces: Slots) -> tuple[int, int]:
    """Read squares and ranges, such as `1-3,K7`, up to the next colon."""
    while not ends_field(text, at):
        if is_separator(text, at):
            at += 1
            continue
        start = at
        is_king, first, at = read_square(text, at)
        last = first
        if first >= 0 and text[after_spaces(text, at)] == DASH:
            after_dash = after_spaces(text, after_spaces(text, at) + 1)
            ends_in_king, last, at = read_square(text, after_dash)
            last = -1 if ends_in_king and not is_king else last
        if not (0 <= first <= last and (ends_field(text, at) or is_separator(text, at))):
            return NO_PIECE, start
        for square in range(first, last + 1):
            if pieces[square]:
                return SQUARE_TWICE, square
            pieces[square] = side if is_king else side + TO_LOWER_CASE
    return SOUND, at


def read_square(text: Slots, at: int) -> tuple[bool, int, int]:
    """Return whether it is a king's, its number or else -1, and where it ends."""
    is_king = text[at] == KING
    start = after_spaces(text, at + 1) if is_king else at
    at, number = start, 0
    while ZERO <= text[at] <= ZERO + 9 and number <= MAX_SQUARE:
        number = 10 * number + text[at] - ZERO
        at += 1
    return is_king, number if at > start and number <= MAX_SQUARE else -1, at


def after_counter(text: Slots, at: int) -> int:
    """Pass over a field such as `H0` or `F12`, which PDN 3.0 allows after the pieces."""
    if text[at] != HALF_MOVES and text[at] != FULL_MOVES:
        return at
    end = at + 1
    while ZERO <= text[end] <= ZERO + 9:
        end += 1
    has_digits, end = end > at + 1, after_spaces(text, end)
    return end if has_digits and ends_field(text, end) else at


def side_named(letter: int) -> int:
    if letter == WHITE:
        return WHITE
    return BLACK if letter == BLACK or letter == RED else 0  # noqa: SIM109


def ends_field(text: Slots, at: int) -> bool:
    return text[at] == 0 or text[at] == COLON


def is_separator(text: Slots, at: int) -> bool:
    for separator in SEPARATORS:
        if text[at] == separator:
            return True
    return text[at] == FULL_STOP and text[at + 1] == 0


def after_spaces(text: Slots, at: int) -> int:
    while text[at] == SPACE:
        at += 1
    return at


# The page's way in: see web/board/opening.js.
TEXT = Int64s(MAX_LENGTH + 1)
PIECES = Int64s(MAX_SQUARE + 1)


def put_letter(at: int, letter: int) -> None:
    if at < MAX_LENGTH:
        TEXT[at] = letter


def read_turn(last_square: int) -> int:
    """Return the letter of the side to move, or zero if the text is no FEN of this board."""
    fault, turn = read(TEXT, PIECES)
    for square in range(last_square + 1, MAX_SQUARE + 1):
        if PIECES[square]:
            return 0
    return 0 if fault or PIECES[0] else turn


def piece_on(square: int) -> int:
    return PIECES[square]
