import errno
import os
import random
import stat
import struct
import subprocess
import sys
import zipfile

import pytest

from regcourse.lms import archives, intake, unpacking
from regcourse.lms.intake import collect
from regcourse.model.errors import CourseError
from tests.lms.downloads import DOWNLOADS, as_folder, as_zip, contents, zipped
from tests.samples import slow_but

SAM = {"sam/02_l2.ipynb": "sam"}


def snapshot(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in files}


def test_originals_stay_as_they_are_and_files_come_newest_first(tmp_path):
    source = as_folder(tmp_path, {"li/a.ipynb": "old", "li/b.ipynb": "new", **SAM})
    os.utime(source / "li/a.ipynb", (10**9, 10**9))
    before = snapshot(source)
    found = collect(source, tmp_path / "out")
    assert contents(found)["li"] == ["new", "old"]
    next(iter(found.submissions[0].paths)).write_text("changed by a grader")
    assert snapshot(source) == before


def test_a_second_download_replaces_the_first(tmp_path):
    collect(as_zip(tmp_path, {"sam/02_l2.ipynb": "old", "sam/x.ipynb": "old"}), tmp_path / "out")
    assert contents(collect(as_zip(tmp_path, SAM), tmp_path / "out")) == {"sam": ["sam"]}


@pytest.mark.parametrize("unpack_to", ["download", "download/out", "."])
def test_the_output_may_not_overlap_the_source(tmp_path, unpack_to):
    with pytest.raises(CourseError, match="overlap"):
        collect(as_folder(tmp_path, SAM), tmp_path / unpack_to)


@pytest.mark.parametrize("name", ["../x", "li/../../x", "..\\x", "C:\\x", "{tmp}/x"])
def test_an_entry_that_points_outside_stops_the_download_before_any_write(tmp_path, name):
    source = as_zip(tmp_path, {**SAM, name.format(tmp=tmp_path): "outside"})
    with pytest.raises(CourseError, match="points outside"):
        collect(source, tmp_path / "out")
    assert list(tmp_path.iterdir()) == [source]


def nested(depth):
    return zipped({"z.zip": nested(depth - 1)} if depth else {"a.ipynb": "deep"})


@pytest.mark.parametrize(
    ("work", "cause"),
    [
        (zipped({"a.ipynb": "li", "../x": ""}), "points outside"),
        (zipped({"a.ipynb": "0" * 2 * 10**6}), "more than 1 MB"),
        (zipped({f"{n}.txt": "" for n in range(11)}), "more than 10 files"),
        (zipped({"a/" * 600 + "b": ""}), "path of more than"),
        (nested(3), "inside 3 others"),
        (zipped({"a.ipynb": "li"})[:40], "cannot be read"),
        (zipped({}), "holds no files"),
    ],
    ids=["outside", "large", "many", "long", "deep", "cut", "empty"],
)
def test_one_students_bad_zip_is_their_problem_alone(tmp_path, monkeypatch, work, cause):
    monkeypatch.setattr(unpacking, "MAX_STUDENT_BYTES", 10**6)
    monkeypatch.setattr(unpacking, "MAX_STUDENT_FILES", 10)
    found = collect(as_zip(tmp_path, {"li/work.zip": work, **SAM}), tmp_path / "out")
    assert contents(found) == {"li": [], "sam": ["sam"]}
    assert cause in found.submissions[0].problem
    assert found.submissions[1].problem is None


def test_no_damage_to_a_students_zip_reaches_the_class(tmp_path):
    generator, whole = random.Random(0), zipped({"a.ipynb": "li" * 50, "é.txt": "x"})
    files = dict(SAM)
    for number in range(300):
        damaged = bytearray(whole)
        for _ in range(3):
            damaged[generator.randrange(len(whole))] = generator.randrange(256)
        files[f"s{number}/work.zip"] = bytes(damaged)
    found = collect(as_zip(tmp_path, files), tmp_path / "out")
    assert len(found.submissions) == 301
    assert all(bool(s.paths) != bool(s.problem) for s in found.submissions)
    assert contents(found)["sam"] == ["sam"]


def test_a_broken_zip_beside_a_notebook_is_only_a_note(tmp_path):
    (sam,) = collect(as_zip(tmp_path, {**SAM, "sam/x.zip": "?"}), tmp_path / "out").submissions
    assert (len(sam.paths), sam.problem) == (1, None)
    assert "x.zip cannot be read" in sam.notes[0]


@pytest.mark.skipif(os.name == "nt", reason="needs links and pipes")
def test_links_and_pipes_are_never_opened(tmp_path):
    source = as_folder(tmp_path, {**SAM, "kim/a.ipynb": "kim"})
    (source / "li").mkdir()
    (source / "li/a.ipynb").symlink_to(source / "sam/02_l2.ipynb")
    (source / "kim/all").symlink_to(tmp_path)
    (source / "linked").symlink_to(source / "sam")
    os.mkfifo(source / "kim/pipe.ipynb")
    found = collect(source, tmp_path / "out")
    assert contents(found) == {"kim": ["kim"], "li": [], "sam": ["sam"]}
    assert "is a link" in found.submissions[1].problem
    assert found.strays == ["linked"]


def test_a_link_in_a_zip_is_left_out(tmp_path):
    link = zipfile.ZipInfo("li/a.ipynb")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    found = collect(as_zip(tmp_path, {link: "../sam/02_l2.ipynb", **SAM}), tmp_path / "out")
    assert contents(found) == {"li": [], "sam": ["sam"]}


def test_a_student_with_an_empty_folder_is_still_listed(tmp_path):
    source = as_folder(tmp_path, SAM)
    (source / "li").mkdir()
    assert collect(source, tmp_path / "out").submissions[0].problem.endswith("holds no files.")


@pytest.mark.parametrize(
    ("module", "limit", "cause"),
    [(archives, "MAX_ENTRIES", "files and folders"), (intake, "MAX_CLASS_BYTES", "unpacks to")],
)
@pytest.mark.parametrize("save", [as_zip, as_folder])
def test_limits_on_the_whole_download(tmp_path, monkeypatch, save, module, limit, cause):
    monkeypatch.setattr(module, limit, 1)
    with pytest.raises(CourseError, match=cause):
        collect(save(tmp_path, DOWNLOADS["Canvas"]), tmp_path / "out")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "No such file"),
        (zipped(SAM)[:50], "cut short"),
        (zipped({}), "holds no submissions"),
        (zipped({"sam.ipynb": ""}), "whose sam.ipynb is"),
        (zipped({"class.zip": zipped(SAM)}), "only class.zip"),
    ],
    ids=["missing", "cut", "empty", "loose", "zipped twice"],
)
def test_a_source_that_is_no_download_says_why(tmp_path, content, cause):
    source = tmp_path / "download.zip"
    if content:
        source.write_bytes(content)
    with pytest.raises(CourseError, match=cause):
        collect(source, tmp_path / "out")


def capped(code, path, limit="RLIMIT_AS", most=1500 * 10**6):
    """What `code` prints, or the refusal that it raises, in a process with a limit."""
    script = f"""
import resource, sys
from pathlib import Path
from regcourse.lms.exports import read_gradebook
from regcourse.lms.intake import collect
from regcourse.model.errors import CourseError
resource.setrlimit(resource.{limit}, ({most}, {most}))
path = Path(sys.argv[1])
try:
    print({code})
except CourseError as error:
    print("Stopped:", error)
"""
    command = [sys.executable, "-c", script, str(path)]
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    return subprocess.run(
        command, capture_output=True, text=True, check=True, env=environment
    ).stdout


linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs resource limits")
PROBLEMS = "[s.problem for s in collect(path, path.parent / 'out').submissions]"


def long_listing(stated):
    """A zip64 that lists 4 million entries, and says that it has `stated`."""
    one = zipped({"a": ""})
    start = one.index(b"PK\1\2")
    listing = one[start:-22] * 4_000_000
    end = struct.pack(
        "<4sQ2H2L4Q", b"PK\6\6", 44, 45, 45, 0, 0, stated, stated, len(listing), start
    )
    locator = struct.pack("<4sLQL", b"PK\6\7", 0, start + len(listing), 1)
    return b"".join([one[:start], listing, end, locator, one[-22:]])


@linux_only
@pytest.mark.parametrize("stated", slow_but(1, [4_000_000, 1]))
def test_millions_of_entries_are_refused_before_they_are_listed(tmp_path, stated):
    source = as_folder(tmp_path, {"li/work.zip": long_listing(stated), **SAM})
    refusal = "work.zip holds more than 200,000 files and folders."
    assert capped(PROBLEMS, source) == f"{[refusal, None]}\n"
    assert refusal in capped(PROBLEMS, source / "li/work.zip")
    (source / "li/work.zip").unlink()


@linux_only
@pytest.mark.parametrize("name", ["a.ipynb", "a.zip"])
def test_a_write_that_fails_stops_the_run_and_blames_nobody(tmp_path, name):
    source = as_zip(tmp_path, {"li/work.zip": zipped({name: "0" * 10**5})})
    assert capped(PROBLEMS, source, "RLIMIT_FSIZE", 10**4).startswith("Stopped: Cannot write")


@linux_only
@pytest.mark.parametrize(
    ("filler", "millions", "cause"),
    [("\n", 2, "lines"), ("ab,", 6, "cells"), ("x", 101, "100,000,000 bytes")],
)
def test_a_huge_export_is_refused_within_the_memory(tmp_path, filler, millions, cause):
    path = tmp_path / "export.csv"
    path.write_text("Student,ID,Section,a\nLi,1,S,\n" + filler * millions * 10**6)
    assert cause in capped("read_gradebook(path)", path)
    path.unlink()


@pytest.mark.parametrize("method", [zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA])
def test_a_rare_compression_is_named(tmp_path, method):
    with zipfile.ZipFile(tmp_path / "download.zip", "w") as archive:
        archive.writestr("li/a.ipynb", "li", method)
        archive.writestr("sam/a.ipynb", "sam")
    found = collect(tmp_path / "download.zip", tmp_path / "out")
    assert contents(found) == {"li": [], "sam": ["sam"]}
    assert "not compressed in the usual way" in found.submissions[0].problem


def test_a_folder_that_we_may_not_write_in_blames_nobody(tmp_path, monkeypatch):
    def refuse(*_, **__):
        raise PermissionError(errno.EACCES, "Permission denied")

    source = as_zip(tmp_path, SAM)
    monkeypatch.setattr(unpacking.Path, "mkdir", refuse)
    with pytest.raises(CourseError, match="Cannot write .* Permission denied"):
        collect(source, tmp_path / "out")
