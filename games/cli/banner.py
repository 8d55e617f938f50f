"""What the host sees at start: where to play, and a QR code for the phones."""

import io
import sys
from pathlib import Path

import click
import segno

from games.web.site.addresses import Addresses, in_container

_LIGHT_ON_DARK, _RESET = "\x1b[97;40m", "\x1b[0m"


def announce(addresses: Addresses, folder: Path) -> None:
    lines = ["Tilehall is open.", f"  On this machine  {addresses.local}"]
    lines += [f"  On the LAN       {url}" for url in addresses.lan()]
    if addresses.public_url:
        lines.append(f"  For players      {addresses.public_url}")
    lines.append(f"  Games saved in   {folder}")
    if urls := addresses.for_others():
        lines += ["", *_qr_lines(urls[0])]
    elif in_container():
        lines.append("Set TILEHALL_PUBLIC_URL to this machine's LAN address to get a QR code.")
    click.echo("\n".join([*lines, "Press Ctrl-C to stop."]))


def _qr_lines(url: str) -> list[str]:
    picture = io.StringIO()
    segno.make_qr(url).terminal(picture, border=2, compact=True)
    try:
        picture.getvalue().encode(sys.stdout.encoding or "ascii")
    except UnicodeEncodeError:
        return ["This terminal cannot draw the QR code. Every room's page has one."]
    # Its own colours let it scan on a light terminal too, but Windows may print their codes.
    line = "  {}" if sys.platform == "win32" else f"  {_LIGHT_ON_DARK}{{}}{_RESET}"
    return [line.format(each) for each in picture.getvalue().splitlines()]
