"""Joins the app to web/shell/worker.js, turning JavaScript's bytes into Python's."""

from collections.abc import Awaitable, Callable
from typing import Any

from crownhead.app.app import App


def connect(
    post: Callable[[str], None], fetch_data: Callable[[str], Awaitable[Any]]
) -> Callable[..., Awaitable[None]]:
    """Return the function that takes the page's requests."""

    async def download(path: str) -> bytes | None:
        return _bytes(await fetch_data(path))

    app = App(post, download)
    return lambda text, data=None: app.receive(text, _bytes(data))


def _bytes(buffer: Any) -> bytes | None:
    return buffer.to_bytes() if hasattr(buffer, "to_bytes") else None
