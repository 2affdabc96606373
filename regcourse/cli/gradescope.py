"""`regcourse gradescope`."""

from pathlib import Path

import click

from regcourse.cli.shared import course_option
from regcourse.model.errors import CourseError

# Of the container's memory, for the grader's own process.
GRADERS_MEGABYTES = 192


@click.command()
@click.argument("assignment")
@click.option(
    "--out",
    required=True,
    type=click.Path(dir_okay=False, path_type=Path),
    help="The zip to write.",
)
@click.option(
    "--show",
    default="after_published",
    show_default=True,
    type=click.Choice(["after_published", "after_due_date", "visible"]),
    help="When students see their scores and feedback.",
)
@click.option(
    "--memory",
    default=768,
    show_default=True,
    type=click.IntRange(min=768),
    help="The megabytes that Gradescope gives the autograder.",
)
@click.option(
    "--any-id",
    is_flag=True,
    help="Grade a personal homework by the id typed in it, even if Gradescope does not know it.",
)
@click.option(
    "--no-isolation",
    is_flag=True,
    help="Where the container allows no sandbox, run students' code as a user with no rights.",
)
@course_option
def gradescope(
    assignment: str,
    out: Path,
    show: str,
    memory: int,
    any_id: bool,
    no_isolation: bool,
    course: Path,
) -> None:
    """Write a Gradescope autograder for ASSIGNMENT, a lesson or a homework."""
    from regcourse.assign.course import Course
    from regcourse.gradescope.bundle import autograder
    from regcourse.gradescope.results import automatic_points
    from regcourse.gradescope.runner import Settings
    from regcourse.model.files import write_whole
    from regcourse.notebooks.handouts import packaged

    own = Course.load(course)
    key = own.key(assignment)
    if show == "visible" and key.private:
        raise CourseError(
            f"The feedback on {key.name} holds worked solutions, which a student could hand "
            "in next. Choose --show after_due_date or after_published."
        )
    handouts = [*packaged().values(), *(own.key(name).handout for name in own.homeworks)]
    settings = Settings(
        own.limits.timeout,
        min(own.limits.memory, memory - GRADERS_MEGABYTES),
        show,
        any_id,
        no_isolation,
        {handout.name: handout.cells for handout in [*handouts, key.handout]},
    )
    write_whole(out, autograder(key, settings))
    automatic = automatic_points(key.handout)
    click.echo(f"Wrote {out}. It holds the answers: upload it to Gradescope, and do not post it.")
    click.echo(f"Set the autograder's points to {automatic:g}.")
    if written := round(key.handout.max_score - automatic, 4):
        click.echo(f"Enable manual grading for the written answers, which are worth {written:g}.")
    if key.handout.is_personal and not any_id:
        click.echo("Tell students to type as their id the email address that Gradescope has.")
