//! What a game takes from the game before.

use super::{PbnGame, TAGS, Tag};
use crate::source::Span;

/// What all tables that play one board share.
const OF_THE_BOARD: [Tag; 4] = [Tag::Board, Tag::Dealer, Tag::Vulnerable, Tag::Deal];

pub(super) const NO_GAME: &str =
    "these tags give no board, deal, auction or play, so nothing is checked";

#[derive(Default)]
pub struct Inheritance {
    /// The values in the game before, and those that `##` has made stand until further notice.
    previous: [Option<Span>; TAGS],
    standing: [Option<Span>; TAGS],
}

impl Inheritance {
    /// Fills in what a game leaves to the one before, and remembers it for the next.
    pub fn complete(&mut self, game: &mut PbnGame, text: &str) {
        let is_stated = |tag: usize| game.values[tag].or(self.standing[tag]).is_some();
        if !(0..Tag::Score as usize).any(is_stated) {
            game.doubts = vec![(game.start, NO_GAME)];
            return;
        }
        for ((value, previous), standing) in
            game.values.iter_mut().zip(self.previous).zip(&mut self.standing)
        {
            (*value, *standing) = match value.map(|value| value.text(text)) {
                None => (*standing, *standing),
                Some("#") => (previous, None),
                Some("##") => (previous, previous),
                Some(own) => own
                    .strip_prefix("##")
                    .map(|kept| Span::of(kept, text))
                    .map_or((*value, None), |kept| (Some(kept), Some(kept))),
            };
        }
        let board =
            |values: &[Option<Span>]| values[Tag::Board as usize].map(|board| board.text(text));
        if game.values[Tag::Deal as usize].is_none()
            && board(&game.values).is_none_or(|own| Some(own) == board(&self.previous))
        {
            for tag in OF_THE_BOARD.map(|tag| tag as usize) {
                game.values[tag] = game.values[tag].or(self.previous[tag]);
            }
        }
        self.previous = game.values;
    }
}
