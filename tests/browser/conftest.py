import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support import chromium
from tests.support.chromium import DESKTOP, HOST
from tests.support.seen import PATIENCE_MS, read_only_what_is_seen
from tests.support.server import SharedServer

expect.set_options(timeout=PATIENCE_MS)
read_only_what_is_seen()


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield chromium.launch(playwright)


@pytest.fixture(scope="session")
def shared_quick_server(tmp_path_factory):
    with SharedServer(tmp_path_factory.mktemp("quick"), "quick", countdown_ms=300) as running:
        yield running


@pytest.fixture
def quick(shared_quick_server):
    """As `server`, with a short countdown."""
    shared_quick_server.begin_test()
    yield shared_quick_server
    shared_quick_server.drop_clients()


@pytest.fixture
def visit(browser, server):
    """Open a page as a new player. Script errors and requests to other hosts fail the test."""
    contexts, faults = [], []

    def visit(path, device=DESKTOP, on=server, script="", **options):
        origin = f"http://{HOST}:{on.port}"
        context = browser.new_context(base_url=origin, **device, **options)
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(f"if (location.host) {{ {script} }}")
        context.on("weberror", lambda error: faults.append(error.error))
        context.on(
            "console", lambda line: "Content Security" in line.text and faults.append(line.text)
        )
        context.on("request", lambda sent: sent.url.startswith(origin) or faults.append(sent.url))
        page = context.new_page()
        page.goto(path)
        if path.startswith(("/2048", "/tetris")):
            page.wait_for_selector("#board .box, #board td", state="attached")
        return page

    yield visit
    for context in contexts:
        context.close()
    assert not faults
