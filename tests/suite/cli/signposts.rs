//! Someone who picks the wrong command is told the right one.

use crate::support::{Folder, LEGAL};

fn folder() -> Folder {
    Folder::with(&[
        ("logs/a.ron", LEGAL),
        ("my logs/a.ron", LEGAL),
        ("games/mine.rules", "game mine extends paradoks"),
    ])
}

#[test]
fn a_command_that_sounds_alike_names_the_right_one() {
    let folder = folder();
    for (typed, meant) in [
        ("validate logs", "check logs"),
        ("validate 'my logs'", "check 'my logs'"),
        ("judge logs", "check logs"),
        ("checker logs", "check logs"),
        ("grade logs", "check logs"),
        ("test logs", "check logs"),
        ("explain logs", "check logs"),
        ("replay logs/a.ron", "check logs/a.ron"),
        ("logs", "check logs"),
        ("compare logs", "diff logs --rules VARIANT"),
        ("diff games/mine.rules", "compare games/mine.rules"),
        ("diff paradoks paradoks-strict", "compare paradoks paradoks-strict"),
        ("check games", "test games"),
        ("validate paradoks", "test paradoks"),
        ("play hearts", "try hearts"),
        ("play games/mine.rules", "try games/mine.rules"),
    ] {
        let said = folder.run(typed).err;
        assert!(said.ends_with(&format!("run `referee {meant}`\n")), "{typed}: {said}");
    }
}

#[test]
fn a_file_of_another_kind_is_named_once() {
    let folder = folder();
    for (typed, meant) in [("validate logs/a.ron", "check"), ("check games/mine.rules", "test")] {
        let run = folder.run(typed).exits(2);
        assert_eq!(
            (run.out + &run.err).matches(&format!("`referee {meant}")).count(),
            1,
            "{typed}"
        );
    }
}

#[test]
fn the_right_command_gets_no_tip_with_its_error() {
    let folder = folder();
    folder.write("logs/bad.ron", "Tricks(");
    folder.write("logs/bad.rules", "game");
    for typed in
        ["check logs", "test logs", "diff logs", "explain no.ron", "simulate hearts --count 0"]
    {
        let said = folder.run(typed).exits(2).err;
        assert!(!said.contains("tip: to"), "{typed}: {said}");
    }
}

#[test]
fn every_command_that_writes_a_file_takes_out() {
    let folder = Folder::new();
    folder.run("rules whist --out a.rules").exits(0);
    folder.run("solve --set line_limit=3 --out b.ron").exits(0);
    folder.run("grade --rules paradoks --count 1 --out c.in -- echo 0").exits(1);
    assert!(["a.rules", "b.ron", "c.in"].iter().all(|file| folder.path(file).exists()));
}

#[test]
fn a_guessed_word_is_answered_with_the_right_one() {
    let folder = folder();
    folder.run("simulate --games 9").exits(2).says("referee calls that `--count`");
    folder.run("check logs --json").exits(2).says("referee calls that `--format json`");
    folder.run("balance hearts").exits(2).says("referee calls that `simulate`");
    folder.run("rules tetris").exits(2).says("did you mean `mini-tetris`?");
}
