"""Lists a zip and a folder in the same way, without reading their files or following links."""

import errno
import io
import os
import re
import stat
import time
import unicodedata
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from regcourse.lms.archives import MAX_ENTRIES, check_count
from regcourse.model.errors import CourseError

MAX_PATH_LENGTH = 1_000

# What zipfile raises for a damaged archive.
READ_ERRORS = (BadZipFile, EOFError, OSError, OverflowError, RuntimeError, ValueError, zlib.error)

# A damaged zip leads to a bad seek; a file in a folder may be closed to us, or gone.
_ERRNOS_OF_THE_FILE = (None, errno.EINVAL, errno.EACCES, errno.EPERM, errno.ENOENT)

CHECKPOINTS = ".ipynb_checkpoints"
_LITTER = re.compile(
    r"__MACOSX|\._.*|\.DS_Store|Thumbs\.db|desktop\.ini"
    r"|\.ipynb_checkpoints|\.virtual_documents|__pycache__|\.git|\.venv|site-packages"
)


@dataclass(frozen=True)
class Entry:
    """A file, or a folder, whose last part is then empty.

    A folder of checkpoints with a notebook in it is listed as one file, which cannot be opened.
    """

    parts: tuple[str, ...]
    size: int = 0
    modified: tuple[int, ...] = ()
    open: Callable[[], IO[bytes]] | None = None
    why_closed: str = "is a link or a special file"

    @property
    def path(self) -> str:
        """The path as text that can be printed, whatever bytes the disk had for it."""
        return printable("/".join(self.parts))

    @property
    def is_folder(self) -> bool:
        return not self.parts[-1]

    @property
    def is_checkpoints(self) -> bool:
        return self.parts[-1] == CHECKPOINTS

    def first_line(self) -> str:
        """The first line of a receipt or a timestamp; empty if the file cannot be read."""
        if self.open is None:
            return ""
        try:
            with self.open() as stream:
                return stream.readline(1000).decode("utf-8-sig", "replace").strip()
        except READ_ERRORS as error:
            if not is_the_files_fault(error):
                raise
            return ""


@dataclass(frozen=True)
class Claim:
    """What a download's layout says of one entry."""

    entry: Entry
    lms_id: str
    name: str
    # The student's own path for the file. Empty for a folder, a receipt or a timestamp.
    filename: str
    time: str = ""
    late: bool | None = None
    upload: int = 0
    doubt: str = ""
    # The name of a file that the LMS would attach to this one, if it is sent back.
    reply: str = ""


def is_the_files_fault(error: Exception) -> bool:
    """Whether it cannot be read, as opposed to a refusal of ours or a failing or full disk."""
    number = getattr(error, "errno", None)
    return number in _ERRNOS_OF_THE_FILE and not isinstance(error, CourseError)


def printable(name: str) -> str:
    return re.sub(
        r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", "\ufffd", unicodedata.normalize("NFC", name)
    )


def zip_entries(archive: ZipFile, label: str) -> Iterator[Entry]:
    """List an archive, and refuse all of it if any entry points outside."""
    traces = set()
    for info in archive.infolist():
        path = info.filename.replace("\\", "/")
        parts = tuple(part for part in path.split("/") if part not in ("", "."))
        if ".." in parts or re.match(r"/|[A-Za-z]:/", path):
            raise CourseError(f"{label} has an entry that points outside its folder: {path!r}.")
        if len(path) > MAX_PATH_LENGTH:
            raise CourseError(f"{label} has a path of more than {MAX_PATH_LENGTH:,} characters.")
        if not parts:
            continue
        if trace := _trace_of_litter(parts):
            if trace not in traces and trace != ("",):
                traces.add(trace)
                yield Entry(trace)
        elif path.endswith("/"):
            yield Entry((*parts, ""))
        elif stat.S_ISLNK(info.external_attr >> 16):
            yield Entry(parts)
        elif info.flag_bits & 1:
            yield Entry(parts, why_closed="needs a password")
        elif info.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            yield Entry(parts, why_closed="is not compressed in the usual way (deflate)")
        else:
            yield Entry(parts, info.file_size, info.date_time, partial(archive.open, info))


def _trace_of_litter(parts: tuple[str, ...]) -> tuple[str, ...] | None:
    """What to list in place of litter, so that a student who has nothing else is still seen."""
    for depth, part in enumerate(parts):
        if _LITTER.fullmatch(part):
            is_checkpoint = part == CHECKPOINTS and parts[-1].lower().endswith(".ipynb")
            return (*parts[:depth], CHECKPOINTS if is_checkpoint else "")
    return None


def folder_entries(folder: Path) -> list[Entry]:
    entries = list(islice(_walk(folder, ()), MAX_ENTRIES + 1))
    check_count(len(entries), str(folder))
    return entries


def _walk(folder: Path, above: tuple[str, ...]) -> Iterator[Entry]:
    with os.scandir(folder) as listing:
        names = sorted(found.name for found in islice(listing, MAX_ENTRIES + 1))
    check_count(len(names), str(folder))
    for name in names:
        path, parts = folder / name, (*above, name)
        if name == CHECKPOINTS and not path.is_symlink() and any(path.glob("*.ipynb")):
            yield Entry(parts)
        if _LITTER.fullmatch(name):
            continue
        status = path.lstat()
        if len("/".join(parts)) > MAX_PATH_LENGTH:
            yield Entry(parts, why_closed="has too long a path")
        elif stat.S_ISREG(status.st_mode):
            modified = time.localtime(max(status.st_mtime, 0))[:6]
            yield Entry(parts, status.st_size, modified, partial(io.FileIO, path))
        elif stat.S_ISDIR(status.st_mode):
            yield Entry((*parts, ""))
            try:
                yield from _walk(path, parts)
            except OSError as error:
                if not is_the_files_fault(error):
                    raise
                yield Entry((*parts, name), why_closed=f"cannot be read ({error.strerror})")
        else:
            yield Entry(parts)
