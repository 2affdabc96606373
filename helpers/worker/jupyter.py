"""A real ipykernel, driven as JupyterLab's Run All drives it, except that no one types input."""

import json
import os
import queue
import subprocess
import sys
from pathlib import Path
from typing import Any

from helpers.worker.answers import Answers, Printed, Reply
from helpers.worker.confinement import confine, seal
from helpers.worker.unattended import run_unattended

_HERE = f"__import__('importlib').import_module({__name__!r})"
# It confines itself, since its parent's sandbox would hide its own /proc/self from it.
_LAUNCH = (
    "from helpers.worker.confinement import confine; confine(); "
    "import runpy; runpy.run_module('ipykernel_launcher', run_name='__main__')"
)
_answers: list[Answers] = []


def _mailbox() -> Path:
    return Path(os.environ["IPYTHONDIR"], "message.json")


class RealKernel:
    """It has no alarm: the grader ends a kernel that overruns."""

    def __init__(self) -> None:
        from jupyter_client.blocking import BlockingKernelClient

        # A sandbox may have no loopback. The path is relative, since a socket's must be short.
        channels = {"transport": "ipc", "ip": "../kernel"} if sys.platform != "win32" else {}
        self._client = BlockingKernelClient(
            connection_file=str(_mailbox().with_name("kernel.json")), **channels
        )
        self._client.write_connection_file()
        log = _mailbox().with_name("kernel.log")
        with log.open("wb") as errors:
            self._process = subprocess.Popen(
                [sys.executable, "-c", _LAUNCH, "-f", self._client.connection_file],
                env={name: value for name, value in os.environ.items() if name != "MPLBACKEND"}
                | {"JPY_PARENT_PID": str(os.getpid())},
                stderr=errors,
            )
        confine()
        self._client.start_channels(hb=False)
        while not self._is_ready():
            if self._process.poll() is not None:
                raise RuntimeError(log.read_text(errors="replace")[-1500:])
        if not self._ask("begin", {}).get("begun"):
            raise RuntimeError("The kernel could not load the checks.")

    def _is_ready(self) -> bool:
        try:
            self._client.wait_for_ready(timeout=1)
        except RuntimeError:
            return False
        return True

    def serve(self, do: str, given: dict[str, Any], timeout: float) -> Reply:
        if do != "run":
            return self._ask("serve", {"do": do, "given": given})
        printed = self._execute(given["source"], silent=False)
        return self._ask("last_cell", {}) | {"printed": printed}

    def _ask(self, function: str, arguments: dict[str, Any]) -> Reply:
        _mailbox().write_text(json.dumps(arguments))
        self._execute(f"{_HERE}.answer({function!r})", silent=True)
        return json.loads(_mailbox().read_bytes())

    def _execute(self, source: str, silent: bool) -> str:
        printed = Printed()
        sent = self._client.execute(source, silent, allow_stdin=False, stop_on_error=False)
        while True:
            try:
                message = self._client.get_iopub_msg(timeout=0.2)
            except queue.Empty:
                if self._process.poll() is not None:
                    os._exit(1)
                continue
            content = message["content"]
            if message["parent_header"].get("msg_id") == sent:
                printed.write(content.get("text", content.get("data", {}).get("text/plain", "")))
                if content.get("execution_state") == "idle":
                    return str(printed)


# The rest runs in the ipykernel.


def answer(function: str) -> None:
    reply = globals()[function](**json.loads(_mailbox().read_bytes()))
    _mailbox().write_text(json.dumps(reply))


def begin() -> Reply:
    seal()
    run_unattended(_shell())
    _answers.append(Answers(_shell().user_ns))
    Answers.seed()
    return {"begun": True}


def serve(do: str, given: dict[str, Any]) -> Reply:
    return _answers[0].serve(do, given)


def last_cell() -> Reply:
    result = _shell().last_execution_result
    return _answers[0].describe(result and (result.error_before_exec or result.error_in_exec))


def _shell() -> Any:
    from IPython.core.interactiveshell import InteractiveShell

    return InteractiveShell.instance()
