"""How long the database waits, and how much it keeps of what nobody is playing."""

from dataclasses import dataclass


@dataclass(frozen=True)
class StoreLimits:
    """The database's waits and quotas."""

    busy_timeout_s: float = 1.0
    most_bytes: int = 4 * 2**30  # past this, the database takes no new players
    recent_inputs: int = 5000  # parts of logs, before they are joined and indexed
    # Counted in the time that the server has run, so that a wrong date can delete nobody.
    player_lifetime_s: int = 400 * 24 * 3600
    daily_boards: int = 7
    history_each: int = 10_000
    # A replay is spare if no leaderboard and no recent daily shows it.
    spare_replays_each: int = 100
    safe_replays_each: int = 20  # a player's newest, which nothing that others do can push out
    other_spare_replays: int = 1000
    uploads_each: int = 10
    uploads: int = 200
    mistakes_each: int = 50  # of each title
    duel_turn_s: int = 7 * 24 * 3600
    ended_duels_s: int = 90 * 24 * 3600  # their results stay in the history
    past_series: int = 50
