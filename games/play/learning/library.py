"""The stored replays: finding one, its review, and taking in a file."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from games import catalog, replay_file
from games.core.exercise import Exercise
from games.core.names import is_fit_to_show
from games.core.recording import Cursor
from games.core.setup import Setup, SetupError
from games.play.learning.review import Review
from games.play.live_match import new_match_id
from games.play.player import Player
from games.play.protocol.refusal import Refusal
from games.play.runtime.saver import NotSavedError
from games.play.runtime.services import Services
from games.play.runtime.slots import AbandonedError, Requester
from games.replay_file import EditedError, Replay, ReplayError
from games.store.records import ReplayRecord

UPLOAD_CHECK_MS = 20_000


class ReplayLibrary:
    """The stored replays. Looking one up raises `NotSavedError` if it cannot be written yet."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._reviews: dict[tuple[str, int], Review] = {}  # until they are stored
        self._uploaders: list[str] = []

    def replay(self, replay_id: str) -> Replay | None:
        self._services.saver.flush_replay(replay_id)
        return self._services.reader.replay(replay_id)

    def outline(self, replay_id: str) -> tuple[Setup, int] | None:
        """What a replay is of and how long it takes, without reading its log."""
        self._services.saver.flush_replay(replay_id)
        return self._services.reader.replay_outline(replay_id)

    def review(self, replay_id: str, seat: int, asker: str) -> str | float | None:
        """The review as JSON, or how far it has come; None if there is no such replay."""
        key = (replay_id, seat)
        if key not in self._reviews:
            if stored := self._services.reader.review(replay_id, seat):
                return stored
            if (replay := self.replay(replay_id)) is None:
                return None
            if key not in self._reviews:  # another request may have begun it meanwhile
                self._admit(key, Review(self._services, replay_id, replay, seat, asker))
        review = self._reviews[key]
        if review.has_failed:
            del self._reviews[key]
            raise Refusal("too_busy", "the computer could not think just now")
        review.carry_on()
        return review.record.text if review.record else review.progress

    def turning_point(self, exercise_id: str) -> Exercise | None:
        for review in self._reviews.values():
            if review.record and exercise_id in review.record.exercises:
                return review.record.exercises[exercise_id]
        return self._services.reader.turning_points(exercise_id.split(".")[0]).get(exercise_id)

    def written_out(self, replay: Replay, seat: int, requester: Requester) -> str:
        """One seat's game in its title's notation. Raises `SetupError`. Others run meanwhile."""
        notation, cursor = catalog.TITLES[replay.game].notation, Cursor(catalog.start(replay.setup))
        if not (notation and notation.write_game):
            raise SetupError(f"a game of {replay.game} cannot be written out")
        if seat >= len(replay.players):
            raise SetupError(f"seat must be between 0 and {len(replay.players) - 1}")
        with self._services.long_work.job(requester) as checkpoint:
            steps = cursor.steps(replay.log(), replay.ms, checkpoint)
            return notation.write_game(cursor.match.games[seat], steps, checkpoint)

    @contextmanager
    def upload_slot(self, client: str) -> Iterator[None]:
        """Held while a file is read and checked, since it is in memory meanwhile."""
        limits, uploaders = self._services.limits, self._uploaders
        if len(uploaders) >= limits.uploads or uploaders.count(client) >= limits.uploads_each:
            raise Refusal("too_busy", "too many files are being checked")
        uploaders.append(client)
        try:
            yield
        finally:
            uploaders.remove(client)

    def check_file(self, data: bytes, requester: Requester) -> Replay:
        """Raises `ReplayError` unless the file holds. Others run meanwhile."""
        clock = self._services.clock
        deadline = clock.now() + UPLOAD_CHECK_MS
        in_time = Requester(requester.id, lambda: requester.is_waiting() and clock.now() < deadline)
        try:
            with self._services.long_work.job(in_time) as checkpoint:
                replay = replay_file.verify(data, checkpoint)
        except AbandonedError:
            if not requester.is_waiting():
                raise
            raise ReplayError("too_long", "the game takes too long to check here") from None
        if not all(is_fit_to_show(each.name) for each in replay.players):
            raise EditedError("no player can have such a name")
        return replay

    def keep_file(self, replay: Replay, poster: Player) -> str:
        """Store a file that has been checked. The same file gets the same id again."""
        services = self._services
        replay_id, match_id = f"file-{replay.checksum[:16]}", new_match_id()
        length, batch = len(replay.inputs) // 3, services.saver.batch
        if not services.saver.healthy:
            raise NotSavedError
        batch.matches.append((match_id, replay.setup))
        batch.progress.append((match_id, replay.ms, replay.log()))
        batch.replays.append(
            ReplayRecord(replay_id, match_id, length, replay.ms, replay.players, True)
        )
        poster.touch()
        batch.replay_players.append((replay_id, poster.id, None))
        batch.released.append(match_id)  # so that it goes if the file was here already
        services.saver.flush_replay(replay_id)
        return replay_id

    def tidy(self) -> None:
        needs = self._services.saver.needs
        self._reviews = {k: r for k, r in self._reviews.items() if not r.record or needs(r)}

    def _admit(self, key: tuple[str, int], review: Review) -> None:
        limits = self._services.limits
        self._make_space(limits.reviews_each, lambda each: each.owner == review.owner)
        self._make_space(limits.reviews, lambda each: True)
        self._reviews[key] = review

    def _make_space(self, most: int, counts: Callable[[Review], bool]) -> None:
        """Among the unfinished reviews that count, one that was given up makes way."""
        unfinished = {key: r for key, r in self._reviews.items() if not r.record and counts(r)}
        if len(unfinished) >= most:
            given_up = (key for key, r in unfinished.items() if r.is_resting or r.has_failed)
            if (oldest := next(given_up, None)) is None:
                raise Refusal("too_busy", f"{most} reviews are under way already")
            del self._reviews[oldest]
