"""Makes the variants of a generated task, parted into what the handout and the key may hold."""

import hmac
import json
from collections.abc import Iterator, Mapping
from dataclasses import asdict, replace
from itertools import cycle, islice
from typing import Any

import numpy as np

from helpers import problems
from helpers.checks import values
from helpers.checks.authoring import Question
from helpers.checks.catalog import FORM_JUDGE, Kind, migrated
from helpers.checks.forms import choice_problem
from helpers.problems.judging import share_earned
from regcourse.assign.masters import Generated
from regcourse.assign.tables import entry_of
from regcourse.assign.task_files import Generator
from regcourse.assign.twists import TWISTS, Twist
from regcourse.assign.twists.twist import PART
from regcourse.model.assignment import Key, Solution
from regcourse.model.cells import Cell
from regcourse.model.files import digest

# A family with few answers repeats some, after this many tries for a new one.
TRIES = 5
_TOOLS = "*You may use NumPy and SciPy, but not `helpers` or scikit-learn.*"

# A problem, and the state of the random generator that drafts it.
Drawn = tuple[problems.Problem, Mapping[str, Any]]


def generated_in(key: Key) -> dict[str, Generated]:
    """Its problems and twists, as they were made."""
    entries = map(migrated, json.loads(key.handout.table))
    drawn = (each for each in entries if "variants" in each and each["kind"] != "concept")
    return {each["name"]: Generated(each, key.private[each["name"]]) for each in drawn}


def stock_generators() -> dict[str, Generator]:
    return {family.id: family for family in problems.families()} | dict(TWISTS)


def generate(generator: Generator, secret: bytes, occasion: str, count: int) -> Generated:
    """The variants depend on nothing but the arguments, so other tasks can come and go."""

    def derived(purpose: object) -> bytes:
        return hmac.digest(secret, f"{occasion}/{generator.id}/{purpose}".encode(), "sha256")

    rngs = (np.random.default_rng(int.from_bytes(derived(number))) for number in range(count))
    if isinstance(generator, Twist):
        order = next(rngs).permutation(len(generator.choices)).tolist()
        made = _of_twist(generator, list(islice(cycle(order), count)))
    else:
        made = _of_family(generator, _unlike_problems(generator, rngs))
    # A student's kernel must pick the variant, so the salt is public. It tells nothing of the rest.
    return Generated(made.entry | {"salt": derived("salt").hex()[:16]}, made.private)


def mended(generator: Generator, earlier: Generated) -> Generated | None:
    """The earlier variants with today's wording and answers, or None if their numbers differ."""
    if earlier.private[0].draw is None:  # Format 2 did not record how.
        return earlier
    if isinstance(generator, Twist) != (earlier.entry["kind"] == "coding"):
        return None
    draws = [each.draw for each in earlier.private]
    if isinstance(generator, Twist):
        made = _of_twist(generator, [draw % len(generator.choices) for draw in draws])
    else:
        family = replace(generator, independent=earlier.private[0].independent)
        rng, drawn = np.random.default_rng(), []
        for state in draws:
            rng.bit_generator.state = state
            drawn.append(family.search(rng))
        made = _of_family(family, drawn)
    if made.numbers != earlier.numbers:
        return None
    return Generated(made.entry | {"salt": earlier.entry["salt"]}, made.private)


def _of_twist(twist: Twist, indices: list[int]) -> Generated:
    choices = twist.choices
    # The table has its cases smallest first.
    cases = sorted(twist.cases, key=lambda arguments: sum(map(np.size, arguments)))
    variants, private = [], []
    for index in indices:
        twisted = twist.variant(choices[index])
        right = twist.function(twisted.solution)
        with np.errstate(all="ignore"):
            entry = entry_of(twisted.exercise, right, {f"{twist.id}_{PART}": 0})
        shown = {"statement": twisted.statement, "after": _TOOLS}
        numbers = digest(twist.signature, [option.tex for option in choices[index]])[:8]
        variants.append({"shown": shown, "numbers": numbers, "parts": entry["parts"]})
        results = [values.flatten(right(*arguments)) for arguments in cases]
        answer = tuple(np.concatenate(results).tolist())
        worked = f"```python\n{twisted.solution}\n```"
        own = {"code": twisted.solution, "hidden": twisted.hidden, "draw": index}
        private.append(Solution.from_dict({"answer": answer, "solution": worked, **own}))
    parts = {PART: entry["parts"][PART] | {"cases": []}}
    return Generated(entry | {"parts": parts, "variants": variants, "base": twist.base}, private)


def _unlike_problems(family: problems.Family, rngs: Iterator[np.random.Generator]) -> list[Drawn]:
    """Each is the one of a few tries whose answer would earn least on those before it."""
    made: list[Drawn] = []
    for rng in rngs:
        tries = []
        for _ in range(TRIES):
            problem, state = family.search(rng)
            earned = sum(share_earned(problem.private.answer, each.private) for each, _ in made)
            tries.append((earned, (problem, state)))
            if not earned:
                break
        made.append(min(tries, key=lambda each: each[0])[1])
    return made


def _of_family(family: problems.Family, drawn: list[Drawn]) -> Generated:
    head = f'def {family.id}():\n    """Return the values that your task asks for."""'
    return _withheld(family.id, "problem", head, drawn)


def without_key(question: Question, answer: Cell) -> Generated:
    """A concept question whose handout does not hold its answer, sealed or otherwise."""
    names: dict[str, Any] = {}
    exec(answer["source"], names)
    problem = choice_problem(
        names[question.name](), question.explanations, question.name, question.hints
    )
    return _withheld(question.name, "concept", f"def {question.name}():", [(problem, {})])


def _withheld(name: str, kind: Kind, head: str, drawn: list[Drawn]) -> Generated:
    part = "choice" if kind == "concept" else "answer"
    variants, private = [], []
    for problem, state in drawn:
        public = problem.public
        settings = {"blanks": [asdict(blank) for blank in public.blanks]}
        check = {"claim": "its form alone", "points": 0, "judge": FORM_JUDGE, "cases": []}
        code = f"```python\n{public.starter}\n```\n\n" if public.starter else ""
        shown = {
            "statement": public.statement,
            "figure": public.figure and asdict(public.figure),
            "after": code + public.form if public.statement else "",
        }
        numbers = digest(public.given, public.starter, shown["figure"], len(public.blanks))[:8]
        parts = {part: check | {"settings": settings}}
        variants.append({"shown": shown, "numbers": numbers, "parts": parts})
        returned = f"{head}\n    return {', '.join(map(_typed, problem.private.answer))}"
        private.append(Solution(**vars(problem.private), code=returned, draw=state))
    every = [problem.public.hints for problem, _ in drawn]
    hints = [hint for hint in every[0] if all(hint in each for each in every)]
    entry = {"name": name, "kind": kind, "is_withheld": True, "hints": hints, "mistakes": {}}
    entry |= {"allowed": ["helpers", "sklearn"], "parts": variants[0]["parts"]}
    return Generated(entry | {"variants": variants}, private)


def _typed(value: float | str) -> str:
    return f'"{value}"' if isinstance(value, str) else f"{value:.12g}"
