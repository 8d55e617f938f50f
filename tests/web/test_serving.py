"""The faults that the stock libraries have, and clients that behave badly."""

import json
import re
import signal
import socket
import sqlite3
import threading
from contextlib import suppress

import psutil
import pytest
from gevent import socket as green
from websocket import ABNF

from games.store.database import DATABASE_NAME
from games.web.transport.handler import Handler
from games.web.transport.limits import ConnectionLimits
from tests.support.chance import new_token
from tests.support.server import APP, Server, eventually, tuned_server

pytestmark = pytest.mark.slow  # these start servers of their own

SMALL_BUFFER = [(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)]
KEY = ABNF.create_frame('{"type": "key", "code": 37}', ABNF.OPCODE_TEXT).format()
PONG = ABNF.create_frame("", ABNF.OPCODE_PONG).format()
PING = ABNF.create_frame("x" * 120, ABNF.OPCODE_PING).format()


def rest_of_stream(client):
    return b"".join(iter(lambda: client.socket.sock.recv(4096), b""))


def descriptors(server):
    return psutil.Process(server.process.pid).num_fds()


def greenlets(server):
    known = len(server.log)
    server.process.send_signal(signal.SIGUSR1)
    return int(eventually(lambda: re.search(r"greenlets: (\d+)\n", server.log[known:]))[1])


@pytest.mark.parametrize("frame", [KEY, PONG, PING], ids=["keys", "pongs", "pings"])
def test_a_flood_is_told_off_and_closed(server, frame):
    flooder = server.connect("2048")

    def flood():
        with suppress(OSError):
            flooder.socket.sock.sendall(frame * 30_000)

    sender = threading.Thread(target=flood)
    sender.start()
    flooder.until("error", code="too_fast")
    assert flooder.until("closed")["code"] == 1008
    sender.join()


def test_a_bystander_is_served_within_the_first_few_of_a_floods_messages(own_server):
    """Two tabs of one game, so that its count of moves tells the order. No clock is read."""
    token = new_token()
    flooder, bystander = own_server.connect("2048", token), own_server.connect("2048", token)
    bystander.ask("new", mode="cascade", size=8, seed="flood")
    own_server.process.send_signal(signal.SIGSTOP)
    circle = [json.dumps({"type": "key", "code": code}) for code in (37, 38, 39, 40)]
    frames = b"".join(ABNF.create_frame(each, ABNF.OPCODE_TEXT).format() for each in circle)
    flooder.socket.sock.sendall(frames * 200)
    bystander.send("key", code=0)
    own_server.process.send_signal(signal.SIGCONT)
    assert bystander.until("snapshot", ack=bystander.seq)["moves"] < 60
    assert bystander.until("snapshot", moves=200)


def test_small_messages_are_sent_without_delay():
    with green.socket() as listener, green.socket() as client:
        listener.bind(("127.0.0.1", 0))
        listener.listen()
        client.connect(listener.getsockname())
        client.shutdown(socket.SHUT_WR)
        accepted, address = listener.accept()
        with accepted.dup() as same:
            Handler(accepted, address, None).handle()
            assert same.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


def test_deflate_is_declined(server):
    client = server.connect("2048", header=["Sec-WebSocket-Extensions: permessage-deflate"])
    assert "sec-websocket-extensions" not in client.socket.getheaders()


def test_a_tab_that_does_not_read_holds_nobody_up_and_gets_the_newest(server):
    token = new_token()
    asleep, awake = (
        server.connect("2048", token, sockopt=SMALL_BUFFER),
        server.connect("2048", token),
    )
    awake.ask("new", size=8)
    last = awake.press(*[37, 38, 39, 40] * 240)
    received = 1
    while asleep.receive()["board"] != last["board"]:
        received += 1
    assert received < 400


def test_a_client_that_stays_behind_is_dropped(tmp_path):
    with tuned_server(tmp_path, check_every_ms=50, behind_ms=200) as server:
        idle = descriptors(server)
        client = server.connect("2048", sockopt=SMALL_BUFFER)
        client.socket.sock.sendall(KEY * 900)
        eventually(lambda: descriptors(server) <= idle)


def test_pings_keep_a_live_socket_and_find_a_dead_one(tmp_path):
    with tuned_server(tmp_path, check_every_ms=50, ping_every_ms=100, silence_ms=1000) as server:
        dead, live = server.connect("2048"), server.connect("2048")
        for _ in range(15):
            assert live.socket.recv_data(control_frame=True)[0] == ABNF.OPCODE_PING
        assert live.press(37)["type"] == "snapshot"
        assert rest_of_stream(dead).endswith(b"\x88\x02" + (1008).to_bytes(2))


def test_a_clean_close_ends_the_connection_with_no_http_after_it(server):
    client = server.connect("2048")
    client.socket.send_close()
    assert rest_of_stream(client) == b"\x88\x02" + (1000).to_bytes(2)


def test_a_handler_that_raises_closes_with_1011_and_nothing_more(tmp_path):
    server = tuned_server(tmp_path, rooms="no number")
    try:
        token = new_token()
        client = server.connect("2048", token)
        client.send("host")
        assert rest_of_stream(client) == b"\x88\x02" + (1011).to_bytes(2)
        assert server.connect("2048", token).press(37)["type"] == "snapshot"
        assert "TypeError" in server.log
        assert token not in server.log
    finally:
        server.stop()


def test_a_socket_takes_one_descriptor_and_the_soft_limit_is_raised(tmp_path):
    with Server(tmp_path, command=["sh", "-c", 'ulimit -Sn 256; exec "$@"', "sh", *APP]) as server:
        idle = descriptors(server)
        clients = [server.connect("2048") for _ in range(600)]
        assert all(client.first["type"] == "snapshot" for client in clients)
        assert descriptors(server) - idle < 610


def test_a_commit_that_hangs_does_not_stall_play(tmp_path):
    with tuned_server(tmp_path, busy_timeout_s=600) as server:
        db = sqlite3.connect(server.data / DATABASE_NAME)
        db.execute("BEGIN IMMEDIATE")
        client = server.connect("tetris", new_token())
        client.ask("new", queue="I")
        assert client.receive()["piece"]["cells"][0][0] == 1  # a second, and several saves, later
        db.close()


def test_connections_leave_no_greenlet_or_descriptor_behind(tmp_path):
    with tuned_server(tmp_path) as server:
        server.connect("2048").press(37)
        idle = greenlets(server), descriptors(server)
        for number in range(150):
            client = server.connect(("2048", "tetris")[number % 2], new_token())
            client.send(("new", "host", "ping")[number % 3])
            client.socket.send_close() if number % 5 else client.socket.sock.sendall(b"\xff" * 20)
            client.drop()
            server.request("/")
        eventually(lambda: descriptors(server) <= idle[1] + 1)  # the first save opens the journal
        eventually(lambda: greenlets(server) <= idle[0])


def test_at_the_cap_sockets_that_never_played_make_way(tmp_path):
    with tuned_server(tmp_path, sockets=3) as server:
        first, silent, second = (server.connect("2048") for _ in range(3))
        for client in (first, second):
            client.press(37)
        silent.ask("ping")
        assert server.connect("2048").press(37)["type"] == "snapshot"
        assert silent.receive()["code"] == "server_full"
        turned_away = server.connect("2048")
        assert "server full" in turned_away.first["message"]
        assert turned_away.receive() == {"type": "closed", "code": 1013}
        assert first.press(38)["type"] == "snapshot"


def test_one_player_cannot_take_every_socket(server):
    token = new_token()
    for _ in range(ConnectionLimits.sockets_per_player):
        server.connect("2048", token).press(0)
    assert server.connect("2048", token).first["code"] == "server_full"
    assert server.connect("2048", new_token()).first["type"] == "snapshot"


def test_connections_that_say_nothing_make_way(tmp_path):
    with tuned_server(tmp_path, http_connections=100) as server:
        idle = descriptors(server)
        silent = [socket.create_connection(("127.0.0.1", server.port), 15) for _ in range(300)]
        assert server.connect("2048").press(37)["type"] == "snapshot"
        assert silent[0].recv(1) == b""
        eventually(lambda: descriptors(server) - idle < 110)
        for each in silent:
            each.close()


@pytest.mark.parametrize(
    "request_bytes",
    [
        b"\x16\x03\x01 not http\r\n\r\n",
        b"GET / HTTP/1.1\r\n" + b"X: " + b"y" * 66_000 + b"\r\n\r\n",
        b"POST / HTTP/1.1\r\nContent-Length: 999999999\r\n\r\n",
        b"POST / HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n",
    ],
    ids=["binary", "headers", "length", "chunked"],
)
def test_nonsense_in_place_of_http_gets_a_400(server, request_bytes):
    with socket.create_connection(("127.0.0.1", server.port), 15) as connection:
        connection.sendall(request_bytes)
        assert connection.recv(100).split()[1] == b"400"


def test_a_client_with_a_heartbeat_is_soon_missed_unless_it_answers_pings(tmp_path):
    limits = {"check_every_ms": 50, "heartbeat_ms": 100, "heartbeat_silence_ms": 1000}
    with tuned_server(tmp_path, **limits) as server:
        cut_off, hidden = (server.connect("2048", new_token()) for _ in range(2))
        hidden.ask("join", room=cut_off.ask("host")["code"])
        for client in (hidden, cut_off):
            client.ask("ping")
        while not any(away := [each["away"] for each in hidden.until("room")["players"]]):
            pass
        assert away == [True, False]


def test_it_plays_without_a_warning_on_the_event_loop_that_windows_uses(tmp_path):
    with Server(tmp_path, GEVENT_LOOP="libuv") as server:
        assert server.request("/").status == 200
        client = server.connect("tetris", new_token())
        client.ask("new", queue="T")
        assert client.receive()["piece"]["cells"][0] == [1, 4]
        assert "Warning" not in server.log
