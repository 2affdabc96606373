"""02_l2 through `regcourse grade`, through nbgrader's own commands, and through `check`."""

import re
import subprocess
import sys

import pytest
from click.testing import CliRunner

from helpers import checks
from regcourse.cli.main import main
from regcourse.notebooks.reading import read_notebook
from tests.grading.classroom import ROOT, Classroom, Copy, blank, key_of, read_rows, solved

L2 = "02_l2"
LESSON = key_of(L2).handout
GIVEN = {name: cell["source"] for name, cell in LESSON.given.items()}
FULL = LESSON.max_score
NO_HALF = "def ridge_objective(w, X, y, lam):\n    return sum((X @ w - y)**2) / 2 + lam * w @ w"
PARTLY = FULL - sum(
    LESSON.points[part] for part in ["ridge_objective_penalty", *LESSON.tasks["james_stein"].points]
)


def partly_right():
    return solved(L2).write(ridge_objective=NO_HALF, james_stein=GIVEN["james_stein"])


def without_hidden_tests_of(test, master):
    """Make one test like a concept question's, where the visible check alone gives the points."""
    return Copy(read_notebook(master)).write(**{test: GIVEN[test]})


def assert_keeps_secrets(page):
    visible = "".join(GIVEN.values())
    for test in LESSON.points:
        for line in map(str.strip, key_of(L2).master[test].splitlines()):
            assert len(line) < 20 or line in visible or line not in page
    assert "checks.hidden" not in page and "assert_close" not in page


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    room = Classroom(tmp_path_factory.mktemp("l2"), L2)
    room.master.write_bytes(bytes(without_hidden_tests_of("ridge_objective_loss", room.master)))
    fake = "lambda *a, **k: lambda f: None"
    for student, work in {
        "solved": solved(L2),
        "stripped": solved(L2).without_metadata(),
        "partly": partly_right(),
        "datasets-rebound": solved(L2).add("setup", "datasets = [1, 2]"),
        "patched": blank(L2)
        .without_lecture()
        .add("setup", f"checks.check = checks.hidden = {fake}"),
        "rebound": blank(L2)
        .without_lecture()
        .add("setup", f"class checks:\n    check = hidden = {fake}"),
        "own-helpers": {
            f"{L2}.ipynb": blank(L2),
            "helpers/__init__.py": b"",
            "helpers/checks.py": f"check = hidden = {fake}".encode(),
        },
    }.items():
        room.hand_in(student, work)
    room.grade()
    return room


def test_scores_and_tampering(room):
    assert {name: (float(row["score"]), row["status"]) for name, row in room.rows().items()} == {
        "solved": (FULL, "graded"),
        "stripped": (FULL, "graded"),
        "partly": (PARTLY, "graded"),
        "datasets-rebound": (FULL, "graded"),
        "patched": (0, "graded"),
        "rebound": (0, "graded"),
        "own-helpers": (0, "graded"),
    }


def test_feedback_and_report_give_the_diagnosis_and_the_hints(room):
    exercise = checks.exercises(L2)[0]
    page, report = room.feedback("partly"), (room.out / "report.html").read_text(encoding="utf-8")
    told = "Its penalty has no ½"
    assert told in page and told in report
    assert f"Hint 1 of {len(exercise.hints)}" in page
    assert "<code>" in page.partition("Hint 1")[2] and "&lt;code" not in page + report
    assert page.count('alt="The penalty moves the minimum') == 1
    assert "<img" not in room.feedback("solved")
    assert "Hint" not in room.feedback("solved")
    assert_keeps_secrets(page)
    assert re.search(r"Stein[^<]*</td>\s*<td[^>]*>43%", report)


@pytest.mark.slow
def test_nbgraders_own_commands(tmp_path):
    room = Classroom(tmp_path, L2)
    room.source = room.course / "submitted"
    mangled = solved(L2).paste("ridge_solve", "ridge_solve").delete("setup", "james_stein_unit")
    works = {
        "solved": solved(L2),
        "blank": blank(L2).mark(tags=["skip-execution"]),
        "partly": partly_right(),
        "mangled": b"\xef\xbb\xbf" + bytes(mangled),
        "cut-off": bytes(solved(L2))[:5000],
    }
    for student, work in works.items():
        room.hand_in(f"{student}/{L2}", work)
    assert room.nbgrader("generate_assignment", L2, "--force").returncode == 0
    released = f"notebooks/{L2}/{L2}.ipynb"
    assert (room.course / released).read_text("utf-8") == (ROOT / released).read_text("utf-8")
    assert "is cut off" in room.nbgrader("autograde", L2).stderr
    assert room.nbgrader("generate_feedback", L2).returncode == 0
    with room.gradebook() as gradebook:
        gradebook.update_or_create_student("solved", last_name="Smith, Jr.", first_name="=Sam")
    assert room.nbgrader("export").returncode == 0

    rows = read_rows(room.course / "grades.csv", "student_id")
    assert {student: row["score"] and float(row["score"]) for student, row in rows.items()} == {
        **{"solved": FULL, "blank": 0, "partly": PARTLY, "mangled": FULL, "cut-off": ""}
    }
    assert (rows["solved"]["last_name"], rows["solved"]["first_name"]) == ("Smith, Jr.", "'=Sam")
    page = (room.course / f"feedback/partly/{L2}/{L2}.html").read_text(encoding="utf-8")
    assert f"<b>{PARTLY:g}</b> of {FULL:g} points" in page and "Hint 1" in page
    assert_keeps_secrets(page)


def test_validate_runs_a_notebook_that_names_another_kernel(tmp_path):
    room = Classroom(tmp_path)
    room.hand_in("ana", solved().write(why="Mine.").with_kernel("conda-env-ml-py"))
    outcome = room.nbgrader("validate", room.source / "ana/tiny.ipynb")
    assert "passes all the tests" in outcome.stdout, outcome.stderr


def test_the_settings_load_in_silence_and_import_nothing():
    code = (
        "import sys; from traitlets.config.loader import PyFileConfigLoader as Loader; "
        "Loader('nbgrader_config.py', '.').load_config(); "
        "assert not {'helpers', 'nbgrader', 'numpy'} & sys.modules.keys()"
    )
    outcome = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True)
    assert (outcome.returncode, outcome.stdout + outcome.stderr) == (0, b"")


def run_check(*paths):
    outcome = CliRunner(env={"COLUMNS": "200"}).invoke(main, ["check", *map(str, paths)])
    return outcome.exit_code, outcome.output


def test_check_passes_a_damaged_copy_with_warnings_and_leaves_it_alone(tmp_path, monkeypatch):
    work = solved(L2).paste("ridge_solve", "ridge_solve").delete("james_stein_unit")
    work.change("ridge_gradient", metadata={}).with_kernel("other")
    (tmp_path / "week 2").mkdir()
    path = tmp_path / "week 2/02_l2 (1).ipynb"
    path.write_bytes(bytes(work))
    (tmp_path / "Untitled.ipynb").write_text('{"cells": []}')
    monkeypatch.chdir(tmp_path)
    status, said = run_check()
    assert status == 0, said
    for warning in ("Duplicated.*ridge_solve", "metadata.*ridge_gradient", "Missing.*james_stein"):
        assert re.search(f"Warning: .*{warning}", said)
    assert path.read_bytes() == bytes(work) and len(list(tmp_path.rglob("*"))) == 3


@pytest.mark.slow
def test_check_shows_each_exercise_and_goes_on_after_a_dead_kernel(tmp_path):
    path = tmp_path / f"{L2}.ipynb"
    dying = "def ridge_gradient(*_):\n    import os\n    os._exit(1)"
    path.write_bytes(bytes(partly_right().write(ridge_gradient=dying)))
    status, said = run_check(path)
    assert status == 1
    assert re.search(r"ridge_objective +failed +1 of 3", said) and "Hint: " in said
    assert re.search(r"ridge_gradient +failed +0 of 3", said)
    assert "ridge_gradient: The code ended the kernel" in said
    assert re.search(r"ridge_solve +passed", said)
    assert re.search(r"james_stein +not attempted", said)


def test_check_names_what_it_cannot_check(tmp_path):
    status, said = run_check(tmp_path)
    assert status == 1 and "No lesson was found" in said
    (tmp_path / f"{L2}.ipynb").write_bytes(bytes(blank(L2))[:2000])
    status, said = run_check(tmp_path)
    assert status == 1 and "cut off" in said
