//! Every bound on input. `docs/reference/limits.md` lists them for users.

use crate::diagnostic::{Code, Diagnostic};

pub const LOG_BYTES: u64 = 256 << 20;
/// Moves, rounds, violations or expectations in one log.
pub const LOG_ENTRIES: usize = 10_000_000;
/// Entries in `given`, `hands` or `scores`, or in a list inside them.
pub const SMALL_LIST: usize = 1024;
pub const RULE_FILE_BYTES: u64 = 1 << 20;
/// Brackets, conditionals and quantifiers inside one another.
pub const NESTING: usize = 64;
/// Files in an `extends` chain, the variant included.
pub const EXTENDS_CHAIN: usize = 16;
/// Examples with a `set` line in one rule file; each compiles the rules anew.
pub const EXAMPLES_WITH_SET: usize = 100;
pub const PARAMETERS: usize = 16;
/// Rule files among which a misspelt name is looked for.
pub const SUGGESTED_RULE_FILES: usize = 200;
/// Names that an editor is offered at once, and violations that it is shown for one game.
pub const CHOICES: usize = 2000;
pub const MARKED_VIOLATIONS: usize = 200;
/// Mistakes reported for one file, and searches inside its cut-off logs for the next one.
pub const MISTAKES: usize = 100;

/// Operators between an expression and its deepest part, with definitions written out.
pub const EXPRESSION_DEPTH: usize = 200;
/// Parts in all the expressions of a rule set, with definitions written out.
pub const EXPRESSION_PARTS: usize = 500_000;
/// Steps that evaluating every expression of a rule set once may take.
pub const EVALUATION_STEPS: u64 = 5_000_000;
/// Numbers in a quantifier's range, when its ends are not known at load time.
pub const VARYING_RANGE: i64 = 256;

/// A set of cards has a bit for each card of the deck, copies included.
pub const CARDS: usize = 128;
/// Any other set, and a line of a well, has so many bits. That bounds figures, columns and kinds.
pub const SET_SIZE: usize = 64;
pub const PLAYERS: usize = 16;
/// Declarations of teams, kinds, calls or phases, and things that are shown.
pub const DECLARED: usize = 64;
/// Calls, counting each choice of values.
pub const CALLS: usize = 10_000;
/// Values that a game keeps, counting one for each player or whatever a fact is kept per.
pub const KEPT_VALUES: usize = 1_000_000;
/// The kinds that a fact is kept per.
pub const KINDS_OF_A_FACT: usize = 2;
/// Bytes in a call that is written as a Rust enum's variant.
pub const VARIANT_BYTES: usize = 1000;
/// Deals in the log of a match, and in one that referee plays itself.
pub const DEALS: usize = 100_000;
pub const DEALS_PLAYED: usize = 10_000;
/// Calls in one phase or before one card, in a game that referee plays itself.
pub const CALLS_IN_A_ROW: usize = 1000;
/// Holds with no drop between them, in such a game and in `solve`.
pub const HOLDS_IN_A_ROW: usize = 8;
/// The figures that the player of a well sees ahead.
pub const PREVIEWS: usize = 16;
/// The longest side of a figure.
pub const FIGURE_SIDE: usize = 16;
pub const WELL_LINES: usize = 1024;

/// Inputs of gates and literals of clauses, in a circuit for `compare` or `find`.
pub const CIRCUIT: usize = 12_000_000;

/// The states that a search of a well keeps, and the ways of choosing its givens.
pub const SEARCH_MEMORY: u64 = 1 << 30;
pub const OPENINGS: usize = 4096;
/// Ways of placing a figure that its rules tell apart, with all columns counted as one.
pub const PLACEMENTS: usize = 40;
/// The most that `--moves` may be.
pub const ASKED_MOVES: usize = 10_000_000;
/// Moves in one of its random games.
pub const RANDOM_MOVES: usize = 200;

/// Moves on one web page.
pub const PAGE_MOVES: usize = 5000;
/// The failing games on a folder's page, and the moves after which it takes no more.
pub const PAGE_GAMES: usize = 500;
pub const PAGE_GAMES_MOVES: usize = 40_000;
/// Violations that `explain` shows for one move.
pub const STEP_VIOLATIONS: usize = 100;
/// Causes cited for one violation.
pub const CAUSES: usize = 8;
/// The most that `--length` may be, and `--count`. `simulate` keeps no game, and takes more.
pub const LENGTH: i64 = 1_000_000;
pub const COUNT: i64 = 10_000_000;
pub const SIMULATED_GAMES: u64 = 1_000_000_000_000;
/// The runs of one `--sweep`.
pub const SWEEP_VALUES: usize = 200;
/// For one decision of `search`.
pub const PLAYOUTS: u32 = 10_000_000;
/// The games of `--practice`, and the fewest that its default may come to.
pub const PRACTICE_GAMES: u64 = 1_000_000_000;
pub const LEAST_USUAL_PRACTICE: u64 = 8000;
/// What the cache keeps of practice.
pub const CACHE_BYTES: u64 = 256 << 20;
/// Those of a tournament, and the games that its page holds besides the examples of faults.
pub const ENTRANTS: usize = 1000;
pub const TOURNAMENT_PAGE_GAMES: usize = 100;
/// One answer of a bot or a person.
pub const BOT_LINE_BYTES: u64 = 1 << 16;
/// A bot that prints more bad lines than this in one turn is flooding.
pub const STRAY_LINES: usize = 1000;
/// What is kept of all that a bot has been sent, to ask it the same again.
pub const BOT_HEARD_BYTES: usize = 256 << 10;
/// The lines that are shown of what a bot has printed, and the characters of each.
pub const BOT_SHOWN_LINES: usize = 20;
pub const BOT_SHOWN_WIDTH: usize = 200;
/// More threads than this would only wait for the disk.
pub const THREADS: usize = 64;

/// The refusal to format a rule file that could not be read afterwards.
pub fn too_large_once_formatted(name: &str) -> Diagnostic {
    too_large(name, "a rule file, once it is formatted,", RULE_FILE_BYTES)
}

/// The refusal of a text past one of the size limits.
pub fn too_large(name: &str, what: &str, limit: u64) -> Diagnostic {
    Diagnostic::new(
        Code::Limit,
        format!("this file is too large: the limit for {what} is {} MiB", limit >> 20),
    )
    .in_file(name)
    .with_help("split it into smaller files")
}

/// The games of a Python `Batch`, and the bytes of their observations.
pub const BATCH_GAMES: u64 = 1_000_000;
pub const BATCH_BYTES: u64 = 2 << 30;
/// The games in a row that a batch deals, if each is over before its first move.
pub const GAMES_WITHOUT_A_MOVE: usize = 1000;
