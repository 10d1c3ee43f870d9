//! Every bound that the host enforces. `docs/limits.md` lists them for users.

// What people type.
pub const INPUT_CHARS: usize = 4_000;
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

// Dice.
pub const DICE: usize = 1_000;
pub const DIE_SIDES: u32 = 1_000_000;
pub const DICE_NESTING: usize = 16;

// Files.
pub const FILE_BYTES: u64 = 1 << 20;
pub const PACK_FILES: usize = 5_000;
pub const PACK_FOLDERS: usize = 5_000;
pub const PACK_BYTES: usize = 32 << 20;
pub const FOLDER_DEPTH: usize = 8;
pub const COMMAND_ARGUMENTS: usize = 25;

// Tools.
pub const GIT_SECONDS: u64 = 120;
pub const SIM_RUNS: u64 = 20_000;
/// Ticks, expiries and timers that the waits of one simulated run may bring.
pub const WORK_PER_RUN: usize = 50_000;
pub const CHARACTERS_PER_RUN: usize = 200;
pub const CHARACTERS_REPORTED: usize = 6;
/// What is said after one line that a recording goes on to expect.
pub const RECORDED_EXPECTATIONS: usize = 20;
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
pub const DATA_DEPTH: usize = 16;
pub const EFFECTS_PER_BEARER: usize = 1_000;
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

// Output.
pub const MESSAGE_BYTES: usize = 32 << 10;
/// Text that is nested deeper, or has more pieces, is worded at once.
pub const PHRASE_DEPTH: usize = 16;
pub const PHRASE_PARTS: usize = 4_096;
pub const BUTTONS_PER_MESSAGE: usize = 100;
pub const PICKER_BUTTONS: usize = 24;
pub const BUTTON_LABEL_CHARS: usize = 80;
pub const STEP_OUTPUT_BYTES: usize = 64 << 20;
pub const NOTICES_PER_AUDIENCE: usize = 200;
pub const PROBLEMS_PER_STEP: usize = 100;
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
pub const LETTERS_PER_CHAT: usize = 100;
pub const LETTERS_WAITING: usize = 200_000;
/// How long the id of a chat event is kept, so that a redelivery does nothing.
pub const RECEIPT_HOURS: u64 = 48;
pub const UNDELIVERED_NOTICE_DAYS: u64 = 7;
/// Inputs that one user may send at once. After those, one a second.
pub const INPUT_BURST: std::num::NonZeroU32 = std::num::NonZeroU32::new(30).unwrap();
