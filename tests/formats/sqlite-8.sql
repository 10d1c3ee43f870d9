-- A database with SQLite's migrations 1 to 8, and a row in every table. Never edit it.
PRAGMA foreign_keys = OFF;
BEGIN TRANSACTION;
CREATE TABLE _sqlx_migrations (
    version BIGINT PRIMARY KEY,
    description TEXT NOT NULL,
    installed_on TIMESTAMP NOT NULL DEFAULT CURRENT_TIMESTAMP,
    success BOOLEAN NOT NULL,
    checksum BLOB NOT NULL,
    execution_time BIGINT NOT NULL
);
INSERT INTO "_sqlx_migrations" VALUES(1,'worlds','2026-12-25 00:00:00',1,X'C9FF0CF50C9DBB1C833E8DF24DBDCC34F3F703FC70ADC43B5F15DDEC640389A67B9CC27442170A3747E4CDDA16E1462A',0);
INSERT INTO "_sqlx_migrations" VALUES(2,'bots','2026-12-25 00:00:00',1,X'328BD0DB6D28BE498A9576D48453F22C2EB6ABC390BF6AF434DDFF61434D5EB0B0452EB3ECD0059C410929A99B77817D',0);
INSERT INTO "_sqlx_migrations" VALUES(3,'guilds','2026-12-25 00:00:00',1,X'51289BF52D770520A6AB4B30A4713AB2F1EB9C9C72699DE944C3BF9BC4B2D2EF7925831BBF4395B6924792D41972B984',0);
INSERT INTO "_sqlx_migrations" VALUES(4,'host','2026-12-25 00:00:00',1,X'4071324B5A9AB681EED913604A02E198E1B96DA437E8878B9A85D663F28C8E94CE7D12BB984392DCA1B60822BE89E5A5',0);
INSERT INTO "_sqlx_migrations" VALUES(5,'phrases','2026-12-29 00:00:00',1,X'02F6D15631C135555C887D01839CFF2C05C427B92BDC921AD08F81BB3395F7B5E9005B8B155FE6E64242C38E839D03A8',0);
INSERT INTO "_sqlx_migrations" VALUES(6,'scale','2026-12-29 04:03:51',1,X'A48476D98060FADA3796DBCCA1951778B513A2C53CBBFA67205883ED31C5BC515E025FC159040059087BB335F83EAF59',11848625);
INSERT INTO "_sqlx_migrations" VALUES(7,'effects and upgrades','2026-12-29 00:00:00',1,X'993EC39843173BCD1A7A5C89325722906344C0A08E0F5FE3D512CE5E97C0DDB13B34D88285FB36FF2E8D28553390A7C4',0);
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
    encounter_id INTEGER, place_id INTEGER, heard_by TEXT,
    PRIMARY KEY (world, id),
    FOREIGN KEY (world, realm) REFERENCES realms ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED,
    FOREIGN KEY (world, player_id) REFERENCES players ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED
) STRICT, WITHOUT ROWID;
INSERT INTO "buttons" VALUES(1,18,1,9154359511403859960,'"Again"','old:make','{"n":2}',NULL,3,4,14,NULL,NULL);
INSERT INTO "buttons" VALUES(1,22,1,5778856926591560137,'{"template":"Make {n} for {who}","values":[["n",3.0],["who","Zoë"]]}','old:make','{"n":3}',NULL,NULL,NULL,NULL,2,'[3]');
CREATE TABLE "character_rows" (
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
    data         TEXT    NOT NULL, noticed TEXT NOT NULL DEFAULT '{}', -- JSON
    PRIMARY KEY (world, id),
    FOREIGN KEY (world, place_id) REFERENCES places ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED,
    FOREIGN KEY (world, player_id) REFERENCES players ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED
) STRICT, WITHOUT ROWID;
INSERT INTO "character_rows" VALUES(1,4,1,'Zoë',NULL,2,3,NULL,14,50,1,0,1,NULL,'{"old:max_hp":50}','{"old:notes":{"friend":{"$ref":{"character":5}},"list":[1,"two",true]}}','{"old:max_hp":50}');
INSERT INTO "character_rows" VALUES(1,5,1,'Orc',NULL,2,NULL,3,14,100,1,1,0,NULL,'{}','{}','{}');
INSERT INTO "character_rows" VALUES(1,6,1,'Rat',NULL,2,NULL,NULL,NULL,1,1,0,0,300000,'{}','{}','{}');
CREATE TABLE chats (
    address    TEXT    PRIMARY KEY,
    -- The table that is played here, or that a GM's private chat is the screen of.
    world      TEXT,
    realm_chat TEXT,
    is_screen  INTEGER NOT NULL,
    is_blocked INTEGER NOT NULL,
    -- The platform's id of the message that is kept current.
    board      INTEGER
, details TEXT) STRICT, WITHOUT ROWID;
INSERT INTO "chats" VALUES('discord:#7','table','discord:#7',0,0,9,NULL);
INSERT INTO "chats" VALUES('discord:2',NULL,NULL,0,1,NULL,'{"guild":5,"is_in_guild":true}');
INSERT INTO "chats" VALUES('discord:guild/5',NULL,NULL,0,0,NULL,'{"channels":{"old:camp":6},"complaint":"I lack the permission Manage Roles"}');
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
    improvised   TEXT, place_id INTEGER, terms TEXT,             -- JSON
    PRIMARY KEY (world, id),
    FOREIGN KEY (world, character_id) REFERENCES "character_rows" ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED,
    FOREIGN KEY (world, item_id) REFERENCES items ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED
) STRICT, WITHOUT ROWID;
INSERT INTO "effects" VALUES(1,7,1,'old:cut',6,NULL,NULL,'{"damage":2.5}',1,0,'{"tick":3}',NULL,NULL,NULL,NULL);
INSERT INTO "effects" VALUES(1,8,1,'old:ache',6,NULL,NULL,'{}',1,0,'{"at":36000000}',3600000,NULL,NULL,NULL);
INSERT INTO "effects" VALUES(1,9,1,'old:lost',6,NULL,NULL,'{}',1,0,'{"paused":{"ticks":2}}',NULL,NULL,NULL,NULL);
INSERT INTO "effects" VALUES(1,13,1,'old:ache',NULL,10,NULL,'{}',1,0,'"never"',3600000,NULL,NULL,NULL);
INSERT INTO "effects" VALUES(1,15,1,'old:cut',5,NULL,4,'{}',1,0,'{"round":{"encounter":14,"slot":1,"round":3}}',NULL,NULL,NULL,NULL);
INSERT INTO "effects" VALUES(1,16,1,'old:cut',5,NULL,4,'{}',1,0,'{"turn":{"character":4,"edge":"end","begun":false,"otherwise":null}}',NULL,'{"name":"Hex","modifiers":[{"stat":"old:max_hp","add":-3.0,"type":"luck"}]}',NULL,NULL);
INSERT INTO "effects" VALUES(1,23,1,'old:lost',NULL,NULL,NULL,'{}',1,0,'"never"',NULL,NULL,2,NULL);
INSERT INTO "effects" VALUES(1,24,1,'old:lost',NULL,NULL,NULL,'{}',1,0,'"never"',NULL,NULL,NULL,'{"parent":23,"secret":true,"paused_at":5000}');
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
INSERT INTO "encounters" VALUES(1,14,1,2,1,'{"slots":[{"id":1,"count":12.0,"member":4,"spent":true},{"id":2,"count":3.0,"member":5,"spent":false}],"cursor":1,"acting":4,"slots_made":2}','{"old:k":"v"}');
CREATE TABLE erasures (
    world   TEXT NOT NULL,
    user_id TEXT NOT NULL,
    PRIMARY KEY (world, user_id)
) STRICT, WITHOUT ROWID;
INSERT INTO "erasures" VALUES('other','discord:3');
CREATE TABLE host (
    id          INTEGER PRIMARY KEY CHECK (id = 1),
    writer      INTEGER NOT NULL, -- a random number for each start of a host
    sequence    INTEGER NOT NULL,
    last_notice INTEGER NOT NULL
) STRICT;
INSERT INTO "host" VALUES(1,1209414649797737089,6,4);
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
    FOREIGN KEY (world, character_id) REFERENCES "character_rows" ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED,
    FOREIGN KEY (world, item_id) REFERENCES items ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED,
    FOREIGN KEY (world, place_id) REFERENCES places ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED
) STRICT, WITHOUT ROWID;
INSERT INTO "items" VALUES(1,10,1,'old:bag',4,NULL,NULL,1,1,'Sack','{"size":4}',1,1,NULL,'{}','{}');
INSERT INTO "items" VALUES(1,11,1,'old:bag',NULL,10,NULL,1,0,NULL,'{}',1,0,NULL,'{}','{}');
INSERT INTO "items" VALUES(1,12,1,'old:bag',NULL,NULL,2,1,0,NULL,'{}',1,0,NULL,'{}','{}');
CREATE TABLE outbox (
    id      INTEGER PRIMARY KEY,
    world   TEXT    NOT NULL,
    message TEXT    NOT NULL, -- JSON
    written INTEGER NOT NULL
) STRICT;
INSERT INTO "outbox" VALUES(3,'test','{"to":[],"table":"","place":"old:camp","private":true,"secret":false,"text":{"spans":[{"text":"Zoë falls.","style":{"bold":false,"italic":false,"code":false}}],"bytes":11},"buttons":[{"label":"Help","token":"1.2","select":{"prompt":"Choose","takes_many":true}}],"mention":{"user":"discord:2","name":"Ann"}}',9999999999);
INSERT INTO "outbox" VALUES(4,'test','{"to":["discord:2"],"table":"","private":true,"secret":false,"text":{"template":"**{who}** takes {n} from {what}: {how}? {sure}","values":[["how",{"one_of":["run","hide"]}],["n",2.5],["sure",true],["what",{"items":[{"term":"Cut"},{"term":"Ache"}],"separator":", "}],["who","Zoë"]]},"buttons":[{"label":{"template":"Help {who}","values":[["who","Zoë"]]},"token":"1.2"}],"mention":null}',9999999999);
CREATE TABLE places (
    world      INTEGER NOT NULL,
    id         INTEGER NOT NULL,
    realm      INTEGER NOT NULL,
    definition TEXT,
    data       TEXT    NOT NULL, ticks INTEGER NOT NULL DEFAULT 0, next_tick INTEGER, spread TEXT, -- JSON
    PRIMARY KEY (world, id),
    FOREIGN KEY (world, realm) REFERENCES realms ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED
) STRICT, WITHOUT ROWID;
INSERT INTO "places" VALUES(1,2,1,'old:camp','{}',2,NULL,'{"began":9000,"due":10000,"after":6}');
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
INSERT INTO "players" VALUES(1,3,1,'gm','gm',1,4,'{}');
INSERT INTO "players" VALUES(1,19,1,'discord:2','Ann',0,NULL,'{}');
CREATE TABLE realms (
    world    INTEGER NOT NULL REFERENCES worlds ON DELETE CASCADE,
    id       INTEGER NOT NULL,
    chat     TEXT    NOT NULL, -- empty for a shared world
    clock    INTEGER NOT NULL,
    dice     INTEGER NOT NULL,
    settings TEXT    NOT NULL, -- JSON
    data     TEXT    NOT NULL, edition INTEGER NOT NULL DEFAULT 0, ticks INTEGER NOT NULL DEFAULT 0, next_tick INTEGER, migrated TEXT NOT NULL DEFAULT '{}', -- JSON
    PRIMARY KEY (world, id)
) STRICT, WITHOUT ROWID;
INSERT INTO "realms" VALUES(1,1,'',10000,9060384754756946918,'{}','{"old:n":1.5}',7,3,NULL,'{"old:1.1":true}');
CREATE TABLE receipts (
    event   TEXT    PRIMARY KEY,
    handled INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
INSERT INTO "receipts" VALUES('discord:1',9999999999);
CREATE TABLE ruleset_data (
    world       INTEGER NOT NULL REFERENCES worlds ON DELETE CASCADE,
    path        TEXT    NOT NULL,
    fingerprint INTEGER NOT NULL,
    content     TEXT    NOT NULL, -- JSON
    PRIMARY KEY (world, path)
) STRICT;
INSERT INTO "ruleset_data" VALUES(1,'old/data/sizes.json',7,'{"fingerprint":7,"text":{"Ok":"[1]"}}');
CREATE TABLE rulesets (
    world   INTEGER PRIMARY KEY REFERENCES worlds ON DELETE CASCADE,
    sources TEXT    NOT NULL -- JSON
) STRICT;
INSERT INTO "rulesets" VALUES(1,'{"spec":{"kind":"shared","packs":["old"],"cycle":300000,"settings":{},"origin":{"file":"config.toml","lines":{"old":2}}},"files":{"old/commands/make.lua":"return {description=''Make'', despite={''fighting''}, args={{name=''n'',type=''integer''}}, run=function(ctx) ctx:reply(''Pressed.'') end}\n","old/commands/more.lua":"return {description=''More'', despite=''all'', run=function(ctx)\n  local label=game.text(''Make {n} for {who}'', {n=3, who=ctx.character})\n  ctx:reply(''Made.'', {}, {buttons={{label=label, command=''make'', args={n=3}}}})\n  game.set_timer(''throb'') game.set_timer(''stuck'', ''1s'') end}\n","old/effects/ache.lua":"return {name=''Ache'', every=''1h'', on_tick=function(e,t) t:damage(1) end}\n","old/effects/cut.lua":"return {name=''Cut'', fields={damage=1}, on_tick=function(e,t) t:damage(e.damage) end}\n","old/items/bag.lua":"return {name=''Bag'', slot=''back'', fields={size=1}}\n","old/pack.toml":"name=''old''\nversion=''1.0.0''\napi=1\n","old/places/camp.lua":"return {name=''Camp'', start=true}\n","old/rules/ring.lua":"return {timers={ring=function(c,p) c:heal(p.n) end}}\n","old/rules/throb.lua":"return {timers={throb={every=''1h'', run=function() game.data.n=0 end}, stuck=function() error(''stuck'') end}}\n","old/stats/max_hp.lua":"return {default=100}\n"}}');
ANALYZE "sqlite_master";
INSERT INTO "sqlite_stat1" VALUES('buttons','buttons','1000000 1000000 1');
INSERT INTO "sqlite_stat1" VALUES('character_rows','character_rows','1000000 1000000 1');
INSERT INTO "sqlite_stat1" VALUES('effects','effects','1000000 1000000 1');
INSERT INTO "sqlite_stat1" VALUES('encounters','encounters','1000000 1000000 1');
INSERT INTO "sqlite_stat1" VALUES('items','items','1000000 1000000 1');
INSERT INTO "sqlite_stat1" VALUES('places','places','1000000 1000000 1');
INSERT INTO "sqlite_stat1" VALUES('players','players','1000000 1000000 1');
INSERT INTO "sqlite_stat1" VALUES('realms','realms','1000000 1000000 1');
INSERT INTO "sqlite_stat1" VALUES('timers','timers','1000000 1000000 1');
INSERT INTO "sqlite_stat1" VALUES('players','players_by_realm','1000000 1000000 3');
INSERT INTO "sqlite_stat1" VALUES('places','places_by_realm','1000000 1000000 3');
INSERT INTO "sqlite_stat1" VALUES('encounters','encounters_by_place','1000000 1000000 3');
INSERT INTO "sqlite_stat1" VALUES('character_rows','characters_by_place','1000000 1000000 3');
INSERT INTO "sqlite_stat1" VALUES('character_rows','characters_by_player','1000000 1000000 3');
INSERT INTO "sqlite_stat1" VALUES('items','items_by_character','1000000 1000000 3');
INSERT INTO "sqlite_stat1" VALUES('items','items_by_item','1000000 1000000 3');
INSERT INTO "sqlite_stat1" VALUES('items','items_by_place','1000000 1000000 3');
INSERT INTO "sqlite_stat1" VALUES('effects','effects_by_character','1000000 1000000 3');
INSERT INTO "sqlite_stat1" VALUES('effects','effects_by_item','1000000 1000000 3');
INSERT INTO "sqlite_stat1" VALUES('timers','timers_by_realm','1000000 1000000 3');
INSERT INTO "sqlite_stat1" VALUES('buttons','buttons_by_realm','1000000 1000000 3');
INSERT INTO "sqlite_stat1" VALUES('buttons','buttons_by_player','1000000 1000000 3');
INSERT INTO "sqlite_stat1" VALUES('ticking','ticking','1000000 1 1');
INSERT INTO "sqlite_stat1" VALUES('realms','shared_realms','1 1');
INSERT INTO "sqlite_stat1" VALUES('realms','realms_by_chat','1000000 1000000 3');
INSERT INTO "sqlite_stat1" VALUES('players','players_by_user','1000000 2 2 1');
INSERT INTO "sqlite_stat1" VALUES('encounters','encounters_by_realm','1000000 1000000 3');
INSERT INTO "sqlite_stat1" VALUES('character_rows','characters_by_realm','1000000 1000000 3');
INSERT INTO "sqlite_stat1" VALUES('items','items_by_realm','1000000 1000000 3');
INSERT INTO "sqlite_stat1" VALUES('effects','effects_by_realm','1000000 1000000 3');
CREATE TABLE ticking (
    world     INTEGER NOT NULL,
    id        INTEGER NOT NULL,
    hp        INTEGER NOT NULL,
    ticks     INTEGER NOT NULL,
    next_tick INTEGER NOT NULL,
    PRIMARY KEY (id, world), -- the id first, which SQLite compares fastest
    FOREIGN KEY (world, id) REFERENCES character_rows ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED
) STRICT, WITHOUT ROWID;
INSERT INTO "ticking" VALUES(1,6,100,0,300000);
CREATE TABLE timers (
    world   INTEGER NOT NULL,
    id      INTEGER NOT NULL,
    realm   INTEGER NOT NULL,
    owner   TEXT    NOT NULL, -- JSON, such as {"character":12}
    name    TEXT    NOT NULL,
    due     INTEGER NOT NULL,
    payload TEXT, period INTEGER, is_waiting INTEGER NOT NULL DEFAULT 0, due_date INTEGER, paused_at INTEGER,             -- JSON
    PRIMARY KEY (world, id),
    FOREIGN KEY (world, realm) REFERENCES realms ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED
) STRICT, WITHOUT ROWID;
INSERT INTO "timers" VALUES(1,17,1,'{"character":6}','old:ring',60000,'{"n":1}',NULL,0,NULL,NULL);
INSERT INTO "timers" VALUES(1,20,1,'{"realm":1}','old:throb',3610000,NULL,3600000,0,NULL,NULL);
INSERT INTO "timers" VALUES(1,21,1,'{"realm":1}','old:stuck',10000,NULL,NULL,1,NULL,NULL);
INSERT INTO "timers" VALUES(1,25,1,'{"effect":24}','old:lost/dawn',90000,NULL,NULL,0,1900000000000,5000);
CREATE TABLE undoable (
    world   INTEGER NOT NULL,
    id      INTEGER NOT NULL,
    realm   INTEGER NOT NULL,
    verb    TEXT    NOT NULL,
    records TEXT    NOT NULL, -- JSON: a list of each record's key and its row before, or null
    PRIMARY KEY (world, id),
    FOREIGN KEY (world, realm) REFERENCES realms ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED
) STRICT;
INSERT INTO "undoable" VALUES(1,27,1,'rename','[[{"player":19},{"world":1,"realm":1,"id":19,"user_id":"discord:2","name":"Anne","is_gm":0,"data":"{}"}],[{"timer":26},null]]');
CREATE TABLE vaults (
    world   INTEGER NOT NULL REFERENCES worlds ON DELETE CASCADE,
    user_id TEXT    NOT NULL,
    name    TEXT    NOT NULL,
    value   TEXT    NOT NULL, -- JSON
    PRIMARY KEY (user_id, world, name)
) STRICT;
INSERT INTO "vaults" VALUES(1,'discord:2','old:pet','{"hp":3}');
CREATE TABLE worlds (
    id      INTEGER PRIMARY KEY,
    name    TEXT    NOT NULL UNIQUE,
    last_id INTEGER NOT NULL DEFAULT 0
, lineage TEXT) STRICT;
INSERT INTO "worlds" VALUES(1,'test',27,'{"edition":7,"reshaped":6,"has_laggards":true,"earlier":[{"reshaped":2,"sources":{"spec":{"kind":"shared","packs":["old"],"cycle":300000,"settings":{},"origin":{"file":"config.toml","lines":{"old":2}}},"files":{"old/commands/make.lua":"return {description=''Make'', despite={''fighting''}, args={{name=''n'',type=''integer''}}, run=function(ctx) ctx:reply(''Pressed.'') end}\n","old/commands/more.lua":"return {description=''More'', despite=''all'', run=function(ctx)\n  local label=game.text(''Make {n} for {who}'', {n=3, who=ctx.character})\n  ctx:reply(''Made.'', {}, {buttons={{label=label, command=''make'', args={n=3}}}})\n  game.set_timer(''throb'') game.set_timer(''stuck'', ''1s'') end}\n","old/effects/ache.lua":"return {name=''Ache'', every=''1h'', on_tick=function(e,t) t:damage(1) end}\n","old/effects/cut.lua":"return {name=''Cut'', fields={damage=1}, on_tick=function(e,t) t:damage(e.damage) end}\n","old/items/bag.lua":"return {name=''Bag'', slot=''back'', fields={size=1}}\n","old/pack.toml":"name=''old''\nversion=''1.0.0''\napi=1\n","old/places/camp.lua":"return {name=''Camp'', start=true}\n","old/rules/ring.lua":"return {timers={ring=function(c,p) c:heal(p.n) end}}\n","old/rules/throb.lua":"return {timers={throb={every=''1h'', run=function() game.data.n=0 end}, stuck=function() error(''stuck'') end}}\n","old/stats/max_hp.lua":"return {default=100}\n"}}}]}');
CREATE INDEX players_by_realm ON players (world, realm);
CREATE INDEX places_by_realm ON places (world, realm);
CREATE INDEX encounters_by_place ON encounters (world, place_id);
CREATE INDEX characters_by_place ON "character_rows" (world, place_id);
CREATE INDEX characters_by_player ON "character_rows" (world, player_id) WHERE player_id IS NOT NULL;
CREATE INDEX items_by_character ON items (world, character_id) WHERE character_id IS NOT NULL;
CREATE INDEX items_by_item ON items (world, item_id) WHERE item_id IS NOT NULL;
CREATE INDEX items_by_place ON items (world, place_id) WHERE place_id IS NOT NULL;
CREATE INDEX effects_by_character ON effects (world, character_id) WHERE character_id IS NOT NULL;
CREATE INDEX effects_by_item ON effects (world, item_id) WHERE item_id IS NOT NULL;
CREATE INDEX timers_by_realm ON timers (world, realm);
CREATE INDEX buttons_by_realm ON buttons (world, realm);
CREATE INDEX buttons_by_player ON buttons (world, player_id) WHERE player_id IS NOT NULL;
CREATE INDEX receipts_by_age ON receipts (handled);
CREATE INDEX shared_realms ON realms (world) WHERE chat = '';
CREATE INDEX realms_by_chat ON realms (world, chat) WHERE chat <> '';
CREATE INDEX players_by_user ON players (user_id, world, realm);
CREATE INDEX encounters_by_realm ON encounters (world, realm);
CREATE INDEX characters_by_realm ON character_rows (world, realm);
CREATE INDEX items_by_realm ON items (world, realm);
CREATE INDEX effects_by_realm ON effects (world, realm);
CREATE INDEX chats_by_table ON chats (realm_chat) WHERE realm_chat IS NOT NULL;
CREATE INDEX chats_without_table ON chats (address) WHERE realm_chat IS NULL OR is_screen <> 0;
CREATE VIEW characters AS
SELECT own.world, own.id, realm, name, definition, place_id, player_id, keeper_id, encounter_id,
       coalesce(ticking.hp, own.hp) AS hp, alive, hidden,
       coalesce(ticking.ticks, own.ticks) AS ticks,
       coalesce(ticking.next_tick, own.next_tick) AS next_tick, stats, data, noticed
FROM character_rows own LEFT JOIN ticking ON ticking.world = own.world AND ticking.id = own.id;
CREATE INDEX undoable_by_realm ON undoable (world, realm);
CREATE TABLE accounts (
    user_id TEXT PRIMARY KEY,
    account TEXT NOT NULL
) STRICT, WITHOUT ROWID;
CREATE TABLE history (
    id           INTEGER PRIMARY KEY,
    world        INTEGER NOT NULL,
    date         INTEGER NOT NULL,
    kind         TEXT    NOT NULL,
    is_listed    INTEGER NOT NULL,
    is_secret    INTEGER NOT NULL,
    user_id      TEXT,
    character_id INTEGER,
    name         TEXT,
    what         TEXT,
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
INSERT INTO "_sqlx_migrations" VALUES(8,'community','2026-12-31 00:00:00',1,X'40D5271AD9D19190CAD8981355EAD19C4860B3BB6030368B634E982C8CA0E6B3D1DC3AD4C306D4535B669569093A5FDD',0);
INSERT INTO accounts VALUES ('discord:2', '{"ban":{"ends":1900000000000,"reason":"Spam"},"mute":{"ends":null,"reason":null},"is_moderator":true,"is_silent":true,"ignores":["discord:3"],"pairing":{"owner":"discord:2","guest":"telegram:2","listener":"telegram:2"}}');
INSERT INTO accounts VALUES ('telegram:2', '{"ban":{"ends":1900000000000,"reason":"Spam"},"mute":{"ends":null,"reason":null},"is_moderator":true,"is_silent":true,"ignores":["discord:3"],"pairing":{"owner":"discord:2","guest":"telegram:2","listener":"telegram:2"}}');
INSERT INTO history VALUES (1, 1, 1900000000000, 'hp', 1, 1, 'discord:2', 4, 'Zoë', '{"term":"Cut"}', 2, 'discord:3', 'Orc', '"Ouch"', 52, 50, '{"term":"Ache"}');
COMMIT;
