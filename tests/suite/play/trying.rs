//! `try`, with its input piped.

use insta::assert_snapshot;

use crate::support::Folder;

/// Gives each of some lines in turn, over and over, so that one of them is legal at every turn.
fn cycling(lines: &[String], times: usize) -> String {
    (lines.join("\n") + "\n").repeat(times)
}

fn deck() -> Vec<String> {
    "SHDC"
        .chars()
        .flat_map(|colour| "JQKTA".chars().map(move |number| format!("{colour}{number}")))
        .collect()
}

#[test]
fn a_whole_deal_ends_with_its_result_and_is_saved() {
    let folder = Folder::new();
    let run = folder
        .feed("try schnapsen --practice 64 --seed 3 --out game.ron", cycling(&deck(), 10))
        .exits(0);
    assert!(run.out.lines().all(|line| line.chars().count() <= 80), "{}", run.out);
    let report = &folder.run("check game.ron --complete --format json").exits(0).objects()[0];
    let scores = &report["outcome"]["scores"];
    run.says(&format!(
        "The game is over. Scores: North {}, South {}.",
        scores["North"], scores["South"]
    ));
}

#[test]
fn a_report_shows_no_card_that_the_seat_has_not_seen() {
    let folder = Folder::new();
    folder
        .feed("try hearts-passing --practice 64 --seed 1 --set direction=left --as East --out deal.ron", "quit\n")
        .exits(0);
    let log = folder.read("deal.ron");
    let is_own =
        |card: &str| log.lines().any(|line| line.contains("\"East\": [") && line.contains(card));
    let foreign =
        ["SA", "SK", "HA", "HK", "DA", "DK"].into_iter().find(|card| !is_own(card)).unwrap();

    let run = folder.feed(
        "try hearts-passing --practice 64 --seed 1 --set direction=left --as East",
        format!("give {foreign}\n"),
    );
    let run = run.exits(0).says("not-held").says("taken back").says("North calls give (in secret)");
    let is_a_card = |word: &&str| word.len() == 2 && log.contains(&format!("\"{word}\""));
    let mut named = run.out.split(|c: char| !c.is_alphanumeric()).filter(is_a_card);
    assert_eq!(named.find(|&card| card != foreign && !is_own(card)), None, "{}", run.out);
}

#[test]
fn undo_goes_back_to_the_same_turn() {
    let folder = Folder::new();
    let run = folder.feed(
        "try mini-tetris --seed 2 --out game.ron",
        "undo\n0 0\n0 9\nhint\n1\n0 0\nundo\nquit\n",
    );
    assert_snapshot!(run.exits(0).out);
    assert_eq!(folder.read("game.ron").matches("figure:").count(), 1);
}

#[test]
fn a_well_ends_when_a_figure_has_no_move() {
    let run = Folder::new().feed(
        "try mini-tetris --seed 2",
        cycling(&["0 1".into(), "0 0".into(), "1 0".into(), "2 1".into(), "1 1".into()], 200),
    );
    run.exits(0)
        .says("has no legal move")
        .says("The game is over: you placed")
        .says("`--out FILE`");
}

#[test]
fn wrong_turnings_are_put_right() {
    let folder = Folder::new();
    folder.run("try hearts --as Nroth").exits(2).says("did you mean `North`?");
    folder.run("play --rules hearts").exits(2).says("`referee try`");
}

#[test]
fn no_player_is_named_for_the_seat_of_the_person() {
    let folder = Folder::new();
    folder
        .run("try schnapsen --practice 64 --player North=random")
        .exits(2)
        .says("`North` is your seat");
    folder
        .run("try schnapsen --practice 64 --as South --player South=random")
        .exits(2)
        .says("is your seat");
    folder.run("try schnapsen --practice 64 --as South --player North=random").exits(0);
    folder.run("try mini-tetris --player search").exits(2).says("that is you");
}

#[test]
fn a_person_is_told_what_to_pass_to_whom_and_what_comes_back() {
    let run = Folder::new()
        .feed("try hearts-passing --player random --seed 5", "S5\nS9\nH4\nquit\n")
        .says("Each player passes three cards, in the `direction` (across) of this deal.")
        .says("North gave S5 to South.")
        .says("You get ");
    assert_eq!(run.out.matches(" gave ").count(), 3);
}
