//! Figures drop down a shaft, and full lines vanish.

use super::{Call, Figure, FirstBreach, Landing, Observer, Opening, State};
use crate::blocks::{Stack, low_bits};
use crate::diagnostic::{Code, Diagnostic};
use crate::eval::{Calls, Fault, FaultKind, Register, Value};
use crate::limits;
use crate::model::{Moment, RuleSet, Well};

impl State {
    /// A game that a program is about to play, with no log behind it.
    pub fn empty_well(rules: &RuleSet) -> Result<Self, Diagnostic> {
        let name = rules.name();
        if rules.tricks().is_some() {
            let message = format!("`{name}` plays tricks, and this needs a well");
            return Err(
                Diagnostic::new(Code::Usage, message).with_help("choose rules that play well")
            );
        }
        let mut breach = FirstBreach::default();
        let state = Self::start(rules, &Opening::plain(rules)?, &mut breach)
            .map_err(|fault| rules.explain_fault(fault, None))?;
        if breach.0.is_some() {
            let message = format!("`{name}` breaks one of its own rules before the first move");
            return Err(Diagnostic::new(Code::Unsearchable, message)
                .with_help("choose settings that its `at start` rules accept"));
        }
        Ok(state)
    }

    /// `drawn` is the log's starting stack, which replaces that of the rules.
    pub(super) fn dig_well(&mut self, well: &Well, drawn: Option<&Stack>) -> Result<(), Fault> {
        let Ok(width @ 1..=limits::SET_SIZE) =
            usize::try_from(well.columns.eval(&mut self.machine))
        else {
            return Err(self
                .machine
                .fault
                .unwrap_or(Fault { problem: FaultKind::BadWidth, span: well.span }));
        };
        self.machine.stack = Stack::new(width);
        self.machine[Register::COLUMNS] = low_bits(width) as Value;
        let own = well.stack.as_ref().map(|(stack, span)| (stack, *span));
        if let Some((stack, span)) =
            drawn.zip(Some(well.span)).or(own).filter(|(stack, _)| stack.width() > 0)
        {
            if stack.width() != width {
                return Err(Fault { problem: FaultKind::StackWidth, span });
            }
            self.machine.stack.copy_from(stack);
            self.count_lines();
        }
        Ok(())
    }

    #[inline]
    pub(super) fn drop_figure(
        &mut self,
        rules: &RuleSet,
        figure: Figure,
        position: i64,
        rotation: i64,
        observer: &mut impl Observer,
    ) -> Result<(), FaultKind> {
        // The lowest number is `none`, and stands in a log only for one that did not fit.
        let (position, rotation) = (position.max(-i64::MAX), rotation.max(-i64::MAX));
        let shape = rules.vocabulary.figures[usize::from(figure.0)].turned(rotation);
        let machine = &mut self.machine;
        machine[Register::MOVE] += 1;
        machine[Register::PHASE_CALLS] = 0;
        machine[Register::FIGURE] = figure.0.into();
        machine[Register::POSITION] = position.into();
        machine[Register::ROTATION] = rotation.into();
        machine[Register::FIGURE_WIDTH] = shape.width() as Value;
        machine[Register::FIGURE_HEIGHT] = shape.height() as Value;
        if !self.arrive(rules, observer) {
            return Ok(());
        }
        if !self.judge(&rules.stage(Moment::BeforeMove).rules, observer) {
            if self.is_playing() {
                self.conclude(rules.stage(Moment::IgnoredMove), observer);
            }
            return Ok(());
        }

        let stack = &mut self.machine.stack;
        if !(0..=stack.width() as i64 - shape.width() as i64).contains(&position) {
            return Err(FaultKind::OutsideWell);
        }
        let position = position as usize;
        let landing = Landing { shape, position, bottom: stack.land(shape, position) };
        self.machine[Register::BOTTOM] = landing.bottom as Value + 1;
        self.count_lines();
        observer.landed(landing, &self.machine);
        if !self.judge(&rules.stage(Moment::Landing).rules, observer) {
            if self.is_playing() {
                self.machine.stack.lift(shape, position, landing.bottom);
                self.count_lines();
                self.conclude(rules.stage(Moment::IgnoredMove), observer);
            }
            return Ok(());
        }

        observer.clearing(&self.machine);
        let cleared = self.machine.stack.clear();
        self.machine[Register::CLEARED] = cleared as Value;
        if cleared > 0 {
            self.lines_cleared += cleared as u64;
            self.count_lines();
        }
        if !self.judge(&rules.stage(Moment::Clearing).rules, observer) {
            return Ok(());
        }
        if self.machine.stack.lines().len() > limits::WELL_LINES {
            return Err(FaultKind::StackTooHigh);
        }
        self.conclude(rules.stage(Moment::AfterMove), observer);
        Ok(())
    }

    pub(super) fn hold_figure(
        &mut self,
        rules: &RuleSet,
        call: Call,
        observer: &mut impl Observer,
    ) {
        let (machine, form) = (&mut self.machine, Calls::Of(0));
        machine[Register::CALLS] += 1;
        machine[Register::PHASE_CALLS] += 1;
        machine[Register::CALL] = call.0.into();
        machine[Register::FIGURE] = call.0.into();
        if !self.arrive(rules, observer) {
            return;
        }
        if self.judge(&rules.stage(Moment::BeforeCall(form)).rules, observer) {
            observer.called();
            self.conclude(rules.stage(Moment::AfterCall(form)), observer);
        } else if self.is_playing() {
            self.conclude(rules.stage(Moment::IgnoredCall(form)), observer);
        }
    }

    /// Says whether the game goes on. A figure out of the hold has arrived already.
    #[inline(always)]
    fn arrive(&mut self, rules: &RuleSet, observer: &mut impl Observer) -> bool {
        let stage = rules.stage(Moment::Arrival);
        stage.rules.is_empty() && stage.updates.is_empty()
            || self.released(rules).is_some()
            || self.pass(stage, observer)
    }

    pub fn held(&self, rules: &RuleSet) -> Option<Figure> {
        u8::try_from(self.machine[rules.hold()?.held]).ok().map(Figure)
    }

    /// The figure that has come out of the hold, and so is the next to be played.
    #[inline]
    pub fn released(&self, rules: &RuleSet) -> Option<Figure> {
        u8::try_from(self.machine[rules.hold()?.released]).ok().map(Figure)
    }

    #[inline]
    pub(super) fn count_lines(&mut self) {
        self.machine[Register::LINES] = self.machine.stack.lines().len() as Value;
    }
}
