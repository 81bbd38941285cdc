//! Damaged logs, rule files and contest input get a verdict or a placed error, and never a panic.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use referee::{Error, Log, Rules};

use crate::support::{Folder, files_in, seeded};

const SPLINTERS: [&str; 30] = [
    "",
    "",
    "(",
    ")",
    "[",
    "]",
    "{",
    "}",
    "\"",
    ",",
    ":",
    "\n",
    " ",
    "/*",
    "//",
    "\\",
    "é",
    "\u{1b}",
    "-",
    "0",
    "99999999999999999999",
    " none ",
    " not ",
    " if ",
    " card ",
    " round.winner ",
    " override ",
    "^",
    "#",
    "Some(",
];

fn damaged(texts: Vec<String>) -> impl Strategy<Value = String> {
    let edits =
        prop::collection::vec((any::<Index>(), 0..8_usize, select(SPLINTERS.to_vec())), 1..4);
    (select(texts), edits).prop_map(|(mut text, edits)| {
        for (place, length, splinter) in edits {
            let start = text.floor_char_boundary(place.index(text.len() + 1));
            text.replace_range(start..text.floor_char_boundary(start + length), splinter);
        }
        text
    })
}

fn texts(folder: &str, extension: &str) -> Vec<String> {
    let files = files_in(folder)
        .into_iter()
        .filter(|file| file.extension().is_some_and(|own| own == extension));
    files.map(|file| std::fs::read_to_string(file).unwrap()).collect()
}

/// Everything that could be shown for a log.
fn reports(rules: &Rules, log: &Log) -> Result<String, Error> {
    Ok(rules.replay(log)?.violations().map(|violation| violation.report()).collect())
}

fn is_sound(shown: Result<String, Error>) -> bool {
    let placed = shown
        .as_ref()
        .err()
        .is_none_or(|error| error.diagnostics().iter().all(|mistake| mistake.location().is_some()));
    placed && !shown.unwrap_or_else(|error| error.report()).contains('\u{1b}')
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn logs(text in damaged(texts("replays", "ron"))) {
        let shown = Log::parse("log", &text).and_then(|log| {
            let rules = Rules::for_log(&log).or_else(|_| Rules::built_in("paradoks"))?;
            reports(&rules, &log)
        });
        prop_assert!(is_sound(shown));
    }

    #[test]
    fn rule_files(text in damaged(texts("rules", "rules")), logs in Just(texts("replays", "ron"))) {
        match Rules::parse("x.rules", &text) {
            Ok(rules) => prop_assert!(logs.iter().all(|log| is_sound(reports(&rules, &Log::parse("log", log).unwrap())))),
            Err(error) => prop_assert!(is_sound(Err(error))),
        }
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn contest_input(text in damaged(vec!["2\nY5 Z3 Y6 C2 Y1\nZ4 Z7 Z2 Y2 P3\n".to_owned(), "3\n1 3 2\n".to_owned()])) {
        for command in ["judge", "play"] {
            let run = Folder::new().feed(command, &text);
            prop_assert!(run.code == Some(0) || run.code == Some(2) && run.out.is_empty(), "{:?}", run);
        }
    }
}
