import pytest

from fourfold.start import copy_course
from tests.browser.lab import chromium, jupyter_lab


@pytest.fixture(scope="session")
def browser():
    with chromium() as opened:
        yield opened


@pytest.fixture(scope="session")
def course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    copy_course(folder)
    return folder


@pytest.fixture(scope="session")
def server(course):
    with jupyter_lab(course) as running:
        yield running
