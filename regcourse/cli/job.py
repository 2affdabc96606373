"""A TA's whole job, from the LMS's download to the files that go back."""

from collections import Counter
from contextlib import ExitStack, closing

from filelock import FileLock, Timeout
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from regcourse.assign.course import Course
from regcourse.cli.attempts import Attempts, ranked_by_team
from regcourse.cli.inputs import Inputs, Options
from regcourse.cli.returning import RETURNED, UPLOAD, Returning
from regcourse.cli.shared import shown
from regcourse.grade.batch import Batch
from regcourse.grade.scratch import scratch_folder
from regcourse.marks.records import Records
from regcourse.model.errors import CourseError, listed
from regcourse.model.files import private_folder
from regcourse.model.result import Result
from regcourse.reports.changes import Makeup, changes, makeup_of
from regcourse.reports.evidence.findings import find_copying
from regcourse.reports.evidence.identity import with_clues
from regcourse.reports.report import FEEDBACK, GRADES, REPORT, SCORES, ClassReport
from regcourse.reports.similar import SIMILAR, write_similar

SHOWN = 20
_WRITTEN = (GRADES, SCORES, REPORT, FEEDBACK, RETURNED, SIMILAR)
_LAST_RUN = "last run"


def run(options: Options, console: Console) -> None:
    course = Course.load(options.course)
    key = course.key(options.assignment)
    _protect_originals(options, course)
    with ExitStack() as stack:
        stack.enter_context(_lock(course, console))
        unpacked = stack.enter_context(scratch_folder())
        private = (options.source, options.out, options.gradebook, options.arrangements, unpacked)
        sandbox = course.sandbox(filter(None, private), options.no_isolation)
        if sandbox.warning:
            console.print(sandbox.warning, style="yellow")
        else:
            console.print(f"Students' code runs in {sandbox.name}.")
        records = stack.enter_context(closing(Records(course.directory, key)))
        inputs = Inputs(options, course, key, records, unpacked)
        # A folder that holds other things too hides only what is written here.
        is_shared = options.out.exists() and any(options.out.iterdir())
        private_folder(options.out, *((*_WRITTEN, f"{UPLOAD}.*") if is_shared else ()))
        job = _Job(inputs)
        console.print(shown(job.terms))
        job.grade(Batch(key, course.recogniser, course.limits, sandbox), console)
        job.finish([sandbox.warning] if sandbox.warning else [], console)


def _lock(course: Course, console: Console) -> FileLock:
    """All of a course's assignments share one gradebook, so one run goes at a time."""
    lock = FileLock(private_folder(course.root / course.directory.autograded_directory) / ".lock")
    try:
        lock.acquire(blocking=False)
        lock.release()
    except Timeout:
        console.print("Another `regcourse grade` is running in this course. Waiting for it to end.")
    return lock


def _protect_originals(options: Options, course: Course) -> None:
    written = [options.out / name for name in _WRITTEN]
    written += [
        *options.out.glob(f"{UPLOAD}.*"),
        course.root / course.directory.autograded_directory,
    ]
    for original in filter(None, (options.source, options.gradebook, options.arrangements)):
        for path in written:
            first, second = original.resolve(), path.resolve()
            if first.is_relative_to(second) or second.is_relative_to(first):
                raise CourseError(
                    f"Grading writes {path}, which would change {original}. Keep the submissions "
                    "and the gradebook export apart from what is written."
                )


class _Job:
    def __init__(self, inputs: Inputs) -> None:
        key, records = inputs.key, inputs.records
        self._inputs, self._key, self._records = inputs, key, records
        self.terms = records.remembered.terms_in_words()
        self._returning = Returning(inputs)
        out, root = inputs.options.out, inputs.course.root
        self._report = ClassReport(key.handout, out, root, self._returning.held_until)
        self._before = records.remembered.get(_LAST_RUN) or self._makeups_as_saved()
        self._now: dict[str, Makeup] = {}
        self._results: dict[str, Result] = {}
        self._set_aside: list[str] = []
        self._attempts = Attempts(inputs)

    def _makeups_as_saved(self) -> dict[str, Makeup]:
        """For scores that nbgrader's commands, or format 2, left with no record of a run."""
        alone = (team.work[0].student for team in self._inputs.teams.all if not team.work[1:])
        saved = ((s, self._records.scorecard(s)) for s in self._records.stamps().keys() & alone)
        return {s: makeup_of(s, card, self._key.handout) for s, card in saved if card}

    def grade(self, batch: Batch, console: Console) -> None:
        columns = (*Progress.get_default_columns(), MofNCompleteColumn())
        bar = Progress(*columns, console=console, transient=True, disable=not console.is_terminal)
        scorecards = self._attempts.scorecards(batch)
        with bar, closing(scorecards):
            tracked = bar.track(scorecards, len(self._inputs.work), description="Grading")
            for team, ranked in ranked_by_team(self._inputs.teams.all, tracked):
                work, best = ranked[0]
                self._results[work.student] = best.result
                self._set_aside += [f"{work.student}: {sentence}" for sentence in best.set_aside]
                makeup = makeup_of(work.student, best, self._key.handout)
                self._now |= {member.student: makeup for member in team.members}
                if team.is_in_download:
                    notebook = self._inputs.course.autograded(self._key.name, work.student)
                    self._report.add(team, work, best, notebook)
                    self._returning.add(team, ranked)

    def finish(self, warnings: list[str], console: Console) -> None:
        report, inputs, out = self._report, self._inputs, self._inputs.options.out
        absent = {
            w.student for team in inputs.teams.all if not team.is_in_download for w in team.work
        }
        findings = with_clues(find_copying(self._key, self._results), self._attempts.borrowed)
        findings = [each for each in findings if {*each.students} - absent]
        write_similar(findings, out)
        members = {each.student: each for team in inputs.teams.all for each in team.members}
        remarks = [
            f"Changed since the last run: {members[student].called}: {change}."
            for student, change in changes(self._before, self._now)
        ]
        lists = {
            "Files that belong to nobody": inputs.intake.strays,
            "Graded earlier, but not in this download or its grades.csv": sorted(absent),
            "Older here than the attempt already graded, which stands": self._attempts.superseded,
        }
        remarks += [f"{title}: {'; '.join(names)}." for title, names in lists.items() if names]
        remarks += inputs.remarks + self._returning.write(report) + sorted(self._set_aside)
        report.write(remarks, warnings + inputs.warnings, findings, terms=self.terms)
        makeups = {student: list(each) for student, each in (self._before | self._now).items()}
        self._records.remembered.keep({_LAST_RUN: makeups})
        if findings:
            remarks.append(
                f"Evidence of copying, which has changed no score: {len(findings)} to look at, in "
                f"{REPORT} and {SIMILAR}."
            )
        console.print(self._headline(), style="bold")
        for line in [*self._troubles(), *remarks]:
            console.print(shown(line))
        names = [GRADES, SCORES, REPORT, f"{FEEDBACK}/", *self._returning.written]
        console.print(f"Wrote {', '.join(names)} in {out}.")
        for warning in inputs.warnings:
            console.print(warning, style="yellow")

    def _headline(self) -> str:
        counts, fresh = Counter(row.status for row in self._report.rows), self._attempts.fresh
        handed_in = sum(work.origin == "download" for work in self._inputs.work)
        return (
            f"{self._key.name}: {counts['graded']} graded, {counts['review']} to review, "
            f"{counts['unreadable']} unreadable ({fresh} new or changed, {handed_in - fresh} as "
            "before)."
        )

    def _troubles(self) -> list[str]:
        rows = self._report.rows
        troubled = [row for row in rows if row.status != "graded"]
        lines = [f"  {row.status}: {row.member.student}. {row.note}" for row in troubled[:SHOWN]]
        if troubled[SHOWN:]:
            lines.append(f"  The report has {len(troubled) - SHOWN} more.")
        if late := [row.member.student for row in rows if row.late]:
            lines.append(f"Late: {listed(late, SHOWN)}.")
        if waiting := self._report.waiting:
            lines.append(f"Written answers waiting: {waiting}.")
        return lines
