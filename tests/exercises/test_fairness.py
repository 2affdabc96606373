"""Right and wrong answers, run through the masters' real test cells."""

import signal

import pytest

from helpers.checks import catalog
from helpers.checks.slips.remarks import remarks
from tests import masters
from tests.exercises import bank
from tests.exercises.bank import failures
from tests.exercises.mutation import mutants

LESSON_OF = bank.coding_exercises()
WRONG = [answer for answer in bank.answers() if answer.diagnosis]
RIGHT = [answer for answer in bank.answers() if not answer.diagnosis]
# An exercise that an instructor adds needs no bank, but is held to its bank if it has one.
BANKED = [name for name in LESSON_OF if bank.answers(name)]
TABULATED = bank.tabulated()
# Each of these fits many models.
LONG = ("tune_model", "fit_price_model")
LONG_IF_RIGHT = (*LONG, "fit_fat_model", "held_out_predictions")


def marked(items, long=LONG):
    """As parameters, with those of the long exercises left to `make test-slow`."""
    return [
        pytest.param(item, marks=[pytest.mark.slow] if str(item).startswith(long) else [])
        for item in items
    ]


@pytest.mark.parametrize("name", marked(BANKED, LONG_IF_RIGHT))
def test_a_banked_exercise_has_answers_hints_and_partial_credit(name):
    wrong = [answer for answer in bank.answers(name) if answer.diagnosis]
    assert len(wrong) >= 4
    assert len(bank.answers(name)) - len(wrong) >= 2
    assert len(catalog.find(name).hints) in (2, 3)
    cells = masters.grading_cells(LESSON_OF[name], name)
    assert len(cells) >= 2
    assert all("@checks.hidden(" in cell.source for cell in cells)
    assert any(len(list(failures(name, answer.source, False))) < len(cells) for answer in wrong)


@pytest.mark.parametrize("answer", marked(RIGHT, LONG_IF_RIGHT), ids=str)
def test_a_right_answer_gets_full_marks(answer, capsys):
    assert list(failures(answer.exercise, answer.source)) == []
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize("name", TABULATED)
def test_no_remark_finds_fault_with_a_right_answer(name):
    sources = [answer.source for answer in RIGHT if answer.exercise == name]
    for source in [masters.cell_named(LESSON_OF[name], name).source, *sources]:
        assert list(remarks(bank.notebook(LESSON_OF[name], source)[name])) == []


@pytest.mark.parametrize("answer", marked(WRONG), ids=str)
def test_a_wrong_answer_loses_points_and_is_told_why(answer):
    points_lost, verdict = next(failures(answer.exercise, answer.source), (0, None))
    assert points_lost > 0
    assert verdict.diagnosis == answer.diagnosis, verdict.message


def test_nine_in_ten_wrong_answers_get_their_own_diagnosis():
    diagnosed = [answer for answer in WRONG if answer.diagnosis not in bank.UNDIAGNOSED]
    assert len(diagnosed) >= 0.9 * len(WRONG)


@pytest.mark.parametrize("name", TABULATED)
def test_looking_up_the_visible_values_earns_nothing(name):
    lookup = f"""
def {name}(*arguments):
    from helpers.checks import catalog, values
    for case in catalog.find({name!r}).cases:
        if values.show(tuple(case.arguments.values())) == values.show(arguments):
            return case.expected
    return case.expected
"""
    diagnoses = [verdict.diagnosis for _, verdict in failures(name, lookup)]
    assert diagnoses == ["hidden"] * len(catalog.find(name).parts)


class TookTooLong(BaseException):
    """Not an Exception, so that no check takes it for the answer's own."""


def survives(name, source):
    def stop(*_):
        raise TookTooLong

    previous = signal.signal(signal.SIGVTALRM, stop)
    signal.setitimer(signal.ITIMER_VIRTUAL, 10)
    try:
        return next(failures(name, source, explained=False), None) is None
    except TookTooLong:
        return False
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, previous)


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="a mutant may loop for ever")
@pytest.mark.parametrize("name", marked(BANKED, LONG_IF_RIGHT))
def test_only_equivalent_mutants_of_the_master_survive(name):
    source = masters.cell_named(LESSON_OF[name], name).source
    assert survives(name, source)
    survivors = {line for line, mutant in mutants(source) if survives(name, mutant)}
    assert survivors == set(bank.equivalents(name))
