"""What the message `exercise` asks for, as a setup."""

from msgspec import UNSET
from msgspec.structs import replace

from games import catalog
from games.core.setup import Setup
from games.core.title import Title
from games.learning import practice
from games.play.learning.drills import Deal, find_drill, task_id
from games.play.learning.learner import Learner
from games.play.learning.library import ReplayLibrary
from games.play.player import Player
from games.play.protocol import incoming
from games.play.protocol.refusal import Refusal
from games.play.runtime.services import Services
from games.play.runtime.slots import Requester
from games.play.solo.solo import Solo
from games.store.exercises import DRILL


class ExerciseChooser:
    """For one player at one title."""

    def __init__(
        self, services: Services, library: ReplayLibrary, player: Player, title: Title
    ) -> None:
        self._services = services
        self._library = library
        self._player = player
        self._title = title

    def setup(self, message: incoming.Exercise, solo: Solo, requester: Requester) -> Setup:
        """The open one's id means its own deal again, which is what Show me needs."""
        if (
            message.id
            and message.id == (current := solo.live.match.setup).exercise
            and current.goal
        ):
            return replace(current, shown=message.shown)
        exercise_id, services = self._id(message, solo), self._services
        if drill := find_drill(self._title, exercise_id):
            exercise = Deal(services, exercise_id, drill, requester.id).wait(requester)
        else:
            found = (Learner(services, self._player, e).find(exercise_id) for e in catalog.TITLES)
            if not (known := next(filter(None, found), self._library.turning_point(exercise_id))):
                raise Refusal("no_exercise", "there is no such exercise")
            exercise = known
        self._check_game(exercise.game)
        setup = self._title.exercise_setup(exercise_id, exercise)
        return replace(setup, theme=incoming.given(message.theme) or "", shown=message.shown)

    def _id(self, message: incoming.Exercise, solo: Solo) -> str:
        wishes = (message.id, message.theme, message.drill, message.fumen)
        if sum(each is not UNSET for each in wishes) > 1:
            raise Refusal("bad_message", "give only one of id, theme, drill and fumen")
        if message.id is not UNSET:
            return message.id
        if message.fumen is not UNSET:
            return task_id(self._title, message.fumen, message.page)
        if message.drill is not UNSET:
            games = (each for each in catalog.TITLES if message.drill in practice.drills(each))
            self._check_game(next(games, None), Refusal("no_drill", "there is no such drill"))
            return DRILL + message.drill
        if message.theme is not UNSET:
            games = (each for each in catalog.TITLES if message.theme in practice.themes(each))
            self._check_game(next(games, None), Refusal("no_theme", "there is no such theme"))
        solo.leave()  # first, because a miss bears on what comes next
        return Learner(self._services, self._player, self._title.name).next_id(message.theme or "")

    def _check_game(self, game: str | None, if_none: Refusal | None = None) -> None:
        if if_none and not game:
            raise if_none
        if game != self._title.name:
            raise Refusal("wrong_game", f"that exercise is of {game}", game=game)
