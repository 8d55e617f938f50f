"""Fumen and 2048's links, as people paste them. Known strings were made by tetris-fumen."""

import json
from urllib.parse import quote, urlencode

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.core.keys import ANTICLOCKWISE, END, HOME, SPACE, UNDO, UP
from games.core.setup import SetupError
from games.tetris.fumen.format import DIGITS, HIGHEST_STACK, Position
from games.tetris.fumen.reader import read
from games.tetris.fumen.writer import write, write_position
from tests.support.chance import new_token
from tests.support.exercises import KNOWN_FUMEN as KNOWN

STACK = ["####......", "###...####", "####.#####", "########.#", ".#########", "########.#"]
TOO_HIGH = "v115@Te" + "A8Ie" * 20 + "A8SeAgH"
WITH_SIGNS = "v115@fgF8+eA8JeAgH"


def first_page(text):
    return read(text).pages[0].position


@pytest.mark.parametrize(
    "text",
    [
        KNOWN,
        "https://example.org/?D" + KNOWN[1:],
        f"{KNOWN} is the one that I meant",
        KNOWN.replace("?", ""),
        f"  {KNOWN}\r\n",
        KNOWN.replace("?", " \n"),
        f"\ufeff{KNOWN}",
        f"look at this: <https://example.org/fumen/?{KNOWN}#english.js>, it is good",
        f"https://example.org/#?d={quote(KNOWN, safe='')}&mode=view",
        f"https://example.org/out?to={quote(quote(KNOWN, safe=''))}",
        "m" + KNOWN[1:],
    ],
)
def test_a_fumen_is_read_however_it_is_pasted(text):
    assert first_page(text) == (STACK, "TIOJ", "S")


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("", "no_fumen"),
        ("https://example.org/", "no_fumen"),
        (KNOWN.replace("115", "110"), "fumen_version"),
        ("v115@", "bad_fumen"),
        (KNOWN[:30], "bad_fumen"),
        (KNOWN[:60], "bad_fumen"),
        (KNOWN.replace("Feil", "F!il"), "bad_fumen"),
        ("v115@" + "A" * 3000, "bad_fumen"),
        (write([([], None)], "#Q=[](T)" + "I" * 3000), "fumen_too_long"),
        (TOO_HIGH, "fumen_too_high"),
    ],
    ids=lambda value: value[:16],
)
def test_a_refusal_names_the_cause_and_costs_no_game(world, text, code):
    ann = world.connect("tetris")
    ann.say("new", mode="zen", queue="O")
    assert ann.say("new", fumen=text)["code"] == code
    assert ann.press(SPACE)["board"][-1] == "....OO...."


@given(st.text(DIGITS + "?% ", max_size=80))
def test_no_text_does_worse_than_be_refused(text):
    try:
        board = first_page(f"v115@{text}").board
    except SetupError:
        return
    assert len(board) <= HIGHEST_STACK


@given(
    st.lists(st.text(".#", min_size=9, max_size=9).map(lambda row: row + "#"), max_size=20),
    st.text("IJLOSTZ", max_size=9),
    st.text("IJLOSTZ", max_size=1),
)
def test_what_is_written_is_read_back(board, queue, hold):
    position = Position(board, queue, hold)
    assert first_page(write_position(position)) == position


def test_a_fumen_is_a_practice_field(world):
    dealt = world.connect("tetris").say("new", mode="marathon", fumen=KNOWN)
    assert (dealt["board"][-6:], dealt["ranked"]) == (STACK, False)
    pieces = [dealt["hold"], dealt["piece"], *dealt["next"][:3]]
    assert "".join(each["kind"] for each in pieces) == "STIOJ"


def test_a_replay_is_a_page_for_each_piece_that_stayed(server):
    ann = server.connect("tetris", token := new_token())
    ann.ask("new", mode="zen", queue="ISOTZ")
    ann.press(
        SPACE, SPACE, UNDO, UP, HOME, SPACE, END, SPACE, UP, UP, SPACE, ANTICLOCKWISE, END, SPACE
    )
    ann.ask("new")
    replay = server.request("/api/me", token=token).json()["games"][0]["replay"]
    text = server.request(f"/api/replays/{replay}/fumen").json()["fumen"]
    assert text == "v115@vhERQJvJJTNJFGJcDJ"  # each J asks for the usual colours
    assert read(text).pages[2].stack == ["S.........", "SS........", ".S.IIII..."]
    assert server.request(f"/api/replays/{replay}/fumen?seat=1").status == 400


@pytest.mark.parametrize(("game", "keys"), [("tetris", (13, 32)), ("2048", (37, 38, 39, 40))])
def test_classic_tetris_and_2048_have_no_fumen(server, game, keys):
    replay = server.connect(game).finish(*keys)["replay"]
    refusal = server.request(f"/api/replays/{replay}/fumen")
    assert (refusal.status, refusal.json()["code"]) == (400, "no_fumen")


@pytest.mark.parametrize(
    "query",
    [f"fumen={WITH_SIGNS}", f"fumen={quote(WITH_SIGNS)}", urlencode({"fumen": f" {WITH_SIGNS} "})],
)
def test_a_link_keeps_the_plus_signs_of_its_fumen(server, query):
    assert "+" in WITH_SIGNS
    rows = json.dumps(first_page(WITH_SIGNS).board, separators=(",", ":"))
    assert rows in server.request(f"/tetris?{query}").body.decode()


@pytest.mark.parametrize(
    ("path", "words"),
    [
        ("/tetris?fumen=v110@7eAA4G", "another version"),
        (f"/position/tetris?fumen={TOO_HIGH}&lang=zh", "堆得太高"),
        ("/2048?board=2-2-0", "no board"),
        ("/2048?board=3-0-0-0-0-0-0-0-0", "power of two"),
        ("/2048?board=0-0-0-0-0-0-0-0-0", "Put a tile"),
    ],
)
def test_a_bad_link_says_why(server, path, words):
    reply = server.request(path)
    assert (reply.status, words in reply.body.decode()) == (400, True)
