"""Joins the app to web/shell/worker.js, turning JavaScript's bytes into Python's."""

import gc
import json
import logging
from collections.abc import Awaitable, Callable
from importlib import import_module
from typing import Any, BinaryIO

from crownhead.app.app import App
from crownhead.app.blob import blob_of, new_blob, open_blob, release
from crownhead.app.start import start
from crownhead.app.storage.indexed_db import BrowserLeftovers, IndexedDbStore

js: Any = import_module("js")
ffi: Any = import_module("pyodide.ffi")


class _BrowserApp(App):
    def new_file(self) -> BinaryIO:
        return new_blob()

    def offer_file(self, name: str, file: BinaryIO) -> None:
        self.send("file", name=name, url=js.URL.createObjectURL(blob_of(file)))


class _Connection:
    """What worker.js calls."""

    def __init__(self, app: App) -> None:
        self._app = app

    def receive(self, text: str, blob: Any = None) -> Awaitable[None]:
        return self._app.receive(text, None if blob is None else open_blob(blob))

    def allow(self, hardware: str) -> None:
        self._app.allow(json.loads(hardware))


class _Reporter(logging.Handler):
    """Shows the user the errors that the engine logs and plays on after."""

    def __init__(self, app: App) -> None:
        super().__init__()
        self._app = app

    def emit(self, record: logging.LogRecord) -> None:
        for value in record.args or ():
            if isinstance(value, Exception):
                self._app.report(value)


def connect(
    post: Callable[[str], None],
    fetch_data: Callable[[str], Awaitable[Any]],
    stored: str,
    store: Any = None,
    leftovers: Any = None,
) -> _Connection:
    """Return what takes the page's requests. An embed has no `store`."""

    async def download(path: str) -> bytes | None:
        return _bytes(await fetch_data(path))

    app = _BrowserApp(post, download, store and IndexedDbStore(store))
    if store:
        store.onChange(ffi.create_proxy(app.library_changed))
    logging.getLogger("crownhead").addHandler(_Reporter(app))
    start(app, json.loads(stored), leftovers and BrowserLeftovers(leftovers))
    gc.freeze()  # What start-up made stays, so later collections need not walk it.
    return _Connection(app)


def _bytes(buffer: Any) -> bytes | None:
    """Move an ArrayBuffer's content here."""
    if not hasattr(buffer, "to_bytes"):
        return None
    content: bytes = buffer.to_bytes()
    release(buffer)
    return content
