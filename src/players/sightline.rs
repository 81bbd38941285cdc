//! What one seat can see of the cards that are not on the table, as a list of things to look at.

use crate::eval::{Expr, Kind, Op, Register, Seat, Type, Value};
use crate::model::{Fact, Hidden, Reads, RuleSet, ShownValue};
use crate::table::State;

pub struct Sightline {
    /// The seat's own hand comes first. What follows from the open moves alone has no window, as it
    /// tells no two deals apart.
    pub windows: Vec<Window>,
    /// What a match keeps from its earlier deals, and does not show.
    pub unseen_past: Reads,
}

pub struct Window {
    /// Without a guard, it is always open.
    guard: Option<Expr>,
    value: Expr,
    pub ty: Type,
    /// Whose hand it shows, if it shows one.
    pub hand_of: Option<Seat>,
}

impl Sightline {
    pub fn of(rules: &RuleSet, seat: Seat) -> Self {
        let hidden = Hidden::of(rules);
        let holders =
            [seat].into_iter().chain(rules.vocabulary.seats().filter(|&other| other != seat));
        let mut windows =
            Vec::from_iter(holders.filter_map(|holder| Window::on_hand(rules, holder, seat)));
        for shown in &rules.sight.shown {
            let window =
                |value, ty| Window { guard: shown.guard.clone(), value, ty, hand_of: None };
            let has_hidden_guard = hidden.decides(&shown.guard);
            match &shown.value {
                ShownValue::One(value, ty) if has_hidden_guard || hidden.decides([value]) => {
                    windows.push(window(value.clone(), *ty));
                }
                ShownValue::Each(fact) if has_hidden_guard || hidden.has(fact.register) => {
                    let registers = fact.registers(&rules.vocabulary).into_iter();
                    windows.extend(registers.map(|register| window(Expr::read(register), fact.ty)));
                }
                ShownValue::One(..) | ShownValue::Each(_) => {}
            }
        }
        Self { windows, unseen_past: unseen_past(rules, &hidden) }
    }
}

fn unseen_past(rules: &RuleSet, hidden: &Hidden) -> Reads {
    let is_shown = |fact: &Fact| {
        rules.sight.shown.iter().filter(|shown| shown.guard.is_none()).any(|shown| {
            match &shown.value {
                ShownValue::One(value, _) => {
                    matches!(value.op(), Op::Read(own) if *own == fact.register)
                }
                ShownValue::Each(own) => own.register == fact.register,
            }
        })
    };
    let kept = rules.as_match().into_iter().flat_map(|as_match| &as_match.kept);
    let unseen = kept.filter(|fact| hidden.has(fact.register) && !is_shown(fact));
    unseen.flat_map(|fact| fact.registers(&rules.vocabulary)).collect()
}

impl Window {
    fn on_hand(rules: &RuleSet, holder: Seat, seat: Seat) -> Option<Self> {
        let guard = if holder == seat {
            None
        } else {
            let open = rules.sight.open_hands.clone()?;
            Some(Expr::new(Op::Member(Expr::constant(holder.value()), open)))
        };
        let value = Expr::read(Register::HANDS.plus(holder.index()));
        Some(Self { guard, value, ty: Type::Set(Kind::Card), hand_of: Some(holder) })
    }

    /// Nothing, while it is closed.
    #[inline]
    pub fn look(&self, state: &mut State) -> Option<Value> {
        if self.guard.as_ref().is_some_and(|guard| state.work_out(guard) != Ok(1)) {
            return None;
        }
        state.work_out(&self.value).ok()
    }
}
