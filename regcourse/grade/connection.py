"""Talks to a worker, and gives up on one that passes a limit."""

import contextlib
import json
import queue
import threading
import time
from dataclasses import dataclass
from typing import IO, Any

import psutil

from helpers.worker import codec
from regcourse.model.errors import KernelError

GRACE_SECONDS = 2
WATCH_SECONDS = 0.25
START_SECONDS = 120
MAX_PROCESSES = 32
# A value and the arguments, each of which grows when it is quoted.
MAX_REPLY_BYTES = 3 * codec.MAX_BYTES
TEXT_LIMIT = 11_000


@dataclass(frozen=True)
class Limits:
    """The seconds that one cell may take, the megabytes for a notebook, and its seconds in all."""

    timeout: float = 30
    memory: int = 2048
    deadline: float | None = None

    @property
    def total(self) -> float:
        return self.deadline or max(10 * self.timeout, 60)


class Stopped(BaseException):
    """The code passed a limit. The message says what it did, and no test may catch it."""


class KernelLost(Stopped):
    """The kernel ended or must be ended."""


class Stopwatch:
    """Counts a long gap between readings as short, since the grader may have been suspended."""

    def __init__(self) -> None:
        self._last, self._seconds = time.monotonic(), 0.0

    def read(self) -> float:
        now = time.monotonic()
        self._seconds += min(now - self._last, 4 * WATCH_SECONDS)
        self._last = now
        return self._seconds


def as_text(said: Any) -> str:
    """A reply comes from the student's process, so only text of bounded length is kept."""
    return str(said or "")[:TEXT_LIMIT].encode(errors="replace").decode()


def descendants(pid: int) -> list[psutil.Process]:
    try:
        return psutil.Process(pid).children(recursive=True)
    except psutil.Error:
        return []


def _megabytes(processes: list[psutil.Process]) -> float:
    total = 0
    for process in processes:
        with contextlib.suppress(psutil.Error):
            total += process.memory_info().rss
    return total / 2**20


class Connection:
    """One running kernel, which is the process `pid` or lies under it."""

    def __init__(self, requests: IO[bytes], replies: IO[bytes], pid: int, limits: Limits) -> None:
        self._requests, self._replies, self._pid, self._limits = requests, replies, pid, limits
        self._count, self._clock, self._watched = 0, Stopwatch(), time.monotonic()
        # A thread does the talking, since a worker may stop reading or writing at any point.
        self._outbox, self._inbox = queue.SimpleQueue[Any](), queue.SimpleQueue[Any]()
        threading.Thread(target=self._exchange, daemon=True).start()
        self.allow(START_SECONDS)

    def begin(self, real: bool) -> None:
        """No student's code has run yet, so a failure here is the grader's own."""
        try:
            failure = self.ask("begin", real=real).get("failure")
        except Stopped as stopped:
            failure = f"It {stopped}."
        if failure:
            raise KernelError(f"A kernel could not start and run the setup cell.\n{failure}")
        self.allow(self._limits.timeout)

    def allow(self, seconds: float, clock: Stopwatch | None = None) -> None:
        """Set how long the requests from now on may take together."""
        self._clock = clock or self._clock
        self.allowed, self._deadline = seconds, self._clock.read() + seconds

    @property
    def overrun(self) -> str:
        return f"ran for more than {self.allowed:.3g} s"

    def ask(self, do: str, **given: Any) -> dict[str, Any]:
        if (timeout := self._deadline - self._clock.read()) <= 0:
            raise Stopped(self.overrun)
        self._count += 1
        self._outbox.put({"number": self._count, "do": do, "given": given, "timeout": timeout})
        while self._clock.read() < self._deadline + GRACE_SECONDS:
            self._watch()
            with contextlib.suppress(queue.Empty):
                match self._inbox.get(timeout=WATCH_SECONDS):
                    case {"number": self._count, "timed_out": True}:
                        raise Stopped(self.overrun)
                    case {"number": self._count} as reply:
                        return reply
                raise KernelLost("ended the kernel")
        raise KernelLost(self.overrun)

    def close(self) -> None:
        """Close the streams of a kernel that has been ended."""
        self._outbox.put(None)
        # Closing waits for any process that outlived the kernel and holds its pipe; we do not.
        closer = threading.Thread(target=self._close_streams, daemon=True)
        closer.start()
        closer.join(WATCH_SECONDS)

    def _close_streams(self) -> None:
        for stream in (self._requests, self._replies):
            with contextlib.suppress(OSError):
                stream.close()

    def _exchange(self) -> None:
        with contextlib.suppress(OSError, ValueError, RecursionError, MemoryError):
            while request := self._outbox.get():
                self._requests.write(json.dumps(request).encode() + b"\n")
                self._requests.flush()
                self._inbox.put(json.loads(self._replies.readline(MAX_REPLY_BYTES)))
        self._inbox.put(None)

    def _watch(self) -> None:
        if time.monotonic() - self._watched < 2 * WATCH_SECONDS:  # Listing processes is slow.
            return
        self._watched = time.monotonic()
        processes = descendants(self._pid)
        if len(processes) > MAX_PROCESSES:
            raise KernelLost(f"started more than {MAX_PROCESSES} processes")
        with contextlib.suppress(psutil.Error):
            processes.append(psutil.Process(self._pid))
        if _megabytes(processes) > self._limits.memory:
            raise KernelLost(f"used more than {self._limits.memory} MB of memory")
