"""Compares what an answer returned with what was expected, whatever form it came in."""

from collections.abc import Iterable, Iterator, Set, ValuesView
from typing import Any

import numpy as np

from helpers.checks.catalog import Raised
from helpers.checks.slips.error_advice import NOT_AN_ARRAY, UNCALLED
from helpers.checks.verdicts import Fault

RELATIVE_TOLERANCE = 1e-6
ABSOLUTE_TOLERANCE = 1e-9
RETURNED_NONE = "Your function returned `None`. Does it reach a `return` with a value?"


def describe(value: Any) -> str:
    """Say what kind of thing `value` is: "one number", "an array of shape (3,)"."""
    if isinstance(value, tuple):
        return "a tuple (" + ", ".join(map(describe, value)) + ")"
    return f"an array of shape {np.shape(value)}" if np.ndim(value) else "one number"


def show(value: Any) -> str:
    """Write a value as a student would type it."""
    if isinstance(value, tuple):
        return "(" + ", ".join(map(show, value)) + ")"
    if isinstance(value, np.ndarray | np.generic):
        return show(value.tolist())
    if isinstance(value, list):
        return "[" + ", ".join(map(show, value[:24])) + (", …]" if len(value) > 24 else "]")
    # Adding 0 turns −0.0 into 0.0.
    return f"{value + 0:.8g}" if isinstance(value, float) else repr(value)


def as_numbers(value: Any, like: Any) -> Any:
    """Return `value` as a float array, or a tuple of them if `like` is a tuple.

    Lists, NumPy scalars and the like are all fine. Anything else is a `Fault`.
    """
    if value is None:
        raise Fault("no-return", RETURNED_NONE)
    if isinstance(like, tuple):
        several = isinstance(value, tuple | list) or getattr(value, "ndim", 0) > 1
        if not several or len(value) != len(like):
            message = f"Return {len(like)} values, with commas between them: {describe(like)}."
            raise Fault("not-a-pair", f"{message} {_what_to_do_with(value)}".rstrip())
        if any(item is None for item in value):
            raise Fault("wrong-type", "One of the values that your function returned is `None`.")
        return tuple(map(as_numbers, value, like))
    try:
        if isinstance(value, str) or np.iscomplexobj(value):
            raise TypeError
        return np.array(value, dtype=float)
    except OverflowError:
        message = "Your function returned a number too large for a float. Look at its powers."
        raise Fault("not-finite", message) from None
    except (TypeError, ValueError):
        kind = type(value).__name__
        message = f"Your function returned a `{kind}`, where {describe(like)} was expected."
        raise Fault("wrong-type", f"{message} {_what_to_do_with(value)}".rstrip()) from None


def _what_to_do_with(value: Any) -> str:
    if callable(value):
        return UNCALLED
    if isinstance(value, str):
        return "Return the numbers themselves, not text."
    if isinstance(value, Set | Iterator | ValuesView):
        return "`list(…)` or `sorted(…)` makes a list of it."
    if isinstance(value, tuple):
        return "Some functions return several things at once: pick out the one you need."
    if isinstance(value, list):
        return "Its items must be numbers, or arrays of one shape."
    if np.iscomplexobj(value):
        return "It is complex, and should be real."
    return NOT_AN_ARRAY.get(type(value).__name__, "")


def drop_spare_axes(numbers: Any, like: Any) -> Any:
    """Read a column (k, 1) as a vector, and a 1 × 1 array as a number, where `like` is one."""
    if isinstance(like, tuple):
        return tuple(map(drop_spare_axes, numbers, like))
    if np.ndim(like) == 0 and numbers.size == 1:
        return numbers.reshape(())
    if np.ndim(like) == 1 and numbers.ndim != 1 and numbers.squeeze().ndim <= 1:
        return numbers.ravel()
    return numbers


def same_shape(first: Any, second: Any) -> bool:
    if isinstance(first, tuple) and isinstance(second, tuple):
        return len(first) == len(second) and all(map(same_shape, first, second))
    if isinstance(first, tuple) or isinstance(second, tuple):
        return False
    return np.shape(first) == np.shape(second)


def flatten(numbers: Any) -> np.ndarray:
    pieces = numbers if isinstance(numbers, tuple) else (numbers,)
    return np.concatenate([np.ravel(piece) for piece in pieces])


def agree(first: Any, second: Any, rtol: float = RELATIVE_TOLERANCE) -> bool:
    """Whether two results have one shape and, up to rounding, the same values."""
    if isinstance(first, Raised) or isinstance(second, Raised):
        return first is second or (type(first) is type(second) and first == second)
    return same_shape(first, second) and np.allclose(
        flatten(first), flatten(second), rtol=rtol, atol=ABSOLUTE_TOLERANCE, equal_nan=True
    )


def is_distinctive(result: Any, arguments: Iterable[Any]) -> bool:
    """Whether a result is more than a pick from a few options, such as indices or given λs."""
    if getattr(result, "ndim", 0) > 1:
        return True
    got = flatten(result).astype(float)
    novel = np.isfinite(got) & (got != got.round())
    for argument in arguments:
        if isinstance(argument, np.ndarray):
            novel &= ~np.isin(got, argument)
    return bool(novel.any())
