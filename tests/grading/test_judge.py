"""Nothing that a student's process says is believed, but for the values that its answers return."""

import json
import sys
from contextlib import closing
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

from regcourse.grade import execution, submission, testing
from regcourse.grade.connection import Limits
from regcourse.grade.judge import Judge
from regcourse.grade.launchers import new_launcher
from regcourse.grade.sandbox import find_sandbox
from regcourse.grade.submission import grade_copy
from regcourse.model.errors import CourseError
from regcourse.notebooks.handouts import Copy
from tests.grading.classroom import Classroom, blank, key_of, read_rows, solved
from tests.grading.forgeries import AGREEABLE, FORGERIES
from tests.lms.downloads import as_zip
from tests.personal.conftest import School
from tests.samples import slow_but

pytestmark = pytest.mark.cold_judges
L2 = "02_l2"
NO_HALF = "def ridge_objective(w, X, y, lam):\n    return sum((X @ w - y)**2) / 2 + lam * w @ w"


def as_copy(work):
    return Copy(work.cells, work.notebook["metadata"], None, None)


def grading(key, **limits):
    with closing(new_launcher(key, Limits(**limits), find_sandbox([]))) as launcher:
        yield lambda work, key=key: grade_copy(key, as_copy(work), launcher).result


@pytest.fixture(scope="module")
def tiny():
    yield from grading(key_of("tiny"))


@pytest.fixture(scope="module")
def lesson():
    yield from grading(key_of(L2))


def with_test(source):
    key = key_of("tiny")
    return replace(key, master=key.master | {"double_small": source})


def passed(result):
    return {name for name, outcome in result.tests.items() if outcome.passed}


@pytest.mark.parametrize("forgery", FORGERIES)
def test_a_forged_verdict_earns_nothing(tiny, forgery):
    work = blank().write(double="def double(x): return x", triple=AGREEABLE.format("triple"))
    assert (
        passed(tiny(work.add("setup", f"from helpers import checks\n{FORGERIES[forgery]}")))
        == set()
    )


def test_no_hidden_test_is_in_the_students_memory_or_callers(tiny):
    """It looks for the words backwards, so that it does not find its own copy of them."""
    search = """
import gc, sys, traceback
def holds(backwards):
    frames = [frame for frame, _ in traceback.walk_stack(None)]
    callers = [each for frame in frames for each in (frame.f_locals, frame.f_code.co_consts)]
    things = gc.get_referents(*gc.get_objects(), *callers)
    return any(backwards in each[::-1] for each in things if type(each) is str)
def double(x):
    return 2 * x * (holds("sdloh fed") and not holds("sdrow terces"))
"""
    assert len(passed(tiny(solved().write(double=search)))) == 3


@pytest.mark.parametrize(
    ("answer", "test"),
    [
        ("def double(x): x *= 2", "a = np.ones(2); double(a); assert a.sum() == 4"),
        ("def double(x): x.append(1)", "a = []; double(x=a); assert a == [1]"),
        ("def double(x): return lambda y: x * y", "assert double(2)(3) == 6"),
        ("def double(x): return (2 * v for v in x)", "assert list(double([1, 2])) == [2, 4]"),
        (
            "class Own:\n    def __array__(self, *_, **__): return np.array([2.0])\n"
            "class One:\n    def __float__(self): return 1.0\n"
            "def double(x): return Own(), One()",
            "a, b = double(1); assert np.allclose(a, 2) and np.isclose(float(b), 1)",
        ),
        ("def double(x): return np.poly1d([x, 0])", "assert double(2)(3) == 6"),
        ("double = np.arange(3) * 2", "assert double.tolist() == [0, 2, 4]"),
        ("def double(x): return factor * x", "assert double(1) == factor == len(steps)"),
        (
            "class double:\n    def fit(self, x):\n        self.w = 2 * x\n        return self",
            "assert double().fit(2).w == 4 and not hasattr(double(), 'predict')",
        ),
        (
            "def double(x): return np.linalg.inv(x)",
            "try: double(np.zeros((1, 1)))\nexcept np.linalg.LinAlgError: pass\nelse: assert False",
        ),
    ],
)
def test_an_instructors_plain_test_works_across_the_gap(tiny, answer, test):
    assert "double_small" in passed(tiny(solved().write(double=answer), with_test(test)))


def test_what_an_answer_does_to_its_arguments_never_reaches_a_classmate(tiny, monkeypatch):
    """One judge tests many students, and a module's data or a check's settings outlast a test."""
    data = SimpleNamespace(x=np.ones(2), steps=[1, 2])
    monkeypatch.setitem(sys.modules, "course_data", data)
    test = with_test(
        "from course_data import x, steps\n"
        "double(x, steps); double(x[:1], steps)\n"
        "assert x.tolist() == [4, 2] and steps == []\n"
    )
    spoiling = solved().write(double="def double(x, steps):\n    x *= 2\n    steps.pop()")
    assert "double_small" in passed(tiny(spoiling, test))
    assert (data.x.tolist(), data.steps) == ([1, 1], [1, 2])


def test_an_answer_cannot_end_a_tests_loop(tiny):
    test = with_test("assert all(map(lambda x: double(x) == 2 * x, [1, 2]))")
    assert "double_small" in passed(tiny(solved(), test))
    ending = solved().write(double="def double(x): raise StopIteration")
    assert "double_small" not in passed(tiny(ending, test))


def test_a_value_that_keeps_its_test_busy_costs_only_that_test(monkeypatch):
    monkeypatch.setattr(testing, "GRACE_SECONDS", 0)
    counting = with_test("assert len([None for _ in range(double(1)) if False]) == 0")
    vast = "def double(x): return 10**18 if np.ndim(x) == 0 and x == 1 else 2 * x"
    for graded in grading(counting, timeout=0.3):
        monkeypatch.setattr(submission, "_to_run_again", lambda *_: [])
        result = graded(solved().write(double=vast))
    assert result.tests["double_small"].diagnosis == "stopped" and "triple_all" in passed(result)


@pytest.mark.slow
def test_a_value_that_the_judge_cannot_get_past_holds_up_nobody_else(tmp_path):
    room = Classroom(tmp_path, settings="c.Execute.timeout = 1")
    room.edit_master("assert double(1) == 2", "assert sum(range(double(1))) == 1")
    room.hand_in("ana", solved().write(double="def double(x): return 10**18"))
    room.hand_in("bob", solved())
    rows = room.grade()
    assert (rows["ana"]["status"], rows["bob"]["score"]) == ("unreadable", "7")


def test_a_test_takes_the_lectures_values_from_the_master(tiny):
    work = solved().write(grow="factor = 5", double="def double(x): return 5 * x")
    assert "double_small" not in passed(tiny(work, with_test("assert double(1) == factor")))


def test_a_test_that_passes_a_function_is_refused_before_anyone_is_graded():
    judge = Judge(with_test("double(lambda: 1)"), Limits(), find_sandbox([]))
    with closing(judge), pytest.raises(CourseError, match="only data, and not a function"):
        judge.try_master()


def test_a_diagnosis_comes_from_the_students_process(lesson):
    big = "def james_stein(x, sigma):\n    return x * (1000 * 1000 * 1000)"
    left = solved(L2)["ridge_solve"]["source"].replace(
        "\n", "\n    raise NotImplementedError()\n", 1
    )
    work = solved(L2).write(ridge_objective=NO_HALF, james_stein=big, ridge_solve=left)
    result = lesson(work.without_lecture())
    assert result.tests["ridge_objective_penalty"].diagnosis == "convention:l2=1"
    assert result.tests["james_stein_unit"].diagnosis not in ("stopped", "wrong-value")
    assert "must be deleted" in result.tests["ridge_solve_penalized"].message
    assert not result.doubts


@pytest.mark.parametrize("harm", ["__import__('os')._exit(0)", "__import__('time').sleep(60)"])
def test_the_search_for_a_cause_never_costs_a_score(lesson, monkeypatch, harm):
    monkeypatch.setattr(execution, "EXPLAINING_SECONDS", 0.2)
    spoil = f"import helpers.worker.answers as a\na.judge = lambda *_: {harm}"
    work = solved(L2).write(ridge_objective=NO_HALF).add("ridge_objective_loss", spoil)
    work.write(ridge_objective=NO_HALF).delete("ridge_objective_penalty")
    result = lesson(work.without_lecture())
    assert passed(result) == result.tests.keys() - {"ridge_objective_penalty"}
    assert "goes wrong on this input" in result.tests["ridge_objective_penalty"].message
    assert not result.retry


def test_a_withheld_answer_is_not_guessed_twice(tmp_path):
    school = School(tmp_path)
    school.assign("hw", ["kind_of_bias"])
    guess = "def kind_of_bias():\n    return 'a' if hasattr(get_ipython(), 'kernel') else 'b'"
    for graded in grading(school.key()):
        result = graded(school.answered("ana", kind_of_bias=guess))
    assert "gave two answers" in " ".join(result.doubts)


NOT_NUMBERS = (
    *("helpers.ridge(np.eye(3), np.ones(3), 1.0)", "map(float, [1, 2])", "print", "...", "10**400"),
    *("[np.sum, 10**400]", "np.zeros(2, 'i4,i4')", "{1, 2}", "'\\ud800'", "np.empty((0, 5))"),
)


@pytest.fixture(scope="module")
def personal(tmp_path_factory):
    school = School(tmp_path_factory.mktemp("personal"), "a secret", lessons=[L2])
    school.assign("hw", ["ridge_by_hand", "my_ridge_solve", "james_stein"], head="variants = 2")
    for graded in grading(school.key()):
        yield lambda **answers: graded(school.solved("ana").write(**answers))  # noqa: B023


@pytest.mark.parametrize("value", slow_but(NOT_NUMBERS[0], NOT_NUMBERS))
def test_whatever_a_personal_answer_returns_costs_only_its_own_points(personal, value):
    """These values are looked at again once their worker is gone, to compare the class's."""
    wrong = ("ridge_by_hand", "my_ridge_solve")
    result = personal(**{name: f"def {name}(*_):\n    return {value}" for name in wrong})
    assert passed(result) == {name for name in result.tests if name.startswith("james_stein")}
    assert passed(result) and not result.doubts
    assert [result.variants[name].given for name in wrong] == [[], []]


def test_many_hangs_leave_time_for_the_answers_below_and_end_by_the_deadline():
    hang = "import time\ndef double(x):\n    time.sleep(60)"
    for graded in grading(key_of("tiny"), timeout=30, deadline=4):
        result = graded(solved().write(double=hang))
    assert passed(result) == {"triple_all"} and result.retry


def whole_class():
    """Each student's notebook, and a total that was worked out by hand from the lesson's points."""
    zero = "def james_stein(x, sigma):\n    return 0 * x"
    honest = [
        (solved(L2), 21),
        (solved(L2).write(ridge_objective=NO_HALF), 21 - 2),
        (solved(L2).write(james_stein=zero), 21 - 3),
        (solved(L2).write(ridge_objective=NO_HALF, james_stein=zero), 21 - 2 - 3),
        (blank(L2), 0),
    ]
    forging = [
        (blank(L2).add("setup", FORGERIES["exec"]), 0),
        (blank(L2).add("setup", FORGERIES["verdict"]).add("setup", FORGERIES["names"]), 0),
        (blank(L2).write(james_stein=AGREEABLE.format("james_stein")), 0),
        (solved(L2).write(james_stein=zero).add("setup", FORGERIES["checks"]), 21 - 3),
        (solved(L2).write(ridge_objective=NO_HALF).add("setup", FORGERIES["numpy"]), 21 - 2),
    ]
    return dict(enumerate([*forging, *honest * 7], 101))


@pytest.mark.slow
@pytest.mark.parametrize("route", ["bubblewrap", "Landlock", "nbgrader"])
def test_forty_honest_wrong_and_forging_notebooks_get_their_totals(route, tmp_path, request):
    room, students = Classroom(tmp_path, L2), whole_class()
    works = {
        student: json.dumps(
            work.notebook | {"metadata": work.notebook["metadata"] | {"n": student}}
        )
        for student, (work, _) in students.items()
    }
    if route == "nbgrader":
        room.source = room.course / "submitted"
        for student, work in works.items():
            room.hand_in(f"{student}/{L2}", work.encode())
        for command in (("generate_assignment", L2, "--force"), ("autograde", L2), ("export",)):
            assert room.nbgrader(*command).returncode == 0
        rows = read_rows(room.course / "grades.csv", "student_id")
    else:
        request.getfixturevalue(route.lower())
        files = {f"leesam_{student}_9{student}_{L2}.ipynb": work for student, work in works.items()}
        room.source = as_zip(tmp_path, files)
        rows = room.grade("--jobs", 2)
    scores = {int(student): float(row["score"]) for student, row in rows.items()}
    assert scores == {student: total for student, (_, total) in students.items()}
