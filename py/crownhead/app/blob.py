"""The browser's files, taken a block at a time: a tab has no room for a large one whole."""

from importlib import import_module
from io import SEEK_SET, BufferedReader, BufferedWriter, RawIOBase
from shutil import copyfileobj
from typing import Any, BinaryIO

from crownhead.errors import CrownheadError

js: Any = import_module("js")
ffi: Any = import_module("pyodide.ffi")

BLOCK = 1 << 20


def open_blob(blob: Any) -> BinaryIO:
    return BufferedReader(_Blob(blob), BLOCK)


def new_blob() -> BinaryIO:
    return BufferedWriter(_Parts(), BLOCK)


def blob_of(file: BinaryIO) -> Any:
    """Return the content of any file, as a blob that depends on nothing else."""
    raw = getattr(file, "raw", None)
    if isinstance(raw, _Parts):
        file.flush()
        return _joined(raw.parts)
    if not isinstance(raw, _Blob):
        return _copied(file)
    # A browser may store a named file as a mere pointer, which breaks when the file goes.
    if hasattr(raw.blob, "name"):
        raw.blob = _copied(file)
    return raw.blob


def release(buffer: Any) -> None:
    """Free an ArrayBuffer now. Left to the garbage collector, it would linger."""
    # Sending it down a closing channel frees it. After `transfer(0)`, Chromium would still hold it.
    channel = js.MessageChannel.new()
    channel.port1.postMessage(None, js.Array.of(buffer))
    channel.port2.close()


def _copied(file: BinaryIO) -> Any:
    file.seek(0)
    copy = new_blob()
    copyfileobj(file, copy, BLOCK)
    return blob_of(copy)


def _joined(parts: list[Any]) -> Any:
    # With no type, a browser would guess one and add its ending to a download's name.
    return js.Blob.new(ffi.to_js(parts), type="application/octet-stream")


class _Parts(RawIOBase):
    def __init__(self) -> None:
        self.parts: list[Any] = []

    def writable(self) -> bool:
        return True

    def write(self, block: Any) -> int:
        self.parts.append(_joined([bytes(block)]))
        return len(block)


class _Blob(RawIOBase):
    def __init__(self, blob: Any) -> None:
        self.blob, self._position = blob, 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = SEEK_SET) -> int:
        self._position = offset + (0, self._position, int(self.blob.size))[whence]
        return self._position

    def readinto(self, buffer: Any) -> int:
        part = self.blob.slice(self._position, self._position + len(buffer))
        try:
            block = js.FileReaderSync.new().readAsArrayBuffer(part)
        except ffi.JsException:
            raise CrownheadError(
                "file_unreadable", "{name} could not be read", name=getattr(self.blob, "name", "")
            ) from None
        count: int = block.byteLength
        block.assign_to(memoryview(buffer)[:count])  # A bytearray's own slice is a copy.
        release(block)
        self._position += count
        return count
