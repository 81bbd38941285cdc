//! A game at any point between two moves. It has every state that can be reached, and more.

use hashbrown::HashMap;

use super::blocks::Blocks;
use super::game::{Game, Part, Step};
use super::gates::Circuit;
use super::unknown::UnknownMove;
use super::wire::{FALSE, TRUE};
use super::word::Word;
use crate::eval::{Kind, NONE, Register, Type, Value};
use crate::limits;
use crate::model::{Change, Fact, Hands};

const MOST_MOVES: Value = limits::LOG_ENTRIES as Value;
/// Each pass may narrow a fact that is made from those that the last one narrowed.
const PASSES: usize = 2;

/// What some facts can ever be, by their first registers.
#[derive(Default)]
pub struct Domains(HashMap<Register, Domain>);

enum Domain {
    Listed(Vec<Value>),
    Range(Value, Value),
}

impl Domains {
    /// From what the facts start as, and what any one move can assign or add to them.
    pub fn of(started: &Game) -> Self {
        let mut domains = Self::default();
        for _ in 0..PASSES {
            let mut game = started.anywhere(&domains);
            UnknownMove::new(started.circuit, std::slice::from_ref(&game), TRUE).make(&mut game, 0);
            let facts = started
                .rules
                .facts
                .iter()
                .filter(|fact| fact.ty.kind().is_some_and(|kind| kind != Kind::Play));
            domains = Self(
                facts
                    .filter_map(|fact| Some((fact.register, domain(fact, started, &game.step)?)))
                    .collect(),
            );
        }
        domains
    }
}

fn domain(fact: &Fact, started: &Game, step: &Step) -> Option<Domain> {
    let changes = step.changes.iter().filter(|(register, ..)| *register == fact.register);
    let (assigned, counted): (Vec<_>, Vec<_>) =
        changes.partition(|(_, change, _)| *change == Change::Assign);
    let first = fact
        .cells(&started.rules.vocabulary)
        .into_iter()
        .map(|(_, register)| started.read(register));
    let words: Vec<_> = first.chain(assigned.into_iter().map(|(.., word)| word.clone())).collect();
    if counted.is_empty() && !words.iter().any(|word| matches!(word, Word::Bits(_))) {
        let mut values: Vec<_> = words.iter().flat_map(Word::cases).map(|case| case.0).collect();
        values.sort_unstable();
        values.dedup();
        return Some(Domain::Listed(values));
    }
    let (mut low, mut high) =
        words.iter().map(Word::range).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
    let least = if fact.ty.is_optional() { NONE } else { NONE + 1 };
    for (_, change, amount) in counted {
        // A log has calls and cards, each up to the limit.
        let factor = if *change == Change::Increase { 2 * MOST_MOVES } else { -2 * MOST_MOVES };
        let ends = [amount.range().0, amount.range().1, 0].map(|end| end.saturating_mul(factor));
        let (fall, rise) = (ends.into_iter().min()?, ends.into_iter().max()?);
        low = if fall == Value::MIN { least } else { low.saturating_add(fall) };
        high = if rise == Value::MAX { rise } else { high.saturating_add(rise) };
    }
    Some(Domain::Range(low.max(least), high))
}

impl Game<'_> {
    /// For a game that has started. It keeps its givens, and what only the start changes.
    pub fn anywhere(&self, domains: &Domains) -> Self {
        let (circuit, rules) = (self.circuit, self.rules);
        let mut game =
            Self { step: Step::default(), forbidden: Default::default(), ..self.clone() };
        (game.stopped, game.ended, game.fault, game.unreadable) =
            (circuit.input(), circuit.input(), FALSE, FALSE);
        game.write(Register::MOVE, circuit.number(0, MOST_MOVES));
        for fact in rules.changing_facts() {
            for (_, register) in fact.cells(&rules.vocabulary) {
                game.write(
                    register,
                    match domains.0.get(&fact.register) {
                        Some(Domain::Listed(values)) => circuit.one_of(values.iter().copied()),
                        Some(&Domain::Range(low, high)) => circuit.number(low, high),
                        None => {
                            circuit.anything(fact.ty, &rules.vocabulary, (NONE + 1, Value::MAX))
                        }
                    },
                );
            }
        }
        if rules.tricks().is_some() {
            game.anywhere_in_a_round(circuit);
        } else {
            game.blocks = Blocks::new(circuit, rules);
            game.count_lines();
        }
        game
    }

    fn anywhere_in_a_round(&mut self, circuit: &Circuit) {
        let (rules, vocabulary) = (self.rules, &self.rules.vocabulary);
        let (players, phases) = (vocabulary.players.len() as Value, rules.phases().len() as Value);
        let calls = if phases == 0 { 0 } else { MOST_MOVES };
        for (register, most) in [
            (Register::ROUND, MOST_MOVES),
            (Register::CALLS, calls),
            (Register::PHASE_CALLS, calls),
            (Register::PHASE, phases),
            (Register::LEADER, players - 1),
            (Register::MOVER, players - 1),
            (Register::TURN, players),
            (Register::STANDING, players),
            (Register::MISSING, players),
        ] {
            self.write(register, circuit.number(0, most));
        }
        let any = |ty| circuit.anything(ty, vocabulary, (0, 0));
        for seat in 0..players as usize {
            self.write(Register::PLAYS.plus(seat), any(Type::One(Kind::Play)));
            if rules.hands() != Hands::Unused {
                self.write(Register::HANDS.plus(seat), any(Type::Set(Kind::Card)));
            }
        }
        if rules.round_size().is_none() {
            self.write(Register::SITTING_OUT, any(Type::Set(Kind::Player)));
        }
        let [turn, standing, missing] =
            [Register::TURN, Register::STANDING, Register::MISSING].map(|own| self.read(own));
        let is_sound = circuit.all([
            !circuit.less(&turn, &standing),
            circuit.equal(&circuit.plus(&turn, &missing), &self.taking_part()),
            !self.is(Register::MISSING, 0),
            !self.is(Register::ROUND, 0),
            !self.is_in_a_phase(),
        ]);
        circuit.clause(&[!self.is_playing(), self.is_between_rounds(), is_sound]);
        circuit.clause(&[!self.is_playing(), !circuit.is(&self.taking_part(), 0)]);
    }

    /// All that a move can change, apart from what it works out anew.
    pub fn parts(&self) -> Vec<Part> {
        let (rules, players) = (self.rules, self.rules.vocabulary.players.len());
        let of_table: &[_] = match rules.tricks() {
            Some(_) => &[
                Register::MOVE,
                Register::ROUND,
                Register::CALLS,
                Register::PHASE_CALLS,
                Register::PHASE,
                Register::LEADER,
                Register::MOVER,
                Register::TURN,
                Register::STANDING,
                Register::MISSING,
                Register::SITTING_OUT,
            ],
            None => &[Register::MOVE, Register::COLUMNS],
        };
        let seats =
            (0..players).flat_map(|seat| [Register::PLAYS.plus(seat), Register::HANDS.plus(seat)]);
        let registers = of_table.iter().copied().chain(seats).map(Part::Register);
        registers
            .chain([Part::Stopped, Part::Ended])
            .chain(rules.well().map(|_| Part::Stack))
            .collect()
    }
}
