"""Results of a simulated class, by a two-parameter item response model, with faults planted.

The homework has four coding tasks, four questions of four options, and four generated problems.
"""

from types import SimpleNamespace

import numpy as np

from helpers.checks.catalog import VisibleExercise
from helpers.checks.verdicts import Verdict
from regcourse.model.assignment import Task
from regcourse.model.result import Result, Scorecard, Variant
from regcourse.reports.quality import TaskQuality


def _task(name, kind):
    checks = VisibleExercise(name, kind, {}, [], [], {}, is_withheld=kind == "problem")
    return Task(name, kind, {f"{name}_all": 3}, checks, None, "", "", False)


TASKS = {
    f"{kind}{n}": _task(f"{kind}{n}", kind)
    for kind in ("coding", "concept", "problem")
    for n in range(4)
}


def simulate(seed, size=200, variants=10, wrong_key=None, harder_by=0):
    """`wrong_key` is a task. Variant 0 of problem0 is `harder_by` so many standard deviations."""
    rng = np.random.default_rng(seed)
    slopes, levels = rng.uniform(0.8, 2, len(TASKS)), rng.normal(-0.7, 0.7, len(TASKS))
    # Even sound variants differ a little.
    shifts = rng.normal(0, 0.15, (len(TASKS), variants))
    shifts[list(TASKS).index("problem0"), 0] += harder_by
    for ability in rng.normal(size=size):
        result, scores = Result(), {}
        for index, task in enumerate(TASKS.values()):
            number = int(rng.integers(variants))
            level = levels[index] + (shifts[index, number] if task.withheld else 0)
            knows = rng.random() < 1 / (1 + np.exp(slopes[index] * (level - ability)))
            outcome, given = _answered(rng, task, knows, task.id == wrong_key)
            if rng.random() < 0.04:
                outcome, given = Verdict("not attempted"), []
            [part] = task.points
            result.tests[part], scores[part] = outcome, 3 * outcome.earned
            if task.withheld:
                result.variants[task.id] = Variant(number, "", "", given)
        yield Scorecard(result, scores)


def _answered(rng, task, knows, has_wrong_key):
    """The true answer is 0, and a wrong key says 1."""
    if task.kind == "concept":
        value = 0 if knows else int(rng.integers(4))
        diagnosis = f"option-{value}"
    else:
        value = 0 if knows else int(rng.integers(1, 100))
        diagnosis = "usual-slip" if value > 50 else "wrong-value"
    if value == int(has_wrong_key):
        return Verdict("passed"), [float(value)]
    return Verdict("failed", diagnosis, f"Wrong.\n\nIt returned {value}."), [float(value)]


def quality_of(scorecards):
    return TaskQuality(SimpleNamespace(tasks=TASKS), scorecards)


def faults_in(seed, **options):
    return [(t.id, said) for t, said, _ in quality_of(simulate(seed, **options)).faults()]


def finds_wrong_key(seed, task, **options):
    faults = faults_in(seed, wrong_key=task, **options)
    return any(name == task and "Strong students" in said for name, said in faults)


def finds_hard_variant(seed, harder_by, **options):
    faults = faults_in(seed, harder_by=harder_by, **options)
    return any(name == "problem0" and said.startswith("Variant 0 ") for name, said in faults)
