"""The one list of titles, and the way from a stored rules id to its rule set."""

from games import tetris, twenty48
from games.core.match import AnyMatch
from games.core.rule_set import RuleSet, Variant
from games.core.setup import MAX_SEATS, Options, Setup, SetupError
from games.core.title import Title

TITLES: dict[str, Title] = {title.name: title for title in (twenty48.TITLE, tetris.TITLE)}


def variants() -> list[Variant]:
    """All that is on offer for playing alone."""
    return [each for title in TITLES.values() for each in title.variants]


def rule_set(rules_id: object) -> RuleSet:
    for title in TITLES.values():
        for rules in title.rule_sets:
            if rules.id == rules_id:
                return rules
    raise SetupError(f"this version of Tilehall does not know the rules {rules_id!r}")


def read_setup(fields: Options) -> Setup:
    return TITLES[rule_set(fields.get("rules")).title].setup_type.read(fields)


def variant_of(setup: Setup) -> Variant:
    rules = rule_set(setup.rules)
    size = setup.board_size or TITLES[rules.title].default_size
    # A daily from a chosen seed must not take the place of the day's own.
    is_challenge = bool(setup.challenge) or (rules.is_daily and not setup.day)
    return Variant(rules, size, is_challenge)


def start(setup: Setup) -> AnyMatch:
    rules = rule_set(setup.rules)
    most = MAX_SEATS if rules.for_rooms else 1
    if not 1 <= setup.seats <= most:
        raise SetupError(f"a game of {rules.mode} has between 1 and {most} players")
    match = rules.start(setup)
    match.is_practice |= not rules.is_ranked
    return match
