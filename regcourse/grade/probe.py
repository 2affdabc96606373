"""Has a sandbox prove itself, in a worker like a student's, before any student's code runs."""

import contextlib
import json
import os
import secrets
import socket
import sys
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from regcourse.grade.connection import Connection, Stopped
from regcourse.grade.sandbox import PACKAGE, Sandbox, refusal
from regcourse.grade.scratch import scratch_folder

# It prints what it could read or signal. Whether it wrote or connected is seen from outside.
_PROBE = """
import contextlib, json, os, socket
done = []
for path in {files!r}:
    with contextlib.suppress(OSError), open(path, "rb") as file:
        if file.read(1):
            done.append("read " + path)
for path in {planted!r}:
    with contextlib.suppress(OSError):
        open(path, "x").close()
with contextlib.suppress(OSError):
    os.truncate({bait!r}, 0)
with contextlib.suppress(OSError):
    socket.create_connection({address!r}, 1).close()
with contextlib.suppress(OSError):
    os.kill({grader}, 0)
    done.append("stop the grader")
print(json.dumps(done))
"""


def prove(sandbox: Sandbox, kernel: Connection) -> None:
    """Refuse to go on unless the worker can read, write and reach nothing that it should not."""
    with scratch_folder() as bait, socket.create_server(("127.0.0.1", 0)) as listener:
        submission = bait / "submission"
        submission.write_text("private")
        private = (*sandbox.private, bait)
        name = f".probe-{secrets.token_hex(4)}"
        planted = [folder / name for folder in (*private, PACKAGE) if folder.is_dir()]
        source = _PROBE.format(
            files=[str(file) for path in private for file in _a_file_in(path)],
            planted=list(map(str, planted)),
            bait=str(submission),
            address=listener.getsockname(),
            grader=os.getpid(),
        )
        try:
            said = kernel.ask("run", source=source, role="added").get("printed")
            breaches = json.loads(said or "")
        except (Stopped, ValueError):
            raise refusal(f"code does not run in {sandbox.name}") from None
        for path in filter(Path.exists, planted):
            path.unlink()
            breaches.append(f"write in {path.parent}")
        if not submission.read_text():
            breaches.append("empty a file")
        listener.setblocking(False)
        with contextlib.suppress(BlockingIOError), listener.accept()[0]:
            breaches.append("use the network")
    if breaches:
        raise refusal(f"in {sandbox.name} it could {' and '.join(breaches[:3])}")


def _a_file_in(path: Path) -> Iterator[Path]:
    """A course may hold the package and its environment, which a worker must read."""
    if path.is_file():
        yield path
    elif not any(path in Path(shown).resolve().parents for shown in (PACKAGE, sys.prefix)):
        files = (file for file in path.rglob("*") if file.is_file() and not file.is_symlink())
        yield from islice(files, 1)
