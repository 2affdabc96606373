"""Tells which assignment a notebook is, and picks it among a student's files."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from regcourse.model.assignment import Handout, Key
from regcourse.model.cells import Cell, is_answer, is_test, name_of, tidied
from regcourse.model.errors import Unreadable, listed
from regcourse.notebooks.handouts import Copy, packaged

_DEFINED = re.compile(r"^def (\w+)", re.MULTILINE)
MASTERS_MARKER = re.compile("BEGIN (SOLUTION|HIDDEN TESTS|MARK SCHEME)")


def _traces(cells: list[Cell]) -> set[str]:
    traces = set()
    for cell in cells:
        traces |= {name_of(cell), tidied(cell["source"]), *_DEFINED.findall(cell["source"])}
    return traces - {"", "None"}


class Recogniser:
    """Takes a notebook's word for what it is, and knows one that says nothing by its cells."""

    def __init__(self, assignments: Mapping[str, list[Cell]]) -> None:
        self._traces = {name: _traces(cells) for name, cells in assignments.items()}
        self._tasks = {
            name: {name_of(cell) for cell in cells if is_answer(cell) or is_test(cell)}
            for name, cells in assignments.items()
        }

    def name_of(self, copy: Copy, expected: str = "") -> str | None:
        if copy.name:
            return copy.name
        traces = _traces(copy.cells)
        fits = {
            name: (len(traces & own), name == expected, -len(own))
            for name, own in self._traces.items()
            if traces & self._tasks[name] or len(traces & own) > len(own) / 4
        }
        return max(fits, key=fits.__getitem__, default=None)


def is_master(copy: Copy) -> bool:
    """Whether it has a master's tests. A solution pasted into an answer does not make it one."""
    return any(MASTERS_MARKER.search(cell["source"]) for cell in copy.cells if not is_answer(cell))


def packaged_name(copy: Copy, expected: Handout | None = None) -> str | None:
    """Which of the package's lessons it is, if it is not the `expected` handout."""
    known = {name: each.cells for name, each in packaged().items()}
    if expected:
        known[expected.name] = expected.cells
    return Recogniser(known).name_of(copy, expected.name if expected else "")


def newest_handout(copy: Copy, label: str) -> Handout:
    """What a student's machine knows: the package's lesson if that is newer, or the copy's own."""
    name = packaged_name(copy)
    if name is None:
        raise Unreadable(f"{label} is not one of the course's lessons or homeworks.")
    lesson = packaged().get(name)
    own = copy.origin(name) if lesson and copy.packed is not None else copy.carried()
    if lesson and (own is None or own.version in lesson.replaces):
        return lesson
    if own is None:
        raise Unreadable(
            f"{label} has lost its first code cell, which holds its checks. Mend it with "
            f"`regcourse update {label} --from HANDOUT`, where HANDOUT is a fresh {name}.ipynb."
        )
    return own


@dataclass
class Choice:
    copy: Copy
    notes: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)


def choose(files: Mapping[Path, str], key: Key, recogniser: Recogniser) -> Choice:
    """Pick the copy with the most work among files and their labels, or raise `Unreadable`."""
    work: dict[Path, set[int]] = {}
    masters: set[Path] = set()
    damaged: dict[Path, str] = {}
    others: list[str] = []
    for path in sorted(files, key=lambda path: (path.suffix != ".ipynb", path)):
        try:
            copy = Copy.read(path)
        except Unreadable as error:
            damaged[path] = str(error)
            continue
        name = recogniser.name_of(copy, key.name)
        if name != key.name:
            what = f"is the lesson {name}, not" if name else "has none of the exercises of"
            others.append(f"{path.name} {what} {key.name}.")
            continue
        last = path, copy  # Only one is kept at a time, however many there are.
        origin = copy.origin(name) or key.handout
        given = [cell["source"] for cell in key.handout.cells + origin.cells]
        if is_master(copy):
            masters.add(path)
        # In a master, only what is not the master's own can be the student's.
        texts = [c["source"] for c in copy.cells if not MASTERS_MARKER.search(c["source"])]
        work[path] = set(map(hash, set(map(tidied, texts)) - set(map(tidied, given)) - {""}))
    if not work:
        said = [why for path, why in damaged.items() if path.suffix == ".ipynb"] + others
        said += [why for path, why in damaged.items() if path.suffix != ".ipynb"]
        raise Unreadable(" ".join(said[:3]) or "No file was handed in.")

    own = [path for path in work if path not in masters] or list(work)
    best = max(own, key=lambda path: len(work[path]))
    choice = Choice(last[1] if last[0] == best else Copy.read(best))
    graded = f"Graded {files[best]}"
    if best.name != f"{key.name}.ipynb":
        choice.notes.append(f"Recognised {best.name} as {key.name}.")
    if rivals := [files[path] for path in own if work[path] - work[best]]:
        choice.doubts.append(
            f"{graded}, which has the most work, but other work is in {listed(rivals)}."
        )
    if passed_over := sorted(files[path] for path in masters - set(own)):
        remarks = choice.notes if work[best] else choice.doubts
        remarks.append(f"{graded}, and not the master in {listed(passed_over)}.")
    choice.doubts += [
        f"{graded}, since {why}" for p, why in damaged.items() if p.suffix == ".ipynb"
    ][:3]
    if code := [path.name for path in damaged if path.suffix == ".py"]:
        choice.notes.append(f"Only the notebook is run, so this was not used: {listed(code)}.")
    return choice
