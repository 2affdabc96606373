"""A written question's rubric: read from the master's answer, amended on the marking page."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from regcourse.model.cells import without_markers

# A mark given by rubric: {"met": the ids of the items met, "adjustment": points for this one}.
# One that overrules a test or the total is {"points": …, "reason": …}.
Ticks = dict[str, Any]

_TITLE = re.compile(r"^(?:#+ *)?[*_]*Rubric\b(?: *\(.*\))?[*_:. ]*$", re.MULTILINE | re.IGNORECASE)
_ITEM = re.compile(
    r"^(?:[-*+]|\d+[.)]) +[*_]*([-−+]?\d*[.,]?\d+) *(?:point|pt|mark)s?[*_]* *[:.–—-][*_]* +"
    r"(\S.*(?:\n(?![-*+] |\d+[.)] ).*\S.*)*)",
    re.MULTILINE | re.IGNORECASE,
)


@dataclass(frozen=True)
class Item:
    """A master's item has its wording there as its `id`. Negative `points` are a deduction."""

    id: str
    text: str
    points: float


@dataclass(frozen=True)
class Judged:
    """How an answer fared, item by item. A deduction that was not made is in neither list."""

    met: list[Item]
    missed: list[Item]
    adjustment: float = 0


@dataclass(frozen=True)
class Rubric:
    maximum: float
    items: list[Item] = field(default_factory=list)

    def judge(self, ticks: Ticks) -> Judged:
        met = [item for item in self.items if item.id in ticks["met"]]
        missed = [item for item in self.items if item not in met and item.points > 0]
        return Judged(met, missed, ticks["adjustment"])

    def score(self, mark: Ticks | float | None) -> float | None:
        """A mark that is a plain number, as formgrader's are, is its own score."""
        if not isinstance(mark, dict):
            return mark
        if "points" in mark:
            return mark["points"]
        total = sum(item.points for item in self.judge(mark).met) + mark["adjustment"]
        return round(float(max(0, min(total, self.maximum))), 4)

    def amended(self, edits: Iterable[dict[str, Any]]) -> "Rubric":
        """Apply the page's edits, oldest first. One with no text removes its item.

        `over` is what the master gave the item at the time, or None for an item added on the page.
        An edit lapses once the master says something else of that item, since that is newer.
        """
        given = {item.id: item.points for item in self.items}
        items = {item.id: item for item in self.items}
        for edit in edits:
            if edit["over"] == given.get(edit["id"]):
                items[edit["id"]] = Item(edit["id"], edit["text"], edit["points"])
        return replace(self, items=[item for item in items.values() if item.text])

    def carried(self, edits: list[dict[str, Any]], new: "Rubric") -> list[dict[str, Any]]:
        """Further edits that keep these in force, to scale, when the master has a new maximum."""
        if not self.maximum or new.maximum == self.maximum:
            return []
        scale = new.maximum / self.maximum
        before, after = ({item.id: item.points for item in each.items} for each in (self, new))
        in_force = {edit["id"]: edit for edit in edits if edit["over"] == before.get(edit["id"])}
        rounding = 0.011 * (1 + scale)
        return [
            edit | {"points": round(edit["points"] * scale, 4), "over": after.get(name)}
            for name, edit in in_force.items()
            if abs(before.get(name, 0) * scale - after.get(name, 0)) < rounding
        ]


def parts_of(source: str) -> tuple[str, list[Item]]:
    """A master's answer less its rubric's items, and those items with their points as written."""
    text = without_markers(source.replace("\r\n", "\n"))
    title = _TITLE.search(text)
    found = _ITEM.findall(text[title.end() :]) if title else []
    if not title or not found:
        return text.strip(), []
    items: dict[str, Item] = {}
    for points, lines in found:
        name = wording = " ".join(lines.split())
        while name in items:  # Two items may read alike, as in "a reason" twice.
            name += "'"
        items[name] = Item(name, wording, float(points.replace(",", ".").replace("−", "-")))
    rest = _ITEM.sub("", text[title.end() :]).strip()
    return f"{text[: title.start()].strip()}\n\n{rest}".strip(), list(items.values())


def rubric_in(source: str, maximum: float) -> Rubric:
    """The rubric in a master's answer, scaled so that meeting every item earns `maximum`."""
    return scaled_rubric(parts_of(source)[1], maximum)


def scaled_rubric(items: list[Item], maximum: float) -> Rubric:
    total = sum(item.points for item in items if item.points > 0)
    scaled, exact, given = [], 0.0, 0.0
    for item in items:
        points = item.points * maximum / total if total else item.points
        if points > 0:  # Rounding the running total keeps the sum exact.
            exact += points
            points = (maximum if abs(exact - maximum) < 1e-9 else round(exact, 2)) - given
            given += points
        scaled.append(replace(item, points=round(points, 4 if points > 0 else 2)))
    return Rubric(maximum, scaled)
