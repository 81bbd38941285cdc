//! Any stack. The blocks are left out: each measure of them is a number of its own.
//!
//! Those numbers are free, apart from bounds that every real stack keeps. So no game is lost, and
//! the circuit can show what no move does, from any stack. It cannot show that some move does.

use std::cell::RefCell;
use std::rc::Rc;

use hashbrown::HashMap;

use super::gates::Circuit;
use super::word::Word;
use crate::eval::{Value, WellMeasure};
use crate::limits;
use crate::model::RuleSet;

pub const BEFORE: Value = 0;
pub const LANDED: Value = 1;
pub const CLEARED: Value = 2;

#[derive(Clone)]
pub(super) struct Blocks {
    /// How far the move has got with the stack.
    pub stage: Word,
    /// Sides that share this have the same blocks, and make the same move.
    stack: Option<Rc<AnyStack>>,
}

pub(super) struct AnyStack {
    /// At each stage.
    pub lines: [Word; 3],
    pub bottom: Word,
    pub cleared: Word,
    measures: RefCell<HashMap<Measured, Word>>,
}

/// The stage, the measure and its arguments.
type Measured = (Value, WellMeasure, Vec<Word>);

impl Blocks {
    pub fn new(circuit: &Circuit, rules: &RuleSet) -> Self {
        let stack = rules.well().map(|_| Rc::new(AnyStack::new(circuit)));
        Self { stage: BEFORE.into(), stack }
    }

    pub fn stack(&self) -> &AnyStack {
        self.stack.as_ref().expect("only a well has blocks")
    }

    pub fn measure(&self, circuit: &Circuit, measure: WellMeasure, arguments: Vec<Word>) -> Word {
        let stack = self.stack();
        circuit.select(self.stage.cases(), |stage| {
            // The same measure of the same blocks is the same number. Arguments that are equal
            // without being the same word get two numbers, which may still be equal.
            let mut measures = stack.measures.borrow_mut();
            let known = measures.entry((stage, measure, arguments.clone()));
            known.or_insert_with(|| stack.any_value(circuit, stage, measure)).clone()
        })
    }
}

impl AnyStack {
    fn new(circuit: &Circuit) -> Self {
        let side = limits::FIGURE_SIDE as Value;
        // A game that has stopped keeps its last figure, which may stand above the limit.
        let most = limits::WELL_LINES as Value + side;
        let before = circuit.number(0, most);
        // A figure adds at most its own height, and lies on at least one line.
        let landed = circuit.plus(&before, &circuit.number(0, side));
        circuit.require(circuit.between(&landed, &1.into(), &(most + side).into()));
        // No line is full before a move, so only the figure's own lines can be.
        let cleared = circuit.number(0, side);
        circuit.require(!circuit.less(&landed, &cleared));
        let after = circuit.within(&circuit.minus(&landed, &cleared), 0, most + side);
        let bottom = circuit.number(1, most + 1);
        Self { lines: [before, landed, after], bottom, cleared, measures: RefCell::default() }
    }

    fn any_value(&self, circuit: &Circuit, stage: Value, measure: WellMeasure) -> Word {
        let lines = &self.lines[stage as usize];
        let most_lines = lines.range().1;
        match measure {
            WellMeasure::Filled => circuit.input().into(),
            // It can only be asked for on landing, when those are the lines that then vanish.
            WellMeasure::FullLines => self.cleared.clone(),
            WellMeasure::Height | WellMeasure::HolesIn => {
                let cells = circuit.number(0, most_lines);
                // A column has one cell on each line.
                circuit.require(!circuit.less(lines, &cells));
                cells
            }
            WellMeasure::Blocks | WellMeasure::Holes => {
                circuit.number(0, most_lines * limits::SET_SIZE as Value)
            }
        }
    }
}
