"""Answers for a bot's next keys, and for a hint."""

import json
from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import accumulate
from random import Random

from msgspec import structs

from games.core import keys
from games.core.autopilot import WAIT
from games.core.engine import BotParams, Hint, Step
from games.core.setup import Goal
from games.tetris.bot.bits import HEIGHT, from_rows
from games.tetris.bot.classic_turn import classic_routes, classic_turn
from games.tetris.bot.levels import FULL_STRENGTH, Skill, skill_at
from games.tetris.bot.modern_turn import ModernTurn
from games.tetris.bot.observation import NO_PIECE, Pose, TetrisObservation, fingerprint_of
from games.tetris.bot.routes import Press
from games.tetris.bot.solver import Solver
from games.tetris.bot.weights import TIDY, WEIGHTS_FILE, Weights
from games.tetris.classic import ClassicTetris, spawned
from games.tetris.finesse import STEERING_KEYS
from games.tetris.modern.game import ModernTetris
from games.tetris.modern.rising import RISING
from games.tetris.pieces import move_number
from games.tetris.well import Well


class TetrisPlanner:
    """Plans a turn of classic or modern Tetris."""

    def __init__(self, read: Callable[[str], bytes]) -> None:
        self.tuned = Weights(**json.loads(read(WEIGHTS_FILE)))

    def plan(self, observation: TetrisObservation, params: BotParams) -> list[Step]:
        if observation.back_in_ms is not None:
            return [Step(observation.back_in_ms, WAIT, NO_PIECE)]
        skill, chance = skill_at(params.level), Random(params.luck)
        skill = replace(skill, beam=skill.beam.scaled(params.effort))
        pauses = skill.pauses(chance, has_looked=params.is_retry)
        if observation.pose is None:
            return [Step(pauses[0], keys.ENTER, NO_PIECE)]
        if observation.turn_state is None:
            timed = zip(_classic(observation, observation.pose), accumulate(pauses), strict=False)
            presses = [press._replace(at_ms=at_ms) for press, at_ms in timed]
        else:
            turn = ModernTurn(
                observation,
                observation.pose,
                observation.turn_state,
                skill,
                self._weights(observation, skill),
            )
            presses = turn.by_hand(chance, pauses)
        steps, can_hold = [], bool(observation.turn_state and observation.turn_state.can_hold)
        for at_ms, key, ghost in presses:
            steps.append(Step(at_ms, key, fingerprint_of(observation.pieces, can_hold, ghost)))
            can_hold &= key != keys.HOLD
        return steps

    def hint(self, observation: TetrisObservation) -> Hint:
        if observation.pose is None:
            return Hint([keys.ENTER])
        if observation.turn_state is None:
            return _as_hint(observation, _classic(observation, observation.pose))
        return _as_hint(observation, self.full_strength(observation).at_once())

    def solve(self, observation: TetrisObservation, goal: Goal) -> Hint:
        pose, state = observation.pose, observation.turn_state
        assert pose
        if state is None:
            piece = pose.of(spawned(pose.kind))
            return _route_to(observation, goal, classic_routes(observation.stack, piece))
        if RISING in goal.rules:  # what will come is not known, so it digs as in a race
            return self.hint(structs.replace(observation, aim="lines"))
        routes = self.full_strength(observation).every_route()
        if "finesse" in goal.rules:
            routes = {k: each for k, each in routes.items() if not _is_wasteful(observation, each)}
        if goal.solution:
            return _route_to(observation, goal, routes.values())
        pieces = (state.held or "") + pose.kind + observation.preview + observation.later
        for solver in Solver.in_turn(goal):
            if move := solver.first_move(from_rows(observation.stack), pieces, [*routes]):
                return _as_hint(observation, routes[move])
        return Hint([])

    def full_strength(self, observation: TetrisObservation) -> ModernTurn:
        """A modern turn as a hint sees it."""
        assert observation.pose
        assert observation.turn_state
        weights = self._weights(observation, FULL_STRENGTH)
        return ModernTurn(
            observation, observation.pose, observation.turn_state, FULL_STRENGTH, weights
        )

    def _weights(self, observation: TetrisObservation, skill: Skill) -> Weights:
        if observation.aim == "lines" or not skill.quads:
            return TIDY
        return self.tuned if skill.spins else self.tuned.without_spins()


def _route_to(observation: TetrisObservation, goal: Goal, routes: Iterable[list[Press]]) -> Hint:
    """The first of them that makes the move that a review found."""
    for presses in routes:
        if move_number(presses[-1].ghost.cells()) in goal.solution:
            return _as_hint(observation, presses)
    return Hint([])


def _is_wasteful(observation: TetrisObservation, presses: list[Press]) -> bool:
    """With the presses that the piece has had already."""
    well = Well.with_stack(HEIGHT, observation.stack)
    shortest = ModernTetris.finesse.shortest(well, presses[-1].ghost)
    count = observation.presses + sum(press.key in STEERING_KEYS for press in presses)
    return shortest is not None and count > len(shortest)


def _as_hint(observation: TetrisObservation, presses: list[Press]) -> Hint:
    rim = (ModernTetris if observation.turn_state else ClassicTetris).hidden_rows
    return Hint([press.key for press in presses], presses[-1].ghost.cells(-rim))


def _classic(observation: TetrisObservation, pose: Pose) -> list[Press]:
    return classic_turn(observation.stack, pose.of(spawned(pose.kind)), observation.preview[0])
