"""The hot code, in the compiler's subset of Python. It also runs uncompiled.

A position is four integers: `own` and `other` (the pieces of the side to move and of its
opponent), `kings` (of both) and `side`. See docs/kernel.md before changing anything here.
"""

from functools import cache
from types import ModuleType

from crownhead.compiler.specialise import specialise

SIZE = 8
"""The board's width: a compile-time constant, which `load` sets for each copy of the kernel."""

SOLVER_WORDS = 1 << 20
"""The endgame solver's room, in words of 64 positions."""


@cache
def load(module: str, size: int, **constants: int) -> ModuleType:
    """Return a module of the kernel, specialised for one board."""
    return specialise(__name__, module, SIZE=size, **constants)
