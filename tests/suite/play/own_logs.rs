//! The logs that referee writes pass its own check.

use std::collections::BTreeSet;

use referee::{Game, Log, Rules};

use crate::support::{Folder, files_in};

/// Between them, they suit every setting and given of the shipped rule sets.
const VALUES: [&str; 14] = [
    "3", "5", "14", "1000", "true", "East", "South", "Igor", "blue", "hearts", "left", "both",
    "CA", "4S",
];

/// Each shipped rule set, with each setting or given that it has, and a value for that.
fn assignments() -> Vec<(String, String)> {
    let mut names = BTreeSet::new();
    for file in files_in("rules") {
        for line in std::fs::read_to_string(file).unwrap().lines() {
            let declared = line.strip_prefix("setting ").or(line.strip_prefix("given "));
            names.extend(declared.and_then(|rest| rest.split([':', ' ']).next()).map(String::from));
        }
    }
    let (mut all, mut unused) = (Vec::new(), names.clone());
    for file in files_in("rules") {
        let game = file.file_stem().unwrap().to_str().unwrap();
        let rules = Rules::built_in(game).unwrap();
        for name in &names {
            let refusal = |value: &str| rules.with_setting(name, value).err();
            let lacks_it = |error: referee::Error| {
                ["there is no", "is not a setting"]
                    .iter()
                    .any(|words| error.to_string().contains(words))
            };
            if refusal("none").is_some_and(lacks_it) {
                continue;
            }
            let value =
                VALUES.iter().chain(&["doubled", "none"]).find(|value| refusal(value).is_none());
            all.push((game.to_owned(), format!("{name}={}", value.expect(name))));
            unused.remove(name);
        }
    }
    assert_eq!(unused, BTreeSet::new());
    all
}

#[test]
#[ignore = "slow"]
fn under_each_setting_and_given_of_each_shipped_rule_set() {
    let (folder, assignments) = (Folder::new(), assignments());
    for (number, (game, assignment)) in assignments.iter().enumerate() {
        let rules = Rules::built_in(game).unwrap();
        let options = format!("{game} --set {assignment} --seed {number}");
        let seating = match rules.players().last() {
            Some(last) => format!("--as {last} --player random"),
            None => String::new(),
        };
        let run = folder.shell(&format!(
            "set -e
            referee generate {options} --count 2 --length 14 --out {number}
            referee tournament {options} --player random --player random --count 1 --length 14 --out {number}
            referee try {options} {seating} --out {number}/tried.ron"
        ));
        assert_eq!(run.code, Some(0), "{options}\n{}", run.err);
    }
    let verdicts = folder.run("check --format json").objects();
    assert_eq!(Vec::from_iter(verdicts.iter().filter(|log| log["status"] != "passed")), [""; 0]);
    assert!(verdicts.len() >= 5 * assignments.len());
}

#[test]
fn set_and_an_override_fix_what_a_match_sets_for_each_deal() {
    let folder = Folder::faults();
    let moves_of_a_deal = |rules: &str| {
        let figures = folder
            .run(&format!("simulate --player random {rules} --count 5 --format json"))
            .object();
        figures["moves"]["mean"].as_f64().unwrap() / figures["deals"]["mean"].as_f64().unwrap()
    };
    // Twelve calls pass the cards.
    assert_eq!(moves_of_a_deal("matches/nopass.rules").round(), 52.0);
    assert_eq!(moves_of_a_deal("hearts-match --set direction=hold").round(), 52.0);
    assert_eq!(moves_of_a_deal("hearts-match --set direction=left").round(), 64.0);
}

#[test]
fn they_give_only_the_first_deal_what_a_match_goes_on_from() {
    let folder = Folder::faults();
    folder.write("matches/first.rules", "game first extends turns\noverride dealer = A\n");
    for rules in ["matches/turns.rules --set dealer=A", "matches/first.rules"] {
        folder.run(&format!("generate {rules} --count 1 --out made --force")).exits(0);
    }
    for log in folder.run("check made --format json").exits(0).objects() {
        let deals = log["outcome"]["deals"].as_array().unwrap();
        let of_a = Vec::from_iter(deals.iter().map(|deal| deal["scores"]["A"].as_i64().unwrap()));
        assert_eq!(of_a, [1, 0, 1, 0]);
    }
}

#[test]
fn each_command_counts_the_games_that_break_a_rule_at_the_end() {
    let folder = Folder::faults();
    let options = "chance/whitewash.rules --count 20 --player random";
    let games = folder.run(&format!("simulate {options} --format json")).object()["broke_at_end"]
        .as_u64()
        .unwrap();
    assert!((5..20).contains(&games), "{games}");
    let counted = format!("{games} games broke `whitewash` at the end");
    folder.run(&format!("simulate {options}")).exits(0).says(&counted);
    folder.run(&format!("generate {options} --out made")).exits(0).says(&counted);
    let failed = folder.run("check made --ignore-expect").exits(1);
    failed.says(&format!("{games} failed"));

    // Equal players make the same moves from either side of the table.
    let twice = format!("{} games broke `whitewash` at the end", 2 * games);
    folder.run(&format!("tournament {options} --player random --out made")).exits(0).says(&twice);
    folder.run("check made").exits(0).says("60 passed");
}

#[test]
fn a_log_expects_such_violations_in_each_deal_of_a_match() {
    let folder = Folder::faults();
    let rules = "game long extends whitewash\nmatch until deal == 5\n";
    folder.write("chance/long.rules", rules);
    folder.run("generate chance/long.rules --out made").exits(0).says("10 games broke");
    folder.run("check made").exits(0).says("10 passed");
}

#[test]
fn games_that_keep_a_promise_nowhere_are_left_out_and_counted() {
    let rules = "game lucky extends whist\ndeal 1 each\n\
        promise rule lost at end when won[North] == 0 say \"\" then allow";
    let folder = Folder::with(&[("lucky.rules", rules)]);
    let run = folder.run("generate lucky.rules --out made").exits(0);
    run.says("other games that broke a promise `at end`");
    folder.run("check made --ignore-expect").exits(0).says("10 passed");
    folder
        .run("tournament lucky.rules --player random --player random --count 9 --out cup")
        .exits(0);
    folder.run("check cup").exits(0).says("18 passed");
}

#[test]
fn a_game_of_the_library_states_the_givens_that_were_set() {
    let whist = Rules::built_in("whist").unwrap();
    let game = Game::deal(&whist.with_setting("trump", "clubs").unwrap(), 1).unwrap();
    let again = Game::from_log(&whist, &Log::parse("game.ron", &game.to_ron()).unwrap()).unwrap();
    assert_eq!(again.shown()[0], ("trump".to_owned(), "clubs".to_owned()));
}
