"""The fewest keys that take a modern piece to a landing, however its fall and the keys interleave.

A piece is followed as the span of rows that it may be in. A key is used only where it does the
same thing in all of them.
"""

from collections import deque
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from games.core import keys
from games.tetris.bot.bits import CELLS, FIRST_COLUMN, HEIGHT, ROW, shifted
from games.tetris.bot.falling import LATE_MS, Physics
from games.tetris.bot.forms import FORMS, T, place_of, put_at, room_for, spin_places
from games.tetris.bot.landings import FULL_SPIN, MINI_SPIN, NO_SPIN, Landing
from games.tetris.pieces import KINDS, Piece
from games.tetris.rotation import LAST_TEST

QUICKEST_MS = 25  # from one key to the next
MOST_KEYS = 14  # before the drop; fewer than a piece has lock resets
_HURRY_MS = 2 * QUICKEST_MS + 2 * LATE_MS  # before a lock: time for a soft drop and one key more
_SHIFTS = ((keys.LEFT, keys.HOME, -1), (keys.RIGHT, keys.END, 1))
_TURNS = (keys.CLOCKWISE, keys.ANTICLOCKWISE)


class Press(NamedTuple):
    """One key of a route."""

    at_ms: int
    key: int
    ghost: Piece  # where the piece would land, just before the key


class Start(NamedTuple):
    """A piece and its timers at the start of a route."""

    piece: Piece
    timer_from: int = 0
    spin: int = NO_SPIN
    resets_left: int = MOST_KEYS
    lowest_row: int = 0
    held_at: int | None = None  # if it comes by hold


class _Point(NamedTuple):
    """A piece just after a key: its highest and lowest place, and the start of each one's timer."""

    turn: int
    high: int
    high_timer: int
    low: int
    low_timer: int
    ground: int
    spin: int
    at_ms: int
    trail: tuple[tuple[int, int, int, int], ...]  # each key's time and code, turn and ground


class Routes:
    """The ways to each landing, searched breadth first and no further than asked."""

    def __init__(self, well: int, start: Start, physics: Physics, pauses: Sequence[int]) -> None:
        """`pauses` are the waits before each key, or empty if all are pressed at once."""
        self._start, self._physics, self._pauses = start, physics, pauses
        self._kind = KINDS.index(start.piece.kind)
        self._forms = FORMS[self._kind]
        self._free = CELLS ^ well
        self._room = [room_for(form, self._free) for form in self._forms]
        self._first = self._first_point()
        self._ends: dict[Landing, _Point] = {}
        self._unexplored = self._explore()

    def landings(self) -> list[Landing]:
        deque(self._unexplored, maxlen=0)
        return list(self._ends)

    def to(self, landing: Landing) -> list[Press]:
        """The keys, ending with the hard drop, or none if there is no way."""
        if landing not in self._ends and landing not in self._unexplored:
            return []
        end = self._ends[landing]
        drop_at = max(self._next_key_at(end), self._physics.may_drop_at)
        trail = (*end.trail, (drop_at, keys.SPACE, end.turn, end.ground))
        piece = self._start.piece
        return [Press(at, key, put_at(piece, turn, ground)) for at, key, turn, ground in trail]

    def first_press(self, key: int) -> Press:
        """A key that is pressed before any other, such as hold."""
        first = self._first
        ghost = put_at(self._start.piece, first.turn, first.ground)
        return Press(self._next_key_at(first), key, ghost)

    def _first_point(self) -> _Point:
        piece, timer, spin, _, _, held_at = self._start
        place = place_of(piece)
        ground = self._ground(piece.turn, place)
        late_timer = timer if held_at is None else timer + LATE_MS
        spin = spin if place == ground else NO_SPIN
        return _Point(piece.turn, place, late_timer, place, timer, ground, spin, held_at or 0, ())

    def _explore(self) -> Iterator[Landing]:
        seen: set[tuple[int, int, bool, int]] = set()
        sources = deque([iter([self._first])])
        while sources:
            for point in sources.popleft():
                state = (point.turn, point.ground, point.high == point.ground, point.spin)
                if state in seen or not self._has_resets_for(point):
                    continue
                seen.add(state)
                if len(point.trail) < MOST_KEYS:
                    sources.append(self._moves(point))
                landing = (self._forms[point.turn].mask << point.ground, point.spin)
                if landing not in self._ends:
                    self._ends[landing] = point
                    yield landing

    def _moves(self, point: _Point) -> Iterator[_Point]:
        turn, high, high_timer, low, low_timer, ground, _, _, trail = point
        at = self._next_key_at(point)
        high, high_timer = self._physics.gentlest.pull(high, high_timer, ground, at)
        low, low_timer = self._physics.harshest.pull(low, low_timer, ground, at + LATE_MS)
        span = FIRST_COLUMN << low & (2 << high) - 1

        def moved(key: int, facing: int, by: int, test: int = 0) -> _Point:
            floor = self._ground(facing, low + by)
            rests = high + by == floor
            return _Point(
                facing,
                high + by,
                at + LATE_MS if rests or high == ground else high_timer,
                low + by,
                at if low == ground or low + by == floor else low_timer,
                floor,
                self._spin(facing, floor, test) if rests and test else NO_SPIN,
                at,
                (*trail, (at, key, turn, ground)),
            )

        for way, key in enumerate(_TURNS):
            facing = (turn + 1 + 2 * way) % 4
            for test, kick in enumerate(self._forms[turn].kicks[way], 1):
                if fitting := span & shifted(self._room[facing], -kick):
                    if fitting == span:
                        yield moved(key, facing, kick, test)
                    break
        for tap, dash, side in _SHIFTS:
            by = 0
            while (fitting := span & shifted(self._room[turn], -by - side)) == span:
                by += side
            if by:
                yield moved(tap, turn, side)
            if abs(by) > 1 and not fitting:
                yield moved(dash, turn, by)
        if high != ground:
            timer = min(low_timer, at) if low == ground else at
            trail = (*trail, (at, keys.PAGE_DOWN, turn, ground))
            yield _Point(turn, ground, at, ground, timer, ground, NO_SPIN, at, trail)

    def _next_key_at(self, point: _Point) -> int:
        if not self._pauses:
            return 0
        pressed = len(point.trail) + (self._start.held_at is not None)
        earliest = point.at_ms + QUICKEST_MS if pressed else 0
        may_lock_at = self._physics.may_lock_at(point.low, point.low_timer, point.ground)
        # Nobody dawdles while their piece locks.
        return max(min(point.at_ms + self._pauses[pressed], may_lock_at - _HURRY_MS), earliest)

    def _has_resets_for(self, point: _Point) -> bool:
        """A piece that has spent its resets locks early, unless it has reached a new depth."""
        return (
            len(point.trail) <= self._start.resets_left
            or HEIGHT - 1 - point.high // ROW > self._start.lowest_row
        )

    def _ground(self, turn: int, place: int) -> int:
        """The first place under this one where the piece does not fit is just below its ground."""
        column = place % ROW
        blocked = ~self._room[turn] & FIRST_COLUMN << column & (1 << place) - 1
        return blocked.bit_length() - 1 + ROW if blocked else column

    def _spin(self, turn: int, place: int, test: int) -> int:
        if self._kind != T:
            return NO_SPIN
        cornered, faced = spin_places(self._forms[turn], self._free)
        if not cornered >> place & 1:
            return NO_SPIN
        return FULL_SPIN if faced >> place & 1 or test == LAST_TEST else MINI_SPIN
