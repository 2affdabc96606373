"""The cells that are written by program: a homework's own, and those of a new task."""

import re

from regcourse.assign.masters import Generated
from regcourse.assign.task_files import Generator
from regcourse.model.cells import STUDENT, Cell, new_cell

_LOCKED = {"grade": False, "locked": True, "schema_version": 3, "solution": False, "task": False}
ROLES: dict[str, dict[str, bool]] = {
    "locked": {},
    "answer": {"solution": True, "locked": False},
    "written": {"solution": True, "locked": False, "grade": True},
    "test": {"grade": True},
}
WHO = (
    "## Who you are\n\nYour tasks are your own, and depend on the id that you type here. Put your "
    "login or student number between the quotes, and choose **Run → Run All Cells** to see them. "
    "If you correct it later, your tasks change, and you are told which answers to redo."
)
WITHHELD = (
    "Where a task asks for numbers or a letter, `return` them, as in `return 1.5, -2` or "
    '`return "b"`. Its check says only whether your answer is well formed. Whether it is right, '
    "and the worked solution, come in your feedback."
)
_WORKING = "# Room for your working. Copy the task's code here, and run it."


def text_cell(cell_id: str, source: str) -> Cell:
    return new_cell("markdown", source, cell_id[-64:], {})


def graded_cell(role: str, name: str, source: str, points: float | None = None) -> Cell:
    worth = {} if points is None else {"points": points}
    metadata = {"nbgrader": _LOCKED | {"grade_id": name} | ROLES[role] | worth}
    return new_cell("markdown" if role == "written" else "code", source, name, metadata)


def student_cells() -> list[Cell]:
    return [
        text_cell("who", WHO),
        new_cell("code", f'{STUDENT} = ""', STUDENT, {"deletable": False}),
    ]


def generated_cells(
    generator: Generator, made: Generated, number: int, points: float | None
) -> list[Cell]:
    """The same for every student: `checks.show` brings the statement."""
    name, (part,) = generator.id, made.entry["parts"]
    _, head, body = re.split(r'(.*?""".*?""")', made.private[0].code, maxsplit=1, flags=re.S)
    answer = f"{head}\n    ### BEGIN SOLUTION{body}\n    ### END SOLUTION"
    points = generator.points if points is None else points
    cells = [
        text_cell(f"{name}_statement", f"## Task {number}: {generator.title}"),
        new_cell("code", f'checks.show("{name}")', f"{name}_shown", {"deletable": False}),
    ]
    if not generator.paper:
        cells.append(new_cell("code", _WORKING, f"{name}_working", {}))
    cells += [
        graded_cell("answer", name, answer),
        graded_cell("test", f"{name}_{part}", f'checks.check("{name}")', points),
    ]
    return [*cells, hint_cell(name)] if made.entry["hints"] else cells


def hint_cell(name: str) -> Cell:
    return new_cell("code", f'checks.hint("{name}")', f"{name}_hint", {})
