import os
from contextlib import ExitStack

import pytest

from tests.support import webkit


@pytest.fixture(scope="session")
def display():
    if missing := webkit.missing():
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up(f"no {', '.join(missing)}: on Debian, install webkit2gtk-driver and xvfb")
    with webkit.screen() as name:
        yield name


@pytest.fixture
def visit(display, server):
    """Open a page as a new player. Script errors after it has loaded fail the test."""
    with ExitStack() as windows:

        def visit(path):
            window = windows.enter_context(webkit.Window(display, server))
            window.open(path)
            return window

        yield visit
