"""Reads and writes the instructor's small table of extensions, partners and groups."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from functools import partial
from pathlib import Path

from regcourse.lms.roster import words
from regcourse.lms.tables import Row, csv_bytes, read_table, spreadsheet_text
from regcourse.lms.timestamps import read_length, read_time
from regcourse.model.errors import CourseError
from regcourse.model.terms import GradingTerms

COLUMNS = ("extension", "late", "partner", "group")
_UNITS = re.compile(r"(week|day|hour|hr|minute|min)s?|d|h")
_SPOILT = re.compile(r"#[A-Z/0]+[!?]|\d[.,]\d+[Ee]\+\d+")
_NOTHING = re.compile(
    r"[-–—?./]*|#?n[/.]?a\.?|nan|null|nil|no(ne|body| one| partner| group| extension)?|false|"
    r"solo|alone|individual|self|tb[ad]|unassigned|ungrouped",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Arrangement:
    """One row. `cells` has its text under each of the table's columns, even where it is empty."""

    place: str
    student: str
    cells: dict[str, str]

    @property
    def partners(self) -> list[str]:
        return list(filter(None, map(str.strip, self.cells.get("partner", "").split(";"))))

    @property
    def group(self) -> str:
        return self.cells.get("group", "")

    @property
    def late(self) -> timedelta | None:
        text = self.cells.get("late")
        late = read_length(text) if text else None
        if text and late is None:
            raise CourseError(f"{self.place}: {text!r} is not a length such as `2 days` or `5 h`.")
        return late

    def extension(self, terms: GradingTerms) -> timedelta | None:
        if not (text := self.cells.get("extension")):
            return None
        if (length := read_length(text)) is not None:
            return length
        moment = read_time(text, terms.timezone, or_day=True)
        if moment is None and re.match(r"\d\d?[/-]\d\d?[/-]\d\d", text):
            cause = "does not say which number is the month. Write it as `2026-02-01 16:00`"
        elif moment is None:
            cause = "is neither a length such as `2 days`, nor a date such as `2026-02-01 16:00`"
        elif terms.due is None:
            cause = "is a new due date, but the assignment has none. Set `due`, or give a length"
        elif moment.tzinfo is None:
            cause = "names no time zone. Give one once, as in --timezone America/Vancouver"
        elif moment < terms.due:
            cause = f"is before the usual one, {terms.in_local_time(terms.due)}"
        else:
            return terms.since_due(moment)
        raise CourseError(f"{self.place}: the extension {text!r} {cause}.")


def read_arrangements(path: Path) -> list[Arrangement]:
    rows = read_table(path, partial(_rows, path.name))
    if rows is None:
        raise CourseError(
            f"{path}: it needs a header with `student` and at least one of `extension`, "
            "`partner`, `group` and `late`."
        )
    return rows


def arrangements_table(rows: Sequence[Arrangement]) -> bytes:
    columns = list(dict.fromkeys([*COLUMNS, *(column for row in rows for column in row.cells)]))
    lines = [[row.student, *(row.cells.get(column, "") for column in columns)] for row in rows]
    guarded = (map(spreadsheet_text, line) for line in [["student", *columns], *lines])
    return csv_bytes(guarded, "utf-8-sig")


def _kind(header: str) -> str:
    first, *rest = words(header) or [""]
    # "Student ID" and "Extension (days)" are ours. "Extension reason" is the instructor's own.
    if all(_UNITS.fullmatch(word) or re.fullmatch(r"id|in|login|name|\d+", word) for word in rest):
        return next((k for k in ("student", *COLUMNS) if first.rstrip("s0123456789") == k), "")
    return ""


def _rows(name: str, header: Row, below: list[Row]) -> list[Arrangement] | None:
    kinds = list(map(_kind, header.cells))
    if "student" not in kinds or not set(kinds) & set(COLUMNS):
        return None
    if twice := [kind for kind in kinds if kind not in ("", "partner") and kinds.count(kind) > 1]:
        raise CourseError(f"it has more than one column for {twice[0]!r}. Keep one.")
    rows = []
    for row in (row for row in below if words("".join(row.cells))):
        row.must_fit(header)
        cells: dict[str, str] = {}
        for column, kind in enumerate(kinds):
            if title := kind or header[column]:
                text = _tidied(row[column], kind, header[column])
                cells[title] = "; ".join(filter(None, [cells.get(title), text]))
        if not cells["student"]:
            raise CourseError(f"line {row.line} names no student.")
        if lost := [cells[kind] for kind in kinds if kind and _SPOILT.fullmatch(cells[kind])]:
            raise CourseError(f"line {row.line} has {lost[0]}, which a spreadsheet has spoilt.")
        if re.fullmatch("0+|x|y|yes|true", cells.get("group", ""), re.IGNORECASE):
            raise CourseError(
                f"line {row.line}: {cells['group']!r} may not be a group's name. Leave the cell "
                "empty for someone who works alone, and name each group, as in `Red` or `G0`."
            )
        rows.append(Arrangement(f"{name}, line {row.line}", cells.pop("student"), cells))
    return rows


def _tidied(cell: str, kind: str, title: str) -> str:
    text = re.sub(r"^'(?=[=+@-])", "", " ".join(unicodedata.normalize("NFKC", cell).split()))
    text = re.sub(r"^(\d+)[.,]0$", r"\1", text)  # pandas writes the id 102 as 102.0.
    if kind in COLUMNS and (_NOTHING.fullmatch(text) or (kind, text) == ("partner", "0")):
        return ""
    if kind in ("extension", "late") and re.fullmatch(r"[\d.,]+", text):
        return " ".join([text, *filter(_UNITS.fullmatch, words(title))])
    return text
