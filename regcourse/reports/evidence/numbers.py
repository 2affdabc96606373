"""Finds wrong answers that are right for a classmate's variant, or that a classmate also gave."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import combinations
from typing import Any

import numpy as np

from regcourse.model.assignment import Key, Solution, Task
from regcourse.model.result import Result
from regcourse.reports.evidence.clues import Clue, few_in

# A slip in a formula can turn one variant of a twist into another.
TWIST_WEIGHT = 3.5
SHARED_WEIGHT = 3.0
THE_OTHER = "the other."
_GUESSES = {-2, -1, 0, 0.5, 1, 1.5, 2, 3}


def _numbers(answer: Any) -> list[float]:
    """A letter stands as its code, and a blank that could hold anything as NaN."""
    return [
        math.nan if each is None else float(sum(map(ord, each)) if isinstance(each, str) else each)
        for each in answer
    ]


class GivenValues:
    """The right answers of all of a task's variants."""

    def __init__(self, solutions: list[Solution]) -> None:
        self._rights = [np.array(_numbers(each.answer)) for each in solutions]
        self._margins = [np.array(each.tolerances) + 1e-9 for each in solutions]
        slips = [slip.answer for each in solutions for slip in each.mistakes]
        self._likely = [*self._rights, *(np.array(_numbers(slip)) for slip in slips)]
        self._fitting: dict[tuple[Any, ...], list[int]] = {}

    def right_for(self, given: tuple[Any, ...]) -> list[int]:
        if given not in self._fitting:
            own = np.array(_numbers(given))
            self._fitting[given] = [
                number
                for number, right in enumerate(self._rights)
                if len(right) == len(own) and (abs(own - right) <= self._margins[number]).all()
            ]
        return self._fitting[given]

    def surprise(self, given: tuple[Any, ...]) -> float:
        """−log10 of the chance that an honest wrong answer is this one, blank by blank."""
        likely = np.array([each for each in self._likely if len(each) == len(given)])
        total = 0.0
        for column, value in zip(likely.T, _numbers(given), strict=False):
            column = column[np.isfinite(column)]
            step = 10.0 ** -next((n for n in range(3) if abs(value - round(value, n)) < 1e-8), 3)
            others = max(np.sum(abs(column - value) < step / 2) - 1, 0) / len(column)
            spread = np.subtract(*np.percentile(column, [90, 10]))
            total -= math.log10(min(1, others + step / (step + spread)))
        return total


def _shown(given: tuple[Any, ...]) -> str:
    return ", ".join(each if isinstance(each, str) else f"{each:g}" for each in given)


def number_clues(key: Key, task: Task, results: Mapping[str, Result]) -> Iterator[Clue]:
    answers = GivenValues(key.private[task.id])
    holders, wrong = defaultdict(list), defaultdict(list)
    usual = {*task.checks.mistakes, *(m.id for each in key.private[task.id] for m in each.mistakes)}
    explained = set()
    for student, result in results.items():
        if own := result.variants.get(task.id):
            holders[own.number].append(student)
            if own.given and (failures := result.failures(task)):
                wrong[tuple(own.given)].append(student)
                explained |= {student} if failures[0].diagnosis in usual else set()

    def clue(student: str, other: str, sentence: str, weight: float, ambiguous: bool) -> Clue:
        own, theirs = (results[each].answers.get(task.id, "") for each in (student, other))
        return Clue(student, other, task.id, sentence, weight, own, theirs, ambiguous)

    for given, students in wrong.items():
        if all(isinstance(each, str) or each in _GUESSES for each in given):
            continue
        suspects = [student for student in students if student not in explained]
        if suspects and (fitting := answers.right_for(given)):
            weight = answers.surprise(given) if task.withheld else TWIST_WEIGHT
            what = f"the answer {_shown(given)}" if task.withheld else "the code"
            sentence = f"{task.id}: {what} is wrong for this student, and right for {THE_OTHER}"
            for student in suspects:
                for number in set(fitting) - {results[student].variants[task.id].number}:
                    yield from (clue(student, o, sentence, weight, True) for o in holders[number])
        elif suspects and 1 < len(students) <= few_in(len(results)):
            what = f"answer {_shown(given)}" if task.withheld else "results"
            sentence = f"{task.id}: both give the same rare wrong {what}."
            weight = answers.surprise(given) if task.withheld else TWIST_WEIGHT
            # With the same numbers, the same slip is no great surprise.
            if len({results[each].variants[task.id].number for each in students}) < len(students):
                weight = min(weight, SHARED_WEIGHT)
            for pair in combinations(students, 2):
                if not explained.issuperset(pair):
                    yield clue(*pair, sentence, weight, False)
