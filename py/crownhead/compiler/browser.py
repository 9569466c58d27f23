"""Runs WebAssembly under Pyodide, by the browser's own engine. `native` explains the classes."""

import gc
from functools import cache, partial
from importlib import import_module
from typing import Any
from weakref import finalize

from crownhead.compiler.layout import pages

js: Any = import_module("js")
ffi: Any = import_module("pyodide.ffi")


def _object(**fields: Any) -> Any:
    return ffi.to_js(fields, dict_converter=js.Object.fromEntries)


def _integers(arguments: tuple[int, ...]) -> list[Any]:
    """A 64-bit parameter takes only a BigInt, and a plain int would arrive as a Number."""
    return list(map(ffi.JsBigInt, arguments))


class Instance:
    def __init__(self, module: Any, imports: Any) -> None:
        exports = js.WebAssembly.Instance.new(module, imports).exports
        self._export = cache(partial(getattr, exports))  # Each look-up would make a new proxy.

    def call(self, name: str, arguments: tuple[int, ...]) -> Any:
        result = self._export(name)(*_integers(arguments))
        if isinstance(result, ffi.JsProxy):
            return tuple(map(int, result))
        return result if result is None else int(result)


class Thread:
    """A worker, which web/shell/threads.js lends. It takes a while to come, if it ever does."""

    def __init__(self, module: Any, imports: Any) -> None:
        self._thread = js.startThread(module, imports)
        finalize(self, self._thread.end)

    @property
    def is_ready(self) -> bool:
        return bool(self._thread.isReady())

    @property
    def is_running(self) -> bool:
        return bool(self._thread.isRunning())

    def start(self, name: str, arguments: tuple[int, ...]) -> None:
        self._thread.start(name, *_integers(arguments))

    def wait(self) -> None:
        self._thread.wait()


class Memory:
    def __init__(self, wasm: bytes, size: int, is_shared: bool) -> None:
        # A new memory makes the browser look for unused ones, so Python must let go of them first.
        gc.collect()
        self._module = js.WebAssembly.Module.new(ffi.to_js(wasm))
        limits = _object(initial=pages(size), maximum=pages(size), shared=is_shared)
        try:
            self._memory = js.WebAssembly.Memory.new(limits)
        except ffi.JsException as error:
            raise MemoryError("there is no room for the kernel's memory") from error
        self._span = js.Uint8Array.new(self._memory.buffer).subarray
        if is_shared:  # Chromium does not count such a memory, and would let unused ones gather.
            finalize(self, js.collectSoon)

    def _imports(self, own_start: int) -> Any:
        return _object(host=_object(memory=self._memory, own=own_start))

    def instance(self, own_start: int) -> Instance:
        return Instance(self._module, self._imports(own_start))

    def thread(self, own_start: int) -> Thread:
        return Thread(self._module, self._imports(own_start))

    def read(self, start: int, stop: int) -> bytes:
        return bytes(self._span(start, stop).to_bytes())

    def write(self, start: int, data: bytes | bytearray | memoryview) -> None:
        self._span(start, start + len(data)).assign(data)
