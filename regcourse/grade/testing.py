"""Runs the master's test cells, with the student's answers as proxies. Every verdict is made here.

A test never meets the student's `checks` or NumPy, and the worker never meets a test.
"""

import builtins
import contextlib
import os
import random
import signal
import sys
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import takewhile
from types import CodeType
from typing import Any

import numpy as np

from helpers.checks import catalog
from helpers.checks.calling import JUDGING, silenced
from helpers.checks.hidden_tests import UNTRIED
from helpers.checks.names import names_in, parses, statements_in, without_magics, words
from helpers.checks.pictures import kept
from helpers.checks.slicing import needed
from helpers.checks.verdicts import CheckFailed, Verdict, cause_of
from regcourse.grade.connection import GRACE_SECONDS, Connection, KernelLost, as_text
from regcourse.grade.proxies import NotData, RemoteNames
from regcourse.model.assignment import Handout, Key
from regcourse.model.cells import STUDENT, is_answer, is_code, is_test, name_of
from regcourse.model.steps import CellError, Step, StepResult

# Enough for a twist's visible cases, whose results are compared across a class.
KEPT_RESULTS = 9


@dataclass(frozen=True)
class Failure:
    """A failed check of which the worker could say more, since only there can the code be read.

    `names` are those that the test gave the check.
    """

    verdict: Verdict
    names: dict[str, Any]


def run_test(test: Step, key: Key, kernel: Connection) -> tuple[StepResult, Failure | None]:
    count = KEPT_RESULTS if key.handout.task_of[test.name].variants else 0
    student, namespace = RemoteNames(kernel, count), dict[str, Any](__name__="__main__")
    given, wanted = _surroundings(key.handout, test.name, test.source)
    with contextlib.closing(student), _judging(key.handout), _computing_in_time(kernel):
        try:
            namespace |= student.fetch(wanted)
            for code in (given, _compiled(test.source)):
                exec(code, namespace)
        except CheckFailed as failed:
            found = failed.verdict
            raised = CellError("CheckFailed", found.message.partition("\n")[0])
            did = StepResult("", raised, "", found, tuple(student.returned))
            names = {STUDENT: namespace[STUDENT]} if STUDENT in namespace else {}
            return did, Failure(found, names) if _could_be_explained(found) else None
        except (Exception, SystemExit) as error:
            raised = CellError(type(error).__name__, as_text(error)[:1000], cause_of(error))
            return StepResult(raised=raised, outcome=_outcome(error)), None
    return StepResult(outcome=Verdict("passed"), returned=tuple(student.returned)), None


def _outcome(error: BaseException) -> Verdict:
    if isinstance(error, NotImplementedError):
        return Verdict("not attempted")
    # Any other error's own words could quote a hidden test.
    said = str(error) if isinstance(error, NotData) else f"A test raised {type(error).__name__}."
    return Verdict("failed", "error", said, cause_of(error))


def _could_be_explained(found: Verdict) -> bool:
    exercise = catalog.find(found.exercise)
    if found.diagnosis == "hidden":
        return bool(exercise.cases)
    if found.status != "failed" or found.part not in exercise.parts:
        return False
    return bool(found.error) or not exercise.parts[found.part].judge  # A judge has said it all.


def explained(failure: Failure, kernel: Connection) -> Verdict:
    """The verdict in the worker's words. They change no score."""
    found = failure.verdict
    if found.diagnosis == "hidden":
        said = kernel.ask("remark", exercise=found.exercise)
        told = f"{UNTRIED} {as_text(said.get('message'))}".rstrip()
        found = replace(found, message=found.message.replace(UNTRIED, told, 1))
    else:
        said = kernel.ask("explain", exercise=found.exercise, part=found.part, names=failure.names)
        if said.get("status") == "failed":
            diagnosis, message = as_text(said.get("diagnosis"))[:80], as_text(said.get("message"))
            found = replace(found, diagnosis=diagnosis, message=message)
    return replace(found, curves=kept(catalog.find(found.exercise).picture, said.get("curves")))


@lru_cache(maxsize=256)
def _surroundings(handout: Handout, test: str, source: str) -> tuple[CodeType, set[str]]:
    """The master's own statements that a test needs, and the names to take from the student."""
    above = [c for c in takewhile(lambda c: name_of(c) != test, handout.cells) if is_code(c)]
    given, answers = [], {task := handout.task_of[test].id}
    for cell in above:
        text = cell["source"]
        for statement in statements_in(text if parses(text) else without_magics(text)):
            if is_answer(cell) and not statement.is_import:
                answers |= statement.names.binds
            elif not is_test(cell) and name_of(cell) != STUDENT:
                given.append(statement)
    answers -= {name for each in given if each.is_import for name in each.names.binds}
    names = names_in(source)
    found = needed(given, names.reads - answers)
    chosen = [given[position] for position in found.positions]
    bound = names.binds.union(*(statement.names.binds for statement in chosen))
    base = handout.tasks[task].checks.base or task
    wanted = (found.names - bound - vars(builtins).keys()) | answers & words(source) | {task, base}
    return _compiled("\n".join(statement.source for statement in chosen)), wanted


@lru_cache(maxsize=256)
def _compiled(source: str) -> CodeType:
    return compile(source, "<test>", "exec")


@contextlib.contextmanager
def _judging(handout: Handout) -> Iterator[None]:
    """All this is the whole process's, which is why each job has a judge of its own."""
    catalog.use(handout.name, handout.checks)
    random.seed(0)
    np.random.seed(0)  # noqa: NPY002
    os.environ["NBGRADER_EXECUTION"] = JUDGING
    try:
        with silenced():
            yield
    finally:
        del os.environ["NBGRADER_EXECUTION"]


@contextlib.contextmanager
def _computing_in_time(kernel: Connection) -> Iterator[None]:
    """A value can keep a test busy here, where no limit on the worker would stop it.

    If Python cannot be interrupted, the second timer ends the judge, and the class goes on.
    """
    if sys.platform == "win32":
        yield
        return

    def interrupt(*_: Any) -> None:
        # A request may be half made, so that worker is no more use.
        raise KernelLost(kernel.overrun)

    seconds = kernel.allowed + GRACE_SECONDS
    signal.signal(signal.SIGPROF, interrupt)
    signal.setitimer(signal.ITIMER_PROF, seconds)
    signal.setitimer(signal.ITIMER_VIRTUAL, 2 * seconds)
    try:
        yield
    finally:
        for timer in (signal.ITIMER_PROF, signal.ITIMER_VIRTUAL):
            signal.setitimer(timer, 0)
