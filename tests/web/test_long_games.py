"""Loading and seeking in a very long game, over real sockets."""

import psutil
import pytest
from websocket import WebSocketTimeoutException, create_connection

from tests.support.long_game import TOKEN, store_long_game
from tests.support.server import Server, eventually


@pytest.fixture(scope="module")
def long_game(tmp_path_factory):
    folder = tmp_path_factory.mktemp("long")
    replay, ms = store_long_game(folder / "data", 100_000)
    with Server(folder) as server:
        yield server, replay, ms


def cpu_spent_on(server, action):
    """The server's CPU time, from the action until it has come to rest."""
    process, readings = psutil.Process(server.process.pid), []

    def is_at_rest():
        readings.append(sum(process.cpu_times()[:2]))
        return len(readings) > 25 and readings[-1] - readings[-25] < 0.05

    before = sum(process.cpu_times()[:2])
    action()
    eventually(is_at_rest, 120)
    return readings[-1] - before


@pytest.mark.parametrize("goodbye", ["drop", "close frame"])
def test_a_seek_stops_when_its_socket_closes(long_game, goodbye):
    server, replay, ms = long_game

    def seek_and_leave():
        viewer = server.connect(f"replay/{replay}")
        viewer.send("seek", ms=ms)
        viewer.drop() if goodbye == "drop" else viewer.socket.send_close()

    whole = cpu_spent_on(server, lambda: server.connect(f"replay/{replay}").ask("seek", ms=ms))
    assert cpu_spent_on(server, seek_and_leave) < whole / 2


def test_messages_wait_in_order_for_a_long_load_and_hear_that_it_goes_on(long_game):
    server, replay, ms = long_game
    viewer = server.connect(f"replay/{replay}")
    viewer.send("seek", ms=ms)
    viewer.socket.settimeout(0.1)
    heard = []
    while not heard or heard[-1].get("ack") != viewer.seq:
        try:
            heard.append(viewer.receive())
        except WebSocketTimeoutException:
            viewer.send("ping")
    assert heard[0] == {"type": "busy"}
    answers = [each for each in heard if each["type"] != "busy"]
    assert [each["ack"] for each in answers] == list(range(1, viewer.seq + 1))
    assert answers[0]["ms"] == ms


def test_a_load_that_is_given_up_leaves_the_game_whole(long_game):
    server, _, _ = long_game
    address = f"ws://127.0.0.1:{server.port}/ws/2048"
    create_connection(address, cookie=f"tilehall_session={TOKEN}", suppress_origin=True).shutdown()
    assert server.connect("2048", TOKEN).first["moves"] > 99_000
