"""A course folder: its settings, its masters, and the keys of its homeworks."""

import contextlib
import importlib
import secrets
import sys
from collections.abc import Iterable
from fnmatch import fnmatch
from functools import cached_property
from pathlib import Path
from typing import Any

from jupyter_core.paths import jupyter_config_path
from nbgrader.api import Gradebook
from nbgrader.coursedir import CourseDirectory
from traitlets.config import Config
from traitlets.config.loader import PyFileConfigLoader

from regcourse.assign.generated import stock_generators
from regcourse.assign.masters import Master, make_key, master_cells, read_master
from regcourse.assign.tables import table_for
from regcourse.assign.task_files import Generator, blamed_on, declared_in
from regcourse.grade.connection import Limits
from regcourse.grade.sandbox import Sandbox, find_sandbox, refusal
from regcourse.grade.scratch import scratch_folder
from regcourse.lessons import notebooks_in
from regcourse.model.assignment import Handout, Key
from regcourse.model.errors import CourseError, Unreadable, listed
from regcourse.model.files import copy_files, private_folder, write_whole
from regcourse.model.keys import load_key
from regcourse.model.terms import load_terms
from regcourse.notebooks.handouts import Copy
from regcourse.notebooks.recognition import Recogniser

SETTINGS = "nbgrader_config.py"
KEYS = "keys"
# No homework can have this name.
SECRET = "secret.txt"


class Course:
    def __init__(self, directory: CourseDirectory, config: Config) -> None:
        self.directory, self.config = directory, config
        self.root = Path(directory.root)
        self.sources = self.root / directory.source_directory
        self.released = self.root / directory.release_directory
        self.masters = notebooks_in(self.sources)

    @classmethod
    def load(cls, root: Path) -> "Course":
        """As in nbgrader, the course's own settings win over those in Jupyter's folders."""
        root = root.resolve()
        if not (root / SETTINGS).is_file():
            raise CourseError(
                f"{root} has no {SETTINGS}. Run this at the top of the repository, or name that "
                "folder with --course."
            )
        sys.path.append(str(root))  # The settings may name a plugin that lies beside them.
        config = Config()
        for folder in [*map(Path, reversed(jupyter_config_path())), root]:
            if folder == root:
                config.CourseDirectory.root = str(root)
            if (folder / SETTINGS).is_file():
                with blamed_on(str(folder / SETTINGS)):
                    config.merge(PyFileConfigLoader(SETTINGS, str(folder)).load_config())
        if "helpers.course" in str(config):
            importlib.import_module("helpers.course")  # It says what to change, and stops.
        return cls(CourseDirectory(config=config), config)

    @property
    def homeworks(self) -> list[str]:
        return sorted(path.parent.name for path in (self.root / KEYS).glob("*/key.json"))

    @cached_property
    def recogniser(self) -> Recogniser:
        """One damaged master or key is no reason not to grade another."""
        cells = {}
        for name in [*self.masters, *self.homeworks]:
            with contextlib.suppress(CourseError):
                path = self.masters.get(name)
                cells[name] = master_cells(path) if path else self.key(name).handout.cells
        return Recogniser(cells)

    @cached_property
    def lessons(self) -> dict[str, Master]:
        return {name: self.master(name) for name in self.masters}

    def lessons_of(self, task: str) -> list[Master]:
        return [lesson for lesson in self.lessons.values() if task in lesson.tasks]

    @cached_property
    def own_generators(self) -> dict[str, Generator]:
        """The instructor's families and twists, whose files lie in any folder of the masters."""
        found: dict[str, Generator] = {}
        for folder in sorted(self.sources.glob("[!.]*/")):
            for name, task in declared_in(folder).items():
                if isinstance(task, Generator) and found.setdefault(name, task) is not task:
                    raise CourseError(f"Two folders of {self.sources} have {name}: rename one.")
        return found

    @cached_property
    def generators(self) -> dict[str, Generator]:
        every = stock_generators() | self.own_generators
        return {name: each for name, each in every.items() if not self.lessons_of(name)}

    def require_unique_ids(self) -> None:
        """A master's checks find their table by the task's id alone."""
        for task in (task for lesson in self.lessons.values() for task in lesson.declared):
            if len(names := [lesson.name for lesson in self.lessons_of(task)]) > 1:
                raise CourseError(
                    f"The id {task} is in both {names[0]} and {names[1]}: rename one."
                )

    def master(self, name: str) -> Master:
        if name not in self.masters:
            if name in self.homeworks:
                raise CourseError(f"{name} is a homework: give the name of a lesson.")
            known = ", ".join([*self.masters, *self.homeworks]) or "none"
            raise CourseError(
                f"{self.root} has no assignment {name}, only {known}. If somebody else set it, "
                f"fetch {KEYS}/ from them."
            )
        path = self.masters[name]
        return read_master(
            path, {n: p for n, p in self.beside(name).items() if p.suffix != ".ipynb"}
        )

    def beside(self, name: str) -> dict[str, Path]:
        """The data files and further notebooks in a master's folder."""
        folder, ignored = self.masters[name].parent, [*self.directory.ignore, ".*"]
        return {
            path.relative_to(folder).as_posix(): path
            for path in sorted(folder.rglob("*"))
            if path.is_file()
            and path != self.masters[name]
            and not any(
                fnmatch(part, each) for part in path.relative_to(folder).parts for each in ignored
            )
        }

    def key(self, name: str) -> Key:
        """The key to grade by. A homework's was saved by `assign`."""
        if name not in self.masters and name in self.homeworks:
            return load_key(self.key_folder(name))
        terms = load_terms(self.root, name) or {}
        return self.lesson_key(name, afresh=False).with_free(terms.get("free", []))

    def lesson_key(self, name: str, afresh: bool = True) -> Key:
        """Made from the master as it stands. Only what goes out to students need be `afresh`."""
        master, released = self.master(name), self.released / name / f"{name}.ipynb"
        earlier = None
        with contextlib.suppress(OSError, Unreadable):
            earlier = Copy.read(released).carried()
        return self.build(master, earlier, afresh)

    def build(self, master: Master, earlier: Handout | None, afresh: bool = True) -> Key:
        with scratch_folder() as folder, contextlib.chdir(folder):
            copy_files(master.files, folder)
            table = table_for(master, earlier, afresh)
        with contextlib.chdir(self.root):
            return make_key(master, table, self.config, earlier)

    def key_folder(self, name: str) -> Path:
        return self.root / KEYS / name

    def has_lost_key(self, name: str) -> bool:
        """Whether the gradebook knows this homework, while its key and the secret are gone."""
        url = self.directory.db_url
        if name in self.homeworks or (self.root / KEYS / SECRET).exists():
            return False
        if url.startswith("sqlite:///") and not Path(url.removeprefix("sqlite:///")).exists():
            return False
        with Gradebook(url, self.directory.course_id) as gradebook:
            return any(each.name == name and each.notebooks for each in gradebook.assignments)

    @cached_property
    def secret(self) -> bytes:
        """What every variant is drawn from. It is made once, and never leaves `keys/`."""
        path = private_folder(self.root / KEYS) / SECRET
        if not path.exists():
            if drawn := [name for name in self.homeworks if self.key(name).private]:
                raise CourseError(
                    f"{path} is missing, and {listed(drawn)} came from it. Put it back from your "
                    "backup."
                )
            write_whole(path, secrets.token_hex(32).encode())
            path.chmod(0o600)
        if not (secret := path.read_bytes().strip()):
            raise CourseError(f"{path} is empty: put it back from your backup, or remove it.")
        return secret

    def autograded(self, name: str, student: str) -> Path:
        folder = self.directory.format_path(self.directory.autograded_directory, student, name)
        return Path(folder) / f"{name}.ipynb"

    def _setting(self, name: str, default: Any) -> Any:
        return self.config.IsolatedExecute.get(name, self.config.Execute.get(name, default))

    @property
    def limits(self) -> Limits:
        timeout = self._setting("timeout", Limits.timeout)
        memory = self._setting("memory", Limits.memory)
        if not all(isinstance(each, int | float) and each > 0 for each in (timeout, memory)):
            raise CourseError(
                "c.Execute.timeout and c.IsolatedExecute.memory must be numbers above 0."
            )
        return Limits(timeout, memory)

    def sandbox(self, private: Iterable[Path] = (), no_isolation: object = False) -> Sandbox:
        """A sandbox that hides the course and these paths. Without one, nobody is graded."""
        if no_isolation is True:
            return Sandbox()
        sandbox = find_sandbox([*self.private_paths, *private])
        if not sandbox.name:
            raise refusal(sandbox.obstacle)
        return sandbox

    @property
    def private_paths(self) -> list[Path]:
        directory = self.directory
        names = (
            *(directory.source_directory, directory.submitted_directory, KEYS),
            *(directory.autograded_directory, directory.feedback_directory),
            *(directory.db_url.removeprefix("sqlite:///"), ".git", "tests"),
        )
        return [self.root, *(self.root / name for name in names)]
