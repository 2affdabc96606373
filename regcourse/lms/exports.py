"""Recognises each LMS's gradebook export: who is in each row, and what an upload needs."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import tzinfo
from functools import partial
from pathlib import Path

from regcourse.lms.entries import printable
from regcourse.lms.gradebook import Fields, Gradebook, ScoreColumn
from regcourse.lms.moodle_status import says_submitted
from regcourse.lms.roster import squeeze
from regcourse.lms.submissions import BLACKBOARD, BRIGHTSPACE, CANVAS, MOODLE, Person, split_name
from regcourse.lms.tables import Row, read_table, spreadsheet_text
from regcourse.model.errors import CourseError

_NUMBER = r"\d+(?:[.,]\d+)*"
_PARTICIPANT = re.compile(r"(\D+?)\s*(\d+)")
# A dash, or a year and then a time of day, in any language.
_MOODLE_TIME = re.compile(r"-|.{0,50}\d{4}\D.{0,30}\d\D{1,3}\d\d\D{0,10}")
_END_OF_LINE = "End-of-Line Indicator"
_MAX_COLUMNS = 10_000
_MAX_HEADER_LENGTH = 1_000
_MAX_NAME_LENGTH = 100


def read_gradebook(path: Path, timezone: tzinfo | None = None) -> Gradebook:
    """Read an export from Canvas, Moodle, Blackboard or Brightspace."""
    export = read_table(path, _recognise)
    if export is None:
        raise CourseError(
            f"{path} has none of the headers of a gradebook export: Student and ID (Canvas), "
            "Identifier and Grade (Moodle's grading worksheet), Username and a column ending in "
            "|NUMBER (Blackboard), or Username or OrgDefinedId and a Points Grade column "
            "(Brightspace)."
        )
    if not export.people:
        raise CourseError(f"{path} lists no students.")
    return replace(export, path=path, timezone=timezone)


def _recognise(header: Row, below: Sequence[Row]) -> Gradebook | None:
    """Read the rows below `header`, if it is the header of an export."""
    if len(header.cells) > _MAX_COLUMNS or max(map(len, header.cells)) > _MAX_HEADER_LENGTH:
        return None
    for read in (_canvas, _brightspace, _blackboard, _moodle):
        if export := read(header, below):
            for person in export.people:
                person.row.must_fit(header)
            return export
    return None


def _find(header: Row, *names: str) -> list[int]:
    """The columns with these names, in the order of the names."""
    squeezed = [squeeze(cell) for cell in header.cells]
    return [squeezed.index(squeeze(name)) for name in names if squeeze(name) in squeezed]


def _copied(column: int, person: Person) -> str:
    text = person.row[column]
    # Canvas guards a name itself, as ="NAME". A lone dash stands for nothing.
    return text if re.fullmatch(r'="([^"]|"")*"|-', text) else spreadsheet_text(text)


def _fields(header: Row, *names: str, missing: str | None = None) -> Fields:
    """Copy the columns with these names. One that is absent is left out, or holds `missing`."""
    fields: Fields = {}
    for name in names:
        if found := _find(header, name):
            fields[name] = partial(_copied, found[0])
        elif missing is not None:
            fields[name] = lambda _: missing
    return fields


def _fields_at(header: Row, *columns: int) -> Fields:
    """Copy these columns under their own headers, which are in another language."""
    return {header[column]: partial(_copied, column) for column in columns}


def _person(row: Row, lms_id: str, names: list[int], logins: list[int]) -> Person:
    name = " ".join(word for column in names for word in row[column][:_MAX_NAME_LENGTH].split())
    known_as = tuple(row[c][:_MAX_HEADER_LENGTH].removeprefix("#") for c in logins if row[c])
    real_name = split_name(printable(name))
    if len(names) == 2 and all(row[column] for column in names):
        first, last = (printable(row[column][:_MAX_NAME_LENGTH]) for column in names)
        real_name = first, last
    return Person(lms_id, printable(name), known_as, row=row, real_name=real_name)


def _last_name_first(person: Person) -> Person:
    last, comma, first = person.name.rpartition(", ")
    return replace(person, real_name=(first, last)) if comma else person


def _columns_matching(header: Row, pattern: str, maximum: str) -> list[ScoreColumn]:
    columns = []
    for index in range(len(header.cells)):
        if match := re.fullmatch(pattern, header[index], re.IGNORECASE | re.DOTALL):
            points = re.search(maximum, match["details"] or "", re.IGNORECASE)
            columns.append(ScoreColumn(index, header[index], match[1], points[1] if points else ""))
    return columns


def _canvas(header: Row, below: Sequence[Row]) -> Gradebook | None:
    ids = _find(header, "ID")
    names = _find(header, "Student") or _find(header, "FirstName", "LastName")
    if not (ids and names):
        return None
    logins = _find(header, "SIS Login ID", "SIS User ID", "Integration ID", "ID")
    labelled = (r for r in below if "pointspossible" in (squeeze(r[c][:40]) for c in names))
    points = next(labelled, None)
    people = [
        _person(row, re.sub(r"[.,]0+$", "", row[ids[0]]), names, logins)
        for row in below
        if row is not points and any(row[column] for column in logins)
    ]
    if len(names) == 1:
        people = list(map(_last_name_first, people))
    not_scores = names + logins + _find(header, "Section", "Root Account")
    columns = []
    for index in range(len(header.cells)):
        maximum = points[index] if points else ""
        is_total = re.search(r"(current|final) (score|points|grade)", header[index], re.IGNORECASE)
        if header[index] and index not in not_scores and not is_total and "(" not in maximum:
            title = re.sub(r"\s*\(\d+\)$", "", header[index])
            columns.append(ScoreColumn(index, header[index], title, maximum))
    # Canvas finds these by position, and knows only some selections of them.
    if _find(header, "Student"):
        fields = _fields(header, "Student")
    else:
        fields = _fields(header, "LastName", "FirstName", missing="")
    fields["ID"] = lambda person: person.id
    if len(_find(header, "SIS User ID", "SIS Login ID")) == 2:
        fields |= _fields(header, "SIS User ID", "SIS Login ID", "Integration ID", "Root Account")
    else:
        fields |= _fields(header, "SIS Login ID")
    fields |= _fields(header, "Section", missing="")
    return Gradebook(CANVAS, header, people, columns, fields)


def _brightspace(header: Row, below: Sequence[Row]) -> Gradebook | None:
    logins = _find(header, "Username", "OrgDefinedId")
    pattern = r"(.+?)[\s_]+Points[\s_]+Grade\s*(?P<details><.*>)?"
    columns = _columns_matching(header, pattern, rf"Max[\s_]*Points\W*({_NUMBER})")
    if not logins or not (columns or _find(header, _END_OF_LINE)):
        return None
    names = _find(header, "First Name", "Last Name")
    rows = [row for row in below if any(row[column] for column in logins)]
    # Every student's row has a #, before an id or at its end. A row of totals has none.
    marked = [r for r in rows if "#" in "".join(r.cells) or any(r[column] for column in names)]
    people = [_person(row, "", names, logins) for row in marked or rows]
    ids = _fields(header, "OrgDefinedId", "Username")
    return Gradebook(BRIGHTSPACE, header, people, columns, ids, {_END_OF_LINE: lambda _: "#"})


def _blackboard(header: Row, below: Sequence[Row]) -> Gradebook | None:
    pattern = r"(.+?)\s*(?P<details>\[[^\[]*\])?\s*\|\s*\d+"
    columns = _columns_matching(header, pattern, f"({_NUMBER})")
    usernames, names = _find(header, "Username"), _find(header, "First Name", "Last Name")
    fields = _fields(header, "Last Name", "First Name", "Username", "Student ID")
    if columns and not usernames and not names and columns[0].index > 2:
        # In another language, the export still opens with last name, first name and username.
        usernames, names = [2], [1, 0]
        fields = _fields_at(header, 0, 1, 2)
    if not (columns and usernames):
        return None
    logins = usernames + _find(header, "Student ID")
    people = [_person(row, row[usernames[0]], names, logins) for row in below if row[usernames[0]]]
    return Gradebook(BLACKBOARD, header, people, columns, fields)


def _moodle(header: Row, below: Sequence[Row]) -> Gradebook | None:
    named = _find(header, "Identifier")
    first = next((index for index in range(len(header.cells)) if header[index]), 0)
    identifier = named[0] if named else first
    numbered = [(row, found) for row in below if (found := _participant(row[identifier]))]
    rows = [row for row, _ in numbered]
    if named and (grades := _find(header, "Grade")):
        if _find(header, "Scale"):
            raise CourseError("the assignment is graded on a scale. Set it to points in Moodle.")
        grade, maxima, names = grades[0], _find(header, "Maximum grade"), _find(header, "Full name")
        status, time = _find(header, "Status"), _find(header, "Last modified (submission)")
        groups = _find(header, "Group")
        title, before = "Grade", _fields(header, "Identifier", "Full name")
        # Moodle compares this time with its own, and so spares marks given since the export.
        after = _fields(header, "Last modified (grade)", missing="-")
    elif maxima := _translated_maximum(header, rows, identifier):
        grade = maxima[0] - 1
        # Groups, markers and dates may stand between the status and the grade.
        status = [c for c in range(grade) if any(says_submitted(row[c]) for row in rows)]
        status = status or [grade - 1]
        groups = list(range(status[0] + 1, grade))
        # With anonymous marking there are no names.
        names = [identifier + 1] if status[0] > identifier + 1 else []
        *time, graded = _translated_times(header, rows, maxima[0])
        title, before = header[grade], _fields_at(header, identifier, *names)
        after = _fields_at(header, graded)
    else:
        return None
    logins = [c for c in range(grade) if any("@" in row[c] for row in rows) and c not in names]
    logins += _find(header, "ID number", "Username", "Email address")
    people = [
        replace(
            _person(row, found[2], names, [*logins, identifier]),
            groups=tuple(row[column] for column in groups),
            status=row[status[0]] if status else None,
            time=row[time[0]] if time else "",
        )
        for row, found in numbered
    ]
    maximum = rows[0][maxima[0]] if rows and maxima else ""
    column = ScoreColumn(grade, title, title, maximum)
    return Gradebook(MOODLE, header, people, [column], before, after)


def _participant(cell: str) -> re.Match[str] | None:
    return _PARTICIPANT.fullmatch(cell) if len(cell) <= _MAX_NAME_LENGTH else None


def _translated_times(header: Row, rows: list[Row], maximum: int) -> list[int]:
    """The columns for when the submission and the grade last changed. The first may be absent."""
    later = range(maximum + 1, len(header.cells))
    found = [c for c in later if all(_MOODLE_TIME.fullmatch(row[c]) for row in rows)]
    if not found:
        raise CourseError(
            "no column says when each grade last changed, which Moodle needs in an upload. "
            "Use the worksheet as Moodle wrote it."
        )
    return found[:2]


def _translated_maximum(header: Row, rows: list[Row], identifier: int) -> list[int]:
    """Moodle translates its headers, but always writes the grade, one maximum, then yes or no."""
    if not rows or re.search(r"\d", header[identifier]):
        return []
    found = [
        column
        for column in range(identifier + 3, len(header.cells) - 2)
        if header[column - 1]
        and all(
            re.fullmatch(rf"({_NUMBER})?", row[column - 1])
            and re.fullmatch(_NUMBER, row[column])
            and row[column] == rows[0][column]
            and re.fullmatch(r"\D+", row[column + 1])
            for row in rows
        )
    ]
    return found if len(found) == 1 else []
