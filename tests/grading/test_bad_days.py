"""No one file stops a class, and no student pays for the grader's own troubles."""

import json
import os
import signal
import subprocess
import sys
import time

import psutil
import pytest

from regcourse.grade.judge import Judge
from tests.grading.classroom import GRADE, Classroom, solved

linux = pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's limits and signals")


def run(room, limit="", **variables):
    command = ["bash", "-c", f'{limit}\nexec "$@"', "-", *GRADE, *room.arguments()]
    return subprocess.run(command, capture_output=True, env=os.environ | variables)


def with_outputs(lines):
    output = {"output_type": "stream", "name": "stdout", "text": lines}
    notebook = solved().change("figure", outputs=[output]).notebook
    return json.dumps(notebook, ensure_ascii=False).encode()


@linux
@pytest.mark.slow
def test_huge_files_are_refused_or_graded_under_a_cap_of_1500_mb(tmp_path):
    room = Classroom(tmp_path)
    room.hand_in("cells", b'{"cells": [' + b'{"cell_type":"raw"},' * 3_000_000 + b"{}]}")
    room.hand_in("objects", b'{"cells": [' + b"{}," * 20_000_000 + b"{}]}")
    room.hand_in("wide", with_outputs(["x" * 180_000_000 + "😀"]))
    room.hand_in("lines", with_outputs(["[a, {\n"] * 3_000_000))
    room.hand_in("code", solved().add("setup", "[" + "1," * 400_000 + "]"))
    outcome = run(room, "ulimit -v 1500000")
    assert outcome.returncode == 0, outcome.stderr
    rows = room.rows()
    assert [rows[name]["score"] for name in ("wide", "lines", "code")] == ["7"] * 3
    assert "2,000 cells" in rows["cells"]["note"] and "1,000,000 items" in rows["objects"]["note"]


@linux
def test_when_the_graders_own_write_fails_the_run_stops_and_scores_stand(tmp_path):
    room = Classroom(tmp_path)
    room.hand_in("ana", with_outputs(["x" * 2_000_000]))
    before = room.grade()
    outcome = run(room, "ulimit -f 1000")
    assert outcome.returncode == 1 and b"too large" in outcome.stderr
    assert b"Traceback" not in outcome.stderr
    assert room.rows() == before == room.grade() and "(0 new" in room.said


def test_a_fault_in_the_grader_costs_no_score_and_is_tried_again(tmp_path, monkeypatch):
    room = Classroom(tmp_path)
    room.hand_in("ana", solved())
    room.grade()
    room.configure("c.Execute.timeout = 31")
    with monkeypatch.context() as patch:
        patch.setattr(Judge, "grade", lambda *_: 1 / 0)
        row = room.grade()["ana"]
    assert (row["score"], row["status"]) == ("7", "review") and "will try again" in row["note"]
    assert room.grade()["ana"]["status"] == "graded"


@linux
def test_a_console_that_cannot_spell_a_name(tmp_path):
    room = Classroom(tmp_path)
    room.hand_in("Żółć", b"")
    outcome = run(room, PYTHONIOENCODING="cp1252")
    assert (outcome.returncode, outcome.stderr) == (0, b"") and "Żółć" in room.rows()


def test_a_loss_that_the_machine_may_have_caused_is_tried_again(tmp_path):
    room = Classroom(tmp_path)
    room.hand_in("needs-a-package", solved().write(double="from absent import double"))
    room.hand_in("wrong", solved().write(double="def double(x):\n    return x"))
    room.grade()
    rows = room.grade()
    assert "(1 new or changed, 1 as before)" in room.said
    assert rows["needs-a-package"]["status"] == "review"
    assert "No module named 'absent'" in rows["needs-a-package"]["note"]


@linux
@pytest.mark.slow
def test_being_suspended_costs_nothing_and_a_kill_leaves_nothing_behind(tmp_path):
    room, temporary = Classroom(tmp_path, settings="c.Execute.timeout = 3"), tmp_path / "tmp"
    temporary.mkdir()
    slow = "import subprocess\ndef triple(x):\n    subprocess.run(['sleep', '0.5'])\n    return 3*x"
    room.hand_in("ana", solved().write(triple=slow))

    def once_it_sleeps():
        process = psutil.Popen(
            [*GRADE, *room.arguments()], env=os.environ | {"TMPDIR": str(temporary)}
        )
        while not any(
            each.info["name"] == "sleep" and process in each.parents()
            for each in psutil.process_iter(["name"])
        ):
            assert process.poll() is None
            time.sleep(0.05)
        return process

    process = once_it_sleeps()
    process.kill()
    process.wait()
    assert list(temporary.rglob("tiny.ipynb"))
    process = once_it_sleeps()
    family = [
        process,
        *(each for each in process.children(recursive=True) if each.name() != "sleep"),
    ]
    for signum in (signal.SIGSTOP, signal.SIGCONT):
        for each in family:
            each.send_signal(signum)
        time.sleep(6 * (signum == signal.SIGSTOP))
    assert process.wait() == 0
    assert [room.rows()["ana"][column] for column in ("score", "status", "note")] == [
        "7",
        "graded",
        "",
    ]
    assert list(temporary.iterdir()) == []


def test_a_late_policy_in_jupyters_own_folder_applies(tmp_path, monkeypatch):
    room = Classroom(tmp_path)
    (tmp_path / "nbgrader_config.py").write_text("c.LateSubmissionPlugin.penalty_method = 'zero'")
    monkeypatch.setenv("JUPYTER_CONFIG_DIR", str(tmp_path))
    for name, stamp in {"late": "2026-02-04 16:00:00 UTC", "unclear": "last Tuesday"}.items():
        room.hand_in(name, {"tiny.ipynb": solved(), "timestamp.txt": stamp.encode()})
    with room.gradebook() as gradebook:
        gradebook.update_or_create_assignment("tiny", duedate="2026-01-30 16:00:00 UTC")
    rows = room.grade()
    assert (rows["late"]["score"], rows["unclear"]["status"]) == ("0", "review")
