//! `diff`.

use insta::assert_snapshot;
use serde_json::json;

use crate::support::{BARRED, Folder, files_in};

#[test]
fn a_rule_set_does_not_differ_from_itself() {
    for file in files_in("rules") {
        let (folder, name) = (Folder::new(), file.file_stem().unwrap().to_str().unwrap());
        folder.run(&format!("generate --rules {name} --slips 0.1 --out logs")).exits(0);
        assert_eq!(folder.run(&format!("diff logs --rules {name} --format json")).exits(0).out, "");
    }
}

#[test]
fn violations_winners_and_scores_are_compared() {
    let logs = "replays/whist/revoke.ron replays/paradoks/barred-colour.ron replays/hearts";
    assert_snapshot!(Folder::checkout().run(&format!("diff {logs} --set trump=none")).exits(1).out);
}

#[test]
fn json_says_where_the_games_part() {
    let folder = Folder::with(&[("game.ron", BARRED)]);
    let diff =
        |variant: &str| folder.run(&format!("diff --format json {variant}")).exits(1).object();
    let no_trump = diff("--rules paradoks-no-trump");
    assert_eq!(
        (&no_trump["move"], &no_trump["added"], &no_trump["removed"][0]["move"]),
        (&json!(5), &json!([]), &json!(9))
    );
    assert_eq!(diff("--rules paradoks-strict")["move"], 9);
    assert_eq!(diff("--set first_leader=Lea")["move"], 1);
    let shorter = diff("--set max_rounds=1");
    assert_eq!(
        (&shorter["move"], &shorter["added"][0]["rule"]),
        (&json!(null), &json!("round-count"))
    );
}

#[test]
fn a_log_that_the_variant_cannot_read_differs() {
    let folder = Folder::with(&[
        ("game.ron", BARRED),
        ("low.rules", "game low extends paradoks override numbers 1..6"),
    ]);
    folder
        .run("diff --rules low.rules")
        .exits(1)
        .says("`Z7` is not a card")
        .says("1 of 1 log changed");
}

#[test]
fn trouble_is_no_difference() {
    let folder = Folder::with(&[("game.ron", BARRED), ("bad.ron", "(")]);
    folder.run("diff game.ron").exits(2).says("no variant");
    folder.run("diff game.ron --set width=4").exits(2).says("applies to nothing");
    folder.run("diff --set trump=red").exits(2).says("0 of 1 log changed; 1 could not be compared");
}

#[test]
fn another_consequence_or_another_element_is_a_change() {
    let folder = Folder::faults();
    folder
        .run("diff repeat.ron --rules lenient.rules")
        .exits(1)
        .says("at move 5, then ignore:")
        .says("at move 5, then allow:");
    folder
        .run("diff edge.ron --set side=1")
        .exits(1)
        .says("- edge at move 1: column 0")
        .says("+ edge at move 1: column 1");
    folder.write(
        "words.rules",
        "game words extends paradoks override rule repeated-card say \"again\"",
    );
    folder.run("diff repeat.ron --rules words.rules").exits(0);
}

#[test]
fn games_that_differ_only_in_their_scores_part_at_no_move() {
    let log = r#"Tricks(rules: "whist", given: {"trump": "none", "first_leader": "North"}, rounds: ["SA S2 S3 S4"])"#;
    let folder =
        Folder::with(&[("x.rules", "game x extends whist\noverride score 7\n"), ("a.ron", log)]);
    folder.run("diff a.ron --rules x.rules").exits(1).says("differ only at their start or end");
}

#[test]
fn a_variants_logs_are_compared_with_the_game_that_it_extends() {
    let log = BARRED.replace("Tricks(", "Tricks(rules: \"paradoks-no-trump\",");
    let folder = Folder::with(&[("logs/a.ron", &log), ("logs/well.ron", "Well(moves: [])")]);
    folder.run("diff logs --rules paradoks").exits(1).says("1 of 1 log changed; 1 skipped");
}
