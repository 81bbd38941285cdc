//! Log text to moves and back, and where each stands in the text. The only user of ron.

mod accepts;
mod bridge;
pub mod contest;
mod fields;
mod games;
mod mistake;
mod moves;
mod naming;
mod places;
mod plain;
mod read;
mod scan;
mod several;
mod words;
mod write;

use std::fmt;
use std::sync::OnceLock;

use crate::diagnostic::Diagnostic;
use crate::model::{RuleSet, Table};
use crate::source::{Site, Source, Span};
use crate::table::Transcript;
use accepts::Forms;
pub use games::{Entry, Games};
pub use places::{Place, Places};
use plain::Plain;
pub use words::{Words, split_round};
pub use write::NewLog;

const FIELDS: &[&str] =
    &["rules", "given", "hands", "piles", "calls", "rounds", "stack", "moves", "expect", "meta"];

/// A game as a log, an example or a contest's input states it. No name is resolved yet.
#[derive(Debug)]
pub struct Record {
    pub source: Source,
    pub table: Table,
    pub content: Content,
    /// Which game of its file it is, unless the file is just one log.
    pub title: Option<Title>,
    writing: Writing,
    /// Found by scanning the source, and only when a report needs them.
    places: OnceLock<Places>,
}

/// How a record is written in its source, as far as finding its places needs that.
#[derive(Debug)]
enum Writing {
    Ron(Span, Forms),
    Bridge(Box<bridge::Outline>),
    /// An example or a contest's input, which comes with its places.
    Placed,
    /// A game that referee has made, which has no text.
    Unwritten,
}

#[derive(Clone, Debug, serde::Serialize)]
pub struct Title {
    /// From 1.
    #[serde(rename = "game")]
    pub number: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub board: Option<String>,
}

impl fmt::Display for Title {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "game {}", self.number)?;
        self.board.iter().try_for_each(|board| write!(f, ", board {board}"))
    }
}

/// A file's name, with the game if it has several.
pub fn named(path: &str, title: Option<&Title>) -> String {
    title.map_or_else(|| path.to_owned(), |title| format!("{path}, {title}"))
}

#[derive(Debug, Default)]
pub struct Content {
    pub rules: Option<String>,
    pub given: Vec<(String, WrittenValue)>,
    /// Empty if they are not known.
    pub hands: Vec<(String, Words)>,
    pub piles: Vec<(String, Words)>,
    /// The rows of a starting stack, from the top down.
    pub stack: Option<Words>,
    pub calls: Words,
    /// Each move's card or figure.
    pub pieces: Words,
    /// How many cards have been played by the end of each round.
    pub round_ends: Vec<u32>,
    /// Each figure's position and rotation.
    pub placements: Vec<(i64, i64)>,
    pub expect: Expect,
    pub calls_end: CallsEnd,
    /// Whether it says what came of its calls, which can only be checked if those are complete.
    pub states_outcome: bool,
    /// Whether its format has a way to end a game among the calls, and it does not use that.
    pub may_be_cut_off: bool,
    pub open_result: Option<OpenResult>,
    /// If the rounds are written by seat: whose card each column holds. One may then be empty.
    pub columns: Option<Vec<&'static str>>,
    /// What its reader has had to leave out.
    pub warnings: Vec<Diagnostic>,
}

/// The result of a play that nothing marks as over. If it is just what has been won so far, it is
/// a running count and no result yet.
#[derive(Debug)]
pub struct OpenResult {
    /// Its place in [`Content::given`].
    pub given: usize,
    pub counts: Vec<RoundsWon>,
}

/// How many rounds the players of two columns are said to have won together.
#[derive(Debug)]
pub struct RoundsWon {
    pub columns: [usize; 2],
    pub rounds: usize,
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

/// A given value. Its type is not known until the rules are, so it is kept as text.
#[derive(Clone, Debug)]
pub enum WrittenValue {
    One(String),
    Set(Words),
    Map(Vec<(String, WrittenValue)>),
}

#[derive(Debug, Default)]
pub struct Expect {
    pub violations: Vec<Expected>,
    pub winners: Option<Words>,
    pub scores: Option<Vec<(String, i64)>>,
    pub score: Option<i64>,
    pub lines: Option<i64>,
}

#[derive(Debug, Default)]
pub struct Expected {
    pub rule: Box<str>,
    pub number: Option<u32>,
    pub call: Option<u32>,
    pub round: Option<u32>,
    pub player: Option<Box<str>>,
}

impl Record {
    /// A record from a text that is not RON.
    pub fn placed(source: Source, table: Table, content: Content, places: Places) -> Self {
        let writing = Writing::Placed;
        Self { source, table, content, title: None, writing, places: places.into() }
    }

    /// What a log of a game would say. Reports on it have no places.
    pub fn unwritten(game: &Transcript, rules: &RuleSet) -> Self {
        let source = Source::new("game", "");
        let record =
            Self::placed(source, rules.table(), Content::of(game, rules), Places::default());
        Self { writing: Writing::Unwritten, ..record }
    }

    pub fn name(&self) -> String {
        named(self.source.name(), self.title.as_ref())
    }

    /// Whether it comes from PBN or LIN.
    pub fn is_of_bridge(&self) -> bool {
        matches!(self.writing, Writing::Bridge(_))
    }

    /// Whether it is written in RON, or stands for a log that would be.
    pub fn is_a_log(&self) -> bool {
        matches!(self.writing, Writing::Ron(..) | Writing::Unwritten)
    }

    /// Adds a note to a mistake in a value that this game takes from an earlier one.
    pub fn noting_inheritance(&self, mistake: Diagnostic) -> Diagnostic {
        match &self.writing {
            Writing::Bridge(outline) => outline.noting_inheritance(mistake, &self.source),
            Writing::Ron(..) | Writing::Placed | Writing::Unwritten => mistake,
        }
    }

    pub fn site(&self, place: Place) -> Site {
        let places = self.places.get_or_init(|| match &self.writing {
            Writing::Ron(extent, forms) => {
                let text = extent.text(self.source.text());
                let plain =
                    if *forms == Forms::Usual { Plain::unchanged(text) } else { Plain::new(text) };
                Places::scan(&plain, &self.content)
            }
            Writing::Bridge(outline) => outline.places(&self.source),
            Writing::Placed | Writing::Unwritten => Places::default(),
        });
        let start = if let Writing::Ron(extent, _) = self.writing { extent.start() } else { 0 };
        self.source.site(places.get(place).shifted(start))
    }
}
