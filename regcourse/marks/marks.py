"""Every mark and comment that a person has given. Rows are added, and never changed or removed.

A mark holds only for the version of the answer that it was given to.
"""

from collections import defaultdict
from dataclasses import asdict, dataclass, field
from datetime import UTC, datetime
from typing import Any, Literal

import sqlalchemy as sql

from regcourse.marks.tables import MARKS
from regcourse.model.cells import without_space

# An "item" edits a rubric, and "refused id" has a student graded on their own id.
Kind = Literal["mark", "extra credit", "comment", "item", "refused id"]
# In place of a student, for what concerns the whole class: the edits of a rubric.
EVERYONE = ""


@dataclass(frozen=True)
class AnswerVersion:
    """A comment rests on the answer alone. A mark rests on its cell's maximum and the digest of
    its master as well. One that overrules a test rests on its outcome, whatever its text."""

    answer: str
    maximum: float | None = None
    master: str = ""
    outcome: str = ""

    def is_of(self, answer: str) -> bool:
        return without_space(self.answer) == without_space(answer)

    def change_from(self, earlier: "AnswerVersion") -> str:
        """What has changed, or nothing."""
        changes = {
            "the answer": not self.is_of(earlier.answer),
            "the maximum": self.maximum != earlier.maximum,
            "the master": self.master != earlier.master and not self.outcome,
            "the test's outcome": self.outcome != earlier.outcome,
        }
        return next(filter(changes.get, changes), "")


@dataclass(frozen=True)
class Mark:
    """A `value` of None takes the one before it away. A mark's is whatever `Rubric.score` takes.

    What is given here replaces all before it. What was given in a packet replaces only what its
    marker saw: `lineage` names those marks, and last of all itself.
    """

    cell: str
    kind: Kind
    value: Any
    version: AnswerVersion
    marker: str = "formgrader"
    time: datetime = field(default_factory=lambda: datetime.now(UTC).replace(tzinfo=None))
    lineage: tuple[str, ...] = ()

    def obstacle(self, version: AnswerVersion | None) -> str:
        """Why it does not hold on this version, if it does not."""
        if version is None:
            return "that cell is no longer in the master"
        if change := version.change_from(self.version):
            return f"{change} has changed"
        is_number = self.kind == "mark" and not isinstance(self.value, dict)
        is_too_high = is_number and (self.value or 0) > (version.maximum or 0)
        return "it is above the maximum" if is_too_high else ""

    def replaces(self, other: "Mark") -> bool:
        """Whether this one, entered later, takes the other's place."""
        return not self.lineage or (bool(other.lineage) and other.lineage[-1] in self.lineage)

    def __str__(self) -> str:
        value = self.value.get("points") if isinstance(self.value, dict) else self.value
        if value is None:
            return f"mark by rubric on {self.cell}"
        value = f"“{value}”" if self.kind == "comment" else f"of {value:g}"
        out_of = f" out of {self.version.maximum:g}" if self.kind == "mark" else ""
        return f"{self.kind} {value}{out_of} on {self.cell or 'the total'}"


class Marks(list[Mark]):
    """Marks, in the order in which they were entered."""

    def history(self, cell: str, kind: Kind) -> list[Mark]:
        return [mark for mark in self if (mark.cell, mark.kind) == (cell, kind)]

    def claims(self, cell: str, kind: Kind, version: AnswerVersion | None) -> list[Mark]:
        """A mark for each value that stands on this version. More than one is a conflict."""
        latest: list[Mark] = []
        for mark in self.history(cell, kind):
            if version and not version.change_from(mark.version):
                latest = [*(each for each in latest if not mark.replaces(each)), mark]
        distinct: list[Mark] = []
        for mark in sorted(latest, key=lambda each: (each.time, each.lineage)):
            known = [None, *(each.value for each in distinct)]
            if mark.value not in known and not mark.obstacle(version):
                distinct.append(mark)
        return distinct

    def value(self, cell: str, kind: Kind, version: AnswerVersion | None) -> Any:
        """The value that holds on this version. In a conflict none does."""
        claims = self.claims(cell, kind, version)
        return claims[0].value if len(claims) == 1 else None

    def has_seen(self, mark: Mark) -> bool:
        """Whether a packet's mark is here already, or one that has replaced it."""
        return any(mark.lineage[-1] in each.lineage for each in self)


def read_marks(db: Any, **owner: str) -> defaultdict[str, Marks]:
    """Each student's marks, oldest first."""
    marks: defaultdict[str, Marks] = defaultdict(Marks)
    for r in db.execute(sql.select(MARKS).filter_by(**owner).order_by(MARKS.c.id)):
        version, lineage = AnswerVersion(**r.basis), tuple(r.lineage)
        marks[r.student].append(Mark(r.cell, r.kind, r.value, version, r.marker, r.time, lineage))
    return marks


def write_marks(db: Any, marks: list[Mark], **owner: str) -> None:
    for row in map(asdict, marks):
        db.execute(sql.insert(MARKS), {"basis": row.pop("version"), **row, **owner})
