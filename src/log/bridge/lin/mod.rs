//! The LIN files of Bridge Base Online: a stream of `key|value|` pairs.

mod deal;
mod links;
mod pairs;
mod read;
mod split;

use crate::source::Span;
pub use links::with_links_decoded;
pub use split::LinSplitter;

#[derive(Debug, Default)]
pub struct LinGame {
    extent: Span,
    board: Option<Span>,
    /// Its entry in a match's list of results, such as `4HE=`.
    listed: Option<Span>,
    /// An entry of that list, if nothing says which of them is this game's.
    unplaced: Option<Span>,
    /// The start of one more game, if the file ends before that has a deal.
    stump: Option<Span>,
}

impl LinGame {
    pub fn board<'a>(&self, text: &'a str) -> Option<&'a str> {
        self.board.map(|board| board.text(text))
    }
}
