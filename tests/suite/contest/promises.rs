//! A promise is about the input, in every command that picks or takes figures.

use referee::{Player, Rules};
use serde_json::{Value, json};

use crate::support::Folder;

fn variant(additions: &str) -> Folder {
    let folder = Folder::faults();
    folder.write("x.rules", format!("game x extends mini-tetris\n{additions}"));
    folder
}

#[test]
fn the_adversary_keeps_promises() {
    for (rules, width, limit, survives) in [
        ("no-bars", 3, 3, Value::Null),
        ("bag", 3, 5, Value::Null),
        ("bag", 4, 3, json!(2)),
        ("bag", 4, 4, Value::Null),
    ] {
        let options = format!("--rules {rules}.rules --set width={width} --set line_limit={limit}");
        let answer =
            Folder::faults().run(&format!("solve {options} --format json")).exits(0).object();
        assert_eq!(answer["survives"], survives, "{options}");
    }
    for promise in [
        "on landing when figure == \"1\"",
        "for each f in [\"1\"] when figure == f",
        "when well.lines > 0",
    ] {
        variant(&format!("promise rule p {promise} say \"\" then allow"))
            .run("solve --rules x.rules --set line_limit=3")
            .says("for ever");
    }
}

#[test]
fn a_promise_that_cannot_be_searched_is_refused_by_name() {
    for promise in [
        "when position == 0",
        "when figure.width == 3",
        "on landing when well.lines > 2",
        "when move > 50",
    ] {
        let folder = variant(&format!("promise rule mine {promise} say \"\" then stop"));
        folder.run("solve --rules x.rules").exits(2).says("the promise `mine`");
    }
    let folder = variant(
        "remember bars: truth after move assign true if figure == \"1\"
        promise rule mine at end when bars say \"\" then allow",
    );
    folder.run("solve --rules x.rules").exits(0).says("for ever");
    folder.run("solve --rules x.rules --set line_limit=3").exits(2).says("the promise `mine`");
}

#[test]
fn the_witness_and_the_players_keep_them_too() {
    let (folder, bag) = (Folder::faults(), "--rules bag.rules --set width=4");
    folder.run(&format!("solve {bag} --set line_limit=3 --out loss.ron")).exits(0);
    let violations = &folder.run("check loss.ron --format json").object()["violations"];
    assert_eq!((&violations[0]["rule"], &violations[0]["move"]), (&json!("line-limit"), &json!(3)));

    folder.feed(&format!("play {bag} --set line_limit=4"), "6 1 2 3 3 2 1").exits(0);
    let run = folder.feed(&format!("play {bag}"), "2\n1 1").exits(2).says("`from-the-bag`");
    assert_eq!(run.says("<stdin>:2:3").out, "");

    let mut player = Player::new(&Rules::load(folder.path("no-bars.rules")).unwrap()).unwrap();
    assert!(player.new_figure(1).is_err() && player.new_figure(2).is_ok() && !player.has_lost());
}

/// The inputs that `grade` gives a perfect program.
fn inputs(folder: &Folder, options: &str) -> Vec<Vec<u32>> {
    folder.write(
        "program.sh",
        format!("tee input | referee play {options}; xargs < input >> inputs"),
    );
    folder.run(&format!("grade {options} --count 4 -- sh program.sh")).exits(0);
    let figures = |line: &str| line.split(' ').skip(1).map(|word| word.parse().unwrap()).collect();
    folder.read("inputs").lines().map(figures).collect()
}

#[test]
#[cfg(unix)]
#[ignore = "slow"]
fn grade_gives_only_inputs_that_keep_every_promise() {
    let bags = inputs(&Folder::faults(), "--rules bag.rules");
    let is_bag = |bag: &[u32]| (1..bag.len()).all(|last| !bag[..last].contains(&bag[last]));
    assert!(bags.iter().all(|input| input.chunks(3).all(is_bag)));
    assert_eq!(bags.last().unwrap().len(), 1000);

    let few_bars = variant(
        "remember bars: number after move add 1 if figure == \"1\"
        promise rule few at end when bars > 2 or moves % 2 == 1 say \"\" then allow",
    );
    let few = inputs(&few_bars, "--rules x.rules");
    assert!(
        few.iter().all(|input| input.len() % 2 == 0
            && input.iter().filter(|&&figure| figure == 1).count() <= 2)
    );

    assert_eq!(inputs(&Folder::faults(), "--set max_figures=0"), [[0; 0]]);
    Folder::faults()
        .run("grade --rules fifty-figures.rules --count 2 -- referee play")
        .exits(0)
        .says("2 random ones of 50");
    variant("promise rule mine when well.lines > 2 say \"\" then stop")
        .run("grade --rules x.rules -- referee play")
        .exits(2)
        .says("the promise `mine`");
}

#[test]
fn generated_slips_are_the_players_and_not_the_figures() {
    let folder = Folder::faults();
    folder.run("generate --rules no-bars.rules --slips 0.5 --count 40 --out games").exits(0);
    assert!(!folder.run("check games --format short").exits(1).out.contains("a bar falls"));
}

#[test]
fn solve_says_when_no_input_is_long_enough_to_win() {
    let solve = |most| {
        Folder::new()
            .run(&format!("solve --set width=4 --set line_limit=4 --set max_figures={most}"))
    };
    solve(8).exits(0).says("place 8 figures").says("no input that keeps `figure-count`");
    assert!(!solve(9).exits(0).err.contains("no input"));
}
