"""Writes a handout as a notebook that carries a packed copy of itself, and reads that back.

The copy gives a kernel its checks, and tells later on which text is the student's own.
"""

import contextlib
import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from helpers.checks.packing import DAMAGED, HandoutError, pack, unpack
from regcourse.lessons import lesson_notebooks
from regcourse.model.assignment import Handout
from regcourse.model.cells import (
    CHECKS,
    Cell,
    Notebook,
    as_json,
    is_code,
    new_cell,
    new_notebook,
    section,
)
from regcourse.model.errors import Unreadable
from regcourse.notebooks import standalone
from regcourse.notebooks.reading import read_notebook

# Format 1's notebooks carry no copy, so the package has one of each.
FORMAT_1 = Path(__file__).with_name("format1")
_KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}
# JupyterLab shows only the first line of the folded cell, and Colab only what follows "@title".
_TITLE = "# @title Run this cell first. It holds the checks and hints."
_FOLDED = {"cellView": "form", "jupyter": {"source_hidden": True}, "deletable": False}
# An editor may have rewrapped the call or changed its quotes, and a slip may have cut it short.
_LOAD = re.compile(
    r"""\s*^(?:import helpers\.checks\s+)?(?:helpers\.)?checks\.load\(\s*["']([\w.-]+)["'],"""
    r"""(?:\s*["']([^"'\n]*+)["'],?\s*\)|.*)""",
    re.M,
)
# Format 2 has the last two of these, and the call, in its setup cell.
_PREAMBLE = re.compile(
    r"\s*^(# ?@title Run this cell first|# This notebook's checks|assert hasattr\(checks, ).*", re.M
)


def lesson_metadata(name: str) -> dict[str, dict[str, Any]]:
    return {
        "kernelspec": _KERNEL,
        "language_info": {"name": "python", "pygments_lexer": "ipython3"},
        "regcourse": {"lesson": name},
    }


def to_notebook(handout: Handout, cells: list[Cell] | None = None, bundle: str = "") -> Notebook:
    """The file that students get, or one with other `cells` that belongs to this handout.

    With a `bundle` it is standalone.
    """
    cells, metadata = list(cells or handout.cells), lesson_metadata(handout.name)
    metadata["regcourse"]["version"] = handout.version
    lines = []
    if bundle:
        metadata["regcourse"]["standalone"] = True
        lines.append(standalone.opening(bundle))
        alone = standalone.texts_alone(handout)
        cells = [cell | {"source": alone.get(cell["source"], cell["source"])} for cell in cells]
    if handout.table != "[]":
        call = f'helpers.checks.load("{handout.name}", "{pack(asdict(handout))}")'
        lines.append(f"import helpers.checks\n\n{call}")
    if lines:
        first_code = next((place for place, cell in enumerate(cells) if is_code(cell)), 0)
        source = "\n".join([_TITLE, *lines])
        cells.insert(first_code, new_cell("code", source, CHECKS, _FOLDED | {"editable": False}))
    return new_notebook(cells, metadata)


def standalone_file(
    handout: Handout, files: Mapping[str, Path], cells: list[Cell] | None = None
) -> bytes:
    """The notebook as one file that needs neither this package nor the data `files`."""
    bundle = standalone.bundle_for(handout, {n: path.read_bytes() for n, path in files.items()})
    content = as_json(to_notebook(handout, cells, bundle))
    standalone.require_small(content, bundle)
    return content


@dataclass(frozen=True)
class Copy:
    """A saved notebook, less what `to_notebook` did to it, and what it says that it is.

    `bundle` is None unless it is standalone, and empty if it has lost the package that it carried.
    """

    cells: list[Cell]
    metadata: dict
    name: str | None
    packed: str | None
    bundle: str | None = None

    @classmethod
    def read(cls, path: Path, whole: bool = False) -> "Copy":
        notebook = read_notebook(path, whole)
        said = section(notebook["metadata"], "regcourse")
        # In format 1, an instructor's copy of a lesson kept that lesson's name, and has no version.
        name, packed = (str(said.get("lesson")) if "version" in said else None), None
        bundle = "" if said.get("standalone") else None
        cells = []
        for cell in notebook["cells"]:
            source = cell["source"]
            if "_unpack_helpers(" in source:
                source, found = standalone.without_opening(source)
                bundle = bundle or found
            if "checks.load(" in source and (call := _LOAD.search(source)):
                name, packed = (name, packed) if packed else (call[1], call[2] or "")
                source = _LOAD.sub("", source)
            if source == cell["source"] and cell["id"] != CHECKS:
                cells.append(cell)
            elif (source := _PREAMBLE.sub("", source).lstrip("\n")).strip():
                # Whatever else was typed into the folded cell comes out into the open.
                is_folded = cell["id"] == CHECKS or "cellView" in cell["metadata"]
                cells.append(new_cell("code", source, "", {}) if is_folded else cell)
                cells[-1]["source"] = source
        if bundle is not None and packed:
            with contextlib.suppress(Unreadable):
                given = {new: old for old, new in standalone.texts_alone(_unpacked(packed)).items()}
                cells = [c | {"source": given.get(c["source"], c["source"])} for c in cells]
        return cls(cells, notebook["metadata"], name, packed, bundle)

    def carried(self) -> Handout | None:
        """The handout that it was made from. Raises `Unreadable` if that cannot be unpacked."""
        return _unpacked(self.packed) if self.packed is not None else None

    def origin(self, name: str) -> Handout | None:
        """The handout `name` as the student began with it, if that can be told."""
        try:
            return self.carried() or _format_1(name)
        except Unreadable:
            return None

    def version(self, name: str) -> str | None:
        """That of the handout which it carries, or else states, or else had in format 1."""
        stated = section(self.metadata, "regcourse").get("version")
        if (self.packed or stated is None) and (origin := self.origin(name)):
            return origin.version
        return None if stated is None else str(stated)

    def is_outdated(self, handout: Handout) -> bool:
        return self.version(handout.name) not in (None, handout.version)


@lru_cache(maxsize=8)
def _unpacked(packed: str) -> Handout:
    try:
        content = unpack(packed)
        handout = Handout(**{name: content[name] for name in content.keys() - {"format"}})
        if all(isinstance(cell["source"], str) for cell in handout.cells) and handout.tasks:
            return handout
    except HandoutError as error:
        raise Unreadable(str(error)) from None
    except (LookupError, TypeError, AttributeError, ValueError, RecursionError):
        pass
    raise Unreadable(DAMAGED)


def _format_1(name: str) -> Handout | None:
    path = FORMAT_1 / f"{name}.txt"
    return _unpacked(path.read_text(encoding="ascii")) if path.is_file() else None


def read_handout(path: Path) -> Handout:
    """The handout as it was released, even if someone has worked in this copy."""
    copy = Copy.read(path)
    return copy.carried() or Handout(copy.name or path.stem, copy.cells)


@cache
def packaged() -> dict[str, Handout]:
    """The lessons that came with this package."""
    return {name: read_handout(path) for name, path in lesson_notebooks().items()}
