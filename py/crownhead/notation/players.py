"""Finds players in games by the words of their names, and counts their score."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from crownhead.notation.words import folded
from crownhead.rules.game import Outcome
from crownhead.rules.side import Side

Tags = Mapping[str, str]
Names = tuple[str, str]
"""Black's, then White's."""

_NO_NAMES = {"?", "black", "red", "white"}
_VERSUS = re.compile(r"\s(?:v|vs|versus)\b\.?(?:\s|$)|[-\u2013\u2014\u5bfe]")
"""A word, a dash, or the Japanese for "against"."""
_MOST_READINGS = 5
_WINNING_SEAT = {Side.BLACK: 0, Side.WHITE: 1, None: None}


class MatchScore(NamedTuple):
    player: str
    opponent: str
    """Empty where there are several."""
    won: int
    drawn: int
    lost: int


def names_of(tags: Tags) -> Names:
    """Books of problems give the colours in place of the players, and those are no names."""
    written = tags.get("Black", ""), tags.get("White", "")
    black, white = ("" if name.lower() in _NO_NAMES else name for name in written)
    return black, white


class PlayerQuery:
    """Words that all occur in the players' names, or two players, as in `Tinsley vs Hellman`.

    A game may fit either reading, as a `v` can be an initial and a dash part of a name.
    """

    def __init__(self, text: str) -> None:
        text = folded(text).strip()
        self._words = _words(text)
        self._pairings = [
            (_words(text[: versus.start()]), _words(text[versus.end() :]))
            for versus in islice(_VERSUS.finditer(text), _MOST_READINGS)
        ]

    def finds(self, tags: Tags) -> bool:
        names = tags.get("Black", ""), tags.get("White", "")
        return _has(" ".join(names), self._words) or bool(self._paired_seats(names))

    def _seats(self, names: Names) -> list[int]:
        """Return the places in `names` that the player who is asked for first can have."""
        return (
            self._paired_seats(names)
            or [seat for seat in (0, 1) if _has(names[seat], self._words)]
            or [seat for seat in (0, 1) if _has(names[seat], self._words[:1])]
        )

    def score(self, games: Sequence[tuple[Tags, Outcome | None]]) -> MatchScore | None:
        """Count the results of the player asked for, or of a match between two."""
        if not self._words and not _is_one_match([tags for tags, _ in games]):
            return None
        players, opponents, points = Counter[str](), Counter[str](), Counter[bool | None]()
        for tags, outcome in games:
            if not outcome:
                continue
            names, winner = names_of(tags), _WINNING_SEAT[outcome.winner]
            seats = self._seats(names) if self._words else [names.index(games[0][0]["Black"])]
            players.update(names[seat] for seat in seats)
            if len(seats) == 1:  # A game between namesakes counts for neither.
                opponents[names[1 - seats[0]]] += 1
                points[None if winner is None else winner == seats[0]] += 1
        if not points or not (player := _shared_name(players)):
            return None
        opponent = _shared_name(opponents)
        return MatchScore(player, opponent, points[True], points[None], points[False])

    def _paired_seats(self, names: Names) -> list[int]:
        return [
            seat
            for seat in (0, 1)
            if any(_has(names[seat], a) and _has(names[1 - seat], b) for a, b in self._pairings)
        ]


def _is_one_match(games: Sequence[Tags]) -> bool:
    pair = set(names_of(games[0])) - {""} if len(games) > 1 else set()
    return len(pair) == 2 and all(set(names_of(tags)) == pair for tags in games)


def _words(text: str) -> list[str]:
    return list(dict.fromkeys(text.replace(",", " ").split()))


def _has(name: str, words: list[str]) -> bool:
    name = folded(name)
    return all(word in name for word in words)


def _shared_name(spellings: Counter[str]) -> str:
    """Return the words that all spellings have: `Tinsley` for `MF Tinsley` and `Tinsley, M.`."""
    if len(spellings) < 2:
        return next(iter(spellings), "")
    words = re.findall(r"\w\w+", spellings.most_common(1)[0][0])
    return " ".join(word for word in words if all(_has(name, [folded(word)]) for name in spellings))
