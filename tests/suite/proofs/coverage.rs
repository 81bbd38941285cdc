//! `none` covers all that a rule file can change, and anything less is `undecided`.

use serde_json::{Value, json};

use crate::support::{Folder, project};

fn faults() -> Folder {
    Folder::copy_of(&project("tests/faults/proofs"))
}

#[track_caller]
fn found(folder: &Folder, question: &str) -> Value {
    folder.run(&format!("{question} --format json")).exits(1).object()["moves"].clone()
}

#[track_caller]
fn proved(folder: &Folder, question: &str) {
    let answer = folder.run(&format!("{question} --format json")).exits(0).object();
    assert_eq!((&answer["result"], &answer["ruled_out"]), (&json!("none"), &json!(null)));
}

#[track_caller]
fn undecided(folder: &Folder, question: &str, reason: &str) {
    folder.run(question).exits(2).says("undecided:").says(reason);
    let answer = folder.run(&format!("{question} --format json")).exits(2).object();
    assert_eq!(answer["result"], "undecided");
    assert!(answer["reason"].as_str().unwrap().contains(reason), "{answer}");
}

#[test]
fn a_new_given_may_have_any_value() {
    let folder = faults();
    folder.run("compare doubled.rules").exits(1).says("in 4 moves").says("It gives `doubled`");
    folder.run("compare kept.rules").exits(1).says("in 1 move").says("It gives `led`");
    proved(&folder, "compare doubled.rules --only violations,winners");
}

#[test]
fn a_given_that_nothing_reads_may_be_added_but_not_dropped() {
    let folder = Folder::with(&[("a.rules", "game a extends whist given note: number = 0")]);
    proved(&folder, "compare whist a.rules");
    folder.run("compare a.rules whist").exits(1).says("has no given called `note`");
}

#[test]
fn who_wins_the_game_counts_in_compare_and_in_diff() {
    let folder = faults();
    assert_eq!(found(&folder, "compare highest.rules --only winners --out game.ron"), 4);
    folder.run("diff game.ron --rules highest.rules").exits(1).says("the game is won by");
    let won_by =
        &folder.run("diff game.ron --rules highest.rules --format json").object()["won_by"];
    assert_eq!(["before", "after"].map(|side| won_by[side].as_array().unwrap().len()), [3, 1]);
    proved(&folder, "compare highest.rules --only violations,scores");
    folder.run("diff game.ron --rules highest.rules --only violations,scores").exits(0);

    folder.write("least.rules", "game least extends paradoks lowest score wins");
    assert_eq!(found(&folder, "compare least.rules --no-random-play"), 5);
    folder.write("well.rules", "game well extends mini-tetris-garbage lowest score wins");
    undecided(&folder, "compare well.rules", "the two sides decide in different ways who wins");
}

#[test]
fn matches_that_go_on_or_end_differently_are_found() {
    let folder = faults();
    let ends = "compare hearts-match --set target=50";
    folder.run(ends).exits(1).says("comes after the match has ended");
    undecided(&folder, &format!("{ends} --moves 10"), "the matches go on and end alike");

    let dealing = |next: &str| {
        format!("game m extends whist match each later deal first_leader = {next} until deal == 2")
    };
    folder.write("left.rules", dealing("next(first_leader)"));
    folder.write("same.rules", dealing("first_leader"));
    for other in ["same.rules", "base.rules", "whist"] {
        folder.run(&format!("compare left.rules {other}")).exits(1).says("this match tells");
    }
}

#[test]
fn matches_that_go_on_and_end_alike_are_proved_the_same() {
    let tidy = "game tidy extends hearts-match
        override match
            each deal direction = if deal % 4 == 0 then hold
                else if deal % 4 == 3 then across else if deal % 4 == 2 then right else left
            until not all p in players: total[p] < target";
    proved(&Folder::with(&[("tidy.rules", tidy)]), "compare tidy.rules");
}

#[test]
fn find_looks_between_the_deals_and_past_the_first() {
    let folder = faults();
    proved(&folder, "find --error base.rules");
    folder.write("x.rules", "game x extends whist match until 1 / (2 - deal) == 0");
    folder.run("find --error x.rules").exits(1).says("this match");

    let rules = "game y extends whist
        rule east at start when first_leader == East say \"\" then allow
        match each later deal first_leader = next(first_leader) until deal == 2\n";
    folder.write("y.rules", rules);
    folder
        .shell("referee find east y.rules --set first_leader=North --example >> y.rules")
        .exits(1);
    folder.run("test y.rules").exits(0).says("1 example passed");
}

#[test]
fn without_a_bound_games_of_any_length_count() {
    let question = "compare paradoks --set max_rounds=11";
    assert_eq!(found(&faults(), question), 51);
    faults().run(&format!("{question} --moves 50")).exits(0).says("in up to 50 moves");
}

#[test]
fn a_game_may_go_on_after_a_broken_promise() {
    let folder = faults();
    assert_eq!(found(&folder, "find after-nine promised.rules"), 3);
    folder.run("find after-nine promised.rules --legal --moves 8").exits(0);
}

#[test]
fn a_log_may_draw_its_own_stack() {
    let folder = faults();
    assert_eq!(found(&folder, "find tall tall.rules"), 0);
    assert!(!folder.run("test tall.rules").says("stack: #.. #.. #..").out.contains("never"));
    let own = folder.run("find tall tall.rules --dealt --moves 3").exits(0);
    own.says("from the rule file's stack");

    let rule = "rule odd at start when well.lines == 1000 say \"\" then stop";
    folder.write("odd.rules", format!("game odd extends mini-tetris-garbage {rule}"));
    undecided(&folder, "find odd odd.rules --moves 1", "a log may draw any stack");

    let rule = "rule bare at start when well.lines == 0 say \"\" then stop";
    folder.write("bare.rules", format!("game bare extends mini-tetris-garbage {rule}\n"));
    folder.shell("referee find bare bare.rules --example >> bare.rules").exits(1);
    folder.run("test bare.rules").exits(0).says("1 example passed");
}

#[test]
fn a_card_that_is_set_aside_is_in_no_hand() {
    let game = "game up extends whist given upcard: card override hands required
        rule held when upcard in hand say \"\" then allow";
    let aside = format!("{game} deal 1 each, 1 to upcard");
    let folder = Folder::with(&[("free.rules", game), ("aside.rules", &aside)]);
    assert_eq!(found(&folder, "find held free.rules"), 1);
    folder.run("find held aside.rules --moves 3").exits(0);
    assert_eq!(found(&folder, "compare free.rules aside.rules --no-random-play"), 0);
}

#[test]
fn a_score_on_one_side_is_one_difference() {
    let folder = faults();
    let answer = folder.run("compare scored.rules").exits(1).says("`--only violations,winners`");
    assert_eq!(answer.out.matches('×').count(), 1);
    proved(&folder, "compare scored.rules --only violations,winners");
}

#[test]
fn all_the_players_that_differ_are_named() {
    let refusal = faults().run("compare four.rules").exits(2);
    refusal.says("`Igor`, `Lea`, `Marino`, `Viktor`, `Ana`, `Bo` and `Cy`");
}

/// All that `check` says of a log, but for its places.
fn verdict(folder: &Folder, arguments: &str) -> Value {
    let report = folder.run(&format!("check {arguments} --format json")).objects().remove(0);
    let broken = report["violations"].as_array().into_iter().flatten();
    let broken: Vec<_> = broken.map(|own| json!([own["rule"], own["deal"], own["move"]])).collect();
    json!([report["passed"], broken, report["outcome"]])
}

#[test]
fn check_judges_a_game_that_was_found_as_the_question_did() {
    let turns = "game turns extends whist
        rule east at start when first_leader == East say \"\" then allow
        match each later deal first_leader = next(first_leader) until deal == 2";
    // The question, and then the rules of the side that reads its game.
    let cases = [
        ("find revoke whist --set trump=hearts", "whist --set trump=hearts"),
        ("find not-held hearts-match --set direction=left", "hearts-match --set direction=left"),
        ("find east turns.rules --set first_leader=North", "turns.rules --set first_leader=North"),
        ("find empty empty.rules --set trump=none", "empty.rules --set trump=none"),
        ("find line-limit tall.rules --set line_limit=2", "tall.rules --set line_limit=2"),
        ("compare doubled.rules", "doubled.rules"),
        ("compare hearts-match --set target=50", "hearts-match"),
        ("compare whist doubled.rules --set whist.trump=hearts", "doubled.rules"),
        (
            "compare whist doubled.rules --set whist.trump=hearts --set doubled.first_leader=East",
            "whist --set trump=hearts",
        ),
    ];
    for (question, rules) in cases {
        let folder = faults();
        folder.write("turns.rules", turns);
        let printed = folder.run(question).exits(1).out;
        folder.write("printed.ron", &printed[..printed.find("\n)\n").unwrap() + 2]);
        folder.run(&format!("{question} --out saved.ron")).exits(1);
        let saved = verdict(&folder, "saved.ron");
        assert_eq!(saved, verdict(&folder, &format!("printed.ron --rules {rules}")), "{question}");
        assert!(saved[2].is_object(), "{question} gives {saved}");
        if let Some(rule) = question.strip_prefix("find ").and_then(|rest| rest.split(' ').next()) {
            assert!(saved[1].as_array().unwrap().iter().any(|own| own[0] == rule), "{question}");
        }
    }
}
