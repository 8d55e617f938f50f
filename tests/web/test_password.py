"""A private server."""

import hashlib
import json
import re
from concurrent.futures import ThreadPoolExecutor

import pytest
import websocket
from itsdangerous import Signer

from games.store.last_run import LastRun
from games.web.server import ServerError
from games.web.site.password import Password, TooManyGuessesError
from tests.store.test_mending import released
from tests.support.chance import new_token
from tests.support.server import Server, tilehall
from tests.support.web import Web
from tests.support.world import ManualClock

PASSWORD = "open=芝麻 sesame"
NEVER_RAN = LastRun("", None, None, "")
HOUR_MS = 3_600_000


@pytest.fixture
def private(tmp_path):
    with Web(tmp_path, PASSWORD) as made:
        yield made


def enter(server, **credentials):
    return server.request("/api/enter", "POST", body=json.dumps(credentials))


def guest_key(server):
    cookies = enter(server, password=PASSWORD).cookies
    return server.request("/api/guest-key", Cookie=cookies).json()["key"]


def test_every_route_is_closed_to_strangers_but_the_way_in(private):
    rules = list(private.app.url_map.iter_rules())
    answered = set()
    for rule in rules:
        path = re.sub(r"<title:\w+>", "tetris", rule.rule)
        path = re.sub(r"<[\w:]+>", "x", path)
        if rule.websocket:
            assert private.request(path, Connection="Upgrade", Upgrade="websocket").status == 401
        for method in rule.methods:
            reply = private.request(path, method, new_token(), Accept="text/html")
            assert (reply.cookies, b"guestKey" in reply.body) == ("", False), path
            if reply.status != 401:
                answered.add(rule.rule)
    assert len(rules) > 40
    assert answered == {"/healthz", "/static/<version>/<path:name>", "/api/enter", "/owner/claim"}
    assert private.request("/no/such/page").status == 401


@pytest.mark.parametrize("typed", [PASSWORD, f" {PASSWORD}\n", "ｏｐｅｎ＝芝麻\u3000sesame"])
def test_the_password_lets_in_however_it_is_typed(private, typed):
    reply = enter(private, password=typed)
    assert "HttpOnly" in reply.headers["Set-Cookie"]
    assert private.request("/", Cookie=reply.cookies).status == 200


def test_a_program_may_send_it_with_each_request(private):
    bearer = f"Bearer {PASSWORD}"
    for _ in range(30):  # more than the limit on wrong ones
        reply = private.request("/api/rooms", Authorization=bearer.encode().decode("latin-1"))
        assert (reply.status, reply.cookies) == (200, "")
    refused = private.request("/api/rooms", Authorization="Bearer open")
    assert (refused.status, refused.headers["WWW-Authenticate"]) == (401, "Bearer")


@pytest.mark.parametrize("given", [{}, {"password": "sesame"}, {"key": ""}, {"key": PASSWORD}])
def test_anything_else_does_not(private, given):
    reply = enter(private, **given)
    assert (reply.status, reply.cookies) == (401, "")


def test_a_guests_key_is_neither_the_password_nor_a_members_cookie(private):
    key = guest_key(private)
    name, _, member_key = enter(private, key=key).cookies.partition("=")
    assert private.request("/", Cookie=f"{name}={member_key}").status == 200
    assert private.request("/", Cookie=f"{name}={key}").status == 401
    assert private.request("/", Authorization=f"Bearer {key}").status == 401
    assert enter(private, key=member_key).status == 401
    assert enter(private, key=f"9{key}").status == 401


def test_a_guests_key_lasts_two_days_and_ends_with_the_password():
    clock = ManualClock()
    password = Password("one", "secret", NEVER_RAN, clock, None)
    key = password.guest_key()
    assert Password("two", "secret", NEVER_RAN, clock, None).fault_of(key) == "ended"
    assert Password("one", "another server's", NEVER_RAN, clock, None).fault_of(key) == "ended"
    clock.ms = 48 * HOUR_MS
    assert password.fault_of(key) is None
    clock.ms += HOUR_MS
    assert password.fault_of(key) == "old"


def test_guesses_are_slowed_to_one_a_second_and_a_right_one_still_gets_its_turn():
    clock = ManualClock()

    def sleep(seconds):
        clock.ms += int(seconds * 1000)

    password = Password("right", "secret", NEVER_RAN, clock, sleep)
    assert not any(password.is_right("wrong", "proxy") for _ in range(70))
    assert 59_000 <= clock.ms <= 61_000
    assert password.is_right("right", "elsewhere")
    assert clock.ms <= 61_000
    assert password.is_right("right", "proxy")


def test_many_addresses_together_are_slowed_too():
    clock = ManualClock()
    password = Password(
        "right", "secret", NEVER_RAN, clock, lambda _: setattr(clock, "ms", clock.ms + 250)
    )
    for address in range(400):
        password.is_right("wrong", str(address))
    assert clock.ms >= 59_000


def test_a_guess_that_gets_no_turn_is_refused_unchecked():
    clock = ManualClock()

    def others_guess(_):
        clock.ms += 1000
        password.is_right("wrong", "proxy")

    password = Password("right", "secret", NEVER_RAN, clock, others_guess)
    for _ in range(10):
        password.is_right("wrong", "proxy")
    with pytest.raises(TooManyGuessesError):
        password.is_right("right", "proxy")


@pytest.mark.slow
def test_a_socket_needs_the_cookie_or_the_password(tmp_path):
    with Server(tmp_path, TILEHALL_PASSWORD=PASSWORD) as server:
        with pytest.raises(websocket.WebSocketBadStatusException, match="401"):
            server.connect("2048", new_token())
        cookies = enter(server, password=PASSWORD).cookies
        assert server.connect("2048", new_token(), cookie=cookies).press(37)["board"]
        assert server.connect("2048", header=[f"Authorization: Bearer {PASSWORD}"]).first["board"]


@pytest.mark.slow
def test_members_and_guests_get_in_from_the_address_of_a_guesser(tmp_path):
    with Server(tmp_path, "--password", PASSWORD) as server, ThreadPoolExecutor(30) as pool:
        cookies, key = enter(server, password=PASSWORD).cookies, guest_key(server)
        guesses = [pool.submit(enter, server, password=str(each)) for each in range(30)]
        while not all(each.done() for each in guesses):
            assert server.request("/api/rooms", Cookie=cookies).status == 200
            assert enter(server, key=key).status == 200
        assert {each.result().status for each in guesses} == {401, 429}
        assert enter(server, password=PASSWORD).status == 200


@pytest.mark.slow
def test_members_stay_through_a_restart_and_a_new_password_loses_no_game(tmp_path):
    file, token = tmp_path / "password", new_token()
    file.write_bytes(f"\ufeff{PASSWORD}\r\n".encode())
    with Server(tmp_path, TILEHALL_PASSWORD_FILE=str(file)) as server:
        cookies, key = enter(server, password=PASSWORD).cookies, guest_key(server)
        board = server.connect("2048", token, cookie=cookies).press(37, 38)["board"]
        server.restart()
        page = server.request("/2048", token=token, Cookie=cookies)
        assert (page.status, cookies in page.cookies) == (200, True)
        tilehall("backup", tmp_path / "copy", "--data", server.data)
        kept = [page.body, page.cookies.encode(), server.log.encode()]
        for each in (*kept, (tmp_path / "copy").read_bytes()):
            assert b"sesame" not in each
        assert key not in server.log

        socket = server.connect("2048", token, cookie=cookies)
        file.write_text("another", "utf-8")
        server.restart()
        socket.until("closed")
        assert server.request("/", Cookie=cookies).status == enter(server, key=key).status == 401
        cookies = enter(server, password="another").cookies
        assert server.connect("2048", token, cookie=cookies).first["board"] == board


@pytest.mark.parametrize(
    ("flags", "content", "cause"),
    [
        (["--password", " "], None, "is empty"),
        (["--password", "sesame" * 40], None, "at most 200"),
        (["--password", "sesame"], b"sesame", "not both"),
        ([], b"\n", "is empty"),
        ([], b"sesame\nand more", "one line"),
        ([], "sesame\N{ZERO WIDTH SPACE}".encode(), "invisible"),
        ([], "sesame".encode("utf-16"), "UTF-8"),
        ([], "missing", "cannot read"),
        (["--password", "sesame", "--no-password"], None, "not both"),
        (["--name", "x" * 41], None, "at most 40"),
    ],
)
@pytest.mark.slow
def test_a_bad_password_or_name_stops_the_start(tmp_path, flags, content, cause):
    if isinstance(content, bytes):
        (tmp_path / "file").write_bytes(content)
    file = str(tmp_path / "file") if content else ""
    done = tilehall("--data", tmp_path, "--port", 0, *flags, TILEHALL_PASSWORD_FILE=file)
    assert done.returncode
    assert (cause in done.stderr, "sesame" in done.stderr) == (True, False)
    assert len(done.stderr.splitlines()) == 1


def test_a_private_hall_does_not_start_without_its_password_unless_told_to(private):
    private.password = None
    for _ in range(2):
        with pytest.raises(ServerError, match=r"TILEHALL_PASSWORD_FILE.*--no-password"):
            private.restart()
    for private.is_opened in (True, False):
        private.restart()
        assert private.request("/").status == 200


@pytest.mark.slow
def test_the_refusal_is_one_line_and_the_variable_opens_it(tmp_path):
    with Server(tmp_path, TILEHALL_PASSWORD=PASSWORD):
        pass
    done = tilehall("--data", tmp_path / "data", "--port", 0, TILEHALL_PASSWORD="")
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1)
    with Server(tmp_path, TILEHALL_NO_PASSWORD="1") as server:
        assert server.request("/").status == 200


@pytest.mark.parametrize("between", ["another", None])
def test_going_back_to_a_password_lets_nobody_in_who_was_shut_out(private, between):
    cookies, key = enter(private, password=PASSWORD).cookies, guest_key(private)
    for private.password in (between, PASSWORD):
        private.is_opened = not private.password
        private.restart()
    assert private.request("/", Cookie=cookies).status == 401
    assert "no longer works" in enter(private, key=key).json()["error"]
    cookies = enter(private, password=PASSWORD).cookies
    private.restart()
    assert private.request("/", Cookie=cookies).status == 200


def test_a_member_of_the_last_release_stays_in(tmp_path):
    (tmp_path / "data").mkdir()
    released(tmp_path / "data", "database-9", "UPDATE server SET secret = 'known'")
    key = hashlib.scrypt(b"sesame", salt=b"known", n=2**14, r=8, p=1)
    with Web(tmp_path, "sesame") as web:
        member_key = Signer(key, salt="member").get_signature("").decode()
        web.restart()
        assert (
            web.request("/", Cookie=f"{web.site.cookie_name('member')}={member_key}").status == 200
        )


def test_a_proxys_own_token_slows_no_guest_and_others_are_still_guesses(private):
    key, clock = guest_key(private), private.world.clock
    for guest in range(8):
        sent = {"Authorization": f"Bearer token-of-{guest}"}
        for _ in range(5):
            assert private.request("/r/ABCD", **sent).status == 401
            assert private.request("/static/x/js/lib/dom.js", **sent).status == 200
        assert (
            private.request("/api/enter", "POST", body=json.dumps({"key": key}), **sent).status
            == 200
        )
    assert clock.ms == 0
    for guess in range(10):
        private.request("/", Authorization=f"Bearer {guess}")
    assert clock.ms >= 7000


@pytest.mark.parametrize("ending", [".", ")", ").", "%29", "&utm_source=mail", "。快来", "%20"])
def test_a_key_works_with_whatever_a_chat_adds(private, ending):
    key = guest_key(private)
    assert enter(private, key=key + ending).status == 200
    assert enter(private, key=key.replace(".", "%2E") + ending).status == 200
    assert "cut short" in enter(private, key=key[:20] + ending).json()["error"]


def test_a_link_whose_mark_was_escaped_is_mended(private):
    assert private.request("/r/ABCD%23key=1.a-b").headers["Location"] == "/r/ABCD#key=1.a-b"
    assert private.request("/%5Celse.test%23a").headers["Location"] == "/%5Celse.test#a"


def test_a_public_server_asks_for_nothing(web):
    assert web.request("/api/guest-key").json() == {"key": None}
    assert enter(web, password="any").cookies == ""


@pytest.mark.slow
def test_a_halls_name_is_in_every_preview_as_text(tmp_path):
    name, escaped = "<b>Ito’s</b> 游戏厅", "&lt;b&gt;Ito’s&lt;/b&gt; 游戏厅"
    with Server(tmp_path, "--password", PASSWORD, TILEHALL_NAME=f" {name} ") as server:
        cookies = enter(server, password=PASSWORD).cookies
        for path, sent in (("/r/ABCD", ""), ("/", cookies), ("/watch", cookies)):
            page = server.request(path, Cookie=sent).body.decode()
            assert f'"og:site_name" content="{escaped}"' in page
            assert f"· {escaped}</title>" in page
            assert "<b>" not in page
        assert server.request("/manifest.webmanifest", Cookie=cookies).json()["name"] == name
