"""Reads a notebook as any editor may have saved it, within limits."""

import json
import re
import threading
from itertools import islice
from pathlib import Path
from typing import Any

from regcourse.model.cells import Cell, Notebook, is_code, new_cell, new_notebook, section
from regcourse.model.errors import Unreadable

MAX_FILE_BYTES = 200 * 2**20
MAX_CELLS = 2000
MAX_SOURCE_CHARACTERS = 5_000_000
# Parsed JSON can take a hundred times its size, so these two hold for what is left to parse once
# the outputs are skipped. ijson would skip them ten times slower, and refuses the NaN in some.
MAX_KEPT_BYTES = 40 * 2**20
MAX_VALUES = 1_000_000

_STRING = rb'"(?:[^"\\]++|\\.)*+"?'
_TOKEN = re.compile(_STRING + rb"|[\[{,]", re.DOTALL)
_TO_BRACKET = re.compile(rb'(?:[^"\[\]{}]++|' + _STRING + rb")*+([\[\]{}])", re.DOTALL)
_BULK = re.compile(rb'"(?:outputs|widgets)"\s*:\s*(?=[\[{])')
_INLINE_PICTURE = re.compile(r"data:image/[\w.+-]{1,20};base64,[\w+/=]++")
CONFLICT = re.compile(r"^<{7} ", re.MULTILINE)
_TOO_MANY = (
    f"more than {MAX_CELLS:,} cells or {MAX_SOURCE_CHARACTERS:,} characters of code and text"
)
_one_at_a_time = threading.Lock()


def read_notebook(path: Path, whole: bool = False) -> Notebook:
    """Return the notebook, or raise `Unreadable`. Only with `whole` are its outputs kept."""
    if path.stat().st_size > MAX_FILE_BYTES:
        raise Unreadable(f"{path.name} is larger than {MAX_FILE_BYTES >> 20} MB.")
    with _one_at_a_time:
        document = _parse(path, whole)
        try:
            cells = [_read_cell(cell, whole) for cell in document["cells"][: MAX_CELLS + 1]]
        except (TypeError, KeyError, AttributeError):
            raise Unreadable(f"{path.name} is not a notebook in Jupyter's format 4.") from None
    texts = (c["source"] if is_code(c) else _INLINE_PICTURE.sub("", c["source"]) for c in cells)
    if len(cells) > MAX_CELLS or sum(map(len, texts)) > MAX_SOURCE_CHARACTERS:
        raise Unreadable(f"{path.name} has {_TOO_MANY}.")
    return new_notebook(cells, section(document, "metadata"))


def _parse(path: Path, whole: bool) -> Any:
    content = path.read_bytes()
    if not content or content.isspace():
        raise Unreadable(f"{path.name} is empty.")
    if content.startswith(b"%PDF"):
        raise Unreadable(f"{path.name} is a PDF, not a notebook.")
    if content.count(b'"cell_type"') > 2 * MAX_CELLS:  # nbgrader's metadata names the type too.
        raise Unreadable(f"{path.name} has {_TOO_MANY}.")
    has_conflict = b"\n<<<<<<< " in content or content.startswith(b"<<<<<<< ")
    if len(content) > MAX_VALUES and not whole:
        content = _without_outputs(content)
        if len(content) > MAX_KEPT_BYTES or any(islice(_TOKEN.finditer(content), MAX_VALUES, None)):
            raise Unreadable(
                f"{path.name} has, apart from its outputs, more than {MAX_KEPT_BYTES >> 20} MB or "
                f"{MAX_VALUES:,} items. The limit on cells is {MAX_CELLS:,}."
            )
    try:
        return json.loads(content)
    except (ValueError, RecursionError) as error:
        if has_conflict:
            raise Unreadable(
                f"{path.name} holds git's conflict markers (<<<<<<<), from a merge that was not "
                "finished. In that repository, `git checkout --ours FILE` takes one side and "
                "`--theirs` the other. If they were committed, take the file from before the merge."
            ) from None
        cause = "cut off or damaged" if b'"cells"' in content[:1000] else "not a notebook"
        if isinstance(error, json.JSONDecodeError) and len(content) == path.stat().st_size:
            cause += f": it stops being JSON at line {error.lineno}"
        raise Unreadable(f"{path.name} is {cause}.") from None


def _without_outputs(content: bytes) -> bytes:
    kept: list[bytes] = []
    place = 0
    while len(kept) < 2 * MAX_CELLS and (bulk := _BULK.search(content, place)):
        kept.append(content[place : bulk.end()] + b"[]")
        place, depth = bulk.end(), 0
        while bracket := _TO_BRACKET.match(content, place):
            place, depth = bracket.end(), depth + (1 if bracket[1] in b"[{" else -1)
            if not depth:
                break
        else:
            return b"".join(kept)  # The file is cut off, and parsing this says so.
    return b"".join([*kept, content[place:]])


def _read_cell(saved: Cell, whole: bool) -> Cell:
    source = "".join(saved.get("source") or "").replace("\r\n", "\n")
    source = source if whole else without_surrogates(source)
    cell = new_cell(saved["cell_type"], source, str(saved.get("id")), section(saved, "metadata"))
    if cell["cell_type"] != "code":
        return cell | (
            {"attachments": saved["attachments"]} if section(saved, "attachments") else {}
        )
    return cell | {
        name: saved[name] for name in ("outputs", "execution_count") if whole and name in saved
    }


def without_surrogates(text: str) -> str:
    """Replace lone surrogates, which JSON allows and no file or database accepts."""
    return text.encode(errors="replace").decode()
