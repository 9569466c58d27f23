"""Binaries that were compiled ahead of need. The site's build fills in its copy of this module."""

import sys
from collections.abc import Callable, Iterable
from typing import Any

Place = tuple[str, str]
"""The module that declares an array, and its name there."""

BINARIES: dict[tuple[str, ...], tuple[bytes, dict[Place, int]]] = {}
"""By the names of the functions asked for: the WebAssembly, and each array's address."""


def export_name(function: Callable[..., Any]) -> str:
    return f"{function.__module__}.{function.__name__}"


def find(functions: Iterable[Callable[..., Any]]) -> tuple[bytes, dict[Any, int]] | None:
    if not (built := BINARIES.get(tuple(map(export_name, functions)))):
        return None
    wasm, places = built
    return wasm, {getattr(sys.modules[module], name): at for (module, name), at in places.items()}
