"""Writes values as JSON, to pass between the judge and the worker. Reading one runs no code.

What is not data, such as a function or a fitted model, stays where it is and travels as a `Handle`.
"""

import base64
import json
import math
import re
import sys
from collections import namedtuple
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

MAX_BYTES = 16 * 2**20
_PLAIN = {type(None), bool, int, float, str}
_CONTAINERS: dict[str, Any] = {"tuple": tuple, "set": set, "frozenset": frozenset}
_DTYPE = re.compile(r"[<>|][biufcUSMm]\d{1,6}(\[\w{1,4}\])?")
_PANDAS_DTYPE = re.compile(r"str|string|boolean|U?Int\d\d?|Float\d\d")


@dataclass(frozen=True)
class Handle:
    """Names an object in the worker. `kind` is the name of its type."""

    number: int
    kind: str
    is_callable: bool


def dumps(value: Any, keep: Callable[[Any], Handle]) -> str:
    """`keep` is given each part of `value` that is not data."""
    text = json.dumps(_encoded(value, keep), separators=(",", ":"))
    if len(text) > MAX_BYTES:
        raise ValueError(f"A value of more than {MAX_BYTES // 2**20} MB cannot be checked.")
    return text


def loads(text: str, find: Callable[[Handle], Any]) -> Any:
    """`find` is given each handle. Raises `ValueError` for any text that `dumps` does not write."""
    try:
        return json.loads(text, object_hook=lambda tagged: _decoded(tagged, find))
    except (TypeError, LookupError, ArithmeticError, AttributeError, RecursionError) as error:
        raise ValueError(f"This is no value: {type(error).__name__}.") from None


def _encoded(value: Any, keep: Callable[[Any], Handle]) -> Any:
    """JSON's own types stand for themselves, and any other is an object with one key, its tag."""

    def each(items: Any) -> list[Any]:
        return [item if type(item) in _PLAIN else _encoded(item, keep) for item in items]

    pandas, kind = sys.modules.get("pandas"), type(value)
    if kind in _PLAIN:
        return value
    if isinstance(value, list):
        return each(value)
    if isinstance(value, np.ndarray | np.generic) and _DTYPE.fullmatch(value.dtype.str):
        content = base64.b64encode(np.asarray(value).tobytes()).decode()
        tag = "array" if isinstance(value, np.ndarray) else "scalar"
        return {tag: [value.dtype.str, value.shape, content]}
    if isinstance(value, np.ndarray) and value.dtype == object:
        return {"objects": [value.shape, each(np.asarray(value).ravel())]}
    if isinstance(value, tuple) and hasattr(value, "_fields"):
        return {"named": [value._fields, each(value)]}
    for tag, container in _CONTAINERS.items():
        if isinstance(value, container):
            return {tag: each(value)}
    if isinstance(value, dict):
        return {"dict": [each(value.keys()), each(value.values())]}
    if pandas and (table := _of_pandas(value, pandas)):
        return {table[0]: each(table[1:])}
    if isinstance(value, complex):
        return {"complex": [value.real, value.imag]}
    if isinstance(value, bytes):
        return {"bytes": value.hex()}
    if isinstance(value, str):
        return str.__str__(value)
    if not (callable(value) or isinstance(value, np.ndarray | np.generic)):
        # Whatever a check would take for numbers: another library's array, or a Decimal, say.
        if hasattr(kind, "__array__"):
            return _encoded(np.asarray(value), keep)
        if hasattr(kind, "__float__"):
            return float(value)
    if isinstance(value, Sequence) and not isinstance(value, Mapping):
        return each(value[: MAX_BYTES // 2] if isinstance(value, range) else value)
    handle = keep(value)
    return {"handle": [handle.number, handle.kind, handle.is_callable]}


def _of_pandas(value: Any, pandas: Any) -> list[Any] | None:
    """The tag of one of pandas' objects, and then its parts."""
    if isinstance(value, pandas.DataFrame):
        return ["frame", value.index, value.columns, [column.array for _, column in value.items()]]
    if isinstance(value, pandas.Series):
        return ["series", value.index, value.name, value.array]
    if isinstance(value, pandas.Index):
        is_nested = isinstance(value, pandas.MultiIndex)
        return ["index", list(value.names), list(value) if is_nested else value.array]
    if isinstance(value, pandas.Categorical):
        return ["categorical", value.codes, value.categories, value.ordered]
    if isinstance(value, pandas.api.extensions.ExtensionArray):
        if _PANDAS_DTYPE.fullmatch(value.dtype.name):
            return ["column", value.to_numpy(object, na_value=None), value.dtype.name]
        return ["column", value.to_numpy(), ""]
    return ["missing"] if value is pandas.NA or value is pandas.NaT else None


def _decoded(tagged: dict[str, Any], find: Callable[[Handle], Any]) -> Any:
    ((tag, parts),) = tagged.items()
    match tag, parts:
        case "array" | "scalar", [str(dtype), shape, str(content)] if _DTYPE.fullmatch(dtype):
            array = np.frombuffer(base64.b64decode(content), dtype).reshape(_bounded(shape)).copy()
            return array if tag == "array" else array[()]
        case "objects", [shape, list(items)]:
            return np.fromiter(items, object, len(items)).reshape(_bounded(shape))
        case "named", [list(fields), list(items)] if len(fields) < 256:
            return namedtuple("result", fields, rename=True)(*items)
        case "tuple" | "set" | "frozenset", list(items):
            return _CONTAINERS[tag](items)
        case "dict", [list(keys), list(items)]:
            return dict(zip(keys, items, strict=True))
        case "complex", [float(real), float(imaginary)]:
            return complex(real, imaginary)
        case "bytes", str(content):
            return bytes.fromhex(content)
        case "handle", [int(number), str(kind), bool(is_callable)]:
            return find(Handle(number, kind[:80], is_callable))
    return _as_pandas(tag, parts)


def _bounded(shape: list[int]) -> list[int]:
    """An empty array may claim any number of rows, and fill the memory of whoever lists them."""
    if len(shape) > 32 or math.prod(max(1, abs(int(size))) for size in shape) > MAX_BYTES:
        raise ValueError("This array is too large.")
    return shape


def _as_pandas(tag: str, parts: Any) -> Any:
    import pandas

    match tag, parts:
        case "frame", [pandas.Index() as index, pandas.Index() as names, list(columns)]:
            made = {number: _series(column, len(index)) for number, column in enumerate(columns)}
            frame = pandas.DataFrame(made, index=range(len(index)))
            return frame.set_axis(index).set_axis(names, axis="columns")
        case "series", [pandas.Index() as index, name, column]:
            series = _series(column, len(index)).set_axis(index)
            series.name = name
            return series
        case "index", [list(names), list(labels)]:
            return pandas.MultiIndex.from_tuples(labels, names=names)
        case "index", [[name], labels]:
            return pandas.Index(_series(labels, len(labels)).rename(name))
        case "categorical", [np.ndarray() as codes, pandas.Index() as categories, bool(ordered)]:
            return pandas.Categorical.from_codes(codes, categories, ordered)
        case "column", [np.ndarray() as items, ""]:
            return items
        case "column", [np.ndarray() as items, str(dtype)] if _PANDAS_DTYPE.fullmatch(dtype):
            return pandas.array(items, dtype=dtype)
        case "missing", []:
            return pandas.NA
    raise ValueError("This is no value.")


def _series(column: Any, length: int) -> Any:
    """With the column's own dtype, where pandas would guess a better one for objects."""
    import pandas

    if column.shape != (length,):
        raise ValueError("A column does not fit its index.")
    return pandas.Series(column, dtype=column.dtype)
