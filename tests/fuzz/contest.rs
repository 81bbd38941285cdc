#![no_main]

mod sound;

use std::sync::LazyLock;

use referee::Rules;

static GAMES: LazyLock<[Rules; 2]> =
    LazyLock::new(|| ["paradoks", "mini-tetris"].map(|name| Rules::built_in(name).unwrap()));

libfuzzer_sys::fuzz_target!(|text: &str| {
    for rules in &*GAMES {
        sound::check(referee::fuzz_contest_input(rules, text).map(|()| String::new()));
    }
});
