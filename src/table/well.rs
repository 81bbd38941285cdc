//! Figures drop down a shaft, and full lines vanish.

use super::{Figure, Landing, Move, Observer, Opening, Referee, State};
use crate::diagnostic::{Code, Diagnostic};
use crate::eval::{NONE, Problem, Register, Value};
use crate::limits;
use crate::model::{Moment, RuleSet};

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
        let mut referee = Referee::default();
        let state = Self::start(rules, &Opening::plain(rules)?, &mut referee)
            .map_err(|fault| rules.explain_fault(fault, None))?;
        if referee.objects {
            let message = format!("`{name}` breaks one of its own rules before the first move");
            return Err(Diagnostic::new(Code::Unsearchable, message)
                .with_help("choose settings that its `at start` rules accept"));
        }
        Ok(state)
    }

    #[inline]
    pub(super) fn drop_figure(
        &mut self,
        rules: &RuleSet,
        figure: Figure,
        position: i64,
        rotation: i64,
        observer: &mut impl Observer,
    ) -> Result<(), Problem> {
        let shape = rules.vocabulary.figures[usize::from(figure.0)].turned(rotation);
        let machine = &mut self.machine;
        machine[Register::FIGURE] = figure.0.into();
        machine[Register::POSITION] = position.max(NONE + 1);
        machine[Register::ROTATION] = rotation.max(NONE + 1);
        machine[Register::FIGURE_WIDTH] = shape.width() as Value;
        machine[Register::FIGURE_HEIGHT] = shape.height() as Value;
        self.count_lines();
        if !self.judge(rules, Moment::BeforeMove, observer) {
            return Ok(());
        }

        let stack = &mut self.machine.stack;
        if !(0..=stack.width() as i64 - shape.width() as i64).contains(&position) {
            return Err(Problem::OutsideWell);
        }
        let position = position as usize;
        let landing = Landing { shape, position, bottom: stack.land(shape, position) };
        self.machine[Register::BOTTOM] = landing.bottom as Value + 1;
        self.count_lines();
        observer.landed(landing, &self.machine);
        if !self.judge(rules, Moment::Landing, observer) {
            if !self.stopped {
                self.machine.stack.lift(shape, position, landing.bottom);
                self.count_lines();
            }
            return Ok(());
        }

        observer.clearing(&self.machine);
        let cleared = self.machine.stack.clear();
        self.lines_cleared += cleared as u64;
        self.machine[Register::CLEARED] = cleared as Value;
        self.count_lines();
        if !self.judge(rules, Moment::Clearing, observer) {
            return Ok(());
        }
        if self.machine.stack.lines().len() > limits::WELL_LINES {
            return Err(Problem::StackTooHigh);
        }
        self.update(rules, Moment::AfterMove, observer);
        Ok(())
    }

    #[inline]
    fn count_lines(&mut self) {
        self.machine[Register::LINES] = self.machine.stack.lines().len() as Value;
    }

    /// Every way to drop a figure between the walls.
    pub fn drops(&self, rules: &RuleSet, figure: Figure) -> impl Iterator<Item = Move> + use<> {
        let width = self.machine.stack.width() as i64;
        let shapes = &rules.vocabulary.figures[usize::from(figure.0)].rotations;
        let widths = shapes.each_ref().map(|shape| shape.width() as i64);
        (0..).zip(widths).flat_map(move |(rotation, taken)| {
            (0..=width - taken).map(move |position| Move::Drop { figure, position, rotation })
        })
    }
}
