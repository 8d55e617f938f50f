"""Finds one player's slides in a match, and what the boards themselves say of the game."""

from itertools import groupby

from games.core.match import AnyMatch
from games.core.recording import Moment
from games.core.review import Remark, Report, nearest_level
from games.twenty48.board import DIRECTIONS
from games.twenty48.game import Twenty48
from games.twenty48.review.moves import JudgedSlide, PlayedSlide
from games.twenty48.review.reasons import is_cornered
from games.twenty48.solver.network import Network
from games.twenty48.solver.observation import Twenty48Observer

LEVEL_ACCURACIES = (32, 45, 62, 92, 98, 100)  # on the usual board
LEAST_WATCHED_POWER = 6  # a corner is worth keeping from a 64 on
SHORTEST_ABSENCE = 3  # moves out of the corner that are worth a word
PRAISED_SHARE = 0.9
FEWEST_PRAISED_MOVES = 30


class Twenty48Tracker:
    """Follows one seat of 2048."""

    def __init__(self, match: AnyMatch, seat: int, start: Moment) -> None:
        self._game: Twenty48 = match.games[seat]
        self._observer = Twenty48Observer()
        self._seen = self._observer.observe(self._game, start.ms)
        self._is_rough = False
        self._cornered: list[bool | None] = []  # after each move; None while all tiles are small

    def after_event(self, moment: Moment, key: int | None) -> PlayedSlide | None:
        if key is None:
            return None
        game, before = self._game, self._seen
        self._seen = self._observer.observe(game, moment.ms)
        if key not in DIRECTIONS:
            return None
        self._is_rough |= before.is_puzzle or not Network.knows(before)
        is_watched = max(game.cells) >= LEAST_WATCHED_POWER and not before.is_puzzle
        self._cornered.append(is_cornered(game.cells, game.size) if is_watched else None)
        just_before = Moment(moment.inputs - 1, moment.ms)
        return PlayedSlide(game.moves, just_before, before, key, game.cells)

    def complete(self, report: Report) -> None:
        report.rough = self._is_rough
        if not self._is_rough:
            report.level = nearest_level(report.accuracy, LEVEL_ACCURACIES)
        watched = [
            (index, is_in)
            for index, is_in in enumerate(self._cornered)
            if is_in is not None and not report.moves[index].undone
        ]
        kept = sum(is_in for _, is_in in watched)
        if kept >= max(PRAISED_SHARE * len(watched), FEWEST_PRAISED_MOVES):
            report.summary[0] = Remark("kept_corner", {"percent": 100 * kept // len(watched)})
        report.notes = [*_longest_absence(report, watched), *_worst_luck(report)]


def _longest_absence(report: Report, watched: list[tuple[int, bool]]) -> list[Remark]:
    """The longest time for which the largest tile was out of a corner that it had been in."""
    runs = [(is_in, [*run]) for is_in, run in groupby(watched, lambda each: each[1])]
    if len(runs) == 1 and not runs[0][0] and len(watched) >= SHORTEST_ABSENCE:
        return [Remark("no_corner")]
    longest = max((run for is_in, run in runs[1:] if not is_in), key=len, default=[])
    if len(longest) < SHORTEST_ABSENCE:
        return []
    index = longest[0][0]
    kind = "lost_corner" if longest[-1] == watched[-1] else "left_corner"
    return [Remark(kind, {"number": report.moves[index].number, "count": len(longest)}, move=index)]


def _worst_luck(report: Report) -> list[Remark]:
    """The bad luck that struck the healthiest board."""
    unlucky = [
        (move.outlook, index)
        for index, move in enumerate(report.moves)
        if isinstance(move, JudgedSlide) and move.unlucky and not move.undone
    ]
    if not unlucky:
        return []
    _, index = max(unlucky)
    return [Remark("bad_luck", {"number": report.moves[index].number}, move=index)]
