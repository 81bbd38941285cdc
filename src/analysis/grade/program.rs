//! A contestant's program, and the ways in which it can fail.

use serde::Serialize;

use crate::analysis::contest::{Flaw, Test};
use crate::diagnostic::Diagnostic;

pub trait Program {
    /// Begins a run, and ends the last.
    fn start(&mut self) -> Result<(), Diagnostic>;

    fn send(&mut self, text: String);

    /// Says that the input is over.
    fn close(&mut self);

    /// Waits for more output. There is none once the program has ended well.
    fn receive(&mut self) -> Result<Option<Vec<u8>>, Misconduct>;

    fn stop(&mut self);
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum FailureKind {
    Loss,
    WrongAnswer,
    Unreadable,
    Crash,
    Timeout,
    Endless,
    LookAhead,
}

pub struct Misconduct(pub FailureKind, pub Diagnostic);

pub enum Reason {
    Output(Flaw),
    Conduct(Misconduct),
}

pub struct Finding {
    pub reason: Reason,
    /// The input, or the two that show a look ahead.
    pub tests: Vec<Test>,
    /// What the program had printed for the last of them.
    pub output: String,
}

impl Finding {
    pub fn kind(&self) -> FailureKind {
        match self.reason {
            Reason::Output(Flaw::Loss(_)) => FailureKind::Loss,
            Reason::Output(Flaw::Wrong { .. }) => FailureKind::WrongAnswer,
            Reason::Output(Flaw::Unreadable(_)) => FailureKind::Unreadable,
            Reason::Conduct(Misconduct(kind, _)) => kind,
        }
    }
}
