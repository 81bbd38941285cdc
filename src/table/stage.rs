//! One moment of a game: its rules are tried, and its updates are made.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::{Observer, State};
use crate::eval::{Fold, Machine, Register, Seat};
use crate::model::{Change, Consequence, Rule, Stage, Subject, Update, Whose};

impl State {
    /// Tries a moment's rules and, if the game goes on, makes its updates.
    #[inline(always)]
    pub(super) fn pass(&mut self, stage: &Stage, observer: &mut impl Observer) -> bool {
        let stands = self.judge(&stage.rules, observer);
        if stands {
            self.update(&stage.updates, observer);
        }
        stands
    }

    /// Whether the move stands after some rules.
    #[inline(always)]
    pub(super) fn judge(&mut self, rules: &[Arc<Rule>], observer: &mut impl Observer) -> bool {
        for rule in rules {
            let flow = for_subject(&rule.subject, &mut self.machine, |player, machine| {
                if !rule.condition.holds(machine) || machine.fault.is_some() {
                    return ControlFlow::Continue(());
                }
                observer.broken(rule, player, machine);
                match rule.consequence {
                    Consequence::Allow => ControlFlow::Continue(()),
                    Consequence::Ignore | Consequence::Stop => ControlFlow::Break(()),
                }
            });
            if flow.is_break() {
                self.stopped = rule.consequence == Consequence::Stop;
                return false;
            }
        }
        true
    }

    #[inline(always)]
    pub(super) fn update(&mut self, updates: &[Update], observer: &mut impl Observer) {
        for update in updates {
            let _ = for_subject(&update.subject, &mut self.machine, |player, machine| {
                change(update, player, machine, observer);
                ControlFlow::Continue(())
            });
        }
    }
}

#[inline(always)]
fn for_subject(
    subject: &Subject,
    machine: &mut Machine,
    mut act: impl FnMut(Option<Seat>, &mut Machine) -> ControlFlow<()>,
) -> ControlFlow<()> {
    match &subject.each {
        None => for_player(&subject.whose, machine, &mut act),
        Some(each) => for_each(each, &subject.whose, machine, &mut act),
    }
}

/// Kept out of line, so that the usual rule and update stay small.
#[inline(never)]
fn for_each(
    each: &Fold,
    whose: &Whose,
    machine: &mut Machine,
    act: &mut impl FnMut(Option<Seat>, &mut Machine) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let mut flow = ControlFlow::Continue(());
    each.each(machine, |machine| {
        flow = for_player(whose, machine, act);
        flow
    });
    flow
}

#[inline(always)]
fn for_player(
    whose: &Whose,
    machine: &mut Machine,
    act: &mut impl FnMut(Option<Seat>, &mut Machine) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let player = match whose {
        Whose::Nobody => None,
        Whose::Mover => Some(Seat::of_play(machine[Register::PLAY])),
        Whose::Player(player) => match Seat::from_value(player.eval(machine)) {
            None => return ControlFlow::Continue(()),
            player => player,
        },
    };
    act(player, machine)
}

#[inline(always)]
fn change(
    update: &Update,
    player: Option<Seat>,
    machine: &mut Machine,
    observer: &mut impl Observer,
) {
    if update.guard.as_ref().is_some_and(|guard| !guard.holds(machine)) {
        return;
    }
    let register = update.register.plus(player.map_or(0, Seat::index));
    let (old, value) = (machine[register], update.value.eval(machine));
    let new = match update.change {
        Change::Include => old | value,
        Change::Exclude => old & !value,
        Change::Increase => machine.checked(old.checked_add(value), update.span),
        Change::Decrease => machine.checked(old.checked_sub(value), update.span),
        Change::Assign => value,
    };
    observer.updating(update, register, new, machine);
    machine[register] = new;
}
