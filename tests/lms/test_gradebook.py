import csv
import io
from datetime import UTC, datetime
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest

from regcourse.lms.exports import read_gradebook
from regcourse.lms.intake import collect
from regcourse.lms.submissions import Submission
from regcourse.lms.tables import spreadsheet_text
from regcourse.lms.uploads import Upload
from regcourse.model.errors import CourseError
from tests.lms.downloads import DOWNLOADS, as_zip

UPLOADS = {
    "Canvas": """Student,ID,SIS User ID,SIS Login ID,Section,02_l2 (71)
"Smith, Jr., Sam",101,0042,s_smith,Section 1,9.5
"Núñez, Ana",102,0043,anunez,Section 1,0""",
    "Moodle": """Identifier,Full name,Grade,Last modified (grade)
Participant 101,"Sam Smith, Jr.",9.5,-
Participant 102,Ana Núñez,0,-""",
    "Blackboard": """Last Name,First Name,Username,Student ID,02_l2 [Total Pts: 10 Score] |71
"Smith, Jr.",Sam,s_smith,0042,9.5
Núñez,Ana,anunez,0043,0""",
    "Brightspace": """OrgDefinedId,Username,02_l2 Points Grade <Numeric MaxPoints:10 Weight:20>,\
End-of-Line Indicator
#0042,#s_smith,9.5,#
#0043,#anunez,0,#""",
}
SAM, ANA = Submission("s_smith", "s_smith"), Submission("anunez", "anunez")
BOTH = [(SAM, 9.5), (ANA, 0.0)]


def export(lms):
    return (Path(__file__).parent / "exports" / f"{lms.lower()}.csv").read_text(encoding="utf-8")


def table(text, separator=","):
    return list(csv.reader(io.StringIO(text, newline=""), delimiter=separator))


def saved(rows, **dialect):
    buffer = io.StringIO()
    csv.writer(buffer, **dialect).writerows(rows)
    return buffer.getvalue()


def filled_table(lms):
    return table(UPLOADS[lms])


@pytest.fixture
def fill(tmp_path):
    def run(text, scores=BOTH, max_score=10, name="in.csv", encoding="utf-8", column=None):
        (tmp_path / name).write_bytes(text.encode(encoding))
        gradebook = read_gradebook(tmp_path / name)
        upload = Upload(gradebook, gradebook.column(column or "02_l2", in_part=bool(column)), {})
        content = upload.fill(
            [(gradebook.matched(each), score) for each, score in scores], max_score
        )
        return content.decode("utf-16-le" if upload.suffix == ".xls" else "utf-8"), upload

    return run


@pytest.mark.parametrize("download", DOWNLOADS)
@pytest.mark.parametrize("lms", UPLOADS)
def test_from_the_download_to_the_filled_in_export(tmp_path, fill, lms, download):
    intake = collect(as_zip(tmp_path, DOWNLOADS[download]), tmp_path / "out")
    scores = [
        (s, 9.5 if next(iter(s.paths)).read_text() == "sam" else 0.0) for s in intake.submissions
    ]
    text, report = fill(export(lms), scores)
    assert table(text) == filled_table(lms)
    assert (report.unmatched, report.without_submission, report.notes) == (
        [],
        ["Wu, Li"] if lms == "Canvas" else ["Li Wu"],
        [],
    )


@pytest.mark.parametrize("lms", UPLOADS)
def test_a_student_with_no_score_has_no_row(fill, lms):
    assert table(fill(export(lms), [(SAM, 9.5), (ANA, None)])[0]) == filled_table(lms)[:2]


def test_a_score_that_the_export_already_has_is_not_sent_again(fill):
    text, report = fill(export("Canvas").replace("7.50,,", "7.50,9.50,"), [(SAM, 9.5)])
    assert table(text) == filled_table("Canvas")[:1]
    assert "nothing to upload" in report.notes[0]


def test_moodle_gets_back_the_time_by_which_it_spares_later_marks(fill):
    marked = "Monday, 2 February 2026, 9:00 AM"
    text, _ = fill(export("Moodle").replace('PM",-', f'PM","{marked}"'))
    assert [row[-1] for row in table(text)[1:]] == [marked, marked]


def test_blackboards_tab_separated_export(fill):
    def as_exported(rows):
        return "\ufeff" + saved(rows, delimiter="\t", quoting=csv.QUOTE_ALL)

    text, _ = fill(as_exported(table(export("Blackboard"))), name="gc.xls", encoding="utf-16-le")
    assert text == as_exported(filled_table("Blackboard"))


RESAVED = {
    "semicolons": lambda rows: saved(rows, delimiter=";"),
    "tabs": lambda rows: saved(rows, delimiter="\t"),
    "old Mac lines": lambda rows: saved(rows, lineterminator="\r"),
    "title": lambda rows: saved([["Grades, spring"], [], *rows]),
    "empty rows": lambda rows: saved([rows[0], [], ["", ""], *rows[1:], [""] * 3]),
    "capitals": lambda rows: saved([[cell.upper() for cell in rows[0]], *rows[1:]]),
    "empty first column": lambda rows: saved([["", *row] for row in rows]),
    "columns reversed": lambda rows: saved([row[::-1] for row in rows]),
    "total row": lambda rows: saved([*rows, ["Total"] + [""] * 4]),
}


@pytest.mark.parametrize("resave", RESAVED.values(), ids=RESAVED)
@pytest.mark.parametrize("lms", UPLOADS)
def test_an_export_as_people_save_it(fill, lms, resave):
    text, report = fill(resave(table(export(lms))))
    assert table(text.lower()) == table(UPLOADS[lms].lower())
    assert (report.unmatched, len(report.without_submission), report.notes) == ([], 1, [])


def test_a_translated_worksheet_with_decimal_commas(fill):
    before = (
        "ID,Vollständiger Name,Status,Bewertung,Bestwertung,Änderbar,Abgabe,Bewertet\n"
        'Teilnehmer/in101,Sam Smith,Abgegeben,,"10,00",Ja,-,-\n'
    )
    sam = Submission("101", "Sam Smith", layout="Moodle", lms_id="101")
    assert table(fill(before, [(sam, 9.5)])[0]) == [
        ["ID", "Vollständiger Name", "Bewertung", "Bewertet"],
        ["Teilnehmer/in101", "Sam Smith", "9,5", "-"],
    ]


def test_a_moodle_group_does_not_get_the_row_with_its_number(fill):
    group = Submission("101", "Team A", layout="Moodle", lms_id="101")
    text, report = fill(export("Moodle"), [(group, 5)])
    assert (table(text)[1:], report.unmatched) == ([], ["Team A (101)"])


def test_an_id_from_another_lms_or_an_unknown_id_matches_nobody(fill):
    strangers = [
        (Submission("101", "Kim Doe", layout="Moodle", lms_id="101"), 5),
        (Submission("999", "wuli", layout="Canvas", lms_id="999"), 5),
    ]
    text, report = fill(export("Canvas"), strangers)
    assert (table(text)[1:], len(report.unmatched)) == ([], 2)
    assert "No submission fits any row" in report.notes[0]


def test_two_students_of_one_name_are_left_to_the_ta(fill):
    before = export("Brightspace") + "#0045,#lwu2,Wu,Li,,,#\n"
    text, report = fill(before, [(Submission("7", "Li Wu", layout="Brightspace"), 5)])
    assert (table(text)[1:], report.unmatched) == ([], ["Li Wu (7)"])
    assert "fits line 4 and line 5" in report.notes[0]


def test_two_submissions_for_one_row_are_left_to_the_ta(fill):
    text, report = fill(export("Canvas"), [(ANA, 5), (Submission("Ana Nunez", "Ana Nunez"), 6)])
    assert (table(text)[1:], report.unmatched) == ([], ["anunez", "Ana Nunez"])


@pytest.mark.parametrize("lms", UPLOADS)
def test_another_maximum_is_reported_and_nothing_is_scaled(fill, lms):
    text, report = fill(export(lms), max_score=20)
    assert table(text) == filled_table(lms)
    assert "maximum of 10" in report.notes[0] and "out of 20" in report.notes[0]


def test_an_excused_student_stays_excused_and_a_persons_score_is_left_alone(fill):
    before = export("Canvas").replace("7.50,,", "7.50,EX,").replace("8.00,,", "8.00,4.00,")
    text, report = fill(before)
    assert table(text) == filled_table("Canvas")[:1]
    assert "stays marked EX" in report.notes[0]
    assert report.left_alone == ["Núñez, Ana has 4.00 there, and 0 here"]


def test_names_stay_text(fill):
    before = (
        export("Canvas").replace('"Smith, Jr., Sam"', "=1+1").replace('"Núñez, Ana"', '"=""=2+2"""')
    )
    names = [row[0] for row in table(fill(before)[0])[1:]]
    assert names == ["'=1+1", '="=2+2"']


@pytest.mark.parametrize("value", ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "\tx", "\rx"])
def test_spreadsheet_text_guards_formulas(value):
    assert spreadsheet_text(value) == "'" + value


@pytest.mark.parametrize("value", ["", "Smith, Jr.", "<b>", "a=b", "'=1"])
def test_spreadsheet_text_leaves_other_text(value):
    assert spreadsheet_text(value) == value


def with_columns(*titles, cell=""):
    header = ["Student", "ID", "SIS Login ID", *titles]
    return saved([header, ["Sam", "101", "s_smith", *[cell] * len(titles)]])


@pytest.mark.parametrize(
    ("titles", "column"),
    [
        (["02_l2 (1)", "02_l2 redo (2)"], None),
        (["02 L2 (1)", "L2 quiz (2)"], None),
        (["Homework 2 (1)", "Homework 2 peer review (2)"], "Homework 2"),
        (["Homework 2 (1)", "Homework 20 (9)"], "homework 2"),
        (["02_l2 (71)", "02_l2 (72)"], "71"),
    ],
)
def test_the_column_is_found(fill, titles, column):
    assert table(fill(with_columns(*titles), column=column)[0]) == [
        ["Student", "ID", "SIS Login ID", "Section", titles[0]],
        ["Sam", "101", "s_smith", "", "9.5"],
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (with_columns("02_l2 (1)", "02_l2 (2)"), r"more than one.*--column.*'02_l2 \(2\)'"),
        (with_columns("Homework (2)"), r"no column is named.*--column.*'Homework \(2\)'"),
        (with_columns("L2 quiz (1)"), "--column"),
        (with_columns("Homework 2 (1)", "02_l2 peer review (2)", cell="3"), "--column"),
        (with_columns(), "no column for points"),
        ("Student,ID,02_l2\n", "no students"),
        ("", "none of the headers"),
        ("name,score\nSam,3\n", "none of the headers"),
        (export("Canvas").replace('"Wu, Li"', "Wu, Li"), "line 6 has 10 cells"),
        (export("Blackboard")[:-2], "line 4 has a quotation mark"),
        (export("Moodle").replace("Maximum grade", "Scale"), "on a scale"),
    ],
    ids=range(11),
)
def test_a_gradebook_that_cannot_be_filled_says_why(fill, text, cause):
    with pytest.raises(CourseError, match=cause):
        fill(text)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-le"])
@pytest.mark.parametrize("lms", UPLOADS)
def test_an_export_in_another_encoding(fill, lms, encoding):
    assert table(fill(export(lms), encoding=encoding)[0]) == filled_table(lms)


def test_an_anonymous_download_gets_its_cause(fill):
    hidden = Submission("anon_x1", "anon_x1", layout="Canvas", lms_id="anon_x1")
    text, upload = fill(export("Canvas"), [(hidden, 5)])
    assert table(text)[1:] == [] and "The download is anonymous" in upload.notes[0]
    assert not upload.without_submission and "No submission fits" not in " ".join(upload.notes)


@pytest.mark.parametrize(
    ("weeks", "rows"),
    [
        ([("", 5), ("5.00", 7), ("7.00", 7)], ["5", "7", None]),
        ([("", 5), ("6", 7), ("6", 6), ("6", 8)], ["5", None, None, None]),
        ([("", 5), ("", 7), ("5", 7)], ["5", "7", "7"]),
        ([("", 5), ("5", 7), ("7", 7), ("5", 7)], ["5", "7", None, None]),
        ([("", 6.6667), ("6.67", 6.6667), ("6.67", 8)], ["6.6667", None, "8"]),
        ([("5", 5), ("5", 7)], [None, "7"]),
        ([("complete", 5)], [None]),
    ],
    ids=["ours", "theirs", "not yet sent", "put back", "rounded", "format 2", "a word"],
)
def test_an_upload_replaces_only_what_an_upload_put_there(tmp_path, weeks, rows):
    sent, path, written = {}, tmp_path / "in.csv", []
    for cell, score in weeks:
        path.write_text(with_columns("hw (1)", cell=cell))
        gradebook = read_gradebook(path)
        scores = [(gradebook.matched(SAM), score)]
        text = Upload(gradebook, gradebook.column("hw"), sent).fill(scores, 10).decode()
        written.append(next((row[-1] for row in table(text)[1:]), None))
    assert written == rows


def test_blackboard_keeps_feedback_that_a_person_wrote(tmp_path):
    header = ["Username", "hw [Total Pts: 10] |7", "Grading Notes", "Notes Format"]
    header += ["Feedback to Learner", "Feedback Format"]
    sent, path = {}, tmp_path / "in.csv"

    def upload(score, cells, columns=6):
        path.write_text(saved([header[:columns], ["s_smith", *cells]]))
        gradebook = read_gradebook(path)
        made = Upload(gradebook, gradebook.column("hw"), sent)
        scores = [(gradebook.matched(SAM), score)]
        return table(made.fill(scores, 10, {"s_smith": f"{score} points"}).decode())[1][1:]

    assert upload(5, ["Needs Grading"], 2) == ["5", "", "", "<p>5 points</p>", "HTML"]
    assert upload(6, ["5", "Ill", "HTML", "<p>5 points</p>", "HTML"])[1::2] == [
        "Ill",
        "<p>6 points</p>",
    ]
    assert upload(7, ["6", "", "", "See me.", "HTML"])[::3] == ["7", "See me."]
    assert upload(8, ["Needs Grading(7.00)"], 2) == ["8"]


@pytest.mark.parametrize(
    ("maximum", "note"),
    [
        ("1.00E+01", "maximum of 10"),
        ("１０．００", "maximum of 10"),
        ("#REF!", "no readable maximum"),
    ],
)
def test_a_maximum_that_a_spreadsheet_has_rewritten(fill, maximum, note):
    assert note in fill(export("Moodle").replace("10.00", maximum), max_score=20)[1].notes[0]


def test_a_translated_blackboard_export(fill):
    def translated(text):
        return text.replace('"Last Name","First Name","Username"', '"Apellidos","Nombre","Usuario"')

    text, _ = fill(translated(export("Blackboard")))
    assert table(text)[0][:3] == ["Apellidos", "Nombre", "Usuario"]
    assert table(text)[1:] == [[*row[:3], row[-1]] for row in filled_table("Blackboard")[1:]]


@pytest.mark.parametrize(
    ("name", "fits"),
    [
        ("anunez Ana Núñez", True),
        ("Ana Núñez (anunez)", True),
        ("0043 Ana Nunez", True),
        ("Maria Ana Núñez", False),
        ("anunez2 Ana Núñez", False),
        ("anunez Kim Doe", False),
    ],
)
def test_brightspace_with_a_login_beside_the_name(fill, name, fits):
    text, _ = fill(export("Brightspace"), [(Submission("7", name, layout="Brightspace"), 0)])
    assert table(text)[1:] == (filled_table("Brightspace")[2:] if fits else [])


def with_status(worksheet, work):
    return worksheet.with_status(work, worksheet.matched(work).person)


def annotated(tmp_path, status, time, **options):
    header = ["ID", "Naam", "Staat", "Cijfer", "Maximum", "Te wijzigen", "Ingestuurd", "Beoordeeld"]
    row = ["Deelnemer 101", "Sam Smith", status, "", "10,00", "Ja", time, "-"]
    (tmp_path / "in.csv").write_text(saved([header, row]), encoding="utf-8")
    sam = Submission("101", "Sam Smith", layout="Moodle", lms_id="101")
    return with_status(read_gradebook(tmp_path / "in.csv", **options), sam)


@pytest.mark.parametrize(
    ("status", "seconds_late", "doubt"),
    [
        ("Submitted for grading - Graded", 0, None),
        ("Submitted for grading - 5 days 2 hours late -  - ", 122 * 3600, None),
        ("Submitted for grading - 1 min 5 secs late - Graded", 65, None),
        ("Submitted for grading - Extension granted until: 6 February 2026", None, "extension"),
        ("Draft (not submitted)", None, "as a draft"),
        ("No submission", None, "'No submission'"),
        ("Zur Bewertung abgegeben - Bewertet", 0, None),
        ("Zur Bewertung abgegeben - 5 Tage zu spät", None, "5 Tage zu spät"),
        ("Entwurf (nicht abgegeben)", None, "Entwurf"),
    ],
)
def test_moodles_status(tmp_path, status, seconds_late, doubt):
    sam = annotated(tmp_path, status, "-")
    assert (sam.seconds_late, bool(sam.late)) == (seconds_late, bool(seconds_late))
    assert [doubt in sentence for sentence in sam.doubts] == ([True] if doubt else [])


@pytest.mark.parametrize(
    ("time", "is_read"),
    [
        ("Friday, 30 January 2026, 3:30 PM", True),
        ("Friday, January 30, 2026, 3:30 PM", True),
        ("Freitag, 30. Januar 2026, 15:30", True),
        ("viernes, 30 de enero de 2026, 15:30", True),
        ("vendredi 30 janvier 2026, 15:30", True),
        ("perjantai, 30. tammikuuta 2026, 15:30", False),
    ],
)
def test_moodles_time(tmp_path, time, is_read):
    sam = annotated(tmp_path, "Submitted for grading", time, timezone=ZoneInfo("Europe/Paris"))
    assert sam.submitted == (datetime(2026, 1, 30, 14, 30, tzinfo=UTC) if is_read else None)
    assert sam.time_unreadable != is_read


def test_an_english_worksheet_annotates_its_own_students_and_doubts_others():
    worksheet = read_gradebook(Path(__file__).parent / "exports" / "moodle.csv", UTC)
    sam = with_status(worksheet, SAM)
    assert (sam.submitted, sam.doubts) == (datetime(2026, 1, 30, 15, 30, tzinfo=UTC), ())
    assert "no status" in with_status(worksheet, Submission("kim", "kim")).doubts[0]
