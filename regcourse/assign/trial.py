"""Tries an instructor's own family or twist on many draws, before a student meets any."""

from collections.abc import Sequence
from itertools import permutations

from helpers import problems
from helpers.problems.judging import share_earned
from helpers.problems.writing import written
from regcourse.assign.generated import generate
from regcourse.assign.task_files import Generator, blamed_on
from regcourse.assign.twists import Twist
from regcourse.model.errors import CourseError

SEEDS = 100
MOST_FOR_A_COPY = 0.25


def try_generator(generator: Generator, is_personal: bool) -> None:
    keys: Sequence[problems.Private]
    if isinstance(generator, Twist):
        with blamed_on(f"{generator.id}.py"):
            keys = generate(generator, b"", "", min(len(generator.choices), SEEDS)).private
    else:
        keys = _try_family(generator)
    pairs = [(a, b) for a, b in permutations(keys, 2) if len(a.answer) == len(b.answer)]
    # Among n variants, one classmate in n has the very same.
    copied = (len(keys) + sum(share_earned(a.answer, b) for a, b in pairs)) / len(keys) ** 2
    if is_personal and copied > MOST_FOR_A_COPY:
        raise CourseError(
            f"A classmate's answer to {generator.id} would earn {copied:.0%} of its points: give "
            "it more different answers, by drawing from a wider choice."
        )


def _try_family(family: problems.Family) -> list[problems.Private]:
    keys = []
    seen: dict[str, problems.Private] = {}
    for seed in range(SEEDS):
        with blamed_on(f"{family.id}.py", f" with the seed {seed}"):
            problem = family.generate(seed)
            is_repeatable = seed >= 5 or family.generate(seed) == problem
        public, private = problem.public, problem.private
        other = seen.setdefault(repr([public.statement, public.starter, public.figure]), private)
        texts = public.statement, private.solution
        typed = [written(value) for value in private.answer]
        if not is_repeatable:
            fault = "it gives another problem each time: draw every number from its `rng`"
        elif not problems.judge(public, private, typed):
            fault = f"its own answer, typed as {', '.join(typed)}, fails: raise the tolerance"
        elif share_earned(other.answer, private) < 1:
            fault = "its statement is an earlier seed's, but not its answer: show each value, by @"
        elif any(text.replace(r"\$", "").count("$") % 2 for text in texts):
            fault = "its text has a $ that is never closed"
        else:
            keys.append(private)
            continue
        raise CourseError(f"Mend the family {family.id}. With the seed {seed}, {fault}.")
    return keys
