"""Packs everyone's feedback into the one zip that an LMS takes back."""

import io
import re
import zipfile
from collections.abc import Iterable
from pathlib import Path, PurePosixPath

from regcourse.lms.submissions import BRIGHTSPACE, CANVAS, MOODLE, Submission
from regcourse.lms.teams import Team

PAGE, NOTEBOOK = ".html", ".ipynb"
# What feedback can be written as, best first.
_KINDS = (NOTEBOOK, ".zip", PAGE)


def zipped(files: Iterable[tuple[str, bytes]]) -> bytes:
    """The same files always give the same bytes. One that starts with `#!` is executable."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files:
            entry = zipfile.ZipInfo(name)
            entry.create_system = 3
            entry.external_attr = (0o100755 if content.startswith(b"#!") else 0o100644) << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def feedback_zip(
    layout: str, teams: Iterable[Team], feedback: Path, reads_participants: bool
) -> tuple[bytes, list[str]]:
    """The zip, from the folder that holds each student's feedback, and whom it cannot reach.

    It goes back under the download's own names, which the LMS reads as it wrote them. Moodle also
    takes the id of a partner who handed nothing in, if it `reads_participants` and not groups.
    """
    owners: dict[str, str] = {}
    unreached = []
    for team in teams:
        if layout not in (CANVAS, MOODLE, BRIGHTSPACE):
            owners |= {f"{each.student}{PAGE}": each.student for each in team.members}
            continue
        uploads = set()
        for each in team.own or team.members:
            # Canvas gives a file to the whole group that shares the upload.
            if layout == CANVAS and each.upload and each.upload in uploads:
                continue
            uploads.add(each.upload)
            is_known = each.origin == "download" or reads_participants
            if is_known and (address := _address(each)):
                owners[address] = (team.members[0] if team.own else each).student
            else:
                unreached.append(each.student)
    files = ((name, _content(feedback, owners[name], name)) for name in sorted(owners))
    return zipped(files), sorted(unreached)


def _address(each: Submission) -> str | None:
    if each.layout == MOODLE and each.lms_id.isdigit():
        name = re.sub(r"[\W_]+", " ", each.name).strip() or "Participant"
        return f"{name}_{each.lms_id}_assignsubmission_file_feedback{PAGE}"
    return next((name for kind in _KINDS for name in each.replies if name.endswith(kind)), None)


def _content(feedback: Path, student: str, address: str) -> bytes:
    kind = PurePosixPath(address).suffix
    if kind == ".zip":
        return zipped([(f"feedback{PAGE}", (feedback / f"{student}{PAGE}").read_bytes())])
    return (feedback / f"{student}{kind}").read_bytes()
