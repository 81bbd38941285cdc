//! What a seat sees, as features of its turn and of each of its moves.
//!
//! They are found by asking the rules, and never by guessing from a name. Seats are counted from the
//! mover's, so that one network serves them all. Nothing here has more of a game than a [`View`] gives.

mod calls;
mod cards;
mod facts;
mod numbering;
mod points;
mod ranking;
mod situation;

use std::ops::Range;

use super::network::OUTPUT;
use crate::eval::{Calls, Machine, Register, Value};
use crate::host::View;
use crate::model::{Hidden, Moment, RuleSet};
use crate::table::{FirstBreach, Move, State};
use calls::{Auction, CallFeatures};
use cards::CardFeatures;
use facts::FactFeatures;
use numbering::Numbering;
pub use numbering::{FamilyOutline, Feature, FeatureScope};
use ranking::CardOrders;
use situation::Situation;

/// All that a rule set has.
pub struct Features {
    numbering: Numbering,
    cards: CardFeatures,
    calls: CallFeatures,
    facts: FactFeatures,
    /// The registers that decide which card beats which.
    deciding: Vec<Register>,
    /// For each form of call, whether it may change one of those.
    reranks: Vec<bool>,
}

/// The features of one turn.
#[derive(Clone, Default)]
pub struct Observation {
    /// Those that all of its moves have.
    pub shared: Vec<Feature>,
    pub moves: Vec<ObservedMove>,
    of_moves: Vec<Feature>,
}

#[derive(Clone)]
pub struct ObservedMove {
    pub made: Move,
    /// The log of how likely it is before any practice, beside the others.
    pub prior: f32,
    features: Range<usize>,
}

/// Memory that one turn leaves to the next, which changes no feature.
#[derive(Clone, Default)]
pub struct Workings {
    seen: State,
    shown: Vec<Option<Value>>,
    after: State,
    scratch: Machine,
    /// As the game stands, and as a call would leave it.
    rankings: CardOrders,
    later_rankings: CardOrders,
}

impl Features {
    pub fn of(rules: &RuleSet) -> Self {
        let mut numbering = Numbering { count: OUTPUT as usize + 1, outlines: Vec::new() };
        let cards = CardFeatures::new(rules, &mut numbering);
        let calls = CallFeatures::new(rules, &mut numbering);
        let facts = FactFeatures::new(rules, &mut numbering);
        let deciding =
            ranking::deciding_facts(rules, rules.tricks().expect("a well is not practised"));
        // A seat that cannot tell which phase it is in cannot try a call out.
        let knows_the_phase = !Hidden::of(rules).has(Register::PHASE);
        let reranks = |form| {
            let updates = &rules.stage(Moment::AfterCall(Calls::Of(form))).updates;
            knows_the_phase && updates.iter().any(|update| deciding.contains(&update.register))
        };
        let reranks = (0..rules.vocabulary.calls.forms.len() as u8).map(reranks).collect();
        Self { numbering, cards, calls, facts, deciding: Vec::from_iter(deciding), reranks }
    }

    pub fn count(&self) -> usize {
        self.numbering.count
    }

    pub fn outlines(&self) -> &[FamilyOutline] {
        &self.numbering.outlines
    }

    pub fn observe(&self, view: &View, workings: &mut Workings, out: &mut Observation) {
        let Workings { seen, shown, after, scratch, rankings, later_rankings } = workings;
        let Observation { shared, moves, of_moves } = out;
        let rules = view.rules();
        view.glimpse(seen, shown);
        scratch.clone_from(seen.machine());
        let ranking = rankings.of(seen.machine(), &self.deciding, rules);
        let now = &Situation::new(view, seen, ranking, scratch);

        shared.clear();
        self.facts.of_the_turn(now, shown, shared);
        self.cards.of_the_turn(now, scratch, shared);
        // What past calls have settled is among the facts. More of them would be noise to a card.
        let wants_a_call = view.legal.iter().all(|made| made.card().is_none());
        let auction =
            if wants_a_call { self.calls.of_the_turn(now, shared) } else { Auction::default() };

        moves.clear();
        of_moves.clear();
        let form_of = |made: &Move| match made {
            Move::Call(call) => Some(rules.vocabulary.calls.form_of[usize::from(call.0)]),
            _ => None,
        };
        moves.extend(view.moves_from_the_hand().map(|made| ObservedMove {
            made,
            prior: 0.0,
            features: 0..0,
        }));
        for alike in moves.chunk_by_mut(|a, b| form_of(&a.made) == form_of(&b.made)) {
            let count = alike.len();
            for (lower, candidate) in alike.iter_mut().enumerate() {
                let first = of_moves.len();
                if let Move::Call(call) = candidate.made {
                    let call = usize::from(call.0);
                    self.calls.of_a_call((call, lower), now, &auction, &self.cards, of_moves);
                    candidate.prior = self.calls.prior(call, lower, count);
                    if self.reranks[usize::from(rules.vocabulary.calls.form_of[call])] {
                        after.clone_from(seen);
                        // Whatever comes of it, it is made of what the seat knows.
                        let _ = after.step(rules, candidate.made, &mut FirstBreach::default());
                        let ranking = later_rankings.of(after.machine(), &self.deciding, rules);
                        self.calls.of_the_hand_under(ranking, now.hand, of_moves);
                    }
                } else if let Some(card) = candidate.made.card() {
                    self.cards.of_laying(card.0.into(), now, scratch, of_moves);
                }
                candidate.features = first..of_moves.len();
            }
        }
    }
}

impl Observation {
    #[inline]
    pub fn features_of(&self, candidate: &ObservedMove) -> &[Feature] {
        &self.of_moves[candidate.features.clone()]
    }
}
