//! A designer's own questions about each game: `--measure` and `--where`.

use crate::compile::Rules;
use crate::diagnostic::{Diagnostic, Error};
use crate::wording::quoted;

/// The same rules, with named expressions to measure, and conditions for a game to be counted.
pub fn with_measures(
    rules: Rules,
    measures: &[(String, String)],
    conditions: &[String],
) -> Result<Rules, Error> {
    if measures.is_empty() && conditions.is_empty() {
        return Ok(rules);
    }
    let mut chain = (*rules.chain).clone();
    for (place, (name, expression)) in measures.iter().enumerate() {
        if measures[..place].iter().any(|(earlier, _)| earlier == name) {
            let message = format!("two measures are called {}", quoted(name));
            return Err(Diagnostic::usage(message, "give each its own name").into());
        }
        chain = chain.asking("--measure", Some(name), expression);
    }
    for condition in conditions {
        chain = chain.asking("--where", None, condition);
    }
    Rules::from_chain(chain)
}
