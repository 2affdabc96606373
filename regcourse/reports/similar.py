"""Shows the evidence of copying to the TA alone: in similar.csv, and marked up for the report."""

import re
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

from markupsafe import Markup

from regcourse.lms.tables import csv_bytes, spreadsheet_text
from regcourse.model.files import write_whole
from regcourse.reports.evidence.clues import Finding
from regcourse.reports.evidence.runs import runs_of

SIMILAR = "similar.csv"
SHOWN, RUN = 3000, 4
_TOKEN = re.compile(r"\s*(?:\w+|\S)")


def highlighted(text: str, other: str) -> Markup:
    """The start of a text, marked wherever four words or signs in a row are also in the other."""
    shown = _TOKEN.findall(f"{text[:SHOWN].rstrip()} …" if len(text) > SHOWN else text.rstrip())
    own = [token.strip().casefold() for token in shown]
    theirs = runs_of(re.findall(r"\w+|\S", other[: 4 * SHOWN].casefold()), RUN)
    starts = (n for n in range(len(own)) if tuple(own[n : n + RUN]) in theirs)
    shared = {start + step for start in starts for step in range(RUN)}
    return Markup().join(
        Markup("<mark>{}</mark>" if is_shared else "{}").format("".join(shown[n] for n in places))
        for is_shared, places in groupby(range(len(shown)), shared.__contains__)
    )


def write_similar(findings: Sequence[Finding], out: Path) -> None:
    """With no findings there is no file, not even an earlier run's."""
    if not findings:
        (out / SIMILAR).unlink(missing_ok=True)
        return
    rows = [[each.student, each.other, spreadsheet_text(each.evidence)] for each in findings]
    write_whole(out / SIMILAR, csv_bytes([["student", "other", "evidence"], *rows]))
