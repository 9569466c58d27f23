"""What can be wrong with a PDN file, or with one game in it."""

from crownhead.errors import CrownheadError
from crownhead.notation.marks import move_number
from crownhead.rules.game import Node

_LACKING = (
    "; no tag names its rules, so they may be ones that Crownhead lacks,"
    " such as pool checkers or Frisian draughts"
)


class PdnError(CrownheadError):
    """PDN that cannot be read or written."""


class GameError(PdnError):
    """A fault in one game of a file. Its code and values are those of the cause."""

    def __init__(
        self,
        cause: CrownheadError,
        game: int,
        after: Node | None = None,
        variation: str | None = None,
    ) -> None:
        super().__init__(cause.code, cause.template, **cause.values)
        self.game = game
        self.ply = after.ply + 1 if after else None
        """The ply at which the fault stands, or None when it is not among the moves."""
        self.move = move_number(after) if after else None
        self.variation = variation
        """How the variation that holds the fault starts. The main line is whole if there is one."""
        self.doubts_rules = False
        """Whether the rules were guessed, and a move that all of ours forbid suits another game."""

    @property
    def candidates(self) -> list[str]:
        """For a game whose tags name no rules, the names of those to read it under instead."""
        return list(self.values.get("candidates", ()))

    def __str__(self) -> str:
        place = f", move {self.move} (ply {self.ply})" if self.ply else ""
        if self.variation is not None:
            place += f", in the variation ({self.variation})"
        advice = f"; try {' or '.join(self.candidates)} as the rules" if self.candidates else ""
        if self.doubts_rules:
            advice = _LACKING
        return f"game {self.game}{place}: {super().__str__()}{advice}"
