"""Lets one test's judge, with its warm worker, serve the next test that has the same key.

Starting one takes most of a second, and most tests that grade look at terms, marks or pages. For
another key, a judge is forked from a process that has done the imports. A module that is about the
processes themselves is marked `cold_judges`, and has neither shortcut.
"""

import multiprocessing
import os
from dataclasses import asdict

from regcourse.grade.judge import Judge, main
from regcourse.model.files import digest

MOST_IDLE = 4
_idle = []


def _be_a_judge(requests, replies, environment):
    os.environ.update(environment, MPLBACKEND="agg")
    os.dup2(requests.fileno(), 0)
    os.dup2(replies.fileno(), 1)
    main()


class ForkedProcess:
    """As much of `subprocess.Popen` as a `Judge` uses."""

    def __init__(self):
        server = multiprocessing.get_context("forkserver")
        server.set_forkserver_preload([__name__])
        (requests, to_judge), (from_judge, replies) = server.Pipe(False), server.Pipe(False)
        with requests, to_judge, from_judge, replies:
            process = server.Process(target=_be_a_judge, args=(requests, replies, dict(os.environ)))
            process.start()
            self.stdin = open(os.dup(to_judge.fileno()), "wb")  # noqa: SIM115
            self.stdout = open(os.dup(from_judge.fileno()), "rb")  # noqa: SIM115
        self.wait = process.join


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
