"""A socket for passing the time in a room: a small game or a lesson, of which nothing is saved."""

from games import catalog
from games.core import keys
from games.core.exercise import SOLVED, ExerciseMatch
from games.core.setup import Setup
from games.core.title import Title
from games.learning import lessons
from games.play.hall import Hall
from games.play.learning.learner import Learner
from games.play.player import Player
from games.play.protocol import incoming as m
from games.play.protocol.outbox import Link, encode
from games.play.protocol.outgoing import Snapshot
from games.play.protocol.refusal import Refusal
from games.play.sessions.session import Session

MOST_TURNS = 5000  # before it starts again, since a game with undo remembers every one


class WarmUpSession(Session):
    """It knows nothing of the player's room or games. Only a lesson's progress is kept."""

    decoder = m.WARM_UP_DECODER

    def __init__(self, link: Link, hall: Hall, player: Player, title: Title) -> None:
        super().__init__(link, hall.services)
        self.outbox.wants_outcomes = True
        self._hall = hall
        self._player = player
        self._title = title
        self._learner = Learner(hall.services, player, title.name)
        self._links = hall.roster.presence(player, title).links  # which keep them in memory
        self._links.add(link)

    def begin(self) -> None:
        self._start(self._free_game())
        self._send_snapshot()

    def end(self) -> None:
        self._links.discard(self._link)
        self._hall.roster.check_later(self._player)

    def note_visibility(self) -> None:
        """There is no clock to stop."""

    def handle(self, message: m.Message) -> None:
        if isinstance(message, m.Key):
            self._press(message.code)
        elif isinstance(message, m.Exercise):
            self._start(self._lesson(message) if m.given(message.id) else self._free_game())
        self._send_snapshot()

    def _press(self, key: int) -> None:
        match = self._match
        if (key == keys.ENTER and match.finished) or match.games[0].turns >= MOST_TURNS:
            self._start(match.setup if match.setup.goal else self._free_game())
        elif key in self._rules.keys and match.press(0, key):
            is_solved = isinstance(match, ExerciseMatch) and match.ending == SOLVED
            if is_solved and self._hall.has_space_for(self._player):
                self._learner.count_try(match.setup.exercise, is_solved=True, is_hinted=False)

    def _free_game(self) -> Setup:
        return self._title.position_setup(self._hall.services.fresh_seed(), {})

    def _lesson(self, message: m.Exercise) -> Setup:
        if not (exercise := lessons.exercises(self._title.name).get(str(message.id))):
            raise Refusal("no_exercise", "no lesson has such an exercise")
        return self._title.exercise_setup(str(message.id), exercise)

    def _start(self, setup: Setup) -> None:
        self._match, self._rules = catalog.start(setup), catalog.rule_set(setup.rules)
        self._match.press(0, keys.ENTER)

    def _send_snapshot(self) -> None:
        match, game = self._match, self._match.games[0]
        snapshot = Snapshot(self._title.name, self._rules.mode, game.status, game.finished)
        snapshot.score = game.score
        if isinstance(match, ExerciseMatch):
            snapshot.exercise = self._learner.describe(match)
        message = encode(snapshot).plus(game.view())
        message.game = game if game.status == "playing" else None
        self.outbox.post(message)
