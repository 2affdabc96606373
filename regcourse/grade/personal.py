"""The part of grading that generated tasks add: whether an answer is right, and what it was."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from helpers import problems
from helpers.checks import values
from helpers.checks.forms import form_of, verdict_of
from helpers.checks.verdicts import Fault
from regcourse.model.assignment import Handout, Key, Task
from regcourse.model.errors import listed
from regcourse.model.result import Variant
from regcourse.model.steps import StepResult
from regcourse.notebooks.handouts import Copy
from regcourse.notebooks.variants import redrawn

MOST_VALUES = 100


def restated(copy: Copy, handout: Handout, student: str) -> Iterator[str]:
    """A doubt if the handout that the student worked from set them other numbers than the key's."""
    origin = copy.origin(handout.name)
    if origin and (changed := redrawn(origin, handout, student)):
        yield f"Their handout set another variant than the key has, for {listed(changed)}."


def _given(did: StepResult, task: Task, student: str) -> list[Any]:
    """A problem's values, or the numbers that a twist's function gave for the visible cases."""
    check = task.variant_of(student).check
    try:
        if task.withheld:
            return list(problems.read_answer(form_of(**check.settings), did.returned[0]))
        results = (values.as_numbers(each, 0) for each in did.returned[: len(check.cases)])
        return [number for each in results for number in each.ravel()[:MOST_VALUES].tolist()]
    except (Fault, LookupError, ValueError):
        return []


def _tests(key: Key, ran: Mapping[str, StepResult]) -> Iterator[tuple[Task, str]]:
    for task in key.handout.generated:
        for part in task.points if task.id in key.private else ():
            if (cell := key.handout.given[part]["id"]) in ran:
                yield task, cell


def judged(ran: dict[str, StepResult], key: Key, student: str) -> dict[str, StepResult]:
    """A withheld task's test passes any answer of the right form. Here that meets the right one."""
    for task, cell in _tests(key, ran):
        if task.withheld and (outcome := ran[cell].outcome) and outcome.passed:
            form = form_of(**task.variant_of(student).check.settings)
            solution = key.private[task.id][task.variant_number(student)]
            found = problems.judge(form, solution, _given(ran[cell], task, student))
            if not found:
                ran[cell] = replace(ran[cell], outcome=verdict_of(found))
    return ran


def second_guesses(
    quick: Mapping[str, StepResult], real: Mapping[str, StepResult], key: Key, student: str
) -> Iterator[str]:
    """Two runs must not be two guesses at an answer that is withheld."""
    for task, cell in _tests(key, real):
        first, second = (_given(run[cell], task, student) for run in (quick, real))
        if task.withheld and first and second and first != second:
            both = f"{values.show(first)} and {values.show(second)}"
            yield f"{task.id} was run twice, and gave two answers: {both}."


def variants_of(ran: Mapping[str, StepResult], key: Key, student: str) -> dict[str, Variant]:
    variants = {}
    for task, cell in _tests(key, ran) if student or not key.handout.is_personal else ():
        number, own = task.variant_number(student), task.variant_of(student)
        statement = "\n\n".join(filter(None, [own.statement, own.after]))
        solution, given = key.private[task.id][number].solution, _given(ran[cell], task, student)
        variants[task.id] = Variant(number, statement, solution, given, own.figure)
    return variants
