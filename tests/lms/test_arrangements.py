"""The table of extensions and partners, and the teams that come of it."""

from datetime import UTC, datetime, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest

from regcourse.lms import roster
from regcourse.lms.arrangements import arrangements_table, read_arrangements
from regcourse.lms.class_list import ClassList
from regcourse.lms.exports import read_gradebook
from regcourse.lms.submissions import Submission
from regcourse.lms.teams import Teams
from regcourse.model.errors import CourseError
from regcourse.model.terms import GradingTerms

EXPORT = read_gradebook(Path(__file__).with_name("exports") / "blackboard.csv")
TERMS = GradingTerms(datetime(2026, 1, 30, 15, tzinfo=UTC), ZoneInfo("Europe/Paris"))


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "a.csv").write_bytes(text.encode())
        return read_arrangements(tmp_path / "a.csv")

    return read


def teams_of(rows, handed_in, export=None, terms=TERMS):
    work = [Submission(e, e) if isinstance(e, str) else e for e in handed_in]
    people = ClassList(work, export, rows, {})
    return Teams(people, people.amended([], rows)[0], terms)


def members(teams):
    return sorted(sorted(each.student for each in team.members) for team in teams.all)


@pytest.mark.parametrize(
    "text",
    [
        "student,extension\nana,36 h",
        "\ufeffWeek 2\r\n\r\n Student ID ;Extension;Reason\r\nana;1,5 Days;ill\r\n;;\r\n",
        "extension (h),student\n３６,ana",
        "extension (hours)\tstudent\n36\tana",
        'student,extension,partner\n"ana","1 day, 12 hours",-',
    ],
)
def test_one_extension_however_it_is_saved(read, text):
    (row,) = read(text)
    assert (row.student, row.extension(TERMS), row.partners) == ("ana", timedelta(hours=36), [])


@pytest.mark.parametrize(
    ("text", "deadline"),
    [
        ("2026-02-01 16:00", "02-01 16:00:00"),
        ("2026-02-01", "02-01 23:59:59"),
        ("2026-02-01T16:00Z", "02-01 17:00:00"),
        ("2026-02-01 11:59 PM", "02-01 23:59:00"),
        ("2026/2/1 9:30", "02-01 09:30:00"),
        ("1.2.2026 23.59", "02-01 23:59:00"),
        ("01.02.2026", "02-01 23:59:59"),
        ("1-Feb-26", "02-01 23:59:59"),
        ("February 1, 2026 9:30", "02-01 09:30:00"),
        ("2/13/2026", "02-13 23:59:59"),
        ("13/2/2026 9:30", "02-13 09:30:00"),
        ("2026-04-01 16:00", "04-01 16:00:00"),
    ],
)
def test_a_date_is_in_the_homeworks_zone_and_a_day_lasts_until_its_end(read, text, deadline):
    (row,) = read(f'student,extension\na,"{text}"')
    assert f"{TERMS.deadline(row.extension(TERMS)):%m-%d %X}" == deadline


def test_ids_saved_as_decimals_and_lines_that_say_nothing(read):
    (row,) = read("```\nstudent,partner\n---,---\n101.0,102.0\n```")
    assert (row.student, row.partners) == ("101", ["102"])


@pytest.mark.parametrize(
    "text, said",
    [
        ("", "needs a header"),
        ("student,extention\nana,1 day", "needs a header"),
        ("student,extension\nana,2", "line 2: the extension '2'"),
        ("student,extension\nana,01/02/2026", "line 2: .* which number is the month"),
        ("student,extension\nana,2026-13-02", "line 2: the extension"),
        ("student,extension\nana,Feb 1", "line 2: the extension"),
        ("student,extension\nana,30-Feb-26", "line 2: the extension"),
        ("student,extension\nana,02/31/12", "line 2: the extension"),
        ("student,extension\nana,-1 day", "line 2: the extension"),
        ("student,extension\nana,2 months", "line 2: the extension"),
        ("student,extension\nana,2025-02-01", "before the usual one"),
        ("student,extension\nana,1 day\nANA,2 days", "line 3 and a.csv, line 2 disagree"),
        ("student,extension\n,1 day", "line 2 names no student"),
        ("student,partner\nana,bo,cy", "line 2 has 3 cells"),
        ("student,partner\nana,pending\nbo,pending", "both have the partner 'pending'"),
        ("student,group\nana,0\nbo,0", "may not be a group's name"),
        ("student,group\nana,#REF!\nbo,#REF!", "line 2 has #REF!, which a spreadsheet"),
        ("student,partner\nana,1.23E+07", "line 2 has 1.23E.07, which a spreadsheet"),
        ("student,late\nana,yes", "not a length"),
        ("student,late\nana,26:00", "not a length"),
    ],
)
def test_what_could_be_misread_is_refused(read, text, said):
    with pytest.raises(CourseError, match=said):
        teams_of(read(text), ["ana", "bo"])


@pytest.mark.parametrize(
    ("terms", "said"),
    [(GradingTerms(), "the assignment has none"), (GradingTerms(TERMS.due), "names no time zone")],
)
def test_a_new_due_date_needs_the_usual_one_and_a_zone(read, terms, said):
    with pytest.raises(CourseError, match=said):
        teams_of(read("student,extension\nana,2026-02-01"), ["ana"], terms=terms)


def test_partners_chain(read):
    teams = teams_of(read('student,partner,group\na,b,\nc,"b, D",\ne,,e\nf,,E\ng,h,'), "abcez")
    assert members(teams) == [["D", "a", "b", "c"], ["e", "f"], ["z"]]


@pytest.mark.parametrize("column", ["partner", "group"])
@pytest.mark.parametrize("word", ["no", "None", "N/A", "-", "TBD", "?", "FALSE"])
def test_a_word_for_nobody_joins_nobody(read, column, word):
    assert members(teams_of(read(f"student,{column}\na,{word}\nb,{word}"), "ab")) == [["a"], ["b"]]


def test_labels_differ_by_more_than_case_and_spacing(read):
    labels = ["1-12", "11-2", "1.12", "Red 1", "red1.", "C++", "C#", "A-", "A"]
    rows = [f"{student},{label}" for student, label in zip("abcdefghi", labels, strict=True)]
    teams = teams_of(read("\n".join(["student,group", *rows])), "abcdefghi")
    assert ["".join(team) for team in members(teams)] == ["ac", "b", "de", "f", "g", "h", "i"]


@pytest.mark.parametrize("called", ["ANUNEZ", "0043", "43", '"Nunez, Ana"', "Ana Núñez"])
def test_the_export_knows_a_partner_by_any_id_or_name(read, called):
    teams = teams_of(read(f"student,partner\nlwu,{called}"), ["lwu"], EXPORT)
    assert members(teams) == [["anunez", "lwu"]]


def test_a_stranger_stops_a_new_table_but_a_student_who_left_does_not_stop_the_kept_one(read):
    rows = read("student,extension\nnobody,1 day")
    with pytest.raises(CourseError, match="neither the download nor the gradebook"):
        teams_of(rows, ["lwu"], EXPORT)
    assert ClassList([], EXPORT, rows, {}).amended(rows, []) == (rows, [])


def test_a_new_table_changes_only_its_own_students_and_columns(read):
    kept = read("student,extension,partner,why\nlwu,1 day,anunez,=ill\ns_smith,+2 days,,")
    given = read("student,extension\nLi Wu,3 days\nanunez,")
    rows, changes = ClassList([], EXPORT, [], {}).amended(kept, given)
    assert changes == ["Li Wu: extension 3 days (was 1 day)"]
    saved = arrangements_table(rows).decode()
    assert "'=ill" in saved
    teams = teams_of(read(saved), ["lwu", "s_smith"], EXPORT)
    assert members(teams) == [["anunez", "lwu"], ["s_smith"]]
    assert [team.work[0].extension / 86400 for team in teams.all] == [3, 2]
    _, changes = ClassList([], EXPORT, [], {}).amended(rows, read("student,partner\n0044,"))
    assert changes == ["0044: partner none (was anunez)"]


@pytest.mark.parametrize("slow_hands_in", [True, False])
def test_one_partners_lateness_is_not_the_others(read, slow_hands_in):
    work = [Submission("a", "a", fingerprint="same", layout="Canvas", late=False, upload=1)]
    if slow_hands_in:
        work.append(Submission("b", "b", fingerprint="same", layout="Canvas", late=True, upload=2))
    (team,) = teams_of(read("student,partner,late\nb,a,3 days"), work).all
    assert [(each.student, each.seconds_late) for each in team.work] == [("a", 0)]


def test_each_row_for_an_absent_student_is_indexed_once(read, monkeypatch):
    added, add = [], roster.Roster.add
    monkeypatch.setattr(roster.Roster, "add", lambda *both: added.append(add(*both)))
    rows = read("\n".join(["student,extension", *(f"s{n},1 day" for n in range(1500))]))
    assert len(teams_of(rows, ["ana"]).still_working) == 1500 and len(added) == 1501
