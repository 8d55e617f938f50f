"""Moving about in a finished log: to a time, to an input, or by one turn."""

from bisect import bisect_left, bisect_right
from copy import deepcopy
from itertools import count

from games.core.match import AnyMatch
from games.core.recording import INPUTS_PER_CHECKPOINT, Checkpoint, Cursor, Moment

KEYFRAMES = 16
MIN_KEYFRAME_GAP = 2000


class Playback:
    """A finished match that can be wound to any moment. It keeps copies, to go back quickly."""

    def __init__(self, match: AnyMatch, log: list[int], ms: int) -> None:
        self._log = log
        self._end = Moment(len(log) // 3, ms)
        self._gap = max(MIN_KEYFRAME_GAP, self._end.inputs // KEYFRAMES)
        self._cursor = Cursor(match)
        self._keyframes = [deepcopy(self._cursor)]
        self._turns: tuple[int, list[Moment]] | None = None  # of the seat last stepped through

    @property
    def match(self) -> AnyMatch:
        return self._cursor.match

    @property
    def moment(self) -> Moment:
        return self._cursor.moment

    def seek(
        self, checkpoint: Checkpoint, ms: int | None = None, inputs: int | None = None
    ) -> None:
        """Go as far as both allow. With neither, that is the end."""
        ms = self._end.ms if ms is None else min(ms, self._end.ms)
        inputs = self._end.inputs if inputs is None else inputs

        def is_short_of_it(cursor: Cursor) -> bool:
            return cursor.played <= inputs and cursor.match.now <= ms

        nearest = next(filter(is_short_of_it, reversed(self._keyframes)))
        if not is_short_of_it(self._cursor) or nearest.played > self._cursor.played:
            self._cursor = deepcopy(nearest)
        while (keyframe := len(self._keyframes) * self._gap) < inputs:
            self._cursor.run(self._log, ms, checkpoint, stop=keyframe)
            if self._cursor.played < keyframe:
                return
            self._keyframes.append(deepcopy(self._cursor))
        self._cursor.run(self._log, ms, checkpoint, stop=inputs)

    def step(self, checkpoint: Checkpoint, seat: int, forward: bool) -> None:
        """Go to where a seat's next turn begins, or its last one began."""
        if self._turns is None or self._turns[0] != seat:
            self._turns = (seat, self._find_turns(seat, checkpoint))
        turns = self._turns[1]
        if forward:
            inputs, ms = turns[min(bisect_right(turns, self.moment), len(turns) - 1)]
            self.seek(checkpoint, ms, inputs)
            return
        shown, after = self.match.games[seat].view(), bisect_left(turns, self.moment)
        for inputs, ms in reversed(turns[max(after - 2, 0) : after or 1]):
            self.seek(checkpoint, ms, inputs)
            if self.match.games[seat].view() != shown:  # else only time had passed in this turn
                return

    def _find_turns(self, seat: int, checkpoint: Checkpoint) -> list[Moment]:
        cursor = deepcopy(self._keyframes[0])
        game = cursor.match.games[seat]
        found: list[Moment] = []
        turn = None
        for events in count(1):
            if game.status != "ready" and game.turns != turn:
                turn = game.turns
                found.append(cursor.moment)
            if not cursor.step(self._log, self._end.ms):
                break
            if events % (4 * INPUTS_PER_CHECKPOINT) == 0:
                checkpoint()
        return [*found, self._end]
