"""WebKitGTK, the nearest thing to Safari that Linux has, on a screen of its own."""

import os
import shutil
import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.webkitgtk.service import Service

from tests.support.server import eventually

HOST = "127.0.0.1"
PATIENCE_S = 120
WATCH_ERRORS = "window.faults = []; addEventListener('error', ({message}) => faults.push(message));"


def find_browser():
    places = ("lib/*/webkit2gtk-*/MiniBrowser", "libexec/webkit2gtk-*/MiniBrowser")
    return next((str(path) for place in places for path in Path("/usr").glob(place)), None)


def missing():
    """The names of the programs that are needed and not installed."""
    found = {name: shutil.which(name) for name in ("WebKitWebDriver", "Xvfb")}
    return [name for name, path in (found | {"MiniBrowser": find_browser()}).items() if not path]


@contextmanager
def screen():
    """Yields the name of a new X display."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x900x24", "-nolisten", "tcp"]
    command.append("-noreset")  # or it restarts as a browser quits, and the next one dies
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            number = xvfb.stdout.readline().strip()
            assert number, "Xvfb did not start"
            yield f":{number}"
        finally:
            xvfb.terminate()


class Window:
    """A browser with a player of its own. Its methods wait for the page."""

    def __init__(self, display, server):
        self._origin = f"http://{HOST}:{server.port}"
        options = webdriver.WebKitGTKOptions()
        options.binary_location = find_browser()
        options.add_argument("--automation")
        inherited = {k: v for k, v in os.environ.items() if not k.lower().endswith("_proxy")}
        environment = inherited | {"DISPLAY": display, "GDK_BACKEND": "x11", "LANGUAGE": "en"}
        service = Service(shutil.which("WebKitWebDriver"), env=environment)
        socket.setdefaulttimeout(PATIENCE_S)  # the driver waits for ever for a browser that died
        try:
            self.driver = webdriver.WebKitGTK(options=options, service=service)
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
        eventually(lambda: self.read(selector) == [text])

    def wait_for_count(self, selector, count):
        eventually(lambda: len(self.read(selector)) == count)

    def press(self, *keys):
        webdriver.ActionChains(self.driver).send_keys(*keys).perform()

    def press_until(self, keys, selector):
        eventually(lambda: self.read(selector) or self.press(*keys), 60)

    def activate(self, selector):
        self.wait_for(selector, "element").send_keys(webdriver.Keys.ENTER)
