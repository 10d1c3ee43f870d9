-- The same as SQLite's 0009, which has the comments.

CREATE TABLE revisions (
    world           BIGINT NOT NULL REFERENCES worlds ON DELETE CASCADE,
    number          BIGINT NOT NULL,
    date            BIGINT NOT NULL,
    is_reconfigured BIGINT NOT NULL,
    paths           TEXT   NOT NULL,
    replaced        TEXT   NOT NULL,
    PRIMARY KEY (world, number)
);
