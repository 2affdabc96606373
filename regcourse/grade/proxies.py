"""Stands in for a student's functions in a test, by asking the worker that has them."""

import builtins
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from helpers.checks.calling import RemoteAnswer
from helpers.checks.verdicts import NotAttempted, NotRun
from helpers.worker import codec
from regcourse.grade.connection import Connection, KernelLost, as_text

_KNOWN_ERRORS = {each.__name__: each for each in (NotAttempted, NotRun, np.linalg.LinAlgError)}


class NotData(TypeError):
    """A test gave an answer something that cannot be sent to it."""


class RemoteNames:
    """A student's names, for one test.

    `returned` has copies of what its first `kept` calls gave. They outlast the worker, so in them
    an object that is not data is only its handle.
    """

    def __init__(self, kernel: Connection, kept: int) -> None:
        self._kernel, self._kept = kernel, kept
        self.returned: list[Any] = []
        self._changed: list[tuple[tuple[Any, ...], str]] = []

    def close(self) -> None:
        """Put the arguments back as they were, since some may be the next student's too."""
        for passed, before in reversed(self._changed):
            _change(passed, self._read(before))

    def fetch(self, names: set[str]) -> dict[str, Any]:
        """Only the names that were asked for, whatever the worker sends."""
        found = self._read(self._ask("fetch", names=sorted(names)).get("value"))
        return {name: found[name] for name in names if isinstance(found, dict) and name in found}

    def use(
        self, target: int, action: str, given: Sequence[Any], named: Any = None, exercise: str = ""
    ) -> tuple[Any, list[str]]:
        """The value and the tools used. What the answer did to its arguments is done to these."""
        named = named or {}
        arguments = codec.dumps([list(given), named], _handle_of)
        reply = self._ask(
            "use", target=target, action=action, arguments=arguments, exercise=exercise
        )
        if "arguments" in reply:
            passed = (*given, *named.values())
            self._changed.append((passed, arguments))
            _change(passed, self._read(reply["arguments"]))
        value = self._read(reply.get("value"))
        if exercise and len(self.returned) < self._kept:
            self.returned.append(codec.loads(reply["value"], lambda handle: handle))
        tools = reply.get("tools")
        used = [as_text(tool) for tool in tools[:20]] if isinstance(tools, list) else []
        return value, used

    def _ask(self, do: str, **given: Any) -> dict[str, Any]:
        reply = self._kernel.ask(do, **given)
        if isinstance(said := reply.get("raised"), dict):
            raise _rebuilt(*(as_text(said.get(part)) for part in ("name", "kind", "message")))
        return reply

    def _read(self, text: Any) -> Any:
        try:
            return codec.loads(text, self._proxy)
        except ValueError:
            raise KernelLost("sent the grader something that is no value") from None

    def _proxy(self, handle: codec.Handle) -> "Proxy":
        """Its type has the name of the object's own, for a message that quotes it."""
        name = handle.kind if handle.kind.isidentifier() else "object"
        return type(name, (Function if handle.is_callable else Proxy,), {})(self, handle)


class Proxy:
    """An object in the worker. It equals nothing but itself, whatever the object would say."""

    def __init__(self, student: RemoteNames, handle: codec.Handle) -> None:
        self._student, self._handle = student, handle

    def _use(self, action: str, *given: Any) -> Any:
        return self._student.use(self._handle.number, action, given)[0]

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):  # NumPy would believe an `__array_interface__`, address and all.
            raise AttributeError(name)
        return self._use("attribute", name)

    def __getitem__(self, key: Any) -> Any:
        return self._use("item", key)

    def __len__(self) -> int:
        return self._use("length")

    def __iter__(self) -> Iterator[Any]:
        return iter(self._use("items"))

    def __bool__(self) -> bool:
        return True


class Function(Proxy, RemoteAnswer):
    def __call__(self, *given: Any, **named: Any) -> Any:
        return self._student.use(self._handle.number, "call", given, named)[0]

    def _watched(self, exercise: str, arguments: Sequence[Any]) -> tuple[Any, list[str]]:
        return self._student.use(self._handle.number, "call", arguments, exercise=exercise)


def _handle_of(value: Any) -> codec.Handle:
    if not isinstance(value, Proxy):
        raise NotData(f"A test can give an answer only data, and not a {type(value).__name__}.")
    return value._handle


def _rebuilt(name: str, kind: str, message: str) -> BaseException:
    """An exception that a test can catch by its built-in kind, as it would the answer's own."""
    known = _KNOWN_ERRORS.get(name) or vars(builtins).get(kind)
    is_error = isinstance(known, type) and issubclass(known, Exception | SystemExit)
    if known is StopIteration:  # It would end a test's `map` early, with no case failed.
        return ValueError(message)
    try:
        return known(message) if is_error else Exception(message)  # type: ignore[misc]
    except TypeError:  # A few kinds take more than a message.
        return ValueError(message)


def _change(arguments: tuple[Any, ...], after: Any) -> None:
    match after:
        case [list(given), dict(named)]:
            for old, new in zip(arguments, [*given, *named.values()], strict=False):
                _copy_into(old, new)


def _copy_into(old: Any, new: Any) -> None:
    if type(old) is not type(new):
        return
    if isinstance(old, np.ndarray):
        if old.flags.writeable and (old.size, old.dtype) == (new.size, new.dtype):
            old[...] = new.reshape(old.shape)
    elif isinstance(old, tuple):
        for pair in zip(old, new, strict=False):
            _copy_into(*pair)
    elif isinstance(old, list):
        old[:] = new
    elif isinstance(old, dict | set):
        old.clear()
        old.update(new)
    elif hasattr(type(old), "iloc"):
        old.__init__(new)  # pandas has no other public way to replace a table in place.
