"""The one list of titles, and the way from a stored rules id to its rule set."""

import re

from msgspec.structs import replace

from games import tetris, twenty48
from games.core.exercise import BETTER_MOVE, BetterMoveReferee, ExerciseMatch
from games.core.match import AnyMatch
from games.core.rule_set import RuleSet, Variant
from games.core.setup import MAX_SEATS, Options, Setup, SetupError, UnknownRulesError
from games.core.title import Title

TITLES: dict[str, Title] = {title.name: title for title in (twenty48.TITLE, tetris.TITLE)}

_DAY = re.compile(r"\d{4}-\d\d-\d\d", re.ASCII)
_REPLAY_ID = re.compile(r"[\w-]{1,64}", re.ASCII)


def variants() -> list[Variant]:
    """All that is on offer for playing alone."""
    return [each for title in TITLES.values() for each in title.variants]


def rule_set(rules_id: object) -> RuleSet:
    for title in TITLES.values():
        for rules in title.rule_sets:
            if rules.id == rules_id:
                return rules
    raise UnknownRulesError(f"this version of Tilehall does not know the rules {rules_id!r}")


def read_setup(fields: Options) -> Setup:
    return TITLES[rule_set(fields.get("rules")).title].setup_type.read(fields)


def variant_of(setup: Setup) -> Variant:
    rules = rule_set(setup.rules)
    return Variant(rules, setup.board_size or TITLES[rules.title].default_size)


def check_origin(setup: Setup) -> None:
    """Raise `SetupError` unless a server could have dealt this setup."""
    rules = rule_set(setup.rules)
    title = TITLES[rules.title]
    title.variant(rules.mode, setup.board_size, rules.for_rooms)
    if rules.for_rooms and (setup.seats < 2 or setup.challenge):
        raise SetupError(f"a game of {rules.mode} has several players, and is no challenge")
    if setup.has_round_terms and not rules.for_rooms:
        raise SetupError(f"a game of {rules.mode} has one player, and no handicaps")
    if setup.challenge and not _REPLAY_ID.fullmatch(setup.challenge):
        raise SetupError("its challenge is no replay's id")
    if setup.exercise or setup.goal or setup.theme or setup.shown:
        raise SetupError("an exercise has no replay")
    if setup.duel and not (rules.is_daily and _REPLAY_ID.fullmatch(setup.duel)):
        raise SetupError("a duel has a daily's rules, and an id")
    if setup.forked and not rules.is_daily:
        raise SetupError("only a daily is marked as forked")
    if setup.inherited and (rules.for_rooms or not setup.practice):
        raise SetupError("only practice carries on from a replay")
    if setup.day:
        plain = title.setup(title.variant(rules.mode, for_rooms=rules.for_rooms), setup.seed, {})
        as_dealt = replace(setup, rules=plain.rules, day="", practice=False, challenge="")
        as_dealt = replace(as_dealt, forked=False, inherited=None)
        if not (rules.is_daily and _DAY.fullmatch(setup.day) and as_dealt == plain):
            raise SetupError("only a daily, with nothing chosen, has a day")


def start(setup: Setup) -> AnyMatch:
    rules = rule_set(setup.rules)
    most = MAX_SEATS if rules.for_rooms else 1
    if not 1 <= setup.seats <= most:
        raise SetupError(f"a game of {rules.mode} has between 1 and {most} players")
    match = rules.start(setup)
    if goal := setup.goal:
        own = TITLES[rules.title].make_referee
        make_referee = own if own and goal.kind != BETTER_MOVE else BetterMoveReferee
        return ExerciseMatch(setup, match.games, make_referee(goal, match.games[0]))
    match.is_practice |= not rules.is_ranked
    return match


def checked_position(title: Title, position: Options | str, page: int = 1) -> tuple[Options, str]:
    """A position's practice fields and its text, from either. Raises `SetupError`."""
    if not (notation := title.notation):
        raise SetupError(f"{title.name} has no positions")
    options = notation.read(position, page) if isinstance(position, str) else position
    start(setup := title.position_setup("", options))
    text = notation.write(setup)
    return notation.read(text, 1), text
