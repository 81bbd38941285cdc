//! Any one move of a log, as each of some rule sets reads it.

use super::game::{Game, Step};
use super::gates::Circuit;
use super::solver::Model;
use super::wire::{FALSE, TRUE, Wire};
use super::word::Word;
use crate::eval::{Calls, Kind, NONE, Register, Type, Value, Vocabulary};
use crate::table::{Call, Card, Move};

#[derive(Clone)]
pub struct UnknownMove {
    pub is_call: Wire,
    /// Whether it is the first card of a round.
    pub leads: Wire,
    /// For each rule set: the call, and the card or the figure.
    calls: Vec<Word>,
    pieces: Vec<Word>,
    pub position: Word,
    pub rotation: Word,
}

impl UnknownMove {
    /// The move that comes next in some games. `after_a_call` is false once a card has been laid.
    pub fn new(circuit: &Circuit, games: &[Game], after_a_call: Wire) -> Self {
        let vocabularies: Vec<_> = games.iter().map(|game| &game.rules.vocabulary).collect();
        let (first, last) = (&games[0], &games[games.len() - 1]);
        let is_call = match first.is_in_a_phase() {
            agreed if agreed == last.is_in_a_phase() => agreed,
            _ => circuit.and(circuit.input(), after_a_call),
        };
        let is_well = first.rules.well().is_some();
        let name = |kind, is_needed: bool| match is_needed {
            true => circuit.any_name(&vocabularies, kind, false),
            false => vec![0.into(); games.len()],
        };
        let number = || if is_well { circuit.number(NONE + 1, Value::MAX) } else { 0.into() };
        Self {
            is_call,
            leads: circuit.choice(
                first.stopped,
                last.is_between_rounds(),
                first.is_between_rounds(),
            ),
            calls: name(Kind::Call(Calls::Any), is_call != FALSE),
            pieces: name(if is_well { Kind::Figure } else { Kind::Card }, is_call != TRUE),
            position: number(),
            rotation: number(),
        }
    }

    /// Makes it in the game of one of the rule sets.
    pub fn make(&self, game: &mut Game, side: usize) {
        game.step = Step::default();
        let Some(tricks) = game.rules.tricks() else {
            return game.drop_figure(&self.pieces[side], &self.position, &self.rotation);
        };
        // A log's rounds are those of one rule set, and another with longer ones cannot read them.
        let circuit = game.circuit;
        let is_cut_short = circuit.all([
            !self.is_call,
            !game.stopped,
            circuit.xor(self.leads, game.is(Register::TURN, 0)),
        ]);
        game.call_or_play(tricks, self.is_call, &self.calls[side], &self.pieces[side]);
        game.unreadable = circuit.or(game.unreadable, is_cut_short);
    }

    /// The call or the card in one game, unless that rule set lacks it.
    pub fn in_game(&self, model: &Model, side: usize) -> Option<Move> {
        if model.holds(self.is_call) {
            u16::try_from(self.calls[side].value(model)).ok().map(|call| Move::Call(Call(call)))
        } else {
            Some(Move::Play(Card(Kind::Card.index_of(self.pieces[side].value(model)) as u8)))
        }
    }
}

impl Circuit {
    /// Any name that one of some vocabularies has, as each one's value for it. It is none where it lacks
    /// the name, and if `or_none`, it may be none in all.
    pub(super) fn any_name(
        &self,
        vocabularies: &[&Vocabulary],
        kind: Kind,
        or_none: bool,
    ) -> Vec<Word> {
        let names = names_in(vocabularies.iter().map(|&own| (own, kind)));
        let chosen = self.one_of((0..names.len() as Value).chain(or_none.then_some(NONE)));
        let own = |vocabulary: &&Vocabulary| {
            self.map(&chosen, |name| value_named(vocabulary, kind, &names, name))
        };
        vocabularies.iter().map(own).collect()
    }
}

/// The names of a kind's values in the first vocabulary, and then those that only the others have.
pub(super) fn names_in<'a>(mut kinds: impl Iterator<Item = (&'a Vocabulary, Kind)>) -> Vec<String> {
    let own = |(vocabulary, kind): (&Vocabulary, Kind)| {
        let values = vocabulary.values(kind).into_iter();
        values.map(|value| vocabulary.show(value, Type::One(kind))).collect::<Vec<_>>()
    };
    let Some(first) = kinds.next() else { return Vec::new() };
    let is_new = |name: &String| first.0.find(first.1, name).is_none();
    own(first).into_iter().chain(kinds.flat_map(own).filter(is_new)).collect()
}

pub(super) fn value_named(
    vocabulary: &Vocabulary,
    kind: Kind,
    names: &[String],
    name: Value,
) -> Value {
    let index = usize::try_from(name).ok().and_then(|name| vocabulary.find(kind, names.get(name)?));
    index.map_or(NONE, |index| vocabulary.element(kind, index))
}
