//! Wells in which the player sees the next figures, or may hold one.

use referee::{Game, Player, Rules};
use serde_json::json;

use crate::support::Folder;

fn log(rules: &str, moves: &str) -> String {
    format!("Well(rules: {rules:?}, moves: {:?})", Vec::from_iter(moves.split(", ")))
}

fn variant(changes: &str) -> Folder {
    Folder::with(&[("own.rules", &format!("game own extends mini-tetris-hold\n{changes}"))])
}

#[test]
fn a_wrong_hold_is_reported_with_its_cause_and_the_held_figure() {
    let folder =
        Folder::with(&[("a.ron", &log("mini-tetris-hold", "hold 3, 1 0 0, hold 2, hold 3"))]);
    folder.run("check a.ron").exits(1).says("in the hold: figure 2");
    let found = &folder.run("check a.ron --format json").objects()[0]["violations"][0];
    assert_eq!(
        [&found["rule"], &found["call"], &found["move"], &found["causes"][0]["call"]],
        [&json!("hold-twice"), &json!(3), &json!(null), &json!(2)]
    );
    folder.run("explain a.ron").says("! call 3, hold-twice");
}

#[test]
fn mistakes_have_a_place_and_a_way_out() {
    let folder = Folder::with(&[
        ("none.ron", &log("mini-tetris", "hold 3")),
        ("unknown.ron", &log("mini-tetris-hold", "hold 7")),
        ("many.rules", "game many extends mini-tetris\npreview 17"),
        ("other.rules", "game other extends mini-tetris\noffer swap"),
        ("when.rules", "game maybe extends mini-tetris\noffer hold when true"),
    ]);
    for (command, words) in [
        ("check none.ron", "`mini-tetris` has no hold"),
        ("check unknown.ron", "`7` is not a figure"),
        ("test many.rules", "0 to 16 previews, not 17"),
        ("test other.rules", "a well can offer only `hold`"),
        ("test when.rules", "takes no condition"),
        ("solve mini-tetris-hold --emit-cpp own.cpp", "no format for a hold"),
        ("solve mini-tetris-preview --emit-cpp own.cpp", "no format for previews"),
    ] {
        folder.run(command).exits(2).says(words);
    }
    assert!(Player::new(&Rules::built_in("mini-tetris-hold").unwrap()).is_err());
}

#[test]
fn a_variant_changes_the_rules_of_the_hold() {
    let verdict = |changes, moves| {
        let folder = variant(changes);
        folder.write("a.ron", log("own.rules", moves));
        folder.run("check a.ron --format json").objects().remove(0)
    };
    assert_eq!(verdict("drop rule hold-twice", "hold 3, hold 1, 3 0 0")["status"], "passed");
    assert_eq!(verdict("score -5 * calls", "hold 3, 1 0 0, hold 2")["outcome"]["score"], -10);
    let no_bars = r#"rule no-bars before hold when figure == "1" say "" then stop"#;
    assert_eq!(verdict(no_bars, "hold 1")["violations"][0]["rule"], "no-bars");
    assert_eq!(verdict("drop offer hold", "hold 1")["status"], "error");
}

#[test]
fn nobody_lasts_by_holding_for_ever() {
    let folder = variant("drop rule hold-twice\noverride width = 4\noverride line_limit = 2");
    let solved = folder.run("solve own.rules --format json").exits(0).object();
    assert_eq!(solved["forever"], false);
    folder.run("generate own.rules --count 20 --out logs").exits(0);
    folder.run("check logs").exits(0);
}

#[test]
fn a_promise_that_cannot_be_kept_is_refused() {
    let by_drops = r#"remember last: figure? after move assign figure
promise rule repeat when figure == last say "" then allow"#;
    variant(by_drops).run("simulate own.rules").exits(2).says("a hold changes the order");
    let by_the_well = r#"override previews = 1
promise rule kind on arrival when well.lines > 2 and figure == "3" say "" then allow"#;
    variant(by_the_well).run("solve own.rules").exits(2).says("a figure is shown before");
}

#[test]
fn the_library_holds() {
    let rules = Rules::built_in("mini-tetris-hold").unwrap();
    let mut game = Game::new(&rules).unwrap();
    for made in ["hold 3", "1 0 0", "hold 2"] {
        game.play(rules.parse_move(made).unwrap()).unwrap();
    }
    let legal = game.legal_moves();
    assert_eq!(legal.len(), 8);
    assert!(legal.contains(&rules.parse_move("3 0 0").unwrap()));
}

#[test]
fn a_person_sees_the_figures_that_then_come() {
    let run = Folder::with(&[]).feed("try tetrominoes-bag --seed 2", "hold\n0 0\nhold\nquit\n");
    let after = |words| Vec::from_iter(run.out.lines().filter_map(|line| line.strip_prefix(words)));
    let first_letters = |lines: Vec<&str>| String::from_iter(lines.iter().map(|line| &line[..1]));
    let (come, next) = (first_letters(after("Figure ")), after("Next: ")[0].replace(", ", ""));
    assert_eq!(next.len(), 5);
    assert_eq!(come, format!("{first}{}{first}", &next[..2], first = &come[..1]));
}

#[test]
fn a_bot_is_told_what_is_next_and_what_is_held() {
    let bot = r#"import json, sys
for line in sys.stdin:
    turn = json.loads(line)
    if turn["type"] == "turn":
        with open("turns", "a") as turns:
            turns.write(line)
        print(json.dumps({"move": turn["legal"][-1]}), flush=True)
"#;
    let folder = Folder::with(&[("bot.py", bot)]);
    folder
        .run("tournament tetrominoes-bag --player 'python3 bot.py' --player random --count 1 --length 3")
        .exits(0);
    let turns = folder.read("turns");
    let turns: Vec<serde_json::Value> =
        turns.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(turns[0]["held"], json!(null));
    assert_eq!(turns[1]["held"], turns[0]["figure"]);
    assert_eq!(turns[1]["figure"], turns[0]["next"][0]);
    assert_eq!(turns[3]["figure"], turns[0]["figure"]);
}

#[test]
fn the_player_lasts_longer_with_a_preview_than_solve_can_see() {
    let length = |previews| {
        let command = format!(
            "simulate tetrominoes-bag --set width=4 --set line_limit=6 --set previews={previews} --count 30 --format json"
        );
        Folder::with(&[]).run(&command).exits(0).object()["moves"]["mean"].as_f64().unwrap()
    };
    assert!(length(3) > 1.2 * length(0));
}

#[test]
fn proofs_make_holds() {
    let folder = variant("override holds_in_a_row = 2");
    folder.run("find wrong-figure --rules mini-tetris-hold").exits(1).says("No shorter one does");
    folder.run("compare own.rules").exits(1).says("hold-twice");
    folder.run("compare mini-tetris mini-tetris-preview").exits(0);
}
