"""Loops compiled by Numba. The machine code is cached beside the source, or else in the user's cache."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from llvmlite import ir
from numba.core import cgutils
from numba.extending import intrinsic

F = TypeVar("F", bound=Callable[..., Any])


def _compile(function: F, **options: bool) -> F:
    try:
        return cast(F, numba.njit(cache=True, nogil=True, error_model="numpy", **options)(function))
    except RuntimeError:  # There is nowhere to write.
        return cast(F, numba.njit(nogil=True, error_model="numpy", **options)(function))


def kernel(function: F) -> F:
    """Compile on first call. The compiled function does not hold the interpreter's lock."""
    return _compile(function)


def step(function: F) -> F:
    """A kernel that makes no arrays, and so need not count references to those that it hands on."""
    return _compile(function, _nrt=False, forceinline=True)


def _hint(builder: Any, pointer: Any) -> None:
    kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, *[cgutils.int32_t] * 3])
    hint = builder.module.declare_intrinsic("llvm.prefetch", [cgutils.voidptr_t], kind)
    builder.call(hint, [builder.bitcast(pointer, cgutils.voidptr_t), *map(cgutils.int32_t, (0, 3, 1))])


def _prefetch(_: Any, array: Any, place: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
        _hint(builder, builder.gep(data, [arguments[1]]))

    return numba.void(array, numba.int64), emit


def _prefetch_address(_: Any, address: Any) -> Any:
    def emit(_: Any, builder: Any, __: Any, arguments: Any) -> None:
        _hint(builder, builder.inttoptr(arguments[0], cgutils.voidptr_t))

    return numba.void(numba.int64), emit


prefetch_address = intrinsic(_prefetch_address)
prefetch = intrinsic(_prefetch)
"""`prefetch(array, place)` starts to bring an item into the cache. Any place is safe."""
AHEAD = 48
"""How many steps ahead of a loop to do so."""
