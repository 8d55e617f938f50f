"""The garbage that waits for one player, and the attack that they have yet to send."""

from games.tetris.well import Well


class Garbage:
    def __init__(self, attack_percent: int) -> None:
        self.waiting: list[int] = []  # the hole of each row, oldest first
        self.outgoing = 0
        self._percent = attack_percent
        self._hundredths = 0

    def attack(self, rows: int) -> None:
        """Cancel waiting rows, and send the rest. A scaled attack's fraction carries over."""
        rows, self._hundredths = divmod(rows * self._percent + self._hundredths, 100)
        self.outgoing += max(rows - len(self.waiting), 0)
        del self.waiting[:rows]

    def enter(self, well: Well, most: int) -> bool:
        """Let waiting rows in. Returns False if they pushed a cell out of the well."""
        holes, self.waiting = self.waiting[:most], self.waiting[most:]
        return all(well.push_up(hole) for hole in holes)
