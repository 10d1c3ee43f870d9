-- A database with PostgreSQL's migrations 1 to 4, and a row in every table. Never edit it.
CREATE TABLE public._sqlx_migrations (
    version bigint NOT NULL,
    description text NOT NULL,
    installed_on timestamp with time zone DEFAULT now() NOT NULL,
    success boolean NOT NULL,
    checksum bytea NOT NULL,
    execution_time bigint NOT NULL
);
CREATE TABLE public.buttons (
    world bigint NOT NULL,
    id bigint NOT NULL,
    realm bigint NOT NULL,
    secret bigint NOT NULL,
    label text NOT NULL,
    command text NOT NULL,
    args text NOT NULL,
    asks text,
    player_id bigint,
    character_id bigint,
    encounter_id bigint,
    place_id bigint,
    heard_by text
);
CREATE TABLE public.character_rows (
    world bigint NOT NULL,
    id bigint NOT NULL,
    realm bigint NOT NULL,
    name text NOT NULL,
    definition text,
    place_id bigint NOT NULL,
    player_id bigint,
    keeper_id bigint,
    encounter_id bigint,
    hp bigint NOT NULL,
    alive bigint NOT NULL,
    hidden bigint NOT NULL,
    ticks bigint NOT NULL,
    next_tick bigint,
    stats text NOT NULL,
    data text NOT NULL,
    noticed text DEFAULT '{}'::text NOT NULL
)
WITH (fillfactor='50');
CREATE TABLE public.ticking (
    world bigint NOT NULL,
    id bigint NOT NULL,
    hp bigint NOT NULL,
    ticks bigint NOT NULL,
    next_tick bigint NOT NULL
)
WITH (fillfactor='50');
CREATE VIEW public.characters AS
 SELECT own.world,
    own.id,
    own.realm,
    own.name,
    own.definition,
    own.place_id,
    own.player_id,
    own.keeper_id,
    own.encounter_id,
    COALESCE(ticking.hp, own.hp) AS hp,
    own.alive,
    own.hidden,
    COALESCE(ticking.ticks, own.ticks) AS ticks,
    COALESCE(ticking.next_tick, own.next_tick) AS next_tick,
    own.stats,
    own.data,
    own.noticed
   FROM (public.character_rows own
     LEFT JOIN public.ticking ON (((ticking.world = own.world) AND (ticking.id = own.id))));
CREATE TABLE public.chats (
    address text NOT NULL,
    world text,
    realm_chat text,
    is_screen bigint NOT NULL,
    is_blocked bigint NOT NULL,
    board bigint,
    details text
);
CREATE TABLE public.effects (
    world bigint NOT NULL,
    id bigint NOT NULL,
    realm bigint NOT NULL,
    definition text NOT NULL,
    character_id bigint,
    item_id bigint,
    source_id bigint,
    fields text NOT NULL,
    version bigint NOT NULL,
    began bigint NOT NULL,
    ends text NOT NULL,
    next_tick bigint,
    improvised text,
    place_id bigint,
    terms text
);
CREATE TABLE public.encounters (
    world bigint NOT NULL,
    id bigint NOT NULL,
    realm bigint NOT NULL,
    place_id bigint NOT NULL,
    round bigint NOT NULL,
    turns text NOT NULL,
    data text NOT NULL
);
CREATE TABLE public.erasures (
    world text NOT NULL,
    user_id text NOT NULL
);
CREATE TABLE public.host (
    id bigint NOT NULL,
    writer bigint NOT NULL,
    sequence bigint NOT NULL,
    last_notice bigint NOT NULL,
    CONSTRAINT host_id_check CHECK ((id = 1))
);
CREATE TABLE public.items (
    world bigint NOT NULL,
    id bigint NOT NULL,
    realm bigint NOT NULL,
    definition text NOT NULL,
    character_id bigint,
    item_id bigint,
    place_id bigint,
    count bigint NOT NULL,
    equipped bigint NOT NULL,
    name text,
    fields text NOT NULL,
    version bigint NOT NULL,
    ticks bigint NOT NULL,
    next_tick bigint,
    stats text NOT NULL,
    data text NOT NULL
);
CREATE TABLE public.outbox (
    id bigint NOT NULL,
    world text NOT NULL,
    message text NOT NULL,
    written bigint NOT NULL
);
CREATE TABLE public.places (
    world bigint NOT NULL,
    id bigint NOT NULL,
    realm bigint NOT NULL,
    definition text,
    data text NOT NULL,
    ticks bigint DEFAULT 0 NOT NULL,
    next_tick bigint,
    spread text
);
CREATE TABLE public.players (
    world bigint NOT NULL,
    id bigint NOT NULL,
    realm bigint NOT NULL,
    user_id text NOT NULL,
    name text NOT NULL,
    is_gm bigint NOT NULL,
    character_id bigint,
    data text NOT NULL
);
CREATE TABLE public.realms (
    world bigint NOT NULL,
    id bigint NOT NULL,
    chat text NOT NULL,
    clock bigint NOT NULL,
    dice bigint NOT NULL,
    settings text NOT NULL,
    data text NOT NULL,
    edition bigint DEFAULT 0 NOT NULL,
    ticks bigint DEFAULT 0 NOT NULL,
    next_tick bigint,
    migrated text DEFAULT '{}'::text NOT NULL
);
CREATE TABLE public.receipts (
    event text NOT NULL,
    handled bigint NOT NULL
);
CREATE TABLE public.ruleset_data (
    world bigint NOT NULL,
    path text NOT NULL,
    fingerprint bigint NOT NULL,
    content text NOT NULL
);
CREATE TABLE public.rulesets (
    world bigint NOT NULL,
    sources text NOT NULL
);
CREATE TABLE public.timers (
    world bigint NOT NULL,
    id bigint NOT NULL,
    realm bigint NOT NULL,
    owner text NOT NULL,
    name text NOT NULL,
    due bigint NOT NULL,
    payload text,
    period bigint,
    is_waiting bigint DEFAULT 0 NOT NULL,
    due_date bigint,
    paused_at bigint
);
CREATE TABLE public.undoable (
    world bigint NOT NULL,
    id bigint NOT NULL,
    realm bigint NOT NULL,
    verb text NOT NULL,
    records text NOT NULL
);
CREATE TABLE public.vaults (
    world bigint NOT NULL,
    user_id text NOT NULL,
    name text NOT NULL,
    value text NOT NULL
);
CREATE TABLE public.worlds (
    id bigint NOT NULL,
    name text NOT NULL,
    last_id bigint DEFAULT 0 NOT NULL,
    lineage text
);
INSERT INTO public._sqlx_migrations VALUES (1, 'worlds', '2026-12-29 00:33:37.841249+00', true, '\xcf42292f5d7976dc7617bae44c4401c146f2f03ec533a300020cf9911824c16866fa0fa1d0e1260702e66b71c41befa6', 198445197);
INSERT INTO public._sqlx_migrations VALUES (2, 'phrases', '2026-12-29 00:33:38.041496+00', true, '\x8f023e452392020c24661e87e0431271311a58461b9f71142ac1ec9764efa14fa626c0028bcad208d811a46b39e15a55', 18082132);
INSERT INTO public._sqlx_migrations VALUES (3, 'scale', '2026-12-29 04:03:52.546054+00', true, '\xc0100625d31c867424e1da1ac4abf933a2583d72a28af86211c1bfd74b12c04605218a7d360d9df4ebaedcc1e9074e9a', 21777923);
INSERT INTO public._sqlx_migrations VALUES (4, 'effects and upgrades', '2026-12-29 00:00:00+00', true, '\x34b31a49371849eba3cccc7b6aebd65cb91e1312daf0bd6d48ce6e737b25b6f7932bf6658f6f704f433e7d8e0678d741', 0);
INSERT INTO public.buttons VALUES (1, 18, 1, 9154359511403859960, '"Again"', 'old:make', '{"n":2}', NULL, 3, 4, 14, NULL, NULL);
INSERT INTO public.buttons VALUES (1, 22, 1, 5778856926591560137, '{"template":"Make {n} for {who}","values":[["n",3.0],["who","Zoë"]]}', 'old:make', '{"n":3}', NULL, NULL, NULL, NULL, 2, '[3]');
INSERT INTO public.character_rows VALUES (1, 5, 1, 'Orc', NULL, 2, NULL, 3, 14, 100, 1, 1, 0, NULL, '{}', '{}', '{}');
INSERT INTO public.character_rows VALUES (1, 6, 1, 'Rat', NULL, 2, NULL, NULL, NULL, 1, 1, 0, 0, 300000, '{}', '{}', '{}');
INSERT INTO public.character_rows VALUES (1, 4, 1, 'Zoë', NULL, 2, 3, NULL, 14, 50, 1, 0, 1, NULL, '{"old:max_hp":50}', '{"old:notes":{"friend":{"$ref":{"character":5}},"list":[1,"two",true]}}', '{"old:max_hp":50}');
INSERT INTO public.chats VALUES ('discord:#7', 'table', 'discord:#7', 0, 0, 9, NULL);
INSERT INTO public.chats VALUES ('discord:2', NULL, NULL, 0, 1, NULL, '{"guild":5,"is_in_guild":true}');
INSERT INTO public.chats VALUES ('discord:guild/5', NULL, NULL, 0, 0, NULL, '{"channels":{"old:camp":6},"complaint":"I lack the permission Manage Roles"}');
INSERT INTO public.effects VALUES (1, 7, 1, 'old:cut', 6, NULL, NULL, '{"damage":2.5}', 1, 0, '{"tick":3}', NULL, NULL, NULL, NULL);
INSERT INTO public.effects VALUES (1, 8, 1, 'old:ache', 6, NULL, NULL, '{}', 1, 0, '{"at":36000000}', 3600000, NULL, NULL, NULL);
INSERT INTO public.effects VALUES (1, 9, 1, 'old:lost', 6, NULL, NULL, '{}', 1, 0, '{"paused":{"ticks":2}}', NULL, NULL, NULL, NULL);
INSERT INTO public.effects VALUES (1, 13, 1, 'old:ache', NULL, 10, NULL, '{}', 1, 0, '"never"', 3600000, NULL, NULL, NULL);
INSERT INTO public.effects VALUES (1, 15, 1, 'old:cut', 5, NULL, 4, '{}', 1, 0, '{"round":{"encounter":14,"slot":1,"round":3}}', NULL, NULL, NULL, NULL);
INSERT INTO public.effects VALUES (1, 16, 1, 'old:cut', 5, NULL, 4, '{}', 1, 0, '{"turn":{"character":4,"edge":"end","begun":false,"otherwise":null}}', NULL, '{"name":"Hex","modifiers":[{"stat":"old:max_hp","add":-3.0,"type":"luck"}]}', NULL, NULL);
INSERT INTO public.effects VALUES (1, 23, 1, 'old:lost', NULL, NULL, NULL, '{}', 1, 0, '"never"', NULL, NULL, 2, NULL);
INSERT INTO public.effects VALUES (1, 24, 1, 'old:lost', NULL, NULL, NULL, '{}', 1, 0, '"never"', NULL, NULL, NULL, '{"parent":23,"secret":true,"paused_at":5000}');
INSERT INTO public.encounters VALUES (1, 14, 1, 2, 1, '{"slots":[{"id":1,"count":12.0,"member":4,"spent":true},{"id":2,"count":3.0,"member":5,"spent":false}],"cursor":1,"acting":4,"slots_made":2}', '{"old:k":"v"}');
INSERT INTO public.erasures VALUES ('other', 'discord:3');
INSERT INTO public.host VALUES (1, -1841317066414622056, 3, 4);
INSERT INTO public.items VALUES (1, 10, 1, 'old:bag', 4, NULL, NULL, 1, 1, 'Sack', '{"size":4}', 1, 1, NULL, '{}', '{}');
INSERT INTO public.items VALUES (1, 11, 1, 'old:bag', NULL, 10, NULL, 1, 0, NULL, '{}', 1, 0, NULL, '{}', '{}');
INSERT INTO public.items VALUES (1, 12, 1, 'old:bag', NULL, NULL, 2, 1, 0, NULL, '{}', 1, 0, NULL, '{}', '{}');
INSERT INTO public.outbox VALUES (3, 'test', '{"to":[],"table":"","place":"old:camp","private":true,"secret":false,"text":{"spans":[{"text":"Zoë falls.","style":{"bold":false,"italic":false,"code":false}}],"bytes":11},"buttons":[{"label":"Help","token":"1.2","select":{"prompt":"Choose","takes_many":true}}],"mention":{"user":"discord:2","name":"Ann"}}', 9999999999);
INSERT INTO public.outbox VALUES (4, 'test', '{"to":["discord:2"],"table":"","private":true,"secret":false,"text":{"template":"**{who}** takes {n} from {what}: {how}? {sure}","values":[["how",{"one_of":["run","hide"]}],["n",2.5],["sure",true],["what",{"items":[{"term":"Cut"},{"term":"Ache"}],"separator":", "}],["who","Zoë"]]},"buttons":[{"label":{"template":"Help {who}","values":[["who","Zoë"]]},"token":"1.2"}],"mention":null}', 9999999999);
INSERT INTO public.places VALUES (1, 2, 1, 'old:camp', '{}', 2, NULL, '{"began":9000,"due":10000,"after":6}');
INSERT INTO public.players VALUES (1, 3, 1, 'gm', 'gm', 1, 4, '{}');
INSERT INTO public.players VALUES (1, 19, 1, 'discord:2', 'Ann', 0, NULL, '{}');
INSERT INTO public.realms VALUES (1, 1, '', 10000, 9060384754756946918, '{}', '{"old:n":1.5}', 7, 3, NULL, '{"old:1.1":true}');
INSERT INTO public.receipts VALUES ('discord:1', 9999999999);
INSERT INTO public.ruleset_data VALUES (1, 'old/data/sizes.json', 7, '{"fingerprint":7,"text":{"Ok":"[1]"}}');
INSERT INTO public.rulesets VALUES (1, '{"spec":{"kind":"shared","packs":["old"],"cycle":300000,"settings":{},"origin":{"file":"config.toml","lines":{"old":2}}},"files":{"old/commands/make.lua":"return {description=''Make'', despite={''fighting''}, args={{name=''n'',type=''integer''}}, run=function(ctx) ctx:reply(''Pressed.'') end}\n","old/commands/more.lua":"return {description=''More'', despite=''all'', run=function(ctx)\n  local label=game.text(''Make {n} for {who}'', {n=3, who=ctx.character})\n  ctx:reply(''Made.'', {}, {buttons={{label=label, command=''make'', args={n=3}}}})\n  game.set_timer(''throb'') game.set_timer(''stuck'', ''1s'') end}\n","old/effects/ache.lua":"return {name=''Ache'', every=''1h'', on_tick=function(e,t) t:damage(1) end}\n","old/effects/cut.lua":"return {name=''Cut'', fields={damage=1}, on_tick=function(e,t) t:damage(e.damage) end}\n","old/items/bag.lua":"return {name=''Bag'', slot=''back'', fields={size=1}}\n","old/pack.toml":"name=''old''\nversion=''1.0.0''\napi=1\n","old/places/camp.lua":"return {name=''Camp'', start=true}\n","old/rules/ring.lua":"return {timers={ring=function(c,p) c:heal(p.n) end}}\n","old/rules/throb.lua":"return {timers={throb={every=''1h'', run=function() game.data.n=0 end}, stuck=function() error(''stuck'') end}}\n","old/stats/max_hp.lua":"return {default=100}\n"}}');
INSERT INTO public.ticking VALUES (1, 6, 100, 0, 300000);
INSERT INTO public.timers VALUES (1, 17, 1, '{"character":6}', 'old:ring', 60000, '{"n":1}', NULL, 0, NULL, NULL);
INSERT INTO public.timers VALUES (1, 20, 1, '{"realm":1}', 'old:throb', 3610000, NULL, 3600000, 0, NULL, NULL);
INSERT INTO public.timers VALUES (1, 21, 1, '{"realm":1}', 'old:stuck', 10000, NULL, NULL, 1, NULL, NULL);
INSERT INTO public.timers VALUES (1, 25, 1, '{"effect":24}', 'old:lost/dawn', 90000, NULL, NULL, 0, 1900000000000, 5000);
INSERT INTO public.undoable VALUES (1, 27, 1, 'rename', '[[{"player":19},{"world":1,"realm":1,"id":19,"user_id":"discord:2","name":"Anne","is_gm":0,"data":"{}"}],[{"timer":26},null]]');
INSERT INTO public.vaults VALUES (1, 'discord:2', 'old:pet', '{"hp":3}');
INSERT INTO public.worlds VALUES (1, 'test', 27, '{"edition":7,"reshaped":6,"has_laggards":true,"earlier":[{"reshaped":2,"sources":{"spec":{"kind":"shared","packs":["old"],"cycle":300000,"settings":{},"origin":{"file":"config.toml","lines":{"old":2}}},"files":{"old/commands/make.lua":"return {description=''Make'', despite={''fighting''}, args={{name=''n'',type=''integer''}}, run=function(ctx) ctx:reply(''Pressed.'') end}\n","old/commands/more.lua":"return {description=''More'', despite=''all'', run=function(ctx)\n  local label=game.text(''Make {n} for {who}'', {n=3, who=ctx.character})\n  ctx:reply(''Made.'', {}, {buttons={{label=label, command=''make'', args={n=3}}}})\n  game.set_timer(''throb'') game.set_timer(''stuck'', ''1s'') end}\n","old/effects/ache.lua":"return {name=''Ache'', every=''1h'', on_tick=function(e,t) t:damage(1) end}\n","old/effects/cut.lua":"return {name=''Cut'', fields={damage=1}, on_tick=function(e,t) t:damage(e.damage) end}\n","old/items/bag.lua":"return {name=''Bag'', slot=''back'', fields={size=1}}\n","old/pack.toml":"name=''old''\nversion=''1.0.0''\napi=1\n","old/places/camp.lua":"return {name=''Camp'', start=true}\n","old/rules/ring.lua":"return {timers={ring=function(c,p) c:heal(p.n) end}}\n","old/rules/throb.lua":"return {timers={throb={every=''1h'', run=function() game.data.n=0 end}, stuck=function() error(''stuck'') end}}\n","old/stats/max_hp.lua":"return {default=100}\n"}}}]}');
ALTER TABLE ONLY public._sqlx_migrations
    ADD CONSTRAINT _sqlx_migrations_pkey PRIMARY KEY (version);
ALTER TABLE ONLY public.buttons
    ADD CONSTRAINT buttons_pkey PRIMARY KEY (id, world);
ALTER TABLE ONLY public.character_rows
    ADD CONSTRAINT characters_pkey PRIMARY KEY (id, world);
ALTER TABLE ONLY public.chats
    ADD CONSTRAINT chats_pkey PRIMARY KEY (address);
ALTER TABLE ONLY public.effects
    ADD CONSTRAINT effects_pkey PRIMARY KEY (id, world);
ALTER TABLE ONLY public.encounters
    ADD CONSTRAINT encounters_pkey PRIMARY KEY (id, world);
ALTER TABLE ONLY public.erasures
    ADD CONSTRAINT erasures_pkey PRIMARY KEY (world, user_id);
ALTER TABLE ONLY public.host
    ADD CONSTRAINT host_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.items
    ADD CONSTRAINT items_pkey PRIMARY KEY (id, world);
ALTER TABLE ONLY public.outbox
    ADD CONSTRAINT outbox_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.places
    ADD CONSTRAINT places_pkey PRIMARY KEY (id, world);
ALTER TABLE ONLY public.players
    ADD CONSTRAINT players_pkey PRIMARY KEY (id, world);
ALTER TABLE ONLY public.realms
    ADD CONSTRAINT realms_pkey PRIMARY KEY (id, world);
ALTER TABLE ONLY public.receipts
    ADD CONSTRAINT receipts_pkey PRIMARY KEY (event);
ALTER TABLE ONLY public.ruleset_data
    ADD CONSTRAINT ruleset_data_pkey PRIMARY KEY (world, path);
ALTER TABLE ONLY public.rulesets
    ADD CONSTRAINT rulesets_pkey PRIMARY KEY (world);
ALTER TABLE ONLY public.ticking
    ADD CONSTRAINT ticking_pkey PRIMARY KEY (id, world);
ALTER TABLE ONLY public.timers
    ADD CONSTRAINT timers_pkey PRIMARY KEY (id, world);
ALTER TABLE ONLY public.undoable
    ADD CONSTRAINT undoable_pkey PRIMARY KEY (id, world);
ALTER TABLE ONLY public.vaults
    ADD CONSTRAINT vaults_pkey PRIMARY KEY (user_id, world, name);
ALTER TABLE ONLY public.worlds
    ADD CONSTRAINT worlds_name_key UNIQUE (name);
ALTER TABLE ONLY public.worlds
    ADD CONSTRAINT worlds_pkey PRIMARY KEY (id);
CREATE INDEX buttons_by_player ON public.buttons USING btree (player_id, world) WHERE (player_id IS NOT NULL);
CREATE INDEX buttons_by_realm ON public.buttons USING btree (realm, world);
CREATE INDEX characters_by_place ON public.character_rows USING btree (place_id, world);
CREATE INDEX characters_by_player ON public.character_rows USING btree (player_id, world) WHERE (player_id IS NOT NULL);
CREATE INDEX characters_by_realm ON public.character_rows USING btree (realm, world);
CREATE INDEX chats_by_table ON public.chats USING btree (realm_chat) WHERE (realm_chat IS NOT NULL);
CREATE INDEX chats_without_table ON public.chats USING btree (address) WHERE ((realm_chat IS NULL) OR (is_screen <> 0));
CREATE INDEX effects_by_character ON public.effects USING btree (character_id, world) WHERE (character_id IS NOT NULL);
CREATE INDEX effects_by_item ON public.effects USING btree (item_id, world) WHERE (item_id IS NOT NULL);
CREATE INDEX effects_by_realm ON public.effects USING btree (realm, world);
CREATE INDEX encounters_by_place ON public.encounters USING btree (place_id, world);
CREATE INDEX encounters_by_realm ON public.encounters USING btree (realm, world);
CREATE INDEX items_by_character ON public.items USING btree (character_id, world) WHERE (character_id IS NOT NULL);
CREATE INDEX items_by_item ON public.items USING btree (item_id, world) WHERE (item_id IS NOT NULL);
CREATE INDEX items_by_place ON public.items USING btree (place_id, world) WHERE (place_id IS NOT NULL);
CREATE INDEX items_by_realm ON public.items USING btree (realm, world);
CREATE INDEX places_by_realm ON public.places USING btree (realm, world);
CREATE INDEX players_by_realm ON public.players USING btree (realm, world);
CREATE INDEX players_by_user ON public.players USING btree (user_id, world, realm);
CREATE INDEX realms_by_chat ON public.realms USING btree (world, chat) WHERE (chat <> ''::text);
CREATE INDEX receipts_by_age ON public.receipts USING btree (handled);
CREATE INDEX shared_realms ON public.realms USING btree (world) WHERE (chat = ''::text);
CREATE INDEX timers_by_realm ON public.timers USING btree (realm, world);
CREATE INDEX undoable_by_realm ON public.undoable USING btree (realm, world);
ALTER TABLE ONLY public.buttons
    ADD CONSTRAINT buttons_player_id_world_fkey FOREIGN KEY (player_id, world) REFERENCES public.players(id, world) ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.buttons
    ADD CONSTRAINT buttons_realm_world_fkey FOREIGN KEY (realm, world) REFERENCES public.realms(id, world) ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.character_rows
    ADD CONSTRAINT characters_place_id_world_fkey FOREIGN KEY (place_id, world) REFERENCES public.places(id, world) ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.character_rows
    ADD CONSTRAINT characters_player_id_world_fkey FOREIGN KEY (player_id, world) REFERENCES public.players(id, world) ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.effects
    ADD CONSTRAINT effects_character_id_world_fkey FOREIGN KEY (character_id, world) REFERENCES public.character_rows(id, world) ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.effects
    ADD CONSTRAINT effects_item_id_world_fkey FOREIGN KEY (item_id, world) REFERENCES public.items(id, world) ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.encounters
    ADD CONSTRAINT encounters_place_id_world_fkey FOREIGN KEY (place_id, world) REFERENCES public.places(id, world) ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.items
    ADD CONSTRAINT items_character_id_world_fkey FOREIGN KEY (character_id, world) REFERENCES public.character_rows(id, world) ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.items
    ADD CONSTRAINT items_item_id_world_fkey FOREIGN KEY (item_id, world) REFERENCES public.items(id, world) ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.items
    ADD CONSTRAINT items_place_id_world_fkey FOREIGN KEY (place_id, world) REFERENCES public.places(id, world) ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.places
    ADD CONSTRAINT places_realm_world_fkey FOREIGN KEY (realm, world) REFERENCES public.realms(id, world) ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.players
    ADD CONSTRAINT players_realm_world_fkey FOREIGN KEY (realm, world) REFERENCES public.realms(id, world) ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.realms
    ADD CONSTRAINT realms_world_fkey FOREIGN KEY (world) REFERENCES public.worlds(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.ruleset_data
    ADD CONSTRAINT ruleset_data_world_fkey FOREIGN KEY (world) REFERENCES public.worlds(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.rulesets
    ADD CONSTRAINT rulesets_world_fkey FOREIGN KEY (world) REFERENCES public.worlds(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.ticking
    ADD CONSTRAINT ticking_id_world_fkey FOREIGN KEY (id, world) REFERENCES public.character_rows(id, world) ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.timers
    ADD CONSTRAINT timers_realm_world_fkey FOREIGN KEY (realm, world) REFERENCES public.realms(id, world) ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.undoable
    ADD CONSTRAINT undoable_realm_world_fkey FOREIGN KEY (realm, world) REFERENCES public.realms(id, world) ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.vaults
    ADD CONSTRAINT vaults_world_fkey FOREIGN KEY (world) REFERENCES public.worlds(id) ON DELETE CASCADE;
