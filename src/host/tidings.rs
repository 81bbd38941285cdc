//! What has happened to a seat's own hand, apart from the cards that it has laid.

use super::HostedDeal;
use crate::eval::{Calls, CardSet, Probe, Register, Seat, Value};
use crate::model::{Hidden, Moment, Rule, RuleSet, Update};
use crate::table::{FirstBreach, Move, Observer, State};

pub struct Tiding {
    /// The place in the deal of the move that has brought it about.
    pub step: usize,
    pub change: HandChange,
}

pub enum HandChange {
    /// As by a draw, or by the others' passes.
    Gained(CardSet),
    /// By the seat's own call, in the words of a `because` that it could have worked out itself.
    PartedWith(String),
}

impl HostedDeal {
    /// Of a deal that has not failed.
    pub fn tidings(&self, seat: Seat, rules: &RuleSet) -> Vec<Tiding> {
        let (hidden, vocabulary, mut all) = (Hidden::of(rules), &rules.vocabulary, Vec::new());
        let mut state = State::open(rules, self.opening(), &mut FirstBreach::default());
        for (step, made) in self.moves().enumerate() {
            let Some(mut before) = state.hand(seat) else { break };
            let mut reasons = KnownReasons { rules, hidden: &hidden, updates: &[], last: None };
            match made {
                _ if state.mover() != seat => {}
                Move::Play(card) => {
                    before = vocabulary.without(before, CardSet::only(card.0.into()));
                }
                Move::Call(call) => {
                    let form = Calls::Of(vocabulary.calls.form_of[usize::from(call.0)]);
                    reasons.updates = &rules.stage(Moment::AfterCall(form)).updates;
                }
                Move::Drop { .. } => {}
            }
            let _ = state.step(rules, made, &mut reasons);
            let after = state.hand(seat).unwrap_or_default();
            let parted = reasons.last.filter(|_| !vocabulary.without(before, after).is_empty());
            let gained = Some(vocabulary.without(after, before)).filter(|cards| !cards.is_empty());
            let changes = parted
                .map(HandChange::PartedWith)
                .into_iter()
                .chain(gained.map(HandChange::Gained));
            all.extend(changes.map(|change| Tiding { step, change }));
        }
        all
    }

    /// Another player who has chosen one of a seat's moves, or is about to.
    pub fn other_chooser_for(&self, seat: Seat) -> Option<Seat> {
        let past = self.latest.iter().map(|own| (own.player, own.chooser));
        let mut turns = past.chain([(self.state.mover(), self.chooser)]);
        turns.rfind(|&(player, chooser)| player == seat && chooser != seat).map(|turn| turn.1)
    }
}

/// Keeps the last `because` among some updates that rests on nothing hidden from whoever moves.
struct KnownReasons<'a> {
    rules: &'a RuleSet,
    hidden: &'a Hidden,
    updates: &'a [Update],
    last: Option<String>,
}

impl Observer for KnownReasons<'_> {
    fn broken(&mut self, _: &Rule, _: Option<Seat>, _: &mut Probe) {}

    fn updating(&mut self, update: &Update, _: Register, _: Value, machine: &mut Probe) {
        if let Some(because) = &update.because
            && self.updates.iter().any(|own| std::ptr::eq(own, update))
            && self.hidden.mover_knows(update.inputs().chain(because.inputs()), self.rules)
        {
            self.last = Some(machine.render(because, &self.rules.vocabulary));
        }
    }
}
