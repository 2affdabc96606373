"""`regcourse tasks`."""

import json
from pathlib import Path
from typing import Any

import click

from regcourse.cli.shared import course_option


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
    rows: list[dict[str, Any]] = [
        {
            "id": task.id,
            "kind": task.kind,
            "lesson": each.name,
            "points": task.max_score,
            "personal": False,
            "title": task.title,
        }
        for each in handouts
        for task in each.tasks.values()
    ]
    rows += [
        {
            "id": each.id,
            "kind": "coding" if isinstance(each, Twist) else "problem",
            "lesson": each.lesson,
            "points": float(each.points),
            "personal": True,
            "title": each.title,
        }
        for each in generators.values()
    ]
    rows.sort(key=lambda row: row["lesson"])
    if as_json:
        click.echo(json.dumps(rows, indent=1))
        return
    click.echo(f"{'id':30} {'kind':8} {'lesson':19} points  personal  title")
    for row in rows:
        said: dict[str, Any] = row | {"personal": "yes" if row["personal"] else ""}
        click.echo("{id:30} {kind:8} {lesson:19} {points:6g}  {personal:8}  {title}".format(**said))
