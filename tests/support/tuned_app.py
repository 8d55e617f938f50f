"""The server with some constants changed, and a greenlet count on SIGUSR1.

`TUNE` holds assignments such as `games.web.channel.PING_EVERY_MS=50`.
"""

import gc
import importlib
import os
import signal
import sys
from pathlib import Path

from gevent import monkey

if __name__ == "__main__":
    monkey.patch_all()
    sys.path.insert(0, str(Path(__file__).parents[2]))
    import greenlet

    from games.cli import main

    def count_greenlets(*_):
        gc.collect()
        alive = [each for each in gc.get_objects() if isinstance(each, greenlet.greenlet) and each]
        print(f"greenlets: {len(alive)}", flush=True)

    signal.signal(signal.SIGUSR1, count_greenlets)
    for assignment in os.environ.get("TUNE", "").split():
        target, value = assignment.split("=")
        module_name, name = target.rsplit(".", 1)
        module = importlib.import_module(module_name)
        getattr(module, name)  # a misspelt name must fail
        setattr(
            module, name, None if value == "None" else float(value) if "." in value else int(value)
        )
    main()
