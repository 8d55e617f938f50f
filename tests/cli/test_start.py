"""Starting on the hosts that people really have."""

import os
import re
import shutil
import sqlite3
import subprocess
import sys

import pytest

from games.store import database
from tests.support.server import (
    ROOT,
    Server,
    clean_environment,
    free_port,
    tilehall,
)

SERVICE_LINK = "tcp://10.0.0.7:2048"
# So many results in one write that SQLite wants a temporary file for them.
CROWD = """
import pathlib, sys
from tests.support.world import World

with World(pathlib.Path(sys.argv[1])) as world:
    players = [world.connect("tetris", f"player {number}") for number in range(400)]
    for _ in range(2):
        for player in players:
            player.say("new", mode="marathon")
            player.finish(32)
        world.hall.save()
    print(world.count("history"))
"""


def test_a_deprecation_in_our_own_code_is_an_error_here_and_in_a_server():
    script = (
        "import warnings; warnings.warn_explicit('old', DeprecationWarning, '', 1, 'games.cli')"
    )
    with pytest.raises(DeprecationWarning):
        exec(script)
    result = subprocess.run(
        [sys.executable, "-c", script], env=clean_environment(), stderr=subprocess.PIPE
    )
    assert (result.returncode, b"DeprecationWarning" in result.stderr) == (1, True)


def test_an_old_sqlite_stops_the_start_before_anything_is_written(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 31, 1))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.31.1")
    with pytest.raises(database.StoreError, match=r"needs SQLite 3\.32 .* has 3\.31\.1"):
        database.lock_folder(tmp_path / "data")
    assert not list(tmp_path.iterdir())


def test_the_port_that_kubernetes_sets_is_passed_over(own_server, tmp_path):
    flags = ["--host", "127.0.0.1", "--data", tmp_path / "other"]
    result = tilehall(*flags, TILEHALL_PORT=SERVICE_LINK, PORT=str(own_server.port))
    assert f"port {own_server.port} is already in use" in result.stderr
    assert "'many'" in tilehall(*flags, TILEHALL_PORT="many").stderr


def test_the_images_health_check_finds_the_same_port(server):
    dockerfile = (ROOT / "Dockerfile").read_text().replace("\\\n", "")
    script = re.search(r'HEALTHCHECK.*"-c", +"(.*)"]', dockerfile)[1]

    def status(port):
        environment = clean_environment(TILEHALL_PORT=SERVICE_LINK, PORT=str(port))
        return subprocess.run(
            [sys.executable, "-c", script], env=environment, capture_output=True
        ).returncode

    assert (status(server.port), status(free_port())) == (0, 1)


@pytest.mark.parametrize(
    ("zone", "offset", "is_unknown"),
    [("CST-8", "+08:00", False), ("UTC", "+00:00", False), ("Asia/Shanghi", "+00:00", True)],
)
def test_the_banner_says_when_the_day_ends(tmp_path, zone, offset, is_unknown):
    with Server(tmp_path, TZ=zone) as server:
        assert f"The day ends at  midnight UTC{offset}" in server.log
        assert (f"TZ={zone} is not a time zone" in server.log) == is_unknown


def test_it_keeps_saving_where_only_the_data_folder_can_be_written(tmp_path):
    data = tmp_path / "data"
    data.mkdir()
    sandbox = ["bwrap", "--die-with-parent", "--ro-bind", "/", "/", "--dev", "/dev"]
    sandbox += ["--bind", data, data]
    if not shutil.which("bwrap") or subprocess.run([*sandbox, "true"]).returncode:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("bwrap cannot make a read-only root here: on Debian, install bubblewrap")
    result = subprocess.run(
        [*sandbox, sys.executable, "-c", CROWD, data], cwd=ROOT, capture_output=True, text=True
    )
    assert (result.stdout, result.stderr) == ("800\n", "")


def test_a_backup_beside_the_log_of_a_crash_is_left_whole_and_the_leftovers_are_named(tmp_path):
    with Server(tmp_path) as server:
        server.connect("2048").ask("name", name="Ann")
        tilehall("backup", backup := tmp_path / "backup", "--data", server.data)
    restored = shutil.copy(backup, server.data / database.DATABASE_NAME)
    for command in (["--port", 0], ["players", "list"]):
        refused = tilehall(*command, "--data", server.data).stderr
        assert ("sqlite3-wal and tilehall.sqlite3-shm" in refused, "damaged" in refused) == (
            True,
            False,
        )
    assert restored.read_bytes() == backup.read_bytes()
    for leftover in server.data.glob("*sqlite3-*"):
        leftover.unlink()
    with Server(tmp_path) as server:
        assert server.request("/healthz").status == 200
