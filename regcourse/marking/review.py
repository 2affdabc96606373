"""Whole submissions as the page shows them, in the review queue and under a student's name."""

from markupsafe import Markup

from regcourse.marking.gradebook import GradebookStore, seal_of
from regcourse.marking.names import without_names
from regcourse.marking.store import Json
from regcourse.marking.views import answer_view, html_of
from regcourse.marks.work import GradedWork
from regcourse.model.assignment import Task
from regcourse.model.cells import is_code, name_of
from regcourse.model.pictures import detached, inlined
from regcourse.model.result import TOTAL, Scorecard
from regcourse.reports.markup import markup, with_code


def students_view(store: GradebookStore, works: list[GradedWork]) -> list[Json]:
    """Those that were accepted stay in the queue, so that they can be looked at again."""
    cases: list[Json] = []
    for work in works:
        foreign_id = work.result.foreign_id
        verdict = "to review" if work.flagged else "accepted"
        if foreign_id and foreign_id == work.value(TOTAL, "refused id"):
            verdict = "own id"
        cases.append(
            {
                "id": store.id_of(work),
                "seal": seal_of(work),
                "names": work.known_as,
                "verdict": verdict,
                "isQueued": bool(work.flagged or work.result.all_doubts),
                "hasForeignId": bool(foreign_id),
            }
        )
    return sorted(cases, key=lambda case: case["id"])


def case_view(store: GradebookStore, work: GradedWork) -> Json:
    result, handout, scorecard = work.result, store.key.handout, store.records.score(work)
    reasons = [*filter(None, [result.problem]), *result.all_doubts]
    if work.flagged and not reasons and not scorecard.set_aside:
        reasons = ["Flagged by a marker."]
    tasks = [] if result.problem else handout.tasks.values()
    views = [_task_view(store, work, scorecard, task) for task in tasks]
    return {
        "reasons": [without_names(reason, work) for reason in reasons],
        "notes": [without_names(note, work) for note in result.notes],
        "setAside": scorecard.set_aside,
        "score": scorecard.score,
        "penalty": scorecard.penalty,
        "waiting": scorecard.waiting,
        "total": {"points": handout.max_score, "answer": answer_view(store.answer_in(work, TOTAL))},
        "tasks": views,
        "added": _added_cells(store, work),
    }


def _task_view(store: GradebookStore, work: GradedWork, scorecard: Scorecard, task: Task) -> Json:
    result, answer = work.result, store.answer_in(work, task.id)
    variant = result.variants.get(task.id)
    tests = [
        {
            "name": part.removeprefix(f"{task.id}_"),
            "points": points,
            "status": outcome.status,
            "automatic": points * outcome.earned,
            "message": _message_html(without_names(outcome.message, work), task),
            "answer": answer_view(store.answer_in(work, part)),
        }
        for part, points in task.points.items()
        if (outcome := result.tests.get(part)) and not task.free
    ]
    return {
        "cell": task.id,
        "title": task.title or task.id,
        "points": task.max_score,
        "score": scorecard.settled(task),
        "isFree": task.free,
        "isNamed": any(task.id in doubt for doubt in result.all_doubts),
        "isWritten": task.kind == "written",
        "isLost": answer.is_blank or bool(result.failures(task)),
        "variant": markup(f"{variant.statement}\n\n{variant.solution}") if variant else "",
        "html": html_of(store.full_text(answer), answer.is_code),
        "error": result.errors.get(task.id, ""),
        "answer": answer_view(answer),
        "tests": tests,
    }


def _message_html(message: str, task: Task) -> str:
    """As in the feedback: Markdown would misread the code and values that a check quotes."""
    words, _, evidence = message.partition("\n\n")
    html = markup(words) if task.withheld else Markup("<p>{}</p>").format(with_code(words))
    if evidence:
        html += html_of(evidence, is_code=True)
    return html if message else ""


def _added_cells(store: GradebookStore, work: GradedWork) -> list[str]:
    """Where a missing answer is most often found."""
    return [
        html_of(inlined(*detached(without_names(text, work), cell)), is_code(cell))
        for cell in store.cells_of(work.student)
        if name_of(cell) not in store.key.handout.given
        and (text := "".join(cell["source"]).strip())
    ]
