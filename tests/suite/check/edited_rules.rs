//! An edit to a rule file changes the report, with no rebuild.

use crate::support::{BARRED, Folder, Run};

fn check_edited(game: &str, (old, new): (&str, &str), log: &str) -> Run {
    let (folder, file) = (Folder::with(&[("logs/game.ron", log)]), format!("rules/{game}.rules"));
    folder.run(&format!("rules {game} --copy {file}")).exits(0);
    assert!(folder.read(&file).contains(old));
    folder.write(&file, folder.read(&file).replace(old, new));
    folder.run("check logs").says(&format!("rules: {file}"))
}

#[test]
fn renaming_a_player() {
    check_edited("paradoks", ("Viktor", "Zoë"), BARRED)
        .exits(1)
        .says("Zoë plays yellow")
        .says("Zoë did not follow");
}

#[test]
fn renaming_a_rule() {
    check_edited("paradoks", ("barred-colour", "no-regrets"), BARRED)
        .exits(1)
        .says("no-regrets: Viktor");
}

#[test]
fn changing_the_trump() {
    check_edited("paradoks", ("colour? = red", "colour? = green"), BARRED).exits(0);
}

#[test]
fn changing_the_width() {
    let log = "Well(moves: [(1, 1, 0)])";
    check_edited("mini-tetris", ("1..64 = 3", "1..64 = 3"), log).exits(1);
    check_edited("mini-tetris", ("1..64 = 3", "1..64 = 4"), log).exits(0);
}

#[test]
fn changing_a_picture() {
    check_edited("mini-tetris", ("    ###\n", "    ####\n"), "Well(moves: [(1, 0, 0)])")
        .exits(1)
        .says("|@@@|@");
}

#[test]
fn adding_a_rule_with_a_remembered_fact() {
    let added = "numbers 1..9
        remember used: set of number per player
            after move add card.number because \"{player} used a {card.number} here\"
        rule same-number when card.number in used[player] say \"another {card.number}\" then allow";
    let log = r#"Tricks(rounds: ["Y9 Y1 Y2 Y3 Y4", "P9 P5 P6 P7 P8"])"#;
    check_edited("paradoks", ("numbers 1..9", added), log)
        .exits(1)
        .says("same-number: another 9")
        .says("Sonja used a 9 here");
}

#[test]
fn a_copy_never_overwrites_unasked() {
    let folder = Folder::with(&[("mine.rules", "precious")]);
    folder.run("rules hearts --copy mine.rules").exits(2).says("already exists");
    assert_eq!(folder.read("mine.rules"), "precious");
    folder.run("rules hearts --copy mine.rules --force").exits(0);
    assert_eq!(folder.read("mine.rules"), crate::support::shipped("rules/games/hearts.rules"));
}
