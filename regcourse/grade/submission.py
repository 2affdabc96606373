"""Grades one student's files against a key. Every route to a score comes through here.

The rule: no honest submission scores less than it would if its own cells were run from the top in
a real ipykernel, with the key's tests. A quick run comes first. Unless each loss in it is certain,
the file is run as it was saved in a real kernel too, and each test keeps its better outcome.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from regcourse.grade.certainty import is_certain
from regcourse.grade.connection import Stopwatch
from regcourse.grade.execution import execute
from regcourse.grade.identity import Identity, whose
from regcourse.grade.launchers import Launcher
from regcourse.grade.personal import judged, restated, second_guesses, variants_of
from regcourse.grade.results import result_of, with_outputs
from regcourse.grade.selection import steps_to_run
from regcourse.model.assignment import Key
from regcourse.model.cells import Notebook, new_notebook
from regcourse.model.errors import CourseError, Unreadable
from regcourse.model.result import Result
from regcourse.model.steps import Step, StepResult
from regcourse.model.student import ANYONE, Student
from regcourse.notebooks.handouts import Copy, lesson_metadata
from regcourse.notebooks.merge import match
from regcourse.notebooks.provenance import require_known
from regcourse.notebooks.rebuild import Rebuilt, rebuild
from regcourse.notebooks.recognition import Recogniser, choose
from regcourse.notebooks.variants import key_for


@dataclass(frozen=True)
class Graded:
    """A result, and the notebook as it ran, unless none could be read."""

    result: Result
    notebook: Notebook | None = None
    used_real_kernel: bool = False


def grade(
    key: Key,
    files: Mapping[Path, str],
    launcher: Launcher,
    recogniser: Recogniser,
    owner: Student = ANYONE,
) -> Graded:
    """`files` maps each file to its path as the student named it."""
    try:
        choice = choose(files, key, recogniser)
        require_known(choice.copy, key)
    except Unreadable as error:
        return Graded(Result(problem=str(error)))
    graded = grade_copy(key, choice.copy, launcher, owner)
    graded.result.notes[:0] = choice.notes
    graded.result.doubts[:0] = choice.doubts
    return graded


def grade_copy(key: Key, copy: Copy, launcher: Launcher, owner: Student = ANYONE) -> Graded:
    identity = whose(copy.cells, owner) if key.handout.is_personal else Identity()
    student, doubts = identity.graded_as, list(identity.doubts)
    key = key_for(key, student)
    rebuilt = rebuild(match(copy, key.handout), key)
    clock, quick = Stopwatch(), steps_to_run(rebuilt.steps, key.handout)
    ran = judged(execute(quick, key, launcher, clock), key, student)
    if again := _to_run_again(rebuilt, quick, ran, key):
        real = judged(execute(again, key, launcher, clock, real=True), key, student)
        doubts += second_guesses(ran, real, key, student)
        ran |= {step: max(did, ran.get(step, did), key=_worth) for step, did in real.items()}
    notebook = new_notebook(with_outputs(rebuilt.cells, ran), lesson_metadata(key.name))
    result = result_of(rebuilt, ran, key.handout)
    result.student_id, result.variants = student, variants_of(ran, key, student)
    result.foreign_id, result.notes = identity.foreign, [*identity.notes, *result.notes]
    result.doubts[:0] = [*doubts, *(restated(copy, key.handout, student) if key.private else ())]
    own_code = "\n".join(step.source for step in rebuilt.steps if step.is_own)
    has_lost = any(outcome.status == "failed" for outcome in result.tests.values())
    if has_lost and (doubt := launcher.sandbox.doubt_about(own_code)):
        result.doubts.insert(0, doubt)
        result.retry = True
    return Graded(result, notebook, bool(again))


def _to_run_again(
    rebuilt: Rebuilt, quick: list[Step], ran: dict[str, StepResult], key: Key
) -> list[Step]:
    """The file as it was saved, as far as the last test whose loss is not certain."""
    unproved = [
        position
        for position, step in enumerate(rebuilt.as_saved)
        if (outcome := ran.get(step.id, StepResult()).outcome)
        and not outcome.passed
        and not is_certain(step, quick, rebuilt.as_saved, ran, key.handout)
    ]
    return rebuilt.as_saved[: unproved[-1] + 1] if unproved else []


def _worth(did: StepResult) -> tuple[float, int]:
    """Of two failures that earn the same, the one that got as far as a value tells more."""
    if did.outcome is None or did.outcome.status == "not run" or did.stopped:
        return 0, 0
    return did.outcome.earned, 1 if did.outcome.error else 2


def try_master(key: Key, launcher: Launcher) -> None:
    """Refuse to go on if the master's own answers fail, since everyone's would."""
    result = grade_copy(
        key,
        Copy(key.solved, {"regcourse": {"version": key.handout.version}}, key.name, None),
        launcher,
    ).result
    for name, outcome in result.tests.items():
        if not outcome.passed and not key.handout.task_of[name].free:
            raise CourseError(
                f"The master's own answer fails {name}: mend that answer or that test. "
                f"{outcome.message}"
            )
