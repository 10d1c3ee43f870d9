-- A place and a realm bear effects too, and so tick. An effect without a character, an item or a
-- place is on its realm.
ALTER TABLE effects ADD COLUMN place_id INTEGER;
ALTER TABLE places ADD COLUMN ticks INTEGER NOT NULL DEFAULT 0;
ALTER TABLE places ADD COLUMN next_tick INTEGER;
ALTER TABLE realms ADD COLUMN ticks INTEGER NOT NULL DEFAULT 0;
ALTER TABLE realms ADD COLUMN next_tick INTEGER;
-- JSON: its parent, whether it is secret, and since when it is paused.
ALTER TABLE effects ADD COLUMN terms TEXT;
-- JSON: how far a change of auras has come through the place's crowd.
ALTER TABLE places ADD COLUMN spread TEXT;

-- For a timer at a time of day: when it is due, in milliseconds since 1970 in UTC.
ALTER TABLE timers ADD COLUMN due_date INTEGER;
-- For a timer of a paused effect: since when.
ALTER TABLE timers ADD COLUMN paused_at INTEGER;

-- JSON: each stat that has on_change, as that hook last knew it.
ALTER TABLE character_rows ADD COLUMN noticed TEXT NOT NULL DEFAULT '{}';
DROP VIEW characters;
CREATE VIEW characters AS
SELECT own.world, own.id, realm, name, definition, place_id, player_id, keeper_id, encounter_id,
       coalesce(ticking.hp, own.hp) AS hp, alive, hidden,
       coalesce(ticking.ticks, own.ticks) AS ticks,
       coalesce(ticking.next_tick, own.next_tick) AS next_tick, stats, data, noticed
FROM character_rows own LEFT JOIN ticking ON ticking.world = own.world AND ticking.id = own.id;

-- JSON: the packs' migrations that it has been through, or was opened after.
ALTER TABLE realms ADD COLUMN migrated TEXT NOT NULL DEFAULT '{}';

-- The files in data/ of a world's ruleset. They can be large, so each is written only as it changes.
CREATE TABLE ruleset_data (
    world       INTEGER NOT NULL REFERENCES worlds ON DELETE CASCADE,
    path        TEXT    NOT NULL,
    fingerprint INTEGER NOT NULL,
    content     TEXT    NOT NULL, -- JSON
    PRIMARY KEY (world, path)
) STRICT;

-- What a table can undo.
CREATE TABLE undoable (
    world   INTEGER NOT NULL,
    id      INTEGER NOT NULL,
    realm   INTEGER NOT NULL,
    verb    TEXT    NOT NULL,
    records TEXT    NOT NULL, -- JSON: a list of each record's key and its row before, or null
    PRIMARY KEY (world, id),
    FOREIGN KEY (world, realm) REFERENCES realms ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED
) STRICT;
CREATE INDEX undoable_by_realm ON undoable (world, realm);

-- What a user keeps for all the tables of a world.
CREATE TABLE vaults (
    world   INTEGER NOT NULL REFERENCES worlds ON DELETE CASCADE,
    user_id TEXT    NOT NULL,
    name    TEXT    NOT NULL,
    value   TEXT    NOT NULL, -- JSON
    PRIMARY KEY (user_id, world, name)
) STRICT;
