//! What lies on the table to be seen.

use super::State;
use crate::eval::{CardSet, Expr, Kind, Machine, NONE, Register, Seat, Type, Value, Vocabulary};
use crate::model::{RuleSet, Shown, ShownValue, Sightline, Window};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Showcase {
    /// What `show` names, and then how many cards each pile in order has.
    pub shown: Vec<OnShow>,
    pub open_hands: Vec<(Seat, CardSet)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OnShow {
    pub label: String,
    pub ty: Type,
    /// Each value, with the names of what it is kept for.
    pub values: Vec<(Vec<String>, Value)>,
}

impl Showcase {
    /// Each label with its value, such as "trump" and "spades".
    pub fn in_words(&self, vocabulary: &Vocabulary) -> Vec<(String, String)> {
        let shown = self
            .shown
            .iter()
            .filter_map(|own| Some((own.label.clone(), own.in_words(vocabulary)?)));
        let hands = self.open_hands.iter().map(|&(seat, hand)| {
            let label = format!("hand of {}", vocabulary.player(seat));
            (label, vocabulary.show(hand.value(), Type::Set(Kind::Card)))
        });
        shown.chain(hands).collect()
    }
}

impl OnShow {
    /// "spades", or "NS 3, EW 2". Nothing, if all of it is none.
    fn in_words(&self, vocabulary: &Vocabulary) -> Option<String> {
        let is_there = |value| value != NONE || matches!(self.ty, Type::Set(_));
        let entries = self.values.iter().filter(|(_, value)| is_there(*value));
        let entries = entries.map(|(keys, value)| {
            [&keys[..], &[vocabulary.show(*value, self.ty)]].concat().join(" ")
        });
        entries.reduce(|all, entry| format!("{all}, {entry}"))
    }
}

impl State {
    /// In a copy that a player is to have: puts all that they cannot see back to its starting value.
    #[inline]
    pub fn forget_unseen(&mut self, sightline: &Sightline, rules: &RuleSet) {
        let mut open_hands = Vec::new();
        // The first window is on their own hand, which they never forget.
        for window in &sightline.windows[1..] {
            if let Some(holder) = window.hand_of {
                open_hands.extend(self.look_through(window).map(|hand| (holder, hand)));
            }
        }
        for &register in &sightline.unseen {
            self.machine[register] = rules.registers[register.0 as usize];
        }
        for (holder, hand) in open_hands {
            self.machine[Register::HANDS.plus(holder.index())] = hand;
        }
    }

    /// Nothing, while the window is closed.
    #[inline]
    pub fn look_through(&mut self, window: &Window) -> Option<Value> {
        if window.guard.as_ref().is_some_and(|guard| self.work_out(guard) != Ok(1)) {
            return None;
        }
        self.work_out(&window.value).ok()
    }

    /// Who chooses the next move. If that cannot be worked out, it is whoever makes it.
    #[inline]
    pub fn chooser(&mut self, rules: &RuleSet) -> Seat {
        let other = rules.sight.chooser.as_ref().and_then(|chooser| self.work_out(chooser).ok());
        other.and_then(Seat::from_value).unwrap_or(self.mover())
    }

    /// The team that each seat is in now, if the game has teams.
    pub fn teams(&self, rules: &RuleSet) -> Vec<Option<usize>> {
        let mut machine = self.machine.clone();
        let listed = |team: &Expr| team.eval_quietly(&mut machine).unwrap_or(0);
        let teams = Vec::from_iter(rules.sight.teams.iter().map(listed));
        let team_of = |seat| teams.iter().position(|players| players >> seat & 1 == 1);
        (0..rules.seat_count()).map(team_of).collect()
    }

    /// What all see. What cannot be worked out is not shown, and changes no verdict.
    pub fn showcase(&self, rules: &RuleSet) -> Showcase {
        self.showcase_for(None, rules)
    }

    /// With what is shown to just some players, if a seat is among them.
    pub fn showcase_for(&self, seat: Option<Seat>, rules: &RuleSet) -> Showcase {
        let mut machine = self.machine.clone();
        let sight = &rules.sight;
        let mut shown = Vec::new();
        for own in &sight.shown {
            if is_among(seat, own.audience.as_ref(), &mut machine) {
                shown.extend(on_show(own, &mut machine, rules));
            }
        }
        for pile in &rules.ordered_piles {
            // A `show` with the pile's name replaces its size, for as long as it shows something.
            shown.retain(|own| own.label != pile.name || own.in_words(&rules.vocabulary).is_some());
            if shown.iter().all(|own| own.label != pile.name) {
                let size = CardSet::from_value(machine[pile.order.set]).len() as Value;
                shown.push(OnShow {
                    label: pile.name.clone(),
                    ty: Type::NUMBER,
                    values: vec![(Vec::new(), size)],
                });
            }
        }
        let sees_hands = is_among(seat, sight.audience_of_hands.as_ref(), &mut machine);
        let open = sight
            .open_hands
            .as_ref()
            .filter(|_| sees_hands)
            .and_then(|whose| whose.eval_quietly(&mut machine));
        let seats =
            rules.vocabulary.seats().filter(|seat| open.unwrap_or(0) >> seat.index() & 1 == 1);
        Showcase {
            shown,
            open_hands: seats.filter_map(|seat| Some((seat, self.hand(seat)?))).collect(),
        }
    }
}

fn is_among(seat: Option<Seat>, audience: Option<&Expr>, machine: &mut Machine) -> bool {
    audience.is_none_or(|audience| {
        let players = audience.eval_quietly(machine).unwrap_or(0);
        seat.is_some_and(|seat| players >> seat.index() & 1 == 1)
    })
}

fn on_show(shown: &Shown, machine: &mut Machine, rules: &RuleSet) -> Option<OnShow> {
    if shown.guard.as_ref().is_some_and(|guard| guard.eval_quietly(machine) != Some(1)) {
        return None;
    }
    let (ty, values) = match &shown.value {
        ShownValue::One(expr, ty) => (*ty, vec![(Vec::new(), expr.eval_quietly(machine)?)]),
        ShownValue::Each(fact) => {
            let entry = |register| (fact.keys(register, &rules.vocabulary), machine[register]);
            (fact.ty, fact.registers(&rules.vocabulary).into_iter().map(entry).collect())
        }
    };
    Some(OnShow { label: shown.label.clone(), ty, values })
}
