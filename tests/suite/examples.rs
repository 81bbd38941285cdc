//! `test`, and the examples inside rule files.

use insta::assert_snapshot;

use crate::support::{Folder, project};

#[test]
fn every_shipped_rule_and_every_fixture_has_a_passing_example() {
    for folder in ["rules", "tests/fixtures"] {
        let run = Folder::new().run(&format!("test '{}'", project(folder).display())).exits(0);
        assert!(run.out.ends_with(" examples passed\n"), "{}", run.out);
    }
}

#[test]
fn failures_and_warnings_point_into_the_rule_file() {
    let rules = r#"game mine extends paradoks
let spare = 1
rule no-nines when card.number == 9 say "a nine" then allow

example "the mark is one card late"
    Y1 Y1 Y2 Y3 Y4
          ^^ repeated-card
"#;
    assert_snapshot!(Folder::with(&[("mine.rules", rules)]).run("test").exits(1).out);
}

#[test]
fn a_variant_does_not_inherit_examples() {
    Folder::with(&[("mine.rules", "game mine extends paradoks")])
        .run("test")
        .exits(0)
        .says("0 examples passed");
}

#[test]
fn a_senseless_example_is_a_mistake_in_the_file() {
    for (game, lines, words) in [
        ("paradoks", " Y1 Y2\n         ^^ repeated-card", "this mark is not under a move"),
        ("paradoks", " Y1\n ^^ repeated-crad", "did you mean `repeated-card`?"),
        ("paradoks", " Q1", "`Q1` is not a card"),
        ("paradoks", " Y1 Y1\n expect at end: repeated-card", "cannot be expected `at end`"),
        ("paradoks", " set trump = 3", "found a number"),
        ("mini-tetris", " 1 0", "a move is a figure, a position and a rotation"),
    ] {
        let rules = format!("game mine extends {game}\nexample \"x\"\n{lines}\n");
        Folder::with(&[("mine.rules", &rules)]).run("test").exits(2).says(words);
    }
}

#[test]
fn testing_nothing_is_an_error() {
    Folder::new().run("test").exits(2).says("no rule files found");
}
