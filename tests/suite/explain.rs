//! `explain`.

use insta::assert_snapshot;

use crate::support::{Folder, files_in};

#[test]
fn every_sample_log_can_be_explained_in_text_and_as_a_page() {
    let folder = Folder::new();
    for log in files_in("replays").into_iter().filter(|file| file.extension().unwrap() == "ron") {
        folder.run(&format!("explain '{}'", log.display())).exits(0).says("the log passes");
        folder.run(&format!("explain '{}' --html page.html --force", log.display())).exits(0);
        assert!(folder.read("page.html").contains("<section class=\"step"));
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
