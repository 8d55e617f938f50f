"""The review of one player's moves in a replay, worked out a few moves at a time."""

from collections.abc import Callable
from typing import Any

import msgspec

from games import catalog
from games.core import keys
from games.core.exercise import Exercise
from games.core.recording import Cursor
from games.core.review import Judgement, Move, Report, Tracker, mark_undone
from games.play.protocol.refusal import Refusal
from games.play.runtime.services import Services
from games.replay_file import Replay
from games.store.records import Batch, ReviewRecord
from games.workers.job_queue import Lane, Task
from games.workers.jobs import ExamineJob, Job, JudgeJob, packed

EVENTS_PER_JOB = 128  # which are played on the event loop
UNASKED_MS = 15_000  # before it rests


class Review:
    """One review while it is worked out."""

    def __init__(
        self, services: Services, replay_id: str, replay: Replay, seat: int, owner: str
    ) -> None:
        method = catalog.TITLES[replay.game].review
        if not method:
            raise Refusal("no_review", f"games of {replay.game} have no review")
        if seat >= len(replay.players):
            raise Refusal("no_review", f"seat must be between 0 and {len(replay.players) - 1}")
        if replay.inputs[1::3].count(seat) > (most := services.limits.review_keys):
            raise Refusal("no_review", f"a review takes at most {most} keys")
        self.owner = owner  # who asked first
        self.record: ReviewRecord | None = None  # once it is done
        self.has_failed = False
        self.is_resting = True
        self._services = services
        self._method = method
        self._replay_id = replay_id
        self._replay = replay
        self._log = replay.log()
        self._seat = seat
        self._cursor = Cursor(catalog.start(replay.setup))
        self._tracker: Tracker | None = None  # from the moment at which the moves are the player's
        self._is_played_through = False
        self._asked_at = 0
        self._moves: list[Move] = []
        self._judgements: list[Judgement] = []  # which lag behind the moves by a job
        self._suspects: list[int] = []  # known once all are judged
        self._examined: dict[int, Exercise | None] = {}  # by the move's index

    @property
    def progress(self) -> float:
        judged = 3 * self._cursor.played / (len(self._log) + 3)
        examined, share = (
            len(self._examined) / (len(self._suspects) + 1),
            self._method.judging_share,
        )
        return share * judged + (1 - share) * examined

    def carry_on(self) -> None:
        """Someone is waiting for it."""
        self._asked_at = self._services.clock.now()
        if self.is_resting and self.record is None:
            self._add_next_task()

    def save(self, batch: Batch) -> None:
        if self.record:
            batch.reviews.append(self.record)

    def _add_next_task(self) -> None:
        judgement: Any = self._method.judgement_type
        if self._suspects:
            self._add_task(self._examine_job, tuple[judgement, Exercise | None], self._take_finding)
        else:
            self._add_task(self._judge_job, list[judgement], self._take_judgements)

    def _add_task(
        self, make_job: Callable[[], Job], answer_type: Any, take: Callable[[Any], None]
    ) -> None:
        def prepare(effort: float) -> Job | None:
            self.is_resting = self._services.clock.now() - self._asked_at > UNASKED_MS
            return None if self.is_resting else make_job()

        def finish(answer: Any) -> None:
            self.has_failed = answer is None
            if answer is not None:
                take(answer)

        self.is_resting = False
        task = Task(Lane.REVIEWS, prepare, answer_type, finish, self.owner)
        self._services.job_queue.add(task)

    def _judge_job(self) -> Job:
        judged = len(self._judgements)
        for _ in range(EVENTS_PER_JOB):
            if self._is_played_through or len(self._moves) >= judged + self._method.moves_per_job:
                break
            self._play_one_event()
        return JudgeJob(self._replay.game, [packed(each) for each in self._moves[judged:]])

    def _play_one_event(self) -> None:
        cursor, index = self._cursor, self._cursor.played
        if not self._tracker:
            inputs, ms = self._replay.setup.inherited or (0, 0)
            if not cursor.step(self._log, min(ms, self._replay.ms), stop=inputs):
                cursor.match.advance(min(ms, cursor.next_ms(self._log) or 0, self._replay.ms))
                self._tracker = self._method.make_tracker(cursor.match, self._seat, cursor.moment)
            return
        if not cursor.step(self._log, self._replay.ms):
            self._is_played_through = True
            return
        is_own_key = cursor.played > index and self._log[3 * index + 1] == self._seat
        key = self._log[3 * index + 2] & keys.KEY_BITS if is_own_key else None
        if move := self._tracker.after_event(cursor.moment, key):
            self._moves.append(move)

    def _take_judgements(self, judgements: list[Judgement]) -> None:
        for move, each in zip(self._moves[len(self._judgements) :], judgements, strict=True):
            each.number, (each.inputs, each.ms) = move.number, move.moment
        self._judgements += judgements
        if self._is_played_through and self._tracker:
            mark_undone(self._judgements, self._cursor.match.games[self._seat].turns)
            self._cursor.match.advance(self._replay.ms)
            self._suspects = self._tracker.suspects(self._judgements)
            self._go_on_examining()
        else:
            self._add_next_task()

    def _examine_job(self) -> Job:
        index = self._suspects[len(self._examined)]
        move, judgement = self._moves[index], self._judgements[index]
        return ExamineJob(self._replay.game, packed(move), packed(judgement))

    def _take_finding(self, finding: tuple[Judgement, Exercise | None]) -> None:
        index = self._suspects[len(self._examined)]
        self._judgements[index], self._examined[index] = finding
        self._go_on_examining()

    def _go_on_examining(self) -> None:
        assert self._tracker
        if len(self._examined) < len(self._suspects):
            self._add_next_task()
        else:
            exercises = {index: each for index, each in self._examined.items() if each}
            self._keep(self._tracker.report(self._judgements, [*exercises]), exercises)

    def _keep(self, report: Report, exercises: dict[int, Exercise]) -> None:
        by_id = {}
        for index in report.moments:
            report.moves[index].exercise = exercise_id = f"{self._replay_id}.{self._seat}.{index}"
            by_id[exercise_id] = exercises[index]
        shows_skill = bool(report.moves) and not self._cursor.match.had_help
        self.record = ReviewRecord(
            replay=self._replay_id,
            seat=self._seat,
            text=msgspec.json.encode(report).decode(),
            version=report.version,
            exercises=by_id,
            accuracy=report.accuracy if shows_skill else None,
            habits={report.habit: 1} if report.habit else {},
            at=int(self._services.clock.wall()),
        )
        self.is_resting = True
        self._services.saver.mark(self)
