"""Reads any table that a person or an LMS saved, within limits on memory, and writes ours."""

import csv
import io
import re
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from datetime import timedelta
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

from regcourse.model.errors import CourseError

MAX_BYTES = 100 * 10**6
MAX_ROWS = 100_000
MAX_CELLS = 5_000_000
MAX_LINES = 1_000_000
# A student's online text or a comment can be longer than the csv module expects of a cell.
MAX_CELL_LENGTH = 10_000_000
_HEADER_WITHIN = 20
_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
Table = TypeVar("Table")


@dataclass(frozen=True)
class Row:
    """One record: the line that it starts on, and its cells."""

    line: int
    cells: tuple[str, ...]

    def __getitem__(self, column: int) -> str:
        return self.cells[column].strip() if column < len(self.cells) else ""

    def must_fit(self, header: "Row") -> None:
        if "".join(self.cells[len(header.cells) :]).strip():
            raise CourseError(
                f"line {self.line} has {len(self.cells)} cells and the header {len(header.cells)}. "
                "Put quotation marks around a value that holds the separator."
            )


def spreadsheet_text(value: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    is_formula = value.lstrip().startswith(("=", "+", "-", "@")) or value.startswith(("\t", "\r"))
    return f"'{value}" if is_formula else value


def csv_bytes(rows: Iterable[Iterable[object]], encoding: str = "utf-8", **dialect: Any) -> bytes:
    """A table's file. Put untrusted cells through `spreadsheet_text` first."""
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue().encode(encoding, "replace")


def is_workbook(content: bytes) -> bool:
    return content.startswith((_ZIP, _OLD_EXCEL))


def read_table(path: Path, recognise: Callable[[Row, list[Row]], Table | None]) -> Table | None:
    """What `recognise` makes of the first header that it knows, and of the rows below it."""
    try:
        with path.open("rb") as stream:
            content = stream.read(MAX_BYTES + 1)
        _check(len(content), MAX_BYTES, "bytes")
        for reading in _sheets(content) if is_workbook(content) else _separations(content):
            rows, damage = _filled(reading)
            for position, header in enumerate(rows[:_HEADER_WITHIN]):
                below = [row for row in rows[position + 1 :] if row.cells != header.cells]
                if (table := recognise(header, below)) is not None:
                    if damage:
                        raise CourseError(damage)
                    return table
    except OSError as error:
        raise CourseError(f"Cannot read {path}: {error.strerror}.") from error
    except CourseError as error:
        raise CourseError(f"{path}: {error}") from error
    return None


def _filled(reading: Iterable[Row]) -> tuple[list[Row], str]:
    """The wrong separator also makes quotation marks look misplaced, so damage is only noted."""
    rows: list[Row] = []
    try:
        rows.extend(islice((row for row in reading if "".join(row.cells).strip()), MAX_ROWS + 1))
    except csv.Error as error:
        return rows, str(error)
    _check(len(rows), MAX_ROWS, "rows")
    return rows, ""


def _separations(content: bytes) -> Iterator[Iterable[Row]]:
    from charset_normalizer import from_bytes

    encodings = ["utf_8", "utf_16", "utf_16_le", "cp1252"]
    text = str(from_bytes(content, cp_isolation=encodings, threshold=1).best() or "")
    _check(max(text.count("\n"), text.count("\r")), MAX_LINES, "lines")
    csv.field_size_limit(max(csv.field_size_limit(), MAX_CELL_LENGTH))
    for separator in ",;\t|":
        _check(text.count(separator), MAX_CELLS, "cells")
        yield _records(text, separator)


def _records(text: str, separator: str) -> Iterator[Row]:
    lines = io.StringIO(text, newline="")
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    try:
        for record in reader:
            yield Row(line, tuple(record))
            line = reader.line_num + 1
    except csv.Error:
        cause = "has a quotation mark that is out of place or never closed, or too long a cell"
        raise csv.Error(f"line {line} {cause}.") from None


def _sheets(content: bytes) -> Iterator[Iterable[Row]]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        if content.startswith(_ZIP):
            _check_workbook(zipfile.ZipFile(io.BytesIO(content)))
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
        for name in workbook.sheet_names:
            sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
            rows = sheet.to_python(skip_empty_area=False)
            yield (Row(line, tuple(map(_as_text, row))) for line, row in enumerate(rows, 1))
    except (CalamineError, zipfile.BadZipFile, zlib.error) as error:
        raise CourseError("it is a damaged or locked workbook. Save it again.") from error


def _check_workbook(archive: zipfile.ZipFile) -> None:
    """The library sets aside memory for every cell up to the farthest, however few are filled."""
    _check(sum(part.file_size for part in archive.infolist()), 5 * MAX_BYTES, "bytes unpacked")
    for name in archive.namelist():
        height = width = 0
        for cell in re.finditer(
            rb'c [^<>]*?\br="([A-Z]{1,7})(\d{1,9})"[^<>/]*>', archive.read(name)
        ):
            column = sum(26**place * (letter - 64) for place, letter in enumerate(cell[1][::-1]))
            height, width = max(height, int(cell[2])), max(width, column)
        _check(height * width, MAX_CELLS, "cells")


def _as_text(value: object) -> str:
    if isinstance(value, timedelta):
        return f"{value.total_seconds() / 3600:g} h"
    return f"{value:.15g}" if isinstance(value, float) else str(value)


def _check(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise CourseError(f"it has more than {limit:,} {what}. Export a part of it.")
