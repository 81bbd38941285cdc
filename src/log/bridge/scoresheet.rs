//! What a record of bridge says beyond a log's fields. Only a table can settle these.

use crate::diagnostic::Diagnostic;

#[derive(Debug, Default)]
pub struct Scoresheet {
    /// Whether its tags are only a heading, with nothing of a game.
    pub is_empty: bool,
    pub calls_end: CallsEnd,
    /// Whether it says what came of its calls, which can only be checked if those are complete.
    pub states_outcome: bool,
    /// Whether its format has a way to end a game among the calls, and it does not use that.
    pub may_be_cut_off: bool,
    pub open_result: Option<OpenResult>,
    /// If the rounds are written by seat: whose card each column holds. One may then be empty.
    pub columns: Option<Vec<&'static str>>,
    /// The points that it states for some seats.
    pub scores: Vec<(&'static str, i64)>,
    /// What its reader has had to leave out.
    pub warnings: Vec<Diagnostic>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum CallsEnd {
    #[default]
    AsWritten,
    /// They may lack their end. If cards follow, the game is then played as if it had none.
    CutShort,
    /// The last call is made for as long as there are calls, which may be not at all.
    Repeated,
}

/// The result of a play that nothing marks as over. If it is just what has been won so far, it is
/// a running count and no result yet.
#[derive(Debug)]
pub struct OpenResult {
    /// Its place among the record's givens.
    pub given: usize,
    pub counts: Vec<RoundsWon>,
}

/// How many rounds the players of two columns are said to have won together.
#[derive(Debug)]
pub struct RoundsWon {
    pub columns: [usize; 2],
    pub rounds: usize,
}
