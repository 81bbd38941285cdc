//! What is settled before the first move: the hands and the given values.

use crate::diagnostic::{Code, Diagnostic};
use crate::eval::{Register, Seat, Value};
use crate::model::{Given, Hands, RuleSet};

#[derive(Clone, Debug, Default)]
pub struct Opening(Vec<(Register, Value)>);

impl Opening {
    /// The opening of a game that has no log to take one from.
    pub fn plain(rules: &RuleSet) -> Result<Self, Diagnostic> {
        let (needs, help) = match rules.givens.iter().find(|given| !given.has_default) {
            Some(Given { fact, .. }) => (
                format!("a value for `{}`", fact.name),
                format!("choose one with `--set {}=…`", fact.name),
            ),
            None if rules.hands() == Hands::Required => {
                ("hands".to_owned(), "start from a log that deals them".to_owned())
            }
            None => return Ok(Self::default()),
        };
        Err(Diagnostic::new(Code::Usage, format!("`{}` needs {needs}", rules.name()))
            .with_help(help))
    }

    pub fn give(&mut self, register: Register, value: Value) {
        self.0.push((register, value));
    }

    pub fn deal(&mut self, player: Seat, hand: u64) {
        self.0.extend([
            (Register::HANDS.plus(player.index()), hand as Value),
            (Register::HANDS_KNOWN, 1),
        ]);
    }

    /// The registers before the `at start` rules see them.
    pub fn registers(&self, rules: &RuleSet) -> Vec<Value> {
        let mut registers = rules.registers.clone();
        for &(register, value) in &self.0 {
            registers[register.0 as usize] = value;
        }
        registers
    }
}
