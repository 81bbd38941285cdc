//! What a match makes of any deal, as `table/matches.rs` and `table/completion.rs` have it for one.

use std::collections::BTreeMap;

use super::state::UnknownState;
use super::wire::{FALSE, TRUE, Wire};
use super::word::Word;
use crate::eval::{LARGEST, NONE, Register, Type, Value};
use crate::limits;
use crate::model::{EachDeal, Hands, Match, Moment, RuleSet, Timing, Tricks};
use crate::syntax::tree::Arithmetic;

/// Scores up to this size cannot overflow the totals of any match.
const SAFE_SCORE: Value = LARGEST / limits::DEALS as Value;

/// What follows a deal whose log ends here. It counts only where that deal is no error.
pub struct Sequel<'a> {
    /// The deal's end, with its scores in the totals.
    end: UnknownState<'a>,
    /// Whether the match goes on from it: it is not stopped, and lacks nothing.
    is_whole: Wire,
    is_over: Wire,
    has_huge_score: Wire,
    /// For the name of each kept fact and each given that the match sets: its type, and its value in
    /// the next deal under each of its keys.
    handed_on: BTreeMap<&'a str, (Type, BTreeMap<Vec<String>, Word>)>,
}

impl<'a> UnknownState<'a> {
    /// A deal in which no move is legal is whole. That takes many gates, and `minds_legal_moves`
    /// leaves it out for a caller who knows that it is so on all sides or on none.
    pub fn sequel(&self, as_match: &'a Match, minds_legal_moves: bool) -> Sequel<'a> {
        let Match { span: _, deal, totals, kept, givens, until, until_span: _ } = as_match;
        let (circuit, rules) = (self.circuit, self.rules);
        let (mut end, scores) = self.finished();
        let (mut overflows, mut has_huge_score) = (FALSE, FALSE);
        for (seat, score) in scores.iter().enumerate() {
            let total = totals.plus(seat);
            let (sum, fails) = circuit.arithmetic(Arithmetic::Add, &end.read(total), score);
            end.write(total, sum);
            overflows = circuit.or(overflows, fails);
            let is_safe = circuit.between(score, &(-SAFE_SCORE).into(), &SAFE_SCORE.into());
            has_huge_score = circuit.or(has_huge_score, !is_safe);
        }
        let tricks = rules.tricks().expect("only a game of tricks has a match");
        let mut is_whole = self.may_end_here(tricks);
        if minds_legal_moves {
            is_whole = circuit.or(is_whole, !self.has_legal_move(tricks));
        }
        let is_whole = circuit.and(is_whole, !self.stopped);

        // With legal moves left out, any deal may be whole. A total that overflows ends the match.
        let mut on = circuit.and(!self.stopped, !overflows);
        if minds_legal_moves {
            on = circuit.and(on, is_whole);
        }
        end.fault = FALSE;
        let is_over = circuit.or(end.holds(until, on), !on);
        end.add(*deal, 1, TRUE);
        let mut handed_on = BTreeMap::new();
        for fact in kept {
            let entry = |register| (fact.keys(register, &rules.vocabulary), end.read(register));
            let values = fact.registers(&rules.vocabulary).into_iter().map(entry).collect();
            handed_on.insert(fact.name.as_str(), (fact.ty, values));
        }
        for EachDeal { register, value, is_later: _ } in givens {
            for given in rules.givens.iter().filter(|given| given.fact.register == *register) {
                let value = end.value(value, !is_over);
                handed_on.insert(&given.fact.name, (given.fact.ty, [(Vec::new(), value)].into()));
            }
        }
        Sequel { end, is_whole, is_over, has_huge_score, handed_on }
    }

    /// As `State::lack` finds nothing, apart from the games in which no move is legal.
    fn may_end_here(&self, tricks: &Tricks) -> Wire {
        let (circuit, rules) = (self.circuit, self.rules);
        let is_stated = |register| !self.is(register, NONE);
        let states_result = circuit.any(rules.result_givens().into_iter().map(is_stated));
        let awaits_only_a_round = circuit.or(
            !self.is_in_a_phase(),
            circuit.and(self.is_in(Timing::BeforeRound), self.is(Register::PHASE_CALLS, 0)),
        );
        let has_an_ending = tricks.ends_when_stuck.is_some()
            || [Moment::AfterMove, Moment::AfterRound, Moment::IgnoredMove]
                .into_iter()
                .any(|moment| !rules.stage(moment).ends.is_empty());
        let needs_no_round = match rules.hands() {
            Hands::Unused => Wire::from(!has_an_ending),
            Hands::Optional | Hands::Required => !self.knows_the_hands(),
        };
        circuit.any([
            self.ended,
            self.is_played_out(),
            circuit.and(states_result, !self.is_in(Timing::Opening)),
            circuit.all([awaits_only_a_round, self.is_between_rounds(), needs_no_round]),
        ])
    }
}

impl Sequel<'_> {
    /// Whether the match may fail between this deal and the next.
    pub fn may_fail(&self) -> Wire {
        self.end.circuit.or(self.end.fault, self.has_huge_score)
    }

    /// Whether two matches with the same totals go on differently. What only one of them has a given
    /// for does not count, as a single deal may give that any value.
    pub fn differs_from(&self, other: &Self) -> Wire {
        let circuit = self.end.circuit;
        let has = |rules: &RuleSet, name| rules.givens.iter().any(|own| own.fact.name == name);
        let names = self.end.rules.givens.iter().map(|given| given.fact.name.as_str());
        let shared = names.filter(|&name| has(other.end.rules, name));
        let hand_on_alike = circuit.all(shared.map(|name| self.hands_on_as(other, name)));
        circuit.any([
            circuit.xor(self.end.stopped, other.end.stopped),
            circuit.xor(self.is_whole, other.is_whole),
            circuit.xor(self.end.fault, other.end.fault),
            circuit.xor(self.is_over, other.is_over),
            circuit.and(!self.is_over, !hand_on_alike),
        ])
    }

    fn hands_on_as(&self, other: &Self, name: &str) -> Wire {
        let circuit = self.end.circuit;
        match (self.handed_on.get(name), other.handed_on.get(name)) {
            (None, None) => TRUE,
            (Some((own_type, own)), Some((their_type, theirs))) if own.keys().eq(theirs.keys()) => {
                let from = (&self.end.rules.vocabulary, *own_type);
                let to = (&other.end.rules.vocabulary, *their_type);
                let pairs = own.values().zip(theirs.values());
                circuit.all(pairs.map(|(a, b)| circuit.are_namesakes((a, from), (b, to))))
            }
            _ => FALSE,
        }
    }
}
