"""The server with other limits, which `LIMITS` holds as JSON, and a greenlet count on SIGUSR1."""

import gc
import json
import os
import signal
import sys
from dataclasses import fields
from pathlib import Path

from gevent import monkey

if __name__ == "__main__":
    monkey.patch_all()
    sys.path.insert(0, str(Path(__file__).parents[2]))
    from gevent import Greenlet

    from games.cli.commands import run
    from games.play.limits import Limits
    from games.play.rooms import directory
    from games.store.limits import StoreLimits
    from games.web.transport.limits import ConnectionLimits

    def count_greenlets(*_):
        """Without those of the thread pool, which grows when a read meets a save."""
        gc.collect()
        alive = [each for each in gc.get_objects() if isinstance(each, Greenlet) and each]
        print(f"greenlets: {len(alive)}", flush=True)

    def share_of(kind):
        return {each.name: given.pop(each.name) for each in fields(kind) if each.name in given}

    signal.signal(signal.SIGUSR1, count_greenlets)
    given = json.loads(os.environ["LIMITS"])
    directory.CODE_LETTERS = given.pop("code_letters", directory.CODE_LETTERS)
    store, connections = (kind(**share_of(kind)) for kind in (StoreLimits, ConnectionLimits))
    sys.exit(run(Limits(**given, store=store), connections))
