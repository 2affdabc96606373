"""A class whose results are entered without running anything, and `regcourse mark` run on it."""

import contextlib
import json
import os
import re
import shutil
import subprocess
import sys

import pytest
from click.testing import CliRunner
from playwright.sync_api import sync_playwright

from helpers.checks.verdicts import Verdict
from regcourse.assign.course import Course
from regcourse.cli.main import main
from regcourse.marking.gradebook import GradebookStore
from regcourse.marking.views import answer_view
from regcourse.marks.records import Records
from regcourse.model.result import Result
from tests.grading.classroom import ROOT, Classroom

MARK = [sys.executable, "-c", "from regcourse.cli.main import main; main()", "mark"]
ITEMS = ["doubling gives $2x$.", "doubling that gives $4x$.", "an example."]
RUBRIC = f"\n\n**Rubric**\n\n- 4 points: {ITEMS[0]}\n- 3 points: {ITEMS[1]}\n- 1 point: {ITEMS[2]}"
PIXEL = (
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNgAAAAAgABSK+kcQAAAABJRU5ErkJggg=="
)


def ticks(*numbers, adjustment=0):
    return {"met": [ITEMS[number - 1] for number in numbers], "adjustment": adjustment}


class Marked(Classroom):
    """In the tiny lesson, `why` is worth 8, and its rubric's items 4, 3 and 1."""

    def __init__(self, folder, lesson="tiny", settings="", rubric=RUBRIC):
        super().__init__(folder, lesson, settings)
        if lesson == "tiny":
            self.edit_master("is four.", "is four." + json.dumps(rubric)[1:-1])

    def records(self):
        course = Course.load(self.course)
        self.key, self.directory = course.key(self.lesson), course.directory
        return contextlib.closing(Records(course.directory, self.key))

    def enter(self, **students):
        """Each is a result's fields, or the text of `why`. Every test passes unless it says not."""
        with self.records() as records:
            records.register()
            handout = self.key.handout
            passed = {p: Verdict("passed") for p, t in handout.task_of.items() if t.id != p}
            for student, given in students.items():
                if isinstance(given, str):
                    given = {"answers": {"why": given} if given else {}}
                result = Result(**given | {"tests": passed | given.get("tests", {})})
                records.save(student, result, "", None)
        return self

    def scorecard(self, student):
        """As `regcourse grade` finds it."""
        with self.records() as records:
            records.register()
            result, handed_in = records.attempts()[student]
            return records.save(student, result, "", handed_in)

    def row(self, student, cell="why"):
        """The score and the comment that formgrader shows."""
        place = cell, self.lesson, self.lesson, student
        with self.gradebook() as gradebook:
            comment = gradebook.find_comment(*place).manual_comment if cell == "why" else None
            return gradebook.find_grade(*place).manual_score, comment

    @contextlib.contextmanager
    def store(self):
        store = GradebookStore(Course.load(self.course), self.lesson)
        with contextlib.closing(store), store.transaction():
            yield store

    def command(self, *arguments):
        arguments = [*map(str, arguments), "--course", str(self.course)]
        return CliRunner().invoke(main, ["mark", *arguments], catch_exceptions=False)

    def split(self, count, folder="packets"):
        out = self.course.parent / folder
        outcome = self.command(self.lesson, "--split", count, "--out", out)
        assert outcome.exit_code == 0, outcome.output
        return sorted(out.glob("*.packet"))

    def merge(self, *packets):
        outcome = self.command(self.lesson, "--merge", *packets)
        assert outcome.exit_code == 0, outcome.output
        return outcome.output


def change_for(store, text, value, kind="mark", marker="Ana"):
    """What the page would send for the answer with this text."""
    view = answer_view(next(answer for answer in store.answers() if answer.text == text))
    was = [[claim["value"] for claim in view[kind]]]
    return view | {"kind": kind, "value": value, "was": was, "marker": marker}


def give(store, text, value, **options):
    store.save(change_for(store, text, value, **options))


@contextlib.contextmanager
def served(folder, *arguments):
    """Run `regcourse mark` in `folder`, and yield its process and its address."""
    environment = os.environ | {"JUPYTER_RUNTIME_DIR": str(folder / "runtime")}
    environment["PYTHONPATH"] = str(ROOT)
    command = [*MARK, *map(str, arguments), "--no-launch"]
    with subprocess.Popen(
        command, cwd=folder, env=environment, stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            yield server, re.search(r"http\S+", server.stdout.readline())[0]
        finally:
            server.terminate()
            try:
                server.communicate(timeout=30)
            finally:
                server.kill()


@contextlib.contextmanager
def chromium():
    """A browser that can reach only this computer."""
    path = shutil.which("chromium")
    if path is None and "CI" not in os.environ:
        pytest.skip("needs chromium on PATH")
    offline = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=[offline])
