"""The slices that one instance of the kernel has in its memory."""

from collections.abc import Callable
from math import prod
from types import ModuleType

from crownhead.compiler.machine import Machine
from crownhead.engine.tables.files import TableError, damaged, log, unpack
from crownhead.engine.tables.slices import Slice, all_slices

Loader = Callable[[str], bytes | None]

RUNS_AT_A_TIME = 1 << 20
"""About 10 ms of loading."""


class Shelf:
    """`machine` must hold `install` and `probe` from the kernel module `probe`."""

    def __init__(self, size: int, machine: Machine, probe: ModuleType, loader: Loader) -> None:
        self._machine, self._probe, self._loader = machine, probe, loader
        self._used = 0
        self.unloaded: dict[Slice, int] = {
            part: probe.slice_key(*part[1:]) for part in all_slices(size)
        }
        """The slices yet to be tried, with their keys. One that is refused is not tried again."""

    def install(self, part: Slice, data: bytes) -> None:
        """Put a slice's file in the kernel, or raise `TableError`."""
        machine, probe, key = self._machine, self._probe, self.unloaded.pop(part)
        order, runs = unpack(part, data)
        end, sets = self._used + len(runs), part.sets
        if end > len(probe.RUNS):
            raise damaged(part)
        machine.write_bytes(probe.RUNS, runs, self._used)
        strides = [prod(sets[faster] for faster in order[: order.index(kind)]) for kind in range(4)]
        machine.write(probe.STRIDES, strides, 4 * key)
        if not machine.call(probe.install, key, self._used, end, part.numbers):
            raise damaged(part)
        self._used = end

    def load(self, part: Slice) -> bool:
        """Ask the loader for a slice, and say whether it is now in use."""
        data = self._loader(part.path)
        if data is None:
            self._machine.write(self._probe.MISSES, [0], self.unloaded[part])
            return False
        try:
            self.install(part, data)
        except TableError as error:
            log.warning("%s", error)
            return False
        return True

    def load_missed(self, misses_for_six: int = 1) -> bool:
        """Load some of the slices that probes have missed, and say whether any came."""
        counts = self._machine.read_bytes(self._probe.MISSES, 0, self._probe.SLICES)
        misses, before = memoryview(counts).cast("q"), self._used
        for part in [part for part, key in self.unloaded.items() if misses[key]]:
            if part.packaged or misses[self.unloaded[part]] >= misses_for_six:
                self.load(part)
            if self._used - before > RUNS_AT_A_TIME:
                break
        return self._used > before
