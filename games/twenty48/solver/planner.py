"""Chooses moves, for a bot or for a hint."""

from collections.abc import Callable
from random import Random

from games.core.engine import BotParams, Hint, Step
from games.core.setup import Goal
from games.twenty48.goals import SURVIVE, shortest_solution, slides
from games.twenty48.solver.coach import COACH_FILE, CoachSearch, is_coached
from games.twenty48.solver.levels import by_habit, in_haste, level_at
from games.twenty48.solver.lines import moves
from games.twenty48.solver.network import WEIGHTS_FILE, load_network
from games.twenty48.solver.observation import Twenty48Observation, fingerprint_of
from games.twenty48.solver.search import Search, Widths, search_for

# By size. A large board takes longer to weigh, and one tile matters less on it.
HINT_WIDTHS = {3: (12, 8, 4), 4: (32, 16), 5: (16, 8), 6: (12, 6), 7: (12,), 8: (10,)}


class Twenty48Planner:
    """Plans one slide."""

    def __init__(self, read: Callable[[str], bytes]) -> None:
        self._read = read
        self._network = load_network(read, WEIGHTS_FILE)

    def plan(self, observation: Twenty48Observation, params: BotParams) -> list[Step]:
        level = level_at(params.level, observation.is_puzzle)
        chance = Random(params.luck)
        options = moves(observation.cells, observation.size, observation.merges_chain)
        attention = chance.random() if options else 1
        is_careless = attention < level.habit + level.haste
        if not is_careless:
            key = self.best_key(observation, level.widths(observation.size, params.effort))
        elif attention < level.habit:
            key = by_habit(options, observation.moves)
        else:
            key = in_haste(options, chance)
        wait_ms = level.wait_ms(chance, is_careless, observation.is_crowded)
        return [Step(wait_ms, key, fingerprint_of(observation.cells))]

    def hint(self, observation: Twenty48Observation) -> Hint:
        search = self.hints_search(observation)
        return Hint([search.best(search.worths())])

    def solve(self, observation: Twenty48Observation, goal: Goal) -> Hint:
        cells, size = observation.cells, observation.size
        if goal.kind != SURVIVE:
            return Hint([*(goal.solution or shortest_solution(goal, cells, size))[:1]])
        search = self.hints_search(observation)
        worths = search.worths()
        allowed = {key: worths[key] for key, _ in slides(goal, cells, size)}
        return Hint([search.best(allowed)] if allowed else [])

    def hints_search(self, observation: Twenty48Observation) -> Search:
        if is_coached(observation):
            return CoachSearch(observation, load_network(self._read, COACH_FILE))
        return self.solvers_search(observation, HINT_WIDTHS[observation.size])

    def solvers_search(self, observation: Twenty48Observation, widths: Widths) -> Search:
        return search_for(observation, self._network, widths)

    def best_key(self, observation: Twenty48Observation, widths: Widths) -> int:
        search = self.solvers_search(observation, widths)
        return search.best(search.worths())
