"""Runs the masters' own cells in this process, which is far quicker than a kernel."""

import ast
import contextlib
import functools
import io
import linecache
import os
from pathlib import Path
from unittest import mock

import nbformat

from helpers import checks
from regcourse.lessons import notebooks_in
from tests.samples import slow_but

ROOT = Path(__file__).parents[1]
MASTERS = notebooks_in(ROOT / "solutions")
# An instructor may add masters, which need not keep to these lessons' style.
SHIPPED = [
    "01_intro",
    "02_l2",
    "03_l1",
    "04_standardization",
    "05_review",
    "06_beyond",
    "07_project",
]
SEEDS = slow_but(0, range(4))


@functools.cache
def cells(lesson):
    return nbformat.read(MASTERS[lesson], as_version=4).cells


def students_copy(lesson):
    return nbformat.read(ROOT / "notebooks" / lesson / f"{lesson}.ipynb", as_version=4)


def marks(cell):
    return cell.metadata.get("nbgrader", {})


def full_marks(lesson):
    return sum(marks(cell).get("points", 0) for cell in cells(lesson))


def cell_named(lesson, grade_id):
    return next(cell for cell in cells(lesson) if marks(cell).get("grade_id") == grade_id)


def run_cell(source, namespace, printed=None):
    """Run source as a kernel would, and return the value of its last expression."""
    name = f"<cell {hash(source)}>"
    linecache.cache[name] = (len(source), None, source.splitlines(keepends=True), name)
    tree = ast.parse(source)
    last = tree.body.pop() if tree.body and isinstance(tree.body[-1], ast.Expr) else None
    with contextlib.redirect_stdout(printed or io.StringIO()):
        exec(compile(tree, name, "exec"), namespace)
        return last and eval(compile(ast.Expression(last.value), name, "eval"), namespace)


def fresh_namespace(lesson):
    namespace = {"__name__": "__main__"}
    run_cell(cell_named(lesson, "setup").source, namespace)
    return namespace


class Lecture:
    """A lesson's lecture cells, run with no answer defined and with this `SEED`."""

    def __init__(self, lesson, seed=0):
        self.names = fresh_namespace(lesson) | {"SEED": seed}
        self.plates, self.explorers, self.printed = {}, [], {}
        for cell in cells(lesson):
            tags = cell.metadata.get("tags", [])
            if cell.cell_type != "code" or marks(cell) or (seed and "explorer" in tags):
                continue
            self.printed[cell.id] = io.StringIO()
            shown = run_cell(cell.source, self.names, self.printed[cell.id])
            if "figure" in tags:
                self.plates[shown.number] = shown
            elif "explorer" in tags:
                self.explorers.append(shown)


lecture = functools.cache(Lecture)


def grading_cells(lesson, name):
    exercise = next(each for each in checks.exercises(lesson) if each.name == name)
    return [cell_named(lesson, f"{name}_{part}") for part in exercise.parts]


def failures(lesson, name, source):
    """Run an answer through the master's test cells. Yield (points lost, verdict) for each miss."""
    namespace = fresh_namespace(lesson)
    for cell in cells(lesson):
        if marks(cell).get("solution") and cell.cell_type == "code":
            run_cell(cell.source, namespace)
    run_cell(source, namespace)
    for cell in grading_cells(lesson, name):
        try:
            with mock.patch.dict(os.environ, NBGRADER_EXECUTION="autograde"):
                run_cell(cell.source, namespace)
        except checks.CheckFailed as failure:
            yield marks(cell)["points"], failure.verdict
