"""A socket on a replay: the client names a time, and gets every board as it was then."""

from games import catalog
from games.core.recording import LogError, Playback
from games.core.setup import SetupError
from games.play.hall import Hall
from games.play.protocol import incoming
from games.play.protocol.outbox import Link, encode
from games.play.protocol.outgoing import Contender, Frame, WithView
from games.play.protocol.refusal import Refusal
from games.play.saver import NotSavedError
from games.play.sessions.conversation import Conversation
from games.store.reader import UnreadableError


class ReplaySession(Conversation):
    decoder = incoming.REPLAY_DECODER

    def __init__(self, link: Link, hall: Hall, replay_id: str) -> None:
        super().__init__(link, hall.services)
        self._hall = hall
        self._replay_id = replay_id

    def begin(self) -> None:
        try:
            replay = self._hall.replay(self._replay_id)
            if replay is None:
                raise Refusal("no_replay", "there is no such replay")
            match = catalog.start(replay.setup)
        except (UnreadableError, SetupError):
            raise Refusal("no_replay", "the replay is unreadable") from None
        except NotSavedError:
            raise Refusal(
                "not_saved", "the replay is not saved yet, because saving fails"
            ) from None
        self._playback = Playback(match, replay.inputs)
        self._names = [player.name for player in replay.players]
        self._length = replay.ms
        self._show(0)

    def handle(self, message: incoming.Message) -> None:
        if isinstance(message, incoming.Seek):
            self._show(min(message.ms, self._length))

    def note_attention(self) -> None:
        """The page keeps the time, so nothing runs on unseen."""

    def end(self) -> None:
        """It holds nothing that others can see."""

    def _show(self, ms: int) -> None:
        try:
            with self._hall.services.long_work.job(self._link.is_open) as breathe:
                match = self._playback.seek(ms, breathe)
        except LogError:
            raise Refusal("no_replay", "the replay is unreadable") from None
        players = [
            WithView(Contender(name, game.status, game.score, place), game.view())
            for name, game, place in zip(self._names, match.games, match.places, strict=True)
        ]
        self.outbox.post(encode(Frame(ms, players)))
