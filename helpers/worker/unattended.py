"""Fits either kernel's IPython to run with no terminal and nobody to restart it."""

from typing import Any


def run_unattended(shell: Any) -> None:
    def system(command: str) -> None:
        """IPython's own `!command` needs a pseudo-terminal, which Landlock does not show."""
        print(shell.getoutput(command, split=False, depth=1), end="")

    def ask_exit() -> None:
        """A real kernel would end a moment later, in some innocent cell."""
        raise SystemExit

    shell.system, shell.ask_exit = system, ask_exit
