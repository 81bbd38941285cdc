//! `judge`, `play` and `import`.

use crate::support::Folder;

const EXAMPLES: [(&str, &str); 3] = [
    (
        "4\nY5 Z3 Y6 C2 Y1\nZ4 Z7 Z2 Y2 P3\nZ6 Z7 Z1 Y2 C2\nP6 P8 P8 Z7 Y9\n",
        "6\n2 VIKTOR\n3 SONJA\n3 LEA\n4 VIKTOR\n4 IGOR\n4 LEA\n",
    ),
    (
        "3\nP1 Y9 Z5 Y1 Z5\nP5 Y7 Z3 Y8 P1\nC6 Y8 P5 Z1 Z8\n",
        "4\n1 MARINO\n2 MARINO\n3 VIKTOR\n3 IGOR\n",
    ),
    ("1\nY4 P9 Y8 Z5 Z3\n", "0\n"),
];

#[test]
fn judge_answers_the_statements_examples_however_they_are_spaced() {
    for (input, output) in EXAMPLES {
        let untidy =
            format!("\n {}", input.to_lowercase().replace(' ', " \t ").replace('\n', " \r\n\r\n"));
        for input in [input, &untidy] {
            assert_eq!(Folder::new().feed("judge", input).exits(0).out, output);
        }
    }
}

#[test]
fn judge_follows_a_variant() {
    assert_eq!(
        Folder::new().feed("judge --rules paradoks-strict", EXAMPLES[0].0).exits(0).out,
        "1\n2 VIKTOR\n"
    );
}

#[test]
fn bad_input_gets_a_diagnostic_and_no_output() {
    let eleven = format!(
        "11\n{}",
        "P1 P2 P3 P4 P5 P6 P7 P8 P9 Y1 Y2"
            .split(' ')
            .map(|card| format!("{card} ").repeat(5) + "\n")
            .collect::<String>()
    );
    for (command, input, words) in [
        ("judge", "", "the input is empty"),
        ("judge", "Y1 Y2 Y3 Y4 Y5", "expected the number of rounds"),
        ("judge", "2\nY1 Y2 Y3 Y4 Y5", "ends after 1 of its 2 rounds"),
        ("judge", "1\nY1 Y2 Y3 Y4 Y5\nP1", "goes on after its 1 round"),
        ("judge", "1\nY1 Y2 Y3 Y4", "4 cards, not 5"),
        ("judge", "1\nY1 Y2 Y3 Y4 X5", "`X5` is not a card"),
        ("judge", "0", "round-count"),
        ("judge", &eleven, "round-count"),
        ("judge", "2\nY1 Y2 Y3 Y4 Y5\nY1 P1 P2 P3 P4", "leader-paradox"),
        ("judge --rules mini-tetris", "0", "needs rules that play tricks"),
        ("judge --rules whist", "0", "needs a value for `trump`"),
        ("play", "2\n1 4", "`4` is not a figure"),
        ("play", "3\n1 2", "ends after 2 of its 3 figures"),
        ("play", "1\n1 2", "goes on"),
        ("play", "99999999999\n1", "the limit"),
        ("import -", "2\n1 2", "add `--moves OUTPUT`"),
    ] {
        assert_eq!(Folder::new().feed(command, input).exits(2).says(words).out, "");
    }
}

#[test]
fn what_play_prints_imports_as_a_passing_log() {
    let figures: String = (0..1000_u32).map(|n| format!("{} ", 1 + n * n / 7 % 3)).collect();
    let folder = Folder::with(&[("01.in", &format!("1000\n{figures}\n"))]);
    folder.shell("referee play < 01.in > 01.out && referee import 01.in --moves 01.out | referee check -").exits(0);
    assert_eq!(folder.read("01.out").lines().count(), 1000);
}

#[test]
fn play_resists_as_long_as_it_can() {
    let (folder, settings) = (Folder::new(), "--set width=4 --set line_limit=4");
    folder.run(&format!("solve {settings} --out loss.ron")).exits(0);
    let witness = folder.read("loss.ron");
    let figures: String =
        witness.split("(figure: ").skip(1).map(|rest| format!("{} ", &rest[..1])).collect();
    let run = folder
        .feed(&format!("play {settings}"), format!("10 {figures} 1"))
        .exits(1)
        .says("loses at figure 9 of 10");
    assert_eq!(run.out.lines().count(), 10);
}

#[test]
fn an_import_under_set_replays_as_it_was_made() {
    let folder = Folder::with(&[("01.in", "2\nY5 Z3 Y6 C2 Y1\nZ4 Z7 Z2 Y2 P3\n")]);
    folder.shell("referee import 01.in > plain.ron; referee check plain.ron").exits(1);
    folder
        .shell("referee import 01.in --set trump=none > here.ron; referee check here.ron")
        .exits(0);
    folder
        .shell("referee import 01.in --set trump=none --out logs/there.ron; referee check logs")
        .exits(0);
}

#[test]
#[ignore = "slow"]
fn figures_whose_names_are_one_number_stay_apart() {
    let folder = Folder::with(&[("x.rules", "game x extends mini-tetris figure \"01\" #")]);
    folder.run("grade --rules x.rules --count 2 -- referee play --rules x.rules").exits(0);
}

#[test]
fn an_answer_past_64_bits_is_not_taken_for_another() {
    let folder = Folder::with(&[("in", "1 1"), ("out", "0 99999999999999999999")]);
    folder.run("import in --moves out").exits(2).says("does not fit in 64 bits");
}
