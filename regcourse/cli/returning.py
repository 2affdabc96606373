"""What leaves the grader's computer: only what is final. The rest is named, with its next step."""

from regcourse.cli.attempts import Scored
from regcourse.cli.inputs import Inputs
from regcourse.lms.returns import feedback_zip
from regcourse.lms.submissions import MOODLE, Submission
from regcourse.lms.teams import Team
from regcourse.lms.uploads import Upload
from regcourse.marks.remembered import STILL_WORKING
from regcourse.model.errors import listed
from regcourse.model.files import write_whole
from regcourse.reports.report import FEEDBACK, ClassReport

UPLOAD, RETURNED = "upload", "feedback.zip"
_UPLOADS = "uploads"


class Returning:
    """`written` names the files for the LMS."""

    def __init__(self, inputs: Inputs) -> None:
        self._options, self._inputs = inputs.options, inputs
        self._remembered = inputs.records.remembered
        self.held_until = self._remembered.solutions_held_until()
        self.written = [RETURNED]
        self._final: list[Team] = []
        self._held: dict[str, list[Submission]] = {"reviewed": [], "marked": []}

    def add(self, team: Team, ranked: list[Scored]) -> None:
        """A team's best score is not known until all its readable work is settled."""
        rivals = [scorecard for _, scorecard in ranked if scorecard.score is not None]
        if any(scorecard.flagged for scorecard in rivals):
            self._held["reviewed"] += team.members
        elif any(scorecard.waiting for scorecard in rivals):
            self._held["marked"] += team.members
        else:
            self._final.append(team)

    def write(self, report: ClassReport) -> list[str]:
        """Write the zip and the upload, and say what the TA must know before sending them."""
        said = []
        for step, members in self._held.items():
            if held := "; ".join(sorted(member.called for member in members)):
                said.append(
                    f"Held back from the upload and {RETURNED} until {step}: {held}. "
                    f"Run `regcourse mark {self._options.assignment}`, and then this command again."
                )
        if self.held_until:
            step = "Run this command again after that."
            if not self._remembered.terms().due:
                working = listed(self._remembered.get(STILL_WORKING))
                step = f"Set `due` in the homework's file, or grade the work of {working}."
            said.append(
                f"Worked solutions and rubrics are held back until {self.held_until}. {step}"
            )
        return said + self._pack_feedback() + self._write_upload(report)

    def _pack_feedback(self) -> list[str]:
        layout, people, out = self._inputs.intake.layout, self._inputs.people, self._options.out
        handed_in = [each for each in people.members.values() if each.origin == "download"]
        is_by_person = not people.by_groups and all(each.person for each in handed_in)
        reads_participants = layout == MOODLE and is_by_person
        content, unreached = feedback_zip(layout, self._final, out / FEEDBACK, reads_participants)
        write_whole(out / RETURNED, content)
        if not unreached:
            return []
        return [
            f"{RETURNED} has nothing in {layout} to attach to for: {'; '.join(unreached)}. "
            f"Unless they are in a {layout} group, send them their pages from {FEEDBACK}/."
        ]

    def _write_upload(self, report: ClassReport) -> list[str]:
        """Only a fresh export shows what people have entered, so a remembered one makes none."""
        options, export, column = self._options, self._inputs.export, self._inputs.column
        for suffix in (".csv", ".tsv", ".xls", ".txt"):
            (options.out / f"{UPLOAD}{suffix}").unlink(missing_ok=True)
        if not export:
            return []
        if not (options.gradebook and column):
            return [
                "The class list is as last given. For an upload, give a new one with --gradebook."
            ]
        sent = self._remembered.get(_UPLOADS, {})
        was_sent = bool(sent.get(column.title))
        upload = Upload(export, column, sent.setdefault(column.title, {}), options.overwrite)
        final = {member.student for team in self._final for member in team.members}
        scores = [(r.member, r.score if r.member.student in final else None) for r in report.rows]
        content = upload.fill(scores, report.lesson.max_score, report.summaries)
        self._remembered.keep({_UPLOADS: sent})
        self.written.append(f"{UPLOAD}{upload.suffix}")
        write_whole(options.out / self.written[-1], content)
        lists = {
            "Handed in, but not found in the gradebook": upload.unmatched,
            "In the gradebook, but handed nothing in": upload.without_submission,
            "Left as someone entered it in the LMS, unless you give --overwrite": upload.left_alone,
        }
        said = [f"{title}: {'; '.join(names)}." for title, names in lists.items() if names]
        if was_sent and self._inputs.is_same_export:
            said.append(
                "This is the same export as last time. If you have uploaded since, export again."
            )
        return said + upload.notes
