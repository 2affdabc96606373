"""Reads whose each file is from the names in a Canvas download, of an assignment or a quiz.

In NAME_[LATE_]USER_UPLOAD_FILE, the name may end in a number and the file may start with one. So
`team_1_101_9001_a.ipynb` can be read in two ways, and the rest of the download must tell which.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import PurePosixPath

from regcourse.lms.entries import Claim, Entry

_ID = r"[1-9]\d{0,17}"
_WORK = rf"_(?:(?P<upload>{_ID})_(?P<file>.+)|(?P<page>text\.html|link\.html))"
_ANONYMOUS = re.compile(rf"(?P<late>LATE_)?(?P<id>(?P<name>anon_[A-Za-z0-9]+)){_WORK}")
_NAMED = re.compile(rf"(?P<name>.*?)_(?P<late>LATE_)?(?P<id>{_ID}){_WORK}")
_NUMBERED_NAME = re.compile(rf"(?P<name>.*?_{_ID})_(?P<id>{_ID}){_WORK}")
_QUIZ = re.compile(
    rf"(?!.*_\d+_\d+_.*_question_)(?P<name>[-\w]*?)(?P<id>{_ID})_question_\d+{_WORK}"
)
_DATE = re.compile(r"20\d\d_\d\d?_\d\d?_")
# Smaller numbers are far more often a group's than a user's.
_LEAST_USER_ID = 100


def canvas_claims(entries: list[Entry]) -> Iterator[Claim]:
    """The best reading of each name that Canvas could have written."""
    choices = [found for entry in entries if len(entry.parts) == 1 and (found := _readings(entry))]
    clear = [found[0] for found in choices if len(found) == 1]
    owners = {(reading.name, reading.lms_id) for reading in clear}
    uploads = [reading.upload for reading in clear if reading.upload]
    # One assignment's uploads are made within weeks, so their numbers lie close together.
    usual = range(min(uploads, default=0) // 2, max(uploads, default=0) * 2)
    names_of, users_of = _owners(reading for found in choices for reading in found)

    def choose(short: Claim, long: Claim) -> Claim:
        has_small_id = int(short.lms_id) < _LEAST_USER_ID
        could_be_long = not long.upload or long.upload > short.upload
        for fits_short, fits_long in (
            ((short.name, short.lms_id) in owners, (long.name, long.lms_id) in owners),
            (len(names_of[short.lms_id]) == 1, len(names_of[long.lms_id]) == 1),
            (short.upload in usual, long.upload in usual),
            (not could_be_long and not has_small_id, False),
            (False, could_be_long and has_small_id and len(users_of[short.name]) > 1),
        ):
            if fits_short != fits_long:
                return short if fits_short else long
        taken, other = (long, short) if has_small_id and could_be_long else (short, long)
        said = f"The file's name was read as Canvas user {taken.lms_id}"
        return replace(taken, doubt=f"{said}, but may mean {other.lms_id}.")

    return _kept_apart([choose(*found) if found[1:] else found[0] for found in choices])


def _readings(entry: Entry) -> list[Claim]:
    [filename] = entry.parts
    if match := _QUIZ.fullmatch(filename):
        # A quiz says nothing of lateness, and takes no files back.
        return [replace(_reading(entry, match), late=None, reply="")]
    match = _ANONYMOUS.fullmatch(filename) or _NAMED.fullmatch(filename)
    if match is None or _DATE.match(filename):
        return []
    longer = _NUMBERED_NAME.fullmatch(filename)
    if longer and longer["name"] == f"{match['name']}_{match['id']}":
        return [_reading(entry, match), _reading(entry, longer)]
    return [_reading(entry, match)]


def _reading(entry: Entry, match: re.Match[str]) -> Claim:
    user, upload, filename = match["id"], int(match["upload"] or 0), match["file"] or match["page"]
    # Canvas reads the first two all-digit pieces of a returned name as the user and the upload.
    # It shows the file under the name of that upload, so it must be of the same kind.
    label = "" if user.startswith("anon_") else "feedback_"
    kind = PurePosixPath(filename).suffix.lower()
    reply = f"{label}{user}_{upload}_feedback{kind}" if upload else ""
    name, late = match["name"] or user, bool(match.groupdict().get("late"))
    return Claim(entry, user, name, filename, late=late, upload=upload, reply=reply)


def _owners(readings: Iterable[Claim]) -> tuple[dict[str, set[str]], dict[str, set[str]]]:
    """The names that go with each user id, and the user ids that go with each name."""
    names_of, users_of = defaultdict(set), defaultdict(set)
    for reading in readings:
        names_of[reading.lms_id].add(reading.name)
        users_of[reading.name].add(reading.lms_id)
    return names_of, users_of


def _kept_apart(chosen: list[Claim]) -> Iterator[Claim]:
    """Never make one student of two names."""
    names_of, _ = _owners(chosen)
    for claim in chosen:
        if len(names_of[claim.lms_id]) > 1:
            doubt = f"Canvas user {claim.lms_id} has more than one name. Check whose work this is."
            claim = replace(claim, lms_id=f"{claim.name}_{claim.lms_id}", doubt=doubt)
        yield claim
