//! `check`: verdicts, expectations and exit codes.

use insta::assert_snapshot;

use crate::support::{BARRED, Folder, LEGAL};

fn expecting(expect: &str) -> Folder {
    Folder::with(&[(
        "game.ron",
        &BARRED.replace("    ],\n", &format!("    ],\n    expect: {expect},\n")),
    )])
}

#[test]
fn the_sample_logs_pass() {
    Folder::checkout().run("check replays").exits(0).says("82 logs: 82 passed");
}

#[test]
fn reports_show_the_move_its_causes_and_the_rule() {
    let logs = "replays/whist replays/mini-tetris/outside-well.ron replays/paradoks/leader-paradox.ron replays/paradoks/incomplete-round.ron";
    assert_snapshot!(Folder::checkout().run(&format!("check --ignore-expect {logs}")).exits(1).out);
}

#[test]
fn no_report_is_wider_than_the_terminal() {
    let run = Folder::checkout().run("check replays --show-expected").exits(0);
    assert_eq!(run.out.lines().find(|line| line.chars().count() > 80), None);
}

#[test]
fn unmet_expectations_show_both_values() {
    let folder = expecting(
        r#"(violations: [(rule: "barred-colour", move: 8)], winners: ["Lea", "Igor", "Lea"])"#,
    );
    folder.write("well.ron", "Well(moves: [(1, 0, 0)], expect: (lines: 3))");
    folder.write("whist.ron", "Tricks(rules: \"whist\", given: (trump: None, first_leader: \"East\"),\nrounds: [], expect: (scores: {\"East\": 1}))");
    assert_snapshot!(folder.run("check").exits(1).out);
}

#[test]
fn each_expectation_is_met_by_its_own_violation() {
    let one = r#"(rule: "barred-colour")"#;
    expecting(&format!("(violations: [{one}])")).run("check").exits(0);
    expecting(&format!("(violations: [{one}, {one}])"))
        .run("check")
        .exits(1)
        .says("only where other entries expect it");
}

#[test]
fn a_loose_expectation_does_not_take_anothers_violation() {
    // Viktor and Igor repeat in round 1. Taking the first fit for `round: 1` would starve Viktor's.
    let log = r#"Tricks(rounds: ["Y1 Y1 Y1 Y2 Y3"], expect: (violations: [
        (rule: "repeated-card", round: 1), (rule: "repeated-card", player: "Viktor")]))"#;
    Folder::new().feed("check -", log).exits(0);
}

#[test]
fn someone_elses_log_cannot_pass_itself() {
    let lax = "game paradoks extends paradoks\ndrop rule barred-colour";
    let folder = Folder::with(&[
        ("sent/named.ron", &BARRED.replace("Tricks(", "Tricks(rules: \"lax.rules\",")),
        ("sent/lax.rules", lax),
        ("sent/shadowed/game.ron", BARRED),
        ("sent/shadowed/rules/paradoks.rules", lax),
        (
            "sent/expected.ron",
            &expecting(r#"(violations: [(rule: "barred-colour")])"#).read("game.ron"),
        ),
    ]);
    folder.run("check sent").exits(0);
    folder.run("check sent --ignore-expect").exits(1).says("2 passed, 1 failed");
    folder.run("check sent --untrusted").exits(1).says("3 logs: 3 failed");
}

#[test]
fn one_bad_log_among_a_hundred_is_named() {
    let folder = Folder::new();
    (0..100).for_each(|number| {
        folder.write(format!("{number}.ron"), if number == 41 { "Tricks(" } else { LEGAL });
    });
    folder.run("check").exits(2).says("41.ron").says("100 logs: 99 passed, 1 error");
}

#[test]
fn checking_nothing_is_an_error() {
    Folder::new().run("check").exits(2).says("no logs found in `.`");
    Folder::new().run("check missing.ron").exits(2).says("cannot read `missing.ron`");
}

#[test]
fn the_output_is_the_same_for_any_number_of_jobs() {
    let folder = Folder::new();
    folder.run("generate --rules paradoks --count 300 --slips 0.2 --out logs").exits(0);
    let [one, many] =
        [1, 7].map(|jobs| folder.run(&format!("check --format json --jobs {jobs}")).exits(1));
    assert_eq!(one.out, many.out);
    assert!(one.objects().iter().map(|object| object["path"].as_str()).is_sorted());
}

#[test]
fn unexpected_violations_are_shown_before_expected_ones() {
    let log = r#"Tricks(rounds: ["Y1 Y1 Y1 Y1 Y1"], expect: (violations: [(rule: "repeated-card", move: 2)]))"#;
    let run = Folder::new()
        .feed("check - --show-expected --max-violations 3 --format short", log)
        .exits(1);
    assert!(!run.out.contains("(expected)"));
    run.says("1 more violation not shown");
}

#[test]
fn colour_follows_the_flag_and_the_environment() {
    let folder = Folder::with(&[("game.ron", BARRED)]);
    let coloured = |line| folder.shell(line).exits(1).out.contains('\x1b');
    assert!(!coloured("referee check"));
    assert!(coloured("referee check --color always"));
    assert!(coloured("CLICOLOR_FORCE=1 referee check"));
    assert!(!coloured("CLICOLOR_FORCE=1 NO_COLOR=1 referee check"));
    assert!(!coloured("CLICOLOR_FORCE=1 referee --color never check"));
}

#[test]
fn completions_name_the_commands() {
    Folder::new().run("completions bash").exits(0).says("--show-expected").says("generate");
}

#[test]
fn uneven_hands_get_a_warning_unless_a_start_rule_reads_them() {
    let folder = Folder::faults();
    folder.run("check uneven.ron").exits(0).says("the hands differ in size").says("3 cards");
    assert_eq!(
        folder.run("check uneven.ron --format json").object()["warnings"][0]["code"],
        "uneven-hands"
    );
    folder.write(
        "x.rules",
        "game x extends hearts rule few at start when hands[North].size > 9 say \"\" then stop",
    );
    assert!(!folder.run("check uneven.ron --rules x.rules").exits(0).out.contains("differ"));
}

#[test]
fn a_run_that_goes_wrong_shows_in_the_document() {
    let folder = Folder::with(&[("logs/a.ron", LEGAL), ("empty/notes.txt", "")]);
    for (arguments, words) in [
        ("logs --set trmp=red", "applies to nothing"),
        ("empty", "no logs found"),
        ("logs --rules nope", "no rules called"),
    ] {
        let junit = folder.run(&format!("check {arguments} --format junit")).exits(2).out;
        assert!(
            junit.contains("errors=\"1\"")
                && junit.contains(words)
                && junit.ends_with("</testsuites>\n"),
            "{junit}"
        );
        assert!(folder.run(&format!("check {arguments} --format github")).out.contains("::error "));
    }
}

#[test]
fn the_summary_of_a_folder_counts_each_rule() {
    let run = Folder::checkout().run("check replays/paradoks --ignore-expect --format short");
    assert_snapshot!(run.exits(1).err);
}

#[test]
fn a_page_lists_every_log_and_holds_the_first_games() {
    let folder = Folder::new();
    (0..503).for_each(|number| folder.write(format!("logs/{number}.ron"), BARRED));
    folder.run("check logs --format short --html page.html").exits(1).says("wrote page.html");
    let page = folder.read("page.html");
    assert_eq!(
        ["\"status\":\"failed\"", "\"frames\":"].map(|part| page.matches(part).count()),
        [503, 500]
    );
    assert!(page.contains("\"left_out\":3"));
    folder.run("check logs --html page.html").exits(2).says("already exists");
}
