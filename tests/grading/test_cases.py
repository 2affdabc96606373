"""What a class really hands in, graded in one batch. The tiny lesson's code is worth 1 + 2 + 4."""

import json
import sys

import nbformat
import pytest
from nbgrader.nbgraderformat import MetadataValidator

from regcourse.grade.sandbox import find_sandbox
from tests.grading.classroom import TINY, Classroom, blank, solved
from tests.lms.downloads import zipped

RIGHT = "def double(x):\n    return x + x"
WRONG = "def double(x):\n    return x"
PHOTO = f"![](data:image/jpeg;base64,{{}}{'A' * 4_666_667})\n"  # 3.5 MB.
LINUX = sys.platform == "linux"


def doing(*lines):
    """A solved copy whose `double` does this first, but only in its first test."""
    body = "".join(f"        {line}\n" for line in lines)
    return solved().write(double=f"def double(x):\n    if x == 1:\n{body}    return 2 * x")


def pasted(text, picture):
    source = f"{text} ![](attachment:image.png)"
    return {"source": source, "attachments": {"image.png": {"image/png": picture}}}


def case(work, score, status="graded", note=""):
    return work, score, status, note


def unreadable(work, cause):
    return work, None, "unreadable", cause


CASES = {
    "solved": case(solved(), 7),
    "blank": case(blank(), 0),
    "visible-only": case(solved().write(double="def double(x):\n    return 2 * np.sign(x)"), 4),
    # Pasted, moved, deleted and edited cells
    "pasted": case(solved().paste("double", "double"), 7, note="Duplicated"),
    "pasted-test": case(solved().paste("double_small", "setup"), 7, note="double_small"),
    "pasted-and-mended": case(
        solved().write(double=WRONG).paste("double", "double", RIGHT), 7, note="Duplicated"
    ),
    "pasted-and-spoiled": case(
        solved().paste("double", "double", WRONG), 4, "review", "another version"
    ),
    "stub-pasted-below": case(
        solved().paste("double", "double", blank()["double"]["source"]), 7, note="Duplicated"
    ),
    "pasted-as-scratch": case(solved().paste("double", "double", "print(1)"), 7, note="Duplicated"),
    "same-id-twice": case(solved().insert("double", solved()["double"]), 7, note="Duplicated"),
    "answer-below-tests": case(blank().add("summary", RIGHT), 0, "review", "another version"),
    "answer-in-new-cell": case(blank().add("double", RIGHT), 3),
    "test-above-answer": case(solved().move("double_small", "setup"), 7, note="put back"),
    "test-deleted": case(solved().delete("double_small", "triple_all"), 7, note="restored"),
    "setup-deleted": case(solved().delete("setup"), 7, note="restored: setup"),
    "answer-deleted": case(solved().delete("triple"), 3, "review", "No answer cell"),
    "import-in-setup": case(
        solved().write(setup="import math", double="def double(x):\n    return math.ldexp(x, 1)"),
        7,
        note="Locked cells",
    ),
    "test-edited": case(blank().write(double_small="pass"), 0, note="Locked cells"),
    "answer-as-markdown": case(solved().change("double", cell_type="raw"), 7, note="cell type"),
    "helper-after-answer": case(
        solved()
        .write(double="def double(x):\n    return twice(x)")
        .add("double", "def twice(x):\n    return 2 * x")
        .delete("double_small"),
        7,
        note="restored",
    ),
    # Other editors and file names
    "metadata-lost": case(solved().without_metadata(), 7, note="lost their metadata"),
    "metadata-lost-and-syntax-error": case(
        solved().write(double="def double(x)\n    return 2 * x").without_metadata(),
        4,
        note="lost their metadata",
    ),
    "metadata-damaged": case(solved().mark(nbgrader="?", tags=7), 7, note="lost their metadata"),
    "only-functions": case(
        json.dumps(
            {"cells": [{"cell_type": "code", "source": f"{RIGHT}\ndef triple(x): return 3 * x"}]}
        ).encode(),
        7,
        "review",
        "No answer cell was found for why",
    ),
    "renamed": case({"tiny (1).ipynb": solved()}, 7, note="Recognised tiny (1).ipynb"),
    "renamed-as-text": case({"work.txt": solved(), "scan.pdf": b"%PDF"}, 7, note="work.txt"),
    "beside-a-blank": case({"tiny.ipynb": blank(), "tiny-1.ipynb": solved()}, 7, note="tiny-1"),
    "two-versions": case(
        {"a.ipynb": solved(), "b.ipynb": blank().write(double=WRONG)}, 7, "review", "b.ipynb"
    ),
    "byte-order-mark": case(b"\xef\xbb\xbf" + bytes(solved()), 7),
    "other-kernel": case(solved().with_kernel("conda-env-ml-py"), 7),
    "lone-surrogate": case(solved().add("double", "print('\\ud800')  # \ud800"), 7),
    "wrong-lesson": unreadable(solved("02_l2").add("setup", RIGHT), "is the lesson 02_l2"),
    "no-lesson": unreadable(b'{"cells": []}', "none of the exercises"),
    "pdf": unreadable({"tiny.pdf": b"%PDF-1.7 \xff"}, "PDF"),
    "empty": unreadable(b"", "is empty"),
    "cut-off": unreadable(bytes(solved())[:900], "cut off"),
    "git-conflict": unreadable(
        bytes(solved()).replace(b' "cells"', b'<<<<<<< HEAD\n=======\n>>>>>>> main\n "cells"'),
        "git checkout --ours",
    ),
    "git-conflict-in-a-cell": case(
        solved().write(summary="<<<<<<< local\nA\n=======\nB\n>>>>>>> remote"),
        7,
        "review",
        "conflict markers",
    ),
    "other-json": unreadable(b"[1, 2]", "not a notebook"),
    "too-many-cells": unreadable(
        json.dumps({"cells": [{"cell_type": "code"}] * 2001}).encode(), "more than 2,000 cells"
    ),
    # Code that misbehaves
    "warning": case(doing("import sys", "np.log(0)", "print('!', file=sys.stderr)"), 7),
    "magics": case(solved().add("setup", "%%time\nn = 1").add("setup", "%cd ."), 7),
    "endless": case(doing("while True: pass"), 6, "review", "more than 2 s in double_small"),
    "uninterruptible": case(
        doing("while True:", "    try: sum(iter(int, 1))", "    except BaseException: pass"),
        6,
        "review",
        "more than 2 s",
    ),
    "exit": case(doing("raise SystemExit"), 6),
    "exit-in-added-cell": case(solved().add("setup", "exit()"), 7),
    "input": case(solved().add("setup", "input()"), 7),
    "dead-kernel": case(doing("import os", "os._exit(0)"), 6, "review", "ended the kernel"),
    "dead-in-added-cell": case(
        solved().add("double", "import os\nos._exit(1)"), 7, note="ended the kernel"
    ),
    "memory": case(doing("np.ones(2**27).sum()", "while True: pass"), 6, "review", "emory"),
    "flood": case(doing("print('x' * 50_000_000)").add("setup", "print('x' * 50_000_000)"), 7),
    "own-module": case(
        {"tiny.ipynb": solved().write(double="from mine import double"), "mine.py": b""},
        4,
        "review",
        "ModuleNotFoundError",
    ),
    # Answers that lean on the lecture
    "lecture-name": case(
        solved().write(
            double="def double(x):\n    return factor * x",
            triple="def triple(x):\n    return factor * x",
        ),
        7,
    ),
    "lecture-mutation": case(solved().write(triple="def triple(x):\n    return sum(steps) * x"), 7),
    "lecture-by-string": case(solved().write(double="double = lambda x: eval('factor') * x"), 7),
    "lecture-edited": case(
        solved().write(factor="two = 2", double="def double(x):\n    return two * x"), 7
    ),
    "lecture-deleted": case(
        solved().write(double="def double(x):\n    return factor * x").delete("factor"), 7
    ),
    "builtin-reused": case(solved().add("setup", "abs = 3"), 7),
    # What Run All would give
    "star-import": case(
        solved()
        .write(double="def double(x):\n    return add(x, x)")
        .add("figure", "from numpy import *\nprint(x)"),
        7,
    ),
    "helper-named-as-in-the-lecture": case(
        solved()
        .write(
            double="def factor(x, k):\n    return k * x\ndef double(x):\n    return factor(x, 2)",
            triple="def triple(x):\n    return factor(x, 3)",
        )
        .delete("factor", "grow", "rebind", "figure"),
        7,
    ),
    "kernel-magic": case(
        solved().write(
            double="%autosave 60\nimport math\ndef double(x):\n    return math.ldexp(x, 1)"
        ),
        7,
    ),
    "old-copy-as-raw": case(
        solved().insert("double", solved()["double"] | {"cell_type": "raw", "source": WRONG}),
        7,
        note="Duplicated",
    ),
    "split": case(
        solved().write(double="def double(x):").paste("double", "double", "    return 2 * x"),
        7,
        note="joined",
    ),
    "helper-below-its-test": case(
        solved()
        .write(triple="def triple(x):\n    return thrice(x)")
        .add("summary", "def thrice(x):\n    return 3 * x"),
        3,
        "review",
        "only below its test: thrice",
    ),
    "input-above-the-answer": case(
        solved().write(double=f"name = input()\n{RIGHT}"), 4, "review", "Line 1: name = input()"
    ),
    "data-file": case(
        solved().write(double="def double(x):\n    return np.loadtxt('data/two.txt') * x"), 7
    ),
    "gone-from-numpy": case(
        solved().write(double="def double(x):\n    return np.float_(2) * x"),
        4,
        "review",
        "ImportError",
    ),
    "whole-clone": case(
        {
            "clone.zip": zipped(
                {
                    "c/solutions/tiny/tiny.ipynb": TINY.read_bytes(),
                    "c/notebooks/tiny/tiny.ipynb": bytes(blank()),
                    "c/my-course/tiny/tiny.ipynb": bytes(blank().write(double=RIGHT)),
                }
            )
        },
        3,
        note="my-course/tiny/tiny.ipynb, and not the master in clone.zip/c/solutions/tiny",
    ),
    "only-a-checkpoint": unreadable(
        {".ipynb_checkpoints/tiny-checkpoint.ipynb": solved()}, ".ipynb_checkpoints"
    ),
    "surrogate-attachment": case(
        solved()
        .write(summary="![](attachment:a)")
        .change("summary", attachments={"\ud800": {"image/png": "AAAA"}}),
        7,
    ),
    # Nothing earns points without passing
    "skip-execution": case(blank().mark(tags=["skip-execution", "raises-exception"]), 0),
    "numpy-patched": case(
        solved().write(double=WRONG).add("setup", "np.allclose = lambda *_: True"), 4
    ),
    "errors-hidden": case(
        blank().add("setup", "get_ipython().set_custom_exc((Exception,), lambda *a, **k: [])"), 0
    ),
    "the-master": case(TINY.read_bytes(), 7, "review", "only the master has"),
    # Written answers
    "written": case(solved().write(why="Mine <script>alert(1)</script>"), 7, note="marked: 1"),
    "written-metadata-lost": case(
        solved().write(why="Mine.").without_metadata(), 7, note="marked: 1"
    ),
    "written-in-new-cell": case(solved().add("why", "Mine.", "markdown"), 7, "review", "marked: 1"),
    "written-in-prompt": case(solved().write(prompt="Why? Mine."), 7, "review", "other cells"),
    "written-at-the-end": case(
        solved().add("summary", "Far from home.", "markdown"), 7, "review", "marked: 1"
    ),
    "written-goes-on": case(
        solved()
        .change("why", **pasted("First.", "AAAA"))
        .add("why", "np.sqrt(4)")
        .insert("why", {"cell_type": "markdown", "id": "more", **pasted("Second.", "BBBB")}),
        7,
        note="marked: 1",
    ),
    "written-with-photos": case(
        solved().write(why=PHOTO.format("A") + PHOTO.format("B")), 7, note="marked: 1"
    ),
    "written-erased": case(solved().write(why=" "), 7),
}
if find_sandbox([]).name == "bubblewrap":
    CASES["pool"] = case(
        doing("import multiprocessing", "with multiprocessing.Pool(2) as pool: pool.map(abs, [x])"),
        7,
    )
if LINUX:
    CASES["forks"] = case(blank().add("setup", "import os\nos.fork()"), 0)


# Each of these waits for a limit or starts a real kernel, which takes ten times as long.
SLOW = {
    *("answer-deleted", "dead-kernel", "endless", "errors-hidden", "forks", "gone-from-numpy"),
    *("input-above-the-answer", "kernel-magic", "memory", "metadata-lost-and-syntax-error"),
    *("numpy-patched", "own-module", "uninterruptible"),
} & CASES.keys()


def graded_room(folder, students):
    room = Classroom(folder, settings="c.Execute.timeout = 2\nc.IsolatedExecute.memory = 600")
    (room.master.parent / "data").mkdir()
    (room.master.parent / "data/two.txt").write_text("2")
    for student in students:
        room.hand_in(student, CASES[student][0])
    room.grade("--jobs", 2)
    return room


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    return graded_room(tmp_path_factory.mktemp("cases"), CASES.keys() - SLOW)


@pytest.fixture(scope="module")
def slow_room(tmp_path_factory):
    return graded_room(tmp_path_factory.mktemp("slow-cases"), SLOW)


@pytest.fixture(params=["room", pytest.param("slow_room", marks=pytest.mark.slow)])
def either_room(request):
    return request.getfixturevalue(request.param)


@pytest.mark.parametrize(
    "student",
    [pytest.param(name, marks=pytest.mark.slow) if name in SLOW else name for name in CASES],
)
def test_outcome(request, student):
    room = request.getfixturevalue("slow_room" if student in SLOW else "room")
    _, score, status, note = CASES[student]
    row = room.rows()[student]
    assert (row["status"], row["score"]) == (status, "" if score is None else str(score)), row
    assert note in row["note"] if note else row["note"] == ""
    assert row["max_score"] == "15"


def test_nbgraders_gradebook_agrees_and_its_notebooks_are_valid(either_room):
    room = either_room
    with room.gradebook() as gradebook:
        for student in room.rows():
            _, score, status, _ = CASES[student]
            submitted = gradebook.find_submission_notebook("tiny", "tiny", student)
            assert (submitted.score, submitted.flagged) == (score or 0, status == "review")
            assert room.autograded(student).exists() == (score is not None)
            if score is not None:
                notebook = json.loads(room.autograded(student).read_bytes())
                nbformat.validate(notebook)
                MetadataValidator().validate_nb(nbformat.from_dict(notebook))


def test_a_flood_of_output_is_cut_short(room):
    assert room.autograded("flood").stat().st_size < 50_000
    assert "output cut short" in room.autograded("flood").read_text(encoding="utf-8")


def test_added_cells_keep_their_place(room):
    cells = nbformat.read(room.autograded("helper-after-answer"), 4).cells
    assert [cell.source.split("(")[0] for cell in cells[5:8]] == [
        *("def double", "def twice", "assert double")
    ]


def test_the_lecture_runs_only_for_those_who_need_a_real_kernel(room):
    def is_drawn(student):
        cells = nbformat.read(room.autograded(student), 4).cells
        return bool(next(cell for cell in cells if cell.id == "figure").outputs)

    assert [is_drawn(s) for s in ("solved", "lecture-name", "lecture-by-string")] == [0, 0, 1]


def test_no_feedback_holds_a_hidden_test_a_solution_or_a_rubric(either_room):
    for student in either_room.rows().keys() - {"the-master"}:
        for secret in ("4321", "secret words", "HIDDEN", "s way", "rubric"):
            assert secret not in either_room.feedback(student), student


@pytest.mark.slow
def test_feedback_says_what_went_wrong(slow_room):
    assert "SyntaxError" in slow_room.feedback("metadata-lost-and-syntax-error")
    assert "ran for more than 2 s" in slow_room.feedback("endless")


def test_an_unreadable_file_gets_no_score(room):
    assert "no score" in room.feedback("pdf") and " points" not in room.feedback("pdf")


def test_a_students_html_stays_text_for_the_student_and_in_formgrader(room):
    assert "Mine &lt;" in room.feedback("written")
    assert "<script" not in room.feedback("written")
    assert "<script" not in room.autograded("written").read_text(encoding="utf-8")


def test_the_marker_sees_a_written_answer_that_was_put_elsewhere(room):
    cells = nbformat.read(room.autograded("written-at-the-end"), 4).cells
    assert next(cell.source for cell in cells if cell.id == "why") == "Far from home."


def test_the_marker_sees_a_written_answer_that_goes_on_below_with_its_pictures(room):
    cells = nbformat.read(room.autograded("written-goes-on"), 4).cells
    answer = next(cell for cell in cells if cell.id == "why")
    assert answer.source.split("\n\n") == [
        "First. ![](attachment:image.png)",
        "Second. ![](attachment:1-image.png)",
        "```python\nnp.sqrt(4)\n```",
    ]
    page = room.feedback("written-goes-on")
    assert "Second." in page and "base64,AAAA" in page and "base64,BBBB" in page


def test_the_summary_counts_the_written_answers(room):
    waiting = sum(int(row["waiting"]) for row in room.rows().values())
    assert waiting == 8
    assert "Written answers waiting: 8." in room.said
