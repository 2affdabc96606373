"""A scratch course, students' copies to edit, and the commands as a TA runs them."""

import copy
import csv
import functools
import json
import shutil
import subprocess
import sys
from pathlib import Path

from click.testing import CliRunner
from nbgrader.coursedir import CourseDirectory

from regcourse.assign.course import Course
from regcourse.cli.main import main
from regcourse.marks.tables import open_gradebook
from regcourse.model.cells import CHECKS, as_json, is_code, nbgrader_of, new_cell
from regcourse.notebooks.handouts import to_notebook

ROOT = Path(__file__).parents[2]
TINY = Path(__file__).with_name("tiny") / "tiny.ipynb"
GRADE = [sys.executable, "-c", "from regcourse.cli.main import main; main()", "grade"]
_QUICKLY = f"import runpy; runpy.run_path({str(ROOT / 'tests/quick_start.py')!r})"
NBGRADER = [sys.executable, "-c", f"{_QUICKLY}; runpy.run_module('nbgrader', run_name='__main__')"]


class Copy:
    """A student's notebook. Each change returns the copy, so that changes can be chained."""

    def __init__(self, notebook):
        self.notebook = copy.deepcopy(notebook)
        self.cells = self.notebook["cells"]

    def __getitem__(self, name):
        return next(cell for cell in self.cells if cell.get("id") == name)

    def write(self, **sources):
        for name, source in sources.items():
            self[name]["source"] = source
        return self

    def insert(self, after, cell):
        self.cells.insert(self.cells.index(self[after]) + 1, cell)
        return self

    def add(self, after, source, kind="code"):
        return self.insert(after, new_cell(kind, source, f"new-{len(self.cells)}", {}))

    def paste(self, name, after, source=None):
        twin = copy.deepcopy(self[name]) | {"id": f"pasted-{len(self.cells)}"}
        return self.insert(after, twin | {"source": source or twin["source"]})

    def delete(self, *names):
        for name in names:
            self.cells.remove(self[name])
        return self

    def move(self, name, after):
        cell = self[name]
        return self.delete(name).insert(after, cell)

    def change(self, name, **fields):
        self[name].update(fields)
        return self

    def mark(self, **metadata):
        for cell in self.cells:
            cell["metadata"].update(metadata)
        return self

    def with_kernel(self, name):
        self.notebook["metadata"]["kernelspec"]["name"] = name
        return self

    def without_lecture(self):
        """A real kernel would spend ten seconds on its figures."""
        kept = (CHECKS, "new-")
        self.cells[:] = [c for c in self.cells if nbgrader_of(c) or c["id"].startswith(kept)]
        return self

    def without_metadata(self):
        self.notebook.update(metadata={}, nbformat_minor=4)
        for cell in self.cells:
            cell["metadata"] = {}
            del cell["id"]
        return self

    def __bytes__(self):
        return json.dumps(self.notebook, indent=1).encode()


def master_path(lesson):
    return TINY if lesson == "tiny" else ROOT / "solutions" / lesson / f"{lesson}.ipynb"


@functools.cache
def _without_outputs(lesson):
    notebook = json.loads(master_path(lesson).read_bytes())
    for cell in filter(is_code, notebook["cells"]):
        cell["outputs"] = []
    return as_json(notebook)


def copy_master(lesson, course):
    """Its stored figures are left out, since every command would have to read past them."""
    folder = shutil.copytree(master_path(lesson).parent, course / "solutions" / lesson)
    (folder / f"{lesson}.ipynb").write_bytes(_without_outputs(lesson))


@functools.cache
def key_of(lesson):
    course = Course.load(ROOT)
    course.masters[lesson] = master_path(lesson)
    return course.key(lesson)


def blank(lesson="tiny"):
    return Copy(to_notebook(key_of(lesson).handout))


def solved(lesson="tiny"):
    """The students' copy with the master's code as its answers, and nothing written."""
    work = Copy(to_notebook(key_of(lesson).handout, key_of(lesson).solved))
    for cell in work.cells:
        cell["source"] = cell["source"].replace("  # the master's way", "")
    return work


def read_rows(path, by):
    with path.open(newline="", encoding="utf-8-sig") as file:
        return {row[by]: row for row in csv.DictReader(file)}


class Classroom:
    """A course with the real settings, the tiny lesson and `lesson`, and a folder of students."""

    def __init__(self, folder, lesson="tiny", settings=""):
        self.lesson, self.course = lesson, folder / "course"
        self.source, self.out = folder / "handed in", folder / "out"
        self.master = self.course / "solutions" / lesson / f"{lesson}.ipynb"
        for name in {"02_l2", lesson} - {"tiny"}:
            copy_master(name, self.course)
            shutil.copytree(ROOT / "notebooks" / name, self.course / "notebooks" / name)
        (self.course / "solutions/tiny").mkdir()
        shutil.copy(TINY, self.course / "solutions/tiny")
        shutil.copy(ROOT / "nbgrader_config.py", self.course)
        self.configure(settings)

    def configure(self, settings):
        with (self.course / "nbgrader_config.py").open("a", encoding="utf-8") as file:
            file.write(f"{settings}\n")

    def hand_in(self, student, work):
        """`work` is a notebook, or a mapping from file names to their contents."""
        files = work if isinstance(work, dict) else {f"{self.lesson}.ipynb": work}
        for name, content in files.items():
            path = self.source / student / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(bytes(content))

    def arguments(self, *options):
        places = (self.source, "--out", self.out, "--course", self.course)
        return list(map(str, (self.lesson, *places, "--jobs", 1, *options)))

    def attempt(self, *options):
        arguments = ["grade", *self.arguments(*options)]
        return CliRunner().invoke(main, arguments, catch_exceptions=False)

    def grade(self, *options):
        outcome = self.attempt(*options)
        assert outcome.exit_code == 0, outcome.output
        self.said = outcome.output
        return self.rows()

    def rows(self):
        return read_rows(self.out / "grades.csv", "student")

    def feedback(self, student):
        return (self.out / "feedback" / f"{student}.html").read_text(encoding="utf-8")

    def report(self):
        return (self.out / "report.html").read_text(encoding="utf-8")

    def mark(self, student, cell, score, comment=None):
        """Do what formgrader's handlers do."""
        place = cell, self.lesson, self.lesson, student
        with self.gradebook() as gradebook:
            grade = gradebook.find_grade(*place)
            grade.manual_score, grade.needs_manual_grade = score, False
            if comment:
                gradebook.find_comment(*place).manual_comment = comment
            gradebook.db.commit()

    def edit_master(self, old, new):
        text = self.master.read_text(encoding="utf-8")
        assert old in text
        self.master.write_text(text.replace(old, new), encoding="utf-8")

    def autograded(self, student):
        return self.course / "autograded" / student / self.lesson / f"{self.lesson}.ipynb"

    def gradebook(self):
        url = f"sqlite:///{self.course / 'gradebook.db'}"
        return open_gradebook(CourseDirectory(db_url=url, course_id="regularization"))

    def nbgrader(self, *arguments):
        command = [*NBGRADER, *map(str, arguments)]
        return subprocess.run(command, cwd=self.course, capture_output=True, encoding="utf-8")
