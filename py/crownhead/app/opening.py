"""Views that the build bakes into the site, so that play can start before Python has loaded."""

from crownhead.app.screen import View
from crownhead.app.views import board_view
from crownhead.rules.board import Board
from crownhead.rules.squares import SIZES


def opening_views() -> dict[int, View]:
    return {size: board_view(Board(size)) for size in SIZES}
