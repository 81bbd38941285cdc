//! One moment of a game: its rules are tried, and its updates are made.

use std::ops::ControlFlow;

use super::{Observer, State};
use crate::eval::{Field, Fold, Machine, NONE, Register};
use crate::model::{Change, Consequence, Moment, RuleSet, Subject, Update, Whose};

impl State {
    /// Tries a moment's rules and, if the game goes on, makes its updates.
    #[inline(always)]
    pub(super) fn pass(
        &mut self,
        rules: &RuleSet,
        moment: Moment,
        observer: &mut impl Observer,
    ) -> bool {
        let stands = self.judge(rules, moment, observer);
        if stands {
            self.update(rules, moment, observer);
        }
        stands
    }

    /// Whether the move stands after a moment's rules.
    #[inline(always)]
    pub(super) fn judge(
        &mut self,
        rules: &RuleSet,
        moment: Moment,
        observer: &mut impl Observer,
    ) -> bool {
        for rule in &rules.stage(moment).rules {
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
    pub(super) fn update(&mut self, rules: &RuleSet, moment: Moment, observer: &mut impl Observer) {
        for update in &rules.stage(moment).updates {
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
    mut act: impl FnMut(Option<usize>, &mut Machine) -> ControlFlow<()>,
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
    act: &mut impl FnMut(Option<usize>, &mut Machine) -> ControlFlow<()>,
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
    act: &mut impl FnMut(Option<usize>, &mut Machine) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let player = match whose {
        Whose::Nobody => None,
        Whose::Mover => Some(Field::PLAYER.of(machine[Register::PLAY]) as usize),
        Whose::Player(player) => match player.eval(machine) {
            NONE => return ControlFlow::Continue(()),
            player => Some(player as usize),
        },
    };
    act(player, machine)
}

#[inline(always)]
fn change(
    update: &Update,
    player: Option<usize>,
    machine: &mut Machine,
    observer: &mut impl Observer,
) {
    if update.guard.as_ref().is_some_and(|guard| !guard.holds(machine)) {
        return;
    }
    let register = update.register.plus(player.unwrap_or(0));
    let (old, value) = (machine[register], update.value.eval(machine));
    let new = match update.change {
        Change::Include => old | value,
        Change::Exclude => old & !value,
        Change::Increase => machine.checked(old.checked_add(value), update.span),
        Change::Decrease => machine.checked(old.checked_sub(value), update.span),
        Change::Assign => value,
    };
    observer.updating(update, player, new, machine);
    machine[register] = new;
}
