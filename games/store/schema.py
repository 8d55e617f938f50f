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
    """
    -- An entry below the last place shown stays, so that its player has a place.
    ALTER TABLE scores ADD COLUMN keeps_replay INTEGER NOT NULL DEFAULT 1;
    CREATE INDEX scores_by_player ON scores (player);

    -- What the hall says of a saved game. For older ones it is a guess, until they are opened.
    ALTER TABLE saves ADD COLUMN is_open INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE saves ADD COLUMN score INTEGER;
    ALTER TABLE saves ADD COLUMN touched INTEGER NOT NULL DEFAULT 0;
    UPDATE saves SET is_open = match NOT IN (SELECT match FROM replays) AND match IN (
        SELECT match FROM (
            SELECT match, log FROM inputs UNION ALL SELECT match, log FROM recent_inputs
        ) WHERE log NOT LIKE '%,13'
    );

    -- A saved game that came with a second device, and found its slot taken.
    CREATE TABLE clashes (
        player TEXT NOT NULL,
        variant TEXT NOT NULL,
        match TEXT NOT NULL UNIQUE,
        is_open INTEGER NOT NULL,
        score INTEGER,
        touched INTEGER NOT NULL
    );

    -- A cookie with no row here is the player whose id is its hash.
    CREATE TABLE devices (
        id TEXT PRIMARY KEY,  -- the hash of the session cookie
        player TEXT NOT NULL,
        label TEXT NOT NULL,
        paired INTEGER NOT NULL
    ) WITHOUT ROWID;
    CREATE INDEX devices_by_player ON devices (player);

    -- The deal of a daily that the solver had to approve.
    CREATE TABLE deals (
        title TEXT NOT NULL,
        day TEXT NOT NULL,
        number INTEGER NOT NULL,
        par INTEGER,
        PRIMARY KEY (title, day)
    ) WITHOUT ROWID;

    -- Each player's first attempt at a daily, from its first key.
    CREATE TABLE attempts (
        title TEXT NOT NULL,
        day TEXT NOT NULL,
        player TEXT NOT NULL,
        name TEXT NOT NULL,
        match TEXT NOT NULL,
        began REAL NOT NULL,
        won INTEGER NOT NULL,
        score INTEGER NOT NULL,
        ms INTEGER NOT NULL,
        turns INTEGER NOT NULL,
        merit INTEGER NOT NULL,
        inhuman INTEGER NOT NULL,
        replay TEXT,  -- once it is over
        course TEXT,  -- while its day is recent
        removed INTEGER NOT NULL DEFAULT 0,
        UNIQUE (player, day, title)
    );
    CREATE INDEX attempts_in_order ON attempts (title, day, removed, inhuman, merit DESC, began);
    CREATE INDEX recent_attempts ON attempts (replay) WHERE course IS NOT NULL;

    CREATE TABLE history (
        player TEXT NOT NULL,
        number INTEGER NOT NULL,
        at INTEGER,
        title TEXT NOT NULL,
        mode TEXT NOT NULL,
        size INTEGER,
        match TEXT NOT NULL,
        replay TEXT,
        ranked INTEGER NOT NULL,
        won INTEGER NOT NULL,
        score INTEGER NOT NULL,
        ms INTEGER NOT NULL,
        turns INTEGER,  -- null until an older replay has been played through
        reach INTEGER,
        seat INTEGER NOT NULL,
        seats INTEGER NOT NULL,
        place INTEGER,
        beat INTEGER NOT NULL,  -- a bit for each level of bot
        lost_to INTEGER NOT NULL,
        PRIMARY KEY (player, number)
    ) WITHOUT ROWID;
    -- These hold all that a player's page adds up, in the order in which it does.
    CREATE INDEX history_by_mode ON history
        (player, title, mode, size, ranked, number, won, turns, reach);
    CREATE INDEX bot_rounds ON history (player, title, beat, lost_to) WHERE beat OR lost_to;
    CREATE INDEX rough_history ON history (player, number) WHERE turns IS NULL;

    -- Only entries had a date, and a round knew only its first player.
    INSERT INTO history SELECT
        owner, row_number() OVER (PARTITION BY owner ORDER BY number), CAST(made AS INTEGER),
        substr(rules, 1, instr(rules, '/') - 1),
        substr(rules, instr(rules, '/') + 1, instr(rules, '@') - instr(rules, '/') - 1),
        json_extract(setup, '$.size'), match, id, made IS NOT NULL,
        json_extract(players, '$[0].status') IS 'won',
        coalesce(json_extract(players, '$[0].score'), 0), ms, NULL, NULL,
        0, json_array_length(players), json_extract(players, '$[0].place'), 0, 0
    FROM (
        SELECT replays.*, setup, json_extract(setup, '$.rules') rules,
        (SELECT min(made) FROM scores WHERE replay = replays.id) made
        FROM replays JOIN matches ON matches.id = match
        WHERE NOT uploaded AND json_valid(setup) AND json_valid(players)
        AND owner IN (SELECT id FROM players WHERE NOT guest)
    ) found
    WHERE rules IS NOT NULL AND (
        made IS NOT NULL
        OR NOT EXISTS (SELECT 1 FROM replays WHERE match = found.match AND length > found.length)
    );
    """,
    """
    -- How many times players have been removed. First deals depend on it.
    ALTER TABLE server ADD COLUMN removals INTEGER NOT NULL DEFAULT 0;

    -- Edited files could give a player a round of one seat, or a day in a game that is no daily.
    CREATE TEMP TABLE lone_rounds AS SELECT id FROM matches WHERE json_valid(setup)
    AND coalesce(json_extract(setup, '$.seats'), 1) = 1 AND json_extract(setup, '$.rules') IN (
        '2048/race@1', '2048/puzzle@1',
        'tetris/versus@1', 'tetris/versus@2', 'tetris/battle@1', 'tetris/dash@1'
    );
    DELETE FROM history WHERE seats = 1 AND mode IN ('race', 'puzzle', 'versus', 'battle', 'dash');
    DELETE FROM saves WHERE match IN lone_rounds;
    DELETE FROM clashes WHERE match IN lone_rounds;
    DELETE FROM replays WHERE match IN lone_rounds;
    DELETE FROM matches WHERE id IN lone_rounds;
    UPDATE matches SET setup = json_remove(setup, '$.day') WHERE json_valid(setup)
    AND json_extract(setup, '$.day') IS NOT NULL
    AND json_extract(setup, '$.rules') NOT LIKE '%/daily@%';

    -- The first release gave no row to a player who only played rounds, so the last upgrade
    -- left those rounds out. They go before all that their player has played since.
    CREATE TEMP TABLE missed AS SELECT replays.*, setup, json_extract(setup, '$.rules') rules
    FROM replays JOIN matches ON matches.id = match
    WHERE NOT uploaded AND json_valid(setup) AND json_valid(players)
    AND json_array_length(players) > 1 AND owner != '' AND owner NOT LIKE 'stranger %'
    AND match NOT IN (SELECT match FROM history)
    AND owner NOT IN (SELECT id FROM players WHERE guest);
    INSERT OR IGNORE INTO players SELECT owner, '', 0, (SELECT age FROM server), '{}' FROM missed;
    UPDATE history SET number = -number - (SELECT count(*) FROM missed WHERE owner = player)
    WHERE player IN (SELECT owner FROM missed);
    UPDATE history SET number = -number WHERE number < 0;
    INSERT INTO history SELECT
        owner, row_number() OVER (PARTITION BY owner ORDER BY number), NULL,
        substr(rules, 1, instr(rules, '/') - 1),
        substr(rules, instr(rules, '/') + 1, instr(rules, '@') - instr(rules, '/') - 1),
        json_extract(setup, '$.size'), match, id, 0, json_extract(players, '$[0].status') IS 'won',
        coalesce(json_extract(players, '$[0].score'), 0), ms, NULL, NULL,
        0, json_array_length(players), json_extract(players, '$[0].place'), 0, 0
    FROM missed WHERE rules IS NOT NULL;
    DROP TABLE lone_rounds;
    DROP TABLE missed;
    """,
    """
    -- A replay has no single owner any more. Dropping the old table deletes its reviews.
    CREATE TEMP TABLE old_replays AS SELECT * FROM replays;
    CREATE TEMP TABLE old_reviews AS SELECT * FROM reviews;
    DROP TABLE replays;
    -- The first `length` inputs of a match: undo can carry a match on past its replay.
    CREATE TABLE replays (
        number INTEGER PRIMARY KEY,
        id TEXT NOT NULL UNIQUE,
        match TEXT NOT NULL,
        length INTEGER NOT NULL,
        ms INTEGER NOT NULL,
        players TEXT NOT NULL,  -- with the names that they had then
        uploaded INTEGER NOT NULL
    );
    CREATE INDEX replays_by_match ON replays (match);
    CREATE INDEX uploads ON replays (number) WHERE uploaded;
    INSERT INTO replays SELECT number, id, match, length, ms, players, uploaded FROM old_replays;
    INSERT OR IGNORE INTO reviews SELECT * FROM old_reviews;

    -- Who played in a replay, or with no seat who posted it.
    CREATE TABLE replay_players (
        number INTEGER PRIMARY KEY,
        replay TEXT NOT NULL REFERENCES replays (id) ON DELETE CASCADE,
        player TEXT NOT NULL,
        seat INTEGER,
        keeps INTEGER NOT NULL DEFAULT 1  -- until their newer ones push it out
    );
    CREATE INDEX replay_players_by_replay ON replay_players (replay);
    CREATE INDEX replay_players_by_player ON replay_players (player);
    INSERT INTO replay_players (replay, player, seat) SELECT id, player, max(seat) FROM (
        SELECT replays.number, id, player, seat FROM history JOIN replays ON id = replay
        UNION ALL
        SELECT number, id, owner,
        iif(NOT uploaded AND json_valid(players) AND json_array_length(players) = 1, 0, NULL)
        FROM old_replays WHERE owner != '' AND (uploaded OR owner IN (SELECT id FROM players))
    ) GROUP BY id, player ORDER BY number;

    -- A round whose players had all erased themselves kept their names.
    CREATE TEMP TABLE unowned AS SELECT id, match FROM old_replays
    WHERE owner = '' AND id NOT IN (SELECT replay FROM replay_players) AND json_valid(players)
    AND EXISTS (
        SELECT 1 FROM json_each(players) WHERE json_extract(value, '$.name') NOT LIKE 'CPU %'
    );
    DELETE FROM replays WHERE id IN (SELECT id FROM unowned);
    DELETE FROM matches WHERE id IN (SELECT match FROM unowned)
    AND NOT EXISTS (SELECT 1 FROM rooms WHERE match = matches.id);

    CREATE TEMP TABLE old_series AS SELECT * FROM series WHERE json_valid(record);
    DROP TABLE series;
    CREATE TABLE series (number INTEGER PRIMARY KEY, day TEXT NOT NULL, rounds INTEGER NOT NULL);
    CREATE TABLE series_lines (
        series INTEGER NOT NULL REFERENCES series ON DELETE CASCADE,
        place INTEGER NOT NULL,
        player TEXT,  -- null for a bot, an erased player, and a series from before this table
        name TEXT NOT NULL,
        points INTEGER NOT NULL
    );
    INSERT INTO series
    SELECT number, json_extract(record, '$.day'), json_extract(record, '$.rounds') FROM old_series;
    INSERT INTO series_lines SELECT number,
        json_extract(value, '$[0]'), NULL, json_extract(value, '$[1]'), json_extract(value, '$[2]')
    FROM old_series, json_each(record, '$.standings');

    -- Without json(), a newer SQLite takes what a subquery gives for a text.
    UPDATE players SET profile = json_set(
        json_remove(profile, '$.at_challenge'), '$.side_slots', json((
            SELECT json_group_object(value, value || '/challenge')
            FROM json_each(profile, '$.at_challenge')
        ))
    ) WHERE json_valid(profile) AND json_array_length(profile, '$.at_challenge');

    -- A win at 2048 was lost by playing on. A round had its whole length for each of its players,
    -- so those that have a replay are played through again.
    UPDATE history SET won = 1
    WHERE title = '2048' AND seats = 1 AND ranked AND reach >= iif(size = 3, 256, 2048);
    UPDATE history SET turns = NULL WHERE seats > 1 AND replay IN (SELECT id FROM replays);

    DROP TABLE old_replays;
    DROP TABLE old_reviews;
    DROP TABLE old_series;
    DROP TABLE unowned;
    """,
    """
    ALTER TABLE reviews ADD COLUMN version INTEGER NOT NULL DEFAULT 1;
    ALTER TABLE reviews ADD COLUMN exercises TEXT NOT NULL DEFAULT '{}';

    -- What a review found, which outlives its replay.
    ALTER TABLE history ADD COLUMN accuracy REAL;
    ALTER TABLE history ADD COLUMN habits TEXT;
    CREATE INDEX reviewed_history ON history (player, title, number) WHERE accuracy IS NOT NULL;
    """,
    """
    -- How a player has done at an exercise of a lesson, a tactic, or a mistake of their own.
    CREATE TABLE exercise_results (
        player TEXT NOT NULL,
        exercise TEXT NOT NULL,
        tries INTEGER NOT NULL,
        solved INTEGER NOT NULL,
        at INTEGER NOT NULL,
        PRIMARY KEY (player, exercise)
    ) WITHOUT ROWID;
    -- A turning point of a player's game, which outlives the replay.
    CREATE TABLE mistakes (
        player TEXT NOT NULL,
        id TEXT NOT NULL,
        title TEXT NOT NULL,
        exercise TEXT NOT NULL,
        at INTEGER NOT NULL,
        UNIQUE (player, id) ON CONFLICT IGNORE
    );
    -- Only of the tactics that someone has tried.
    CREATE TABLE tactic_ratings (id TEXT PRIMARY KEY, mean REAL NOT NULL, deviation REAL NOT NULL);
    """,
    """
    -- Names a player in links. Their id must never be shown, since it is their cookie's hash.
    ALTER TABLE players ADD COLUMN handle TEXT;
    UPDATE players SET handle = lower(hex(randomblob(8)));
    CREATE UNIQUE INDEX players_by_handle ON players (handle);

    CREATE TABLE ratings (
        player TEXT NOT NULL,
        title TEXT NOT NULL,
        mean REAL NOT NULL,
        deviation REAL NOT NULL,
        rounds INTEGER NOT NULL,
        PRIMARY KEY (player, title)
    ) WITHOUT ROWID;

    -- Of a round. `standing` orders its players as rivals, and is null if it does not count.
    ALTER TABLE history ADD COLUMN standing INTEGER;
    ALTER TABLE history ADD COLUMN team INTEGER;
    ALTER TABLE history ADD COLUMN bots TEXT;  -- their names
    ALTER TABLE history ADD COLUMN series_round INTEGER;
    ALTER TABLE history ADD COLUMN series_length INTEGER;
    ALTER TABLE history ADD COLUMN rating_change INTEGER;
    UPDATE history SET standing = place, team = (
        SELECT json_extract(setup, '$.teams[' || seat || ']') FROM matches
        WHERE id = match AND json_valid(setup)
    ), bots = (
        SELECT group_concat('CPU ' || value, ', ') FROM json_each('[1, 2, 3, 4, 5, 6]')
        WHERE (beat | lost_to) >> value & 1
    ) WHERE seats > 1;
    CREATE INDEX rounds_by_match ON history (match, standing, team) WHERE seats > 1;
    CREATE INDEX rounds_by_player ON history (player, match, standing, team) WHERE seats > 1;

    -- The points of a player's best round with other people on one day.
    CREATE TABLE round_points (
        day TEXT NOT NULL,
        player TEXT NOT NULL,
        points INTEGER NOT NULL,
        PRIMARY KEY (day, player)
    ) WITHOUT ROWID;
    CREATE INDEX round_points_by_player ON round_points (player);
    INSERT INTO round_points SELECT day, player, max(points) FROM (
        SELECT date(own.at, 'unixepoch', 'localtime') day, own.player, CASE
            WHEN own.standing <= min(other.standing) THEN 3
            WHEN own.standing < max(other.standing) THEN 2 ELSE 1 END points
        FROM history own JOIN history other USING (match)
        WHERE own.seats > 1 AND other.seats > 1 AND other.player != own.player
        AND own.at IS NOT NULL AND match NOT IN (
            SELECT id FROM matches WHERE json_valid(setup) AND json_extract(setup, '$.practice')
        ) GROUP BY own.player, match
    ) GROUP BY day, player;

    -- The top of each month's table once it is over, which outlives its players.
    CREATE TABLE past_months (
        month TEXT NOT NULL,
        player TEXT,  -- null once they are erased
        name TEXT NOT NULL,
        points INTEGER NOT NULL
    );
    CREATE INDEX past_months_in_order ON past_months (month, points DESC);
    CREATE INDEX past_months_by_player ON past_months (player);
    """,
    """
    -- Where the server was last reached, for the link that `tilehall owner` prints.
    ALTER TABLE server ADD COLUMN address TEXT NOT NULL DEFAULT 'http://localhost:2048';
    CREATE TABLE owner_links (hash TEXT PRIMARY KEY, made REAL NOT NULL) WITHOUT ROWID;
    CREATE TABLE owner_browsers (hash TEXT PRIMARY KEY) WITHOUT ROWID;
    """,
    """
    -- One table has all of a player's ratings.
    ALTER TABLE ratings RENAME title TO pool;
    ALTER TABLE ratings RENAME rounds TO count;
    INSERT INTO ratings SELECT players.id, key || '/tactics', json_extract(value, '$.rating[0]'),
        json_extract(value, '$.rating[1]'), json_extract(value, '$.tried')
    FROM players, json_each(iif(json_valid(profile), profile, '{}'), '$.tactics');

    -- A leaver's standing was behind every place.
    ALTER TABLE history RENAME standing TO rival_place;
    ALTER TABLE history ADD COLUMN withdrawn TEXT;
    UPDATE history SET withdrawn = 'left' WHERE rival_place > seats;

    DELETE FROM scores WHERE merit = 0;  -- a score of 0 is no result

    -- What each player has toward a month, so that its table need not add up every day.
    CREATE TABLE month_sums (
        month TEXT NOT NULL,
        player TEXT NOT NULL,
        dailies INTEGER NOT NULL,
        round_points INTEGER NOT NULL,
        PRIMARY KEY (month, player)
    ) WITHOUT ROWID;
    CREATE VIEW month_changes (day, player, dailies, round_points) AS SELECT '', '', 0, 0;
    CREATE TRIGGER month_changed INSTEAD OF INSERT ON month_changes BEGIN
        INSERT INTO month_sums
        VALUES (substr(new.day, 1, 7), new.player, new.dailies, new.round_points)
        ON CONFLICT (month, player) DO UPDATE SET dailies = dailies + excluded.dailies,
        round_points = round_points + excluded.round_points;
        DELETE FROM month_sums WHERE month = substr(new.day, 1, 7) AND player = new.player
        AND dailies + round_points = 0;
    END;
    INSERT INTO month_changes SELECT day, player, 1, 0 FROM attempts WHERE NOT (removed OR inhuman)
    UNION ALL SELECT day, player, 0, points FROM round_points;
    CREATE TRIGGER attempt_added AFTER INSERT ON attempts BEGIN
        INSERT INTO month_changes VALUES (new.day, new.player, NOT (new.removed OR new.inhuman), 0);
    END;
    CREATE TRIGGER attempt_deleted AFTER DELETE ON attempts BEGIN
        INSERT INTO month_changes
        VALUES (old.day, old.player, -(NOT (old.removed OR old.inhuman)), 0);
    END;
    CREATE TRIGGER attempt_changed AFTER UPDATE ON attempts
    WHEN (old.day, old.player, old.removed, old.inhuman)
    != (new.day, new.player, new.removed, new.inhuman) BEGIN
        INSERT INTO month_changes
        VALUES (old.day, old.player, -(NOT (old.removed OR old.inhuman)), 0),
        (new.day, new.player, NOT (new.removed OR new.inhuman), 0);
    END;
    CREATE TRIGGER points_added AFTER INSERT ON round_points BEGIN
        INSERT INTO month_changes VALUES (new.day, new.player, 0, new.points);
    END;
    CREATE TRIGGER points_deleted AFTER DELETE ON round_points BEGIN
        INSERT INTO month_changes VALUES (old.day, old.player, 0, -old.points);
    END;
    CREATE TRIGGER points_changed AFTER UPDATE ON round_points BEGIN
        INSERT INTO month_changes VALUES (old.day, old.player, 0, -old.points),
        (new.day, new.player, 0, new.points);
    END;

    -- No name stays without its player, or nothing could find it to erase it.
    CREATE TEMP TABLE members AS SELECT code, match, json_extract(value, '$.player') player,
        json_extract(value, '$.name') name, json_extract(value, '$.guest') guest,
        coalesce(json_extract(value, '$.seat'), json_extract(value, '$.board')) seat,
        json_extract(state, '$.version') IS NULL is_of_first_release
    FROM rooms, json_each(iif(json_valid(state), state, '{}'), '$.members');
    INSERT INTO players SELECT player, name, 0, (SELECT age FROM server), '{}',
    lower(hex(randomblob(8))) FROM (
        SELECT player, name FROM members WHERE is_of_first_release AND NOT guest UNION ALL
        SELECT key, '' FROM rooms, json_each(iif(json_valid(state), state, '{}'), '$.wins')
    ) WHERE true ON CONFLICT (id) DO UPDATE SET name = excluded.name WHERE name = '';
    UPDATE replay_players SET seat = 0
    WHERE seat IS NULL AND replay IN (SELECT id FROM replays WHERE NOT uploaded);
    CREATE TEMP TABLE seats AS SELECT replays.id replay, match, key seat,
        json_extract(value, '$.name') name, json_array_length(players) > 1 is_of_round,
        (SELECT player FROM replay_players WHERE replay = replays.id AND seat = key) player
    FROM replays, json_each(iif(json_valid(players), players, '[]')) WHERE NOT uploaded;
    CREATE INDEX temp.seats_by_replay ON seats (replay, seat);
    CREATE INDEX temp.seats_by_player ON seats (player);
    UPDATE players SET name = (SELECT max(name) FROM seats WHERE player = players.id)
    WHERE name = '' AND id IN (SELECT player FROM seats);
    CREATE TEMP TABLE owners (name TEXT PRIMARY KEY, player TEXT);
    INSERT INTO owners SELECT name, player FROM (
        SELECT name, id player FROM players UNION SELECT name, player FROM seats
    ) WHERE player IN (SELECT id FROM players WHERE NOT guest) AND name != '?'
    GROUP BY name HAVING count(*) = 1;
    CREATE TEMP TABLE unowned AS SELECT replay, seat, coalesce(
        (SELECT player FROM members WHERE (match, seat) = (own.match, own.seat)
            AND player IN (SELECT id FROM players)),
        (SELECT player FROM owners WHERE name = own.name
            AND player NOT IN (SELECT player FROM replay_players WHERE replay = own.replay))
    ) player FROM seats own WHERE is_of_round AND player IS NULL AND name NOT GLOB 'CPU [0-9]*';
    CREATE INDEX temp.unowned_by_replay ON unowned (replay);
    INSERT INTO replay_players (replay, player, seat, keeps)
    SELECT replay, player, seat, 0 FROM unowned WHERE player IS NOT NULL;
    UPDATE replays SET players = (
        SELECT json_group_array(json(iif(
            key IN (SELECT seat FROM unowned WHERE replay = replays.id AND player IS NULL),
            json_set(value, '$.name', '?'), value
        ))) FROM json_each(players)
    ) WHERE id IN (SELECT replay FROM unowned WHERE player IS NULL);
    UPDATE series_lines SET (player, name) = (
        SELECT max(player), coalesce(max(name), '?') FROM owners WHERE name = series_lines.name
    ) WHERE player IS NULL AND name NOT GLOB 'CPU [0-9]*';

    -- The first release forgot whoever left a room after a round, and its result needs them.
    UPDATE rooms SET state = json_set(state, '$.members', json((
        SELECT json_group_array(json(value)) FROM (
            SELECT value FROM json_each(state, '$.members') UNION ALL
            SELECT json_object('player', coalesce(player, seat || ''), 'name', '?', 'board', seat)
            FROM seats WHERE match = rooms.match AND seat NOT IN (
                SELECT seat FROM members WHERE code = rooms.code AND seat IS NOT NULL
            )
        )
    ))) WHERE code IN (SELECT code FROM members WHERE is_of_first_release);
    DROP TABLE members;
    DROP TABLE seats;
    DROP TABLE owners;
    DROP TABLE unowned;

    -- Nor did it note who had chosen their name, in place of one like these.
    UPDATE players SET profile = json_set(profile, '$.is_named', json('true'))
    WHERE json_valid(profile) AND name != '' AND replace(name, ' ', '') NOT IN (
        SELECT one.value || other.value FROM json_each(
        '["Amber", "Brave", "Calm", "Clever", "Cosy", "Gentle", "Golden",
        "Happy", "Jade", "Lucky", "Merry", "Nimble", "Quiet", "Silver",
        "Sunny", "Swift", "琥珀", "勇敢", "沉着", "聪明", "暖暖", "温柔", "金色", "开心",
        "翡翠", "幸运", "快乐", "灵巧", "安静", "银色", "阳光", "飞快"]'
        ) one, json_each(
        '["Badger", "Crane", "Deer", "Dolphin", "Fox", "Gecko", "Hare",
        "Koala", "Lynx", "Magpie", "Otter", "Owl", "Panda", "Penguin",
        "Seal", "Tiger", "小獾", "仙鹤", "小鹿", "海豚", "狐狸", "壁虎", "野兔", "考拉",
        "山猫", "喜鹊", "水獭", "猫头鹰", "熊猫", "企鹅", "海豹", "老虎"]'
        ) other
    );
    """,
    """
    -- Two ways back to a player whose cookie is lost.
    CREATE TABLE secret_words (player TEXT PRIMARY KEY, hash TEXT NOT NULL) WITHOUT ROWID;
    CREATE TABLE player_links (hash TEXT PRIMARY KEY, player TEXT NOT NULL, made REAL NOT NULL);

    ALTER TABLE players ADD COLUMN visited INTEGER NOT NULL DEFAULT 0;  -- a date, unlike `seen`
    UPDATE players SET visited = max(
        (SELECT coalesce(max(at), 0) FROM history WHERE player = players.id),
        (SELECT coalesce(max(touched), 0) FROM saves WHERE player = players.id)
    );

    -- How the server last ran.
    ALTER TABLE server ADD COLUMN players_address TEXT;
    ALTER TABLE server ADD COLUMN password_hash TEXT;  -- null for never, and empty for open since
    ALTER TABLE server ADD COLUMN key_salt TEXT NOT NULL DEFAULT '';  -- new with each password
    """,
    """
    -- The newest tries at a drill, oldest first, with a 1 for each success and a 0 for each miss.
    ALTER TABLE exercise_results ADD COLUMN recent TEXT NOT NULL DEFAULT '';
    """,
    """
    -- A round of two that is played at different times.
    CREATE TABLE duels (
        number INTEGER PRIMARY KEY,
        id TEXT NOT NULL UNIQUE,
        rules TEXT NOT NULL,
        title TEXT NOT NULL,
        due INTEGER NOT NULL,  -- when the turn runs out; once it has ended, when it did
        ending TEXT
    );
    CREATE INDEX duels_by_due ON duels (ending IS NULL, due);
    CREATE TABLE duel_sides (
        duel INTEGER NOT NULL REFERENCES duels (number) ON DELETE CASCADE,
        seat INTEGER NOT NULL,
        player TEXT NOT NULL,
        is_pending INTEGER NOT NULL DEFAULT 1,  -- it is open, or its verdict is unseen
        is_over INTEGER NOT NULL DEFAULT 0,
        played TEXT,  -- their attempt as it stands, from its first key
        curve TEXT,
        PRIMARY KEY (duel, seat)
    );
    CREATE INDEX duels_by_player ON duel_sides (player, duel);
    CREATE INDEX pending_duels ON duel_sides (player, duel) WHERE is_pending;
    CREATE TRIGGER duel_side_deleted AFTER DELETE ON duel_sides BEGIN
        DELETE FROM duels WHERE number = old.duel;
    END;
    CREATE TABLE duel_blocks (
        player TEXT NOT NULL,
        other TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,  -- whose duels they refuse
        PRIMARY KEY (player, other)
    ) WITHOUT ROWID;
    CREATE INDEX duel_blocks_by_other ON duel_blocks (other);
    """,
)
