//! `generate --contest` writes the kinds of input that `grade` tries.

use std::collections::BTreeSet;

use crate::support::Folder;

/// The input and the answer of each test.
fn generated(rules: &str, options: &str) -> Vec<(String, String)> {
    let folder = Folder::new();
    folder.run(&format!("generate --contest --rules {rules} --out . {options}")).exits(0);
    let count = std::fs::read_dir(folder.path("")).unwrap().count() / 2;
    let read = |number, extension| folder.read(&format!("{rules}-{number:04}.{extension}"));
    (1..=count).map(|number| (read(number, "in"), read(number, "ans"))).collect()
}

#[test]
fn ten_tests_of_tricks_have_the_smallest_game_and_one_with_many_paradoxes() {
    for options in ["", "--slips 0.2", "--seed 7"] {
        let tests = generated("paradoks", options);
        let (smallest, answer) = &tests[0];
        assert!(smallest.starts_with("1\n") && answer == "0\n", "{options}: {smallest}");
        assert!(tests.iter().any(|(_, answer)| answer.lines().count() > 25), "{options}");
        assert!(tests.iter().any(|(input, _)| input.starts_with("10\n")), "{options}");
    }
    let exact = generated("paradoks", "--exact");
    assert!(exact.iter().any(|(_, answer)| answer.lines().count() > 25));
}

#[test]
fn ten_tests_of_a_well_have_the_empty_input_and_every_six_figures_in_a_row() {
    let has_every_stretch = |(input, _): &(String, String)| {
        let figures = Vec::from_iter(input.split_whitespace().skip(1));
        BTreeSet::from_iter(figures.windows(6)).len() == 3_usize.pow(6)
    };
    let tests = generated("mini-tetris", "");
    assert_eq!([&tests[0].0, &tests[1].0], ["0\n\n", "1\n1\n"]);
    assert!(tests.iter().any(has_every_stretch));
    assert!(generated("mini-tetris", "--exact").iter().any(has_every_stretch));
}

#[test]
fn enough_tests_have_every_short_sequence() {
    let tests = generated("mini-tetris", "--length 3 --count 90");
    let inputs = BTreeSet::from_iter(tests.iter().map(|(input, _)| input));
    assert_eq!(inputs.len(), 1 + 3 + 9 + 27);
}

#[test]
fn a_test_does_not_depend_on_the_count() {
    assert_eq!(generated("paradoks", "--count 4"), generated("paradoks", "--count 8")[..4]);
}
