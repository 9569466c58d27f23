"""Gathers the functions, variables and memory that compiled code refers to into one module."""

from __future__ import annotations

from array import array
from typing import NamedTuple

from crownhead.compiler import wasm
from crownhead.compiler.language import Int64s, Storage
from crownhead.compiler.source import Definition

FRAMES = Int64s(1 << 16)
"""Where paused functions keep their locals."""
FRAMES_END = 0
"""The variable that counts the bytes in use in `FRAMES`. It is zero unless a call is paused."""

CACHE_LINE = 64


class Entry(NamedTuple):
    """A compiled function. An `async def` has a second one, that resumes it after a pause."""

    definition: Definition
    resumes: bool = False

    @property
    def name(self) -> str:
        module = self.definition.namespace["__name__"]
        return f"{module}.{self.definition.name}" + ".resume" * self.resumes


class Program:
    def __init__(self) -> None:
        self.entries: list[Entry] = []
        self.addresses: dict[Storage | tuple[int, ...], int] = {}
        self.variables: dict[tuple[str, str], tuple[int, int]] = {("", "frames"): (FRAMES_END, 0)}
        self.memory_size = CACHE_LINE

    def function(self, entry: Entry) -> int:
        """Return a function's index, and queue it for compiling if it is new."""
        if entry not in self.entries:
            self.entries.append(entry)
        return self.entries.index(entry)

    def variable(self, definition: Definition, name: str) -> int:
        key = definition.namespace["__name__"], name
        return self.variables.setdefault(key, (len(self.variables), definition.variables[name]))[0]

    def address(self, table: Storage | tuple[int, ...]) -> int:
        if table not in self.addresses:
            self.addresses[table] = self.memory_size
            size = len(table) * (table.item_size if isinstance(table, Storage) else 8)
            self.memory_size += -(-size // CACHE_LINE) * CACHE_LINE
        return self.addresses[table]

    def link(self, functions: list[wasm.Function]) -> bytes:
        return wasm.module(
            functions,
            exports={entry.name: index for index, entry in enumerate(self.entries)},
            variables=[value for _, value in self.variables.values()],
            data={
                address: array("q", table).tobytes()
                for table, address in self.addresses.items()
                if isinstance(table, tuple)
            },
            memory_size=self.memory_size,
        )
