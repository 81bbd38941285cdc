//! The kinds of input that `grade` tries and `generate --contest` writes.

use std::ops::Range;

use super::promised_figures::Pattern;
use crate::blocks::bits;
use crate::host::Dice;
use crate::model::RuleSet;
use crate::table::Figure;

/// The shares of slips that games of tricks take in turn.
const SLIPS: [f64; 5] = [0.0, 0.05, 0.15, 0.3, 0.6];
/// For each long game of tricks, so many shorter ones, and so many that save their cards.
const SHORTER_GAMES: usize = 8;
const THRIFTY_GAMES: usize = 4;
/// Every length of a sequence of figures is tried up to this one.
const EVERY_LENGTH: usize = 64;
/// Every subset of the figures is tried, if there are no more figures than this.
const FEW_FIGURES: usize = 5;

/// What an input is to be like. The dice choose the rest.
#[derive(Clone)]
pub enum Sketch {
    /// A game of about `length` rounds, and at most `most`.
    Game {
        length: usize,
        most: usize,
        slips: f64,
    },
    /// A game of just that length, with more slips if it takes those.
    ExactGame {
        length: usize,
        slips: f64,
    },
    /// A game that saves its legal cards for its last rounds.
    ThriftyGame {
        length: usize,
    },
    /// Just these figures.
    Listed(Vec<Figure>),
    Sequence {
        length: usize,
        pattern: Pattern,
    },
}

/// The last sketch of each is its hardest.
pub struct Families {
    /// The shorter games of tricks, or every short sequence of figures. The shortest come first.
    pub short: Vec<Sketch>,
    /// What evenly random inputs of the full length hardly ever have.
    pub patterned: Vec<Sketch>,
    /// Evenly random inputs of the full length.
    pub long: Vec<Sketch>,
}

impl Families {
    /// The long inputs, unless another number is asked for.
    pub const USUAL_GAMES: usize = 40;

    /// With `games` long games, of `longest` rounds.
    pub fn of_tricks(games: usize, longest: usize) -> Self {
        let slips = |number: usize| SLIPS[number % SLIPS.len()];
        let shorter = if longest > 1 { SHORTER_GAMES * games } else { 0 };
        let short = (0..shorter).map(|number| Sketch::Game {
            length: 1 + number * (longest - 1) / shorter,
            most: longest - 1,
            slips: slips(number),
        });
        let long =
            (0..games).map(|number| Sketch::ExactGame { length: longest, slips: slips(number) });
        Self {
            short: short.collect(),
            patterned: vec![Sketch::ThriftyGame { length: longest }; THRIFTY_GAMES * games],
            long: long.collect(),
        }
    }

    /// With `games` long sequences, of `longest` figures. `short` is from `PromisedFigures::short`.
    pub fn of_a_well(
        rules: &RuleSet,
        short: Vec<Vec<Figure>>,
        games: usize,
        longest: usize,
        dice: &mut Dice,
    ) -> Self {
        let shortest = short.last().map_or(0, Vec::len) + 1;
        let mut patterns = Vec::new();
        if games > 0 && longest >= shortest {
            let lengths = middle_lengths(shortest..longest, games, dice);
            patterns.extend(lengths.into_iter().map(|length| (length, Pattern::Any)));
            patterns.extend(subsets(rules).into_iter().map(|some| (longest, Pattern::Among(some))));
            for number in 0..2 * games {
                let is_full = number.is_multiple_of(2);
                let length =
                    if is_full { longest } else { shortest + dice.below(longest + 1 - shortest) };
                patterns.push((length, Pattern::random(rules, dice)));
            }
            patterns.push((longest, Pattern::every_stretch(rules, longest)));
        }
        let sequence = |(length, pattern)| Sketch::Sequence { length, pattern };
        Self {
            short: short.into_iter().map(Sketch::Listed).collect(),
            patterned: patterns.into_iter().map(sequence).collect(),
            long: vec![sequence((longest, Pattern::Any)); games],
        }
    }
}

impl Sketch {
    /// The rounds or figures that it aims for.
    pub fn length(&self) -> usize {
        match self {
            Self::Game { length, .. }
            | Self::ExactGame { length, .. }
            | Self::ThriftyGame { length }
            | Self::Sequence { length, .. } => *length,
            Self::Listed(figures) => figures.len(),
        }
    }

    /// The same with another share of slips. With none, a game rather ends early than slips.
    pub fn with_slips(self, slips: f64) -> Self {
        match self {
            Self::Game { length, most, .. } => Self::Game { length, most, slips },
            Self::ExactGame { length, .. } | Self::ThriftyGame { length } if slips == 0.0 => {
                Self::Game { length, most: length, slips }
            }
            Self::ExactGame { length, .. } => Self::ExactGame { length, slips },
            other => other,
        }
    }
}

/// All the small ones, those around the sizes that programs give their arrays, and some others.
fn middle_lengths(within: Range<usize>, others: usize, dice: &mut Dice) -> Vec<usize> {
    let round = (0..20).map(|power| 1 << power).chain((1..=10).map(|hundreds| 100 * hundreds));
    let mut lengths = Vec::from_iter(1..=EVERY_LENGTH);
    lengths.extend(round.flat_map(|round: usize| round - 1..=round + 1));
    lengths.extend((0..others).map(|_| 1 + dice.below(within.end)));
    lengths.retain(|length| within.contains(length));
    lengths.sort_unstable();
    lengths.dedup();
    lengths
}

/// Every way to leave some figures out, or of many figures each one alone.
fn subsets(rules: &RuleSet) -> Vec<Vec<Figure>> {
    let all = Vec::from_iter(Figure::all(rules));
    if all.len() > FEW_FIGURES {
        return all.into_iter().map(|figure| vec![figure]).collect();
    }
    let subset = |mask: u64| bits(mask).map(|place| all[place]).collect();
    (1..(1 << all.len()) - 1).map(subset).collect()
}
