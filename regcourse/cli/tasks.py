"""`regcourse tasks`."""

import json
from pathlib import Path
from typing import NamedTuple

import click

from regcourse.cli.shared import course_option


class _Row(NamedTuple):
    id: str
    kind: str
    lesson: str
    points: float
    personal: bool
    title: str


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print a list of JSON objects.")
@course_option
def tasks(as_json: bool, course: Path) -> None:
    """List every task that a homework can set."""
    from regcourse.assign.course import SETTINGS, Course
    from regcourse.assign.generated import stock_generators
    from regcourse.assign.twists import Twist
    from regcourse.notebooks.handouts import packaged

    if (course / SETTINGS).is_file():
        own = Course.load(course)
        own.require_unique_ids()
        handouts = [own.key(name).handout for name in own.masters]
        generators = own.generators
    else:
        handouts, generators = list(packaged().values()), stock_generators()
    rows = [
        _Row(task.id, task.kind, each.name, task.max_score, False, task.title)
        for each in handouts
        for task in each.tasks.values()
    ]
    for each in generators.values():
        kind = "coding" if isinstance(each, Twist) else "problem"
        rows.append(_Row(each.id, kind, each.lesson, float(each.points), True, each.title))
    rows.sort(key=lambda row: row.lesson)
    if as_json:
        click.echo(json.dumps([row._asdict() for row in rows], indent=1))
        return
    click.echo(f"{'id':30} {'kind':8} {'lesson':19} points  personal  title")
    for name, kind, lesson, points, personal, title in rows:
        said = "yes" if personal else ""
        click.echo(f"{name:30} {kind:8} {lesson:19} {points:6g}  {said:8}  {title}")
