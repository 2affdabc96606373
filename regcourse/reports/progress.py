"""Shows a student how their notebook stands."""

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from regcourse.model.assignment import Handout, Task
from regcourse.model.result import Result

_STYLES = {"passed": "green", "written": "green", "failed": "red", "not attempted": "dim"}


def advice(task: Task, result: Result) -> str:
    """What to say about a task that is attempted and does not pass."""
    failures = result.failures(task)
    if failed := [outcome.message for outcome in failures if outcome.status == "failed"]:
        hints = [f"Hint: {hint}" for hint in task.checks.hints[:1]]
        return "\n".join([failed[0].replace("\n\n", "\n"), *hints])
    return failures[0].message if failures and task.id in result.answers else ""


def show_progress(handout: Handout, result: Result, console: Console) -> None:
    table = Table("Task", "Name", "Result", "Points", box=box.SIMPLE_HEAD)
    for task in handout.tasks.values():
        status = result.status(task)
        passed = (
            part for part in task.points if part in result.tests and result.tests[part].passed
        )
        earned = "?" if status == "written" else f"{sum(map(task.points.__getitem__, passed)):g}"
        shown = Text(status, _STYLES[status])
        if task.withheld and status == "passed":
            shown, earned = Text("well formed", "blue"), "?"
        table.add_row(task.title, task.id, shown, f"{earned} of {task.max_score:g}")
    for column in table.columns[1:]:
        column.no_wrap = True
    console.print(table)
    for task in handout.tasks.values():
        if text := advice(task, result):
            console.print(Text.assemble((task.id, "bold"), f": {text}\n"))
