"""Copies one student's files out of a download, opening the zips among them, within limits."""

import errno
import shutil
import sys
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from zipfile import ZipFile

from pathvalidate import sanitize_filename

from regcourse.lms.archives import GuardedFile, check_count
from regcourse.lms.entries import READ_ERRORS, Entry, is_the_files_fault, printable, zip_entries
from regcourse.model.errors import CourseError

MAX_STUDENT_BYTES = 500 * 10**6
MAX_STUDENT_FILES = 5_000
MAX_ZIP_DEPTH = 3


@dataclass
class Unpacker:
    """Gives each file a numbered folder of its own, so that no student's name decides a path."""

    folder: Path
    files: dict[Path, str] = field(default_factory=dict)
    skipped: list[str] = field(default_factory=list)
    size: int = 0
    _count: int = 0
    _listed: int = 0
    _saw_checkpoints: bool = False
    _copied: int = 0

    def unpack(self, named: list[tuple[str, Entry]], depth: int = 0) -> None:
        """Copy the entries in order.

        Raises CourseError if the student's files must be refused, and OSError if this machine
        fails, which is no fault of the student's.
        """
        self.size += sum(entry.size for _, entry in named)
        self._count += len(named)
        if self.size > MAX_STUDENT_BYTES:
            raise CourseError(f"The files come to more than {MAX_STUDENT_BYTES // 10**6} MB.")
        if self._count > MAX_STUDENT_FILES:
            raise CourseError(f"There are more than {MAX_STUDENT_FILES:,} files.")
        for filename, entry in named:
            label = printable(filename)
            try:
                self._unpack_one(label, entry, depth)
            except READ_ERRORS as error:
                if not is_the_files_fault(error):
                    raise
                cause = getattr(error, "strerror", None) or error
                self.skipped.append(f"{label} cannot be read ({cause}).")

    @property
    def has_only_checkpoints(self) -> bool:
        return self._saw_checkpoints and not any(map(_may_be_notebook, self.files))

    def discard(self) -> None:
        """Remove what was copied before a refusal."""
        shutil.rmtree(self.folder, ignore_errors=True)
        self.files, self.size = {}, 0

    def _unpack_one(self, label: str, entry: Entry, depth: int) -> None:
        if entry.is_checkpoints:
            self._saw_checkpoints = True
            return
        if entry.open is None:
            self.skipped.append(f"{label} {entry.why_closed}, so it was left out.")
            return
        target = self.folder / str(self._copied) / _safe_filename(label.split("/")[-1])
        self._copied += 1
        try:
            target.parent.mkdir(parents=True, exist_ok=True)
            copy = target.open("wb")
        except OSError as error:  # Its number must not pass for one from reading their file.
            raise OSError(errno.EIO, error.strerror) from error
        with copy, entry.open() as stream:
            shutil.copyfileobj(stream, copy, 2**16)
        if target.suffix.lower() == ".zip":
            self._unpack_zip(target, label, depth)
        else:
            self.files[target] = label

    def _unpack_zip(self, path: Path, label: str, depth: int) -> None:
        if depth == MAX_ZIP_DEPTH:
            raise CourseError(f"{label} is a zip inside {MAX_ZIP_DEPTH} others.")
        with GuardedFile(path, label) as file, ZipFile(file) as archive:
            self._listed += len(archive.infolist())
            check_count(self._listed, "The submission")
            listing = (inner for inner in zip_entries(archive, label) if not inner.is_folder)
            inside = list(islice(listing, MAX_STUDENT_FILES + 1))
            inside.sort(key=lambda inner: inner.modified, reverse=True)
            self.unpack([(f"{label}/{inner.path}", inner) for inner in inside], depth + 1)
        path.unlink()


def _may_be_notebook(path: Path) -> bool:
    with path.open("rb") as stream:
        return ".ipynb" in path.name.lower() or b'"cells"' in stream.read(1000)


def _safe_filename(filename: str) -> str:
    """A name that any disk takes, since a write that fails stops the whole class."""
    encoding = sys.getfilesystemencoding()
    filename = filename.encode(encoding, "replace").decode(encoding)
    # Cut from the front to keep the extension. 60 characters fit in any disk's 255 bytes.
    return sanitize_filename(filename[-60:], "_").strip(". ") or "file"
