from copy import deepcopy
from itertools import pairwise
from random import Random

import pytest

from games.core import keys
from games.core.engine import LEVELS, BotParams
from games.tetris import TITLE
from games.tetris.bot import ENGINE, search
from games.tetris.bot.bits import from_rows, full_rows, shadow_of, without_rows
from games.tetris.bot.falling import Physics
from games.tetris.bot.landings import landings
from games.tetris.bot.routes import Routes, Start
from games.tetris.modern.game import spawned
from games.tetris.pieces import KINDS
from tests.support.bots import play_out
from tests.support.matches import Played, start
from tests.tetris.stacking import PLANNER, Witness, attacks_of, endless, on_lock, sight_of

OBSERVER = ENGINE.observer
T_SLOT = ["####......", "###...####", "####.#####"]
FIDGETS = [keys.LEFT, keys.RIGHT, keys.UP, keys.HOME, keys.END, keys.PAGE_DOWN, keys.HOLD]


def rubble(chance, rows, density=0.55):
    return ["".join(".#"[chance.random() < density] for _ in range(10)) for _ in range(rows)]


def follow_hint(match):
    """Press a hint's keys, and check that the last, and no other, locks the piece at its cells."""
    game, locked = match.games[0], []
    hint = PLANNER.hint(sight_of(match))
    on_lock(game, lambda piece: locked.append(piece.cells(-game.hidden_rows)))
    for key in hint.keys:
        assert not locked
        assert match.press(0, key)
    assert hint.keys[-1] == keys.SPACE
    assert locked == [hint.cells]
    return hint


def test_full_rows_go_and_the_rest_close_up():
    well = from_rows(["#.........", "#" * 10, ".#........", "#" * 10, "#" * 10, "..#......."])
    left = from_rows(["#.........", ".#........", "..#......."])
    assert without_rows(well, full_rows(well)) == left


@pytest.mark.parametrize("kind", KINDS)
def test_the_search_and_the_routes_agree_on_where_a_piece_can_go(kind):
    chance, missed, tucked = Random(kind), 0, 0
    for _ in range(25):
        well = from_rows(rubble(chance, 6, 0.3))
        routed = set(Routes(well, Start(spawned(kind)), Physics(), []).landings())
        found = set(landings(well, KINDS.index(kind), is_heavy=False))
        assert found <= routed
        missed += len(dict(routed)) - len(dict(found))
        tucked += sum(bool(cells & shadow_of(well)) for cells, _ in found)
    assert tucked > 2 * missed  # the search leaves out only moves in mid-air


def test_a_heavy_piece_cannot_cross_a_tower():
    well = from_rows([".......#.."] * 8)
    beyond = from_rows(["........##"] * 2), 0
    assert beyond in landings(well, KINDS.index("O"), is_heavy=False)
    assert beyond not in landings(well, KINDS.index("O"), is_heavy=True)


@pytest.mark.parametrize("gravity", [True, False])
@pytest.mark.parametrize("mode", TITLE.modes)
@pytest.mark.slow
def test_a_hint_locks_the_piece_at_its_cells_from_wherever_it_is(mode, gravity):
    chance = Random(f"{mode} {gravity}")
    for seed in "abc":
        played = Played(f"tetris/{mode}", seed, board=rubble(chance, 5), gravity=gravity)
        for _ in range(4):
            for key in chance.choices(FIDGETS, k=chance.randrange(4)):
                played.press(key)
                played.wait(chance.randrange(450))
            follow_hint(played.match)


def test_a_hint_spins_a_t_and_holds_to_get_it():
    played = Played("tetris/marathon", board=T_SLOT + ["#.########"] * 16, queue="OTOOOOO")
    assert follow_hint(played.match).keys[0] == keys.HOLD
    assert (played.view["clear"]["spin"], played.game.lines) == ("full", 2)


def test_a_hint_keeps_a_spin_that_is_already_made():
    played = Played("tetris/ultra", board=T_SLOT, queue="TOOOOOO")
    played.press(keys.ANTICLOCKWISE, keys.ANTICLOCKWISE, keys.ANTICLOCKWISE, keys.PAGE_DOWN)
    played.press(keys.CLOCKWISE)
    assert follow_hint(played.match).keys == [keys.SPACE]
    assert played.view["clear"]["spin"] == "full"


@pytest.mark.parametrize("resets", [13, 14, 15])
def test_a_hint_does_not_outrun_the_lock_resets(resets):
    played = Played("tetris/sprint", board=["..########"] * 2, queue="OO")
    played.press(keys.RIGHT, keys.PAGE_DOWN, *([keys.RIGHT, keys.LEFT] * 8)[:resets])
    follow_hint(played.match)


def test_sprint_takes_the_lines_that_marathon_saves():
    def lines(mode):
        played = Played(f"tetris/{mode}")
        total = 0
        for _ in range(20):
            follow_hint(played.match)
            total += played.game.lines
        return total

    assert lines("sprint") > lines("marathon")


def test_hints_keep_a_classic_game_going():
    played = Played("tetris/classic")
    for _ in range(100):
        follow_hint(played.match)
    assert played.game.lines >= 35


def test_a_hint_in_versus_answers_garbage_that_would_kill():
    board = ["#########."] * 2 + ["####.#####"] * 12
    played = Played("tetris/versus", seats=2, board=board, queue="IOOOOOO")
    played.game.garbage.waiting += [0] * 8
    follow_hint(played.match)
    assert played.game.lines == 2


@pytest.mark.parametrize("mode", ["classic", "marathon"])
def test_no_position_is_too_bad_for_an_answer(mode):
    chance = Random(mode)
    for luck in range(30):
        height = chance.randint(11, 14) if mode == "classic" else chance.randint(17, 40)
        board = rubble(chance, height, chance.choice([0.2, 0.6, 0.95]))
        if mode != "classic":
            board[:-20] = [f"{row[:3]}....{row[7:]}" for row in board[:-20]]
        match = Played(f"tetris/{mode}", str(luck), board=board).match
        assert PLANNER.plan(sight_of(match), BotParams(chance.choice(LEVELS), luck))
        if not match.finished:
            follow_hint(match)


def test_a_game_that_has_not_begun_needs_enter():
    match = start("tetris/sprint")
    assert PLANNER.hint(sight_of(match)).keys == [keys.ENTER]
    [step] = PLANNER.plan(sight_of(match), BotParams(1, 0))
    assert (step.key, step.fingerprint) == (keys.ENTER, OBSERVER.fingerprint(match.games[0]))


@pytest.mark.parametrize(("mode", "shown"), [("classic", "TI"), ("versus", "TIOSZL")])
def test_a_sight_shows_nothing_hidden(mode, shown):
    def observation(seed, queue, hole):
        played = Played(f"tetris/{mode}", seed, queue=queue, seats=1 + (mode == "versus"))
        if mode == "versus":
            played.game.garbage.waiting += [hole] * 3
        return sight_of(played.match)

    assert observation("one", shown + "JJ", 0) == observation("another", shown + "LS", 9)
    assert observation("one", shown, 0) != observation("one", shown[:-1] + "J", 0)


def test_a_sight_does_not_change_with_the_game():
    played = Played("tetris/marathon", board=T_SLOT)
    observation = OBSERVER.observe(played.game, 0)
    before = deepcopy(observation)
    played.press(keys.HOLD, keys.SPACE)
    assert observation == before


def test_a_mark_ignores_a_fall_but_nothing_else():
    def mark(*codes):
        played = Played("tetris/marathon", queue="TTT")
        played.press(keys.ENTER, *codes)
        return OBSERVER.fingerprint(played.game)

    assert mark() == mark(keys.DOWN)
    changes = [keys.LEFT, keys.RIGHT, keys.UP, keys.HOLD, keys.SPACE]
    assert len({mark(), *map(mark, changes)}) == 1 + len(changes)


@pytest.mark.parametrize("gravity_level", [1, 6, 9, 11, 13, 15, 20])
def test_pieces_end_where_they_were_planned_though_keys_are_late(gravity_level):
    witness = Witness()
    for level in LEVELS:
        witness.watch(endless(f"late {level}", gravity_level), level, pieces=20, luck=level)
    assert witness.as_first_planned == witness.pieces > 80
    assert witness.retries == 0


def test_a_stray_key_makes_it_plan_again():
    witness = Witness()
    witness.watch(endless("strays"), 4, pieces=40, luck=1, strays=0.15)
    assert witness.as_last_planned == witness.pieces == 40
    assert witness.retries > 10


def test_a_plan_waits_out_the_drop_guard():
    match = endless("guard", 20, queue="OOOOOOOO")
    while not match.games[0].pieces:
        match.advance(match.wake_at)
    plans = [PLANNER.plan(sight_of(match), BotParams(6, luck, 0, True)) for luck in range(20)]
    assert min(steps[-1].at_ms for steps in plans) == match.games[0].rules.drop_guard_ms


@pytest.mark.parametrize("level", LEVELS)
def test_keys_come_unevenly_and_never_together(level):
    observation = sight_of(endless("rhythm"))
    plans = [PLANNER.plan(observation, BotParams(level, luck)) for luck in range(10)]
    gaps = [later.at_ms - step.at_ms for steps in plans for step, later in pairwise(steps)]
    assert min(gaps) >= 20
    assert len(set(gaps)) > 5
    assert plans[0] == PLANNER.plan(observation, BotParams(level, 0))


def test_a_beginner_never_holds_and_sometimes_drops_a_column_off():
    match = endless("slips", board=["####..####"] * 2 + ["#########."], queue="OI")
    observation = sight_of(match)
    plans = [
        [step.key for step in PLANNER.plan(observation, BotParams(1, luck))] for luck in range(200)
    ]
    slips = [plan for plan in plans if plan != [keys.SPACE]]
    assert 2 < len(slips) < 40
    assert {tuple(plan) for plan in slips} == {(keys.LEFT, keys.SPACE), (keys.RIGHT, keys.SPACE)}


def test_less_effort_searches_less(monkeypatch):
    searched, successors = [], search.successors
    monkeypatch.setattr(search, "successors", lambda *it: searched.append(it) or successors(*it))

    def nodes(effort):
        searched.clear()
        for seed in "abcde":
            assert PLANNER.plan(sight_of(endless(seed)), BotParams(6, 0, effort))
        return len(searched)

    assert nodes(1) > nodes(0.5) > nodes(0.1) > nodes(0) == 0


def test_a_well_full_of_caves_gets_no_longer_a_search(monkeypatch):
    sizes, successors = [], search.successors

    def counted(*arguments):
        sizes.append(len(futures := successors(*arguments)))
        return futures

    monkeypatch.setattr(search, "successors", counted)
    PLANNER.hint(sight_of(endless("caves", board=rubble(Random(1), 16, 0.12))))
    assert min(sizes) > 60
    assert sum(sizes) < 5000


def test_the_top_level_attacks_with_spins():
    match = endless("strength")
    attacks = attacks_of(match.games[0])
    play_out(match, ENGINE, PLANNER, [6], until=lambda: match.games[0].pieces >= 150)
    assert sum(attacks) > 0.55 * 150  # more than quads alone could make


def test_a_level_beats_one_far_below_it():
    match = start("tetris/versus", seats=2)
    play_out(match, ENGINE, PLANNER, [2, 4])
    assert match.places == [2, 1]
