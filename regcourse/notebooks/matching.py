"""Works out which of a student's cells is which cell of the handout, and what is amiss."""

from collections import defaultdict
from typing import Literal

from helpers.checks.names import defines, names_in, parses
from regcourse.model.assignment import Handout
from regcourse.model.cells import (
    STUDENT,
    Cell,
    is_answer,
    is_code,
    is_locked,
    is_test,
    is_written,
    lines_of,
    name_of,
    nbgrader_of,
    new_cell,
    tidied,
)
from regcourse.notebooks.slots import Slot, are_halves, cut, cut_answer, foundations

Damage = Literal[
    "duplicated", "split", "merged", "unlabelled", "edited", "retyped", "moved", "missing", "lost"
]


def _binds(code: str, name: str) -> bool:
    return defines(code, name) or (parses(code) and name in names_in(code).binds)


def _is_filled_in(cell: Cell) -> bool:
    return is_answer(cell) or name_of(cell) == STUDENT


class Matching:
    """Matches by metadata, then by unchanged text, then by what a cell defines or where it is.

    Afterwards each test is below its answer, and each of the handout's cells has exactly one slot,
    but for those `left_out` since they would change the names listed there, which an answer uses.
    `copies` has the slots of each duplicated answer, from the top.
    `origin` is the version that the student began with, whose text is not their own either.
    """

    def __init__(self, cells: list[Cell], handout: Handout, origin: Handout | None) -> None:
        self.handout, self.origin = handout, origin or handout
        self.slots = [Slot(cell) for cell in cells]
        self.damage: dict[Damage, list[str]] = defaultdict(list)
        self.copies: dict[str, list[Slot]] = {}
        self.left_out: dict[str, list[str]] = {}
        self.known = self.origin.given | handout.given
        self._match_metadata()
        self._match_text()
        self._match_most_lines()
        self._unmerge()
        self._named = {slot.name: slot for slot in self.slots if slot.name}
        for name, cell in self.known.items():
            if _is_filled_in(cell) and name not in self._named:
                self._match_answer(name)
        for name, slot in self._named.items():
            if name_of(slot.cell) != name:
                self._rejoin(name, [slot])
        self._survey()
        self._restore_missing()
        self._leave_out_what_would_interfere()

    def find(self, name: str) -> Slot:
        return self._named[name]

    def versions(self, name: str) -> list[str]:
        """The cell's text as the student got it, and as it is now."""
        return [
            each.given[name]["source"] for each in (self.origin, self.handout) if name in each.given
        ]

    def is_own(self, slot: Slot) -> bool:
        """Whether the student added the cell, or changed its text."""
        if slot.name is None:
            return not slot.retired
        return not slot.restored and tidied(slot.source) not in map(
            tidied, self.versions(slot.name)
        )

    def own_lines(self, slot: Slot) -> list[str]:
        name = slot.name or name_of(slot.cell)
        given = {line for text in self.versions(name) for line in lines_of(text)}
        return [line for line in lines_of(slot.source) if line not in given]

    def _match_metadata(self) -> None:
        answers = [(name, self.origin.given[name]["source"]) for name in self.origin.tasks]
        stubs = {tidied(text): name for name, text in answers if defines(text, name)}
        labelled = {name_of(slot.cell) for slot in self.slots}
        copies = defaultdict(list)
        for slot in self.slots:
            name = name_of(slot.cell)
            if name not in self.known and stubs.get(tidied(slot.source)) in labelled:
                name = stubs[tidied(slot.source)]
            if name in self.known:
                slot.name = name
                copies[name].append(slot)
        for name, slots in copies.items():
            self._rejoin(name, slots)
            if len(slots) > 1:
                self.damage["duplicated"].append(name)
                self._keep_one(name, slots)

    def _rejoin(self, name: str, copies: list[Slot]) -> None:
        """Undo a split. An editor may leave the metadata on either half, or on both."""
        for slot in list(copies):
            for step in (1, -1):
                while slot in copies and (pair := self._pair(slot, step, name)):
                    other = pair[0] if step < 0 else pair[1]
                    slot.cell = slot.cell | {"source": "\n".join(half.source for half in pair)}
                    self.slots.remove(other)
                    copies[:] = [each for each in copies if each is not other]
                    if name not in self.damage["split"]:
                        self.damage["split"].append(name)

    def _pair(self, slot: Slot, step: int, name: str) -> list[Slot]:
        """The slot and its neighbour, if they are two pieces of one cell."""
        if not self.is_own(slot):
            return []
        start = self.slots.index(slot) + min(step, 0)
        pair = self.slots[start : start + 2] if start >= 0 else []
        if len(pair) < 2 or any(half.name not in (None, name) for half in pair):
            return []
        texts = None if is_answer(self.known[name]) else self.versions(name)
        return pair if are_halves(pair[0], pair[1], texts) else []

    def _keep_one(self, name: str, copies: list[Slot]) -> None:
        model = self.known[name]
        # A copy that was turned into another kind of cell has been put aside on purpose.
        live = [slot for slot in copies if slot.cell["cell_type"] == model["cell_type"]] or copies
        worked = [slot for slot in live if self.is_own(slot)]
        if is_written(model):
            kept = (worked or live)[0]
        elif is_answer(model):
            kept = self._tested(name, worked) or self._tested(name, live) or live[0]
        else:
            intact = [slot for slot in live if slot not in worked] or live
            kept = intact[-1 if is_test(model) else 0]
        if is_answer(model):
            self.copies[name] = copies
        for slot in copies:
            if slot is not kept:
                if (is_test(model) or is_answer(model)) and not self.is_own(slot):
                    self.slots.remove(slot)
                slot.name = None

    def _tested(self, name: str, candidates: list[Slot]) -> Slot | None:
        """Of the slots that define an answer, the last above its checks, as under Run All."""
        defining = [slot for slot in candidates if defines(slot.source, name)]
        tests = self.handout.tasks[name].points if name in self.handout.tasks else {}
        end = max((n for n, slot in enumerate(self.slots) if slot.name in tests), default=None)
        above = [slot for slot in self.slots[:end] if slot in defining]
        return above[-1] if above else next(iter(defining), None)

    def _match_text(self) -> None:
        taken = {slot.name for slot in self.slots}
        unclaimed = defaultdict(list)
        for name, cell in self.known.items():
            if name not in taken and not _is_filled_in(cell):
                for text in set(map(tidied, self.versions(name))):
                    unclaimed[text].append(name)
        for slot in self.slots:
            if slot.name is None:
                names = (
                    name for name in unclaimed.get(tidied(slot.source), ()) if name not in taken
                )
                slot.name = next(names, None)
                taken.add(slot.name)

    def _unmerge(self) -> None:
        """Undo Shift+M: cut each missing cell out of the neighbour that has swallowed it."""
        order = list(self.origin.given)
        named = {slot.name: slot for slot in self.slots}
        for place, name in [(n, name) for n, name in enumerate(order) if name not in named]:
            model = self.origin.given[name]
            above = next((named[n] for n in reversed(order[:place]) if n in named), None)
            below = next((named[n] for n in order[place:] if n in named), None)
            for host in [each for each in (above, below) if each and self.is_own(each)]:
                if not _is_filled_in(model):
                    pieces = cut(host, model)
                elif host is above and not is_code(self.known[str(host.name)]):
                    pieces = cut_answer(host, self.versions(str(host.name))[0], model)
                else:
                    continue
                if pieces:
                    start = self.slots.index(host)
                    self.slots[start : start + 1] = pieces
                    named |= {piece.name: piece for piece in pieces}
                    self.damage["merged"].append(name)
                    break

    def _match_most_lines(self) -> None:
        """Find a cell that has been typed into as well as having lost its metadata."""
        taken = {slot.name for slot in self.slots}
        free = {
            slot: set(lines_of(slot.source))
            for slot in self.slots
            if slot.name is None and "nbgrader" not in slot.cell["metadata"]
        }
        for name, cell in self.known.items():
            for text in () if name in taken or is_answer(cell) else self.versions(name):
                given = set(lines_of(text))
                alike = (
                    slot
                    for slot, lines in free.items()
                    if 2 * sum(map(len, given & lines)) > sum(map(len, given))
                    and slot.cell["cell_type"] == cell["cell_type"]
                    and not self._holds_an_answer(slot)
                )
                if name not in taken and (found := next(alike, None)):
                    found.name = name
                    taken.add(name)
                    del free[found]

    def _holds_an_answer(self, slot: Slot) -> bool:
        return is_code(slot.cell) and any(defines(slot.source, name) for name in self.handout.tasks)

    def _match_answer(self, name: str) -> None:
        if is_written(self.known[name]):
            kind = self.known[name]["cell_type"]
            found = [slot for slot in self.under_prompt(name) if slot.cell["cell_type"] == kind][:1]
        else:
            free = [slot for slot in self.slots if slot.name is None and is_code(slot.cell)]
            found = list(filter(None, [self._tested(name, free)]))
        for slot in found:
            slot.name, self._named[name] = name, slot

    def under_prompt(self, name: str) -> list[Slot]:
        """The student's own cells between a written answer's question and whatever comes next."""
        starts = []
        for each in (self.origin, self.handout):
            order = list(each.given)
            above = order[: order.index(name)] if name in order else []
            present = [self._named[other] for other in above if other in self._named]
            saved = [slot for slot in present if not slot.restored and not slot.retired]
            starts += saved[-1:]
        return self.added_below(max(starts, key=self.slots.index, default=None), name)

    def added_below(self, start: Slot | None, name: str) -> list[Slot]:
        """The student's own cells from `start` to the handout's next cell other than `name`."""
        found = []
        for slot in self.slots[self.slots.index(start) + 1 if start else 0 :]:
            if slot.name is None and not slot.retired and slot.source.strip():
                found.append(slot)
            elif slot.name not in (None, name) and not slot.restored:
                break
        return found

    def _survey(self) -> None:
        for name, slot in list(self._named.items()):
            model = self.handout.given.get(name)
            if model is None:
                slot.retired, slot.name = not self.is_own(slot), None
                del self._named[name]
                continue
            is_retyped = slot.cell["cell_type"] not in (
                model["cell_type"],
                self.origin.given.get(name, model)["cell_type"],
            )
            troubles: dict[Damage, object] = {
                "unlabelled": nbgrader_of(model) and not nbgrader_of(slot.cell),
                "retyped": is_retyped,
                "edited": is_locked(model) and self.is_own(slot),
                "moved": is_test(model) and self._is_above_answer(slot, name),
            }
            for trouble in filter(troubles.get, troubles):
                self.damage[trouble].append(name)
        # An answer in a cell of another type is brought back to life, unless one is alive already.
        replaced = [
            name
            for name in self.damage["retyped"]
            if not _is_filled_in(self.handout.given[name]) or self._is_defined(name)
        ]
        for name in {*self.damage["moved"], *replaced}:
            slot = self._named.pop(name)
            slot.retired, slot.name = not self.is_own(slot), None

    def _is_defined(self, name: str) -> bool:
        own = (slot.source for slot in self.slots if is_code(slot.cell) and self.is_own(slot))
        return any(_binds(code, name) for code in own if name in code)

    def _is_above_answer(self, test: Slot, name: str) -> bool:
        task = self.handout.task_of[name].id
        above = self.slots[: self.slots.index(test)]
        is_answered = any(slot.name == task or defines(slot.source, task) for slot in above)
        return not is_answered and self._named.get(task) not in (None, test)

    def _restore_missing(self) -> None:
        """Put each missing cell after its predecessor and the student's own cells there."""
        slots, place = self.slots, 0
        displaced = self.damage["moved"] + self.damage["retyped"]
        rank = {name: number for number, name in enumerate(self.handout.given)}
        for name, model in self.handout.given.items():
            if name in self._named:
                place = slots.index(self._named[name]) + 1
                continue
            source = model["source"]
            if is_answer(model) and self._is_defined(name):
                source = f"# {name} is defined in another cell."
            elif is_answer(model):
                self.damage["lost"].append(name)
            elif name in self.origin.given and name not in displaced:
                self.damage["missing"].append(name)
            if name in self.handout.tasks:
                tests = filter(None, map(self._named.get, self.handout.tasks[name].points))
                place = min([place, *map(slots.index, tests)])
            if is_test(model):
                if answer := self._named.get(self.handout.task_of[name].id):
                    place = max(place, slots.index(answer) + 1)
                while place < len(slots) and rank.get(slots[place].name or "", -1) < rank[name]:
                    place += 1
            cell = new_cell(model["cell_type"], source, model["id"], model["metadata"])
            self._named[name] = Slot(cell, name, restored=True)
            slots.insert(place, self._named[name])
            place += 1

    def _leave_out_what_would_interfere(self) -> None:
        """A lecture cell does not come back if it would change a value that an answer rests on."""
        code = [slot for slot in self.slots if slot.restored and is_code(slot.cell)]
        restored = [slot for slot in code if not nbgrader_of(slot.cell)]
        if not restored:
            return
        saved = [slot for slot in self.slots if slot not in restored]
        rested_on = {piece for each in foundations(saved, self.handout) for piece in each}
        for slot in restored:
            name, mentioned = str(slot.name), names_in(slot.source)
            # The lecture below may need a new cell, so that gives way only to the student's names.
            clashes = {
                bound
                for source, statement in rested_on
                if not is_locked(source.cell) and (name in self.origin.given or self.is_own(source))
                for bound in statement.names.binds & (mentioned.binds | mentioned.reads)
            }
            if not clashes:
                continue
            trial = [each for each in self.slots if each is slot or each not in restored]
            if any(used is slot for each in foundations(trial, self.handout) for used, _ in each):
                self.left_out[name] = sorted(clashes)
                self.slots.remove(slot)
        for names in self.damage.values():
            names[:] = [name for name in names if name not in self.left_out]
