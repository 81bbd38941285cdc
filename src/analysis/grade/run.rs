//! One run of a program. Its moves are judged as they come, so that a hang cannot hide an illegal one.

use super::program::{FailureKind, Finding, Misconduct, Program, Reason};
use crate::analysis::contest::{Drops, Flaw, Input, Invalid, Problem, Test};
use crate::diagnostic::{Code, Diagnostic};
use crate::log::contest::figure_numbers;
use crate::source::Source;
use crate::table::{Figure, Move, State};

/// May change the figures that are still to come: those from a place on.
pub type Steering<'a> = &'a mut dyn FnMut(&State, &mut Vec<Figure>, usize);

pub struct Runner<'a> {
    pub problem: &'a Problem,
    pub program: &'a mut dyn Program,
    /// Whether each figure comes only after the answer to the last.
    pub is_interactive: bool,
}

/// Why grading ends early.
pub enum GradingEnd {
    Found(Box<Finding>),
    /// It is not the program's fault.
    Error(Invalid),
}

impl From<Invalid> for GradingEnd {
    fn from(invalid: Invalid) -> Self {
        Self::Error(invalid)
    }
}

impl From<Diagnostic> for GradingEnd {
    fn from(mistake: Diagnostic) -> Self {
        Self::Error(mistake.into())
    }
}

impl Runner<'_> {
    /// Gives the moves of a program that passed.
    pub fn run(&mut self, test: &Test) -> Result<Vec<Move>, GradingEnd> {
        self.run_steered(test.clone(), &mut |_, _, _| ())
    }

    pub fn run_steered(
        &mut self,
        mut test: Test,
        steer: Steering,
    ) -> Result<Vec<Move>, GradingEnd> {
        self.program.start()?;
        let mut heard = Heard::default();
        let mut drops = self.problem.drops();
        let conduct = self.converse(&mut test, steer, &mut heard, &mut drops);
        self.program.stop();
        let output = Source::decode("<output>".to_owned(), None, heard.bytes);
        let reason = match (Problem::assess_rest(&mut drops, &test, &output)?, conduct) {
            (None, Ok(())) => return Ok(drops.moves),
            (Some(flaw @ Flaw::Loss(_)), _) | (Some(flaw), Ok(())) => Reason::Output(flaw),
            (_, Err(misconduct)) => Reason::Conduct(match test.wrong_start(output.text()) {
                Some(wrong) => also_wrong(misconduct, &wrong),
                None => misconduct,
            }),
        };
        let output = output.text().to_owned();
        Err(GradingEnd::Found(Box::new(Finding { reason, tests: vec![test], output })))
    }

    /// Listens until the program ends, or until its output is sure to be wrong.
    fn converse(
        &mut self,
        test: &mut Test,
        steer: Steering,
        heard: &mut Heard,
        drops: &mut Drops,
    ) -> Result<(), Misconduct> {
        let rules = &*self.problem.rules;
        if self.is_interactive {
            self.program.send(format!("{}\n", test.input.length()));
        } else {
            self.program.send(test.input.text(&rules.vocabulary));
            self.program.close();
        }
        if let Input::Figures(figures) = &mut test.input {
            let numbers = figure_numbers(&rules.vocabulary);
            for index in 0..figures.len() {
                if self.is_interactive {
                    steer(&drops.state, figures, index);
                    self.program.send(format!("{}\n", numbers[usize::from(figures[index].0)]));
                }
                if index + 1 == figures.len() {
                    self.program.close();
                }
                let Some(position) = heard.number(self.program)? else { return Ok(()) };
                let Some(rotation) = heard.number(self.program)? else { return Ok(()) };
                drops.make(figures[index], position, rotation);
                if drops.has_failed() {
                    heard.bytes.truncate(heard.taken);
                    return Ok(());
                }
            }
        }
        self.program.close();
        while heard.more(self.program)? {}
        Ok(())
    }
}

/// Adds that mending the hang or the crash would not be enough.
fn also_wrong(Misconduct(kind, mistake): Misconduct, wrong: &str) -> Misconduct {
    let message = format!("{}, and its answer is already wrong: {wrong}", mistake.message());
    let both = Diagnostic::new(Code::Program, message);
    match mistake.command_help() {
        // More time would not help.
        Some(help) if kind != FailureKind::Timeout => Misconduct(kind, both.with_help(help)),
        _ => Misconduct(kind, both),
    }
}

/// What a program has printed.
#[derive(Default)]
struct Heard {
    bytes: Vec<u8>,
    /// How much of it has been read as numbers.
    taken: usize,
}

impl Heard {
    fn more(&mut self, program: &mut dyn Program) -> Result<bool, Misconduct> {
        Ok(program.receive()?.map(|bytes| self.bytes.extend(bytes)).is_some())
    }

    /// The next word, if there is one and it is a number. A word is whole once a blank follows it.
    fn number(&mut self, program: &mut dyn Program) -> Result<Option<i64>, Misconduct> {
        let mut start = None;
        while self.taken < self.bytes.len() || self.more(program)? {
            match self.bytes[self.taken].is_ascii_whitespace() {
                true if start.is_some() => break,
                true => {}
                false => start = start.or(Some(self.taken)),
            }
            self.taken += 1;
        }
        let word = start.map(|start| String::from_utf8_lossy(&self.bytes[start..self.taken]));
        Ok(word.and_then(|word| word.trim_start_matches('\u{feff}').parse().ok()))
    }
}
