"""One assignment's part of the gradebook.

Scores follow from the results and the marks alone. nbgrader's own rows only mirror them, for
formgrader: `_read` takes in what was typed there, and `write` brings them up to date.
"""

import contextlib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any, NamedTuple

import sqlalchemy as sql
from nbgrader import api, utils
from nbgrader.coursedir import CourseDirectory
from sqlalchemy.orm import contains_eager

from regcourse.marks.marks import EVERYONE, AnswerVersion, Mark, Marks, read_marks, write_marks
from regcourse.marks.mirror import Mirror, take_in_typed
from regcourse.marks.remembered import Remembered
from regcourse.marks.scheme import scheme_of, stored_scheme, write_cells
from regcourse.marks.tables import MARKS, PICTURES, RESULTS, open_gradebook, upsert
from regcourse.marks.work import GradedWork, full_name
from regcourse.model.assignment import Key
from regcourse.model.errors import CourseError
from regcourse.model.pictures import STORED
from regcourse.model.result import TOTAL, Result, Scorecard
from regcourse.model.student import Student, distinct

_NOTEBOOK, _WHOLE = api.SubmittedNotebook, api.SubmittedAssignment
# Building a statement takes longer than running it, so those for every student are built once.
_EVERYONES = (
    sql.select(_NOTEBOOK, RESULTS.c.result)
    .join(_NOTEBOOK.assignment)
    .join(_WHOLE.student)
    .outerjoin(RESULTS, RESULTS.c.submitted_notebook_id == _NOTEBOOK.id)
    .where(_WHOLE.assignment_id == sql.bindparam("assignment"))
    .where(_NOTEBOOK.notebook_id == sql.bindparam("notebook"))
    .options(contains_eager(_NOTEBOOK.assignment).contains_eager(_WHOLE.student))
    .execution_options(populate_existing=True)
)
_ONE_STUDENTS = _EVERYONES.where(_WHOLE.student_id == sql.bindparam("student"))
# It changes no row, and keeps other writers out until the commit.
_LOCK = sql.delete(MARKS).where(sql.false())


class Attempt(NamedTuple):
    """A student's saved result, and its time of hand-in in UTC."""

    result: Result | None = None
    handed_in: datetime | None = None


class Records:
    def __init__(self, directory: CourseDirectory, key: Key) -> None:
        self._key, self._gradebook = key, open_gradebook(directory)
        self._db = self._gradebook.db
        self._db().expire_on_commit = False
        self.remembered = Remembered(self._db, directory, key.name)
        self._look()

    def close(self) -> None:
        self._gradebook.close()

    def _look(self) -> None:
        """Read the cells and the scheme as they were last registered, and the page's edits."""
        name = self._key.name
        query = self._db.query(api.Notebook).join(api.Assignment)
        self._notebook = notebook = query.filter(
            api.Notebook.name == name, api.Assignment.name == name
        ).one_or_none()
        if notebook is None:
            return
        self._mirror = Mirror(self._db, notebook, self._key.handout)
        self.scheme = stored_scheme(self._db, notebook, self._key)
        self._read_rubrics()

    def _read_rubrics(self) -> None:
        owner = {"assignment": self._key.name, "student": EVERYONE}
        self._edits = read_marks(self._db, **owner)[EVERYONE]
        self.rubrics = {
            cell: scheme.rubric.amended(self._edits_of(cell))
            for cell, scheme in self.scheme.items()
        }

    def _edits_of(self, cell: str) -> list[dict[str, Any]]:
        return [edit.value for edit in self._edits.history(cell, "item")]

    def _edit(self, cell: str, edits: list[dict[str, Any]], marker: str) -> None:
        marks = [Mark(cell, "item", edit, AnswerVersion(""), marker) for edit in edits]
        write_marks(self._db, marks, assignment=self._key.name, student=EVERYONE)

    def register(self) -> None:
        """Enter the key's cells. What was typed under the old ones is taken in first."""
        if self._notebook is None:
            self._gradebook.update_or_create_assignment(self._key.name)
            self._gradebook.update_or_create_notebook(self._key.name, self._key.name)
        self._look()
        self.remembered.register()
        old, new = self.scheme, scheme_of(self._key)
        everyone = self._read() if old != new else []
        for work in everyone:
            self._write_marks(work)
        for cell in old.keys() & new.keys():
            self._edit(cell, old[cell].rubric.carried(self._edits_of(cell), new[cell].rubric), "")
        write_cells(self._db, self._notebook, self._key)
        self._look()
        for work in self._read(take_in=False) if everyone else ():
            if work.has_result:
                self.write(work)
        self._db.commit()

    def amend(self, cell: str, edits: list[dict[str, Any]], marker: str) -> None:
        """Change a rubric's items, and rescore everyone."""
        works = self.works()
        given = {item.id: item.points for item in self.scheme[cell].rubric.items}
        self._edit(cell, [edit | {"over": given.get(edit["id"])} for edit in edits], marker)
        self._read_rubrics()
        for work in works:
            before, work.rubrics = work.shown(cell, "mark"), self.rubrics
            if work.shown(cell, "mark") != before:
                self.write(work)

    @contextlib.contextmanager
    def transaction(self) -> Iterator[None]:
        """Sees what formgrader and `regcourse grade` have written, and saves all or nothing."""
        scheme = self.scheme
        self._db.expire_all()
        try:
            if stored_scheme(self._db, self._notebook, self._key) != scheme:
                raise CourseError(
                    "The master has changed. Stop `regcourse mark`, and run it again."
                )
            self._look()
            yield
            self._db.commit()
        except BaseException:
            self._db.rollback()
            raise

    @property
    def id(self) -> str:
        """nbgrader's, or nothing if the assignment was never entered."""
        return self._notebook.id if self._notebook else ""

    def _select(self, student: str | None) -> list[Any]:
        """nbgrader's notebook and any stored result, for everyone who handed in or for one."""
        if self._notebook is None:
            return []
        query = _EVERYONES if student is None else _ONE_STUDENTS
        place = {"assignment": self._notebook.assignment_id, "notebook": self.id}
        return self._db.execute(query, place | {"student": student}).all()

    def stamps(self) -> dict[str, str]:
        """Map each student to the stamp that was saved with their result."""
        query = (
            sql.select(_WHOLE.student_id, RESULTS.c.stamp)
            .join(_WHOLE.notebooks)
            .join(RESULTS, RESULTS.c.submitted_notebook_id == _NOTEBOOK.id)
            .where(_NOTEBOOK.notebook_id == self.id)
        )
        return dict(self._db.execute(query).all())

    def attempts(self, student: str | None = None) -> defaultdict[str, Attempt]:
        """Everyone's, or one student's."""
        attempts: defaultdict[str, Attempt] = defaultdict(Attempt)
        for notebook, stored in self._select(student):
            whole, result = notebook.assignment, Result.from_json(stored) if stored else None
            attempts[whole.student_id] = Attempt(result, whole.timestamp)
        return attempts

    def students(self, only: str | None = None) -> dict[str, Student]:
        """Everyone in the gradebook, with the addresses and numbers that nbgrader was given."""
        query, refused = self._db.query(api.Student), self.refused_ids()
        return {
            each.id: Student(
                each.id,
                full_name(each),
                distinct([each.id, each.email, each.lms_user_id]),
                "review",
                refused.get(each.id, ""),
            )
            for each in (query.filter_by(id=only) if only else query)
        }

    def refused_ids(self) -> dict[str, str]:
        """Map each student who is to be graded on their own id to the id that they typed."""
        decided = read_marks(self._db, assignment=self._key.name, kind="refused id")
        return {student: marks[-1].value for student, marks in decided.items() if marks[-1].value}

    def pictures(self, text: str) -> dict[str, str]:
        """The data of those that a stored text names."""
        if not (names := STORED.findall(text)):
            return {}
        return dict(self._db.execute(sql.select(PICTURES).where(PICTURES.c.name.in_(names))).all())

    def scorecard(self, student: str) -> Scorecard | None:
        """Writes nothing."""
        for work in self._read(student):
            if work.has_result:
                return self._with_pictures(self.score(work))
        return None

    def works(self, student: str | None = None) -> list[GradedWork]:
        """Everyone's, or one student's, with whatever was typed in formgrader saved as marks."""
        works = [work for work in self._read(student) if work.has_result]
        for work in works:
            if work.saved < len(work.marks):
                self.write(work)
        return works

    def save(
        self,
        student: str,
        result: Result,
        stamp: str,
        handed_in: datetime | None,
        name: tuple[str, str] | None = None,
    ) -> Scorecard:
        """Take in the latest marks, and score the result with those that hold for it.

        The first and last `name` are for formgrader, and replace none that the gradebook has.
        """
        self._db.execute(_LOCK)  # Someone may be marking.
        self._read_rubrics()
        [work] = self._read(student, take_in=False) or [self._enter(student)]
        whole, before = work.notebook.assignment, work.result
        if not work.has_result:  # Whatever was typed before it had one was for this result.
            work.result = result
        take_in_typed(work)
        if (before.all_doubts, before.answers) != (result.all_doubts, result.answers):
            work.flagged = bool(result.all_doubts or (work.flagged and not before.all_doubts))
        whole.timestamp = utils.parse_utc(handed_in)
        # An extension that was granted in nbgrader stays, unless the table has had one.
        if result.extension or before.extension:
            has_due_date = self._notebook.assignment.duedate
            whole.extension = timedelta(seconds=result.extension) if has_due_date else None
        if name and not work.name:
            whole.student.first_name, whole.student.last_name = name
        self._db.flush()
        for picture, data in result.pictures.items():
            upsert(self._db, PICTURES, {"name": picture}, {"data": data})
        work.carry_over_pictures(result)
        work.result = replace(result, pictures={})
        row = {"submitted_notebook_id": work.id}
        upsert(self._db, RESULTS, row, {"stamp": stamp, "result": work.result.as_json()})
        scorecard = self._with_pictures(self.write(work))
        self._db.commit()
        return scorecard

    def _enter(self, student: str) -> GradedWork:
        """The work of a student who has none here yet."""
        owner = {"assignment_id": self._notebook.assignment_id, "student_id": student}
        whole = self._db.query(_WHOLE).filter_by(**owner).one_or_none() or _WHOLE(**owner)
        known = self._db.get(api.Student, student) or api.Student(id=student)
        marks = read_marks(self._db, assignment=self._key.name, student=student)[student]
        whole.student = known
        self._db.add(notebook := _NOTEBOOK(notebook_id=self.id, assignment=whole))
        return self._work(notebook, None, marks)

    def _work(self, notebook: Any, stored: Any, marks: Marks) -> GradedWork:
        return GradedWork(
            notebook=notebook,
            result=Result.from_json(stored) if stored else Result(),
            has_result=bool(stored),
            flagged=bool(notebook.flagged),
            marks=marks,
            saved=len(marks),
            scheme=self.scheme,
            rubrics=self.rubrics,
        )

    def _with_pictures(self, scorecard: Scorecard) -> Scorecard:
        text = "".join(scorecard.result.answers.values())
        return replace(scorecard, pictures=self.pictures(text))

    def score(self, work: GradedWork) -> Scorecard:
        scorecard = work.scorecard(self._key.handout)
        earned = scorecard.before_penalty
        late, penalty = self.remembered.late_cost(work.notebook.assignment, work.result, earned)
        if scorecard.total is not None:
            penalty = 0
        return replace(scorecard, seconds_late=late, penalty=penalty)

    def _read(self, student: str | None = None, take_in: bool = True) -> list[GradedWork]:
        if not (rows := self._select(student)):
            return []
        owner = {} if student is None else {"student": student}
        marks = read_marks(self._db, assignment=self._key.name, **owner)
        works = [
            self._work(each, stored, marks[each.assignment.student_id]) for each, stored in rows
        ]
        self._mirror.read(works)
        for work in works if take_in else ():
            take_in_typed(work)
        return works

    def _write_marks(self, work: GradedWork) -> None:
        new = work.marks[work.saved :]
        write_marks(self._db, new, assignment=self._key.name, student=work.student)
        work.saved += len(new)

    def write(self, work: GradedWork) -> Scorecard:
        """Save the work's new marks and its flag, and mirror its scores in nbgrader's rows."""
        self._write_marks(work)
        # A total that a person set never gives way unseen.
        work.flagged |= any(mark.cell == TOTAL for mark, _ in work.set_aside(self._key.handout))
        self._mirror.write(work)
        scorecard = self.score(work)
        # nbgrader has no place for a total, so the difference stands as its penalty.
        penalty = scorecard.before_penalty - (scorecard.score or 0)
        work.notebook.late_submission_penalty = round(penalty, 4) or None
        work.notebook.flagged = work.flagged
        return scorecard
