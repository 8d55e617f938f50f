"""The `tilehall` command."""

import sys


def main() -> None:
    # Before anything imports `socket` or `threading` for itself.
    from gevent import monkey

    monkey.patch_all()
    from games.cli.commands import run
    from games.play.runtime.limits import Limits
    from games.web.server import real_environment
    from games.web.transport.limits import ConnectionLimits

    sys.exit(run(real_environment(), Limits(), ConnectionLimits()))
