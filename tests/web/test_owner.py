"""The owner's link, page and actions."""

import json
import logging
import re
import shutil
import sqlite3
from contextlib import closing

import psutil
import pytest

from games.store import database, owners
from games.store.database import DATABASE_NAME
from tests.support.chance import new_token
from tests.support.matches import TESTS
from tests.support.pairing import pair
from tests.support.server import eventually, tilehall
from tests.support.web import Web
from tests.support.world import World, column

SLIDES = (37, 38, 39, 40)


class Owner:
    def __init__(self, server):
        self.server = server
        self.cookies = server.request(server.owner_link(), "POST").cookies

    def page(self, query=""):
        return self.server.request(f"/owner{query}", Cookie=self.cookies).body.decode()

    def online(self):
        return re.findall("<bdi>(.*?)<", self.page().split('id="online"')[1].split("</section")[0])

    def actions(self, query=""):
        return re.findall(r'data-action="([^"]+)"', self.page(query))

    def action(self, pattern, query=""):
        return next(each for each in self.actions(query) if re.fullmatch(pattern, each))

    def do(self, action, **headers):
        return self.server.request(f"/api/owner/{action}", "POST", Cookie=self.cookies, **headers)


@pytest.fixture
def owner(web, caplog):
    caplog.set_level(logging.INFO)
    return Owner(web)


def play(server, name, token):
    client = server.connect("2048", token)
    client.ask("name", name=name)
    client.ask("new", size=3)
    return client, client.finish(*SLIDES)["replay"]


def leaders(server):
    return [
        each["name"] for each in server.request("/api/scores/2048/classic?size=3").json()["scores"]
    ]


def test_a_link_makes_one_browser_the_owner_until_that_is_revoked(own_server):
    printed = tilehall("owner", "--data", own_server.data).stdout
    assert printed.startswith(f"http://127.0.0.1:{own_server.port}/owner/")
    link = own_server.owner_link()
    for method in ("HEAD", "GET", "GET"):  # as a chat's preview would
        preview = own_server.request(link, method)
        assert (preview.status, preview.cookies) == (200, "")
    first = own_server.request(link, "POST")
    assert (first.status, first.headers["Location"]) == (303, "/owner")
    assert own_server.request(link, "POST").status == own_server.request("/owner").status == 403
    own_server.restart()
    assert own_server.request("/owner", Cookie=first.cookies).status == 200
    assert own_server.request(link, Cookie=first.cookies).status == 303
    assert link.partition("=")[2] not in own_server.log
    own_server.owner_link("--revoke")
    assert own_server.request("/owner", Cookie=first.cookies).status == 403
    assert own_server.request(printed[printed.index("/owner") :].strip()).status == 403


def test_no_script_can_read_the_owners_cookie(web):
    claimed = web.request(web.owner_link(), "POST")
    renewed = web.request("/owner", Cookie=claimed.cookies)
    for reply in (claimed, renewed):
        assert "HttpOnly" in reply.cookie(web.site.cookie_name("owner"))


def test_a_link_lasts_a_day(world):
    with database.existing(world.folder) as db:
        keys = [owners.new_link_key(db, world.clock.wall()) for _ in range(2)]
    world.wait(23 * 3_600_000)
    assert world.hall.moderation.claim(keys[0])
    world.wait(3_600_001)
    assert not world.hall.moderation.claim(keys[1])


def test_the_link_also_opens_a_private_server(tmp_path):
    with Web(tmp_path, "sesame") as server:
        assert "Owner’s page</h1>" in Owner(server).page()
        assert server.request("/owner", Authorization="Bearer sesame").status == 403


def test_no_route_of_the_owners_works_for_a_player_or_from_another_site(owner):
    rules = [each for each in owner.server.app.url_map.iter_rules() if "owner" in each.rule]
    safe = {each.rule for each in rules if "GET" in each.methods}
    assert (safe, len(rules)) == ({"/owner", "/owner/claim"}, 8)
    for rule in rules:
        path, method = re.sub("<.*>", "x", rule.rule), "GET" if rule.rule in safe else "POST"
        assert owner.server.request(path, method, new_token()).status == 403
        for origin in ("http://127.0.0.1:1", "null") if method == "POST" else ():
            reply = owner.server.request(path, method, Cookie=owner.cookies, Origin=origin)
            assert reply.status == 403


def test_closing_a_room_sends_everyone_out_and_rates_nobody(owner, caplog):
    server, tokens = owner.server, [new_token(), new_token()]
    ann, bob = (server.connect("tetris", each) for each in tokens)
    code = ann.ask("host")["code"]
    bob.ask("join", room=code)
    for each in (ann, bob):
        each.ask("ready")
    server.world.wait(3100)
    assert code in owner.do(close := owner.action("rooms/.*")).json()["done"]
    assert ann.all("left")[0]["reason"] == bob.all("left")[0]["reason"] == "closed"
    assert owner.do(close).status == 404
    server.restart()
    assert server.request("/api/rooms").json()["rooms"] == []
    assert server.request("/api/me", token=tokens[0]).json()["ratings"]["tetris"] is None
    assert caplog.text.count(f"the owner closed room {code}") == 1


def test_a_reset_name_is_gone_from_the_room_the_boards_and_the_backup(owner, tmp_path, caplog):
    server, token = owner.server, new_token()
    client, replay = play(server, "<i>Rude</i>", token)
    client.ask("host")
    assert "<i>" not in owner.page()
    owner.do(owner.action(".*/reset-name"))
    name = server.request("/api/me", token=token).json()["name"]
    server.world.wait(100)
    assert column(client, "name") == [name]
    assert "Rude" not in name
    assert leaders(server) == [name]
    assert server.request(f"/api/replays/{replay}").json()["players"][0]["name"] == name
    assert "the owner reset the name '<i>Rude</i>'" in caplog.text

    backup = server.request("/owner/backup", "POST", Cookie=owner.cookies)
    assert (b"Rude" in backup.body, "attachment" in backup.headers["Content-Disposition"]) == (
        False,
        True,
    )
    assert owner.cookies.partition("=")[2].encode() not in backup.body
    assert not list(server.data.glob("*download-*"))
    (tmp_path / "restored/data").mkdir(parents=True)
    (tmp_path / "restored/data" / DATABASE_NAME).write_bytes(backup.body)
    with Web(tmp_path / "restored") as restored:
        assert leaders(restored) == [name]


def test_a_download_that_a_kill_cut_short_leaves_no_copy_of_the_database(world):
    _, unsent = world.hall.moderation.back_up()
    assert len([*world.folder.rglob(DATABASE_NAME)]) == 2
    world.restart()
    assert [*world.folder.rglob(DATABASE_NAME)] == [world.folder / DATABASE_NAME]
    unsent.close()


def test_a_result_is_found_by_name_and_removed(owner, caplog):
    server, token = owner.server, new_token()
    play(server, "Ann", new_token())
    cheat, _ = play(server, "Cheat 100%", token)
    cheat.ask("open", mode="daily")
    cheat.press(*SLIDES)
    results = [each for each in owner.actions("?name=+cheat+100%25") if "results" in each]
    assert len(results) == 2
    assert [owner.do(each).status for each in (*results, *results)] == [200, 200, 404, 404]
    cheat.press(*SLIDES)
    assert leaders(server) == ["Ann"]
    assert server.request("/api/scores/2048/daily").json()["scores"] == []
    assert caplog.text.count("the owner removed the result") == 2
    assert owner.actions("?name=_") == owner.actions("?name=nobody")


def test_a_removed_player_is_told_and_nothing_of_theirs_comes_back(owner, caplog):
    server, token = owner.server, new_token()
    client, replay = play(server, "Troll", token)
    client.ask("host")
    assert owner.do(remove := owner.action("players/.*/remove")).status == 200
    assert client.closed_with == 1012
    assert server.connect("2048", token).all("signed_out")[0]["reason"] == "removed"
    assert server.request("/api/me", token=token).json()["games"] == leaders(server) == []
    assert server.request(f"/api/replays/{replay}").status == owner.do(remove).status == 404
    with closing(sqlite3.connect(server.data / DATABASE_NAME)) as db:
        assert "Troll" not in "".join(db.iterdump())
    assert caplog.text.count("the owner removed the player 'Troll'") == 1


def test_namesakes_can_be_told_apart_and_a_name_is_found_in_any_case(owner):
    play(owner.server, "Élodie", new_token())
    owner.server.request("/api/name", "PUT", new_token(), json.dumps("ÉLODIE"))
    page = owner.page("?name=%C3%A9lodie").split('id="players"')[1].split("</section")[0]
    rows = re.findall(r'href="/player/(\w+)".*?Games: (\d) · Last visit: today', page)
    assert (sorted(games for _, games in rows), len(dict(rows))) == (["0", "1"], 2)


def test_on_now_has_those_in_the_hall_and_no_television(owner):
    web, tokens = owner.server, {name: new_token() for name in ("Ann", "Hal", "Telly")}
    for name, token in tokens.items():
        web.request("/api/name", "PUT", token, json.dumps(name))
    code = web.connect("2048", tokens["Ann"]).ask("host")["code"]
    web.request("/", token=tokens["Hal"])
    web.request(f"/watch/{code}", token=tokens["Telly"])
    web.connect("2048", tokens["Telly"]).ask("watch", room=code)
    assert owner.online() == ["Ann", "Hal"]
    for is_open in (True, False):
        web.world.wait(20_000)
        if is_open:
            web.request("/api/knock?here", "POST", tokens["Hal"])
        assert owner.online() == ["Ann", "Hal"]
    web.world.wait(20_000)
    assert owner.online() == ["Ann"]


def test_each_device_is_told_once_that_the_name_was_reset(owner):
    web, laptop, phone = owner.server, new_token(), new_token()
    play(web, "Rude", laptop)
    code = web.request("/api/me/pair", "POST", laptop).json()["code"]
    web.request("/api/me/claim", "POST", phone, json.dumps({"code": code}))
    playing = web.connect("2048", laptop)
    owner.do(owner.action(".*/reset-name"))
    assert playing.all("news")
    web.restart()
    for token in (laptop, phone):
        assert b'"hasNews":true' in web.request("/", token=token).body
        told = [web.request("/api/knock?here", "POST", token).json()["news"] for _ in range(2)]
        assert told == [[{"kind": "name_reset", "subject": ""}], []]


def test_removing_a_player_spares_the_device_that_they_had_signed_out(world):
    _, bob = world.gather("tetris", start=False)
    pair(world)
    world.hall.accounts.sign_out("phone", "ann")
    world.hall.accounts.rename(world.player("ann"), "Newcomer")
    (listed,) = world.ask(lambda reader: reader.moderation.players("Ann"))
    world.hall.moderation.remove_player(listed)
    world.wait(100)
    assert (world.player("ann").name, world.player("phone").profile.notice) == (
        "Newcomer",
        "removed",
    )
    assert column(bob, "name") == ["Bob"]


def test_the_page_says_who_is_on_and_when_saving_or_a_worker_fails(own_server):
    server, owner = own_server, Owner(own_server)
    ann, _ = play(server, "Ann", new_token())
    play(server, "Bob", new_token())[0].drop()

    eventually(lambda: owner.online() == ["Ann"])
    assert "Fail" not in owner.page()
    ann.ask("new", size=4)
    ann.ask("hint")
    for worker in psutil.Process(server.process.pid).children():
        worker.kill()
    ann.press(*SLIDES)
    ann.ask("hint")
    assert "Failures so far: " in owner.page()
    with closing(sqlite3.connect(server.data / DATABASE_NAME, isolation_level=None)) as db:
        db.execute("BEGIN IMMEDIATE")
        ann.press(*SLIDES)
        eventually(lambda: server.request("/healthz").status == 503)
        assert "Failing" in owner.page()
        assert owner.do(owner.action("results/.*")).status == 503


def test_a_database_of_schema_9_opens_whole(tmp_path):
    fixture = TESTS / "fixtures/database-9.sqlite3"
    expected = json.loads(fixture.with_suffix(".json").read_text(encoding="utf-8"))
    shutil.copy(fixture, tmp_path / DATABASE_NAME)
    with World(tmp_path, epoch=expected["made"]) as world:
        assert world.hall.services.reader.moderation.is_owner(expected["browser_key"])
        assert world.hall.moderation.claim(expected["link_key"])
        assert world.connect("2048").all("signed_out")[0]["reason"] == "removed"
