"""A browser that Selenium drives, whatever its engine."""

import os
import socket

from selenium import webdriver

from tests.support.seen import WHY_UNSEEN
from tests.support.server import eventually

HOST = "127.0.0.1"
PATIENCE_S = 120
WATCH_ERRORS = "window.faults = []; addEventListener('error', ({message}) => faults.push(message));"
_SEEN_TEXT = f"""(() => {{
    const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    let seen = "";
    while (texts.nextNode()) if (!({WHY_UNSEEN})(texts.currentNode)) seen += texts.currentNode.data;
    return seen;
}})()"""


def environment(**extra):
    """For a browser, which must speak English and go to the server directly."""
    inherited = {k: v for k, v in os.environ.items() if not k.lower().endswith("_proxy")}
    return inherited | {"LANGUAGE": "en"} | extra


class Window:
    """A browser with a player of its own. Its methods wait for the page."""

    def __init__(self, launch, server):
        self._origin = f"http://{HOST}:{server.port}"
        socket.setdefaulttimeout(PATIENCE_S)  # the driver waits for ever for a browser that died
        try:
            self.driver = launch()
        finally:
            socket.setdefaulttimeout(None)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        try:
            self._check_for_errors()
        finally:
            self.driver.quit()

    def _check_for_errors(self):
        assert not self.driver.execute_script("return window.faults")

    def open(self, path):
        self._check_for_errors()
        self.driver.get(self._origin + path)
        self.driver.execute_script(WATCH_ERRORS)

    def read(self, selector, expression="element.textContent"):
        """A value for each element that matches and takes up room on the page."""
        return self.driver.execute_script(
            f"""return [...document.querySelectorAll(arguments[0])]
                .filter((element) => element.offsetWidth && element.offsetHeight)
                .map((element) => {expression})""",
            selector,
        )

    def wait_for(self, selector, expression="element.textContent"):
        return eventually(lambda: self.read(selector, expression))[0]

    def wait_for_text(self, selector, text):
        eventually(lambda: self.read(selector, _SEEN_TEXT) == [text])

    def wait_for_count(self, selector, count):
        eventually(lambda: len(self.read(selector)) == count)

    def press(self, *keys):
        webdriver.ActionChains(self.driver).send_keys(*keys).perform()

    def press_until(self, keys, selector):
        eventually(lambda: self.read(selector) or self.press(*keys), 60)

    def activate(self, selector):
        self.wait_for(selector, "element").send_keys(webdriver.Keys.ENTER)
