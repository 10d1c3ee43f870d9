-- JSON: how often the world's rules have loaded, and those that a table may yet have to follow.
ALTER TABLE worlds ADD COLUMN lineage TEXT;
-- The last of those loads that the realm has been through.
ALTER TABLE realms ADD COLUMN edition INTEGER NOT NULL DEFAULT 0;
-- Where a button was announced. The place may be gone.
ALTER TABLE buttons ADD COLUMN place_id INTEGER;
-- JSON: the ids of the players who heard that, unless they were a crowd.
ALTER TABLE buttons ADD COLUMN heard_by TEXT;

-- A character that ticks by the clock has its HP and its counter here, and those in its own row
-- are out of date. These rows lie close together however the characters do, so a cycle writes few
-- pages. The view puts the two together.
ALTER TABLE characters RENAME TO character_rows;
CREATE TABLE ticking (
    world     INTEGER NOT NULL,
    id        INTEGER NOT NULL,
    hp        INTEGER NOT NULL,
    ticks     INTEGER NOT NULL,
    next_tick INTEGER NOT NULL,
    PRIMARY KEY (id, world), -- the id first, which SQLite compares fastest
    FOREIGN KEY (world, id) REFERENCES character_rows ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED
) STRICT, WITHOUT ROWID;
INSERT INTO ticking
SELECT world, id, hp, ticks, next_tick FROM character_rows WHERE next_tick IS NOT NULL;
CREATE VIEW characters AS
SELECT own.world, own.id, realm, name, definition, place_id, player_id, keeper_id, encounter_id,
       coalesce(ticking.hp, own.hp) AS hp, alive, hidden,
       coalesce(ticking.ticks, own.ticks) AS ticks,
       coalesce(ticking.next_tick, own.next_tick) AS next_tick, stats, data
FROM character_rows own LEFT JOIN ticking ON ticking.world = own.world AND ticking.id = own.id;

-- A table is found, and loaded, without the others.
CREATE INDEX shared_realms ON realms (world) WHERE chat = '';
CREATE INDEX realms_by_chat ON realms (world, chat) WHERE chat <> '';
CREATE INDEX players_by_user ON players (user_id, world, realm);
CREATE INDEX encounters_by_realm ON encounters (world, realm);
CREATE INDEX characters_by_realm ON character_rows (world, realm);
CREATE INDEX items_by_realm ON items (world, realm);
CREATE INDEX effects_by_realm ON effects (world, realm);
CREATE INDEX chats_by_table ON chats (realm_chat) WHERE realm_chat IS NOT NULL;
CREATE INDEX chats_without_table ON chats (address) WHERE realm_chat IS NULL OR is_screen <> 0;

-- Fixed statistics, as in 0005.
DELETE FROM sqlite_stat1;
INSERT INTO sqlite_stat1
SELECT tbl_name, name, CASE
    WHEN name = 'ticking' THEN '1000000 1 1'
    WHEN type = 'table' THEN '1000000 1000000 1'
    WHEN name = 'shared_realms' THEN '1 1'
    WHEN name = 'players_by_user' THEN '1000000 2 2 1'
    ELSE '1000000 1000000 3'
END
FROM sqlite_schema
WHERE tbl_name IN (
    'realms', 'players', 'places', 'encounters', 'character_rows', 'ticking', 'items', 'effects', 'timers', 'buttons'
);
ANALYZE sqlite_schema;
