//! What a checker makes of a jury's answer, and of a contestant's output.

use super::{Flaw, Input, Problem, Test};
use crate::diagnostic::{Code, Diagnostic};
use crate::source::Source;

#[derive(Clone, Copy)]
pub enum CheckerVerdict {
    Right,
    Wrong,
    Unreadable,
    JurysFault,
}

impl Problem {
    /// The rules give the verdict, so an answer may be a mere placeholder. One that they find wrong
    /// shows that the test was made for other rules.
    pub fn check_answer(&self, test: &Test, answer: &Source) -> Result<(), Diagnostic> {
        let is_placeholder =
            matches!(test.input, Input::Figures(_)) || answer.text().trim().is_empty();
        match self.assess(test, answer)? {
            None => Ok(()),
            Some(Flaw::Unreadable(_)) if is_placeholder => Ok(()),
            Some(flaw) => {
                let message = format!("the answer is wrong: {}", flaw.message());
                Err(Diagnostic::new(Code::BadInput, message).in_file(answer.name()))
            }
        }
    }

    /// The verdict, with its reason. An error is the jury's.
    pub fn check_output(
        &self,
        test: &Test,
        output: &Source,
    ) -> Result<(CheckerVerdict, String), Diagnostic> {
        Ok(match self.assess(test, output)? {
            None => {
                (CheckerVerdict::Right, format!("the output is right for {}", test.input.size()))
            }
            Some(flaw @ Flaw::Unreadable(_)) => (CheckerVerdict::Unreadable, flaw.message()),
            Some(flaw) => (CheckerVerdict::Wrong, flaw.message()),
        })
    }
}
