"""One personal homework, with a task of each kind, in a course of its own."""

import shutil

import pytest
from click.testing import CliRunner

from regcourse.assign.course import Course
from regcourse.cli.main import main
from regcourse.notebooks.handouts import to_notebook
from regcourse.notebooks.variants import key_for
from tests.grading.classroom import ROOT, Copy, copy_master, read_rows

TASKS = (
    *("ridge_by_hand", "read_one_standard_error", "debug_ridge_descent", "my_ridge_solve"),
    *("kind_of_bias", "written_invertibility"),
)


class School:
    def __init__(self, folder, secret=None, lessons=("02_l2", "05_review")):
        self.folder, self.graded, self._keys = folder, folder / "graded", {}
        if secret:
            (folder / "keys").mkdir(parents=True)
            (folder / "keys/secret.txt").write_text(secret)
        folder.mkdir(parents=True, exist_ok=True)
        for lesson in lessons:
            copy_master(lesson, folder)
        shutil.copy(ROOT / "nbgrader_config.py", folder)

    def run(self, *arguments, fails=False):
        course = () if arguments[0] in ("check", "update") else ("--course", self.folder)
        outcome = CliRunner().invoke(main, [*map(str, arguments + course)], catch_exceptions=False)
        assert outcome.exit_code == fails, outcome.output
        return outcome.output

    def assign(self, name, tasks, *options, head="variants = 20", out="out", **expected):
        self._keys.pop(name, None)
        plan = self.folder / f"{name}.toml"
        listed = "".join(f'[[task]]\nid = "{task}"\n' for task in tasks)
        plan.write_text(f'name = "{name}"\n{head}\n{listed}', encoding="utf-8")
        return self.run("assign", plan, "--out", self.folder / out, *options, **expected)

    def key(self, name="hw"):
        if name not in self._keys:
            self._keys[name] = Course.load(self.folder).key(name)
        return self._keys[name]

    def solved(self, student, name="hw"):
        key = key_for(self.key(name), student)
        return Copy(to_notebook(key.handout, key.solved))

    def answered(self, student, name="hw", **answers):
        work = Copy(to_notebook(self.key(name).handout)).write(**answers)
        is_personal = self.key(name).handout.is_personal
        return work.write(STUDENT=f'STUDENT = "{student}"') if is_personal else work

    def hand_in(self, work):
        """A fresh download, with each student's notebook."""
        download = self.folder / "download"
        shutil.rmtree(download, ignore_errors=True)
        for student, notebook in work.items():
            (download / student).mkdir(parents=True)
            (download / student / "work.ipynb").write_bytes(bytes(notebook))
        return download

    def grade(self, work, *options, name="hw", jobs=1):
        download = self.hand_in(work)
        self.said = self.run(
            "grade", name, download, "--out", self.graded, "--jobs", jobs, *options
        )
        return read_rows(self.graded / "grades.csv", "student")


@pytest.fixture(scope="session")
def school(tmp_path_factory):
    school = School(tmp_path_factory.mktemp("school"), "the same variants in every run")
    school.assign("hw", TASKS)
    return school
