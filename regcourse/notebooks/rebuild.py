"""Makes a mended submission fit to grade: puts in the key's tests, gathers written answers."""

import re
import textwrap
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import quote

from helpers.checks.names import names_in, parses
from regcourse.model.assignment import Key
from regcourse.model.cells import (
    Cell,
    is_answer,
    is_code,
    is_locked,
    is_test,
    is_written,
    name_of,
    nbgrader_of,
    new_cell,
    section,
    tidied,
)
from regcourse.model.errors import listed
from regcourse.model.steps import Step
from regcourse.notebooks.matching import Damage, Matching
from regcourse.notebooks.merge import mend
from regcourse.notebooks.reading import CONFLICT, without_surrogates
from regcourse.notebooks.recognition import MASTERS_MARKER
from regcourse.notebooks.slots import Slot

_REPAIRS: dict[Damage, str] = {
    "duplicated": "Duplicated cells were taken from top to bottom: {}.",
    "split": "Cells that had been split were joined: {}.",
    "merged": "Cells that had been merged were parted: {}.",
    "unlabelled": "Cells that had lost their metadata were found again: {}.",
    "missing": "Missing cells were restored: {}.",
    "edited": "Locked cells that had been changed were restored: {}.",
    "moved": "Tests that stood above their answer were put back: {}.",
    "retyped": "Answers were changed back to their own cell type: {}.",
}
# Fewer words than this, typed into the lesson's text or into code, are a note and no answer.
_ANSWER_WORDS = 10
_TAG_OPENING = re.compile(r"<(?=[A-Za-z/!?])")
_PICTURES = ("image/png", "image/jpeg", "image/gif", "image/webp", "image/bmp")
_BASE64 = re.compile(r"[A-Za-z0-9+/=\s]*")


@dataclass
class Rebuilt:
    """A valid notebook in which nothing but the text of the `own` cells is the student's.

    `steps` is its code. `as_saved` is the code of the student's file, with the key's tests.
    """

    cells: list[Cell] = field(default_factory=list)
    own: list[Cell] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)
    as_saved: list[Step] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)


def rebuild(matching: Matching, key: Key) -> Rebuilt:
    rebuilt, given = Rebuilt(), key.handout.given
    labelled = {name for name, cell in given.items() if nbgrader_of(cell)}
    for damage, text in _REPAIRS.items():
        if names := [name for name in matching.damage[damage] if name in labelled]:
            rebuilt.notes.append(text.format(listed(names)))
    written = {name: _written(matching, name) for name in given if is_written(given[name])}
    doubts = {
        "No answer cell was found for {}.": matching.damage["lost"],
        "The written answer seems to be in other cells or in several: {}.": [
            name for name, slots in written.items() if _is_astray(matching, name, slots)
        ],
        "Cells hold git's conflict markers, so two versions of their text: {}.": [
            slot.name or "an added cell" for slot in matching.slots if CONFLICT.search(slot.source)
        ],
        "Cells hold markers that only the master has: {}.": [
            slot.name or "an added cell"
            for slot in matching.slots
            if MASTERS_MARKER.search(slot.source)
        ],
    }
    rebuilt.doubts = [text.format(listed(names)) for text, names in doubts.items() if names]

    added = {slot: f"added-{number}" for number, slot in enumerate(matching.slots)}
    ids = {}
    for mended in mend(matching):
        slot, model = mended.slot, key.graded(mended.name) if mended.name else None
        is_own = mended.is_own
        if model is None:
            cell = _own_cell(slot.cell | {"source": mended.source}, added[slot])
            ids[slot] = added[slot]
        elif is_written(model):
            is_own = bool(written[name_of(model)])
            cell = _gathered(matching, written[name_of(model)], model) if is_own else model
        elif is_own:
            saved = slot.cell | {"cell_type": model["cell_type"]}
            cell = _own_cell(saved, model["id"], model["metadata"])
        else:
            cell = model if is_test(model) else model | {"source": mended.source}
        rebuilt.cells.append(cell)
        if is_own:
            rebuilt.own.append(cell)
        if is_code(cell):
            rebuilt.steps.append(_step(cell, is_own, model))

    for slot in matching.slots:
        model, is_own = key.graded(slot.name) if slot.name else None, matching.is_own(slot)
        is_testing = model is not None and is_test(model)
        if is_code(slot.cell) and not slot.restored and (is_own or not is_testing):
            step_id = ids.get(slot, model["id"] if model and not is_testing else added[slot])
            rebuilt.as_saved.append(_step(slot.cell | {"id": step_id}, is_own, model))
        if model and is_testing:
            rebuilt.as_saved.append(_step(model, False, model))
    return rebuilt


def _step(cell: Cell, is_own: bool, model: Cell | None) -> Step:
    if model is None or (is_own and not is_answer(model)):
        return Step(cell["id"], cell["source"], "added" if is_own else "lecture")
    if is_test(model):
        return Step(cell["id"], cell["source"], "test", name_of(model))
    role = "answer" if is_answer(model) else "given" if is_locked(model) else "lecture"
    return Step(cell["id"], cell["source"], role, name_of(model) if nbgrader_of(model) else "")  # type: ignore[arg-type]


def _written(matching: Matching, name: str) -> list[Slot]:
    """The cells that hold a written answer, or that may hold it if nothing is near its question."""
    slot, statement = matching.find(name), matching.handout.tasks[name].statement
    prompt = [matching.find(name_of(statement))] if statement else []
    near = {slot, *prompt, *matching.copies.get(name, ()), *matching.under_prompt(name)}
    near.update(matching.added_below(slot, name))
    worked = [s for s in matching.slots if s in near and matching.is_own(s) and s.source.strip()]
    return worked or [s for s in matching.slots if _is_prose(matching, s)]


def _is_astray(matching: Matching, name: str, slots: list[Slot]) -> bool:
    """Whether the answer's own cell is blank, or has a copy that says something else."""
    versions = {tidied(slot.source) for slot in slots if slot in matching.copies.get(name, ())}
    return bool(slots) and (matching.find(name) not in slots or len(versions) > 1)


def _is_program(slot: Slot) -> bool:
    """Whether it is code, and not words that were typed into a code cell."""
    if not (is_code(slot.cell) and parses(slot.source)):
        return False
    return bool(names_in(slot.source).reads | names_in(slot.source).binds)


def _is_prose(matching: Matching, slot: Slot) -> bool:
    if not matching.is_own(slot) or is_answer(
        matching.handout.given.get(slot.name or "", slot.cell)
    ):
        return False
    if _is_program(slot):
        return False
    lines = matching.own_lines(slot)
    is_added_text = (
        slot.name is None and not is_code(slot.cell) and not matching.versions(name_of(slot.cell))
    )
    return len(" ".join(lines).split()) >= (1 if is_added_text else _ANSWER_WORDS)


def _gathered(matching: Matching, slots: list[Slot], model: Cell) -> Cell:
    texts: list[str] = []
    pictures: dict[str, Any] = {}
    for number, slot in enumerate(slots):
        is_whole = slot.name == name_of(model) or not matching.versions(name_of(slot.cell))
        text = slot.source if is_whole else "\n".join(matching.own_lines(slot))
        for name, picture in section(slot.cell, "attachments").items():
            # JupyterLab may give the first picture of every cell the same name.
            if pictures.setdefault(name, picture) != picture:
                pictures[f"{number}-{name}"] = picture
                for spelling in {name, quote(name, errors="replace")}:
                    text = text.replace(f"attachment:{spelling}", f"attachment:{number}-{spelling}")
        if slot.name != name_of(model) and is_code(model):
            text = textwrap.indent(text, "# ")
        elif slot.name != name_of(model) and _is_program(slot):
            text = f"```python\n{text}\n```"
        texts.append(text)
    joined = model | {"source": "\n\n".join(dict.fromkeys(texts)), "attachments": pictures}
    return _own_cell(joined, model["id"], model["metadata"])


def _own_cell(saved: Cell, cell_id: str, metadata: dict[str, Any] | None = None) -> Cell:
    if is_code(saved):
        return new_cell("code", saved["source"], cell_id, metadata or {})
    # formgrader would run a student's HTML. After a zero-width space, a tag is only text.
    cell = new_cell(
        "markdown", _TAG_OPENING.sub("<\u200b", saved["source"]), cell_id, metadata or {}
    )
    attachments = section(saved, "attachments")
    pictures = {
        without_surrogates(name): {kind: content}
        for name in attachments
        for kind, content in section(attachments, name).items()
        if kind in _PICTURES and isinstance(content, str) and _BASE64.fullmatch(content)
    }
    return cell | {"attachments": pictures} if pictures else cell
