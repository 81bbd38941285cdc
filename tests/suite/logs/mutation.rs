//! Damaged logs, rule files and contest input get a verdict or a placed error, and never a panic.

#[path = "../../fuzz/sound.rs"]
mod sound;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use referee::Log;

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

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn logs(text in damaged(texts("replays", "ron"))) {
        sound::log(&text);
    }

    #[test]
    fn records(text in damaged([texts("replays", "pbn"), texts("replays", "lin"), vec![texts("replays/bridge", "ron").concat()]].concat())) {
        sound::records(&text);
    }

    #[test]
    fn rule_files(text in damaged(texts("rules", "rules")), logs in Just(texts("replays", "ron"))) {
        sound::rules(&text, &Vec::from_iter(logs.iter().map(|log| Log::parse("log", log).unwrap())));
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
