"""Writes the file that an LMS takes back. It undoes nothing that a person entered there."""

import codecs
import csv
import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from html import escape, unescape

from regcourse.lms.gradebook import Gradebook, ScoreColumn
from regcourse.lms.roster import squeeze
from regcourse.lms.submissions import BLACKBOARD, BRIGHTSPACE, MOODLE, Person, Submission
from regcourse.lms.tables import csv_bytes, is_workbook
from regcourse.model.files import digest

_NO_SCORE_WANTED = {"ex", "excused", "exempt", "n/a"}
_COMMENTS = ["Grading Notes", "Notes Format", "Feedback to Learner", "Feedback Format"]
# For each student, the scores and the digests of the feedback that earlier uploads held.
Sent = dict[str, dict[str, list]]


class Upload:
    """An LMS may take any cell as a change, even a blank one, so it has only what must change.

    A score in the export is ours if an earlier upload held it. `sent` has those, and gains these.
    """

    def __init__(
        self, export: Gradebook, column: ScoreColumn, sent: Sent, overwrite: bool = False
    ) -> None:
        self._export, self._column = export, column
        self._overwrite, self._is_first, self.sent = overwrite, not sent, sent
        self.unmatched: list[str] = []
        self.without_submission: list[str] = []
        self.left_alone: list[str] = []
        self.notes: list[str] = []
        with export.path.open("rb") as stream:
            self._start = stream.read(4)
        # These two tell the separator by the suffix.
        suffix = export.path.suffix.lower()
        takes_tabs = self._export.layout in (BLACKBOARD, BRIGHTSPACE) and suffix in (".xls", ".tsv")
        self.suffix = suffix if takes_tabs and not is_workbook(self._start) else ".csv"

    def fill(
        self,
        scores: Sequence[tuple[Submission, float | None]],
        max_score: float,
        summaries: Mapping[str, str] | None = None,
    ) -> bytes:
        """None is no score. Blackboard takes no files, so it gets the text in `summaries`."""
        self._check_maximum(max_score)
        changed: dict[Person, tuple[str, float]] = {}
        unchanged: dict[Person, tuple[str, float]] = {}
        for person, submission, score in self._match(scores):
            old = self._entered(person)
            if self._takes(person, score):
                is_same = old is not None and _same(old, score)
                (unchanged if is_same else changed)[person] = submission.student, score
        # Comments that the export does not show could be erased, unless nobody has graded yet.
        shows_comments = self._export.header[self._column.index + 1] == _COMMENTS[0]
        is_safe = shows_comments or all(self._entered(person) is None for person in changed)
        if self._export.layout != BLACKBOARD or not summaries:
            summaries = None
        elif not is_safe:
            self.notes.append("To send feedback too, export this one column with its comments.")
            summaries = None
        rows = changed | unchanged if summaries and shows_comments else changed
        if not rows:
            self.notes.append("No final score differs from the export: there is nothing to upload.")
        return self._table(rows, summaries)

    def _entered(self, person: Person) -> float | None:
        """Blackboard writes `Needs Grading(7.00)` over a score once there is a newer attempt."""
        return _number(re.sub(r"^\D+\((.*)\)$", r"\1", person.row[self._column.index]))

    def _history(self, person: Person, kind: str) -> list:
        return self.sent.setdefault(person.key, {}).setdefault(kind, [])

    def _takes(self, person: Person, score: float) -> bool:
        cell, old = person.row[self._column.index], self._entered(person)
        if cell.casefold() in _NO_SCORE_WANTED:
            self.notes.append(f"{person.label} stays marked {cell}; the score is {score:g}.")
            return False
        ours = self._history(person, "scores")
        # Blackboard's words for work that waits are in the language of the course.
        is_empty = old is None and (cell in ("", "-") or self._export.layout == BLACKBOARD)
        if not is_empty:
            # Whatever was sent before the score that the LMS has can no longer be there.
            found = [n for n, each in enumerate(ours) if old is not None and _same(old, each)]
            del ours[: found[0] if found else len(ours)]
            agrees = old is not None and _same(old, score)
            if not (found or self._overwrite or (agrees and self._is_first)):
                if not agrees:
                    self.left_alone.append(f"{person.label} has {cell} there, and {score:g} here")
                return agrees
            if not agrees:
                self.notes.append(f"{person.label} had {cell}, and now has {score:g}.")
        if ours[-1:] != [score]:
            ours.append(score)
        return True

    def _comments(self, person: Person, summary: str) -> list[str]:
        """The instructor's notes are kept, and so is feedback that is not ours."""
        places = enumerate(_COMMENTS, self._column.index + 1)
        cells = [person.row[n] if self._export.header[n] == name else "" for n, name in places]
        ours = self._history(person, "feedback")
        if cells[2] and _gist(cells[2]) not in ours and not self._overwrite:
            self.left_alone.append(f"{person.label} has other feedback there")
            return cells
        text = "".join(f"<p>{escape(line, False)}</p>" for line in summary.splitlines())
        if _gist(text) not in ours:
            ours.append(_gist(text))
        return [*cells[:2], text, "HTML"]

    def _table(
        self, rows: Mapping[Person, tuple[str, float]], summaries: Mapping[str, str] | None
    ) -> bytes:
        decimal_mark = self._decimal_mark()
        if decimal_mark == "," and any(score % 1 for _, score in rows.values()):
            self.notes.append("The upload has decimal commas, as the export has.")
        before, after = self._export.before_score, self._export.after_score
        lines = [[*before, self._column.header, *after, *(_COMMENTS if summaries else ())]]
        for person in sorted(rows, key=lambda person: person.row.line):
            student, score = rows[person]
            spelled = f"{score:.4f}".rstrip("0").removesuffix(".").replace(".", decimal_mark)
            first, last = ([cell(person) for cell in each.values()] for each in (before, after))
            comments = self._comments(person, summaries[student]) if summaries else []
            lines.append([*first, spelled, *last, *comments])
        dialect = {
            "delimiter": "," if self.suffix == ".csv" else "\t",
            "quoting": csv.QUOTE_ALL if self._export.layout == BLACKBOARD else csv.QUOTE_MINIMAL,
        }
        if self.suffix == ".xls":  # Blackboard's UTF-16 text, under the name of an Excel file.
            return codecs.BOM_UTF16_LE + csv_bytes(lines, "utf-16-le", **dialect)
        has_mark = self._start.startswith(codecs.BOM_UTF8)
        return csv_bytes(lines, "utf-8-sig" if has_mark else "utf-8", **dialect)

    def _match(
        self, scores: Sequence[tuple[Submission, float | None]]
    ) -> Iterator[tuple[Person, Submission, float]]:
        claims = {person for each, _ in scores for person in each.fits}
        sole_claims = Counter(each.person for each, _ in scores)
        if scores and all(each.lms_id.startswith("anon_") for each, _ in scores):
            self.notes.append(
                "The download is anonymous, and Canvas imports no score for an anonymous "
                "assignment until its grades are posted. Enter them in SpeedGrader, or turn "
                "anonymous grading off and download again."
            )
            return
        for submission, score in scores:
            if submission.person and sole_claims[submission.person] == 1:
                if score is not None:
                    yield submission.person, submission, score
                continue
            who = submission.name
            who += "" if who == submission.student else f" ({submission.student})"
            self.unmatched.append(who)
            if found := submission.fits:
                lines = " and ".join(f"line {person.row.line}" for person in found)
                rival = ", and so does another submission" if len(found) == 1 else ""
                self.notes.append(f"{who} fits {lines}{rival}. Enter the score by hand.")
        self.without_submission += [p.label for p in self._export.people if p not in claims]
        if scores and not claims:
            self.notes.append(
                "No submission fits any row. Check that the export is for this class and "
                "assignment, and that it has the students' names."
            )

    def _check_maximum(self, points: float) -> None:
        maximum = _number(self._column.maximum)
        if maximum is None:
            self.notes.append(f"The export gives no readable maximum. Check that it is {points:g}.")
        elif not math.isclose(maximum, points):
            self.notes.append(
                f"{self._export.layout} has a maximum of {maximum:g} for this assignment, but the "
                f"scores are out of {points:g}, unscaled. Set it to {points:g} before you upload."
            )

    def _decimal_mark(self) -> str:
        """The mark that the export uses itself, since the LMS reads it back in the same locale."""
        if self._export.layout == MOODLE and self._column.header == "Grade":
            return "."  # In English, a comma is a spreadsheet's work, and Moodle would misread it.
        cells = [p.row[c.index] for c in self._export.columns for p in self._export.people]
        for cell in [self._column.maximum, *cells]:
            if decimal := re.fullmatch(r"[\d.,]*\d([.,])(\d\d?|\d{4,})", cell):
                return decimal[1]
        return "."


def _same(exported: float, score: float) -> bool:
    """An export rounds to two decimals."""
    return abs(exported - score) < 0.00501


def _gist(html: str) -> str:
    return digest(squeeze(unescape(re.sub(r"<[^<>]*>", " ", html))))[:16]


def _number(text: str) -> float | None:
    """Read 7.5, 7,5, 1,000.00 or 1.000,00."""
    plain = unicodedata.normalize("NFKC", text)
    if not re.fullmatch(r"-?\d+([.,]\d+)*([eE][+-]?\d+)?", plain):
        return None
    return float(re.sub(r"[.,](?=.*[.,])", "", plain).replace(",", "."))
