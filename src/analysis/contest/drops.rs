//! Judges a player's moves in a well as they come.

use std::fmt;

use crate::diagnostic::Diagnostic;
use crate::eval::Fault;
use crate::model::RuleSet;
use crate::table::{Figure, Move, State, Worded};

pub struct Drops<'a> {
    rules: &'a RuleSet,
    pub state: State,
    pub moves: Vec<Move>,
    /// Once there is one, nothing more is judged.
    setback: Option<Setback>,
}

enum Setback {
    Lost(Loss),
    /// An expression failed through no fault of the player's.
    Fault(Fault),
}

/// The moves up to one that breaks a rule, or that the table cannot carry out.
#[derive(Clone)]
pub struct Loss {
    pub moves: Vec<Move>,
    pub rule: Option<String>,
    pub message: String,
}

impl<'a> Drops<'a> {
    pub fn new(start: State, rules: &'a RuleSet) -> Self {
        Self { rules, state: start, moves: Vec::new(), setback: None }
    }

    pub fn make(&mut self, figure: Figure, position: i64, rotation: i64) {
        let next = Move::Drop { figure, position, rotation };
        self.moves.push(next);
        // The rules may end a game before its input does.
        if !self.state.is_over() {
            self.judge(|state, rules, observer| state.step(rules, next, observer));
        }
    }

    pub fn finish(&mut self) {
        self.judge(|state, rules, observer| state.finish(rules, observer));
    }

    pub fn has_failed(&self) -> bool {
        self.setback.is_some()
    }

    /// The player's loss, if there is one. An error is the rules' own.
    pub fn loss(&self) -> Result<Option<Loss>, Diagnostic> {
        match &self.setback {
            None => Ok(None),
            Some(Setback::Lost(loss)) => Ok(Some(loss.clone())),
            Some(Setback::Fault(fault)) => Err(self.rules.explain_fault(*fault, None)),
        }
    }

    fn judge(&mut self, act: impl FnOnce(&mut State, &RuleSet, &mut Worded) -> Result<(), Fault>) {
        if self.has_failed() {
            return;
        }
        // A promise is the input's to keep, and not the player's.
        let mut first = Worded::new(self.rules, |rule| !rule.promise);
        let acted = act(&mut self.state, self.rules, &mut first);
        let lost = |rule, message| {
            let moves = self.moves[..self.state.moves()].to_vec();
            Some(Setback::Lost(Loss { moves, rule, message }))
        };
        self.setback = match (first.breach, acted) {
            (None, Ok(())) => None,
            (Some(breach), _) => {
                lost(Some(self.rules.rules[breach.rule].name.clone()), breach.message)
            }
            (None, Err(fault)) if fault.problem.is_the_tables() => {
                lost(None, fault.problem.to_string())
            }
            (None, Err(fault)) => Some(Setback::Fault(fault)),
        };
    }
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let what = self.rule.as_deref().unwrap_or("the game cannot go on");
        write!(f, "{what} at move {}: {}", self.moves.len(), self.message)
    }
}
