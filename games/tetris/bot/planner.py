"""Answers for a bot's next keys, and for a hint."""

import json
from collections.abc import Callable
from dataclasses import replace
from itertools import accumulate
from random import Random

from games.core import keys
from games.core.autopilot import WAIT
from games.core.engine import BotParams, Hint, Step
from games.tetris.bot.classic_turn import classic_turn
from games.tetris.bot.levels import FULL_STRENGTH, SKILLS, Skill
from games.tetris.bot.modern_turn import ModernTurn
from games.tetris.bot.observation import NO_PIECE, Pose, TetrisObservation, fingerprint_of
from games.tetris.bot.routes import Press
from games.tetris.bot.weights import TIDY, WEIGHTS_FILE, Weights
from games.tetris.classic import ClassicTetris, spawned
from games.tetris.modern.game import ModernTetris


class TetrisPlanner:
    """Plans a turn of classic or modern Tetris."""

    def __init__(self, read: Callable[[str], bytes]) -> None:
        self._tuned = Weights(**json.loads(read(WEIGHTS_FILE)))

    def plan(self, observation: TetrisObservation, params: BotParams) -> list[Step]:
        if observation.back_in_ms is not None:
            return [Step(observation.back_in_ms, WAIT, NO_PIECE)]
        skill, chance = SKILLS[params.level], Random(params.luck)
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
            presses, hidden_rows = (
                _classic(observation, observation.pose),
                ClassicTetris.hidden_rows,
            )
        else:
            weights = self._weights(observation, FULL_STRENGTH)
            turn = ModernTurn(
                observation, observation.pose, observation.turn_state, FULL_STRENGTH, weights
            )
            presses, hidden_rows = turn.at_once(), ModernTetris.hidden_rows
        return Hint([press.key for press in presses], presses[-1].ghost.cells(-hidden_rows))

    def _weights(self, observation: TetrisObservation, skill: Skill) -> Weights:
        if observation.aim == "lines" or not skill.quads:
            return TIDY
        return self._tuned if skill.spins else self._tuned.without_spins()


def _classic(observation: TetrisObservation, pose: Pose) -> list[Press]:
    return classic_turn(observation.stack, pose.of(spawned(pose.kind)), observation.preview[0])
