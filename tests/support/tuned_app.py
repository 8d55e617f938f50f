"""The server as tests run it.

`LIMITS` holds other limits as JSON, `SEED_FILE` seeds its chance, and SIGUSR1 counts its greenlets.
"""

import gc
import json
import os
import signal
import sys
from dataclasses import fields, replace
from pathlib import Path

from gevent import monkey

if __name__ == "__main__":
    monkey.patch_all()
    sys.path.insert(0, str(Path(__file__).parents[2]))
    from gevent import Greenlet

    from games.cli.commands import run
    from games.play.rooms import directory
    from games.play.runtime.limits import Limits
    from games.store.limits import StoreLimits
    from games.web.server import real_environment
    from games.web.transport.limits import ConnectionLimits
    from tests.support.chance import SeededByFile, token_from

    def count_greenlets(*_):
        """Without those of the thread pool, which grows when a read meets a save."""
        gc.collect()
        alive = [each for each in gc.get_objects() if isinstance(each, Greenlet) and each]
        print(f"greenlets: {len(alive)}", flush=True)

    def share_of(kind):
        return {each.name: given.pop(each.name) for each in fields(kind) if each.name in given}

    signal.signal(signal.SIGUSR1, count_greenlets)
    given = json.loads(os.environ.get("LIMITS", "{}"))
    directory.CODE_LETTERS = given.pop("code_letters", directory.CODE_LETTERS)
    store, connections = (kind(**share_of(kind)) for kind in (StoreLimits, ConnectionLimits))
    deals, tokens = (SeededByFile(Path(os.environ["SEED_FILE"]), e) for e in ("deals", "tokens"))
    environment = replace(real_environment(), chance=deals, new_token=lambda: token_from(tokens))
    sys.exit(run(environment, Limits(**given, store=store), connections))
