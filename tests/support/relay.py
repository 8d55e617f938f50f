"""A TCP relay on loopback that is as slow and uneven as Wi-Fi."""

import queue
import random
import socket
import threading
import time
from contextlib import contextmanager, suppress

# Each way, so a round trip gains 50 ms and up to 20 more.
DELAY_S = 0.025
JITTER_S = 0.010


def _spawn(work, *arguments):
    threading.Thread(target=work, args=arguments, daemon=True).start()


def _carry(source, target):
    in_flight = queue.SimpleQueue()

    def deliver():
        with suppress(OSError):
            for due, data in iter(in_flight.get, None):
                time.sleep(max(0, due - time.monotonic()))
                target.sendall(data)
            target.shutdown(socket.SHUT_WR)

    target.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    _spawn(deliver)
    with suppress(OSError):
        while data := source.recv(65536):
            in_flight.put((time.monotonic() + DELAY_S + random.random() * JITTER_S, data))
    in_flight.put(None)


@contextmanager
def relay(port):
    """Gives the port of a relay to `port`."""

    def accept():
        with suppress(OSError):
            while True:
                near, far = listener.accept()[0], socket.create_connection(("127.0.0.1", port))
                _spawn(_carry, near, far)
                _spawn(_carry, far, near)

    with socket.create_server(("127.0.0.1", 0)) as listener:
        _spawn(accept)
        yield listener.getsockname()[1]
