"""The routes of a player's own record, through a real server."""

import http.client
import json
import re
import shutil

import pytest

from games.store.limits import StoreLimits
from games.web.site.plot import plot
from tests.support.chance import new_token
from tests.support.matches import TESTS
from tests.support.server import Server, tilehall
from tests.support.web import Web

MOVES = (37, 38, 39, 40)


def post(web, path, token, **fields):
    return web.request(f"/api/me/{path}", "POST", token, json.dumps(fields))


def text(web, path, token=None):
    reply = web.request(path, token=token)
    assert reply.status == 200, reply.body
    return reply.body.decode()


def finish_one(web, token):
    client = web.connect("2048", token)
    client.ask("new", size=3)
    return client.finish(*MOVES)


def test_a_plot_marks_the_results_that_beat_all_before_them():
    assert plot([10, 30, 20], lower_is_better=False) == (
        "M0.0 100.0h0M50.0 0.0h0M100.0 50.0h0",
        "M0.0 100.0h0M50.0 0.0h0",
        "M0.0 100.0H0.0V100.0H50.0V0.0H100.0",
    )
    assert plot([30, 10, 20], lower_is_better=True).records == "M0.0 0.0h0M50.0 100.0h0"
    assert plot([7], lower_is_better=False).results == "M50.0 50.0h0"


def test_games_come_newest_first_in_pages(web):
    token = new_token()
    client = web.connect("2048", token)
    stuck = [[2, 4, 8], [16, 32, 64], [2, 4, 8]]
    replays = [client.ask("new", board=stuck)["replay"] for _ in range(130)]
    first = web.request("/api/me", token=token).json()
    second = web.request(f"/api/me?before={first['next']}", token=token).json()
    games = first["games"] + second["games"]
    assert [each["replay"] for each in games] == [*replays[:29:-1], *[None] * 30]
    assert games[0].keys() >= {"game", "mode", "score", "ms", "ranked", "replay", "at"}
    assert (first["streak"], second["next"], games[0]["ranked"]) == (0, None, False)
    older = re.search(r'href="(/me\?before=\d+)', text(web, "/me", token))[1]
    assert replays[-21] in text(web, older, token)


def test_a_code_makes_one_player_under_another_host_name_and_is_never_logged(own_server):
    laptop, phone = new_token(), new_token()
    final = finish_one(own_server, laptop)
    open_socket = own_server.connect("2048", phone)
    offer = own_server.request("/api/me/pair", "POST", laptop, Host="den.test").json()
    assert offer["url"] == f"http://den.test/me#{offer['code']}"
    assert post(own_server, "claim", phone, code="WRONG").status == 404
    cookie = "tetris_high_score=77"
    body = json.dumps({"code": offer["code"]})
    assert own_server.request("/api/me/claim", "POST", phone, body, Cookie=cookie).status == 200
    assert open_socket.receive() == {"type": "closed", "code": 1012}
    assert post(own_server, "claim", new_token(), code=offer["code"]).status == 404
    own_server.restart()
    assert own_server.connect("2048", phone).first["board"] == final["board"]
    assert own_server.connect("tetris", laptop).first["best"] == 77
    stored = b"".join(path.read_bytes() for path in own_server.data.iterdir())
    assert offer["code"] not in own_server.log + stored.decode("latin-1")

    own_server.request("/api/high-score/classic", "DELETE", laptop)
    renewed = own_server.request("/", token=phone, Cookie=cookie).cookie("tetris_high_score")
    assert renewed.startswith("tetris_high_score=;")
    assert own_server.connect("tetris", phone, cookie=cookie).first["best"] == 0


def test_a_file_that_is_checked_during_an_erasure_is_not_kept(own_server):
    token, file = new_token(), (TESTS / "fixtures/replays-1/2048-classic.json").read_bytes()
    finish_one(own_server, token)
    upload = http.client.HTTPConnection("127.0.0.1", own_server.port)
    upload.request(
        "POST",
        "/api/replays",
        file[:10],
        {"Cookie": f"tilehall_session={token}", "Content-Length": str(len(file))},
    )
    text(own_server, "/healthz")  # so the upload, which came first, has begun
    assert own_server.request("/api/me", "DELETE", token).status == 200
    upload.send(file[10:])
    assert upload.getresponse().status == 409
    upload.close()
    assert own_server.request("/api/me/export", token=token).json()["replays"] == []


def test_a_request_that_still_has_the_old_cookie_brings_no_erased_best_back(web):
    token, cookie = new_token(), "tetris_high_score=77"
    assert web.connect("tetris", token, cookie=cookie).press(13)["best"] == 77
    web.request("/api/me", "DELETE", token, Cookie=cookie)
    assert web.connect("tetris", token, cookie=cookie).first["best"] == 0


def test_a_full_database_says_so_to_a_newcomer_who_would_store_something(tmp_path):
    with Web(tmp_path, store=StoreLimits(most_bytes=1000)) as web:
        for method, path, body in [
            ("PUT", "/api/name", '"Ann"'),
            ("PUT", "/api/controls", "{}"),
            ("POST", "/api/me/pair", None),
            ("POST", "/api/replays", "{}"),
        ]:
            reply = web.request(path, method, new_token(), body)
            assert (reply.status, "storage is full" in reply.json()["error"]) == (507, True)


def test_a_name_from_the_first_release_outlasts_a_pairing(tmp_path):
    fixture = TESTS / "fixtures/database-1.sqlite3"
    old = json.loads(fixture.with_suffix(".json").read_text(encoding="utf-8"))["token"]
    (tmp_path / "data").mkdir()
    shutil.copy(fixture, tmp_path / "data/tilehall.sqlite3")
    with Web(tmp_path) as web:
        web.request("/api/name", "PUT", phone := new_token(), '"Phone"')
        code = post(web, "pair", old).json()["code"]
        assert post(web, "claim", phone, code=code).json() == {"name": "Ann 安"}


@pytest.mark.parametrize("body", ["", "{}", '{"code": 5}', "[" * 4000, b"\xff"])
def test_a_claim_that_makes_no_sense_says_so(web, body):
    reply = web.request("/api/me/claim", "POST", new_token(), body)
    assert (reply.status, bool(reply.json()["error"])) == (400, True)


def test_another_site_can_neither_claim_nor_erase(web):
    for method, path in (("POST", "/api/me/claim"), ("DELETE", "/api/me")):
        assert web.request(path, method, new_token(), Origin="http://else.test").status == 403


def test_the_best_time_comes_back_from_its_cookie_after_a_wipe(web):
    client = web.connect("tetris", token := new_token(), cookie="tetris_best_time_sprint=61230")
    assert client.ask("open", mode="sprint")["best_ms"] == 61230
    slower = web.request("/", token=token, Cookie="tetris_best_time_sprint=99000")
    assert slower.cookie("tetris_best_time_sprint").startswith("tetris_best_time_sprint=61230;")


@pytest.mark.parametrize(
    "body", ['{"delay": -1}', '{"theme": "dark"}', '{"bindings": {"chess": {}}}', "3"]
)
def test_only_keys_and_timing_are_stored(web, body):
    assert web.request("/api/controls", "PUT", new_token(), body).status == 400


def test_a_challenge_link_says_who_set_it_and_what_to_beat(web):
    token = new_token()
    web.request("/api/name", "PUT", token, json.dumps('"><b>Ann'))
    final = finish_one(web, token)
    page = text(web, f"/c/{final['replay']}")
    assert "<title>&#34;&gt;&lt;b&gt;Ann challenges you" in page
    assert f"To beat: {final['score']}" in page
    assert web.request("/c/nothing").status == 404
    for path in ("/", "/me", "/scores"):
        assert "<b>" not in text(web, path, token)


@pytest.mark.slow
def test_a_daily_in_the_table_the_hall_and_the_command_line(tmp_path):
    ann, bob = new_token(), new_token()
    with Server(tmp_path) as server:
        client = server.connect("2048", ann)
        par = client.ask("open", mode="daily")["daily"]["par"]
        for _ in range(8):
            client.press(*MOVES)
        command = ["scores", "list", "2048", "daily", "--data", server.data]
        other = server.connect("2048", cy := new_token())
        other.ask("open", mode="daily")
        moves = other.press(*MOVES)["moves"]
        assert server.request("/api/me", token=cy).json()["streak"] == 1
        line = next(e for e in tilehall(*command).stdout.splitlines() if f" {moves} moves" in e)
        assert line.endswith("(playing)")
        assert tilehall("scores", "remove", line.split()[0], "--data", server.data).returncode == 0
        other.ask("new")
        client.ask("new")
        (entry,) = (table := server.request("/api/scores/2048/daily", token=ann).json())["scores"]
        assert (table["par"], entry["won"], par > 10) == (par, False, True)
        assert server.request("/api/me", token=ann).json()["streak"] == 1
        for path in ("/", "/scores", "/scores?game=2048&mode=daily", "/api/scores/2048/daily"):
            assert entry["replay"] not in text(server, path, bob)
        assert server.request(f"/c/{entry['replay']}", token=bob).status == 302
        assert f"Par: {par} moves" in text(server, "/scores?game=2048&mode=daily", ann)

        listed = tilehall(*command).stdout
        assert listed.startswith(entry["replay"])
        assert tilehall("scores", "remove", entry["replay"], "--data", server.data).returncode == 0
        assert server.request("/api/scores/2048/daily").json()["scores"] == []
        assert client.ask("new")["ranked"] is False


@pytest.mark.parametrize(
    "path",
    [
        "/2048?mode=daily&size=5",
        "/scores?game=2048&mode=daily&size=5",
        "/scores?game=tetris&day=tomorrow",
        "/me?before=x",
        "/me?game=tetris&mode=versus",
    ],
)
def test_nonsense_gets_a_400(web, path):
    assert web.request(path).status == 400


def test_a_newcomers_tetris_button_opens_marathon_and_a_players_their_own_game(web):
    def buttons(token):
        """The bar's, and the hall's Play."""
        page = text(web, "/", token)
        return re.findall(r'<a (?:class="way[^"]*" )?href="(/tetris[^"]*)"', page)[:2]

    token = new_token()
    assert buttons(token) == ["/tetris?mode=marathon"] * 2
    client = web.connect("tetris", token)
    assert client.first["mode"] == "classic"
    client.press(13)
    assert buttons(token) == ["/tetris?alone=1"] * 2


def test_history_says_what_an_unranked_or_unfinished_game_was_and_when(web):
    client = web.connect("2048", token := new_token())
    client.ask("new", size=3, seed="from a link")
    client.finish(*MOVES)
    sprinter = web.connect("tetris", token)
    sprinter.ask("new", mode="sprint")
    sprinter.finish(32)
    page = text(web, "/me", token)
    notes = re.findall(r"<time>today \d\d:\d\d</time>&nbsp;· ([^<]*)", page)
    assert notes == ["Not finished", "Practice"]
