"""Writes the versions of an exam, and their keys, as pages to print that load nothing."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from regcourse.model.assignment import Key, Task
from regcourse.model.cells import name_of, without_markers
from regcourse.model.files import write_whole
from regcourse.reports.feedback import data_address
from regcourse.reports.feedback_page import PAGES

KEYS = "keys"
_FOR_A_NOTEBOOK = re.compile(
    r"Make the function\s+return its letter[^.]*\.|\*This is .* lesson .*\*"
)
_STUB = re.compile(r"\n *# YOUR CODE HERE\n.*NotImplementedError.*")


@dataclass
class PaperTask:
    """A task as one version has it. `slips` pairs a usual wrong answer with its cause."""

    task: Task
    statement: str
    solution: str
    head: str = ""
    figure: dict[str, Any] | None = None
    blanks: list[dict[str, str]] = field(default_factory=list)
    answer: list[str] = field(default_factory=list)
    slips: list[tuple[str, str]] = field(default_factory=list)

    @property
    def room_mm(self) -> int:
        """Space for the working. Code gets more, the longer its solution is."""
        if self.task.kind == "coding":
            return max(45, 10 * (self.solution.count("\n") - self.head.count("\n")))
        return 0 if self.figure else {"problem": 40, "written": 70}.get(self.task.kind, 0)


def _question(key: Key, task: Task, version: int) -> PaperTask:
    handout, solution = key.handout, without_markers(key.master[task.id]).strip()
    question = PaperTask(task, _FOR_A_NOTEBOOK.sub("", task.text), solution)
    if task.kind == "coding":
        names = [name_of(cell) for cell in handout.cells]
        between = names[names.index(f"{task.id}_statement") : names.index(task.id) + 1]
        code = [
            handout.given[n]["source"] for n in between if n.startswith("given_") or n == task.id
        ]
        question.head = _STUB.sub("", "\n\n".join(code))
        question.solution = f"```python\n{solution}\n```"
    if task.variants:
        number = version % len(task.variants)
        own, private = task.variants[number], key.private[task.id][number]
        question.statement += f"\n\n{own.statement}"
        question.figure, question.solution = own.figure, private.solution
        question.blanks = own.check.settings.get("blanks", [])
        if task.kind == "concept":
            question.answer = list(map(str, private.answer))
        elif task.kind == "problem":
            question.answer = [_written(value, 12) for value in private.answer]
            question.slips = [
                (", ".join(_written(value, 4) for value in slip.answer), slip.message)
                for slip in private.mistakes
            ]
    return question


def _written(value: float | str | None, digits: int) -> str:
    if value is None:
        return "…"
    return value.upper() if isinstance(value, str) else f"{value:.{digits}g}".replace("-", "−")


def write_papers(key: Key, title: str, instructions: str, versions: int, out: Path) -> list[Path]:
    """Return the versions' files. Each one's key has the same name, in `out/keys`."""
    template, written = PAGES.get_template("paper.html"), []
    for version in range(versions):
        questions = [_question(key, task, version) for task in key.handout.tasks.values()]
        name = f"{key.name}-{version + 1:02}.html"
        for is_key, path in ((False, out / name), (True, out / KEYS / name)):
            page = template.render(
                title=title,
                instructions=instructions,
                version=version + 1,
                points=key.handout.max_score,
                questions=questions,
                is_key=is_key,
                picture=data_address,
            )
            write_whole(path, page.encode())
        written.append(out / name)
    return written
