"""Finds one player's pieces in a match, and sums the game up."""

from collections.abc import Sequence
from math import inf
from statistics import median

from games.core import keys
from games.core.match import AnyMatch, Contest
from games.core.recording import Moment
from games.core.review import FAULTS, Remark, Report, accuracy_of, costliest, live_moves
from games.core.stats import Stats
from games.tetris.bot.bits import from_rows
from games.tetris.bot.observation import TetrisObservation, TetrisObserver
from games.tetris.game import Tetris
from games.tetris.modern.dig import DigTetris
from games.tetris.modern.game import ModernTetris
from games.tetris.modern.reviving import RevivingTetris
from games.tetris.review.hindsight import excuse_setups, excuse_the_finish
from games.tetris.review.moves import LARGEST_COUNTED_LOSS, Aim, JudgedPiece, PlayedPiece
from games.tetris.review.one_thing import PIECES_FOR_A_ROW, Performance, Unit
from games.tetris.review.reasons import cells_in_sound_rows
from games.tetris.review.round_story import RoundWatcher
from games.tetris.review.turns import Turn

HALVING_LOSS = 0.012  # the mean loss that halves accuracy
SMALL_CLEARS_COST = 0.5  # of the accuracy, at most, where strong clears count
TURNING_POINTS = 5
SPACING = 4  # the fewest pieces between two
FEWEST_PRAISED_CLEARS = 2
FEWEST_MISSED_HOLDS = 3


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
        self._first_score, self._first_lines = self._game.score, self._game.lines
        self._game.tally.start_again()
        self._start: tuple[Moment, TetrisObservation] | None = None  # of the turn under way
        self._after_hold: TetrisObservation | None = None
        self._turns: list[Turn] = []  # one for each move
        self._level = 1  # as the turn began
        self._steered_at: int | None = None  # in this turn
        self._press_ms: list[int] = []  # between two presses that steer one piece
        self._presses = 0
        self._begin_turn(start)

    def after_event(self, moment: Moment, key: int | None) -> PlayedPiece | None:
        game, move = self._game, None
        if self._round:
            self._round.after_event()
        if game.tally.presses > self._presses:
            if self._steered_at is not None:
                self._press_ms.append(moment.ms - self._steered_at)
            self._steered_at = moment.ms
        self._presses = game.tally.presses
        if game.tally.pieces > self._locks:
            self._locks, move = game.tally.pieces, self._locked_piece()
            self._turns.append(self._ended_turn())
        elif key == keys.HOLD and game.has_piece:
            self._after_hold = self._observer.observe(game, moment.ms)
        if move or key == keys.UNDO or not (self._start and game.has_piece):
            self._begin_turn(moment)
        return move

    def suspects(self, moves: Sequence[JudgedPiece]) -> list[int]:
        excuse_setups(moves, self._turns)
        if self._has_reached_goal:
            excuse_the_finish(moves)
        explained = (index for index in live_moves(moves) if moves[index].reason)
        return costliest(moves, explained, TURNING_POINTS, SPACING)

    def report(self, moves: list[JudgedPiece], confirmed: list[int]) -> Report:
        ms = self._match.ended_at.get(self._seat, self._match.now) - self._began_at
        stats, performance = self._game.tally.stats(ms), self._performance(moves, ms)
        accuracy = accuracy_of(
            [min(each.loss, LARGEST_COUNTED_LOSS) for each in moves], HALVING_LOSS
        )
        if self._aim == "attack":
            accuracy *= 1 - SMALL_CLEARS_COST * performance.small_share
        report = Report(round(accuracy, 1), [*moves], confirmed, performance.one_thing())
        report.stats, report.notes = stats, _praise(stats)
        if report.habit != "hold":
            report.notes += _unused_hold(moves, self._turns)
        if self._round:
            report.round = self._round.story()
        return report

    @property
    def _has_reached_goal(self) -> bool:
        match = self._match
        if isinstance(match, Contest):
            return self._seat in match.reached_goal
        return self._game.status == "won"

    def _performance(self, moves: list[JudgedPiece], ms: int) -> Performance:
        game, stood = self._game, [index for index, move in enumerate(moves) if not move.undone]
        unit: Unit = "rows"
        result, is_timed, share_missed = float(game.lines), False, 1.0
        if isinstance(game, ModernTetris):
            rules, is_timed = game.rules, bool(self._round or game.rules.goal_ms)
            if rules.is_race:
                unit, result, is_timed, share_missed = "seconds", ms / 1000, True, inf
            elif self._round:
                unit, result = "attack", game.tally.attack
            else:
                unit, result = "points", game.score - self._first_score
                whole, done = (rules.goal_ms, ms) if is_timed else (rules.goal_lines, game.lines)
                share_missed = (whole or 0) / max(done, 1) - 1
        needed = (game.lines - self._first_lines) * PIECES_FOR_A_ROW.get(self._aim, 0)
        if self._aim == "lines" and not (self._has_reached_goal or self._has_topped_out):
            needed += cells_in_sound_rows(from_rows(game.well.stack)) / 4  # time cut it short
        return Performance(
            moves=[moves[index] for index in stood],
            turns=[self._turns[index] for index in stood],
            unit=unit,
            result=max(result, 1),
            seconds=ms / 1000,
            seconds_a_press=median(self._press_ms or [0]) / 1000,
            is_timed=is_timed,
            pieces_needed=needed,
            share_missed=share_missed if self._has_topped_out else None,
        )

    @property
    def _has_topped_out(self) -> bool:
        match, game, seat = self._match, self._game, self._seat
        if isinstance(game, RevivingTetris):
            return game.top_outs > 0
        if isinstance(match, Contest):
            return seat in match.ended_at and seat not in (*match.withdrawn, *match.reached_goal)
        return game.status == "over"

    def _begin_turn(self, moment: Moment) -> None:
        game, self._after_hold, self._steered_at = self._game, None, None
        self._level = game.level if isinstance(game, ModernTetris) and not self._round else 1
        self._start = (moment, self._observer.observe(game, moment.ms)) if game.has_piece else None

    def _locked_piece(self) -> PlayedPiece:
        game, lock = self._game, self._game.last_lock
        assert lock
        assert self._start
        moment, observation = self._start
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

    def _ended_turn(self) -> Turn:
        game, lock = self._game, self._game.last_lock
        assert lock
        wasted = lock.presses - len(lock.shortest or ()) if lock.is_finesse_fault else 0
        turn = Turn(lock.rows, False, lock.rows, 0, self._level, bool(self._after_hold), wasted)
        if not (isinstance(game, ModernTetris) and lock.rows):
            return turn
        clear, scoring = game.last_scored, game.rules.scoring
        return turn._replace(
            is_strong=clear.rows >= 4 or clear.spin == "full" or clear.perfect,
            points=scoring.points(clear, 1),
            attack=scoring.attack(clear),
        )


def _praise(stats: Stats) -> list[Remark]:
    spins = sum(count for kind, count in stats.clears.items() if kind.startswith("spin_"))
    for kind, count in (("made_spins", spins), ("made_quads", stats.clears["quad"])):
        if count >= FEWEST_PRAISED_CLEARS:
            return [Remark(kind, {"count": count})]
    return []


def _unused_hold(moves: Sequence[JudgedPiece], turns: Sequence[Turn]) -> list[Remark]:
    faults = [move for move in moves if move.grade in FAULTS]
    count = sum(move.best_kind != move.kind for move in faults)
    if count < FEWEST_MISSED_HOLDS or any(turn.has_held for turn in turns):
        return []
    return [Remark("never_held", {"count": count, "all": len(faults)})]


def _aim_of(game: Tetris) -> Aim:
    if isinstance(game, DigTetris):
        return "dig"
    return "attack" if isinstance(game, ModernTetris) and not game.rules.is_race else "lines"
