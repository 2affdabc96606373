"""A standalone notebook: what it carries, and that it is graded and updated like any other."""

import json
import random
import re
import subprocess
import sys
from contextlib import closing
from urllib.parse import unquote

import pytest
from click.testing import CliRunner
from markdown_it import MarkdownIt

from helpers.checks.packing import unpack
from regcourse import student
from regcourse.cli.main import main
from regcourse.grade.connection import Limits
from regcourse.grade.launchers import new_launcher
from regcourse.grade.sandbox import find_sandbox
from regcourse.grade.submission import grade_copy
from regcourse.model.cells import CHECKS
from regcourse.notebooks import standalone
from regcourse.notebooks.handouts import Copy as Saved
from regcourse.notebooks.handouts import packaged, standalone_file
from tests.grading.classroom import Copy, key_of, read_rows
from tests.masters import MASTERS
from tests.samples import slow_but

ANSWER = "def ridge_gradient(w, X, y, lam):\n    return X.T @ (X @ w - y) + lam * w"
GRADER = "import os\nos.environ['REGCOURSE_SEED'] = ''"
DATA = bytes(range(256))


@pytest.fixture
def assign(course, monkeypatch):
    """Sets a homework of one task, whose statement names a data file."""
    monkeypatch.chdir(course)
    (course / "solutions/02_l2/extra.bin").write_bytes(DATA)

    def run(title="One", out="out", *options):
        plan = f'name = "hw"\ntitle = "{title}"\ninstructions = "See extra.bin."\n'
        (course / "hw.toml").write_text(f'{plan}[[task]]\nid = "ridge_gradient"', encoding="utf-8")
        return regcourse("assign", "hw.toml", "--out", out, *options)

    return run


def regcourse(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def opened(path):
    notebook = json.loads(path if isinstance(path, bytes) else path.read_bytes())
    for cell in notebook["cells"]:
        cell["source"] = "".join(cell["source"])
    return Copy(notebook)


def run_setup(work, folder, before=""):
    code = f"{before}\n{work[CHECKS]['source']}\nprint(helpers.__file__)"
    command = [sys.executable, "-X", "utf8", "-"]
    return subprocess.check_output(command, input=code, cwd=folder, encoding="utf-8")


@pytest.mark.parametrize("lesson", MASTERS)
def test_a_lesson_is_small_and_carries_nothing_private(lesson, tmp_path):
    handout, path = packaged()[lesson], tmp_path / "lesson.ipynb"
    path.write_bytes(standalone_file(handout, {}))
    assert path.stat().st_size < 1_000_000
    copy = Saved.read(path)
    assert [cell["source"] for cell in copy.cells] == [cell["source"] for cell in handout.cells]
    text = "\n\n".join(c["source"] for c in opened(path).cells if c["cell_type"] == "markdown")
    links = re.findall(r'href="([^"]*)"', page := unquote(MarkdownIt().render(text)))
    assert [a for a in links if "://" not in a and f'<a name="{a[1:]}">' not in page] == []
    package = unpack(copy.bundle)["package"]
    assert {name.split("/")[1] for name in package} <= {
        *("__init__.py", "checks", "datasets", "figures", "judges", "problems", "solvers")
    }
    assert not [name for name in package if name.endswith((".json", ".ipynb"))]
    assert "helpers/datasets/README.md" in package, "the data's terms go with the data"
    ames = {name.rpartition("/")[2] for name in package if "/ames/" in name}
    wanted = {"__init__.py", "ames.csv.bz2", "NOTICE.txt"} if lesson == "07_project" else set()
    assert ames == wanted


def test_one_file_brings_its_data_and_never_replaces_a_graders_package(assign, course, tmp_path):
    assert assign("One", "out", "--standalone").exit_code == 0
    assert [path.name for path in (course / "out").iterdir()] == ["hw.ipynb"]
    work, data = opened(course / "out/hw.ipynb"), tmp_path / "extra.bin"
    assert run_setup(work, tmp_path, GRADER).startswith(str(standalone.PACKAGE))
    assert not data.exists()
    assert "regcourse-" in run_setup(work, tmp_path)
    assert data.read_bytes() == DATA
    data.write_bytes(b"mine")
    assert "extra.bin is not this notebook's own" in run_setup(work, tmp_path)
    assert data.read_bytes() == b"mine"


def test_too_much_data_is_refused_before_anything_is_registered(assign, course):
    (course / "solutions/02_l2/extra.bin").write_bytes(random.Random(0).randbytes(700_000))
    outcome = assign("One", "out", "--standalone")
    assert (outcome.exit_code, "under 1 MB" in outcome.output) == (1, True)
    assert not (course / "keys").exists()


EDITS = {
    "none": lambda text: text,
    "reformatted": lambda text: text.replace('_helpers("', '_helpers(\n    "').replace(
        '"', "'", 40
    ),
    "windows": lambda text: text.replace("\n", "\r\n"),
    "cut short": lambda text: text.replace(max(text.splitlines(), key=len)[60:], ""),
    "call deleted": lambda text: text.replace(max(text.splitlines(), key=len), ""),
}


@pytest.fixture(scope="module")
def launcher():
    with closing(new_launcher(key_of("02_l2"), Limits(), find_sandbox([]))) as started:
        yield started


@pytest.mark.parametrize("edit", EDITS)
def test_it_is_graded_on_the_quick_path_with_no_notes(edit, launcher, tmp_path):
    key, path = key_of("02_l2"), tmp_path / "02_l2.ipynb"
    work = opened(standalone_file(key.handout, {})).write(ridge_gradient=ANSWER)
    path.write_bytes(bytes(work.change(CHECKS, source=EDITS[edit](work[CHECKS]["source"]))))
    graded = grade_copy(key, Saved.read(path), launcher)
    passed = {name for name, outcome in graded.result.tests.items() if outcome.passed}
    assert passed == set(key.handout.tasks["ridge_gradient"].points)
    assert (graded.used_real_kernel, graded.result.notes, graded.result.doubts) == (False, [], [])
    assert "_unpack_helpers" not in json.dumps(graded.notebook)


def updated_copy(options, assign, course, tmp_path):
    assign("One", "old", "--standalone")
    own = tmp_path / "in/ana/hw.ipynb"
    own.parent.mkdir(parents=True)
    own.write_bytes(bytes(opened(course / "old/hw.ipynb").write(ridge_gradient=ANSWER)))
    assert student.update(own) == []

    (course / "solutions/02_l2/extra.bin").write_bytes(b"newer")
    assign("Two", "new", *options)
    assert regcourse("update", own, "--from", "new/hw.ipynb").exit_code == 0
    assert standalone.data_in(Saved.read(own).bundle) == {"extra.bin": b"newer"}
    assert "# Two" in opened(own)["homework"]["source"]
    return own


@pytest.mark.parametrize("options", slow_but([], [["--standalone"], []]))
def test_it_stays_standalone_through_updates(options, assign, course, tmp_path):
    assert not student.needs_update(updated_copy(options, assign, course, tmp_path))


@pytest.mark.slow
def test_an_updated_one_is_checked_and_graded(assign, course, tmp_path):
    own = updated_copy([], assign, course, tmp_path)
    checked = student.check(own)
    assert (checked.unfinished, checked.troubles) == ([], [])

    regcourse("grade", "hw", tmp_path / "in", "--out", "graded", "--jobs", 1)
    row = read_rows(course / "graded/grades.csv", "student")["ana"]
    assert (row["status"], row["score"]) == ("graded", row["max_score"])


@pytest.mark.parametrize("is_deleted", [False, True])
def test_a_damaged_package_is_noticed_and_packed_again(is_deleted, tmp_path):
    path = tmp_path / "02_l2.ipynb"
    work = opened(standalone_file(packaged()["02_l2"], {}))
    whole = work[CHECKS]["source"]
    work.change(CHECKS, source=EDITS["cut short"](whole))
    path.write_bytes(bytes(work.delete(CHECKS) if is_deleted else work))
    assert student.needs_update(path)
    student.update(path)
    assert opened(path)[CHECKS]["source"] == whole
