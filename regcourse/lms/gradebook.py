"""The instructor's own gradebook export: who is in the class, and where the scores go."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import datetime, tzinfo
from functools import cached_property
from pathlib import Path

from regcourse.lms.moodle_status import extended_until, with_status
from regcourse.lms.roster import Roster, label_key, words
from regcourse.lms.submissions import MOODLE, Person, Submission
from regcourse.lms.tables import Row
from regcourse.model.errors import CourseError

# The columns that an LMS needs in an upload, each under the header that it expects.
Fields = dict[str, Callable[[Person], str]]


@dataclass(frozen=True)
class ScoreColumn:
    """A column that takes scores. `maximum` is as the file spells it, or empty."""

    index: int
    header: str
    title: str
    maximum: str


@dataclass(frozen=True)
class Gradebook:
    """The times in Moodle's worksheet are read in `timezone`."""

    layout: str
    header: Row
    people: list[Person]
    columns: list[ScoreColumn]
    before_score: Fields
    after_score: Fields = field(default_factory=dict)
    path: Path = Path()
    timezone: tzinfo | None = None

    @cached_property
    def _roster(self) -> Roster[Person]:
        return Roster(self.layout, self.people)

    def matched(self, submission: Submission) -> Submission:
        return replace(submission, fits=tuple(self._roster.candidates(submission)))

    def with_status(self, work: Submission, person: Person | None) -> Submission:
        """Only Moodle's has one. A group's status is in the row of each of its members."""
        if self.layout == MOODLE and work.origin == "download":
            return with_status(work, person, self.timezone)
        return work

    @property
    def extensions(self) -> dict[str, datetime]:
        """The due dates that Moodle has granted, by name. Any zone serves to see if one is past."""
        zone = self.timezone or datetime.now().astimezone().tzinfo
        dates = {each.label: extended_until(each.status or "", zone) for each in self.people}
        return {name: moment for name, moment in dates.items() if moment}

    def column(self, name: str, *, in_part: bool = False) -> ScoreColumn:
        """The one column with this name. `in_part` lets some of its words stand for it."""
        columns = self.columns
        if not columns:
            raise CourseError(f"{self.path} has no column for points. Add one, and export again.")
        if self.layout == MOODLE:
            return columns[0]
        found = [c for c in columns if c.header == name]
        found = found or [
            c for c in columns if label_key(name) in map(label_key, (c.header, c.title))
        ]
        if in_part and not found and (wanted := set(words(name))):
            found = [c for c in columns if wanted <= set(words(c.header))]
        if len(found) == 1:
            return found[0]
        trouble = "more than one column fits" if found else "no column is named"
        choices = ", ".join(repr(c.header) for c in found or columns)
        raise CourseError(
            f"{self.path}: {trouble} {name!r}. Which takes the scores? Give --column once, or set "
            f"`column` in the homework's file, to one of: {choices}."
        )
