"""The tables of checks: each exercise's inputs, expected values, hints and known mistakes.

A handout brings its own table, and a master reads that of its released handout. A table
holds numbers and sentences, so a student who reads it finds no answer to copy.
"""

import base64
import contextlib
import json
import pkgutil
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path
from typing import Any, Literal

import numpy as np

from helpers.checks.packing import UPGRADE, HandoutError, unpack
from helpers.checks.verdicts import NotAttempted

Kind = Literal["coding", "concept", "written", "problem"]

FORM_JUDGE = "helpers.checks.forms:judge_form"
# Stored handouts and keys name their judges by path. Map each path of old to today's.
MOVED_JUDGES = {"helpers.checks.questions:judge_choice": "helpers.checks.forms:judge_choice"}
_BESIDE_PACKAGE = Path(__file__).parents[2]
_LOAD_CALL = re.compile(r'checks\.load\(\\"[\w.-]+\\", \\"([\w+/=]+)')


@dataclass(frozen=True)
class Raised:
    """Stands for the result of a call that raised an exception of this name."""

    name: str


@dataclass(frozen=True, eq=False)
class Case:
    """One visible input, its right result, and what each known mistake gives where that differs."""

    arguments: dict[str, Any]
    expected: Any
    mistaken: dict[str, Any]


@dataclass(frozen=True, eq=False)
class VisiblePart:
    """What one test cell checks: `cases`, smallest first, or else the function named by `judge`."""

    claim: str
    points: float
    cases: list[Case]
    judge: str | None
    settings: dict[str, Any]
    judge_source: str = ""

    def find_judge(self) -> Callable[..., str]:
        assert self.judge
        if not self.judge_source:
            return pkgutil.resolve_name(self.judge)
        names: dict[str, Any] = {"__name__": "judge"}
        exec(self.judge_source, names)
        return partial(self._with_its_data, names[self.judge])

    def _with_its_data(self, judge: Callable[..., str], *answer: Any, **settings: Any) -> str:
        try:
            return judge(*answer, **settings)
        except FileNotFoundError as error:
            for file in re.findall(r"[\w-]+\.\w+", str(error)):
                if file in f"{self.judge_source} {self.settings}":
                    raise NotAttempted(
                        f"This check reads `{file}`. If that came with the handout, put it beside "
                        "the notebook. If not, it is private, and the check runs when you hand in."
                    ) from None
            raise


@dataclass(frozen=True, eq=False)
class VisibleVariant:
    """One variant of a generated task. Its `figure` stands between two pieces of Markdown.

    `numbers` fingerprints what a student works from, whatever its wording.
    """

    parts: dict[str, VisiblePart]
    numbers: str
    statement: str
    after: str = ""
    figure: dict[str, Any] | None = None

    @property
    def check(self) -> VisiblePart:
        (only,) = self.parts.values()
        return only


@dataclass(frozen=True, eq=False)
class VisibleExercise:
    """An exercise as the checks know it. `mistakes` maps each diagnosis to its message.

    A generated one has `variants`, among which `salt` and a student's id pick. A twist has the
    name of the lesson's exercise as its `base`. `probes` are further cases that make a diagnosis
    surer. They decide no score, nor do its `conventions` and `picture`. If it `is_withheld`, its
    checks can tell only that an answer is well formed.
    """

    name: str
    kind: Kind
    parts: dict[str, VisiblePart]
    hints: list[str]
    allowed: list[str]
    mistakes: dict[str, str]
    title: str = ""
    is_withheld: bool = False
    exact_zeros: bool = False
    variants: list[VisibleVariant] = field(default_factory=list)
    salt: str = ""
    base: str = ""
    probes: list[Case] = field(default_factory=list)
    conventions: dict[str, Any] = field(default_factory=dict)
    picture: dict[str, Any] = field(default_factory=dict)

    @property
    def cases(self) -> list[Case]:
        return [case for part in self.parts.values() for case in part.cases]


def encode(value: Any) -> Any:
    """Turn an argument or a result into JSON's types, so that `_decode` can restore it."""
    if isinstance(value, Raised):
        return {"raised": value.name}
    if isinstance(value, np.ndarray) and value.ndim:
        return {"array": encode(value.tolist())}
    if isinstance(value, tuple):
        return {"tuple": encode(list(value))}
    if isinstance(value, list):
        return [encode(item) for item in value]
    if isinstance(value, np.generic | np.ndarray):
        return encode(value.item())
    return float(f"{value:.12g}") if isinstance(value, float) else value


def _array(items: Any) -> np.ndarray:
    """NumPy pads text to the longest item, so a student's small file could fill the memory."""
    objects = np.array(items, dtype=object)
    lengths = [len(each) for each in objects.flat if isinstance(each, str)]
    if lengths and (len(lengths) < objects.size or max(lengths) > 10 * (1 + np.mean(lengths))):
        return objects
    return np.array(items)


def _decode(entry: dict[str, Any]) -> Any:
    for tag, restore in (("array", _array), ("tuple", tuple), ("raised", Raised)):
        if entry.keys() == {tag}:
            return restore(entry[tag])
    return entry


def seal(content: Any) -> str:
    """Keep a question's key from being read by accident. This is no secret: anyone can unseal."""
    return base64.b64encode(json.dumps(content).encode()).decode()


def unseal(text: str) -> Any:
    return json.loads(base64.b64decode(text))


@cache
def _released() -> dict[str, Path]:
    """A master's kernel starts two folders under its course, whose own handouts then come first."""
    folders = [_BESIDE_PACKAGE / "notebooks", _BESIDE_PACKAGE / "regcourse/released"]
    with contextlib.suppress(OSError):
        if Path("../../nbgrader_config.py").is_file():
            folders.append(Path("../../notebooks").resolve())
    found = (path for folder in folders for path in folder.glob("*/*.ipynb"))
    return {path.stem: path for path in found if path.stem == path.parent.name}


def lessons() -> list[str]:
    return sorted(_released())


Table = tuple[VisibleExercise, ...]

# The table of the handout that this kernel is running, under the handout's name.
_own: dict[str, Table] = {}


def _read_parts(parts: dict[str, Any]) -> dict[str, VisiblePart]:
    return {
        name: VisiblePart(**part | {"cases": [Case(**case) for case in part["cases"]]})
        for name, part in parts.items()
    }


def _read_variant(stored: dict[str, Any]) -> VisibleVariant:
    # Format 2 has only the text.
    numbers = stored.get("numbers") or json.dumps(stored["shown"], sort_keys=True)
    return VisibleVariant(_read_parts(stored["parts"]), numbers, **stored["shown"])


def migrated(entry: dict[str, Any]) -> dict[str, Any]:
    """A stored entry, in today's form. Those of format 2 state no kind."""
    if "kind" not in entry:
        entry["is_withheld"] = "variants" in entry and "base" not in entry
        other = "problem" if entry["is_withheld"] else "coding"
        entry["kind"] = "concept" if "choice" in entry["parts"] else other
    for holder in [entry, *entry.get("variants", ())]:
        for part in holder["parts"].values():
            part["judge"] = MOVED_JUDGES.get(part["judge"], part["judge"])
    return entry


def read_table(text: str) -> Table:
    entries = [migrated(entry) for entry in json.loads(text, object_hook=_decode)]
    for entry in entries:
        entry["parts"] = _read_parts(entry["parts"])
        entry["variants"] = list(map(_read_variant, entry.get("variants", ())))
        entry["probes"] = [Case(**case) for case in entry.get("probes", ())]
    return tuple(VisibleExercise(**entry) for entry in entries)


def use(name: str, table: Table) -> None:
    _own.clear()
    _own[name] = table


def load(name: str, packed: str) -> None:
    """Make the checks those of the handout `name`."""
    table = read_table(unpack(packed)["table"])
    try:
        for part in (part for exercise in table for part in exercise.parts.values() if part.judge):
            part.find_judge()
    except (ImportError, AttributeError) as error:
        raise HandoutError(f"{UPGRADE} It lacks a part of the checks: {error}.") from None
    use(name, table)


@cache
def _packaged(lesson: str) -> Table:
    if lesson not in lessons():
        raise ValueError(f"There is no lesson {lesson!r}. The lessons are {', '.join(lessons())}.")
    # A student may be working in that very file, and have damaged it.
    with contextlib.suppress(HandoutError, OSError):
        if call := _LOAD_CALL.search(_released()[lesson].read_text("utf-8", errors="replace")):
            return read_table(unpack(call[1])["table"])
    return ()


def exercises(lesson: str) -> Table:
    """The exercises of a lesson such as "02_l2", in order, each with `name`, `parts`, `hints`."""
    return _own[lesson] if lesson in _own else _packaged(lesson)


def find(name: str) -> VisibleExercise:
    """The handout's own exercise of this name, or else the packaged lessons'."""
    for lesson in [*_own, *lessons()]:
        for exercise in exercises(lesson):
            if exercise.name == name:
                return exercise
    raise ValueError(
        f"There is no exercise {name!r}. Give its name in quotes, and run the notebook's first "
        "code cell. If you have just added it to a master, run `regcourse release` and restart "
        "the kernel."
    )
