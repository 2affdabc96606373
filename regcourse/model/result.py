"""What grading found, and how a student stands once people have marked."""

from dataclasses import dataclass, field, replace
from typing import Any, Literal

from helpers.checks.verdicts import Verdict
from regcourse.model.assignment import Handout, Task
from regcourse.model.cells import Cell, is_answer, is_code
from regcourse.model.pictures import detached
from regcourse.model.rubric import Judged

# These say that an answer is wrong without saying how.
UNDIAGNOSED = frozenset({"", "error", "exception", "hidden", "stopped", "wrong-value"})

# In place of a cell's name, for a mark that concerns the whole submission.
TOTAL = ""
State = Literal["full", "partial", "zero", "blank", "waiting"]


@dataclass(frozen=True)
class Variant:
    """A generated task as one student had it. `statement` and `solution` are Markdown.

    `given` is what their answer returned, and `figure` a `helpers.problems.Plot` as a dictionary.
    """

    number: int
    statement: str
    solution: str
    given: list[Any]
    figure: dict[str, Any] | None = None


@dataclass
class Result:
    """All that is kept of a submission, as JSON, so a new field needs a default.

    With a `problem` it could not be graded. `answers` holds the text of each attempted task, and
    `errors` what its own cell raised. `notes` say what was repaired, and `doubts` what a person
    should look at. With `retry`, the machine may have cost points.
    """

    problem: str | None = None
    answers: dict[str, str] = field(default_factory=dict)
    errors: dict[str, str] = field(default_factory=dict)
    tests: dict[str, Verdict] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    retry: bool = False
    # The id that picked the `variants`, that id again if it is not the student's, and the start of
    # their code outside the answers.
    student_id: str = ""
    foreign_id: str = ""
    variants: dict[str, Variant] = field(default_factory=dict)
    other_code: str = ""
    # Of the attempt: a digest of its files, and what the LMS said of it.
    files: str = ""
    upload: int = 0
    seconds_late: float = 0
    extension: float = 0
    download_doubts: list[str] = field(default_factory=list)
    # Everyone for whom it counts, partners too, by whatever a marker might look them up.
    names: list[str] = field(default_factory=list)
    # The data of the answers' pictures, by name. Saving moves them to a table of their own.
    pictures: dict[str, str] = field(default_factory=dict)

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Result":
        tests = {name: Verdict(**outcome) for name, outcome in stored["tests"].items()}
        variants = {name: Variant(**each) for name, each in stored.get("variants", {}).items()}
        kept = {name: value for name, value in stored.items() if name != "key_reads"}  # Format 2.
        return replace(cls(**kept), tests=tests, variants=variants)

    def as_json(self) -> dict[str, Any]:
        tests = {name: vars(outcome) for name, outcome in self.tests.items()}
        variants = {name: vars(each) for name, each in self.variants.items()}
        return vars(self) | {"tests": tests, "variants": variants}

    def enter_answer(self, task: str, cells: list[Cell]) -> None:
        texts = []
        for cell in cells:
            text = cell["source"]
            if not is_code(cell):
                text, pictures = detached(text, cell)
                self.pictures |= pictures
            texts.append(text)
        self.answers[task] = "\n\n".join(dict.fromkeys(texts))

    @property
    def all_doubts(self) -> list[str]:
        return self.doubts + self.download_doubts

    def failures(self, task: Task) -> list[Verdict]:
        outcomes = [self.tests[part] for part in task.points if part in self.tests]
        return [outcome for outcome in outcomes if not outcome.passed]

    def status(self, task: Task) -> Literal["passed", "failed", "not attempted", "written"]:
        if task.kind == "written":
            return "written" if task.id in self.answers else "not attempted"
        statuses = {outcome.status for outcome in self.failures(task)}
        return "failed" if "failed" in statuses else "not attempted" if statuses else "passed"


@dataclass(frozen=True)
class Scorecard:
    """A student's result with the marks as they now stand. A waiting cell's score is None.

    `set_aside` names the marks and comments that were given to something that has since changed.
    `rubric` has an entry for each written task that was marked by its rubric, and `reasons` for
    each test that was overruled with one. `scores` include the `extra_credit`. A `total` is the
    score that a person set, whatever the rest comes to. `name` is the student's in the gradebook.
    """

    result: Result
    scores: dict[str, float | None]
    overridden: set[str] = field(default_factory=set)
    comments: dict[str, str] = field(default_factory=dict)
    set_aside: list[str] = field(default_factory=list)
    flagged: bool = False
    seconds_late: float = 0
    penalty: float = 0
    rubric: dict[str, Judged] = field(default_factory=dict)
    name: str = ""
    reasons: dict[str, str] = field(default_factory=dict)
    extra_credit: dict[str, float] = field(default_factory=dict)
    total: float | None = None
    pictures: dict[str, str] = field(default_factory=dict)

    @classmethod
    def automatic(cls, handout: Handout, result: Result) -> "Scorecard":
        """The scores before anyone has marked."""
        scores: dict[str, float | None] = dict.fromkeys(handout.points)
        for cell, points in () if result.problem else handout.points.items():
            if handout.task_of[cell].free:
                scores[cell] = points
            elif cell in result.tests:
                scores[cell] = round(points * result.tests[cell].earned, 4)
            elif is_answer(handout.given[cell]) and cell not in result.answers:
                scores[cell] = 0
        return cls(result, scores)

    @property
    def before_penalty(self) -> float:
        return sum(filter(None, self.scores.values()))

    @property
    def score(self) -> float | None:
        if self.total is not None or self.result.problem:
            return self.total
        return round(self.before_penalty - self.penalty, 4)

    @property
    def waiting(self) -> int:
        if self.total is not None or self.result.problem:
            return 0
        return list(self.scores.values()).count(None)

    def earned(self, task: Task) -> float:
        return round(sum(self.scores[part] or 0 for part in task.points), 4)

    def extra(self, task: Task) -> float:
        return sum(self.extra_credit.get(part, 0) for part in task.points)

    def settled(self, task: Task) -> float | None:
        """What the task has earned, or None while any of it waits for a score."""
        return None if None in map(self.scores.get, task.points) else self.earned(task)

    def state(self, task: Task) -> State:
        if self.settled(task) is None:
            return "waiting"
        earned = round(self.earned(task) - self.extra(task), 4)
        if earned >= task.max_score:
            return "full"
        if earned:
            return "partial"
        return "blank" if self.result.status(task) == "not attempted" else "zero"
