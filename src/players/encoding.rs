//! A turn as a row of small numbers, of one length for all turns of a rule set, for someone's learner.
//!
//! The numbers are the features that referee's own players go by, so they are made from a [`View`]
//! alone. Those of the turn come first, and then those of each move of the game.

use super::trained::{CardColumns, CardWorkings};
use super::well;
use crate::host::View;
use crate::model::RuleSet;
use crate::table::{Move, MoveList, State};

/// The first column of every move.
pub(super) const LEGAL: &str = "legal";

pub struct Encoding {
    pub moves: MoveList,
    names: ColumnNames,
    /// Where the columns of each move begin, and then where the row ends.
    starts: Vec<usize>,
    /// Nothing, for a well.
    cards: Option<CardColumns>,
}

pub(super) struct ColumnNames {
    pub of_the_turn: Vec<String>,
    pub of_a_move: Vec<String>,
    /// A card has only the first so many of those.
    pub of_a_card: usize,
}

/// Memory that one turn leaves to the next, which changes no number.
#[derive(Clone, Default)]
pub struct EncodingScratch {
    cards: CardWorkings,
    well: State,
}

impl ColumnNames {
    pub fn new() -> Self {
        Self { of_the_turn: Vec::new(), of_a_move: vec![LEGAL.to_owned()], of_a_card: 1 }
    }

    fn of(&self, made: Move) -> &[String] {
        if made.card().is_some() { &self.of_a_move[..self.of_a_card] } else { &self.of_a_move }
    }
}

impl Encoding {
    /// The width is that of the well, if there is one.
    pub fn of(rules: &RuleSet, width: usize) -> Self {
        let (cards, names) = match rules.well() {
            Some(_) => (None, well::columns::names(rules, width)),
            None => {
                let (columns, names) = CardColumns::of(rules);
                (Some(columns), names)
            }
        };
        let moves = MoveList::of(rules, width);
        let mut starts = vec![names.of_the_turn.len()];
        for &made in moves.all() {
            starts.push(starts[starts.len() - 1] + names.of(made).len());
        }
        Self { moves, names, starts, cards }
    }

    /// How many numbers a row has.
    pub fn columns(&self) -> usize {
        self.starts[self.starts.len() - 1]
    }

    pub fn names(&self, rules: &RuleSet) -> Vec<String> {
        let mut names = self.names.of_the_turn.clone();
        for &made in self.moves.all() {
            let text = made.text(&rules.vocabulary);
            names.extend(self.names.of(made).iter().map(|column| format!("{text}: {column}")));
        }
        names
    }

    /// Fills in a row that is all zeros. It stays so for a seat that has no move.
    pub fn write(&self, view: &View, scratch: &mut EncodingScratch, row: &mut [u8]) {
        let start_of = |made| self.starts[self.moves.place_of(made)];
        match &self.cards {
            _ if view.legal.is_empty() => {}
            Some(cards) => cards.write(view, &mut scratch.cards, start_of, row),
            None => well::columns::write(view, &mut scratch.well, start_of, row),
        }
        view.legal.iter().for_each(|&made| row[start_of(made)] = 1);
    }

    pub fn row(&self, view: &View, scratch: &mut EncodingScratch) -> Vec<u8> {
        let mut row = vec![0; self.columns()];
        self.write(view, scratch, &mut row);
        row
    }
}
