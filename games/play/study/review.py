"""The review of one player's moves in a replay, worked out a few moves at a time."""

import msgspec
from msgspec import Raw

from games import catalog
from games.core.engine import Engine, Judgement, ReviewMethod
from games.core.playback import Moment
from games.core.recording import Cursor
from games.play.protocol.refusal import Refusal
from games.play.services import Services
from games.replay_file import Replay
from games.store.records import Batch
from games.workers.job_queue import Lane, Task
from games.workers.jobs import Job, JudgeJob, packed

MOVES_PER_JOB = 12  # so that a bot never waits long behind one
INPUTS_PER_JOB = 128  # which are played on the event loop
UNASKED_MS = 15_000  # before it rests


class ReviewedMove(Judgement):
    """A judged move, with the moment just before it."""

    inputs: int
    ms: int


class Review:
    """One review while it is worked out."""

    def __init__(
        self, services: Services, replay_id: str, replay: Replay, seat: int, owner: str
    ) -> None:
        engine = catalog.TITLES[replay.game].engine
        if not (engine and engine.review_method):
            raise Refusal("no_review", f"games of {replay.game} have no review")
        if seat >= len(replay.players):
            raise Refusal("no_review", f"seat must be between 0 and {len(replay.players) - 1}")
        if replay.inputs[1::3].count(seat) > (most := services.limits.review_moves):
            raise Refusal("no_review", f"a review takes at most {most} moves")
        self.owner = owner  # who asked first
        self.result: str | None = None  # as JSON
        self.has_failed = False
        self.is_resting = True
        self._services = services
        self._engine: Engine = engine
        self._method: ReviewMethod = engine.review_method
        self._replay_id = replay_id
        self._replay = replay
        self._seat = seat
        self._cursor = Cursor(catalog.start(replay.setup))
        self._is_rough = False
        self._asked_at = 0
        self._pending: list[tuple[Moment, Raw, int]] = []  # handed to a worker
        self._moves: list[ReviewedMove] = []

    @property
    def progress(self) -> float:
        return 3 * self._cursor.played / (len(self._replay.inputs) + 3)

    def carry_on(self) -> None:
        """Someone is waiting for it."""
        self._asked_at = self._services.clock.now()
        if self.is_resting and self.result is None:
            self._add_task()

    def save(self, batch: Batch) -> None:
        if self.result:
            batch.reviews.append((self._replay_id, self._seat, self.result))

    def _add_task(self) -> None:
        self.is_resting = False
        self._services.job_queue.add(
            Task(Lane.REVIEWS, self._prepare, list[Judgement], self._finish, self.owner)
        )

    def _prepare(self, effort: float) -> Job | None:
        if self._services.clock.now() - self._asked_at > UNASKED_MS:
            self.is_resting = True
            return None
        self._pending = self._pending or self._next_moves()
        return JudgeJob(
            self._replay.game, [(observation, key) for _, observation, key in self._pending]
        )

    def _next_moves(self) -> list[tuple[Moment, Raw, int]]:
        cursor, log = self._cursor, self._replay.inputs
        found: list[tuple[Moment, Raw, int]] = []
        for index in range(cursor.played, min(cursor.played + INPUTS_PER_JOB, len(log) // 3)):
            _, seat, key = log[3 * index : 3 * index + 3]
            if seat == self._seat and key in self._method.keys:
                observation = self._engine.observer.observe(
                    cursor.match.games[seat], cursor.match.now
                )
                self._is_rough |= self._method.is_rough(observation)
                found.append((Moment(index, cursor.next_ms(log) or 0), packed(observation), key))
            cursor.run(log, self._replay.ms, lambda: None, stop=index + 1)
            if len(found) == MOVES_PER_JOB:
                break
        return found

    def _finish(self, judgements: list[Judgement] | None) -> None:
        if judgements is None:
            self.has_failed = True
            return
        for (moment, _, _), each in zip(self._pending, judgements, strict=True):
            loss, outlook = round(each.loss, 4), round(each.outlook, 3)
            self._moves.append(
                ReviewedMove(each.code, each.best, loss, each.grade, outlook, *moment)
            )
        self._pending = []
        if self._cursor.next_ms(self._replay.inputs) is not None:
            self._add_task()
            return
        accuracy = round(self._method.accuracy(self._moves), 1)
        review = {"accuracy": accuracy, "rough": self._is_rough, "moves": self._moves}
        self.result, self.is_resting = msgspec.json.encode(review).decode(), True
        self._services.saver.mark(self)
