"""The safeguards as nbgrader's own extensions. `nbgrader_config.py` names them."""

import atexit
import csv
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

import nbformat
from nbconvert.exporters import Exporter, NotebookExporter
from nbgrader.api import Gradebook
from nbgrader.coursedir import CourseDirectory
from nbgrader.plugins import ExportPlugin
from traitlets import default

from regcourse.assign.course import Course
from regcourse.cli.make_handout import MakeHandout as MakeHandout
from regcourse.grade.judge import Judge
from regcourse.lms.tables import spreadsheet_text
from regcourse.marks.marks import read_marks
from regcourse.marks.records import Records
from regcourse.marks.remembered import Remembered
from regcourse.marks.tables import TABLES
from regcourse.model.assignment import Key
from regcourse.model.errors import CourseError, Unreadable
from regcourse.model.result import TOTAL, Result
from regcourse.model.student import Student
from regcourse.reports.feedback import Feedback
from regcourse.reports.feedback_page import feedback_page
from regcourse.reports.topics import Topics

Resources = dict[str, Any]
Converted = tuple[Any, Resources]


@dataclass
class _Run:
    """What one run of a converter needs for one assignment, made once for all the students."""

    converter: Any
    course: Course
    key: Key

    def records(self) -> closing[Records]:
        return closing(Records(self.course.directory, self.key))

    def student(self, student_id: str) -> Student:
        with self.records() as records:
            known = records.students(student_id)
        return known.get(student_id, Student(student_id, other_ids="review"))

    @cached_property
    def judge(self) -> Judge:
        sandbox = self.course.sandbox((), self.course.config.IsolatedExecute.get("no_isolation"))
        if sandbox.warning:
            self.converter.log.warning(sandbox.warning)
        while _warm:
            _warm.pop().close()
        _warm.append(judge := Judge(self.key, self.course.limits, sandbox))
        atexit.register(judge.close)
        judge.try_master()
        return judge


_warm: list[Judge] = []


@lru_cache(maxsize=1)
def _run_of(converter: Any, name: str) -> _Run:
    course = Course(converter.coursedir, converter.config)
    return _Run(converter, course, course.key(name))


class ReadSubmission(NotebookExporter):
    """Grades a submission and saves its result. The preprocessors get the notebook as it ran."""

    def from_filename(self, filename: str, resources: Any = None, **kw: Any) -> Converted:
        run = _run_of(self.parent, resources["nbgrader"]["assignment"])
        student, path = resources["nbgrader"]["student"], Path(filename)
        if path == run.course.autograded(run.key.name, student):  # nbgrader's second pass.
            return super().from_filename(filename, resources, **kw)
        graded = run.judge.grade({path: path.name}, run.course.recogniser, run.student(student))
        with run.records() as records:
            records.register()
            saved, handed_in = records.attempts(student)[student]
            graded.result.extension = saved.extension if saved else 0
            scorecard = records.save(student, graded.result, "", handed_in)
        for note in graded.result.notes:
            self.log.info("%s: %s", student, note)
        for doubt in graded.result.doubts:
            self.log.warning("%s is flagged for review: %s", student, doubt)
        for sentence in scorecard.set_aside:
            self.log.warning("%s: %s", student, sentence)
        if graded.notebook is None:
            raise Unreadable(graded.result.problem)
        return self.from_notebook_node(nbformat.from_dict(graded.notebook), resources, **kw)


class FeedbackPage(Exporter):
    """Makes `nbgrader generate_feedback` write the same page as `regcourse grade`."""

    @default("file_extension")
    def _file_extension_default(self) -> str:
        return ".html"

    def from_filename(self, filename: str, resources: Any = None, **kw: Any) -> Converted:
        run = _run_of(self.parent, resources["nbgrader"]["assignment"])
        student = resources["nbgrader"]["student"]
        with run.records() as records:
            scorecard = records.scorecard(student)
            if scorecard is None:
                raise CourseError(f"{student} has no result. Run `nbgrader autograde` first.")
            held = records.remembered.solutions_held_until()
        if held:
            self.log.warning(
                "Worked solutions and rubrics are held back: generate the feedback again after %s.",
                held,
            )
        name, topics = scorecard.name or student, Topics(run.course.root)
        page = feedback_page(Feedback(name, run.key.handout, scorecard, held, topics))
        return page, resources | {"output_extension": self.file_extension}


class CsvExport(ExportPlugin):
    """nbgrader's columns, with names kept as text, and no score where nothing was graded."""

    COLUMNS = (
        *("assignment", "duedate", "timestamp", "student_id", "last_name", "first_name", "email"),
        *("raw_score", "late_submission_penalty", "score", "max_score"),
    )

    def export(self, gradebook: Gradebook) -> None:
        directory = CourseDirectory(config=self.config)
        TABLES.create_all(gradebook.db.connection())
        students = _chosen(gradebook.students, "id", self.student)
        with open(self.to or "grades.csv", "w", newline="", encoding="utf-8") as file:
            table = csv.DictWriter(file, self.COLUMNS)
            table.writeheader()
            for assignment in _chosen(gradebook.assignments, "name", self.assignment):
                submissions = {each.student_id: each for each in assignment.submissions}
                remembered = Remembered(gradebook.db, directory, assignment.name)
                totals = read_marks(
                    gradebook.db, assignment=assignment.name, cell=TOTAL, kind="mark"
                )
                shared = {"duedate": assignment.duedate, "max_score": assignment.max_score}
                for student in students:
                    texts = {
                        "assignment": assignment.name,
                        "student_id": student.id,
                        **{n: getattr(student, n) for n in ("last_name", "first_name", "email")},
                    }
                    row = {name: spreadsheet_text(text or "") for name, text in texts.items()}
                    is_overruled = any(mark.value is not None for mark in totals[student.id][-1:])
                    scores = _scores(submissions.get(student.id), remembered, is_overruled)
                    table.writerow(row | shared | scores)


def _chosen(rows: list[Any], attribute: str, wanted: list[Any]) -> list[Any]:
    return [row for row in rows if not wanted or getattr(row, attribute) in map(str, wanted)]


def _scores(submission: Any, remembered: Remembered, is_overruled: bool) -> dict[str, Any]:
    if submission is None:
        return {}
    grades = [grade for notebook in submission.notebooks for grade in notebook.grades]
    if all(grade.auto_score is None for grade in grades) and not is_overruled:
        return {"timestamp": submission.timestamp}
    penalty = submission.late_submission_penalty
    # Marks or terms may have changed since it was stored. An overruled total is stored as one.
    if submission.timestamp and submission.assignment.duedate and not is_overruled:
        _, penalty = remembered.late_cost(submission, Result(), submission.score)
    return {
        "timestamp": submission.timestamp,
        "raw_score": submission.score,
        "late_submission_penalty": penalty,
        "score": max(0.0, submission.score - penalty),
    }
