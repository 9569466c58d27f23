"""The WebAssembly binary format: the instructions in use, and how a module is laid out."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from crownhead.compiler.layout import MOST_PAGES, pages

I32, I64, V128, VOID = b"\x7f", b"\x7e", b"\x7b", b"\x40"


def unsigned(number: int) -> bytes:
    low, rest = number & 0x7F, number >> 7
    return bytes([low | 0x80]) + unsigned(rest) if rest else bytes([low])


def signed(number: int) -> bytes:
    low, rest = number & 0x7F, number >> 7
    return bytes([low]) if rest == -(low >> 6) else bytes([low | 0x80]) + signed(rest)


class Indexed(dict[int, bytes]):
    """An instruction that takes one number, as in `LOCAL_GET[3]`."""

    def __init__(self, opcode: int) -> None:
        self.opcode = bytes([opcode])

    def __missing__(self, index: int) -> bytes:
        return self.setdefault(index, self.opcode + unsigned(index))


UNREACHABLE, BLOCK, LOOP, IF, ELSE = b"\x00", b"\x02", b"\x03", b"\x04", b"\x05"
END, RETURN, DROP, SELECT = b"\x0b", b"\x0f", b"\x1a", b"\x1b"
BRANCH, BRANCH_IF, CALL = Indexed(0x0C), Indexed(0x0D), Indexed(0x10)
LOCAL_GET, LOCAL_SET, LOCAL_TEE = Indexed(0x20), Indexed(0x21), Indexed(0x22)
GLOBAL_GET, GLOBAL_SET = Indexed(0x23), Indexed(0x24)

I32_IS_ZERO, I32_AND, I32_OR, I32_XOR, NARROW, WIDEN = (
    b"\x45",
    b"\x71",
    b"\x72",
    b"\x73",
    b"\xa7",
    b"\xad",
)
EQ, NE, LT, GT, LE, GE = b"\x51", b"\x52", b"\x53", b"\x55", b"\x57", b"\x59"
CLZ, POPCOUNT, ADD, SUB, MUL, DIV = b"\x79", b"\x7b", b"\x7c", b"\x7d", b"\x7e", b"\x7f"
AND, OR, XOR, SHIFT_LEFT, SHIFT_RIGHT = b"\x83", b"\x84", b"\x85", b"\x86", b"\x87"
I32_ADD, I32_SHIFT_LEFT, WIDEN_SIGNED = b"\x6a", b"\x74", b"\xac"


def _simd(opcode: int) -> bytes:
    return b"\xfd" + unsigned(opcode)


VECTOR_LOAD, VECTOR_STORE, VECTOR_CONST = _simd(0x00), _simd(0x0B), _simd(0x0C)
VECTOR_ADD, VECTOR_SUB, VECTOR_MUL = _simd(0x8E), _simd(0x91), _simd(0x95)
VECTOR_MIN, VECTOR_MAX, VECTOR_DOT = _simd(0x96), _simd(0x98), _simd(0xBA)
SUMS_ADD, SUMS_LANE = _simd(0xAE), _simd(0x1B)

LOADS = {"B": b"\x31", "h": b"\x32", "i": b"\x34", "q": b"\x29"}
STORES = {"B": b"\x3c", "h": b"\x3d", "i": b"\x3e", "q": b"\x37"}
"""By `struct` format, the instructions that move a 64-bit value from and to memory."""


@cache
def constant(number: int) -> bytes:
    return b"\x42" + signed(number)


def i32_constant(number: int) -> bytes:
    """The format has only signed constants, so an address past 2 GB is written as negative."""
    return b"\x41" + signed((number + (1 << 31)) % (1 << 32) - (1 << 31))


def access(instruction: bytes, offset: int) -> bytes:
    """Complete a load or store, with no promise of alignment."""
    return instruction + b"\x00" + unsigned(offset)


class Function(NamedTuple):
    parameters: Sequence[bytes]
    results: Sequence[bytes]
    locals: Sequence[bytes]
    code: bytes


def _list(items: Iterable[bytes]) -> bytes:
    listed = list(items)
    return unsigned(len(listed)) + b"".join(listed)


def _sized(content: bytes) -> bytes:
    return unsigned(len(content)) + content


def _imported(name: bytes, description: bytes) -> bytes:
    return _sized(b"host") + _sized(name) + description


def memory_import(size: int, is_shared: bool) -> bytes:
    """Ask the host for a memory of at least `size` bytes."""
    least = unsigned(pages(size))
    limits = b"\x03" + least + unsigned(MOST_PAGES) if is_shared else b"\x00" + least
    return _imported(b"memory", b"\x02" + limits)


def address_import(name: bytes) -> bytes:
    """Ask the host for a global that holds an address. It is numbered before the module's own."""
    return _imported(name, b"\x03" + I32 + b"\x00")


def address_global(address: int) -> bytes:
    return I32 + b"\x00" + i32_constant(address) + END


VARIABLE_GLOBAL = I64 + b"\x01" + constant(0) + END


def module(
    imports: Sequence[bytes],
    globals_: Sequence[bytes],
    functions: Sequence[Function],
    exports: dict[str, int],
    data: dict[int, bytes],
) -> bytes:
    sections = {
        1: (b"\x60" + _list(each.parameters) + _list(each.results) for each in functions),
        2: imports,
        3: map(unsigned, range(len(functions))),
        6: globals_,
        7: (_sized(name.encode()) + b"\x00" + unsigned(at) for name, at in exports.items()),
        10: (
            _sized(_list(b"\x01" + kind for kind in each.locals) + each.code + END)
            for each in functions
        ),
        11: (b"\x00" + i32_constant(at) + END + _sized(content) for at, content in data.items()),
    }
    content = (bytes([number]) + _sized(_list(items)) for number, items in sections.items())
    return b"\x00asm\x01\x00\x00\x00" + b"".join(content)
