"""How a result grew, so that a later game can run beside it."""

from bisect import bisect_left, bisect_right

from msgspec import Struct, field

from games.core.game import Game


class ProgressCurve(Struct):
    """It is stored, with each attempt at a daily."""

    by_time: bool  # its points are milliseconds, or else turns
    of_progress: bool = field(name="by_reach")  # its values are progress, or else the score
    points: list[int] = []
    values: list[int] = []

    def point_of(self, game: Game, now: int) -> int:
        return now if self.by_time else game.turns

    def value_of(self, game: Game) -> int:
        return game.progress if self.of_progress else game.score

    def note(self, game: Game, now: int) -> None:
        point, value = self.point_of(game, now), self.value_of(game)
        while self.points and self.points[-1] >= point:  # after an undo, or in one millisecond
            del self.points[-1], self.values[-1]
        if value != (self.values[-1] if self.values else 0):
            self.points.append(point)
            self.values.append(value)

    def value_at(self, point: int) -> int:
        index = bisect_right(self.points, point)
        return self.values[index - 1] if index else 0

    def point_at(self, value: int) -> int | None:
        """When it first had that much."""
        index = bisect_left(self.values, value)
        return self.points[index] if index < len(self.points) else None

    def thinned(self, most: int) -> "ProgressCurve":
        """A copy with at most that many points, the last among them."""
        kept = slice(None, None, -(len(self.points) // most + 1))
        return ProgressCurve(
            self.by_time, self.of_progress, self.points[kept][::-1], self.values[kept][::-1]
        )
