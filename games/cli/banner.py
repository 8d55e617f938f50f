"""What the host sees at start: where to play, and a QR code for the phones."""

import io
import sys
from pathlib import Path

import click
import segno

from games.web.addresses import Addresses, in_container

_LIGHT_ON_DARK, _RESET = "\x1b[97;40m", "\x1b[0m"


def announce(addresses: Addresses, folder: Path) -> None:
    lines = ["Tilehall is open.", f"  On this machine  {addresses.local}"]
    lines += [f"  On the LAN       {url}" for url in addresses.lan()]
    if addresses.public_url:
        lines.append(f"  For players      {addresses.public_url}")
    lines.append(f"  Games saved in   {folder}")
    if url := addresses.for_others():
        lines += ["", *_qr_lines(url)]
    elif in_container():
        lines.append("Set TILEHALL_PUBLIC_URL to this machine's LAN address to get a QR code.")
    click.echo("\n".join([*lines, "Press Ctrl-C to stop."]))


def _qr_lines(url: str) -> list[str]:
    picture = io.StringIO()
    has_blocks = "utf" in (sys.stdout.encoding or "").lower()
    segno.make_qr(url).terminal(picture, border=2, compact=has_blocks)
    # Its own colours, so that it also scans on a light terminal.
    return [f"  {_LIGHT_ON_DARK}{line}{_RESET}" for line in picture.getvalue().splitlines()]
