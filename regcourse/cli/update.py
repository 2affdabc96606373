"""`regcourse update`."""

from pathlib import Path

import click

from regcourse.cli.shared import shown
from regcourse.model.errors import Unreadable

_IF_OPEN = (
    "If it is open in JupyterLab, it reloads by itself, and keeps what you had not saved.\n  "
    "In another editor, do not reload over unsaved work: save it, and run this command again."
)


@click.command()
@click.argument("notebooks", nargs=-1, type=click.Path(exists=True, path_type=Path))
@click.option(
    "--from",
    "source",
    metavar="HANDOUT",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="The newest handout, as your instructor posted it.  [default: the package's lesson]",
)
def update(notebooks: tuple[Path, ...], source: Path | None) -> None:
    """Repair NOTEBOOKS, or those under this folder, and bring them up to date.

    All that you typed is kept, and a backup is made first.
    """
    from regcourse import student

    refusals, updated = [], 0
    for path in student.notebooks_among(notebooks):
        if source and path not in notebooks and path.samefile(source):
            continue
        saved = path.stat().st_mtime_ns
        try:
            done = student.update(path, source)
        except Unreadable as error:
            if path in notebooks or not isinstance(error, student.OtherAssignment):
                refusals.append(f"{path} was left as it is: {error}")
            continue
        updated += 1
        is_changed = path.stat().st_mtime_ns != saved
        lines = [*done, _IF_OPEN] if is_changed else done
        said = "".join(f"\n  {line}" for line in lines) or " whole and up to date."
        click.echo(shown(f"{path}:{said}"))
    if refusals or not updated:
        raise click.ClickException(
            shown("\n".join(refusals)) or f"No notebook here is a copy of {source}."
        )
