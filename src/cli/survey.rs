//! A designer's own questions: `--measure`, `--where` and `--sweep`.

use crate::compile::Rules;
use crate::diagnostic::{Diagnostic, Error};
use crate::limits;
use crate::wording::quoted;

#[derive(clap::Args)]
pub struct SurveyOptions {
    /// Also report a number or a truth value from each game's end; with `player`, one for each (repeatable)
    #[arg(long, value_name = "NAME=EXPRESSION", value_parser = measure)]
    measure: Vec<(String, String)>,

    /// Count only the games at whose end this holds
    #[arg(long = "where", value_name = "EXPRESSION", allow_hyphen_values = true)]
    conditions: Vec<String>,

    /// One run for each value of a setting or a given, as `1..5` or `red,blue,none`
    #[arg(long, value_name = "NAME=VALUES", value_parser = sweep)]
    pub sweep: Option<SweptSetting>,
}

#[derive(Clone)]
pub struct SweptSetting {
    pub name: String,
    pub values: Vec<String>,
}

fn named(text: &str) -> Option<(String, &str)> {
    let (name, rest) = text.split_once('=')?;
    let name = name.trim();
    let is_a_name = name.starts_with(|c: char| c.is_alphabetic() || c == '_')
        && name.chars().all(|c| c.is_alphanumeric() || "_-".contains(c));
    // In `a == b`, the `a` is no name.
    if is_a_name && !rest.starts_with('=') { Some((name.to_owned(), rest)) } else { None }
}

fn measure(text: &str) -> Result<(String, String), &'static str> {
    let (name, expression) = named(text).ok_or("give it a name, as in 'long=moves > 40'")?;
    Ok((name, expression.to_owned()))
}

fn sweep(text: &str) -> Result<SweptSetting, String> {
    let (name, list) = named(text).ok_or("write it as NAME=1..5 or NAME=red,blue,none")?;
    let mut values = Vec::new();
    for entry in outside_brackets(list) {
        let ends = entry
            .split_once("..")
            .map(|(low, high)| (low.trim().parse::<i64>(), high.trim().parse()));
        match ends {
            Some((Ok(low), Ok(high))) if low <= high => {
                values.extend(
                    (low..=high).take(limits::SWEEP_VALUES + 1).map(|value| value.to_string()),
                );
            }
            Some(_) => return Err("write a range as two whole numbers, the lower first".to_owned()),
            None if entry.trim().is_empty() => {
                return Err("write a value between each two commas".to_owned());
            }
            None => values.push(entry.trim().to_owned()),
        }
    }
    if values.len() > limits::SWEEP_VALUES {
        return Err(format!("that is more than {} values, the limit", limits::SWEEP_VALUES));
    }
    Ok(SweptSetting { name, values })
}

/// Splits at commas, but not at those inside a value such as `[1, 2]`.
fn outside_brackets(list: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0;
    list.split(move |c| {
        depth += i32::from("([".contains(c)) - i32::from(")]".contains(c));
        c == ',' && depth == 0
    })
}

impl SurveyOptions {
    /// The same rules, with the measures and the conditions.
    pub fn asked_of(&self, rules: Rules) -> Result<Rules, Error> {
        if self.measure.is_empty() && self.conditions.is_empty() {
            return Ok(rules);
        }
        let mut chain = (*rules.chain).clone();
        for (place, (name, expression)) in self.measure.iter().enumerate() {
            if self.measure[..place].iter().any(|(earlier, _)| earlier == name) {
                let message = format!("two measures are called {}", quoted(name));
                return Err(Diagnostic::usage(message, "give each its own name").into());
            }
            chain = chain.asking("--measure", Some(name), expression);
        }
        for condition in &self.conditions {
            chain = chain.asking("--where", None, condition);
        }
        Rules::from_chain(chain)
    }

    /// The conditions, in the quotes that a shell needs.
    pub fn conditions(&self) -> impl Iterator<Item = String> {
        self.conditions.iter().map(|condition| format!("'{condition}'"))
    }
}

impl SweptSetting {
    /// Each side that has the setting gets the value. If none has, the first says what is wrong.
    pub fn applied_to(&self, sides: &[Rules], value: &str) -> Result<Vec<Rules>, Error> {
        if sides.iter().any(|rules| rules.settings().any(|(name, _)| name == self.name)) {
            let message = format!("`--set` and `--sweep` both change {}", quoted(&self.name));
            return Err(Diagnostic::usage(message, "leave one of them out").into());
        }
        let has_it = |rules: &Rules| rules.set.settings.contains(&self.name);
        let changed = |rules: &Rules| {
            if !has_it(rules) && sides.iter().any(has_it) {
                return Ok(rules.clone());
            }
            Rules::from_chain(rules.chain.with_setting("--sweep", &self.name, value))
        };
        sides.iter().map(changed).collect()
    }
}
