-- The same as SQLite's 0005, which has the comments.

UPDATE buttons SET label = to_json(label)::text;

ALTER TABLE timers ADD COLUMN period BIGINT, ADD COLUMN is_waiting BIGINT NOT NULL DEFAULT 0;

ALTER TABLE chats ADD COLUMN details TEXT;
UPDATE chats
SET details = json_build_object('guild', guild, 'is_in_guild', is_in_guild <> 0)::text
WHERE guild IS NOT NULL;
ALTER TABLE chats DROP COLUMN guild, DROP COLUMN is_in_guild;

INSERT INTO chats (address, is_screen, is_blocked, details)
SELECT 'discord:guild/' || id, 0, 0,
    json_build_object('channels', channels::json, 'complaint', complaint)::text
FROM guilds;
DROP TABLE guilds;
