"""Stores the library's unsaved records in the background.

Until a record is stored, the page holds it in a journal. A worker that dies or a tab that closes
therefore loses nothing: the next worker takes the journal up.
"""

import asyncio
from collections.abc import Callable, Iterable
from contextlib import suppress

from crownhead.app.storage.library import Library
from crownhead.app.storage.records import DAMAGE, Record
from crownhead.app.storage.store import Store

RETRY_SECONDS = 3


class Saver:
    """`send` posts a message to the page, and `stored` hears that the library has changed."""

    def __init__(self, store: Store, send: Callable[..., None], stored: Callable[[], None]) -> None:
        self.library = Library(store, self._note)
        self._send, self._stored = send, stored
        self._task: asyncio.Task[None] | None = None
        self._is_failing: bool | None = None

    def take_up(self, journal: Iterable[str]) -> None:
        for line in journal:
            # A line that is damaged, or from a newer version, stays in the journal.
            with suppress(*DAMAGE):
                self.library.keep(Record.from_line(line))

    def _note(self, record: Record, is_unsaved: bool) -> None:
        entry = record.entry
        if not record.file:  # Too large for the journal, and the player has it still.
            line = record.line() if is_unsaved else None
            key = f"{entry.id}.{entry.run}.{entry.revision[entry.run]}"
            self._send("journal", key=key, line=line)
        if is_unsaved and (not self._task or self._task.done()):
            self._task = asyncio.create_task(self._flush())

    async def _flush(self) -> None:
        while self.library.unsaved:
            is_failing = not await self.library.flush()
            if is_failing != self._is_failing:
                self._is_failing = is_failing
                self._send("storage", failing=is_failing)
            if is_failing:
                await asyncio.sleep(RETRY_SECONDS)
            else:
                self._stored()
