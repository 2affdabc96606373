"""Reads what an LMS hands out (submissions, a gradebook export) and writes what it takes back."""

from regcourse.lms.submissions import Submission
from regcourse.lms.tables import spreadsheet_text
from regcourse.lms.teams import Team

__all__ = ["Submission", "Team", "spreadsheet_text"]
