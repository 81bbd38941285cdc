//! A game at any point between two moves.
//!
//! It has every state that a game can reach, and many that none can. So what no move does from
//! here, no move does in any game.

use hashbrown::HashMap;

use super::blocks::Blocks;
use super::moves::{ANY_NUMBER_DUE, UnknownMove};
use super::state::{Forbidden, StatePart, StepEffects, UnknownState};
use super::wire::{FALSE, TRUE};
use super::word::Word;
use crate::eval::{Holds, Kind, LARGEST, Life, NONE, Register, TableRegister, Type, UsedBy, Value};
use crate::limits;
use crate::model::{Change, Fact, Hands, Timing};

/// No log has more calls, moves or rounds.
const MOST_MOVES: Value = limits::LOG_ENTRIES as Value;
/// Each pass may narrow a fact that is made from those that the last one narrowed.
const PASSES: usize = 2;

/// What some facts can ever be, by their first registers. Any other can be anything of its type.
#[derive(Default)]
pub struct Domains(HashMap<Register, Domain>);

enum Domain {
    Listed(Vec<Value>),
    Range(Value, Value),
}

impl Domains {
    /// A fact has only what it starts as, and what moves assign or add to it. So one move from
    /// anywhere shows all that it can be. The first pass assumes nothing, and each later one only
    /// what an earlier one has shown.
    pub fn of(started: &UnknownState) -> Self {
        let mut domains = Self::default();
        // The circuit makes no hold, and so cannot tell what one may assign.
        if started.rules.hold().is_some() {
            return domains;
        }
        for _ in 0..PASSES {
            let mut state = started.anywhere(&domains);
            let next = UnknownMove::new(started.circuit, std::slice::from_ref(&state), TRUE);
            next.make(&mut state, 0);
            for fact in started.rules.changing_facts() {
                let is_single = fact.ty.kind().is_some_and(|kind| kind != Kind::Play);
                if is_single && !started.circuit.is_spent() {
                    domains.0.insert(fact.register, domain(fact, started, &state.step));
                }
            }
        }
        domains
    }
}

fn domain(fact: &Fact, started: &UnknownState, step: &StepEffects) -> Domain {
    let registers = fact.registers(&started.rules.vocabulary);
    started.circuit.spend(registers.len());
    let mut values: Vec<_> = registers.into_iter().map(|register| started.read(register)).collect();
    let mut amounts = Vec::new();
    for (_, change, word) in step.changes.iter().filter(|(own, ..)| *own == fact.register) {
        let (low, high) = word.range();
        match change {
            Change::Increase => amounts.push((low, high)),
            Change::Decrease => amounts.push((high.saturating_neg(), low.saturating_neg())),
            Change::Assign | Change::Include | Change::Exclude => values.push(word.clone()),
        }
    }
    if amounts.is_empty() && !values.iter().any(|word| matches!(word, Word::Bits(_))) {
        let mut listed: Vec<_> = values.iter().flat_map(Word::cases).map(|case| case.0).collect();
        listed.sort_unstable();
        listed.dedup();
        return Domain::Listed(listed);
    }

    let mut low = values.iter().map(|word| word.range().0).min().unwrap_or(0);
    let mut high = values.iter().map(|word| word.range().1).max().unwrap_or(0);
    // At the most, each amount is added at every call and at every card of the longest log.
    let steps = 2 * MOST_MOVES;
    for (least, most) in amounts {
        low += steps * least.min(0);
        high += steps * most.max(0);
    }
    // Past these, the game has failed with an overflow.
    let least = if fact.ty.is_optional() { NONE } else { -LARGEST };
    let clamped = |end: Value| end.clamp(least, LARGEST);
    Domain::Range(clamped(low), clamped(high))
}

impl UnknownState<'_> {
    /// For a game that has started. It keeps its givens and all else that no move changes. What a
    /// move works out anew before reading it, such as the card being judged, may stay as it is too.
    pub fn anywhere(&self, domains: &Domains) -> Self {
        let (circuit, rules) = (self.circuit, self.rules);
        let mut state = self.fork();
        state.step = StepEffects::default();
        state.forbidden = Forbidden::default();
        (state.stopped, state.ended) = (circuit.input(), circuit.input());
        // Nothing follows an error on this side.
        (state.fault, state.unreadable) = (FALSE, FALSE);
        for row in rules.table_registers() {
            let Life::Carried(holds) = row.life else { continue };
            for register in row.registers(rules.vocabulary.players.len()) {
                if let Some(word) = self.any_within(holds) {
                    state.write(register, word);
                }
            }
        }
        for fact in rules.changing_facts().take_while(|_| !circuit.is_spent()) {
            for register in fact.registers(&rules.vocabulary) {
                let word = match domains.0.get(&fact.register) {
                    Some(Domain::Listed(values)) => circuit.one_of(values.iter().copied()),
                    Some(&Domain::Range(low, high)) => circuit.number(low, high),
                    None => circuit.anything(fact.ty, &rules.vocabulary, (-LARGEST, LARGEST)),
                };
                state.write(register, word);
            }
        }
        for order in rules.ordered_piles.iter().map(|pile| pile.order) {
            if rules.changing_facts().any(|fact| fact.register == order.set) {
                for place in order.places().take_while(|_| !circuit.is_spent()) {
                    state.write(
                        place,
                        circuit.anything(Type::Maybe(Kind::Card), &rules.vocabulary, (0, 0)),
                    );
                }
            }
        }
        if let Some(tricks) = rules.tricks() {
            state.go_anywhere_in_the_rounds();
            if rules.has_calls_during_play() {
                // The step before has worked the offers out from this same state, and met no fault.
                state.settle_offers(tricks, TRUE);
                state.fault = FALSE;
            }
        } else {
            state.blocks = Blocks::new(circuit, rules);
            state.count_lines();
        }
        state
    }

    /// Nothing, for a register that no move changes or reads under these rules, or that the rest decides.
    fn any_within(&self, holds: Holds) -> Option<Word> {
        let (circuit, rules) = (self.circuit, self.rules);
        let players = rules.vocabulary.players.len() as Value;
        let up_to = |most| Some(circuit.number(0, most));
        let any = |ty| Some(circuit.anything(ty, &rules.vocabulary, (0, 0)));
        match holds {
            Holds::Moves => up_to(MOST_MOVES),
            Holds::Calls if !rules.takes_calls() => None,
            Holds::Calls => up_to(MOST_MOVES),
            Holds::Phase => up_to(rules.phases().len() as Value),
            Holds::Player => up_to(players - 1),
            Holds::PlayerCount => up_to(players),
            Holds::SittingOut if rules.round_size().is_some() => None,
            Holds::SittingOut => any(Type::Set(Kind::Player)),
            // A place that holds none is past the plays that stand, and the next card overwrites it.
            Holds::Play => any(Type::One(Kind::Play)),
            Holds::Hand if rules.hands() == Hands::Unused => None,
            Holds::Hand => any(Type::Set(Kind::Card)),
            Holds::Winner if rules.has_calls_during_play() => any(Type::Maybe(Kind::Player)),
            Holds::Winner | Holds::Offers | Holds::OfTheStack => None,
        }
    }

    fn go_anywhere_in_the_rounds(&mut self) {
        let circuit = self.circuit;
        let players = self.rules.vocabulary.players.len() as Value;
        self.cards_due = circuit.number(ANY_NUMBER_DUE, players);

        // The table keeps all of this true: see `State::lay`, `State::close_round` and `State::seat_players`.
        let [turn, standing, missing] =
            [Register::TURN, Register::STANDING, Register::MISSING].map(|own| self.read(own));
        let is_inside_a_round = circuit.all([
            !circuit.less(&turn, &standing),
            circuit.equal(&circuit.plus(&turn, &missing), &self.taking_part()),
            !self.is(Register::ROUND, 0),
            circuit.any([
                circuit.and(!self.is_in_a_phase(), !self.is(Register::MISSING, 0)),
                circuit.and(self.is_in(Timing::AfterMove), !self.is(Register::STANDING, 0)),
                circuit.and(self.is_in(Timing::AfterRound), self.is(Register::MISSING, 0)),
            ]),
        ]);
        let mut is_between_rounds = self.is_between_rounds();
        if self.rules.has_calls_during_play() {
            let is_in_a_round =
                circuit.or(self.is_in(Timing::AfterMove), self.is_in(Timing::AfterRound));
            is_between_rounds =
                circuit.all([is_between_rounds, self.is(Register::STANDING, 0), !is_in_a_round]);
        }
        circuit.require_any(&[!self.is_playing(), is_between_rounds, is_inside_a_round]);
        circuit.require_any(&[!self.is_playing(), !circuit.is(&self.taking_part(), 0)]);
    }

    /// What the table carries from one move to the next, and a well's width.
    pub fn parts(&self) -> Vec<StatePart> {
        let (rules, players) = (self.rules, self.rules.vocabulary.players.len());
        let is_a_part = |row: &TableRegister| match row.life {
            Life::Carried(Holds::Winner | Holds::Offers) => rules.has_calls_during_play(),
            Life::Carried(holds) => holds != Holds::OfTheStack,
            Life::Fixed => row.used_by == UsedBy::Well,
            Life::Piece | Life::Placement | Life::Outcome => false,
        };
        let rows = rules.table_registers().filter(is_a_part);
        let registers = rows.flat_map(|row| row.registers(players)).map(StatePart::Register);
        registers
            .chain([StatePart::Stopped, StatePart::Ended])
            .chain(rules.well().map(|_| StatePart::Stack))
            .collect()
    }
}
