"""The answers as whoever has the course sees them: marks go straight into the gradebook."""

import json
from contextlib import AbstractContextManager

from regcourse.assign.course import Course
from regcourse.marking.names import without_names
from regcourse.marking.store import (
    Answer,
    AnswerStore,
    Json,
    Refused,
    WrittenQuestion,
    clean_marker,
    clean_text,
    is_number,
)
from regcourse.marks.marks import Mark
from regcourse.marks.records import Records
from regcourse.marks.work import GradedWork
from regcourse.model.assignment import Task
from regcourse.model.cells import is_answer, is_code, name_of, without_space
from regcourse.model.errors import CourseError
from regcourse.model.files import digest
from regcourse.model.pictures import detached, inlined
from regcourse.model.result import TOTAL
from regcourse.model.rubric import Item, parts_of, scaled_rubric


class GradebookStore(AnswerStore):
    def __init__(self, course: Course, assignment: str) -> None:
        self.course, self.key = course, course.key(assignment)
        self.records = Records(course.directory, self.key)
        if not self.records.stamps():
            self.records.close()
            raise CourseError(
                f"Nobody has been graded on {assignment}. Run `regcourse grade` first."
            )
        self.records.register()
        self.id, self.title = digest(self.records.id)[:16], assignment
        tasks = self.key.handout.tasks.values()
        self._written = [task for task in tasks if task.kind == "written" and not task.free]
        self._places: dict[str, tuple[str, str]] = {}

    def close(self) -> None:
        self.records.close()

    def transaction(self) -> AbstractContextManager[None]:
        return self.records.transaction()

    def questions(self) -> list[WrittenQuestion]:
        return list(map(self._question, self._written))

    def _question(self, task: Task) -> WrittenQuestion:
        cell = self.key.handout.given[task.id]
        return WrittenQuestion(
            cell=task.id,
            title=task.title or task.id,
            statement=task.text if is_answer(cell) else cell["source"],
            model=parts_of(self.key.master[task.id])[0],
            is_code=is_code(cell),
            master=self.records.scheme[task.id].master,
            rubric=self.records.rubrics[task.id],
        )

    def answers(self, works: list[GradedWork] | None = None) -> list[Answer]:
        answers = [
            self.answer_in(work, task.id)
            for work in (self.records.works() if works is None else works)
            for task in self._written
            if not work.result.problem
        ]
        return sorted(answers, key=lambda answer: (answer.is_blank, answer.id))

    def id_of(self, work: GradedWork, cell: str = TOTAL) -> str:
        answer_id = digest(work.id, cell)[:16]
        self._places[answer_id] = work.student, cell
        return answer_id

    def answer_in(self, work: GradedWork, cell: str) -> Answer:
        version, given = work.version(cell), self.key.handout.given.get(cell)
        return Answer(
            id=self.id_of(work, cell),
            cell=cell,
            text=without_names(version.answer, work),
            fingerprint=digest(work.id, without_space(version.answer))[:16],
            version=version,
            marks=work.marks,
            is_code=given is not None and is_code(given),
            is_blank=given is not None and is_answer(given) and not version.answer,
        )

    def work(self, any_id: str) -> GradedWork:
        """The work that this id belongs to, as it is now."""
        if any_id not in self._places:  # A page can outlive the server that gave it its ids.
            for work in self.records.works():
                for cell in {TOTAL, *self.key.handout.tasks, *self.key.handout.points}:
                    self.id_of(work, cell)
        for work in self.records.works(self._places[any_id][0]) if any_id in self._places else ():
            return work
        raise Refused("That work is no longer in the gradebook.")

    def answer(self, answer_id: str) -> Answer:
        return self.answer_in(self.work(answer_id), self._places[answer_id][1])

    def full_text(self, answer: Answer) -> str:
        text, pictures = answer.text, self.records.pictures(answer.text)
        if "attachment:" in text:  # Format 2 kept pictures only in the notebook.
            cells = {name_of(cell): cell for cell in self.cells_of(self._places[answer.id][0])}
            text, attached = detached(text, cells.get(answer.cell, {}))
            pictures |= attached
        return inlined(text, pictures)

    def earlier_text(self, answer: Answer) -> str:
        if answer.earlier is None or answer.earlier.version.is_of(answer.version.answer):
            return ""
        text = without_names(answer.earlier.version.answer, self.work(answer.id))
        return inlined(text, self.records.pictures(text))

    def cells_of(self, student: str) -> list[Json]:
        """The student's notebook as it was run, if it is still there."""
        try:
            return json.loads(self.course.autograded(self.key.name, student).read_bytes())["cells"]
        except (OSError, ValueError):
            return []

    def add(self, answer: Answer, mark: Mark) -> None:
        work = self.work(answer.id)
        work.marks.append(mark)
        self.records.write(work)

    def save(self, change: Json) -> None:
        if change["kind"] not in ("verdict", "dismissal"):
            return super().save(change)
        work, marker = self.work(change["id"]), clean_marker(change["marker"])
        if change["seal"] != seal_of(work):
            raise Refused("That submission has been graded again since the page showed it.")
        for mark, _ in work.set_aside(self.key.handout):
            if change["kind"] == "dismissal" or (change["value"], mark.cell) == ("accepted", TOTAL):
                work.give(mark.cell, mark.kind, None, marker)
        if change["kind"] == "verdict":
            # Work that is to be graded on another id stays in review until it has been.
            work.flagged = change["value"] != "accepted"
            refused = work.result.foreign_id if change["value"] == "own id" else None
            if work.result.foreign_id and refused != work.value(TOTAL, "refused id"):
                work.give(TOTAL, "refused id", refused, marker)
        self.records.write(work)

    def amend(self, cell: str, items: list[Json], marker: str) -> None:
        """Add or change these items of a rubric, and remove those that have no text.

        The points of a removed item go to the others, so that meeting them all still earns all.
        """
        if cell not in (task.id for task in self._written):
            raise Refused("That question has no rubric.")
        rubric = self.records.rubrics[cell]
        most = rubric.maximum
        if not all(is_number(item["points"]) and abs(item["points"]) <= most for item in items):
            raise Refused(f"An item's points must be a number from -{most:g} to {most:g}.")
        wanted = {item.id: item for item in rubric.items}
        for item in items:
            name, text = (clean_text(item[part], "An item", 5_000) for part in ("id", "text"))
            wanted[name] = Item(name, text, item["points"])
        earning = [item for item in wanted.values() if item.text and item.points > 0]
        is_removal = any(item.points > 0 and not wanted[item.id].text for item in rubric.items)
        if is_removal and sum(item.points for item in earning) < most - 1e-6:
            wanted |= {item.id: item for item in scaled_rubric(earning, most).items}
        edits = [vars(item) for item in wanted.values() if item not in rubric.items]
        self.records.amend(cell, edits, clean_marker(marker))


def seal_of(work: GradedWork) -> str:
    return digest(work.result.all_doubts, work.result.answers)[:12]
