import os

import pytest
from hypothesis import HealthCheck, settings

from tests.support.server import Server, SharedServer
from tests.support.web import Web
from tests.support.world import World

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    for item in items:
        if {"browser", "visit", "visit_with"} & set(item.fixturenames):
            item.add_marker("browser")
        elif "own_server" in item.fixturenames or item.path.parent.name == "cli":
            item.add_marker("slow")  # it starts a process of its own


def pytest_xdist_auto_num_workers():
    """One more than the cores, since a test often waits for its server or its browser."""
    return min((os.cpu_count() or 1) + 1, 8)


@pytest.fixture
def world(tmp_path):
    with World(tmp_path) as made:
        yield made


@pytest.fixture
def web(tmp_path):
    with Web(tmp_path) as made:
        yield made


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    with SharedServer(tmp_path_factory.mktemp("shared"), "shared") as running:
        yield running


@pytest.fixture
def server(shared_server):
    """For tests that leave the server running, and keep to players of their own."""
    shared_server.begin_test()
    return shared_server


@pytest.fixture
def own_server(tmp_path):
    with Server(tmp_path) as running:
        yield running
