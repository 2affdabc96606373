"""What each cell of an assignment is marked against, and its entry in nbgrader's gradebook."""

from dataclasses import astuple
from typing import Any, NamedTuple

import sqlalchemy as sql
from nbgrader import api

from regcourse.marks.tables import SCHEMES, upsert
from regcourse.model.assignment import Key
from regcourse.model.cells import is_answer, is_locked, nbgrader_of, without_space
from regcourse.model.files import digest
from regcourse.model.rubric import Item, Rubric, parts_of, rubric_in

# Lesson 5's model answers 1 and 5 once had σ for sd. They keep those digests, and so their marks.
_EARLIER_DIGESTS = {"fb7c9093b9055bd0": "9177e28de6a5e0f2", "2fa708309f2f4037": "7ef51ba60a777e6c"}
# Format 2's tests of generated tasks had these lines, which stay in the digest for the same reason.
_HAND_OVER = 'from helpers.checks.forms import hand_over\nhand_over("{}", globals())\n'


class CellScheme(NamedTuple):
    """`master` is a digest of the master's text, and `items` are its rubric's."""

    task: str
    maximum: float
    master: str
    items: list[list[Any]]
    free: bool = False

    @property
    def rubric(self) -> Rubric:
        return Rubric(self.maximum, [Item(*item) for item in self.items])


MarkScheme = dict[str, CellScheme]


def scheme_of(key: Key) -> MarkScheme:
    scheme = {}
    for part, task in key.handout.task_of.items():
        text, points = key.master[part], task.points[part]
        if task.id in key.private and (lines := _HAND_OVER.format(task.id)) not in text:
            text = text.replace("\n", f"\n{lines}", 1)
        items = rubric_in(text, points).items if task.kind == "written" else []
        # The items' points and order stay out of the digest, so changing those only rescores.
        words = without_space(parts_of(text)[0] if items else text)
        master = digest(words, *sorted(item.id for item in items))[:16]
        master = _EARLIER_DIGESTS.get(master, master)
        listed = [list(astuple(item)) for item in items]
        scheme[part] = CellScheme(task.id, points, master, listed, task.free)
    return scheme


def stored_scheme(db: Any, notebook: Any, key: Key) -> MarkScheme:
    """Format 1 kept none. Its maxima are nbgrader's, and its master is taken to be this one."""
    stored = db.scalar(sql.select(SCHEMES.c.terms).filter_by(notebook_id=notebook.id))
    if stored is not None:
        return {cell: CellScheme(*fields) for cell, fields in stored.items()}
    now, scheme = scheme_of(key), {}
    for cell in [*notebook.grade_cells, *notebook.task_cells]:
        known = now.get(cell.name, CellScheme(cell.name, 0, "", []))
        scheme[cell.name] = known._replace(maximum=float(cell.max_score), free=False)
    return scheme


def write_cells(db: Any, notebook: Any, key: Key) -> None:
    """nbgrader's `SaveCells` would refuse to add or remove a test once anyone is graded."""
    for kind, wanted in _wanted_cells(key).items():
        for cell in db.query(kind).filter_by(notebook_id=notebook.id).all():
            if cell.name in wanted:
                for attribute, value in wanted.pop(cell.name).items():
                    setattr(cell, attribute, value)
                continue
            for rows in (api.Grade, api.Comment):
                db.query(rows).filter_by(cell_id=cell.id).delete()
            db.delete(cell)
        db.flush()
        db.add_all(kind(name=name, notebook=notebook, **more) for name, more in wanted.items())
    scheme = {cell: list(fields) for cell, fields in scheme_of(key).items()}
    upsert(db, SCHEMES, {"notebook_id": notebook.id}, {"terms": scheme})
    db.flush()
    db.expire(notebook)


def _wanted_cells(key: Key) -> dict[Any, dict[str, dict[str, Any]]]:
    kinds = (api.GradeCell, api.TaskCell, api.SolutionCell, api.SourceCell)
    wanted: dict[Any, dict[str, dict[str, Any]]] = {kind: {} for kind in kinds}
    for name in key.handout.given:
        cell = key.graded(name)
        of_type = {"cell_type": cell["cell_type"]}
        if name in key.handout.points:
            kind = api.TaskCell if nbgrader_of(cell).get("task") else api.GradeCell
            wanted[kind][name] = of_type | {"max_score": key.handout.points[name]}
        if is_answer(cell):
            wanted[api.SolutionCell][name] = {}
        if is_answer(cell) or is_locked(cell):
            wanted[api.SourceCell][name] = of_type | {
                "locked": is_locked(cell),
                "source": cell["source"],
                "checksum": nbgrader_of(cell).get("checksum"),
            }
    return wanted
