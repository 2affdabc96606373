"""The calls that a student meets in a lesson or a homework."""

import os
import sys

from helpers.checks import catalog, id_changes, rendering
from helpers.checks.calling import is_judging
from helpers.checks.personal import STUDENT, own_variant, tidy_id
from helpers.checks.pictures import show_picture
from helpers.checks.verdicts import CheckFailed, NotAttempted
from helpers.checks.visible_tests import judge


def load(name: str, packed: str) -> None:
    """Make the checks those of the handout `name`. Its first code cell calls this."""
    catalog.load(name, packed)
    id_changes.watch(name, catalog.exercises(name))


def check(name: str, part: str | None = None) -> None:
    """Check one part of the exercise `name`, or all of its parts, and say what was found.

    In JupyterLab a failure raises nothing, so Run All carries on. Under nbgrader it raises
    `CheckFailed`, since that is how nbgrader learns of it.
    """
    exercise = catalog.find(name)
    if part is not None and part not in exercise.parts:
        raise ValueError(f"{name} has no part {part!r}. Its parts are {', '.join(exercise.parts)}.")
    namespace = sys._getframe(1).f_globals
    for each in [part] if part else exercise.parts:
        verdict, printed = judge(exercise, each, namespace)
        if not is_judging():
            claim = exercise.parts[each].claim
            rendering.show_verdict(verdict, claim, printed, exercise.is_withheld)
            if each == list(exercise.parts)[-1]:
                show_picture(exercise, namespace)
            id_changes.log.record(verdict, namespace)
        if verdict.status != "passed" and "NBGRADER_EXECUTION" in os.environ:
            raise CheckFailed(verdict)


def show(name: str) -> None:
    """Show the generated task `name` as it is set for the notebook's `STUDENT`."""
    namespace, task = sys._getframe(1).f_globals, catalog.find(name)
    try:
        exercise = own_variant(task, namespace)
    except NotAttempted as reason:
        rendering.show_problem(f"**{reason}**")
        return
    if not exercise.variants:
        raise ValueError(f"{name} is the same for everyone, and its statement is in the text.")
    if len(task.variants) > 1:
        id_changes.log.announce(namespace)
        rendering.show_markdown(f"*This task is set for* `{tidy_id(namespace[STUDENT])}`.")
    (own,) = exercise.variants
    rendering.show_problem(own.statement, own.figure, own.after)


def hint(name: str) -> None:
    """Show the hints for the exercise `name`, folded so that they open one at a time."""
    rendering.show_hints(name, catalog.find(name).hints)


def progress(lesson: str) -> None:
    """Run every visible check of `lesson` on the answers as they now stand, and show a table."""
    namespace = sys._getframe(1).f_globals
    rows = []
    for exercise in catalog.exercises(lesson):
        verdicts = [judge(exercise, part, namespace)[0] for part in exercise.parts]
        telling = next((v for v in verdicts if v.status != "passed"), verdicts[0])
        earned = sum(exercise.parts[v.part].points for v in verdicts if v.status == "passed")
        points = sum(part.points for part in exercise.parts.values())
        rows.append((exercise.title, telling, earned, points))
    withheld = [exercise.name for exercise in catalog.exercises(lesson) if exercise.is_withheld]
    rendering.show_progress(rows, withheld)
    id_changes.log.announce(namespace, again=True)
