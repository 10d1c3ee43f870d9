-- The same as SQLite's 0007, which has the comments.

ALTER TABLE effects ADD COLUMN place_id BIGINT, ADD COLUMN terms TEXT;
ALTER TABLE places
    ADD COLUMN ticks BIGINT NOT NULL DEFAULT 0, ADD COLUMN next_tick BIGINT, ADD COLUMN spread TEXT;
ALTER TABLE realms ADD COLUMN ticks BIGINT NOT NULL DEFAULT 0, ADD COLUMN next_tick BIGINT;
ALTER TABLE timers ADD COLUMN due_date BIGINT, ADD COLUMN paused_at BIGINT;

ALTER TABLE character_rows ADD COLUMN noticed TEXT NOT NULL DEFAULT '{}';
CREATE OR REPLACE VIEW characters AS
SELECT own.world, own.id, realm, name, definition, place_id, player_id, keeper_id, encounter_id,
       coalesce(ticking.hp, own.hp) AS hp, alive, hidden,
       coalesce(ticking.ticks, own.ticks) AS ticks,
       coalesce(ticking.next_tick, own.next_tick) AS next_tick, stats, data, noticed
FROM character_rows own LEFT JOIN ticking ON ticking.world = own.world AND ticking.id = own.id;

ALTER TABLE realms ADD COLUMN migrated TEXT NOT NULL DEFAULT '{}';

CREATE TABLE ruleset_data (
    world       BIGINT NOT NULL REFERENCES worlds ON DELETE CASCADE,
    path        TEXT   NOT NULL,
    fingerprint BIGINT NOT NULL,
    content     TEXT   NOT NULL,
    PRIMARY KEY (world, path)
);

-- What a table can undo.
CREATE TABLE undoable (
    world   BIGINT  NOT NULL,
    id      BIGINT  NOT NULL,
    realm   BIGINT  NOT NULL,
    verb    TEXT    NOT NULL,
    records TEXT    NOT NULL, -- JSON: a list of each record's key and its row before, or null
    PRIMARY KEY (id, world),
    FOREIGN KEY (realm, world) REFERENCES realms ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED
);
CREATE INDEX undoable_by_realm ON undoable (realm, world);

-- What a user keeps for all the tables of a world.
CREATE TABLE vaults (
    world   BIGINT  NOT NULL REFERENCES worlds ON DELETE CASCADE,
    user_id TEXT    NOT NULL,
    name    TEXT    NOT NULL,
    value   TEXT    NOT NULL, -- JSON
    PRIMARY KEY (user_id, world, name)
);
