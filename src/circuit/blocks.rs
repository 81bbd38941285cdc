//! Any stack. The blocks are left out: each measure of them is a number of its own.
//!
//! So this shows what no move can do, from any stack. It cannot show that some move can.

use std::cell::RefCell;
use std::rc::Rc;

use hashbrown::HashMap;

use super::gates::Circuit;
use super::word::Word;
use crate::eval::{Measure, Value};
use crate::limits;
use crate::model::RuleSet;

pub const BEFORE: Value = 0;
pub const LANDED: Value = 1;
pub const CLEARED: Value = 2;

#[derive(Clone)]
pub(super) struct Blocks {
    /// How far the move has got with the stack.
    pub stage: Word,
    /// Games that share these have one stack, and make one move.
    unknown: Option<Rc<Unknown>>,
}

pub(super) struct Unknown {
    /// At each stage.
    pub lines: [Word; 3],
    pub bottom: Word,
    pub cleared: Word,
    measures: RefCell<HashMap<Measured, Word>>,
}

/// The stage, the measure and its arguments.
type Measured = (Value, Measure, Vec<Word>);

impl Blocks {
    pub fn new(circuit: &Circuit, rules: &RuleSet) -> Self {
        let (side, most) =
            (limits::FIGURE_SIDE as Value, (limits::WELL_LINES + limits::FIGURE_SIDE) as Value);
        let unknown = rules.well().map(|_| {
            let (before, cleared) = (circuit.number(0, most), circuit.number(0, side));
            let landed = circuit.plus(&before, &circuit.number(0, side));
            circuit.require(circuit.between(&landed, &1.into(), &(most + side).into()));
            circuit.require(!circuit.less(&landed, &cleared));
            let after = circuit.within(&circuit.minus(&landed, &cleared), 0, most + side);
            let bottom = circuit.number(1, most + 1);
            Rc::new(Unknown {
                lines: [before, landed, after],
                bottom,
                cleared,
                measures: RefCell::default(),
            })
        });
        Self { stage: BEFORE.into(), unknown }
    }

    pub fn unknown(&self) -> &Unknown {
        self.unknown.as_ref().expect("only a well has blocks")
    }

    pub fn measure(&self, circuit: &Circuit, measure: Measure, arguments: Vec<Word>) -> Word {
        let unknown = self.unknown();
        circuit.select(self.stage.cases(), |stage| {
            let lines = &unknown.lines[stage as usize];
            let at_most = |most: &Word| {
                let number = circuit.number(0, most.range().1);
                circuit.require(!circuit.less(most, &number));
                number
            };
            let fresh = || match measure {
                Measure::Filled => circuit.input().into(),
                Measure::FullLines => unknown.cleared.clone(),
                Measure::Height | Measure::HolesIn => at_most(lines),
                Measure::Blocks | Measure::Holes => {
                    circuit.number(0, lines.range().1 * limits::SET_SIZE as Value)
                }
            };
            unknown
                .measures
                .borrow_mut()
                .entry((stage, measure, arguments.clone()))
                .or_insert_with(fresh)
                .clone()
        })
    }
}
