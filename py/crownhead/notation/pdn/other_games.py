"""The games that Crownhead does not play, by their numbers and by their names."""

import re
from collections.abc import Mapping
from functools import lru_cache

from crownhead.notation.pdn.errors import PdnError

OTHER_GAMES = {
    "0": "chess",
    "22": "Italian draughts",
    "23": "pool checkers",
    "24": "Spanish draughts",
    "27": "Canadian draughts",
    "28": "Portuguese draughts",
    "29": "Czech draughts",
    "30": "Turkish draughts",
    "31": "Thai draughts",
    "40": "Frisian draughts",
    "41": "Spantsiretti draughts",
    # These three are lidraughts' own numbers.
    "96": "Breakthrough",
    "97": "Frysk!",
    "98": "Antidraughts",
}
"""By `GameType`."""

# A nation alone names no game, as in "Italian Open". All are in lower case.
_GAME = r"(?:draughts|checkers|rules|variant|dama|shashki)"
_LABEL = r"(?:rules|game|type|variant)"
_LOSING_GAME = r"(?:give-?away|suicide) (?:draughts|checkers)|anti-?(?:draughts|checkers)|поддавки"


def _of(nation: str) -> str:
    return rf"{nation} {_GAME}|{_LABEL}: {nation}$"


_NAMES = {
    8: {
        "Italian draughts": rf"{_of('italian')}|dama italiana|итальянские шашки",
        "pool checkers": rf"{_of('pool')}|(?:american|jamaican) pool|пул[- ]чекерс",
        "Spanish draughts": rf"{_of('spanish')}|damas? espa[nñ]olas?|испанские шашки",
        "Portuguese draughts": rf"{_of('portuguese')}|damas (?:cl[aá]ssicas|portuguesas)",
        "Czech draughts": rf"{_of('czech')}|[cč]esk[aáeé] d[aá]m[aeěy]|чешские шашки",
        "Slovak draughts": rf"{_of('slovak')}|slovensk[aá] d[aá]ma",
        "German draughts": rf"{_of('german')}|deutsche dame",
        "Turkish draughts": rf"{_of('turkish')}|t[uü]rk damas[i\u0131]|турецкие шашки",
        "Thai draughts": rf"{_of('thai')}|mak-?hos",
        "Spantsiretti draughts": r"spantsiretti|спанцирет+и",
        "Bashni": r"bashni|столбовые шашки",
        "giveaway checkers": _LOSING_GAME,
    },
    10: {
        "Frisian draughts": r"frisian|fries dammen|frysk damjen|фризские шашки",
        "Frysk!": r"frysk",
        "Antidraughts": _LOSING_GAME,
        "Breakthrough": rf"{_of('breakthrough')}|(?:rated|casual) breakthrough",
        "Killer draughts": _of("killer"),
    },
}
"""By board, as a game on the other one cannot be meant. Lidraughts says "Rated Frisian game"."""
_NAMING = {
    size: re.compile(rf"\b(?:{'|'.join(f'({words})' for words in names.values())})\b", re.MULTILINE)
    for size, names in _NAMES.items()
}
_ONLY_MOVES = re.compile(r"[0-9 .x\n-]*+")
_BREAK = re.compile(r"[\n{}]")
_WORD = re.compile(r"[^\W\d_]{2,}")
_PROSE = re.compile(
    r"\b(?:a|an|i|we|you|in|as|like|unlike|than|from|to|is|was|not|no|but|plays?|played)\b"
)
_PLAY = r"(?:game|match|position|problem|championship|tournament)s?"
_PLAY_OF, _PLAY_AFTER = re.compile(rf"\b{_PLAY} of (?:\w+ )?$"), re.compile(rf" (?:\w+ )?{_PLAY}\b")
MAX_HEADING_WORDS = 8


def named_in_tags(tags: Mapping[str, str], size: int) -> str | None:
    """Return the first other game on this board that a tag names."""
    for name, value in tags.items():
        if game := _named_in_tag(name, value, size):
            return game
    return None


@lru_cache(1 << 8)  # The search is slow, and most tags are the same from game to game.
def _named_in_tag(name: str, value: str, size: int) -> str | None:
    found = _NAMING[size].search(f"{name}: {value}".lower())
    return _game(found, size) if found else None


def named_in_text(text: str, size: int, is_title: bool = False) -> str | None:
    """Return the first other game on this board that a text is said to be. A mention is not enough.

    Headings say so, and so does "a game of pool checkers" in a title.
    """
    if _ONLY_MOVES.fullmatch(text):
        return None
    for line in filter(_WORD.search, _BREAK.split(text.lower())):
        if not (found := _NAMING[size].search(phrase := line.strip())):
            continue
        before, after = phrase[: found.start()], phrase[found.end() :]
        is_introduced = is_title and (_PLAY_OF.search(before) or _PLAY_AFTER.match(after))
        is_heading = len(_WORD.findall(phrase)) <= MAX_HEADING_WORDS and not _PROSE.search(phrase)
        if is_introduced or is_heading:
            return _game(found, size)
    return None


def _game(found: re.Match[str], size: int) -> str:
    assert found.lastindex
    return list(_NAMES[size])[found.lastindex - 1]


def refusal_of(name: str) -> PdnError:
    return PdnError(
        "pdn_other_named",
        "its words name {rules}, which Crownhead does not play;"
        " if it is under other rules, add a GameType tag",
        rules=name,
    )
