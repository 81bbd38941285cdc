//! Log text to moves and back, and where each stands in the text. The only user of ron.

mod accepts;
pub mod contest;
mod fields;
mod mistake;
mod moves;
mod places;
mod plain;
mod read;
mod scan;
mod words;
mod write;

use std::sync::OnceLock;

use crate::model::Table;
use crate::source::{Site, Source};
use accepts::Forms;
pub use places::{Place, Places};
use plain::Plain;
pub use words::{Words, split_round};
pub use write::Transcript;

const FIELDS: &[&str] =
    &["rules", "given", "hands", "piles", "calls", "rounds", "stack", "moves", "expect", "meta"];

/// A game as a log, an example or a contest's input states it. No name is resolved yet.
#[derive(Debug)]
pub struct Record {
    pub source: Source,
    pub table: Table,
    pub content: Content,
    /// How the source had to be read.
    forms: Forms,
    /// Found by scanning the source, and only when a report needs them.
    places: OnceLock<Places>,
}

#[derive(Debug, Default)]
pub struct Content {
    pub rules: Option<String>,
    pub given: Vec<(String, Given)>,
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
}

/// A given value. Its type is not known until the rules are, so it is kept as text.
#[derive(Clone, Debug)]
pub enum Given {
    One(String),
    Set(Words),
    Map(Vec<(String, Given)>),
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
        Self { source, table, content, forms: Forms::Any, places: places.into() }
    }

    pub fn site(&self, place: Place) -> Site {
        let places = self.places.get_or_init(|| {
            let text = self.source.text();
            let plain =
                if self.forms == Forms::Usual { Plain::unchanged(text) } else { Plain::new(text) };
            Places::scan(&plain, &self.content)
        });
        self.source.site(places.get(place))
    }
}
