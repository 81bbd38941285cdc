//! How a log finds its rules: names, paths, `extends`, `--rules` and `--set`.

use crate::support::{BARRED, Folder, LEGAL};

const LAX: &str = "game paradoks extends paradoks\ndrop rule barred-colour";

#[test]
fn the_nearest_rules_folder_wins() {
    let folder = Folder::with(&[
        ("a/rules/deep/paradoks.rules", LAX),
        ("a/b/game.ron", BARRED),
        ("game.ron", BARRED),
    ]);
    folder.run("check a").exits(0).says("<built-in>/paradoks.rules, a/rules/deep/paradoks.rules");
    folder.run("check game.ron").exits(1);
    folder.run("rules paradoks --copy a/b/rules/paradoks.rules").exits(0);
    folder.run("check a").exits(1);
}

#[test]
fn two_files_of_one_name_are_an_error() {
    let folder = Folder::with(&[
        ("rules/paradoks.rules", LAX),
        ("rules/old/paradoks.rules", LAX),
        ("game.ron", LEGAL),
    ]);
    folder
        .run("check")
        .exits(2)
        .says("more than one rule file is called `paradoks`")
        .says("rules/old/paradoks.rules");
}

#[test]
fn paths_are_relative_to_the_file_that_names_them() {
    let folder = Folder::with(&[
        ("logs/game.ron", &BARRED.replace("Tricks(", "Tricks(rules: \"../games/child.rules\",")),
        ("games/child.rules", "game child extends \"base/lax.rules\""),
        ("games/base/lax.rules", LAX),
    ]);
    folder.run("check logs").exits(0).says("games/base/lax.rules, games/child.rules");
}

#[test]
fn reports_point_into_the_file_that_the_condition_came_from() {
    let folder = Folder::checkout();
    folder.write("red.ron", r#"Tricks(rounds: ["C1"])"#);
    let rule_file = |log: &str| {
        let run = folder
            .run(&format!("check {log} --rules paradoks-strict --ignore-expect --format json"));
        run.object()["violations"][0]["rule_at"]["path"].clone()
    };
    assert_eq!(rule_file("red.ron"), "rules/variants/paradoks-strict.rules");
    assert_eq!(rule_file("replays/paradoks/barred-colour.ron"), "rules/paradoks.rules");
}

#[test]
fn a_broken_chain_is_named() {
    let folder = Folder::with(&[
        ("a.rules", "game a extends b"),
        ("b.rules", "game b extends a"),
        ("c.rules", "game c extends paradox"),
    ]);
    folder
        .run("test a.rules")
        .exits(2)
        .says("cycle: `a.rules` extends `b.rules` extends `a.rules`");
    folder
        .run("test c.rules")
        .exits(2)
        .says("there are no rules called `paradox`")
        .says("did you mean `paradoks`?");
    folder.write("g1.rules", "game g1 extends paradoks");
    (2..=16)
        .for_each(|n| folder.write(format!("g{n}.rules"), format!("game g{n} extends g{}", n - 1)));
    folder.run("test g15.rules").exits(0);
    folder.run("test g16.rules").exits(2).says("more than 16 files");
}

#[test]
fn the_rules_option_replaces_only_what_it_fits() {
    let folder = Folder::checkout();
    folder
        .run("check replays --rules paradoks-forgiving --ignore-expect")
        .exits(1)
        .says("74 skipped");
    folder.run("check replays/whist --rules hearts").exits(2).says("`--rules` applies to nothing");
    folder.run("check replays --rules hearst").exits(2).says("did you mean `hearts`?");
}

#[test]
fn an_expected_rule_that_a_variant_dropped_is_a_failure() {
    let folder = Folder::checkout();
    folder.write("lax.rules", LAX);
    folder
        .run("check replays/paradoks/barred-colour.ron --rules lax.rules")
        .exits(1)
        .says("it is never broken");
}

#[test]
fn a_setting_changes_each_game_that_has_it_and_wins_over_given() {
    let folder = Folder::checkout();
    let winner = |set: &str| {
        folder.run(&format!("check replays/whist/revoke.ron --format json {set}")).object()["outcome"]["winners"][0].clone()
    };
    assert_eq!(
        [winner(""), winner("--set trump=none"), winner("--set whist.trump=spades")],
        ["East", "North", "North"]
    );
    folder.run("check replays --set paradoks.trump=blue").exits(1);
    folder.run("check replays --set trump=blue").exits(2).says("`blue` is not a colour");
}

#[test]
fn a_setting_that_fits_nothing_or_makes_no_sense_is_an_error() {
    let folder = Folder::with(&[("game.ron", LEGAL), ("well.ron", "Well(moves: [])")]);
    for (set, words) in [
        ("trmup=red", "did you mean `trump`?"),
        ("hearts.trump=red", "no game `hearts` is in use"),
        ("width=0", "`width` must be from 1 to 64, not 0"),
        ("width=65", "not 65"),
        ("trump=3", "expected a colour or none, but found a number"),
        ("width=", "expected a value"),
        ("width", "write it as NAME=VALUE"),
    ] {
        folder.run(&format!("check --set {set}")).exits(2).says(words);
    }
}

#[test]
fn settings_are_checked_together() {
    let rules = "game x extends paradoks setting top = 5 setting _bid: 0..top = 1";
    Folder::with(&[("x.rules", rules), ("game.ron", LEGAL)])
        .run("check --rules x.rules --set _bid=8 --set top=10")
        .exits(0);
}

#[test]
fn an_unreadable_log_does_not_blame_the_options() {
    for options in ["--rules paradoks-strict", "--set trump=blue"] {
        assert_eq!(
            Folder::with(&[("game.ron", "Tricks(")]).run(&format!("check {options}")).exits(2).err,
            ""
        );
    }
}

#[test]
fn rules_that_come_with_untrusted_logs_cannot_pass_them() {
    let folder = Folder::with(&[("sent/rules/paradoks.rules", LAX), ("sent/game.ron", BARRED)]);
    folder.run("check sent --untrusted").exits(1);
    for rules in ["", "--rules paradoks"] {
        let run = folder.shell(&format!("cd sent; referee check --untrusted {rules}"));
        run.exits(2).says("`rules/paradoks.rules` lies among the logs that are not trusted");
    }
    folder.run("check --untrusted --rules sent/rules/paradoks.rules").exits(0);
}
