"""The protocol over a real socket."""

import json
import signal
import sqlite3

import pytest
from websocket import ABNF, WebSocketBadStatusException

from games import replay_file
from games.core.keys import SPACE, TAPPED
from games.store.database import DATABASE_NAME
from tests.support.chance import new_token
from tests.support.server import eventually, tuned_server
from tests.support.world import without


def test_a_2048_snapshot_is_as_documented(server):
    client = server.connect("2048")
    assert "ack" not in client.first
    client.ask("new", board=[[2, 2, 0], [0, 0, 0], [0, 0, 0]], seed="docs")
    snapshot = client.press(37)
    assert snapshot["board"][0][0] == 4
    assert without(snapshot, "board", "motion") == {
        "type": "snapshot", "game": "2048", "mode": "classic", "status": "playing", "size": 3,
        "finished": False, "ranked": False, "score": 4, "best": 0, "moves": 1, "kind": "free",
        "figures": ["score", "best"],
    }  # fmt: skip


def test_gravity_arrives_unasked(server):
    client = server.connect("tetris")
    assert client.ask("new", queue="T")["piece"]["cells"] == [[0, 4], [1, 3], [1, 4], [1, 5]]
    assert client.receive()["piece"]["cells"][0] == [1, 4]


def test_a_cookie_shares_a_game_and_a_forged_or_missing_one_does_not(server):
    token = new_token()
    one, two = server.connect("2048", token), server.connect("2048", token)
    board = one.ask("new", size=7)["board"]
    assert two.receive()["board"] == board
    for other in (None, token[:-1] + "_" * 2, token.swapcase(), "x", "' OR 1=1 --"):
        assert len(server.connect("2048", other).first["board"]) == 4


def test_a_burst_of_keys_is_applied_in_order(server):
    eager, patient = server.connect("2048"), server.connect("2048")
    keys = [37, 38, 39, 40, 40, 37] * 100
    for client in (eager, patient):
        client.ask("new", seed="burst", size=8)
    for key in keys:
        eager.send("key", code=key)
    assert eager.until("snapshot", ack=eager.seq) == patient.press(*keys)


def test_a_bad_frame_gets_an_error_and_the_socket_stays_open(server):
    client = server.connect("2048")
    client.socket.send_binary(b"\0")
    assert client.receive()["code"] == "bad_message"
    assert client.ask("new", size=9)["message"] == "size must be between 3 and 8"
    assert client.press(37)["type"] == "snapshot"


@pytest.mark.parametrize("letter", ["x", "方"])
def test_a_message_may_have_4096_bytes_and_no_more(server, letter):
    def message(size):
        text = json.dumps({"type": "new", "seed": letter * 1300}, ensure_ascii=False).encode()
        return text.ljust(size)

    client = server.connect("2048")
    client.socket.send(message(4096))
    assert client.receive()["type"] == "snapshot"
    client.socket.send(message(4097))
    assert client.receive() == {"type": "closed", "code": 1009}


def test_a_message_in_fragments_is_put_together(server):
    client = server.connect("2048")
    client.socket.send_frame(ABNF.create_frame('{"type": "open",', ABNF.OPCODE_TEXT, fin=0))
    client.socket.send_frame(ABNF.create_frame('"size": 5}', ABNF.OPCODE_CONT))
    assert client.receive()["size"] == 5


@pytest.mark.parametrize("origin", ["http://other.test", "http://127.0.0.1:1", "null", "http://["])
def test_another_origin_is_refused(server, origin):
    with pytest.raises(WebSocketBadStatusException, match="403"):
        server.connect("tetris", origin=origin)
    for method in ("POST", "DELETE"):
        assert server.request("/api/high-score/classic", method, Origin=origin).status == 403


def test_its_own_origin_is_let_in(server):
    assert (
        server.connect("tetris", origin=f"http://127.0.0.1:{server.port}").first["game"] == "tetris"
    )


@pytest.mark.parametrize(
    "headers", [{}, {"Sec_WebSocket_Key": "a2V5", "Sec_WebSocket_Version": "8"}]
)
def test_a_broken_handshake_gets_a_400(server, headers):
    assert (
        server.request("/ws/2048", Upgrade="websocket", Connection="Upgrade", **headers).status
        == 400
    )


def test_after_sigkill_the_game_is_as_last_saved(own_server):
    token = new_token()
    client = own_server.connect("tetris", token)
    client.ask("new", mode="marathon", gravity=False)
    played = client.press(37, 32, 67, 39, 32)
    db = sqlite3.connect(own_server.data / DATABASE_NAME)
    drop = f",{SPACE + TAPPED}"
    eventually(lambda: str([*db.execute("SELECT log FROM recent_inputs")]).count(drop) == 2)
    db.close()
    own_server.restart(signal.SIGKILL)
    resumed = own_server.connect("tetris", token).first
    assert without(resumed, "ms") == without(played, "ms") | {"status": "paused"}


def test_a_failed_write_turns_healthz_to_503_while_play_goes_on(own_server):
    client = own_server.connect("2048", new_token())
    db = sqlite3.connect(own_server.data / DATABASE_NAME)
    db.execute("BEGIN IMMEDIATE")
    client.press(37, 38, 39)
    eventually(lambda: own_server.request("/healthz").status == 503)
    assert client.press(40, 37)["moves"] > 2
    client.ask("new", size=3)
    replay = client.finish(37, 38, 39, 40)["replay"]
    for path in (f"/replay/{replay}", f"/api/replays/{replay}"):
        reply = own_server.request(path)
        assert (reply.status, b"cannot save just now" in reply.body) == (503, True)
    assert own_server.connect(f"replay/{replay}").first["code"] == "not_saved"
    assert b"newest results are missing" in own_server.request("/scores").body
    db.close()
    eventually(lambda: own_server.request("/healthz").status == 200)
    assert own_server.request(f"/replay/{replay}").status == 200
    assert "could not save" in own_server.log


def test_a_round_resumes_after_a_restart(tmp_path):
    tokens = [new_token(), new_token()]
    with tuned_server(tmp_path, countdown_ms=200) as server:
        ann, bob = (server.connect("2048", token) for token in tokens)
        bob.ask("join", room=ann.ask("host")["code"])
        ann.send("ready")
        bob.send("ready")
        ann.until("room", phase="playing")
        board = ann.press(37, 38, 39)["board"]
        server.restart()
        ann, bob = (server.connect("2048", token) for token in tokens)
        assert (ann.first["board"], bob.receive()["phase"]) == (board, "countdown")
        assert bob.until("room", phase="playing")["you"] == 1


def test_a_finished_game_can_be_downloaded_and_played_back_at_once(server):
    client = server.connect("2048", new_token())
    client.ask("new", size=3)
    final = client.finish(37, 38, 39, 40)
    download = server.request(f"/api/replays/{final['replay']}")
    assert download.json()["score"] == replay_file.verify(download.body).score == final["score"]
    viewer = server.connect(f"replay/{final['replay']}")
    assert viewer.ask("seek", ms=10**12)["players"][0]["board"] == final["board"]
    assert viewer.ask("key", code=37)["type"] == "error"
    assert viewer.first["ms"] == 0
    assert server.connect("replay/none").first["code"] == "no_replay"
