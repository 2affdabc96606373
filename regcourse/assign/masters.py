"""Makes a key, and so a handout, from a master's cells. Nothing else makes a student's copy."""

import json
import re
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import nbformat
from nbgrader import preprocessors
from traitlets.config import Config

from helpers.checks.names import statements_in
from regcourse.assign.task_files import Declared, declared_in
from regcourse.model.assignment import Handout, Key, Solution, Task, last_heading, tasks_in
from regcourse.model.cells import (
    SETUP,
    Cell,
    has_points,
    is_test,
    name_of,
    nbgrader_of,
    new_notebook,
)
from regcourse.model.errors import CourseError
from regcourse.notebooks.handouts import lesson_metadata
from regcourse.notebooks.reading import read_notebook
from regcourse.notebooks.variants import key_for

_TO_STUDENTS = (
    preprocessors.IncludeHeaderFooter,
    preprocessors.LockCells,
    preprocessors.ClearSolutions,
    preprocessors.ClearHiddenTests,
    preprocessors.ClearMarkScheme,
    preprocessors.ComputeChecksums,
    preprocessors.CheckCellMetadata,
)
_TOTAL = re.compile(r"(?<=\*\*Points:\*\* )(\{points\}|\d+(\.\d+)?)")
_CHECKED = re.compile(r"""checks\.check\(\s*["'](\w+)""")


@dataclass(frozen=True)
class Generated:
    """A task's `entry` in the table of checks, as JSON, and each variant's `private` part."""

    entry: dict[str, Any]
    private: list[Solution]

    @property
    def numbers(self) -> list[str]:
        return [variant["numbers"] for variant in self.entry["variants"]]


@dataclass(frozen=True, eq=False)
class Master:
    """An assignment as its author has it: cells with solutions, tasks' files and data files."""

    name: str
    cells: list[Cell]
    declared: dict[str, Declared]
    files: dict[str, Path]
    generated: dict[str, Generated] = field(default_factory=dict)

    @cached_property
    def tasks(self) -> dict[str, Task]:
        return tasks_in(self.cells)


def master_cells(path: Path) -> list[Cell]:
    """The cells without what running and saving leaves in them."""
    cells, ids = read_notebook(path)["cells"], {"None"}
    for number, cell in enumerate(cells):
        kept = {
            name: cell["metadata"][name]
            for name in ("nbgrader", "tags", "deletable", "editable")
            if name in cell["metadata"]
        }
        cell.update(metadata=kept, id=f"cell-{number}" if cell["id"] in ids else cell["id"])
        ids.add(cell["id"])
    return cells


def read_master(path: Path, files: dict[str, Path]) -> Master:
    cells = master_cells(path)
    for name, count in Counter(map(name_of, cells)).items():
        if count > 1:
            raise CourseError(
                f"{count} cells of {path.name} have the id {name}: give each its own."
            )
    for cell in filter(has_points, cells):
        points = nbgrader_of(cell).get("points")
        if not isinstance(points, int | float) or points < 0:
            raise CourseError(
                f"Give the cell {name_of(cell)} of {path.name} 0 or more points, not {points!r}."
            )
    declared = {
        n: each for n, each in declared_in(path.parent).items() if isinstance(each, Declared)
    }
    master = Master(path.stem, cells, declared, files)
    for name in declared.keys() - master.tasks.keys():
        raise CourseError(
            f"Add an answer cell with the id {name} to {path.name}, or remove that task's file."
        )
    checked = {name for cell in filter(is_test, cells) for name in _CHECKED.findall(cell["source"])}
    for name in sorted(checked - declared.keys()):
        raise CourseError(
            f"{path.name} checks {name}, so add that task's file, {name}.py, beside it. It sets "
            "TASK, where version 1.0 had all of a lesson's in exercises.py."
        )
    if checked and SETUP not in map(name_of, cells):
        raise CourseError(
            f"Give {path.name} a read-only cell with the id {SETUP} that imports checks."
        )
    return master


def students_cells(name: str, cells: list[Cell], config: Config) -> list[Cell]:
    node = nbformat.from_dict(new_notebook(_with_points(cells), lesson_metadata(name)))
    try:
        for step in _TO_STUDENTS:
            quiet = step(config=config)
            quiet.log = quiet.log.getChild("quiet")
            quiet.log.disabled = True
            node, _ = quiet.preprocess(node, {})
    except (ValueError, RuntimeError, nbformat.ValidationError) as error:
        cause = str(error).strip().splitlines()[0].rstrip(".")
        raise CourseError(
            f"nbgrader could not release {name}, so mend its master: {cause}."
        ) from error
    made = json.loads(json.dumps(node.cells, sort_keys=True))
    for number, cell in enumerate(made):
        cell.setdefault("id", f"cell-{number}")
        if name_of(cell) == SETUP:  # In a copy of format 2, it has further lines.
            nbgrader_of(cell).pop("checksum", None)
    return made


def named_in(cells: list[Cell], files: Collection[str]) -> list[str]:
    """The files whose path stands in the cells, or whose name does if no other file has it."""
    text = "\n".join(cell["source"] for cell in cells)
    count = Counter(Path(path).name for path in files)

    def stands(words: str) -> bool:
        return bool(re.search(rf"(?<![\w./-])(\./)?{re.escape(words)}(?![\w-]|\.\w)", text))

    return [p for p in files if stands(p) or (count[Path(p).name] == 1 and stands(Path(p).name))]


def setup_lines(sources: Iterable[str]) -> str:
    """Each line of these setup cells once, less the lecture's figures, which are slow to import."""
    lines = dict.fromkeys(each.source for source in sources for each in statements_in(source))
    return "\n".join(line for line in lines if "helpers.figures" not in line)


def make_key(master: Master, table: str, config: Config, earlier: Handout | None) -> Key:
    """`earlier` is the handout that this one follows."""
    cells = students_cells(master.name, master.cells, config)
    handout = Handout(master.name, cells, table, named_in(cells, master.files))
    if earlier:
        versions = dict.fromkeys(earlier.versions)
        handout = replace(handout, replaces=[each for each in versions if each != handout.version])
    sources = {name_of(cell): cell["source"] for cell in master.cells}
    texts = {name_of(cell): cell["source"] for cell in cells} | sources
    private = {name: each.private for name, each in master.generated.items()}
    # Its own solutions and tests are those of a student with this id.
    return key_for(Key(handout, texts, master.files, private), "example")


def _with_points(cells: list[Cell]) -> list[Cell]:
    """Write each task's points into its heading, and their sum after `**Points:**`."""
    tasks = tasks_in(cells).values()
    total = f"{sum(task.max_score for task in tasks):g}"
    sources = {cell["id"]: _TOTAL.sub(total, cell["source"]) for cell in cells}
    for task in tasks:
        if task.statement and (heading := last_heading(text := sources[task.statement["id"]])):
            points = " (1 point)" if task.max_score == 1 else f" ({task.max_score:g} points)"
            sources[task.statement["id"]] = text[: heading.end(2)] + points + text[heading.end() :]
    return [cell | {"source": sources[cell["id"]]} for cell in cells]
