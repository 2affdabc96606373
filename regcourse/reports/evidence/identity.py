"""Finds the ids in a personal homework that the rest of the class shows to be borrowed."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from regcourse.grade.identity import Identity, whose
from regcourse.lms.submissions import Submission
from regcourse.lms.teams import Team
from regcourse.model.assignment import Key
from regcourse.model.errors import Unreadable, listed
from regcourse.model.student import Student
from regcourse.notebooks.recognition import Recogniser, choose
from regcourse.reports.evidence.clues import Clue, Finding


def identity_of(work: Submission, key: Key, recogniser: Recogniser) -> Identity:
    try:
        return whose(choose(work.paths, key, recogniser).copy.cells, work.owner)
    except (Unreadable, OSError):
        return Identity()


def borrowed_ids(
    teams: Sequence[Team], identities: Mapping[str, Identity], everyone: Iterable[Student]
) -> Iterator[Clue]:
    """`identities` has one for each team's work. Whoever typed their own is never suspected."""
    owners, typists = defaultdict(list), defaultdict(list)
    for student in everyone:
        for spelling in student.spellings:
            owners[spelling].append(student)
    for student_id, identity in identities.items():
        typists[identity.typed].append(student_id)
    for team in teams:
        partners = {each.student for each in team.work}
        for work in team.work:
            text = identities[work.student].typed
            if not text or text in work.owner.spellings:
                continue
            if owners[text]:
                other, said = owners[text][0].id, f"belongs to {owners[text][0]}"
            elif twins := sorted(set(typists[text]) - partners):
                other, said = twins[0], f"is also on the work of {listed(twins)}"
            else:
                continue
            sentence = f"The typed id, {text}, {said}: this may be a copy."
            yield Clue(work.student, other, "", sentence, math.inf, text, text)


def with_clues(findings: Sequence[Finding], clues: Iterable[Clue]) -> list[Finding]:
    """One finding a pair, and first those with these clues."""
    others = {frozenset(finding.students): finding for finding in findings}
    first: dict[frozenset[str], Finding] = {}
    for clue in clues:
        pair = frozenset([clue.student, clue.other])
        found = others.pop(pair, None) or Finding(clue.student, clue.other, [])
        first.setdefault(pair, Finding(found.student, found.other, [clue, *found.clues]))
    return [*first.values(), *others.values()]
