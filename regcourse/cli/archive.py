"""`regcourse archive`."""

from pathlib import Path

import click

from regcourse.cli.shared import course_option


@click.command()
@click.argument("folder", type=click.Path(path_type=Path))
@click.option("--new-term", is_flag=True, help="Then clear this course's keys, marks and work.")
@course_option
def archive(folder: Path, new_term: bool, course: Path) -> None:
    """Copy all that grading needs into FOLDER, for another TA or to keep."""
    from regcourse.assign import archive as terms
    from regcourse.assign.course import Course

    own = Course.load(course)
    terms.archive(own, folder)
    if new_term:
        terms.clear_term(own)
    click.echo(
        f"{folder} is a whole course, with its keys and marks, so keep it private. Work in it, or "
        f"give any command --course {folder}."
    )
    if new_term:
        click.echo(
            "Now change each homework's due date, take out any `free = true` that was for last "
            "term, and assign it again, for fresh variants."
        )
