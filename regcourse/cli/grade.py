"""`regcourse grade`."""

import os
from pathlib import Path
from typing import Any

import click

from regcourse.cli.shared import console, course_option
from regcourse.model.terms import zone_called


@click.command()
@click.argument("assignment")
@click.argument("source", type=click.Path(exists=True, path_type=Path))
@click.option(
    "--out",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="Where to write grades.csv, the feedback and the class report.",
)
@course_option
@click.option(
    "--gradebook",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="The LMS's gradebook export. It gives the class list, and an upload is made for it.",
)
@click.option("--column", help="The column for the scores, unless it has the assignment's name.")
@click.option(
    "--overwrite",
    is_flag=True,
    help="Let the upload replace scores that somebody else put in the LMS.",
)
@click.option(
    "--arrangements",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A table of extensions, partners and groups. It changes only the students in it.",
)
@click.option(
    "--timezone",
    metavar="ZONE",
    callback=lambda context, option, name: zone_called(name) if name else None,
    help="The zone of the times in the download, such as America/Vancouver.",
)
@click.option(
    "--jobs",
    default=lambda: min(os.cpu_count() or 1, 8),
    type=click.IntRange(min=1),
    help="How many notebooks to run at once.  [default: one a core, up to 8]",
)
@click.option(
    "--no-isolation",
    is_flag=True,
    help="Run students' code with no sandbox, so that it can do whatever you can.",
)
def grade(**arguments: Any) -> None:
    """Grade ASSIGNMENT for everyone in SOURCE: a zip from an LMS, or a folder of students.

    Run it again at any time: it grades only what has changed, and takes in new marks.
    The class list, the column, the arrangements and the zone are remembered.
    """
    from regcourse.cli.inputs import Options
    from regcourse.cli.job import run

    run(Options(**arguments), console())
