"""Times `regcourse grade` beside stock nbgrader on the same submissions, and compares the scores.

    python -m benchmarks.grading stock      # nbgrader with its default preprocessors
    python -m benchmarks.grading ours       # prints the comparison once both sides are saved
    python -m benchmarks.grading ours --students 1000

Each side is saved under build/, so the slow one need be run only once.
"""

import compileall
import hashlib
import json
import os
import random
import shutil
import sys
import sysconfig
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click
import psutil

from helpers.checks.names import names_in
from regcourse.grade.sandbox import find_sandbox
from regcourse.model.cells import is_code, nbgrader_of
from tests.exercises.bank import answers
from tests.grading.classroom import (
    GRADE,
    ROOT,
    Classroom,
    Copy,
    blank,
    master_path,
    read_rows,
    solved,
)

STOCK_SETTINGS = """c = get_config()
c.CourseDirectory.source_directory = "solutions"
c.CourseDirectory.ignore = ["__pycache__", "*.py"]
"""


def submission(lesson: str, number: int) -> Copy:
    """Of the answers, 70% are right, 20% wrong and 10% blank. One student in three adds a cell
    that looks at the lecture's data, and one in ten has an answer cell that leans on that data."""
    rng = random.Random(number)
    work, stubs = solved(lesson), blank(lesson)
    names = [
        cell["id"] for cell in work.cells if is_code(cell) and nbgrader_of(cell).get("solution")
    ]
    for name in names:
        right = [each.source for each in answers(name) if each.diagnosis is None]
        wrong = [each.source for each in answers(name) if each.diagnosis is not None]
        kinds = [[work[name]["source"], *right], wrong or [stubs[name]["source"]], []]
        if sources := rng.choices(kinds, [7, 2, 1])[0]:
            work.write(**{name: f"{rng.choice(sources)}\n# student {number}"})
        else:
            work.write(**{name: stubs[name]["source"]})
    name = rng.choice(names)
    lecture = [c for c in work.cells[: work.cells.index(work[name])] if not nbgrader_of(c)]
    values = sorted({v for c in lecture if is_code(c) for v in names_in(c["source"]).values})
    look = f"print(type({rng.choice(values or ['SEED'])}))"
    if number % 10 == 0:
        work.write(**{name: f"{work[name]['source']}\n{look}"})
    return work.add(name, look) if number % 3 == 0 else work


def measure(command: Sequence[str], folder: Path) -> dict[str, float]:
    """Wall time, with CPU time and peak resident memory sampled over the command's processes."""
    started, peak, own_peak, cpu = time.perf_counter(), 0, 0, 0.0
    with (folder / "log.txt").open("a") as log:
        process = psutil.Popen(command, cwd=folder, stdout=log, stderr=log)
        while process.poll() is None:
            try:
                family = [process, *process.children(recursive=True)]
                memory = [each.memory_info().rss for each in family]
                # A process's times include those of its children that have ended.
                cpu = max(cpu, sum(sum(each.cpu_times()[:4]) for each in family))
                peak, own_peak = max(peak, sum(memory)), max(own_peak, memory[0])
                process.wait(0.5)
            except psutil.Error:
                continue
    if process.returncode:
        raise click.ClickException(f"{command} failed: see {folder / 'log.txt'}.")
    wall = time.perf_counter() - started
    return {"wall_s": wall, "cpu_s": cpu, "all_mb": peak / 2**20, "main_mb": own_peak / 2**20}


def run_stock(room: Classroom) -> dict[str, Any]:
    (room.course / "nbgrader_config.py").write_text(STOCK_SETTINGS)
    nbgrader = [sys.executable, "-m", "nbgrader"]
    measure([*nbgrader, "generate_assignment", room.lesson], room.course)
    grading = measure([*nbgrader, "autograde", room.lesson], room.course)
    feedback = measure([*nbgrader, "generate_feedback", room.lesson], room.course)
    measure([*nbgrader, "export"], room.course)
    rows = read_rows(room.course / "grades.csv", "student_id")
    return {"grading": grading, "feedback": feedback, "scores": _scores(rows)}


def run_ours(room: Classroom) -> dict[str, Any]:
    """`grading` includes the feedback pages. A second run writes only those and the report."""
    if obstacle := find_sandbox([]).obstacle:
        raise click.ClickException(f"The benchmark needs isolation, but {obstacle}.")
    command = [*GRADE, *room.arguments("--jobs", 2)]
    grading, feedback = measure(command, room.course), measure(command, room.course)
    return {"grading": grading, "feedback": feedback, "scores": _scores(room.rows())}


def _scores(rows: dict[str, dict[str, str]]) -> dict[str, float]:
    return {student: float(row["score"]) for student, row in rows.items()}


def compare(stock: dict[str, Any], ours: dict[str, Any]) -> None:
    for step in ("grading", "feedback"):
        wall, cpu = (stock[step][kind] / ours[step][kind] for kind in ("wall_s", "cpu_s"))
        click.echo(f"{step}: {wall:.1f}× the throughput, on {cpu:.1f}× less CPU time")
    if stock["files"] != ours["files"]:
        click.echo("The lesson or its answers changed between the two sides. Run the older again.")
    differing = [name for name, score in stock["scores"].items() if ours["scores"][name] != score]
    click.echo(f"Scores that differ: {', '.join(differing) or 'none'} of {len(stock['scores'])}")
    if differing:
        raise SystemExit(1)


@click.command(help=__doc__)
@click.argument("side", type=click.Choice(["stock", "ours"]))
@click.option("--lesson", default="03_l1")
@click.option("--students", default=100)
def main(side: str, lesson: str, students: int) -> None:
    os.environ |= {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    os.environ["PATH"] = sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]
    for package in ("helpers", "regcourse"):  # As an install leaves them, for either side.
        compileall.compile_dir(ROOT / package, quiet=1)
    saved = ROOT / "build" / "grading" / f"{lesson}-{students}"
    shutil.rmtree(saved / side, ignore_errors=True)
    room, files = Classroom(saved / side, lesson), hashlib.sha256()
    room.source = room.course / "submitted"
    for name in {"02_l2", lesson}:  # The tests' copies have no stored figures.
        shutil.copy(master_path(name), room.course / "solutions" / name)
    for number in range(students):
        work = submission(lesson, number)
        room.hand_in(f"s{number:04}/{lesson}", work)
        files.update(repr([cell["source"] for cell in work.cells if is_code(cell)]).encode())
    figures = (run_stock if side == "stock" else run_ours)(room) | {"files": files.hexdigest()}
    (saved / f"{side}.json").write_text(json.dumps(figures))

    sides = {path.stem: json.loads(path.read_text()) for path in sorted(saved.glob("*.json"))}
    for name, each in sides.items():
        for step in ("grading", "feedback"):
            shown = ", ".join(f"{kind} {value:.1f}" for kind, value in each[step].items())
            click.echo(f"{name}, {students} of {lesson}, {step}: {shown}")
    if len(sides) == 2:
        compare(sides["stock"], sides["ours"])


if __name__ == "__main__":
    main()
