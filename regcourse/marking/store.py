"""What a marker works on, and the checks that every change to it must pass."""

from abc import ABC, abstractmethod
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from typing import Any

from regcourse.marks.marks import AnswerVersion, Kind, Mark, Marks
from regcourse.model.errors import CourseError
from regcourse.model.files import digest
from regcourse.model.result import TOTAL
from regcourse.model.rubric import Rubric

KINDS: tuple[Kind, ...] = ("mark", "comment")
LONGEST_COMMENT = 20_000
Json = dict[str, Any]


class Refused(CourseError):
    """A change that cannot be saved, however often it is tried."""


@dataclass(frozen=True)
class WrittenQuestion:
    """`statement` and `model` are Markdown, and `master` is the digest that its marks rest on."""

    cell: str
    title: str
    statement: str
    model: str
    is_code: bool
    master: str
    rubric: Rubric

    @property
    def seal(self) -> str:
        return digest([vars(item) for item in self.rubric.items])[:12]


@dataclass(frozen=True)
class Answer:
    """One cell of one student's work. Neither `id` nor `text` says whose.

    `fingerprint` changes when the student's text does.
    """

    id: str
    cell: str
    text: str
    fingerprint: str
    version: AnswerVersion
    marks: Marks
    is_code: bool
    is_blank: bool = False

    @property
    def seal(self) -> str:
        """The page sends this back with a mark, to say what the marker was looking at."""
        version = self.version
        return digest(self.fingerprint, version.maximum, version.master, version.outcome)[:12]

    def version_of(self, kind: Kind) -> AnswerVersion:
        return AnswerVersion(self.version.answer) if kind == "comment" else self.version

    def claims(self, kind: Kind) -> list[Mark]:
        return self.marks.claims(self.cell, kind, self.version_of(kind))

    @property
    def earlier(self) -> Mark | None:
        """The last mark, or else comment, that was set aside, until the answer is marked again."""
        for kind in () if self.claims("mark") else KINDS:
            history = self.marks.history(self.cell, kind)
            stale = [mark for mark in history if mark.obstacle(self.version_of(kind))]
            if stale and stale[-1].value is not None:
                return stale[-1]
        return None


def is_number(value: Any) -> bool:
    return type(value) in (int, float) and abs(value) < 1e9


def clean_text(text: Any, what: str, longest: int) -> str:
    if not isinstance(text, str) or len(text) > longest:
        raise Refused(f"{what} must be text of at most {longest:,} characters.")
    return text.encode(errors="replace").decode().strip()


def clean_marker(name: Any) -> str:
    return clean_text(name, "A marker's name", 128) or "unnamed"


def clean_value(kind: Kind, value: Any, maximum: float | None) -> Any:
    """The value in the one form in which it is stored, so that equal marks compare as equal."""
    if kind not in KINDS:
        raise Refused("Only marks and comments can be saved.")
    if value is None:
        return None
    if kind == "comment":
        return clean_text(value, "A comment", LONGEST_COMMENT) or None
    match value:
        case _ if maximum is None:
            raise Refused("That cell has no points.")
        case {"met": list(met), "adjustment": adjustment} if is_number(adjustment):
            if all(isinstance(item, str) for item in met):
                return {"met": sorted(set(met)), "adjustment": adjustment}
        case {"points": points, "reason": reason} if is_number(points) and 0 <= points <= maximum:
            if not (reason := clean_text(reason, "A reason", LONGEST_COMMENT)):
                raise Refused("Give the student a reason.")
            return {"points": points, "reason": reason}
        case _ if is_number(value) and 0 <= value <= maximum:
            return value
    raise Refused(f"A mark must be a number from 0 to {maximum:g}.")


class AnswerStore(ABC):
    """`id` tells one store's unsent changes from another's, in the browser's storage."""

    id: str
    title: str

    def transaction(self) -> AbstractContextManager[None]:
        """Every request is answered inside one."""
        return nullcontext()

    @abstractmethod
    def questions(self) -> list[WrittenQuestion]: ...

    @abstractmethod
    def answers(self) -> list[Answer]:
        """The written answers, in an order that is shuffled and yet the same every time."""

    @abstractmethod
    def answer(self, answer_id: str) -> Answer: ...

    @abstractmethod
    def add(self, answer: Answer, mark: Mark) -> None: ...

    def full_text(self, answer: Answer) -> str:
        """With its pictures, which are too large to load for a whole class."""
        return answer.text

    def earlier_text(self, answer: Answer) -> str:
        """What the student had written when a mark that is now set aside was given."""
        return ""

    def check_rubric(self, cell: str, seal: str | None) -> None:
        for question in self.questions() if seal else ():
            if question.cell == cell and question.seal != seal:
                raise Refused("That rubric has been changed since the page showed it.")

    def save(self, change: Json) -> None:
        """Enter the page's change, unless it would replace something that its marker never saw.

        `was` lists what the page may have left there, so that sending a change twice is harmless.
        """
        answer, kind = self.answer(change["id"]), change["kind"]
        if change["seal"] != answer.seal:
            raise Refused("That answer or its question has changed since the page showed it.")

        def cleaned(values: list[Any]) -> list[Any]:
            each = (clean_value(kind, value, answer.version.maximum) for value in values)
            return [value for value in each if value is not None]

        wanted, claims = cleaned([change["value"]]), answer.claims(kind)
        if answer.cell == TOTAL and not all(isinstance(v, dict) and "reason" in v for v in wanted):
            raise Refused("Give the student a reason.")
        if (present := [claim.value for claim in claims]) == wanted:
            return
        self.check_rubric(answer.cell, change.get("rubric"))
        if present not in map(cleaned, change["was"]):
            who = " and ".join(claim.marker for claim in claims) or "Someone"
            raise Refused(f"{who} changed that {kind} meanwhile.")
        value, marker = next(iter(wanted), None), clean_marker(change["marker"])
        self.add(answer, Mark(answer.cell, kind, value, answer.version_of(kind), marker))
