"""One player's own record: what their page and the hall show of it."""

from typing import NamedTuple

from games import catalog
from games.core.names import told_apart
from games.core.rule_set import Variant
from games.core.setup import SetupError
from games.play.archive import boards
from games.play.solo.kinds import kind_of
from games.store.history import BotRecord, Tally
from games.store.reader import Reader
from games.store.records import Device, LeaderboardRow, Played, RatingRecord, Save
from games.store.rivals import HeadToHead, Named
from games.store.sql import UnreadableError, parse

PLOTTED_GAMES = 100
HABIT_GAMES = 10
GAMES_TO_REVIEW = 5
MILESTONES_SHOWN = 4
GAMES_TO_CONTINUE = 2
RECENT_RECORDS = 3
RIVALS_SHOWN = 20
WORTH_KEEPING = 3  # games and exercises


class Saved(NamedTuple):
    """A saved game, and what kind of game it is."""

    variant: Variant
    kind: str
    challenge: str  # the replay that it is played against, if any
    save: Save


class Reached(NamedTuple):
    """How many of a player's ranked games reached each milestone."""

    title: str
    games: int
    counts: dict[int, int]  # by milestone


class Coaching(NamedTuple):
    """What the reviews of a player's games of one title add up to."""

    title: str
    reviewed: list[Played]  # oldest first
    habit: str | None  # what they have most often been told to practise, lately


class Career(NamedTuple):
    """What a player's own page shows."""

    streak: int
    tallies: dict[Variant, Tally]  # of solo games, the last played first
    plotted: Variant | None
    results: list[tuple[Played, int]]  # of that variant, oldest first, each with its figure
    reached: list[Reached]
    coaching: list[Coaching]
    unreviewed: list[Played]  # out of the last few games
    against_bots: dict[str, list[BotRecord]]  # by title
    ratings: dict[str, RatingRecord]  # the same
    rivals: list[HeadToHead]
    devices: list[Device]
    clashes: list[tuple[Saved, Save | None]]  # the game that waits, and the one in its slot


class PublicRecord(NamedTuple):
    """What anyone may see of a player."""

    name: str
    is_viewer: bool
    ratings: dict[str, RatingRecord]  # by title
    bests: dict[Variant, tuple[int | None, LeaderboardRow]]  # each with its place
    dailies: dict[Variant, int]  # how many they have played
    rivalry: HeadToHead | None  # as the viewer has it
    is_refused: bool  # the viewer has turned their duels off


class Welcome(NamedTuple):
    """What the hall shows to one player."""

    streak: int
    to_continue: list[Saved]
    dailies: list[boards.Board]
    records: list[boards.Board]
    has_clashes: bool
    has_played: bool
    has_no_way_back: bool  # and something to lose


def welcome(reader: Reader, player: str, today: str) -> Welcome:
    saves = reader.player_data.saves(player)
    still_open = _described(reader, [each for each in saves if each.is_open])
    reachable = [
        each
        for each in still_open
        if each.save.slot == each.variant.slot or reader.has_replay(each.challenge)
    ]
    leaders = boards.leaders(reader, player, today, 1)
    records = sorted((e for e in leaders if not e.day), key=lambda each: -each.lines[0].row.made)
    done = len(reader.history.page(player, None, WORTH_KEEPING)) + reader.exercises.count(player)
    return Welcome(
        reader.dailies.streak(player, today),
        reachable[:GAMES_TO_CONTINUE],
        [each for each in leaders if each.day],
        records[:RECENT_RECORDS],
        bool(reader.player_data.clashes(player)),
        bool(saves),
        done >= WORTH_KEEPING and not reader.ways_back.has_word(player),
    )


def career(reader: Reader, player: str, today: str, plotted: Variant | None) -> Career:
    """Without a variant to plot, it is the one played last that has several ranked results."""
    offered = {(each.rules.title, each.rules.mode, each.size): each for each in catalog.variants()}
    tallies = {
        variant: each
        for each in sorted(reader.history.tallies(player), key=lambda each: -each.last)
        if (variant := offered.get((each.title, each.mode, each.size)))
    }
    ranked = [each for each, tally in tallies.items() if tally.ranked]
    plotted = plotted or min(ranked, key=lambda each: tallies[each].ranked == 1, default=None)
    saves = {each.slot: each for each in reader.player_data.saves(player)}
    waiting = _described(reader, reader.player_data.clashes(player))
    return Career(
        reader.dailies.streak(player, today),
        tallies,
        plotted,
        _results(reader, player, plotted) if plotted else [],
        _reached(reader, player),
        [each for title in catalog.TITLES if (each := coaching_of(reader, player, title))],
        _unreviewed(reader, player),
        reader.history.against_bots(player),
        _ratings(reader, player),
        rivals(reader, player, RIVALS_SHOWN),
        reader.player_data.devices(player),
        [(each, saves.get(each.save.slot)) for each in waiting],
    )


def rivals(reader: Reader, player: str, most: int = -1) -> list[HeadToHead]:
    found = reader.rivals.of(player, most)
    names = told_apart(each.name for each in found)
    return [each._replace(name=name) for each, name in zip(found, names, strict=True)]


def public_record(reader: Reader, viewer: str, handle: str, today: str) -> PublicRecord | None:
    """Its bests are those of the leaderboards, so it shows no saved game."""
    if not (found := reader.rivals.player_with(handle)):
        return None
    player, name = found
    ranked = (e for e in catalog.variants() if e.rules.is_ranked and not e.rules.is_daily)
    rows = {each: reader.leaderboard(each, None, today).row_of(player) for each in ranked}
    rivalry = next((each for each in reader.rivals.of(viewer) if each.handle == handle), None)
    bests = {variant: row for variant, row in rows.items() if row}
    played = {(each.title, each.mode): each.ranked for each in reader.history.tallies(player)}
    dailies = {
        each: count
        for each in catalog.variants()
        if each.rules.is_daily and (count := played.get((each.rules.title, each.rules.mode)))
    }
    ratings, is_refused = _ratings(reader, player), reader.duels.is_refused(player, by=viewer)
    return PublicRecord(name, player == viewer, ratings, bests, dailies, rivalry, is_refused)


def with_notes(
    reader: Reader, player: str, games: list[Played]
) -> list[tuple[Played, str | None, list[Named]]]:
    """Each with why it is unranked, and with the names of the others who played in it."""
    others = reader.rivals.others_in(player, [each.match for each in games if each.seats > 1])
    return [
        (
            each,
            _why_unranked(reader, each),
            [*others.get(each.match, ()), *((e, None) for e in (each.bots or "").split(", ") if e)],
        )
        for each in games
    ]


def _ratings(reader: Reader, player: str) -> dict[str, RatingRecord]:
    by_pool = reader.ratings.of(player)
    return {title: by_pool[title] for title in catalog.TITLES if title in by_pool}


def _why_unranked(reader: Reader, played: Played) -> str | None:
    """For a solo game: "help", "practice", "challenge", "duel", or "unknown" without its replay."""
    rules = catalog.TITLES[played.title].modes.get(played.mode)
    if played.ranked or not (rules and rules.is_ranked):
        return None
    if played.seats > 1:
        return "duel"
    try:
        setup = reader.setup(played.match)
    except (UnreadableError, SetupError):
        return "unknown"
    return "challenge" if setup.challenge else "practice" if setup.is_practice else "help"


def _results(reader: Reader, player: str, variant: Variant) -> list[tuple[Played, int]]:
    rules = variant.rules
    games = reader.history.ranked_games(
        player, rules.title, rules.mode, variant.size, PLOTTED_GAMES
    )
    figures = ((each, rules.ranking.figure(each.performance)) for each in games)
    return [(each, figure) for each, figure in figures if figure is not None]


def coaching_of(reader: Reader, player: str, title: str) -> Coaching | None:
    reviewed = reader.history.reviewed(player, title, PLOTTED_GAMES)
    found = (parse(game.habits or "{}", dict[str, int]) for game in reviewed[-HABIT_GAMES:][::-1])
    named = [max(each, key=each.__getitem__) for each in found if each]
    habit = max(named, key=named.count, default=None)
    return Coaching(title, reviewed, habit) if reviewed else None


def _unreviewed(reader: Reader, player: str) -> list[Played]:
    recent = reader.history.page(player, None, GAMES_TO_REVIEW)
    return [each for each in recent if each.replay and each.turns and each.habits is None]


def _reached(reader: Reader, player: str) -> list[Reached]:
    """On the usual board, and not in a daily, which begins with the large tiles."""
    found = []
    for title in catalog.TITLES.values():
        if marks := title.milestones:
            modes = [mode for mode, rules in title.modes.items() if not rules.is_daily]
            games, counts = reader.history.reached(
                player, title.name, title.default_size, modes, marks
            )
            # The highest that have been reached, and the next one to aim for.
            end = max(sum(map(bool, counts)) + 1, MILESTONES_SHOWN)
            shown = [*zip(marks, counts, strict=True)][:end][-MILESTONES_SHOWN - 1 :]
            found.append(Reached(title.name, games, dict(shown)))
    return [each for each in found if each.games]


def _described(reader: Reader, saves: list[Save]) -> list[Saved]:
    described = []
    for save in saves:
        try:
            setup = reader.setup(save.match)
        except (UnreadableError, SetupError):
            continue  # whoever opens it is told
        described.append(
            Saved(catalog.variant_of(setup), kind_of(setup).name, setup.challenge, save)
        )
    return described
