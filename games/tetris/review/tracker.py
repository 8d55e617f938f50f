"""Finds one player's pieces in a match, and what the game's own tally says of them."""

from games.core import keys
from games.core.match import AnyMatch
from games.core.recording import Moment
from games.core.review import Remark, Report, longest_run, nearest_level
from games.core.stats import Stats
from games.tetris.bot.observation import TetrisObservation, TetrisObserver
from games.tetris.game import Tetris
from games.tetris.modern.dig import DigTetris
from games.tetris.modern.game import ModernTetris
from games.tetris.review.moves import Aim, PlayedPiece
from games.tetris.review.round_story import RoundWatcher

# By aim. Dig and classic have no yardstick, because no room plays them.
# Levels that measure alike, as 2 and 3 do, are put in order.
LEVEL_ACCURACIES = {"attack": (42, 72, 75, 84, 88, 90), "lines": (44, 84, 85, 93, 95, 96)}
FEWEST_PRAISED_CLEARS = 2
PRAISED_FINESSE_RUN = 30
MOST_FAULTS_PASSED_OVER = 0.2  # as a share of the pieces


class TetrisTracker:
    """Follows one seat of Tetris."""

    def __init__(self, match: AnyMatch, seat: int, start: Moment) -> None:
        self._match = match
        self._seat = seat
        self._game: Tetris = match.games[seat]
        self._observer = TetrisObserver()
        self._round = RoundWatcher(match, seat) if len(match.games) > 1 else None
        self._aim = _aim_of(self._game)
        self._locks, self._began_at = 0, start.ms
        self._game.tally.start_again()
        self._start: tuple[Moment, TetrisObservation] | None = None  # of the turn under way
        self._after_hold: TetrisObservation | None = None
        self._has_clean_keys: list[bool] = []  # for each piece whose finesse was judged
        self._begin_turn(start)

    def after_event(self, moment: Moment, key: int | None) -> PlayedPiece | None:
        game, move = self._game, None
        if self._round:
            self._round.after_event()
        if game.tally.pieces > self._locks:
            self._locks, move = game.tally.pieces, self._locked_piece()
        elif key == keys.HOLD and game.has_piece:
            self._after_hold = self._observer.observe(game, moment.ms)
        if move or key == keys.UNDO or not (self._start and game.has_piece):
            self._begin_turn(moment)
        return move

    def complete(self, report: Report) -> None:
        match = self._match
        ms = match.ended_at.get(self._seat, match.now) - self._began_at
        report.stats = stats = self._game.tally.stats(ms)
        if isinstance(self._game, ModernTetris) and self._aim in LEVEL_ACCURACIES:
            report.level = nearest_level(report.accuracy, LEVEL_ACCURACIES[self._aim])
        report.summary[0] = self._praise(stats) or report.summary[0]
        if self._round:
            report.round = self._round.story(report.moves)
        if report.summary[-1].kind != "practise" and (skill := _weakest_skill(report, stats)):
            report.summary.append(Remark("practise", reason=skill))

    def _begin_turn(self, moment: Moment) -> None:
        game, self._after_hold = self._game, None
        self._start = (moment, self._observer.observe(game, moment.ms)) if game.has_piece else None

    def _locked_piece(self) -> PlayedPiece:
        game, lock = self._game, self._game.last_lock
        assert lock
        assert self._start
        moment, observation = self._start
        if lock.shortest is not None:
            self._has_clean_keys.append(not lock.is_finesse_fault)
        return PlayedPiece(
            game.pieces,
            moment,
            observation,
            self._after_hold,
            self._aim,
            lock.piece.kind,
            lock.piece.cells(-game.hidden_rows),
            lock.spin,
            lock.presses,
            lock.shortest,
        )

    def _praise(self, stats: Stats) -> Remark | None:
        spins = sum(count for kind, count in stats.clears.items() if kind.startswith("spin_"))
        for kind, count in (("spins", spins), ("quads", stats.clears["quad"])):
            if count >= FEWEST_PRAISED_CLEARS:
                return Remark(kind, {"count": count})
        run = longest_run(self._has_clean_keys)
        return Remark("finesse_run", {"count": run}) if run >= PRAISED_FINESSE_RUN else None


def _weakest_skill(report: Report, stats: Stats) -> str | None:
    """What is left to practise for someone whose placements were sound."""
    if (stats.finesse_faults or 0) > MOST_FAULTS_PASSED_OVER * len(report.moves):
        return "finesse"
    verdict = report.round.verdict.kind if report.round else ""
    return {"lost_attack": "attack", "lost_pace": "speed", "lost_dash_pace": "speed"}.get(verdict)


def _aim_of(game: Tetris) -> Aim:
    if isinstance(game, DigTetris):
        return "dig"
    return "attack" if isinstance(game, ModernTetris) and not game.rules.is_race else "lines"
