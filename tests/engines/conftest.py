import os
from contextlib import ExitStack
from functools import partial

import pytest

from tests.support import firefox, webkit
from tests.support.window import Window


def require(engine):
    if missing := engine.missing():
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up(f"no {', '.join(missing)}: {engine.REMEDY}")


@pytest.fixture(scope="session")
def display():
    require(webkit)
    with webkit.screen() as name:
        yield name


@pytest.fixture
def visit_with(server):
    """Open a page as a new player. Script errors after it has loaded fail the test."""
    with ExitStack() as windows:

        def visit_with(launch, path):
            window = windows.enter_context(Window(launch, server))
            window.open(path)
            return window

        yield visit_with


@pytest.fixture
def visit_in_webkit(display, visit_with):
    return partial(visit_with, partial(webkit.launch, display))


@pytest.fixture
def visit_in_firefox(visit_with):
    """Takes a path and, if wanted, preferences by their names in about:config."""
    require(firefox)
    return lambda path, preferences=None: visit_with(partial(firefox.launch, preferences), path)


@pytest.fixture(params=["webkit", "firefox"])
def visit(request):
    return request.getfixturevalue(f"visit_in_{request.param}")
