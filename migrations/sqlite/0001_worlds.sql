-- Times are milliseconds on a realm's own clock. Columns marked JSON hold JSON text.
-- A world's records draw their ids from one counter, worlds.last_id.

CREATE TABLE worlds (
    id      INTEGER PRIMARY KEY,
    name    TEXT    NOT NULL UNIQUE,
    last_id INTEGER NOT NULL DEFAULT 0
) STRICT;

-- The last rules that loaded, for a start in the middle of a broken edit.
CREATE TABLE rulesets (
    world   INTEGER PRIMARY KEY REFERENCES worlds ON DELETE CASCADE,
    sources TEXT    NOT NULL -- JSON
) STRICT;

-- What shares one clock: a whole shared world, or one table.
CREATE TABLE realms (
    world    INTEGER NOT NULL REFERENCES worlds ON DELETE CASCADE,
    id       INTEGER NOT NULL,
    chat     TEXT    NOT NULL, -- empty for a shared world
    clock    INTEGER NOT NULL,
    dice     INTEGER NOT NULL,
    settings TEXT    NOT NULL, -- JSON
    data     TEXT    NOT NULL, -- JSON
    PRIMARY KEY (world, id)
) STRICT, WITHOUT ROWID;

CREATE TABLE players (
    world        INTEGER NOT NULL,
    id           INTEGER NOT NULL,
    realm        INTEGER NOT NULL,
    user_id      TEXT    NOT NULL,
    name         TEXT    NOT NULL,
    is_gm        INTEGER NOT NULL,
    character_id INTEGER,
    data         TEXT    NOT NULL, -- JSON
    PRIMARY KEY (world, id),
    FOREIGN KEY (world, realm) REFERENCES realms ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED
) STRICT, WITHOUT ROWID;
CREATE INDEX players_by_realm ON players (world, realm);

CREATE TABLE places (
    world      INTEGER NOT NULL,
    id         INTEGER NOT NULL,
    realm      INTEGER NOT NULL,
    definition TEXT,
    data       TEXT    NOT NULL, -- JSON
    PRIMARY KEY (world, id),
    FOREIGN KEY (world, realm) REFERENCES realms ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED
) STRICT, WITHOUT ROWID;
CREATE INDEX places_by_realm ON places (world, realm);

CREATE TABLE encounters (
    world    INTEGER NOT NULL,
    id       INTEGER NOT NULL,
    realm    INTEGER NOT NULL,
    place_id INTEGER NOT NULL,
    round    INTEGER NOT NULL,
    turns    TEXT    NOT NULL, -- JSON
    data     TEXT    NOT NULL, -- JSON
    PRIMARY KEY (world, id),
    FOREIGN KEY (world, place_id) REFERENCES places ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED
) STRICT, WITHOUT ROWID;
CREATE INDEX encounters_by_place ON encounters (world, place_id);

CREATE TABLE characters (
    world        INTEGER NOT NULL,
    id           INTEGER NOT NULL,
    realm        INTEGER NOT NULL,
    name         TEXT    NOT NULL,
    definition   TEXT,
    place_id     INTEGER NOT NULL,
    player_id    INTEGER,
    keeper_id    INTEGER,
    encounter_id INTEGER,
    hp           INTEGER NOT NULL,
    alive        INTEGER NOT NULL,
    hidden       INTEGER NOT NULL,
    ticks        INTEGER NOT NULL,
    next_tick    INTEGER,
    stats        TEXT    NOT NULL, -- JSON
    data         TEXT    NOT NULL, -- JSON
    PRIMARY KEY (world, id),
    FOREIGN KEY (world, place_id) REFERENCES places ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED,
    FOREIGN KEY (world, player_id) REFERENCES players ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED
) STRICT, WITHOUT ROWID;
CREATE INDEX characters_by_place ON characters (world, place_id);
CREATE INDEX characters_by_player ON characters (world, player_id) WHERE player_id IS NOT NULL;

-- Exactly one of character_id, item_id and place_id holds it.
CREATE TABLE items (
    world        INTEGER NOT NULL,
    id           INTEGER NOT NULL,
    realm        INTEGER NOT NULL,
    definition   TEXT    NOT NULL,
    character_id INTEGER,
    item_id      INTEGER,
    place_id     INTEGER,
    count        INTEGER NOT NULL,
    equipped     INTEGER NOT NULL,
    name         TEXT,
    fields       TEXT    NOT NULL, -- JSON
    version      INTEGER NOT NULL,
    ticks        INTEGER NOT NULL,
    next_tick    INTEGER,
    stats        TEXT    NOT NULL, -- JSON
    data         TEXT    NOT NULL, -- JSON
    PRIMARY KEY (world, id),
    FOREIGN KEY (world, character_id) REFERENCES characters ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED,
    FOREIGN KEY (world, item_id) REFERENCES items ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED,
    FOREIGN KEY (world, place_id) REFERENCES places ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED
) STRICT, WITHOUT ROWID;
CREATE INDEX items_by_character ON items (world, character_id) WHERE character_id IS NOT NULL;
CREATE INDEX items_by_item ON items (world, item_id) WHERE item_id IS NOT NULL;
CREATE INDEX items_by_place ON items (world, place_id) WHERE place_id IS NOT NULL;

-- Exactly one of character_id and item_id bears it. The source may have been deleted.
CREATE TABLE effects (
    world        INTEGER NOT NULL,
    id           INTEGER NOT NULL,
    realm        INTEGER NOT NULL,
    definition   TEXT    NOT NULL,
    character_id INTEGER,
    item_id      INTEGER,
    source_id    INTEGER,
    fields       TEXT    NOT NULL, -- JSON: only those set on this instance
    version      INTEGER NOT NULL,
    began        INTEGER NOT NULL,
    ends         TEXT    NOT NULL, -- JSON, such as {"tick":7} or {"at":90000}
    next_tick    INTEGER,
    improvised   TEXT,             -- JSON
    PRIMARY KEY (world, id),
    FOREIGN KEY (world, character_id) REFERENCES characters ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED,
    FOREIGN KEY (world, item_id) REFERENCES items ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED
) STRICT, WITHOUT ROWID;
CREATE INDEX effects_by_character ON effects (world, character_id) WHERE character_id IS NOT NULL;
CREATE INDEX effects_by_item ON effects (world, item_id) WHERE item_id IS NOT NULL;

CREATE TABLE timers (
    world   INTEGER NOT NULL,
    id      INTEGER NOT NULL,
    realm   INTEGER NOT NULL,
    owner   TEXT    NOT NULL, -- JSON, such as {"character":12}
    name    TEXT    NOT NULL,
    due     INTEGER NOT NULL,
    payload TEXT,             -- JSON
    PRIMARY KEY (world, id),
    FOREIGN KEY (world, realm) REFERENCES realms ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED
) STRICT, WITHOUT ROWID;
CREATE INDEX timers_by_realm ON timers (world, realm);

-- The character and the encounter may be gone, which makes the button stale.
CREATE TABLE buttons (
    world        INTEGER NOT NULL,
    id           INTEGER NOT NULL,
    realm        INTEGER NOT NULL,
    secret       INTEGER NOT NULL,
    label        TEXT    NOT NULL,
    command      TEXT    NOT NULL,
    args         TEXT    NOT NULL, -- JSON
    asks         TEXT,
    player_id    INTEGER,
    character_id INTEGER,
    encounter_id INTEGER,
    PRIMARY KEY (world, id),
    FOREIGN KEY (world, realm) REFERENCES realms ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED,
    FOREIGN KEY (world, player_id) REFERENCES players ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED
) STRICT, WITHOUT ROWID;
CREATE INDEX buttons_by_realm ON buttons (world, realm);
CREATE INDEX buttons_by_player ON buttons (world, player_id) WHERE player_id IS NOT NULL;
