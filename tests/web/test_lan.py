"""Playing from another host: a second network namespace, joined to the server's by a cable."""

import json
import os
import re
import subprocess
import sys

import pytest

from tests.support.server import APP, ROOT, Server

pytestmark = pytest.mark.slow  # it starts a server of its own

VISITOR = """
import json, sys, urllib.request
from tests.support.server import Client
address = sys.argv[1]
page = urllib.request.build_opener(urllib.request.ProxyHandler({})).open(address + "/2048")
client = Client(address.replace("http", "ws") + "/ws/2048", origin=address,
                cookie=page.headers["Set-Cookie"].split(";")[0])
client.ask("new", size=3)
print(json.dumps(client.finish(37, 38, 39, 40)))
"""


def ip(command):
    subprocess.run(["ip", *command.split()], check=True, capture_output=True)


@pytest.fixture
def hosts():
    host, guest = names = [f"tilehall-{role}-{os.getpid()}" for role in ("host", "guest")]
    try:
        ip(f"netns add {host}")
    except (OSError, subprocess.CalledProcessError) as error:
        pytest.skip(f"cannot make a network namespace here (needs Linux, root and ip): {error}")
    try:
        ip(f"netns add {guest}")
        ip(f"link add lan netns {host} type veth peer name lan netns {guest}")
        for number, name in enumerate(names, start=1):
            ip(f"-n {name} address add 10.77.0.{number}/24 dev lan")
            ip(f"-n {name} link set lan up")
        ip(f"-n {host} link add other type veth peer name its-end")
        ip(f"-n {host} address add 192.168.56.1/24 dev other")
        ip(f"-n {host} link set other up")
        ip(f"-n {host} route add default via 10.77.0.2")
        yield [["ip", "netns", "exec", name] for name in names]
    finally:
        for name in names:
            subprocess.run(["ip", "netns", "delete", name], capture_output=True)


def test_another_host_plays_at_the_printed_address(hosts, tmp_path):
    on_host, on_guest = hosts
    with Server(tmp_path, command=[*on_host, *APP], host="") as server:
        address = f"http://10.77.0.1:{server.port}"
        offered = re.findall(r"On the LAN +(\S+)", server.log)
        assert offered == [address, f"http://192.168.56.1:{server.port}"]
        command = [*on_guest, sys.executable, "-c", VISITOR, address]
        output = subprocess.run(command, cwd=ROOT, check=True, capture_output=True, timeout=60)
        assert json.loads(output.stdout)["finished"]
