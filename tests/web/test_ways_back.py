"""Coming back to a player whose cookie is lost."""

import json
import re
import shutil

import pytest

from games.play.players.accounts import MOST_DEVICES
from tests.support.chance import new_token
from tests.support.matches import TESTS
from tests.support.server import Server, tilehall
from tests.support.web import Web
from tests.web.test_owner import Owner, play

WORD = "blue tea 茶"


def post(web, path, token, address="lan", **fields):
    return web.request(f"/api/me/{path}", "POST", token, json.dumps(fields), address=address)


def games(web, token):
    return [each["replay"] for each in web.request("/api/me", token=token).json()["games"]]


def player(web, name="Gran", word=WORD):
    """Returns their token, and their games."""
    play(web, name, token := new_token())
    assert post(web, "secret", token, secret=word).status == 200
    return token, games(web, token)


def news(web, token):
    return [each["kind"] for each in web.request("/api/knock?here", "POST", token).json()["news"]]


@pytest.mark.parametrize(
    ("name", "word"),
    [
        ("Gran", WORD),
        (" gRAN ", f"{WORD} "),
        ("Ｇｒａｎ", "ｂｌｕｅ\u3000ｔｅａ 茶"),
        ("Gran (2)", WORD),
    ],
)
def test_name_and_word_bring_a_player_back_beside_a_namesake(web, name, word):
    player(web, word="another word")
    old, before = player(web)
    web.restart()
    _, since = play(web, "Gran", new := new_token())
    for _ in range(2):
        assert post(web, "return", new, name=name, secret=word).json() == {"name": "Gran"}
    assert set(games(web, new)) == set(games(web, old)) == {*before, since}
    assert (news(web, old), news(web, old), news(web, new)) == (["secret_used"], [], [])


@pytest.mark.parametrize(
    ("name", "word"), [("Gran", "wrong"), ("Gran", ""), ("Kid", WORD), ("Kid", ""), ("", "")]
)
def test_a_name_alone_takes_nobody(web, name, word):
    player(web)
    play(web, "Kid", new_token())
    assert post(web, "return", thief := new_token(), name=name, secret=word).status == 404
    assert games(web, thief) == []


@pytest.mark.parametrize("word", ["", "   ", "abc", "x" * 201, " gran", 5])
def test_a_bad_word_is_refused_and_the_old_one_stays(web, word):
    token, _ = player(web)
    assert post(web, "secret", token, secret=word).status == 400
    assert post(web, "return", new_token(), name="Gran", secret=WORD).status == 200


@pytest.mark.parametrize("how", ["changed", "removed", "erased"])
def test_a_word_ends_for_good(web, how):
    token, _ = player(web)
    if how == "erased":
        web.request("/api/me", "DELETE", token)
        play(web, "Gran", token)
    else:
        post(web, "secret", token, secret=None if how == "removed" else "a new word")
    web.world.kill()
    web.restart()
    assert post(web, "return", new_token(), name="Gran", secret=WORD).status == 404


def test_two_players_with_one_name_and_one_word_are_not_guessed_between(web):
    (_, first), (second, _) = player(web), player(web)
    assert post(web, "return", new_token(), name="Gran", secret=WORD).status == 409
    assert len({each for (each,) in web.world.sql("SELECT hash FROM secret_words")}) == 2
    assert post(web, "return", second, name="Gran", secret=WORD).status == 200
    assert (first[0] in games(web, second), web.world.count("secret_words")) == (True, 1)


def test_neither_the_word_nor_its_hash_is_in_the_download(web):
    token, _ = player(web)
    ((stored,),) = web.world.sql("SELECT hash FROM secret_words")
    download = web.request("/api/me/export", token=token).body.decode()
    assert not any(each in download for each in (WORD, *stored.split()))
    assert not any(WORD.encode() in each.read_bytes() for each in web.data.iterdir())


def test_guesses_are_slowed_for_a_name_from_anywhere_and_for_an_address_at_any_name(web):
    player(web)

    def guess(name, address, word="wrong"):
        return post(web, "return", new_token(), address, name=name, secret=word).status

    assert [guess("Gran" + " " * n, f"address {n}") for n in range(11)] == [404] * 10 + [429]
    assert guess("GRAN", "elsewhere", WORD) == 429
    assert [guess(f"Name {n}", "one") for n in range(21)] == [404] * 20 + [429]
    web.world.wait(60_100)
    assert guess("Gran", "one", WORD) == 200


def test_a_namesake_gets_no_guess_back_by_matching_their_own_word(web):
    player(web)
    (thief, _), answers = player(web), []
    for number in range(11):
        post(web, "secret", thief, secret=f"guess {number}")
        answers.append(post(web, "return", thief, name="Gran", secret=f"guess {number}").status)
    assert answers == [200] * 10 + [429]


def test_a_player_can_come_back_any_number_of_times(web):
    _, before = player(web)
    for _ in range(MOST_DEVICES):
        web.world.wait(60_000)
        assert post(web, "return", token := new_token(), name="Gran", secret=WORD).status == 200
    assert web.request("/api/me/devices", token=token).json()["count"] == MOST_DEVICES
    assert games(web, token) == before
    assert web.world.count("devices") == MOST_DEVICES + 1


def test_the_word_is_offered_once_when_there_is_something_to_lose(web):
    token, offers = new_token(), []
    assert b"played-before" in web.request("/", token=token).body
    for _ in range(4):
        play(web, "Gran", token)
        offers.append(b"secret-offer" in web.request("/", token=token).body)
        web.restart()
    assert offers == [False, False, True, False]


def test_a_newcomer_who_types_a_name_that_exists_is_asked(web):
    player(web)

    def is_asked(token, name):
        return web.request("/api/name", "PUT", token, json.dumps(name)).json()["hasNamesake"]

    assert is_asked(new_token(), "gran ")
    assert not is_asked(token := new_token(), "Kid")
    assert not is_asked(token, "Gran")


def test_the_owners_link_works_once_within_a_day_and_through_a_restart(web):
    _, replay = play(web, "Gran", old := new_token())
    owner = Owner(web)
    handle = re.search(r'data-link="(\w+)"', owner.page())[1]
    first, second = (owner.do(f"players/{handle}/link").json() for _ in range(2))
    assert first["url"].endswith(f"/me#code={first['code']}")
    assert not any(first["code"].encode() in each.read_bytes() for each in web.data.iterdir())
    web.world.wait(23 * 3_600_000)
    web.restart()
    assert post(web, "claim", new := new_token(), code=first["code"]).json() == {"name": "Gran"}
    assert (games(web, new), news(web, old)) == ([replay], ["link_used"])
    assert post(web, "claim", new_token(), code=first["code"]).status == 404
    web.world.wait(3_600_001)
    assert post(web, "claim", new_token(), code=second["code"]).status == 404


def test_a_page_whose_device_was_signed_out_deletes_nothing_and_says_so(web):
    laptop, before = player(web)
    post(web, "return", phone := new_token(), name="Gran", secret=WORD)
    tag = re.search(r'"tag":"(\w+)"', web.request("/me", token=phone).body.decode())[1]
    device = re.search(r'data-device="(\w+)"', web.request("/me", token=laptop).body.decode())[1]
    web.request(f"/api/me/devices/{device}", "DELETE", laptop)
    refused = web.request(f"/api/me?of={tag}", "DELETE", phone)
    assert (refused.status, refused.json()["code"], games(web, laptop)) == (
        409,
        "other_player",
        before,
    )


def test_a_start_knows_that_the_address_has_changed(web):
    formers = []
    for web.host in ("192.168.1.5", "192.168.1.5", "127.0.0.1", "192.168.1.9", "192.168.1.9"):
        web.restart()
        formers.append(web.site.former_address)
    assert formers == [None, None, None, "http://192.168.1.5:2048", None]


@pytest.mark.slow
def test_the_host_is_told_at_the_start_and_helps_from_the_shell(tmp_path):
    with Server(tmp_path, "--public-url", "http://old.test") as server:
        replays = [play(server, name, new_token())[1] for name in ("Gran Ito", "Ann", "ann")]
        assert f'scripts/run owner --data "{server.data}"' in server.log
        assert "has changed" not in server.log
        server.stop()
    with Server(tmp_path, "--public-url", "http://new.test") as server:
        assert "has changed from http://old.test" in server.log

        def players(*words):
            return tilehall("players", *words, "--data", server.data)

        listed = players("list").stdout
        handle = re.search(r"(\w+) +1 games  last visit \d{4}-\d\d-\d\d  Ann", listed)[1]
        refused = players("link", "ANN")
        assert (refused.returncode, refused.stdout, handle in refused.stderr) == (1, "", True)
        assert players("link", "nobody").returncode == 1
        for words, replay in ((["gran", "ito"], replays[0]), ([handle], replays[1])):
            code = re.fullmatch(r"http://new.test/me#code=(\w+)\n", players("link", *words).stdout)[
                1
            ]
            server.request(
                "/api/me/claim", "POST", token := new_token(), json.dumps({"code": code})
            )
            assert games(server, token) == [replay]


def test_a_database_of_schema_11_opens_whole(tmp_path):
    fixture = TESTS / "fixtures/database-11.sqlite3"
    expected = json.loads(fixture.with_suffix(".json").read_text(encoding="utf-8"))
    (tmp_path / "data").mkdir()
    shutil.copy(fixture, tmp_path / "data/tilehall.sqlite3")
    with Web(tmp_path, expected["password"], epoch=expected["made"]) as web:
        for path, body in expected["ways"].items():
            reply = web.request(
                path, "POST", new_token(), json.dumps(body), Cookie=expected["member"]
            )
            assert reply.json() == {"name": "Gran"}
