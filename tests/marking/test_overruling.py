"""What a person, or the homework's file, decides over the tests' heads."""

from dataclasses import replace

import pytest

from helpers.checks.verdicts import Verdict
from regcourse.cli.attempts import ranked_by_team
from regcourse.lms.submissions import Submission
from regcourse.lms.teams import Team
from regcourse.marking.gradebook import seal_of
from regcourse.marking.review import case_view, students_view
from regcourse.marking.store import Refused
from regcourse.marking.views import answer_view
from regcourse.marks.records import Records
from regcourse.model.result import TOTAL, Scorecard
from regcourse.reports.changes import changes, makeup_of
from regcourse.reports.feedback import Feedback
from regcourse.reports.feedback_notebook import feedback_notebook
from regcourse.reports.feedback_page import feedback_page, feedback_summary
from tests.marking.marked import Marked, give, ticks

EVE = {
    "answers": {"triple": "triple = abs", "why": "So."},
    "tests": {"triple_all": Verdict("failed", "wrong-value", "It gives 2.")},
}


@pytest.fixture
def room(tmp_path):
    """Eve has 3 of the code's 7 points, and her written answer waits."""
    return Marked(tmp_path).enter(eve=EVE)


def overrule(room, cell, value):
    with room.store() as store:
        view = answer_view(store.answer_in(store.records.works("eve")[0], cell))
        was = [[claim["value"] for claim in view["mark"]]]
        store.save(view | {"kind": "mark", "value": value, "was": was, "marker": "Ana"})


def decide(room, value, kind="verdict"):
    with room.store() as store:
        [work] = store.records.works("eve")
        change = {"id": store.id_of(work), "seal": seal_of(work), "marker": "Ana"}
        store.save(change | {"kind": kind, "value": value})
        return students_view(store, store.records.works("eve"))[0]["verdict"]


def every_form(room):
    feedback = Feedback("Eve", room.key.handout, room.scorecard("eve"))
    return feedback_page(feedback), feedback_summary(feedback), feedback_notebook(feedback).decode()


def in_nbgrader(room):
    with room.gradebook() as gradebook:
        submission = gradebook.find_submission("tiny", "eve")
        return submission.score - submission.late_submission_penalty


def test_an_overruled_test_survives_regrading_and_the_student_reads_why(room):
    overrule(room, "triple_all", {"points": 2.5, "reason": "Only the sign is wrong."})
    room.edit_master("assert triple(", "assert  triple(+")
    room.enter(eve=EVE)
    assert room.scorecard("eve").score == in_nbgrader(room) == 5.5
    assert all("Only the sign is wrong." in form for form in every_form(room))


def test_an_overruled_total_is_the_score_whatever_else_is_so(tmp_path):
    room = Marked(tmp_path, settings='c.LateSubmissionPlugin.penalty_method = "zero"')
    room.enter(eve=EVE | {"seconds_late": 60})
    overrule(room, TOTAL, {"points": 12, "reason": "By the oral exam."})
    room.enter(eve=EVE | {"seconds_late": 60, "tests": {}})
    scorecard = room.scorecard("eve")
    assert (scorecard.score, scorecard.waiting, scorecard.penalty) == (12, 0, 0)
    assert in_nbgrader(room) == 12
    assert all("By the oral exam." in form for form in every_form(room))
    overrule(room, TOTAL, None)
    assert room.scorecard("eve").score == in_nbgrader(room) == 0


def test_an_overruled_total_stands_for_the_team(room):
    overrule(room, TOTAL, {"points": 1, "reason": "Copied."})
    work = [Submission(name, name) for name in ("ada", "eve")]
    scored = [(each, room.enter(ada="").scorecard(each.student)) for each in work]
    [(_, ranked)] = ranked_by_team([Team(work, work)], scored)
    assert [scorecard.score for _, scorecard in ranked] == [1, 7]


def test_a_total_scores_an_unreadable_file_and_new_work_goes_to_review(room):
    room.enter(eve={"problem": "A PDF.", "files": "1"})
    overrule(room, TOTAL, {"points": 9, "reason": "Marked on paper."})
    assert room.scorecard("eve").score == 9 and "Marked on paper." in every_form(room)[0]
    room.enter(eve=EVE)
    scorecard = room.scorecard("eve")
    assert (scorecard.score, scorecard.flagged) == (3, True)
    assert "9 out of 15 on the total is set aside" in scorecard.set_aside[0]
    decide(room, "accepted")
    assert (room.scorecard("eve").flagged, room.scorecard("eve").set_aside) == (False, [])


@pytest.mark.parametrize("value", [3, {"points": 3, "reason": " "}, {"points": 16, "reason": "x"}])
def test_a_total_needs_a_reason_and_points_in_range(room, value):
    with pytest.raises(Refused):
        overrule(room, TOTAL, value)


def test_a_notice_clears_once_the_answer_is_marked_again_or_it_is_dismissed(room):
    overrule(room, "triple_all", {"points": 1, "reason": "Near."})
    with room.store() as store:
        give(store, "So.", ticks(1))
        give(store, "So.", "Say more.", kind="comment")
    room.enter(eve={"answers": {"why": "Thus."}})
    assert len(room.scorecard("eve").set_aside) == 3
    with room.store() as store:
        [answer], [question] = store.answers(), store.questions()
        assert store.earlier_text(answer) == "So."
        assert answer_view(answer, question)["earlier"]["comment"] == "Say more."
        give(store, "Thus.", ticks(2))
    assert ["triple_all" in each for each in room.scorecard("eve").set_aside] == [True]
    decide(room, None, "dismissal")
    assert (room.scorecard("eve").set_aside, room.scorecard("eve").score) == ([], 10)


def test_a_foreign_id_is_accepted_or_refused(room):
    room.enter(eve=EVE | {"foreign_id": "bob", "doubts": ["The id is bob's."]})
    for verdict, refused, flagged in (("own id", {"eve": "bob"}, True), ("accepted", {}, False)):
        assert decide(room, verdict) == verdict
        with room.records() as records:
            assert (records.refused_ids(), records.scorecard("eve").flagged) == (refused, flagged)


def test_extra_credit_is_shown_on_the_page_and_in_the_feedback(room):
    room.mark("eve", "why", 5)
    with room.gradebook() as gradebook:
        gradebook.find_grade("why", "tiny", "tiny", "eve").extra_credit = 3
        gradebook.db.commit()
    with room.store() as store:
        assert answer_view(store.answers()[0])["extra"] == 3
        assert case_view(store, store.records.works("eve")[0])["score"] == 11
    assert all("includes 3 points of extra credit" in form for form in every_form(room))


def test_a_failed_test_earns_its_share(room):
    room.enter(eve=EVE | {"tests": {"triple_all": Verdict("failed", share=0.25)}})
    assert room.scorecard("eve").score == in_nbgrader(room) == 4


def test_a_free_task_gives_its_points_whatever_was_marked_until_it_is_not(room):
    overrule(room, "triple_all", {"points": 1, "reason": "Near."})
    room.mark("eve", "why", 2)
    key = replace(room.key, handout=replace(room.key.handout, free=["triple", "why"]))
    records = Records(room.directory, key)
    records.register()
    scorecard = records.scorecard("eve")
    records.close()
    assert (scorecard.score, scorecard.set_aside, in_nbgrader(room)) == (15, [], 15)
    assert feedback_page(Feedback("Eve", key.handout, scorecard)).count("Everyone who handed") == 2
    assert room.scorecard("eve").score == in_nbgrader(room) == 6


def test_a_score_that_a_free_task_changed_says_so(room):
    result, usual = room.scorecard("eve").result, room.key.handout
    before, after = (
        {"eve": makeup_of("eve", Scorecard.automatic(handout, result), handout)}
        for handout in (usual, replace(usual, free=["triple"]))
    )
    assert dict(changes(before, after)) == {"eve": "3 to 7 (now free: triple)"}
    assert dict(changes(after, before)) == {"eve": "7 to 3 (no task is free now)"}


def test_the_marker_reads_a_checks_code_and_values_as_they_are(room):
    failed = Verdict("failed", "slip", "Is `x` 2*a*b?\n\nreturn s**2 / (s**2 + 1)\nyours: <b>")
    room.enter(eve=EVE | {"tests": {"triple_all": failed}})
    with room.store() as store:
        tasks = case_view(store, store.records.works("eve")[0])["tasks"]
    assert [test["message"] for task in tasks for test in task["tests"] if test["message"]] == [
        "<p>Is <code>x</code> 2*a*b?</p><pre>return s**2 / (s**2 + 1)\nyours: &lt;b&gt;</pre>"
    ]
