"""Makes the key of an exam on paper, in which version k has variant k of every generated task."""

from dataclasses import replace

from helpers.checks.authoring import Exercise
from regcourse.assign.course import Course
from regcourse.assign.homework import chosen_tasks
from regcourse.assign.plans import Plan
from regcourse.model.assignment import Key
from regcourse.model.errors import CourseError


def _needs_computer(course: Course, task: str) -> bool:
    """An exercise with a judge of its own is scored on how well it runs."""
    for lesson in course.lessons_of(task):
        own = lesson.declared.get(task)
        return isinstance(own, Exercise) and any(part.judge for part in own.parts.values())
    return task in course.generators and not course.generators[task].paper


def exam_key(course: Course, plan: Plan, versions: int) -> tuple[Key, list[str]]:
    """Also return the tasks that are left out because they need a computer."""
    tasks = dict.fromkeys(course.master(plan.lesson).tasks) if plan.lesson else plan.tasks
    left_out = [name for name in tasks if _needs_computer(course, name)]
    kept = {name: points for name, points in tasks.items() if name not in left_out}
    if not kept:
        raise CourseError(f"Every task of {plan.name} needs a computer: add one to do by hand.")
    # Not the homework's variants: its handout and its feedback have made those known.
    on_paper = replace(plan, tasks=kept, variants=versions)
    master, _ = chosen_tasks(course, on_paper, f"{plan.name}/paper", {})
    return course.build(master, None), left_out
