"""The server that tests share deals each of them the same, in whatever order they run."""

import pytest

from tests.support.chance import new_token
from tests.support.server import SharedServer


def deals(server, token):
    server.begin_test()
    client = server.connect("2048", token)
    dealt = [client.first, client.ask("new"), client.press(37, 38, 39)]
    rival = server.connect("2048", f"{token}0")
    rival.ask("name", name="Bob")
    handle = server.request("/api/me", token=f"{token}0").json()["handle"]
    return [each["board"] for each in (*dealt, client.ask("duel", player=handle))]


@pytest.mark.slow
def test_deals_do_not_depend_on_the_tests_that_came_before(tmp_path, monkeypatch):
    token, erased = new_token(), new_token()
    (tmp_path / "alone").mkdir()
    with SharedServer(tmp_path / "alone", "shared") as server:
        alone = deals(server, token)

    monkeypatch.setenv("PYTEST_CURRENT_TEST", "an earlier test (call)")
    with SharedServer(tmp_path, "shared") as server:
        assert deals(server, erased) != alone
        assert server.request("/api/me", "DELETE", erased).status == 200
        monkeypatch.undo()
        assert deals(server, token) == alone
