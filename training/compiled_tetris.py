"""Compiles the bot's own functions with numba, so that what is tuned is what ships.

They keep a well in one integer, which is wider than any that numba has. LLVM has integers of any
width, so this lends numba one, with just the operations that the bot uses.
"""

import operator
from collections.abc import Callable
from dataclasses import dataclass
from types import FunctionType
from typing import Any

import numpy as np
from llvmlite import ir
from numba import njit, types
from numba.core.imputils import lower_constant
from numba.extending import (
    intrinsic,
    lower_cast,
    models,
    overload,
    overload_method,
    register_model,
    typeof_impl,
)

from games.tetris.bot import appraisal, bits, forms, futures, landings

_BITS = 448
_LLVM = ir.IntType(_BITS)
_LONGEST_COMBO = 20


@dataclass(frozen=True)
class Wide:
    """A constant that is to be compiled as a wide integer."""

    value: int


class _WideType(types.Type):
    """The type of such an integer."""


_WIDE = _WideType("wide")
typeof_impl.register(Wide)(lambda value, context: _WIDE)
register_model(_WideType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _LLVM))
lower_constant(_WideType)(lambda context, builder, kind, wide: _LLVM(wide.value))
lower_cast(types.Integer, _WideType)(lambda _, builder, old, new, value: builder.sext(value, _LLVM))


def _lend_binary(symbols: list[Any], build: Callable[..., Any], result: Any = _WIDE) -> None:
    @intrinsic
    def apply(typing: Any, left: Any, right: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            pairs = zip(values, signature.args, strict=True)
            return build(builder, *(context.cast(builder, *pair, _WIDE) for pair in pairs))

        return result(left, right), generate

    def choose(left, right):  # numba wants the same signature as below, annotations included
        return (lambda left, right: apply(left, right)) if _WIDE in (left, right) else None

    for symbol in symbols:
        overload(symbol)(choose)


def _lend_unary(register: Callable[..., Any], build: Callable[..., Any], result: Any) -> None:
    @intrinsic
    def apply(typing: Any, value: Any) -> Any:
        return result(value), lambda context, builder, signature, values: build(builder, *values)

    register(lambda value: (lambda value: apply(value)) if value == _WIDE else None)


def _bit_count(builder: Any, value: Any) -> Any:
    return builder.trunc(builder.ctpop(value), ir.IntType(64))


def _bit_length(builder: Any, value: Any) -> Any:
    zeros = builder.ctlz(value, ir.IntType(1)(0))
    return builder.trunc(builder.sub(_LLVM(_BITS), zeros), ir.IntType(64))


def _lend_operations() -> None:
    names = {"and_": "and_", "or_": "or_", "xor": "xor", "add": "add", "sub": "sub", "mul": "mul"}
    for name, instruction in (names | {"lshift": "shl", "rshift": "ashr"}).items():
        symbols = [getattr(operator, name), getattr(operator, f"i{name.rstrip('_')}")]
        _lend_binary(symbols, getattr(ir.IRBuilder, instruction))
    _lend_binary([operator.ne], lambda b, x, y: b.icmp_signed("!=", x, y), types.boolean)
    _lend_unary(overload(bool), lambda b, x: b.icmp_signed("!=", x, _LLVM(0)), types.boolean)
    _lend_unary(
        overload(operator.not_), lambda b, x: b.icmp_signed("==", x, _LLVM(0)), types.boolean
    )
    _lend_unary(overload(operator.invert), ir.IRBuilder.not_, _WIDE)
    _lend_unary(overload(operator.neg), ir.IRBuilder.neg, _WIDE)
    _lend_unary(overload_method(_WideType, "bit_count"), _bit_count, types.int64)
    _lend_unary(overload_method(_WideType, "bit_length"), _bit_length, types.int64)


def _tabulated_attack() -> Any:
    """The rules work an attack out with objects, so they are asked beforehand."""
    table = np.zeros((5, 3, 2, _LONGEST_COMBO + 1, 2), np.int64)
    for index in np.ndindex(table.shape):
        table[index] = futures.attack_of(*index)

    @njit
    def attack_of(rows: int, spin: int, back_to_back: bool, combo: int, perfect: bool) -> int:
        return table[rows, spin, int(back_to_back), min(combo, _LONGEST_COMBO), int(perfect)]

    return attack_of


def _compile() -> dict[str, Any]:
    """The modules' names do not clash, so their functions can share one namespace."""
    names: dict[str, Any] = {}
    for module in (bits, forms, landings, appraisal, futures):
        names |= vars(module)
    for name, value in names.items():
        if isinstance(value, FunctionType):
            names[name] = njit(FunctionType(value.__code__, names, name))
        elif name in ("NOWHERE", "CORNER") or (type(value) is int and value.bit_length() > 63):
            names[name] = Wide(value)
    names["attack_of"] = _tabulated_attack()
    return names


_lend_operations()
COMPILED = _compile()
