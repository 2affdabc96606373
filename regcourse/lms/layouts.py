"""Works out which layout a download has, and from the names in it whose each file is."""

import os
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace

from regcourse.lessons import lesson_notebooks
from regcourse.lms.canvas_names import canvas_claims
from regcourse.lms.entries import CHECKPOINTS, Claim, Entry
from regcourse.lms.submissions import BLACKBOARD, BRIGHTSPACE, CANVAS, FOLDERS, MOODLE
from regcourse.lms.timestamps import BLACKBOARD_TIME
from regcourse.model.errors import CourseError

_MOODLE = re.compile(r"(?P<name>.*?)_(?P<id>\d+)_assignsubmission_[a-z]+(?:_(?P<file>.*))?")
# The word before the time is "attempt" in the language of the course.
_BLACKBOARD = re.compile(
    rf"(?P<owner>.+?_.+?)_[^_\d]+_(?P<time>{BLACKBOARD_TIME})(?:\.txt|_(?P<file>.+))"
)
_BRIGHTSPACE = re.compile(
    r"(?P<pair>(?P<id>\d+)-\d+) - (?P<name>.+?) ?- (?P<time>[^-]*\b\d{4}\b.*?)(?: - (?P<file>.+))?"
)
_RECEIPT_NAME = re.compile(r"[^:\uff1a]*[:\uff1a] *(?P<name>.*) \((?P<username>[^()]+)\)")


def recognise(
    entries: list[Entry], source_name: str, assignment: str | None
) -> tuple[str, list[Claim], list[str]]:
    """The layout, the claims on its entries, and the paths of the files that nobody claims."""
    lessons = {*lesson_notebooks(), assignment or ""} - {""}
    for inside, outside in _levels(entries):
        found = {layout: list(read(inside)) for layout, read in _READERS.items()}
        layout = max(found, key=lambda name: len(found[name]))
        claimed = {claim.entry.parts[0] for claim in found[layout]}
        if len(claimed) > len(_folders(inside) - claimed):
            return layout, found[layout], outside + _unclaimed(inside, claimed)
    inside, outside = next(
        level for level in _levels(entries) if not _is_wrapped(level[0], source_name, lessons)
    )
    claims = list(_student_folders(inside, assignment, lessons))
    return FOLDERS, claims, outside + _unclaimed(inside, _folders(inside))


def _levels(entries: list[Entry]) -> Iterator[tuple[list[Entry], list[str]]]:
    """The top level, then the inside of each lone folder, with the files passed on the way."""
    outside: list[str] = []
    yield entries, outside
    while len(folders := _folders(entries)) == 1:
        outside = outside + _unclaimed(entries, folders)
        entries = [replace(each, parts=each.parts[1:]) for each in entries if each.parts[1:]]
        yield entries, outside


def _folders(entries: list[Entry]) -> set[str]:
    return {entry.parts[0] for entry in entries if len(entry.parts) > 1}


def _unclaimed(entries: list[Entry], claimed: set[str]) -> list[str]:
    return [e.path for e in entries if e.parts[0] not in claimed and _is_file(e)]


def _is_file(entry: Entry) -> bool:
    return not (entry.is_folder or entry.is_checkpoints)


def _is_wrapped(entries: list[Entry], source_name: str, lessons: set[str]) -> bool:
    """Whether there is a lone folder that holds the class, as opposed to a class of one."""
    folders = _folders(entries)
    if len(folders) != 1:
        return False
    if folders <= {source_name, "submitted", "submissions", *lessons}:
        return True
    endings = (".ipynb", ".zip", CHECKPOINTS)
    work = [e.parts[1:-1] for e in entries if e.parts[-1].lower().endswith(endings)]
    # The first depth at which the work branches out: into students, or into one student's lessons.
    branches = (set(names) for names in zip(*filter(None, work), strict=False))
    return len(next((names for names in branches if len(names) > 1), set()) - lessons) > 1


def _matches(pattern: re.Pattern[str], entries: list[Entry]) -> Iterator[tuple[Entry, re.Match]]:
    return ((entry, match) for entry in entries if (match := pattern.fullmatch(entry.parts[0])))


def _filename(entry: Entry, match: re.Match[str]) -> str:
    return "" if entry.is_folder else "/".join(filter(None, [match["file"], *entry.parts[1:]]))


def _moodle(entries: list[Entry]) -> Iterator[Claim]:
    for entry, match in _matches(_MOODLE, entries):
        yield Claim(entry, match["id"], match["name"], _filename(entry, match))


def _brightspace(entries: list[Entry]) -> Iterator[Claim]:
    matches = list(_matches(_BRIGHTSPACE, entries))
    # The first number should be the student's. Where names show that it is not, take both.
    names = {(match["id"], match["name"]) for _, match in matches}
    key = "id" if len(names) == len(dict(names)) else "pair"
    for entry, match in matches:
        # Feedback goes in the same folder, or where there is none, in place of the file's name.
        reply = match[0][: match.end("time")] + (" - " if match["file"] else "/") + "feedback.html"
        filename = _filename(entry, match)
        yield Claim(entry, match[key], match["name"], filename, match["time"], reply=reply)


def _blackboard(entries: list[Entry]) -> Iterator[Claim]:
    matches = list(_matches(_BLACKBOARD, entries))
    # In TITLE_USERNAME both halves may hold underscores. A receipt says where to cut; without one,
    # the title is that of the other receipts, or else what all the names have in common.
    people, titles = {}, set()
    for entry, match in matches:
        receipt = None if match["file"] else _RECEIPT_NAME.fullmatch(entry.first_line())
        if receipt and match["owner"].endswith("_" + receipt["username"]):
            people[match["owner"]] = receipt["username"], receipt["name"]
            titles.add(match["owner"].removesuffix(receipt["username"]))
    if len(titles) > 1:
        named = ", ".join(repr(title[:-1]) for title in sorted(titles))
        raise CourseError(f"The download mixes the assignments {named}. Download one at a time.")
    shared = os.path.commonprefix([*titles] or [match["owner"] for _, match in matches])
    title = shared[: shared.rfind("_") + 1]
    for entry, match in matches:
        guess = match["owner"].removeprefix(title)
        username, name = people.get(match["owner"], (guess, guess))
        yield Claim(entry, username, name, _filename(entry, match), match["time"])


def _student_folders(
    entries: list[Entry], assignment: str | None, lessons: set[str]
) -> Iterator[Claim]:
    by_student = defaultdict(list)
    for entry in entries:
        if len(entry.parts) > 1:
            by_student[entry.parts[0]].append(entry)
    if any(entry.parts[1:2] == (assignment,) for entry in entries):
        lessons = lessons | {e.parts[1] for e in entries if _is_timestamp(e) and len(e.parts) == 3}
    for student, own in by_student.items():
        if assignment is not None:
            own = _without_other_assignments(own, assignment, lessons)
        stamps = [entry.first_line() or "(empty)" for entry in own if _is_timestamp(entry)]
        # Several stamps may be for different assignments. Joined, they are reported as unreadable.
        time = " or ".join(stamps)
        for entry in own:
            filename = "" if _is_timestamp(entry) or entry.is_folder else "/".join(entry.parts[1:])
            yield Claim(entry, student, student, filename, time)


def _without_other_assignments(own: list[Entry], assignment: str, lessons: set[str]) -> list[Entry]:
    """Leave out what nbgrader collected for other assignments, but keep work that is misfiled."""
    stamped = {entry.parts[1] for entry in own if _is_timestamp(entry) and len(entry.parts) == 3}
    others = stamped & lessons
    if any(entry.parts[1] == assignment and _is_file(entry) for entry in own):
        others = lessons
    kept = [entry for entry in own if entry.parts[1] not in others - {assignment}]
    has_work = any(_is_file(e) or (e.is_checkpoints and e.parts[1] == assignment) for e in kept)
    return kept if has_work or not others else []


def _is_timestamp(entry: Entry) -> bool:
    return entry.parts[-1] == "timestamp.txt" and len(entry.parts) <= 3


# On a tie the first wins, and Canvas's pattern is the loosest.
_READERS: dict[str, Callable[[list[Entry]], Iterator[Claim]]] = {
    MOODLE: _moodle,
    BLACKBOARD: _blackboard,
    BRIGHTSPACE: _brightspace,
    CANVAS: canvas_claims,
}
