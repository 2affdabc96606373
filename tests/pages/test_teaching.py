"""What the report tells the instructor to teach again, and which tasks it calls badly made."""

import html
import re
from urllib.parse import unquote

import pytest

from helpers import problems
from helpers.checks.verdicts import Verdict
from regcourse.assign.twists import TWISTS
from regcourse.lms.submissions import Submission
from regcourse.lms.teams import Team
from regcourse.model.errors import CourseError
from regcourse.model.result import Result, Scorecard
from regcourse.model.rubric import rubric_in
from regcourse.notebooks.handouts import packaged
from regcourse.reports.feedback import Feedback
from regcourse.reports.feedback_notebook import feedback_notebook
from regcourse.reports.feedback_page import feedback_page
from regcourse.reports.report import ClassReport
from regcourse.reports.topics import Topics
from tests.grading.classroom import ROOT, key_of, read_rows
from tests.pages.simulated import (
    faults_in,
    finds_hard_variant,
    finds_wrong_key,
    quality_of,
    simulate,
)

LESSON = "05_review"


def scorecard_of(answers=None, missed=None, **diagnoses):
    """Everything passes but the tasks with a diagnosis. `missed` is an item of a written task."""
    key = key_of(LESSON)
    result = Result(answers=dict.fromkeys(key.handout.tasks, "mine") | (answers or {}))
    for part, task in key.handout.task_of.items():
        if task.kind != "written":
            slip = diagnoses.get(task.id)
            failed = Verdict("failed", slip, f"About {slip}.\n\nThe evidence.")
            result.tests[part] = failed if slip else Verdict("passed")
    scorecard = Scorecard.automatic(key.handout, result)
    if missed:
        task, number = missed
        rubric = rubric_in(key.master[task], key.handout.points[task])
        ticks = {"met": [i.id for n, i in enumerate(rubric.items) if n != number], "adjustment": 0}
        scorecard.scores[task], scorecard.rubric[task] = rubric.score(ticks), rubric.judge(ticks)
    return scorecard


def write_report(out, teams, root=ROOT, **options):
    """`teams` maps the members' names, parted by "+", to their scorecard."""
    report = ClassReport(key_of(LESSON).handout, out, root, **options)
    for names, scorecard in teams.items():
        members = [Submission(name.lower(), name) for name in names.split("+")]
        report.add(Team(members, members[:1]), members[0], scorecard, out / "none.ipynb")
    report.write([], [], [])
    return (out / "report.html").read_text(encoding="utf-8")


def opening(page):
    assert page.index("What to teach again") == page.index("<h2>") + len("<h2>")
    return page.partition('<ol class="again">')[2].partition("</ol>")[0].split("<li>")[1:]


def text_of(fragment):
    return " ".join(html.unescape(re.sub("<[^>]+>", "", fragment)).split())


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    out, leak = tmp_path_factory.mktemp("out"), "z_score_summary"
    teams = {
        "Ada+Bob+Cyd": scorecard_of({leak: "# ada"}, **{leak: "own-statistics"}),
        "Dee": scorecard_of({leak: "Z = new - new.mean()"}, **{leak: "own-statistics"}),
        "Eve": scorecard_of(estimate_without_a_leak="option-a", weight_norms="wrong-value"),
        "Fay": scorecard_of(missed=("written_selection", 0), kind_of_bias="option-a"),
        "Gus": scorecard_of(missed=("written_selection", 0), stricter_bolasso="option-a"),
        "Hal": scorecard_of(what_stein_promises="option-a", smallest_eigenvalue="largest"),
        "Ivy": scorecard_of(),
        "Jon": Scorecard.automatic(key_of(LESSON).handout, Result(problem="A PDF.")),
    }
    write_report(out, teams)
    return out


def test_the_report_opens_with_the_five_costliest_gathered_across_tasks(out):
    items = list(map(text_of, opening((out / "report.html").read_text(encoding="utf-8"))))
    assert len(items) == 5
    assert items[0].startswith("Letting new or held-out rows have a say")
    assert "43% of the class (3 of 7) lost 7 points" in items[0]
    assert items[1].startswith("About largest.") and "lost 3 points" in items[1]
    assert items[2].startswith("Missed: ") and "(2 of 7) lost 2 points" in items[2]
    assert all("(1 of 7)" in item and "(a)" in item for item in items[3:])
    assert "new.mean()" in items[0] and "ada" not in " ".join(items).lower().split()


def test_a_slip_is_gathered_across_lessons_tasks_and_an_option_is_not(tmp_path):
    slips = dict.fromkeys(["weight_norms", "one_weight_fits"], "changed-input")
    options = dict.fromkeys(["kind_of_bias", "stricter_bolasso"], "option-a")
    items = opening(write_report(tmp_path, {"Ada": scorecard_of(**slips, **options)}))
    assert len(items) == 3 and "(1 of 1) lost 6 points" in text_of(items[0])


def test_with_no_site_the_report_links_to_files_and_the_feedback_has_only_words(out):
    first = opening((out / "report.html").read_text(encoding="utf-8"))[0]
    section, slide, practice = re.findall(r'<a href="([^"]+)">(.*?)</a>', first)
    assert section[0].endswith("04_standardization.ipynb#New-rows-take-the-old-statistics")
    assert re.match(r"slide \d+, ", slide[1]) and "z_scores_by_hand" in practice[1]
    for address, _ in (section, slide, practice):
        assert (out / unquote(address.partition("#")[0])).is_file()
    feedback = (out / "feedback/dee.html").read_text(encoding="utf-8")
    assert f"Go over {section[1]}; {slide[1]}; {practice[1]}." in feedback
    assert "href=" not in feedback.partition("<body")[2]
    assert "Go over" not in (out / "feedback/ivy.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("site", ["", "https://x.edu"])
def test_every_form_of_feedback_links_only_to_a_site(tmp_path, site):
    (tmp_path / "topics.toml").write_text(f'site = "{site}"')
    scorecard = scorecard_of(z_score_summary="slip")
    feedback = Feedback("Ada", key_of(LESSON).handout, scorecard, topics=Topics(tmp_path))
    for form in (feedback_page(feedback), feedback_notebook(feedback).decode()):
        [line] = re.findall(r"Go over .*", form)
        addresses = re.findall(r'(?:href="|\]\()(.{0,13})', line)
        assert "Lesson 4" in line and set(addresses) == ({site} if site else set())


def test_scores_csv_has_each_student_and_task(out):
    rows = read_rows(out / "scores.csv", "student")
    assert list(rows["ada"]) == ["student", *key_of(LESSON).handout.tasks]
    assert [rows[name]["z_score_summary"] for name in ("bob", "eve", "jon")] == ["0", "3", ""]
    assert [rows[name]["written_selection"] for name in ("fay", "ivy")] == ["2", ""]


def test_links_lead_to_the_courses_site_and_to_its_own_topics(tmp_path):
    (tmp_path / ".git").mkdir()
    (tmp_path / ".git/config").write_text('[remote "origin"]\n url = git@github.com:a/b.c.git\n')
    assert Topics(tmp_path).site == "https://a.github.io/b.c"
    own = '[topic.mine]\nlesson = "02_l2"\nsection = "Choosing λ"\ntasks = ["mine"]'
    (tmp_path / "topics.toml").write_text(f'site = "https://x.edu/c/"\n{own}', encoding="utf-8")
    topics = Topics(tmp_path)
    assert topics.links(topics.of_task("mine"), tmp_path) == [
        ("Lesson 2, “Choosing λ”", "https://x.edu/c/notebooks/02_l2/02_l2.html#choosing")
    ]
    (tmp_path / "topics.toml").write_text("[topic.mine]\nlessen = 2")
    with pytest.raises(CourseError, match="topics.toml cannot be read.*lessen"):
        Topics(tmp_path)


def test_held_feedback_has_no_rubric_and_the_report_has_it(tmp_path):
    scorecard = scorecard_of(missed=("written_selection", 0))
    page = write_report(tmp_path, {"Ada": scorecard}, held_until="Friday")
    feedback = (tmp_path / "feedback/ada.html").read_text(encoding="utf-8")
    assert "Missed" in opening(page)[0] and "Missed" not in feedback and "after Friday" in feedback


def test_every_task_has_a_topic_whose_section_slide_and_family_exist():
    topics, lessons = Topics(ROOT), packaged()
    families = {family.id for family in problems.families()}
    tasks = {*families, *TWISTS, *(task for each in lessons.values() for task in each.tasks)}
    assert [task for task in sorted(tasks) if not topics.of_task(task)] == []
    for topic in topics.all:
        text = "\n".join(cell["source"] for cell in lessons[topic.lesson].cells)
        assert f"# {topic.section}\n" in f"{text}\n", topic.section
        assert re.match(r"slide \d", topics.links(topic, ROOT)[1][0]), topic.slide
        assert topic.practice in families or not topic.practice


def test_planted_faults_are_named_and_a_sound_class_has_none():
    assert finds_wrong_key(0, "concept0") and finds_hard_variant(0, 3)
    assert faults_in(0) == []
    assert any("no diagnosis" in said for _, said in faults_in(0, wrong_key="problem1"))


def test_a_small_class_is_told_only_how_hard_each_task_was():
    quality = quality_of(simulate(0, size=29, variants=1, wrong_key="problem1"))
    assert list(quality.faults()) == []
    assert {(each.strongest, each.correlation) for each in quality.figures()} == {(None, None)}


@pytest.mark.slow
def test_in_classes_of_200_faults_are_found_and_alarms_are_rare():
    seeds = range(1000, 1020)
    assert sum(finds_wrong_key(seed, "concept0") for seed in seeds) >= 18
    assert sum(finds_hard_variant(seed, 3) for seed in seeds) >= 18
    assert sum(bool(faults_in(seed)) for seed in seeds) <= 1
