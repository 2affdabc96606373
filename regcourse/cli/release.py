"""`regcourse release`."""

import os
from pathlib import Path

import click

from regcourse.cli.shared import course_option


@click.command()
@click.argument("lessons", nargs=-1)
@click.option("--check", is_flag=True, help="Change nothing, and exit 1 if a file is out of date.")
@click.option("--run", is_flag=True, help="Then run the masters, and store their outputs.")
@course_option
def release(lessons: tuple[str, ...], check: bool, run: bool, course: Path) -> None:
    """Rebuild notebooks/ from solutions/, for all or the given LESSONS.

    After `git pull`, it settles any conflicts in notebooks/ and in the masters' stored outputs.
    """
    from regcourse.assign import merging
    from regcourse.assign.course import Course
    from regcourse.assign.release import pending_changes, run_master
    from regcourse.model.files import write_all

    own = Course.load(course)
    if not check and (conflicts := merging.in_conflict(own)):
        merging.settle(own, conflicts)
        click.echo("Settled the conflicts in generated files.")
    changes = pending_changes(own, lessons)
    names = "".join(f"\n  {os.path.relpath(path, own.root)}" for path in changes)
    if changes and check:
        raise click.ClickException(f"Run `regcourse release`. These are out of date:{names}")
    write_all(changes)
    click.echo(f"Brought up to date:{names}" if changes else "The release matches the masters.")
    for name in (lessons or own.masters) if run and not check else ():
        is_changed = run_master(own.masters[name])
        click.echo(f"Ran {name}: {'new outputs are stored' if is_changed else 'no change'}.")
