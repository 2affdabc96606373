"""One student's result and marks, and the scores that follow from them."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from nbgrader import api

from regcourse.marks.marks import AnswerVersion, Kind, Mark, Marks
from regcourse.marks.scheme import MarkScheme
from regcourse.model.assignment import Handout
from regcourse.model.cells import without_space
from regcourse.model.files import digest
from regcourse.model.pictures import STORED, replace_pictures
from regcourse.model.result import TOTAL, Result, Scorecard
from regcourse.model.rubric import Rubric


@dataclass
class GradedWork:
    """`notebook` is nbgrader's record of it. The first `saved` marks are on disk.

    `rows` are nbgrader's grades and comments, by table and cell. Work that nbgrader alone has
    graded has those and no result.
    """

    notebook: api.SubmittedNotebook
    result: Result
    has_result: bool
    flagged: bool
    marks: Marks
    saved: int
    scheme: MarkScheme
    rubrics: Mapping[str, Rubric]
    rows: dict[tuple[Any, str], Mapping[str, Any]] = field(default_factory=dict)

    @property
    def id(self) -> str:
        """It is random, and never changes."""
        return self.notebook.id

    @property
    def student(self) -> str:
        return self.notebook.assignment.student_id

    @property
    def name(self) -> str:
        return full_name(self.notebook.assignment.student)

    @property
    def known_as(self) -> list[str]:
        """The student's name and ids, and those of any partners."""
        names = [self.name, *self.result.names, self.student]
        return list(dict.fromkeys(filter(None, names)))

    def version(self, cell: str, kind: Kind = "mark") -> AnswerVersion:
        """What a mark given now would rest on."""
        result = self.result
        if kind == "refused id":
            return AnswerVersion("")
        if cell == TOTAL:
            answers = {task: without_space(text) for task, text in result.answers.items()}
            maximum = round(sum(each.maximum for each in self.scheme.values()), 4)
            return AnswerVersion(digest(result.files if result.problem else answers), maximum)
        if kind == "comment" or cell not in self.scheme:
            return AnswerVersion(result.answers.get(cell, ""))
        scheme, outcome = self.scheme[cell], ""
        if test := result.tests.get(cell):
            outcome = {0.0: "failed", 1.0: "passed"}.get(test.earned, f"{test.earned:g}")
        if result.problem and scheme.task not in result.answers:
            outcome = "unreadable"
        answer = result.answers.get(scheme.task, "")
        return AnswerVersion(answer, scheme.maximum, scheme.master, outcome)

    def value(self, cell: str, kind: Kind) -> Any:
        """The value that holds now."""
        if not self.marks.history(cell, kind):
            return None
        if kind == "mark" and cell in self.scheme and self.scheme[cell].free:
            return None
        return self.marks.value(cell, kind, self.version(cell, kind))

    def shown(self, cell: str, kind: Kind) -> Any:
        """That value as nbgrader's row holds it."""
        value = self.value(cell, kind)
        return self.rubrics.get(cell, Rubric(0)).score(value) if kind == "mark" else value

    def give(self, cell: str, kind: Kind, value: Any, marker: str = "formgrader") -> None:
        self.marks.append(Mark(cell, kind, value, self.version(cell, kind), marker))

    def set_aside(self, handout: Handout) -> list[tuple[Mark, str]]:
        """The marks in conflict, and those that do not hold and were not marked afresh, and why."""
        aside, marks = [], self.marks
        for (cell, kind), last in {(m.cell, m.kind): n for n, m in enumerate(marks)}.items():
            if cell in self.scheme and self.scheme[cell].free:
                continue
            known = handout.given if kind == "comment" else self.scheme
            version = self.version(cell, kind) if cell == TOTAL or cell in known else None
            claims = self.marks.claims(cell, kind, version)
            later = Marks(marks[last + 1 :]).history(cell, "mark")
            is_remarked = any(not mark.obstacle(self.version(cell)) for mark in later)
            if len(claims) > 1:
                aside.append((claims[0], "its markers disagree"))
            elif not claims and not is_remarked and marks[last].value is not None:
                aside += [(marks[last], why) for why in [marks[last].obstacle(version)] if why]
        return aside

    def scorecard(self, handout: Handout) -> Scorecard:
        """Before any late penalty."""
        card = Scorecard.automatic(handout, self.result)
        marked = {mark.cell for mark in self.marks}
        for cell in (name for name in (*handout.given, TOTAL) if name in marked):
            if comment := self.value(cell, "comment"):
                card.comments[cell] = comment
            mark = self.value(cell, "mark")
            if isinstance(mark, dict) and "reason" in mark:
                card.reasons[cell] = mark["reason"]
            if cell not in card.scores:
                continue
            if mark is not None:
                card.scores[cell] = self.shown(cell, "mark")
                card.overridden.add(cell)
            if isinstance(mark, dict) and "met" in mark and self.rubrics[cell].items:
                card.rubric[cell] = self.rubrics[cell].judge(mark)
            if (extra := self.value(cell, "extra credit")) and card.scores[cell] is not None:
                card.extra_credit[cell] = extra
                card.scores[cell] = extra + (card.scores[cell] or 0)
        return replace(
            card,
            set_aside=[sentence(*each) for each in self.set_aside(handout)],
            flagged=self.flagged,
            name=self.name,
            total=self.shown(TOTAL, "mark"),
        )

    def carry_over_pictures(self, result: Result) -> None:
        """Format 2 named no picture by its content. Its marks hold if the files are the same."""
        if result.files and self.result.files and result.files != self.result.files:
            return
        for task, old in self.result.answers.items():
            new = result.answers.get(task, "")
            if STORED.search(new) and not STORED.search(old) and _words(old) == _words(new):
                self.marks += [
                    replace(mark, version=replace(mark.version, answer=new))
                    for mark in self.marks
                    if mark.cell == task and mark.version.is_of(old)
                ]


def full_name(student: api.Student) -> str:
    return " ".join(filter(None, [student.first_name, student.last_name]))


def _words(text: str) -> str:
    return without_space(replace_pictures(text, lambda _: "![]"))


def sentence(mark: Mark, why: str) -> str:
    return f"The {mark} is set aside: {why}."
