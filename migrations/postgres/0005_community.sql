-- The same as SQLite's 0008, which has the comments.

CREATE TABLE accounts (
    user_id TEXT PRIMARY KEY,
    account TEXT NOT NULL
);

CREATE TABLE history (
    id           BIGINT PRIMARY KEY,
    world        BIGINT NOT NULL,
    date         BIGINT NOT NULL,
    kind         TEXT   NOT NULL,
    is_listed    BIGINT NOT NULL,
    is_secret    BIGINT NOT NULL,
    user_id      TEXT,
    character_id BIGINT,
    name         TEXT,
    what         TEXT,
    count        BIGINT,
    by_user      TEXT,
    by_name      TEXT,
    words        TEXT,
    hp_before    BIGINT,
    hp           BIGINT,
    ticking      TEXT
);
CREATE INDEX history_by_user ON history (user_id, character_id);
CREATE INDEX history_by_other ON history (by_user) WHERE by_user IS NOT NULL;
CREATE INDEX history_by_kind ON history (kind, id) WHERE is_listed <> 0;
