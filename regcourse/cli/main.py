"""The `regcourse` command."""

import atexit
import gc
import io
import os
import sys
import sysconfig

import click

from regcourse.cli.archive import archive
from regcourse.cli.assign import assign
from regcourse.cli.check import check
from regcourse.cli.grade import grade
from regcourse.cli.gradescope import gradescope
from regcourse.cli.mark import mark
from regcourse.cli.new import new
from regcourse.cli.release import release
from regcourse.cli.shared import shown
from regcourse.cli.start import start
from regcourse.cli.tasks import tasks
from regcourse.cli.update import update
from regcourse.model.errors import CourseError


class _Commands(click.Group):
    def invoke(self, context: click.Context) -> None:
        """End with a sentence, and no traceback, on any trouble that a user can mend."""
        try:
            super().invoke(context)
        except BrokenPipeError:  # As after `| head`, which click ends in silence.
            raise
        except (CourseError, OSError) as error:
            raise click.ClickException(shown(str(error))) from error
        except Exception as error:
            errors = sys.modules.get("sqlalchemy.exc")  # Too slow to import just for this.
            if errors and isinstance(error, errors.DatabaseError):
                cause = f"nbgrader's gradebook cannot be used: {error.orig}."
                raise click.ClickException(cause) from error
            raise


@click.group(
    cls=_Commands,
    commands=[start, check, update, tasks, new, release, assign, grade, mark, gradescope, archive],
)
@click.version_option(package_name="regcourse")
def main() -> None:
    """Do, set and grade the regularization course's lessons and homeworks."""
    # As if the environment were active: nbgrader and JupyterLab run programs by name.
    os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
    # jsonschema would spend two seconds on this parser of addresses, which no notebook needs.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    # nbgrader's imports make many objects and little garbage, so look for it seldom.
    gc.set_threshold(20_000)
    atexit.register(gc.freeze)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
