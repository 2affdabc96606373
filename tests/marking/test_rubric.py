"""Reading a rubric, and what becomes of marks when it changes."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from regcourse.marking.store import Refused
from regcourse.marking.views import answer_view, state_view
from regcourse.model.errors import CourseError
from regcourse.model.rubric import parts_of, rubric_in
from tests.grading.classroom import key_of
from tests.marking.marked import ITEMS, Marked, change_for, give, ticks

ADA, BOB = "It is $4x$.", "Two twos."


@pytest.mark.parametrize(
    "rubric",
    [
        "**Rubric**\n\n- 2 points: one\n  and more\n- 0.5 point: two\n- -1 point: three",
        "### Rubric (2.5 points)\r\n* **2 pts:** one and more\r\n* .5 pt - two\r\n* −1 pt: three",
        "Rubric:\n1. 2 marks: one and more\n\n2. 0,5 marks: two\n\n3. -1 mark: three\n",
    ],
)
def test_a_rubric_is_read_however_it_is_typed(rubric):
    model, items = parts_of(f"=== BEGIN SOLUTION ===\nSo.\n\n{rubric}\n=== END SOLUTION ===")
    assert model == "So."
    expected = [("one and more", 2), ("two", 0.5), ("three", -1)]
    assert [(item.text, item.points) for item in items] == expected


def test_what_is_not_an_item_stays_with_the_model_answer():
    assert parts_of("So.\n\n**Rubric**\n\n- Be kind.") == ("So.\n\n**Rubric**\n\n- Be kind.", [])
    assert parts_of("So.\n**Rubric**\n- 1 point: a\n- Be kind.")[0] == "So.\n\n- Be kind."


@given(st.lists(st.integers(1, 9), min_size=1, max_size=9), st.integers(1, 4000))
def test_scaled_items_add_up_to_the_maximum(points, hundredths):
    text, maximum = "\n".join(f"- {each} points: alike" for each in points), hundredths / 100
    rubric = rubric_in(f"**Rubric**\n{text}", maximum)
    assert len({item.id for item in rubric.items}) == len(points)
    assert sum(item.points for item in rubric.items) == pytest.approx(maximum)
    for item, share in zip(rubric.items, points, strict=True):
        assert item.points == pytest.approx(share * maximum / sum(points), abs=0.0101)


def test_every_rubric_of_the_review_lesson_is_read_whole():
    key = key_of("05_review")
    written = [task for task in key.handout.tasks.values() if task.kind == "written"]
    assert len(written) == 5
    for task in written:
        model, items = parts_of(key.master[task.id])
        assert sum(item.points for item in items) == task.max_score
        assert "point:" not in model


def test_a_mark_reaches_formgrader_and_the_scorecard(room):
    with room.store() as store:
        give(store, ADA, ticks(1, 3, adjustment=-0.5))
        give(store, ADA, "Good.", kind="comment")
        give(store, BOB, ticks(1, 2, 3, adjustment=5))
    assert (room.row("ada"), room.row("bob")) == ((4.5, "Good."), (8, None))
    scorecard = room.scorecard("ada")
    assert (scorecard.score, scorecard.waiting, scorecard.set_aside) == (11.5, 0, [])
    judged = scorecard.rubric["why"]
    assert [item.text for item in judged.met + judged.missed] == [ITEMS[0], ITEMS[2], ITEMS[1]]
    assert (len(judged.met), judged.adjustment) == (2, -0.5)


def test_an_edit_on_the_page_rescores_everyone_but_keeps_formgraders_number(room):
    with room.store() as store:
        give(store, ADA, ticks(1, 2))
        give(store, BOB, ticks(1))
    room.mark("bob", "why", 6)
    with room.store() as store:
        edits = [
            {"id": ITEMS[0], "text": "new", "points": 2},
            {"id": "n", "text": "x", "points": -1},
        ]
        store.amend("why", edits, "Ana")
    assert (room.row("ada")[0], room.row("bob")[0]) == (5, 6)
    ada, bob = room.scorecard("ada"), room.scorecard("bob")
    assert (ada.scores["why"], ada.set_aside, ada.rubric["why"].met[0].text) == (5, [], "new")
    assert (bob.scores["why"], bob.rubric) == (6, {})


def test_a_removed_items_points_go_to_the_others(room):
    with room.store() as store:
        give(store, ADA, ticks(1, 3))
        give(store, BOB, ticks(1, 2))
        store.amend("why", [{"id": ITEMS[1], "text": "", "points": 3}], "Ana")
    assert (room.row("ada")[0], room.row("bob")[0]) == (8, 6.4)
    with room.store() as store:
        items = zip(ITEMS, (4, 3, 1), strict=True)
        store.amend("why", [{"id": text, "text": text, "points": n} for text, n in items], "Ana")
    assert (room.row("ada")[0], room.row("bob")[0]) == (5, 7)


def test_the_pages_weights_follow_a_new_maximum(room):
    weights = {ITEMS[0]: 1.5, ITEMS[1]: 4.5, "added": 1}
    with room.store() as store:
        store.amend("why", [{"id": i, "text": i, "points": n} for i, n in weights.items()], "Ana")
        give(store, ADA, ticks(1))
    room.edit_master('"points": 8', '"points": 16')
    with room.store() as store:
        [question] = store.questions()
        assert [item.points for item in question.rubric.items] == [3, 9, 2, 2]
        answer = next(answer for answer in store.answers() if answer.text == ADA)
        give(store, ADA, answer_view(answer, question)["earlier"]["value"])
    assert room.row("ada")[0] == 3
    room.edit_master('"points": 16', '"points": 8')
    assert room.scorecard("ada").scores["why"] == 1.5


def test_ticks_on_a_rubric_that_was_edited_elsewhere_are_refused(room):
    with room.store() as store:
        change = change_for(store, ADA, ticks(3)) | {"rubric": store.questions()[0].seal}
        store.amend("why", [{"id": ITEMS[2], "text": ITEMS[2], "points": 2}], "Ben")
        with pytest.raises(Refused, match="rubric has been changed"):
            store.save(change)
    assert room.row("ada")[0] is None


def test_new_points_in_the_master_rescore_and_outrank_the_pages(room):
    with room.store() as store:
        give(store, ADA, ticks(1))
        store.amend("why", [{"id": ITEMS[0], "text": ITEMS[0], "points": 1}], "Ana")
    room.edit_master("- 4 points", "- 2 points")
    room.edit_master("- 3 points", "- 5 points")
    scorecard = room.scorecard("ada")
    assert (scorecard.scores["why"], scorecard.set_aside, room.row("ada")[0]) == (2, [], 2)


def test_new_words_in_the_master_set_marks_aside_and_offer_them_again(room):
    with room.store() as store:
        give(store, ADA, ticks(1, 2))
        give(store, BOB, ticks(3))
    room.edit_master("doubling that gives", "doubling this gives")
    room.edit_master("an example.", "a proof by induction.")
    scorecard = room.scorecard("ada")
    assert scorecard.waiting == 1
    assert scorecard.set_aside == [
        "The mark by rubric on why is set aside: the master has changed."
    ]
    with room.store() as store:
        answers = store.answers()
        views = state_view(store, answers)["questions"][0]["answers"]
    offered = {
        a.text: v["earlier"]["value"] for a, v in zip(answers, views, strict=True) if v["earlier"]
    }
    carried = {"met": [ITEMS[0], "doubling this gives $4x$."], "adjustment": 0}
    assert offered == {ADA: carried, BOB: None}


def test_a_rescored_late_student_pays_the_new_penalty(tmp_path):
    room = Marked(tmp_path, settings='c.LateSubmissionPlugin.penalty_method = "zero"')
    room.enter(ada={"answers": {"why": ADA}, "seconds_late": 60})
    with room.store() as store:
        give(store, ADA, ticks(1))
        store.amend("why", [{"id": ITEMS[0], "text": ITEMS[0], "points": 1}], "Ana")
    with room.gradebook() as gradebook:
        assert gradebook.find_submission("tiny", "ada").late_submission_penalty == 8


def test_a_change_never_replaces_what_its_marker_did_not_see(room):
    with room.store() as store:
        first, second = change_for(store, ADA, 1), change_for(store, BOB, 2)
        store.save(first)
        store.save(first)
        assert len(store.answer(first["id"]).marks) == 1
    room.mark("bob", "why", 7)
    room.enter(ada="Something else.")
    with room.store() as store:
        with pytest.raises(Refused, match="formgrader changed that mark"):
            store.save(second)
        with pytest.raises(Refused, match="has changed since"):
            store.save(first)
        for wrong in (9, -1, float("nan"), True, "3", {"met": [1], "adjustment": 0}):
            with pytest.raises(Refused, match="from 0 to 8"):
                give(store, "No idea.", wrong)
    assert [room.row(student)[0] for student in ("ada", "bob", "cyd")] == [None, 7, None]


def test_a_rubric_that_is_edited_during_a_grading_run_keeps_its_ticks(room):
    with room.records() as records:
        records.register()
        with room.store() as store:
            give(store, ADA, ticks(1))
            store.amend("why", [{"id": ITEMS[0], "text": ITEMS[0], "points": 5}], "Ana")
        scorecard = records.save("ada", records.attempts()["ada"].result, "", None)
    assert (scorecard.scores["why"], len(scorecard.rubric["why"].met)) == (5, 1)


def test_an_open_page_stops_once_another_master_is_graded(room):
    with room.store() as store:
        room.edit_master("two times two", "twice two")
        room.scorecard("ada")
        with pytest.raises(CourseError, match="master has changed"), store.transaction():
            give(store, ADA, 1)
