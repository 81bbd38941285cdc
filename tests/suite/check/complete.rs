//! `check --complete`: a log fails if its rules can tell that the game is not over.

use insta::assert_snapshot;

use crate::support::{Folder, LEGAL};

const HANDS: &str = r#"hands: {"North": "C2", "East": "C3", "South": "C4", "West": "C5"}"#;
const PBN: &str = "[Dealer \"N\"]\n[Vulnerable \"None\"]\n\
    [Deal \"N:AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. ...AKQJT98765432\"]\n";
const LIN: &str = "md|3SHDAKQJT98765432C,SHDCAKQJT98765432,SAKQJT98765432HDC,|sv|o|";

fn hearts(rounds: &str) -> String {
    format!("Tricks(rules: \"hearts\", {HANDS}, rounds: [{rounds}])")
}

/// What a log that otherwise passes is said to lack.
#[track_caller]
fn lack(name: &str, log: &str) -> Option<String> {
    let folder = Folder::with(&[
        (name, log),
        ("two.rules", "game two extends mini-tetris\nends after move when move == 2"),
        ("short.rules", "game short extends paradoks\nends after round when round.number == 2"),
    ]);
    let is_counted =
        folder.run(&format!("check {name}")).exits(0).out.ends_with("; 1 unfinished\n");
    let run = folder.run(&format!("check {name} --complete --format json"));
    let report = run.object();
    assert_eq!([is_counted, report["unfinished"] == true], [report["status"] != "passed"; 2]);
    if report["status"] == "passed" {
        run.exits(0);
        return None;
    }
    run.exits(1);
    assert_eq!(report["errors"][0]["code"], "unfinished");
    let message = report["errors"][0]["message"].as_str().unwrap();
    Some(message.strip_prefix("the game is not over: ").unwrap().to_owned())
}

#[test]
fn hands_must_be_played_out() {
    let lack = |rounds| lack("a.ron", &hearts(rounds));
    assert_eq!(lack("").unwrap(), "North is to lead round 1, and still holds 1 card");
    assert_eq!(lack("\"C2 C3\"").unwrap(), "round 1 lacks 2 cards, and South is to play");
    assert_eq!(lack("\"C2 C3 C4 C5\""), None);
}

#[test]
fn a_game_without_hands_is_unfinished_only_if_its_rules_say_when_it_ends() {
    assert_eq!(lack("a.ron", LEGAL), None);
    assert_eq!(lack("a.ron", "Well(moves: [(1, 0, 0)])"), None);
    let short = r#"Tricks(rules: "short.rules", rounds: ["Y1 Y2 Y3 Y4 Y5"])"#;
    assert_eq!(lack("a.ron", short).unwrap(), "the rules have not ended it after 5 moves");
    let well = |moves| lack("a.ron", &format!("Well(rules: \"two.rules\", moves: [{moves}])"));
    assert_eq!(well("(1, 0, 0)").unwrap(), "the rules have not ended it after 1 move");
    assert_eq!(well("(1, 0, 0), (1, 0, 0)"), None);
}

#[test]
fn a_record_needs_its_calls_and_then_its_play_or_a_result() {
    let pbn = |tags, calls| lack("a.pbn", &format!("{PBN}{tags}[Auction \"N\"]\n{calls}\n"));
    let lin = |pairs| lack("a.lin", &format!("{LIN}{pairs}\n"));
    let no_call = "South is to call in the phase `auction`";
    assert_eq!(pbn("", "1S Pass").unwrap(), no_call);
    assert_eq!(lin("mb|1S|mb|p|").unwrap(), no_call);
    let no_lead = "East is to lead round 1, and still holds 13 cards";
    assert_eq!(pbn("", "1S Pass Pass Pass").unwrap(), no_lead);
    assert_eq!(lin("mb|1S|mb|p|mb|p|mb|p|").unwrap(), no_lead);
    assert_eq!(pbn("", "Pass Pass Pass Pass"), None);
    let result = "[Declarer \"N\"]\n[Contract \"1S\"]\n[Result \"13\"]\n";
    assert_eq!(pbn(result, "1S Pass Pass Pass"), None);
    assert_eq!(lin("mb|1S|mb|p|mb|p|mb|p|pc|H2|mc|13|"), None);
}

#[test]
fn a_game_that_a_rule_has_stopped_is_over() {
    Folder::checkout().run("check replays/hearts/not-in-hand.ron --complete").exits(0);
}

#[test]
fn every_format_says_what_is_lacking() {
    let folder = Folder::with(&[("a.ron", &hearts(""))]);
    let reports = ["pretty", "short", "json", "github", "junit"]
        .map(|format| folder.run(&format!("check --complete --format {format}")).exits(1).out);
    assert_snapshot!(reports.join("\n"));
    folder.run("check --complete --untrusted --rules hearts").exits(1).says("is not over");
    folder.run("explain a.ron --complete").exits(1).says("is not over").says("the log fails");
}
