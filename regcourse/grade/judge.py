"""A process that grades one submission after another, so that several can work at once.

It holds the key and runs the tests, and its launcher starts the workers that run students' code.
Only the command and its judge exchange pickles: nothing that a worker sends is ever unpickled.
"""

import contextlib
import os
import pickle
import queue
import subprocess
import sys
import threading
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import IO, Any

from regcourse.grade import submission
from regcourse.grade.connection import Limits
from regcourse.grade.launchers import ONE_THREAD, font_lists, new_launcher, python_running
from regcourse.grade.sandbox import Sandbox
from regcourse.grade.scratch import scratch_folder
from regcourse.grade.submission import Graded
from regcourse.model.assignment import Key
from regcourse.model.errors import KernelError
from regcourse.model.files import copy_files
from regcourse.model.student import Student
from regcourse.notebooks.handouts import Copy
from regcourse.notebooks.recognition import Recogniser

LIBRARIES_MEGABYTES = 2048


class Judge:
    """Takes one request at a time. `close` may come from any thread."""

    def __init__(self, key: Key, limits: Limits, sandbox: Sandbox) -> None:
        files = {name: path.absolute() for name, path in key.files.items()}
        self._start = (replace(key, files=files), limits, sandbox)
        self._process: subprocess.Popen[bytes] | None = None
        self._closed = False

    def try_master(self) -> None:
        self._ask(submission.try_master)

    def grade(self, files: dict[Path, str], recogniser: Recogniser, owner: Student) -> Graded:
        files = {path.absolute(): name for path, name in files.items()}
        return self._ask(submission.grade, files=files, recogniser=recogniser, owner=owner)

    def grade_copy(self, copy: Copy) -> Graded:
        return self._ask(submission.grade_copy, copy=copy)

    def close(self) -> None:
        self._closed = True
        self._end()

    def _ask(self, function: Callable[..., Any], **given: Any) -> Any:
        """Call the function over there, with the key and the launcher too."""
        if self._closed:
            raise KernelError("Grading was stopped.")
        is_new, request = self._process is None, (function, given)
        process = self._process = self._process or _start_process()
        requests = [(*self._start, font_lists()), request] if is_new else [request]
        assert process.stdin and process.stdout
        try:
            process.stdin.write(b"".join(map(pickle.dumps, requests)))
            process.stdin.flush()
            reply = pickle.load(process.stdout)
        except (OSError, ValueError, EOFError, pickle.UnpicklingError):
            self._end()
            raise RuntimeError("its process ended") from None  # The next request starts another.
        if isinstance(reply, Exception):
            raise reply
        return reply

    def _end(self) -> None:
        process, self._process = self._process, None
        if process and process.stdin and process.stdout:
            with contextlib.suppress(OSError):
                process.stdin.close()
            process.wait()
            process.stdout.close()


def _start_process() -> subprocess.Popen[bytes]:
    packages = os.pathsep.join([str(Path(__file__).parents[2]), *filter(None, sys.path[1:])])
    # In a session of its own, a judge does not take Ctrl-C for its student's failure.
    return subprocess.Popen(
        python_running(__name__),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | ONE_THREAD | {"PYTHONPATH": packages, "MPLBACKEND": "agg"},
        start_new_session=True,
    )


def main() -> None:
    requests, replies = open(os.dup(0), "rb"), open(os.dup(1), "wb")  # noqa: SIM115
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    key, limits, sandbox, fonts = pickle.load(requests)
    _limit_memory(limits.memory + LIBRARIES_MEGABYTES)
    if sys.platform == "linux":  # Judge and worker take turns, so neither need interrupt the other.
        with contextlib.suppress(OSError):
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))
    cleanup, waiting = contextlib.ExitStack(), queue.SimpleQueue[Any]()
    folder = cleanup.enter_context(scratch_folder())
    copy_files(key.files, folder)  # A test may read data that no student gets.
    cleanup.enter_context(contextlib.chdir(folder))
    launcher = new_launcher(key, limits, sandbox, fonts)
    cleanup.callback(launcher.close)
    threading.Thread(target=_listen, args=(requests, waiting, cleanup), daemon=True).start()
    while True:
        function, given = waiting.get()
        try:
            reply = function(key, launcher=launcher, **given)
        except Exception as error:
            reply = error
        with contextlib.suppress(BrokenPipeError):
            replies.write(pickle.dumps(reply))
            replies.flush()


def _limit_memory(megabytes: float) -> None:
    """An answer's value may make a test build a huge array. That fails the test, and no more."""
    if sys.platform == "linux":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_AS)
        if soft == resource.RLIM_INFINITY:
            resource.setrlimit(resource.RLIMIT_AS, (int(megabytes * 2**20), hard))


def _listen(requests: IO[bytes], waiting: Any, cleanup: contextlib.ExitStack) -> None:
    """End at once when the command does, even if it was killed."""
    try:
        with cleanup:
            while True:
                waiting.put(pickle.load(requests))
    finally:
        os._exit(0)
