//! Finds where each game begins, which nothing in the format marks for certain.

use super::LinGame;
use super::pairs::{Chunk, Damage, LinPair, chunks};
use crate::source::Span;

#[derive(Default)]
pub struct LinSplitter {
    done: usize,
    /// A match's first board, and its results: one for each room of each board.
    first_board: Option<usize>,
    results: Vec<Span>,
}

impl LinSplitter {
    pub fn next(&mut self, text: &str) -> Option<LinGame> {
        let start = self.done;
        let (mut has_deal, mut has_moves) = (false, false);
        // The first of the keys that are the next game's heading, if a deal follows them.
        let mut heading: Option<Span> = None;
        // Whether that heading is the next game's even if no deal follows.
        let mut is_heading_certain = false;
        let mut seen = Vec::new();
        for chunk in chunks(&text[start..]) {
            let (written, key) = match chunk {
                Chunk::Pair(pair) => (Span::of(pair.written, text), pair.key),
                // What cannot be read makes a game too, so that it is reported.
                Chunk::Damaged(part, Damage::NoKey) => {
                    let part = Span::of(part, text);
                    if heading.is_some_and(|first| opens_a_line(first, text)) {
                        is_heading_certain = true;
                    } else if (has_deal || has_moves) && opens_a_line(part, text) {
                        heading.get_or_insert(part);
                    }
                    has_moves = true;
                    continue;
                }
                Chunk::Damaged(..) => continue,
            };
            let has_begun = has_deal || has_moves;
            let is_move = matches!(&key, b"mb" | b"pc" | b"mc");
            if &key == b"md" && has_begun || is_move && is_heading_certain {
                self.done = heading.unwrap_or(written).start();
                return Some(self.game(Span::new(start, self.done), text));
            }
            match &key {
                b"md" => has_deal = true,
                b"qx" | b"vg" if has_begun => {
                    heading.get_or_insert(written);
                    is_heading_certain = true;
                }
                b"st" if heading.is_some() => is_heading_certain = true,
                b"pn" | b"st" | b"rh" | b"ah" | b"sv" => {
                    if has_moves || has_deal && seen.contains(&key) {
                        heading.get_or_insert(written);
                    } else if !seen.contains(&key) {
                        seen.push(key);
                    }
                }
                _ if is_move => {
                    has_moves = true;
                    heading = None;
                }
                _ => {}
            }
        }
        self.done = text.len();
        if !has_deal && !has_moves {
            return None;
        }
        let stump = heading.filter(|&key| {
            is_heading_certain || opens_a_line(key, text) && matches!(key.text(text), "pn" | "st")
        });
        let end = stump.map_or(text.len(), Span::start);
        Some(LinGame { stump, ..self.game(Span::new(start, end), text) })
    }

    fn game(&mut self, extent: Span, text: &str) -> LinGame {
        let mut game = LinGame { extent, ..LinGame::default() };
        for chunk in chunks(extent.text(text)) {
            let Chunk::Pair(LinPair { key, value, .. }) = chunk else { continue };
            let board = || board_number(value).map(|number| Span::of(number, text));
            match &key {
                b"mb" | b"pc" => break,
                b"vg" => {
                    self.first_board =
                        value.split(',').nth(3).and_then(|board| board.trim().parse().ok());
                    self.results.clear();
                }
                b"rs" => {
                    self.results =
                        value.split(',').map(|entry| Span::of(entry.trim(), text)).collect();
                }
                b"ah" => game.board = game.board.or_else(board),
                b"qx" => {
                    game.board = board();
                    game.listed = self.listed(value);
                }
                _ => {}
            }
        }
        if game.listed.is_none() {
            game.unplaced = self.results.iter().copied().find(|entry| !entry.text(text).is_empty());
        }
        game
    }

    /// The result for a room and a board, such as `c12`.
    fn listed(&self, table: &str) -> Option<Span> {
        let board: u16 = board_number(table)?.parse().ok()?;
        let earlier_boards = usize::from(board).checked_sub(self.first_board?)?;
        let room = usize::from(table.starts_with(['c', 'C']));
        self.results.get(2 * earlier_boards + room).copied()
    }
}

fn opens_a_line(part: Span, text: &str) -> bool {
    text[..part.start()].ends_with('\n')
}

/// The last number of a title. A title that was once in a link may still have `%20` for a space.
fn board_number(title: &str) -> Option<&str> {
    let words = title.rsplit("%20");
    let mut numbers = words.flat_map(|word| word.rsplit(|letter: char| !letter.is_ascii_digit()));
    numbers.find(|digits| !digits.is_empty())
}
