"""A worker. It answers jobs from its standard input, and ends the moment that input does."""

import os
import sys
import threading
from contextlib import suppress
from queue import SimpleQueue

from games.workers.pipes import read_message, write_message

NICENESS = 10


def listen(requests: "SimpleQueue[bytes]") -> None:
    """On a thread of its own, so that even a worker that is stuck in a job ends with the server."""
    with suppress(EOFError, OSError):
        while True:
            requests.put(read_message(sys.stdin.buffer))
    os._exit(0)


def main() -> None:
    if sys.platform != "win32":
        os.nice(NICENESS)
    requests: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=listen, args=(requests,), daemon=True).start()
    from games.workers.jobs import answer  # slow, so only now that it is at a low priority

    try:
        write_message(sys.stdout.buffer, b"%d" % os.getpid())  # ready
        while True:
            write_message(sys.stdout.buffer, answer(requests.get()))
    except BrokenPipeError:
        os._exit(0)
    except Exception:
        sys.excepthook(*sys.exc_info())
        os._exit(1)  # a plain exit would wait for the input that the listener holds


if __name__ == "__main__":
    main()
