import gzip
import re
from urllib.parse import quote

import pytest

from games.store.records import Batch, Entry
from games.web.site.addresses import Addresses
from tests.support.chance import new_token
from tests.support.long_game import store
from tests.support.server import ROOT, Server
from tests.support.web import Web

FOUR_HUNDRED_DAYS = "Max-Age=34560000"


def files_of(page):
    return re.findall(r'(?:href|src)="(/static/[^"]+)"', page.decode())


def value_of(cookie):
    return cookie.split(";")[0].split("=")[1]


@pytest.mark.parametrize("path", ["/", "/2048", "/tetris", "/scores", "/scores/"])
def test_a_page_gives_a_session_and_its_guards(web, path):
    reply = web.request(path)
    cookie = reply.cookie("tilehall_session")
    assert len(value_of(cookie)) * 6 >= 128
    assert all(part in cookie for part in ("HttpOnly", "SameSite=Lax", FOUR_HUNDRED_DAYS))
    assert reply.headers["Content-Security-Policy"].startswith("default-src 'self';")
    assert "unsafe" not in reply.headers["Content-Security-Policy"]
    assert reply.headers["X-Content-Type-Options"] == "nosniff"


def test_a_well_formed_session_is_renewed_and_only_its_hash_is_kept(own_server):
    token = new_token()
    assert value_of(own_server.request("/", token=token).cookie("tilehall_session")) == token
    assert value_of(own_server.request("/", token="short").cookie("tilehall_session")) != "short"
    own_server.connect("2048", token).ask("new")
    own_server.stop()
    stored = b"".join(path.read_bytes() for path in own_server.data.iterdir())
    assert b"2048/classic/4" in stored
    assert token.encode() not in stored + own_server.log.encode()


@pytest.mark.parametrize(
    ("path", "status", "cause"),
    [
        ("/2048?mode=<script>", 400, "classic, standard, cascade"),
        ("/2048?size=99", 400, "between 3 and 8"),
        ("/2048?size=%C2%B2", 400, "between 3 and 8"),
        ("/2048?size=" + "9" * 5000, 400, "between 3 and 8"),
        ("/tetris?size=5", 400, "one size"),
        ("/tetris?seed=" + "x" * 5000, 400, "too long"),
        ("/?lang=%00", 400, "en, zh"),
        ("/scores?game=chess", 404, "2048, tetris"),
        ("/api/scores/tetris/cascade", 404, "marathon"),
        ("/api/scores/2048/classic?period=never", 400, "all or today"),
        ("/api/replays/%27%20OR%201=1", 404, "no such replay"),
        ("/replay/%ff%00", 404, "no such replay"),
        ("/2048?replay=none", 404, "no such replay"),
        ("/api/replays/none/review", 404, "no such replay"),
        ("/api/replays/none/review?seat=-1", 400, "whole number"),
        ("/r/AAAA", 404, "no room"),
        ("/watch/AAAA", 404, "no room"),
        ("/static/x/../../app.py", 404, "no page"),
        ("/console", 404, "no page"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_nonsense_in_an_address_gets_a_clear_answer(web, path, status, cause):
    reply = web.request(path)
    assert (reply.status, cause in reply.body.decode()) == (status, True)


def test_users_text_stays_text(web):
    token, text = new_token(), "</script><img src=x>"
    client = web.connect("tetris", token)
    client.ask("name", name=text)
    client.ask("new", mode="marathon")
    replay = client.finish(32)["replay"]
    for path in (
        f"/tetris?seed={quote(text)}",
        "/scores?game=tetris&mode=marathon",
        f"/replay/{replay}",
    ):
        reply = web.request(path, token=token)
        assert (reply.status, b"<img src=x>" in reply.body) == (200, False)
    entry = next(
        e
        for e in web.request("/api/scores/tetris/marathon").json()["scores"]
        if e["replay"] == replay
    )
    assert (set(entry), entry["name"]) == ({"name", "score", "ms", "replay", "at"}, text)


@pytest.mark.parametrize("path", ["/2048", "/tetris", "/2048?lang=zh", "/tetris?lang=zh"])
def test_a_game_page_is_under_66_kb_and_its_files_are_cached_for_good(web, path):
    page = web.request(path, Accept_Encoding="gzip")
    assert "no-cache" in page.headers["Cache-Control"]
    files = [
        web.request(each, Accept_Encoding="gzip")
        for each in set(files_of(gzip.decompress(page.body)))
    ]
    assert len(files) > 20
    assert all("immutable" in each.headers["Cache-Control"] for each in files)
    assert sum(len(each.body) for each in (page, *files)) < 66_000


def test_a_file_asked_for_under_another_version_is_not_cached(web):
    reply = web.request("/static/old/js/lib/dom.js")
    assert reply.headers["Content-Type"].startswith("text/javascript")
    assert "no-cache" in reply.headers["Cache-Control"]


class TestHighScoreCookie:
    @pytest.mark.parametrize(
        ("text", "best"),
        [
            ("42", 42),
            ("999999999", 999_999_999),
            ("1000000000", 0),
            ("-5", 0),
            ("1e3", 0),
            ("²", 0),
            ("", 0),
        ],
    )
    def test_it_is_shown_on_a_server_that_knows_nothing(self, web, text, best):
        client = web.connect("tetris", new_token(), cookie=f"tetris_high_score={text}")
        assert client.first["best"] == best
        assert client.ask("open", mode="ultra")["best"] == 0

    def test_it_is_raised_in_mid_game_renewed_by_pages_and_reset(self, web):
        token, name = new_token(), "tetris_high_score_marathon"
        client, other_tab = web.connect("tetris", token), web.connect("tetris", token)
        client.ask("new", mode="marathon")
        score = client.press(32)["score"]
        for reply in (
            web.request("/api/high-score/marathon", "POST", token),
            web.request("/", token=token),
        ):
            assert value_of(reply.cookie(name)) == str(score)
            assert FOUR_HUNDRED_DAYS in reply.cookie(name)
        higher = web.request("/api/high-score/marathon", "POST", token, Cookie=f"{name}=900")
        assert value_of(higher.cookie(name)) == "900"
        reset = web.request("/api/high-score/marathon", "DELETE", token, Cookie=f"{name}=900")
        assert "Max-Age=0" in reset.cookie(name)
        assert (other_tab.snapshot["score"], other_tab.snapshot["best"]) == (score, 0)

    def test_it_never_ranks_anyone(self, web):
        client = web.connect("tetris", new_token(), cookie="tetris_high_score_marathon=5000")
        client.ask("new", mode="marathon")
        score = client.finish(32)["score"]
        rows = web.request("/api/scores/tetris/marathon").json()["scores"]
        assert [each["score"] for each in rows] == [score]


class TestInvitations:
    def test_a_code_in_any_case_leads_to_its_game(self, web):
        code = web.connect("tetris").ask("host")["code"]
        wide = "".join(chr(ord(letter) + 0xFEE0) for letter in code)
        for path in (
            f"/r/{code.lower()}",
            f"/join?code=+{code}",
            f"/r/{code}/",
            f"/r/{quote(wide)}",
        ):
            assert web.request(path).headers["Location"] == f"/tetris?room={code}"
        assert code in [room["code"] for room in web.request("/api/rooms").json()["rooms"]]

    @pytest.mark.slow
    def test_in_a_container_the_visitors_address_is_used_but_never_localhost(self, tmp_path):
        with Server(tmp_path, TILEHALL_CONTAINER="1") as server:
            path = f"/r/{server.connect('2048').ask('host')['code']}/qr.svg"
            assert server.request(path).status == 404
            assert b"<svg" in server.request(path, Host="192.168.1.5:8080").body
            assert (
                b'"invites":["http://192.168.1.5:8080"]'
                in server.request("/2048", Host="192.168.1.5:8080").body
            )

    def test_a_container_offers_no_address_of_its_own(self, monkeypatch):
        monkeypatch.setenv("TILEHALL_CONTAINER", "1")
        assert Addresses("", 2048).for_others("http://localhost:2048/") == []
        assert Addresses("", 2048, "https://hall.test/g").for_others("http://10.0.0.2/") == [
            "https://hall.test/g"
        ]


class TestScores:
    def test_a_score_of_0_has_no_place_and_is_no_record(self, web):
        assert web.connect("tetris", token := new_token()).finish(13, 32)["score"] == 0
        assert web.request("/api/places/tetris/classic", token=token).json()["ever"] is None
        assert b"Recent records" not in web.request("/").body
        assert len(web.request("/api/me", token=token).json()["games"]) == 1

    def test_an_empty_day_does_not_claim_that_nobody_ever_played(self, web):
        page = web.request("/scores?size=7&period=today").body.decode()
        assert "No result here yet today." in page

    def test_a_programs_pace_is_set_apart_on_the_page_and_listed_by_the_api(self, tmp_path):
        batch = Batch()
        for number in range(101):
            name, inhuman = ("Robot", True) if number else ("Person", False)
            ms = 300 + number if inhuman else 40_000
            batch.entries.append(
                Entry("tetris/sprint", str(number), name, 1, ms, -ms, 0, str(number), inhuman)
            )
        store(tmp_path / "data", batch)
        with Web(tmp_path) as web:
            page = web.request("/scores?game=tetris&mode=sprint").body.decode()
            listed = web.request("/api/scores/tetris/sprint").json()["scores"]
        placed, apart = page.split("Faster than any person")
        assert ("Person" in placed, "Robot" in placed, "data-place" in apart) == (
            True,
            False,
            False,
        )
        assert (apart.count("Robot"), [each["name"] for each in listed]) == (100, ["Robot"] * 100)

    def test_a_replay_links_to_its_own_board(self, web):
        client = web.connect("2048", new_token())
        client.ask("new", mode="cascade", size=3)
        page = web.request(f"/replay/{client.finish(37, 38, 39, 40)['replay']}").body.decode()
        assert 'href="/scores?game=2048&amp;mode=cascade&amp;size=3"' in page


def test_stylesheets_are_joined_in_order_and_nothing_else_is(web):
    joined = next(each for each in files_of(web.request("/2048").body) if "+" in each)
    root = joined.partition("css/")[0]
    apart = [web.request(root + name).body for name in joined.removeprefix(root).split("+")]
    assert web.request(joined).body == b"".join(apart)
    for name in ("css/base.css+css/none.css", "css/base.css+js/lib/dom.js", "css/base.css+"):
        assert web.request(root + name).status == 404


def test_the_manifest_names_an_icon_of_the_size_that_it_says(web):
    link = re.search(r'rel="manifest" href="([^"]+)"', web.request("/").body.decode())[1]
    (icon,) = web.request(link).json()["icons"]
    picture = web.request(icon["src"])
    width, height = (int.from_bytes(picture.body[at : at + 4]) for at in (16, 20))
    assert (picture.headers["Content-Type"], f"{width}x{height}") == (icon["type"], icon["sizes"])
    assert picture.body == (ROOT / "static/icon.png").read_bytes()
