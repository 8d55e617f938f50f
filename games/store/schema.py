"""The database's layout. `PRAGMA user_version` counts the migrations that have run."""

APPLICATION_ID = int.from_bytes(b"Tile")

# Add to the end only: released databases have already run what is here.
MIGRATIONS = (
    """
    CREATE TABLE server (secret TEXT NOT NULL);
    INSERT INTO server VALUES (hex(randomblob(32)));

    CREATE TABLE players (
        id TEXT PRIMARY KEY,  -- the hash of the session cookie
        name TEXT NOT NULL,
        guest INTEGER NOT NULL,
        seen INTEGER NOT NULL,
        profile TEXT NOT NULL
    );

    CREATE TABLE matches (id TEXT PRIMARY KEY, setup TEXT NOT NULL) WITHOUT ROWID;

    -- A match's log, in parts. `ms` is how far its clock had run.
    CREATE TABLE inputs (
        id INTEGER PRIMARY KEY,
        match TEXT NOT NULL REFERENCES matches ON DELETE CASCADE,
        ms INTEGER NOT NULL,
        log TEXT
    );
    CREATE INDEX inputs_by_match ON inputs (match);

    -- The newest parts. With no index, saving hundreds of games touches only a few pages.
    CREATE TABLE recent_inputs (
        id INTEGER PRIMARY KEY,
        match TEXT NOT NULL,
        ms INTEGER NOT NULL,
        log TEXT
    );

    CREATE TABLE saves (
        player TEXT NOT NULL,
        variant TEXT NOT NULL,
        match TEXT NOT NULL,
        PRIMARY KEY (player, variant)
    ) WITHOUT ROWID;
    CREATE INDEX saves_by_match ON saves (match);

    CREATE TABLE rooms (code TEXT PRIMARY KEY, match TEXT, state TEXT NOT NULL);

    -- The first `length` inputs of a match: undo can carry a match on past its replay.
    CREATE TABLE replays (
        number INTEGER PRIMARY KEY,
        id TEXT NOT NULL UNIQUE,
        owner TEXT NOT NULL,  -- the player, or a round's first
        match TEXT NOT NULL,
        length INTEGER NOT NULL,
        ms INTEGER NOT NULL,
        players TEXT NOT NULL
    );
    CREATE INDEX replays_by_match ON replays (match);

    -- Each player's best entry. `period` is 'all' or a date.
    CREATE TABLE scores (
        variant TEXT NOT NULL,
        period TEXT NOT NULL,
        player TEXT NOT NULL,
        name TEXT NOT NULL,
        score INTEGER NOT NULL,
        ms INTEGER NOT NULL,
        merit INTEGER NOT NULL,
        made REAL NOT NULL,
        replay TEXT NOT NULL,
        PRIMARY KEY (variant, period, player)
    ) WITHOUT ROWID;
    CREATE INDEX scores_in_order ON scores (variant, period, merit DESC, made);
    CREATE INDEX scores_by_replay ON scores (replay);
    """,
    """
    -- Seconds that the server has run. `players.seen` is now a reading of this, not a date.
    ALTER TABLE server ADD COLUMN age INTEGER NOT NULL DEFAULT 0;
    UPDATE players SET seen = 0;

    ALTER TABLE replays ADD COLUMN uploaded INTEGER NOT NULL DEFAULT 0;
    CREATE INDEX replays_by_owner ON replays (uploaded, owner, number);

    CREATE TABLE series (number INTEGER PRIMARY KEY, record TEXT NOT NULL);

    CREATE TABLE reviews (
        replay TEXT NOT NULL REFERENCES replays (id) ON DELETE CASCADE,
        seat INTEGER NOT NULL,
        review TEXT NOT NULL,
        PRIMARY KEY (replay, seat)
    );

    -- At a pace that no person has. Older entries did not count pieces, so their keys tell.
    ALTER TABLE scores ADD COLUMN inhuman INTEGER NOT NULL DEFAULT 0;
    UPDATE scores SET inhuman = (variant = 'tetris/sprint' AND ms < 10000) OR EXISTS (
        SELECT 1 FROM replays WHERE id = replay AND
        length > 60 + replays.ms * (CASE WHEN variant LIKE '2048/%' THEN 25 ELSE 80 END) / 1000
    );
    DROP INDEX scores_in_order;
    CREATE INDEX scores_in_order ON scores (variant, period, inhuman, merit DESC, made);
    """,
)
