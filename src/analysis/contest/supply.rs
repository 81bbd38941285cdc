//! Random inputs for either table.

use super::{Figures, Input, Pattern, Problem, Rounds, Test};
use crate::analysis::random::Dice;
use crate::diagnostic::{Code, Diagnostic};
use crate::model::Table;
use crate::source::Source;
use crate::wording::counted;

/// In a well that cannot always be won, so many inputs are tried for one that is.
const ATTEMPTS: usize = 100;

pub struct Supply<'a> {
    problem: &'a Problem,
    source: Either<'a>,
    /// The most rounds or figures in an input.
    length: usize,
}

enum Either<'a> {
    Rounds(Rounds<'a>),
    Figures(Figures<'a>),
}

impl<'a> Supply<'a> {
    /// With no `length`, it is the most that the promises allow.
    pub fn new(problem: &'a Problem, length: Option<usize>) -> Result<Self, Diagnostic> {
        let mut source = match problem.rules.table() {
            Table::Tricks => Either::Rounds(Rounds::new(problem)?),
            Table::Well => Either::Figures(Figures::new(problem)),
        };
        let length = length.unwrap_or_else(|| match &mut source {
            Either::Rounds(rounds) => rounds.longest(Rounds::USUAL_MOST),
            Either::Figures(figures) => figures.full_length(),
        });
        Ok(Self { problem, source, length })
    }

    /// A test that `solve` has an answer to, and that answer.
    pub fn solved(
        &mut self,
        is_exact: bool,
        slips: f64,
        dice: &mut Dice,
        mut solve: impl FnMut(&Test) -> Option<String>,
    ) -> Result<(Test, String), Diagnostic> {
        for attempt in 0..ATTEMPTS {
            let most = if is_exact { self.length } else { (self.length >> attempt.min(30)).max(1) };
            let test = self.problem.made(&self.input(most, is_exact, slips, dice)?)?;
            // The solver knows nothing of rules `at end`.
            let is_right = |answer: &String| {
                self.problem.assess(&test, &Source::new("<answer>", answer)).is_ok()
            };
            if let Some(answer) = solve(&test).filter(is_right) {
                return Ok((test, answer));
            }
        }
        let message = "the best player lost on every input that was tried, so it has no answer";
        Err(Diagnostic::new(Code::Unsearchable, message).with_help(
            "lower `--length` to what `referee solve` is sure of; it does not play for rules `at end`",
        ))
    }

    /// One of the full length if it is to be exact, and otherwise of any length.
    fn input(
        &mut self,
        most: usize,
        is_exact: bool,
        slips: f64,
        dice: &mut Dice,
    ) -> Result<Input, Diagnostic> {
        let length = 1 + dice.below(most.max(1));
        let (input, objection) = match &mut self.source {
            Either::Rounds(rounds) => {
                let game = match is_exact {
                    true => rounds.exactly(most, slips, dice),
                    false => rounds.about(length, most, slips, dice),
                };
                (game.map(Input::Rounds), rounds.objection)
            }
            Either::Figures(figures) => {
                let pattern = if dice.chance(0.5) {
                    Pattern::Any
                } else {
                    Pattern::random(&self.problem.rules, dice)
                };
                let any = (!is_exact).then(|| {
                    [length, most]
                        .into_iter()
                        .find_map(|length| figures.random(&[], length, &pattern, dice))
                });
                let sequence = any.flatten().or_else(|| figures.exactly(&[], most, &pattern, dice));
                (sequence.map(Input::Figures), figures.objection)
            }
        };
        input.ok_or_else(|| self.none_turned_up(is_exact, objection))
    }

    fn none_turned_up(&self, is_exact: bool, objection: Option<usize>) -> Diagnostic {
        let rules = &self.problem.rules;
        let unit = if rules.table() == Table::Tricks { "round" } else { "figure" };
        let size = match (self.length, is_exact) {
            (0, _) => String::new(),
            (length, true) => format!(" of {}", counted(length, unit)),
            (length, false) => format!(" of up to {}", counted(length, unit)),
        };
        let message = format!("no input{size} that keeps every promise turned up in many tries");
        let mistake = Diagnostic::new(Code::Unsearchable, message)
            .with_help("try another `--length`, or loosen the promises");
        match objection.map(|rule| rules.sources.site(rules.rules[rule].condition_span)) {
            Some(site) => mistake.label(site, "this promise turned the last one down"),
            None => mistake,
        }
    }
}
