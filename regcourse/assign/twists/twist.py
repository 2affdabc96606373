"""A twist, and how one choice among its formulas becomes an exercise."""

import itertools
import textwrap
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar

import numpy as np

from helpers.checks.authoring import Exercise, Mistake, Part
from regcourse.assign.twists.ingredients import Ingredient, Option

PART = "values"
# Small enough to work by hand, and never square, so that a missing transpose cannot hide.
_VISIBLE = (
    {"X": [[1, 2], [0, 1], [3, -1]], "y": [1, -2, 5], "w": [2, -3], "lam": 3.0},
    {"X": [[1, 0, 2], [-1, 3, 1]], "y": [3, -2], "w": [0.5, -1, 6], "lam": 0.5},
    {"X": [[2, 1], [-1, 4], [0, -2], [1, 5]], "y": [4, 1, -3, 2], "w": [-7, 4], "lam": 1.5},
)
_HIDDEN = """\
@checks.hidden("{id}", advice="Try other shapes, and other values of each argument.")
def _(answer, rng):
{solution}

    for n, d, lam in [(9, 1, 0.2), (5, 8, 4.0), (20, 6, 0.7), (7, 3, 30.0)]:
        X, y, w = rng.normal(size=(n, d)), rng.normal(size=n), 4 * rng.normal(size=d)
        checks.assert_close(answer({arguments}), right({arguments}))"""
_FROM_ZERO = (
    "Your {index} starts at 0, as Python's indices do. The formula counts from 1, as "
    "`np.arange(1, …)` does."
)


@dataclass(frozen=True)
class Twisted:
    """One student's task. `solution` defines its function, and `hidden` tests that function."""

    statement: str
    solution: str
    hidden: str
    exercise: Exercise


@dataclass(frozen=True)
class Twist:
    """A lesson's exercise `base`, with its signature, and one option of each ingredient.

    `preamble` defines what the ingredients' formulas use, and `body` uses the ingredients.
    `arguments` makes the function's arguments of X, y, w and lam. `slips` maps a diagnosis to a
    piece of `body`, a usual wrong piece in its place, and what to say of that. Its id is its
    `name`, or else `my_` and its base.
    """

    paper: ClassVar[bool] = True  # As a family says: it can be answered with no computer.
    base: str
    lesson: str
    title: str
    signature: str
    docstring: str
    statement: str
    ingredients: tuple[Ingredient, ...]
    preamble: str
    body: str
    arguments: str
    hints: tuple[str, ...]
    slips: Mapping[str, tuple[str, str, str]] = field(default_factory=dict)
    points: float = 3
    name: str = ""

    @property
    def id(self) -> str:
        return self.name or f"my_{self.base}"

    @property
    def head(self) -> str:
        """The lines that every student's answer starts with."""
        return f'def {self.id}({self.signature}):\n    """{self.docstring}"""'

    @property
    def choices(self) -> list[tuple[Option, ...]]:
        return list(itertools.product(*(each.options for each in self.ingredients)))

    def variant(self, choice: tuple[Option, ...]) -> Twisted:
        pairs = list(zip(self.ingredients, choice, strict=True))
        codes = {ingredient.name: option.code for ingredient, option in pairs}
        solution = self._source(codes)
        own = [f"- {each.sentence.replace('@', option.tex)}" for each, option in pairs]
        statement = "\n".join([self.statement.strip(), "", *own])
        right = textwrap.indent(solution.replace(f"def {self.id}(", "def right("), "    ")
        hidden = _HIDDEN.format(id=self.id, solution=right, arguments=self.arguments)
        parts = {PART: Part("your own formulas", self.cases)}
        exercise = Exercise(self.id, parts, self.hints, self._mistakes(codes))
        return Twisted(statement, solution, hidden, exercise)

    @property
    def cases(self) -> list[tuple[Any, ...]]:
        named = (
            {name: np.array(v, float) if isinstance(v, list) else v for name, v in case.items()}
            for case in _VISIBLE
        )
        return [eval(f"({self.arguments},)", {"np": np, **each}) for each in named]

    def _source(self, codes: Mapping[str, str]) -> str:
        lines = [self.preamble, *(f"{name} = {code}" for name, code in codes.items()), self.body]
        return f"{self.head}\n" + textwrap.indent("\n".join(filter(None, lines)), "    ")

    def _mistakes(self, codes: dict[str, str]) -> dict[str, Mistake]:
        solution, plain = self._source(codes), {each.name: each.plain for each in self.ingredients}
        wrong = {
            "lesson-solution": (
                self._source(plain),
                f"This is the lesson's `{self.base}`, and your task is a different one. Read its "
                "statement again, and work in the formulas that are listed under it.",
            )
        }
        for each in self.ingredients:
            ignoring = self._source(codes | {each.name: each.plain})
            wrong[f"{each.name}-left-out"] = ignoring, each.ignored
        indices = sorted({each.index for each in self.ingredients if each.index})
        for count in range(1, len(indices) + 1):
            for shifted in itertools.combinations(indices, count):
                source = solution
                for index in shifted:
                    source = source.replace(f"{index} = np.arange(", f"{index} = -1 + np.arange(")
                message = _FROM_ZERO.format(index=" and your ".join(shifted))
                wrong[f"{'-'.join(shifted)}-from-zero"] = source, message
        for name, (right, slip, message) in self.slips.items():
            wrong[name] = solution.replace(right, slip), message
        return {
            name: Mistake(message, _behaviour(self.function(source)))
            for name, (source, message) in wrong.items()
        }

    def function(self, source: str) -> Callable[..., Any]:
        names: dict[str, Any] = {"np": np}
        exec(source, names)
        return names[self.id]


def _behaviour(function: Callable[..., Any]) -> Callable[..., Any]:
    return lambda right, *arguments: function(*arguments)
