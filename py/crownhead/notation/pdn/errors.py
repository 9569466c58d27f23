"""What can be wrong with a PDN file, or with one game in it."""

from crownhead.errors import CrownheadError
from crownhead.notation.marks import move_number
from crownhead.rules.game import Node


class PdnError(CrownheadError):
    """PDN that cannot be read or written."""


class GameError(PdnError):
    """A fault in one game of a file. Its code and values are those of the cause."""

    def __init__(self, cause: CrownheadError, game: int, after: Node | None = None) -> None:
        super().__init__(cause.code, cause.template, **cause.values)
        self.game = game
        self.ply = after.ply + 1 if after else None
        """The ply that could not be played, or None when the fault is in the tags."""
        self.move = move_number(after) if after else None

    def __str__(self) -> str:
        place = f", move {self.move} (ply {self.ply})" if self.ply else ""
        return f"game {self.game}{place}: {super().__str__()}"
