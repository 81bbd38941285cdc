//! Names for rule sets that stand side by side.

use crate::compile::Rules;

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
