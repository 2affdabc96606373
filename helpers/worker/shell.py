"""A kernel's process: it takes a request and gives a reply, each a line of JSON.

The code runs in a light IPython shell in this process, or else in a real ipykernel under it.
"""

import contextlib
import faulthandler
import io
import json
import os
import signal
import sys
import time
import traceback
from typing import Any

from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from helpers.worker.answers import Answers, Printed, Reply
from helpers.worker.confinement import confine, seal
from helpers.worker.start import lay_out, read_start
from helpers.worker.unattended import run_unattended

# The grader kills a kernel that overruns. This is for when the grader itself is gone.
ORPHAN_SECONDS = 15


class _Stream(Printed, io.TextIOBase):
    encoding = "utf-8"


class _Shell(InteractiveShell):
    def enable_gui(self, gui: Any = None) -> None:
        """Lets `%matplotlib inline` pass."""

    def showtraceback(self, *args: Any, **kwargs: Any) -> None:
        """Errors go into the reply."""

    showsyntaxerror = showtraceback


class LightKernel:
    """Does the imports when it is made, so that a fork of this process starts warm."""

    def __init__(self) -> None:
        config = Config()
        config.HistoryManager.enabled = False
        self._shell = _Shell.instance(config=config)
        self._shell.display_formatter.active_types = ["text/plain"]  # type: ignore[union-attr]
        run_unattended(self._shell)
        self._answers = Answers(self._shell.user_ns)
        exec(self._shell.transform_cell(read_start()["setup"]), self._shell.user_ns)
        self._shell.run_cell("None")  # The first cell imports more of IPython.
        self._timed_out = False
        sys.path.append("")

    def serve(self, do: str, given: dict[str, Any], timeout: float) -> Reply:
        self._timed_out = False
        self._set_alarm(timeout)
        reply = self._run(**given) if do == "run" else self._answers.serve(do, given)
        self._set_alarm(0)
        return reply | {"timed_out": self._timed_out}

    def _run(self, source: str, role: str) -> Reply:
        sys.stdout = sys.stderr = printed = _Stream()
        try:
            # A silent cell's last value is not displayed, so a lecture figure is not drawn.
            result = self._shell.run_cell(source, silent=role == "lecture")
            error = result.error_before_exec or result.error_in_exec
        except BaseException as escaped:
            error = escaped
        return self._answers.describe(error) | {"printed": str(printed)}

    def _set_alarm(self, seconds: float) -> None:
        def interrupt(*_: Any) -> None:
            self._timed_out = True
            raise KeyboardInterrupt

        if sys.platform != "win32":
            if seconds:
                signal.signal(signal.SIGALRM, interrupt)
            signal.setitimer(signal.ITIMER_REAL, seconds)


def serve(light: LightKernel | None, incoming: int, outgoing: int) -> None:
    """Answer requests on two file descriptors until they close. The first says which kernel."""
    requests, replies = open(incoming, "rb"), open(outgoing, "wb")  # noqa: SIM115
    nowhere = os.open(os.devnull, os.O_RDWR)
    for standard in (0, 1, 2):
        os.dup2(nowhere, standard)
    process, kernel, last_moment = os.getpid(), None, 0.0
    for line in requests:
        request = json.loads(line)
        if kernel:
            now, seconds = time.monotonic(), request["timeout"] + ORPHAN_SECONDS
            if abs(now + seconds - last_moment) > 1:  # Setting it starts a thread, which is slow.
                faulthandler.dump_traceback_later(seconds, exit=True, file=2)
                last_moment = now + seconds
            reply = kernel.serve(request["do"], request["given"], request["timeout"])
        else:
            try:
                kernel, reply = _start(light, **request["given"]), {}
            except Exception as error:
                reply = {"failure": "".join(traceback.format_exception_only(error))}
        if os.getpid() != process:  # The cell forked, and this is the copy.
            break
        replies.write(json.dumps(reply | {"number": request["number"]}).encode() + b"\n")
        replies.flush()
    os._exit(0)


def _start(light: LightKernel | None, real: bool) -> Any:
    """No request with a student's code is read until this has confined the process."""
    if real:
        from helpers.worker.jupyter import RealKernel

        kernel: Any = RealKernel()
    else:
        with contextlib.redirect_stdout(io.StringIO()):
            kernel = light or LightKernel()
        confine()
        Answers.seed()
    seal()
    return kernel


def main() -> None:
    """Be one kernel, on standard input and output."""
    lay_out()
    serve(None, os.dup(0), os.dup(1))
