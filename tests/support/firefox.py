"""Firefox with no screen, which can reach no host by name."""

import shutil

from selenium import webdriver
from selenium.webdriver.firefox.service import Service

from tests.support.server import ROOT
from tests.support.window import environment

REMEDY = "install Firefox and geckodriver, or micromamba so that scripts/test can fetch the driver"
PREFERENCES = {
    "intl.accept_languages": "en",
    # These keep it from reaching for other hosts. The server is found by its address.
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "dom.push.connection.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    # Processes that are started in case they are needed only slow the tests.
    "dom.ipc.processPrelaunch.enabled": False,
}


def find_browser():
    return shutil.which("firefox-esr") or shutil.which("firefox")


def find_driver():
    installed = ROOT / ".venv/geckodriver/bin"
    return shutil.which("geckodriver") or shutil.which("geckodriver", path=installed)


def missing():
    """The names of the programs that are needed and not installed."""
    found = {"Firefox": find_browser(), "geckodriver": find_driver()}
    return [name for name, path in found.items() if not path]


def launch(preferences=None):
    options = webdriver.FirefoxOptions()
    options.binary_location = find_browser()
    options.add_argument("--headless")
    for name, value in (PREFERENCES | (preferences or {})).items():
        options.set_preference(name, value)
    # Told where the driver is, Selenium downloads nothing.
    return webdriver.Firefox(options=options, service=Service(find_driver(), env=environment()))
