"""A practice game that carries on from a moment of a replay."""

from msgspec.structs import replace

from games import catalog
from games.core.playback import Playback
from games.core.recording import Moment
from games.core.setup import SetupError
from games.play.live_match import LiveMatch
from games.play.runtime.services import Services
from games.play.runtime.slots import Requester
from games.replay_file import Replay


def fork(
    services: Services,
    replay: Replay,
    moment: Moment,
    seat: int,
    requester: Requester,
) -> LiveMatch:
    """A solo game goes on exactly, by its own log. A round has only its board to go on from."""
    if seat >= len(replay.players):
        raise SetupError(f"seat must be between 0 and {len(replay.players) - 1}")
    playback = Playback(catalog.start(replay.setup), replay.inputs, replay.ms)
    with services.long_work.job(requester) as checkpoint:
        playback.seek(checkpoint, moment.ms, moment.inputs)
    game, (inputs, ms) = playback.match.games[seat], playback.moment
    if game.finished:
        raise SetupError("the game is over at that moment")

    title, rules = catalog.TITLES[replay.game], catalog.rule_set(replay.setup.rules)
    if len(replay.players) == 1 and inputs <= services.limits.fork_inputs:
        log = replay.log()[: 3 * inputs]
        setup = replace(replay.setup, practice=True, challenge="", duel="", forked=rules.is_daily)
        setup = replace(setup, inherited=(inputs, ms))
        return LiveMatch.branch(services, setup, log, ms, requester)
    if not title.practice_from:
        raise SetupError(f"a game of {title.name} cannot be carried on")
    mode, options = title.practice_from(game.view())
    variant = title.variant(mode if rules.for_rooms else rules.mode, replay.setup.board_size)
    return LiveMatch(services, title.setup(variant, services.fresh_seed(), options))
