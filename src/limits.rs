//! Every bound that the host enforces. `docs/limits.md` lists them for users.

// What people type.
pub const INPUT_CHARS: usize = 4_000;
/// A line for a command that takes a paste.
pub const PASTE_CHARS: usize = 20_000;
pub const NAME_CHARS: usize = 32;
/// Readings of one command line that the argument splitter weighs.
pub const ARGUMENT_READINGS: usize = 2_000;
/// Names compared when looking for the one nearest to a typo.
pub const SUGGESTION_CANDIDATES: usize = 2_000;
/// How much of a name is searched for a typo or a later word.
pub const COMPARED_CHARS: usize = 100;
/// The magnitude of HP, amounts, counts and base stats.
pub const NUMBER: i64 = 1_000_000_000_000;

// Time.
pub const SHORTEST_DURATION_MS: i64 = 100;
pub const LONGEST_DURATION_DAYS: i64 = 3_650;
pub const TICKS_OR_ROUNDS: u32 = 1_000_000;
/// Ticks, expiries and timers that one move of a table's clock may run.
pub const WORK_PER_PASS: usize = 200_000;
/// How much of that is done between two forecasts of the rest.
pub const WORK_PER_FORECAST: usize = 1_000;

// Dice.
pub const DICE: usize = 1_000;
pub const DIE_SIDES: u32 = 1_000_000;
pub const DICE_NESTING: usize = 16;

// Files.
pub const FILE_BYTES: u64 = 1 << 20;
pub const PACK_FILES: usize = 5_000;
pub const PACK_FOLDERS: usize = 5_000;
pub const PACK_BYTES: usize = 32 << 20;
/// A sheet, or a file in `data/`.
pub const DATA_FILE_BYTES: u64 = 16 << 20;
/// A file's budget grows by one more share for this much data that it reads.
pub const DATA_BYTES_PER_BUDGET: usize = 256 << 10;
pub const DEFINITIONS_PER_FILE: usize = 20_000;
pub const SHEET_COLUMNS: usize = 1_000;
/// How far down a sheet's header may be.
pub const SHEET_TITLE_ROWS: usize = 20;
/// Definitions that are each `like` the next.
pub const LIKE_DEPTH: usize = 16;
pub const FOLDER_DEPTH: usize = 8;
pub const COMMAND_ARGUMENTS: usize = 25;

// Tools.
pub const GIT_SECONDS: u64 = 120;
pub const SIM_RUNS: u64 = 20_000;
/// Over all versions, since every run is kept until they are summed up.
pub const SIM_RUNS_IN_ALL: u64 = 200_000;
pub const SIM_VERSIONS: usize = 200;
/// Ticks, expiries, timers and players' turns that the waits of one simulated run may bring.
pub const WORK_PER_RUN: usize = 50_000;
pub const CHARACTERS_PER_RUN: usize = 200;
pub const CHARACTERS_REPORTED: usize = 6;
/// Of a character's stats, and as many of its items, data and effects.
pub const AMOUNTS_REPORTED: usize = 12;
/// What is said after one line that a recording goes on to expect.
pub const RECORDED_EXPECTATIONS: usize = 20;
/// Of one `print`, or one `:lua`.
pub const VALUES_SHOWN: usize = 20;
pub const TRACE_LINES: usize = 500;

// One script run: a file being loaded, a command, or a hook with all that it triggers.
pub const SCRIPT_STEPS: u64 = 500_000;
pub const SCRIPT_MS: u64 = 250;
pub const SCRIPT_MEMORY_BYTES: usize = 32 << 20;
pub const HOOK_DEPTH: usize = 32;
/// Lua and the host call each other, as deep as the limit on hooks allows.
pub const SCRIPT_STACK_BYTES: usize = 64 << 20;
/// Steps charged for a change to the world, which bounds the journal.
pub const STEPS_PER_CHANGE: u64 = 25;
/// Steps charged for a message or a log line, which bounds their queues.
pub const STEPS_PER_MESSAGE: u64 = 250;
/// Nested hooks that may run out of budget before their root is blamed instead.
pub const BUDGET_REFILLS: u32 = 3;
/// A command together with every hook that it triggers.
pub const COMMAND_MS: u64 = 5_000;
/// A command's budget grows by one more share for this many targets.
pub const TARGETS_PER_BUDGET: usize = 250;
/// A `paged` command takes up to so many targets at once, and more of them in pages.
pub const TARGETS_AT_ONCE: usize = 200;
pub const TARGETS_PER_PAGE: usize = 100;
pub const LIBRARY_STRING_BYTES: usize = 64 << 10;
/// The length of a subject times that of a pattern with a set in it.
pub const LIBRARY_PATTERN_WORK: usize = 1 << 26;
pub const LIBRARY_RANGE: usize = 100_000;
/// Memory that scripts may keep between steps before their VM is rebuilt.
pub const RETAINED_MEMORY_BYTES: usize = 128 << 20;
pub const VM_MEMORY_BYTES: usize = 1 << 30;
/// Of one function on one record, which is then set aside. A function is set aside in a whole
/// realm once it has failed on as many records there, a bearer's effects counting as one.
pub const OVERRUNS_BEFORE_SET_ASIDE: usize = 3;
pub const ERRORS_IN_A_ROW_BEFORE_SET_ASIDE: usize = 10;

// Stored state.
pub const DATA_BYTES: usize = 64 << 10;
/// All that one user keeps for the tables of a world.
pub const VAULT_BYTES: usize = 2 << 20;
pub const DATA_DEPTH: usize = 16;
pub const EFFECTS_PER_BEARER: usize = 1_000;
/// Of one definition in one place, besides a character's own.
pub const AURAS_TRIED: usize = 100;
/// A change of auras reaches so many characters at once. More get it as due work.
pub const AURA_PAGE: usize = 200;
/// Times in a row that following up one change may bring about another.
pub const CONSEQUENCE_ROUNDS: usize = 100;
pub const IMPROVISED_MODIFIERS: usize = 32;
pub const ITEMS_PER_HOLDER: usize = 1_000;
pub const ITEM_NESTING: usize = 8;
pub const TIMERS_PER_OWNER: usize = 100;
pub const ENCOUNTER_MEMBERS: usize = 500;
pub const RECORDS_PER_REALM: usize = 10_000_000;
/// The dead that a realm keeps, besides one for each player.
pub const DEAD_CHARACTERS: usize = 1_000;
pub const BUTTONS_PER_CHAT: usize = 500;
pub const UNDO_DEPTH: usize = 20;
/// A larger SQLite file is not checked from end to end at each start.
pub const CHECKED_FILE_BYTES: u64 = 32 << 20;

// Communities.
pub const IGNORED_USERS: usize = 100;
pub const LINK_CODE_MINUTES: u32 = 10;
/// In each place: the characters without a player or a definition that a new name must not look like.
pub const NAMES_COMPARED: usize = 200;
pub const REASON_CHARS: usize = 200;
/// Entries that one call of `game.history` gives.
pub const HISTORY_PAGE: usize = 200;
/// Of what a script or a member of staff gives as words for one entry.
pub const HISTORY_CHARS: usize = 1_000;
/// A staff command that names more has one entry for them all.
pub const HISTORY_SUBJECTS: usize = 20;
/// Old entries that are deleted each minute.
pub const HISTORY_PRUNED: usize = 20_000;
/// Of each kind, in a player's copy of their data.
pub const COPIED_ROWS: usize = 5_000;
/// Times that one command may have to wait for the database.
pub const FETCHES: usize = 4;

// Tables.
/// So many stay in memory however idle they are, and are loaded at a start.
pub const WARM_TABLES: usize = 100;
pub const TABLES_IN_MEMORY: usize = 10_000;
pub const TABLE_IDLE_MINUTES: u64 = 30;
/// The tables of one world whose steps can run at once.
pub const TABLE_THREADS: usize = 8;
/// Records that one command may change. Every other table waits while they are written.
pub const CHANGES_AT_A_TABLE: usize = 4_000;
/// After a step that has changed more, a table waits until those are written.
pub const CHANGES_IN_PASSING: usize = 200;
/// Past rulesets that are kept for tables which have yet to follow them.
pub const EARLIER_RULESETS: usize = 16;

// The studio.
pub const SIGN_IN_MINUTES: u64 = 10;
pub const SESSION_HOURS: u64 = 12;
/// Of unused links, and of sessions. Beyond that the oldest goes.
pub const SESSIONS_EACH: usize = 10;
/// Like `OPEN_REQUESTS`.
pub const STUDIO_REQUESTS: usize = 64;
pub const STUDIO_STREAMS: usize = 32;
/// Updates that a browser may leave unread before its stream is ended.
pub const UNREAD_UPDATES: usize = 4;
/// Simulations and reviews of a draft that run at once.
pub const STUDIO_TASKS: usize = 2;
pub const STUDIO_TASK_MINUTES: u64 = 10;
pub const PLAYGROUNDS: usize = 4;
pub const PLAYGROUND_IDLE_MINUTES: u64 = 30;
pub const PLAYGROUND_LINE_SECONDS: u64 = 30;
/// The newest are shown. The scenario has all.
pub const PLAYGROUND_LINES: usize = 100;
pub const SUGGESTED_IN_A_FORM: usize = 500;
pub const REPORTS_QUEUED: usize = 1_000;
pub const GRAPH_LINKS: usize = 400;
pub const DRAFT_FILES: usize = 200;
pub const ROWS_PER_PAGE: usize = 50;
/// A copy of a realm takes no more characters once it has so many records.
pub const COPIED_RECORDS: usize = 5_000;
pub const COPIED_BYSTANDERS: usize = 20;
pub const SAMPLED_TABLES: usize = 50;
pub const DEATHS_PLOTTED: usize = 1_000;
pub const PROBLEMS_GROUPED: usize = 100;
pub const REVISIONS: i64 = 100;

// Output.
pub const MESSAGE_BYTES: usize = 32 << 10;
/// Of one `plural` or `select` in a template, with all its branches.
pub const CHOICE_BYTES: usize = 2 << 10;
/// Text that is nested deeper, or has more pieces, is worded at once.
pub const PHRASE_DEPTH: usize = 16;
pub const PHRASE_PARTS: usize = 4_096;
pub const BUTTONS_PER_MESSAGE: usize = 100;
pub const PICKER_BUTTONS: usize = 24;
pub const BUTTON_LABEL_CHARS: usize = 80;
pub const STEP_OUTPUT_BYTES: usize = 64 << 20;
pub const NOTICES_PER_AUDIENCE: usize = 200;
/// A place with more played characters than this has a crowd.
pub const LISTED_LISTENERS: usize = 30;
/// The newest announcements that somebody in a crowd is told at once.
pub const NEWS_FOR_A_CROWD: usize = 5;
pub const PROBLEMS_PER_STEP: usize = 100;
pub const PROBLEMS_PER_LOAD: usize = 500;
pub const PROBLEM_CHARS: usize = 500;
pub const LOG_LINES_PER_STEP: usize = 100;

// Queues between threads.
pub const QUEUED_JOBS: usize = 1_024;
pub const QUEUED_COMMITS: usize = 1_024;
pub const QUEUED_EVENTS: usize = 1_024;
/// Changed records that may wait for the database before a world stops making more.
pub const UNWRITTEN_RECORDS: usize = 100_000;

// Bots.
/// Requests that a bot has with the worlds at once. Below `QUEUED_JOBS`, so that it never waits.
pub const OPEN_REQUESTS: usize = 400;
/// Of those, for one user and for one table.
pub const OPEN_REQUESTS_EACH: usize = 100;
pub const LETTERS_PER_CHAT: usize = 100;
pub const LETTERS_WAITING: usize = 200_000;
/// How long the id of a chat event is kept, so that a redelivery does nothing.
pub const RECEIPT_HOURS: u64 = 48;
pub const UNDELIVERED_NOTICE_DAYS: u64 = 7;
/// Inputs that one user may send at once. After those, one a second.
pub const INPUT_BURST: std::num::NonZeroU32 = std::num::NonZeroU32::new(30).unwrap();
