"""The `tilehall` command."""

import sys


def main() -> None:
    # Before anything imports `socket` or `threading` for itself.
    from gevent import monkey

    monkey.patch_all()
    from games.cli.commands import run

    sys.exit(run())
