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

#[test]
fn checking_nothing_gets_a_warning() {
    let folder = Folder::with(&[
        ("none.rules", "game none-at-all extends paradoks"),
        (
            "empty.rules",
            "game empty extends whist\nexample \"x\"\n given trump = none\n given first_leader = North",
        ),
    ]);
    folder.run("test none.rules").exits(0).says("no example was run").says("1 warning");
    folder.run("test empty.rules").exits(0).says("has no move").says("1 warning");
}

#[test]
fn what_constants_alone_make_fail_gets_a_warning() {
    let folder = Folder::faults();
    folder
        .run("test constant-set.rules")
        .exits(0)
        .says("fails in every game that gets here: a set holds only");
    for (declaration, warns) in [
        ("override score won[player] / 0", true),
        ("override score sum n in 0..3: 6 / n", true),
        ("remember _x: set of number after move add 64", true),
        ("override leader none, then none", true),
        ("setting n = 0 override score if n > 0 then won[player] / n else 0", false),
    ] {
        folder.write("x.rules", format!("game x extends whist {declaration}"));
        assert_eq!(
            folder.run("test x.rules").exits(0).out.contains("fails in every game"),
            warns,
            "{declaration}"
        );
    }
}

#[test]
fn an_example_gives_sets() {
    let folder = Folder::faults();
    folder.run("test set-per-player.rules").exits(0).says("1 example passed");
    let rules = folder.read("set-per-player.rules").replace("SA S2, East S3,", "[SA S2], East [],");
    folder.write("x.rules", rules + "    given x = []\ngiven x: set of card");
    folder.run("test x.rules").exits(0).says("1 example passed");
}

#[test]
fn each_example_sees_its_own_settings() {
    let example = |most: u8, marks: &str| {
        format!("example \"\"\n set most = {most}\n Y5 Y1 Y2 Y3 Y4\n {marks}\n")
    };
    let rules = "game x extends paradoks setting most = 9 setting limit = most + 1 let high = card.number >= limit
        rule high when high say \"\" then allow rule also when breaks high say \"\" then allow\n";
    let text = [rules, &example(4, "^^ high, also"), &example(5, ""), &example(4, "^^ high, also")]
        .concat();
    Folder::with(&[("x.rules", &text)]).run("test").exits(0).says("3 examples passed");
}
