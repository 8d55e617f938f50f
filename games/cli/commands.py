"""The flags and subcommands."""

import io
import logging
import os
import re
import sys
import time
from pathlib import Path
from urllib.parse import urlsplit

import click
import platformdirs

from games import __version__, catalog, replay_file
from games.cli.banner import announce, qr_lines
from games.core.names import BadNameError, clean_name
from games.core.ranking import BY_MOVES
from games.core.setup import SetupError
from games.play.runtime.limits import Limits
from games.play.runtime.services import Environment
from games.store import database, owners
from games.store.backup import back_up
from games.store.last_run import last_run
from games.store.leaderboards import Leaderboard, remove_entries
from games.store.moderation import ListedPlayer, ModerationQueries
from games.store.records import day_of
from games.store.ways_back import new_link_code
from games.web.server import ServerError, ServerOptions, serve
from games.web.site.password import BadPasswordError, clean_password
from games.web.transport.limits import ConnectionLimits

LONGEST_HALL_NAME = 40
_PUBLIC_URL = re.compile(
    r"https?://([a-z0-9._-]+|\[[0-9a-f:.]+\])(:\d{1,5})?(/[\w.~-]+)*", re.I | re.A
)


def _check_public_url(
    context: click.Context, option: click.Parameter, url: str | None
) -> str | None:
    if not url:
        return None
    url = url.rstrip("/")
    found = _PUBLIC_URL.fullmatch(url)
    if not found or int((found[2] or ":0")[1:]) > 65535:
        raise click.BadParameter("it must look like http://192.168.1.5:2048 or https://host/path")
    return urlsplit(url).geturl()


def _check_name(context: click.Context, option: click.Parameter, name: str | None) -> str | None:
    try:
        return clean_name(name, LONGEST_HALL_NAME) if name else None
    except BadNameError as error:
        raise click.BadParameter(str(error)) from None


def _password(given: str | None) -> str | None:
    """A password that cannot be had stops the start, or the server would be open by mistake."""
    if not (file := os.environ.get("TILEHALL_PASSWORD_FILE")):
        return None if given is None else clean_password(given)
    if given is not None:
        raise BadPasswordError("give either a password or TILEHALL_PASSWORD_FILE, not both")
    try:
        return clean_password(Path(file).read_text("utf-8-sig"))
    except OSError as error:
        raise BadPasswordError(f"cannot read the password in {file}: {error.strerror}") from None
    except UnicodeError:
        raise BadPasswordError(f"cannot read the password in {file}: save it as UTF-8") from None


class _PortOption(click.Option):
    """The port, which passes over the URL that Kubernetes puts into TILEHALL_PORT."""

    def resolve_envvar_value(self, context: click.Context) -> str | None:
        values = (os.environ.get(name) for name in self.envvar or ())
        return next((each for each in values if each and "://" not in each), None)


def _data_option(function: click.decorators.FC) -> click.decorators.FC:
    return click.option(
        "--data",
        type=click.Path(file_okay=False, path_type=Path),
        envvar="TILEHALL_DATA",
        show_envvar=True,
        help="Where games are saved.  [default: the user's data folder]",
    )(function)


def _folder(given: Path | None) -> Path:
    """`--data` may come before a subcommand or after it."""
    root = click.get_current_context().find_root()
    if root.get_parameter_source("data") == click.core.ParameterSource.COMMANDLINE:
        given = root.params["data"]
    folder = (given or platformdirs.user_data_path("tilehall", appauthor=False)).expanduser()
    database.check_for_leftovers(folder)
    return folder


@click.group(invoke_without_command=True)
@click.option(
    "--host",
    default="",
    envvar="TILEHALL_HOST",
    show_envvar=True,
    help="The address to listen on.  [default: every interface]",
)
@click.option(
    "--port",
    cls=_PortOption,
    type=click.IntRange(0, 65535),
    default=2048,
    envvar=["TILEHALL_PORT", "PORT"],
    show_envvar=True,
    show_default=True,
    help="The port to listen on; 0 takes any free one.",
)
@_data_option
@click.option(
    "--public-url",
    envvar="TILEHALL_PUBLIC_URL",
    show_envvar=True,
    callback=_check_public_url,
    help="The address that players type, behind Docker or a proxy.",
)
@click.option(
    "--name",
    envvar="TILEHALL_NAME",
    show_envvar=True,
    callback=_check_name,
    help="The hall's own name, for its pages, the big screen and links.",
)
@click.option(
    "--password",
    envvar="TILEHALL_PASSWORD",
    show_envvar=True,
    help="Makes the server private. TILEHALL_PASSWORD_FILE may name a file that holds it.",
)
@click.option(
    "--no-password",
    is_flag=True,
    envvar="TILEHALL_NO_PASSWORD",
    show_envvar=True,
    help="Opens a hall that last ran with a password.",
)
@click.version_option(__version__, message="Tilehall %(version)s")
@click.pass_context
def tilehall(
    context: click.Context,
    host: str,
    port: int,
    data: Path | None,
    public_url: str | None,
    name: str | None,
    password: str | None,
    no_password: bool,
) -> None:
    """Serve 2048 and Tetris to this machine and its LAN."""
    if context.invoked_subcommand is None:
        logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", level=logging.INFO)
        if (password := _password(password)) and no_password:
            raise BadPasswordError("give either a password or --no-password, not both")
        options = ServerOptions(host, port, _folder(data), public_url, name, password, no_password)
        serve(options, announce, *context.obj)


@tilehall.command()
@click.argument("file", type=click.File("rb"))
@click.option(
    "--seconds",
    type=click.FloatRange(0),
    default=15,
    show_default=True,
    help="How long to try before giving up.",
)
def verify(file: io.BufferedReader, seconds: float) -> None:
    """Play a downloaded replay again, and check what it claims."""
    deadline = time.monotonic() + seconds

    def keep_time() -> None:
        if time.monotonic() > deadline:
            raise click.ClickException(
                f"the game is too long to check in {seconds:g} s: allow more with --seconds"
            )

    replay, match = replay_file.verify_and_play(file.read(replay_file.MAX_BYTES + 1), keep_time)
    kind = "practice" if match.is_practice or match.had_help else "game"
    click.echo(
        f"Verified {replay.game} {replay.mode} {kind}: score {replay.score} in {replay.ms} ms"
    )
    for player in replay.players:
        place = f", place {player.place}" if player.place else ""
        click.echo(f"  {player.name!r}: {player.status}, score {player.score}{place}")


@tilehall.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@_data_option
def backup(file: Path, data: Path | None) -> None:
    """Copy every game and score into a new file. The server may be running."""
    back_up(_folder(data), file)
    click.echo(f"Backed up to {file}.")


@tilehall.command()
@click.option("--revoke", is_flag=True, help="First take the role from every browser that has it.")
@_data_option
def owner(revoke: bool, data: Path | None) -> None:
    """Print a link that makes one browser the owner's. The server may be running."""
    with database.existing(_folder(data)) as db:
        if revoke:
            owners.revoke_all(db)
        key = owners.new_link_key(db, time.time())
        click.echo(f"{last_run(db).address}/owner/claim?key={key}")
    click.echo(
        "Whoever uses it is let in, and is the owner. It works once, within a day.", err=True
    )


@tilehall.group()
def players() -> None:
    """List the players, or help one back in. The server may be running."""


def _player_line(player: ListedPlayer) -> str:
    visited = day_of(player.visited) if player.visited else "unknown"
    return f"{player.handle}  {player.games:>5} games  last visit {visited:10}  {player.name}"


@players.command("list")
@_data_option
def list_players(data: Path | None) -> None:
    """Print each player's handle, games, last visit and name."""
    with database.existing(_folder(data)) as db:
        click.echo(
            "\n".join(map(_player_line, ModerationQueries(db).players(most=-1))) or "Nobody."
        )


@players.command("link")
@click.argument("name", nargs=-1, required=True)
@_data_option
def link_player(name: tuple[str, ...], data: Path | None) -> None:
    """Print a link that makes a browser the player with this name or handle."""
    with database.existing(_folder(data)) as db:
        queries, text, last = ModerationQueries(db), " ".join(name), last_run(db)
        by_handle = queries.player_with(text)
        if not (found := [by_handle] if by_handle else queries.players_named(text)):
            raise click.ClickException(f"nobody is called {text!r}: see players list")
        if len(found) > 1:
            lines = "\n".join(map(_player_line, found))
            raise click.ClickException(f"several are called {text!r}, so give a handle:\n{lines}")
        code = new_link_code(db, found[0].id, time.time())
    click.echo(url := f"{last.players_address or last.address}/me#code={code}")
    click.echo("\n".join(qr_lines(url)), err=True)
    needs = " They need the password too." if last.password_hash else ""
    click.echo(
        f"Whoever uses it becomes {found[0].name!r}. It works once, within a day.{needs}", err=True
    )


@tilehall.group()
def scores() -> None:
    """List or remove leaderboard entries. The server may be running."""


@scores.command("list")
@click.argument("game", type=click.Choice(list(catalog.TITLES)))
@click.argument("mode", required=False)
@click.option("--size", type=int, help="The size of a 2048 board.")
@click.option("--today", is_flag=True, help="Today's board, not the all-time one.")
@_data_option
def list_scores(
    game: str, mode: str | None, size: int | None, today: bool, data: Path | None
) -> None:
    """Print a leaderboard, with the replay id of each entry."""
    variant = catalog.TITLES[game].variant(mode, size)
    with database.existing(_folder(data)) as db:
        day = day_of(time.time())
        rows = Leaderboard(db, variant, day if today else None, day).top()
    for each in rows:
        figures = f"{each.score:>9} {each.ms / 1000:>9.2f} s"
        if variant.rules.ranking is BY_MOVES:
            figures += f" {each.turns:>4} moves, {'solved  ' if each.won else 'unsolved'}"
        name = f"{each.name} (playing)" if each.is_unfinished else each.name
        click.echo(f"{each.replay or each.open_match:20} {figures}  {name}")
    if not rows:
        click.echo("No entries.")


@scores.command("remove")
@click.argument("replay_ids", nargs=-1, required=True)
@_data_option
def remove_scores(replay_ids: tuple[str, ...], data: Path | None) -> None:
    """Remove the entries that have these replay ids: all of them, or none."""
    with database.existing(_folder(data)) as db:
        if unknown := remove_entries(db, replay_ids):
            raise click.ClickException(
                f"no leaderboard entry has the replay id {unknown[0]!r}, so none was removed"
            )
    click.echo(f"Removed {', '.join(replay_ids)}.")


def run(environment: Environment, limits: Limits, connection_limits: ConnectionLimits) -> int:
    """Run the command line. Whatever is wrong with it gets one line."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # names, on a console without Unicode
    try:
        given = (environment, limits, connection_limits)
        return int(tilehall.main(prog_name="tilehall", standalone_mode=False, obj=given) or 0)
    except click.ClickException as error:
        problem, status = error.format_message(), error.exit_code
    except (
        BadPasswordError,
        ServerError,
        SetupError,
        database.StoreError,
        replay_file.ReplayError,
    ) as error:
        problem, status = str(error), 1
    except click.Abort:
        return 130
    click.echo(f"tilehall: {problem}", err=True)
    return status
