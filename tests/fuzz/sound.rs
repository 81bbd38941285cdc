//! What must hold for any text. The fuzz targets and the seeded tests share it.
#![allow(dead_code, reason = "each target uses its own part")]

use std::sync::LazyLock;

use referee::{Error, Log, Rules};

/// A verdict or an error with a place, and nothing in it that a terminal would act on.
pub fn check(shown: Result<String, Error>) {
    if let Err(error) = &shown {
        assert!(error.diagnostics().iter().all(|mistake| mistake.location().is_some()), "{error}");
    }
    assert!(!shown.unwrap_or_else(|error| error.report()).contains('\u{1b}'));
}

pub fn log(text: &str) {
    check(Log::parse("log", text).and_then(|log| {
        let named = log.rules().and_then(|name| Rules::built_in(name).ok());
        let default = if log.table() == referee::Table::Well { "mini-tetris" } else { "paradoks" };
        reports(&named.map_or_else(|| Rules::built_in(default), Ok)?, &log)
    }));
}

/// Read as each format that has several games.
pub fn records(text: &str) {
    static BRIDGE: LazyLock<Rules> = LazyLock::new(|| Rules::built_in("bridge").unwrap());
    for game in ["x.pbn", "x.lin", "x.ron"].into_iter().flat_map(|name| Log::parse_all(name, text))
    {
        check(game.and_then(|log| reports(&BRIDGE, &log)));
    }
}

pub fn rules(text: &str, logs: &[Log]) {
    match Rules::parse("x.rules", text) {
        Ok(rules) => logs.iter().for_each(|log| check(reports(&rules, log))),
        Err(error) => check(Err(error)),
    }
}

fn reports(rules: &Rules, log: &Log) -> Result<String, Error> {
    Ok(rules.replay(log)?.violations().take(100).map(|violation| violation.report()).collect())
}
