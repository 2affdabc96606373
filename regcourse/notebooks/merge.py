"""Makes a student's notebook whole and current, and keeps all that they typed."""

import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass

from regcourse.model.assignment import Handout
from regcourse.model.cells import (
    CHECKS,
    Cell,
    Notebook,
    is_answer,
    is_code,
    is_locked,
    is_test,
    lines_of,
    name_of,
    tidied,
)
from regcourse.model.errors import listed
from regcourse.notebooks.handouts import Copy, to_notebook
from regcourse.notebooks.matching import Damage, Matching
from regcourse.notebooks.slots import Slot, foundations
from regcourse.notebooks.standalone import data_in

# What is wrong, and what `merge` does about it.
_DAMAGE: dict[Damage, tuple[str, str]] = {
    "missing": ("Missing cells: {}.", "Put back missing cells: {}."),
    "lost": ("Missing answer cells: {}.", "Added empty answer cells: {}."),
    "duplicated": ("Duplicated cells: {}.", "Duplicated cells now have one original each: {}."),
    "merged": ("Cells merged into a neighbour: {}.", "Parted cells that had been merged: {}."),
    "split": ("Split cells: {}.", "Joined split cells: {}."),
    "unlabelled": (
        "Cells that have lost their metadata: {}.",
        "Gave cells their metadata back: {}.",
    ),
    "edited": (
        "Locked cells that have been changed: {}.",
        "Restored locked cells, and kept your lines beside them: {}.",
    ),
    "moved": ("Checks that stand above their answer: {}.", "Moved checks below their answer: {}."),
    "retyped": ("Cells of the wrong type: {}.", "Set cells back to their own type: {}."),
}
NOTES_HEADING = "**Your notes**, from the text that stood here before an update:"


@dataclass(frozen=True)
class Mended:
    """A cell of the mended notebook: the handout's cell `name`, or else an ordinary one."""

    slot: Slot
    name: str | None
    source: str
    is_own: bool = True


def match(copy: Copy, handout: Handout) -> Matching:
    origin = copy.origin(handout.name) if copy.is_outdated(handout) else None
    return Matching(copy.cells, handout, origin)


def _describe(name: str, matching: Matching) -> str:
    """A lecture cell's id would mean nothing to a student, so it is known by how it starts."""
    cell = matching.known[name]
    start = "".join(lines_of(cell["source"])[:1])
    shortened = f"{start[:40]}…" if len(start) > 40 else start
    return name if "nbgrader" in cell["metadata"] else f"“{shortened}”"


def _damage(matching: Matching, tense: int) -> list[str]:
    return [
        texts[tense].format(listed([_describe(name, matching) for name in matching.damage[damage]]))
        for damage, texts in _DAMAGE.items()
        if matching.damage[damage]
    ]


def troubles(copy: Copy, handout: Handout) -> list[str]:
    """What `regcourse update` would mend, in sentences."""
    matching = match(copy, handout)
    found = _damage(matching, 0)
    for name in matching.damage["retyped"][:4]:
        kind = "Code" if is_code(handout.given[name]) else "Markdown"
        found.append(f"{_describe(name, matching)}: Set this cell back to {kind}.")
    if copy.is_outdated(handout):
        found.append(f"There is a newer version of {handout.name}.")
    elif handout.table != "[]" and not (copy.packed and copy.origin(handout.name)):
        found.append("The folded cell that holds its checks is missing or damaged.")
    if copy.bundle is not None and data_in(copy.bundle) is None:
        found.append("The lines that carry the course's package are missing or damaged.")
    return found


def merge(copy: Copy, handout: Handout, bundle: str = "") -> tuple[Notebook, list[str]]:
    """Return the mended notebook, which is standalone if given a `bundle`, and what was done."""
    matching = match(copy, handout)
    done = [*_news(matching), *_damage(matching, 1), *_choices(matching)]
    mended = mend(matching)
    if any(each.name is None and each.source != each.slot.source for each in mended):
        done.append("Where you had typed into text that has changed, your lines are under it.")
    taken = {"None", CHECKS, *(cell["id"] for cell in handout.cells + matching.origin.cells)}
    cells = [_as_given(each, handout) if each.name else _ordinary(each, taken) for each in mended]
    notebook = to_notebook(handout, cells, bundle)
    notebook["metadata"] |= copy.metadata | {"regcourse": notebook["metadata"]["regcourse"]}
    return notebook, done or ["Renewed the folded cell that holds the checks."]


def _news(matching: Matching) -> Iterator[str]:
    old, new = matching.origin, matching.handout
    if old is new:
        return
    changed = [name for name in new.given if len(set(map(tidied, matching.versions(name)))) > 1]
    yield f"Brought the text, checks and hints up to version {new.version}."
    restated = [
        name
        for name, task in new.tasks.items()
        if name in changed
        or (name in old.tasks and task.statement and name_of(task.statement) in changed)
    ]
    news = {
        "New tasks: {}.": [name for name in new.tasks if name not in old.tasks],
        "Read these tasks again, since their wording or points have changed: {}.": restated,
        "No longer set, so any answer is now an ordinary cell: {}.": [
            name for name in old.tasks if name not in new.tasks
        ],
    }
    yield from (text.format(listed(names, 20)) for text, names in news.items() if names)
    for name in changed:
        if (
            is_answer(new.given[name])
            and is_code(new.given[name])
            and matching.is_own(matching.find(name))
        ):
            start = lines_of(new.given[name]["source"])[0]
            yield f"Your {name} is kept, but its cell now starts: {start}"


def _choices(matching: Matching) -> Iterator[str]:
    for name, copies in matching.copies.items():
        for number, slot in enumerate(copies, 1):
            if slot.name == name:
                yield (
                    f"Kept copy {number} of {len(copies)} of {name}, counting from the top, as "
                    "your answer. Any other that you had typed in is now an ordinary cell."
                )
    yield from left_out(matching)


def left_out(matching: Matching) -> list[str]:
    return [
        f"The lecture's cell {_describe(name, matching)} is left out, since it would change what "
        f"your answers use: {listed(names)}. To get it back, use names of your own, and update."
        for name, names in matching.left_out.items()
    ]


def mend(matching: Matching) -> list[Mended]:
    """The notebook made whole, for `update` to write and for the grader to run."""
    slots, rested_on = matching.slots, set()
    if matching.origin is not matching.handout:
        before = foundations(slots, matching.handout)
        rested_on = {slot for each in before for slot, _ in each}
        ordered = _in_new_order(matching)
        if ordered != slots and foundations(ordered, matching.handout) == before:
            slots = ordered
    return [each for slot in slots for each in _mended(matching, slot, slot in rested_on)]


def _in_new_order(matching: Matching) -> list[Slot]:
    """A student's own cell stays under the cell that it followed."""
    rank = {name: number for number, name in enumerate(matching.handout.given)}
    places, place = {}, -1
    for slot in matching.slots:
        if slot.name and not slot.restored:
            place = rank[slot.name]
        places[slot] = rank[slot.name] if slot.name else place
    return sorted(matching.slots, key=places.__getitem__)


def _mended(matching: Matching, slot: Slot, is_rested_on: bool) -> list[Mended]:
    """Old lecture code that an answer rests on stays, as a cell of the student's own."""
    ordinary = Mended(slot, None, slot.source)
    if slot.name is None:
        name = name_of(slot.cell)
        is_dropped = name in matching.origin.given and name not in matching.handout.given
        if is_dropped and not is_code(slot.cell) and not is_answer(slot.cell):
            return _notes(matching, slot)
        return [ordinary] if is_rested_on or not slot.retired else []
    if slot.restored:
        return [Mended(slot, slot.name, slot.source, is_own=False)]
    model = matching.handout.given[slot.name]
    given = Mended(slot, slot.name, model["source"], is_own=False)
    old, new, own = (
        set(lines_of(text)) for text in (matching.versions(slot.name)[0], given.source, slot.source)
    )
    if not matching.is_own(slot):
        is_needed = is_rested_on and not own <= new and not is_answer(model)
        return [given, ordinary] if is_needed else [given]
    if is_answer(model) or (not is_locked(model) and (old == new or old <= new <= own)):
        return [Mended(slot, slot.name, slot.source)]
    if not is_code(model):
        return [given, *_notes(matching, slot)]
    if not matching.own_lines(slot) and not is_rested_on:
        return [given]
    # Some lines of code cannot stand without the others, so all of the student's version stays.
    return [ordinary, given] if is_test(model) else [given, ordinary]


def _notes(matching: Matching, slot: Slot) -> list[Mended]:
    own = set(matching.own_lines(slot))
    lines = [line for line in slot.source.splitlines() if line.rstrip() in own or not line.strip()]
    text = re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip("\n")
    return [Mended(slot, None, f"{NOTES_HEADING}\n\n{text}")] if own else []


def _as_given(mended: Mended, handout: Handout) -> Cell:
    """The handout's cell with this text. An unchanged cell keeps its outputs."""
    saved, model = mended.slot.cell, handout.given[str(mended.name)]
    kept = {name: value for name, value in saved["metadata"].items() if name != "nbgrader"}
    labels = {"id": model["id"], "metadata": kept | model["metadata"], "source": mended.source}
    is_same = mended.source == saved["source"] and saved["cell_type"] == model["cell_type"]
    return (saved if is_same else model) | labels


def _ordinary(mended: Mended, taken: set[str]) -> Cell:
    """The student's cell, unlocked, with an id that is then added to those `taken`."""
    cell = mended.slot.cell
    locks = ("nbgrader", "deletable", "editable") if "nbgrader" in cell["metadata"] else ()
    metadata = {name: value for name, value in cell["metadata"].items() if name not in locks}
    ids = (f"mine-{number}" for number in itertools.count())
    is_usable = re.fullmatch(r"[\w-]{1,50}", cell["id"], re.ASCII) and cell["id"] not in taken
    cell_id = cell["id"] if is_usable else next(each for each in ids if each not in taken)
    taken.add(cell_id)
    return cell | {"id": cell_id, "metadata": metadata, "source": mended.source}
