"""What a player asks for, in an address or by typing: rules, a clock, a colour, a room."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import asdict
from typing import NamedTuple, TypeVar

from crownhead.app.clocks import clock_text, read_clock
from crownhead.app.online.messages import Room
from crownhead.app.storage.contents import rules_of, rules_summary
from crownhead.app.views import Link, bad_choice
from crownhead.notation.link import linked_rules, rules_params
from crownhead.rules.board import Board
from crownhead.rules.clock import TimeControl
from crownhead.rules.ruleset import Rules
from crownhead.rules.side import Side

T = TypeVar("T")
USUAL_CLOCK = {"room": "none", "random": "10+5"}
LONGEST_ID = 40


class Terms(NamedTuple):
    board: Board
    clock: TimeControl | None = None
    side: Side = Side.BLACK

    @staticmethod
    def of(room: Room) -> "Terms":
        clock = room["clock"]
        control = TimeControl(clock["seconds"], clock["increment"]) if clock else None
        return Terms(Board.from_fen(room["fen"], rules=rules_of(room)), control, Side(room["you"]))

    def changed(self, choices: Mapping[str, str]) -> "Terms":
        """Return these terms with any `rules`, `size`, `fen`, `clock` and `side` chosen."""

        def chosen(name: str, read: Callable[[str], T], otherwise: T) -> T:
            try:
                return read(choices[name]) if name in choices else otherwise
            except (ValueError, OverflowError):
                raise bad_choice(name, choices[name]) from None

        board, before = self.board, self.board.rules
        rules = linked_rules(choices) if choices.keys() & {"rules", "size"} else before
        if choices.get("fen"):
            board = Board.from_fen(choices["fen"], rules=rules)
        elif rules != before:
            board = Board(rules=rules)
        side = self.side if rules.first_mover is before.first_mover else rules.first_mover
        return Terms(board, chosen("clock", read_clock, self.clock), chosen("side", Side, side))

    def fields(self) -> dict[str, object]:
        """Return the terms as a request states them."""
        return {**self.sought(), "fen": self.board.fen(), "side": self.side}

    def sought(self) -> dict[str, object]:
        """Return those that a stranger must share."""
        return {
            **rules_summary(self.board.rules),
            "clock": asdict(self.clock) if self.clock else None,
        }

    def link(self, mode: str) -> Link:
        return {"mode": mode, **rules_params(self.board.rules), "clock": clock_text(self.clock)}


def room_link(room_id: str, rules: Rules, mode: str = "room") -> Link:
    """Return a room's address, which is its invitation, and so names any rules but the default."""
    return {"mode": mode, "room": room_id, **({} if rules.is_english else rules_params(rules))}


def read_room_id(text: str) -> str:
    """Find the ID in what was typed, or in an invitation link, with any words around it."""
    typed = unicodedata.normalize("NFKC", linked_value("room", text) or text)
    return "".join(filter(str.isalnum, typed)).upper()[:LONGEST_ID]


def linked_value(name: str, text: str) -> str | None:
    found = re.search(rf"[#&?]{name}=([\w-]{{1,{LONGEST_ID}}})", text, re.ASCII)
    return found[1] if found else None
