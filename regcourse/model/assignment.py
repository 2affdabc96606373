"""An assignment is a list of tasks. Students get its handout, and the grader has its key."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from helpers.checks.catalog import Kind, Table, VisibleExercise, VisibleVariant, read_table
from helpers.checks.personal import pick
from helpers.problems import Private
from regcourse.model.cells import (
    SETUP,
    STUDENT,
    Cell,
    has_points,
    is_answer,
    is_code,
    is_test,
    name_of,
    nbgrader_of,
    without_markers,
)
from regcourse.model.files import digest

# The first group is the level, and the second the words, less any points.
HEADING = re.compile(r"^(#+) +(.*?)(?: \([\d.]+ points?\))? *$", re.MULTILINE)


_NO_CHECKS = VisibleExercise("", "coding", {}, [], [], {})


@dataclass(frozen=True)
class Task:
    """One thing to answer, of whatever kind. `points` is by cell: its tests, or else the answer.

    `statement` is the Markdown cell just above the answer. Its last heading is the `title`, and
    `text` is below that, since above it may be some of the lecture. A generated task has its text
    in its `variants`. A `free` task gives its points to everyone who handed in.
    """

    id: str
    kind: Kind
    points: dict[str, float]
    checks: VisibleExercise
    statement: Cell | None
    title: str
    text: str
    free: bool

    @property
    def max_score(self) -> float:
        return round(sum(self.points.values()), 4)

    @property
    def withheld(self) -> bool:
        """Whether its checks see only an answer's form, so that its outcome waits for feedback."""
        return self.checks.is_withheld

    @property
    def variants(self) -> list[VisibleVariant]:
        return self.checks.variants

    def variant_number(self, student: str) -> int:
        return pick(self.checks.salt, student, len(self.variants))

    def variant_of(self, student: str) -> VisibleVariant:
        return self.variants[self.variant_number(student)]


@dataclass(frozen=True)
class Solution(Private):
    """The key's part of one variant: `code` earns its points, and `draw` makes it again.

    A twist has a `hidden` test, and its `answer` is its results on the visible cases.
    """

    code: str = ""
    hidden: str = ""
    draw: Any = None

    @classmethod
    def from_dict(cls, stored: Mapping[str, Any]) -> Self:
        if "tolerances" not in stored:  # A twist's.
            tolerances = [1e-6 * abs(value) for value in stored["answer"]]
            stored = {"tolerances": tolerances, "mistakes": (), **stored}
        own = {name: stored[name] for name in stored.keys() & {"code", "hidden", "draw"}}
        return replace(super().from_dict(stored), **own)


def last_heading(text: str) -> re.Match[str] | None:
    fenced = [block.span() for block in re.finditer("```.*?```", text, re.DOTALL)]
    headings = [h for h in HEADING.finditer(text) if not any(a < h.start() < b for a, b in fenced)]
    return headings[-1] if headings else None


def tasks_in(cells: list[Cell], table: Table = (), free: Collection[str] = ()) -> dict[str, Task]:
    """A test `NAME_PART` belongs to the answer `NAME`, and any other to the answer above it."""
    by_name = {name_of(cell): cell for cell in cells}
    tasks: dict[str, Task] = {}
    for above, cell in zip([None, *cells], cells, strict=False):
        name = name_of(cell)
        coded = [task.id for task in tasks.values() if task.kind != "written"]
        if is_test(cell) and coded:
            named = [answer for answer in coded if name.startswith(f"{answer}_")]
            name = max(named, key=len, default=coded[-1])
        elif has_points(cell) or (is_answer(cell) and is_code(cell)):
            checks = next((each for each in table if each.name == name), _NO_CHECKS)
            kind = "written" if has_points(cell) and not is_test(cell) else checks.kind
            statement = above if above and not is_code(above) and not is_answer(above) else None
            statement = statement or by_name.get(f"{name}_statement")
            text = statement["source"] if statement else ""
            heading = last_heading(text)
            title, text = (heading[2], text[heading.end() :]) if heading else ("", text)
            tasks[name] = Task(name, kind, {}, checks, statement, title, text.strip(), name in free)
        if has_points(cell):
            tasks[name].points[name_of(cell)] = float(nbgrader_of(cell)["points"])
    return tasks


@dataclass(frozen=True, eq=False)
class Handout:
    """What students get: cells, the JSON table of visible checks, and the names of data files.

    `replaces` lists the earlier versions, so that it is known which of two copies is the newer.
    Which tasks are `free` is no part of the version: students need no new copy for that.
    """

    name: str
    cells: list[Cell]
    table: str = "[]"
    files: list[str] = field(default_factory=list)
    replaces: list[str] = field(default_factory=list)
    free: list[str] = field(default_factory=list)

    @cached_property
    def version(self) -> str:
        return digest(self.cells, self.table, self.files)[:8]

    @property
    def versions(self) -> list[str]:
        return [*self.replaces, self.version]

    @cached_property
    def given(self) -> dict[str, Cell]:
        return {name_of(cell): cell for cell in self.cells}

    @cached_property
    def tasks(self) -> dict[str, Task]:
        return tasks_in(self.cells, self.checks, self.free)

    @cached_property
    def checks(self) -> Table:
        return read_table(self.table)

    @cached_property
    def generated(self) -> list[Task]:
        """The tasks that come in variants, though perhaps in only one."""
        return [task for task in self.tasks.values() if task.variants]

    @property
    def is_personal(self) -> bool:
        return STUDENT in self.given

    @cached_property
    def task_of(self) -> dict[str, Task]:
        """Map each cell that carries points to its task."""
        return {part: task for task in self.tasks.values() for part in task.points}

    @cached_property
    def points(self) -> dict[str, float]:
        return {part: task.points[part] for part, task in self.task_of.items()}

    @property
    def max_score(self) -> float:
        return round(sum(self.points.values()), 4)

    @property
    def setup(self) -> str:
        return self.given[SETUP]["source"] if SETUP in self.given else ""


@dataclass(frozen=True, eq=False)
class Key:
    """A handout, the master's text of each of its cells, and the data files by name.

    `files` has those that only grading reads too: students may see only `handout.files`. The key
    of a homework knows every handout that went out, where that of a lesson does not.

    With no `master`, only the visible checks are run. `private` has the solution of each variant
    of each generated task.
    """

    handout: Handout
    master: dict[str, str] = field(default_factory=dict)
    files: dict[str, Path] = field(default_factory=dict)
    private: dict[str, list[Solution]] = field(default_factory=dict)
    is_homework: bool = False

    @property
    def name(self) -> str:
        return self.handout.name

    def with_free(self, tasks: list[str]) -> "Key":
        return replace(self, handout=replace(self.handout, free=tasks))

    def graded(self, name: str) -> Cell:
        """The handout's cell, with the hidden tests if it has any."""
        cell = self.handout.given[name]
        return cell | {"source": self.master.get(name, cell["source"])} if is_test(cell) else cell

    @cached_property
    def solved(self) -> list[Cell]:
        """The handout's cells with the master's code as their answers."""
        return [
            cell | {"source": without_markers(self.master[name]).rstrip()}
            if (is_answer(cell) and is_code(cell)) or name == STUDENT
            else cell
            for name, cell in self.handout.given.items()
        ]
