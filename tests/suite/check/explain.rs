//! `explain`.

use insta::assert_snapshot;
use serde_json::json;

use crate::support::{BARRED, Folder, files_in};

#[test]
fn every_sample_log_can_be_explained_in_text_and_as_a_page() {
    let folder = Folder::new();
    for log in files_in("replays").into_iter().filter(|file| file.extension().unwrap() == "ron") {
        folder.run(&format!("explain '{}'", log.display())).exits(0).says("the log passes");
        folder.run(&format!("explain '{}' --html page.html --force", log.display())).exits(0);
        assert!(folder.read("page.html").contains("\"frames\":[{"));
    }
}

#[test]
fn rounds_and_wells() {
    let logs = [
        "hearts/points",
        "paradoks/incomplete-round",
        "tetrominoes/outside-well",
        "mini-tetris/line-limit",
    ];
    let folder = Folder::checkout();
    assert_snapshot!(
        logs.map(|log| folder.run(&format!("explain replays/{log}.ron")).out).join("\n")
    );
}

#[test]
fn wells_wrap_and_a_range_picks_some() {
    let folder =
        Folder::with(&[("long.ron", &format!("Well(moves: [{}])", "(1, 0, 0),".repeat(40)))]);
    let all = folder.run("explain long.ron").exits(0).says("move 40").out;
    assert!(all.lines().all(|line| line.chars().count() <= 80));
    assert!(folder.run("explain long.ron --range 12..13").out.contains("\nmove 12  move 13\n"));
    folder.run("explain long.ron --range 41..").exits(2).says("which has 40 moves");
    folder.run("explain long.ron --range 3..2").exits(2);
}

#[test]
fn cards_have_their_colours() {
    let run = Folder::checkout().run("explain replays/paradoks/example-3.ron --color always");
    assert!(run.out.contains("\x1b[33mY4") && run.out.contains("\x1b[34mP9"));
}

#[test]
fn a_value_that_changes_twice_in_a_round_shows_where_it_ends_up() {
    let rules = "game x extends paradoks remember _top: card? after move assign card";
    let folder = Folder::with(&[("x.rules", rules), ("x.ron", crate::support::LEGAL)]);
    assert!(
        folder.run("explain x.ron --rules x.rules").exits(0).out.contains("+ _top becomes Z3\n")
    );
}

#[test]
fn a_violation_says_what_was_legal() {
    let folder = Folder::checkout();
    for (log, words) in [
        ("bridge/revoke", "could play: H4, H8, HJ"),
        ("paradoks/barred-colour", "could play: any red, blue or green but C2, Z2, Z3, Z4, Z7"),
        ("bridge/insufficient-bid", "could call: pass, 2C to 7NT"),
        ("mini-tetris/line-limit", "could play: rotation 1 or 3 at 1 or 2"),
    ] {
        folder.run(&format!("check replays/{log}.ron --ignore-expect")).exits(1).says(words);
        folder.run(&format!("explain replays/{log}.ron --ignore-expect")).exits(1).says(words);
    }
    folder
        .feed("check - --set line_limit=1", "Well(moves: [(3, 0, 0)])")
        .exits(1)
        .says("no legal move");
    let all = folder.run("explain replays/paradoks/barred-colour.ron --legal").exits(0);
    assert_eq!(all.says("? move 1, could play: any card").out.matches("could play").count(), 10);
}

#[test]
fn json_has_each_step() {
    let steps = Folder::new().feed("explain - --format json", BARRED).exits(1).objects();
    assert_eq!(steps.len(), 12);
    let ninth = ["move", "player", "made", "stands"].map(|field| steps[9][field].clone());
    assert_eq!(ninth, [json!(9), json!("Viktor"), json!("Y2"), json!(false)]);
    assert_eq!(steps[9]["legal"].as_array().unwrap().len(), 22);
    assert_eq!(steps[9]["violations"][0]["rule"], "barred-colour");
    let barred = json!({"fact": "barred", "keys": ["Viktor"], "old": [], "new": ["yellow"]});
    assert_eq!(steps[2]["remembered"][1], barred);
    assert_eq!((&steps[5]["winner"], &steps[11]["passed"]), (&json!("Lea"), &json!(false)));

    let json =
        |log| Folder::checkout().run(&format!("explain replays/{log} --format json")).objects();
    let [drop] = json("mini-tetris/example.ron --range 2").try_into().unwrap();
    assert_eq!((&drop["well"], &drop["lines"]), (&json!(["#..", "#.#"]), &json!(1)));
    let deal = json("bridge/revoke.ron");
    assert_eq!(deal[0]["hands"]["West"].as_array().unwrap().len(), 13);
    assert_eq!((&deal[1]["phase"], &deal[1]["call"]), (&json!("auction"), &json!(1)));
}

#[test]
fn a_page_of_the_most_moves_is_under_a_megabyte() {
    let folder = Folder::with(&[
        ("well.rules", "game long extends mini-tetris override max_figures = 9999"),
        ("cards.rules", "game long extends paradoks drop rule leader-paradox"),
        ("cards.ron", &format!("Tricks(rounds: [{}])", "\"Y1 Y2 Y3 Y4 Y5\",".repeat(1001))),
        ("well.ron", &format!("Well(moves: [{}])", "(3, 0, 0), (3, 1, 2),".repeat(2500))),
    ]);
    for (name, range) in [("well", "1.."), ("cards", "..1000")] {
        folder.run(&format!(
            "explain {name}.ron --rules {name}.rules --range {range} --html {name}.html"
        ));
        assert!(
            (100_000..1_000_000).contains(&folder.read(&format!("{name}.html")).len()),
            "{name}"
        );
    }
    folder
        .run("explain cards.ron --rules cards.rules --html x.html")
        .exits(2)
        .says("at most 5000 moves");
    folder.run("check cards.ron --rules cards.rules --html part.html").exits(1);
    assert!(folder.read("part.html").contains("rounds 1 to 52 of 1001"));
}
