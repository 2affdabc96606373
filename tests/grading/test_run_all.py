"""No honest notebook scores less than under Run All, and `check` says what `grade` does.

REGCOURSE_NOTEBOOKS=200 tries that many notebooks.
"""

import os
from contextlib import closing

import pytest

from regcourse import student
from regcourse.grade.connection import Limits
from regcourse.grade.launchers import new_launcher
from regcourse.grade.sandbox import find_sandbox
from regcourse.grade.submission import grade, grade_copy
from regcourse.notebooks.handouts import Copy
from tests.grading import odd

SEEDS = range(int(os.environ.get("REGCOURSE_NOTEBOOKS", 10)))


def keeps_the_rule(result, expected):
    """Landlock has no /tmp and no multiprocessing. A loss for want of them is put in review."""
    passed = {name for name, outcome in result.tests.items() if outcome.passed}
    return passed >= expected or "but not in this sandbox" in "".join(result.doubts)


@pytest.fixture(scope="module")
def grader(tmp_path_factory):
    course = odd.make_course(tmp_path_factory.mktemp("odd"))
    key = course.key("odd")
    with closing(new_launcher(key, course.limits, course.sandbox())) as launcher:
        yield key, lambda path: grade(key, {path: path.name}, launcher, course.recogniser)


@pytest.mark.parametrize(
    "seed", [*SEEDS[:3], *(pytest.param(seed, marks=pytest.mark.slow) for seed in SEEDS[3:])]
)
def test_an_odd_notebook(grader, seed, tmp_path):
    key, graded = grader
    work, path = odd.compose(key, seed), tmp_path / "odd.ipynb"
    path.write_bytes(bytes(work))
    result = graded(path).result
    expected = odd.passed_under_run_all(work, key, tmp_path)
    assert keeps_the_rule(result, expected)
    checked = student.check(path).result
    assert {name: outcome.status for name, outcome in checked.tests.items()} == {
        name: "passed" if outcome.diagnosis == "hidden" else outcome.status
        for name, outcome in result.tests.items()
    }


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS)
def test_an_odd_notebook_under_landlock(landlock, grader, seed, tmp_path):
    key, _ = grader
    work, path = odd.compose(key, seed), tmp_path / "odd.ipynb"
    path.write_bytes(bytes(work))
    with closing(new_launcher(key, Limits(), find_sandbox([]))) as launcher:
        result = grade_copy(key, Copy.read(path), launcher).result
    assert keeps_the_rule(result, odd.passed_under_run_all(work, key, tmp_path))


@pytest.mark.parametrize(
    ("result", "is_needed"), [(odd.RIGHT, False), ("s", False), ("s @ lam", False), ("power", True)]
)
def test_only_an_unproved_loss_needs_a_real_kernel(grader, result, is_needed, tmp_path):
    key, graded = grader
    answer = f"def second(s, lam):\n    return {result}\nprint(second(np.array(scales), 1))"
    path = tmp_path / "odd.ipynb"
    path.write_bytes(bytes(odd.Copy(odd.to_notebook(key.handout)).write(second=answer)))
    assert graded(path).used_real_kernel == is_needed
