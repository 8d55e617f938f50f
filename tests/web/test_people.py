"""Several people behind one cookie, and what others may see of a player."""

import hashlib
import re

import pytest

from tests.support.chance import new_token
from tests.support.web import Web


def test_each_person_at_a_browser_is_a_whole_player(web):
    token, cookie = new_token(), "tetris_high_score_marathon=900"
    first, second = (web.connect(f"tetris{q}", token, cookie=cookie) for q in ("", "?local=1"))
    second.ask("name", name="Second")
    assert [each.ask("new", mode="marathon")["best"] for each in (first, second)] == [900, 0]
    score = second.finish(32)["score"]
    assert first.press(0)["pieces"] == 0

    def ask(path, method="GET", body=None, **how):
        return web.request(path, method, token, body, **{"Cookie": cookie} | how)

    own = ask("/api/me?local=1")
    assert (own.json()["name"], own.json()["games"][0]["score"]) == ("Second", score)
    assert own.cookie("tetris_high_score_marathon") is None
    assert ask("/api/me", Cookie="tilehall_local=1").json()["games"] == []
    assert b"Second</bdi></h1>" in ask("/me", Cookie="tilehall_local=1").body
    assert [each["local"] for each in ask("/api/people").json()["people"]] == [0, 1]
    assert ask("/api/me/export?local=1").json()["name"] == "Second"

    phone, code = new_token(), ask("/api/me/pair?local=1", "POST").json()["code"]
    web.request("/api/me/claim", "POST", phone, f'{{"code": "{code}"}}')
    assert web.request("/api/me", token=phone).json()["name"] == "Second"
    assert ask("/api/me?local=1", "DELETE").cookie("tetris_high_score_marathon") is None
    assert ask("/api/me?local=1").json()["games"] == []
    assert first.press(32)["best"] == 900


@pytest.mark.parametrize("path", ["/api/me?local=8", "/?local=x", "/api/month?month=2030-13"])
def test_nonsense_is_refused(web, path):
    assert web.request(path).status == 400


def test_a_name_on_a_board_opens_a_page_that_gives_nothing_away(tmp_path):
    with Web(tmp_path) as web:
        tokens = new_token(), new_token()
        ann, bob = (web.connect("tetris", token) for token in tokens)
        ann.ask("name", name="<i>Ann")
        ann.ask("new", mode="marathon")
        score = ann.finish(32)["score"]
        ann.ask("new", mode="daily")
        ann.press(32)
        bob.ask("join", room=ann.ask("host")["code"])
        for each in (ann, bob):
            each.ask("ready")
        web.world.wait(3100)
        bob.ask("leave")
        web.world.wait(100)
        me = web.request("/api/me", token=tokens[1]).json()
        handle = web.request("/api/me", token=tokens[0]).json()["handle"]
        assert me["rivals"] == [
            {"handle": handle, "name": "<i>Ann", "won": 0, "lost": 1, "tied": 0}
        ]
        assert (me["ratings"]["tetris"]["rounds"], me["ratings"]["2048"]) == (1, None)
        assert web.request("/api/month").json()["lines"][0] == {"name": "<i>Ann", "points": 6}
        board = web.request("/scores?game=tetris&mode=marathon").body.decode()
        page = web.request(re.search(r"/player/\w+", board)[0], token=tokens[1]).body.decode()
        assert all(each in page for each in ("&lt;i&gt;Ann", "0 won, 1 lost", f">{score}<"))
        own_id = hashlib.sha256(tokens[0].encode()).hexdigest()[:16]
        assert not any(each in board + page for each in (own_id, "<i>Ann"))
        assert "/replay/" not in page
        assert web.request("/player/nobody").status == 404


def test_a_warm_up_touches_neither_the_room_nor_a_saved_game(server):
    ann = server.connect("2048", token := new_token())
    saved = ann.press(37, 38)["board"]
    ann.ask("host")
    warm_up = server.connect("warm-up/2048", token)
    assert warm_up.press(37, 38, 39, 40)["moves"] > 1
    assert warm_up.ask("new")["code"] == "bad_message"
    warm_up.ask("exercise", id="2048-merge-1")
    assert warm_up.press(37, 37)["exercise"]["verdict"] == "solved"
    assert ann.ask("leave")["type"] == "left"
    assert ann.press(0)["board"] == saved
    assert server.request("/api/lessons", token=token).json()["lessons"][0]["exercises"][0]["done"]


def test_the_people_of_one_browser_share_one_allowance_of_reviews(web):
    client, token = web.connect("2048", new_token()), new_token()
    replays = [
        client.ask("new", size=3) and client.finish(37, 38, 39, 40)["replay"] for _ in range(4)
    ]
    paths = [f"/api/replays/{replay}/review?local={n}" for n, replay in enumerate(replays)]
    assert [web.request(each, token=token).status for each in paths] == [202, 202, 202, 503]
    assert web.request(paths[3], token=new_token()).status == 202


def test_someone_who_has_played_only_a_daily_has_it_on_their_page(web):
    peer = web.connect("tetris", new_token())
    peer.say("new", mode="daily")
    for _ in range(3):
        web.world.wait(1000)
        peer.press(32)
    peer.say("new")
    web.world.hall.save()
    ((handle,),) = web.world.sql("SELECT handle FROM players")
    assert re.search(
        r"<strong>1</strong>\s*<[^>]*>Days played", web.request(f"/player/{handle}").body.decode()
    )
