"""The real server in a process of its own, and a client for its sockets."""

import http.client
import json
import os
import re
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

import websocket

from games.store import database
from tests.support.chance import give_secret, next_seed, running_test

ROOT = Path(__file__).parents[2]
APP = [sys.executable, str(ROOT / "app.py")]
SEEDED_APP = [sys.executable, str(Path(__file__).with_name("tuned_app.py"))]
PATIENCE_S = 60  # workers give way to everything else, which on a busy machine is a lot


def clean_environment(**extra):
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(("TILEHALL_", "PORT"))}
    strict = str(Path(__file__).with_name("strict"))
    return inherited | {"PYTHONUTF8": "1", "PYTHONPATH": strict} | extra


def tilehall(*arguments, **environment):
    """Run a command that is expected to end by itself."""
    return subprocess.run(
        [*APP, *map(str, arguments)],
        env=clean_environment(**environment),
        capture_output=True,
        encoding="utf-8",
        timeout=60,
    )


def eventually(condition, timeout=PATIENCE_S):
    deadline = time.monotonic() + timeout
    while not (result := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.02)
    return result


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Reply(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    def json(self):
        return json.loads(self.body)

    def cookie(self, name):
        """The whole Set-Cookie line, if there is one."""
        lines = self.headers.get_all("Set-Cookie") or []
        return next((line for line in lines if line.startswith(f"{name}=")), None)

    @property
    def cookies(self):
        """All that were set, as a browser would send them back."""
        return "; ".join(line.split(";")[0] for line in self.headers.get_all("Set-Cookie") or [])


class Server:
    def __init__(self, folder, *flags, command=SEEDED_APP, host="127.0.0.1", port=0, **environment):
        self.data = Path(folder) / "data"
        self.log_path = Path(folder) / "server.log"
        self.port = port
        self._command = [*command, "--data", str(self.data), "--host", host, *flags]
        self._seed_file = Path(folder) / "seed"
        self._environment = clean_environment(SEED_FILE=str(self._seed_file), **environment)
        self._clients = []
        if command is SEEDED_APP:
            give_secret(self.data, self._new_seed())
        self.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.drop_clients()
        self.stop(signal.SIGKILL)
        assert "Traceback" not in self.log, self.log

    def drop_clients(self):
        while self._clients:
            self._clients.pop().drop()

    @property
    def log(self):
        return self.log_path.read_text(encoding="utf-8") if self.log_path.exists() else ""

    def _new_seed(self):
        return next_seed("server")

    def _reseed(self, seed):
        draft = self._seed_file.with_suffix(".new")
        draft.write_text(seed, "utf-8")
        draft.replace(self._seed_file)

    def start(self):
        self._reseed(self._new_seed())
        known = len(self.log)
        with self.log_path.open("ab") as log:
            self.process = subprocess.Popen(
                [*self._command, "--port", str(self.port)],
                env=self._environment,
                cwd=self.log_path.parent,
                stdout=log,
                stderr=log,
            )
        eventually(lambda: "Ctrl-C" in self.log[known:] or self.process.poll() is not None, 120)
        assert self.process.poll() is None, self.log
        self.port = int(re.search(r"On this machine +http://\S+:(\d+)", self.log[known:])[1])

    def stop(self, number=signal.SIGTERM):
        self.process.send_signal(number)
        return self.process.wait(PATIENCE_S)

    def restart(self, number=signal.SIGTERM):
        self.stop(number)
        self.start()

    def request(self, path, method="GET", token=None, body=None, **headers):
        if token:
            headers["Cookie"] = f"tilehall_session={token}; {headers.get('Cookie', '')}"
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE_S)
        try:
            headers = {name.replace("_", "-"): value for name, value in headers.items()}
            connection.request(method, path, body, headers)
            response = connection.getresponse()
            return Reply(response.status, response.headers, response.read())
        finally:
            connection.close()

    def owner_link(self, *flags):
        """Its path and query."""
        return re.search(r"/owner/\S+", tilehall("owner", "--data", self.data, *flags).stdout)[0]

    def connect(self, path, token=None, **options):
        self._clients.append(Client(f"ws://127.0.0.1:{self.port}/ws/{path}", token, **options))
        return self._clients[-1]


class SharedServer(Server):
    """Many tests use it in turn, and a test's deals must not depend on those before it."""

    def __init__(self, folder, name, **limits):
        self._name = name
        super().__init__(folder, LIMITS=json.dumps(limits))

    def _new_seed(self):
        return self._name

    def begin_test(self):
        self._reseed(f"{running_test()} {self._name}")
        with database.existing(self.data) as db:
            db.execute("UPDATE server SET removals = 0")  # each one changes the first deals


class Client:
    def __init__(self, url, token=None, cookie="", **options):
        cookies = [f"tilehall_session={token}"] if token else []
        options.setdefault("suppress_origin", "origin" not in options)
        self.socket = websocket.WebSocket(
            sslopt=options.pop("sslopt", None), sockopt=options.pop("sockopt", None)
        )
        self.socket.settimeout(PATIENCE_S)
        self.socket.connect(url, cookie="; ".join([*cookies, cookie]), **options)
        self.seq = 0
        self.first = self.receive()

    def receive(self):
        """The next message. A close frame comes as `{"type": "closed", "code": ...}`."""
        opcode, data = self.socket.recv_data()
        if opcode == websocket.ABNF.OPCODE_CLOSE:
            return {"type": "closed", "code": int.from_bytes(data[:2])}
        return json.loads(data)

    def until(self, kind, **fields):
        deadline = time.monotonic() + PATIENCE_S
        while time.monotonic() < deadline:
            message = self.receive()
            if message["type"] == kind and fields.items() <= message.items():
                return message
        raise AssertionError(f"no {kind} with {fields}")

    def send(self, kind, **fields):
        self.seq += 1
        self.socket.send(json.dumps({"type": kind, **fields, "seq": self.seq}))

    def ask(self, kind, **fields):
        self.send(kind, **fields)
        while (message := self.receive()).get("ack") != self.seq:
            assert message["type"] != "closed", message
        return message

    def press(self, *codes):
        return [self.ask("key", code=code) for code in codes][-1]

    def finish(self, *codes):
        """Press the keys in turn until the game ends."""
        for turn in range(900):
            if (snapshot := self.press(codes[turn % len(codes)]))["finished"]:
                return snapshot
        raise AssertionError("the game did not end")

    def drop(self):
        self.socket.shutdown()


def tuned_server(folder, **limits):
    """A server with other limits of play, storage or connections, such as `countdown_ms=50`."""
    return Server(folder, LIMITS=json.dumps(limits))
