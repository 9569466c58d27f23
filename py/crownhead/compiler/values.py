"""What an expression compiles to: a constant, or code that leaves a typed value on the stack."""

from __future__ import annotations

from typing import Any, NamedTuple

from crownhead.compiler import wasm
from crownhead.compiler.language import Sums

INT, BOOL, SLOTS, VECTOR, SUMS = "int", "bool", "Slots", "Vector", "Sums"

Type = str | tuple[str, ...]
"""A tuple stands for several values, and the empty one for `None`."""

MACHINE_TYPES = {
    INT: wasm.I64,
    BOOL: wasm.I32,
    SLOTS: wasm.I64,
    VECTOR: wasm.V128,
    SUMS: wasm.V128,
}


class Constant(NamedTuple):
    """Any Python object that is known at compile time."""

    value: Any


class Code(NamedTuple):
    code: bytes
    type: Type = INT
    pure: bool = False
    """Cheap and harmless to run when its value is not needed, which saves a branch."""


class Local(NamedTuple):
    number: int
    type: str


Value = Constant | Code
NOTHING = Code(b"", ())


def parts(kind: Type) -> tuple[str, ...]:
    return (kind,) if isinstance(kind, str) else kind


def is_pure(*values: Value) -> bool:
    return all(isinstance(value, Constant) or value.pure for value in values)


def type_of(value: Value) -> Type:
    if isinstance(value, Code):
        return value.type
    if isinstance(value.value, tuple):
        return (INT,) * len(value.value)
    if isinstance(value.value, int):
        return BOOL if isinstance(value.value, bool) else INT
    if isinstance(value.value, Sums):
        return SUMS
    return () if value.value is None else SLOTS


def stored_type(value: Value) -> Type:
    """The type of a variable that holds the value: truths are kept as integers."""
    kind = type_of(value)
    return INT if kind == BOOL else kind
