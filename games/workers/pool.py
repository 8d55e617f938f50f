"""The worker processes: started at first need, and replaced when they die or hang."""

import logging
import math
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any, cast

import gevent
import psutil
from gevent import subprocess
from gevent.event import Event

from games.workers.job_queue import JobQueue
from games.workers.pipes import read_message, write_message

log = logging.getLogger(__name__)

START_S = 30
REST_AFTER_FAILURE_S = 0.1
# Elsewhere, psutil calls a process that sleeps running too.
WAITING_FOR_ITS_TURN = (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP) if psutil.LINUX else ()
_WINDOWS_NEW_GROUP_BELOW_NORMAL = 0x0200 | 0x4000


class Worker:
    """One worker process."""

    def __init__(self) -> None:
        """In a process group of its own, so that Ctrl-C reaches only the server."""
        apart: dict[str, Any] = {"process_group": 0}
        if sys.platform == "win32":
            apart = {"creationflags": _WINDOWS_NEW_GROUP_BELOW_NORMAL}
        path = [str(Path(__file__).parents[2]), *filter(None, [os.environ.get("PYTHONPATH")])]
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "games.workers"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(path)},
            **apart,
        )
        self._has_hung = False
        self._pid = self._process.pid
        self._to, self._back = cast(list[IO[bytes]], [self._process.stdin, self._process.stdout])
        try:
            with self._watched(START_S):
                # A venv's python.exe only launches the process that does the work.
                self._pid = int(read_message(self._back))
        except BaseException:
            self.kill()
            raise

    def ask(self, request: bytes, patience_s: float) -> bytes:
        with self._watched(patience_s):
            write_message(self._to, request)
            return read_message(self._back)

    def kill(self) -> None:
        self._end_processes()
        self._process.wait()
        for pipe in (self._to, self._back):
            with suppress(OSError):
                pipe.close()

    @contextmanager
    def _watched(self, patience_s: float) -> Iterator[None]:
        watchdog = gevent.spawn_later(patience_s, self._kill_if_hung, patience_s, self._cpu_s())
        try:
            yield
        except (EOFError, OSError):
            if self._has_hung:
                raise TimeoutError("it hung") from None
            raise
        finally:
            watchdog.kill(block=False)

    def _kill_if_hung(self, patience_s: float, began_s: float) -> None:
        """On a busy host a healthy worker is slow, so only its own CPU time is held against it."""
        last_s = began_s
        with suppress(psutil.Error):
            while (used_s := self._cpu_s()) - began_s < patience_s:
                if (
                    used_s == last_s
                    and psutil.Process(self._pid).status() not in WAITING_FOR_ITS_TURN
                ):
                    break
                last_s = used_s
                gevent.sleep(patience_s)
        self._has_hung = True
        self._end_processes()

    def _end_processes(self) -> None:
        if self._process.poll() is None:  # or its id may be another's by now
            with suppress(psutil.Error):
                for child in psutil.Process(self._process.pid).children():
                    child.kill()
        self._process.kill()

    def _cpu_s(self) -> float:
        try:
            times = psutil.Process(self._pid).cpu_times()
        except psutil.Error:
            return math.inf  # it has ended
        return times.user + times.system


class Pool:
    """Hands tasks to the workers."""

    def __init__(self, job_queue: JobQueue, size: int, patience_s: float) -> None:
        self._job_queue = job_queue
        self._size = size
        self._patience_s = patience_s
        self._tenders: list[gevent.Greenlet[[], None]] = []  # one for each worker
        self._idle: list[Event] = []
        job_queue.on_added = self._wake_one

    def stop(self) -> None:
        self._job_queue.on_added = lambda: None
        gevent.killall(self._tenders)

    def _wake_one(self) -> None:
        if self._idle:
            self._idle.pop().set()
        elif len(self._tenders) < self._size:
            self._tenders.append(gevent.spawn(self._tend))

    def _tend(self) -> None:
        while True:
            try:
                self._employ(self._hire())
            except (EOFError, OSError) as error:
                log.error("a worker is replaced: %s", str(error) or "it died")
            except Exception:
                log.exception("a worker's task failed")
            gevent.sleep(REST_AFTER_FAILURE_S)
            self._wait_for_work()

    def _employ(self, worker: Worker) -> None:
        """Returns only by raising."""
        try:
            while True:
                self._wait_for_work()
                if taken := self._job_queue.take():
                    task, request = taken
                    answer = None
                    try:
                        answer = worker.ask(request, self._patience_s)
                    finally:
                        self._job_queue.settle(task, answer)
        finally:
            worker.kill()

    def _hire(self) -> Worker:
        try:
            return Worker()
        except (EOFError, OSError):
            # Where no worker can start, tasks must fail rather than wait for ever.
            if taken := self._job_queue.take():
                self._job_queue.settle(taken[0], None)
            raise

    def _wait_for_work(self) -> None:
        while not self._job_queue:
            self._idle.append(wake_up := Event())
            wake_up.wait()
