-- The first released format is 4. Each later change is a file of its own, numbered from 005.
-- Times are seconds since 1970. A BLOB is zlib-compressed JSON.

CREATE TABLE bundles (
    digest TEXT PRIMARY KEY,
    files BLOB NOT NULL
);

CREATE TABLE games (
    code TEXT PRIMARY KEY,
    revision INTEGER NOT NULL,
    bundle TEXT NOT NULL REFERENCES bundles,
    stage TEXT NOT NULL,
    updated REAL NOT NULL,
    details TEXT NOT NULL,
    state TEXT NOT NULL,
    ledger TEXT NOT NULL
);

-- A channel keeps its earlier games, so that those who read it can still look them up.
CREATE TABLE channels (
    platform TEXT NOT NULL,
    realm TEXT NOT NULL,
    id TEXT NOT NULL,
    game TEXT NOT NULL REFERENCES games,
    present INTEGER NOT NULL,
    PRIMARY KEY (platform, realm, id, game)
);
CREATE UNIQUE INDEX one_game_a_channel ON channels (platform, realm, id) WHERE present;
CREATE INDEX channels_by_game ON channels (game);

CREATE TABLE seats (
    game TEXT NOT NULL REFERENCES games,
    side TEXT NOT NULL,
    platform TEXT NOT NULL,
    realm TEXT NOT NULL,
    id TEXT NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (game, side, platform, realm, id)
);
CREATE INDEX seats_by_user ON seats (platform, realm, id);

-- `position` counts everyone's secrets, so it only ever sorts: players see `number`.
CREATE TABLE entries (
    position INTEGER PRIMARY KEY,
    game TEXT NOT NULL REFERENCES games,
    audience TEXT NOT NULL,
    number INTEGER NOT NULL,
    turn INTEGER NOT NULL,
    event TEXT NOT NULL,
    UNIQUE (game, audience, number)
);

-- `number` is that of the public entry which ended the phase.
CREATE TABLE phases (
    game TEXT NOT NULL REFERENCES games,
    number INTEGER NOT NULL,
    turn INTEGER NOT NULL,
    phase TEXT NOT NULL,
    state BLOB NOT NULL,
    PRIMARY KEY (game, number)
);

CREATE TABLE undo (
    game TEXT NOT NULL REFERENCES games,
    depth INTEGER NOT NULL,
    side TEXT NOT NULL,
    given TEXT NOT NULL,
    entries TEXT NOT NULL,
    state BLOB NOT NULL,
    PRIMARY KEY (game, depth)
);

CREATE TABLE drafts (
    game TEXT NOT NULL REFERENCES games,
    side TEXT NOT NULL,
    key TEXT NOT NULL,
    serial INTEGER NOT NULL,
    command TEXT NOT NULL,
    PRIMARY KEY (game, side, key)
);

CREATE TABLE requests (
    platform TEXT NOT NULL,
    realm TEXT NOT NULL,
    user TEXT NOT NULL,
    id TEXT NOT NULL,
    applied REAL NOT NULL,
    PRIMARY KEY (platform, realm, user, id)
);
CREATE INDEX requests_by_age ON requests (applied);

CREATE TABLE outbox (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    key TEXT NOT NULL,
    game TEXT NOT NULL REFERENCES games,
    purpose TEXT NOT NULL,
    platform TEXT NOT NULL,
    realm TEXT NOT NULL,
    address TEXT NOT NULL,
    direct INTEGER NOT NULL,
    letter BLOB NOT NULL,
    status TEXT NOT NULL DEFAULT 'pending',
    attempts INTEGER NOT NULL DEFAULT 0,
    created REAL NOT NULL,
    due REAL NOT NULL DEFAULT 0,
    failure TEXT NOT NULL DEFAULT ''
);
CREATE INDEX outbox_by_destination ON outbox (status, platform, realm, address, direct, id);

-- Users whose last direct message was refused. `told` is whether a channel has said so.
CREATE TABLE blocked (
    platform TEXT NOT NULL,
    realm TEXT NOT NULL,
    id TEXT NOT NULL,
    advice TEXT NOT NULL,
    told INTEGER NOT NULL,
    PRIMARY KEY (platform, realm, id)
);

-- The pack that someone last sent, until they choose where it goes.
CREATE TABLE uploads (
    platform TEXT NOT NULL,
    realm TEXT NOT NULL,
    id TEXT NOT NULL,
    name TEXT NOT NULL,
    data BLOB NOT NULL,
    created REAL NOT NULL
);
CREATE INDEX uploads_by_user ON uploads (platform, realm, id);

-- The data for new games: a server's default where `id` is empty, else that of one channel's next game.
-- `release` is the data that it was made from. A channel's holds while `follows` is still its latest game.
CREATE TABLE packs (
    platform TEXT NOT NULL,
    realm TEXT NOT NULL,
    id TEXT NOT NULL,
    bundle TEXT NOT NULL REFERENCES bundles,
    release TEXT NOT NULL REFERENCES bundles,
    follows TEXT NOT NULL,
    PRIMARY KEY (platform, realm, id)
);

-- Who has given a command in which channel, so that a team's secrets never go where an opponent reads.
CREATE TABLE sightings (
    platform TEXT NOT NULL,
    realm TEXT NOT NULL,
    channel TEXT NOT NULL,
    user_realm TEXT NOT NULL,
    user TEXT NOT NULL,
    PRIMARY KEY (platform, realm, channel, user_realm, user)
) WITHOUT ROWID;

-- With a row, only managers and `users` (a JSON list of ids) may start games. An empty channel is the whole server.
CREATE TABLE starters (
    platform TEXT NOT NULL,
    realm TEXT NOT NULL,
    channel TEXT NOT NULL,
    users TEXT NOT NULL,
    PRIMARY KEY (platform, realm, channel)
);

-- Wrong codes given to `link` in the last hour.
CREATE TABLE guesses (
    platform TEXT NOT NULL,
    realm TEXT NOT NULL,
    id TEXT NOT NULL,
    made REAL NOT NULL
);
CREATE INDEX guesses_by_user ON guesses (platform, realm, id);

-- `every` is in seconds, and 0 is never. Quiet hours are minutes after midnight, and there are none if they are equal.
CREATE TABLE reminders (
    platform TEXT NOT NULL,
    realm TEXT NOT NULL,
    id TEXT NOT NULL,
    every REAL NOT NULL,
    zone TEXT NOT NULL,
    quiet_from INTEGER NOT NULL,
    quiet_until INTEGER NOT NULL,
    changed REAL NOT NULL,
    PRIMARY KEY (platform, realm, id)
);

-- When each game next needs looking at. It may be early, and is never late.
CREATE TABLE alarms (
    game TEXT PRIMARY KEY REFERENCES games DEFERRABLE INITIALLY DEFERRED,
    due REAL NOT NULL
);
CREATE INDEX alarms_by_time ON alarms (due);

-- When the bot was last known to be serving each platform, and the times when it was not.
CREATE TABLE heartbeats (
    platform TEXT PRIMARY KEY,
    seen REAL NOT NULL
);
CREATE TABLE outages (
    platform TEXT NOT NULL,
    began REAL NOT NULL,
    ended REAL NOT NULL
);
CREATE INDEX outages_by_end ON outages (platform, ended);

-- A server's saved sets of options. `options` has their ids, with spaces between.
CREATE TABLE option_sets (
    platform TEXT NOT NULL,
    realm TEXT NOT NULL,
    name TEXT NOT NULL,
    owner TEXT NOT NULL,
    options TEXT NOT NULL,
    PRIMARY KEY (platform, realm, name)
);
