"""What a student is told about their work, whichever file or site will show it.

It is made of the handout, the student's own text, the checks' messages, the marks, and the worked
solutions of their own generated tasks. No test cell and no answer of the master is ever given to
it, so it has none to leak.
"""

import base64
import json
import re
from dataclasses import asdict, dataclass
from functools import cached_property, lru_cache
from typing import Any

from regcourse.model.assignment import Handout, Task
from regcourse.model.cells import is_code
from regcourse.model.errors import counted
from regcourse.model.pictures import inlined
from regcourse.model.result import TOTAL, UNDIAGNOSED, Result, Scorecard
from regcourse.reports.topics import Topics

LONGEST_ERROR = 200
HEADLINES = {
    "passed": "✔ Passed",
    "failed": "✘ Failed",
    "not attempted": "○ Not attempted",
    "marked": "✎ Marked by hand",
}


def duration(seconds: float) -> str:
    """Rounded up to a minute, as in "2 d 30 min"."""
    hours, minutes = divmod(-int(-seconds // 60), 60)
    amounts = zip((*divmod(hours, 24), minutes), ("d", "h", "min"), strict=True)
    return " ".join(f"{amount} {unit}" for amount, unit in amounts if amount)


class Check:
    """One test. `message` is a sentence or two, and `evidence` the values or error under it.

    `ruling` is the reason of a marker who overruled it.
    """

    def __init__(self, cell: str, task: Task, scorecard: Scorecard) -> None:
        outcome = scorecard.result.tests[cell]
        is_told = not outcome.passed and task.id in scorecard.result.answers
        self.name = cell.removeprefix(f"{task.id}_").replace("_", " ")
        self.status = "marked" if cell in scorecard.overridden else outcome.status
        self.score = round((scorecard.scores[cell] or 0) - scorecard.extra_credit.get(cell, 0), 4)
        self.points = task.points[cell]
        self.message, _, self.evidence = (outcome.message if is_told else "").partition("\n\n")
        self.diagnosis = outcome.diagnosis
        self.ruling = scorecard.reasons.get(cell, "")

    @property
    def reason(self) -> str:
        """For a summary, where a message that only points to the evidence would say nothing."""
        is_bare = self.diagnosis == "wrong-value" and self.evidence
        return "The result is wrong for a test's input." if is_bare else self.message


@dataclass(frozen=True)
class Loss:
    """Points that were lost for a known `cause`: a diagnosis, or the id of a rubric's item."""

    cause: str
    points: float
    message: str


class TaskFeedback:
    """One task of a scorecard. While it `is_held`, it has no rubric and no worked solution."""

    def __init__(self, task: Task, handout: Handout, scorecard: Scorecard, is_held: bool) -> None:
        result, variant = scorecard.result, scorecard.result.variants.get(task.id)
        self.task, self.title = task, title_of(task)
        self.statement = "\n\n".join(
            filter(None, [task.text, variant.statement if variant else ""])
        )
        self.answer = inlined(result.answers.get(task.id, ""), scorecard.pictures)
        self.is_code = is_code(handout.given[task.id])
        self.error = result.errors.get(task.id, "")

        self.state, self.score = scorecard.state(task), scorecard.earned(task)
        self.extra_credit = scorecard.extra(task)
        tested = [cell for cell in task.points if cell in result.tests and not task.free]
        self.checks = [Check(cell, task, scorecard) for cell in tested]
        self.judged = None if is_held else scorecard.rubric.get(task.id)
        self.comment = scorecard.comments.get(task.id, "")

        is_stuck = result.failures(task) and self.state != "full" and not variant
        self.hints = task.checks.hints if is_stuck else []
        self.solution = variant.solution if variant and not is_held else ""
        self.plot = variant.figure if variant else _comparison(task, result)

    @property
    def picture(self) -> str:
        """The plot as a data address. Drawing is slow, so only a lost question has one."""
        return data_address(self.plot) if self.plot and self.is_lost else ""

    @property
    def is_markdown(self) -> bool:
        """Whether its messages are Markdown. A check's have only backticks."""
        return self.task.withheld or self.judged is not None

    @property
    def is_lost(self) -> bool:
        return self.state not in ("full", "waiting")

    @property
    def losses(self) -> list[Loss]:
        losses = [
            Loss(check.diagnosis, check.points - check.score, check.message)
            for check in self.checks
            if check.score < check.points and check.diagnosis not in UNDIAGNOSED
        ]
        if self.judged:
            losses += [Loss(i.id, i.points, f"Missed: {i.text}") for i in self.judged.missed]
            deductions = (item for item in self.judged.met if item.points < 0)
            losses += [Loss(i.id, -i.points, f"Deducted: {i.text}") for i in deductions]
        return losses if self.state in ("partial", "zero") else []

    @property
    def remarks(self) -> list[str]:
        """Plain sentences on the points that no check and no rubric explains."""
        said = ["Everyone who handed in gets these points."] if self.task.free else []
        for check in self.checks:
            if check.ruling:
                score = f"{check.score:g} of {check.points:g}"
                said.append(f"Your marker set “{check.name}” to {score}: {check.ruling}")
        if self.extra_credit:
            said.append(f"This includes {counted(self.extra_credit, 'point')} of extra credit.")
        return said

    @property
    def reasons(self) -> list[str]:
        """Why points were lost, with what many checks share said once."""
        if not self.is_lost:
            return []
        if self.state == "blank":
            return ["Not attempted."]
        if self.judged:
            reasons = [loss.message for loss in self.losses]
            if self.judged.adjustment < 0:
                reasons.append(f"Your marker took off {counted(-self.judged.adjustment, 'point')}.")
        else:
            lost = [c for c in self.checks if c.score < c.points and c.status != "marked"]
            reasons = [check.reason for check in lost if check.message]
            if lost and self.error:
                reasons = [f"Your cell raised `{_headline(self.error)}`."]
        if not reasons and not any(check.ruling for check in self.checks):
            return ["Marked by hand."]
        return list(dict.fromkeys(reasons))


def _headline(error: str) -> str:
    """An error's kind and first words, without the line of code above them."""
    said = re.sub(r"^Line \d+:.*\n", "", error).partition("\n")[0]
    return said.replace("`", "'")[:LONGEST_ERROR]


def data_address(plot: dict[str, Any]) -> str:
    """The address of a problem's figure, which is the PNG itself."""
    return _drawn(json.dumps(plot))


@lru_cache(maxsize=256)
def _drawn(plot: str) -> str:
    from helpers.problems.plots import Plot

    png = Plot.from_dict(json.loads(plot)).png()
    return f"data:image/png;base64,{base64.b64encode(png).decode()}"


def title_of(task: Task) -> str:
    return task.title or f"`{task.id}`"


def _comparison(task: Task, result: Result) -> dict[str, Any] | None:
    """What a wrong answer drew, over the right picture."""
    from helpers.checks.pictures import compare

    drawn = [each.curves for each in result.failures(task) if each.curves]
    plot = compare(task.checks.picture, json.loads(drawn[0])) if drawn else None
    return asdict(plot) if plot else None


@dataclass(frozen=True)
class Feedback:
    """`name` is the student's, or those of everyone in the group.

    Worked solutions and rubrics are left out while others may be working, `held_until` a deadline.
    """

    name: str
    handout: Handout
    scorecard: Scorecard
    held_until: str = ""
    topics: Topics | None = None

    def links(self, question: TaskFeedback) -> list[list[tuple[str, str]]]:
        """For each topic in which it lost points, what to go over, and where on the site."""
        if not (self.topics and question.is_lost):
            return []
        task = question.task.id
        own = self.topics.of_task(task)
        lost = [self.topics.shown_by(task, loss.cause) or own for loss in question.losses] or [own]
        return [self.topics.links(topic) for topic in dict.fromkeys(lost) if topic]

    @cached_property
    def questions(self) -> list[TaskFeedback]:
        tasks = () if self.scorecard.result.problem else self.handout.tasks.values()
        is_held = bool(self.held_until)
        return [TaskFeedback(task, self.handout, self.scorecard, is_held) for task in tasks]

    @property
    def total(self) -> str:
        if self.scorecard.score is None:
            return "Your submission could not be graded, so it has no score."
        return f"{self.scorecard.score:g} of {self.handout.max_score:g} points"

    @property
    def notices(self) -> list[str]:
        """Plain sentences on what else decides the score."""
        scorecard = self.scorecard
        notices = []
        if scorecard.total is not None:
            notices.append(f"Your marker set this total: {scorecard.reasons[TOTAL]}")
        if problem := scorecard.result.problem:
            again = f"Ask your TA whether you can hand in {self.handout.name}.ipynb again."
            return [problem, *(notices or [again])]
        if scorecard.penalty:
            late, cost = duration(scorecard.seconds_late), counted(scorecard.penalty, "point")
            notices.append(f"Handed in {late} late, which cost {cost}.")
        if scorecard.result.extension:
            notices.append(f"Your extension of {duration(scorecard.result.extension)} is counted.")
        if scorecard.waiting:
            notices.append(
                f"Written answers not marked yet, and so not counted: {scorecard.waiting}."
            )
        if scorecard.flagged:
            notices.append("This score is provisional: your TA has still to look at your notebook.")
        if self.held_until:
            notices.append(f"Worked solutions and rubrics follow after {self.held_until}.")
        return notices
