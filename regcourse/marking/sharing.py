"""Deals the unmarked answers out into packets, and takes the packets' marks back."""

from collections import Counter
from dataclasses import replace
from pathlib import Path

from regcourse.marking.gradebook import GradebookStore
from regcourse.marking.packets import SUFFIX, Packet, packet_bytes
from regcourse.marking.store import KINDS, Answer, WrittenQuestion
from regcourse.marks.marks import AnswerVersion, Mark
from regcourse.marks.work import GradedWork
from regcourse.model.errors import CourseError, counted, listed
from regcourse.model.files import private_folder, write_whole
from regcourse.model.pictures import detached


def _is_unmarked(answer: Answer) -> bool:
    return not answer.is_blank and not answer.claims("mark")


def split(store: GradebookStore, count: int, out: Path) -> list[str]:
    """Cut the questions, laid end to end, into equal runs: so few people mark each question."""
    order = [question.cell for question in store.questions()]
    works = store.records.works()
    waiting = sorted(filter(_is_unmarked, store.answers(works)), key=lambda a: order.index(a.cell))
    if not waiting:
        raise CourseError(f"No written answer of {store.title} is waiting to be marked.")
    count = min(count, len(waiting))
    paths = [out / f"{store.title}-{number}-of-{count}{SUFFIX}" for number in range(1, count + 1)]
    for path in filter(Path.exists, paths):
        if any(answer.marks for answer in Packet(path).answers()):
            raise CourseError(f"{path} holds marks, and would be replaced. Choose another --out.")
    private_folder(out, f"*{SUFFIX}")
    said = []
    for index, path in enumerate(paths):
        share = waiting[index * len(waiting) // count : (index + 1) * len(waiting) // count]
        write_whole(
            path, packet_bytes(store, f"{store.title}, packet {index + 1} of {count}", share)
        )
        counts = Counter(answer.cell for answer in share)
        said.append(f"{path}: {', '.join(f'{n} of {cell}' for cell, n in counts.items())}")
    if nameless := sum(not work.name for work in works):
        said.append(
            f"Students whose names are not known here: {nameless}. If they signed an answer, it is "
            "still signed. `regcourse grade --gradebook` takes the names from your LMS."
        )
    return [*said, f"Each TA runs `regcourse mark FILE{SUFFIX}`, and sends that same file back."]


def merge(store: GradebookStore, packets: list[Packet]) -> list[str]:
    """Enter every packet's marks, and say what became of them."""
    for packet in packets:
        if (packet.assignment, packet.gradebook) != (store.title, store.id):
            source = packet.assignment if packet.assignment != store.title else "another gradebook"
            raise CourseError(f"{packet.path} was split from {source}, so nothing was merged.")
    works, questions = store.records.works(), {each.cell: each for each in store.questions()}
    owners = {store.id_of(work, cell): work for work in works for cell in questions}
    said = [line for packet in packets for line in _merge_one(store, packet, owners, questions)]
    answers = store.answers(works)
    conflicts = [
        line
        for question in questions.values()
        for line in _conflicts(question, [a for a in answers if a.cell == question.cell])
    ]
    said += conflicts
    if conflicts:
        said.append(f"Neither side of a conflict counts. Choose in `regcourse mark {store.title}`.")
    waiting = sum(_is_unmarked(answer) or bool(answer.claims("mark")[1:]) for answer in answers)
    return [
        *said,
        f"Written answers waiting: {waiting}. Run `regcourse grade` again to write the results.",
    ]


def _merge_one(
    store: GradebookStore,
    packet: Packet,
    owners: dict[str, GradedWork],
    questions: dict[str, WrittenQuestion],
) -> list[str]:
    marked = new = 0
    troubles: Counter[str] = Counter()
    for sent in packet.answers():
        latest = [mark for kind in KINDS for mark in sent.marks.history(sent.cell, kind)[-1:]]
        marked += bool(sent.claims("mark"))
        if not latest:
            continue
        if (work := owners.get(sent.id)) is None:
            troubles[f"Left out, on {sent.cell}: the student or the question is gone"] += 1
            continue
        present = store.answer_in(work, sent.cell)
        # The packet's text may lack a name, and format 2's fingerprint left out the pictures.
        as_stored = AnswerVersion(detached(sent.text, {})[0])
        if sent.fingerprint == present.fingerprint or as_stored.is_of(present.text):
            latest = [
                replace(m, version=replace(m.version, answer=present.version.answer))
                for m in latest
            ]
        if unseen := [mark for mark in latest if not work.marks.has_seen(mark)]:
            work.marks += unseen
            store.records.write(work)
            new += 1
        given = (mark for mark in latest if mark.value is not None)
        for why in {mark.obstacle(present.version_of(mark.kind)) for mark in given} - {""}:
            troubles[f"Set aside, on {sent.cell}: {why} since the packet was made"] += 1
    said = [f"{packet.path}: {marked} of {len(packet.answers())} answers marked, {new} new here."]
    said += [f"  {trouble} ({counted(n, 'answer')})." for trouble, n in troubles.items()]
    for then in packet.questions():
        now = questions.get(then.cell, then)
        if now.master == then.master and now.rubric != then.rubric:
            said.append(f"  The rubric of {then.cell} has changed. Today's points are used.")
    if packet.damaged:
        said.append(f"  Damaged lines, left out: {listed(list(map(str, packet.damaged)))}.")
    return said


def _conflicts(question: WrittenQuestion, answers: list[Answer]) -> list[str]:
    def side(mark: Mark) -> str:
        if mark.kind == "comment":
            return f"{mark.marker} wrote “{mark.value[:60]}”"
        ticks = mark.value.get("met", []) if isinstance(mark.value, dict) else []
        met = [str(n) for n, item in enumerate(question.rubric.items, 1) if item.id in ticks]
        items = f" ({'items' if len(met) > 1 else 'item'} {', '.join(met)})" if met else ""
        return f"{mark.marker} gave {question.rubric.score(mark.value):g}{items}"

    return [
        f"Conflict on {question.cell}, answer {number}: {'; '.join(map(side, claims))}."
        for number, answer in enumerate(answers, 1)
        for claims in map(answer.claims, KINDS)
        if claims[1:]
    ]
