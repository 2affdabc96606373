"""Writes and fingerprints files."""

import hashlib
import json
import os
import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any


def write_whole(path: Path, content: bytes) -> None:
    """Leave either the old file or the new one, whenever the program is killed."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.part")
    try:
        draft.write_bytes(content)
        if path.exists():
            # nbgrader makes its files read-only, and Windows will not replace those.
            path.chmod(path.stat().st_mode | 0o200)
            shutil.copymode(path, draft)
        os.replace(draft, path)
    except OSError as error:
        draft.unlink(missing_ok=True)
        raise OSError(error.errno, error.strerror, str(path)) from error


def write_all(changes: Mapping[Path, bytes | None]) -> None:
    """Write each file in turn, and remove those that are mapped to None."""
    for path, content in changes.items():
        if content is None:
            path.unlink()
        else:
            write_whole(path, content)


def private_folder(folder: Path, *names: str) -> Path:
    """Make a folder that git ignores, whatever the repository's rules. Or only `names` in it."""
    rules = folder / ".gitignore"
    earlier = rules.read_bytes().splitlines() if rules.exists() else []
    wanted = [f"/{name}".encode() for name in (".gitignore", *names)] if names else [b"*"]
    if earlier[-1:] != [b"*"] and earlier[-len(wanted) :] != wanted:
        write_whole(rules, b"\n".join([*earlier, *wanted, b""]))
    return folder


def copy_files(files: dict[str, Path], folder: Path) -> None:
    for name, path in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, folder / name)


def digest(*parts: Any) -> str:
    """A fingerprint of JSON values, in which a path stands for its file's content."""

    def content(path: Path) -> str:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()

    return hashlib.sha256(json.dumps(parts, sort_keys=True, default=content).encode()).hexdigest()
