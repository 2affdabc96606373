"""`regcourse new`."""

from pathlib import Path

import click

from regcourse.cli.shared import course_option

KINDS = ["exercise", "question", "written", "problem", "twist", "challenge", "lesson"]


@click.command()
@click.argument("kind", type=click.Choice(KINDS))
@click.argument("name")
@click.option("--lesson", default="extra", show_default=True, help="The lesson that gets the task.")
@course_option
def new(kind: str, name: str, lesson: str, course: Path) -> None:
    """Start a task or a lesson called NAME, from an example that works as it stands."""
    from regcourse.assign import skeletons
    from regcourse.assign.course import Course

    own = Course.load(course)
    if kind == "lesson":
        paths = skeletons.new_lesson(own, name)
        step = "run `regcourse release`."
    else:
        paths = skeletons.new_task(own, kind, name, lesson)
        step = f'list it in a homework:\n  [[task]]\n  id = "{name}"'
    files = "".join(f"\n  {path.relative_to(own.root)}" for path in paths)
    click.echo(f"Rewrite the example in:{files}\nThen {step}")
