"""How a result grew, so that a later game can run beside it."""

from bisect import bisect_left, bisect_right

from msgspec import Struct


class ProgressCurve(Struct):
    """A game's running figure by time, or by turns where no clock runs. Dailies store theirs."""

    points: list[int] = []
    values: list[int] = []

    def add(self, point: int, value: int) -> None:
        while self.points and self.points[-1] >= point:  # after an undo, or in one millisecond
            del self.points[-1], self.values[-1]
        if value != (self.values[-1] if self.values else 0):
            self.points.append(point)
            self.values.append(value)

    def value_at(self, point: int) -> int:
        index = bisect_right(self.points, point)
        return self.values[index - 1] if index else 0

    def splits(self, marks: tuple[int, ...]) -> list[int]:
        """The point at which it first had each of these values, as far as it has come."""
        indexes = (bisect_left(self.values, mark) for mark in marks)
        return [self.points[index] for index in indexes if index < len(self.points)]

    def thinned(self, most: int) -> "ProgressCurve":
        """A copy with at most that many points, the last among them."""
        kept = slice(None, None, -(len(self.points) // most + 1))
        return ProgressCurve(self.points[kept][::-1], self.values[kept][::-1])
