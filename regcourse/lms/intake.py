"""Turns a download into submissions: each student's newest attempt, copied out of it."""

import re
from collections import defaultdict
from contextlib import ExitStack
from dataclasses import replace
from datetime import datetime, tzinfo
from pathlib import Path
from zipfile import ZipFile

from regcourse.lms.archives import GuardedFile
from regcourse.lms.entries import (
    READ_ERRORS,
    Claim,
    Entry,
    folder_entries,
    is_the_files_fault,
    printable,
    zip_entries,
)
from regcourse.lms.layouts import recognise
from regcourse.lms.submissions import FOLDERS, MOODLE, Intake, Submission, student_ids
from regcourse.lms.timestamps import read_time
from regcourse.lms.unpacking import Unpacker
from regcourse.model.errors import CourseError
from regcourse.model.files import digest
from regcourse.model.student import distinct

MAX_CLASS_BYTES = 50 * 10**9
_NO_FILES = "The submission holds no files."
_ONLY_CHECKPOINTS = (
    "The only notebook is under .ipynb_checkpoints, where Jupyter keeps older copies. "
    "Ask the student for the notebook itself."
)


def collect(
    source: Path, unpack_to: Path, *, timezone: tzinfo | None = None, assignment: str | None = None
) -> Intake:
    """Copy each student's newest attempt from `source`, a zip or a folder, into `unpack_to`.

    Times that name no zone are read in `timezone`. `assignment` picks the right subfolder, and its
    timestamp, where students' folders hold several assignments, as nbgrader's `submitted/` does.
    """
    here, there = source.resolve(), unpack_to.resolve()
    if there.is_relative_to(here) or (here.is_dir() and here.is_relative_to(there)):
        raise CourseError(
            f"{source} and {unpack_to} overlap. Choose an output folder apart from the "
            "submissions, so that they stay as they are."
        )
    with ExitStack() as open_files:
        try:
            layout, claims, strays = recognise(_list(source, open_files), here.stem, assignment)
        except OSError as error:
            raise CourseError(f"Cannot read {source}: {error.strerror}.") from error
        if layout == MOODLE and not here.is_dir():
            claims = [replace(claim, upload=_time_of_download(claim.entry)) for claim in claims]
        if not claims:
            raise CourseError(_nothing_found(source, strays))
        by_student = defaultdict(list)
        for claim in claims:
            by_student[claim.lms_id].append(claim)
        submissions, size = [], 0
        for lms_id, student in sorted(student_ids(by_student).items()):
            unpacker = Unpacker(unpack_to / student)
            try:
                submissions.append(_submission(layout, by_student[lms_id], unpacker, timezone))
            except OSError as error:
                cause = error.strerror or error
                raise CourseError(f"Cannot write to {unpack_to}: {cause}.") from error
            size += unpacker.size
            if size > MAX_CLASS_BYTES:
                raise CourseError(f"{source} unpacks to more than {MAX_CLASS_BYTES // 10**9} GB.")
    return Intake(layout, submissions, sorted(strays))


def collect_one(folder: Path, unpack_to: Path) -> Submission:
    """As `collect`, for a folder that holds one student's files and nothing else."""
    entries = [entry for entry in folder_entries(folder) if not entry.is_folder]
    if not entries:
        return Submission("", "", problem=_NO_FILES)
    claims = [Claim(entry, "", "", entry.path) for entry in entries]
    return _submission(FOLDERS, claims, Unpacker(unpack_to / "work"), None)


def _list(source: Path, open_files: ExitStack) -> list[Entry]:
    if source.is_dir():
        return folder_entries(source)
    file = open_files.enter_context(GuardedFile(source, str(source)))
    try:
        return list(zip_entries(ZipFile(file), str(source)))
    except READ_ERRORS as error:
        if not is_the_files_fault(error):
            raise
        raise CourseError(
            f"{source} is not a zip file, or its download was cut short. Give the LMS's zip, or a "
            "folder with one subfolder a student."
        ) from error


def _time_of_download(entry: Entry) -> int:
    """Moodle stamps each entry as it makes the zip, so a later download has a greater number.

    A folder's times are no such evidence: copying it renews them.
    """
    return int("".join(f"{part:02}" for part in entry.modified) or 0)


def _nothing_found(source: Path, strays: list[str]) -> str:
    message = f"{source} holds no submissions"
    if len(strays) == 1 and strays[0].lower().endswith(".zip"):
        return f"{message}, only {strays[0]}. If that is the download, give it instead."
    if strays:
        message += f": nothing says whose {strays[0]} is"
    return (
        f"{message}. Give a download from Canvas, Moodle, Blackboard or Brightspace with its file "
        "names unchanged, or a folder with one subfolder a student."
    )


def _submission(
    layout: str, claims: list[Claim], unpacker: Unpacker, timezone: tzinfo | None
) -> Submission:
    attempt, submitted, notes = _newest_attempt(claims, timezone)
    attempt.sort(key=lambda claim: (claim.upload, claim.entry.modified), reverse=True)
    newest, problem = attempt[0], None
    try:
        unpacker.unpack([(claim.filename, claim.entry) for claim in attempt if claim.filename])
    except CourseError as refusal:
        unpacker.discard()
        problem = str(refusal)
    if problem is None and unpacker.has_only_checkpoints:
        unpacker.discard()
        problem = " ".join([_ONLY_CHECKPOINTS, *unpacker.skipped[:3]])
    doubts = [claim.doubt for claim in attempt]
    if submitted is None and len({claim.time for claim in claims}) > 1:
        doubts.append("There are several attempts, and their order is not known.")
    if len({claim.name for claim in claims}) > 1:
        doubts.append("The files come under more than one name. Check whose they are.")
    if unpacker.files:
        notes += unpacker.skipped
    elif problem is None:
        problem = " ".join(unpacker.skipped[:3]) or _NO_FILES
    contents = [(label, digest(path)) for path, label in unpacker.files.items()]
    return Submission(
        student=unpacker.folder.name,
        name=printable(newest.name),
        paths=unpacker.files,
        fingerprint=digest(problem, sorted(contents)),
        submitted=submitted,
        late=newest.late,
        notes=tuple(notes),
        problem=problem,
        layout=layout,
        lms_id=newest.lms_id,
        doubts=distinct(doubts),
        upload=int(f"{submitted:%Y%m%d%H%M%S}") if submitted else newest.upload,
        modified=str(newest.entry.modified),
        time_unreadable=submitted is None and any(claim.time for claim in claims),
        replies=distinct(claim.reply for claim in attempt),
    )


def _newest_attempt(
    claims: list[Claim], timezone: tzinfo | None
) -> tuple[list[Claim], datetime | None, list[str]]:
    """The claims of the newest attempt, its time, and what the TA should know of the choice."""
    moments = {}
    for text in distinct(claim.time for claim in claims):
        moment = read_time(text, timezone)
        if moment is None:
            note = f"The time of hand-in, {text!r}, cannot be read, so all the files were taken."
            if re.search(r"\d [A-Z]{3,5}$", text):
                note += " Give the place that has this time zone with --timezone."
            return claims, None, [note]
        moments[text] = moment
    if not moments:
        return claims, None, []
    newest, attempts = max(moments.values()), len(set(moments.values()))
    notes = [f"The newest of {attempts} attempts was taken."] if attempts > 1 else []
    return [claim for claim in claims if moments[claim.time] == newest], newest, notes
