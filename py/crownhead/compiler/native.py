"""A WebAssembly instance under CPython, through wasmtime."""

import atexit
import weakref
from functools import cache
from typing import Any

import wasmtime

# What wasmtime still holds at exit must be closed before its library is torn down.
_ENGINE = wasmtime.Engine()
atexit.register(_ENGINE.close)


@cache
def _module(wasm: bytes) -> wasmtime.Module:
    module = wasmtime.Module(_ENGINE, wasm)
    atexit.register(module.close)
    return module


class Instance:
    def __init__(self, wasm: bytes) -> None:
        self._store = wasmtime.Store(_ENGINE)
        weakref.finalize(self, self._store.close)
        instance = wasmtime.Instance(self._store, _module(wasm), [])
        self._exports: dict[str, Any] = dict(instance.exports(self._store))
        self._memory = memoryview(self._exports["memory"].get_buffer_ptr(self._store)).cast("B")

    def call(self, name: str, arguments: tuple[int, ...]) -> Any:
        result = self._exports[name](self._store, *map(wasmtime.Val.i64, arguments))
        return tuple(result) if isinstance(result, list) else result

    def is_paused(self) -> bool:
        return bool(self._exports["frames"].value(self._store))

    def forget_pause(self) -> None:
        self._exports["frames"].set_value(self._store, 0)

    def read(self, start: int, stop: int) -> bytes:
        return bytes(self._memory[start:stop])

    def write(self, start: int, data: bytes | bytearray | memoryview) -> None:
        self._memory[start : start + len(data)] = data
