//! Finds where each game begins, which nothing in the format marks for certain.

use super::{Game, Pair, pairs};
use crate::source::Span;

#[derive(Default)]
pub struct Splitter {
    done: usize,
    /// A match's first board, and its results: one for each room of each board.
    first_board: Option<usize>,
    results: Vec<Span>,
}

impl Splitter {
    pub fn next(&mut self, text: &str) -> Option<Game> {
        let (start, mut end) = (self.done, text.len());
        let (mut has_deal, mut has_moves) = (false, false);
        // Where pairs began that are the next game's heading, if a deal follows them.
        let (mut heading, mut seen) = (None, Vec::new());
        for Pair { written, key, .. } in pairs(&text[start..]) {
            let at = Span::of(written, text).start();
            match &key {
                b"qx" | b"md" | b"vg" if has_deal || has_moves => {
                    end = heading.unwrap_or(at);
                    break;
                }
                b"md" => has_deal = true,
                b"mb" | b"pc" | b"mc" => (has_moves, heading) = (true, None),
                b"pn" | b"st" | b"rh" | b"ah" | b"sv" => {
                    if has_moves || has_deal && seen.contains(&key) {
                        heading.get_or_insert(at);
                    } else if !seen.contains(&key) {
                        seen.push(key);
                    }
                }
                // What cannot be read makes a game too, so that it is reported.
                b"  " => has_moves = true,
                _ => {}
            }
        }
        self.done = end;
        (has_deal || has_moves).then(|| self.game(Span::new(start, end), text))
    }

    fn game(&mut self, extent: Span, text: &str) -> Game {
        let mut game = Game { extent, ..Game::default() };
        for Pair { key, value, .. } in
            pairs(extent.text(text)).take_while(|pair| !matches!(&pair.key, b"mb" | b"pc"))
        {
            let value = value.unwrap_or_default();
            let number = value
                .split(|character: char| !character.is_ascii_digit())
                .rfind(|digits| !digits.is_empty());
            match &key {
                b"vg" => {
                    self.first_board =
                        value.split(',').nth(3).and_then(|board| board.trim().parse().ok());
                }
                b"rs" => {
                    self.results =
                        value.split(',').map(|entry| Span::of(entry.trim(), text)).collect();
                }
                b"ah" => game.board = game.board.or(number.map(|number| Span::of(number, text))),
                b"qx" => {
                    game.board = number.map(|number| Span::of(number, text));
                    let board = number.and_then(|number| number.parse::<u16>().ok());
                    let earlier = board
                        .zip(self.first_board)
                        .and_then(|(own, first)| usize::from(own).checked_sub(first));
                    let room = usize::from(value.starts_with(['c', 'C']));
                    game.listed =
                        earlier.and_then(|earlier| self.results.get(2 * earlier + room)).copied();
                }
                _ => {}
            }
        }
        game
    }
}
