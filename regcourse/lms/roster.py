"""Finds a student by any of their ids or by name, and never chooses between two that fit."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Generic, TypeVar

from helpers.checks.personal import tidy_id
from regcourse.lms.submissions import BLACKBOARD, BRIGHTSPACE, FOLDERS, MOODLE, Submission
from regcourse.model.student import Student

Listed = TypeVar("Listed", bound=Student)


def words(text: str) -> list[str]:
    """The words of a name or a header, less case, Latin accents and punctuation."""
    plain = re.sub(r"[\u0300-\u036f'’]", "", unicodedata.normalize("NFKD", text).casefold())
    spaced = (" " if unicodedata.category(letter)[0] in "PSZC" else letter for letter in plain)
    return "".join(spaced).split()


def squeeze(text: str) -> str:
    return "".join(words(text))


def label_key(text: str) -> str:
    """`Red 1` is `red1`, but `C++` is not `C#`, nor `A-` `A`, nor `1-12` `11-2`."""
    plain = re.sub(r"(?<=\d)[\s.,:_-]+(?=\d)", "/", text)
    return re.sub(r"-+(?=\w)|[.,:_]", "", tidy_id(plain))


class Roster(Generic[Listed]):
    """Students, indexed by everything that a download or an instructor may call them."""

    def __init__(self, layout: str = FOLDERS, people: Sequence[Listed] = ()) -> None:
        self._layout = layout
        self._index: dict[tuple[str, str], list[Listed]] = defaultdict(list)
        for person in people:
            self.add(person)

    def add(self, person: Listed) -> None:
        keys = {("id", person.id.casefold()), *_name_keys(person.name)}
        keys |= {("login", login) for login in person.spellings}
        for kind, value in keys:
            if value:
                self._index[kind, value].append(person)

    def candidates(self, submission: Submission) -> list[Listed]:
        """Everyone whom the submission could belong to."""
        lms_id = (submission.lms_id or submission.student).casefold()
        # Brightspace's downloads have an internal id that its gradebook does not show.
        if submission.layout == self._layout != BRIGHTSPACE:
            found = self._look_up([("id", lms_id)])
            if self._layout == MOODLE:
                # A group's download has the group's id where a participant's would be.
                return [person for person in found if _share_a_name(person, submission)]
            return found
        logins = [part.casefold() for part in submission.name.split(" - ")]
        if submission.layout in (FOLDERS, BLACKBOARD):
            logins = [lms_id]
        by_login = self._look_up(("login", tidy_id(login)) for login in logins)
        by_name = self._look_up(_name_keys(submission.name))
        if submission.layout == BRIGHTSPACE and len(logins) == 1:
            return by_name or by_login or self._by_login_and_name(submission.name)
        return by_login or by_name

    def called(self, text: str) -> list[Listed]:
        """Everyone whom an instructor may mean. A spreadsheet drops a number's leading zeros."""
        login = tidy_id(text).removeprefix("#")
        unpadded = login.lstrip("0") if login.isdigit() else login
        searches = ([("id", login), ("login", login)], [("login", unpadded)], _name_keys(text))
        return next(filter(None, map(self._look_up, searches)), [])

    def _by_login_and_name(self, text: str) -> list[Listed]:
        """Some Brightspace sites put the login before the name, or after it."""
        parts = text.split()
        if len(parts) < 2:
            return []
        found = []
        for login, name in ((parts[0], parts[1:]), (parts[-1], parts[:-1])):
            login, name_words = login.strip("(),"), set(words(" ".join(name)))
            # A word such as Maria is part of a name, which may be that of someone with no row.
            could_be_name = login.isalpha() and login.istitle()
            by_name = self._look_up(_name_keys(" ".join(name)))
            by_login = self._look_up([("login", login.casefold())])
            if by_login and not could_be_name:
                found += [p for p in by_login if not p.name or name_words & set(words(p.name))]
            elif by_login:
                found += [person for person in by_login if person in by_name]
            elif not could_be_name:
                # An export with one kind of id may not show the kind that the download has.
                found += [person for person in by_name if len(person.aliases) < 2]
        return list(dict.fromkeys(found))

    def _look_up(self, keys: Iterable[tuple[str, str]]) -> list[Listed]:
        return list(dict.fromkeys(person for key in keys for person in self._index.get(key, [])))


def _name_keys(name: str) -> list[tuple[str, str]]:
    """A name in any order of its words, and run together from any of them, as Canvas writes it."""
    parts = words(name)[:8]
    run_together = ("".join(parts[start:] + parts[:start]) for start in range(len(parts)))
    return [("name", key) for key in (" ".join(sorted(parts)), *run_together)]


def _share_a_name(person: Student, submission: Submission) -> bool:
    known = words(" ".join([person.name, *person.aliases[-1:]]))
    shared = set(known) & set(words(submission.name))
    return any(len(word) > 1 or not word.isascii() for word in shared) or (
        squeeze(person.name) == squeeze(submission.name)
    )
