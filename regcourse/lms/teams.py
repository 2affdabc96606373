"""Works out whose score each submission decides: one student's, or a whole group's."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import timedelta

from regcourse.lms.arrangements import Arrangement
from regcourse.lms.class_list import ClassList
from regcourse.lms.roster import label_key, squeeze
from regcourse.lms.submissions import CANVAS, MOODLE, Submission
from regcourse.model.errors import CourseError
from regcourse.model.student import distinct
from regcourse.model.terms import GradingTerms


@dataclass(eq=False)
class Team:
    """The `members` all get the best score of `work`, which holds no two copies of the same files.

    A member who handed nothing in is a submission with no files. `own` is what the LMS holds
    under the group's name.
    """

    members: list[Submission]
    work: list[Submission] = field(default_factory=list)
    own: list[Submission] = field(default_factory=list)

    @property
    def is_in_download(self) -> bool:
        return any(each.origin == "download" for each in [*self.members, *self.own])


class Teams:
    """Every submission is in one of `all`. `still_working` have an extension, and no work."""

    def __init__(self, people: ClassList, rows: Sequence[Arrangement], terms: GradingTerms) -> None:
        self._people = people
        self._team_of: dict[str, list[str]] = {}
        self._labels: dict[str, dict[str, str]] = defaultdict(dict)
        self._extensions: dict[str, timedelta] = {}
        self._late: dict[str, Arrangement] = {}
        self._places: dict[str, str] = {}
        for student, label in people.lms_groups:
            self._join_group(student, label)
        self._join_canvas_groups()
        for row in rows:
            self._follow(row, terms)
        self._join_partners(rows)
        teams = self._gather()
        self.all = [team for team in teams if team.work]
        idle = {each.student for team in teams if not team.work for each in team.members}
        self.still_working = sorted(s for s in idle if self._extensions.get(s))
        self.longest_extension = max(self._extensions.values(), default=timedelta())

    def _follow(self, row: Arrangement, terms: GradingTerms) -> None:
        student, extension = self._people.student(row.student, row.place), row.extension(terms)
        agrees = extension is None or self._extensions.setdefault(student, extension) == extension
        if row.late is not None and self._late.setdefault(student, row).late != row.late:
            agrees = False
        if not agrees:
            raise CourseError(f"{row.place} and {self._places[student]} disagree on {row.student}.")
        self._places[student] = row.place
        if row.group:
            self._join_group(student, row.group)

    def _join_partners(self, rows: Sequence[Arrangement]) -> None:
        """A word that is nobody's name, such as `pending`, must not tie strangers together."""
        named_by = defaultdict(list)
        for row in rows:
            student = self._people.student(row.student, row.place)
            for partner in self._people.partners(row):
                if partner in self._people.unknown and partner not in self._places:
                    named_by[partner].append((student, row))
                else:
                    self._join(student, partner)
        for partner, ((student, row), *others) in named_by.items():
            if apart := [r for s, r in others if self._team(s) is not self._team(student)]:
                raise CourseError(
                    f"{row.place} and {apart[0].place} both have the partner {partner!r}, who is "
                    "not known. Empty those cells, or give that student a row of their own."
                )
            self._join(student, partner)

    def _join_canvas_groups(self) -> None:
        """Where a group is graded one by one, Canvas lists its one upload under every member."""
        firsts: dict[tuple[int, str], str] = {}
        for student, each in self._people.members.items():
            if each.layout == CANVAS and each.upload:
                self._join(firsts.setdefault((each.upload, each.fingerprint), student), student)

    def _join_group(self, student: str, label: str) -> None:
        self._join(student, self._labels[squeeze(label)].setdefault(label_key(label), student))

    def _member_of(self, label: str) -> str | None:
        """A download may drop a label's punctuation, which matters only if two groups then fit."""
        groups = self._labels[squeeze(label)]
        return next(iter(groups.values())) if len(groups) == 1 else groups.get(label_key(label))

    def _team(self, student: str) -> list[str]:
        return self._team_of.setdefault(student, [student])

    def _join(self, first: str, second: str) -> None:
        smaller, larger = sorted([self._team(first), self._team(second)], key=len)
        if smaller is not larger:
            larger += smaller
            self._team_of |= dict.fromkeys(smaller, larger)

    def _gather(self) -> list[Team]:
        teams: dict[str, Team] = defaultdict(lambda: Team([]))
        for student, each in self._people.members.items():
            teams[self._team(student)[0]].members.append(each)
        for each in self._people.by_groups:
            if (member := self._member_of(each.name)) is None:
                teams[each.student] = Team([each])
                continue
            if export := self._people.export:
                each = export.with_status(each, self._people.members[member].person)
            teams[self._team(member)[0]].own.append(each)
        for team in teams.values():
            handed_in = [each for each in team.members if each.origin != "roster"]
            team.work = _distinct([self._as_teams(each, team) for each in handed_in + team.own])
        return list(teams.values())

    def _as_teams(self, work: Submission, team: Team) -> Submission:
        """Any member's id may be on the work, and the longest extension holds for all."""
        owners = [member.owner for member in team.members]
        owners.sort(key=lambda owner: owner is not work.owner)
        aliases = distinct(alias for owner in owners for alias in (*owner.aliases, owner.id))
        extension = max(self._extensions.get(each.student, timedelta()) for each in team.members)
        owner = replace(owners[0], aliases=aliases, refused_id=work.owner.refused_id)
        names = distinct([*(each.name for each in owners), *aliases])
        work = replace(work, owner=owner, names=names, extension=extension.total_seconds())
        row = self._late.get(work.student)
        if row is None and work.late is not False:  # A row may be for whoever did not upload it.
            others = [each.student for each in team.members if each.origin == "roster"]
            row = next(filter(None, map(self._late.get, others)), None)
        if row is None or row.late is None:
            # Only Moodle's word outlasts a run, so that emptying the cell undoes it.
            return work if work.layout == MOODLE else replace(work, seconds_late=0)
        if work.submitted or work.layout == MOODLE:
            raise CourseError(
                f"{row.place}: {work.layout} gives the time of hand-in, so leave `late` empty, "
                "and give an extension."
            )
        seconds = row.late.total_seconds()
        return replace(work, late=bool(seconds), seconds_late=seconds, timed_by=f"{seconds}")


def _distinct(work: list[Submission]) -> list[Submission]:
    """Of identical files the earliest stands, so a partner's later copy moves no mark."""

    def lateness(each: Submission) -> tuple[float, ...]:
        moment = each.submitted.timestamp() if each.submitted else float("inf")
        return moment, bool(each.late), each.seconds_late or 0, each.upload

    firsts: dict[str, Submission] = {}
    for each in sorted(work, key=lateness):
        firsts.setdefault(each.fingerprint or each.student, each)
    return list(firsts.values())
