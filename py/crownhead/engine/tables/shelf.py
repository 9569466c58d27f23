"""The slices that one instance of the kernel has in its memory."""

from collections.abc import Iterator
from itertools import chain
from math import prod
from types import ModuleType

from crownhead.compiler.machine import Machine
from crownhead.engine.loading import Loader
from crownhead.engine.tables.files import PORTION, TableError, damaged, log, unpack
from crownhead.engine.tables.slices import Slice, all_slices


class Shelf:
    """`machine` must hold `install` and `probe` from the kernel module `probe`."""

    def __init__(self, size: int, machine: Machine, probe: ModuleType, loader: Loader) -> None:
        self._machine, self._probe, self._loader = machine, probe, loader
        self._used = 0
        self._untried = {part: probe.slice_key(*part[1:]) for part in all_slices(size)}
        self._under_way: Iterator[int] = iter(())

    def install(self, part: Slice, data: bytes) -> Iterator[int]:
        """Put a file in the kernel, yielding each portion's length, or raise `TableError`."""
        machine, probe, key = self._machine, self._probe, self._untried.pop(part)
        order, portions = unpack(part, data)
        end, sets = self._used, part.sets
        for portion in portions:
            if end + len(portion) > len(probe.RUNS):
                raise damaged(part)
            machine.write_bytes(probe.RUNS, portion, end)
            end += len(portion)
            yield len(portion)
        strides = [prod(sets[faster] for faster in order[: order.index(kind)]) for kind in range(4)]
        machine.write(probe.STRIDES, strides, 4 * key)
        if not (used := machine.call(probe.install, key, self._used, end, part.numbers)):
            raise damaged(part)
        self._used = used

    def load_packaged(self) -> None:
        packaged = [part for part in self._untried if part.packaged]
        for _ in chain(self._under_way, *map(self._load, packaged)):
            pass

    def load_missed(self, misses_for_six: int = 1) -> bool:
        """Load a portion of the slices that probes have missed, and say whether anything came."""
        loaded = 0
        for loading in chain([self._under_way], map(self._load, self._missed(misses_for_six))):
            self._under_way = loading
            for length in loading:
                loaded += length
                if loaded >= PORTION:
                    return True
        return loaded > 0

    def _missed(self, misses_for_six: int) -> list[Slice]:
        counts = self._machine.read_bytes(self._probe.MISSES, 0, self._probe.SLICES)
        misses = memoryview(counts).cast("q")
        return [
            part
            for part, key in self._untried.items()
            if misses[key] and (part.packaged or misses[key] >= misses_for_six)
        ]

    def _load(self, part: Slice) -> Iterator[int]:
        """An absent file is asked for again once it is missed again; a refused one never is."""
        data = self._loader(part.path)
        if data is None:
            self._machine.write(self._probe.MISSES, [0], self._untried[part])
            return
        try:
            yield from self.install(part, data)
        except TableError as error:
            log.warning("%s", error)
        else:
            yield 1  # Finishing is progress, even when the last portion came in an earlier call.
