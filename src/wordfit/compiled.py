"""Loops compiled by Numba. The machine code is cached beside the source, or else in the user's cache."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

F = TypeVar("F", bound=Callable[..., Any])


def kernel(function: F) -> F:
    """Compile on first call. The compiled function does not hold the interpreter's lock."""
    try:
        return cast(F, numba.njit(cache=True, nogil=True, error_model="numpy")(function))
    except RuntimeError:  # There is nowhere to write.
        return cast(F, numba.njit(nogil=True, error_model="numpy")(function))
