"""For generated damage, mending lowers no score and drops no typed text."""

import contextlib
import copy
import functools
import io
import json
import random
from dataclasses import replace

import nbformat
import pytest

from regcourse.model.assignment import Handout
from regcourse.model.cells import as_json, is_answer, is_code, is_test, name_of, new_cell
from regcourse.notebooks.handouts import Copy
from regcourse.notebooks.merge import match, merge, troubles
from regcourse.notebooks.rebuild import rebuild
from tests.grading.classroom import Copy as Work
from tests.grading.classroom import key_of, solved
from tests.samples import slow_but

# Right, wrong, resting on the lecture, and resting on a helper with one of the lecture's names.
ANSWERS = {
    "double": ["x + x", "x", "factor * x", "len(steps) * x", "scale(x, 2)"],
    "triple": ["3 * x", "x", "factor * x", "sum(steps) * x", "scale(x, 3)", "double(x) + x"],
}
EDITS = [
    "delete",
    "move",
    "paste",
    "redo",
    "stub",
    "strip",
    "add",
    "type",
    "retype",
    "split",
    "merge",
]
ADDED = ["factor = 2", "factor = 3", "steps = [1, 2]", "def scale(x, k):\n    return k * x"]


@functools.cache
def keys():
    """The lesson, and a later version in which the lecture has other names and another order."""
    key = key_of("tiny")
    work = Work({"cells": key.handout.cells})
    work.write(factor="rate = 2\nsteps = [1]").delete("rebind").add("figure", "scale = 10")
    work.move("triple_all", "figure").move("triple", "figure")
    return key, replace(key, handout=Handout("tiny", work.cells, replaces=[key.handout.version]))


def answer(rng, name, typed):
    return f"def {name}(x):\n    return {rng.choice(ANSWERS[name])}  {typed}"


def damaged(seed):
    rng = random.Random(seed)
    work = solved().write(why="# mine, in words", **{n: answer(rng, n, "# mine") for n in ANSWERS})
    cells = work.add("setup", ADDED[-1]).cells
    for number in range(rng.randint(1, 5)):
        here, typed = rng.randrange(len(cells)), f"# mine {number}"
        cell, there = cells[here], rng.choice([here + 1, rng.randrange(len(cells))])
        twin = copy.deepcopy(cell) | {"id": f"cell-{number}"}
        match rng.choice(EDITS):
            case "delete":
                del cells[here]
            case "move":
                cells.insert(there, cells.pop(here))
            case "paste":
                cells.insert(there, twin)
            case "redo" | "stub" as kind:
                name = rng.choice(list(ANSWERS))
                twin = key_of("tiny").handout.given[name] | {"id": twin["id"]}
                source = answer(rng, name, typed) if kind == "redo" else twin["source"]
                cells.insert(there, twin | {"source": source})
            case "strip":
                cell |= {"metadata": {}, "id": twin["id"]}
            case "add":
                cells.insert(
                    there, new_cell("code", f"{rng.choice(ADDED)}  {typed}", twin["id"], {})
                )
            case "type":
                cell["source"] += f"\n{rng.choice(ADDED[:3])}  {typed}"
            case "retype":
                kind = rng.choice(["raw", "markdown", "code"])
                cells[here] = new_cell(kind, cell["source"], cell["id"], cell["metadata"])
            case "split" if "\n" in cell["source"]:
                cell["source"], twin["source"] = cell["source"].split("\n", 1)
                cells.insert(here + 1, rng.choice([twin, twin | {"metadata": {}}]))
            case "merge" if here + 1 < len(cells):
                pair = cells[here : here + 2]
                source = "\n\n".join(half["source"] for half in pair)
                cells[here : here + 2] = [rng.choice(pair) | {"source": source, "id": twin["id"]}]
    return Saved(cells, {"regcourse": {"version": key_of("tiny").handout.version}}, "tiny", None)


class Saved(Copy):
    def origin(self, name):
        version = self.metadata["regcourse"]["version"]
        return next(key.handout for key in keys() if key.handout.version == version)


def passed(steps):
    """The tests that pass when these pairs of a source and a test's name, or None, are run."""
    names, found = {}, set()
    for source, test in steps:
        with contextlib.suppress(Exception), contextlib.redirect_stdout(io.StringIO()):
            exec(source, dict(names) if test else names)
            found.add(test)
    return found - {None}


def graded(saved, key):
    """As the grader does, the better of the mended notebook and the one that was saved."""
    rebuilt = rebuild(match(saved, key.handout), key)
    runs = (rebuilt.steps, rebuilt.as_saved)
    pairs = ([(s.source, s.name if s.role == "test" else None) for s in run] for run in runs)
    return set().union(*map(passed, pairs))


def run_all(cells, key):
    code = [cell for cell in cells if is_code(cell)]
    return passed(
        (key.master[name_of(c)], name_of(c)) if is_test(c) else (c["source"], None) for c in code
    )


def typed_lines(cells):
    return {line.strip() for c in cells for line in c["source"].splitlines() if "# mine" in line}


@pytest.mark.parametrize("is_revised", slow_but(True, [False, True]))
def test_an_update_lowers_no_score_drops_no_text_and_needs_no_second(is_revised):
    key, scores = keys()[is_revised], set()
    for seed in range(300):
        saved = damaged(seed)
        before = graded(saved, key)
        notebook, _ = merge(saved, key.handout)
        after = Saved(notebook["cells"], notebook["metadata"], "tiny", None)
        assert run_all(after.cells, key) >= before, seed
        assert graded(after, key) >= before, seed
        assert typed_lines(after.cells) >= typed_lines(saved.cells), seed
        assert not troubles(after, key.handout) or match(saved, key.handout).left_out, seed
        assert len({cell["id"] for cell in after.cells}) == len(after.cells), seed
        if seed % 10 == 0:
            nbformat.validate(json.loads(as_json(notebook)))
        scores.add(len(before))
    assert scores == {0, 1, 2, 3}


def test_update_and_the_grader_take_the_same_cell_for_an_answer():
    key = key_of("tiny")
    for seed in range(200):
        updated = merge(damaged(seed), key.handout)[0]["cells"]
        rebuilt = rebuild(match(damaged(seed), key.handout), key).cells
        assert [c["source"] for c in updated if is_answer(c) and is_code(c)] == [
            c["source"] for c in rebuilt if is_answer(c) and is_code(c)
        ]
