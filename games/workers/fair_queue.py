"""A queue in which one player's many items cannot keep another's waiting."""

from collections import deque
from collections.abc import Container
from typing import Generic, TypeVar

T = TypeVar("T")


class FairQueue(Generic[T]):
    """Items by owner. The owners take turns, and each owner's items keep their order."""

    def __init__(self) -> None:
        self._by_owner: dict[str, deque[T]] = {}  # whoever's turn it is comes first
        self._length = 0

    def __len__(self) -> int:
        return self._length

    def count(self, owner: str) -> int:
        return len(self._by_owner.get(owner, ()))

    def add(self, owner: str, item: T, at_front: bool = False) -> None:
        items = self._by_owner.setdefault(owner, deque())
        items.insert(0 if at_front else len(items), item)
        self._length += 1

    def remove(self, owner: str, item: T) -> None:
        self._by_owner[owner].remove(item)
        self._length -= 1
        if not self._by_owner[owner]:
            del self._by_owner[owner]

    def peek(self) -> T:
        return next(iter(self._by_owner.values()))[0]

    def next_owner(self, skipping: Container[str] = ()) -> str | None:
        return next((owner for owner in self._by_owner if owner not in skipping), None)

    def pop(self, owner: str | None = None) -> T:
        """Take the first item of that owner, or of the next one, who then goes to the back."""
        owner = next(iter(self._by_owner)) if owner is None else owner
        items = self._by_owner[owner] = self._by_owner.pop(owner)
        self.remove(owner, item := items[0])
        return item
