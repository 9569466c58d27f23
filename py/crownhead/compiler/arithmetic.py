"""Python's operators and the intrinsics, as WebAssembly with the same results."""

import ast
import operator
from array import array
from collections.abc import Callable
from typing import Any

from crownhead.compiler import language, wasm
from crownhead.compiler.builder import Builder
from crownhead.compiler.values import (
    BOOL,
    INT,
    SUMS,
    VECTOR,
    Code,
    Constant,
    Type,
    Value,
    is_pure,
    type_of,
)

Operators = dict[type[ast.AST], tuple[Callable[[Any, Any], Any], bytes]]

BINARY: Operators = {
    ast.Add: (operator.add, wasm.ADD),
    ast.Sub: (operator.sub, wasm.SUB),
    ast.Mult: (operator.mul, wasm.MUL),
    ast.FloorDiv: (operator.floordiv, wasm.DIV),
    ast.Mod: (operator.mod, wasm.DIV),
    ast.Pow: (operator.pow, b""),
    ast.BitAnd: (operator.and_, wasm.AND),
    ast.BitOr: (operator.or_, wasm.OR),
    ast.BitXor: (operator.xor, wasm.XOR),
    ast.LShift: (operator.lshift, wasm.SHIFT_LEFT),
    ast.RShift: (operator.rshift, wasm.SHIFT_RIGHT),
}
COMPARISONS: Operators = {
    ast.Eq: (operator.eq, wasm.EQ),
    ast.NotEq: (operator.ne, wasm.NE),
    ast.Lt: (operator.lt, wasm.LT),
    ast.LtE: (operator.le, wasm.LE),
    ast.Gt: (operator.gt, wasm.GT),
    ast.GtE: (operator.ge, wasm.GE),
}
CLOSED: dict[tuple[Type, type[ast.AST]], bytes] = {
    (BOOL, ast.BitAnd): wasm.I32_AND,
    (BOOL, ast.BitOr): wasm.I32_OR,
    (BOOL, ast.BitXor): wasm.I32_XOR,
    (VECTOR, ast.Add): wasm.VECTOR_ADD,
    (VECTOR, ast.Sub): wasm.VECTOR_SUB,
    (VECTOR, ast.Mult): wasm.VECTOR_MUL,
    (SUMS, ast.Add): wasm.SUMS_ADD,
}
"""Operators on other types than `int`, whose result has the type of both operands."""


def binary(builder: Builder, op: type[ast.AST], left: Value, right: Value) -> Value:
    fold, instruction = BINARY.get(op) or COMPARISONS.get(op) or (None, b"")
    if fold and isinstance(left, Constant) and isinstance(right, Constant):
        return Constant(fold(left.value, right.value))
    if not instruction:
        raise builder.refuse(f"the operator {op.__name__} is outside the subset")
    if instruction == wasm.DIV:
        return _floor_divide(builder, op is ast.Mod, left, right)
    if op in (ast.LShift, ast.RShift) and isinstance(right, Constant) and not 0 <= right.value < 64:
        raise builder.refuse("a shift must be by 0 to 63 bits")
    kind = type_of(left)
    if kind == type_of(right) and (kind, op) in CLOSED:
        instruction = CLOSED[kind, op]
    else:
        kind = INT
    code = builder.as_type(left, kind) + builder.as_type(right, kind) + instruction
    return Code(code, BOOL if op in COMPARISONS else kind, is_pure(left, right))


def _floor_divide(builder: Builder, remainder: bool, left: Value, right: Value) -> Value:
    """WebAssembly rounds toward zero, and Python down."""
    if isinstance(right, Constant) and right.value > 0 and right.value.bit_count() == 1:
        if remainder:
            return binary(builder, ast.BitAnd, left, Constant(right.value - 1))
        return binary(builder, ast.RShift, left, Constant(right.value.bit_length() - 1))
    dividend, dividend_again = builder.reusable(left)
    divisor, divisor_again = builder.reusable(right)
    quotient, quotient_again = builder.reusable(Code(dividend + divisor + wasm.DIV))
    rest, rest_again = builder.reusable(
        Code(dividend_again + quotient_again + divisor_again + wasm.MUL + wasm.SUB)
    )
    signs_differ = rest_again + divisor_again + wasm.XOR + wasm.constant(0) + wasm.LT
    rounded_up = rest + wasm.constant(0) + wasm.NE + signs_differ + wasm.I32_AND + wasm.WIDEN
    if remainder:
        return Code(
            quotient + wasm.DROP + rounded_up + divisor_again + wasm.MUL + rest_again + wasm.ADD
        )
    return Code(quotient + rounded_up + wasm.SUB)


def unary(builder: Builder, op: type[ast.AST], value: Value) -> Value:
    if op is ast.USub:
        return binary(builder, ast.Sub, Constant(0), value)
    if op is ast.Invert:
        return binary(builder, ast.BitXor, value, Constant(-1))
    if op is not ast.Not:
        return value
    if isinstance(value, Constant):
        return Constant(not value.value)
    return Code(builder.as_type(value, BOOL) + wasm.I32_IS_ZERO, BOOL, value.pure)


def _extreme(comparison: bytes) -> Callable[..., Value]:
    def choose(builder: Builder, first: Value, second: Value, *more: Value) -> Value:
        (left, left_again), (right, right_again) = map(builder.reusable, (first, second))
        code = left + right + left_again + right_again + comparison + wasm.SELECT
        chosen = Code(code, INT, is_pure(first, second))
        return choose(builder, chosen, *more) if more else chosen

    return choose


def _absolute(builder: Builder, value: Value) -> Value:
    code, again = builder.reusable(value)
    negated = wasm.constant(0) + again + wasm.SUB
    return Code(
        code + negated + again + wasm.constant(0) + wasm.GE + wasm.SELECT, INT, is_pure(value)
    )


def _simple(kind: str, instruction: bytes = b"", result: str | None = None) -> Callable[..., Value]:
    def apply(builder: Builder, *values: Value) -> Value:
        code = b"".join(builder.as_type(value, kind) for value in values)
        return Code(code + instruction, result or kind, is_pure(*values))

    return apply


def _bit_length(builder: Builder, value: Value) -> Value:
    leading_zeros = _simple(INT, wasm.CLZ)(builder, _absolute(builder, value))
    return binary(builder, ast.Sub, Constant(64), leading_zeros)


def _trailing_zeros(builder: Builder, value: Value) -> Value:
    """Count from the other end: on Arm, V8 makes WebAssembly's own `ctz` a call into C."""
    code, again = builder.reusable(value)
    lowest_bit = code + wasm.constant(0) + again + wasm.SUB + wasm.AND
    return Code(lowest_bit + wasm.CLZ + wasm.constant(63) + wasm.XOR, INT, is_pure(value))


def _clip(builder: Builder, vector: Value, ceiling: Value) -> Value:
    if not isinstance(ceiling, Constant):
        raise builder.refuse("the ceiling must be a constant")
    low, high = (wasm.VECTOR_CONST + array("h", [at] * 8).tobytes() for at in (0, ceiling.value))
    code = builder.as_type(vector, VECTOR) + low + wasm.VECTOR_MAX + high + wasm.VECTOR_MIN
    return Code(code, VECTOR)


def _total(builder: Builder, sums: Value) -> Value:
    number = builder.temporary(SUMS).number
    lanes = (
        wasm.LOCAL_GET[number] + wasm.SUMS_LANE + bytes([lane]) + wasm.WIDEN_SIGNED
        for lane in range(4)
    )
    return Code(
        builder.as_type(sums, SUMS) + wasm.LOCAL_SET[number] + b"".join(lanes) + 3 * wasm.ADD
    )


INTRINSICS: dict[Any, Callable[..., Value]] = {
    abs: _absolute,
    bool: _simple(BOOL),
    int: _simple(INT),
    int.bit_length: _bit_length,
    max: _extreme(wasm.GT),
    min: _extreme(wasm.LT),
    language.clip: _clip,
    language.ctz: _trailing_zeros,
    language.dot: _simple(VECTOR, wasm.VECTOR_DOT, SUMS),
    language.popcount: _simple(INT, wasm.POPCOUNT),
    language.total: _total,
    language.wrap: _simple(INT),
}
