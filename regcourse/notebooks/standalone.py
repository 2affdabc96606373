"""Packs the parts of `helpers` that a handout uses, and its data files, into its folded cell."""

import inspect
import re
from collections.abc import Iterator, Mapping
from pathlib import Path

import helpers
from helpers.checks.packing import HandoutError, pack, unpack
from regcourse.model.assignment import HEADING, Handout
from regcourse.model.cells import ADDRESS, without_links_out
from regcourse.model.errors import CourseError

MAX_BYTES = 1_000_000
PACKAGE = Path(helpers.__file__).parent
# Nothing imports these by name: the tables of data, the families of problems, and scripts.
_CARRIED_WHOLE = ("datasets", "datasets/ames", "problems/bank", "figures/draggable")
_MENTION = re.compile(r"\bhelpers((?:\.\w+)*)(?: import (\([^)]*\)|[\w, ]+))?")
# An editor may have reformatted these, and a slip of the hand may have cut the long line short.
_CALL = re.compile(r"""^_unpack_helpers\((?:\s*["']([\w+/=\s]*+)["'],?\s*\)|.*)\n*""", re.M)
_DEFINITION = re.compile(
    r"^(# This notebook carries the course's .*|def _unpack_helpers\(.*(\n++[ \t].*)*+)\n*", re.M
)


def _unpack_helpers(packed: str) -> None:
    import atexit
    import base64
    import bz2
    import json
    import os
    import pathlib
    import shutil
    import sys
    import tempfile

    if "REGCOURSE_SEED" in os.environ:  # A grader brings its own package and data.
        return
    carried = json.loads(bz2.decompress(base64.b64decode(packed)))
    folder = tempfile.mkdtemp(prefix="regcourse-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    sys.path.insert(0, folder)
    for root, files in ((folder, carried["package"]), (".", carried["data"])):
        for name, text in files.items():
            path, content = pathlib.Path(root, name), text.encode("latin-1")
            if not path.exists():
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content)
            elif path.read_bytes() != content:
                print(f"{name} is not this notebook's own. Rename it, and run this cell again.")


def opening(bundle: str) -> str:
    """The lines that go at the top of the folded cell."""
    return f'{inspect.getsource(_unpack_helpers)}\n\n_unpack_helpers("{bundle}")\n'


def without_opening(source: str) -> tuple[str, str]:
    """A cell's source less those lines, and their bundle, which is empty unless they are whole."""
    call = _CALL.search(source)
    bundle = call[1] if call and call[1] and "def _unpack_helpers(" in source else ""
    return _DEFINITION.sub("", _CALL.sub("", source)), bundle


def texts_alone(handout: Handout) -> dict[str, str]:
    """Map the text of each Markdown cell to what it must be in a file with no neighbours."""
    texts = [cell["source"] for cell in handout.cells if cell["cell_type"] == "markdown"]
    linked = set(re.findall(rf"\]\(#({ADDRESS})\)", "".join(texts)))

    def anchored(heading: re.Match[str]) -> str:
        name = heading[2].replace(" ", "-")  # JupyterLab makes this anchor itself. Colab does not.
        return f'<a name="{name}"></a>\n\n{heading[0]}' if name in linked else heading[0]

    return {text: HEADING.sub(anchored, without_links_out(text)) or "---" for text in texts}


def bundle_for(handout: Handout, data: Mapping[str, bytes]) -> str:
    """One line of text that holds this machine's `helpers`, as far as needed, and `data`."""
    code = [cell["source"] for cell in handout.cells if cell["cell_type"] == "code"]
    package = {
        path.relative_to(PACKAGE.parent).as_posix(): path.read_bytes()
        for path in _needed("\n".join([*code, handout.table]))
        # A family's source has the worked solution, and the right line of a faulty program.
        if not (handout.generated and path.is_relative_to(PACKAGE / "problems/bank"))
    }
    return pack({"package": _as_text(package), "data": _as_text(data)})


def data_in(bundle: str) -> dict[str, bytes] | None:
    """The data files by name, or None if the bundle is damaged."""
    try:
        return {name: text.encode("latin-1") for name, text in unpack(bundle)["data"].items()}
    except (HandoutError, LookupError, AttributeError, UnicodeError):
        return None


def require_small(notebook: bytes, bundle: str) -> None:
    if len(notebook) >= MAX_BYTES or data_in(bundle) is None:
        raise CourseError(
            "The data files are too large for a standalone notebook, which must stay under "
            f"{MAX_BYTES / 1e6:g} MB: make them smaller, or leave out --standalone."
        )


def _as_text(files: Mapping[str, bytes]) -> dict[str, str]:
    return {name: files[name].decode("latin-1") for name in sorted(files)}


def _needed(code: str) -> set[Path]:
    """The files that `code` names, those that they name, and so on."""
    found: set[Path] = set()
    texts = [code]
    while texts:
        for path in set(_named(texts.pop())) - found:
            if path.is_file():
                found.add(path)
                texts += [path.read_text(encoding="utf-8")] if path.suffix == ".py" else []
    return found


def _named(code: str) -> Iterator[Path]:
    for dotted, imported in set(_MENTION.findall(code)):
        for last in ["", *re.findall(r"\w+", imported)]:
            place = PACKAGE
            for name in [*dotted.split("."), last]:
                place /= name
                yield from (place.with_suffix(".py"), place / "__init__.py")
                if place.relative_to(PACKAGE).as_posix() in _CARRIED_WHOLE:
                    yield from (path for path in place.glob("*") if not path.name.startswith("."))
