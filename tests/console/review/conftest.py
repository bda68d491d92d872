import shutil
from contextlib import ExitStack, closing

import pytest

from console.review.review import Review
from tests.harness.sample_logs import write_week


@pytest.fixture(scope="session")
def pristine_week(tmp_path_factory):
    return write_week(tmp_path_factory.mktemp("week"))[0].parent


@pytest.fixture
def week(pristine_week, tmp_path):
    return shutil.copytree(pristine_week, tmp_path / "week")


@pytest.fixture
def opened():
    with ExitStack() as stack:
        yield lambda *paths: stack.enter_context(closing(Review(paths)))


@pytest.fixture
def judge():
    def judge(review, text, **fields):
        row = [entry.text for entry in review.timeline.entries()].index(text)
        review.verdicts.add(row, **{"right": False, "reviewer": "reviewer-1"} | fields)
        return row

    return judge
