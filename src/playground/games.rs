//! The games that come with referee, each with a log to start from.

use serde_json::{Value as Json, json};

use crate::analysis::lineup::{Lineup, Who};
use crate::compile::Rules;
use crate::diagnostic::Error;
use crate::files::built_in;
use crate::host::{Dealer, Host, Recipe};
use crate::log::{NewLog, Record};
use crate::replay::Verdict;
use crate::source::Source;

/// A first log is the best of so many random games, with a slip in about one of twenty moves.
const CANDIDATES: u64 = 40;
const SLIPS: f64 = 0.05;
/// Its most rounds, or moves in a well.
const LENGTH: usize = 15;

pub fn list() -> Json {
    built_in::names().collect()
}

pub fn open(name: &str) -> Result<Json, Error> {
    let rules = Rules::built_in(name)?;
    Ok(json!({"rules": rules.source().text(), "log": first_log(&rules)?}))
}

/// One deal that has something to report: if possible, one violation that an earlier move caused.
fn first_log(rules: &Rules) -> Result<String, Error> {
    let recipe = Recipe { slips: SLIPS, length: LENGTH, ..Recipe::legal(0) };
    let dealer = Dealer::new(&rules.set, recipe);
    let mut players = Lineup::of_all(&rules.set, &Who::Random).seated();
    let mut candidates = Vec::new();
    for number in 1..=CANDIDATES {
        let mut host = Host::new(&dealer, number)?;
        players.play(&mut host, &mut ())?;
        let log = text_of(host.log_up_to(1), rules);
        let verdict = judged(&log, rules)?;
        let causes = verdict.violations().next().map(|first| first.causes).unwrap_or_default();
        let has_a_move_as_cause = causes.iter().any(|cause| cause.move_number.is_some());
        candidates
            .push(((verdict.count().abs_diff(1), verdict.passed(), !has_a_move_as_cause), log));
    }
    let best = candidates.into_iter().min_by_key(|&(flaws, _)| flaws);
    Ok(best.map(|(_, log)| log).unwrap_or_default())
}

pub fn text_of(log: NewLog, rules: &Rules) -> String {
    NewLog { rules: Some(reference_to(rules).to_owned()), ..log }.text(&rules.set)
}

/// A log names edited rules by the file that the page saves them as, so that `check` uses them too.
pub fn reference_to(rules: &Rules) -> &str {
    if is_built_in(rules) { rules.name() } else { rules.source().name() }
}

pub fn is_built_in(rules: &Rules) -> bool {
    built_in::source(rules.name()).is_ok_and(|own| own.text() == rules.source().text())
}

pub fn judged(log: &str, rules: &Rules) -> Result<Verdict, Error> {
    Verdict::of(&rules.set, &Record::parse(Source::new("this game", log))?.into())
}
