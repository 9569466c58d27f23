"""A WebAssembly instance under Pyodide, through the browser's own engine."""

import gc
from importlib import import_module
from typing import Any

js: Any = import_module("js")
ffi: Any = import_module("pyodide.ffi")


class Instance:
    def __init__(self, wasm: bytes) -> None:
        # A new memory makes the browser look for unused ones, so Python must let go of them first.
        gc.collect()
        module = js.WebAssembly.Module.new(ffi.to_js(wasm))
        self._exports = js.WebAssembly.Instance.new(module).exports
        self._memory = js.Uint8Array.new(self._exports.memory.buffer)

    def call(self, name: str, arguments: tuple[int, ...]) -> Any:
        # A 64-bit parameter takes only a BigInt, and a plain int would arrive as a Number.
        result = getattr(self._exports, name)(*map(ffi.JsBigInt, arguments))
        if isinstance(result, ffi.JsProxy):
            return tuple(map(int, result))
        return result if result is None else int(result)

    def is_paused(self) -> bool:
        return bool(self._exports.frames.value)

    def forget_pause(self) -> None:
        self._exports.frames.value = ffi.JsBigInt(0)

    def read(self, start: int, stop: int) -> bytes:
        return bytes(self._memory.subarray(start, stop).to_bytes())

    def write(self, start: int, data: bytes | bytearray | memoryview) -> None:
        self._memory.subarray(start, start + len(data)).assign(data)
