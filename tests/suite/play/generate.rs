//! `generate`.

use insta::assert_snapshot;

use crate::support::{Folder, files_in};

#[test]
fn legal_logs_pass_for_every_rule_set() {
    for file in files_in("rules").into_iter().chain(files_in("tests/fixtures")) {
        let folder = Folder::new();
        folder
            .run(&format!("generate --rules '{}' --count 15 --out logs", file.display()))
            .exits(0);
        folder.run("check logs").exits(0).says("15 passed");
        folder
            .run(&format!(
                "generate --rules '{}' --count 15 --slips 0.5 --out slips",
                file.display()
            ))
            .exits(0);
        folder.run("check slips").exits(1);
    }
}

/// The snapshot also holds the bytes fixed from one machine to the next.
#[test]
fn a_seed_fixes_the_bytes() {
    let folder = Folder::new();
    folder.run("generate --rules whist --seed 5 --count 1 --length 2 --out a").exits(0);
    folder.run("generate --rules whist --seed 5 --count 3 --length 2 --out b").exits(0);
    folder.run("generate --rules tetrominoes --seed 5 --count 1 --length 3 --out a").exits(0);
    assert_eq!(folder.read("a/whist-0001.ron"), folder.read("b/whist-0001.ron"));
    assert_snapshot!(folder.read("a/whist-0001.ron") + &folder.read("a/tetrominoes-0001.ron"));
}

#[test]
fn logs_made_under_set_keep_its_end_rules_and_replay_anywhere() {
    let folder = Folder::new();
    folder.run("generate --rules paradoks --set max_rounds=2 --set trump=none --out a").exits(0);
    folder.run("generate --rules whist --set trump=clubs --out a").exits(0);
    let objects = folder.shell("mv a b; referee check b --format json").exits(0).objects();
    assert_eq!(objects[0]["outcome"]["winners"].as_array().unwrap().len(), 2);
    assert_eq!(objects[10]["rules"], "whist-trump-clubs");
}

#[test]
fn nothing_is_written_if_anything_would_be_overwritten() {
    let folder = Folder::with(&[("logs/paradoks-0003.ron", "mine")]);
    folder.run("generate --rules paradoks --out logs").exits(2).says("already exists");
    assert_eq!(folder.shell("ls -A logs; cat logs/*").out, "paradoks-0003.ron\nmine");
    folder
        .shell("referee generate --rules paradoks --out logs --force && referee check logs")
        .exits(0);
}

#[test]
fn rules_that_allow_no_game_are_named() {
    let folder = Folder::with(&[(
        "x.rules",
        "game x extends mini-tetris rule never at start when true say \"\" then stop",
    )]);
    folder
        .run("generate --rules x.rules --out logs")
        .exits(2)
        .says("no legal game of `x`")
        .says("this rule turned");
}

#[test]
fn a_log_is_not_written_where_other_rules_of_that_name_would_judge_it() {
    let edited = "game paradoks extends paradoks override trump = blue";
    let folder = Folder::with(&[("a/rules/paradoks.rules", edited), ("b/paradoks.rules", edited)]);
    folder
        .run("generate --rules paradoks --out a")
        .exits(2)
        .says("would be judged by `a/rules/paradoks.rules`");
    folder
        .run("generate --rules paradoks --set max_rounds=3 --out b")
        .exits(2)
        .says("would be judged by `b/paradoks.rules`");
    folder
        .shell("referee generate --rules b/paradoks.rules --out a && referee check a")
        .exits(0)
        .says("b/paradoks.rules");
}

#[test]
fn what_a_designer_looks_for_is_not_hidden() {
    let folder = Folder::faults();
    let generate = |rules| folder.run(&format!("generate --rules {rules} --count 100 --out logs"));
    generate("hidden-crash.rules").exits(2).says("100 / won[player]").says("logs/hidden-crash-");
    generate("stuck.rules").exits(0).says("of the games got stuck");
    generate("blocked.rules").exits(0);
    folder.run("check logs/blocked-*.ron").exits(0).says("100 passed");
}

#[test]
fn givens_are_spread_evenly() {
    let folder = Folder::faults();
    folder.run("generate --rules skewed-size.rules --count 260 --out logs").exits(0);
    for size in 1..=13 {
        let logs = folder.shell(&format!("grep -lw '\"size\": {size}' logs/*")).out.lines().count();
        assert!((8..=35).contains(&logs), "{logs} of size {size}");
    }
    folder
        .write("x.rules", "game x extends paradoks given lucky: colour? given odd: truth = false");
    folder.run("generate --rules x.rules --count 40 --vary-givens --out varied").exits(0);
    folder.shell("cat varied/*").says("\"lucky\": \"none\"").says("\"odd\": \"true\"");
}

#[test]
fn slips_keep_the_promises() {
    let folder = Folder::new();
    folder.run("generate --rules paradoks --slips 0.3 --count 100 --out logs").exits(0);
    let found = folder.run("check logs --format short").exits(1).says("repeated-card").out;
    assert!(
        ["leader-paradox", "round-count", "incomplete"].iter().all(|rule| !found.contains(rule))
    );
}

#[test]
fn a_share_of_slips_gives_as_many_violations_with_exact() {
    let violations = |options: &str| {
        let folder = Folder::new();
        folder
            .run(&format!("generate --length 4 --slips 0.3 --count 100 --out . {options}"))
            .exits(0);
        let logs = folder.run("check --format json").objects();
        logs.iter().map(|log| log["violations"].as_array().unwrap().len()).sum::<usize>()
    };
    let [plain, exact] = ["", "--exact"].map(violations);
    assert!(plain > 100 && plain.abs_diff(exact) < 20, "{plain} and {exact}");
}

#[test]
fn a_copy_of_the_rules_has_the_same_bytes() {
    let folder = Folder::new();
    for bytes in [&b"game x extends whist // caf\xe9\n"[..], b"\xef\xbb\xbfgame x extends whist\r"]
    {
        folder.write("x.rules", bytes);
        folder.run("rules x.rules --copy y.rules --force").exits(0);
        assert_eq!(std::fs::read(folder.path("y.rules")).unwrap(), bytes);
    }
}

#[test]
fn exact_blames_a_rule_only_if_a_game_was_long_enough() {
    let rules = r#"game even extends whist
deal 4 each
promise rule odd at end when rounds % 2 == 1 or rounds == 0 say "odd" then allow
"#;
    let folder = Folder::with(&[("even.rules", rules)]);
    let run = |length| {
        folder.run(&format!("generate even.rules --exact --length {length} --out logs")).exits(2)
    };
    assert!(!run(6).says("no game of `even` lasted 6 rounds").err.contains("this rule"));
    run(3).says("this rule turned the last");
}

#[test]
fn logs_that_end_early_for_a_promise_are_counted() {
    let rules = "game x extends whist
        deal 6 each
        promise rule brief at end when rounds > 2 say \"long\" then allow";
    let run = Folder::with(&[("x.rules", rules)]).run("generate x.rules --count 3 --out logs");
    run.exits(0).says("the last moves are left out of 3 logs");
}
