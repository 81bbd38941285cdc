//! Why an output is not right.

use super::{Listed, Loss};
use crate::diagnostic::Diagnostic;

pub enum Flaw {
    Unreadable(Diagnostic),
    /// It is a list of violations, but not that of this game.
    Wrong {
        message: String,
        missed: Option<Listed>,
    },
    Loss(Loss),
}

impl Flaw {
    /// One line, with the rule and the move if there are any.
    pub fn message(&self) -> String {
        match self {
            Self::Unreadable(mistake) => mistake.message().to_owned(),
            Self::Wrong { message, .. } => message.clone(),
            Self::Loss(loss) => loss.to_string(),
        }
    }
}
