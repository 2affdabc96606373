"""What users stored with format 1 opens whole."""

import json
import shutil

import nbformat
import pytest

from regcourse import student
from regcourse.model.cells import is_answer, is_written, name_of
from regcourse.notebooks.handouts import packaged
from regcourse.notebooks.reading import read_notebook
from tests.grading.classroom import ROOT, Classroom, Copy, read_rows
from tests.samples import slow_but

LESSONS = ["01_intro", "02_l2", "03_l1", "04_standardization", "05_review"]


@pytest.fixture
def room(made, tmp_path):
    room = Classroom(tmp_path, "05_review")
    room.course, room.source = made / "course", made / "course/submitted"
    return room


def assert_as_it_was(room, made):
    rows = room.grade()
    for name, old in read_rows(made / "grades.csv", "student").items():
        assert {column: rows[name][column] for column in old} == old
    assert room.feedback("marked").count("<p>Comment on written_") == 5
    assert "Half for the idea." in room.feedback("overruled")


def test_its_masters_and_gradebook_go_on_once_the_settings_and_checks_are_todays(room, made):
    for path in (room.course / "solutions").glob("*/*.py"):
        path.unlink()
    for path in (ROOT / "solutions/05_review").glob("*.py"):
        shutil.copy(path, room.course / "solutions/05_review")
    shutil.copy(ROOT / "nbgrader_config.py", room.course)
    assert_as_it_was(room, made)


@pytest.mark.slow
def test_its_gradebook_goes_on_under_todays_masters(room, made):
    shutil.rmtree(room.course / "solutions")
    shutil.copytree(ROOT / "solutions", room.course / "solutions")
    shutil.copy(ROOT / "nbgrader_config.py", room.course)
    assert_as_it_was(room, made)
    assert room.nbgrader("autograde", "05_review", "--student", "marked").returncode == 0
    assert_as_it_was(room, made)


def test_its_settings_get_one_sentence_with_the_upgrade_step(room, made):
    before = (room.course / "gradebook.db").read_bytes()
    ours, nbgraders = room.attempt(), room.nbgrader("autograde", "05_review")
    assert ours.exit_code == nbgraders.returncode == 1
    for said in (ours.output, nbgraders.stderr):
        assert "from an older release: replace it" in said and "Traceback" not in said
    assert (room.course / "gradebook.db").read_bytes() == before


@pytest.mark.parametrize("lesson", slow_but("02_l2", LESSONS))
def test_a_worked_notebook_keeps_its_ids_points_and_marks(made, tmp_path, lesson):
    old = Copy(read_notebook(made / "worked" / f"{lesson}.ipynb"))
    points = {
        name_of(c): p for c in old.cells if (p := c["metadata"].get("nbgrader", {}).get("points"))
    }
    assert points == packaged()[lesson].points
    room = Classroom(tmp_path, lesson)
    room.hand_in("ana", old)
    row = room.grade()["ana"]
    written = [cell for cell in old.cells if is_written(cell)]
    assert (row["status"], float(row["score"])) == (
        "graded",
        sum(points.values()) - 3 * len(written),
    )
    assert row["note"] == ("Written answers still to be marked: 5." if written else "")


@pytest.mark.parametrize("stripped", [False, True])
@pytest.mark.parametrize("lesson", LESSONS)
def test_update_makes_it_todays_lesson_with_the_students_work(made, lesson, stripped):
    path = made / "worked" / f"{lesson}.ipynb"
    old = Copy(json.loads(path.read_bytes()))
    answers = {name_of(cell): cell["source"] for cell in old.cells if is_answer(cell)}
    path.write_bytes(bytes(old.without_metadata() if stripped else old))
    assert student.update(path) and not student.update(path)
    nbformat.validate(nbformat.read(path, 4))
    cells, given = read_notebook(path)["cells"], packaged()[lesson].given
    assert {name_of(cell): cell["source"] for cell in cells if is_answer(cell)} == answers
    assert [name for name in map(name_of, cells) if name in given] == list(given)
    text = "\n".join(cell["source"] for cell in cells)
    assert (
        text.count("My note: ask about this in class.") == text.count("print('my own cell')") == 1
    )
    assert len(cells) - len(given) <= 3
    assert text.count("### Exercise") == "".join(c["source"] for c in given.values()).count(
        "### Exercise"
    )
