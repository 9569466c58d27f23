"""The board as the user has it before them. It changes no square's number."""

from typing import TypedDict

from crownhead.app.views import Link
from crownhead.rules.ruleset import Rules
from crownhead.rules.side import Side


class Seating(TypedDict):
    bottom: Side
    mirrored: bool
    """Whether the bottom left corner is a square that is not played on."""
    light: bool
    """Whether the pieces stand on the light squares."""


def linked_seating(params: Link, rules: Rules) -> Seating:
    side = params.get("side", "")
    return {
        "bottom": Side(side) if side in tuple(Side) else rules.first_mover,
        "mirrored": params.get("mirrored") == "1",
        "light": params.get("light") == "1",
    }


def seating_params(seating: Seating, rules: Rules) -> Link:
    """Name only what differs from the usual board, with the first mover at the bottom."""
    params = {
        "side": "" if seating["bottom"] == rules.first_mover else str(seating["bottom"]),
        "mirrored": "1" if seating["mirrored"] else "",
        "light": "1" if seating["light"] else "",
    }
    return {name: value for name, value in params.items() if value}
