"""Finds a sandbox that shows a worker Python, `helpers` and nothing else.

It is bubblewrap where that starts, and otherwise Landlock on Linux or Seatbelt on macOS.
"""

import ctypes
import os
import re
import shutil
import site
import subprocess
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import helpers
from helpers.worker.system_calls import SECCOMP
from regcourse.model.errors import CourseError

SCRATCH, SEED = "/scratch", "/seed"
# Where libraries expect to write. multiprocessing keeps its locks in the second.
SHARED = ("/tmp", "/dev/shm")
SCRATCH_BYTES = 256 * 2**20
PACKAGE = Path(helpers.__file__).parent
# Of /usr and of Python's prefix only these parts are shown. The rest may be people's files: a
# course, or nbgrader's exchange, which by default is in /usr/local/share. The last two are macOS's.
_PROGRAMS = (
    *("bin", "lib", "lib64", "libexec", "pyvenv.cfg", "share/fonts", "share/zoneinfo"),
    *("Python", "Resources"),
)
_SYSTEM = (
    *("/usr/share", "/etc/ld.so.cache", "/etc/alternatives", "/etc/fonts", "/etc/hosts"),
    *("/etc/localtime", "/etc/passwd", "/etc/group"),
)
# What bubblewrap makes afresh, and macOS's own libraries. /System holds the users' volume too.
_BESIDES = (
    *("/dev/urandom", "/dev/zero", "/proc/cpuinfo", "/proc/meminfo", "/proc/stat"),
    *("/sys/devices/system/cpu", "/System/Library", "/System/Volumes/Preboot", "/Library/Fonts"),
    *("/private/var/db/timezone", "/opt/homebrew/Cellar", "/opt/homebrew/opt"),
    *("/usr/local/Cellar", "/usr/local/opt"),
)
# Signs that code needs the shared folders, of which only bubblewrap can make private ones.
_NEEDS_SHARED = re.compile(r"/tmp\b|/dev/shm\b|\bmultiprocessing\b|\bProcessPoolExecutor\b")
_REMEDIES = {
    "linux": "Install bubblewrap (apt install bubblewrap) and allow it user namespaces, or use a "
    "kernel with Landlock: Linux 5.13 or newer",
    "win32": "Grade in WSL: run `wsl --install`, and install the course there",
}


@dataclass(frozen=True)
class Sandbox:
    """With no `name` there is none, and `obstacle` says why, unless none was wanted.

    Either `command` goes before a worker's own, or the worker confines itself to the `readable`
    paths. It must not reach the `private` ones. Root may also give workers the id of a `user`.
    """

    name: str = ""
    command: tuple[str, ...] = ()
    readable: tuple[str, ...] = ()
    private: tuple[Path, ...] = ()
    obstacle: str = ""
    user: int | None = None

    @property
    def identity(self) -> dict[str, Any]:
        """The arguments with which `subprocess` starts a program as that user."""
        return {"user": self.user, "group": self.user, "extra_groups": []} if self.user else {}

    @property
    def warning(self) -> str:
        if self.name:
            return ""
        return "Student code was not isolated: it could read and change your files and the scores."

    def doubt_about(self, code: str) -> str:
        """Why this code may have lost points here that it would earn elsewhere, if it may."""
        if not (self.readable and (found := _NEEDS_SHARED.search(code))):
            return ""
        return (
            f"The code uses {found[0]}, which may have cost points: it works under bubblewrap, "
            f"but not in this sandbox, {self.name}."
        )


def refusal(cause: str) -> CourseError:
    remedy = _REMEDIES.get(sys.platform, "Grade on Linux, or in a virtual machine")
    return CourseError(
        f"Nobody was graded, since students' code cannot be isolated here: {cause}. {remedy}. "
        "If you trust all of that code, add --no-isolation, or for nbgrader's own commands set "
        "c.IsolatedExecute.no_isolation = True."
    )


def find_sandbox(private: Iterable[Path]) -> Sandbox:
    """Return a sandbox that hides the `private` paths, or why there is none."""
    private = tuple(path.resolve() for path in private if path.exists())
    needed = _needed()
    first = _bubblewrap(needed, private)
    if first.name or not (second := _obstacle_to_confinement()):
        return first if first.name else _confinement(needed, private)
    return Sandbox(obstacle=f"{first.obstacle}, and {second}")


def for_own_code(private: Iterable[Path] = ()) -> Sandbox:
    """The user's own code needs no sandbox. On Linux it gets the grader's, to meet what it will."""
    return find_sandbox(private) if sys.platform == "linux" else Sandbox()


def user_packages() -> list[str]:
    return [path for path in sys.path if path == site.getusersitepackages()]


def _needed() -> list[Path]:
    prefixes = ("/", "/usr", "/usr/local", sys.prefix, sys.base_prefix)
    programs = (Path(prefix, part) for prefix in prefixes for part in _PROGRAMS)
    python = (sys.executable, getattr(sys, "_base_executable", ""), PACKAGE, *user_packages())
    return [Path(path) for path in (*programs, *_SYSTEM, *python) if os.path.exists(path)]


def _bubblewrap(needed: list[Path], private: tuple[Path, ...]) -> Sandbox:
    program = shutil.which("bwrap")
    if program is None:
        return Sandbox(obstacle="there is no bubblewrap")
    usage = subprocess.run([program, "--help"], capture_output=True, text=True).stdout
    size = ["--size", str(SCRATCH_BYTES)] if "--size" in usage else []
    command = (
        *(program, "--unshare-all", "--die-with-parent", "--new-session", "--as-pid-1"),
        *("--cap-drop", "ALL", "--proc", "/proc", "--dev", "/dev"),
        *(word for folder in (SCRATCH, *SHARED) for word in (*size, "--tmpfs", folder)),
        *(*_mounts(needed, private), "--dir", SEED, "--chdir", SCRATCH),
        *("--remount-ro", "/proc", "--remount-ro", "/dev", "--remount-ro", "/"),
    )
    trial = subprocess.run([*command, sys.executable, "-Sc", ""], capture_output=True, text=True)
    if trial.returncode:
        return Sandbox(obstacle=f"bubblewrap does not start ({trial.stderr.strip()})")
    return Sandbox("bubblewrap", command, private=private)


def _links_to(path: Path) -> set[Path]:
    """Every symbolic link that is followed on the way to `path`."""
    links = set()
    for part in [path, *path.parents]:
        if part.is_symlink():
            link = part.parent.resolve() / part.name
            links |= {link, *_links_to(link.parent / link.readlink())}
    return links


def _mounts(needed: list[Path], private: tuple[Path, ...]) -> list[str]:
    shown = {path.resolve() for path in needed}
    # A course may lie inside a folder that must be shown, such as /usr/share.
    hidden = {path for path in private if shown & set(path.parents)}
    mounts, sealed = [], []
    for path in sorted(shown | hidden):
        if path in shown:
            mounts += ["--ro-bind", str(path), str(path)]
        elif path.is_dir():
            mounts += ["--tmpfs", str(path)]
            sealed += ["--remount-ro", str(path)]
        else:
            mounts += ["--ro-bind", os.devnull, str(path)]
    for link in sorted(set().union(*map(_links_to, needed))):
        if not shown & set(link.parents):
            mounts += ["--symlink", str(link.readlink()), str(link)]
    return mounts + sealed


def _obstacle_to_confinement() -> str:
    try:
        import nono_py

        if sys.platform == "linux":
            ctypes.CDLL(SECCOMP)
    except (ImportError, OSError) as error:
        return f"neither Landlock nor Seatbelt can be used ({error})"
    return "" if nono_py.is_supported() else "this system has neither Landlock nor Seatbelt"


def _confinement(needed: list[Path], private: tuple[Path, ...]) -> Sandbox:
    shown = [*needed, *map(Path, _BESIDES)]
    readable = tuple(str(part) for path in shown for part in _without(private, path.resolve()))
    name = "Landlock" if sys.platform == "linux" else "Seatbelt"
    return Sandbox(name, readable=readable, private=private)


def _without(private: tuple[Path, ...], path: Path) -> Iterator[Path]:
    """These sandboxes can only allow, so a folder that holds a private path is allowed in parts."""
    if not any(path in each.parents for each in private):
        yield path
        return
    for part in path.iterdir():
        if part not in private and not part.is_symlink():
            yield from _without(private, part)
