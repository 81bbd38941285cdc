//! Judges a player's moves in a well as they come.

use std::fmt;

use crate::eval::Fault;
use crate::model::RuleSet;
use crate::table::{Figure, Move, State, Worded};

pub struct Drops<'a> {
    rules: &'a RuleSet,
    pub state: State,
    pub moves: Vec<Move>,
}

/// The moves up to one that breaks a rule, or that the table cannot carry out.
#[derive(Clone)]
pub struct Loss {
    pub moves: Vec<Move>,
    pub rule: Option<String>,
    pub message: String,
    /// An expression that failed through no fault of the player's.
    pub fault: Option<Fault>,
}

impl<'a> Drops<'a> {
    pub fn new(start: State, rules: &'a RuleSet) -> Self {
        Self { rules, state: start, moves: Vec::new() }
    }

    pub fn make(&mut self, figure: Figure, position: i64, rotation: i64) -> Result<(), Loss> {
        let next = Move::Drop { figure, position, rotation };
        self.moves.push(next);
        // The rules may end a game before its input does.
        if self.state.is_over() {
            return Ok(());
        }
        self.judge(|state, rules, observer| state.step(rules, next, observer))
    }

    pub fn finish(&mut self) -> Result<(), Loss> {
        self.judge(|state, rules, observer| state.finish(rules, observer))
    }

    /// A promise is the input's to keep, and not the player's.
    fn judge(
        &mut self,
        act: impl FnOnce(&mut State, &RuleSet, &mut Worded) -> Result<(), Fault>,
    ) -> Result<(), Loss> {
        let mut first = Worded::new(self.rules, |rule| !rule.promise);
        let acted = act(&mut self.state, self.rules, &mut first);
        let (rule, message, fault) = match (first.breach, acted) {
            (None, Ok(())) => return Ok(()),
            (Some(breach), _) => {
                (Some(self.rules.rules[breach.rule].name.clone()), breach.message, None)
            }
            (None, Err(fault)) => {
                (None, fault.problem.to_string(), (!fault.problem.is_the_tables()).then_some(fault))
            }
        };
        Err(Loss { moves: self.moves[..self.state.moves()].to_vec(), rule, message, fault })
    }
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let what = self.rule.as_deref().unwrap_or("the game cannot go on");
        write!(f, "{what} at move {}: {}", self.moves.len(), self.message)
    }
}
