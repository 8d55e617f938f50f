"""A token bucket, for limits that allow bursts."""


class Bucket:
    """An allowance that refills at a steady rate, up to one burst."""

    def __init__(self, per_second: float, burst: int, now: int) -> None:
        self._per_ms = per_second / 1000
        self._burst = burst
        self._level: float = burst
        self._filled_at = now

    def take(self, now: int, amount: int = 1) -> bool:
        level = self._level + (now - self._filled_at) * self._per_ms
        if level > self._burst:
            level = self._burst
        self._filled_at = now
        allowed = level >= amount
        self._level = level - amount if allowed else level
        return allowed

    def give_back(self, amount: int) -> None:
        self._level += amount
