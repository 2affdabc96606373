"""The sandbox that a worker puts on itself where bubblewrap cannot start.

It is Landlock on Linux and Seatbelt on macOS. Neither can be taken off again.
"""

import ctypes
import json
import os
import sys
from pathlib import Path

from helpers.worker.start import read_start, scratch
from helpers.worker.system_calls import allow_only_computing, hide_interfaces

_CAPABILITIES_VERSION = 0x20080522


def confine() -> None:
    """Leave this process and its children no network, and no files but the given ones.

    Start no thread before this, since Landlock would leave that one free.
    """
    if not (readable := read_start()["readable"]):
        return
    from nono_py import AccessMode, CapabilitySet, apply, apply_seccomp

    rights = CapabilitySet()
    wanted = dict.fromkeys([*readable, os.environ["REGCOURSE_SEED"], "/proc/self"], AccessMode.READ)
    wanted |= dict.fromkeys([str(scratch()), os.devnull], AccessMode.READ_WRITE)
    for path, mode in wanted.items():
        if Path(path).is_dir():
            rights.allow_path(path, mode)
        elif Path(path).exists():
            rights.allow_file(path, mode)
    rights.block_network()
    if sys.platform == "linux":
        apply_seccomp(rights)
        hide_interfaces()
        _drop_capabilities()
    else:
        # A real kernel's channels are sockets in this folder.
        rights.platform_rule(f"(allow network* (subpath {json.dumps(str(scratch().resolve()))}))")
        apply(rights)


def seal() -> None:
    """Close what Landlock leaves open. A real kernel must have made its connections first."""
    if sys.platform == "linux" and read_start()["readable"]:
        allow_only_computing()


def _drop_capabilities() -> None:
    """A grader in a container is often root."""
    header, none = (ctypes.c_uint32 * 2)(_CAPABILITIES_VERSION, 0), (ctypes.c_uint32 * 6)()
    if ctypes.CDLL(None).capset(header, none):
        raise OSError("The rights of root could not be given up.")
