"""The gradebook's marks and the packet, opened with nothing graded again."""

from contextlib import closing

from regcourse.assign.course import Course
from regcourse.marking import sharing
from regcourse.marking.gradebook import GradebookStore
from regcourse.marking.packets import Packet
from tests.grading.classroom import ROOT, read_rows


def scores_in(path):
    """Before any late penalty, whose policy is now the homework's own."""
    rows = read_rows(path, "student").items()
    return {student: float(row["score"]) + float(row["penalty"]) for student, row in rows}


def assert_scores(store, expected):
    works = store.records.works()
    assert works
    for work in works:
        scorecard = store.records.score(work)
        assert round(scorecard.before_penalty, 2) == round(expected[work.student], 2)
        assert scorecard.set_aside == []
        assert scorecard.rubric.keys() >= {m.cell for m in work.marks if m.kind == "mark"} & {
            question.cell for question in store.questions()
        }


def test_marks_keep_their_ticks_and_the_packet_merges(made):
    (made / "course/nbgrader_config.py").write_bytes((ROOT / "nbgrader_config.py").read_bytes())
    course = Course.load(made / "course")
    for name in ("05_review", "plain", "hw"):
        with closing(GradebookStore(course, name)) as store, store.transaction():
            assert_scores(store, scores_in(made / "graded" / name / "grades.csv"))
            if name == "hw":
                sharing.merge(store, [Packet(made / "packets/hw-1-of-1.packet")])
                assert_scores(store, scores_in(made / "graded/hw/merged.csv"))
