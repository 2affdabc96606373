"""Puts a homework's master together from the lessons' tasks."""

import ast
import copy
import filecmp
import json
import re
from collections.abc import Iterable
from dataclasses import asdict, replace
from pathlib import Path

from helpers.checks.authoring import Question
from helpers.checks.names import names_in, statements_in
from helpers.checks.packing import MAX_UNPACKED_BYTES
from helpers.checks.slicing import needed
from regcourse.assign.cells import (
    WITHHELD,
    generated_cells,
    graded_cell,
    hint_cell,
    student_cells,
    text_cell,
)
from regcourse.assign.course import Course
from regcourse.assign.generated import generate, generated_in, mended, without_key
from regcourse.assign.masters import Generated, Master, named_in, setup_lines
from regcourse.assign.plans import Plan, suggestion
from regcourse.assign.task_files import Declared, blamed_on
from regcourse.assign.trial import try_generator
from regcourse.model.assignment import Key, Task
from regcourse.model.cells import (
    SETUP,
    Cell,
    is_code,
    name_of,
    nbgrader_of,
    new_cell,
    unlinked,
    without_links_out,
)
from regcourse.model.errors import CourseError, counted
from regcourse.model.keys import every_key

HOW_TO = (
    "Run the first code cell before any other. In each coding task, replace "
    "`raise NotImplementedError()` with your answer, run that cell, and then run the checks under "
    "it. An answer must leave the arrays that it is given unchanged. Grading also tries inputs "
    "that the checks do not show. Keep the cells that you were given, and add any that you like."
)
HAND_IN = (
    "## Before you hand in\n\nChoose **Kernel → Restart Kernel and Run All Cells**, and see that "
    "the table below says what you expect. Then save, and hand in this file."
)
_IMPORTS = ("import numpy as np", "import helpers", "from helpers import checks, datasets")


def homework_key(course: Course, plan: Plan) -> tuple[Key, list[str]]:
    """Also return the tasks that stay as they were, since their code now draws other numbers."""
    taken = {name.casefold(): name for name in [*course.homeworks, *course.masters]}
    if (clash := taken.get(plan.name.casefold())) and (
        clash != plan.name or clash in course.masters
    ):
        raise CourseError(f"The course already has {clash}: give the homework another name.")
    if plan.tasks.keys() & course.generators.keys() and course.has_lost_key(plan.name):
        raise CourseError(
            f"{plan.name} has been set before, and building it anew would give students other "
            "numbers. Fetch keys/ from whoever set it, or from your backup."
        )
    history = every_key(course.key_folder(plan.name))
    # Whatever has once gone out stays, even for a task that was taken away and is now put back.
    given_out = {name: each for key in history for name, each in generated_in(key).items()}
    if not plan.variants and any(key.handout.is_personal for key in history):
        counts = (len(each.private) for each in given_out.values())
        plan = replace(plan, variants=max(counts, default=1))
    if plan.lesson:
        master, frozen = _whole_lesson(course, plan), list[str]()
    else:
        master, frozen = chosen_tasks(course, plan, plan.name, given_out)
    cells = [
        cell if is_code(cell) else cell | {"source": unlinked(cell["source"])}
        for cell in master.cells
    ]
    earlier = history[-1].handout if history else None
    key = course.build(replace(master, name=plan.name, cells=cells), earlier)
    # A hundredth is left for what packing adds.
    if (excess := len(json.dumps(asdict(key.handout))) / (0.99 * MAX_UNPACKED_BYTES)) > 1:
        fewer = (
            f"lower variants to {int(0.9 * plan.variants / excess)}, or " if plan.variants else ""
        )
        raise CourseError(f"The handout of {plan.name} would be too large: {fewer}set fewer tasks.")
    return replace(key, is_homework=True), frozen


def _whole_lesson(course: Course, plan: Plan) -> Master:
    if plan.lesson not in course.masters:
        remedy = suggestion(
            plan.lesson, course.masters, f"choose among {', '.join(course.masters)}"
        )
        raise CourseError(f"There is no lesson {plan.lesson}: {remedy}.")
    master = course.master(plan.lesson)
    old, new = (f'checks.progress("{name}")' for name in (plan.lesson, plan.name))
    for cell in master.cells:
        text = cell["source"]
        cell["source"] = text.replace(old, new) if is_code(cell) else without_links_out(text)
    opening = "\n\n".join(filter(None, [f"# {plan.title or plan.name}", plan.instructions]))
    return replace(master, cells=[text_cell("homework", opening), *master.cells])


def chosen_tasks(
    course: Course, plan: Plan, occasion: str, given_out: dict[str, Generated]
) -> tuple[Master, list[str]]:
    """The plan's tasks as one master, and those frozen. Another `occasion` has other variants."""
    course.require_unique_ids()
    drawn, frozen = course.generators, []
    lessons = {name: _lesson_of(course, name) for name in plan.tasks if name not in drawn}
    masters = [each for each in course.lessons.values() if each in lessons.values()]
    body: list[Cell] = []
    declared: dict[str, Declared] = {}
    generated: dict[str, Generated] = {}
    for number, (name, points) in enumerate(plan.tasks.items(), 1):
        if name in drawn:
            made = _variants(course, plan, occasion, name, given_out.get(name))
            generated[name] = made or given_out[name]
            if not made:
                frozen.append(name)
            body += generated_cells(drawn[name], generated[name], number, points)
            continue
        master = lessons[name]
        cells = _task_cells(master, master.tasks[name], number, points)
        used = set().union(*(names_in(cell["source"]).reads for cell in cells if is_code(cell)))
        above = list(plan.tasks)[:number]
        if lacking := [other for other in master.tasks if other in used and other not in above]:
            raise CourseError(
                f"{name} builds on {', '.join(lacking)}: add a [[task]] for each above it."
            )
        body += [cell for cell in cells if name_of(cell) not in map(name_of, body)]
        if isinstance(own := master.declared.get(name), Question) and plan.variants:
            generated[name] = without_key(own, next(c for c in cells if name_of(c) == name))
        elif own:
            declared[name] = own

    tasks_counted = counted(len(plan.tasks), "task")
    count = f"**Points:** {{points}}, in {tasks_counted}."
    withheld = WITHHELD if any(each.entry.get("is_withheld") for each in generated.values()) else ""
    opening = [f"# {plan.title or plan.name}", plan.instructions, count, HOW_TO, withheld]
    setups = [cell["source"] for each in masters for cell in each.cells if name_of(cell) == SETUP]
    cells = [
        text_cell("homework", "\n\n".join(filter(None, opening))),
        graded_cell("locked", SETUP, setup_lines([*_IMPORTS, *setups] if generated else setups)),
        *(student_cells() if plan.variants else ()),
        *body,
    ]
    if any("checks.check(" in cell["source"] for cell in body):
        progress = new_cell("code", f'checks.progress("{plan.name}")', "progress", {})
        cells += [text_cell("hand-in", HAND_IN), progress]
    return Master(plan.name, cells, declared, _data(masters, cells), generated), frozen


def _variants(
    course: Course, plan: Plan, occasion: str, name: str, earlier: Generated | None
) -> Generated | None:
    generator = course.generators[name]
    if earlier and name in plan.free:  # It may well be broken.
        return earlier
    if name in course.own_generators:
        try_generator(generator, is_personal=plan.variants > 1 and not earlier)
    with blamed_on(f"{name}.py"):
        if earlier:
            return mended(generator, earlier)
        return generate(generator, course.secret, occasion, plan.variants or 1)


def _data(masters: Iterable[Master], cells: list[Cell]) -> dict[str, Path]:
    files: dict[str, Path] = {}
    for master in masters:
        for name, path in master.files.items():
            other = files.setdefault(name, path)
            if not filecmp.cmp(path, other, shallow=False) and named_in(cells, [name]):
                raise CourseError(f"{other} and {path} differ, and would be one file: rename one.")
    return files


def _lesson_of(course: Course, task: str) -> Master:
    lessons = course.lessons_of(task)
    if not lessons:
        known = [name for lesson in course.lessons.values() for name in lesson.tasks]
        known += course.generators
        remedy = suggestion(task, known, "choose one that `regcourse tasks` lists")
        raise CourseError(f"There is no task {task}: {remedy}.")
    return lessons[0]


def _task_cells(master: Master, task: Task, number: int, points: float | None) -> list[Cell]:
    by_name = {name_of(cell): cell for cell in master.cells}
    cells = [copy.deepcopy(by_name[name]) for name in dict.fromkeys([task.id, *task.points])]
    for cell in cells:
        cell["id"] = name_of(cell)[-64:]
    if points is not None:
        _share(points, task, cells)
    label, _, topic = task.title.rpartition(": ")
    declared = master.declared.get(task.id)
    background = declared.background.strip() if declared else ""
    parts = (
        f"## Task {number}: {topic or f'`{task.id}`'}",
        task.text,
        background and f"**Background.** {background}",
        f"*This is {label} of the lesson `{master.name}`.*" if label[-1:].isdigit() else "",
    )
    statement = text_cell(f"{task.id}_statement", "\n\n".join(filter(None, parts)))
    hints = [hint_cell(task.id)] if declared and declared.hints else []
    return [statement, *_ready_made(master, [statement, *cells]), *cells, *hints]


def _share(points: float, task: Task, cells: list[Cell]) -> None:
    """Keep the parts' proportions, in round numbers. The last takes what rounding leaves."""
    *first, last = [nbgrader_of(cell) for cell in cells if name_of(cell) in task.points] or [{}]
    for part in first:
        share = part["points"] / task.max_score if task.max_score else 1 / len(task.points)
        step = 0.25 if points * share >= 0.25 else 0.01
        part["points"] = round(step * int(points * share / step + 1e-9), 2)
    last["points"] = round(points - sum(part["points"] for part in first), 4)


def _ready_made(master: Master, cells: list[Cell]) -> list[Cell]:
    """The lecture's functions that the statement names, or that the answer or its tests call."""
    named = set(re.findall(r"`(\w+)[`(]", cells[0]["source"]))
    wanted = named.union(*(names_in(cell["source"]).reads for cell in cells[1:]))
    above = master.cells[: list(map(name_of, master.cells)).index(name_of(cells[1]))]
    lecture = [cell["source"] for cell in above if is_code(cell) and not nbgrader_of(cell)]
    functions = [
        (node.name, statement)
        for source in lecture
        for statement in statements_in(source)
        for node in statement.nodes[:1]
        if isinstance(node, ast.FunctionDef)
    ]
    made = []
    for position in needed([statement for _, statement in functions], wanted).positions:
        name, statement = functions[position]
        made.append(graded_cell("locked", f"given_{name}", statement.source))
        made[-1]["metadata"]["tags"] = ["given"]
    return made
