"""The move-count draw, which both the game and the search apply."""

from crownhead.compiler.language import inline

from . import SIZE

QUIET_PLY_LIMIT = 80 if SIZE == 8 else 50


@inline
def quiet_plies_after(quiet_plies: int, other: int, kings: int, move: int) -> int:
    """Count the run of king moves without a capture. Only within one can a position repeat."""
    return quiet_plies + 1 if (move & other == 0) & (move & kings != 0) else 0
