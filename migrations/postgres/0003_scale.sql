-- The same as SQLite's 0006, which has the comments.

ALTER TABLE worlds ADD COLUMN lineage TEXT;
ALTER TABLE realms ADD COLUMN edition BIGINT NOT NULL DEFAULT 0;
ALTER TABLE buttons ADD COLUMN place_id BIGINT, ADD COLUMN heard_by TEXT;

ALTER TABLE characters RENAME TO character_rows;
CREATE TABLE ticking (
    world     BIGINT NOT NULL,
    id        BIGINT NOT NULL,
    hp        BIGINT NOT NULL,
    ticks     BIGINT NOT NULL,
    next_tick BIGINT NOT NULL,
    PRIMARY KEY (id, world),
    FOREIGN KEY (id, world) REFERENCES character_rows ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED
) WITH (fillfactor = 50);
INSERT INTO ticking
SELECT world, id, hp, ticks, next_tick FROM character_rows WHERE next_tick IS NOT NULL;
CREATE VIEW characters AS
SELECT own.world, own.id, realm, name, definition, place_id, player_id, keeper_id, encounter_id,
       coalesce(ticking.hp, own.hp) AS hp, alive, hidden,
       coalesce(ticking.ticks, own.ticks) AS ticks,
       coalesce(ticking.next_tick, own.next_tick) AS next_tick, stats, data
FROM character_rows own LEFT JOIN ticking ON ticking.world = own.world AND ticking.id = own.id;

-- The first two start with `world`, but no lookup by id can take a partial index.
CREATE INDEX shared_realms ON realms (world) WHERE chat = '';
CREATE INDEX realms_by_chat ON realms (world, chat) WHERE chat <> '';
CREATE INDEX players_by_user ON players (user_id, world, realm);
CREATE INDEX encounters_by_realm ON encounters (realm, world);
CREATE INDEX characters_by_realm ON character_rows (realm, world);
CREATE INDEX items_by_realm ON items (realm, world);
CREATE INDEX effects_by_realm ON effects (realm, world);
CREATE INDEX chats_by_table ON chats (realm_chat) WHERE realm_chat IS NOT NULL;
CREATE INDEX chats_without_table ON chats (address) WHERE realm_chat IS NULL OR is_screen <> 0;
