"""Practice in a notebook: a fresh problem, a check, hints, and the worked solution."""

import re
import traceback
from dataclasses import asdict
from difflib import get_close_matches
from typing import TYPE_CHECKING, Any

import numpy as np

from helpers.checks.rendering import (
    LOOKS,
    as_html,
    boxed,
    show_hints,
    show_html,
    show_markdown,
    show_problem,
)

# Grading and standalone handouts import `helpers.checks`, and have no use for the generators.
if TYPE_CHECKING:
    from helpers.problems import Family, Problem

STARTER = "Copy this code. It sets `X` and `y`, so keep it out of a lesson's own notebook."


class Practice:
    """One problem being worked on. Nothing that is done with it counts toward a grade.

    `given` holds the statement's numbers by name, and `figure` the curves of its figure.
    """

    def __init__(self, problem: "Problem", seed: int) -> None:
        self._public, self._private, self.seed = problem.public, problem.private, seed
        self.family, self.given = problem.public.family, problem.public.given
        self.figure = problem.public.figure

    def __repr__(self) -> str:
        return f'checks.practice("{self.family}", seed={self.seed})'

    def show(self) -> None:
        """Show the problem."""
        public = self._public
        statement = f"**Practice: {public.title}** (seed {self.seed})\n\n{public.statement}"
        code = f"{STARTER}\n\n```python\n{public.starter}\n```\n\n" if public.starter else ""
        show_problem(
            statement, asdict(public.figure) if public.figure else None, code + public.form
        )

    def check(self, *answer: Any) -> None:
        """Say whether the answer is right, and if it is not, what may have gone wrong."""
        from helpers.checks.forms import verdict_of
        from helpers.problems import judge

        found = verdict_of(judge(self._public, self._private, answer))
        headline = LOOKS[found.status][0]
        if found.diagnosis == "malformed":
            headline = "✘ Not in the form asked for"
        markup = f"<b>{headline}.</b> {as_html(found.message)}"
        show_html(f"{headline}. {found.message}", boxed(found.status, markup))

    def hint(self) -> None:
        """Show the hints, folded so that they open one at a time."""
        show_hints(self.family, self._public.hints)

    def solution(self) -> None:
        """Show the worked solution, in this problem's own numbers."""
        show_markdown(f"**Worked solution**\n\n{self._private.solution}")


def _families_on(topic: str | None) -> list["Family"]:
    from helpers.problems import families

    topics: dict[str | None, list[Family]] = {}
    for family in families():
        for name in (None, family.lesson, family.kind, family.id):
            topics.setdefault(name, []).append(family)
    if topic not in topics:
        names = sorted(filter(None, topics))
        close = get_close_matches(str(topic), names, n=1)
        advice = f"Did you mean {close[0]!r}?" if close else f"Try one of {', '.join(names)}."
        raise LookupError(f"There is no practice on {topic!r}. {advice}")
    return topics[topic]


def practice(topic: str | None = None, *, seed: int | None = None) -> Practice:
    """Show a fresh problem, and return it so that you can `.check(...)` your answer.

    `topic` is a family of problems ("ridge_by_hand"), a lesson ("02_l2"), a kind ("debug"), or
    nothing, for any of them. The same `seed` gives the same problem again.
    """
    named = re.match(r"(\w+) *=", traceback.extract_stack(limit=2)[0].line or "")
    is_explained = named and seed is not None  # So it is in the lessons, whose text says how.
    if seed is None:
        seed = int(np.random.default_rng().integers(1_000_000))
    if not isinstance(seed, int | np.integer) or seed < 0:
        raise ValueError(f"seed must be a whole number, 0 or more, not {seed!r}.")
    choices = _families_on(topic)
    family = choices[np.random.default_rng([seed, 1]).integers(len(choices))]
    attempt = Practice(family.generate(seed), seed)
    attempt.show()
    if not is_explained:
        name = named[1] if named else "problem"
        keep = "" if named else f"first run `problem = {attempt!r}`. Then "
        show_markdown(
            f"**To answer,** {keep}run `{name}.check(...)` in a new cell, with your answer in "
            f"place of the dots. `{name}.hint()` and `{name}.solution()` help if you are stuck."
        )
    return attempt
