-- Times here are Unix seconds.

-- What a bot knows of a chat, such as telegram:-100123/45 for a topic of a group.
CREATE TABLE chats (
    address    TEXT    PRIMARY KEY,
    -- The table that is played here, or that a GM's private chat is the screen of.
    world      TEXT,
    realm_chat TEXT,
    is_screen  INTEGER NOT NULL,
    is_blocked INTEGER NOT NULL,
    -- The platform's id of the message that is kept current.
    board      INTEGER
) STRICT, WITHOUT ROWID;

-- The chat events that have been handled, so that a redelivery does nothing twice.
CREATE TABLE receipts (
    event   TEXT    PRIMARY KEY,
    handled INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX receipts_by_age ON receipts (handled);

-- Important notices that have not been delivered yet.
CREATE TABLE outbox (
    id      INTEGER PRIMARY KEY,
    world   TEXT    NOT NULL,
    message TEXT    NOT NULL, -- JSON
    written INTEGER NOT NULL
) STRICT;
