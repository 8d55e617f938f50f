"""One player's way through a title's lessons, tactics, drills and own mistakes."""

from typing import Literal
from zlib import crc32

from games import catalog
from games.core.exercise import SOLVED, Exercise, ExerciseMatch
from games.core.rating import Rating, after_round
from games.learning import lessons, practice
from games.learning.tactics import Tactic, tactics
from games.play.learning.drills import find_drill
from games.play.player import Player
from games.play.protocol import outgoing
from games.play.runtime.ratings import tactics_pool
from games.play.runtime.services import Services
from games.store.exercises import DRILL, MISTAKE, RECENT_TRIES, TASK, is_guide
from games.store.records import RatingRecord

Source = Literal["lesson", "tactic", "mistake", "review", "drill", "guide"]

DAY_S = 24 * 3600
WEEK_S = 7 * DAY_S
SOLVED_SHARE = 0.7  # of the tactics that a player gets
VARIETY = 64  # in rating points, so that equal players do not get the same ones in the same order
REPEAT_COST = 400  # the same: a tactic that was tried comes again only if no new one is that near
FADING_TRIES = 4  # a drill's outline is gone after as many successes in a row


class Learner:
    """Finds a player's exercises, and records what their tries count for."""

    def __init__(self, services: Services, player: Player, title: str) -> None:
        self._services = services
        self._player = player
        self._title = title

    @property
    def record(self) -> RatingRecord:
        return self._services.ratings.of(self._player.id, tactics_pool(self._title))

    def source_of(self, exercise_id: str) -> Source:
        if exercise_id in lessons.exercises(self._title):
            return "lesson"
        if exercise_id.startswith(MISTAKE):
            return "mistake"
        if exercise_id.startswith((DRILL, TASK)):
            return "guide" if is_guide(exercise_id) else "drill"
        # A saved tactic may be from an earlier stock.
        return "tactic" if exercise_id.startswith(f"{self._title}-") else "review"

    def find(self, exercise_id: str) -> Exercise | None:
        """A lesson's, a tactic, or one of the player's mistakes."""
        if tactic := tactics(self._title).get(exercise_id):
            return tactic.exercise(self._title)
        of_lesson = lessons.exercises(self._title).get(exercise_id)
        return of_lesson or self._services.reader.exercises.mistake(self._player.id, exercise_id)

    def rating_of(self, exercise_id: str) -> int | None:
        tactic = tactics(self._title).get(exercise_id)
        return self._services.ratings.of_tactic(tactic).shown if tactic else None

    def has_solved(self, exercise_id: str) -> bool:
        result = self._player.exercise_results.get(exercise_id)
        return bool(result and result.solved)

    def due_mistakes(self) -> list[str]:
        """Each is due after a day, and then once a week until it is solved on such a day."""

        def is_due(mistake_id: str, found_at: int) -> bool:
            if not (result := self._player.exercise_results.get(mistake_id)):
                return now >= found_at + DAY_S
            if result.tries == 1:
                return now >= max(found_at + WEEK_S, result.at + DAY_S)
            return now >= result.at + WEEK_S and not result.solved

        now = self._services.clock.wall()
        mistakes = self._services.reader.exercises.mistakes(self._player.id, self._title)
        return [each for each, found_at in mistakes if is_due(each, found_at)]

    def last_try_at(self) -> int:
        """At a lesson, a tactic or one of the title's own drills. In seconds, or 0."""
        own = (f"{self._title}-", *(DRILL + each for each in practice.drills(self._title)))
        results = self._player.exercise_results.values()
        return max((each.at for each in results if each.exercise.startswith(own)), default=0)

    def recent(self, exercise_id: str) -> str:
        result = self._player.exercise_results.get(exercise_id)
        return result.recent if result else ""

    def next_id(self, theme: str = "") -> str:
        """No chance is involved, so asking again does not skip a hard one."""
        if not theme and (due := self.due_mistakes()):
            return due[0]
        wanted = self.record.rating.beaten_with(SOLVED_SHARE)
        results, rating_of = self._player.exercise_results, self._services.ratings.of_tactic

        def misfit(tactic: Tactic) -> float:
            tries = results[tactic.id].tries if tactic.id in results else 0
            whim = crc32(f"{tactic.id} {self._player.id}".encode()) % VARIETY
            return abs(rating_of(tactic).mean - wanted) + REPEAT_COST * tries + whim

        stock = [each for each in tactics(self._title).values() if theme in ("", each.theme)]
        return min(stock, key=misfit).id if stock else ""

    def describe(self, match: ExerciseMatch) -> outgoing.Exercise:
        exercise_id, goal = match.setup.exercise, match.remaining_goal
        state = outgoing.Exercise(
            id=exercise_id,
            source=self.source_of(exercise_id),
            goal=goal.kind,
            amount=goal.amount,
            rules=goal.rules,
            outline=goal.outline,
            turns_left=match.turns_left,
            shown=match.setup.shown,
            rating=self.rating_of(exercise_id),
            is_begun=match.is_touched,
            theme=match.setup.theme or None,
        )
        if match.ending == SOLVED:
            state.verdict = "solved"
        elif match.ending:
            state.verdict, state.failure = "failed", match.ending
        if state.source == "tactic":
            state.own_rating, state.is_first_rating = self.record.shown, self.record.count == 1
            if not match.ending and self._is_rated(exercise_id, match.hinted or match.setup.shown):
                state.stake = self.record.rating.shown - self._after(exercise_id, False)[0].shown
        if drill := find_drill(catalog.TITLES[self._title], exercise_id):
            recent = self.recent(exercise_id)
            state.successes, state.tries = recent.count("1"), len(recent)
            if drill.exercise.goal.outline and not (match.ending or match.setup.shown):
                state.fade = recent[-FADING_TRIES:].count("1") / FADING_TRIES
            if drill.exercise.options.get("queue"):
                state.shuffled = DRILL + exercise_id.removeprefix(TASK)
        return state

    def count_try(
        self, exercise_id: str, is_solved: bool, is_hinted: bool
    ) -> outgoing.RatingChange | None:
        """A try has ended, or was left."""
        player, ratings, change = self._player, self._services.ratings, None
        match self.source_of(exercise_id):
            case "lesson" if is_solved:
                player.note_try(exercise_id, True)
            case "mistake" if exercise_id in self.due_mistakes():
                player.note_try(exercise_id, is_solved and not is_hinted)
            case "drill" | "guide" if not is_hinted:
                recent = (self.recent(exercise_id) + str(int(is_solved)))[-RECENT_TRIES:]
                player.note_try(exercise_id, is_solved or self.has_solved(exercise_id), recent)
            case "tactic":
                if self._is_rated(exercise_id, is_hinted):
                    own, tactics_own = self._after(exercise_id, is_solved)
                    ratings.move_tactic(tactics(self._title)[exercise_id], tactics_own)
                    change = ratings.move(player.id, tactics_pool(self._title), own)
                player.note_try(exercise_id, is_solved or self.has_solved(exercise_id))
        return change

    def _is_rated(self, tactic_id: str, is_hinted: bool) -> bool:
        is_new = tactic_id not in self._player.exercise_results
        return is_new and not is_hinted and tactic_id in tactics(self._title)

    def _after(self, tactic_id: str, is_solved: bool) -> list[Rating]:
        """The player's rating and the tactic's."""
        tactics_own = self._services.ratings.of_tactic(tactics(self._title)[tactic_id])
        return after_round([self.record.rating, tactics_own], (1, 2) if is_solved else (2, 1))
