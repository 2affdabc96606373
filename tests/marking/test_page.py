"""The marking page in Chromium, by keyboard alone and with no internet."""

import shutil
import socket

import pytest
from playwright.sync_api import expect

from helpers.checks.verdicts import Verdict
from regcourse.marking.packets import Packet
from tests.grading.classroom import ROOT
from tests.marking.marked import ITEMS, PIXEL, Marked, chromium, give, served, ticks

pytestmark = pytest.mark.browser
PATIENCE_MS = 60_000
AXE = ROOT / "node_modules/axe-core/axe.min.js"


@pytest.fixture(scope="module")
def browser():
    expect.set_options(timeout=PATIENCE_MS)
    with chromium() as browser:
        yield browser


@pytest.fixture
def page(browser):
    errors = []
    with browser.new_context(viewport={"width": 1280, "height": 680}) as context:
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda error: errors.append(error.error))
        yield context.new_page()
    assert not errors


def visit(page, address):
    page.goto(address)
    page.wait_for_selector("#answer[data-shows]")


def press(page, *keys):
    """Each is a key's name in angle brackets, or text to type. Returns once all is saved."""
    for each in keys:
        page.keyboard.press(each[1:-1]) if each[0] == "<" else page.keyboard.type(each)
    expect(page.locator("#saved")).to_have_text("Saved")


def in_order(room):
    """The students as the page goes through them."""
    with room.store() as store:
        return [store.work(answer.id).student for answer in store.answers()]


def assert_accessible(page):
    """axe-core comes with `make lint`."""
    if not AXE.exists():
        return
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text())
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        assert not page.evaluate("async () => (await axe.run()).violations")


def test_a_question_is_marked_and_its_rubric_changed(room, page):
    trick = "<img src=x onerror='document.title=1'> [a](javascript:alert(1))"
    room.enter(ada=f"$x^2$ {trick}")
    first, second, third, _ = in_order(room)
    with served(room.course, "tiny") as (_, address):
        visit(page, address)
        expect(page.locator("#welcome")).to_be_visible()
        press(page, "Ana", "<Enter>")
        assert "token" not in page.url
        expect(page.locator("#count")).to_have_text("1 of 4 done")  # The blank one.
        expect(page.locator("#items math")).to_have_count(2)
        expect(page.locator("#items label").last).to_be_in_viewport(ratio=1)

        press(page, "123", "2", "cShow 1 step.", "<Control+Enter>")
        press(page, "2a-0.5", "<Enter>", "r", "<Enter>", "n", "f")
        assert_accessible(page)
        expected = [(5, "Show 1 step."), (2.5, "Show 1 step."), (8, None)]
        assert list(map(room.row, (first, second, third))) == expected
        press(page, "n")
        expect(page.locator("#said")).to_contain_text("All done.")

        press(page, "uu")
        expect(page.locator("#place")).to_have_text("Answer 2 of 4")
        assert (room.row(second), room.row(third)) == ((2.5, None), (None, None))
        press(page, "a99", "<Backspace>", "<Backspace>", "<Escape>")
        assert room.row(second)[0] == 3

        press(page, "e", "<Tab>", "2")
        expect(page.locator("#sum")).to_contain_text("add up to 6, and the question is out of 8")
        press(page, "<Enter>")
        expect(page.locator("#said")).to_contain_text("everyone is rescored")
        assert room.row(first)[0] == 3
        press(page, "u")
        expect(page.locator("#items b").first).to_have_text("+4")
        assert room.row(first)[0] == 5

        press(page, "<ArrowLeft>", *["<ArrowRight>"] * [first, second, third].index("ada"))
        expect(page.locator("#answer")).to_contain_text(trick)
        expect(page.locator("#answer msup")).to_have_count(1)
        assert not page.locator("#answer img, #answer a").count()

        origin = address.split("/mark/")[0]
        assert page.request.post(f"{origin}/mark/api/state").status == 403  # No XSRF token.
        assert page.request.get(f"{origin}/api/contents").status == 404
        page.context.clear_cookies()
        page.goto(f"{origin}/mark/")
        assert "/login" in page.url
        assert page.request.post(f"{origin}/mark/api/state").status == 403


def test_the_whole_of_an_answer_can_be_read(tmp_path, page):
    photo = f"![a](data:image/png;base64,{PIXEL}) $${'x+' * 99}z$$"
    [path] = Marked(tmp_path).enter(ada=photo).split(1)
    page.route("**/api/answer", lambda route: route.abort())
    page.set_viewport_size({"width": 375, "height": 667})
    with served(path.parent, path.name, "--marker", "Ana") as (_, address):
        visit(page, address)
        press(page, "1")
        expect(page.locator("#said")).to_contain_text("Nothing is marked")
        page.unroute("**/api/answer")
        expect(page.locator("#answer img")).to_have_js_property("naturalWidth", 1)
        expect(page.locator("#answer mi").last).to_be_in_viewport(ratio=0.9)
        assert_accessible(page)


def test_review_conflicts_and_marks_that_were_set_aside(room, page):
    doubt = "triple fails, and another version of it was not tested."
    failed = {"triple_all": Verdict("failed", "wrong-value", "It gives `2`.")}
    room.enter(eve={"answers": {"triple": "triple = abs"}, "doubts": [doubt], "tests": failed})
    [ana] = room.split(1)
    ben = shutil.copy(ana, ana.with_name("ben"))
    for text in ("It is $4x$.", "Two twos.", "No idea."):
        give(Packet(ana), text, ticks(1))
    give(Packet(ben), "Two twos.", ticks(2), marker="Ben")
    room.merge(ana, ben)
    with served(room.course, "tiny", "--marker", "Lead") as (_, address):
        visit(page, address)
        expect(page.locator("#answer")).to_have_text("Two twos.")
        press(page, "m")
        expect(page.locator("#by-marker tr").last.locator("*")).to_have_text(
            ["Ana", "2", "4", "100%", "0%", "0%"]
        )
        expect(page.locator("#conflicts")).to_contain_text("Ana 4, Ben 3")
        assert_accessible(page)
        press(page, "<Escape>", "<Tab>", "<Tab>", "<Enter>")
        assert room.row("bob")[0] == 3

        press(page, "nn")
        for text in (doubt, "triple = abs", "all: failed", "It gives 2."):
            expect(page.locator("#review")).to_contain_text(text)
        assert_accessible(page)
        press(page, "o2.5", "<Enter>")
        assert room.row("eve", "triple_all")[0] is None
        press(page, "Nearly.", "<Enter>", "a")
        expect(page.locator("#total")).to_have_text("5.5 of 15 points.")
        scorecard = room.scorecard("eve")
        assert (scorecard.flagged, scorecard.scores["triple_all"]) == (False, 2.5)

        room.enter(bob="Two times two.")
        press(page, "[", "f")
        expect(page.locator("#refusals")).to_contain_text("has changed since the page showed it")
        expect(page.locator("#answer")).to_have_text("Two times two.")
        expect(page.locator("#notices")).to_contain_text("set aside: the answer has changed")
        expect(page.locator("#earlier")).to_contain_text("Two twos.")
        assert room.row("bob")[0] is None
        press(page, "<Escape>", "k")
        assert room.row("bob")[0] == 3


def test_what_the_page_says_is_what_is_stored(room, page):
    first, second, *_ = in_order(room)
    with served(room.course, "tiny", "--marker", "Ana") as (_, address):
        visit(page, address)
        press(page, "1a15")
        expect(page.locator("#said")).to_contain_text("Not saved")
        press(page, "<Escape>")
        expect(page.locator("#adjustment")).to_have_value("")
        assert (page.inner_text("#score"), room.row(first)[0]) == ("4 of 8", 4)

        press(page, "cGood, but brief.", "<Control+Enter>", "cGood", "<Escape>", "rbri", "<Enter>")
        assert room.row(second)[1] == "Good\n\nGood, but brief."

        def edit_elsewhere(points):
            with room.store() as store:
                store.amend("why", [{"id": ITEMS[2], "text": ITEMS[2], "points": points}], "Ben")

        edit_elsewhere(2)
        press(page, "3")
        expect(page.locator("#refusals")).to_contain_text("rubric has been changed")
        expect(page.locator("#items b").last).to_have_text("+2")
        press(page, "<Escape>", "3")
        assert (page.inner_text("#score"), room.row(second)[0]) == ("2 of 8", 2)
        edit_elsewhere(0.5)
        page.evaluate("dispatchEvent(new Event('focus'))")
        expect(page.locator("#score")).to_have_text("0.5 of 8")
        press(page, "f")
        assert room.row(second)[0] == 8

        press(page, "e")
        page.get_by_role("button", name="Remove").last.click()
        expect(page.locator("#sum")).to_contain_text("will be scaled up")
        page.get_by_role("button", name="Save and rescore").click()
        expect(page.locator("#items b")).to_have_text(["+4.57", "+3.43"])

        room.enter(eve={"names": ["Ève Roy", "Zoë Li"], "foreign_id": "x", "doubts": ["Whose id?"]})
        page.reload()
        page.wait_for_selector("#answer[data-shows]")
        press(page, "/li zoe", "<Enter>")
        expect(page.locator("#total")).to_have_text("7 of 15 points.")
        press(page, "it9", "<Enter>", "Oral exam.", "<Enter>")
        expect(page.locator("#total")).to_have_text("9 of 15 points.")
        assert_accessible(page)
        with room.records() as records:
            assert (records.refused_ids(), records.scorecard("eve").score) == ({"eve": "x"}, 9)
        press(page, "u")
        expect(page.locator("#total")).to_have_text("7 of 15 points.")


def test_a_packet_loses_nothing_to_a_killed_server_or_a_closed_tab(tmp_path, page):
    room = Marked(tmp_path, rubric="").enter(ada="Yes.", bob="Yes.", cyd="Yes. ")
    [path] = room.split(1)
    with socket.create_server(("127.0.0.1", 0)) as free:
        arguments = (path.name, "--marker", "Ana", "--port", free.getsockname()[1])
    with served(path.parent, *arguments) as (server, address):
        visit(page, address)
        expect(page.locator("#edit")).to_be_hidden()
        moved = path.rename(path.with_name("moved"))
        page.keyboard.type("6")
        expect(page.locator("#failure")).to_contain_text(
            f"1 change not saved. {path.name} cannot be used: No such file"
        )
        moved.rename(path)
        press(page, "n")
        expect(page.locator("#failure")).to_be_hidden()
        expect(page.locator("#answer")).to_have_text("Yes.")
        server.kill()
        server.wait()
    page.keyboard.type("2s")
    expect(page.locator("#failure")).to_contain_text("2 changes not saved")
    context = page.context
    page.close()
    with served(path.parent, *arguments) as (_, address):
        visit(page := context.new_page(), address)
        expect(page.locator("#count")).to_have_text("3 of 3 done")
        press(page, "m")
        expect(page.locator("#uneven button")).to_have_text(["Answer 1: Ana 6", "Answer 2: Ana 2"])
    room.merge(path)
    assert [room.row(student)[0] for student in in_order(room)] == [6, 2, 2]
