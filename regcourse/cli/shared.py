"""What the commands have in common."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from rich.console import Console

course_option = click.option(
    "--course",
    default=".",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="The folder with the masters and nbgrader_config.py.  [default: this one]",
)


def console() -> "Console":
    from rich.console import Console

    return Console(markup=False, emoji=False, highlight=False, soft_wrap=True)


def shown(text: str) -> str:
    """A student's text may hold a terminal's control characters."""
    return "".join(letter for letter in text if letter.isprintable() or letter == "\n")
