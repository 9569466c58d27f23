"""The file that holds a board's learned evaluation."""

import zlib

from crownhead import kernel
from crownhead.compiler.machine import Machine
from crownhead.engine.loading import unpack

HEADER = b"CHNET\x01"
"""With the format's version. The kernel's `WEIGHTS` follow, as little-endian words, deflated."""


def file_name(size: int) -> str:
    return f"network{size}.bin"


def pack(weights: bytes) -> bytes:
    return HEADER + zlib.compress(weights, 9)


def install(machine: Machine, size: int, file: bytes) -> None:
    network = kernel.load("network", size)
    machine.write_bytes(network.WEIGHTS, unpack(file_name(size), HEADER, file))
    machine.call(network.reset_sums)
