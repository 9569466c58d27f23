"""Reads a game's tags, and brings other programs' names for them to ours."""

import re
from functools import lru_cache

from crownhead.notation.colours import RED_FIRST
from crownhead.notation.pdn.comments import CONTROL
from crownhead.notation.pdn.letters import numbered_fen
from crownhead.notation.pdn.results import names_red, outcome_of
from crownhead.rules.ruleset import Rules
from crownhead.rules.side import Side

_USUAL = "Event Site Date Round Black White Red Result FEN GameType Variant"
_SPELLINGS = {name.lower(): name for name in _USUAL.split()}
_USUAL_NAME = rf"(?i:{_USUAL.replace(' ', '|')})"

# Quotes inside a value often go unescaped, so only one before the bracket ends it.
_VALUE = r'(?:[^"\\\n]++|\\[\\"](?!\][ \t]*+$)|\\|"(?![ \t]*+(?:\]|$)))*+'
_QUOTED = rf'[ \t]*+(?:"({_VALUE})"?|\u201c([^\u201d\n]*+)\u201d?)[ \t]*+\]?'
_BARE = r"[ \t]++([^\"\[\]\n]++)\]"
_TAG = rf"\[[ \t]*+([A-Za-z]\w*+){_QUOTED}"
_BARE_TAG = rf"^\[((?:Event|Site|Date|Round|Result|FEN|GameType|Variant)){_BARE}"
_TAG_IN_BLOCK = re.compile(rf"(?:{_TAG}|{_BARE_TAG})[ \t>]*+\n?[ \t>]*+", re.MULTILINE)

HEADER_START = "|".join(
    [
        rf"^{_TAG}",
        rf"(?=\[[ \t]*+{_USUAL_NAME}\b){_TAG}",
        rf"(?=\[[A-Z]){_TAG}[ \t]*+(?:$|\[)",
        _BARE_TAG,
    ]
)
"""A tag, and not a remark such as [see "Lees"] among the moves."""

_ESCAPE = re.compile(r'\\(["\\])')
_WIDE_BACKSLASH = "\uff3c"
_BEFORE_QUOTE = rf'(?=[\\{_WIDE_BACKSLASH}"]|\Z)'
_NOT_ASCII = re.compile(r"\W", re.ASCII)
_SEAT = re.compile(r"P[12](?!\d)")
_SIDES_SWAPPED = {"1-0": "0-1", "0-1": "1-0"}


def read_block(text: str, start: int) -> tuple[dict[str, str], int]:
    """Return the tags that stand together from `start`, and where they end.

    They end before a name that comes again, as it belongs to the next game.
    """
    tags: dict[str, str] = {}
    while found := _TAG_IN_BLOCK.match(text, start):
        name, value, curly, bare_name, bare = found.groups("")
        name, value = _standard_name(name or bare_name), value or curly or bare.strip()
        if not value.isascii() or "\\" in value:
            value = re.sub(_WIDE_BACKSLASH + _BEFORE_QUOTE, r"\\", _ESCAPE.sub(r"\1", value))
        if name in tags and (name in ("FEN", next(iter(tags))) or tags[name] != value):
            break
        tags[name], start = value, found.end()
    return tags, start


def write_value(value: str) -> str:
    """PDN escapes only quotes. A backslash that would read as an escape is written full-width."""
    line = CONTROL.sub(" ", value).replace("\n", " ")
    return re.sub(rf"\\{_BEFORE_QUOTE}", _WIDE_BACKSLASH, line).replace('"', '\\"')


def with_our_names(tags: dict[str, str], rules: Rules) -> dict[str, str]:
    """Call the players Black and White, and number the squares of an English FEN."""
    has_seats, is_black_first = "P1" in tags or "P2" in tags, rules.first_mover is Side.BLACK
    if is_black_first and "FEN" in tags and (has_seats or ",A0" in tags.get("GameType", "")):
        tags["FEN"] = numbered_fen(tags["FEN"], calls_first_mover_white=has_seats)
    if has_seats:
        sides = {"P1": rules.first_mover.title(), "P2": rules.first_mover.opponent.title()}
        names = {name: _SEAT.sub(lambda seat: sides[seat[0]], name, 1) for name in tags}
        tags = _renamed(tags, names)
    if is_black_first and "Red" in tags:
        # Where the pieces are black and red, Black moves first. Against White, Red does.
        side = "White" if "Black" in tags else "Black"
        if side not in tags:
            reds = [name for name in tags if name.startswith("Red")]
            tags = _renamed(tags, {name: side + name.removeprefix("Red") for name in reds})
            tags |= RED_FIRST if side == "Black" else {"WhiteColour": "Red"}
    return tags


def settle_result(tags: dict[str, str], ending: str, rules: Rules | None) -> bool:
    """Put the result into its tag, and return whether the game's ending agrees with that."""
    tag = _result(tags.get("Result", ""), tags, rules)
    ending = _result(ending.strip("*"), tags, rules)
    if result := ending if ending and tag in ("", "*", "?") else tag:
        tags["Result"] = result
    return ending in ("", result)


def _result(text: str, tags: dict[str, str], rules: Rules | None) -> str:
    """Return PDN's spelling of a result. Text that names none comes back unchanged."""
    if not rules or not (outcome := outcome_of(text, rules)):
        return text
    if names_red(text) and rules.first_mover is Side.BLACK:
        if tags.get("WhiteColour") == "Red":
            return _SIDES_SWAPPED[outcome.result]
        tags |= RED_FIRST
    return outcome.result


def _renamed(tags: dict[str, str], names: dict[str, str]) -> dict[str, str]:
    """A name that is taken already is not given again."""
    free = {old: new for old, new in names.items() if new not in tags}
    return {free.get(name, name): value for name, value in tags.items()}


@lru_cache(1 << 6)
def _standard_name(name: str) -> str:
    """Return a name that can be written again: a capital, then ASCII."""
    return _SPELLINGS.get(name.lower()) or name[0].upper() + _NOT_ASCII.sub("_", name[1:])
