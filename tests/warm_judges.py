"""Lets one test's judge, with its warm worker, serve the next test that has the same key.

Starting one takes most of a second, and most tests that grade look at terms, marks or pages. A
module that is about the processes themselves is marked `cold_judges`.
"""

from dataclasses import asdict

from regcourse.grade.judge import Judge
from regcourse.model.files import digest

MOST_IDLE = 4
_idle = []


class WarmJudge(Judge):
    def __init__(self, key, limits, sandbox):
        super().__init__(key, limits, sandbox)
        box = sandbox.name, sandbox.command, sandbox.readable
        self._kind = digest(asdict(key)), limits, box
        # Data files lie in a test's own folder.
        self._is_reusable = not key.files
        if other := next((each for each in _idle if each._kind == self._kind), None):
            _idle.remove(other)
            self._process = other._process

    def _ask(self, function, **given):
        was_reusable, self._is_reusable = self._is_reusable, False
        reply = super()._ask(function, **given)
        self._is_reusable = was_reusable
        return reply

    def close(self):
        if self._process and self._is_reusable and not self._closed:
            self._closed = True
            _idle.append(self)
            end_idle(keep=MOST_IDLE)
        elif not self._closed:
            super().close()


def end_idle(keep=0):
    while len(_idle) > keep:
        Judge.close(_idle.pop(0))
