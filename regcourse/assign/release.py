"""Makes the lessons' handouts from the masters, and runs the masters."""

import json
from pathlib import Path
from typing import Any

import nbformat

from regcourse.assign.course import Course
from regcourse.assign.masters import master_cells, named_in, students_cells
from regcourse.lessons import notebooks_in
from regcourse.model.cells import as_json, new_notebook
from regcourse.model.errors import CourseError
from regcourse.model.files import write_whole
from regcourse.notebooks.handouts import lesson_metadata, to_notebook

_WIDGET = "application/vnd.jupyter.widget-view+json"


def pending_changes(course: Course, only: tuple[str, ...] = ()) -> dict[Path, bytes | None]:
    """Map each released file that is out of date to its right content, or None to remove it."""
    if not course.masters:
        raise CourseError(f"{course.root} has no masters. Run this at the top of the repository.")
    course.require_unique_ids()
    wanted: dict[Path, bytes | None] = {}
    for name in only or course.masters:
        key, folder = course.lesson_key(name), course.released / name
        wanted[folder / f"{name}.ipynb"] = as_json(to_notebook(key.handout))
        seen = list(key.handout.cells)
        for label, path in course.beside(name).items():
            if path.suffix == ".ipynb":
                cells = students_cells(label, master_cells(path), course.config)
                wanted[folder / label] = as_json(new_notebook(cells, lesson_metadata(path.stem)))
                seen += cells
        public = named_in(seen, key.files)
        for label, path in key.files.items():
            wanted[folder / label] = path.read_bytes() if label in public else None
    changes = {path: content for path, content in wanted.items() if not _holds(path, content)}
    if not only:
        released = notebooks_in(course.released).values()
        changes |= {path: None for path in released if path.stem not in course.masters}
    return changes


def _holds(path: Path, content: bytes | None) -> bool:
    if content is None or not path.is_file():
        return content is None and not path.is_file()
    return path.read_bytes().splitlines() == content.splitlines()


def run_master(path: Path) -> bool:
    """Store its outputs, less all that differs from run to run. Return whether the file changed."""
    from nbclient import NotebookClient
    from nbclient.exceptions import CellExecutionError

    notebook, place = nbformat.read(path, as_version=4), {"metadata": {"path": str(path.parent)}}
    settings: dict[str, Any] = {
        "record_timing": False,
        "store_widget_state": False,
        "coalesce_streams": True,
    }
    try:
        NotebookClient(notebook, kernel_name="python3", resources=place, **settings).execute()
    except CellExecutionError as error:
        raise CourseError(
            f"Mend the cell of {path.name} that raises {error.ename}: {error.evalue}"
        ) from error
    notebook.metadata = nbformat.from_dict(lesson_metadata(path.stem))
    for cell, clean in zip(notebook.cells, master_cells(path), strict=True):
        cell.metadata = nbformat.from_dict(clean["metadata"])
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(_WIDGET, None)
    content = as_json(json.loads(nbformat.writes(notebook)))
    is_changed = content != path.read_bytes()
    write_whole(path, content)
    return is_changed
