"""What only a whole class shows: borrowed ids, and evidence of copying."""

import csv
import re

import pytest

from helpers.checks.verdicts import Verdict
from regcourse.model.result import Result, Variant
from regcourse.model.rubric import parts_of
from regcourse.reports.evidence.findings import find_copying
from regcourse.reports.similar import highlighted
from tests.grading.classroom import key_of
from tests.personal.simulated import HOMEWORKS, marked, simulate, tally
from tests.samples import slow_but

COMMENT = "# <script>alert(1)</script> my aunt swears by this one on rainy Tuesdays"
PROSE = (
    "Squaring a length cannot give anything negative, which keeps each eigenvalue from dropping "
    "under nought. Putting lambda along the diagonal lifts them all together, and a matrix whose "
    "spectrum avoids zero has an inverse. Duplicated columns would ruin the plain version."
)


def similar(school):
    with (school.graded / "similar.csv").open(encoding="utf-8", newline="") as file:
        head, *rows = csv.reader(file)
    assert head == ["student", "other", "evidence"]
    return {(student, other): evidence for student, other, evidence in rows}


def test_each_kind_of_evidence_reaches_the_ta_and_no_student(school):
    work = {name: school.solved(name) for name in "abcdefghik"}
    work["b"] = school.solved("a").write(STUDENT='STUDENT = "b"')
    for name in "cd":
        work[name].write(debug_ridge_descent="def debug_ridge_descent():\n    return 3.217, 81.93")
    for name in "ef":
        work[name].add("STUDENT", f"{COMMENT}\nx = 1")
    work["g"].write(written_invertibility=PROSE)
    work["h"].write(written_invertibility=PROSE.replace("ruin", "spoil").upper())
    work["i"].write(written_invertibility=parts_of(school.key().master["written_invertibility"])[0])
    rows = school.grade(work)
    found = similar(school)
    assert found.keys() == {("b", "a"), ("c", "d"), ("e", "f"), ("g", "h"), ("i", "")}
    signs = ("right for the other", "rare wrong", "comment", "nearly the same", "model")
    for sign, pair in zip(signs, sorted(found), strict=True):
        assert sign in found[pair]
    assert "5 to look at" in school.said
    assert {row["status"] for row in rows.values()} == {"graded"}
    assert {rows[name]["score"] for name in "aefghi"} == {rows["k"]["score"]}
    report = (school.graded / "report.html").read_text(encoding="utf-8")
    section = report.partition("Evidence of copying")[2].partition("</section>")[0]
    assert section.count("my aunt swears") == 2 and "<script>" not in report
    for path in [school.graded / "grades.csv", *(school.graded / "feedback").iterdir()]:
        text = path.read_text(encoding="utf-8")
        assert not any(sign in text for sign in ("right for the other", "both "))

    # The class that was graded earlier still counts, when one student hands in late.
    school.grade({"late": school.solved("k").write(STUDENT='STUDENT = "late"')})
    assert similar(school).keys() == {("late", "k")}
    school.grade({"late": school.solved("late")})
    assert not (school.graded / "similar.csv").exists()
    assert "Evidence of copying" not in (school.graded / "report.html").read_text(encoding="utf-8")


def test_only_what_two_texts_share_is_highlighted():
    marked_up = highlighted("Well, if a < b then\nstop. No", "IF a<b then stop!")
    assert marked_up == "Well,<mark> if a &lt; b then\nstop</mark>. No"
    assert highlighted("x " * 2000, "").endswith("x …")


def test_two_who_start_from_a_lessons_text_have_not_copied_each_other(school):
    lesson = key_of("02_l2").handout
    stub = lesson.given["ridge_solve"]["source"].replace("ridge_solve", "my_ridge_solve")
    stub += f"\n    # {lesson.tasks['ridge_descent'].statement['source'].splitlines()[2]}"
    results = {name: Result(answers={"my_ridge_solve": stub}) for name in "ab"}
    assert find_copying(school.key(), results) == []


def test_everyone_in_a_large_ring_is_named(school):
    ring = {f"s{n}": Result(answers={"written_invertibility": PROSE}) for n in range(12)}
    findings = find_copying(school.key(), ring | {f"t{n}": Result() for n in range(30)})
    assert {name for each in findings for name in each.students} == ring.keys()


def test_a_missing_a_borrowed_or_a_repeated_id_means_review(school):
    school.assign("ids", ["ridge_by_hand"], out="ids")
    typed = {"ana": " A NA", "ben": "", "cy": "Dee", "dee": "4004", "eve": "77", "fay": "7 7"}
    typed |= {"gus": "1009", "hal": "hal", "ivy": "hal"}
    people = [*typed, "absent"]
    export, table = school.folder / "export.csv", school.folder / "partners.csv"
    export.write_text(
        "Student,ID,SIS User ID,SIS Login ID,Section,ids (1)\nPoints Possible,,,,,2\n"
        + "".join(f"{n.title()} X,{500 + k},{1000 + k},{n},A,\n" for k, n in enumerate(people))
    )
    table.write_text("student,partner\nhal,ivy\n")
    work = {name: school.solved(text or name, "ids") for name, text in typed.items()}
    work["ben"].write(STUDENT='STUDENT = ""')
    work["ivy"].add("STUDENT", "x = 1")
    rows = school.grade(work, "--gradebook", export, "--arrangements", table, name="ids")
    notes = {name: row["note"] for name, row in rows.items() if row["status"] == "review"}
    assert notes.keys() == {"ben", "cy", "dee", "eve", "fay", "gus"}
    assert "No id" in notes["ben"] and "belongs to dee (Dee X)" in notes["cy"]
    assert "work of fay" in notes["eve"] and "(Absent X)" in notes["gus"]
    for path in [school.graded / "upload.csv", *(school.graded / "feedback").iterdir()]:
        assert not re.search("belongs to|work of", path.read_text(encoding="utf-8"))

    work["fay"] = school.solved("fay", "ids")
    rows = school.grade(work, name="ids")
    assert (rows["eve"]["status"], rows["fay"]["status"]) == ("review", "graded")
    assert "belongs to dee" in rows["cy"]["note"]


@pytest.mark.parametrize("name", slow_but("personal", HOMEWORKS))
def test_planted_copies_are_named_in_a_simulated_class(school, name):
    head = "variants = 20" if name == "personal" else ""
    school.assign(name, HOMEWORKS[name], head=head, out="sim")
    key = school.key(name)
    room = simulate(key, size=90, copies=10, seed=500)
    findings = find_copying(key, marked(key, room))
    missed, innocent = tally(room, [(each.student, each.other) for each in findings])
    assert len(missed) <= 1 and len(innocent) <= 1


def test_in_a_lesson_shared_right_answers_are_no_evidence_and_odd_wrong_code_is():
    key = key_of("05_review")
    right = {cell["id"]: cell["source"] for cell in key.solved if cell["id"] in key.handout.tasks}
    right["written_selection"] = (
        "Because the absolute value has a corner at zero, and squares don't."
    )
    for size in (2, 5, 40):
        results = {f"s{number}": Result(answers=dict(right)) for number in range(size)}
        assert find_copying(key, results) == []
    tests = dict.fromkeys(
        key.handout.tasks["weight_norms"].points, Verdict("failed", "wrong-value")
    )
    for student, name in (("x", "total"), ("y", "acc")):
        code = (
            f"def weight_norms(w):\n    {name} = sum(w) * 0.37 + 12.5\n    return {name}, -{name}"
        )
        results[student] = Result(answers=right | {"weight_norms": code}, tests=tests)
    assert [each.students for each in find_copying(key, results)] == [["x", "y"]]


@pytest.mark.parametrize(
    "given", [[1e308, -1e308], [float("nan"), float("inf")], ["=x", 2.5], [7.7]]
)
def test_no_answer_stops_the_comparison(school, given):
    tests = {"ridge_by_hand_answer": Verdict("failed", "wrong-value")}
    results = {
        name: Result(tests=tests, variants={"ridge_by_hand": Variant(number, "", "", given)})
        for number, name in enumerate("ab")
    }
    findings = find_copying(school.key(), results | {"c": Result(problem="Unreadable.")})
    assert all(each.students == ["a", "b"] for each in findings)
