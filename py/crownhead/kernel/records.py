"""The root's moves, best first, with their scores and lines, and the report that the host reads.

There are two lists: the main search's, and the side search's. See `root`.
"""

from crownhead.compiler.language import Int64s, Slots, inline

from .line import BEST_LINES, PLIES
from .moves import MAX_ROUTES

SCORE, DEPTH, LINE = 0, 1, 2
LINE_LENGTH = 63
RECORD = LINE + LINE_LENGTH
"""The line begins with the move itself, and a zero ends it unless it is full."""
MAIN_LIST, SIDE_LIST = 0, MAX_ROUTES
"""The number of each list's first record."""

RECORDS = Int64s(2 * MAX_ROUTES * RECORD)
"""As far as the current depth has got."""
REPORT = Int64s(2 * MAX_ROUTES * RECORD)
"""The records as of the last finished depth."""
STATUS = Int64s(2)
FINISHED_DEPTH, REVISION = 0, 1


@inline
def score_of(record: int) -> int:
    return RECORDS[record * RECORD + SCORE]


@inline
def depth_of(record: int) -> int:
    return RECORDS[record * RECORD + DEPTH]


@inline
def move_of(record: int) -> int:
    return RECORDS[record * RECORD + LINE]


def write_record(records: Slots, record: int, score: int, depth: int, ply: int) -> None:
    """It takes the best line from `ply`."""
    start = record * RECORD
    records[start + SCORE], records[start + DEPTH] = score, depth
    for place in range(LINE_LENGTH):
        records[start + LINE + place] = BEST_LINES[ply * PLIES + place]


def file_record(first: int, rank: int, score: int, depth: int, ply: int) -> int:
    """Move a record up its list to the place for a new score, and return its new rank."""
    while rank and score_of(first + rank - 1) < score:
        rank -= 1
        for at in range((first + rank) * RECORD, (first + rank + 1) * RECORD):
            RECORDS[at + RECORD] = RECORDS[at]
    write_record(RECORDS, first + rank, score, depth, ply)
    return rank


def publish(first: int, count: int) -> None:
    for at in range(first * RECORD, (first + count) * RECORD):
        REPORT[at] = RECORDS[at]
    STATUS[REVISION] += 1


def publish_best(score: int, depth: int, ply: int) -> None:
    """Report a best move that is not yet in the main list."""
    write_record(REPORT, MAIN_LIST, score, depth, ply)
    STATUS[REVISION] += 1
