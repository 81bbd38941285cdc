//! `won by`, in each command that says who wins.

use referee::{Game, Rules};
use serde_json::json;

use crate::support::Folder;

/// Both win if they lay the same number. Whoever lays the higher one scores, which is a distraction.
const TOGETHER: &str = r#"game together plays tricks
players A, B
colours red "R"
numbers 1..4
leader A, then A
winner best p in round.plays by p.number
ends after round when true
remember agree: truth after move assign card.number == round.first.number
remember won: number per player after round add 1 for round.winner
score won[player]
won by if agree then players else []
"#;

const ON_A_TIE: &str = "game tie extends whist
let top = highest p in players: score[p]
won by if score[first_leader] == top then [first_leader] else set of p in players where score[p] == top
";

#[test]
fn players_win_together_and_learn_to() {
    let folder = Folder::with(&[("own.rules", TOGETHER)]);
    for (player, shares) in
        [("random", 0.2..0.3), ("trained", 0.95..1.01), ("search:8", 0.95..1.01)]
    {
        let command = format!("simulate own.rules --player {player} --practice 4000 --count 600");
        let run = folder.run(&format!("{command} --format json")).exits(0).object();
        let wins = ["A", "B"].map(|own| run["players"][own]["wins"]["mean"].as_f64().unwrap());
        assert!(wins[0] == wins[1] && shares.contains(&wins[0]), "{player}: {wins:?}");
    }
    folder.run("simulate own.rules --player random").says("The players win together, in 2");
}

#[test]
fn a_log_a_person_and_the_library_are_told() {
    let log = |cards| format!(r#"Tricks(rules: "own.rules", rounds: ["{cards}"])"#);
    let folder = Folder::with(&[
        ("own.rules", TOGETHER),
        ("a.ron", &log("R2 R2")),
        ("b.ron", &log("R2 R3")),
    ]);
    let logs = folder.run("check a.ron b.ron --format json").exits(0).objects();
    assert_eq!([0, 1].map(|log| &logs[log]["outcome"]["won_by"]), [&json!(["A", "B"]), &json!([])]);
    folder.run("explain b.ron").says("won by: nobody");

    let tried = |card| {
        folder.feed("try own.rules --as B --player random --seed 1", format!("R{card}\n")).out
    };
    let ends = Vec::from_iter((1..=4).map(tried));
    let count = |words| ends.iter().filter(|end| end.contains(words)).count();
    assert_eq!((count("A and B win."), count("Nobody wins.")), (1, 3));

    let rules = Rules::parse("own.rules", TOGETHER).unwrap();
    let mut game = Game::new(&rules).unwrap();
    for _ in 0..2 {
        game.play(rules.parse_move("R1").unwrap()).unwrap();
    }
    assert_eq!(game.outcome().unwrap().won_by.unwrap(), ["A", "B"]);
}

#[test]
fn a_ranking_is_by_wins_and_not_by_the_score() {
    let misere =
        TOGETHER.replace("if agree then players else []", "set of p in players where won[p] == 0");
    let folder = Folder::with(&[("own.rules", &misere)]);
    let command =
        "tournament own.rules --player trained --player random --practice 4000 --count 200";
    let ranking = folder.run(&format!("{command} --format json")).exits(0).objects();
    assert_eq!(
        (&ranking[0]["player"], &ranking[0]["ahead_of"]),
        (&json!("trained"), &json!(["random"]))
    );
    assert_eq!(ranking[0]["score"]["mean"], ranking[0]["wins"]["mean"]);
}

#[test]
fn compare_finds_the_tie_and_proves_what_is_no_change() {
    let same = "game same extends whist
won by set of p in players where all q in players: score[p] >= score[q]";
    let folder = Folder::with(&[("tie.rules", ON_A_TIE), ("same.rules", same)]);
    folder.run("compare tie.rules").exits(1).says("the game is won by");
    folder.run("compare tie.rules --only violations,scores").exits(0);
    folder.run("compare same.rules").exits(0);
    folder.write("plain.rules", "game plain extends \"tie.rules\"\ndrop won by\n");
    folder.run("compare whist plain.rules").exits(0);
}

#[test]
fn in_a_match_it_reads_the_totals() {
    let rules = "game long extends hearts-match\nwon by set of p in players where score[p] >= 100";
    let folder = Folder::with(&[("long.rules", rules)]);
    folder.run("generate long.rules --count 3 --out logs").exits(0);
    for log in folder.run("check logs --format json").exits(0).objects().iter().take(3) {
        let (scores, won_by) =
            (&log["outcome"]["scores"], log["outcome"]["won_by"].as_array().unwrap());
        let high = scores.as_object().unwrap().values().filter(|own| own.as_i64() >= Some(100));
        assert!(!won_by.is_empty() && won_by.len() == high.count(), "{log}");
    }
}

#[test]
fn a_joint_win_is_one_win_for_an_entrant_in_several_seats() {
    let folder =
        Folder::with(&[("all.rules", "game all extends whist\ndeal 1 each\nwon by players")]);
    let command = "tournament all.rules --player random --player trained --practice 100 --count 8";
    let ranking = folder.run(&format!("{command} --format json")).exits(0).objects();
    assert_eq!([0, 1].map(|place| ranking[place]["wins"]["mean"].as_f64()), [Some(1.0); 2]);
}

#[test]
fn saying_what_holds_anyway_changes_no_answer() {
    let with = |parent, beats| {
        format!(
            "game same extends {parent}\nwon by set of p in players where all q in players: score[p] {beats} score[q]"
        )
    };
    let folder = Folder::with(&[
        ("short.rules", "game short extends whist\ndeal 2 each"),
        ("draws.rules", &with("\"short.rules\"", ">=")),
        ("match.rules", &with("hearts-match", "<=")),
    ]);
    let wins = |rules| {
        let run =
            folder.run(&format!("simulate {rules} --player random --count 200 --format json"));
        run.exits(0).object()["players"]["North"]["wins"]["mean"].as_f64().unwrap()
    };
    assert_eq!(wins("draws.rules"), wins("short.rules"));

    // West takes no heart, and is last all the same.
    let log = r#"Tricks(
        rules: "hearts-match", given: {"total": {"West": 8}, "direction": "left"},
        hands: {"North": "C2", "East": "C3", "South": "C4", "West": "C5"}, rounds: [],
    )"#;
    folder.write("late.ron", log);
    folder.run("diff late.ron --rules match.rules").exits(0);
}

#[test]
fn a_sweep_shows_the_wins() {
    let rules = "game goal extends whist\ndeal 1 each\nsetting goal = 0
won by if won[North] + won[South] >= goal then players else []";
    let folder = Folder::with(&[("goal.rules", rules)]);
    folder.run("simulate goal.rules --player random --count 50 --sweep goal=0,2").says("100.0%");
}
