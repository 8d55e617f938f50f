"""Loading and seeking in a very long game, over real sockets."""

import socket
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from websocket import WebSocketTimeoutException, create_connection

from games import replay_file
from games.core.recording import Recorder
from games.replay_file import players_of
from games.store.records import Batch, Profile
from tests.support.chance import new_token
from tests.support.long_game import TOKEN, add_game, play, store, store_long_game
from tests.support.matches import start
from tests.support.server import Server, eventually

pytestmark = pytest.mark.slow  # these start servers of their own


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


def test_a_short_game_loads_while_a_long_file_is_checked(own_server):
    token, match, log = new_token(), *play(8, 60_000)
    file = replay_file.build(match.setup, players_of(match, ["Ann"]), match.now, log)
    client = own_server.connect("2048", token)
    client.ask("new", size=8)
    moves = client.press(*[37, 38, 39, 40] * 40)["moves"]
    own_server.restart()
    process = psutil.Process(own_server.process.pid)
    with ThreadPoolExecutor() as threads:
        at_rest = process.cpu_times().user
        body = replay_file.encode(file)
        check = threads.submit(own_server.request, "/api/replays", "POST", new_token(), body)
        eventually(lambda: process.cpu_times().user > at_rest + 0.2)
        assert (own_server.connect("2048", token).first["moves"], check.done()) == (moves, False)


def test_what_a_closed_socket_had_yet_to_ask_is_not_done(long_game):
    server, replay, ms = long_game
    client = server.connect("2048", token := new_token())
    for _ in range(900):
        client.send("fork", replay=replay, inputs=5000, ms=ms)
    client.until("snapshot", ack=1)
    assert server.request("/api/me", "DELETE", token).status == 200


def test_a_fumen_stops_when_its_request_is_dropped(tmp_path):
    match, recorder = start("tetris/zen"), Recorder()
    for key in [13, *[36, 32, 35, 32, 32] * 3000]:
        if match.press(0, key):
            recorder.add(0, 0, key)
    replay = add_game(batch := Batch(), "abcd", "tetris/zen", match, recorder.take(), Profile())
    path = f"/api/replays/{replay}/fumen"
    store(tmp_path / "data", batch)

    def ask_and_leave():
        for _ in range(5):
            with socket.create_connection(("127.0.0.1", server.port)) as client:
                client.sendall(f"GET {path} HTTP/1.1\r\nHost: here\r\n\r\n".encode())

    with Server(tmp_path) as server:
        whole = cpu_spent_on(server, lambda: server.request(path).json()["fumen"])
        assert cpu_spent_on(server, ask_and_leave) < whole
