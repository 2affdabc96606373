"""What Landlock leaves open, tried only on a file, a process and sockets that these tests make."""

import os
import select
import socket
import subprocess
import sys
from contextlib import ExitStack, suppress

import psutil
import pytest

from regcourse.grade import sandbox
from regcourse.grade.launchers import FreshLauncher, new_launcher
from tests.grading.test_isolation import launch, run
from tests.samples import slow_but

pytestmark = [
    pytest.mark.cold_judges,
    pytest.mark.skipif(sys.platform != "linux", reason="seccomp is Linux's"),
]
FILTER = "from helpers.worker.system_calls import allow_only_computing\nallow_only_computing()\n"
SIGNAL_ON_INPUT = (
    "ours, theirs = socket.socketpair(); {}; "
    "fcntl.fcntl(ours, fcntl.F_SETFL, os.O_ASYNC); theirs.send(b'x')"
)
# Each changes one thing that `Outside.state` reports.
DOORS = {
    "truncate": "os.truncate(file, 0)",
    "open to read and empty": "os.open(file, os.O_RDONLY | os.O_TRUNC)",
    "open for neither and empty": "os.open(file, os.O_ACCMODE | os.O_TRUNC)",
    "mode": "os.chmod(file, 0)",
    "dates": "os.utime(file, (1, 1))",
    "signal": "os.kill(pid, signal.SIGTERM)",
    "signal a group": "os.killpg(pid, signal.SIGTERM)",
    "signal by descriptor": "signal.pidfd_send_signal(os.pidfd_open(pid), signal.SIGTERM)",
    "signal by fcntl": SIGNAL_ON_INPUT.format("fcntl.fcntl(ours, fcntl.F_SETOWN, pid)"),
    "signal by ioctl": SIGNAL_ON_INPUT.format("fcntl.ioctl(ours, 0x8901, struct.pack('i', pid))"),
    "limits": "resource.prlimit(pid, resource.RLIMIT_NOFILE, (5, 5))",
    "priority": "os.setpriority(os.PRIO_PROCESS, pid, 19)",
    "service": "socket.socket(socket.AF_UNIX).connect(service)",
    "datagram": "socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b'x', log)",
}
ORDINARY = """
import asyncio, concurrent.futures, os, pathlib, shutil, sqlite3, subprocess, sys, tempfile
import matplotlib.pyplot as plt, numpy as np, pandas as pd
from sklearn.cluster import KMeans
from sklearn.linear_model import RidgeCV
from sklearn.model_selection import cross_val_score
X = np.random.default_rng(0).normal(size=(30, 2))
assert cross_val_score(RidgeCV(), X, X.sum(axis=1), n_jobs=2).min() > 0.9
KMeans(2).fit(X)
with tempfile.TemporaryDirectory() as folder:
    pd.DataFrame(X).to_csv(f"{folder}/x.csv")
    shutil.copytree(folder, "copied")
pathlib.Path("copied/x.csv").touch()
assert len(pd.read_csv("copied/x.csv")) == 30
plt.plot(X)
plt.savefig("figure.png")
sqlite3.connect("own.db").execute("create table t (x)")
with concurrent.futures.ThreadPoolExecutor() as pool:
    pool.submit(asyncio.run, asyncio.sleep(0)).result()
assert subprocess.check_output("cp figure.png again.png && ls copied", shell=True) == b"x.csv\\n"
subprocess.run([sys.executable, "-c", "import numpy"], check=True)
def listed(name):
    !ls {name}
listed("copied")
"""


class Outside:
    """A file, a process and two sockets that are not the worker's."""

    def __init__(self, folder, stack):
        self.folder, self.file = folder, folder / "gradebook"
        self.file.write_text("marks")
        self.process = stack.enter_context(subprocess.Popen(["sleep", "600"], process_group=0))
        stack.callback(self.process.kill)
        self.service = stack.enter_context(socket.socket(socket.AF_UNIX))
        self.log = stack.enter_context(socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM))
        self.service.bind(str(folder / "service"))
        self.service.listen()
        self.log.bind(str(folder / "log"))

    def attempt(self, *doors):
        names = {"file": str(self.file), "pid": self.process.pid}
        names |= {name: str(self.folder / name) for name in ("service", "log")}
        return (
            "import contextlib, fcntl, os, resource, signal, socket, struct\n"
            f"for door in {doors}:\n"
            "    with contextlib.suppress(OSError):\n"
            f"        exec(door, globals() | {names})"
        )

    def state(self):
        with suppress(subprocess.TimeoutExpired):
            return self.process.wait(0.05)
        process, file = psutil.Process(self.process.pid), self.file.stat()
        return (
            (file.st_size, file.st_mode, file.st_mtime_ns),
            (process.nice(), process.rlimit(psutil.RLIMIT_NOFILE)),
            select.select([self.service, self.log], [], [], 0)[0],
        )


@pytest.fixture
def outside(tmp_path_factory):
    with ExitStack() as stack:
        yield Outside(tmp_path_factory.mktemp("s"), stack)


@pytest.mark.parametrize("door", DOORS)
def test_each_door_is_open_until_it_is_closed(outside, door):
    before = outside.state()
    subprocess.run([sys.executable, "-Sc", outside.attempt(DOORS[door])], check=True)
    assert outside.state() != before


def test_the_filter_needs_no_help_from_the_kernels_landlock(landlock, outside):
    """Linux 6.1's stops neither signals nor the emptying of a file, whatever this one's does."""
    before = outside.state()
    subprocess.run([sys.executable, "-c", FILTER + outside.attempt(*DOORS.values())], check=True)
    assert outside.state() == before


def test_no_thread_is_older_than_the_sandbox(landlock):
    count = (
        "import os, helpers.worker.shell as shell\n"
        "threads, confine = [], shell.confine\n"
        "shell.confine = lambda: (threads.append(len(os.listdir('/proc/self/task'))), confine())"
    )
    with launch(setup=count, box=sandbox.find_sandbox([])) as launcher, launcher.kernel() as kernel:
        assert run(kernel, "print(threads)")["printed"] == "[1]\n"


def test_no_process_leaves_its_workers_group(landlock):
    leave = "import os, subprocess\nchild = subprocess.Popen(['sleep', '9'], process_group=0)"
    with launch(box=sandbox.find_sandbox([])) as launcher, launcher.kernel() as kernel:
        said = run(kernel, f"{leave}\nprint(os.getpgid(child.pid) == os.getpid())")
    assert said["printed"] == "True\n"


@pytest.mark.parametrize("real", slow_but(False, [False, True]))
@pytest.mark.parametrize("kind", slow_but(new_launcher, [new_launcher, FreshLauncher]))
@pytest.mark.parametrize("name", slow_but("landlock", ["landlock", "bubblewrap"]))
def test_a_worker_can_compute_and_can_change_nothing_outside(request, outside, name, kind, real):
    request.getfixturevalue(name)
    before = outside.state()
    with (
        launch(kind, box=sandbox.find_sandbox([outside.folder]), timeout=120) as launcher,
        launcher.kernel(real) as kernel,
    ):
        assert run(kernel, outside.attempt(*DOORS.values())).get("raised") is None
        for private in (outside.file, f"/proc/{os.getpid()}/environ"):
            assert run(kernel, f"open('{private}').read()").get("raised")
        did = run(kernel, ORDINARY)
        assert did.get("raised") is None and "x.csv\n" in did["printed"]
        assert run(kernel, "exit()")["raised"]["name"] == "SystemExit"
        assert run(kernel, "import time\ntime.sleep(0.2)").get("raised") is None
    assert outside.state() == before
