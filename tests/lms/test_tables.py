"""The one reader of tables."""

import csv
import io
from datetime import date, datetime, timedelta
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from regcourse.lms.arrangements import read_arrangements
from regcourse.lms.exports import read_gradebook
from regcourse.lms.submissions import Submission
from regcourse.lms.tables import read_table
from regcourse.lms.uploads import Upload
from regcourse.model.errors import CourseError
from tests.lms.test_arrangements import TERMS


def workbook(path, *sheets):
    book = openpyxl.Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def test_a_workbooks_own_dates_lengths_and_numbers(tmp_path):
    values = [datetime(2026, 2, 1, 16), date(2026, 2, 1), timedelta(hours=26), "2 days"]
    rows = [["Week 2"], [], ["student", "extension"], *([101, value] for value in values)]
    read = read_arrangements(workbook(tmp_path / "a.xlsx", [["Notes"]], rows))
    assert {row.student for row in read} == {"101"} and read[0].place == "a.xlsx, line 4"
    deadlines = [f"{TERMS.deadline(row.extension(TERMS)):%d %H:%M}" for row in read]
    assert deadlines == ["01 16:00", "01 23:59", "31 18:00", "01 16:00"]


@pytest.mark.parametrize("lms", ["canvas", "moodle", "blackboard", "brightspace"])
def test_an_export_saved_as_a_workbook_gives_the_same_upload(tmp_path, lms):
    def upload(path):
        gradebook = read_gradebook(path)
        made = Upload(gradebook, gradebook.column("02_l2"), {})
        return made.suffix, made.fill(
            [(gradebook.matched(Submission("anunez", "anunez")), 9.5)], 10
        )

    plain = Path(__file__).with_name("exports") / f"{lms}.csv"
    rows = csv.reader(io.StringIO(plain.read_text(encoding="utf-8")))
    assert upload(workbook(tmp_path / "export.xlsx", rows)) == upload(plain)
    assert b"9.5" in upload(plain)[1]


def test_a_damaged_workbook_and_one_with_a_far_cell_are_refused(tmp_path):
    path = workbook(tmp_path / "a.xlsx", [["student", "group"]])
    book = openpyxl.load_workbook(path)
    book.worksheets[1]["ZZ20000"] = 1
    book.save(path)
    with pytest.raises(CourseError, match="5,000,000 cells"):
        read_arrangements(path)
    path.write_bytes(path.read_bytes()[:500])
    with pytest.raises(CourseError, match="damaged"):
        read_arrangements(path)


NAMES = [
    "Núñez, Ana",
    "Zoë O’Neil",
    "Müller",
    "Søren Kjær",
    "Çelik; É",
    'Li "Lee" Wu',
    "a@b.org",
    "7",
]


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(
    st.lists(st.tuples(st.sampled_from(NAMES), st.sampled_from(NAMES)), max_size=6),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    st.sampled_from(",;\t"),
)
def test_every_cell_survives_any_encoding_and_separator(
    tmp_path_factory, rows, encoding, separator
):
    text, path = io.StringIO(), tmp_path_factory.getbasetemp() / "table.csv"
    csv.writer(text, delimiter=separator).writerows([("student", "partner"), *rows])
    path.write_bytes(text.getvalue().encode(encoding))
    below = read_table(path, lambda header, below: below if header[1] == "partner" else None)
    assert [row.cells for row in below] == rows
