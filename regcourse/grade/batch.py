"""Grades a class with several judges at once."""

import queue
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import asdict
from functools import cache
from itertools import islice
from pathlib import Path

from regcourse.grade.connection import Limits
from regcourse.grade.judge import Judge
from regcourse.grade.sandbox import PACKAGE, Sandbox
from regcourse.grade.submission import Graded
from regcourse.lms.submissions import Submission
from regcourse.model.assignment import Key
from regcourse.model.errors import CourseError
from regcourse.model.files import digest
from regcourse.model.result import Result
from regcourse.notebooks.recognition import Recogniser

_CODE = (".py", ".csv", ".bz2")


def grader_digest(key: Key, limits: Limits) -> str:
    """Covers all but the submission that a score depends on."""
    return digest(asdict(key.with_free([])), asdict(limits), _code_digest())


@cache
def _code_digest() -> str:
    packages = PACKAGE, Path(__file__).parents[1]
    return digest(sorted(p for each in packages for p in each.rglob("*") if p.suffix in _CODE))


class Batch:
    def __init__(self, key: Key, recogniser: Recogniser, limits: Limits, sandbox: Sandbox) -> None:
        self._key, self._recogniser = key, recogniser
        self._limits, self._sandbox = limits, sandbox
        self._idle: queue.SimpleQueue[Judge] = queue.SimpleQueue()

    def grade(
        self, submissions: Sequence[Submission], jobs: int
    ) -> Generator[tuple[Submission, Graded], None, None]:
        """Yield each as it is done, so that the caller's thread alone writes anything."""
        if not submissions:
            return
        jobs = min(jobs, len(submissions))
        remaining = iter(submissions)
        running: dict[Future[Graded], Submission] = {}
        with self._workers(jobs) as pool:
            trial = pool.submit(self._try_master)
            while True:
                # Few are queued at a time, so memory does not grow with the class.
                for submission in islice(remaining, 2 * jobs - len(running)):
                    running[pool.submit(self._grade_one, submission)] = submission
                trial.result()
                if not running:
                    return
                for finished in wait(running, return_when=FIRST_COMPLETED).done:
                    yield running.pop(finished), finished.result()

    @contextmanager
    def _workers(self, jobs: int) -> Iterator[ThreadPoolExecutor]:
        judges = [Judge(self._key, self._limits, self._sandbox) for _ in range(jobs)]
        self._idle = queue.SimpleQueue()
        for judge in judges:
            self._idle.put(judge)
        pool = ThreadPoolExecutor(jobs)
        try:
            yield pool
        finally:
            for judge in judges:
                judge.close()
            pool.shutdown(cancel_futures=True)

    @contextmanager
    def _judge(self) -> Iterator[Judge]:
        judge = self._idle.get()
        try:
            yield judge
        finally:
            self._idle.put(judge)

    def _try_master(self) -> None:
        with self._judge() as judge:
            judge.try_master()

    def _grade_one(self, submission: Submission) -> Graded:
        if submission.problem:
            return Graded(Result(problem=submission.problem))
        try:
            with self._judge() as judge:
                return judge.grade(submission.paths, self._recogniser, submission.owner)
        except (CourseError, OSError):
            raise
        except Exception as error:  # Whatever one file provokes, the rest of the class goes on.
            problem = f"The grader failed on it, and will try again at its next run: {error!a}."
            return Graded(Result(problem=problem, retry=True))
