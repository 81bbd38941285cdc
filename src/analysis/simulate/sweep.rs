//! A setting that takes another value in each run: `--sweep`.

use crate::compile::Rules;
use crate::diagnostic::{Diagnostic, Error};
use crate::limits;
use crate::wording::quoted;

#[derive(Clone)]
pub struct SweptSetting {
    pub name: String,
    pub values: Vec<String>,
}

impl SweptSetting {
    /// The list has values and ranges of numbers, as in `1..5,10`.
    pub fn new(name: String, list: &str) -> Result<Self, String> {
        let mut values = Vec::new();
        for entry in outside_brackets(list).map(str::trim) {
            match entry.split_once("..") {
                Some((low, high)) => {
                    let range = range(low, high)
                        .ok_or("write a range as two whole numbers, the lower first")?;
                    values.extend(range.take(limits::SWEEP_VALUES + 1).map(|own| own.to_string()));
                }
                None if entry.is_empty() => {
                    return Err("write a value between each two commas".to_owned());
                }
                None => values.push(entry.to_owned()),
            }
        }
        if values.len() > limits::SWEEP_VALUES {
            return Err(format!("that is more than {} values, the limit", limits::SWEEP_VALUES));
        }
        Ok(Self { name, values })
    }

    /// The sides of each run. Each side that has the setting gets the value. If none has, the first
    /// says what is wrong.
    pub fn runs(&self, sides: &[Rules]) -> Result<Vec<Vec<Rules>>, Error> {
        if sides.iter().any(|rules| rules.settings().any(|(name, _)| name == self.name)) {
            let message = format!("`--set` and `--sweep` both change {}", quoted(&self.name));
            return Err(Diagnostic::usage(message, "leave one of them out").into());
        }
        let has_it = |rules: &Rules| rules.set.settings.contains(&self.name);
        let changed = |rules: &Rules, value: &str| {
            if !has_it(rules) && sides.iter().any(has_it) {
                return Ok(rules.clone());
            }
            Rules::from_chain(rules.chain.with_setting("--sweep", &self.name, value))
        };
        let run = |value: &String| sides.iter().map(|rules| changed(rules, value)).collect();
        self.values.iter().map(run).collect()
    }
}

fn range(low: &str, high: &str) -> Option<std::ops::RangeInclusive<i64>> {
    Some(low.trim().parse().ok()?..=high.trim().parse().ok()?).filter(|range| !range.is_empty())
}

/// Splits at commas, but not at those inside a value such as `[1, 2]`.
fn outside_brackets(list: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0;
    list.split(move |c| {
        depth += i32::from("([".contains(c)) - i32::from(")]".contains(c));
        c == ',' && depth == 0
    })
}
