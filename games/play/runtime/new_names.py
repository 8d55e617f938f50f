"""The latest renames, for whatever has read a player's name before."""

MOST_KEPT = 1000


class NewNames:
    """By the id that the player had when their name was read."""

    def __init__(self) -> None:
        self._latest: dict[str, tuple[str, str]] = {}  # who they are now, and their name

    def of(self, player: str | None) -> str | None:
        return self._latest.get(player or "", (None, None))[1]

    def note(self, player: str, name: str, merged: str | None = None) -> None:
        """`merged` has just become this player."""
        both = {player, merged or player}
        for each in both | {old for old, (now, _) in self._latest.items() if now in both}:
            self._latest.pop(each, None)
            self._latest[each] = (player, name)
        while len(self._latest) > MOST_KEPT:
            del self._latest[next(iter(self._latest))]
