"""What the built site holds, and what it must not."""

import re
import zipfile
from functools import cache
from urllib.parse import unquote, urlsplit

import pytest
from bs4 import BeautifulSoup

from helpers.figures.draggable import stored_in
from regcourse.notebooks.handouts import packaged
from tests.masters import cells, marks
from tests.site.visiting import SITE, WORKED_IN_PAGE, page_of, reference_page
from website.lessons import lessons_in, parts, repository
from website.wording import for_a_page


@cache
def parsed(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


def test_the_site_is_under_150_mb():
    assert sum(file.stat().st_size for file in SITE.rglob("*")) < 150e6


def test_every_link_within_the_site_leads_somewhere():
    for page in SITE.rglob("*.html"):
        for element in parsed(page).select("[href], [src]"):
            link = urlsplit(element.get("href", element.get("src")))
            if not link.scheme:
                assert (page.parent / unquote(link.path)).exists(), (page, link.path)


@cache
def all_that_is_served():
    texts = [parsed(page).get_text() for page in SITE.rglob("*.html")]
    kinds = (".json", ".ipynb", ".py", ".md", ".toml", ".txt")
    texts += [file.read_text(encoding="utf-8") for file in SITE.rglob("*") if file.suffix in kinds]
    with zipfile.ZipFile(SITE / "_static" / "course.zip") as archive:
        texts += [archive.read(name).decode() for name in archive.namelist()]
    return words("\n".join(texts).replace("\\n", "\n"))


def words(text):
    """The text without the punctuation that differs between code, JSON, Markdown and HTML."""
    return " ".join(re.findall(r"\w+", text))


@pytest.mark.parametrize("lesson", packaged())
def test_no_solution_hidden_test_or_model_answer_is_served(lesson):
    handout, secrets = packaged()[lesson], []
    lecture = words(" ".join(c["source"] for each in packaged().values() for c in each.cells))
    for cell in filter(marks, cells(lesson)):
        for _, region in re.findall(r"BEGIN ([A-Z ]+)(.*?)END \1", cell.source, re.DOTALL):
            secrets.append(words(region))
        if cell.cell_type == "markdown" and marks(cell).get("solution"):
            secrets += map(words, cell.source.split("\n"))
    # A solution of a few words is also a formula, or a line of the solvers.
    secrets = [each for each in secrets if len(each.split()) > 12 and each not in lecture]
    assert len(secrets) >= len([t for t in handout.tasks.values() if t.kind == "coding"])
    assert [each for each in secrets if each in all_that_is_served()] == []


def test_every_link_to_a_heading_finds_it():
    links = [
        (page, urlsplit(link["href"]))
        for page in SITE.glob("notebooks/**/*.html")
        for link in parsed(page).select("main a[href*='#']:not(.headerlink, [href^=http])")
    ]
    assert len(links) > 100
    for page, link in links:
        target = parsed((page.parent / link.path).resolve() if link.path else page)
        assert target.find(id=unquote(link.fragment)), (page, link)


def test_the_project_is_read_and_downloaded():
    page = parsed(SITE / page_of("07_project"))
    assert not page.select("[data-lesson], [data-action=edit], .task")
    assert page.select_one("a[download][href='07_project-standalone.ipynb']")
    assert page.select_one("a[download][href='../your_data.ipynb']")
    assert all(page.find(id=f"answer-{name}") for name in packaged()["07_project"].tasks)


@pytest.mark.parametrize("lesson", WORKED_IN_PAGE)
def test_a_lesson_has_every_task_hint_and_explorer(lesson):
    page, handout = parsed(SITE / page_of(lesson)), packaged()[lesson]
    assert [box["data-task"] for box in page.select(".task")] == list(handout.tasks)
    hints = {hint.get_text() for hint in page.select(".hints p")}
    assert hints == {
        h.replace("`", "") for task in handout.tasks.values() for h in task.checks.hints
    }
    explorers = [cell for cell in cells(lesson) if "explorer" in cell.metadata.get("tags", ())]
    assert len(page.select(".explorer img")) == len(explorers)
    dragged = [cell for cell in cells(lesson) if stored_in(cell.get("outputs", ()))]
    assert len(page.select(".draggable")) == len(dragged)
    assert len(page.select(".progress")) == 1
    assert not re.search(r"checks\.load\(|\S{200}", page.get_text(" "))


@pytest.mark.parametrize("lesson", packaged())
def test_a_lesson_speaks_of_what_the_page_has_and_says_how_to_run_it_elsewhere(lesson):
    page = parsed(SITE / page_of(lesson))
    of_jupyter = "File >|Run >|toolbar|double-click|cell below runs all|[Rr]un the next cell"
    assert not re.search(of_jupyter, page.get_text())
    assert not re.search("You may use [^.]*SciPy", page.get_text())
    assert [way.text for way in page.select(".toolbar dt")] == ["JupyterLab", "Binder", "Colab"]
    assert "OWNER" not in str(page)


def test_only_the_words_about_jupyter_are_left_out():
    text = "Try it (see + in the toolbar). Use File > Save. Keep 0.5.\n- Run > All.\n- Stay."
    assert for_a_page(text) == "Try it. Keep 0.5.\n- Stay."


def test_the_reference_gives_what_a_function_returns():
    page = parsed(SITE / reference_page())
    returned = page.find(id="helpers.cross_validate").select_one(".sig-return a")["href"]
    assert "best_lam" in page.find(id=returned.lstrip("#")).parent.get_text()


def test_links_to_other_services_need_the_repositorys_address(monkeypatch, tmp_path):
    lesson = next(iter(lessons_in(tmp_path).values()))
    monkeypatch.delenv("REPOSITORY", raising=False)
    assert not re.search("https://(github|mybinder)", parts.toolbar(lesson, {}, repository()))
    monkeypatch.setenv("REPOSITORY", "https://github.com/a-school/course.git")
    links = parts.toolbar(lesson, {}, repository())
    assert f"mybinder.org/v2/gh/a-school/course/HEAD?urlpath=lab/tree/{lesson.page}.ipynb" in links
    assert "git clone https://github.com/a-school/course<" in links
    monkeypatch.setenv("REPOSITORY", "a-school/course")
    with pytest.raises(ValueError, match="must be https://github.com/"):
        repository()
