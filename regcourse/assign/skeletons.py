"""Starts a task or a lesson from `templates/`, which can be set and graded as it stands.

A kind's folder there has the files to copy, and in `cells.txt` any cells for the master. Each of
those begins with a line `%% ROLE ID`, and then its points if it has any.
"""

import builtins
import keyword
import re
from pathlib import Path

import numpy as np

from helpers.checks.names import names_in
from regcourse.assign.cells import ROLES, graded_cell
from regcourse.assign.course import Course
from regcourse.assign.homework import HOW_TO
from regcourse.assign.plans import NAME
from regcourse.model.cells import Cell, as_json, is_code, name_of, new_cell, new_notebook
from regcourse.model.errors import CourseError
from regcourse.model.files import write_all
from regcourse.notebooks.handouts import lesson_metadata
from regcourse.notebooks.reading import read_notebook

TEMPLATES = Path(__file__).with_name("templates")


def new_lesson(course: Course, name: str) -> list[Path]:
    """A lesson with one exercise in it."""
    _require_free_lesson(course, name)
    return new_task(course, "exercise", "example_" + name.replace("-", "_"), name)


def new_task(course: Course, kind: str, name: str, lesson: str) -> list[Path]:
    """Return the files written. Cells go after the last task of the lesson, which may be new."""
    if not re.fullmatch(r"[A-Za-z]\w{0,49}", name, re.ASCII) or keyword.iskeyword(name):
        raise CourseError(f"Name the {kind} as you would a Python function, not {name!r}.")
    title = re.sub(r"[_-]+", " ", lesson).strip().capitalize()
    words = {"NAME": name, "LESSON": lesson, "TITLE": title, "HOW_TO": HOW_TO}
    texts = _template(kind, words)
    own = _cells(texts.pop("cells", ""))
    if lesson in course.masters:
        cells = read_notebook(course.masters[lesson], whole=True)["cells"]
    else:
        _require_free_lesson(course, lesson)
        cells = _cells(_template("lesson", words)["cells"])
    if kind == "challenge":
        texts |= _challenge_data(name)
    folder = course.sources / lesson
    files = {folder / file: text.encode() for file, text in texts.items()}
    taken = {*vars(builtins), *course.generators, *map(name_of, cells)}
    taken = taken.union(*(names_in(cell["source"]).binds for cell in cells if is_code(cell)))
    # The example's own code must not be using the name for something else.
    taken |= set(
        re.findall(r"(?<![\w.])(\w+)(?:[(\[]|\.\w)", "".join(_template(kind, {}).values()))
    )
    is_taken = taken & {name, *map(name_of, own)} or course.lessons_of(name)
    if is_taken or any(path.exists() for path in files):
        raise CourseError(f"The name {name} is taken: choose another.")
    if own:
        place = max((n + 1 for n, cell in enumerate(cells) if _is_of_a_task(cell)), default=1)
        notebook = new_notebook([*cells[:place], *own, *cells[place:]], lesson_metadata(lesson))
        files[folder / f"{lesson}.ipynb"] = as_json(notebook)
    write_all(files)
    return list(files)


def _is_of_a_task(cell: Cell) -> bool:
    return "nbgrader" in cell["metadata"] or "checks.hint(" in cell["source"]


def _require_free_lesson(course: Course, name: str) -> None:
    if not NAME.fullmatch(name):
        raise CourseError(
            f"Name the lesson with letters, digits, - and _, as in 07_trees, not {name!r}."
        )
    if name.casefold() in map(str.casefold, [*course.masters, *course.homeworks]):
        raise CourseError(f"The course already has {name}: choose another name.")


def _template(kind: str, words: dict[str, str]) -> dict[str, str]:
    def filled(text: str) -> str:
        return re.sub("NAME|LESSON|TITLE|HOW_TO", lambda word: words.get(word[0], word[0]), text)

    paths = sorted((TEMPLATES / kind).glob("*.txt"))
    return {filled(path.stem): filled(path.read_text(encoding="utf-8")) for path in paths}


def _cells(text: str) -> list[Cell]:
    cells = []
    for block in re.split(r"^%% ", text, flags=re.MULTILINE)[1:]:
        header, _, source = block.partition("\n")
        role, name, *points = header.split()
        if role in ROLES:
            cells.append(graded_cell(role, name, source.rstrip(), *map(int, points)))
        else:
            cells.append(new_cell(role, source.rstrip(), name, {}))
    return cells


def _challenge_data(name: str) -> dict[str, str]:
    """Drawn afresh, since a file that came with the package would be no secret."""
    rng = np.random.default_rng()
    X, w = rng.normal(size=(520, 100)), rng.normal(size=100)
    y = X @ (2 * w / np.linalg.norm(w)) + rng.normal(size=520)
    lines = [",".join(f"{value:.2f}" for value in row) + "\n" for row in np.column_stack([X, y])]
    return {f"{name}_train.csv": "".join(lines[:120]), f"{name}_test.csv": "".join(lines[120:])}
