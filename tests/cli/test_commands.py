import signal
import socket
import subprocess
import sys
import zipfile

import pytest

from tests.support.matches import TESTS
from tests.support.server import ROOT, Server, free_port, new_token, tilehall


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


def test_verify_prints_the_result_and_fails_a_false_claim(tmp_path):
    golden = TESTS / "fixtures/replays-1/2048-race.json"
    result = tilehall("verify", golden)
    assert (result.returncode, result.stdout.count("place")) == (0, 3)
    (tmp_path / "false.json").write_text(golden.read_text().replace('"score":', '"score":1', 1))
    assert_one_line(tilehall("verify", tmp_path / "false.json"), "it claims score 1")


def test_the_host_removes_an_entry_while_the_server_runs(own_server):
    def entries():
        return [
            each["replay"]
            for each in own_server.request("/api/scores/tetris/classic").json()["scores"]
        ]

    first, second = (
        own_server.connect("tetris", new_token()).finish(13, 32)["replay"] for _ in range(2)
    )
    assert entries() == [first, second]
    assert first in tilehall("scores", "list", "tetris", "--data", own_server.data).stdout
    assert tilehall("--data", own_server.data, "scores", "remove", first).returncode == 0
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
