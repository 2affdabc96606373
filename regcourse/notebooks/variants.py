"""Reads whose notebook a personal homework is, and makes the key for that student."""

import ast
import contextlib
import json
import re
from dataclasses import replace

from helpers.checks.personal import tidy_id
from regcourse.model.assignment import Handout, Key
from regcourse.model.cells import STUDENT, Cell, is_code, name_of

LONGEST_ID = 100
_ASSIGNED = re.compile(rf"^{STUDENT}[ \t]*(?::[ \t]*str[ \t]*)?=(?!=)(.{{0,400}})", re.MULTILINE)


def typed_ids(cells: list[Cell]) -> list[str]:
    """Each id that the text gives to STUDENT, first the one that counts. Nothing is run."""
    found = []
    for cell in sorted(cells, key=lambda cell: name_of(cell) == STUDENT):
        is_read = is_code(cell) or name_of(cell) == STUDENT
        for text in _ASSIGNED.findall(cell["source"]) if is_read else ():
            with contextlib.suppress(SyntaxError, ValueError, RecursionError, MemoryError):
                match ast.parse(text.strip(), "<cell>").body:
                    case [ast.Expr(ast.Constant(str() | int() as value)), *_]:
                        found.append(tidy_id(value))
    return [each for each in dict.fromkeys(reversed(found)) if 0 < len(each) <= LONGEST_ID]


def key_for(key: Key, student: str) -> Key:
    """The key with this student's own solutions and tests. Its `solved` is their worked copy."""
    handout, master = key.handout, dict(key.master)
    named = f"{STUDENT} = {json.dumps(student, ensure_ascii=False)}"
    for task in handout.generated:
        hidden = ""
        if task.id in key.private:
            own = key.private[task.id][task.variant_number(student)]
            master[task.id], hidden = own.code, own.hidden
        for part in task.points:
            lines = (named, handout.given[part]["source"], hidden)
            master[part] = "\n".join(filter(None, lines))
    return replace(key, master=master | {STUDENT: named} if handout.is_personal else master)


def redrawn(earlier: Handout, later: Handout, student: str) -> list[str]:
    """The tasks of both in which this student has other numbers."""
    return [
        task.id
        for task in later.generated
        if task.kind != "concept" and (old := earlier.tasks.get(task.id))
        if not old.variants or old.variant_of(student).numbers != task.variant_of(student).numbers
    ]
