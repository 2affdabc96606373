"""Turns a student's copy of a lesson into a page: Markdown, with HTML in place of the code cells.

All that is taken from the master is the stored output of the lecture's cells.
"""

import base64
import html
import json
import os
import re
import shutil
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import jinja2
import nbformat
import pygments
from markupsafe import Markup
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from helpers.figures.draggable import stored_in
from regcourse.lessons import lesson_notebooks
from regcourse.model.assignment import HEADING, Handout
from regcourse.model.cells import Cell, is_answer, is_code, is_test, name_of, nbgrader_of
from regcourse.notebooks.handouts import packaged, read_handout, standalone_file
from regcourse.reports.markup import with_code
from slides import decks
from website import practice
from website.files import HERE, ROOT, save_picture
from website.frames import frames_of, is_explorer
from website.python.running import CodeCell, plan_for
from website.wording import for_a_page

OPTION = re.compile(r"^- (\*\*\((\w)\)\*\*.*(?:\n +\S.*)*)", re.MULTILINE)
HINT = re.compile(r"""checks\.hint\(["'](\w+)["']\)""")
PRACTICE = re.compile(r"""checks\.practice\(["'](\w+)["'](?:, seed=(\d+))?""")
# The page has buttons for these.
NOTEBOOK_PRACTICE = re.compile(r"\bpractice_\w+\.(check|hint|solution)\(")
DRAWS = re.compile(r"\b(figures|plt)\.")
# Of SciPy, a page has only `expit`.
NOT_IN_PAGE = re.compile(
    r"^ *(import|from) (sklearn|pandas|matplotlib|scipy(?!\.special import expit$))"
    r"|helpers\.robust_lasso",
    re.MULTILINE,
)


def repository() -> str:
    """The repository's address on GitHub, or "". This is the site's one setting."""
    address = os.environ.get("REPOSITORY", "").strip().rstrip("/").removesuffix(".git")
    if address and not re.fullmatch(r"https://github\.com/[\w.-]+/[\w.-]+", address):
        raise ValueError(f"REPOSITORY must be https://github.com/OWNER/NAME, not {address!r}.")
    return address


def _highlighted(source: str) -> Markup:
    return Markup(pygments.highlight(source, PythonLexer(), HtmlFormatter(nowrap=True)).rstrip())


_templates = jinja2.Environment(loader=jinja2.FileSystemLoader(HERE / "theme"), autoescape=True)
_templates.filters |= {"highlighted": _highlighted, "with_code_words": with_code}
parts: Any = _templates.get_template("parts.html").module


@dataclass(frozen=True)
class Lesson:
    """A lesson's page, and the `folder` of the site that holds it with its files."""

    handout: Handout
    folder: Path

    @property
    def name(self) -> str:
        return self.handout.name

    @property
    def page(self) -> str:
        return f"notebooks/{self.name}/{self.name}"

    @property
    def title(self) -> str:
        return HEADING.findall(self.handout.cells[0]["source"])[0][1]

    @property
    def aims(self) -> list[str]:
        """What its first cell says that the reader will be able to do."""
        listed = self.handout.cells[0]["source"].partition("After this lesson you can")[2]
        return re.findall(r"^- (.*?)[;.]?$", listed, re.MULTILINE)

    @property
    def is_read_only(self) -> bool:
        """Whether it rests on packages that a page lacks, and so is only read and downloaded."""
        return bool(re.search(r"^(import|from) (sklearn|pandas)", self.handout.setup, re.MULTILINE))

    @cached_property
    def _outputs(self) -> dict[str, list[Any]]:
        master = nbformat.read(ROOT / "solutions" / self.name / f"{self.name}.ipynb", as_version=4)
        return {c.id: c.get("outputs", []) for c in master.cells if not nbgrader_of(c)}

    @cached_property
    def _explorers(self) -> dict[str, Any]:
        frames = frames_of(self.handout)
        skipped = shutil.ignore_patterns("*.json")
        shutil.copytree(frames, self.folder / "frames", ignore=skipped, dirs_exist_ok=True)
        return json.loads((frames / "explorers.json").read_text())

    def other_forms(self) -> dict[str, str]:
        """Write the lesson's other forms into the site. Map each link's words to its address."""
        standalone = f"{self.name}-standalone.ipynb"
        files = {name: lesson_notebooks()[self.name].parent / name for name in self.handout.files}
        (self.folder / standalone).write_bytes(standalone_file(self.handout, files))
        forms = {"The blank notebook, which runs in any Jupyter": standalone}
        if self.name in decks.lessons():
            deck = decks.write_deck(self.name, self.folder.parents[1] / "slides")
            forms["The lecture's slides"] = f"../../slides/{deck.name}"
        return forms

    def markdown(self) -> str:
        self.folder.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(lesson_notebooks()[self.name], self.folder / f"{self.name}.ipynb")
        first, *cells = self.handout.cells
        heading, _, welcome = for_a_page(first["source"]).partition("\n")
        blocks = [heading, _raw(parts.toolbar(self, self.other_forms(), repository())), welcome]
        blocks.append(_raw(parts.place_after(first["id"])))
        for cell in cells:
            if self.is_read_only:
                blocks.append(self._block_to_read(cell))
            else:
                blocks += [self._block(cell), _raw(parts.place_after(cell["id"]))]
        return "\n\n".join(blocks)

    def _block_to_read(self, cell: Cell) -> str:
        source = cell["source"]
        if not is_code(cell):
            note = f'<p id="answer-{name_of(cell)}"><i>Write your answer in the notebook.</i></p>'
            return _raw(note) if is_answer(cell) else for_a_page(source)
        if is_test(cell) or source.startswith("checks.progress("):
            return ""
        if is_answer(cell):
            return _raw(parts.stub(cell, name_of(cell)))
        return _raw(self._code(cell))

    def _block(self, cell: Cell) -> str:
        if is_answer(cell):
            task = self.handout.tasks[name_of(cell)]
            tests = [self.handout.given[name]["id"] for name in task.points]
            return _raw(parts.answer(cell, task, tests))
        if is_code(cell):
            is_shown = not is_test(cell) and not NOTEBOOK_PRACTICE.search(cell["source"])
            return _raw(self._code(cell)) if is_shown else ""
        for task in self.handout.tasks.values():
            if task.kind == "concept" and task.statement == cell:
                return _with_radio_buttons(cell["source"], task.id, task.title)
        return for_a_page(cell["source"])

    def _code(self, cell: Cell) -> str:
        source, outputs = cell["source"], self._outputs.get(cell["id"], [])
        if hint := HINT.fullmatch(source):
            return parts.hints(self.handout.tasks[hint[1]].checks.hints)
        if source.startswith("checks.progress("):
            return parts.progress(self.handout.tasks.values())
        if PRACTICE.search(source):
            return _practice_box(cell)
        if "scratch" in cell["metadata"].get("tags", ()) and not self.is_read_only:
            return parts.scratch(cell)
        if explorer := stored_in(outputs):
            return parts.lecture(cell) + parts.draggable(explorer)
        if is_explorer(cell):
            return parts.lecture(cell) + parts.explorer(cell["id"], self._explorers[cell["id"]])
        shown = [self._output(each, f"{cell['id']}-{n}") for n, each in enumerate(outputs)]
        return parts.lecture(cell, Markup().join(shown), self._runs_in_page(cell))

    def _runs_in_page(self, cell: Cell) -> bool:
        """Whether a page has all that the cell needs, and all that those lines need in turn."""
        if self.is_read_only or nbgrader_of(cell) or DRAWS.search(cell["source"]):
            return False
        cells = [
            CodeCell(each["id"], each["source"]) for each in filter(is_code, self.handout.cells)
        ]
        needed = (each for _, chosen in plan_for(cells, cell["id"]).steps for each in chosen)
        return not any(NOT_IN_PAGE.search(statement.source) for statement in needed)

    def _output(self, output: Any, name: str) -> Markup:
        data = output.get("data", {"text/plain": output.get("text", "")})
        if "image/png" in data:
            path = f"figures/{name}.webp"
            size = save_picture(base64.b64decode(data["image/png"]), self.folder / path)
            plain = {"alt": "The plot that the code above draws", "width": size[0]}
            return parts.picture(path, size, plain | output.metadata.get("image/png", {}))
        if "text/html" in data:
            return Markup('<div class="caption">{}</div>').format(Markup(data["text/html"]))
        return Markup("<pre>{}</pre>").format(data.get("text/plain", ""))


def _raw(markup: str) -> str:
    return f"````````{{raw}} html\n{markup.strip()}\n````````"


def _practice_box(cell: Cell) -> str:
    topic, seed = PRACTICE.findall(cell["source"])[0]
    return parts.practice(cell["id"], practice.offer_of(topic, int(seed or 0)))


def review_markdown(path: Path) -> str:
    """The page of a notebook that has only text and practice problems."""
    blocks = []
    for cell in read_handout(path).cells:
        if not is_code(cell):
            blocks.append(for_a_page(cell["source"]))
        elif PRACTICE.search(cell["source"]):
            blocks.append(_raw(_practice_box(cell)))
    return "\n\n".join(blocks)


def _with_radio_buttons(statement: str, task: str, title: str) -> str:
    options = list(OPTION.finditer(statement))
    if not options:
        raise ValueError(f"The options of {task} must be a list, as in '- **(a)** …'.")
    labels = [
        f'<label><input type="radio" name="{task}" value="{option[2]}"> <span>{option[1]}</span>'
        "</label>"
        for option in options
    ]
    group = f'<div class="options" role="radiogroup" aria-label="{html.escape(title)}">'
    before, after = statement[: options[0].start()], statement[options[-1].end() :]
    return "\n\n".join([before, group, *labels, "</div>", after])


def lessons_in(site: Path) -> dict[str, Lesson]:
    """Each lesson, by the name of its page."""
    lessons = [Lesson(handout, site / "notebooks" / name) for name, handout in packaged().items()]
    return {lesson.page: lesson for lesson in lessons}
