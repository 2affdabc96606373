import sys

import pytest

from tests import warm_judges


@pytest.fixture(scope="module", autouse=True)
def judges(request):
    with pytest.MonkeyPatch.context() as patch:
        if request.node.get_closest_marker("cold_judges"):
            warm_judges.end_idle()
        else:
            for module in ("grade.batch", "student", "grade.judge"):
                patch.setattr(f"regcourse.{module}.Judge", warm_judges.WarmJudge)
            patch.setattr("regcourse.grade.sandbox._bubblewrap", warm_judges.bubblewrap)
            if sys.platform == "linux":
                patch.setattr("regcourse.grade.judge._start_process", warm_judges.ForkedProcess)
        yield


@pytest.fixture
def untried(monkeypatch):
    """Skip the run of the master's own answers, which takes most of the time of `assign`."""
    monkeypatch.setattr("regcourse.grade.judge.Judge.try_master", lambda _: None)


def pytest_sessionfinish():
    warm_judges.end_idle()
