"""The file that holds a board's learned evaluation."""

import zlib

from crownhead import kernel
from crownhead.compiler.machine import Machine
from crownhead.engine.loading import unpack

HEADER = b"CHNET\x01"
"""With the format's version. The kernel's `WEIGHTS` follow, deflated: the low bytes of its words,
and then the high bytes, which pack far better apart."""


def file_name(size: int) -> str:
    return f"network{size}.bin"


def pack(weights: bytes) -> bytes:
    return HEADER + zlib.compress(weights[::2] + weights[1::2], 9)


def words_in(file: bytes, size: int) -> bytearray:
    halves = unpack(file_name(size), HEADER, file)
    words, middle = bytearray(len(halves)), len(halves) // 2
    words[::2], words[1::2] = halves[:middle], halves[middle:]
    return words


def install(machine: Machine, size: int, file: bytes) -> None:
    network = kernel.load("network", size)
    machine.write_bytes(network.WEIGHTS, words_in(file, size))
    machine.call(network.reset_sums)
