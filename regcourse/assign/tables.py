"""Builds the table of visible checks from a master's solutions and its tasks' files."""

import contextlib
import copy
import inspect
import itertools
import json
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from helpers.checks import values
from helpers.checks.authoring import Exercise, Part, Question, Written
from helpers.checks.calling import silenced
from helpers.checks.catalog import Raised, encode, seal
from helpers.checks.conventions.table import tabulate_conventions
from helpers.checks.forms import judge_choice
from helpers.checks.pictures import tabulate_picture
from regcourse.assign.masters import Master, setup_lines
from regcourse.assign.task_files import blamed_on
from regcourse.model.assignment import Handout
from regcourse.model.cells import SETUP, is_answer, is_code, name_of
from regcourse.model.errors import CourseError

PROBES = 10
# What an entry has to explain a failure. None of it decides a score.
_AIDS = ("probes", "conventions", "picture")
_NUMBER = re.compile(r"-?\d+\.\d*(?:e[-+]?\d+)?|-?\d+e[-+]?\d+")


def table_for(master: Master, earlier: Handout | None, afresh: bool) -> str:
    """Return the JSON that `helpers.checks.catalog` reads: the `earlier` table, if it still holds.

    The aids take most of the time. Unless `afresh`, they are taken to hold if the rest does.
    """
    if earlier and not afresh:
        with contextlib.suppress(CourseError):  # It may need the figures. If not, it fails again.
            if _same(_without_aids(earlier.table), _table(master, aids=False)):
                return earlier.table
    table = _table(master, aids=True)
    return earlier.table if earlier and _same(earlier.table, table) else table


def _without_aids(table: str) -> str:
    entries = [{key: each[key] for key in each if key not in _AIDS} for each in json.loads(table)]
    return json.dumps(entries, ensure_ascii=False)


def _table(master: Master, aids: bool) -> str:
    checked = {*master.declared, *master.generated}
    tasks = [task for task in master.tasks.values() if task.id in checked]
    solutions: dict[str, Any] = {}
    for cell in master.cells if tasks else ():
        is_setup = name_of(cell) == SETUP
        is_own_code = is_setup or is_answer(cell) or "given" in cell["metadata"].get("tags", ())
        if is_code(cell) and is_own_code:
            source = setup_lines([cell["source"]]) if is_setup and not aids else cell["source"]
            with blamed_on(f"the cell {name_of(cell)}"), silenced():
                exec(source, solutions)
    entries = []
    for task in tasks:
        if task.id in master.generated:
            entry = master.generated[task.id].entry
            parts = {n: part | {"points": task.max_score} for n, part in entry["parts"].items()}
            entries.append(entry | {"title": task.title, "parts": parts})
            continue
        exercise = master.declared[task.id]
        if isinstance(exercise, Written):
            continue
        if not callable(right := solutions.get(task.id)):
            raise CourseError(f"Make the answer cell {task.id} define a function of that name.")
        with blamed_on(f"{task.id}.py"):
            kind = {"kind": exercise.kind}
            if isinstance(exercise, Question):
                exercise = _as_exercise(exercise, right())
            entries.append(entry := entry_of(exercise, right, task.points, task.title) | kind)
            if not aids:
                continue
            entry |= _probes(exercise, right)
            if exercise.conventions:
                entry["conventions"] = tabulate_conventions(exercise.conventions, entry)
            if exercise.picture:
                entry["picture"] = tabulate_picture(exercise.picture, right)
    return json.dumps(entries, ensure_ascii=False)


def _same(first: str, second: str) -> bool:
    """Whether two tables differ only by the rounding of another NumPy or BLAS."""
    old, new = (np.array(_NUMBER.findall(text), dtype=float) for text in (first, second))
    return _NUMBER.split(first) == _NUMBER.split(second) and values.agree(old, new, rtol=1e-8)


def _as_exercise(question: Question, right: str) -> Exercise:
    if right not in question.explanations:
        raise CourseError(
            f"Give the master's answer {right!r} an explanation in {question.name}.py."
        )
    key = seal([right, question.explanations])
    choice = Part("your choice", judge=judge_choice, settings={"key": key})
    return Exercise(question.name, {"choice": choice}, question.hints)


def entry_of(
    exercise: Exercise, right: Callable, points: dict[str, float], title: str = ""
) -> dict:
    parts: dict[str, Any] = {}
    for name, part in exercise.parts.items():
        grade_id = f"{exercise.name}_{name}"
        if grade_id not in points:
            raise CourseError(f"The master needs a test cell with the id {grade_id}.")
        if not (part.cases or part.judge):
            raise CourseError(f"Give the part {name} in {exercise.name}.py at least one case.")
        by_size = sorted(part.cases, key=lambda arguments: sum(map(np.size, arguments)))
        parts[name] = {
            "claim": part.claim,
            "points": points[grade_id],
            **_judge(part),
            "settings": part.settings,
            "cases": [_case(exercise, right, arguments) for arguments in by_size],
        }
    cases = [case for part in parts.values() for case in part["cases"]]
    _require_telling_cases(exercise, cases)
    for case in cases:
        _encode(case)
    return {
        "name": exercise.name,
        "kind": exercise.kind,
        "title": title,
        "allowed": list(exercise.allowed),
        "parts": parts,
        "hints": list(exercise.hints),
        "mistakes": {name: mistake.message for name, mistake in exercise.mistakes.items()},
        **({"exact_zeros": True} if exercise.exact_zeros else {}),
    }


def _encode(case: dict) -> dict:
    case["expected"] = encode(case["expected"])
    for key in ("arguments", "mistaken"):
        case[key] = {name: encode(value) for name, value in case[key].items()}
    return case


def _probes(exercise: Exercise, right: Callable[..., Any]) -> dict[str, list[dict]]:
    """Where each result is a pick, two mistakes agree on a few cases by luck. So shake out more."""
    if ordinary := exercise.conventions and exercise.conventions.tried_on:
        return {"probes": [_encode(_case(exercise, right, each)) for each in ordinary]}
    cases = [arguments for part in exercise.parts.values() for arguments in part.cases]
    if any(values.is_distinctive(right(*copy.deepcopy(each)), each) for each in cases):
        return {}
    rng, probes = np.random.default_rng(0), []

    def is_data(value: Any) -> bool:
        return isinstance(value, np.ndarray) and value.dtype == float

    def shaken(value: Any) -> Any:
        return (value * rng.uniform(0.5, 1.5, value.shape)).round(3) if is_data(value) else value

    def nudged(value: Any) -> Any:
        return value + rng.normal(0, 1e-6, value.shape) if is_data(value) else copy.deepcopy(value)

    for arguments in itertools.islice(itertools.cycle(cases), PROBES):
        with contextlib.suppress(Exception):  # The solution may refuse what has been shaken.
            probe = tuple(map(shaken, arguments))
            first, *others = (right(*map(nudged, probe)) for _ in range(8))
            if all(np.array_equal(first, other) for other in others):  # Rounding breaks a tie.
                probes.append(_encode(_case(exercise, right, probe)))
    return {"probes": probes} if probes else {}


def _judge(part: Part) -> dict[str, Any]:
    """A judge that the stock package does not have travels as the text of its file."""
    if part.judge is None:
        return {"judge": None}
    module, name = part.judge.__module__, part.judge.__name__
    if module.startswith("helpers."):
        return {"judge": f"{module}:{name}"}
    path = Path(inspect.getfile(part.judge))
    source = path.read_text(encoding="utf-8")
    if re.search(r"^(TASK|from \.)", source, re.MULTILINE):
        raise CourseError(
            f"Students can read a judge, so move {name} from {path.name} to a file of its own "
            "that imports none of its neighbours."
        )
    return {"judge": name, "judge_source": source}


def _case(exercise: Exercise, right: Callable[..., Any], arguments: tuple[Any, ...]) -> dict:
    expected = right(*copy.deepcopy(arguments))
    mistaken = {}
    for name, mistake in exercise.mistakes.items():
        try:
            with silenced():
                result = mistake.behaviour(right, *copy.deepcopy(arguments))
        except (ArithmeticError, ValueError, IndexError) as error:
            result = Raised(type(error).__name__)
        if not values.agree(result, expected):
            mistaken[name] = result
    named = dict(inspect.signature(right).bind(*arguments).arguments)
    return {"arguments": named, "expected": expected, "mistaken": mistaken}


def _require_telling_cases(exercise: Exercise, cases: list[dict]) -> None:
    """A diagnosis is sound only if the cases tell its mistake from every other behaviour."""
    results = {
        name: [case["mistaken"].get(name, case["expected"]) for case in cases]
        for name in exercise.mistakes
    }
    for name, own in results.items():
        if all(isinstance(result, Raised) for result in own):
            raise CourseError(
                f"The mistake {name} of {exercise.name} raises on every case: mend it."
            )
    results["the right answer"] = [case["expected"] for case in cases]
    for first, second in itertools.combinations(results, 2):
        if all(map(values.agree, results[first], results[second])):
            raise CourseError(
                f"In {exercise.name}, no case tells {first} from {second}: add one that does."
            )
