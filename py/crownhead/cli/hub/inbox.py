"""Commands from standard input, which a search can look at without waiting."""

import re
import sys
import threading
from queue import SimpleQueue
from typing import NamedTuple

ARGUMENT = re.compile(r'([^\s=]+)(?:\s*=\s*(?:"([^"]*)"?|(\S*)))?')


class Command(NamedTuple):
    name: str
    arguments: dict[str, str]


END = Command("end of input", {})


def parse(line: str) -> Command:
    name, *rest = line.split(maxsplit=1)
    pairs = ARGUMENT.findall("".join(rest))
    return Command(name, {key: quoted or bare for key, quoted, bare in pairs})


class Inbox:
    def __init__(self) -> None:
        self._queue: SimpleQueue[Command] = SimpleQueue()
        self._next: Command | None = None
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self) -> None:
        # Not sys.stdin itself: Python cannot exit cleanly while a thread is waiting on that.
        with open(
            sys.stdin.fileno(), encoding="utf-8-sig", errors="replace", closefd=False
        ) as file:
            for line in file:
                if line.strip():
                    self._queue.put(parse(line))
        self._queue.put(END)

    def peek(self) -> Command | None:
        """Return the next command, if it has arrived, and leave it there."""
        if self._next is None and not self._queue.empty():
            self._next = self._queue.get()
        return self._next

    def take(self) -> Command:
        command, self._next = self._next or self._queue.get(), None
        return command
