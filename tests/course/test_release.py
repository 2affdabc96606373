"""`regcourse release` keeps the students' copies and the checks in step with the masters."""

import os
import shutil
import subprocess

import nbformat
import pytest
from click.testing import CliRunner

from regcourse.assign.course import Course
from regcourse.cli.main import main
from tests.masters import ROOT

MASTER, COPY = "solutions/extra/extra.ipynb", "notebooks/extra/extra.ipynb"
TASK_FILE = "solutions/extra/kept.py"
PICTURE = """
from dataclasses import replace

def picture(answer):
    s = np.arange(1.0, 4.0)
    return Picture("s", "kept", [curve("kept", s, answer(s, 1.0))])

TASK = replace(TASK, picture=picture)
"""


@pytest.fixture
def course(tmp_path, monkeypatch):
    """A released lesson of one exercise."""
    monkeypatch.chdir(tmp_path)
    shutil.copy(ROOT / "nbgrader_config.py", tmp_path)
    for command in (["new", "exercise", "kept"], ["release"]):
        assert CliRunner().invoke(main, command).exit_code == 0
    return tmp_path


@pytest.fixture
def release(course):
    return lambda *options: CliRunner().invoke(main, ["release", *options])


def edit(path, old, new):
    assert old.encode() in path.read_bytes()
    path.write_bytes(path.read_bytes().replace(old.encode(), new.encode(), 1))


def test_the_committed_release_matches_the_masters_however_a_processor_rounds():
    # OpenBLAS's oldest x86 routines add in another order, and never fuse a product with a sum.
    environment = os.environ | {"OPENBLAS_CORETYPE": "Prescott"}
    environment["PATH"] = os.defpath  # As when the environment has not been activated.
    command = [shutil.which("regcourse"), "release", "--check"]
    result = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr


@pytest.mark.parametrize(
    ("edited", "old", "new", "stale"),
    [
        (MASTER, "each singular value", "every singular value", COPY),
        (COPY, "raise NotImplementedError()", "return 0", COPY),
        (MASTER, "return s**2 /", "return 2 * s**2 /", COPY),
        (TASK_FILE, "Try one singular", "Try a singular", COPY),
    ],
)
def test_drift_is_reported_and_then_mended(course, release, edited, old, new, stale):
    edit(course / edited, old, new)
    before = (course / stale).read_bytes()
    result = release("--check")
    assert (result.exit_code, stale in result.output) == (1, True)
    assert (course / stale).read_bytes() == before
    assert release().exit_code == 0
    assert release("--check").exit_code == 0
    assert not (course / "gradebook.db").exists()


@pytest.mark.parametrize(
    ("edited", "old", "new", "message"),
    [
        (MASTER, "### END SOLUTION", "", "nbgrader could not release extra"),
        (TASK_FILE, "right(np.sqrt(s), lam)", "right(s, lam)", "no case tells"),
        (TASK_FILE, '"unit": Part', '"one": Part', "a test cell with the id kept_one"),
    ],
)
def test_an_unsound_master_is_refused_and_the_release_survives(
    course, release, edited, old, new, message
):
    before = (course / COPY).read_bytes()
    edit(course / edited, old, new)
    result = release()
    assert (result.exit_code, message in result.output) == (1, True)
    assert (course / COPY).read_bytes() == before


def table(course):
    return Course.load(course).key("extra").handout.table


@pytest.mark.parametrize(
    ("edited", "old", "new"),
    [(MASTER, "return s**2 /", "return 2 * s**2 /"), (TASK_FILE, "[3.0, 0.5]", "[3.0, 0.25]")],
)
def test_grading_notices_a_solution_or_a_case_that_is_not_released(course, edited, old, new):
    released = table(course)
    edit(course / edited, old, new)
    assert released != table(course) == Course.load(course).lesson_key("extra").handout.table


def test_grading_takes_the_released_picture_and_the_release_notices_an_edit(course, release):
    with (course / TASK_FILE).open("a", encoding="utf-8") as file:
        file.write(PICTURE)
    assert release().exit_code == 0
    released = table(course)
    edit(course / TASK_FILE, "answer(s, 1.0)", "answer(s, 2.0)")
    assert table(course) == released
    assert release("--check").exit_code == 1
    assert release().exit_code == 0
    assert table(course) != released


def test_grading_imports_the_figures_if_a_solution_needs_them(course, release):
    edit(course / MASTER, "import numpy", "import helpers.figures as figures\\nimport numpy")
    edit(course / MASTER, "return s**2 /", "return figures and s**2 /")
    assert release().exit_code == 0
    assert table(course) == Course.load(course).lesson_key("extra").handout.table


def test_running_and_saving_a_master_does_not_change_the_release(course, release):
    master = nbformat.read(course / MASTER, as_version=4)
    master.metadata.language_info.version = "3.99.0"
    master.metadata.widgets = {"state": {}}
    master.cells[1].metadata.scrolled = True
    nbformat.write(master, course / MASTER)
    assert release("--check").exit_code == 0


def test_outside_a_course_it_says_where_to_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "top of the repository" in CliRunner().invoke(main, ["release"]).output
