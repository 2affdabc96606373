"""JupyterLab as a student and an instructor meet it."""

import shlex
import subprocess
import sys

import nbformat
import pytest
from playwright.sync_api import expect

from regcourse.lessons import lesson_notebooks
from regcourse.model.cells import is_test
from tests import masters
from tests.course.lab import choose, lab_page, wait_for_kernel
from tests.grading.classroom import Classroom, blank, solved
from tests.grading.forgeries import FORGERIES

pytestmark = pytest.mark.browser


def answer(lesson, index, code):
    """Type over cell `index`, then run it and the two checks under it."""
    page, cell = lesson.page, lesson.locator(".jp-Cell").nth(index)
    cell.scroll_into_view_if_needed()
    cell.locator(".cm-content").click()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.insert_text(code)
    for _ in range(3):
        page.keyboard.press("Shift+Enter")


@pytest.mark.slow
def test_a_student_reads_explores_errs_succeeds_and_validates(tmp_path):
    cells = nbformat.read(lesson_notebooks()["02_l2"], as_version=4).cells
    index = [cell.id for cell in cells].index("ridge_solve")
    lecture = [cell for cell in masters.cells("02_l2") if not is_test(cell)]
    outputs = [output for cell in lecture for output in cell.get("outputs", [])]
    figures = sum("image/png" in output.get("data", {}) for output in outputs)
    with lab_page(["regcourse", "start"], tmp_path, tmp_path) as page:
        expect(page.locator(".jp-Notebook h1")).to_contain_text("1. Why regularize?")
        wait_for_kernel(page, "01_intro")
        expect(page.get_by_role("menuitem", name="Nbgrader")).to_have_count(0)
        expect(page.locator(".jp-Dialog")).to_have_count(0)

        page.get_by_role("link", name="2. L2 regularization").first.click()
        lesson = page.locator(".jp-NotebookPanel", has=page.locator("h1", has_text="2. L2"))
        lesson.locator("h1").click()
        wait_for_kernel(page, "02_l2")
        choose(page, "Run", "Run All Cells")
        expect(lesson).to_contain_text(
            f"checks pass for 0 of {masters.full_marks('02_l2')} points."
        )
        expect(lesson.locator(".jp-RenderedImage img")).to_have_count(figures)

        picture = lesson.locator("img.widget-image").first
        picture.scroll_into_view_if_needed()
        before = picture.screenshot()
        lesson.locator(".noUi-base").first.click(position={"x": 200, "y": 2})
        expect(lesson.locator(".widget-html").first).not_to_contain_text("‖w‖ = 57.5")
        assert picture.screenshot() != before

        verdict = lesson.locator(".jp-Cell").nth(index + 2)
        solve = "def ridge_solve(X, y, lam):\n    return np.linalg.solve(X.T @ X + {}, X.T @ y)"
        answer(lesson, index, solve.format("lam"))
        expect(verdict).to_contain_text("You add λ to every entry of XᵀX")
        hints = lesson.locator(".jp-Cell").nth(index + 3)
        hints.get_by_text("Hint 1 of 3").click()
        expect(hints.get_by_text("The normal equations have the form")).to_be_visible()
        expect(hints.get_by_text("the identity matrix in it")).to_be_hidden()
        answer(lesson, index, solve.format("lam * np.eye(X.shape[1])"))
        expect(verdict).to_contain_text("✔ Passed")

        lesson.get_by_text("Validate", exact=True).click()
        results = page.locator(".jp-Dialog")
        expect(results).to_contain_text("james_stein: not attempted")
        expect(results).not_to_contain_text("ridge_solve:")


@pytest.mark.slow
def test_a_repair_keeps_what_is_not_yet_saved(tmp_path):
    """Shift+M, then the button in Validate's dialog; and again, with the command that it gives."""
    work, path = blank("02_l2"), tmp_path / "my-course/02_l2/02_l2.ipynb"
    statement = work.cells[work.cells.index(work["ridge_solve"]) - 1]["id"]
    path.parent.mkdir(parents=True)
    path.write_bytes(bytes(work.write(ridge_solve="def ridge_solve(X, y, lam):\n    return 1234")))

    def saved(name):
        return next(c for c in nbformat.read(path, 4).cells if c.id == name)

    with lab_page(["regcourse", "start"], tmp_path, tmp_path) as page:
        wait_for_kernel(page, "02_l2")
        cells, dialog = page.locator(".jp-Notebook .jp-Cell"), page.locator(".jp-Dialog")
        expect(cells.nth(1).locator(".jp-InputPlaceholder")).to_contain_text("Run this cell first")

        def select(name):
            cell = cells.nth(work.cells.index(work[name]))
            cell.scroll_into_view_if_needed()
            cell.locator(".jp-InputPrompt").first.click()
            return cell

        def merge_and_validate():
            select(statement)
            page.keyboard.press("Shift+M")
            page.get_by_text("Validate", exact=True).click()
            expect(dialog).to_contain_text("Cells merged into a neighbour: ridge_solve")

        merge_and_validate()
        assert dialog.locator("#validation-message").evaluate("e => e.scrollWidth <= e.clientWidth")
        dialog.get_by_role("button", name="Repair it now").click()
        expect(dialog).to_contain_text("Parted cells that had been merged")
        dialog.get_by_role("button", name="Ok").click()
        assert saved("ridge_solve").source.endswith("return 1234")
        expect(cells).to_have_count(len(work.cells))

        merge_and_validate()
        command = next(line for line in dialog.inner_text().splitlines() if " update " in line)
        dialog.get_by_role("button", name="Ok").click()
        select("ridge_objective").locator(".cm-content").click()
        page.keyboard.press("ControlOrMeta+End")
        page.keyboard.insert_text("  # not saved")
        assert "not saved" not in saved("ridge_objective").source
        subprocess.run(shlex.split(command), cwd="/", env={"PATH": "/usr/bin:/bin"}, check=True)
        expect(page.get_by_text("has been reloaded with all your work")).to_be_visible()
        assert saved("ridge_objective").source.endswith("# not saved")
        assert saved("ridge_solve").source.endswith("return 1234")
        expect(cells).to_have_count(len(work.cells))
        expect(dialog).to_have_count(0)
        typed_in = cells.nth(work.cells.index(work["ridge_objective"]))
        expect(typed_in.locator(".cm-content")).to_be_focused()
        page.keyboard.insert_text(", and more")
        expect(typed_in).to_contain_text("# not saved, and more")

        select("ridge_solve")
        page.keyboard.press("m")
        page.keyboard.press("ControlOrMeta+s")
        for name in ("regcourse-checks", "setup", "ridge_solve_penalized"):
            check = select(name)
            page.keyboard.press("ControlOrMeta+Enter")
        expect(check).to_contain_text("ridge_solve is in a Markdown cell")


@pytest.mark.slow
def test_on_binder_the_browser_keeps_what_was_typed(tmp_path, monkeypatch):
    monkeypatch.setenv("BINDER_LAUNCH_HOST", "binder")
    place = [cell["id"] for cell in blank("01_intro").cells].index("polynomial_basis")
    with lab_page(["regcourse", "start"], tmp_path, tmp_path) as page:
        wait_for_kernel(page, "01_intro")
        cell = page.locator(".jp-Notebook .jp-Cell").nth(place)
        cell.scroll_into_view_if_needed()
        cell.locator(".cm-content").click()
        page.keyboard.type("Mine, and never saved. ", delay=100)
        page.wait_for_function("JSON.stringify(localStorage).includes('never saved. ')")
        page.on("dialog", lambda question: question.accept())
        page.reload()
        wait_for_kernel(page, "01_intro")
        page.wait_for_timeout(4000)
        cell.scroll_into_view_if_needed()
        expect(cell).to_contain_text("Mine, and never saved.")
        assert b"never saved" not in (tmp_path / "my-course/01_intro/01_intro.ipynb").read_bytes()


@pytest.mark.slow
def test_an_instructor_gets_formgrader_and_create_assignment(course, tmp_path):
    command = [sys.executable, "-m", "jupyterlab", "--allow-root"]
    with lab_page(command, course, tmp_path) as page:
        expect(page.locator(".lm-TabBar-tab[title*='Create Assignment']")).to_be_visible()
        choose(page, "Nbgrader", "Formgrader")
        expect(page.frame_locator("iframe").get_by_role("link", name="02_l2")).to_be_visible()


@pytest.mark.slow
def test_formgraders_button_grades_through_the_judge_and_the_sandbox(tmp_path):
    room = Classroom(tmp_path, "02_l2")
    room.source = room.course / "submitted"
    peeking = f"open({str(room.master)!r})\n{solved('02_l2')['james_stein']['source']}"
    students = {
        "ana": (solved("02_l2"), 21),
        "bob": (blank("02_l2").add("setup", FORGERIES["exec"]), 0),
        "cat": (solved("02_l2").write(james_stein=peeking).without_lecture(), 21 - 3),
    }
    for student, (work, _) in students.items():
        room.hand_in(f"{student}/02_l2", work)
    assert room.nbgrader("generate_assignment", "02_l2", "--force").returncode == 0
    command = [sys.executable, "-m", "jupyterlab", "--allow-root"]
    with lab_page(command, room.course, tmp_path) as page:
        page.wait_for_url("**/lab**")
        page.goto(f"{page.url.split('/lab')[0]}/formgrader/manage_submissions/02_l2")
        for student, (_, total) in students.items():
            row = page.get_by_role("row").filter(has_text=student)
            row.locator(".autograde a").click()
            expect(page.get_by_text(f"autograded '02_l2' for student '{student}'")).to_be_visible()
            page.locator(".modal-footer").get_by_role("button", name="OK").click()
            expect(row.locator(".score")).to_have_text(f"{total} / 21")
