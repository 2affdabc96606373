"""Finds code and comments that two students share and hardly anyone else has."""

import builtins
import keyword
import re
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache

from regcourse.model.assignment import Key, Task
from regcourse.model.result import UNDIAGNOSED, Result
from regcourse.notebooks.handouts import packaged
from regcourse.reports.evidence.clues import Clue, few_in
from regcourse.reports.evidence.runs import LONGEST_TEXT, Piece, Runs, alike, phrases_of, runs_of

MOST_COMMENTS = 40
# In runs of tokens. Right answers that are shorter are alike by nature.
LONG_CODE = 40
_COMMENT, _STRING = r"""#[^\n]*|\"\"\".*?\"\"\"|'''.*?'''""", r""""[^"\n]*"|'[^'\n]*'"""
_TEXT = re.compile(f"({_COMMENT})|{_STRING}", re.DOTALL)
_NUMBER = re.compile(r"\d*\.?\d+")
_TOKEN = re.compile(rf"{_COMMENT}|({_STRING}|{_NUMBER.pattern}|\.?\w+|\S)", re.DOTALL)
_ODD_NUMBER = re.compile(r"[0.]*[1-9]\d*\.?\d*[1-9]0*")
_FIXED_NAMES = {*keyword.kwlist, *vars(builtins), "np", "helpers", "scipy"}


@lru_cache(maxsize=4096)
def _plain(token: str) -> str:
    return "name" if token.isidentifier() and token not in _FIXED_NAMES else token.replace("'", '"')


def _code_runs(code: str, statement: str = "") -> Runs:
    """Names, layout and comments make no difference, nor do the numbers of one's own variant."""
    given, tokens = set(_NUMBER.findall(statement)), filter(None, _TOKEN.findall(code))
    return runs_of(["given" if token in given else _plain(token) for token in tokens], 4)


def code_clues(key: Key, task: Task, results: Mapping[str, Result]) -> Iterator[Clue]:
    pieces, wrong = [], set()
    for student, result in results.items():
        diagnoses = {outcome.diagnosis for outcome in result.failures(task)}
        text, own = result.answers.get(task.id, "")[:LONGEST_TEXT], result.variants.get(task.id)
        if text and "lesson-solution" not in diagnoses:
            runs = _code_runs(text, own.statement if own else "")
            pieces.append(Piece(student, task.id, text, runs))
        # Honest students make the mistakes that checks can name. A twist's are compared by result.
        if diagnoses and diagnoses <= UNDIAGNOSED and not (own and own.given):
            wrong.add(student)
    known = _code_runs(key.master[task.id]) | _code_runs(key.handout.given[task.id]["source"])
    for first, second, rare in alike(pieces, known, few_in(len(results)), 0.8):
        is_same = len(first.runs & second.runs) >= 0.9 * len(first.runs | second.runs)
        if is_same and wrong >= {first.student, second.student}:
            has_odd_number = any(_ODD_NUMBER.fullmatch(token) for run in rare for token in run)
            weight = 2 + 0.2 * len(rare) + (3 if has_odd_number else 0)
            yield first.clue(second, f"{task.id}: both have the same rare wrong code.", weight)
        elif min(len(first.runs), len(second.runs)) >= LONG_CODE:
            sentence = f"{task.id}: both have the same unusual code."
            yield first.clue(second, sentence, 0.2 * len(rare))


def _supplied(key: Key) -> Runs:
    """All the text that the course itself supplies, and so two students may both have."""
    tasks = key.handout.tasks.values()
    statements = [f"{each.statement}\n{each.after}" for task in tasks for each in task.variants]
    hints = [hint for task in tasks for hint in task.checks.hints]
    cells = [cell["source"] for cell in key.handout.cells]
    texts = {*cells, *key.master.values(), *hints, *statements}
    return _in_lessons() | phrases_of("\n".join(texts))


@cache
def _in_lessons() -> Runs:
    """A homework's answer often starts as a piece of a lesson."""
    return phrases_of("\n".join(c["source"] for each in packaged().values() for c in each.cells))


def comment_clues(key: Key, results: Mapping[str, Result]) -> Iterator[Clue]:
    """A docstring counts as a comment."""
    coded = [task.id for task in key.handout.tasks.values() if task.kind != "written"]
    pieces, phrases = [], cache(phrases_of)
    for student, result in results.items():
        texts = {name: result.answers.get(name, "") for name in coded} | {"": result.other_code}
        comments = {
            comment: name or "added cells"
            for name, text in texts.items()
            for comment in filter(None, _TEXT.findall(text[:LONGEST_TEXT]))
        }
        longest = sorted(comments, key=len, reverse=True)[:MOST_COMMENTS]
        pieces += [Piece(student, comments[text], text, phrases(text)) for text in longest]
    for first, second, rare in alike(pieces, _supplied(key), few_in(len(results)), 0.8):
        if len(rare) >= 5:
            sentence = f"{first.task}: both have the same rare comment."
            yield first.clue(second, sentence, 1 + 0.45 * len(rare))
