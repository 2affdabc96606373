"""The autograder in a mock of Gradescope. The probes look only at that mock's own files."""

import ast
import json
import subprocess
import sys
import zipfile

import pytest

from regcourse.model.cells import is_test
from tests.gradescope.container import CAN_MOCK, Container
from tests.grading.classroom import ROOT, Classroom, blank, read_rows, solved
from tests.lms.downloads import zipped
from tests.personal.conftest import School
from tests.samples import slow_but

pytestmark = pytest.mark.skipif(not CAN_MOCK, reason="the mock needs root and bubblewrap")

PRIVATE = ("source/key/key.json", "results/results.json", "submission_metadata.json")
LOOK = f"""
import os
def reached():
    found = []
    for top in ("", f"/proc/{{os.getppid()}}/root", "/proc/1/root"):
        for name in {PRIVATE}:
            for mode in ("r", "r+"):
                try:
                    found.append(open(f"{{top}}/autograder/{{name}}", mode).name)
                except OSError:
                    pass
    return found + [f for _, _, files in os.walk("/tmp") for f in files if f == "key.json"]
"""


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tiny")
    return Container(folder, Classroom(folder).course, "tiny", "--no-isolation")


@pytest.fixture(scope="module")
def school(tmp_path_factory):
    return School(tmp_path_factory.mktemp("school"))


def by_the_command(school, name, work):
    (school.folder / name / "ana").mkdir(parents=True)
    (school.folder / name / "ana/work.ipynb").write_bytes(bytes(work))
    school.run("grade", name, school.folder / name, "--out", school.folder / "graded", "--jobs", 1)
    return float(read_rows(school.folder / "graded/grades.csv", "student")["ana"]["score"])


@pytest.mark.parametrize("place", ["in bubblewrap", "in Landlock", "as the user nobody"])
def test_code_reaches_neither_the_key_nor_the_results(tiny, place):
    work = solved().write(double=f"{LOOK}\ndef double(x):\n    return 2 * x * (not reached())")
    has = {"bubblewrap": place == "in bubblewrap", "landlock": place == "in Landlock"}
    work.write(triple="def triple(x): pass\nraise ValueError(f'reached {reached()}')")
    results = tiny.grade({"tiny.ipynb": work}, **has)
    assert place in tiny.printed
    assert "ValueError: reached []" in json.dumps(results) and results["score"] == 3
    assert not any(
        secret in json.dumps(results) for secret in ("4321", "secret words", "times two")
    )
    assert "reached" not in results["output"]


def test_the_same_probe_finds_them_all_when_nothing_stops_it(tiny):
    tiny.grade({})
    script = tiny.root / "run_autograder"
    original = script.read_text()
    script.write_text(f"#!{sys.executable}\n{LOOK}\nprint(reached())")
    tiny.run()
    script.write_text(original)
    assert {f"/autograder/{name}" for name in PRIVATE} <= set(ast.literal_eval(tiny.printed))


def test_no_code_runs_where_the_key_cannot_be_kept_from_it(tiny):
    results = tiny.grade({"tiny.ipynb": solved()}, bubblewrap=False, landlock=False, only_root=True)
    assert results["score"] == 0 and "tell your TA" in results["output"]
    assert "The key cannot be kept from students' code" in tiny.printed


def test_with_no_sandbox_the_build_fails_unless_that_was_allowed(tmp_path):
    container = Container(tmp_path, Classroom(tmp_path).course, "tiny")
    assert container.run("--try-master", bubblewrap=False, landlock=False) == 1
    assert "make the zip again with --no-isolation" in container.printed


def test_a_student_is_told_at_once_of_a_file_that_cannot_be_graded(tiny):
    assert "holds no files" in tiny.grade({})["output"]
    results = tiny.grade({"work.ipynb": blank("02_l2")})
    assert results["score"] == 0 and "02_l2" in results["output"] and "tests" not in results


def test_code_that_takes_all_memory_costs_only_its_own_points(tiny):
    hog = "def double(x):\n    kept = []\n    while True:\n        kept.append(np.ones(10**6))"
    files = {"work.zip": zipped({"a/tiny.ipynb": bytes(solved().write(double=hog))})}
    assert tiny.grade(files, bubblewrap=False)["score"] == 4
    assert tiny.megabytes < 768


def test_the_build_fails_if_the_masters_answers_do(tmp_path):
    room = Classroom(tmp_path)
    room.edit_master("x * 3", "x * 4")
    container = Container(tmp_path, room.course, "tiny")
    assert container.run("--try-master", bubblewrap=False) == 1
    assert "The master's own answer fails triple_all" in container.printed


def test_the_runner_imports_nothing_that_the_requirements_leave_out(tiny):
    code = "import sys, regcourse.gradescope.runner; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split()
    pinned = (tiny.root / "source/requirements.txt").read_text().split()
    assert not {"nbgrader", "jupyter_server", "nbformat", "sqlalchemy"} & set(modules)
    assert {"nono-py", "numpy", "ipykernel"} <= {line.partition("==")[0] for line in pinned}


@pytest.mark.parametrize("name", slow_but("hw", ["02_l2", "hw"]))
def test_a_lesson_and_a_homework_score_as_with_the_command(school, tmp_path, name):
    school.assign("hw", ["ridge_solve", "ridge_objective", "written_invertibility"], head="")
    wrong = "def ridge_solve(X, y, lam):\n    return np.linalg.solve(X.T @ X + lam, X.T @ y)"
    work = school.solved("", name).write(ridge_solve=wrong)
    work.delete(next(cell["id"] for cell in reversed(work.cells) if is_test(cell)))
    container = Container(tmp_path, school.folder, name, "--show", "visible")
    results = container.grade({"work.ipynb": work}, bubblewrap=False)
    tests = [test for test in results["tests"] if "score" in test]
    assert 0 < results["score"] == by_the_command(school, name, work)
    assert results["score"] == sum(test["score"] for test in tests)
    assert f"points to {sum(test['max_score'] for test in tests):g}." in container.said
    lost = next(test for test in tests if test["status"] == "failed")
    assert "You add λ to every entry" in lost["output"]
    assert results["tests"][-1]["name"] == "About your file"
    assert {test["visibility"] for test in results["tests"]} == {"visible"}
    assert container.megabytes < 768


def test_a_personal_homework_is_graded_as_whoever_handed_it_in(school, tmp_path):
    (school.folder / "keys").mkdir(exist_ok=True)
    (school.folder / "keys/secret.txt").write_text("the same variants in every run")
    school.assign("own", ["ridge_by_hand", "my_ridge_solve"])
    work = school.solved("ana", "own")
    container = Container(tmp_path, school.folder, "own")
    results = container.grade({"own.ipynb": work}, [{"email": "Ana@example.org", "id": 5}])
    assert 0 < results["score"] == by_the_command(school, "own", work)
    assert "Worked solution" in results["tests"][0]["output"]
    assert {test["visibility"] for test in results["tests"]} == {"after_published"}

    ben = [{"email": "ben@example.org", "sid": "007"}]
    copied = container.grade({"own.ipynb": work}, ben)
    assert copied["score"] == 0 and "tasks of the id ben@example.org" in copied["output"]
    assert "The id ana is not this student's" in copied["tests"][-1]["output"]
    trusting = Container(tmp_path / "trusting", school.folder, "own", "--any-id")
    assert trusting.grade({"own.ipynb": work}, ben)["score"] == results["score"]

    out = tmp_path / "refused.zip"
    said = school.run("gradescope", "own", "--out", out, "--show", "visible", fails=True)
    assert "worked solutions" in said and not out.exists()
    with zipfile.ZipFile(tmp_path / "autograder.zip") as archive:
        assert not any(b"the same variants" in archive.read(name) for name in archive.namelist())
