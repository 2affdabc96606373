"""Every family, over 200 seeds: right, unambiguous, and not to be had by guessing or copying."""

import io
import json
import re
from collections import Counter
from contextlib import redirect_stdout
from functools import cache

import numpy as np
import pytest
from PIL import Image

from helpers import problems
from helpers.problems import Problem, judge
from tests.masters import ROOT
from tests.problems import data_oracles, oracles
from tests.samples import slow_but

SEEDS = range(200)


def each(families):
    return pytest.mark.parametrize("family", families, ids=lambda family: family.id)


every_family = each(problems.families())


# Each problem with data fits many models, so `make test` has the first 20 and leaves the rest.
SAMPLES = [
    pytest.param(family, seeds, id=f"{family.id}-{len(seeds)}", marks=marks)
    for family in problems.families()
    for seeds, marks in (
        [(SEEDS, ())] if family.paper else [(SEEDS[:20], ()), (SEEDS, pytest.mark.slow)]
    )
]
every_sample = pytest.mark.parametrize(("family", "seeds"), SAMPLES)


@cache
def instance(family, seed):
    return family.generate(seed)


def instances(family, seeds=SEEDS):
    return [instance(family, seed) for seed in seeds]


def second_opinion(family, public):
    given = dict(public.given)
    if public.figure:
        given["panels"] = public.figure.panels
    if family.paper:
        return getattr(oracles, family.id)(**given)
    X, y = data_oracles.loaded(public.starter)
    assert len(y) == given.pop("n")
    return getattr(data_oracles, "choose" if family.kind == "choose" else family.id)(X, y, **given)


def printed(code):
    with redirect_stdout(io.StringIO()) as output:
        exec(code, {})
    return output.getvalue()


def shares(family):
    """The share of the points that the best constant guess earns, and that a classmate's does."""
    answers = [
        [ord(v) if isinstance(v, str) else v for v in p.private.answer] for p in instances(family)
    ]
    tolerances = np.array([p.private.tolerances for p in instances(family)]) + 1e-9
    distances = np.abs(np.array(answers)[:, None] - answers)
    passes = distances <= tolerances
    # A guess between two answers might pass for both, so this bounds every guess from above.
    near = distances <= tolerances[:, None] + tolerances
    others = ~np.eye(len(SEEDS), dtype=bool)
    if family.independent:
        return near.mean(axis=1).max(axis=0).mean(), passes[others].mean()
    return near.all(axis=2).mean(axis=1).max(), passes.all(axis=2)[others].mean()


def test_every_lesson_and_kind_has_its_families():
    lessons = Counter(family.lesson for family in problems.families())
    kinds = Counter(family.kind for family in problems.families())
    assert len(lessons) == 6 and min(lessons.values()) >= 4
    assert set(kinds) == set(problems.KINDS) and min(kinds.values()) >= 3


def test_no_family_shares_its_id_with_another_task():
    tasks = {path.stem for path in (ROOT / "solutions").glob("*/*.py")}
    assert tasks and not tasks & {family.id for family in problems.families()}


@every_family
@pytest.mark.parametrize("seeds", slow_but(SEEDS[:20], [SEEDS[:20], SEEDS[20:]]), ids=str)
def test_an_independent_method_agrees(family, seeds):
    for seed in seeds:
        problem = instance(family, seed)
        answer = list(second_opinion(family, problem.public))
        assert judge(problem.public, problem.private, answer), (
            seed,
            answer,
            problem.private.answer,
        )


@every_sample
def test_each_mistake_is_wrong_and_gets_its_own_diagnosis(family, seeds):
    for problem in instances(family, seeds):
        public, private = problem.public, problem.private
        assert private.mistakes
        for mistake in private.mistakes:
            pairs = zip(private.answer, mistake.answer, strict=True)
            found = judge(public, private, [right if m is None else m for right, m in pairs])
            assert (found.status, found.diagnosis) == ("wrong", mistake.id)


@pytest.mark.parametrize(
    "family",
    [
        pytest.param(f, id=f.id, marks=() if f.paper else pytest.mark.slow)
        for f in problems.families()
    ],
)
def test_guessing_and_copying_do_not_pay(family):
    guess, classmate = shares(family)
    assert guess < 0.3 and classmate < 0.125


@each([family for family in problems.families() if family.paper])
def test_hand_work_comes_out_round(family):
    for problem in instances(family):
        text = problem.public.statement + problem.private.solution
        assert not re.findall(r"\d\.\d{3,}", text)


@every_sample
def test_a_problem_is_plain_data_and_its_text_is_whole(family, seeds):
    for problem in instances(family, seeds):
        assert Problem.from_dict(json.loads(json.dumps(problem.to_dict()))) == problem
        for text in (problem.public.statement, problem.private.solution):
            assert text.count("$") % 2 == 0 and text.count("{") == text.count("}")
            assert not re.findall(r"@\w|\bnan\b|\binf\b|np\.(?:int|float|str)|[-+] -\d", text)
    assert family.generate(np.random.default_rng(0)) == instance(family, 0)


@every_sample
def test_what_surrounds_the_statement_says_nothing_of_the_answer(family, seeds):
    publics = [problem.public for problem in instances(family, seeds)]
    assert len({(p.title, p.hints, p.blanks, p.figure and p.figure.alt) for p in publics}) == 1


@each(problems.families(kind="debug"))
@pytest.mark.parametrize("seeds", slow_but(SEEDS[:20], [SEEDS[:20], SEEDS]), ids=str)
def test_the_code_as_given_is_diagnosed_and_the_worked_solution_mends_it(family, seeds):
    by_fault = {p.private.mistakes[0].message: p for p in instances(family, seeds)}
    assert len(by_fault) == 4
    for problem in by_fault.values():
        public, private = problem.public, problem.private
        wrong, right = re.findall(r"```python\n(.*)\n```", private.solution)
        assert judge(public, private, printed(public.starter)).diagnosis == "not-mended"
        assert judge(public, private, printed(public.starter.replace(wrong, right)))


@each(problems.families(kind="choose"))
def test_the_worked_solution_passes_in_scikit_learn(family):
    for problem in instances(family, SEEDS[:2]):
        (code,) = re.findall(r"```python\n(.*)\n```", problem.private.solution, re.DOTALL)
        assert judge(problem.public, problem.private, printed(f"{problem.public.starter}\n{code}"))


@each(problems.families(kind="read_plot"))
def test_a_figure_is_a_small_png(family):
    png = instance(family, 0).public.figure.png()
    assert Image.open(io.BytesIO(png)).format == "PNG" and len(png) < 20_000


def test_the_manual_lists_every_family():
    manual = (ROOT / "docs/learning.md").read_text(encoding="utf-8")
    listed = re.findall(r"^\| (\d) \| `(\w+)` \| ([a-z ]+) \|", manual, re.MULTILINE)
    assert listed == [(f.lesson[1], f.id, problems.KINDS[f.kind]) for f in problems.families()]
