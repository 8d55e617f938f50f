"""Answers for a bot's next keys, and for a hint."""

import json
from collections.abc import Callable
from dataclasses import replace
from itertools import accumulate
from random import Random

from games.core import keys
from games.core.autopilot import WAIT
from games.core.thinking import Hint, Step, Temper
from games.tetris.bot.choice.weights import TIDY, WEIGHTS_FILE, Weights
from games.tetris.bot.classic_turn import classic_turn
from games.tetris.bot.eyes import NO_PIECE, Pose, TetrisSight, mark_of
from games.tetris.bot.levels import FULL_STRENGTH, SKILLS, Skill
from games.tetris.bot.modern_turn import ModernTurn
from games.tetris.bot.routes import Press
from games.tetris.classic import ClassicTetris, spawned
from games.tetris.modern.game import ModernTetris


class TetrisBrain:
    def __init__(self, read: Callable[[str], bytes]) -> None:
        self._tuned = Weights(**json.loads(read(WEIGHTS_FILE)))

    def plan(self, sight: TetrisSight, temper: Temper) -> list[Step]:
        if sight.back_in_ms is not None:
            return [Step(sight.back_in_ms, WAIT, NO_PIECE)]
        skill, chance = SKILLS[temper.level], Random(temper.luck)
        skill = replace(skill, beam=skill.beam.scaled(temper.effort))
        pauses = skill.pauses(chance, has_looked=temper.is_second_thought)
        if sight.pose is None:
            return [Step(pauses[0], keys.ENTER, NO_PIECE)]
        if sight.feel is None:
            timed = zip(_classic(sight, sight.pose), accumulate(pauses), strict=False)
            presses = [press._replace(at_ms=at_ms) for press, at_ms in timed]
        else:
            turn = ModernTurn(sight, sight.pose, sight.feel, skill, self._weights(sight, skill))
            presses = turn.by_hand(chance, pauses)
        steps, can_hold = [], bool(sight.feel and sight.feel.can_hold)
        for at_ms, key, ghost in presses:
            steps.append(Step(at_ms, key, mark_of(sight.pieces, can_hold, ghost)))
            can_hold &= key != keys.HOLD
        return steps

    def hint(self, sight: TetrisSight) -> Hint:
        if sight.pose is None:
            return Hint([keys.ENTER])
        if sight.feel is None:
            presses, hidden_rows = _classic(sight, sight.pose), ClassicTetris.hidden_rows
        else:
            weights = self._weights(sight, FULL_STRENGTH)
            turn = ModernTurn(sight, sight.pose, sight.feel, FULL_STRENGTH, weights)
            presses, hidden_rows = turn.at_once(), ModernTetris.hidden_rows
        return Hint([press.key for press in presses], presses[-1].ghost.cells(-hidden_rows))

    def _weights(self, sight: TetrisSight, skill: Skill) -> Weights:
        if sight.aim == "lines" or not skill.quads:
            return TIDY
        return self._tuned if skill.spins else self._tuned.without_spins()


def _classic(sight: TetrisSight, pose: Pose) -> list[Press]:
    return classic_turn(sight.stack, pose.of(spawned(pose.kind)), sight.preview[0])
