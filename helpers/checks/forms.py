"""Judges an answer that is a few numbers or letters: a problem's, or a concept question's."""

from collections.abc import Callable, Sequence
from typing import Any

from helpers import problems
from helpers.checks import values
from helpers.checks.catalog import unseal
from helpers.checks.verdicts import Fault, Verdict

Blanks = list[dict[str, str]]


def form_of(blanks: Blanks) -> problems.Public:
    """A problem of which nothing is known but what is to be filled in."""
    return problems.Public("", "", "", {}, tuple(problems.Blank(**blank) for blank in blanks), ())


def verdict_of(found: problems.Judgement) -> Verdict:
    """`problems` knows nothing of the checks. Here what it finds becomes their one result."""
    if found:
        return Verdict("passed", message=found.message)
    if found.status == "not attempted":
        return Verdict("not attempted", message=found.message)
    usual = "malformed" if found.status == "malformed" else "wrong-value"
    return Verdict("failed", found.diagnosis or usual, found.message, share=found.share)


def judge_form(answer: Callable[[], Any], blanks: Blanks) -> str:
    """Say how the answer was read, in a kernel that is never told the right one."""
    form = form_of(blanks)
    read = ", ".join(map(values.show, problems.read_answer(form, _given(answer, form))))
    return f"It was read as `{read}`. Your feedback will say whether that is right."


def judge_choice(answer: Callable[[], Any], key: str) -> str:
    """Return why the chosen option is right, or raise a `Fault` that says why it is not."""
    right, explanations = unseal(key)
    problem = choice_problem(right, explanations)
    found = problems.judge(problem.public, problem.private, _given(answer, problem.public))
    if not found:
        raise Fault(found.diagnosis or "malformed", found.message)
    return explanations[right]


def choice_problem(
    right: str, explanations: dict[str, str], name: str = "", hints: Sequence[str] = ()
) -> problems.Problem:
    """A multiple-choice question, as a problem with one blank."""
    blank = problems.Blank("your choice", "".join(explanations))
    wrong = tuple(
        problems.WrongAnswer(f"option-{letter}", (letter,), why)
        for letter, why in explanations.items()
        if letter != right
    )
    return problems.Problem(
        problems.Public(name, "", "", {}, (blank,), tuple(hints)),
        problems.Private((right,), (0.0,), wrong, f"**({right})** {explanations[right]}"),
    )


def _given(answer: Callable[[], Any], form: problems.Public) -> Any:
    """What the answer returns, or a `Fault` if that could not be marked."""
    try:
        given = answer()
    except NameError as error:
        if not any(str(error.name).lower() in list(blank.options) for blank in form.blanks):
            raise
        raise Fault(
            "malformed",
            f'Put the letter in quotes: `"{error.name}"`. Without them, Python looks for a '
            "variable of that name.",
        ) from error
    found = problems.well_formed(form, given)
    if found.status == "not attempted":
        raise Fault("malformed", f"Your function must `return` your answer. {found.message}")
    if not found:
        raise Fault("malformed", found.message)
    return given
