"""Grades the one submission in Gradescope's folders: `python -m ...runner /autograder`."""

import json
import os
import subprocess
import sys
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path

from regcourse.grade.connection import Limits
from regcourse.grade.judge import Judge
from regcourse.grade.sandbox import Sandbox, find_sandbox
from regcourse.grade.scratch import scratch_folder
from regcourse.gradescope.results import Results, no_score, results_of
from regcourse.lms.intake import collect_one
from regcourse.model.cells import Cell
from regcourse.model.errors import CourseError
from regcourse.model.files import write_whole
from regcourse.model.keys import load_key
from regcourse.model.result import Result
from regcourse.model.student import Student
from regcourse.notebooks.recognition import Recogniser

KEY, SETTINGS = "key", "settings.json"
NOBODY = 65534
# Gradescope gives 0 to an autograder that takes ten minutes.
DEADLINE_SECONDS = 420
_UNFINISHED = "The autograder stopped before it had a score. Submit again, or tell your TA."


@dataclass(frozen=True)
class Settings:
    """`assignments` has the public cells of each one that a student might hand in by mistake."""

    timeout: float
    memory: int
    show: str
    any_id: bool
    no_isolation: bool
    assignments: dict[str, list[Cell]]


def _isolation(root: Path, settings: Settings) -> Sandbox:
    """A sandbox, or with --no-isolation at least a user to whom `root` is closed."""
    sandbox = find_sandbox([root / "source", root])
    if sandbox.name:
        return sandbox
    if not settings.no_isolation:
        raise CourseError(
            f"Students' code cannot be isolated in this container: {sandbox.obstacle}. To run it "
            "as the user nobody, who cannot read the key but can use the network, make the zip "
            "again with --no-isolation."
        )
    if os.geteuid() == 0:
        os.chown(root, 0, 0)
        root.chmod(0o700)
        other = Sandbox(user=NOBODY)
        trial = [sys.executable, "-Sc", f"import os; assert not os.access({str(root)!r}, os.X_OK)"]
        with suppress(OSError, subprocess.CalledProcessError):
            subprocess.run(trial, cwd="/", check=True, **other.identity)
            return other
    raise CourseError(
        f"The key cannot be kept from students' code: {sys.executable} cannot be run as the user "
        "nobody. Run setup.sh first, and this script as root."
    )


def _ids(root: Path) -> list[str]:
    """The student numbers and addresses of whoever handed in, a group's members included."""
    path = root / "submission_metadata.json"
    users = json.loads(path.read_bytes()).get("users") if path.exists() else None
    return [str(user[kind]) for user in users or () for kind in ("email", "sid") if user.get(kind)]


def _write(root: Path, results: Results) -> None:
    write_whole(root / "results" / "results.json", json.dumps(results).encode())


def _grade(folder: Path, judge: Judge, settings: Settings, ids: list[str]) -> Result:
    with scratch_folder() as unpacked:
        work = collect_one(folder, unpacked)
        if work.problem:
            return Result(problem=work.problem)
        owner = Student(aliases=tuple(ids), other_ids="unchecked" if settings.any_id else "replace")
        result = judge.grade(work.paths, Recogniser(settings.assignments), owner).result
    result.notes += work.notes
    return result


def run(root: Path, only_the_master: bool) -> None:
    if not only_the_master:
        _write(root, no_score(_UNFINISHED))
    key = load_key(root / "source" / KEY)
    settings = Settings(**json.loads((root / "source" / SETTINGS).read_bytes()))
    sandbox = _isolation(root, settings)
    print(f"Students' code runs {f'in {sandbox.name}' if sandbox.name else 'as the user nobody'}.")
    limits = Limits(settings.timeout, settings.memory, min(10 * settings.timeout, DEADLINE_SECONDS))
    with closing(Judge(key, limits, sandbox)) as judge:
        if only_the_master:
            return judge.try_master()
        ids = _ids(root)
        result = _grade(root / "submission", judge, settings, ids)
    _write(root, results_of(key.handout, result, [] if settings.any_id else ids, settings.show))


if __name__ == "__main__":
    try:
        run(Path(sys.argv[1]), "--try-master" in sys.argv)
    except CourseError as error:
        sys.exit(str(error))
