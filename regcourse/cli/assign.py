"""`regcourse assign`."""

from collections.abc import Iterator
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING

import click

from regcourse.cli.shared import course_option
from regcourse.model.errors import CourseError, counted, listed

if TYPE_CHECKING:
    from regcourse.model.assignment import Key


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option(
    "--out",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="Where to write the handout.",
)
@click.option("--solved", metavar="STUDENT", help="Write this student's worked copy in its place.")
@click.option(
    "--standalone", is_flag=True, help="Write one file that runs in Colab, with nothing installed."
)
@click.option(
    "--paper",
    metavar="N",
    type=click.IntRange(1, 500),
    help="Write N versions to print, for an exam, and their keys in a folder keys beside them.",
)
@course_option
def assign(
    file: Path, out: Path, solved: str | None, standalone: bool, paper: int | None, course: Path
) -> None:
    """Build the homework that FILE, a TOML file, describes, and register it for grading."""
    if paper and (standalone or solved is not None):
        raise click.UsageError("--paper writes no notebook: leave out --solved and --standalone.")
    if paper:
        _print_out(file, out, paper, course)
    else:
        _hand_out(file, out, solved, standalone, course)


def _print_out(file: Path, out: Path, versions: int, course: Path) -> None:
    from regcourse.assign.course import Course
    from regcourse.assign.exams import exam_key
    from regcourse.assign.folders import keeping_earlier, make_private
    from regcourse.assign.plans import read_plan
    from regcourse.reports.paper import KEYS, write_papers

    plan, own = read_plan(file), Course.load(course)
    key, left_out = exam_key(own, plan, versions)
    make_private(out, own)
    with keeping_earlier(out / KEYS):
        papers = write_papers(key, plan.title or plan.name, plan.instructions, versions, out)
    count = f"{counted(len(key.handout.tasks), 'task')}, {counted(key.handout.max_score, 'point')}"
    names = " to ".join(dict.fromkeys(path.name for path in (papers[0], papers[-1])))
    click.echo(f"Wrote {names} in {out}: {count}. Print them from a browser.")
    click.echo(f"Their keys, which students must not see, are in {out / KEYS}.")
    if stale := sorted({*out.glob(f"{plan.name}-[0-9]*.html")} - {*papers}):
        click.echo(f"Warning: left from an earlier run: {listed([path.name for path in stale])}.")
    if left_out:
        click.echo(f"Left out, since they need a computer: {listed(left_out, 20)}.")
    if all(task.kind == "concept" for task in key.handout.generated):
        click.echo("No task is personal, so the versions are all alike.")


def _hand_out(file: Path, out: Path, solved: str | None, standalone: bool, course: Path) -> None:
    from helpers.checks.personal import tidy_id
    from regcourse.assign import folders
    from regcourse.assign.course import KEYS, Course
    from regcourse.assign.homework import homework_key
    from regcourse.assign.plans import read_plan
    from regcourse.grade.judge import Judge
    from regcourse.grade.sandbox import for_own_code
    from regcourse.marks.records import Records
    from regcourse.model.files import private_folder, write_all
    from regcourse.model.keys import key_files
    from regcourse.model.terms import save_terms, terms_path

    plan, own = read_plan(file), Course.load(course)
    is_lesson_itself = plan.name == plan.lesson
    key, frozen = (own.lesson_key(plan.name), []) if is_lesson_itself else homework_key(own, plan)
    for name in set(plan.free) - key.handout.tasks.keys():
        raise CourseError(f"{plan.lesson} has no task {name} to make free.")
    key = key.with_free(plan.free)
    if solved is not None and key.handout.is_personal and not tidy_id(solved):
        raise CourseError("Give --solved the student's id, as they would type it.")
    folders.require_fit(out, key, is_solved=solved is not None)
    with closing(Judge(key, own.limits, for_own_code(own.private_paths))) as judge:
        judge.try_master()
    posted = folders.handout_files(key, out, solved, standalone)
    stored = {} if is_lesson_itself else key_files(key, own.key_folder(key.name))
    if solved is not None:
        folders.make_private(out, own)
    private_folder(own.root / KEYS)
    is_new = not terms_path(own.root, key.name).exists()
    with folders.all_or_nothing([*stored, *posted, terms_path(own.root, key.name)]):
        write_all(stored | posted)  # The key first, so that it knows whatever is posted.
        # A lesson has no stored key to hold its free tasks.
        free = {"free": plan.free} if is_lesson_itself and plan.free else {}
        save_terms(own.root, key.name, plan.terms | free)
        with closing(Records(own.directory, key)) as records:
            records.register()
            terms = records.remembered.terms_in_words()
            due = records.remembered.terms().due
    handout, path = key.handout, out / f"{key.name}.ipynb"
    count = f"{counted(len(handout.tasks), 'task')}, {counted(handout.max_score, 'point')}"
    count += f", version {handout.version}"
    written = [str(each) for each, content in posted.items() if content is not None]
    click.echo(f"Wrote {', '.join(written)}: {count}.")
    for sentence in [terms, *_remarks(key, plan.variants, frozen)]:
        click.echo(sentence)
    if is_new and due and due < datetime.now(UTC):
        click.echo(f"Warning: that due date has passed. If it is last term's, change it in {file}.")
    if solved is not None:
        click.echo("This copy holds the answers. Do not post it.")
    elif handout.replaces:
        click.echo(
            "Students who have started save it in another folder, and run: "
            f"regcourse update {path.name} --from THAT_FOLDER/{path.name}"
        )
    click.echo(f"To grade it: regcourse grade {key.name} SUBMISSIONS --out graded/{key.name}")


def _remarks(key: "Key", variants: int, frozen: list[str]) -> Iterator[str]:
    handout = key.handout
    counts = {t.id: len(t.variants) for t in handout.generated if t.kind != "concept"}
    if kept := [f"{name} ({n})" for name, n in counts.items() if n != (variants or 1)]:
        yield (
            f"So that nobody's numbers change, these keep their count of variants: "
            f"{listed(kept, 20)}. A homework with another name is drawn afresh."
        )
    if frozen:
        yield (
            f"Warning: the code of {listed(frozen, 20)} now draws other numbers, so the statements "
            "and answers stay as they were. If those are wrong, set free = true on the task."
        )
    if variants and (shared := [name for name in handout.tasks if counts.get(name, 1) == 1]):
        yield f"The same for everyone: {listed(shared, 20)}."
    if private := [name for name in key.files if name not in handout.files]:
        yield f"Kept private, since the students' copy does not name them: {listed(private, 20)}."
    if handout.free:
        yield f"Free to everyone who hands in, from the next grading: {listed(handout.free, 20)}."
