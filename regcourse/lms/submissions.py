"""What an LMS's files turn into: people, and submissions under ids that are safe anywhere."""

import hashlib
import os
import re
import unicodedata
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path
from typing import Literal

from regcourse.lms.tables import Row
from regcourse.model.student import ANYONE, Student

CANVAS, MOODLE, BLACKBOARD, BRIGHTSPACE = "Canvas", "Moodle", "Blackboard", "Brightspace"
FOLDERS = "folders"

_SAFE_ID = re.compile(r"\w[\w .,@-]{0,49}(?<! )")
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)


@dataclass(frozen=True, eq=False, kw_only=True)
class Person(Student):
    """A student with a row in an export. `id` is what the same LMS puts in its downloads."""

    row: Row
    real_name: tuple[str, str] | None = None
    # Only Moodle's worksheet has these: their groups, and the state and the time of their work.
    groups: tuple[str, ...] = ()
    status: str | None = None
    time: str = ""

    @property
    def key(self) -> str:
        """Brightspace's export does not show its id, so there a login stands for it."""
        return self.id or self.aliases[0]


@dataclass(frozen=True)
class Submission:
    """One student's newest attempt. All text but `student` is untrusted."""

    student: str
    name: str
    # Each file, with its path as the student named it, through folders and zips.
    paths: dict[Path, str] = field(default_factory=dict, hash=False)
    fingerprint: str = ""
    # Naive if the download names no zone and none is known.
    submitted: datetime | None = None
    late: bool | None = None
    notes: tuple[str, ...] = ()
    problem: str | None = None
    # Where it came from and its id there, unaltered: how a gradebook finds the student's row.
    layout: str = FOLDERS
    lms_id: str = ""
    # Sentences that the TA must read before the score counts.
    doubts: tuple[str, ...] = ()
    # Grows with newer attempts, where the LMS gives no time. 0 means that nothing is known.
    upload: int = 0
    # When the newest file was last changed, as its folder or zip says.
    modified: str = ""
    # A time of hand-in was given, but it cannot be read.
    time_unreadable: bool = False
    # How late the LMS says that it is, by its own due date. 0 is in time.
    seconds_late: float | None = None
    # The names under which Canvas or Brightspace would take feedback on this attempt.
    replies: tuple[str, ...] = ()
    # Everyone in the export whom it could belong to.
    fits: tuple[Person, ...] = ()
    # In seconds, from the instructor's table.
    extension: float = 0
    # What the worksheet or the table says of its time, which holds for one attempt only.
    timed_by: str = ""
    # Work that was graded from an earlier download has no files, nor has a row of the roster.
    origin: Literal["download", "earlier", "roster"] = "download"
    owner: Student = ANYONE
    # All that its owner and their partners are called.
    names: tuple[str, ...] = ()

    @property
    def person(self) -> Person | None:
        return self.fits[0] if len(self.fits) == 1 else None

    @property
    def known_as(self) -> tuple[str, str] | None:
        """The first and the last name. Canvas runs them together, and a folder has only an id."""
        if self.person and self.person.real_name:
            return self.person.real_name
        is_whole = self.layout not in (CANVAS, FOLDERS) and self.name != self.lms_id
        return split_name(self.name) if is_whole else None

    @property
    def called(self) -> str:
        return str(Student(self.student, " ".join(self.known_as or ()).strip() or self.name))

    def doubted(self, *doubts: str) -> "Submission":
        return replace(self, doubts=(*self.doubts, *doubts))


def split_name(name: str) -> tuple[str, str] | None:
    """A guess at the first and the last name, which together read as the whole did."""
    first, _, last = name.strip().partition(" ")
    return (first, last) if first else None


@dataclass(frozen=True)
class Intake:
    """A download's submissions, and the files in it that belong to nobody."""

    layout: str
    submissions: list[Submission]
    strays: list[str]


def student_ids(lms_ids: Collection[str]) -> dict[str, str]:
    """Keep each id that is safe as a file name and in a glob; give the rest a stable stand-in."""
    uses = Counter(_as_a_disk_sees(lms_id) for lms_id in lms_ids)
    ids = {}
    for lms_id in lms_ids:
        name = unicodedata.normalize("NFC", lms_id)
        clashes = uses[_as_a_disk_sees(lms_id)] > 1 and lms_id != _as_a_disk_sees(lms_id)
        if _is_safe(name) and not clashes:
            ids[lms_id] = name
        else:
            stem = "_".join(re.findall(r"\w+", name))[:40] or "student"
            ids[lms_id] = f"{stem}-{hashlib.sha256(ascii(lms_id).encode()).hexdigest()[:8]}"
    return ids


def _is_safe(name: str) -> bool:
    loses_its_dot = os.name == "nt" and name.endswith(".")
    return bool(_SAFE_ID.fullmatch(name)) and not _WINDOWS_DEVICE.match(name) and not loses_its_dot


def _as_a_disk_sees(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold().rstrip(".")
