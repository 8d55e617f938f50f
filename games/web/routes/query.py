"""Reading what a request asks for, with a clear answer to nonsense."""

import re
from collections.abc import Callable
from datetime import date
from typing import TypeVar
from urllib.parse import parse_qs

import msgspec
from flask import abort, request

from games import catalog
from games.core.rule_set import Variant
from games.core.setup import Options, SetupError
from games.core.title import Title
from games.store.reader import Reader
from games.store.sql import UnreadableError
from games.web.site import identity, words
from games.web.site.context import site
from games.web.site.i18n import gettext as _

T = TypeVar("T")

USUAL_SIZE = "4"  # the default, which a script may send for any game
MAX_SEED_BYTES = 600  # escaped as JSON, it must still fit into one message


def title_named(name: str) -> Title:
    if name not in catalog.TITLES:
        abort(404, _("The game must be one of: %(games)s.") % {"games": ", ".join(catalog.TITLES)})
    return catalog.TITLES[name]


def asked_mode(title: Title, name: str | None, status: int = 400) -> str | None:
    modes = list(title.modes)
    if name is not None and name not in modes:
        abort(status, _("The mode must be one of: %(modes)s.") % {"modes": ", ".join(modes)})
    return name


def asked_size(title: Title) -> int | None:
    text = request.args.get("size")
    if text is None or (text == USUAL_SIZE and not title.sizes):
        return None
    if not title.sizes:
        abort(400, _("This game has only one size."))
    if text not in map(str, title.sizes):
        limits = {"low": title.sizes[0], "high": title.sizes[-1]}
        abort(400, _("The size must be between %(low)s and %(high)s.") % limits)
    return int(text)


def asked_variant(title: Title, mode: str | None, status: int = 400) -> Variant:
    try:
        return title.variant(asked_mode(title, mode, status), asked_size(title))
    except SetupError:
        abort(400, _("This game has only one size."))


def asked_seed() -> str | None:
    seed = request.args.get("seed")
    if seed is not None and len(seed.encode()) > MAX_SEED_BYTES:
        abort(400, _("The seed in this link is too long."))
    return seed


def asked_count(name: str) -> int | None:
    text = request.args.get(name)
    if text is not None and not (text.isascii() and text.isdigit() and len(text) <= 15):
        abort(400, _("%(name)s must be a whole number.") % {"name": name})
    return None if text is None else int(text)


def asked_fork() -> dict[str, str | int] | None:
    """The moment of a replay that a game should carry on from."""
    replay_id = request.args.get("replay")
    if replay_id is None:
        return None
    replay_by(site().hall.library.outline, replay_id)
    return {"replay": replay_id} | {
        name: asked_count(name) or 0 for name in ("inputs", "ms", "seat")
    }


def asked_text(title: Title) -> str | None:
    """The position that a link holds, in its title's notation."""
    name = title.notation.name if title.notation else ""
    if name not in request.args or b"%40" in request.query_string:
        return request.args.get(name)
    # Its @ is not encoded, so neither is a + of its own.
    fields = parse_qs(request.query_string.decode(errors="replace").replace("+", "%2B"))
    return fields.get(name, [""])[0]


def asked_page() -> int:
    return 1 if (page := asked_count("page")) is None else page


def asked_position(title: Title) -> Options | None:
    """The same, as practice fields."""
    if (text := asked_text(title)) is None:
        return None
    try:
        return catalog.checked_position(title, text, asked_page())[0]
    except SetupError as error:
        abort(400, words.position_problem(error))


def asked_day() -> str | None:
    """The day of a leaderboard, or None for all time."""
    period = request.args.get("period", "all")
    if period not in ("all", "today"):
        abort(400, _("The period must be all or today."))
    if (day := request.args.get("day")) is None:
        return site().hall.services.today if period == "today" else None
    try:
        return date.fromisoformat(day).isoformat()
    except ValueError:
        abort(400, _("The day must look like 2030-01-31."))


def asked_month() -> str:
    month = request.args.get("month", site().hall.services.today[:7])
    if not re.fullmatch(r"[1-9][0-9]{3}-(0[1-9]|1[0-2])", month):
        abort(400, _("The month must look like 2030-01."))
    return month


def page_root() -> str:
    """The address that the visitor sees. A proxy may have ended TLS without saying so."""
    root = request.url_root.rstrip("/")
    return _over_https(root) if (request.origin or "").startswith("https:") else root


def addresses_for_others() -> list[str]:
    return site().addresses.for_others(page_root())


def asked_address() -> str | None:
    """The address that a page wants to give out, if that is one of this server's."""
    known, asked = addresses_for_others(), request.args.get("at")
    return asked if asked in (*known, *map(_over_https, known)) else None


def _over_https(url: str) -> str:
    return url.replace("http:", "https:", 1) if url.startswith("http:") else url


def body(shape: type[T]) -> T:
    try:
        return msgspec.json.decode(request.get_data(), type=shape)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        abort(400, str(error))


def stored(question: Callable[[Reader, str], T]) -> T:
    """Ask the database about the visitor, whose id the question gets. Others run meanwhile."""
    player = identity.visitor().id
    return site().hall.threaded_reader.query(player, lambda reader: question(reader, player))


def replay_by(find: Callable[[str], T | None], replay_id: str) -> T:
    hall = site().hall
    try:
        outline = hall.library.outline(replay_id)
        if (
            outline
            and outline[0].duel
            and not hall.duels.may_show(outline[0], identity.visitor().id)
        ):
            abort(403, _("This replay is hidden until its duel has ended."))
        found = find(replay_id)
    except (UnreadableError, SetupError):
        abort(404, _("This replay cannot be played."))
    if found is None:
        abort(404, _("There is no such replay. Old ones are cleared out in time."))
    return found
