//! `compare` and `find` on real games, and what `test` learns from them.

use insta::assert_snapshot;
use serde_json::json;

use crate::support::{Folder, files_in, shipped};

#[track_caller]
fn shortest(folder: &Folder, question: &str, moves: usize) {
    let answer = folder.run(&format!("{question} --format json")).exits(1).object();
    let right =
        json!({"result": "found", "moves": moves, "shortest": true, "ruled_out": moves - 1});
    assert_eq!(answer, right, "{question}");
}

#[track_caller]
fn none_of_any_length(folder: &Folder, question: &str) {
    let answer = folder.run(&format!("{question} --format json")).exits(0).object();
    assert_eq!((&answer["result"], &answer["ruled_out"]), (&json!("none"), &json!(null)));
}

#[test]
fn the_shortest_differences_are_the_known_ones() {
    let folder = Folder::faults();
    shortest(&folder, "compare paradoks-no-trump", 5);
    shortest(&folder, "compare paradoks-forgiving", 11);
    shortest(&folder, "compare nines.rules", 6);
    shortest(&folder, "compare mini-tetris-clear-first", 3);
    shortest(&folder, "compare paradoks --set trump=blue", 5);
    shortest(&folder, "compare paradoks-forgiving nines.rules", 6);
}

#[test]
fn rules_that_take_long_to_break_and_rules_that_nothing_breaks() {
    let folder = Folder::with(&[("asked.rules", &shipped("benches/speed/asked.rules"))]);
    shortest(&folder, "find seven-rounds --rules asked.rules", 35);
    none_of_any_length(&folder, "find barred-from-all --rules asked.rules");
    for game in ["hearts", "bridge"] {
        let rule = "rule ones when card.number == 1 say \"\" then allow";
        folder.write("ones.rules", format!("game ones extends {game} {rule}"));
        none_of_any_length(&folder, "find ones --rules ones.rules");
    }
}

#[test]
fn a_tidy_up_is_proved_to_change_nothing() {
    let folder = Folder::with(&[("tidy.rules", &shipped("benches/speed/tidy.rules"))]);
    none_of_any_length(&folder, "compare tidy.rules");
    for game in ["paradoks", "mini-tetris", "bridge", "euchre"] {
        let text = folder.run(&format!("rules {game}")).out;
        folder.write("copy.rules", text.replacen(&format!("game {game} "), "game copy ", 1));
        none_of_any_length(&folder, &format!("compare {game} copy.rules"));
    }
}

#[test]
fn a_legal_game_of_paradoks_gets_stuck() {
    let folder = Folder::new();
    let answer = folder.run("find --stuck --legal --out stuck.ron --format json").exits(1).object();
    assert_eq!(answer["moves"], 15);
    folder.run("check stuck.ron").exits(0);
}

#[test]
fn a_game_is_shown_with_the_lines_of_both_rules() {
    let folder = Folder::faults();
    let questions = [
        "compare nines.rules",
        "compare paradoks-no-trump",
        "compare mini-tetris-clear-first",
        "find --error --rules hidden-crash.rules",
    ];
    assert_snapshot!(questions.map(|question| folder.run(question).exits(1).out).join("\n"));
}

#[test]
fn an_answer_says_just_what_was_proved() {
    let folder = Folder::faults();
    let bounded = folder.run("compare paradoks-forgiving --moves 10").exits(0);
    bounded.says("in up to 10 moves. That is proved");
    folder.run("find too-high --rules never.rules").exits(0).says("whatever its length");
    folder.run("compare paradoks-strict --only scores").exits(0);
    let late = folder.run("compare paradoks-forgiving --timeout 0 --format json").exits(2);
    assert_eq!(late.object()["result"], "undecided");
}

#[test]
fn a_game_that_is_saved_shows_the_same_to_diff() {
    let folder = Folder::faults();
    folder.run("compare nines.rules --out game.ron").exits(1);
    folder.run("diff game.ron --rules nines.rules").exits(1).says("the games part at move 6");
    folder.run("compare nines.rules --out game.ron").exits(2).says("already exists");
    folder.run("compare paradoks-forgiving nines.rules --out siblings.ron").exits(1);
    folder.run("diff siblings.ron --rules nines.rules").exits(1).says("the games part at move 6");
}

#[test]
#[ignore = "slow"]
fn an_example_passes_when_it_is_pasted() {
    for file in files_in("rules") {
        let (game, text) = (file.file_stem().unwrap(), std::fs::read_to_string(&file).unwrap());
        let Some(rule) = text.lines().filter_map(|line| line.strip_prefix("rule ")).next_back()
        else {
            continue;
        };
        let rule = rule.split(' ').next().unwrap();
        let folder = Folder::with(&[("x.rules", &format!("game x extends {}\n", game.display()))]);
        folder.shell(&format!("referee find {rule} --rules x.rules --example >> x.rules")).exits(1);
        assert!(folder.read("x.rules").contains(rule));
        folder.run("test x.rules").exits(0).says("1 example passed");
    }
}

#[test]
fn test_says_which_rules_can_never_apply() {
    assert_snapshot!(Folder::faults().run("test never.rules").exits(0).out);
}

#[test]
fn what_cannot_be_asked_is_refused() {
    let folder = Folder::new();
    folder.run("compare paradoks").exits(2).says("nothing to compare");
    folder.run("compare paradoks whist").exits(2).says("cannot be compared");
    folder.run("compare paradoks mini-tetris").exits(2).says("cannot be compared");
    folder.run("find bared-colour").exits(2).says("barred-colour");
}

#[test]
fn an_overflow_in_a_fact_that_no_rule_reads_is_a_difference() {
    let grows = "if figure == \"2\" and position == 0 and rotation == 3 then x * 100000 else 1";
    let rules = format!(
        "game x extends mini-tetris override line_limit = 9 remember x: number = 1 after move assign {grows}"
    );
    let folder = Folder::with(&[
        ("x.rules", &rules),
        ("y.rules", "game y extends mini-tetris override line_limit = 9"),
    ]);
    shortest(&folder, "compare y.rules x.rules --timeout 60", 4);
}

#[test]
#[ignore = "slow"]
fn the_start_sees_a_call_that_is_never_made() {
    let rules = "game x extends bridge rule silent at start when calls_known say \"\" then stop";
    let folder = Folder::with(&[("x.rules", rules)]);
    shortest(&folder, "find silent --rules x.rules", 1);
    folder.run("compare x.rules").exits(1).says("in 1 move");
}

#[test]
fn a_given_that_is_set_on_one_side_is_stated_for_the_other() {
    shortest(&Folder::new(), "compare whist --set trump=hearts", 4);
}

#[test]
fn a_changed_leader_is_named_before_what_follows_from_it() {
    let rules = "game l extends paradoks\noverride leader Igor, then round.winner";
    let run = Folder::with(&[("l.rules", rules)]).run("compare l.rules").exits(1);
    let first = run.out.lines().find(|line| line.contains('×')).unwrap();
    assert_eq!(first, "  × it is Sonja's turn in paradoks, and Igor's in l");
    run.says("override leader Igor");
}
