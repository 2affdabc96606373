"""What a student's own machine can do with a notebook: find it, check it and update it."""

import contextlib
import itertools
import os
import shlex
import shutil
import subprocess
import sysconfig
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path

from regcourse.grade.connection import Limits
from regcourse.grade.judge import Judge
from regcourse.grade.sandbox import for_own_code
from regcourse.grade.scratch import scratch_folder
from regcourse.model.assignment import Handout, Key
from regcourse.model.cells import as_json, is_code, is_written, new_cell
from regcourse.model.errors import Unreadable, listed
from regcourse.model.files import write_whole
from regcourse.model.result import Result
from regcourse.notebooks.handouts import Copy, packaged, read_handout
from regcourse.notebooks.merge import left_out, match, merge, troubles
from regcourse.notebooks.recognition import is_master, newest_handout, packaged_name
from regcourse.notebooks.standalone import bundle_for, data_in
from regcourse.notebooks.variants import redrawn, typed_ids

_NOT_OWN_WORK = {"solutions", "submitted", "autograded", "build", "tests"}


def notebooks_among(paths: tuple[Path, ...]) -> list[Path]:
    """The files named, and the lessons and homeworks at most three levels under the folders."""
    found = []
    for given in paths or [Path()]:
        inside = (path for depth in range(4) for path in given.glob("*/" * depth + "*.ipynb"))
        found += sorted(p for p in inside if _is_own_work(p, given)) if given.is_dir() else [given]
    if not found:
        raise Unreadable(
            "No lesson was found here. Go to your course's folder, or name a notebook."
        )
    return found


def _is_own_work(path: Path, folder: Path) -> bool:
    if any(
        part.startswith(".") or part in _NOT_OWN_WORK for part in path.relative_to(folder).parts
    ):
        return False
    with contextlib.suppress(Unreadable, OSError):
        copy = Copy.read(path)
        # A clone's notebooks/ holds the blank copies, though on Binder people work there.
        if "notebooks" in path.relative_to(folder).parts and (blank := copy.carried()):
            matching = match(copy, blank)
            return any(map(matching.is_own, matching.slots))
        return packaged_name(copy) is not None
    return path.stem in packaged()


@dataclass(frozen=True)
class Checked:
    """`troubles` are what `regcourse update` would mend."""

    handout: Handout
    result: Result
    troubles: list[str]

    @property
    def unfinished(self) -> list[str]:
        tasks = self.handout.tasks.values()
        return [task.id for task in tasks if self.result.status(task) not in ("passed", "written")]


def check(path: Path) -> Checked:
    """Grade the file as the TA will, but with the visible checks alone."""
    copy = Copy.read(path)
    handout = newest_handout(copy, path.name)
    with _judge(copy, handout, path.parent) as judge:
        return Checked(handout, judge.grade_copy(copy).result, troubles(copy, handout))


@contextlib.contextmanager
def _judge(copy: Copy, handout: Handout, beside: Path) -> Iterator[Judge]:
    data = _data(copy, handout, beside)
    with scratch_folder() as folder:
        key = Key(handout, files={name: folder / name for name in data})
        for name, file in key.files.items():
            write_whole(file, data[name])
        with contextlib.closing(Judge(key, Limits(), for_own_code())) as judge:
            yield judge


def _data(copy: Copy, handout: Handout, folder: Path) -> dict[str, bytes]:
    """The handout's data files, from the notebook if it carries them, and else from `folder`."""
    carried = data_in(copy.bundle or "") or {}
    return {
        name: carried[name] if name in carried else (folder / name).read_bytes()
        for name in handout.files
        if ".." not in name and not Path(name).anchor
        if name in carried or (folder / name).is_file()
    }


def needs_update(path: Path) -> bool:
    with contextlib.suppress(Unreadable, OSError):
        copy = Copy.read(path)
        return bool(troubles(copy, newest_handout(copy, path.name)))
    return False


class OtherAssignment(Unreadable):
    """The notebook is sound, but the handout is not its own."""


def update_command(path: Path) -> str:
    """The command that mends `path`, from any folder and with no environment active."""
    script = shutil.which("regcourse", path=sysconfig.get_path("scripts")) or "regcourse"
    words = [script, "update", str(path.resolve())]
    if os.name == "nt":
        return subprocess.list2cmdline(words)
    places = os.environ.get("PYTHONPATH")  # `make lab` finds the package by this.
    return shlex.join(["env", f"PYTHONPATH={places}", *words] if places else words)


def update(path: Path, source: Path | None = None, unsaved: bytes | None = None) -> list[str]:
    """Mend the file in place, after a backup. Return what was done, which may be nothing.

    `unsaved` is the notebook as an editor has it. It is then mended instead, and saved as the file.
    """
    copy = Copy.read(path, whole=True)
    if is_master(copy):
        raise Unreadable(f"{path.name} is a master, with solutions, and not a student's copy.")
    handout = _handout_from(source, copy, path) if source else newest_handout(copy, path.name)
    if unsaved is not None:
        source = _back_up(path)
        write_whole(path.resolve(), unsaved)
        copy = Copy.read(path, whole=True)
    done: list[str] = []
    if troubles(copy, handout):
        copy, set_aside = _with_best_copies(copy, handout, path.parent)
        notebook, done = merge(copy, handout, _bundle(copy, handout, path, source))
        # By this JupyterLab knows to bring an open notebook into line, with its unsaved typing.
        notebook["metadata"]["regcourse"]["updated"] = datetime.now(UTC).isoformat()
        done += [*set_aside, f"The backup is {_back_up(path).name}."]
        write_whole(path.resolve(), as_json(notebook))
    else:
        done += left_out(match(copy, handout))
    for name, content in _data(copy, handout, source.parent).items() if source else ():
        if copy.bundle is None and not (path.parent / name).exists():
            write_whole(path.parent / name, content)
            done.append(f"Copied the data file {name}.")
    return done


def _back_up(path: Path) -> Path:
    backups = (path.with_name(f"{path.name}.backup-{number}") for number in itertools.count(1))
    backup = next(each for each in backups if not each.exists())
    write_whole(backup, path.read_bytes())
    return backup


def _with_best_copies(copy: Copy, handout: Handout, beside: Path) -> tuple[Copy, list[str]]:
    """Where a copy of an answer replaces a better one above it, make it a cell that never runs."""
    matching, said = match(copy, handout), []
    rivals = {
        name: worked
        for name, slots in matching.copies.items()
        if name in handout.tasks and not is_written(handout.given[name])
        if len(worked := [s for s in slots if is_code(s.cell) and s in matching.slots]) > 1
    }
    if not rivals:
        return copy, []
    with _judge(copy, handout, beside) as judge:

        def passed(trial: Copy) -> set[str]:
            tests = judge.grade_copy(trial).result.tests
            return {name for name, outcome in tests.items() if outcome.passed}

        best = passed(copy)
        for name, slots in rivals.items():
            for lowest in reversed(range(1, len(slots))):
                lower = {id(slot.cell) for slot in slots[lowest:]}
                cells = [
                    new_cell("raw", c["source"], c["id"], c["metadata"]) if id(c) in lower else c
                    for c in copy.cells
                ]
                if (found := passed(trial := replace(copy, cells=cells))) > best:
                    copy, best = trial, found
                    said.append(
                        f"That copy of {name} passes more checks, so those below it are now Raw "
                        "cells, which do not run. Delete them once you are sure."
                    )
    return copy, list(dict.fromkeys(said))


def _bundle(copy: Copy, handout: Handout, path: Path, source: Path | None) -> str:
    """What keeps a standalone notebook so: the bundle made for this version, or else a new one."""
    newest = Copy.read(source) if source else copy
    if newest.bundle and data_in(newest.bundle) is not None and not newest.is_outdated(handout):
        return newest.bundle
    if copy.bundle is None:
        return ""
    data = _data(copy, handout, path.parent)
    return bundle_for(handout, data | (_data(newest, handout, source.parent) if source else {}))


def _handout_from(source: Path, copy: Copy, path: Path) -> Handout:
    handout = read_handout(source)
    name = packaged_name(copy, handout)
    if name != handout.name:
        raise OtherAssignment(
            f"{source.name} is {handout.name}, and {path.name} is {name or 'something else'}."
        )
    origin = copy.origin(name)
    if origin and handout.version in origin.replaces and origin.version not in handout.replaces:
        raise Unreadable(f"{source.name} is older than your notebook: fetch the newest handout.")
    student = next(iter(typed_ids(copy.cells)), "")
    has_numbers = origin and (student or not origin.is_personal)
    if origin and has_numbers and (changed := redrawn(origin, handout, student)):
        raise Unreadable(
            f"{source.name} would give you other numbers for {listed(changed)}. Keep your "
            "notebook as it is, and tell your instructor."
        )
    return handout
