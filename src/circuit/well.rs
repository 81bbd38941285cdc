//! One move in any well.

use super::blocks::{BEFORE, CLEARED, LANDED};
use super::state::UnknownState;
use super::wire::{TRUE, Wire};
use super::word::Word;
use crate::blocks::Shape;
use crate::eval::{NONE, Register, Value, narrow};
use crate::limits;
use crate::model::Moment;

impl UnknownState<'_> {
    pub(super) fn dig_well(&mut self) {
        let (circuit, Some(well)) = (self.circuit, self.rules.well()) else { return };
        let width = self.value(&well.columns, TRUE);
        self.fail(!circuit.between(&width, &1.into(), &(limits::SET_SIZE as Value).into()), TRUE);
        // A stack that has any lines must be as wide as the well. The log's replaces the rules' own.
        let fits = |stack: &Word| circuit.or(circuit.is(stack, 0), circuit.equal(stack, &width));
        let own = well.stack.as_ref().map_or(0, |(stack, _)| stack.width() as Value);
        let is_drawn = !circuit.is(&self.drawn_width, NONE);
        self.fail(!fits(&own.into()), !is_drawn);
        let misfits = circuit.and(is_drawn, !fits(&self.not_none(&self.drawn_width)));
        self.unreadable = circuit.or(self.unreadable, misfits);
        self.write(Register::COLUMNS, circuit.numbers_below(&width));
        self.count_lines();
    }

    fn width(&self) -> Word {
        self.circuit.size(&self.read(Register::COLUMNS))
    }

    pub(super) fn count_lines(&mut self) {
        let lines = &self.blocks.stack().lines;
        self.write(
            Register::LINES,
            self.circuit.select(self.blocks.stage.cases(), |stage| lines[stage as usize].clone()),
        );
    }

    fn reach(&mut self, stage: Value, on: Wire) {
        self.blocks.stage = self.circuit.choose(on, &stage.into(), &self.blocks.stage);
        self.count_lines();
    }

    pub(super) fn drop_figure(&mut self, figure: &Word, position: &Word, rotation: &Word) {
        let (circuit, on, figures) = (self.circuit, !self.stopped, &self.rules.vocabulary.figures);
        let unreadable = circuit.or(self.unreadable, circuit.and(on, self.ended));
        let turn = circuit.quarter_turns(rotation);
        let size = |side: fn(&Shape) -> usize| {
            circuit.select(figure.cases(), |figure| {
                circuit
                    .map(&turn, |turn| side(figures[figure as usize].turned(narrow(turn))) as Value)
            })
        };
        self.add(Register::MOVE, 1, on);
        // Only this step reads these, so they may change in the games that have stopped too.
        self.write(Register::FIGURE, figure.clone());
        self.write(Register::POSITION, position.clone());
        self.write(Register::ROTATION, rotation.clone());
        self.write(Register::FIGURE_WIDTH, size(Shape::width));
        self.write(Register::FIGURE_HEIGHT, size(Shape::height));
        let released = self.rules.hold().map(|hold| self.read(hold.released));
        let is_new = released.map_or(TRUE, |figure| circuit.is(&figure, NONE));
        let arrives = self.pass(Moment::Arrival, circuit.and(on, is_new));
        let falls = self.judge(Moment::BeforeMove, circuit.choice(is_new, arrives, on));

        let spare = circuit.minus(&self.width(), &size(Shape::width));
        let is_inside = circuit.between(position, &0.into(), &spare);
        self.fail(!is_inside, falls);
        self.step.lands = circuit.and(falls, is_inside);
        self.write(Register::BOTTOM, self.blocks.stack().bottom.clone());
        self.reach(LANDED, falls);
        let rests = self.judge(Moment::Landing, falls);
        let is_ignored = circuit.all([on, !rests, self.is_playing()]);
        self.reach(BEFORE, is_ignored);
        self.conclude(Moment::IgnoredMove, is_ignored);

        let cleared = self.blocks.stack().cleared.clone();
        self.step.cleared = circuit.choose(rests, &cleared, &0.into());
        self.write(Register::CLEARED, cleared);
        self.reach(CLEARED, rests);
        let stands = self.judge(Moment::Clearing, rests);
        self.fail(
            circuit.less(&(limits::WELL_LINES as Value).into(), &self.read(Register::LINES)),
            stands,
        );
        self.conclude(Moment::AfterMove, stands);
        // It is set last, so that the step's gates do not depend on it and two sides can share them.
        self.unreadable = unreadable;
    }
}
