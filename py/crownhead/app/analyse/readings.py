"""Other ways to read what the user has: under other rules, in words, or as a game and not a FEN."""

import re
import unicodedata
from contextlib import suppress

from crownhead.errors import CrownheadError, InvalidFenError
from crownhead.notation.plain import FORMAT, game_from_plain, game_to_plain
from crownhead.rules.board import Board
from crownhead.rules.fen import PLAIN_MARKS
from crownhead.rules.game import Game
from crownhead.rules.ruleset import RULE_SETS, Rules

_RULES_TAGS = ("GameType", "Variant")
_TAG_OR_FIRST_MOVE = re.compile(r'\[(?!FEN)\w+ +"|(?:^|\s)1\.+ ?\w+[-x:]\w')
_BARE_MOVE = re.compile(r"\s*[a-h]?\d\d?(?: ?[-x] ?[a-h]?\d\d?)+(?![^\s,;!?])")
_SIDE_NAME = re.compile(r"\b(black|red|white)\b")
_TO_MOVE = re.compile(r"\b(black|red|white) to (?:move|play)(?: and (?:win|draw))?\b")
_JAPANESE_SIDE_NAME = re.compile("[黒赤白]")
_PUNCTUATION = " .,:;"
_KIND = re.compile(r"(?:^|[.,:;]|\band\b) ?(?:a )?(man|men|kings?)\b(?: on| at|:)?")
"""Not the word in `2 kings` or `28 king`, where the number before it may be a count or its own."""


def is_pdn(text: str) -> bool:
    plain = unicodedata.normalize("NFKC", text).translate(PLAIN_MARKS).replace("\xd7", "x")
    return bool(_TAG_OR_FIRST_MOVE.search(plain) or _BARE_MOVE.match(plain))


def as_fen(text: str) -> str:
    """Put `Black: 1, K14. White: 21. White to move` as a FEN, and leave any other text as it is."""
    words = " ".join(text.lower().split())
    before, *parts = _SIDE_NAME.split(_TO_MOVE.sub("", words))
    names, lists = parts[::2], parts[1::2]
    if before.strip(_PUNCTUATION) or len(names) != 2 or names[0] == names[1]:
        return text
    letters = {"black": "B", "white": "W", "red": "B" if "white" in names else "W"}
    mover = _TO_MOVE.search(words)
    turn = letters[mover[1]] if mover else "?"
    sides = zip(names, lists, strict=True)
    return turn + "".join(f":{letters[name]}{_fen_list(pieces)}" for name, pieces in sides)


def _fen_list(words: str) -> str:
    """Put `men on 1 and 2, kings on 14 and 15` as in a FEN. Unclear words stay, to be refused."""
    first, *parts = _KIND.split(words)
    listed = _squares(first)
    for kind, text in zip(parts[::2], parts[1::2], strict=True):
        squares = _squares(text)
        if not squares or (kind == "king" and len(squares) > 1):
            return words
        listed += [f"K{square}" for square in squares] if "king" in kind else squares
    return ",".join(listed)


def _squares(words: str) -> list[str]:
    return re.findall(r"(?:k |\s?-\s?|[^\s,;])+", words.replace(" and ", " ").strip(_PUNCTUATION))


def refusal_of(text: str, error: CrownheadError) -> CrownheadError:
    """The grammar of a FEN is no help to someone who wrote a sentence."""
    names_a_side = _SIDE_NAME.search(text.lower()) or _JAPANESE_SIDE_NAME.search(text)
    if not (isinstance(error, InvalidFenError) and names_a_side):
        return error
    return InvalidFenError(
        "position_in_words",
        "write a position in words like this: Black: 1, 2, K14. White: 21, 22. White to move",
    )


def likelier_rules(fen: str, rules: Rules) -> list[Rules]:
    """Return the rule sets that a FEN seems written for, if `rules` is not among them."""
    name = rules.name if rules.may_decline else "english"
    small, large = Rules.of(name, 8), Rules.of(name, 10)
    lettered = [each for each in RULE_SETS if each.is_lettered]
    if not _refusal(fen, small):
        return [small] if rules.size == 10 else []
    if not _refusal(fen, lettered[0]):
        return [] if rules.is_lettered else lettered
    if _refusal(fen, rules) == "square_needs_10":
        return [Rules.of("international"), large]
    return []


def _refusal(fen: str, rules: Rules) -> str | None:
    try:
        Board.from_fen(fen, rules=rules)
    except CrownheadError as error:
        return error.code
    return None


def replayed(game: Game, rules: Rules) -> Game | None:
    """Return the same game under other rules, if its numbering and every move stay the same."""
    before = game.board.rules
    if (rules.size, rules.first_mover) == (before.size, before.first_mover):
        with suppress(CrownheadError):
            plain = game_to_plain(game) | {"version": FORMAT.version, "rules": rules.name}
            twin = game_from_plain(plain)
            twin.tags = {name: text for name, text in game.tags.items() if name not in _RULES_TAGS}
            if _positions(twin) == _positions(game):
                return twin
    return None


def _positions(game: Game) -> list[object]:
    return [node.board.position for node in game.root.walk()]
