//! The checker that a user would write instead: ron and serde, rules hard-coded, one thread.

use std::hint::black_box;
use std::path::Path;

use serde::Deserialize;

use crate::bridge;

/// Makes this program check a folder of Paradoks logs, a folder `bridge`, or one Mini Tetris log.
pub const COMMAND: &str = "--baseline-check";

/// Each figure's rotations, as a width and rows from the bottom up.
pub const FIGURES: [[(usize, &[u64]); 4]; 3] = [
    [(3, &[0b111]), (1, &[1, 1, 1]), (3, &[0b111]), (1, &[1, 1, 1])],
    [(2, &[0b11]), (1, &[1, 1]), (2, &[0b11]), (1, &[1, 1])],
    [(2, &[0b11, 0b01]), (2, &[0b11, 0b10]), (2, &[0b10, 0b11]), (2, &[0b01, 0b11])],
];

pub fn main(path: &Path) {
    if path.is_file() {
        let log: Well = ron::from_str(&std::fs::read_to_string(path).unwrap()).unwrap();
        return println!("{} lines", log.judge().unwrap());
    }
    for entry in walkdir::WalkDir::new(path).sort_by_file_name() {
        let entry = entry.unwrap();
        if entry.path().extension().is_some_and(|extension| extension == "ron") {
            let text = std::fs::read_to_string(entry.path()).unwrap();
            if path.ends_with("bridge") {
                black_box(ron::from_str::<bridge::Tricks>(&text).unwrap().judge());
            } else {
                assert!(ron::from_str::<Tricks>(&text).unwrap().judge().0.is_empty());
            }
        }
    }
}

#[derive(Deserialize)]
pub struct Tricks {
    rounds: Vec<Vec<String>>,
}

impl Tricks {
    /// The paradoxes as round and player, and the winners.
    pub fn judge(&self) -> (Vec<(usize, usize)>, Vec<usize>) {
        let (mut paradoxes, mut winners) = (Vec::new(), Vec::with_capacity(self.rounds.len()));
        let (mut played, mut barred, mut leader) = (0_u64, [0_u8; 5], 3);
        assert!((1..=10).contains(&self.rounds.len()));
        for (round, cards) in self.rounds.iter().enumerate() {
            assert_eq!(cards.len(), 5);
            let (mut round_colour, mut best) = (0, (0, leader));
            for (turn, card) in cards.iter().enumerate() {
                let player = (leader + turn) % 5;
                let &[code, digit @ b'1'..=b'9'] = card.as_bytes() else { panic!("no card") };
                let colour = b"CPYZ".iter().position(|&known| known == code).unwrap();
                let (number, bit) = (digit - b'0', 1 << (colour * 9 + usize::from(digit - b'1')));
                if turn == 0 {
                    round_colour = colour;
                }
                if played & bit != 0 || barred[player] >> colour & 1 == 1 {
                    paradoxes.push((round, player));
                    continue;
                }
                played |= bit;
                if colour != round_colour {
                    barred[player] |= 1 << round_colour;
                }
                let strength = if colour == 0 {
                    10 + number
                } else if colour == round_colour {
                    number
                } else {
                    0
                };
                if strength > best.0 {
                    best = (strength, player);
                }
            }
            leader = best.1;
            winners.push(leader);
        }
        (paradoxes, winners)
    }
}

#[derive(Deserialize)]
pub struct Well {
    moves: Vec<Drop>,
}

#[derive(Deserialize)]
struct Drop {
    figure: usize,
    position: usize,
    rotation: usize,
}

impl Well {
    /// The cleared lines, or the move that loses.
    pub fn judge(&self) -> Result<usize, usize> {
        let (mut well, mut cleared) = (0, 0);
        for (number, next) in self.moves.iter().enumerate() {
            let &(width, rows) = FIGURES[next.figure - 1].get(next.rotation).ok_or(number)?;
            if next.position + width > 3 {
                return Err(number);
            }
            let (after, lines) = drop_figure(well, rows, next.position, 3, 5).ok_or(number)?;
            (well, cleared) = (after, cleared + lines);
        }
        Ok(cleared)
    }
}

/// A well is one number with a byte for each line. Gives the well after the move, and the lines cleared.
#[inline]
pub fn drop_figure(
    well: u64,
    rows: &[u64],
    position: usize,
    width: usize,
    limit: usize,
) -> Option<(u64, usize)> {
    let figure = rows.iter().rev().fold(0, |figure, row| figure << 8 | row << position);
    let mut bottom = limit - 1;
    while bottom > 0 && well & figure << (8 * (bottom - 1)) == 0 {
        bottom -= 1;
    }
    if bottom + rows.len() >= limit {
        return None;
    }
    let (mut well, mut cleared) = (well | figure << (8 * bottom), 0);
    for line in (bottom..bottom + rows.len()).rev() {
        if well >> (8 * line) & 0xff == (1 << width) - 1 {
            let below = (1 << (8 * line)) - 1;
            (well, cleared) = (well & below | well >> 8 & !below, cleared + 1);
        }
    }
    Some((well, cleared))
}
