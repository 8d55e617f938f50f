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
    if not site.hall.services.reader.moderation.has_owner():
        lines.append(
            f"To become its owner, who can help a locked-out player, run: {_command('owner')}"
        )
    if site.former_address:
        lines += [
            f"The address has changed from {site.former_address}.",
            "Browsers know a player by the address, so everyone is a stranger at the new one.",
            'Nothing is lost: they come back by "Played here before?" in the hall, or by a link.',
            f"For that link, run: {_command('players link NAME')}",
        ]
    if urls := addresses.for_others():
        lines += ["", *qr_lines(site.invitation(urls[0]))]
        if site.password:
            lines.append("For two days, that QR code lets in whoever sees it.")
    elif in_container():
        lines.append("Set TILEHALL_PUBLIC_URL to this machine's LAN address to get a QR code.")
    click.echo("\n".join([*lines, "Press Ctrl-C to stop."]))


def _command(words: str) -> str:
    """As the host can type it, with this server's folder."""
    if in_container():
        return f"docker compose exec tilehall python app.py {words}"
    is_installed = not sys.argv[0].endswith(".py")
    clone = r".venv\Scripts\python app.py" if sys.platform == "win32" else "scripts/run"
    folder = click.get_current_context().params["data"]
    return f"{'tilehall' if is_installed else clone} {words}" + (
        f' --data "{folder}"' if folder else ""
    )


def _day_lines() -> list[str]:
    """When the dailies change. The system takes a misspelt time zone for UTC without a word."""
    now = datetime.now().astimezone()
    offset = f"{now:%z}"
    lines = [f"  The day ends at  midnight UTC{offset[:3]}:{offset[3:]}; it is {now:%H:%M} now"]
    zone = os.environ.get("TZ", "")
    if _ZONE_NAME.fullmatch(zone) and not now.utcoffset() and zone not in available_timezones():
        lines.append(f"TZ={zone} is not a time zone that this machine knows, so it uses UTC.")
    return lines


def qr_lines(url: str) -> list[str]:
    picture = io.StringIO()
    segno.make_qr(url).terminal(picture, border=2, compact=True)
    try:
        picture.getvalue().encode(sys.stdout.encoding or "ascii")
    except UnicodeEncodeError:
        return ["This terminal cannot draw the QR code. Every room's page has one."]
    # Its own colours let it scan on a light terminal too, but Windows may print their codes.
    line = "  {}" if sys.platform == "win32" else f"  {_LIGHT_ON_DARK}{{}}{_RESET}"
    return [line.format(each) for each in picture.getvalue().splitlines()]
