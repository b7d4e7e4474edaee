-- Who chose the data that `packs` keeps for a channel's next game. The first three columns are that user's.
CREATE TABLE pack_choices (
    platform TEXT NOT NULL,
    realm TEXT NOT NULL,
    id TEXT NOT NULL,
    name TEXT NOT NULL,
    channel_realm TEXT NOT NULL,
    channel TEXT NOT NULL,
    made REAL NOT NULL,
    PRIMARY KEY (platform, channel_realm, channel)
);
