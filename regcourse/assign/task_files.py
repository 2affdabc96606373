"""Loads the tasks' files that lie beside a master."""

import contextlib
import importlib
import re
import sys
import traceback
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType

from helpers.checks.authoring import Exercise, Question, Written
from helpers.problems import Family
from regcourse.assign.twists import Twist
from regcourse.model.errors import CourseError
from regcourse.model.files import digest

Declared = Exercise | Question | Written
# These need no cells in a master.
Generator = Family | Twist

_DECLARES = re.compile(rb"^TASK\b", re.MULTILINE)


@contextlib.contextmanager
def blamed_on(place: str, when: str = "") -> Iterator[None]:
    """Turn what an author's code raises into a sentence."""
    try:
        yield
    except CourseError:
        raise
    except Exception as error:
        lines = [
            f.lineno
            for f in traceback.extract_tb(error.__traceback__)
            if f.filename.endswith(place)
        ]
        where = f"{place}, line {lines[-1]}" if lines else place
        raised = f"{type(error).__name__}{when}: {error}"
        raise CourseError(f"Mend {where}, which raises {raised}") from error


def declared_in(folder: Path) -> dict[str, Declared | Generator]:
    """The folder is imported as a package, so that its files can share `from ._shared import`."""
    package = f"regcourse_tasks_{digest(str(folder))[:8]}"
    for name in [name for name in sys.modules if name.partition(".")[0] == package]:
        del sys.modules[name]
    sys.modules[package] = ModuleType(package)
    sys.modules[package].__path__ = [str(folder)]
    importlib.invalidate_caches()
    declared: dict[str, Declared | Generator] = {}
    origins: dict[str, str] = {}
    for path in sorted(path for path in folder.glob("*.py") if _DECLARES.search(path.read_bytes())):
        with blamed_on(path.name), _without_bytecode():
            task = importlib.import_module(f"{package}.{path.stem}").TASK
        if not isinstance(task, Declared | Generator):
            raise CourseError(f"Make TASK in {path.name} a task, such as `regcourse new` writes.")
        name = task.id if isinstance(task, Generator) else task.name
        if origins.setdefault(name, path.name) != path.name:
            raise CourseError(f"{origins[name]} and {path.name} share the id {name}: rename one.")
        declared[name] = task
    return declared


@contextlib.contextmanager
def _without_bytecode() -> Iterator[None]:
    """Cached bytecode would hide an edit made within the same second."""
    before, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    try:
        yield
    finally:
        sys.dont_write_bytecode = before
