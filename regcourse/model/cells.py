"""Notebooks and cells as plain JSON, and the kinds of cell."""

import json
import re
from functools import lru_cache
from typing import Any

# In nbformat's shape. nbformat itself is slow to import and refuses damaged metadata.
Cell = dict[str, Any]
Notebook = dict[str, Any]

SETUP = "setup"
# The id of the folded cell in which a student's notebook carries its handout.
CHECKS = "regcourse-checks"
# In a personal homework, the id of the cell where students say who they are, and its variable.
STUDENT = "STUDENT"
# What stands between the round brackets of a Markdown link.
ADDRESS = r"(?:[^()]|\([^()]*\))*"
_LINK_OUT = re.compile(rf"\[([^\]]*)\]\(\.\./{ADDRESS}\)")
_ONLY_LINKS_OUT = re.compile(rf"^(?:{_LINK_OUT.pattern}[ ·]*)+$\n*", re.MULTILINE)


def new_notebook(cells: list[Cell], metadata: dict[str, Any]) -> Notebook:
    return {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}


def new_cell(kind: str, source: str, cell_id: str, metadata: dict[str, Any]) -> Cell:
    kind = kind if kind in ("code", "raw") else "markdown"
    cell = {"cell_type": kind, "id": cell_id, "metadata": metadata, "source": source}
    return cell | {"execution_count": None, "outputs": []} if kind == "code" else cell


def as_json(notebook: Notebook) -> bytes:
    """The file that Jupyter would write."""
    cells = [
        cell | {"source": "".join(cell["source"]).splitlines(True)} for cell in notebook["cells"]
    ]
    text = json.dumps(notebook | {"cells": cells}, indent=1, sort_keys=True, ensure_ascii=False)
    # For a lone surrogate, Python's escape is also JSON's.
    return f"{text}\n".encode(errors="backslashreplace")


def section(holder: dict[str, Any], name: str) -> dict[str, Any]:
    """`holder[name]` if that is a mapping, and otherwise an empty one."""
    found = holder.get(name)
    return found if isinstance(found, dict) else {}


def nbgrader_of(cell: Cell) -> dict[str, Any]:
    return section(cell["metadata"], "nbgrader")


def name_of(cell: Cell) -> str:
    return str(nbgrader_of(cell).get("grade_id") or cell["id"])


def is_code(cell: Cell) -> bool:
    return cell["cell_type"] == "code"


def is_answer(cell: Cell) -> bool:
    return bool(nbgrader_of(cell).get("solution"))


def has_points(cell: Cell) -> bool:
    return any(map(nbgrader_of(cell).get, ("grade", "task")))


def is_written(cell: Cell) -> bool:
    """Whether the cell is an answer that a person marks."""
    return is_answer(cell) and has_points(cell)


def is_test(cell: Cell) -> bool:
    return is_code(cell) and bool(nbgrader_of(cell).get("grade")) and not is_answer(cell)


def is_locked(cell: Cell) -> bool:
    return not is_answer(cell) and (has_points(cell) or bool(nbgrader_of(cell).get("locked")))


def lines_of(source: str) -> list[str]:
    """The text without the blank lines and trailing spaces that editors add and remove."""
    return [line.rstrip() for line in source.splitlines() if line.strip()]


@lru_cache(maxsize=512)
def tidied(source: str) -> str:
    return "\n".join(lines_of(source))


def without_markers(source: str) -> str:
    """A master's answer, less the lines that tell nbgrader what to take out."""
    return re.sub(r".*(BEGIN|END) (SOLUTION|MARK SCHEME).*\n?", "", source)


def unlinked(text: str) -> str:
    """Markdown for a file with no lessons beside it: a link to them keeps only its words."""
    return _LINK_OUT.sub(r"\1", text)


def without_links_out(text: str) -> str:
    """The same for a lesson, where a line of only such links leads to the next, and goes whole."""
    return unlinked(_ONLY_LINKS_OUT.sub("", text))


def without_space(text: str) -> str:
    return "".join(text.split())
