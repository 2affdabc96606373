import glob
import zipfile
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from regcourse.lms.intake import collect
from regcourse.model.errors import CourseError
from tests.lms.downloads import BB, DOWNLOADS, as_folder, as_zip, contents, zipped

IDS = {
    "Canvas": ("101", "102"),
    "Moodle": ("101", "102"),
    "Blackboard": ("s_smith", "anunez"),
    "Brightspace": ("501", "502"),
    "folders": ("s_smith", "anunez"),
}
HANDED_IN = datetime(2026, 1, 30, 15, 30, 10, tzinfo=UTC)


@pytest.fixture
def take(tmp_path):
    return lambda files, **options: collect(as_zip(tmp_path, files), tmp_path / "out", **options)


@pytest.mark.parametrize("wrapper", ["", "Week 2/", "Downloads/Week 2/"])
@pytest.mark.parametrize("save", [as_zip, as_folder])
@pytest.mark.parametrize("layout", DOWNLOADS)
def test_each_layout_however_it_was_packed(tmp_path, layout, save, wrapper):
    files = {**DOWNLOADS[layout], "notes.txt": "", ".DS_Store": ""}
    files = {wrapper + name: content for name, content in files.items()}
    files |= {f"__MACOSX/{name}": "litter" for name in files}
    intake = collect(save(tmp_path, files), tmp_path / "out")
    sam, ana = IDS[layout]
    assert intake.layout == layout
    assert contents(intake) == {sam: ["sam"], ana: ["ana"]}
    assert intake.strays == ["notes.txt"]


@pytest.mark.parametrize("layout", DOWNLOADS)
def test_a_student_keeps_their_id_when_downloaded_alone(take, layout):
    alone = {name: text for name, text in DOWNLOADS[layout].items() if "smith" in name.lower()}
    assert contents(take(alone)) == {IDS[layout][0]: ["sam"]}


def test_canvas_says_who_is_late_and_which_upload_is_newer(take):
    intake = take(
        {
            "wuli_LATE_103_999_hw_1_2_old.ipynb": "old",
            "wuli_LATE_103_1000_new.ipynb": "new",
            "doekim_104_text.html": "text",
            "LATE_anon_Ab3x9_1001_02_l2.ipynb": "anonymous",
            "2026_1_30_notes.txt": "",
        }
    )
    assert contents(intake) == {"103": ["new", "old"], "104": ["text"], "anon_Ab3x9": ["anonymous"]}
    assert [s.late for s in intake.submissions] == [True, False, True]
    assert intake.strays == ["2026_1_30_notes.txt"]


def test_moodle_without_folders(take):
    intake = take({"Li Wu_7_assignsubmission_file_hw_1_2_final.ipynb": "li"})
    (li,) = intake.submissions
    assert (intake.layout, li.student, li.name) == ("Moodle", "7", "Li Wu")
    assert next(iter(li.paths)).name == "hw_1_2_final.ipynb"


def test_a_file_named_as_by_an_lms_stays_with_the_owner_of_its_folder(take):
    files = {"ana/wuli_103_9_02_l2.ipynb": "ana", "sam/02_l2.ipynb": "sam"}
    assert contents(take(files)) == {"ana": ["ana"], "sam": ["sam"]}


def test_blackboard_time_is_local_time_not_an_offset(take):
    sam = take(DOWNLOADS["Blackboard"], timezone=ZoneInfo("America/New_York")).submissions[1]
    assert sam.submitted == HANDED_IN.replace(hour=20)
    assert sam.name == "Sam Smith, Jr."


def test_blackboard_without_receipts(take):
    files = {name: text for name, text in DOWNLOADS["Blackboard"].items() if ".txt" not in name}
    assert contents(take(files)) == {"s_smith": ["sam"], "anunez": ["ana"]}


def test_blackboard_never_falls_back_on_an_older_attempt(take):
    files = {**DOWNLOADS["Blackboard"], f"{BB}_anunez_attempt_2026-02-01-08-00-00.txt": ""}
    ana = take(files).submissions[0]
    assert (ana.paths, ana.problem) == ({}, "The submission holds no files.")
    assert ana.notes == ("The newest of 2 attempts was taken.",)


def test_blackboard_with_two_assignments_is_refused(take):
    other = {"HW3_anunez_attempt_2026-02-09-08-00-00.txt": "Name: Ana Núñez (anunez)"}
    with pytest.raises(CourseError, match="mixes the assignments"):
        take(DOWNLOADS["Blackboard"] | other)


@pytest.mark.parametrize(
    ("older", "newer"),
    [
        ("May 18, 2025 1224 AM", "May 18, 2025 905 AM"),
        ("May 18, 2025 1224 PM", "May 18, 2025 105 PM"),
        ("Sept 30, 2025 1159 PM", "Oct 1, 2025 1201 AM"),
        ("31 juil. 2025 2359", "1 août 2025 0001"),
        ("9 May 2025 2359", "10 May 2025 0001"),
    ],
)
def test_brightspace_takes_the_newest_attempt(take, older, newer):
    name = "501-77 - Li Wu-Diaz"
    files = {f"{name} - {newer} - a - b.ipynb": "new", f"{name} - {older}/b.ipynb": "old"}
    intake = take(files)
    assert contents(intake) == {"501": ["new"]}
    assert intake.submissions[0].name == "Li Wu-Diaz"


def test_brightspace_dates_that_cannot_be_ordered_are_reported(take):
    files = {f"501-77 - Li Wu - {day} elokuuta 2025 1224/a.ipynb": str(day) for day in (1, 2)}
    (li,) = take(files).submissions
    assert (len(li.paths), li.submitted) == (2, None)
    assert "elokuuta 2025 1224', cannot be read" in li.notes[0]
    assert li.time_unreadable and "order is not known" in li.doubts[0]


def test_brightspace_never_merges_two_people(take):
    when = "Jan 30, 2026 330 PM"
    files = {f"77-1 - Li Wu - {when}/a.ipynb": "li", f"77-2 - Kim Doe - {when}/a.ipynb": "kim"}
    assert contents(take(files)) == {"77-1": ["li"], "77-2": ["kim"]}


@pytest.mark.parametrize(
    "stamp",
    [
        "2026-01-30 15:30:10.000000 UTC",
        "2026-01-30-15-30-10",
        "\ufeff2026-01-30T15:30:10Z\r\n",
        "2026-01-30 10:30:10 -0500",
        "2026-01-30 16:30:10 Europe/Paris",
    ],
)
def test_nbgrader_timestamps(take, stamp):
    files = {"submitted/li/02_l2/02_l2.ipynb": "li", "submitted/li/02_l2/timestamp.txt": stamp}
    intake = take(files, timezone=UTC)
    assert contents(intake) == {"li": ["li"]}
    assert intake.submissions[0].submitted == HANDED_IN


@pytest.mark.parametrize("stamp", ["", "01/02/2026", "2026-01-30 15:30:10 PDT"])
def test_an_unclear_timestamp_is_reported_not_guessed(take, stamp):
    (li,) = take({"li/02_l2.ipynb": "li", "li/timestamp.txt": stamp}).submissions
    assert (len(li.paths), li.submitted) == (1, None)
    assert li.time_unreadable and "cannot be read" in li.notes[0]


def test_the_assignment_picks_its_own_folder_and_timestamp(take):
    files = {
        "li/02_l2/02_l2.ipynb": "l2",
        "li/02_l2/timestamp.txt": "2026-01-30 15:30:10 UTC",
        "li/03_l1/03_l1.ipynb": "l1",
        "li/03_l1/timestamp.txt": "2026-02-09 08:00:00 UTC",
        "kim/03_l1/03_l1.ipynb": "l1",
        "kim/03_l1/timestamp.txt": "2026-02-09 08:00:00 UTC",
        "sam/03_l1/02_l2.ipynb": "misfiled",
    }
    intake = take(files, assignment="02_l2")
    assert contents(intake) == {"li": ["l2"], "sam": ["misfiled"]}
    assert intake.submissions[0].submitted == HANDED_IN
    assert {s.student: s.submitted for s in take(files).submissions}["li"] is None


def test_ids_are_safe_and_distinct_and_names_are_kept(take):
    names = ["=1+1", "<b>li", "l[i]*", "l?i", "li", "Li", "NUL", "-rf", "李", "Doe, Kim", "x" * 300]
    intake = take({f"{name}/a.ipynb": str(number) for number, name in enumerate(names)})
    ids = {s.name: s.student for s in intake.submissions}
    assert [contents(intake)[ids[name]] for name in names] == [[str(n)] for n in range(len(names))]
    assert len({student.casefold() for student in ids.values()}) == len(names)
    assert all(glob.escape(student) == student and student[0].isalnum() for student in ids.values())
    assert {name for name in names if ids[name] == name} == {"li", "李", "Doe, Kim"}


def test_zips_inside_are_opened_and_checkpoints_left_out(take):
    inner = zipped({"work\\02_l2.ipynb": "li", "work/.ipynb_checkpoints/02_l2.ipynb": "stale"})
    intake = take({"wuli_103_9_work.ZIP": zipped({"again.zip": inner})})
    assert contents(intake) == {"103": ["li"]}
    assert list(intake.submissions[0].paths.values()) == ["work.ZIP/again.zip/work/02_l2.ipynb"]


@pytest.mark.parametrize("save", [as_zip, as_folder])
@pytest.mark.parametrize("wrapper", ["", "Week 2/"])
@pytest.mark.parametrize(
    ("layout", "place"),
    [
        ("folders", "li/"),
        ("folders", "li/02_l2/"),
        ("Moodle", "Li Wu_103_assignsubmission_file/"),
        ("Brightspace", "503-77 - Li Wu - Jan 30, 2026 330 PM/"),
        ("Canvas", "wuli_103_9003_work.zip"),
        ("Blackboard", f"{BB}_lwu_attempt_2026-01-30-15-30-10_work.zip"),
    ],
)
def test_a_student_with_only_a_checkpoint_is_told_so(tmp_path, save, wrapper, layout, place):
    old = {".ipynb_checkpoints/02_l2-checkpoint.ipynb": "old"}
    own = {place + name: text for name, text in old.items()}
    if place.endswith(".zip"):
        own = {place: zipped(old | {"notes.pdf": ""})}
    files = {wrapper + name: text for name, text in (DOWNLOADS[layout] | own | old).items()}
    intake = collect(save(tmp_path, files), tmp_path / "out", assignment="02_l2")
    (problem,) = [s.problem for s in intake.submissions if s.problem]
    assert "only notebook is under .ipynb_checkpoints" in problem
    assert (len(intake.submissions), intake.strays) == (3, [])


@pytest.mark.parametrize(
    "owners",
    [
        {"smith_sam101_question_7_9001_a.ipynb": "101", "wu_li103_question_7_9002_a.ipynb": "103"},
        {"team_1_101_9001_02_l2.ipynb": "101", "pair_1_102_9002_02_l2.ipynb": "102"},
        {"team_1_101_9001_a.ipynb": "101", "team_2_102_9002_a.ipynb": "102"},
        {"team_2026_101_9001_a.ipynb": "101", "wuli_103_9002_a.ipynb": "103"},
        {"team_1_LATE_101_9001_a.ipynb": "101", "20431_103_9002_a.ipynb": "103"},
        {"wuli_103_9001_20260130_a.ipynb": "103", "doekim_104_9002_a.ipynb": "104"},
        {"wuli_103_9001_2_a.ipynb": "103", "doekim_104_9002_hw1_question_2_3_a.ipynb": "104"},
    ],
)
def test_canvas_names_with_numbers_in_them(take, owners):
    intake = take(owners)
    assert contents(intake) == {user: [user] for user in owners.values()}
    assert not any(s.doubts for s in intake.submissions)
    assert {s.upload for s in intake.submissions} == {9001, 9002}


def test_a_canvas_name_that_stays_ambiguous_is_a_doubt(take):
    (team,) = take({"team_1_101_9001_a.ipynb": ""}).submissions
    assert team.student == "101" and "may mean 1." in team.doubts[0]
    pair = take({"ana_101_9001_a.ipynb": "", "sam_101_9002_a.ipynb": ""}).submissions
    assert [bool(s.doubts) for s in pair] == [True, True]


def test_a_later_moodle_download_has_a_greater_number(take):
    name = "Li Wu_7_assignsubmission_file/a.ipynb"
    days = [(2026, 1, 30, 23, 0, 0), (2026, 2, 1, 8, 0, 0)]
    older, newer = (take({zipfile.ZipInfo(name, day): ""}).submissions[0].upload for day in days)
    assert 0 < older < newer


@pytest.mark.parametrize("word", ["poging", "Versuch", "försök"])
def test_blackboard_in_another_language(take, word):
    files = {name.replace("attempt", word): text for name, text in DOWNLOADS["Blackboard"].items()}
    assert contents(take(files)) == {"s_smith": ["sam"], "anunez": ["ana"]}


@pytest.mark.parametrize(
    ("stamp", "utc"),
    [
        ("2026-01-30 07:30:10.000000 PST", HANDED_IN),
        ("2026-11-01 01:30:00 PDT", datetime(2026, 11, 1, 8, 30, tzinfo=UTC)),
        ("2026-11-01 01:30:00 PST", datetime(2026, 11, 1, 9, 30, tzinfo=UTC)),
        ("2026-01-30 07:30:10 IST", None),
    ],
)
def test_the_time_zone_settles_its_own_abbreviations(take, stamp, utc):
    files = {"li/a.ipynb": "li", "li/timestamp.txt": stamp}
    (li,) = take(files, timezone=ZoneInfo("America/Los_Angeles")).submissions
    assert (li.submitted, li.time_unreadable) == (utc, utc is None)


@pytest.mark.parametrize(
    ("name", "replies"),
    [
        ("wuli_LATE_103_9001_a.IPYNB", ("feedback_103_9001_feedback.ipynb",)),
        ("team_1_101_9001_a.zip", ("feedback_101_9001_feedback.zip",)),
        ("anon_Ab3x9_1001_a.ipynb", ("anon_Ab3x9_1001_feedback.ipynb",)),
        ("wu_li103_question_7_9001_a.ipynb", ()),
        ("doekim_104_text.html", ()),
    ],
)
def test_canvas_takes_feedback_only_on_an_assignments_upload(take, name, replies):
    assert take({name: ""}).submissions[0].replies == replies
