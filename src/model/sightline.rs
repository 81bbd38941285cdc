//! What one seat can see of the cards that are not on the table, as a list of things to look at.

use std::sync::Arc;

use super::{Hidden, Reads, RuleSet, ShownValue};
use crate::eval::{Expr, Kind, Op, Register, Seat, Type};
use crate::syntax::tree::Comparison;

#[derive(Debug)]
pub struct Sightline {
    /// The seat's own hand comes first. What follows from the open moves alone has no window, as it
    /// tells no two deals apart.
    pub windows: Vec<Window>,
    /// What a match keeps from its earlier deals, and does not show.
    pub unseen_past: Reads,
    /// Every register whose value the seat may not know.
    pub unseen: Vec<Register>,
}

#[derive(Debug)]
pub struct Window {
    pub label: String,
    /// Without a guard, it is always open.
    pub guard: Option<Expr>,
    pub value: Expr,
    pub ty: Type,
    /// Whose hand it shows, if it shows one.
    pub hand_of: Option<Seat>,
}

impl RuleSet {
    pub fn sightline(&self, seat: Seat) -> &Arc<Sightline> {
        let all = self.sight.lines.get_or_init(|| {
            let hidden = Hidden::of(self);
            self.vocabulary.seats().map(|seat| Sightline::of(self, seat, &hidden).into()).collect()
        });
        &all[seat.index()]
    }
}

impl Sightline {
    fn of(rules: &RuleSet, seat: Seat, hidden: &Hidden) -> Self {
        let holders =
            [seat].into_iter().chain(rules.vocabulary.seats().filter(|&other| other != seat));
        let mut windows =
            Vec::from_iter(holders.filter_map(|holder| Window::on_hand(rules, holder, seat)));
        for shown in &rules.sight.shown {
            let guard = for_a_seat(shown.guard.clone(), shown.audience.as_ref(), seat);
            let window =
                |label, value, ty| Window { label, guard: guard.clone(), value, ty, hand_of: None };
            let has_hidden_guard = hidden.decides(shown.guard.iter().chain(&shown.audience));
            match &shown.value {
                ShownValue::One(value, ty) if has_hidden_guard || hidden.decides([value]) => {
                    windows.push(window(shown.label.clone(), value.clone(), *ty));
                }
                ShownValue::Each(fact) if has_hidden_guard || hidden.has(fact.register) => {
                    for register in fact.registers(&rules.vocabulary) {
                        let label = fact.written(register, &rules.vocabulary);
                        windows.push(window(label, Expr::read(register), fact.ty));
                    }
                }
                ShownValue::One(..) | ShownValue::Each(_) => {}
            }
        }
        let mut unseen = hidden.registers(rules);
        unseen.remove(&Register::HANDS.plus(seat.index()));
        Self { windows, unseen_past: unseen_past(rules, hidden), unseen: Vec::from_iter(unseen) }
    }

    /// The labels and types of its windows that show no hand, and then a number for each pile in order.
    pub fn shown_types<'a>(&'a self, rules: &'a RuleSet) -> impl Iterator<Item = (&'a str, Type)> {
        let windows = self.windows.iter().filter(|window| window.hand_of.is_none());
        let sizes = rules.ordered_piles.iter().map(|pile| (&*pile.name, Type::NUMBER));
        windows.map(|window| (&*window.label, window.ty)).chain(sizes)
    }
}

/// A guard that also asks whether a seat is in the audience.
fn for_a_seat(guard: Option<Expr>, audience: Option<&Expr>, seat: Seat) -> Option<Expr> {
    let Some(audience) = audience else { return guard };
    let is_in = Expr::new(Op::Member(Expr::constant(seat.value()), audience.clone()));
    Some(Expr::new(Op::If(is_in, guard.unwrap_or(Expr::constant(1)), Expr::constant(0))))
}

fn unseen_past(rules: &RuleSet, hidden: &Hidden) -> Reads {
    let kept = rules.as_match().into_iter().flat_map(|as_match| &as_match.kept);
    let unseen =
        kept.filter(|fact| hidden.has(fact.register) && !rules.sight.always_shows(fact.register));
    unseen.flat_map(|fact| fact.registers(&rules.vocabulary)).collect()
}

impl Window {
    fn on_hand(rules: &RuleSet, holder: Seat, seat: Seat) -> Option<Self> {
        let sight = &rules.sight;
        let is = |seat: Seat, player: Expr| {
            player.compare(Comparison::Equal, Expr::constant(seat.value()))
        };
        let is_open = sight.open_hands.clone().and_then(|open| {
            let is_open = Expr::new(Op::Member(Expr::constant(holder.value()), open));
            for_a_seat(Some(is_open), sight.audience_of_hands.as_ref(), seat)
        });
        // Whoever chooses a card for another player sees the hand that it comes from.
        let is_chosen_from = sight.chooser.clone().map(|chooser| {
            Expr::new(Op::And(is(holder, Expr::read(Register::MOVER)), is(seat, chooser)))
        });
        let either =
            is_chosen_from.into_iter().chain(is_open).reduce(|a, b| Expr::new(Op::Or(a, b)));
        let guard = if holder == seat { None } else { Some(either?) };
        let value = Expr::read(Register::HANDS.plus(holder.index()));
        let label = format!("hand of {}", rules.vocabulary.player(holder));
        Some(Self { label, guard, value, ty: Type::Set(Kind::Card), hand_of: Some(holder) })
    }
}
