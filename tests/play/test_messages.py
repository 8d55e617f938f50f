import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.world import World, without

EMPTY = [0, 0, 0]
BAD = [
    ("2048", "{", "truncated"),
    ("2048", "[]", "object"),
    ("2048", b'{"type": "key", "code": 37}', "binary"),
    # How deep is too deep depends on the Python, so either of two faults may be found first.
    ("2048", '{"x":' + "[" * 4000, "nested|truncated"),
    ("2048", '{"type":"new","size":' + "[" * 2000 + "]" * 2000 + "}", "nested|size"),
    ("2048", '{"type": "new", "seed": "\\ud800"}', "JSON|truncated"),
    ("2048", {}, "type"),
    ("2048", {"type": "cheat"}, "cheat"),
    ("2048", {"type": "seek", "ms": 0}, "seek"),
    ("2048", {"type": "key"}, "code"),
    ("2048", {"type": "key", "code": "37"}, "code"),
    ("2048", {"type": "key", "code": True}, "code"),
    ("2048", {"type": "key", "code": 37, "score": 9}, "score"),
    ("2048", '{"type": "key", "code": 37, "seq": "1"}', "seq"),
    ("2048", {"type": "new", "mode": "sprint"}, "classic, standard, cascade"),
    ("2048", {"type": "new", "mode": "race"}, "mode"),
    ("2048", {"type": "open", "mode": ""}, "mode"),
    ("2048", {"type": "open", "size": 9}, "size must be between 3 and 8"),
    ("2048", {"type": "new", "size": 0}, "size"),
    ("2048", {"type": "new", "seed": None}, "seed"),
    ("2048", {"type": "new", "seats": 2}, "seats"),
    ("2048", {"type": "new", "options": {}}, "options"),
    ("2048", {"type": "host", "size": 4}, "size"),
    ("2048", {"type": "host", "board": None}, "board"),
    ("2048", {"type": "new", "queue": "T"}, "queue"),
    ("2048", {"type": "host", "gravity": False}, "gravity"),
    ("2048", {"type": "new", "board": []}, "rows"),
    ("2048", {"type": "new", "board": [EMPTY, EMPTY, [0]]}, "square"),
    ("2048", {"type": "new", "board": ["...", "...", "..."]}, "board"),
    ("2048", {"type": "new", "board": [EMPTY] * 3, "size": 4}, "size"),
    ("2048", {"type": "host", "board": [EMPTY, EMPTY, [0, 0, 6]]}, "power of two"),
    ("2048", {"type": "new", "board": [EMPTY, EMPTY, [0, 0, 1]]}, "power of two"),
    ("2048", {"type": "new", "board": [EMPTY, EMPTY, [0, 0, -2]]}, "power of two"),
    ("2048", {"type": "new", "board": [EMPTY, EMPTY, [0, 0, 2**30]]}, "9 digits"),
    ("tetris", {"type": "new", "size": 4}, "size"),
    ("tetris", {"type": "new", "queue": "TX"}, "IJLOSTZ"),
    ("tetris", {"type": "new", "board": ["#"]}, "10 characters"),
    ("tetris", {"type": "new", "board": ["T........."]}, ". or #"),
    ("tetris", {"type": "new", "board": [[0] * 10]}, "board"),
    ("tetris", {"type": "new", "board": ["." * 10] * 17}, "16 rows"),
    ("tetris", {"type": "name", "name": "x" * 25}, "24 characters"),
    ("tetris", {"type": "name", "name": " \u200b "}, "empty"),
    ("tetris", {"type": "name", "name": "\u3164"}, "empty"),
    ("tetris", {"type": "name", "name": "\u2800 \uffa0\ufe0f"}, "empty"),
    ("tetris", {"type": "name", "name": "a" + "\u0301" * 300}, "24 characters"),
    ("tetris", {"type": "name", "name": "a\x1b[2J"}, "control"),
    ("tetris", {"type": "name", "name": "a\u202eb"}, "control"),
    ("tetris", {"type": "join", "room": "????"}, "no room"),
    ("tetris", {"type": "ready"}, "room"),
]


@pytest.mark.parametrize(("game", "message", "cause"), BAD, ids=lambda value: str(value)[:50])
def test_a_bad_message_names_its_cause_and_changes_nothing(world, game, message, cause):
    ann = world.connect(game)
    before = without(ann.say("new"))
    ann.session.receive(json.dumps(message | {"seq": 7}) if isinstance(message, dict) else message)
    error = ann.inbox[-1]
    assert error["type"] == "error"
    assert any(word in error["message"] for word in cause.split("|")), error
    assert error["ack"] == (7 if isinstance(message, dict) else 1)
    assert without(ann.press(0)) == before
    assert (ann.closed_with, world.hall.directory.rooms) == (None, {})


def test_the_rate_limit_allows_a_burst_then_200_a_second_then_closes(world):
    ann = world.connect("2048")
    ann.press(*[0] * 1000)
    assert not ann.all("error")
    assert ann.say("new")["code"] == "too_fast"
    world.wait(1000)
    ann.press(*[0] * 201)
    assert (len(ann.all("error")), ann.closed_with) == (2, None)
    ann.press(*[0] * 1000)
    assert ann.closed_with == 1008


values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=12)
    | st.sampled_from(["classic", "sprint", "TIO", "#########.", 2, 4, 5, 37, 13]),
    lambda inner: st.lists(inner, max_size=5),
    max_leaves=20,
)  # fmt: skip
TYPES = [
    "key",
    "new",
    "open",
    "pause",
    "ping",
    "name",
    "host",
    "join",
    "watch",
    "ready",
    "handicap",
    "leave",
]
FIELDS = [
    "code",
    "mode",
    "size",
    "seed",
    "board",
    "queue",
    "gravity",
    "name",
    "room",
    "ready",
    "player",
    "attack",
    "seq",
]
almost_right = st.builds(
    lambda kind, fields: json.dumps({"type": kind, **fields}),
    st.sampled_from(TYPES),
    st.dictionaries(st.sampled_from(FIELDS), values, max_size=2),
)


@settings(max_examples=60)
@given(
    st.sampled_from(["2048", "tetris"]),
    st.lists(almost_right | almost_right | st.text() | st.binary(), min_size=20, max_size=40),
)
@pytest.mark.slow
def test_any_message_is_answered_and_a_refused_one_changes_nothing(tmp_path_factory, game, texts):
    with World(tmp_path_factory.mktemp("fuzz")) as world:
        ann = world.connect(game)
        for text in texts:
            before, heard = without(ann.press(0)), len(ann.inbox)
            ann.session.receive(text)
            assert len(ann.inbox) > heard
            if ann.inbox[heard]["type"] == "error":
                assert ann.inbox[heard]["message"]
                assert without(ann.press(0)) == before
        assert world.hall.save()


@pytest.mark.parametrize("name", ["👨‍👩‍👧‍👦" * 24, "🇨🇳" * 24, "नि" * 24, "q" + "\u0301" * 20])
def test_a_names_length_is_counted_as_a_person_sees_it(world, name):
    ann = world.connect("2048")
    ann.say("name", name=name)
    assert ann.say("name", name=name + "x" * 24)["code"] == "bad_name"
    ann.say("host")
    assert ann.room["players"][0]["name"] == name
