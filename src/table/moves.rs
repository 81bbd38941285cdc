//! The moves that a table offers, and a way to try them out.

use super::{FirstBreach, State};
use crate::blocks::{bits, low_bits};
use crate::eval::Fault;
use crate::model::RuleSet;

/// A card of one rule set's deck. [`Rules::card`](crate::Rules::card) finds one by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Card(pub(crate) u8);

/// A figure of one rule set. [`Rules::figure`](crate::Rules::figure) finds one by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Figure(pub(crate) u8);

impl Figure {
    pub(crate) fn all(rules: &RuleSet) -> impl Iterator<Item = Self> + use<> {
        (0..rules.vocabulary.figures.len() as u8).map(Self)
    }
}

/// One move, legal or not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Move {
    /// The player whose turn it is lays a card.
    Play(Card),
    /// A figure falls down the well.
    Drop {
        /// The figure that falls.
        figure: Figure,
        /// The column of the turned figure's leftmost block, from 0.
        position: i64,
        /// Counter-clockwise quarter turns.
        rotation: i64,
    },
}

impl State {
    /// Every card of the deck, or every way to drop each figure between the walls.
    pub fn offered<'r>(&self, rules: &'r RuleSet) -> impl Iterator<Item = Move> + use<'r> {
        let width = self.stack().width();
        let cards = bits(low_bits(rules.vocabulary.deck.len()));
        let plays = cards.map(|card| Move::Play(Card(card as u8)));
        plays.chain(Figure::all(rules).flat_map(move |figure| drops(rules, width, figure)))
    }

    /// The offered moves of one figure.
    pub fn drops(&self, rules: &RuleSet, figure: Figure) -> impl Iterator<Item = Move> + use<> {
        drops(rules, self.stack().width(), figure)
    }
}

fn drops(rules: &RuleSet, width: usize, figure: Figure) -> impl Iterator<Item = Move> + use<> {
    let shapes = &rules.vocabulary.figures[usize::from(figure.0)].rotations;
    let spare = shapes.each_ref().map(|shape| width as i64 - shape.width() as i64);
    (0..).zip(spare).flat_map(move |(rotation, spare)| {
        (0..=spare).map(move |position| Move::Drop { figure, position, rotation })
    })
}

/// Tries moves on a copy of a game. It keeps the copy's memory from one try to the next.
#[derive(Clone, Debug, Default)]
pub struct Lookahead(State);

impl Lookahead {
    /// The game after a move, if that breaks no rule.
    #[inline]
    pub fn legal(
        &mut self,
        from: &State,
        rules: &RuleSet,
        next: Move,
    ) -> Result<Option<&State>, Fault> {
        let mut breach = FirstBreach::default();
        self.0.clone_from(from);
        let stepped = self.0.step(rules, next, &mut breach);
        if breach.0.is_some() { Ok(None) } else { stepped.map(|()| Some(&self.0)) }
    }

    pub fn allows(&mut self, from: &State, rules: &RuleSet, next: Move) -> bool {
        !from.is_over() && matches!(self.legal(from, rules, next), Ok(Some(_)))
    }

    /// Whether the table can carry a move out, legal or not.
    pub fn can_make(&mut self, from: &State, rules: &RuleSet, next: Move) -> bool {
        self.0.clone_from(from);
        self.0.step(rules, next, &mut FirstBreach::default()).is_ok()
    }

    /// The first rule that a game would break by ending here.
    pub fn ending(&mut self, from: &State, rules: &RuleSet) -> Result<FirstBreach, Fault> {
        let mut breach = FirstBreach::default();
        self.0.clone_from(from);
        self.0.finish(rules, &mut breach).and_then(|()| self.0.scores(rules)).map(|_| breach)
    }
}
