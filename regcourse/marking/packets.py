"""A packet: some answers for a TA to mark away from the course, and then their marks.

Its first line is JSON with the questions and answers. Each mark is one more line, so saving one
never rewrites another, and the file that goes back is the file that came.
"""

import json
import os
import secrets
from contextlib import AbstractContextManager
from dataclasses import asdict
from datetime import datetime
from pathlib import Path

from regcourse.marking.store import (
    Answer,
    AnswerStore,
    Json,
    Refused,
    WrittenQuestion,
    clean_marker,
    clean_value,
)
from regcourse.marks.marks import AnswerVersion, Mark, Marks
from regcourse.model.errors import CourseError
from regcourse.model.files import digest
from regcourse.model.rubric import Item, Rubric

SUFFIX, FORMAT = ".packet", 1
_DAMAGE = (ValueError, LookupError, TypeError, AttributeError, RecursionError)


def packet_bytes(store: AnswerStore, title: str, answers: list[Answer]) -> bytes:
    cells = {answer.cell for answer in answers}
    header = {
        "regcourse_packet": FORMAT,
        "assignment": store.title,
        "gradebook": store.id,
        "title": title,
        "questions": [asdict(each) for each in store.questions() if each.cell in cells],
        "answers": [[a.id, a.cell, store.full_text(a), a.fingerprint] for a in answers],
    }
    return _line(header)


def _line(content: Json) -> bytes:
    return f"{json.dumps(content)}\n".encode()


class Packet(AnswerStore):
    """`damaged` numbers the lines that could not be read, such as one that a crash cut short."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._read()

    def _read(self) -> None:
        content = self.path.read_bytes()
        text = content.decode(json.detect_encoding(content), errors="replace")
        self._size, self.damaged = len(content), list[int]()
        try:
            header, end = json.JSONDecoder().raw_decode(text := text.lstrip())
            if (found := header["regcourse_packet"]) == FORMAT:
                self._take_header(header)
        except _DAMAGE as error:
            raise CourseError(
                f"{self.path} is not a packet from `regcourse mark --split`, or it is damaged."
            ) from error
        if found != FORMAT:
            raise CourseError(f"{self.path} is from another version of regcourse: upgrade yours.")
        for number, line in enumerate(text[end:].splitlines(), 1):
            try:
                if line.strip():
                    self._take_mark(json.loads(line))
            except _DAMAGE:
                self.damaged.append(number)

    def _take_header(self, header: Json) -> None:
        self.assignment, self.gradebook = str(header["assignment"]), str(header["gradebook"])
        self.id, self.title = digest(header["answers"])[:16], str(header["title"])
        self._questions: dict[str, WrittenQuestion] = {}
        for each in header["questions"]:
            items = [Item(**item) for item in each["rubric"]["items"]]
            rubric = Rubric(float(each["rubric"]["maximum"]), items)
            self._questions[each["cell"]] = WrittenQuestion(**each | {"rubric": rubric})
        self._answers: dict[str, Answer] = {}
        for answer_id, cell, text, fingerprint in header["answers"]:
            question = self._questions[cell]
            version = AnswerVersion(str(text), question.rubric.maximum, question.master)
            self._answers[answer_id] = Answer(
                answer_id, cell, version.answer, fingerprint, version, Marks(), question.is_code
            )

    def _take_mark(self, line: Json) -> None:
        answer, kind = self._answers[line["answer"]], line["kind"]
        value = clean_value(kind, line["value"], answer.version.maximum)
        marker = clean_marker(line["marker"])
        time = datetime.fromisoformat(line["time"]).replace(tzinfo=None)
        earlier = answer.marks.history(answer.cell, kind)
        lineage = (*(mark.lineage[-1] for mark in earlier), str(line["id"]))
        answer.marks.append(
            Mark(answer.cell, kind, value, answer.version_of(kind), marker, time, lineage)
        )

    def transaction(self) -> AbstractContextManager[None]:
        """The same file may be open in a second server."""
        if self.path.stat().st_size != self._size:
            self._read()
        return super().transaction()

    def questions(self) -> list[WrittenQuestion]:
        return list(self._questions.values())

    def answers(self) -> list[Answer]:
        return list(self._answers.values())

    def answer(self, answer_id: str) -> Answer:
        if answer_id not in self._answers:
            raise Refused("That answer is not in this packet.")
        return self._answers[answer_id]

    def add(self, answer: Answer, mark: Mark) -> None:
        line = {"id": secrets.token_hex(6), "answer": answer.id, "kind": mark.kind}
        line |= {"value": mark.value, "marker": mark.marker, "time": mark.time.isoformat()}
        with self.path.open("a+b") as file:
            file.seek(0)
            encoding = json.detect_encoding(file.read(4))
            if not encoding.startswith("utf-8"):
                raise CourseError(f"{self.path} was saved again as {encoding}: save it as UTF-8.")
            file.seek(-1, os.SEEK_END)
            content = _line(line) if file.read(1) == b"\n" else b"\n" + _line(line)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        self._size += len(content)
        self._take_mark(line)
