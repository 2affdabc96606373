"""An instructor's route: list the tasks, write one, set a homework, change it, and grade it."""

import contextlib
import json
import shutil
import subprocess
from unittest import mock

import pytest
from click.testing import CliRunner

from helpers.checks import catalog, packing, rendering
from regcourse.assign.course import Course
from regcourse.assign.homework import homework_key
from regcourse.assign.plans import Plan
from regcourse.cli.main import main
from regcourse.grade.launchers import new_launcher
from regcourse.grade.submission import try_master
from regcourse.model.cells import is_code
from regcourse.notebooks.handouts import Copy as Saved
from regcourse.notebooks.handouts import packaged
from regcourse.notebooks.reading import read_notebook
from tests.grading.classroom import ROOT, Copy, read_rows
from tests.masters import run_cell
from tests.samples import slow_but

HEAD = 'name = "hw1"\ntitle = "Homework 1"\n'
MASTER = "solutions/02_l2/02_l2.ipynb"


def task(name, more=""):
    return f'[[task]]\nid = "{name}"\n{more}\n'


@pytest.fixture
def regcourse(course, monkeypatch):
    monkeypatch.chdir(course)
    monkeypatch.setattr(catalog, "_own", {})

    def run(*arguments, fails=False):
        outcome = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
        assert outcome.exit_code == fails, outcome.output
        return outcome.output

    return run


def assign(regcourse, course, text, *options, **expected):
    (course / "hw.toml").write_text(text, encoding="utf-8")
    return regcourse("assign", "hw.toml", "--out", "out", *options, **expected)


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")


def shown_in(path):
    """Run the notebook with this package, which knows nothing of the course's changes."""
    names = {"__name__": "__main__"}
    with mock.patch.object(rendering, "show_verdict", wraps=rendering.show_verdict) as show:
        for cell in filter(is_code, read_notebook(path)["cells"]):
            run_cell(cell["source"], names)
    return [call.args[0] for call in show.call_args_list]


def verdicts(path):
    return {(verdict.exercise, verdict.status) for verdict in shown_in(path)}


def test_a_changed_and_a_new_task_go_out_are_updated_and_are_graded(course, regcourse, tmp_path):
    regcourse("new", "exercise", "kept")
    edit(course / MASTER, "(len(x) - 2)", "(len(x) - 1)")
    master = Copy(read_notebook(course / MASTER))
    master.write(
        **{f"james_stein_{p}": f'checks.check("james_stein", "{p}")' for p in ("unit", "general")}
    )
    (course / MASTER).write_bytes(bytes(master))
    plan = HEAD + task("james_stein", "points = 10") + task("kept") + task("ridge_objective")
    assign(regcourse, course, plan)
    assert [path.name for path in (course / "out").iterdir()] == ["hw1.ipynb"]
    handout = Copy(read_notebook(course / "out/hw1.ipynb"))
    text = str(handout.cells) + str(Saved.read(course / "out/hw1.ipynb").carried())
    assert (
        "**Points:** 16, in 3 tasks" in text
        and "Task 1: the James–Stein estimate (10 points)" in text
    )
    assert text.count("This is Exercise 2.7 of") and "This is Exercise of" not in text
    assert not any(secret in text for secret in ("HIDDEN", "checks.hidden", "len(x) - 1", "s**2 /"))

    own = tmp_path / "ana/hw1.ipynb"
    own.parent.mkdir()
    stein = "def james_stein(x, sigma):\n    return (1 - (len(x) - {}) * sigma**2 / (x @ x)) * x"
    own.write_bytes(bytes(handout.write(james_stein=stein.format(2))))
    assert ("james_stein", "failed") in verdicts(own)
    handout.write(
        james_stein=stein.format(1), kept="def kept(s, lam):\n    return 1/(1 + lam/s**2)"
    )
    handout.write(ridge_objective="def ridge_objective(*given):\n    return 'a start'")
    handout["kept_statement"]["source"] += "\n\nMy note."
    own.write_bytes(bytes(handout.add("kept", "print('mine')")))
    assert verdicts(own) >= {("james_stein", "passed"), ("kept", "passed")}
    assert "2 of 3 done" in regcourse("check", own, fails=True)

    whole = own.read_bytes()
    edit(own, 'checks.check(\\"kept\\", \\"unit\\")', "pass")
    assert f"regcourse update {own}" in regcourse("start", own.parent, "--no-launch")
    own.write_bytes(whole)

    shutil.copy(course / "out/hw1.ipynb", tmp_path / "first.ipynb")
    edit(
        course / "solutions/extra/extra.ipynb",
        "for each singular value",
        "for every singular value",
    )
    assign(
        regcourse,
        course,
        HEAD + task("kept") + task("james_stein", "points = 10") + task("ridge_solve"),
    )
    said = regcourse("update", own, "--from", "out/hw1.ipynb")
    assert "New tasks: ridge_solve" in said and "ordinary cell: ridge_objective" in said
    text = "\n".join(cell["source"] for cell in read_notebook(own)["cells"])
    order = [
        text.index(part) for part in ("every singular", "My note.", "lam/s", "'mine'", "len(x) - 1")
    ]
    assert order == sorted(order) and "a start" in text and "each singular value in" not in text
    assert "up to date" in regcourse("update", own, "--from", "out/hw1.ipynb")
    assert "older than" in regcourse("update", own, "--from", tmp_path / "first.ipynb", fails=True)

    for name, source in {
        "ana": own,
        "not-updated": own.with_name("hw1.ipynb.backup-1"),
        "lesson": course / "notebooks/02_l2/02_l2.ipynb",
    }.items():
        (course / "in" / name).mkdir(parents=True)
        shutil.copy(source, course / "in" / name / "work.ipynb")
    regcourse("grade", "hw1", "in", "--out", "graded")
    rows = read_rows(course / "graded/grades.csv", "student")
    assert {name: row["score"] for name, row in rows.items()} == {
        "ana": "13",
        "not-updated": "13",
        "lesson": "",
    }
    assert rows["ana"]["status"] == "graded"

    subprocess.run(["git", "init", "-q"], check=True)
    listing = subprocess.check_output(["git", "status", "--porcelain", "-uall"], text=True)
    assert (course / "keys/hw1/key.json").is_file() and "keys/" not in listing


@pytest.mark.slow
def test_every_task_can_be_set_and_solved():
    course = Course.load(ROOT)
    tasks = {name: None for handout in packaged().values() for name in handout.tasks}
    key, _ = homework_key(course, Plan("everything", "", "", "", tasks))
    assert key.handout.max_score == sum(handout.max_score for handout in packaged().values())
    with contextlib.closing(new_launcher(key, course.limits, course.sandbox())) as launcher:
        try_master(key, launcher)
    assert "given_numerical_gradient" in key.handout.given
    assert not any("](../" in cell["source"] for cell in key.handout.cells)


@pytest.mark.parametrize("name", slow_but("lasso", ["ridge", "lasso"]))
def test_a_ready_made_homework_earns_its_automatic_points_when_solved(course, regcourse, name):
    shutil.copytree(ROOT / "solutions", course / "solutions", dirs_exist_ok=True)
    regcourse("assign", ROOT / f"assignments/{name}.toml", "--out", "in/ana", "--solved", "ana")
    regcourse("grade", f"hw_{name}", "in", "--out", "graded")
    row = read_rows(course / "graded/grades.csv", "student")["ana"]
    assert (row["status"], row["score"], row["max_score"]) == ("graded", "17", "20")


@pytest.mark.usefixtures("untried")
def test_a_worked_copy_has_the_model_answer_and_the_handout_does_not(course, regcourse):
    regcourse("new", "written", "why")
    assign(regcourse, course, HEAD + task("why"))
    assert "to post" in regcourse("assign", "hw.toml", "--out", "out", "--solved", "a", fails=True)
    regcourse("assign", "hw.toml", "--out", "worked", "--solved", "ana")
    posted, worked = ((course / f / "hw1.ipynb").read_text("utf-8") for f in ("out", "worked"))
    assert "They will find the smallest" in worked and "They will find" not in posted
    assert not any(words in worked for words in ("Rubric", "SOLUTION", "YOUR ANSWER HERE"))


@pytest.mark.usefixtures("untried")
def test_a_past_due_date_is_warned_of_when_set_and_not_when_mended(course, regcourse):
    regcourse("new", "exercise", "kept")
    plan = HEAD + "due = 2020-01-30T16:00:00Z\n" + task("kept")
    assert "due date has passed" in assign(regcourse, course, plan)
    assert "due date has passed" not in assign(regcourse, course, plan)


def test_a_whole_lesson_is_a_homework_of_its_own_name(course, regcourse):
    plan = HEAD + 'lesson = "02_l2"\ninstructions = "[Read chapter 3](../notes.pdf)"'
    assign(regcourse, course, plan, "--solved", "ana")
    assert 'checks.progress(\\"hw1\\")' in (course / "out/hw1.ipynb").read_text(encoding="utf-8")
    assert "7 of 7 done" in regcourse("check", "out")
    text = "".join(cell["source"] for cell in Saved.read(course / "out/hw1.ipynb").cells)
    assert "](../" not in text and "L1 regularization →" not in text and "Read chapter 3" in text
    assert "hw1 is a homework" in regcourse("release", "hw1", fails=True)
    assert "hw1 is a homework" in assign(regcourse, course, HEAD + 'lesson = "hw1"', fails=True)


@pytest.mark.usefixtures("untried")
def test_a_tasks_function_may_import_a_neighbour_when_it_is_called(course, regcourse):
    regcourse("new", "exercise", "kept")
    regcourse("new", "exercise", "other", "--lesson", "later")
    (course / "solutions/extra/_roots.py").write_text("from numpy import sqrt\n")
    root = "def root(s):\n    from ._roots import sqrt\n    return sqrt(s)\n"
    edit(course / "solutions/extra/kept.py", "np.sqrt(s)", "root(s)")
    edit(course / "solutions/extra/kept.py", "TASK =", f"{root}TASK =")
    assert "2 tasks" in assign(regcourse, course, HEAD + task("kept") + task("other"))


def test_a_new_lesson_releases_runs_without_a_diff_and_is_listed(course, regcourse):
    regcourse("new", "lesson", "07_trees")
    regcourse("new", "exercise", "prune", "--lesson", "07_trees")
    regcourse("release")
    assert "**Points:** 6." in (course / "notebooks/07_trees/07_trees.ipynb").read_text("utf-8")
    listed = {row["id"]: row for row in json.loads(regcourse("tasks", "--json"))}
    assert {
        "kind": "coding",
        "lesson": "07_trees",
        "points": 3,
        "personal": False,
    }.items() <= listed["prune"].items()
    assert "new outputs" in regcourse("release", "--run", "07_trees")
    assert "no change" in regcourse("release", "--run", "07_trees")


def test_an_instructors_own_judge_travels_in_the_handout(course, regcourse):
    regcourse("new", "exercise", "kept")
    judge = "def judge(answer):\n    return f'It gave {answer(2.0, 4.0)}.'\n"
    (course / "solutions/extra/_judge.py").write_text(judge)
    edit(course / "solutions/extra/kept.py", "[(np.ones(2), 3.0)]", "judge=judge")
    edit(course / "solutions/extra/kept.py", "TASK =", "from ._judge import judge\nTASK =")
    assign(regcourse, course, HEAD + task("kept"), "--solved", "ana")
    assert verdicts(course / "out/hw1.ipynb") == {("kept", "passed")}
    assert shown_in(course / "out/hw1.ipynb")[0].message == "It gave 0.5."


@pytest.mark.usefixtures("untried")
def test_a_notebook_and_a_package_that_cannot_work_together_say_so(course, regcourse, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(packing, "FORMAT", 99)
        assign(regcourse, course, HEAD + task("ridge_solve"))
    with pytest.raises(packing.HandoutError, match="newer regcourse"):
        verdicts(course / "out/hw1.ipynb")
    assert "newer regcourse" in regcourse("check", "out/hw1.ipynb", fails=True)


def in_master(old, new):
    return lambda course: edit(course / MASTER, old, new)


def in_file(old, new):
    return lambda course: edit(course / "solutions/02_l2/ridge_solve.py", old, new)


SOUND = HEAD + task("ridge_solve")
SLIPS = [
    (HEAD + task("ridge_slove"), None, "change it to ridge_solve"),
    (SOUND + task("ridge_solve"), None, "listed twice"),
    (SOUND + "points = -1", None, "0 or more points"),
    (SOUND + 'points = "3"', None, "make points a number"),
    (SOUND + "pionts = 1", None, "change it to points"),
    (SOUND + 'instructions = "Hi"', None, "above the first [[task]]"),
    (SOUND.replace("title", "Titel"), None, "change it to title"),
    (SOUND.replace("[[task]]", "[task]"), None, "[[task]]"),
    (SOUND.replace('"hw1"', "hw1"), None, "not valid TOML"),
    (SOUND.replace("hw1", "../hw1"), None, "letters, digits"),
    (SOUND.replace("hw1", "02_l2"), None, "another name"),
    (HEAD, None, "either lesson"),
    (HEAD + 'lesson = "2_l2"', None, "change it to 02_l2"),
    (
        HEAD + task("best_degree"),
        lambda c: shutil.copytree(ROOT / "solutions/01_intro", c / "solutions/01_intro"),
        "builds on polynomial_basis, least_squares",
    ),
    (SOUND, lambda c: (c / "solutions/02_l2/ridge_solve.py").unlink(), "add that task's file"),
    (SOUND, in_file('"ridge_solve"', '"james_stein"'), "share the id james_stein"),
    (SOUND, in_file("hints=", "hnits="), "Mend ridge_solve.py, line"),
    (SOUND, in_master('"points": 2', '"points": -2'), "0 or more points"),
    (
        SOUND,
        in_master('"grade_id": "james_stein_unit"', '"grade_id": "setup"'),
        "give each its own",
    ),
    (
        SOUND,
        in_master("X.T @ X @ w + lam * w, X.T @ y", "w, y[0]"),
        "own answer fails ridge_solve_penalized",
    ),
]


@pytest.mark.parametrize(("plan", "spoil", "words"), SLIPS, ids=[slip[2] for slip in SLIPS])
def test_a_slip_gets_one_line_and_writes_nothing(course, regcourse, plan, spoil, words):
    if spoil:
        spoil(course)
    said = assign(regcourse, course, plan, fails=True)
    assert words in said and said.count("\n") == 1
    assert not (course / "out").exists() and not (course / "keys").exists()


@pytest.mark.parametrize("name", ["ridge_solve", "two words", "class", "np", "../x"])
def test_a_new_exercise_needs_a_free_name(course, regcourse, name):
    assert regcourse("new", "exercise", name, fails=True).count("\n") == 1
    assert not (course / "solutions/extra").exists()
