"""WebKitGTK, the nearest thing to Safari that Linux has, on a screen of its own."""

import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.webkitgtk.service import Service

from tests.support.window import environment

REMEDY = "on Debian, install webkit2gtk-driver and xvfb"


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


def launch(display):
    options = webdriver.WebKitGTKOptions()
    options.binary_location = find_browser()
    options.add_argument("--automation")
    service = Service(
        shutil.which("WebKitWebDriver"), env=environment(DISPLAY=display, GDK_BACKEND="x11")
    )
    return webdriver.WebKitGTK(options=options, service=service)
