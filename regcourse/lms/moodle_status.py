"""Reads what Moodle's worksheet says of a submission: whether it is a draft, and how late."""

import re
from dataclasses import replace
from datetime import datetime, tzinfo

from regcourse.lms.entries import printable
from regcourse.lms.submissions import Person, Submission
from regcourse.lms.timestamps import read_length, read_time

# `submissionstatus_submitted` in Moodle's language packs. Any other status is left to the TA.
_SUBMITTED = {
    "submitted for grading",
    "consegnato per la valutazione",
    "enviado para avaliação",
    "enviado para calificar",
    "opdracht ingestuurd om te beoordelen",
    "remis pour évaluation",
    "submetido para avaliação",
    "zur bewertung abgegeben",
}


def says_submitted(status: str) -> bool:
    return _parts(status)[0] in _SUBMITTED


def _parts(status: str) -> list[str]:
    return [part.strip("- ") for part in " ".join(status[:300].casefold().split()).split(" - ")]


def extended_until(status: str, timezone: tzinfo | None) -> datetime | None:
    """In every language, an extension is some words, a colon and a time."""
    times = (read_time(part.partition(": ")[2], timezone) for part in _parts(status)[1:])
    return next(filter(None, times), None)


def with_status(
    submission: Submission, person: Person | None, timezone: tzinfo | None
) -> Submission:
    """Add what the person's row says under "Status" and "Last modified (submission)"."""
    if person is None or person.status is None:
        doubt = "The worksheet has no status for this work, so it may be a draft, or late."
        return submission.doubted(doubt)
    state, *remarks = _parts(person.status)
    status, time = printable(" ".join(person.status[:300].split())), person.time
    # Lateness and extensions come with a number in every language; "Graded" and the like do not.
    numbered = [remark for remark in remarks if re.search(r"\d|\blate\b", remark)]
    lengths = [read_length(each[:-5]) if each.endswith(" late") else None for each in numbered]
    spans = list(filter(None, lengths))
    doubts = []
    if state.startswith("draft"):
        doubts.append("Moodle holds this work as a draft, which the student has not submitted.")
    elif state not in _SUBMITTED:
        doubts.append(f"Moodle's status is {status!r}. Check that the work was submitted in time.")
    elif None in lengths:
        doubts.append(f"Moodle's status is {status!r}. Check for lateness or an extension.")
    if spans or not doubts:
        seconds = sum(span.total_seconds() for span in spans)
        submission = replace(submission, late=bool(spans), seconds_late=seconds)
    if submission.submitted is None and time not in ("", "-"):
        moment = read_time(time[:300], timezone)
        submission = replace(submission, submitted=moment, time_unreadable=moment is None)
    return replace(submission.doubted(*doubts), timed_by=f"{time} {submission.seconds_late}")
