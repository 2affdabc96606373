"""Sets a ready-made personal homework to a mock class, and times assigning and grading it.

    python -m benchmarks.personal 03_l1
    python -m benchmarks.personal --students 30 01_intro 02_l2

One student in five hands in a classmate's notebook under their own id, and the rest their own,
with their working for each debug and choose problem. For all pairs of the class, it also works
out what the one's answers would earn for the other.
"""

import os
import re
import tempfile
from pathlib import Path

import click
import numpy as np

from benchmarks.grading import measure
from helpers.problems.judging import share_earned
from regcourse.model.assignment import Key
from tests.grading.classroom import GRADE, ROOT, Copy, read_rows
from tests.personal.conftest import School

LIMIT_S, MOST_COPIED = 120, 0.25


def copied_shares(key: Key, students: list[str]) -> np.ndarray:
    earned = np.zeros((len(students), len(students)))
    for task in key.handout.generated:
        keys = key.private[task.id]
        fits = task.max_score * np.array([[share_earned(a.answer, b) for b in keys] for a in keys])
        numbers = list(map(task.variant_number, students))
        earned += fits[np.ix_(numbers, numbers)]
    return earned[~np.eye(len(students), dtype=bool)] / key.handout.max_score


def worked(school: School, name: str, student: str) -> Copy:
    """The right answers, and the code that a student would have run to find them."""
    key, work = school.key(name), school.solved(student, name)
    for task in key.handout.generated:
        text = task.variant_of(student).after
        if task.id.startswith("choose_"):
            text += key.private[task.id][task.variant_number(student)].solution
        if code := re.findall(r"```python\n(.*?)```", text, re.DOTALL):
            work.write(**{f"{task.id}_working": "\n".join(code)})
    return work


def timed(school: School, *arguments: object) -> dict[str, float]:
    return measure([*GRADE[:-1], *map(str, arguments)], school.folder)


def run(school: School, name: str, size: int) -> bool:
    plan = ROOT / "assignments" / f"{name}.toml"
    setting = timed(school, "assign", plan, "--out", school.folder / "out")
    key, students = school.key(name), [f"s{number:04}" for number in range(size)]
    sources = dict(zip(students[1::5], students[::5], strict=False))
    work = {
        each: worked(school, name, sources.get(each, each)).write(STUDENT=f'STUDENT = "{each}"')
        for each in students
    }
    grading = timed(
        school, "grade", name, school.hand_in(work), "--out", school.graded, "--jobs", 2
    )
    rows = read_rows(school.graded / "grades.csv", "student")
    shares = {each: float(row["score"]) / key.handout.max_score for each, row in rows.items()}
    own = [shares[each] for each in students if each not in sources]
    copied, pairs = [shares[each] for each in sources], copied_shares(key, students)
    named = read_rows(school.graded / "similar.csv", "student")
    right = sum(sources.get(each) == row["other"] for each, row in named.items())
    click.echo(
        f"{name}, {size} students: set in {setting['wall_s']:.0f} s, graded in "
        f"{grading['wall_s']:.0f} s ({setting['cpu_s'] + grading['cpu_s']:.0f} s of CPU in all).\n"
        f"  Own work earns at least {min(own):.0%}. The {len(copied)} copies earn "
        f"{np.mean(copied):.1%} on average and at most {max(copied):.0%}; {right} are named with "
        f"their source, in {len(named)} findings.\n  Over all pairs, a copy would earn "
        f"{pairs.mean():.1%}, and over a quarter in {np.mean(pairs > MOST_COPIED):.2%} of them."
    )
    is_quick = setting["wall_s"] + grading["wall_s"] < LIMIT_S
    return is_quick and min(own) == 1 and max(copied) <= MOST_COPIED


@click.command(help=__doc__)
@click.argument("lessons", nargs=-1, required=True)
@click.option("--students", default=250)
def main(lessons: tuple[str, ...], students: int) -> None:
    os.environ["OMP_NUM_THREADS"] = "1"
    with tempfile.TemporaryDirectory() as folder:
        school = School(Path(folder), secret="benchmark")
        met = [run(school, f"personal_{lesson}", students) for lesson in lessons]
    if not all(met):
        raise click.ClickException(
            "Missed: two minutes, full marks, or at most a quarter for a copy."
        )


if __name__ == "__main__":
    main()
