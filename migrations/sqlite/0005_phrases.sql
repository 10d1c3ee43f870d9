-- A label is JSON: a template with its values, or plain text.
UPDATE buttons SET label = json_quote(label);

-- For a timer that repeats: the period that its due time was reckoned with.
ALTER TABLE timers ADD COLUMN period INTEGER;
-- Whether its handler failed or was absent when it last fell due.
ALTER TABLE timers ADD COLUMN is_waiting INTEGER NOT NULL DEFAULT 0;

-- JSON: what only the chat's own platform knows the meaning of.
ALTER TABLE chats ADD COLUMN details TEXT;
UPDATE chats
SET details = json_object('guild', guild, 'is_in_guild', json(iif(is_in_guild, 'true', 'false')))
WHERE guild IS NOT NULL;
ALTER TABLE chats DROP COLUMN guild;
ALTER TABLE chats DROP COLUMN is_in_guild;

INSERT INTO chats (address, is_screen, is_blocked, details)
SELECT 'discord:guild/' || id, 0, 0, json_object('channels', json(channels), 'complaint', complaint)
FROM guilds;
DROP TABLE guilds;

-- Fixed statistics. Without any, the planner takes a world for a few rows, and scans one for
-- whatever belonged to each row that is deleted.
ANALYZE sqlite_schema;
DELETE FROM sqlite_stat1;
INSERT INTO sqlite_stat1
SELECT tbl_name, name, iif(type = 'table', '1000000 1000000 1', '1000000 1000000 3')
FROM sqlite_schema
WHERE tbl_name IN ('players', 'places', 'encounters', 'characters', 'items', 'effects', 'timers', 'buttons');
ANALYZE sqlite_schema;
