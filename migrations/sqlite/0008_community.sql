-- What holds for a user in every world. Most users have no row.
CREATE TABLE accounts (
    user_id TEXT PRIMARY KEY,
    account TEXT NOT NULL -- JSON
) STRICT, WITHOUT ROWID;

-- What has happened to characters, and what staff have done. The character may be gone.
CREATE TABLE history (
    id           INTEGER PRIMARY KEY,
    world        INTEGER NOT NULL,
    date         INTEGER NOT NULL, -- milliseconds since 1970 in UTC
    kind         TEXT    NOT NULL,
    is_listed    INTEGER NOT NULL,
    is_secret    INTEGER NOT NULL,
    user_id      TEXT,
    character_id INTEGER,
    name         TEXT,
    what         TEXT, -- JSON: a phrase, as are words and ticking
    count        INTEGER,
    by_user      TEXT,
    by_name      TEXT,
    words        TEXT,
    hp_before    INTEGER,
    hp           INTEGER,
    ticking      TEXT
) STRICT;
CREATE INDEX history_by_user ON history (user_id, character_id);
CREATE INDEX history_by_other ON history (by_user) WHERE by_user IS NOT NULL;
CREATE INDEX history_by_kind ON history (kind, id) WHERE is_listed <> 0;
