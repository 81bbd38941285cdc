//! Log text to moves and back, and where each stands in the text. The only user of ron.

mod bridge;
pub mod contest;
mod form;
mod format;
mod games;
mod json;
mod mistake;
mod naming;
mod places;
mod read;
mod requests;
mod scan;
mod several;
mod usual;
mod value;
mod words;
mod wrappers;
mod write;

use std::fmt;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use crate::diagnostic::Diagnostic;
use crate::model::{RuleSet, Table};
use crate::source::{Site, Source, Span};
use crate::table::Transcript;
pub use bridge::{CallsEnd, RoundsWon, Scoresheet};
pub use format::{LogFormat, is_other_json};
pub use games::{Entry, Games};
pub use places::{Place, Places};
pub use words::{Words, split_round};
pub use wrappers::{FirstOfKind, wrappers_in};
pub use write::{ExpectedEnd, NewLog};

const FIELDS: &[&str] = &[
    "rules", "players", "given", "hands", "piles", "calls", "rounds", "stack", "moves", "deals",
    "expect", "meta",
];
/// The name that the log of a match starts with.
const MATCH: &str = "Match";

/// A game as a log, an example or a contest's input states it. No name is resolved yet.
#[derive(Debug)]
pub struct Record {
    pub source: Source,
    pub table: Table,
    pub content: Content,
    /// If it is a match, a record for each deal. Its own content then has only `rules`, `players` and `expect`.
    pub deals: Vec<Arc<Record>>,
    /// Which game of its file it is, unless the file is just one log.
    pub title: Option<Title>,
    writing: Writing,
    /// Found by reading the source again, and only when a report needs them.
    places: OnceLock<Places>,
}

/// How a record is written in its source, as far as finding its places needs that.
#[derive(Debug)]
enum Writing {
    /// A log in RON or JSON, or a deal of one.
    Log(Span, LogFormat),
    Bridge(Box<(bridge::Outline, Scoresheet)>),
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
    /// How many there are.
    pub players: Option<i64>,
    pub given: Vec<(String, WrittenValue)>,
    /// Empty if they are not known.
    pub hands: Vec<(String, Words)>,
    pub piles: Vec<(String, Words)>,
    /// The rows of a starting stack, from the top down.
    pub stack: Option<Words>,
    pub calls: Words,
    /// Each move's card or figure, and the calls that stand in the rounds.
    pub pieces: Words,
    /// The runs of pieces that stand in one string with no comma between them. Only the rules can
    /// tell which of those words are one call.
    pub phrases: Vec<Range<u32>>,
    /// How many pieces there are by the end of each round.
    pub round_ends: Vec<u32>,
    /// Each figure's position and rotation. For one that is held, they mean nothing.
    pub placements: Vec<(i64, i64)>,
    /// The places among the pieces of the figures that are held, rising.
    pub holds: Vec<usize>,
    pub expect: Expect,
    /// Whether any call or piece is written with brackets, as `Bid(1, NT)` and `Play(SA)` are.
    pub has_brackets: bool,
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

impl Expect {
    pub fn is_empty(&self) -> bool {
        let Self { violations, winners, scores, score, lines } = self;
        violations.is_empty() && winners.is_none() && scores.is_none() && score.or(*lines).is_none()
    }
}

#[derive(Debug, Default)]
pub struct Expected {
    pub rule: Box<str>,
    pub number: Option<u32>,
    pub call: Option<u32>,
    pub round: Option<u32>,
    pub deal: Option<u32>,
    /// For a mark in an example: the piece that it stands under, which may be a card or a call.
    pub piece: Option<u32>,
    pub player: Option<Box<str>>,
}

impl Record {
    fn new(source: Source, table: Table, content: Content, writing: Writing) -> Self {
        let (deals, places) = (Vec::new(), OnceLock::new());
        Self { source, table, content, deals, title: None, writing, places }
    }

    /// A record from a text that is not RON.
    pub fn placed(source: Source, table: Table, content: Content, places: Places) -> Self {
        Self { places: places.into(), ..Self::new(source, table, content, Writing::Placed) }
    }

    /// What a log of a game would say. Reports on it have no places.
    pub fn unwritten(game: &Transcript, rules: &RuleSet) -> Self {
        let content = Content::of(game, rules);
        Self::new(Source::new("game", ""), rules.table(), content, Writing::Unwritten)
    }

    pub fn with_deals(self, deals: Vec<Self>) -> Self {
        Self { deals: deals.into_iter().map(Arc::new).collect(), ..self }
    }

    pub fn is_a_match(&self) -> bool {
        !self.deals.is_empty()
    }

    /// Itself, and then its deals.
    pub fn with_its_deals(&self) -> impl Iterator<Item = &Self> {
        [self].into_iter().chain(self.deals.iter().map(|deal| &**deal))
    }

    pub fn name(&self) -> String {
        named(self.source.name(), self.title.as_ref())
    }

    /// Whether it comes from PBN or LIN.
    pub fn is_of_bridge(&self) -> bool {
        self.scoresheet().is_some()
    }

    /// Nothing, unless it comes from PBN or LIN.
    pub fn scoresheet(&self) -> Option<&Scoresheet> {
        if let Writing::Bridge(game) = &self.writing { Some(&game.1) } else { None }
    }

    /// Whether it is written in RON or JSON, or stands for a log that would be.
    pub fn is_a_log(&self) -> bool {
        matches!(self.writing, Writing::Log(..) | Writing::Unwritten)
    }

    /// Adds a note to a mistake in a value that this game takes from an earlier one.
    pub fn noting_inheritance(&self, mistake: Diagnostic) -> Diagnostic {
        let Writing::Bridge(game) = &self.writing else { return mistake };
        game.0.noting_inheritance(mistake, &self.source)
    }

    pub fn site(&self, place: Place) -> Site {
        let places = self.places.get_or_init(|| match &self.writing {
            Writing::Log(extent, format) => read::places(&self.source, *extent, *format),
            Writing::Bridge(game) => game.0.places(&self.source),
            Writing::Placed | Writing::Unwritten => Places::default(),
        });
        self.source.site(places.get(place))
    }
}

/// The names that a log may start with.
fn log_names() -> impl Iterator<Item = &'static str> {
    Table::ALL.into_iter().map(Table::log_name).chain([MATCH])
}
