//! One moment of a game: its rules are tried, and its updates are made.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::piles;
use super::{Observer, Progress, State};
use crate::eval::{Copies, Fold, Machine, NONE, Probe, Register, Seat};
use crate::model::{Change, Consequence, Rule, Stage, Subject, Update, Whose};

impl State {
    /// Tries a moment's rules and, if the game goes on, makes its updates.
    #[inline(always)]
    pub(super) fn pass(&mut self, stage: &Stage, observer: &mut impl Observer) -> bool {
        let stands = self.judge(&stage.rules, observer);
        if stands {
            self.conclude(stage, observer);
        }
        stands
    }

    /// Makes a moment's updates, and sees whether the rules end the game there.
    #[inline(always)]
    pub(super) fn conclude(&mut self, stage: &Stage, observer: &mut impl Observer) {
        self.update(&stage.updates, observer);
        for (when, span) in &stage.ends {
            if self.is_playing() && when.holds(&mut self.machine) {
                self.progress = Progress::Ended(*span);
            }
        }
    }

    /// Whether the move stands after some rules.
    #[inline(always)]
    pub(super) fn judge(&mut self, rules: &[Arc<Rule>], observer: &mut impl Observer) -> bool {
        for rule in rules {
            let flow = for_subject(&rule.subject, &mut self.machine, |player, machine| {
                if !rule.condition.holds(machine) || machine.fault.is_some() {
                    return ControlFlow::Continue(());
                }
                observer.broken(rule, player.map(Seat::new), &mut Probe::of(machine));
                match rule.consequence {
                    Consequence::Allow => ControlFlow::Continue(()),
                    Consequence::Ignore | Consequence::Stop => ControlFlow::Break(()),
                }
            });
            if flow.is_break() {
                if rule.consequence == Consequence::Stop {
                    self.progress = Progress::Stopped;
                }
                return false;
            }
        }
        true
    }

    #[inline(always)]
    pub(super) fn update(&mut self, updates: &[Update], observer: &mut impl Observer) {
        for update in updates {
            // The usual update is kept apart, so that it is compiled into its caller.
            if update.subject.each.is_empty() {
                if let Some(place) = place_of(&update.subject.whose, &mut self.machine) {
                    change(update, place, &mut self.machine, observer);
                }
                continue;
            }
            let _ = for_subject(&update.subject, &mut self.machine, |place, machine| {
                change(update, place, machine, observer);
                ControlFlow::Continue(())
            });
        }
    }
}

#[inline(always)]
fn for_subject(
    subject: &Subject,
    machine: &mut Machine,
    mut act: impl FnMut(Option<usize>, &mut Machine) -> ControlFlow<()>,
) -> ControlFlow<()> {
    match subject.each.as_slice() {
        [] => for_player(&subject.whose, machine, &mut act),
        each => for_each(each, &subject.whose, machine, &mut act),
    }
}

/// Kept out of line, so that the usual rule and update stay small.
#[inline(never)]
fn for_each(
    each: &[Fold],
    whose: &Whose,
    machine: &mut Machine,
    act: &mut impl FnMut(Option<usize>, &mut Machine) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let mut flow = ControlFlow::Continue(());
    each[0].each(machine, |machine| {
        flow = match &each[1..] {
            [] => for_player(whose, machine, act),
            inner => for_each(inner, whose, machine, act),
        };
        flow
    });
    flow
}

#[inline(always)]
fn for_player(
    whose: &Whose,
    machine: &mut Machine,
    act: &mut impl FnMut(Option<usize>, &mut Machine) -> ControlFlow<()>,
) -> ControlFlow<()> {
    match place_of(whose, machine) {
        Some(place) => act(place, machine),
        None => ControlFlow::Continue(()),
    }
}

/// A rule's player or an update's place, if it has one.
type Recipient = Option<usize>;

/// Nothing, if it is `for none`.
#[inline(always)]
fn place_of(whose: &Whose, machine: &mut Machine) -> Option<Recipient> {
    match whose {
        Whose::Nobody => Some(None),
        Whose::Mover => Some(Some(Seat::of_play(machine[Register::PLAY]).index())),
        Whose::Chosen(player) => match player.eval(machine) {
            NONE => None,
            place => Some(Some(place as usize)),
        },
    }
}

#[inline(always)]
pub(super) fn change(
    update: &Update,
    place: Option<usize>,
    machine: &mut Machine,
    observer: &mut impl Observer,
) {
    if update.guard.as_ref().is_some_and(|guard| !guard.holds(machine)) {
        return;
    }
    let register = update.register.plus(place.unwrap_or(0));
    let (old, value) = (machine[register], update.value.eval(machine));
    let new = match update.change {
        Change::Include => Copies::add(update.copies.as_deref(), old, value),
        Change::Exclude => Copies::remove(update.copies.as_deref(), old, value),
        Change::Increase => machine.checked(old + value, update.span),
        Change::Decrease => machine.checked(old - value, update.span),
        Change::Assign => value,
    };
    observer.updating(update, register, new, &mut Probe::of(machine));
    machine[register] = new;
    if let Some(work) = &update.pile_work {
        piles::carry_out(work, [old, new], machine, observer);
    }
}
