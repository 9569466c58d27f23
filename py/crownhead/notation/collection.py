"""A file of games, searched by its tags and by position."""

import re
import unicodedata
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from crownhead.errors import CrownheadError, excerpt
from crownhead.notation.pdn import GameError, PdnError, Record, read_records
from crownhead.notation.pdn.mainline import main_line, position_key
from crownhead.notation.pdn.text import Source
from crownhead.rules.board import Board
from crownhead.rules.move import Move

MAX_GAMES = 500_000
KEY_SIZE = 8
_YEAR = re.compile(r"(?<!\d)(?:1[5-9]|20)\d\d")
_YEARS = re.compile(r"(\d{4})?(?:\s*([-~\u2013\u301c])\s*(\d{4})?)?")


class Occurrence(NamedTuple):
    """The first time that a game's main line reaches a position."""

    record: Record
    ply: int
    move: Move | None
    """What was played there. None if the game ended."""


class Continuation(NamedTuple):
    move: Move
    results: Counter[str]
    """The number of games by Result tag; `*` for those without one."""


class Collection:
    """The games of a PDN file. They are indexed by position on first need, or by `index`."""

    def __init__(self, source: Source) -> None:
        self.records = list(islice(read_records(source), MAX_GAMES + 1))
        if len(self.records) > MAX_GAMES:
            raise PdnError(
                "pdn_too_many_games", "a collection has at most {limit:,} games", limit=MAX_GAMES
            )
        self.errors: dict[int, GameError] = {}
        """By game number, the faults found while indexing."""
        # The keys of all games in a row, so that one pass of `find` is the whole search.
        self._keys = bytearray()
        self._ends: list[int] = []

    @property
    def indexed(self) -> int:
        """How many games have been indexed."""
        return len(self._ends)

    def index(self) -> Iterator[int]:
        """Index the remaining games, yielding `indexed` after each."""
        while self.indexed < len(self.records):
            record = self.records[self.indexed]
            line = main_line(record)
            if line.error:
                self.errors[record.number] = line.error
            self._keys += line.keys
            self._ends.append(len(self._keys))
            yield self.indexed

    def search(
        self, player: str = "", event: str = "", year: str = "", result: str = ""
    ) -> list[Record]:
        """Return the games that have every given word, and a year like `1946` or `1940-1955`."""
        records = self.records
        if result:
            records = [record for record in records if record.tags.get("Result", "*") == result]
        if year.strip():
            years = _years(year)
            records = [record for record in records if year_of(record) in years]
        records = _with_words(records, event, "Event", "Site")
        return _with_words(records, player, "Black", "White")

    def occurrences(self, board: Board) -> list[Occurrence]:
        """Return each game that reaches a position, by any order of moves."""
        for _ in self.index():
            pass
        keys, key = self._keys, position_key(board)
        moves = {position_key(board.play_unchecked(move)): move for move in board.legal_moves()}
        found, start = [], 0
        while (at := keys.find(key, start)) >= 0:
            game = bisect_right(self._ends, at)
            first, start = self._ends[game - 1] if game else 0, self._ends[game]
            after = at + KEY_SIZE
            move = moves[bytes(keys[after : after + KEY_SIZE])] if after < start else None
            found.append(Occurrence(self.records[game], (at - first) // KEY_SIZE, move))
        return found


def continuations(occurrences: Iterable[Occurrence]) -> list[Continuation]:
    """Return the moves played and how they scored, the most frequent first."""
    results: defaultdict[Move, list[str]] = defaultdict(list)
    for record, _, move in occurrences:
        if move:
            results[move].append(record.tags.get("Result", "*"))
    by_frequency = sorted(results, key=lambda move: -len(results[move]))
    return [Continuation(move, Counter(results[move])) for move in by_frequency]


def year_of(record: Record) -> int | None:
    """Many files give the year only in the event's name."""
    year = _YEAR.search(f"{record.tags.get('Date', '')} {record.tags.get('Event', '')}")
    return int(year[0]) if year else None


def _years(text: str) -> range:
    found = _YEARS.fullmatch(_folded(text).strip())
    if not found:
        raise CrownheadError(
            "collection_year", '"{text}" is not a year like 1946 or 1940-1955', text=excerpt(text)
        )
    first, dash, last = found.groups()
    return range(int(first or 0), int((last or 9999) if dash else first) + 1)


def _with_words(records: list[Record], query: str, first: str, second: str) -> list[Record]:
    for word in set(_folded(query).replace(",", " ").split()):
        records = [
            record
            for record in records
            if word in _folded(record.tags.get(first, ""))
            or word in _folded(record.tags.get(second, ""))
        ]
    return records


@lru_cache(1 << 16)
def _folded(text: str) -> str:
    """Drop case, accents and character width."""
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text)).casefold()
