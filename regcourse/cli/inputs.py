"""Gathers all that a run of `regcourse grade` rests on. Whatever is given is remembered."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path
from zoneinfo import ZoneInfo

from regcourse.assign.course import Course
from regcourse.lms.arrangements import COLUMNS, Arrangement, arrangements_table, read_arrangements
from regcourse.lms.class_list import ClassList
from regcourse.lms.exports import read_gradebook
from regcourse.lms.gradebook import ScoreColumn
from regcourse.lms.intake import collect
from regcourse.lms.submissions import BLACKBOARD, FOLDERS, MOODLE, Submission
from regcourse.lms.teams import Teams
from regcourse.marks.records import Records
from regcourse.marks.remembered import LONGEST_EXTENSION, STILL_WORKING
from regcourse.model.assignment import Key
from regcourse.model.errors import CourseError, listed
from regcourse.model.files import private_folder, write_whole
from regcourse.model.student import Student
from regcourse.model.terms import GradingTerms
from regcourse.notebooks.provenance import require_current

ARRANGEMENTS = "arrangements"
_NO_WORKSHEET = (
    "Drafts and lateness cannot be seen without Moodle's grading worksheet: its zip holds drafts, "
    "which were graded like submitted work. Give the worksheet with --gradebook."
)


@dataclass(frozen=True)
class Options:
    """The arguments of `regcourse grade`."""

    assignment: str
    source: Path
    out: Path
    course: Path
    gradebook: Path | None
    column: str | None
    arrangements: Path | None
    timezone: ZoneInfo | None
    overwrite: bool
    jobs: int
    no_isolation: bool


class Inputs:
    """Nothing that was given is stored until all of it has been read and found to agree."""

    def __init__(
        self, options: Options, course: Course, key: Key, records: Records, unpack_to: Path
    ) -> None:
        self.options, self.course, self.key, self.records = options, course, key, records
        self._remembered = records.remembered
        table = course.root / ARRANGEMENTS / f"{key.name}.csv"
        copy = table.with_name(f"{key.name}.export")
        self.remarks: list[str] = []
        self.warnings: list[str] = []
        zone = options.timezone or self._remembered.timezone()
        export = options.gradebook or (copy if copy.exists() else None)
        self.export = read_gradebook(export, zone) if export else None
        kept = read_arrangements(table) if table.exists() else []
        given = read_arrangements(options.arrangements) if options.arrangements else []
        self.intake = collect(options.source, unpack_to, timezone=zone, assignment=key.name)
        require_current(key, {each.student: each.paths for each in self.intake.submissions})
        records.register()
        terms = replace(self._remembered.terms(), timezone=zone)
        self.column = self._choose_column(key.name, terms)

        registered = records.students()
        here = {each.student for each in self.intake.submissions}
        earlier = [self._earlier(registered[s]) for s in sorted(records.stamps().keys() - here)]
        submissions = self.intake.submissions + earlier
        self.people = ClassList(submissions, self.export, kept + given, registered)
        rows, changes = self.people.amended(kept, given)
        self.teams = Teams(self.people, rows, terms)
        self.work = [work for team in self.teams.all for work in team.work]
        self._require_a_clock(terms)

        given_export = options.gradebook.read_bytes() if options.gradebook else None
        self.is_same_export = copy.exists() and copy.read_bytes() == given_export
        if given or given_export:
            private_folder(course.root / ARRANGEMENTS)
        if given:
            write_whole(table, arrangements_table(rows))
        if given_export:
            write_whole(copy, given_export)
        self._remember(terms)
        self._remark(rows, changes)

    def _earlier(self, student: Student) -> Submission:
        layout, name = self.intake.layout, student.name or student.id
        return Submission(student.id, name, layout=layout, lms_id=student.id, origin="earlier")

    def _choose_column(self, name: str, terms: GradingTerms) -> ScoreColumn | None:
        if not (self.export and (self.options.gradebook or self.options.column)):
            return None
        if self.options.column:
            return self.export.column(self.options.column, in_part=True)
        return self.export.column(terms.column or name)

    def _require_a_clock(self, terms: GradingTerms) -> None:
        timed = [work.submitted for work in self.work if work.submitted]
        if terms.due and not all(moment.tzinfo for moment in timed):
            raise CourseError(
                f"The work is due {terms.in_local_time(terms.due)}, but the times of hand-in name "
                "no zone. Which is it? Say so once, as in --timezone America/Vancouver."
            )
        if terms.late and not terms.due and timed and self.intake.layout != MOODLE:
            raise CourseError(
                "Late work has a cost, but there is no due date. Set `due` in the homework's file, "
                "and run `regcourse assign` again."
            )

    def _remember(self, terms: GradingTerms) -> None:
        if terms.timezone:
            self._remembered.set_term("timezone", terms.timezone.key)
        if self.export and self.column:
            titles = [column.title for column in self.export.columns]
            is_enough = titles.count(self.column.title) == 1
            self._remembered.set_term(
                "column", self.column.title if is_enough else self.column.header
            )
        elif self.options.column:
            self._remembered.set_term("column", self.options.column)
        granted = self.export.extensions if self.export else {}
        lengths = [terms.since_due(moment) for moment in granted.values() if terms.due]
        longest = max([self.teams.longest_extension, *lengths]).total_seconds()
        working = [name for name, moment in granted.items() if moment > datetime.now(UTC)]
        working += self.teams.still_working
        self._remembered.keep({LONGEST_EXTENSION: longest, STILL_WORKING: working})

    def _remark(self, rows: list[Arrangement], changes: list[str]) -> None:
        layout, table = self.intake.layout, f"{ARRANGEMENTS}/{self.key.name}.csv"
        self.remarks += [f"Arranged for {change}." for change in changes]
        if self.options.arrangements:
            self.remarks.append(
                f"Everyone else's extensions and groups are as last given, in {table}. To take one "
                "away, give that student a row with the cell empty."
            )
        elif rows:
            self.remarks.append(f"Extensions and groups are as last given, in {table}.")
        unknown = list(self.people.unknown.values())
        self.remarks += unknown[:20]
        if unknown[20:]:
            self.remarks.append(f"So it is with {len(unknown) - 20} more in {table}.")
        if unread := sorted({column for row in rows for column in row.cells} - {*COLUMNS}):
            self.remarks.append(
                f"These columns of the arrangements are not read: {listed(unread)}."
            )
        work = [each for each in self.work if each.origin == "download"]
        untimed = [w.student for w in work if not (w.submitted or w.timed_by) and w.late is None]
        if untimed and layout != MOODLE and self._remembered.charges_for_lateness:
            self.remarks.append(f"Taken to be on time, with no time given: {listed(untimed, 20)}.")
        if not self.export and layout == MOODLE:
            self.warnings.append(_NO_WORKSHEET)
        if not self.export and self.key.handout.is_personal and layout not in (FOLDERS, BLACKBOARD):
            self.warnings.append(
                "The typed ids cannot be checked without the class list. Give it with --gradebook."
            )
