"""Stores a homework's key in a folder. Nothing there is lost when a new key is saved.

`key.json` is the key in force, `earlier/` has those before it, and `files/` the data of them all.
"""

import json
from dataclasses import asdict
from pathlib import Path

from regcourse.model.assignment import Handout, Key, Solution
from regcourse.model.errors import CourseError
from regcourse.model.files import digest, write_all

CURRENT = "key.json"


def key_files(key: Key, folder: Path) -> dict[Path, bytes]:
    """What to write, in this order, so that a run which is killed leaves the old key whole."""
    places = {name: f"files/{digest(path)[:16]}/{name}" for name, path in key.files.items()}
    wanted = {folder / places[name]: path.read_bytes() for name, path in key.files.items()}
    content = json.dumps(asdict(key) | {"files": places}).encode()
    if (folder / CURRENT).exists() and (old := (folder / CURRENT).read_bytes()) != content:
        number = len(list(folder.glob("earlier/*.json"))) + 1
        wanted[folder / f"earlier/{number:04}-{digest(folder / CURRENT)[:8]}.json"] = old
    return wanted | {folder / CURRENT: content}


def save_key(key: Key, folder: Path) -> None:
    write_all(key_files(key, folder))


def load_key(folder: Path, name: Path | str = CURRENT) -> Key:
    try:
        saved = json.loads((folder / name).read_bytes())
        handout = Handout(**saved["handout"])
        # Format 2 has only the handout's files, each under its own name.
        places = saved.get("files", {each: f"files/{each}" for each in handout.files})
        files = {each: folder / place for each, place in places.items()}
        stored = saved.get("private", {})
        private = {task: list(map(Solution.from_dict, stored[task])) for task in stored}
        return Key(handout, saved["master"], files, private, saved.get("is_homework", True))
    except (ValueError, LookupError, TypeError) as error:
        raise CourseError(f"{folder / name} is damaged: put it back from your backup.") from error


def every_key(folder: Path) -> list[Key]:
    """Oldest first."""
    paths = [*sorted(folder.glob("earlier/*.json")), *folder.glob(CURRENT)]
    return [load_key(folder, path.relative_to(folder)) for path in paths]
