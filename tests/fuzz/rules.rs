#![no_main]

mod sound;

use std::sync::LazyLock;

use referee::Log;

static LOGS: LazyLock<Vec<Log>> = LazyLock::new(|| {
    let games = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../replays")).unwrap();
    let files = games.flat_map(|game| std::fs::read_dir(game.unwrap().path()).unwrap());
    files.filter_map(|file| Log::load(file.unwrap().path()).ok()).collect()
});

libfuzzer_sys::fuzz_target!(|text: &str| sound::rules(text, &LOGS));
