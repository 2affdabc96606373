"""A simulated class in which some students copy. It is marked here, without kernels."""

import ast
import functools
import random
import re
import textwrap
from dataclasses import dataclass, field

import numpy as np

from helpers import problems
from helpers.checks import values
from helpers.checks.forms import form_of
from helpers.checks.verdicts import Verdict
from regcourse.assign.twists import TWISTS
from regcourse.model.result import Result, Variant
from regcourse.model.rubric import parts_of
from tests.exercises.bank import answers
from tests.personal import phrases

WRITTEN = "written_selection"
HOMEWORKS = {
    "personal": (
        *("ridge_by_hand", "read_ridge_path", "predict_repeated_rows", "predict_shrinkage"),
        *("debug_ridge_descent", "my_ridge_gradient", "my_ridge_solve", WRITTEN),
    ),
    "shared": (
        *("ridge_objective", "ridge_gradient", "ridge_solve", "choose_lambda", "ridge_descent"),
        *("ridge_with_intercept", WRITTEN),
    ),
}
SLIPS = (
    (" + ", " - "),
    (" - ", " + "),
    (" * ", " / "),
    ("lam ", "lam ** 2 "),
    ("lam ", "2 * lam "),
)


@dataclass
class Class:
    """`work` is each student's text by task, and `planted` the way each copy was made."""

    work: dict[str, dict[str, str]] = field(default_factory=dict)
    planted: dict[frozenset[str], str] = field(default_factory=dict)
    # What the checks would say of each text that answers a shared coding task.
    diagnoses: dict[str, str | None] = field(default_factory=dict)


def restyled(code, rng, comments):
    """The same function with other local names, and with only this many new comments."""
    tree = ast.parse(code)
    names = [node for node in ast.walk(tree) if isinstance(node, ast.Name)]
    arguments = {node.arg for node in ast.walk(tree) if isinstance(node, ast.arg)}
    local = sorted({node.id for node in names if isinstance(node.ctx, ast.Store)} - arguments)
    free = sorted({*phrases.NAMES.split()} - {node.id for node in names} - arguments)
    renamed = dict(zip(local, rng.sample(free, len(free)), strict=False))
    for node in names:
        node.id = renamed.get(node.id, node.id)
    lines = ast.unparse(tree).splitlines()
    for _ in range(comments):
        comment = phrases.said(rng.choice(phrases.COMMENTS), rng)
        lines.insert(rng.randrange(2, len(lines) + 1), f"    # {comment}")
    return "\n".join(lines)


def reworded(text, rng):
    """One sentence is dropped, two change places, and half of the common words are replaced."""
    sentences = re.split(r"(?<=\.) ", text)
    if len(sentences) > 3:
        sentences.pop(rng.randrange(len(sentences)))
        sentences[:2] = sentences[1::-1]
    words = " ".join(sentences).split()
    return " ".join(phrases.SYNONYMS.get(w, w) if rng.random() < 0.5 else w for w in words)


def _slipped(code, rng):
    head, _, last = code.rpartition("\n")
    slips = [slip for slip in SLIPS if slip[0] in last]
    return f"{head}\n{last.replace(*rng.choice(slips or [('return', 'return 2 *')]), 1)}"


def _numbers(private, luck, rng):
    given = list(private.answer)
    if luck < 0.12:
        slip = rng.choice(private.mistakes).answer
        return [own if each is None else each for own, each in zip(given, slip, strict=True)]
    if luck < 0.25:
        blank = rng.choice([n for n, each in enumerate(given) if not isinstance(each, str)])
        x = given[blank]
        given[blank] = rng.choice([-x, 2 * x, x / 2, x + 1, x - 1, x * rng.uniform(0.7, 1.4)])
    elif luck < 0.28:
        given = [each if isinstance(each, str) else rng.randint(-3, 10) for each in given]
    return [each if isinstance(each, str) else round(each, 4) for each in given]


def _twisted(name, code, luck, rng):
    twist = TWISTS[name]
    if ending := rng.choice([None, *phrases.ENDINGS[name]]):
        code = code.replace(*(textwrap.indent(each, "    ") for each in (twist.body, ending)))
    if luck < 0.08:
        return code.replace("np.arange(1,", "-1 + np.arange(1,")
    if luck < 0.12:  # A misread formula, which is some classmate's.
        each = rng.choice(twist.ingredients)
        return re.sub(
            rf"(?m)^(    {each.name} = ).*", rf"\g<1>{rng.choice(each.options).code}", code
        )
    return _slipped(code, rng) if luck < 0.25 else code


def _honest(key, task, student, room, rng):
    name, luck, comments = task.id, rng.random(), rng.choice([0, 0, 0, 1, 1, 2])
    if task.kind == "written":
        points = sorted(rng.sample(range(len(phrases.POINTS)), rng.randint(3, 5)))
        text = " ".join(phrases.said(rng.choice(phrases.POINTS[n]), rng) for n in points)
        return rng.choice(phrases.SHORT) if luck < 0.1 else text
    if name in key.private:
        private = key.private[name][task.variant_number(student)]
        if task.withheld:
            return f"def {name}():\n    return {_numbers(private, luck, rng)}"
        return restyled(_twisted(name, private.code, luck, rng), rng, comments)
    right = [key.master[name], *(each.source for each in answers(name) if not each.diagnosis)]
    code, diagnosis = ast.unparse(ast.parse(rng.choice(right))), None
    if luck < 0.15:
        wrong = rng.choice([each for each in answers(name) if each.diagnosis])
        code, diagnosis = wrong.source, wrong.diagnosis
    elif luck < 0.25:
        code, diagnosis = _slipped(code, rng), "wrong-value"
    code = restyled(code, rng, comments)
    room.diagnoses[code] = diagnosis
    return code


def _disguised(name, text, room, rng):
    if name == WRITTEN:
        return reworded(text, rng)
    code = restyled(text, rng, 0)
    room.diagnoses[code] = room.diagnoses.get(text)
    return code


def simulate(key, size, copies, seed):
    """Of honest answers, about a quarter are wrong and one in twenty is left blank."""
    rng, room, tasks = random.Random(seed), Class(), key.handout.tasks
    for student in (f"s{seed}x{number}" for number in range(size)):
        room.work[student] = {
            name: _honest(key, task, student, room, rng)
            for name, task in tasks.items()
            if rng.random() > 0.05
        }
    ways = ["all", "all, disguised", "the prose, reworded", "all", "the model answer, reworded"]
    ways += ["four tasks, disguised" if key.handout.is_personal else "all, disguised"] * 2
    # Nobody copies from a classmate who has written next to nothing.
    writers = [s for s, work in room.work.items() if len(work.get(WRITTEN, "")) > 100]
    chosen = rng.sample(writers, 2 * copies)
    for number, (copier, source) in enumerate(zip(chosen[::2], chosen[1::2], strict=True)):
        way, theirs = ways[number % len(ways)], room.work[source]
        names = list(theirs) if way.startswith("all") else [WRITTEN]
        if way.startswith("four"):
            names = rng.sample([name for name in theirs if name != WRITTEN], 4)
        if way.startswith("the model"):
            source, theirs = "", {WRITTEN: parts_of(key.master[WRITTEN])[0].split("\n\n", 1)[1]}
        for name in names:
            text = theirs[name]
            room.work[copier][name] = text if way == "all" else _disguised(name, text, room, rng)
        room.planted[frozenset((copier, source))] = way
    return room


@functools.cache
def _cases(name):
    return sorted(TWISTS[name].cases, key=lambda arguments: sum(map(np.size, arguments)))


def _generated(key, task, student, text):
    number, public = task.variant_number(student), task.variant_of(student)
    private, names = key.private[task.id][number], {"np": np}
    exec(text, names)
    if task.withheld:
        form = form_of(**public.check.settings)
        given = list(problems.read_answer(form, names[task.id]()))
        found = problems.judge(form, private, given)
        diagnosis = None if found else found.diagnosis or "wrong-value"
    else:
        try:
            with np.errstate(all="ignore"):
                given = [x for c in _cases(task.id) for x in values.flatten(names[task.id](*c))]
            diagnosis = None if np.allclose(given, private.answer) else "wrong-value"
        except ValueError:
            given, diagnosis = [], "exception"
    return Variant(number, public.statement, "", given), diagnosis


def marked(key, room):
    """Results as grading gives them, except that no twist's mistake is recognised as usual."""
    results = {}
    for student, work in room.work.items():
        result = results[student] = Result(answers=work)
        for name, task in key.handout.tasks.items():
            diagnosis = room.diagnoses.get(work.get(name))
            if name in key.private and name in work:
                result.variants[name], diagnosis = _generated(key, task, student, work[name])
            elif name in key.private:
                result.variants[name] = Variant(task.variant_number(student), "", "", [])
            status = "not attempted" if name not in work else "failed" if diagnosis else "passed"
            if task.kind != "written":
                result.tests |= dict.fromkeys(task.points, Verdict(status, diagnosis or ""))
    return results


def tally(room, pairs):
    """The ways of the copies that these pairs miss, and those of the pairs that are innocent."""
    named = {frozenset(pair) for pair in pairs}
    copiers = {pair for pair in named if "" in pair and any(pair - {""} < p for p in room.planted)}
    missed = [way for pair, way in room.planted.items() if pair not in named]
    return missed, named - room.planted.keys() - copiers
