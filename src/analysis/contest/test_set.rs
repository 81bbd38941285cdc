//! The tests that `generate --contest` writes: the smallest inputs, and then each family in turn.

use super::{Families, Input, InputMaker, Invalid, Problem, Sketch, Test};
use crate::diagnostic::{Code, Diagnostic};
use crate::host::Dice;
use crate::model::Table;
use crate::source::Source;

/// In a well that cannot always be won, so many inputs are tried for one that is.
const ATTEMPTS: usize = 100;
/// Of tests that must have the full length, so many plain ones alternate with as many from the families.
const BATCH: usize = 5;

pub struct Wishes {
    pub seed: u64,
    pub length: Option<usize>,
    /// Whether every input is to have the full length.
    pub is_exact: bool,
    /// One share of slips, in place of the families' own.
    pub slips: Option<f64>,
}

pub struct TestSet<'a> {
    problem: &'a Problem,
    input_maker: InputMaker<'a>,
    wishes: Wishes,
    smallest: Vec<Input>,
    /// Those of all the families, in the order in which they are used, over and over.
    sketches: Vec<Sketch>,
}

impl<'a> TestSet<'a> {
    pub fn new(problem: &'a Problem, wishes: Wishes) -> Result<Self, Diagnostic> {
        let mut input_maker = InputMaker::new(problem, wishes.length)?;
        let mut dice = Dice::new(wishes.seed, 0);
        let families = input_maker.families(Families::USUAL_GAMES, &mut dice);

        let mut smallest = Vec::new();
        if !wishes.is_exact {
            smallest.extend(problem.empty_test().map(|test| test.input));
            let shortest = match problem.rules.table() {
                Table::Tricks => {
                    Some(Sketch::Game { length: 1, most: input_maker.length(), slips: 0.0 })
                }
                Table::Well => families.short.first().cloned(),
            };
            smallest.extend(shortest.and_then(|sketch| input_maker.make(&sketch, &mut dice)));
        }

        let mut sketches = in_turn(families, &mut dice);
        if wishes.is_exact {
            sketches.retain(|sketch| sketch.length() == input_maker.length());
        }
        if let Some(slips) = wishes.slips {
            sketches = sketches.into_iter().map(|sketch| sketch.with_slips(slips)).collect();
        }
        Ok(Self { problem, input_maker, wishes, smallest, sketches })
    }

    /// The test that has a number, from 1, and the answer that `solve` gives to it.
    pub fn solved(
        &mut self,
        number: u32,
        mut solve: impl FnMut(&Test) -> Option<String>,
    ) -> Result<(Test, String), Invalid> {
        let Wishes { seed, is_exact, slips, .. } = self.wishes;
        let mut dice = Dice::new(seed, number.into());
        let mut planned = self.planned(number as usize - 1, &mut dice);
        for attempt in 0..ATTEMPTS {
            let full = self.input_maker.length();
            let most = if is_exact { full } else { (full >> attempt.min(30)).max(1) };
            let input = match planned.take() {
                Some(input) => input,
                None => self.input_maker.any(most, is_exact, slips.unwrap_or(0.0), &mut dice)?,
            };
            let test = self.problem.test(&input)?;
            // The solver knows nothing of rules `at end`.
            if let Some(answer) = solve(&test)
                && self.problem.assess(&test, &Source::new("<answer>", &answer))?.is_none()
            {
                return Ok((test, answer));
            }
        }
        let message = "the best player lost on every input that was tried, so it has no answer";
        let help = "lower `--length` to what `referee solve` is sure of; it does not play for rules `at end`";
        Err(Diagnostic::new(Code::Unsearchable, message).with_help(help).into())
    }

    /// Nothing, if a plain random input is to stand at this index.
    fn planned(&mut self, index: usize, dice: &mut Dice) -> Option<Input> {
        if let Some(input) = self.smallest.get(index) {
            return Some(input.clone());
        }
        if !self.wishes.is_exact {
            return self.sketched(index - self.smallest.len(), dice);
        }
        let batch = index / BATCH;
        if batch.is_multiple_of(2) {
            return None;
        }
        let input = self.sketched(batch / 2 * BATCH + index % BATCH, dice)?;
        (input.length() == self.input_maker.length()).then_some(input)
    }

    fn sketched(&mut self, turn: usize, dice: &mut Dice) -> Option<Input> {
        let sketch = &self.sketches[turn.checked_rem(self.sketches.len())?];
        self.input_maker.make(sketch, dice)
    }
}

/// One of each family, and then another of each, so that even a few tests have every kind.
fn in_turn(families: Families, dice: &mut Dice) -> Vec<Sketch> {
    let mut families = [families.long, families.patterned, families.short];
    for family in &mut families {
        // A family's last sketch is its hardest, and is sure to be used first.
        let others = family.len().saturating_sub(1);
        dice.shuffle(&mut family[..others]);
    }
    let mut sketches = Vec::new();
    while families.iter().any(|family| !family.is_empty()) {
        sketches.extend(families.iter_mut().filter_map(Vec::pop));
    }
    sketches
}
