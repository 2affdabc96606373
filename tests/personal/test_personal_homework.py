"""A personal homework is set, worked on, updated and graded."""

import json
import subprocess
import sys
from contextlib import closing
from dataclasses import replace

import pytest

from helpers import problems
from helpers.checks import catalog, packing, rendering
from helpers.checks.personal import NO_ID
from regcourse.assign.course import Course
from regcourse.assign.plans import read_plan
from regcourse.grade.identity import MISSING_ID
from regcourse.grade.launchers import new_launcher
from regcourse.grade.selection import steps_to_run
from regcourse.grade.submission import grade
from regcourse.model.cells import is_code, new_cell
from regcourse.model.student import Student
from regcourse.notebooks.handouts import Copy as Saved
from regcourse.notebooks.handouts import standalone_file, to_notebook
from regcourse.notebooks.merge import match
from regcourse.notebooks.rebuild import rebuild
from regcourse.notebooks.variants import typed_ids
from tests.grading.classroom import ROOT, Copy, key_of
from tests.personal.conftest import TASKS, School

PERSONAL = TASKS[:4]


@pytest.fixture(scope="module")
def graded(school):
    course, key, path = Course.load(school.folder), school.key(), school.folder / "hw.ipynb"
    with closing(new_launcher(key, course.limits, course.sandbox())) as launcher:

        def run(work, *ids, **options):
            path.write_bytes(bytes(work))
            done = grade(
                key, {path: path.name}, launcher, course.recogniser, Student(aliases=ids, **options)
            )
            assert not done.used_real_kernel
            return done.result

        yield run


def passed(result):
    return {name.rpartition("_")[0] for name, outcome in result.tests.items() if outcome.passed}


def test_own_work_earns_every_automatic_point_however_the_id_is_spelled(school, graded):
    result = graded(school.solved("ana").write(STUDENT="STUDENT = ' A na'  # me"))
    assert passed(result) == set(TASKS[:5]) and not result.doubts
    own = result.variants["ridge_by_hand"]
    assert "Find its two weights" in own.statement and "The determinant is" in own.solution
    assert result.variants["read_one_standard_error"].figure


def test_a_classmates_answers_earn_nothing_on_personal_tasks(school, graded):
    result = graded(school.solved("ana").write(STUDENT='STUDENT = "ben"'))
    assert passed(result) == {"kind_of_bias"}


def test_a_usual_mistake_is_diagnosed_by_the_grader(school, graded):
    key = school.key()
    number = key.handout.tasks["ridge_by_hand"].variant_number("ana")
    slip = key.private["ridge_by_hand"][number].mistakes[0]
    work = school.solved("ana").write(
        ridge_by_hand=f"def ridge_by_hand():\n    return {slip.answer}",
        kind_of_bias='def kind_of_bias():\n    return "C"',
        debug_ridge_descent="def debug_ridge_descent():\n    return 1, 2, 3",
    )
    tests = graded(work).tests
    assert tests["ridge_by_hand_answer"].message == slip.message
    assert tests["kind_of_bias_choice"].diagnosis == "option-c"
    assert tests["debug_ridge_descent_answer"].diagnosis == "malformed"


@pytest.mark.parametrize("name", ["my_ridge_solve", "ridge_solve"])
def test_the_lessons_solution_is_told_why_it_fails(school, graded, name):
    pasted = key_of("02_l2").solved
    source = next(cell["source"] for cell in pasted if cell["id"] == "ridge_solve")
    work = school.solved("ana").write(my_ridge_solve=source.replace("ridge_solve", name))
    outcome = graded(work).tests["my_ridge_solve_values"]
    assert (outcome.status, outcome.diagnosis) == ("failed", "lesson-solution")


def test_the_lms_id_stands_in_for_a_missing_or_a_borrowed_one(school, graded):
    result = graded(school.solved("ana").write(STUDENT='STUDENT = ""'), "Ana")
    assert passed(result) == set(TASKS[:5]) and result.doubts[0].startswith(MISSING_ID)
    assert not graded(school.solved("ana"), "7", "ana@example.org", other_ids="replace").doubts
    result = graded(school.solved("ana"), "ben", other_ids="replace")
    assert passed(result) == {"kind_of_bias"} and "not this student's" in result.doubts[0]


def test_a_notebook_without_its_metadata_keeps_its_id(school, graded):
    assert passed(graded(school.solved("ana").without_metadata())) == set(TASKS[:5])


@pytest.mark.parametrize(
    ("source", "ids"),
    [
        ("STUDENT=12345678", ["12345678"]),
        ('STUDENT: str = "Ａna\u200b\u00a0"; print(1)', ["ana"]),
        ('STUDENT = ""\nSTUDENT = "a#b"  # mine', ["a#b"]),
        ('# STUDENT = "ana"', []),
        ("STUDENT = ana", []),
        ("STUDENT = input()", []),
        ('STUDENT = "ana', []),
    ],
)
def test_the_id_is_read_from_the_text(source, ids):
    assert typed_ids([new_cell("code", source, "STUDENT", {})]) == ids


def test_the_handout_holds_no_answer_and_no_secret(school):
    assert [path.name for path in (school.folder / "out").iterdir()] == ["hw.ipynb"]
    saved = Saved.read(school.folder / "out/hw.ipynb")
    assert [cell["source"] for cell in saved.cells].count('STUDENT = ""') == 1
    carried = packing.unpack(saved.packed)
    text = json.dumps([saved.cells, carried["cells"], json.loads(carried["table"])])
    for sign in ("**Answer.**", "tolerances", '"key"', "def right", "Model answer", "every run"):
        assert sign not in text


def test_a_standalone_handout_runs_alone_and_carries_no_solution(school, graded, tmp_path):
    key, work = school.key(), school.solved("ana")
    notebook = Copy(json.loads(standalone_file(key.handout, {}, work.cells)))
    path = tmp_path / "hw.ipynb"
    path.write_bytes(bytes(notebook))
    carried = " ".join(packing.unpack(Saved.read(path).bundle)["package"])
    assert not any(name in carried for name in ("bank", "twists", "lessons", "course"))
    code = ["".join(cell["source"]) for cell in notebook.cells if is_code(cell)]
    script = tmp_path / "hw.py"
    script.write_text("\n".join([*code, "print(helpers.__file__)"]), encoding="utf-8")
    said = subprocess.check_output([sys.executable, "-X", "utf8", script], encoding="utf-8")
    assert "regcourse-" in said.splitlines()[-1] and said.count("<b>● Well formed:") == 4
    assert passed(graded(notebook)) == set(TASKS[:5])


def test_in_a_kernel_the_checks_tell_only_the_form(school, monkeypatch):
    monkeypatch.setattr(catalog, "_own", {})
    said = []
    monkeypatch.setattr(rendering, "display", lambda bundle, **_: said.append(bundle))

    def shown(work):
        names = {"__name__": "__main__"}
        said.clear()
        for cell in filter(is_code, work.cells):
            exec(cell["source"], names)
        return "\n".join(bundle["text/plain"] for bundle in said)

    assert shown(Copy(to_notebook(school.key().handout))).count(f"**{NO_ID}**") == len(PERSONAL)
    text = shown(school.solved("ana").write(STUDENT='STUDENT = "ben"'))
    assert text.count("● Well formed:") == 4 and "✔" not in text
    assert "✘ Not right yet: `my_ridge_solve`" in text
    assert sum("image/png" in bundle for bundle in said) == 1


def test_adding_a_task_keeps_the_variants_and_update_keeps_the_work(school, tmp_path):
    school.assign("grows", ["ridge_by_hand"], "--solved", "Ana", out="ana")
    before, work = school.key("grows"), school.folder / "ana/grows.ipynb"
    assert "well formed" in school.run("check", work)
    said = school.assign("grows", ["my_soft_threshold", "ridge_by_hand"], out="new")
    after = school.key("grows")
    assert "Warning" not in said
    assert after.private["ridge_by_hand"] == before.private["ridge_by_hand"]
    assert after.private["ridge_by_hand"] != school.key().private["ridge_by_hand"]
    school.run("update", work, "--from", school.folder / "new/grows.ipynb")
    updated, solved = Copy(json.loads(work.read_bytes())), school.solved("Ana", "grows")
    for name in ("STUDENT", "ridge_by_hand"):
        assert "".join(updated[name]["source"]) == solved[name]["source"]
    assert "1 of 2 done" in school.run("check", work, fails=True)


def test_without_variants_everyone_has_one_instance_and_no_id(school):
    school.assign("same", ["ridge_by_hand", "my_ridge_solve"], "--solved", "x", head="", out="same")
    assert "STUDENT" not in school.key("same").handout.given
    assert "2 of 2 done" in school.run("check", school.folder / "same/same.ipynb")


@pytest.mark.parametrize(
    ("head", "sentence"),
    [
        ("variants = 0", "from 1 to 500"),
        ("variants = 2.5", "a whole number"),
        ("variants = true", "a whole number"),
    ],
)
def test_a_bad_count_of_variants_is_refused(school, head, sentence):
    assert sentence in school.assign("bad", ["ridge_by_hand"], head=head, fails=True)


def test_each_course_has_its_own_secret_and_does_not_replace_a_lost_one(tmp_path, school, untried):
    other = School(tmp_path, lessons=())
    other.assign("hw", ["ridge_by_hand"])
    assert other.key().private["ridge_by_hand"] != school.key().private["ridge_by_hand"]
    (tmp_path / "keys/secret.txt").unlink()
    assert "Put it back" in other.assign("hw", ["my_ridge_solve"], fails=True)


def test_each_lesson_has_a_homework_of_listed_personal_tasks(school):
    personal = {r["id"] for r in json.loads(school.run("tasks", "--json")) if r["personal"]}
    for lesson in {family.lesson for family in problems.families()}:
        plan = read_plan(ROOT / f"assignments/personal_{lesson}.toml")
        assert plan.variants == 50 and plan.tasks.keys() <= personal


def test_a_problems_working_is_run_only_if_the_answer_uses_it(tmp_path, untried):
    school, name = School(tmp_path, lessons=()), "hw"
    school.assign(name, ["choose_penalty"], head="variants = 2")
    key = school.key(name)

    def runs_working(answer):
        work = school.solved("ana", name).write(
            choose_penalty_working="best = 'a', 1, 2",
            choose_penalty=f"def choose_penalty():\n    return {answer}",
        )
        steps = rebuild(match(Saved(work.cells, {}, name, None), key.handout), key).steps
        return any("best = " in step.source for step in steps_to_run(steps, key.handout))

    assert runs_working("best") and not runs_working("'a', 1, 2")


def test_no_table_that_a_notebook_carries_stops_the_class(school):
    handout = school.key().handout
    padded = json.loads(handout.table)
    padded[0]["hints"] = {"array": ["x" * 500_000] + [""] * 200_000}
    work = {"ana": school.solved("ana")}
    for student, table in {"ben": json.dumps(padded), "cy": "[" * 100_000, "dee": "[7]"}.items():
        work[student] = Copy(to_notebook(replace(handout, table=table), work["ana"].cells[2:]))
        work[student].notebook["metadata"]["regcourse"]["version"] = handout.version
    rows = school.grade(work)
    assert rows.keys() == work.keys() and float(rows["ana"]["score"]) > 0
    assert rows["ben"]["status"] == "unreadable"
