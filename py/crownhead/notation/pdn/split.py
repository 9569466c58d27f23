"""Finds where the games of a file begin and end, without reading their moves."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from crownhead.notation.pdn.errors import PdnError
from crownhead.notation.pdn.grammar import (
    COMMENT,
    DASH,
    LETTER_MOVE,
    LINE_COMMENT,
    MOVE,
    RESULT,
    TAG,
    WORDED_RESULT,
    standard_result,
)

MAX_GAME_LENGTH = 1_000_000

# The first half of the pattern runs over plain moves and numbers, which are most of a file.
_LANDMARK = re.compile(
    rf"""(?:[ \n]?(?:[1-9]\d*+\.|[1-9]\d[-x]\d++|[3-9][-x]\d++|[12][-x](?:[3-9]|\d\d)|x\d++))*+
    (?:(?P<header>(?=\[[ \t]*+(?P<first>\w++)){TAG}
        (?:(?:\s++|{LINE_COMMENT})*+(?!\[(?P=first)\b){TAG})*+)
      |(?P<note>{COMMENT}|{LINE_COMMENT})
      |(?P<opening>\()|(?P<closing>\))
      |(?P<result>(?<![\w/:.,])(?<!{DASH})(?-x:{RESULT})|(?<![\d!?])\*)
        (?P<remark>[ \t]*+{COMMENT})?
      |(?P<restart>\n[ \t]*+\n(?=1\.[ ]?\d))
      |[^\W\d]++|\d++|[ \t]++|\s|.|\Z)""",
    re.VERBOSE | re.MULTILINE,
)
_TAG = re.compile(TAG, re.MULTILINE)
_HEADER_NOTE = re.compile(r"^[ \t]*+%.*", re.MULTILINE)
_NOT_ASCII = re.compile(r"\W", re.ASCII)
_ESCAPE = re.compile(r'\\(["\\])')
_LAST_WORDS = re.compile(rf"\b({WORDED_RESULT})[.\s]*+\Z")
_MOVE = re.compile(MOVE)
# Without tags, a game is told from a title by a line that starts with a move, or by "1.".
_FIRST_MOVE = re.compile(
    rf"(?P<moves>(?:^[ \t]*+(?:\d++(?:[ \t]*+\.[ .]*+|[ \t]++))?|\b1\.[ .]*+|(?<=\}})\s*+)"
    rf"(?:{MOVE}|{LETTER_MOVE}))"
    rf"|{COMMENT}|{LINE_COMMENT}",
    re.MULTILINE,
)
_USUAL_TAGS = "Event Site Date Round Black White Result FEN GameType"
_SPELLINGS = {name.lower(): name for name in _USUAL_TAGS.split()}


class Span(NamedTuple):
    """The text of one game, and the offset at which it ends."""

    header: str
    movetext: str
    result: str
    end: int


def split_games(blocks: Iterable[str]) -> Iterator[tuple[dict[str, str], str]]:
    """Yield the tags and the move text of each game."""
    for span in _spans_of_blocks(blocks):
        if len(span.header) + len(span.movetext) > MAX_GAME_LENGTH:
            raise _too_long()
        movetext = span.movetext if span.header else _without_title(span.movetext)
        if span.header or movetext:
            yield _tags(span), movetext


def _spans_of_blocks(blocks: Iterable[str]) -> Iterator[Span]:
    text = ""
    for block in blocks:
        text += block
        if len(text) < 8 * MAX_GAME_LENGTH:
            continue
        # Near the end of the text, what follows could still change where a game ends.
        done = 0
        for span in _spans(text):
            if span.end > len(text) - MAX_GAME_LENGTH:
                break
            yield span
            done = span.end
        text = text[done:]
    yield from _spans(text)


def _spans(text: str) -> Iterator[Span]:
    header, start, depth, has_moves = "", 0, 0, False
    for found in _LANDMARK.finditer(text):
        if found.end() - start > 2 * MAX_GAME_LENGTH:
            raise _too_long()
        kind = found.lastgroup
        if kind != "note" and not has_moves:
            has_moves = bool(_MOVE.search(found[0]))
        if kind == "header":
            yield Span(header, text[start : found.start(kind)], "", found.start(kind))
            header, start, depth, has_moves = found[kind], found.end(), 0, False
        elif kind in ("opening", "closing"):
            depth = max(0, depth + (1 if kind == "opening" else -1))
        elif not depth and (found["result"] or (kind == "restart" and has_moves)):
            movetext = text[start : found.start("result" if found["result"] else "restart")]
            remark = found["remark"] or ""
            yield Span(header, movetext + remark, found["result"] or "", found.end())
            header, start, has_moves = "", found.end(), False
    yield Span(header, text[start:], "", len(text))


def _without_title(text: str) -> str:
    """Return the moves of text that has no tags, with any comment just before them."""
    comment = None
    for found in _FIRST_MOVE.finditer(text):
        if found["moves"]:
            adjacent = comment and not text[comment.end() : found.start()].strip()
            return text[(comment if comment and adjacent else found).start() :]
        comment = found
    return ""


def _tags(span: Span) -> dict[str, str]:
    header = _HEADER_NOTE.sub("", span.header) if "%" in span.header else span.header
    tags = {_standard_name(name): value or curly for name, value, curly in _TAG.findall(header)}
    if "\\" in header:
        tags = {name: _ESCAPE.sub(r"\1", value) for name, value in tags.items()}
    result = tags.get("Result", "")
    if result in ("", "*", "?"):
        words = _LAST_WORDS.search(span.movetext[-40:])
        result = span.result.strip("*") or (words[1] if words else result)
    if result:
        tags["Result"] = standard_result(result)
    return tags


def _standard_name(name: str) -> str:
    """Return a name that can be written again: a capital, then ASCII."""
    return _SPELLINGS.get(name.lower()) or name[0].upper() + _NOT_ASCII.sub("_", name[1:])


def _too_long() -> PdnError:
    return PdnError(
        "pdn_game_too_long", "a game has at most {limit:,} characters", limit=MAX_GAME_LENGTH
    )
