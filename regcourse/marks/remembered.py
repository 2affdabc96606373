"""What the gradebook keeps of an assignment between runs: its terms, and what `grade` has seen."""

from datetime import UTC, datetime, timedelta
from functools import cached_property
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

import sqlalchemy as sql
from nbgrader import api, utils
from nbgrader.coursedir import CourseDirectory

from regcourse.marks.late import LatePolicy
from regcourse.marks.tables import REMEMBERED, upsert
from regcourse.model.result import Result
from regcourse.model.terms import GradingTerms, load_terms, zone_called

# The longest extension in the arrangements, in seconds, and who has one but has handed nothing in.
LONGEST_EXTENSION, STILL_WORKING = "longest extension", "still working"
_VALUE = (
    sql.select(REMEMBERED.c.value)
    .join(api.Assignment, api.Assignment.id == REMEMBERED.c.assignment_id)
    .where(api.Assignment.name == sql.bindparam("assignment"))
    .where(REMEMBERED.c.name == sql.bindparam("name"))
)


class Remembered:
    """JSON values by name. The due date is nbgrader's own, so that its commands can change it."""

    def __init__(self, db: Any, directory: CourseDirectory, name: str) -> None:
        self._db, self._root, self._name = db, Path(directory.root), name
        self._policy = LatePolicy(directory.config)

    @cached_property
    def _assignment(self) -> Any:
        return self._db.query(api.Assignment).filter_by(name=self._name).one()

    def _edited(self) -> dict[str, Any]:
        """The terms that were edited in the homework's file since it was last taken in."""
        declared, earlier = load_terms(self._root, self._name), self.get("declared", {})
        if declared is None:
            return {}
        terms = declared.keys() | earlier.keys()
        return {
            term: declared.get(term) for term in terms if declared.get(term) != earlier.get(term)
        }

    def register(self) -> None:
        """Take in what was edited in the homework's file. For each term, the last word stands."""
        for term, value in self._edited().items():
            if term == "due":
                self._assignment.duedate = utils.parse_utc(value)
            else:
                self.set_term(term, value)
            self._put("declared", self.get("declared", {}) | {term: value})

    def get(self, name: str, default: Any = None) -> Any:
        value = self._db.scalar(_VALUE, {"assignment": self._name, "name": name})
        return default if value is None else value

    def _put(self, name: str, value: Any) -> None:
        row = {"assignment_id": self._assignment.id, "name": name}
        upsert(self._db, REMEMBERED, row, {"value": value})

    def keep(self, values: dict[str, Any]) -> None:
        for name, value in values.items():
            self._put(name, value)
        self._db.commit()

    def set_term(self, term: str, value: Any) -> None:
        self._put("terms", self.get("terms", {}) | {term: value})

    def timezone(self) -> ZoneInfo | None:
        """As it will be after `register`."""
        name = (self.get("terms", {}) | self._edited()).get("timezone")
        return zone_called(name) if name else None

    def terms(self) -> GradingTerms:
        kept, due = self.get("terms", {}), self._assignment.duedate
        return GradingTerms(
            due.replace(tzinfo=UTC) if due else None,
            zone_called(kept["timezone"]) if kept.get("timezone") else None,
            kept.get("late") or {},
            kept.get("column") or "",
        )

    @property
    def charges_for_lateness(self) -> bool:
        return bool(self.terms().late or self._policy.plugin_name)

    def late_cost(self, whole: Any, result: Result, earned: float) -> tuple[float, float]:
        """The seconds by which nbgrader's submission `whole` is late, and the penalty."""
        if not (whole.timestamp or result.seconds_late):
            return 0, 0
        terms = self.terms()
        extension = whole.extension or timedelta(seconds=result.extension)
        if whole.timestamp and terms.due:
            late = terms.seconds_late(whole.timestamp.replace(tzinfo=UTC), extension)
        else:
            late = max(0, result.seconds_late - extension.total_seconds())
        return late, self._policy.penalty(terms, whole.student_id, earned, late)

    def solutions_held_until(self) -> str:
        """The last deadline, in words, if anyone may still be working. Otherwise nothing."""
        terms = self.terms()
        if terms.due is None:
            return "the last extension" if self.get(STILL_WORKING) else ""
        granted = sql.select(sql.func.max(api.SubmittedAssignment.extension)).filter_by(
            assignment_id=self._assignment.id
        )
        in_table = timedelta(seconds=self.get(LONGEST_EXTENSION, 0))
        last = terms.deadline(max(in_table, self._db.scalar(granted) or in_table)) + terms.grace
        return terms.in_local_time(last) if datetime.now(UTC) <= last else ""

    def terms_in_words(self) -> str:
        terms = self.terms()
        if terms.due:
            said = [f"Due {terms.in_local_time(terms.due)}."]
            declared = self.get("declared", {}).get("due")
            if declared and datetime.fromisoformat(declared) != terms.due:
                said.append("That was set in nbgrader, after the date in the homework's file.")
        elif terms.timezone:
            said = [f"No due date is set. Times are in {terms.timezone}."]
        else:
            said = ["No due date is set."]
        said.append(self._policy.in_words(terms))
        if terms.column:
            said.append(f"Scores go to the column {terms.column!r}.")
        return " ".join(said)
