"""`regcourse mark`."""

from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

import click

from regcourse.cli.shared import course_option, shown

if TYPE_CHECKING:
    from regcourse.marking.store import AnswerStore


@click.command()
@click.argument("names", metavar="ASSIGNMENT|PACKET [FILE]...", nargs=-1, required=True)
@click.option(
    "--split",
    metavar="N",
    type=click.IntRange(min=1),
    help="Deal the unmarked answers into N packets, for TAs who do not have the course.",
)
@click.option(
    "--out", type=click.Path(file_okay=False, path_type=Path), help="Where --split writes."
)
@click.option("--merge", is_flag=True, help="Take in the marks of the packets FILE...")
@course_option
@click.option("--marker", metavar="NAME", help="The name on your marks. Otherwise the page asks.")
@click.option("--port", type=click.IntRange(1, 65535), help="[default: the first free from 8870]")
@click.option("--no-launch", is_flag=True, help="Print the page's address, and open no browser.")
def mark(
    names: tuple[str, ...],
    split: int | None,
    out: Path | None,
    merge: bool,
    course: Path,
    marker: str | None,
    port: int | None,
    no_launch: bool,
) -> None:
    """Mark the written answers of ASSIGNMENT, or of a PACKET, on a page in your browser.

    Grade the assignment first, and again afterwards to write the results.
    """
    if split and merge:
        raise click.UsageError("Give either --split or --merge.")
    if bool(split) != bool(out):
        raise click.UsageError("--split N and --out DIR go together.")
    if names[1:] and not merge:
        raise click.UsageError("Name one assignment or packet, or add --merge.")

    from regcourse.assign.course import Course
    from regcourse.marking import sharing
    from regcourse.marking.gradebook import GradebookStore
    from regcourse.marking.packets import SUFFIX, Packet

    is_packet = Path(names[0]).is_file() or names[0].endswith(SUFFIX)
    packets = [Packet(Path(name)) for name in names[0 if is_packet else 1 :]]
    if merge and not packets:
        raise click.UsageError("Name the packets to merge.")
    if split and packets:
        raise click.UsageError("Only an assignment can be split.")
    if packets and not merge:
        if packets[0].damaged:
            click.echo(f"Damaged lines of marks, left out: {len(packets[0].damaged)}.")
        _serve(packets[0], marker, port, not no_launch)
        return click.echo(shown(f"Your marks are in {names[0]}. Send that file back."))
    assignment = packets[0].assignment if is_packet else names[0]
    with closing(GradebookStore(Course.load(course), assignment)) as store:
        if not (split or merge):
            _serve(store, marker, port, not no_launch)
            return click.echo("Run `regcourse grade` again to write the results.")
        with store.transaction():
            said = (
                sharing.split(store, split, out) if split and out else sharing.merge(store, packets)
            )
    click.echo(shown("\n".join(said)))


def _serve(store: "AnswerStore", marker: str | None, port: int | None, launch: bool) -> None:
    from regcourse.marking.server import serve

    def announce(address: str) -> None:
        click.echo(shown(f"Marking {store.title} at {address}"))
        click.echo("Keep this terminal open; press Ctrl+C here when you are done.")

    serve(store, marker or "", port, launch, announce)
