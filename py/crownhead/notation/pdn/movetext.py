"""Reads the syntax of a game's moves: numbers, marks, comments and variations."""

from __future__ import annotations

import re
from collections.abc import Iterator

from crownhead.errors import excerpt
from crownhead.notation.marks import MARKS
from crownhead.notation.pdn.errors import PdnError
from crownhead.notation.pdn.grammar import (
    COMMENT,
    LETTER_MOVE,
    LINE_COMMENT,
    MOVE,
    RESULT,
    WIDE_BRACE,
)

MAX_NESTING = 100
FORCED = 7
_GLYPHS = {mark: glyph for glyph, mark in MARKS.items()}

_WORD = r"[^\s\d(){}\[\]$!?%][^\s\d(){}\[\]$]*+"
_TOKEN = re.compile(
    rf"""[\s,;.\u2026\x00-\x1f\u200b\ufeff]*+
    (?:(?P<skip>{LINE_COMMENT}|(?-x:{RESULT})|(?<![\d!?])\*|\Z
        |\d++[ ]?[.\u2026]|(?<![^\s(}}])\d{{1,3}}\s++(?={MOVE}))
      |(?P<move>{MOVE})
      |(?P<comment>{COMMENT})
      |(?P<mark>[!?]++|\([!?]++\)|\$\d{{1,3}}+(?!\d)|\*)
      |(?P<opening>\()|(?P<closing>\))
      |(?P<setup>/\s*+FEN\b)
      |(?P<letters>{LETTER_MOVE})
      |(?P<prose>{_WORD}(?:[ ]++(?:\d++[ ]++)?(?=[^\W\d]){_WORD})*+)
      |(?P<unreadable>\S++))""",
    re.VERBOSE,
)


class Step:
    """A move as it is written, with what is said about it."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.comments: list[str] = []
        self.nags: list[int] = []
        self.variations: list[WrittenLine] = []


class WrittenLine:
    """Moves in a row. They end early where `fault` is set."""

    def __init__(self) -> None:
        self.comments: list[str] = []
        """The comments before the first move."""
        self.steps: list[Step] = []
        self.fault: PdnError | None = None


def parse_movetext(text: str) -> WrittenLine:
    return _line(_TOKEN.finditer(text), depth=0)


def _line(tokens: Iterator[re.Match[str]], depth: int) -> WrittenLine:
    line = WrittenLine()
    comments = line.comments
    early: list[WrittenLine] = []  # Variations that stand before the move they replace.
    for token in tokens:
        kind = token.lastgroup
        assert kind
        text = token[kind]
        if kind == "move":
            line.steps.append(step := Step(text))
            comments, step.variations, early = step.comments, early, []
        elif kind == "comment" and text.endswith("}"):
            comments.append(_unescaped(text[1:-1].strip()))
        elif kind == "prose":
            comments.append(text)
        elif kind == "mark":
            if line.steps:
                line.steps[-1].nags.append(_glyph(text))
        elif kind == "opening" and depth < MAX_NESTING:
            variation = _line(tokens, depth + 1)
            if variation.fault:
                line.fault = variation.fault
                break
            if variation.steps:
                (line.steps[-1].variations if line.steps else early).append(variation)
            else:
                comments += variation.comments
        elif kind == "closing" and depth:
            return line
        elif kind != "skip":
            line.fault = _fault(kind, text)
            break
    if depth and not line.fault:
        line.fault = PdnError("pdn_open_variation", "a variation is never closed with )")
    return line


def _unescaped(comment: str) -> str:
    """Give back the writer's closing braces, unless the text has wide braces of its own."""
    return comment if "\uff5b" in comment else comment.replace(WIDE_BRACE, "}")


def _glyph(mark: str) -> int:
    if mark.startswith("$"):
        return int(mark[1:])
    return _GLYPHS.get(mark.strip("()")[:2], FORCED)


def _fault(kind: str, text: str) -> PdnError:
    if kind == "comment":
        return PdnError("pdn_open_comment", "a comment is never closed with }}")
    if kind == "opening":
        return PdnError("pdn_nesting", "variations nest at most {limit} deep", limit=MAX_NESTING)
    if kind == "setup":
        return PdnError("pdn_setup", "a new position among the moves must be a game of its own")
    if kind == "letters":
        return PdnError(
            "pdn_letters",
            "{move} is written as in Russian or Brazilian draughts, which are other rules",
            move=text,
        )
    return PdnError("pdn_unreadable", '"{text}" is not a move', text=excerpt(text))
