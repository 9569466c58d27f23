"""The file that holds a board's learned evaluation."""

import zlib

from crownhead import kernel
from crownhead.compiler.machine import Machine
from crownhead.errors import CrownheadError

HEADER = b"CHNET\x01"
"""With the format's version. The kernel's `WEIGHTS` follow, as little-endian words, deflated."""


def file_name(size: int) -> str:
    return f"network{size}.bin"


def pack(weights: bytes) -> bytes:
    return HEADER + zlib.compress(weights, 9)


def install(machine: Machine, size: int, file: bytes) -> None:
    network = kernel.load("network", size)
    try:
        weights = zlib.decompress(file.removeprefix(HEADER))
    except zlib.error:
        weights = b""
    if len(weights) != len(network.WEIGHTS) * network.WEIGHTS.item_size:
        raise CrownheadError("data_damaged", "the file {path} is damaged", path=file_name(size))
    machine.write_bytes(network.WEIGHTS, weights)
    machine.call(network.reset_sums)
