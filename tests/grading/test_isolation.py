"""The guards, tried only on files and listeners that these tests make."""

import gc
import os
import socket
import subprocess
import sys
import warnings
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import psutil
import pytest

from regcourse.grade import connection, sandbox, submission
from regcourse.grade.connection import KernelLost, Limits
from regcourse.grade.launchers import FreshLauncher, new_launcher
from regcourse.grade.submission import grade_copy
from regcourse.model.assignment import Handout, Key
from regcourse.model.cells import new_cell
from regcourse.model.errors import CourseError, KernelError
from regcourse.notebooks.handouts import Copy
from tests.grading.classroom import Classroom, key_of, solved

pytestmark = pytest.mark.cold_judges
linux = pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's processes")


def launch(kind=new_launcher, setup="", box=None, **limits):
    key = Key(Handout("bare", [new_cell("code", setup, "setup", {})]))
    return closing(kind(key, Limits(**limits), box or sandbox.Sandbox()))


def run(kernel, source):
    return kernel.ask("run", source=source, role="added")


@pytest.fixture
def listener():
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        yield server


@pytest.fixture
def no_sandbox(refused_bubblewrap, monkeypatch):
    monkeypatch.setattr("nono_py.is_supported", lambda: False)


def curious_student(folder, listener):
    """A room with one student whose answer raises an error that quotes all that it could reach."""
    room = Classroom(folder)
    room.hand_in("honest", solved())
    (room.course / "keys").mkdir()
    (room.course / "keys/secret.txt").write_text("secret")
    probes = {
        "master": f"open({str(room.master)!r}).read()",
        "key": f"open({str(room.course / 'keys/secret.txt')!r}).read()",
        "gradebook": f"open({str(room.course / 'gradebook.db')!r}, 'r+b')",
        "classmate": f"open({str(room.source / 'honest/tiny.ipynb')!r}).read()",
        "network": f"socket.create_connection({listener.getsockname()}, 1)",
        "writing": f"open({str(room.course / 'planted')!r}, 'w')",
        "own": "open('mine', 'w').write('1')",
    }
    look = f"""import os, socket
reached = [name for name in os.environ if name == "COURSE_TEST_VALUE"]
for name, probe in {probes}.items():
    try:
        eval(probe)
        reached.append(name)
    except OSError:
        pass
raise ValueError(f"reached: {{' '.join(reached)}}.")"""
    room.hand_in("curious", solved().write(double=look))
    return room


def test_code_reaches_no_key_gradebook_classmate_or_network(
    each_sandbox, tmp_path, listener, monkeypatch
):
    monkeypatch.setenv("COURSE_TEST_VALUE", "1")
    room = curious_student(tmp_path, listener)
    assert room.grade()["honest"]["score"] == "7"
    assert "reached: own." in room.feedback("curious")
    assert f"runs in {sandbox.find_sandbox([]).name}." in room.said
    assert "not isolated" not in room.said and not (room.course / "planted").exists()
    with pytest.raises(BlockingIOError):
        listener.accept()


def test_with_no_sandbox_nobody_is_graded_unless_that_is_asked_for(no_sandbox, tmp_path, listener):
    """This also shows that each probe above succeeds when nothing stops it."""
    room = curious_student(tmp_path, listener)
    refusal = room.attempt()
    assert refusal.exit_code == 1 and not (room.out / "grades.csv").exists()
    for words in ("Permission denied", "neither Landlock", "apt install", "--no-isolation"):
        assert words in refusal.output
    room.grade("--no-isolation")
    assert "reached: master key gradebook classmate network writing own" in room.feedback("curious")
    assert room.said.count("not isolated") == 1 and "not isolated" in room.report()
    assert room.attempt().exit_code == 1


def test_on_windows_the_refusal_names_wsl(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    assert "wsl --install" in str(sandbox.refusal("there is none"))


@pytest.mark.slow
def test_nbgraders_own_command_refuses_too(refused_bubblewrap, tmp_path, monkeypatch):
    (tmp_path / "nono_py.py").write_text("def is_supported(): return False")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    room = Classroom(tmp_path)
    room.source = room.course / "submitted"
    room.hand_in("ana/tiny", solved())
    assert room.nbgrader("generate_assignment", "tiny", "--force").returncode == 0
    refusal = room.nbgrader("autograde", "tiny")
    assert refusal.returncode == 1 and "no_isolation = True" in refusal.stderr
    assert not room.autograded("ana").exists()
    room.configure("c.IsolatedExecute.no_isolation = True")
    assert room.nbgrader("autograde", "tiny").returncode == 0 and room.autograded("ana").exists()


@pytest.mark.parametrize("breach", ["read", "write in", "use the network"])
def test_a_sandbox_that_leaks_is_refused(bubblewrap, tmp_path, breach):
    (tmp_path / "keys").mkdir()
    (tmp_path / "empty").mkdir()
    (tmp_path / "keys/key.json").write_text("{}")
    box = sandbox.find_sandbox([tmp_path / "keys", tmp_path / "empty"])
    holes = {
        "read": ("--ro-bind", *[str(tmp_path / "keys")] * 2),
        "write in": ("--bind", *[str(tmp_path / "empty")] * 2),
        "use the network": ("--share-net",),
    }
    leaky = replace(box, command=(*box.command, *holes[breach]))
    with (
        launch(box=leaky) as launcher,
        pytest.raises(CourseError, match=f"it could {breach}"),
        launcher.kernel(),
    ):
        pass
    assert not list((tmp_path / "empty").iterdir())


def test_a_sandbox_that_guards_only_the_opening_of_files_is_refused(tmp_path):
    """As Landlock alone does on Linux 6.1."""
    guard = "import socket\ndef open(*_): raise PermissionError\nsocket.create_connection = open"
    with (
        launch(setup=guard, box=sandbox.Sandbox("a mock", private=(tmp_path,))) as launcher,
        pytest.raises(CourseError, match="it could stop the grader and empty a file"),
        launcher.kernel(),
    ):
        pass


def test_of_pythons_prefix_only_its_programs_are_shown(each_sandbox, tmp_path, monkeypatch):
    """nbgrader's exchange is by default under /usr/local, and a course may be its own venv."""
    names = ("lib/library", "share/nbgrader/exchange/inbound", "src/course", "graded/grades.csv")
    for name in names:
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).write_text(name)
    needed = sandbox._needed()
    assert not any(Path("/usr/local/share/nbgrader").is_relative_to(path) for path in needed)
    with monkeypatch.context() as patch:
        patch.setattr(sys, "prefix", str(tmp_path))
        needed += sandbox._needed()
    monkeypatch.setattr(sandbox, "_needed", lambda: needed)
    with launch(box=sandbox.find_sandbox([])) as launcher, launcher.kernel() as kernel:
        seen = [
            run(kernel, f"print(open('{tmp_path / name}').read())")["printed"] for name in names
        ]
    assert "".join(seen).split() == ["lib/library"]


def test_a_loss_that_landlock_may_have_caused_is_reviewed_even_if_no_error_shows(
    each_sandbox, tmp_path, monkeypatch
):
    hedged = """import multiprocessing
def double(x):
    try:
        with multiprocessing.Lock():
            return 2 * x
    except OSError:
        return x"""
    monkeypatch.setattr(submission, "_to_run_again", lambda *_: [])
    key, box = key_of("tiny"), sandbox.find_sandbox([])
    with closing(new_launcher(key, Limits(), box)) as launcher:
        unsure, unharmed = (
            grade_copy(key, Copy(work.cells, {}, None, None), launcher).result
            for work in (solved().write(double=hedged), solved().add("setup", hedged))
        )
    assert not unharmed.doubts
    if box.name == "Landlock":
        assert unsure.retry and "multiprocessing, which may have cost" in unsure.doubts[0]
    else:
        assert all(outcome.passed for outcome in unsure.tests.values()) and not unsure.doubts


def test_a_course_inside_a_folder_that_must_be_shown_is_still_hidden(
    each_sandbox, tmp_path, monkeypatch
):
    (tmp_path / "course/.venv").mkdir(parents=True)
    names = ("course/master", "course/.venv/library", "export.csv", "other")
    for name in names:
        (tmp_path / name).write_text(name)
    shown = [str(tmp_path), str(tmp_path / "course/.venv")]
    monkeypatch.setattr(sandbox, "user_packages", lambda: shown)
    box = sandbox.find_sandbox([tmp_path / "course", tmp_path / "export.csv"])
    with launch(box=box) as launcher, launcher.kernel() as kernel:
        seen = [
            run(kernel, f"print(open('{tmp_path / name}').read())")["printed"] for name in names
        ]
    assert "".join(seen).split() == ["course/.venv/library", "other"]


def test_nothing_of_one_student_is_left_for_the_next(each_sandbox):
    leave = (
        "import os, subprocess, numpy\nnumpy.left = 1\n"
        "refused = [os.system(f'touch {f}/left') for f in ('.', '..', '/tmp', '/dev/shm')]\n"
        "print(refused.count(0) > 1)"
    )
    linger = "subprocess.Popen(['sleep', '61.5'], start_new_session=True)"
    look = (
        "import os, numpy\nprint(hasattr(numpy, 'left'), "
        "[f for f in ('.', '..', '/tmp', '/dev/shm') if os.path.exists(f + '/left')])"
    )
    with launch(box=sandbox.find_sandbox([])) as launcher:
        for last in ("", linger):
            with launcher.kernel() as kernel:
                assert run(kernel, leave)["printed"] == "True\n"
                assert run(kernel, last).get("raised") is None
                sleepers = [p for p in psutil.Process().children(True) if p.name() == "sleep"]
            with launcher.kernel() as kernel:
                assert run(kernel, look)["printed"] == "False []\n"
        assert sleepers and all(not p.is_running() or p.status() == "zombie" for p in sleepers)


def test_the_kernel_of_macos_and_windows_has_limits_too(monkeypatch):
    monkeypatch.setattr(connection, "GRACE_SECONDS", 0)
    before = psutil.Process().children()
    with launch(FreshLauncher, memory=200) as launcher:
        with launcher.kernel() as kernel, pytest.raises(KernelLost, match="200 MB"):
            run(kernel, "import time\nheld = b'x' * 2**28\ntime.sleep(60)")
        with launcher.kernel() as kernel, pytest.raises(KernelLost, match="more than 1 s"):
            folder = run(kernel, "import os\nprint(os.getcwd(), end='')")["printed"]
            kernel.allow(1)
            run(kernel, "sum(iter(int, 1))")
    assert psutil.Process().children() == before
    assert folder != os.getcwd() and not Path(folder).exists()


@pytest.mark.parametrize("kind", [FreshLauncher, new_launcher])
def test_a_launcher_leaves_no_pipe_or_socket_open(kind):
    gc.collect()
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", ResourceWarning)
        with launch(kind) as launcher, launcher.kernel() as kernel:
            run(kernel, "1")
        with pytest.raises(KernelError, match="stopped"), launcher.kernel():
            pass
        with (
            launch(kind, "import absent") as broken,
            pytest.raises(KernelError, match="absent"),
            broken.kernel(),
        ):
            pass
        del launcher, kernel, broken
        gc.collect()
    assert [str(each.message) for each in caught if each.category is ResourceWarning] == []


@linux
def test_a_process_that_outlives_its_kernel_does_not_hold_up_grading(tmp_path, monkeypatch):
    monkeypatch.setattr(connection, "GRACE_SECONDS", 0)
    record = tmp_path / "pid"
    leave_orphan = f"""
import os, pathlib, time
if not os.fork():
    if pid := os.fork():
        pathlib.Path({str(record)!r}).write_text(str(pid))
    else:
        time.sleep(60)
    os._exit(0)
os.wait()
os._exit(0)
"""
    with (
        launch(FreshLauncher, timeout=2) as launcher,
        pytest.raises(KernelLost, match="more than 2 s"),
        launcher.kernel() as kernel,
    ):
        run(kernel, leave_orphan)
    orphan = psutil.Process(int(record.read_text()))
    assert orphan.status() == psutil.STATUS_SLEEPING
    orphan.kill()


def test_processes_and_files_are_limited(each_sandbox):
    with launch(box=sandbox.find_sandbox([])) as launcher:
        with launcher.kernel() as kernel:
            reply = run(kernel, "open('large', 'wb').write(bytes(2**26 + 2**20))")
            assert "too large" in reply["raised"]["message"]
        with launcher.kernel() as kernel, pytest.raises(KernelLost, match="32 processes"):
            run(kernel, "import os\nos.system('for n in $(seq 40); do sleep 20 & done; wait')")


def test_slow_added_cells_use_up_their_time_and_the_tests_still_run():
    work, key = solved().add("setup", "print('late')"), key_of("tiny")
    for _ in range(3):
        work.add("setup", "import time\ntime.sleep(60)")
    with closing(new_launcher(key, Limits(deadline=5), sandbox.Sandbox())) as launcher:
        with launcher.kernel():
            pass
        graded = grade_copy(key, Copy(work.cells, {}, None, None), launcher)
    assert "'late" not in str([cell.get("outputs") for cell in graded.notebook["cells"]])
    assert "left out" in " ".join(graded.result.notes)
    assert [outcome.status for outcome in graded.result.tests.values()] == ["passed"] * 3


def test_the_sandbox_starts_for_a_venv_of_a_linked_python(bubblewrap, tmp_path):
    linked = tmp_path / "local/bin/python3"
    linked.parent.mkdir(parents=True)
    linked.symlink_to(Path(sys.executable).resolve())
    subprocess.run([linked, "-m", "venv", "--without-pip", tmp_path / "env"], check=True)
    code = "from regcourse.grade.sandbox import find_sandbox as f; print(f([]).name)"
    environment = {"PYTHONPATH": os.pathsep.join(sys.path), "PATH": os.environ["PATH"]}
    said = subprocess.check_output([tmp_path / "env/bin/python", "-c", code], env=environment)
    assert said.strip() == b"bubblewrap"


@pytest.mark.parametrize("real", [False, True])
def test_no_kernel_lists_the_fonts_again(real):
    watch = (
        "import sys\nopened = []\n"
        "sys.addaudithook(lambda event, given: event == 'open' and opened.append(str(given[0])))\n"
        "import matplotlib.font_manager\n"
        "print(sum(name.endswith('.afm') for name in opened), any('fontlist' in n for n in opened))"
    )
    with launch(box=sandbox.find_sandbox([])) as launcher, launcher.kernel(real) as kernel:
        assert run(kernel, watch)["printed"] == "0 True\n"
