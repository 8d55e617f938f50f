"""A socket on a replay: the client names a moment, and gets every game as it was then."""

from games import catalog
from games.core.match import AnyMatch
from games.core.performance import performance_of
from games.core.playback import Playback
from games.core.ranking import BY_MOVES, BY_TIME
from games.core.recording import LogError
from games.core.setup import SetupError
from games.play.hall import Hall
from games.play.learning.hints import Hinter, Position
from games.play.protocol import incoming as m
from games.play.protocol.outbox import Link, encode
from games.play.protocol.outgoing import Frame, ReplaySeat, WithView
from games.play.protocol.refusal import Refusal
from games.play.runtime.saver import NotSavedError
from games.play.sessions.session import Session
from games.replay_file import Replay
from games.store.sql import UnreadableError


def find_replay(hall: Hall, replay_id: str, viewer: str) -> Replay:
    try:
        replay = hall.library.replay(replay_id)
    except (UnreadableError, SetupError):
        raise Refusal("no_replay", "the replay is unreadable") from None
    except NotSavedError:
        raise Refusal("not_saved", "the replay is not saved yet, because saving fails") from None
    if replay is None:
        raise Refusal("no_replay", "there is no such replay")
    if not hall.duels.may_show(replay.setup, viewer):
        raise Refusal("no_replay", "the replay is hidden until its duel has ended")
    return replay


class ReplaySession(Session):
    """The session of a socket on a replay."""

    decoder = m.REPLAY_DECODER

    def __init__(self, link: Link, hall: Hall, replay_id: str, viewer: str) -> None:
        super().__init__(link, hall.services)
        self._hall = hall
        self._replay_id = replay_id
        self._viewer = viewer
        self._hinter: Hinter | None = None

    def begin(self) -> None:
        replay = find_replay(self._hall, self._replay_id, self._viewer)
        try:
            self._playback = Playback(catalog.start(replay.setup), replay.inputs, replay.ms)
        except SetupError:
            raise Refusal("no_replay", "the replay is unreadable") from None
        self._names = [player.name for player in replay.players]
        self._hinter = Hinter(self._hall.services, catalog.TITLES[replay.game], self.requester.id)
        self._move(m.Seek(ms=0))

    def handle(self, message: m.Message) -> None:
        if isinstance(message, m.Step | m.Hint) and message.seat >= len(self._names):
            raise Refusal("bad_message", f"seat must be between 0 and {len(self._names) - 1}")
        if isinstance(message, m.Seek | m.Step):
            self._move(message)
        elif isinstance(message, m.Hint) and self._hinter:
            position = self._position(message.seat)
            self._hinter.check(position)
            self._hinter.ask(lambda: position, self.answer_later(message))

    def note_visibility(self) -> None:
        """The page keeps the time, so nothing runs on unseen."""

    def end(self) -> None:
        if self._hinter:
            self._hinter.stop()
            # A closed socket is in a reference cycle, and megabytes must not wait for a collection.
            del self._playback

    def _position(self, seat: int) -> Position:
        inputs, ms = self._playback.moment
        return Position(self._playback.match.games[seat], ms, inputs)

    def _move(self, message: m.Seek | m.Step) -> None:
        playback = self._playback
        if self._hinter:
            self._hinter.stop()  # what it thinks about is no longer shown
        try:
            with self._hall.services.long_work.job(self.requester) as checkpoint:
                if isinstance(message, m.Step):
                    playback.step(checkpoint, message.seat, message.forward)
                else:
                    playback.seek(checkpoint, m.given(message.ms), m.given(message.inputs))
        except LogError:
            raise Refusal("no_replay", "the replay is unreadable") from None
        match = playback.match
        players = [
            WithView(
                ReplaySeat(
                    name, game.status, game.score, match.places[seat], _figures(match, seat)
                ),
                game.view(),
            )
            for seat, (name, game) in enumerate(zip(self._names, match.games, strict=True))
        ]
        self.outbox.post(encode(Frame(match.now, playback.moment.inputs, players)))


def _figures(match: AnyMatch, seat: int) -> list[tuple[str, int]]:
    rules, result = catalog.rule_set(match.setup.rules), performance_of(match, seat)
    if rules.has_attack:
        figures = match.figures(seat)
        names = dict.fromkeys([rules.figures[0], "sent"])
        return [(name, getattr(figures, name)) for name in names]
    if rules.ranking is BY_TIME:
        return [("ms", result.ms), ("lines", result.progress)]
    return [("moves", result.turns)] if rules.ranking is BY_MOVES else [("score", result.score)]
