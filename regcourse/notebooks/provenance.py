"""Tells whether a notebook comes from a handout that a homework's key knows."""

import contextlib
from collections.abc import Iterable, Mapping
from pathlib import Path

from regcourse.model.assignment import Key
from regcourse.model.errors import CourseError, Unreadable, listed
from regcourse.notebooks.handouts import Copy

# Jupyter writes a notebook's metadata last.
_METADATA_BYTES = 2000
_REMEDY = "Fetch the newest keys/ from whoever set it, and grade again."


def unknown_version(copy: Copy, key: Key) -> str:
    """The version of the copy's handout if the key has never seen it, and otherwise nothing."""
    if not key.is_homework or copy.name != key.name:
        return ""
    version = copy.version(key.name) or ""
    return "" if version in key.handout.versions else version[:8]


def require_known(copy: Copy, key: Key) -> None:
    if version := unknown_version(copy, key):
        raise Unreadable(
            f"It comes from a handout of {key.name}, version {version}, that the key has never "
            "seen. Either it is another term's, or the grader must fetch the newest keys/."
        )


def require_current(key: Key, download: Mapping[str, Iterable[Path]]) -> None:
    """Stop if the students' files show that the key is out of date, or is not theirs at all."""
    strangers = []
    for student, paths in download.items() if key.is_homework else ():
        for copy in _doubtful(paths, key):
            origin = copy.origin(key.name)
            if origin and key.handout.version in origin.replaces:
                raise CourseError(
                    f"Nobody was graded: {student} has a newer handout of {key.name} than the key, "
                    f"which has never seen it. {_REMEDY}"
                )
            strangers.append(student)
    if len(set(strangers)) > len(download) / 2:
        raise CourseError(
            f"Nobody was graded: the key of {key.name} has never seen the handout of "
            f"{listed(sorted(set(strangers)))}. Either this download is another term's, or the "
            "key is out of date: fetch the newest keys/ from whoever set it."
        )


def _doubtful(paths: Iterable[Path], key: Key) -> list[Copy]:
    copies = []
    for path in paths:
        with contextlib.suppress(Unreadable, OSError), path.open("rb") as file:
            file.seek(max(0, path.stat().st_size - _METADATA_BYTES))
            end = file.read()
            if not any(f'"{version}"'.encode() in end for version in key.handout.versions):
                copies.append(Copy.read(path))
    return [copy for copy in copies if unknown_version(copy, key)]
