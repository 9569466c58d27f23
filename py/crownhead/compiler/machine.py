"""Runs code in the subset: compiled, under wasmtime or a browser, or as plain Python."""

from __future__ import annotations

import sys
from abc import ABC, abstractmethod
from array import array
from collections.abc import Callable, Generator, Iterable
from functools import cache
from typing import Any, NamedTuple

from crownhead.compiler import prebuilt
from crownhead.compiler.language import Storage

Function = Callable[..., Any]
Bytes = bytes | bytearray | memoryview


class Binary(NamedTuple):
    wasm: bytes
    addresses: dict[Any, int]


@cache
def compile_functions(*functions: Function) -> Binary:
    """Compile these functions and all they use, or raise `CompileError` with file and line."""
    if built := prebuilt.find(functions):
        return Binary(*built)
    # A page has its kernels prebuilt, and should not wait for these.
    from crownhead.compiler.pausing import Pausing, Resuming
    from crownhead.compiler.program import Entry, Program
    from crownhead.compiler.source import definition_of

    program = Program()
    for function in functions:
        definition = definition_of(function)
        program.function(Entry(definition))
        if definition.is_async:
            program.function(Entry(definition, resumes=True))
    # Compiling a function appends those it calls to the list being walked.
    compiled = [
        (Resuming if entry.resumes else Pausing)(program, entry.definition).function()
        for entry in program.entries
    ]
    return Binary(program.link(compiled), program.addresses)


class Machine(ABC):
    """Functions of the subset, with the arrays and variables that they share."""

    @abstractmethod
    def call(self, function: Function, *arguments: int) -> Any: ...

    @abstractmethod
    def run(self, function: Function, *arguments: int) -> Generator[None, None, Any]:
        """Run an `async def`, yielding at each pause. Starting another abandons this one."""

    @abstractmethod
    def read_bytes(self, storage: Storage, start: int, count: int) -> bytes: ...

    @abstractmethod
    def write_bytes(self, storage: Storage, data: Bytes, start: int = 0) -> None: ...

    def read(self, storage: Storage, start: int, count: int) -> list[int]:
        return array(storage.format, self.read_bytes(storage, start, count)).tolist()

    def write(self, storage: Storage, values: Iterable[int], start: int = 0) -> None:
        self.write_bytes(storage, array(storage.format, values).tobytes(), start)

    def finish(self, function: Function, *arguments: int) -> Any:
        """Run an `async def` to its end."""
        running = self.run(function, *arguments)
        try:
            while True:
                next(running)
        except StopIteration as finished:
            return finished.value


def _span(storage: Storage, start: int, size: int) -> slice:
    first = start * storage.item_size
    if not 0 <= first <= first + size <= len(storage) * storage.item_size:
        raise IndexError("the range lies outside the array")
    return slice(first, first + size)


class Interpreter(Machine):
    """Runs the functions as they are. Their state is their modules', so there is only one."""

    def call(self, function: Function, *arguments: int) -> Any:
        return function(*arguments)

    def run(self, function: Function, *arguments: int) -> Generator[None, None, Any]:
        return (yield from function(*arguments).__await__())

    def read_bytes(self, storage: Storage, start: int, count: int) -> bytes:
        return bytes(storage.cells.cast("B")[_span(storage, start, count * storage.item_size)])

    def write_bytes(self, storage: Storage, data: Bytes, start: int = 0) -> None:
        storage.cells.cast("B")[_span(storage, start, len(data))] = data


class Compiled(Machine):
    """Runs the functions as WebAssembly, in a memory of its own."""

    def __init__(self, *functions: Function) -> None:
        if sys.platform == "emscripten":
            from crownhead.compiler.browser import Instance
        else:
            from crownhead.compiler.native import Instance
        wasm, self._addresses = compile_functions(*functions)
        self._instance = Instance(wasm)

    def call(self, function: Function, *arguments: int) -> Any:
        return self._instance.call(prebuilt.export_name(function), arguments)

    def run(self, function: Function, *arguments: int) -> Generator[None, None, Any]:
        resume = prebuilt.export_name(function) + ".resume"
        self._instance.forget_pause()
        result = self.call(function, *arguments)
        while self._instance.is_paused():
            yield
            result = self._instance.call(resume, ())
        return result

    def read_bytes(self, storage: Storage, start: int, count: int) -> bytes:
        span, base = _span(storage, start, count * storage.item_size), self._addresses[storage]
        return self._instance.read(base + span.start, base + span.stop)

    def write_bytes(self, storage: Storage, data: Bytes, start: int = 0) -> None:
        self._instance.write(
            self._addresses[storage] + _span(storage, start, len(data)).start, data
        )
