"""The real worker processes, and the routes that use them."""

import json
import os
import signal
import sys

import psutil
import pytest

from games.workers import pool
from games.workers.pool import Worker
from tests.support.chance import new_token
from tests.support.matches import TESTS
from tests.support.server import Server, eventually, tuned_server

pytestmark = pytest.mark.slow  # these start servers of their own

FILE = (TESTS / "fixtures/replays-1/2048-classic.json").read_bytes()


def workers(server):
    return [each for each in psutil.Process(server.process.pid).children() if is_alive(each)]


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_one_starts_at_first_need_at_a_low_priority(own_server):
    client = own_server.connect("2048")
    client.press(37, 38)
    assert workers(own_server) == []
    assert client.ask("hint")["type"] == "hint"
    (worker,) = workers(own_server)
    assert worker.nice() > os.nice(0) or worker.nice() == 19


@pytest.mark.parametrize("fault", [signal.SIGKILL, signal.SIGSTOP], ids=["dies", "hangs"])
def test_one_that_fails_is_replaced_and_its_job_is_done(tmp_path, fault):
    with tuned_server(tmp_path, workers=1) as server:
        client = server.connect("2048")
        client.ask("hint")
        (worker,) = workers(server)
        worker.send_signal(fault)
        assert client.ask("hint")["type"] == "hint"
        assert (is_alive(worker), len(workers(server))) == (False, 1)
        assert "a worker is replaced" in server.log


def slow_worker(tmp_path, monkeypatch, job):
    """A worker whose every job is that Python statement."""
    (tmp_path / "sitecustomize.py").write_text(
        "import time, games.workers.jobs as jobs\n"
        f"def answer(request):\n    {job}\n    return request\n"
        "jobs.answer = answer\n"
    )
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    return Worker()


def test_one_that_gets_little_of_the_cpu_is_waited_for(tmp_path, monkeypatch):
    trickle = "for _ in range(15): time.sleep(0.1); sum(range(10**6))"
    worker = slow_worker(tmp_path, monkeypatch, trickle)
    try:
        assert worker.ask(b"job", patience_s=1) == b"job"
    finally:
        worker.kill()


@pytest.mark.parametrize("job", ["while True: pass", "time.sleep(60)"], ids=["loops", "sleeps"])
def test_one_that_would_never_end_is_hung(tmp_path, monkeypatch, job):
    worker = slow_worker(tmp_path, monkeypatch, job)
    with pytest.raises(TimeoutError, match="hung"):
        worker.ask(b"job", patience_s=0.2)
    worker.kill()


def test_a_bot_plays_on_when_its_workers_are_killed(tmp_path):
    with tuned_server(tmp_path, countdown_ms=100) as server:
        client = server.connect("2048", new_token())
        for kind, fields in (("host", {}), ("bot", {"level": 6}), ("ready", {})):
            client.ask(kind, **fields)
        for moves in (3, 10):
            while client.until("room", phase="playing")["players"][1]["moves"] < moves:
                pass
            for worker in workers(server):
                worker.kill()


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGKILL])
@pytest.mark.parametrize("is_stopped", [False, True], ids=["idle", "frozen"])
def test_none_outlives_the_server(own_server, number, is_stopped):
    own_server.connect("tetris").press(13)
    own_server.connect("2048").ask("hint")
    (worker,) = workers(own_server)
    if is_stopped:
        worker.suspend()
        eventually(lambda: worker.status() == psutil.STATUS_STOPPED)
    own_server.stop(number)
    try:
        eventually(lambda: not is_alive(worker))
    finally:
        if is_alive(worker):
            worker.kill()


def test_they_work_on_the_event_loop_that_windows_uses(tmp_path):
    with Server(tmp_path, GEVENT_LOOP="libuv") as server:
        assert server.connect("2048").ask("hint")["type"] == "hint"
        assert server.stop() == 0


@pytest.mark.slow
def test_a_file_is_uploaded_and_reviewed_as_documented(server):
    replay_id = server.request("/api/replays", "POST", body=FILE).json()["id"]
    path = f"/api/replays/{replay_id}/review"
    first = server.request(path)
    assert (first.status, first.json()) == (202, {"progress": 0})
    review = eventually(lambda: (reply := server.request(path)).status == 200 and reply.json(), 60)
    assert 0 <= review["accuracy"] <= 100
    for move in review["moves"]:
        assert {move["code"], move["best"]} <= {37, 38, 39, 40}
        assert 0 <= move["loss"] <= 1
        assert move["grade"] in ("best", "good", "inaccuracy", "mistake", "blunder")


@pytest.mark.slow
def test_a_released_tetris_round_has_hints_and_a_review_without_finesse(server):
    file = (TESTS / "fixtures/replays-1/tetris-versus.json").read_bytes()
    replay_id = server.request("/api/replays", "POST", body=file).json()["id"]
    path = f"/api/replays/{replay_id}/review?seat=1"
    review = eventually(lambda: (reply := server.request(path)).status == 200 and reply.json(), 60)
    assert review["stats"]["finesse_faults"] is None
    assert {(move["presses"], move["least_presses"]) for move in review["moves"]} == {(None, None)}
    assert {(len(move["cells"]), len(move["best_cells"])) for move in review["moves"]} == {(4, 4)}
    viewer = server.connect(f"replay/{replay_id}")
    viewer.ask("seek", ms=5000)
    assert len(viewer.ask("hint", seat=2)["cells"]) == 4
    assert viewer.ask("hint", seat=3)["code"] == "bad_message"
    viewer.ask("seek")
    assert viewer.ask("hint")["code"] == "no_hint"


@pytest.mark.parametrize(
    ("body", "status", "cause", "code"),
    [
        (json.dumps(json.loads(FILE) | {"score": 9}).encode(), 400, "it claims score 9", "edited"),
        (FILE[:200], 400, "cut short", "cut_short"),
        (b"", 400, "empty", "empty"),
        (FILE.replace(b"classic@1", b"classic@9"), 400, "classic@9", "newer"),
        (b"[]", 400, "not a Tilehall replay", "not_a_replay"),
        (FILE + b" " * 2**21, 413, "1024 KiB", None),
    ],
    ids=["edited", "cut", "empty", "newer", "other", "large"],
)
def test_a_file_that_does_not_hold_is_refused_with_the_cause(server, body, status, cause, code):
    reply = server.request("/api/replays", "POST", body=body)
    assert (reply.status, cause in reply.json()["error"]) == (status, True)
    assert reply.json().get("code") == code


def test_a_hung_worker_is_ended_behind_a_launcher_whatever_its_status(tmp_path, monkeypatch):
    """As on Windows, where every process is called running."""
    launcher = tmp_path / "python"
    launcher.write_text(f'#!/bin/sh\n"{sys.executable}" "$@"\nexit\n')
    launcher.chmod(0o755)
    monkeypatch.setattr(sys, "executable", str(launcher))
    monkeypatch.setattr(pool, "WAITING_FOR_ITS_TURN", ())
    monkeypatch.setattr(psutil.Process, "status", lambda _: psutil.STATUS_RUNNING)
    job = "[(time.sleep(0.1), sum(range(10**6))) for _ in range(15)] if request else time.sleep(60)"
    worker = slow_worker(tmp_path, monkeypatch, job)
    try:
        assert worker.ask(b"slow", patience_s=1) == b"slow"
        with pytest.raises(TimeoutError, match="hung"):
            worker.ask(b"", patience_s=0.2)
    finally:
        worker.kill()
