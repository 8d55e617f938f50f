import json
import os
import shutil
import signal
import socket
import sqlite3
import subprocess
import sys
import zipfile

import pytest

import games
from games import replay_file
from games.store.database import DATABASE_NAME
from tests.support.chance import new_token
from tests.support.matches import TESTS, start
from tests.support.server import APP, ROOT, Server, free_port, tilehall


def assert_one_line(result, cause):
    assert result.returncode != 0
    (line,) = result.stderr.splitlines()
    assert cause in line


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--port", "many"], "--port"),
        (["--port", "70000"], "--port"),
        (["--prot", "1"], "--prot"),
        (["--public-url", "example.test"], "--public-url"),
        (["--host", "192.0.2.201", "--port", "0"], "cannot listen"),
        (["verify", "missing.json"], "missing.json"),
        (["scores", "list", "2048"], "no Tilehall database"),
    ],
)
def test_a_bad_flag_gets_one_line(tmp_path, flags, cause):
    assert_one_line(tilehall("--data", tmp_path, *flags), cause)


def test_a_taken_port_gets_one_line_and_the_variables_rank_as_documented(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        common = {"TILEHALL_HOST": "127.0.0.1", "TILEHALL_DATA": str(tmp_path)}
        for variables in ({"PORT": port}, {"TILEHALL_PORT": port, "PORT": "1"}):
            assert_one_line(tilehall(**common, **variables), f"port {port} is already in use")


@pytest.mark.slow
def test_a_folder_that_is_in_use_or_cannot_be_written_gets_one_line(server, tmp_path):
    flags = ["--host", "127.0.0.1", "--port", free_port(), "--data"]
    assert_one_line(tilehall(*flags, server.data), "another Tilehall server")
    (tmp_path / "file").touch()
    assert_one_line(tilehall(*flags, tmp_path / "file" / "data"), "cannot write")


def test_the_start_shows_addresses_and_a_qr_code(tmp_path):
    with Server(tmp_path, "--public-url", "http://hall.test:2048/") as server:
        assert f"http://127.0.0.1:{server.port}" in server.log
        assert "http://hall.test:2048\n" in server.log
        assert server.log.count("█") > 50


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_closes_sockets_and_loses_nothing(own_server, number):
    token = new_token()
    client = own_server.connect("2048", token)
    board = client.press(37, 38, 39, 40)["board"]
    assert own_server.stop(number) == 0
    assert client.receive() == {"type": "closed", "code": 1001}
    own_server.start()
    assert own_server.connect("2048", token).first["board"] == board


def test_sigterm_waits_for_a_database_that_is_locked_for_six_seconds(own_server):
    client = own_server.connect("tetris", new_token())
    client.ask("new", mode="marathon")
    db = sqlite3.connect(own_server.data / DATABASE_NAME)
    db.execute("BEGIN IMMEDIATE")
    replay = client.finish(13, 32)["replay"]
    own_server.process.terminate()
    with pytest.raises(subprocess.TimeoutExpired):
        own_server.process.wait(6)
    db.close()
    assert own_server.process.wait(15) == 0
    own_server.start()
    assert own_server.request("/api/scores/tetris/marathon").json()["scores"][0]["replay"] == replay


def test_a_backup_made_during_play_restores_games_and_scores(own_server, tmp_path):
    token, file = new_token(), tmp_path / "back up.sqlite3"
    board = own_server.connect("2048", token).press(37, 38, 39, 40)["board"]
    runner = own_server.connect("tetris", token)
    runner.finish(13, 32)
    scores = own_server.request("/api/scores/tetris/classic").json()
    runner.press(13)  # its clock is saved five times a second from now on
    assert tilehall("backup", file, "--data", own_server.data).returncode == 0
    before = file.read_bytes()
    assert_one_line(tilehall("backup", file, "--data", own_server.data), "exists already")
    assert_one_line(
        tilehall("backup", tmp_path / "no/x", "--data", own_server.data), "cannot write"
    )
    assert (file.read_bytes(), list(tmp_path.glob("*.part"))) == (before, [])

    own_server.stop()
    shutil.rmtree(own_server.data)
    own_server.data.mkdir()
    shutil.copy(file, own_server.data / DATABASE_NAME)
    own_server.start()
    assert own_server.connect("2048", token).first["board"] == board
    assert own_server.request("/api/scores/tetris/classic").json() == scores


def test_a_folder_that_is_another_users_names_the_user_and_the_cure():
    user = os.getuid() or 4321
    become = "import os; os.getuid() or os.setuid(4321)"
    script = f"import pathlib; from games.store import database; {become}; "
    script += "database.lock_folder(pathlib.Path('/usr'))"
    result = subprocess.run(
        [sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True
    )
    assert f"runs as user {user}" in result.stderr
    assert f"chown -R {user}" in result.stderr


def test_a_terminal_with_no_block_letters_gets_words_in_place_of_a_qr_code(tmp_path):
    with Server(tmp_path, "--public-url", "http://hall.test", PYTHONIOENCODING="cp1252") as server:
        assert "cannot draw the QR code" in server.log
        assert "\x1b" not in server.log


@pytest.mark.parametrize(
    "chosen", [{"queue": "O" * 100}, {"gravity": False}, {"board": ["#........."]}, {}]
)
def test_verify_calls_a_chosen_deal_practice_even_with_no_flag(tmp_path, chosen):
    match, inputs = start("tetris/sprint", **chosen), []
    while not match.finished:
        inputs += [0, 0, 32 if inputs else 13]
        match.press(0, inputs[-1])
    replay = replay_file.build(match.setup, replay_file.players_of(match, ["Ann"]), 0, inputs)
    (tmp_path / "file").write_text(replay_file.encode(replay))
    kind = "practice" if chosen else "game"
    assert tilehall("verify", tmp_path / "file").stdout.startswith(
        f"Verified tetris sprint {kind}:"
    )


def huge_files():
    sample = json.loads((TESTS / "fixtures/replays-1/2048-classic.json").read_text())
    yield "[" + "[]," * 11_000_000 + "[]]"
    yield "[" + "1.5," * 8_000_000 + '"😀"]'
    yield json.dumps(sample | {"players": [sample["players"][0] | {"name": "x" * 30_000_000}]})
    yield json.dumps(sample | {"x" * 30_000_000: 1})
    yield json.dumps(sample | {"inputs": [300] * 8_000_000}, separators=",:")


def test_verify_refuses_a_huge_file_in_one_short_line_within_a_gigabyte(tmp_path):
    limited = ["sh", "-c", 'ulimit -v 1048576; exec "$@"', "sh", *APP, "verify", tmp_path / "file"]
    for text in huge_files():
        (tmp_path / "file").write_text(text, encoding="utf-8")
        result = subprocess.run(limited, capture_output=True, text=True)
        assert_one_line(result, "tilehall: ")
        assert "too large" not in result.stderr
        assert len(result.stderr) < 400


def test_verify_gives_up_on_time_and_says_how_to_allow_more():
    golden = TESTS / "fixtures/replays-1/tetris-marathon.json"
    assert_one_line(tilehall("verify", golden, "--seconds", "0"), "allow more with --seconds")


def test_verify_prints_the_result_and_fails_a_false_claim(tmp_path):
    golden = TESTS / "fixtures/replays-1/2048-race.json"
    result = tilehall("verify", golden)
    assert (result.returncode, result.stdout.count("place")) == (0, 3)
    (tmp_path / "false.json").write_text(golden.read_text().replace('"score":', '"score":1', 1))
    assert_one_line(tilehall("verify", tmp_path / "false.json"), "it claims score 1")


def test_the_host_removes_an_entry_while_the_server_runs(own_server):
    def entries():
        scores = own_server.request("/api/scores/tetris/marathon").json()["scores"]
        return [each["replay"] for each in scores]

    for _ in range(3):
        client = own_server.connect("tetris", new_token())
        client.ask("new", mode="marathon")
        client.finish(13, 32)
    first, second, third = entries()
    assert_one_line(tilehall("--data", own_server.data, "scores", "remove", first, "x"), "'x'")
    assert entries() == [first, second, third]
    assert (
        first in tilehall("scores", "list", "tetris", "marathon", "--data", own_server.data).stdout
    )
    assert tilehall("--data", own_server.data, "scores", "remove", first, third).returncode == 0
    assert entries() == [second]
    assert_one_line(
        tilehall("scores", "remove", first, TILEHALL_DATA=str(own_server.data)),
        "no leaderboard entry",
    )


def test_the_wheel_plays_from_any_folder(tmp_path):
    def run(*arguments):
        subprocess.run([sys.executable, "-m", *arguments], check=True, capture_output=True)

    run("build", "--wheel", "--no-isolation", "--outdir", tmp_path, ROOT)
    (wheel,) = tmp_path.glob("*.whl")
    assert {name.split("/")[0].split("-")[0] for name in zipfile.ZipFile(wheel).namelist()} == {
        "games",
        "tilehall",
    }
    site = tmp_path / "site"
    run("pip", "install", "--no-deps", "--no-index", "--target", site, wheel)
    with Server(tmp_path, command=[str(site / "bin/tilehall")], PYTHONPATH=str(site)) as server:
        assert "俄罗斯方块" in server.request("/tetris?lang=zh").body.decode()
        assert server.connect("2048").press(37, 38, 39)["moves"] > 0
        assert server.connect("2048").ask("hint")["type"] == "hint"
        learner = server.connect("tetris")
        assert learner.ask("exercise", id="tetris-quads-1")["exercise"]["turns_left"]
        assert learner.ask("exercise")["exercise"]["rating"]


def test_it_says_its_version():
    assert tilehall("--version").stdout == f"Tilehall {games.__version__}\n"
