"""Lets one test's judge, with its warm worker, serve the next test that has the same key.

Starting one takes most of a second, and most tests that grade look at terms, marks or pages. For
another key, a judge is forked from a process that has done the imports. A module that is about the
processes themselves is marked `cold_judges`, and has none of these shortcuts.
"""

import multiprocessing
import os
import shutil
from dataclasses import asdict, replace

from regcourse.grade import sandbox
from regcourse.grade.judge import Judge, main
from regcourse.model.files import digest

MOST_IDLE = 4
_idle, _sandboxes = [], {}
_try_bubblewrap = sandbox._bubblewrap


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
    def __init__(self, key, limits, box):
        super().__init__(key, limits, box)
        self._kind = digest(asdict(key)), limits, replace(box, private=())
        # Data files lie in a test's own folder.
        self._is_reusable = not key.files
        self._is_tried = False
        if other := next((each for each in _idle if each._kind == self._kind), None):
            _idle.remove(other)
            self._process, self._is_tried = other._process, other._is_tried

    def try_master(self):
        if not self._is_tried:
            super().try_master()
        self._is_tried = True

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


def bubblewrap(needed, private):
    """Tried once for each program and set of mounts, and not by every command."""
    kind = shutil.which("bwrap"), *sandbox._mounts(needed, private)
    if kind not in _sandboxes:
        _sandboxes[kind] = _try_bubblewrap(needed, private)
    return replace(_sandboxes[kind], private=private)


def end_idle(keep=0):
    while len(_idle) > keep:
        Judge.close(_idle.pop(0))
