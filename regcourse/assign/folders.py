"""What `assign` writes into its `--out` folder, and the guards on that folder."""

import contextlib
import filecmp
from collections.abc import Iterable, Iterator
from pathlib import Path

from regcourse.assign.course import Course
from regcourse.model.assignment import Key
from regcourse.model.cells import Cell, as_json, is_answer, is_code, name_of
from regcourse.model.errors import CourseError, Unreadable
from regcourse.model.files import digest, private_folder, write_all, write_whole
from regcourse.model.rubric import parts_of
from regcourse.notebooks.handouts import Copy, standalone_file, to_notebook
from regcourse.notebooks.provenance import unknown_version
from regcourse.notebooks.variants import key_for


def handout_files(
    key: Key, out: Path, solved: str | None, standalone: bool
) -> dict[Path, bytes | None]:
    """Each file's content, or None for a private file that an earlier run left there."""
    handout = key.handout
    cells = None if solved is None else _worked_copy(key_for(key, solved))
    public = {name: key.files[name] for name in handout.files}
    if standalone:
        content, public = standalone_file(handout, public, cells), {}
    else:
        content = as_json(to_notebook(handout, cells))
    files: dict[Path, bytes | None] = {out / f"{key.name}.ipynb": content}
    for name, path in key.files.items():
        there = out / name
        if name in public:
            files[there] = path.read_bytes()
        elif name not in handout.files and there.is_file() and not there.samefile(path):
            files |= {there: None} if filecmp.cmp(there, path, shallow=False) else {}
    return files


def _worked_copy(key: Key) -> list[Cell]:
    """With the model answers too, less their rubrics."""
    return [
        cell | {"source": parts_of(key.master[name_of(cell)])[0]}
        if is_answer(cell) and not is_code(cell)
        else cell
        for cell in key.solved
    ]


def require_fit(out: Path, key: Key, is_solved: bool) -> None:
    """Refuse to put answers beside a file to post, or to replace a handout of another key."""
    for path in sorted(out.glob("*.ipynb")):
        with contextlib.suppress(Unreadable, OSError):
            copy = Copy.read(path)
            if is_solved and _is_blank(copy, key):
                raise CourseError(f"{path} is a handout to post: give --solved another --out.")
            if path.stem == key.name and not is_solved and unknown_version(copy, key):
                raise CourseError(
                    f"{path} comes from a key that is not in keys/. Fetch the newest keys/ from "
                    "whoever set it. If no student of this term has that file, remove it."
                )
            if path.stem == key.name and not copy.name:
                raise CourseError(f"{path} is no handout, and would be lost: give another --out.")


def _is_blank(copy: Copy, key: Key) -> bool:
    answers = [cell["source"] for cell in copy.cells if is_answer(cell)]
    handout = copy.carried() or key.handout  # One with only written tasks carries none.
    given = {cell["source"] for cell in handout.cells}
    return bool(answers) and given.issuperset(answers)


def make_private(out: Path, course: Course) -> None:
    """Have git ignore the folder, unless that would hide the course itself."""
    for folder in (course.sources, course.released):
        if folder.is_relative_to(out.resolve()) or out.resolve().is_relative_to(folder):
            raise CourseError(f"This holds answers: give --out a folder of its own, not {out}.")
    private_folder(out)


@contextlib.contextmanager
def all_or_nothing(paths: Iterable[Path]) -> Iterator[None]:
    """Put these files back as they were if the block fails."""
    before = {path: _content(path) for path in paths}
    try:
        yield
    except BaseException:
        write_all({path: content for path, content in before.items() if _content(path) != content})
        raise


def _content(path: Path) -> bytes | None:
    return path.read_bytes() if path.is_file() else None


@contextlib.contextmanager
def keeping_earlier(folder: Path) -> Iterator[None]:
    """Save under `earlier/` each page that the block replaces: its exam may have been sat."""
    before = {path: path.read_bytes() for path in folder.glob("*.html")}
    run = digest(sorted(before))[:8]
    try:
        yield
    finally:
        for path, content in before.items():
            if path.read_bytes() != content:
                write_whole(folder / "earlier" / run / path.name, content)
