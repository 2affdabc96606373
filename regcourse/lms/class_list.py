"""Resolves everyone whom a download, an export or a table names to one `Student` each."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from regcourse.lms.arrangements import COLUMNS, Arrangement
from regcourse.lms.gradebook import Gradebook
from regcourse.lms.roster import Roster, squeeze
from regcourse.lms.submissions import BLACKBOARD, FOLDERS, MOODLE, Person, Submission, student_ids
from regcourse.model.errors import CourseError, listed
from regcourse.model.student import Student, distinct


class ClassList:
    """`members` has a submission for each person, and `by_groups` those under a group's name.

    `registered` are the students as nbgrader's gradebook has them. `unknown` are those whom only
    the arrangements name, each with a remark that says so.
    """

    def __init__(
        self,
        submissions: Sequence[Submission],
        export: Gradebook | None,
        rows: Sequence[Arrangement],
        registered: Mapping[str, Student],
    ) -> None:
        self.members: dict[str, Submission] = {}
        self.by_groups: list[Submission] = []
        self.unknown: dict[str, str] = {}
        self.export, self._registered = export, registered
        self._roster = Roster[Student]()
        self._taken = {each.student for each in submissions}
        self._listed: dict[Person, str] = {}
        everyone = export.people if export else []
        named = {squeeze(row.student) for row in rows}
        labels = [row.group for row in rows] + [label for p in everyone for label in p.groups]
        groups = set(map(squeeze, labels)) - named - {""}
        for each in map(export.matched, submissions) if export else submissions:
            # Canvas files a group's work under its name, but with one member's id.
            is_own = each.layout != MOODLE and (each.person or squeeze(each.student) in named)
            if squeeze(each.name) in groups and not is_own:
                owner = registered.get(each.student, Student())
                self.by_groups.append(replace(each, owner=owner, fits=()))
            elif each.origin == "download" or each.person not in self._listed:
                self._enrol(export.with_status(each, each.person) if export else each)
        for person in everyone:
            if export and person not in self._listed:
                self._enrol_absent(person.key, person.label, export.layout, (person,))

    def _enrol_absent(self, lms_id: str, name: str, layout: str, fits: tuple[Person, ...]) -> str:
        """Give someone who handed nothing in a submission with no files, and return its id."""
        student = student_ids([lms_id])[lms_id]
        # A Moodle group's id may also be a participant's, and each needs a file of its own.
        while student in self._taken:
            student += "-member"
        self._taken.add(student)
        self._enrol(
            Submission(student, name, layout=layout, lms_id=lms_id, fits=fits, origin="roster")
        )
        return student

    def _enrol(self, each: Submission) -> None:
        person, known = each.person, self._registered.get(each.student, Student())
        # These name their files by login. The others use a number that no student knows.
        has_login = each.layout in (FOLDERS, BLACKBOARD)
        aliases = [*(person.aliases if person else ()), *known.aliases[1:], each.lms_id]
        if has_login and (not person or each.lms_id in person.aliases):
            aliases.insert(0, each.lms_id)
        owner = Student(
            each.student,
            person.name if person else each.name,
            distinct(aliases),
            "review" if self.export or has_login else "unchecked",
            known.refused_id,
        )
        self.members[each.student] = replace(each, owner=owner)
        self._roster.add(owner)
        if person:
            self._listed[person] = each.student

    @property
    def lms_groups(self) -> Iterator[tuple[str, str]]:
        """Moodle's worksheet may show groups although everyone hands in alone."""
        in_download = {squeeze(each.name) for each in self.by_groups}
        for person, student in self._listed.items():
            yield from ((student, g) for g in person.groups if squeeze(g) in in_download)

    def _find(self, text: str, place: str) -> str | None:
        found = [student.id for student in self._roster.called(text)]
        if len(found) > 1:
            raise CourseError(f"{place}: {text!r} fits {listed(found)}. Give one of these ids.")
        return next(iter(found), None)

    def student(self, text: str, place: str) -> str:
        """The id of whoever the instructor means by `text`."""
        if found := self._find(text, place):
            return found
        student = self._enrol_absent(text, text, FOLDERS, ())
        self.unknown[student] = f"{place}: {text} handed nothing in, or is misspelt."
        return student

    def partners(self, row: Arrangement) -> Iterator[str]:
        for text in row.partners:
            # A comma is either in one name, as in "Wu, Li", or between two people.
            names = [text] if self._find(text, row.place) else map(str.strip, text.split(","))
            yield from (self.student(name, row.place) for name in names if name)

    def amended(
        self, kept: Sequence[Arrangement], given: Sequence[Arrangement]
    ) -> tuple[list[Arrangement], list[str]]:
        """The kept rows with a new table's students and columns replaced, and what that changed."""
        old, new = defaultdict(list), defaultdict(list)
        for row in given:
            student = self.student(row.student, row.place)
            if self.export and (strangers := {student, *self.partners(row)} & self.unknown.keys()):
                name = self.members[min(strangers)].name
                raise CourseError(
                    f"{row.place}: {name!r} is in neither the download nor the gradebook."
                )
            new[student].append(row)
        for row in kept:
            old[self.student(row.student, row.place)].append(row)
        rows, changes = [], []
        for student in old | new:
            replaced = dict.fromkeys(new[student][0].cells if new[student] else (), "")
            now = [replace(row, cells=row.cells | replaced) for row in old[student]] + new[student]
            rows += [row for row in now if any(row.cells.values())]
            for column in COLUMNS:
                before, after = _text(old[student], column), _text(now, column)
                if before != after:
                    changes.append(f"{now[-1].student}: {column} {after} (was {before})")
        return rows, changes


def _text(rows: Sequence[Arrangement], column: str) -> str:
    return "; ".join(distinct(row.cells.get(column) for row in rows)) or "none"
