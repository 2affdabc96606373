"""Writes the tables of scores, everyone's feedback and the class report."""

import bisect
import statistics
from collections import Counter
from dataclasses import replace
from pathlib import Path

from regcourse.lms.returns import NOTEBOOK, PAGE
from regcourse.lms.submissions import CANVAS, Submission
from regcourse.lms.tables import csv_bytes, spreadsheet_text
from regcourse.lms.teams import Team
from regcourse.model.assignment import Handout
from regcourse.model.errors import counted, listed
from regcourse.model.files import write_whole
from regcourse.model.result import TOTAL, Scorecard
from regcourse.reports.evidence.clues import Finding
from regcourse.reports.feedback import Feedback, duration, title_of
from regcourse.reports.feedback_notebook import feedback_notebook
from regcourse.reports.feedback_page import PAGES, feedback_page, feedback_summary
from regcourse.reports.quality import SMALLEST_CLASS, TaskQuality
from regcourse.reports.similar import highlighted
from regcourse.reports.teaching import Misunderstandings
from regcourse.reports.topics import Topics, address

GRADES, SCORES, REPORT, FEEDBACK = "grades.csv", "scores.csv", "report.html", "feedback"
BINS = 10
LOW_SHARE = 0.5
_PLACE_FOR_WORK = b"<!-- work -->"


class ReportRow:
    """A student's line in grades.csv. In a group, `submission` may be another member's."""

    def __init__(
        self, member: Submission, team: Team, work: Submission, scorecard: Scorecard
    ) -> None:
        self.member, self.submission = member, work
        self.scorecard, self.score = scorecard, scorecard.score
        in_gradebook = scorecard.name if member.student == work.student else ""
        self.name = " ".join(member.known_as or ()).strip() or in_gradebook or member.name
        status = "review" if scorecard.flagged else "graded"
        self.status = "unreadable" if self.score is None else status
        self.late, timing = _lateness(work, scorecard)
        self.note = _note(team, work, scorecard, timing)

    def is_low(self, lesson: Handout) -> bool:
        """It leaves out the answers that are not yet marked."""
        marked = [cell for cell, score in self.scorecard.scores.items() if score is not None]
        most = sum(lesson.points[cell] for cell in marked)
        return (
            self.scorecard.before_penalty < LOW_SHARE * most and not self.scorecard.result.problem
        )


def _note(team: Team, work: Submission, scorecard: Scorecard, timing: list[str]) -> str:
    result = scorecard.result
    notes = [result.problem, *result.all_doubts]
    if scorecard.flagged and not result.all_doubts and not scorecard.set_aside:
        notes.append("Flagged in formgrader.")
    notes += [*scorecard.set_aside, *result.notes, *work.notes]
    if scorecard.total is not None:
        notes.append(f"The total was set by hand: {scorecard.reasons[TOTAL]}")
    if len(team.members) > 1 or team.own:
        best = f", the best of {len(team.work)} submissions" if len(team.work) > 1 else ""
        notes.append(f"Group work, graded as {work.student}{best}.")
    notes += timing
    if scorecard.waiting:
        notes.append(f"Written answers still to be marked: {scorecard.waiting}.")
    return " ".join(filter(None, notes))


def _lateness(work: Submission, scorecard: Scorecard) -> tuple[str, list[str]]:
    """The cell for grades.csv, and the sentences for the note."""
    extension = scorecard.result.extension
    notes = [f"Has an extension of {duration(extension)}."] if extension else []
    if scorecard.seconds_late:
        late = duration(scorecard.seconds_late)
        cost = f", which costs {counted(scorecard.penalty, 'point')}" if scorecard.penalty else ""
        return late, [*notes, f"Late by {late}{cost}."]
    if work.late and not (extension and (work.submitted or scorecard.result.seconds_late)):
        return "yes", [*notes, "Late, according to the LMS."]
    return "", notes


class ClassReport:
    """Takes one submission at a time, writes its feedback, and keeps only what the report shows."""

    def __init__(self, lesson: Handout, out: Path, root: Path, held_until: str = "") -> None:
        self.lesson, self.out, self._root, self._held_until = lesson, out, root, held_until
        self.rows: list[ReportRow] = []
        self.summaries: dict[str, str] = {}
        self._panels: dict[str, bytes] = {}
        self._readable: list[Scorecard] = []
        self._topics = Topics(root)
        self._misunderstandings = Misunderstandings(self._topics)

    @property
    def waiting(self) -> int:
        return sum(scorecard.waiting for scorecard in self._readable)

    def add(self, team: Team, work: Submission, scorecard: Scorecard, notebook: Path) -> None:
        """`notebook` is where the work lies as it ran."""
        kept = replace(scorecard, pictures={})
        rows = [ReportRow(member, team, work, kept) for member in team.members]
        names = listed([row.name for row in rows], 12)
        feedback = Feedback(names, self.lesson, scorecard, self._held_until, self._topics)
        files = {PAGE: feedback_page(feedback).encode(errors="replace")}
        if work.layout == CANVAS:
            files[NOTEBOOK] = feedback_notebook(feedback)
        summary = feedback_summary(feedback).encode(errors="replace").decode()
        for row in rows:
            for suffix, content in files.items():
                write_whole(self.out / FEEDBACK / f"{row.member.student}{suffix}", content)
            bisect.insort(self.rows, row, key=lambda row: row.member.student)
            self.summaries[row.member.student] = summary
        if self._held_until:
            feedback = replace(feedback, held_until="")
        self._panels[work.student] = self._panel(rows[0], feedback, notebook)
        if feedback.questions:
            self._readable.append(kept)
            known = [name for row in rows for name in (row.name, row.member.student)]
            known += [scorecard.result.student_id, *scorecard.result.names]
            self._misunderstandings.add(feedback.questions, known)

    def _panel(self, row: ReportRow, feedback: Feedback, notebook: Path) -> bytes:
        is_inside = notebook.is_relative_to(self._root)
        shown = notebook.relative_to(self._root) if is_inside else notebook
        panel = PAGES.get_template("work.html").render(
            work=row.submission,
            feedback=feedback,
            note=row.note,
            page=f"{FEEDBACK}/{row.member.student}{PAGE}",
            notebook=shown.as_posix() if notebook.exists() else "",
            notebook_link=address(notebook, self.out),
        )
        return panel.encode(errors="replace")

    def write(
        self, remarks: list[str], warnings: list[str], findings: list[Finding], terms: str = ""
    ) -> None:
        """Write the tables, and the report with the `remarks` and `warnings` on the whole run."""
        self._write_tables()
        scores = [row.score for row in self.rows if row.score is not None]
        full = self.lesson.max_score or 1
        bins = Counter(min(int(BINS * score / full), BINS - 1) for score in scores)
        order = ("unreadable", "review", "graded")
        attention = [
            row
            for row in self.rows
            if row.status != "graded" or row.is_low(self.lesson) or row.scorecard.set_aside
        ]
        tasks, quality = self.lesson.tasks.items(), TaskQuality(self.lesson, self._readable)
        page = PAGES.get_template(REPORT).render(
            lesson=self.lesson,
            titles={name: title_of(task) for name, task in tasks},
            rows=self.rows,
            everyone=sorted(self.rows, key=lambda row: row.name.casefold()),
            waiting=self.waiting,
            statuses=Counter(row.status for row in self.rows),
            scores=scores,
            median=statistics.median(scores or [0]),
            mean=statistics.fmean(scores or [0]),
            bins=[bins[number] for number in range(BINS)],
            states={name: Counter(s.state(task) for s in self._readable) for name, task in tasks},
            teams=len(self._readable),
            misunderstandings=self._misunderstandings.costliest(),
            links=lambda topic: self._topics.links(topic, self.out),
            has_site=bool(self._topics.site),
            figures=list(quality.figures()),
            faults=list(quality.faults()),
            has_thin_variants=quality.has_thin_variants,
            smallest_class=SMALLEST_CLASS,
            attention=sorted(attention, key=lambda row: (order.index(row.status), row.score or 0)),
            terms=terms,
            remarks=remarks,
            warnings=warnings,
            findings=findings,
            highlighted=highlighted,
        )
        # The panels stay bytes: as one string, a single maths letter would quadruple their size.
        before, _, after = page.encode(errors="replace").partition(_PLACE_FOR_WORK)
        panels = map(self._panels.__getitem__, sorted(self._panels))
        write_whole(self.out / REPORT, b"".join([before, *panels, after]))

    def _write_tables(self) -> None:
        grades = ["student status score max_score note name late penalty waiting".split()]  # noqa: SIM905
        scores = [["student", *self.lesson.tasks]]
        for row in self.rows:
            student, full = row.member.student, _number(self.lesson.max_score)
            texts = map(spreadsheet_text, (row.note, row.name))
            timing = (row.late, _number(row.scorecard.penalty), str(row.scorecard.waiting))
            grades.append([student, row.status, _number(row.score), full, *texts, *timing])
            earned = map(row.scorecard.settled, self.lesson.tasks.values())
            scores.append([student, *map(_number, earned)])
        write_whole(self.out / GRADES, csv_bytes(grades))
        write_whole(self.out / SCORES, csv_bytes(scores))


def _number(points: float | None) -> str:
    return "" if points is None else f"{points:g}"
