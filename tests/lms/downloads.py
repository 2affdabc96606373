"""One invented class of two as each LMS would zip it, and the means to write other downloads."""

import io
import zipfile

BB = "HW_2 (L2)"
DOWNLOADS = {
    "Canvas": {
        "smithjrsam_101_9001_02_l2.ipynb": "sam",
        "núñezana_LATE_102_9002_02_l2-1.ipynb": "ana",
    },
    "Moodle": {
        "Sam Smith, Jr._101_assignsubmission_file/02_l2.ipynb": "sam",
        "Ana Núñez_102_assignsubmission_file_/work/02_l2.ipynb": "ana",
    },
    "Blackboard": {
        f"{BB}_s_smith_attempt_2026-01-30-15-30-10.txt": "Name: Sam Smith, Jr. (s_smith)\r\n",
        f"{BB}_s_smith_attempt_2026-01-30-15-30-10_02_l2.ipynb": "sam",
        f"{BB}_anunez_attempt_2026-01-30-16-05-00.txt": "Name: Ana Núñez (anunez)\r\n",
        f"{BB}_anunez_attempt_2026-01-30-16-05-00_02_l2.ipynb": "ana",
    },
    "Brightspace": {
        "501-77 - Sam Smith, Jr. - Jan 30, 2026 330 PM/02_l2.ipynb": "sam",
        "502-77 - Ana Núñez - Jan 30, 2026 405 PM/02_l2.ipynb": "ana",
    },
    "folders": {"s_smith/02_l2.ipynb": "sam", "anunez/02_l2/02_l2.ipynb": "ana"},
}


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def as_zip(parent, files):
    path = parent / "download.zip"
    path.write_bytes(zipped(files))
    return path


def as_folder(parent, files):
    folder = parent / "download"
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def contents(intake):
    return {s.student: [path.read_text() for path in s.paths] for s in intake.submissions}
