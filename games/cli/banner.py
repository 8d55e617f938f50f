"""What the host sees at start: where to play, and a QR code for the phones."""

import io
import os
import re
import sys
from datetime import datetime
from zoneinfo import available_timezones

import click
import segno

from games.web.site.addresses import in_container
from games.web.site.context import Site

_ZONE_NAME = re.compile(r"(?!UTC$)[A-Za-z][A-Za-z_/ -]*")  # and not a rule, such as CST-8
_LIGHT_ON_DARK, _RESET = "\x1b[97;40m", "\x1b[0m"


def announce(site: Site) -> None:
    addresses = site.addresses
    state = (
        "is open to those who have the password or an invitation" if site.password else "is open"
    )
    lines = [f"{site.name or 'Tilehall'} {state}.", f"  On this machine  {addresses.local}"]
    lines += [f"  On the LAN       {url}" for url in addresses.lan()]
    if addresses.public_url:
        lines.append(f"  For players      {addresses.public_url}")
    lines.append(f"  Games saved in   {site.hall.folder}")
    lines += _day_lines()
    if urls := addresses.for_others():
        lines += ["", *_qr_lines(site.invitation(urls[0]))]
    elif in_container():
        lines.append("Set TILEHALL_PUBLIC_URL to this machine's LAN address to get a QR code.")
    click.echo("\n".join([*lines, "Press Ctrl-C to stop."]))


def _day_lines() -> list[str]:
    """When the dailies change. The system takes a misspelt time zone for UTC without a word."""
    now = datetime.now().astimezone()
    offset = f"{now:%z}"
    lines = [f"  The day ends at  midnight UTC{offset[:3]}:{offset[3:]}; it is {now:%H:%M} now"]
    zone = os.environ.get("TZ", "")
    if _ZONE_NAME.fullmatch(zone) and not now.utcoffset() and zone not in available_timezones():
        lines.append(f"TZ={zone} is not a time zone that this machine knows, so it uses UTC.")
    return lines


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
