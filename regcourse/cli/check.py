"""`regcourse check`."""

from pathlib import Path

import click

from regcourse.cli.shared import console
from regcourse.model.errors import Unreadable


@click.command()
@click.argument("notebooks", nargs=-1, type=click.Path(exists=True, path_type=Path))
def check(notebooks: tuple[Path, ...]) -> None:
    """Run the visible checks of NOTEBOOKS, or of the lessons and homeworks under this folder.

    Your files are not changed. The exit status is 1 unless every exercise passes.
    """
    from regcourse.student import notebooks_among

    passed = [_check(path) for path in notebooks_among(notebooks)]
    if not all(passed):
        raise SystemExit(1)


def _check(path: Path) -> bool:
    from rich.text import Text

    from regcourse import student
    from regcourse.reports.progress import show_progress

    out = console()
    try:
        with out.status(Text(f"Running {path}")):
            checked = student.check(path)
    except Unreadable as error:
        out.print(f"{path} cannot be checked: {error}\n", style="red")
        return False
    count = len(checked.handout.tasks)
    out.print(f"{path}: {count - len(checked.unfinished)} of {count} done", style="bold")
    show_progress(checked.handout, checked.result, out)
    for warning in checked.result.doubts + checked.troubles:
        out.print(f"Warning: {warning}", style="yellow")
    if checked.troubles:
        command = student.update_command(path)
        out.print(f"Your file is unchanged. To mend it, keeping your work, run:\n  {command}\n")
    return not checked.unfinished
