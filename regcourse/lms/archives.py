"""Opens a zip so that its list of entries cannot fill the memory."""

import io
from pathlib import Path

from regcourse.model.errors import CourseError

MAX_ENTRIES = 200_000
MAX_LISTING_BYTES = 40 * 10**6

_ENTRY_SIGNATURE = b"PK\x01\x02"


def check_count(count: int, label: str) -> None:
    if count > MAX_ENTRIES:
        raise CourseError(f"{label} holds more than {MAX_ENTRIES:,} files and folders.")


class GuardedFile(io.BufferedReader):
    """A zip's file, which looks at what zipfile reads before zipfile does.

    The count that a zip states may be false, and zipfile ignores it. It reads the whole list in
    one call, so that is where the entries are counted. No block of a file's data is long enough
    to pass either limit.
    """

    def __init__(self, path: Path, label: str) -> None:
        super().__init__(io.FileIO(path))
        self.label = label

    def read(self, size: int | None = -1, /) -> bytes:
        data = super().read(min(size or 0, MAX_LISTING_BYTES + 1))
        check_count(data.count(_ENTRY_SIGNATURE), self.label)
        if len(data) > MAX_LISTING_BYTES:
            limit = MAX_LISTING_BYTES // 10**6
            raise CourseError(f"{self.label} has a list of names of more than {limit} MB.")
        return data
