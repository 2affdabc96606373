"""The accounts that can be given of a wrong answer, and which of them the student gets."""

import traceback
import warnings
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from helpers.checks import values
from helpers.checks.calling import neighbours
from helpers.checks.catalog import VisibleExercise
from helpers.checks.conventions.recognition import recognise
from helpers.checks.slips.error_advice import EMPTY
from helpers.checks.slips.errors import explain_exception
from helpers.checks.slips.formula_edits import formula_edits, miscopied_edits
from helpers.checks.slips.python_edits import python_edits
from helpers.checks.slips.remarks import remarks, why_none
from helpers.checks.slips.repairs import Edits, find_repair
from helpers.checks.slips.source import own_functions
from helpers.checks.symptoms import symptom
from helpers.checks.trials import Trial, run_case
from helpers.checks.verdicts import Fault, NotAttempted

# A diagnosis, and its advice.
Finding = tuple[str, str]
# These say only that something is wrong, and give way to any diagnosis that says what.
VAGUE = ("wrong-value", "exception")
BY_A_FACTOR = ("constant-factor", "wrong-sign")
INFERRED = "This is inferred from your results. A different mistake can give the same ones."


@dataclass(eq=False)
class Evidence:
    """What an answer did on the cases of its `own` part, and in all `trials`."""

    exercise: VisibleExercise
    answer: Callable[..., Any]
    failed: Trial
    own: list[Trial]
    trials: list[Trial]

    @cached_property
    def known(self) -> Finding | None:
        """The known mistake that fits every trial."""
        return self._mistake_in(self.trials)

    @cached_property
    def likely(self) -> Finding | None:
        """The known mistake that fits at least this part's trials."""
        return self.known or (self._mistake_in(self.own) if self._is_telling else None)

    @cached_property
    def plain(self) -> Finding:
        """What the failure shows by itself."""
        error = self.failed.error
        if error is None:
            return symptom(self.answer, self.failed, self.trials)
        if not isinstance(error, Fault):
            return "exception", explain_exception(error, self.answer, neighbours(self.exercise))
        if str(error) == values.RETURNED_NONE:
            return "no-return", f"Your function returned `None`. {why_none(self.answer)}"
        return error.diagnosis, str(error)

    @property
    def stopped_in_a_neighbour(self) -> bool:
        """Whether the error came from inside the answer to another exercise."""
        error = self.failed.error
        frames = traceback.walk_tb(error.__traceback__) if error else ()
        return any(frame.f_code.co_name in neighbours(self.exercise) for frame, _ in frames)

    def repair(self, edits: Edits) -> Finding | None:
        cases = sorted(self.trials, key=lambda trial: trial is not self.failed)
        sound = neighbours(self.exercise)
        return find_repair(self.answer, edits, [trial.case for trial in cases], sound)

    def warning(self, pattern: str) -> Finding | None:
        """Find the line that gives a warning, by running again with that warning as an error."""
        with warnings.catch_warnings():
            warnings.filterwarnings("error", pattern, RuntimeWarning)
            error = run_case(self.exercise, self.answer, self.failed.case).error
        if isinstance(error, RuntimeWarning):
            return "not-finite", explain_exception(error, self.answer)
        return None

    @property
    def _is_telling(self) -> bool:
        """A kind of exception, or a pick from a few options, says too little to stand alone."""
        arguments = self.failed.case.arguments.values()
        return not self.failed.error and values.is_distinctive(self.failed.result, arguments)

    def _mistake_in(self, trials: list[Trial]) -> Finding | None:
        if self._is_telling:  # A second slip may stop the answer on other cases.
            trials = [trial for trial in trials if not trial.error]
        for name, message in self.exercise.mistakes.items():
            if all(
                values.agree(trial.result, trial.case.mistaken.get(name, trial.case.expected))
                for trial in trials
            ):
                return name, f"{message}\n\n{INFERRED}"
        return None


def _forbidden_tool(evidence: Evidence) -> Finding | None:
    error = evidence.failed.error
    if isinstance(error, Fault) and error.diagnosis == "tool-not-allowed":
        return evidence.plain
    return None


def _wrong_earlier_answer(evidence: Evidence) -> Finding | None:
    called = own_functions(evidence.answer)
    for other in neighbours(evidence.exercise).values():
        if other.name in called and _fails(other, called[other.name]):
            title = f" ({other.title})" if other.title else ""
            return "calls-a-wrong-answer", (
                f"Your function calls `{other.name}`{title}, which does not pass its own checks "
                "yet. Fix that one first, run its cell, and then run this check again."
            )
    return None


def _convention(evidence: Evidence) -> Finding | None:
    table = evidence.exercise.conventions
    if not table or evidence.known:
        return None
    inputs = (evidence.exercise.cases + evidence.exercise.probes)[-table["inputs"] :]
    trials = [trial for case in inputs for trial in evidence.trials if trial.case is case]
    if isinstance(trials[0].error, Fault):  # It may have returned an intercept too, as a pair.
        pairs = [replace(case, expected=(0, 0)) for case in inputs]
        trials = [run_case(evidence.exercise, evidence.answer, case) for case in pairs]
    if any(trial.error for trial in trials):
        return None
    found = recognise(table, [trial.result for trial in trials])
    return found and (found[0], f"{found[1]}\n\n{INFERRED}")


def _python_slip(evidence: Evidence) -> Finding | None:
    cause = evidence.repair(python_edits)
    # An exercise's own words teach more than being told to take a statement out.
    if cause is None or (evidence.known and cause[0] in ("extra-step", "overwritten")):
        return None
    return _joined(evidence, evidence.likely or evidence.plain, cause)


def _mean_of_nothing(evidence: Evidence) -> Finding | None:
    cause = evidence.warning(EMPTY)
    return cause and _joined(evidence, evidence.likely or evidence.plain, cause)


def _known_mistake(evidence: Evidence) -> Finding | None:
    if evidence.known and not evidence.failed.error:
        return _behaviour(evidence)
    return None


def _telling_exception(evidence: Evidence) -> Finding | None:
    """The words for a misused name, or for nothing to choose from, say more than a place does."""
    error = evidence.failed.error
    is_empty = isinstance(error, ValueError) and "empty" in str(error)
    if is_empty or isinstance(error, NameError | AttributeError):
        return _behaviour(evidence)
    return None


def _formula_slip(evidence: Evidence) -> Finding | None:
    # The error already names the call that a sound function refused. A short search will do.
    cause = evidence.repair(miscopied_edits if evidence.stopped_in_a_neighbour else formula_edits)
    if cause and (source := _source_of_nan(evidence)) and not evidence.failed.error:
        what = _first_sentence(source[1]).replace("This", "Your code", 1)
        cause = cause[0], f"{what} {cause[1]}"
    return cause and _joined(evidence, evidence.plain, cause)


def _source_of_nan(evidence: Evidence) -> Finding | None:
    # A division by zero may be harmless inside `np.where`, so it counts only if it shows.
    failed = evidence.failed
    if failed.error or evidence.likely or np.isfinite(values.flatten(failed.result)).all():
        return None
    cause = evidence.warning("")
    return cause and _joined(evidence, evidence.plain, cause)


def _behaviour(evidence: Evidence) -> Finding:
    """What the results show, after any remark that reading the code makes certain."""
    found, remark = next(remarks(evidence.answer), ("", ""))
    # A search whose best is never updated picks by position, as many known mistakes do.
    is_misleading = found == "never-updated"
    diagnosis, advice = evidence.plain if is_misleading else evidence.likely or evidence.plain
    return found if found and diagnosis in VAGUE else diagnosis, f"{remark} {advice}".lstrip()


# The surest and most useful first. Each is tried only if those above it find nothing.
RANKING = (
    _forbidden_tool,
    _wrong_earlier_answer,
    _convention,
    _python_slip,
    _mean_of_nothing,
    _known_mistake,
    _telling_exception,
    _formula_slip,
    _source_of_nan,
    _behaviour,
)


def diagnose(evidence: Evidence) -> Finding:
    return next(finding for account in RANKING if (finding := account(evidence)))


def _joined(evidence: Evidence, behaviour: Finding, cause: Finding) -> Finding:
    """The behaviour gives the diagnosis, and its cause gives the advice."""
    (diagnosis, seen), (found, advice) = behaviour, cause
    if diagnosis == "exception":
        error = evidence.failed.error
        advice += f"\n{type(error).__name__}: {str(error)[:300]}"
    elif diagnosis == "wrong-shape" or (diagnosis in BY_A_FACTOR and found != "function"):
        advice = f"{_first_sentence(seen)} {advice}"
    return found if diagnosis in VAGUE else diagnosis, advice


def _first_sentence(advice: str) -> str:
    return advice.split(". ")[0].rstrip(".") + "."


def _fails(exercise: VisibleExercise, answer: Callable[..., Any]) -> bool:
    try:
        return not all(run_case(exercise, answer, case).is_right for case in exercise.cases)
    except NotAttempted:
        return False
