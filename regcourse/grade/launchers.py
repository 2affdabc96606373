"""Starts workers, each with the assignment's data files and nothing of the student before."""

import abc
import contextlib
import json
import os
import shutil
import socket
import subprocess
import sys
import threading
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import psutil

from regcourse.grade.connection import Connection, Limits, descendants
from regcourse.grade.probe import prove
from regcourse.grade.sandbox import PACKAGE, SCRATCH, SEED, SHARED, Sandbox, user_packages
from regcourse.grade.scratch import scratch_folder
from regcourse.model.assignment import Key
from regcourse.model.errors import KernelError
from regcourse.model.files import copy_files

_KEPT_VARIABLES = ("PATH", "SYSTEMROOT", "LD_LIBRARY_PATH")
ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


class Launcher(abc.ABC):
    """Has one process at a time, in the sandbox if there is one."""

    def __init__(
        self, key: Key, limits: Limits, sandbox: Sandbox, fonts: Sequence[Path] = ()
    ) -> None:
        self.limits, self._key, self.sandbox = limits, key, sandbox
        self._fonts = {path.name: path for path in fonts or font_lists()}
        self._running: tuple[subprocess.Popen[bytes], contextlib.ExitStack] | None = None
        self._closed, self._is_proved = False, not sandbox.name
        self._lock = threading.Lock()

    @contextlib.contextmanager
    def kernel(self, real: bool = False) -> Iterator[Connection]:
        """A light shell that has run the setup cell, or a real ipykernel that has not."""
        if not self._is_proved:
            with self._connect() as connection:
                connection.begin(real=False)
                prove(self.sandbox, connection)
            self._is_proved = True
        with self._connect() as connection:
            connection.begin(real)
            yield connection

    @abc.abstractmethod
    def _connect(self) -> contextlib.AbstractContextManager[Connection]: ...

    def close(self) -> None:
        """End the kernel, from any thread, and refuse to start another."""
        self._closed = True
        self._stop()

    def _start(self, module: str, stdin: Any, stdout: Any) -> subprocess.Popen[bytes]:
        python = python_running(f"helpers.worker.{module}")
        with self._lock, contextlib.ExitStack() as cleanup:
            if self._closed:
                raise KernelError("Grading was stopped.")
            folder = cleanup.enter_context(scratch_folder())
            seed, scratch = folder / "seed", folder / "scratch"
            self._write_seed(seed)
            scratch.mkdir()
            if user := self.sandbox.user:
                folder.chmod(0o755)
                shutil.chown(scratch, user, user)
            if self.sandbox.command:
                python[:0] = [*self.sandbox.command, "--ro-bind", str(seed), SEED]
                seed, scratch = Path(SEED), Path(SCRATCH)
            # In a session of its own, a kernel does not take Ctrl-C for its student's failure.
            process = subprocess.Popen(
                python,
                stdin=stdin,
                stdout=stdout,
                stderr=subprocess.PIPE,
                cwd=folder,
                env=_environment(seed, scratch / "home"),
                start_new_session=True,
                **self.sandbox.identity,
            )
            self._running = process, cleanup.pop_all()
        return process

    def _write_seed(self, seed: Path) -> None:
        """Write what every kernel starts from."""
        handout = self._key.handout
        data = {name: path for name, path in self._key.files.items() if name in handout.files}
        for name, files in (("home", self._fonts), ("work", data)):
            (seed / "scratch" / name).mkdir(parents=True)
            copy_files(files, seed / "scratch" / name)
        if self.sandbox.readable:  # The folder that holds `helpers` cannot be listed there.
            (seed / PACKAGE.name).symlink_to(PACKAGE)
        start = {"name": handout.name, "setup": handout.setup, "table": handout.table}
        limits = {
            "memory": self.limits.memory * 2**20,
            "shared": SHARED if self.sandbox.command else (),
            "readable": self.sandbox.readable,
        }
        (seed / "start.json").write_text(json.dumps(start | limits))

    def _stop(self, read_errors: bool = False) -> bytes:
        with self._lock:
            if self._running is None:
                return b""
            (process, cleanup), self._running = self._running, None
            if process.poll() is None:
                for descendant in descendants(process.pid):
                    with contextlib.suppress(psutil.Error):
                        descendant.kill()
                process.kill()
            process.wait()
            assert process.stderr
            with cleanup, process.stderr:
                return process.stderr.read() if read_errors else b""


class FreshLauncher(Launcher):
    """Starts a new Python for each kernel, which works on every system."""

    @contextlib.contextmanager
    def _connect(self) -> Iterator[Connection]:
        process = self._start("shell", subprocess.PIPE, subprocess.PIPE)
        assert process.stdin and process.stdout
        connection = Connection(process.stdin, process.stdout, process.pid, self.limits)
        try:
            yield connection
        finally:
            self._stop()
            connection.close()


class ForkingLauncher(Launcher):
    """Forks each kernel from a warm process."""

    _control: socket.socket | None = None
    _pid = 0

    @contextlib.contextmanager
    def _connect(self) -> Iterator[Connection]:
        control = self._ready()
        ours, theirs = socket.socketpair()
        with ours:
            with theirs:
                socket.send_fds(control, [b"k"], [theirs.fileno()])
            connection = Connection(
                ours.makefile("wb"), ours.makefile("rb"), self._pid, self.limits
            )
            try:
                yield connection
            finally:
                with contextlib.suppress(OSError):
                    ours.shutdown(socket.SHUT_RDWR)
                with contextlib.suppress(OSError):
                    control.send(b"e")
                connection.close()

    def close(self) -> None:
        super().close()
        if self._control:
            self._control.close()

    def _ready(self) -> socket.socket:
        """Wait until the warm process has cleared up, or else start a new one."""
        if self._control:
            with contextlib.suppress(OSError):
                if self._control.recv(1) == b"r":
                    return self._control
            self._stop()
            self._control.close()
        self._control, theirs = socket.socketpair()
        with theirs:
            try:
                process = self._start("warm", theirs, subprocess.DEVNULL)
            except KernelError:
                self._control.close()
                raise
        if not self._control.recv(1):
            said = self._stop(read_errors=True).decode(errors="replace")[-1500:]
            raise KernelError(f"A kernel could not start and run the setup cell.\n{said}")
        self._control.settimeout(10)
        self._pid = process.pid
        return self._control


# Windows cannot fork, and macOS's numerical libraries do not survive it.
new_launcher = ForkingLauncher if sys.platform == "linux" else FreshLauncher


def font_lists() -> list[Path]:
    """matplotlib's own. Without them, each kernel that draws would spend seconds listing fonts."""
    import matplotlib.font_manager

    return list(Path(matplotlib.get_cachedir()).glob("fontlist-*.json"))


def python_running(module: str) -> list[str]:
    """The command that calls the module's `main`. Its imports leave little garbage to look for."""
    code = f"import gc; gc.set_threshold(20_000); from {module} import main; main()"
    return [sys.executable, "-Pc", code]


def _environment(seed: Path, home: Path) -> dict[str, str]:
    """The grader's own variables may hold tokens, so a kernel gets only what it needs."""
    folders = ("HOME", "USERPROFILE", "TMPDIR", "TEMP", "IPYTHONDIR", "MPLCONFIGDIR")
    return {
        **{name: os.environ[name] for name in _KEPT_VARIABLES if name in os.environ},
        **dict.fromkeys(folders, str(home)),
        **ONE_THREAD,
        **dict.fromkeys(("MALLOC_ARENA_MAX", "PYTHONUTF8", "PIP_NO_INDEX"), "1"),
        "REGCOURSE_SEED": str(seed),
        "PYTHONPATH": os.pathsep.join([str(seed), str(PACKAGE.parent), *user_packages()]),
        "PYTHONHASHSEED": "0",
        "MPLBACKEND": "agg",
    }
