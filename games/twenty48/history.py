"""The positions that undo can go back to."""

SCORE_BYTES = 8
POSITIONS_PER_BLOCK = 256


class History:
    """A stack of boards and scores, packed to stay small.

    Full blocks are immutable, so the copies that a replay makes of a long game share them.
    """

    def __init__(self, squares: int) -> None:
        self._width = squares + SCORE_BYTES
        self._full: list[bytes] = []
        self._top = bytearray()

    def push(self, cells: bytes, score: int) -> None:
        if len(self._top) == POSITIONS_PER_BLOCK * self._width:
            self._full.append(bytes(self._top))
            self._top.clear()
        self._top += cells + score.to_bytes(SCORE_BYTES)

    def pop(self) -> tuple[bytes, int]:
        self._top = self._top or bytearray(self._full.pop())
        position = bytes(self._top[-self._width :])
        del self._top[-self._width :]
        return position[:-SCORE_BYTES], int.from_bytes(position[-SCORE_BYTES:])
