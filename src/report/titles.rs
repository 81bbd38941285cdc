//! Names for rule sets that stand side by side, and for who played them.

use crate::analysis::lineup::{Lineup, Who};
use crate::compile::Rules;
use crate::model::RuleSet;
use crate::wording::listed;

/// What to call each of some rule sets, so that they can be told apart.
pub fn titles(all: &[Rules]) -> Vec<String> {
    let title = |rules: &Rules| {
        let namesakes = || all.iter().filter(|other| other.name() == rules.name());
        let (name, file) = (rules.name().to_owned(), rules.source().name().to_owned());
        match (namesakes().count(), namesakes().all(|other| other.source().name() == file)) {
            (1, _) => name,
            (_, false) => file,
            (_, true) => rules
                .settings()
                .fold(name, |name, (setting, value)| format!("{name} {setting}={value}")),
        }
    };
    all.iter().map(title).collect()
}

/// A title that tells two sides apart has its settings already.
pub fn titles_with_settings(sides: &[Rules]) -> Vec<String> {
    let mut titles = titles(sides);
    for (title, rules) in titles.iter_mut().zip(sides) {
        let settings: String =
            rules.settings().map(|(name, value)| format!(" {name}={value}")).collect();
        if !title.ends_with(&settings) {
            title.push_str(&settings);
        }
    }
    titles
}

/// "played by search:100 as North, and by random as East and West".
pub fn played_by(lineup: &Lineup, rules: &RuleSet) -> String {
    let seats = &lineup.seats;
    let names = &rules.vocabulary.players;
    let mut groups = Vec::new();
    for (first, who) in seats.iter().enumerate() {
        if !seats[..first].contains(who) {
            let own = names.iter().zip(seats).filter(|(_, other)| *other == who);
            groups.push(format!("by {who} as {}", listed(own.map(|(name, _)| name), "and")));
        }
    }
    match &seats[0] {
        _ if groups.len() > 1 => format!("played {}", groups.join(", and ")),
        Who::Random => "played at random".to_owned(),
        who => format!("played by {who}"),
    }
}
