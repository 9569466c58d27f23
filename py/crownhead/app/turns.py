"""Long jobs take turns with the page's requests, as the worker has one thread."""

import asyncio
import sys
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from importlib import import_module
from time import perf_counter
from typing import TypeVar

T = TypeVar("T")

PROGRESS_SECONDS = 0.1

if sys.platform == "emscripten":
    TURN_SECONDS = 0.02
    """Handing over costs up to 2 ms, and a request waits for the rest of a turn.
    A search's longest slice must be a whole turn, or a request would often wait for two."""
    js = import_module("js")
    _channel = js.MessageChannel.new()
    _channel.port1.start()

    def _hand_over() -> Awaitable[None]:
        """Wait for a timer, and then for a message to ourselves.

        Messages alone will not do: Chromium runs ever longer trains of them ahead of the page's.
        Nor will timers, by which Pyodide schedules everything in Safari: those in an unbroken
        chain are stretched to 4 ms each.
        """
        heard = js.Promise.new(
            lambda resolve, _: _channel.port1.addEventListener("message", resolve, once=True)
        )
        js.setTimeout(_channel.port2.postMessage.bind(_channel.port2), 0, None)
        return heard

else:
    TURN_SECONDS = 0

    def _hand_over() -> Awaitable[None]:
        return asyncio.sleep(0)


async def sliced(slices: Iterable[T]) -> AsyncIterator[T]:
    """Give waiting intents their turn between the slices of a long job."""
    turn_ends = 0.0
    for result in slices:
        yield result
        if perf_counter() >= turn_ends:
            await _hand_over()
            turn_ends = perf_counter() + TURN_SECONDS


async def with_progress(slices: AsyncIterator[T], show: Callable[[], None]) -> AsyncIterator[T]:
    """Now and then show how far a job has come, as a view costs more than a slice."""
    due = 0.0
    async for result in slices:
        yield result
        if perf_counter() >= due:
            show()
            due = perf_counter() + PROGRESS_SECONDS
