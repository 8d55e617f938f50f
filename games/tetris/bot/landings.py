"""Where a piece can come to rest, found for all places at once and without regard to time."""

from games.tetris.bot.bits import CELLS, CORNER, NOWHERE, ROW, shadow_of, shifted
from games.tetris.bot.forms import DISTINCT_TURNS, ENTRIES, FORMS, T, room_for, spin_places
from games.tetris.rotation import LAST_TEST

NO_SPIN, MINI_SPIN, FULL_SPIN = range(3)

Landing = tuple[int, int]  # the cells, and the spin


def landings(well: int, kind: int, is_heavy: bool) -> list[Landing]:
    """A heavy piece is on the stack before it can be moved, so it must climb to its place."""
    forms = FORMS[kind]
    free = CELLS ^ well
    room = [room_for(form, free) for form in forms]
    if is_heavy:
        reached = [NOWHERE] * 4
        reached[0] = _sunk(room[0] & CORNER << ENTRIES[kind], room[0])
    else:
        sky = CELLS ^ shadow_of(well)
        reached = [room_for(forms[turn], sky) & ~(room[turn] << ROW) for turn in range(4)]
    turned = [NOWHERE] * 4
    forced = [NOWHERE] * 4
    for turn in range(4):
        resting = room[turn] & ~(room[turn] << ROW)
        if resting != reached[turn] or (kind == T and resting & spin_places(forms[turn], free)[0]):
            _explore(kind, room, reached, turned, forced)
            break

    found: list[Landing] = []
    distinct = DISTINCT_TURNS[kind]
    for turn in range(distinct, 4):
        reached[turn % distinct] |= reached[turn]
    for turn in range(distinct):
        places, spins, full = reached[turn], NOWHERE, NOWHERE
        if kind == T:
            cornered, faced = spin_places(forms[turn], free)
            spins = places & turned[turn] & cornered
            full = spins & (faced | forced[turn])
        while places:
            place = places & -places
            places ^= place
            spin = NO_SPIN if not place & spins else FULL_SPIN if place & full else MINI_SPIN
            found.append((place * forms[turn].mask, spin))
    return found


def _explore(
    kind: int, room: list[int], reached: list[int], turned: list[int], forced: list[int]
) -> None:
    """Add to `reached` all that shifts and turns lead to, with a fall after each.

    `turned` gets the places that a turn ends in, and `forced` those that took its last kick.
    """
    forms = FORMS[kind]
    fresh = reached.copy()
    while fresh[0] | fresh[1] | fresh[2] | fresh[3]:
        for turn in range(4):
            places = fresh[turn]
            if not places:
                continue
            fresh[turn] = _sunk((places << 1 | places >> 1) & room[turn], room[turn])
            fresh[turn] &= ~reached[turn]
            reached[turn] |= fresh[turn]
            for way in range(2):
                facing = (turn + 1 + 2 * way) % 4
                untried, arrived = places, NOWHERE
                for test, kick in enumerate(forms[turn].kicks[way], 1):
                    fitted = shifted(untried, kick) & room[facing]
                    arrived |= fitted
                    untried ^= shifted(fitted, -kick)
                    if test == LAST_TEST:
                        forced[facing] |= fitted
                    if not untried:
                        break
                turned[facing] |= arrived
                new = _sunk(arrived, room[facing]) & ~reached[facing]
                reached[facing] |= new
                fresh[facing] |= new


def _sunk(places: int, room: int) -> int:
    rested = NOWHERE
    while places:
        lower = places >> ROW & room
        rested |= places ^ lower << ROW
        places = lower
    return rested
