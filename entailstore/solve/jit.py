"""Compile a function with Numba once, and keep the result on disk."""

from collections.abc import Callable
from typing import Any

import numba
from numba.cpython.unsafe import numbers

trailing_zeros: Any = numbers.trailing_zeros
"""The place of an integer's lowest set bit, in one instruction. Works inside kernels only."""


def kernel(signature: str) -> Callable[[Callable[..., Any]], Any]:
    """Compile for one signature on import, so that no time limit pays for it and no other types compile again.

    Numba caches beside the package, or in the user's cache directory when the package is read-only.
    """

    def compile_function(function: Callable[..., Any]) -> Any:
        try:
            return numba.njit(signature, cache=True, nogil=True, error_model="numpy")(function)
        except RuntimeError:  # neither folder is writable
            return numba.njit(signature, nogil=True, error_model="numpy")(function)

    return compile_function
