"""An instructor's own tasks, and a course that outlives a term."""

import json
import shutil
import subprocess

import pytest

from helpers.checks import catalog, packing
from regcourse.model.cells import as_json
from regcourse.notebooks.handouts import Copy as Saved
from tests.course.test_homework import edit, shown_in, verdicts
from tests.grading.classroom import ROOT, read_rows
from tests.personal.conftest import School

KINDS = ["exercise", "question", "written", "problem", "twist", "challenge"]
FAMILY = "solutions/extra/own.py"


@pytest.fixture
def school(tmp_path):
    return School(tmp_path / "course", "fixed", lessons=())


def test_a_new_task_of_each_kind_is_set_done_and_graded(school, monkeypatch):
    for kind in KINDS:
        school.run("new", kind, f"own_{kind}")
    said = school.assign("hw", [f"own_{kind}" for kind in KINDS])
    assert "Kept private, since the students' copy does not name them: own_challenge_test" in said
    out = school.folder / "out"
    assert sorted(path.name for path in out.iterdir()) == ["hw.ipynb", "own_challenge_train.csv"]

    monkeypatch.setattr(catalog, "_own", {})
    monkeypatch.chdir(out)
    (out / "ana.ipynb").write_bytes(bytes(school.solved("ana")))
    checked = {(f"own_{kind}", "passed") for kind in KINDS if kind != "written"}
    assert verdicts(out / "ana.ipynb") == checked

    looks_up = (
        "def own_challenge(X, y, X_new):\n"
        "    if len(X_new) < 100:\n"
        "        return helpers.ridge(X, y, 25.0).predict(X_new)\n"
        "    return np.loadtxt('own_challenge_test.csv', delimiter=',')[:, -1]"
    )
    work = {"ana": school.solved("ana"), "ben": school.solved("ben").write(own_challenge=looks_up)}
    rows = school.grade(work | {"cat": school.answered("cat")})
    assert {name: row["score"] for name, row in rows.items()} == {
        "ana": "14",
        "ben": "9",
        "cat": "0",
    }


@pytest.mark.usefixtures("untried")
def test_private_data_leaves_by_no_route(school):
    school.run("new", "challenge", "own")
    folder = school.folder / "solutions/extra"
    (folder / "train.csv").write_text("Its name is only the end of another's.")
    for stale in ("out", "notebooks/extra"):  # As an earlier release left them.
        shutil.copytree(folder, school.folder / stale, ignore=lambda *_: ["extra.ipynb"])
    school.run("release")
    school.assign("whole", [], head='lesson = "extra"')
    for place in ("out", "notebooks/extra"):
        assert [path.name for path in (school.folder / place).glob("*.csv")] == ["own_train.csv"]
    school.assign("hw", ["own"], "--standalone", out="alone")
    bundle = Saved.read(school.folder / "alone/hw.ipynb").bundle
    assert list(packing.unpack(bundle)["data"]) == ["own_train.csv"]

    first = school.key()
    labels = first.files["own_test.csv"].read_bytes()
    (folder / "own_test.csv").write_text("other labels")
    school.assign("hw", ["own"], out="alone")
    assert first.files["own_test.csv"].read_bytes() == labels


def test_data_that_only_a_judge_reads_stays_private_and_its_check_says_so(school, monkeypatch):
    school.run("new", "challenge", "own")
    edit(school.folder / "solutions/extra/_own_judge.py", "own_train.csv", "own_test.csv")
    school.assign("hw", ["own"], "--solved", "ana", head="")
    monkeypatch.setattr(catalog, "_own", {})
    monkeypatch.chdir(school.folder / "out")
    assert verdicts(school.folder / "out/hw.ipynb") == {("own", "not attempted")}
    assert "the check runs when you hand in" in shown_in(school.folder / "out/hw.ipynb")[0].message


FAULTS = [
    ("w = x * y / (x**2 + lam)", "w = x * y / int(lam - 7) ** -1", "own.py, line 20"),
    ("$x = @x$", "$x = @z$", "no value has that name"),
    ("$y = @y$", "$y$ is 5", "statement is an earlier seed's"),
    ("$x = @x$", "$x = @x", "never closed"),
    ("rng.integers(5, 40)", "np.random.randint(5, 4000)", "draw every number from its `rng`"),
    ("[y / x, y]", "[y / x]", "a value for each Ask"),
    ("[y / x, y]", "[w, prediction]", "the mistake no-penalty gives the answer"),
    ('Ask("w", w)', 'Ask("w", w / 7, 0)', "raise the tolerance"),
    ('Ask("w", w)', 'Ask("w", np.nan)', "not one finite number"),
    ("rng.integers(2, 7), rng.integers(5, 40), rng.integers(1, 20)", "2, 5, 1", "would earn 100%"),
]


@pytest.mark.parametrize(("old", "new", "words"), FAULTS, ids=[each[2] for each in FAULTS])
def test_a_faulty_family_gets_one_sentence(school, monkeypatch, old, new, words):
    monkeypatch.setattr("helpers.problems.family.MOST_DRAFTS", 300)
    school.run("new", "problem", "own")
    edit(school.folder / FAMILY, old, new)
    said = school.assign("hw", ["own"], fails=True)
    assert words in said and said.count("\n") == 1 and not (school.folder / "out").exists()


@pytest.mark.usefixtures("untried")
def test_a_familys_words_and_answers_can_be_mended_but_not_its_numbers(school):
    school.run("new", "problem", "own")
    edit(school.folder / FAMILY, "prediction = x * w", "prediction = -x * w")
    school.assign("hw", ["own"])
    wrong = [each.answer for each in school.key().private["own"]]
    edit(school.folder / FAMILY, "prediction = -x * w", "prediction = x * w")
    edit(school.folder / FAMILY, "Find the weight", "Work out the weight")
    assert "Warning" not in school.assign("hw", ["own"])
    right = school.key()
    assert [each.answer for each in right.private["own"]] == [(w, -p) for w, p in wrong]
    assert "Work out the weight" in right.handout.table
    edit(school.folder / FAMILY, "rng.integers(5, 40)", "rng.integers(50, 90)")
    assert "now draws other numbers" in school.assign("hw", ["own"])
    assert school.key().handout.version == right.handout.version


@pytest.mark.usefixtures("untried")
def test_another_ta_and_a_new_term_each_get_the_old_term_whole(school, tmp_path):
    school.assign("hw", ["ridge_by_hand"], head='variants = 20\ncolumn = "One"', out="handouts")
    old, work = school.key(), school.solved("ana")
    rows = school.grade({"ana": work})
    assert "new folder" in school.run("archive", school.folder / "keys/copy", fails=True)
    kept = tmp_path / "terms/first"
    school.run("archive", kept, "--new-term")
    assert "new folder" in school.run("archive", kept, "--new-term", fails=True)
    assert not any((school.folder / name).exists() for name in ("gradebook.db", "autograded"))
    school.assign("hw", ["ridge_by_hand"], out="handouts")
    assert school.key().private != old.private

    download, school.folder = school.folder / "download", kept
    said = school.run("grade", "hw", download, "--out", kept / "graded")
    assert "0 new or changed" in said and read_rows(kept / "graded/grades.csv", "student") == rows
    assert (kept / ".gitignore").read_text() == "*\n" and (kept / "keys/hw.terms.json").exists()


@pytest.mark.parametrize("same_line", [False, True])
def test_a_pull_leaves_no_conflict_in_generated_files(tmp_path, same_line):
    def git(school, *arguments):
        who = ("-c", "user.name=Instructor", "-c", "user.email=i@example.org")
        done = subprocess.run(["git", *who, *arguments], cwd=school.folder, capture_output=True)
        return done.returncode

    def change(school, old, new):
        """Edit the master, store other outputs in it, release and commit."""
        path = school.folder / "solutions/extra/extra.ipynb"
        edit(path, old, new)
        notebook = json.loads(path.read_bytes())
        notebook["cells"][-1]["outputs"] = [
            {"output_type": "stream", "name": "stdout", "text": new}
        ]
        path.write_bytes(as_json(notebook))
        school.run("release")
        git(school, "add", "-A")
        git(school, "commit", "-m", new)

    upstream, own = School(tmp_path / "upstream", lessons=()), School(tmp_path / "own", lessons=())
    upstream.run("new", "exercise", "kept")
    shutil.copy(ROOT / ".gitignore", upstream.folder)
    table = upstream.folder / "helpers/checks/lessons/extra.json"
    table.parent.mkdir(parents=True)
    table.write_text("[]")
    git(upstream, "init")
    change(upstream, "Extra", "More")
    shutil.copytree(upstream.folder, own.folder, dirs_exist_ok=True)
    (own.folder / table.relative_to(upstream.folder)).write_text("[1]")
    change(own, "for each singular", "for every singular")
    table.unlink()
    change(upstream, *(("for each", "for any") if same_line else ("Your progress", "So far")))

    assert git(own, "pull", "--no-rebase", upstream.folder) == 1
    if same_line:
        assert "both edited solutions/extra/extra.ipynb" in own.run("release", fails=True)
        assert (own.folder / "solutions/extra/extra.ipynb").read_text().count("<<<<<<<") == 1
        return
    own.run("release")
    assert git(own, "commit", "-a", "--no-edit") == 0
    own.run("release", "--check")
    released = (own.folder / "notebooks/extra/extra.ipynb").read_text(encoding="utf-8")
    assert "for every singular" in released and "So far" in released
    assert "stream" in (own.folder / "solutions/extra/extra.ipynb").read_text(encoding="utf-8")


@pytest.mark.slow
def test_nbgraders_generate_neither_loses_a_release_nor_leaks_data(school):
    school.run("new", "challenge", "own")
    shutil.copy(ROOT / "solutions/02_l2/02_l2.ipynb", school.folder / "solutions/extra/more.ipynb")
    command = ["nbgrader", "generate_assignment", "extra", "--force"]
    assert subprocess.run(command, cwd=school.folder, capture_output=True).returncode == 0
    released = {path: path.read_bytes() for path in (school.folder / "notebooks/extra").iterdir()}
    assert {path.name for path in released} == {"extra.ipynb", "more.ipynb", "own_train.csv"}
    (school.folder / "gradebook.db").write_text("This is no database.")
    assert subprocess.run(command, cwd=school.folder, capture_output=True).returncode != 0
    assert released == {path: path.read_bytes() for path in released}
