-- The rules that a world has loaded. Each row holds only what it replaced, so an earlier one is
-- reached by going back from `rulesets`.
CREATE TABLE revisions (
    world           INTEGER NOT NULL REFERENCES worlds ON DELETE CASCADE,
    number          INTEGER NOT NULL,
    date            INTEGER NOT NULL, -- milliseconds since 1970 in UTC
    is_reconfigured INTEGER NOT NULL,
    paths           TEXT    NOT NULL, -- JSON: the files that it changed
    replaced        TEXT    NOT NULL, -- JSON: the text that each had before, or null for a new one
    PRIMARY KEY (world, number)
) STRICT;
