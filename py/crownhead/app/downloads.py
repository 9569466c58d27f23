"""Data files from the network, for an engine that must never wait for them."""

import asyncio
from collections.abc import Awaitable, Callable
from time import monotonic

from crownhead.errors import CrownheadError

Download = Callable[[str], Awaitable[bytes | None]]
"""Gives None for a file that the site lacks, and raises when the network fails."""

RETRY_SECONDS = 5
LARGE = 1 << 18
"""No packaged file is this large. Of those that are, the browser's cache keeps all but the last."""


class Downloads:
    """`arrived` hears of each file that comes, and `failed` of the first that does not."""

    def __init__(
        self,
        download: Download,
        arrived: Callable[[str], None],
        failed: Callable[[CrownheadError], None],
    ) -> None:
        self._download, self._arrived, self._failed = download, arrived, failed
        self._files: dict[str, bytes | None] = {}
        self._under_way: dict[str, asyncio.Task[None]] = {}
        self._retry_at: dict[str, float] = {}

    def peek(self, path: str) -> bytes | None:
        """Return a file if it is here; otherwise send for it."""
        if path not in self._files and monotonic() >= self._retry_at.get(path, 0):
            self._start(path)
        return self._files.get(path)

    async def get(self, path: str) -> bytes | None:
        if path not in self._files:
            # Others may wait for the same file, so cancelling this caller must not cancel it.
            await asyncio.shield(self._start(path))
        return self._files.get(path)

    def _start(self, path: str) -> asyncio.Task[None]:
        if path not in self._under_way:
            self._under_way[path] = asyncio.create_task(self._bring(path))
        return self._under_way[path]

    async def _bring(self, path: str) -> None:
        try:
            file = await self._download(path)
        except Exception:  # The engine plays on without the file.
            if not self._retry_at:
                self._failed(
                    CrownheadError("data_missing", "{path} could not be fetched", path=path)
                )
            self._retry_at[path] = monotonic() + RETRY_SECONDS
        else:
            if _is_large(file):
                self._files = {name: old for name, old in self._files.items() if not _is_large(old)}
            self._files[path] = file
        del self._under_way[path]
        if self._files.get(path) is not None:
            self._arrived(path)


def _is_large(file: bytes | None) -> bool:
    return len(file or b"") >= LARGE
