//! The options that changed a result, spelt as on a command line, for a page to name.

use std::fmt::Display;

use super::options::RuleOptions;
use crate::checking::Assignment;

#[derive(Default)]
pub struct SpeltOptions(Vec<String>);

impl SpeltOptions {
    pub fn flag(mut self, name: &str, is_given: bool) -> Self {
        if is_given {
            self.0.push(name.to_owned());
        }
        self
    }

    pub fn each(mut self, name: &str, values: impl IntoIterator<Item = impl Display>) -> Self {
        self.0.extend(values.into_iter().map(|value| format!("{name} {value}")));
        self
    }

    pub fn rules(self, options: &RuleOptions) -> Self {
        self.each("--rules", options.rules.as_deref()).settings(options)
    }

    pub fn settings(self, options: &RuleOptions) -> Self {
        let spelt = |Assignment { game, name, value }: &Assignment| match game {
            Some(game) => format!("{game}.{name}={value}"),
            None => format!("{name}={value}"),
        };
        self.each("--set", options.set.iter().map(spelt))
    }

    pub fn text(&self) -> String {
        self.0.join(" ")
    }
}
