import json

import pytest

from games import catalog, replay_file
from games.replay_file import ReplayError, verify
from tests.support.matches import TESTS, start

GOLDEN = sorted((TESTS / "fixtures").glob("replays-*/*.json"))
SAMPLE = (TESTS / "fixtures/replays-1/tetris-classic.json").read_text()


def test_every_mode_has_a_golden_replay():
    modes = {rules.id for title in catalog.TITLES.values() for rules in title.rule_sets}
    assert modes <= {json.loads(path.read_text())["setup"]["rules"] for path in GOLDEN}


@pytest.mark.parametrize("path", GOLDEN, ids=lambda path: path.stem)
def test_a_golden_replay_still_comes_true(path):
    replay = verify(path.read_bytes())
    assert replay.score == json.loads(path.read_text())["score"] > 0
    assert json.loads(replay_file.encode(replay)) == json.loads(path.read_text())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_a_file_saved_again_by_an_editor_is_accepted(encoding):
    text = json.dumps(json.loads(SAMPLE), indent="\t", sort_keys=True, ensure_ascii=False)
    assert verify(f"{text}\n\n".replace("\n", "\r\n").encode(encoding)).players[0].name == "Ann 安"


def edited(change):
    document = json.loads(SAMPLE)
    change(document)
    return json.dumps(document).encode()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (edited(lambda d: d.update(score=999)), "edited: it claims score 999"),
        (edited(lambda d: d.update(ms=d["ms"] + 10**9)), "edited: it claims ms"),
        (edited(lambda d: d.update(mode="sprint")), "edited: it claims mode"),
        (edited(lambda d: d.update(score="9")), r"edited: .*\$.score"),
        (edited(lambda d: d.update(players=[])), "edited: its players"),
        (edited(lambda d: d.update(version=2, more=1)), "newer version"),
        (edited(lambda d: d.update(version=0)), "no format version 0"),
        (edited(lambda d: d.pop("inputs")), "edited: .*inputs"),
        (edited(lambda d: d["inputs"].pop()), "edited: the last input is incomplete"),
        (edited(lambda d: d["setup"].update(seed="other")), "edited"),
        (edited(lambda d: d["setup"].update(seed="\ud800")), "edited"),
        (edited(lambda d: d["setup"].update(seats=10**9)), "has one player"),
        (edited(lambda d: d["setup"].update(rules="tetris/classic@2")), "newer version"),
        (edited(lambda d: d["players"][0].update(name="Eve")), "edited: its checksum"),
        (SAMPLE.replace('"ms"', '"score":1,"ms"').encode(), "'score' appears twice"),
        (SAMPLE.replace(",", ";", 1).encode(), "not valid JSON"),
        (b"", "empty"),
        (b"[1]", "not a Tilehall replay"),
        (b"\x89PNG\r\n", "UTF-8"),
        # How deep is too deep depends on the Python, so either of two faults may be found first.
        (b"[" * 10_000, "nested too deeply|not valid JSON"),
        (b"[" * 10_000 + b"]" * 10_000, "nested too deeply|not a Tilehall replay"),
        (b"[" + b"[]," * 100_000 + b"[]]", "too many lists"),
        (edited(lambda d: d["players"][0].update(name="x" * 200_000)), "far too long"),
        (b" " * (replay_file.MAX_BYTES + 1), "too large"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_does_not_hold_is_refused_with_the_cause(data, cause):
    with pytest.raises(ReplayError, match=cause):
        verify(data)


def test_a_file_cut_anywhere_is_called_cut_short():
    for length in range(1, len(SAMPLE.strip()), 7):
        with pytest.raises(ReplayError, match="cut short"):
            verify(SAMPLE[:length].encode())


@pytest.mark.parametrize("key", ["x" * 100_000, "two\nlines \x1b[2J"], ids=["long", "controls"])
def test_a_refusal_that_quotes_the_file_is_one_short_line(key):
    with pytest.raises(ReplayError) as refusal:
        verify(edited(lambda d: d.update({key: 1})))
    assert str(refusal.value).isprintable()
    assert len(str(refusal.value)) < 400


def test_a_true_file_of_an_unfinished_game_is_refused():
    match = start("tetris/classic")
    match.press(0, 13)
    replay = replay_file.build(match.setup, replay_file.players_of(match, ["Ann"]), 0, [0, 0, 13])
    with pytest.raises(ReplayError, match="stop before the game's end"):
        verify(replay_file.encode(replay).encode())


def test_an_option_of_another_title_is_refused():
    with pytest.raises(ReplayError, match="unknown field `size`"):
        verify(edited(lambda d: d["setup"].update(size=4)))


@pytest.mark.parametrize(
    ("name", "changes", "cause"),
    [
        ("2048-race", {"seats": 1}, "several players"),
        ("2048-race", {"challenge": "abc-1"}, "no challenge"),
        ("2048-race", {"day": "2020-01-01"}, "only a daily"),
        ("2048-classic", {"day": "2020-01-01"}, "only a daily"),
        ("2048-classic", {"challenge": "../me"}, "no replay's id"),
        ("2048-daily", {"day": "today"}, "only a daily"),
        ("2048-daily", {"size": 5}, "size of daily"),
        ("tetris-daily", {"gravity": False}, "nothing chosen"),
        ("tetris-sprint", {"attack": [200]}, "no handicaps"),
    ],
)
def test_a_setup_that_no_server_could_have_dealt_is_refused(name, changes, cause):
    document = json.loads((TESTS / f"fixtures/replays-1/{name}.json").read_text())
    document["setup"] |= changes
    with pytest.raises(ReplayError, match=cause):
        verify(json.dumps(document).encode())
