"""How hard each task was, how well it told strong students from weak, and which are badly made.

A student's strength is their score on the other tasks. Partners count once.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from regcourse.model.assignment import Handout, Task
from regcourse.model.result import UNDIAGNOSED, Scorecard

SMALLEST_CLASS, SMALLEST_VARIANT = 30, 15
# Shared among all the tasks, and all the variants. Counts are whole, so the true chance of a false
# alarm is well below these: benchmarks/task_faults.py measures it.
TASK_ALARM, VARIANT_ALARM = 0.01, 0.08


@dataclass(frozen=True)
class Attempt:
    """One team's work on one task. `unexplained` is a wrong answer that got no diagnosis."""

    share: float
    strength: float
    is_blank: bool
    variant: int | None
    unexplained: str


@dataclass(frozen=True)
class TaskFigures:
    """Mean shares of the points. Only a large enough class has the last three."""

    task: Task
    mean: float
    weakest: float | None = None
    strongest: float | None = None
    correlation: float | None = None


def chance_of_so_few(count: float, chances: NDArray[np.float64]) -> float:
    """Of at most `count` successes, in independent tries with these chances."""
    counts = np.ones(1)
    for chance in chances:
        counts = np.convolve(counts, [1 - chance, chance])
    return float(counts[: int(np.ceil(count - 1e-9)) + 1].sum())


def _thirds(attempts: list[Attempt]) -> list[list[Attempt]]:
    """The weakest first. Equals stay together, since nothing tells them apart."""
    strengths = np.array([each.strength for each in attempts])
    ordered = np.sort(strengths)
    ranks = (ordered.searchsorted(strengths) + ordered.searchsorted(strengths, "right")) / 2
    thirds = (3 * ranks / len(attempts)).astype(int)
    return [[a for a, third in zip(attempts, thirds, strict=True) if third == n] for n in range(3)]


def _mean(attempts: list[Attempt]) -> float | None:
    return sum(each.share for each in attempts) / len(attempts) if attempts else None


def _correlation(attempts: list[Attempt]) -> float | None:
    pairs = np.array([(each.share, each.strength) for each in attempts])
    return float(np.corrcoef(pairs.T)[0, 1]) if np.ptp(pairs, axis=0).all() else None


class TaskQuality:
    def __init__(self, handout: Handout, scorecards: Iterable[Scorecard]) -> None:
        self._tasks = [t for t in handout.tasks.values() if t.max_score and not t.free]
        self._attempts: dict[str, list[Attempt]] = defaultdict(list)
        for scorecard in scorecards:
            self._add(scorecard)

    def _add(self, scorecard: Scorecard) -> None:
        result = scorecard.result
        tasks = [task for task in self._tasks if scorecard.settled(task) is not None]
        shares = {task.id: min(1, scorecard.earned(task) / task.max_score) for task in tasks}
        for task in tasks:
            others = [share for name, share in shares.items() if name != task.id] or [0]
            variant, failure = result.variants.get(task.id), next(iter(result.failures(task)), None)
            unexplained = ""
            if failure and failure.status == "failed" and failure.diagnosis in UNDIAGNOSED:
                unexplained = failure.message.partition("\n\n")[2]
                if variant and task.withheld:
                    values = (v if isinstance(v, str) else f"{v:.4g}" for v in variant.given)
                    unexplained = ", ".join(values)
            attempt = Attempt(
                share=shares[task.id],
                strength=round(sum(others) / len(others), 6),
                is_blank=result.status(task) == "not attempted",
                variant=variant.number if variant else None,
                unexplained=unexplained,
            )
            self._attempts[task.id].append(attempt)

    def figures(self) -> Iterator[TaskFigures]:
        for task in self._tasks:
            attempts = self._attempts[task.id]
            # Until an answer is marked, only the blank ones have a score.
            if not attempts or (task.kind == "written" and all(a.is_blank for a in attempts)):
                continue
            mean = _mean(attempts) or 0
            if len(attempts) < SMALLEST_CLASS:
                yield TaskFigures(task, mean)
            else:
                weakest, _, strongest = map(_mean, _thirds(attempts))
                yield TaskFigures(task, mean, weakest, strongest, _correlation(attempts))

    @property
    def has_thin_variants(self) -> bool:
        """Whether too few students share a variant for a hard one to show."""
        for attempts in self._attempts.values():
            variants = {each.variant for each in attempts}
            if len(variants) > 1 and len(attempts) < SMALLEST_VARIANT * len(variants):
                return True
        return False

    def faults(self) -> Iterator[tuple[Task, str, str]]:
        """Each with a sentence, and any answer that it quotes. Blank answers are left out."""
        tried = {t.id: [a for a in self._attempts[t.id] if not a.is_blank] for t in self._tasks}
        tasks = [task for task in self._tasks if len(tried[task.id]) >= SMALLEST_CLASS]
        variants = {(t.id, a.variant) for t in tasks for a in tried[t.id] if a.variant is not None}
        for task in tasks:
            attempts = tried[task.id]
            if sentence := _strong_students_fail(attempts, TASK_ALARM / len(tasks)):
                yield task, sentence, ""
            for sentence in _hard_variants(attempts, VARIANT_ALARM / (len(variants) or 1)):
                yield task, sentence, ""
            for sentence, answer in _unexplained(attempts):
                yield task, sentence, answer


def _strong_students_fail(attempts: list[Attempt], alarm: float) -> str:
    """A task that is merely hard still favours the strong, and a fair number of them pass."""
    weakest, middle, strongest = _thirds(attempts)
    strongest = strongest or middle
    earned = sum(each.share for each in strongest)
    standard_errors = (_correlation(attempts) or 0) * np.sqrt(len(attempts))

    def is_below(share: float) -> bool:
        return chance_of_so_few(earned, np.full(len(strongest), share)) < alarm

    if is_below(0.2) or (is_below(0.5) and standard_errors < 0) or standard_errors < -3.3:
        beside = f", and the weakest {_mean(weakest):.0%}" if weakest else ""
        return (
            f"Strong students fail it. Of those who tried it, the strongest earn "
            f"{_mean(strongest):.0%} of its points{beside}. Check its key and its wording."
        )
    return ""


def _hard_variants(attempts: list[Attempt], alarm: float) -> Iterator[str]:
    """Each student is expected to pass as often as their third of the class does."""
    chances: dict[int, list[float]] = defaultdict(list)
    for third in _thirds(attempts):
        rate = (sum(each.share == 1 for each in third) + 0.5) / (len(third) + 1)
        for each in third:
            if each.variant is not None:
                chances[each.variant].append(rate)
    passes = Counter(each.variant for each in attempts if each.share == 1)
    for variant, own in sorted(chances.items()):
        # Sound variants differ a little too, which a large class would show.
        is_far_below = passes[variant] < 2 / 3 * sum(own)
        if is_far_below and chance_of_so_few(passes[variant], np.array(own)) < alarm:
            yield (
                f"Variant {variant} is harder than chance explains: {passes[variant]} of "
                f"{len(own)} passed, where students of their strength would give {sum(own):.0f}."
            )


def _unexplained(attempts: list[Attempt]) -> Iterator[tuple[str, str]]:
    holders = Counter(each.variant for each in attempts)
    answers = Counter((each.variant, each.unexplained) for each in attempts if each.unexplained)
    for (variant, answer), count in sorted(answers.items(), key=lambda e: (-e[1], e[0][1]))[:3]:
        if count >= max(3, min(10, holders[variant] / 5)):
            whom = "who tried it" if variant is None else f"with variant {variant}"
            yield (
                f"{count} of the {holders[variant]} {whom} gave this same wrong answer, which has "
                "no diagnosis.",
                answer,
            )
