"""Which attempt stands for each student: who needs grading, and what is saved of them."""

import json
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from datetime import UTC
from functools import partial

from regcourse.cli.inputs import Inputs
from regcourse.grade.batch import Batch, grader_digest
from regcourse.grade.identity import Identity
from regcourse.grade.submission import Graded
from regcourse.lms.submissions import MOODLE, Submission
from regcourse.lms.teams import Team
from regcourse.model.files import digest, write_whole
from regcourse.model.result import Result, Scorecard
from regcourse.reports.evidence.clues import Clue
from regcourse.reports.evidence.identity import borrowed_ids, identity_of

_OLDER = "This download holds an older attempt than the one already graded, which stands."
_TIMED, _SEEN = "timed attempts", "attempts seen"
Scored = tuple[Submission, Scorecard]


class Attempts:
    """`fresh` counts who was graded, and `superseded` names those whose files here are too old.

    `borrowed` has the evidence that someone typed a classmate's id in a personal homework.
    """

    def __init__(self, inputs: Inputs) -> None:
        course, key, records = inputs.course, inputs.key, inputs.records
        self._records, self._autograded = records, partial(course.autograded, key.name)
        self._grader, self._stamps = grader_digest(key, course.limits), records.stamps()
        self._inputs, self._saved = inputs, records.attempts()
        self._due = str(records.remembered.terms().due or "")
        self._charges = records.remembered.charges_for_lateness
        self._timed = records.remembered.get(_TIMED, {})
        self._seen = records.remembered.get(_SEEN, {})
        self.fresh = 0
        self.superseded: list[str] = []
        self._identities: dict[str, Identity] = {}
        self.borrowed: list[Clue] = []
        if key.handout.is_personal:
            self._identities = {work.student: self._identity(work) for work in inputs.work}
            everyone = (each.owner for each in inputs.people.members.values())
            self.borrowed = list(borrowed_ids(inputs.teams.all, self._identities, everyone))

    def _identity(self, work: Submission) -> Identity:
        if work.origin == "download":
            return identity_of(work, self._inputs.key, self._inputs.course.recogniser)
        return Identity(typed=(self._saved[work.student].result or Result()).student_id)

    def scorecards(self, batch: Batch) -> Generator[Scored, None, None]:
        # The evidence holds a score back only if the work was graded by the borrowed id.
        used = [clue for clue in self.borrowed if self._identities[clue.student].foreign]
        copies = {clue.student: [clue.sentence] for clue in used}
        unchanged: list[Submission] = []
        outdated: list[Submission] = []
        for each in self._inputs.work:
            if each.origin == "earlier":
                yield each, self._resave(each)
            elif self._is_older(each):
                self.superseded.append(each.student)
                yield replace(each, notes=(_OLDER,), late=None), self._resave(each)
            else:
                is_same = self._stamps.get(each.student) == self._stamp(each)
                work = each.doubted(*copies.get(each.student, ()))
                work = self._with_order_checked(self._with_time_checked(work))
                (unchanged if is_same else outdated).append(work)
        self._records.remembered.keep({_TIMED: self._timed, _SEEN: self._seen})
        self.fresh = len(outdated)
        with closing(batch.grade(outdated, self._inputs.options.jobs)) as graded:
            for submission, fresh in graded:
                yield submission, self._save_fresh(submission, fresh)
        for each in unchanged:
            result, _ = self._saved[each.student]
            assert result
            yield each, self._save(each, result)

    def _resave(self, work: Submission) -> Scorecard:
        """Take in the marks and the extension, for the attempt that is already saved."""
        result, handed_in = self._saved[work.student]
        assert result
        result = replace(result, extension=work.extension)
        return self._records.save(work.student, result, self._stamps[work.student], handed_in)

    def _stamp(self, work: Submission) -> str:
        """Covers the autograded notebook too, so a kill between it and its scores is noticed."""
        autograded = self._autograded(work.student)
        identity = self._identities.get(work.student)
        notebook = autograded if autograded.exists() else None
        return digest(self._grader, work.fingerprint, identity, notebook)

    def _is_older(self, submission: Submission) -> bool:
        saved, handed_in = self._saved[submission.student]
        if saved is None or saved.files == submission.fingerprint:
            return False
        if (moment := submission.submitted) and handed_in:
            return moment.replace(tzinfo=moment.tzinfo or UTC) < handed_in.replace(tzinfo=UTC)
        return 0 < submission.upload < saved.upload

    def _with_time_checked(self, work: Submission) -> Submission:
        """What a worksheet or the table said of one attempt says nothing of the next."""
        if not work.timed_by:
            return work
        said, of_files, due = self._timed.get(work.student, ("", "", ""))
        saved = None if said else self._saved[work.student].result
        if saved and saved.seconds_late and saved.seconds_late == work.seconds_late:
            said, of_files = work.timed_by, saved.files  # Format 2 kept only this.
        if said != work.timed_by:
            of_files, due = work.fingerprint, ""
        due = self._due if work.submitted or not due else due
        self._timed[work.student] = [work.timed_by, of_files, due]
        if (of_files, due) == (work.fingerprint, self._due) or not self._charges:
            return work
        what = "due date" if of_files == work.fingerprint else "attempt"
        return work.doubted(f"Its lateness was given for an earlier {what}. {_how_to_time(work)}")

    def _with_order_checked(self, work: Submission) -> Submission:
        """A folder gives no order, but files that were replaced are known again by their date."""
        if work.upload:
            return work
        seen = self._seen.setdefault(work.student, [])
        attempt = [work.fingerprint[:12], work.modified]
        if attempt not in seen:
            seen.append(attempt)
        if seen[-1][0] == attempt[0]:
            return work
        return work.doubted("Other files were graded after these, so this may be an old download.")

    def _save_fresh(self, submission: Submission, graded: Graded) -> Scorecard:
        student, result = submission.student, replace(graded.result, files=submission.fingerprint)
        saved, handed_in = self._saved[student]
        path = self._autograded(student)
        if result.problem and result.retry and saved and not saved.problem:
            doubts = [f"{result.problem} The earlier score stands."]
            return self._records.save(
                student, replace(saved, download_doubts=doubts), "", handed_in
            )
        if graded.notebook:
            write_whole(path, json.dumps(graded.notebook).encode())  # Indenting is slow.
        else:
            path.unlink(missing_ok=True)
        self._stamps[student] = "" if result.retry else self._stamp(submission)
        return self._save(submission, result)

    def _save(self, work: Submission, result: Result) -> Scorecard:
        """What an earlier download or worksheet said of these same files still holds."""
        saved, handed_in = self._saved[work.student]
        if saved is None or saved.files != result.files:
            saved, handed_in = Result(), None
        if work.submitted and work.submitted.tzinfo:
            handed_in = work.submitted
        late = saved.seconds_late if work.seconds_late is None else work.seconds_late
        doubts = list(work.doubts)
        is_timed = late or work.timed_by or (handed_in and self._due)
        if self._charges and not is_timed and (work.late or work.layout == MOODLE):
            cause = "The download gives no time, so the late policy was not applied."
            doubts.append(f"{cause} {_how_to_time(work)}")
        if work.time_unreadable and self._due and not handed_in:
            doubts.append("The time of hand-in cannot be read, so it may be late.")
        result = replace(
            result,
            upload=max(work.upload, saved.upload),
            seconds_late=late,
            extension=work.extension,
            download_doubts=doubts,
            names=list(work.names),
        )
        stamp = self._stamps[work.student]
        return self._records.save(work.student, result, stamp, handed_in, work.known_as)


def _how_to_time(work: Submission) -> str:
    if work.layout == MOODLE:
        return "Give a new grading worksheet with --gradebook."
    return "Say how late this one is in the `late` column of --arrangements."


def ranked_by_team(
    teams: list[Team], scored: Iterable[Scored]
) -> Iterator[tuple[Team, list[Scored]]]:
    """Yield a team once all its work is graded, best first. Of equal scores, the first id leads."""
    team_of = {work.student: team for team in teams for work in team.work}
    graded: dict[Team, list[Scored]] = {}
    for work, scorecard in scored:
        team = team_of[work.student]
        graded.setdefault(team, []).append((work, scorecard))
        if len(graded[team]) == len(team.work):
            yield team, sorted(graded.pop(team), key=_rank)


def _rank(scored: Scored) -> tuple[bool, bool, float, str]:
    """A total that a person set stands for the team, even if other work scores more."""
    work, scorecard = scored
    return scorecard.total is None, scorecard.score is None, -(scorecard.score or 0), work.student
