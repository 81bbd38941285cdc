//! What `simulate` calls beyond chance, and the margins of its differences.

use serde_json::{Value, json};

use crate::support::{Folder, project, seeded};

/// A game of one round, in which chance is all in the givens.
const LOTTERY: &str = r#"game lottery plays tricks
players Ana, Ben
colours red "R"
numbers 1..4
hands required
deal 1 each
leader Ana, then round.winner
winner best p in round.plays by p.number
given ticket: 1..100
given other_ticket: 1..100
score if ticket <= 3 then 1 else 0
"#;

fn folder() -> Folder {
    let folder = Folder::copy_of(&project("tests/faults/chance"));
    folder.write("lottery.rules", LOTTERY);
    let variant = |name: &str, rest: &str| {
        folder.write(format!("{name}.rules"), format!("game {name} extends lottery\n{rest}"));
    };
    variant("other", "override score if other_ticket <= 3 then 1 else 0");
    variant(
        "bonus",
        "given bonus: 0..2 override score if player == Ana then ticket + bonus else 0",
    );
    variant("plain", "override score if player == Ana then ticket else 0");
    folder
}

fn against(folder: &Folder, arguments: &str) -> Value {
    let objects = folder
        .run(&format!("simulate --player random {arguments} --format json"))
        .exits(0)
        .objects();
    objects[1]["against"].clone()
}

fn difference<'a>(against: &'a Value, figure: &str, of: &str) -> &'a Value {
    let mut all = against["differences"].as_array().unwrap().iter();
    all.find(|own| own["figure"] == figure && own["of"] == of).unwrap()
}

#[test]
fn equal_games_get_a_star_in_at_most_one_run_of_twenty() {
    let folder = folder();
    let seeds = seeded(20).cases as usize;
    for arguments in [
        "--against blue.rules --count 2",
        "--against blue.rules --count 20",
        "--against blue.rules --count 100",
        "--against other.rules --count 100",
    ] {
        let has_star = |seed: &usize| {
            let against = against(&folder, &format!("{arguments} --seed {seed}"));
            against["differences"]
                .as_array()
                .unwrap()
                .iter()
                .any(|own| own["beyond_chance"] == true)
        };
        let starred = (0..seeds).filter(has_star).count();
        assert!(20 * starred <= seeds, "{starred} of {seeds} runs with {arguments}");
    }
}

#[test]
fn one_game_has_no_star_and_no_margin() {
    let run =
        folder().run("simulate --player random --against paradoks-no-trump --count 1").exits(0);
    assert!(!run.out.contains(['*', '±']), "{}", run.out);
    run.says("too few games to tell");
}

#[test]
fn one_game_has_no_margin_in_any_format() {
    let run = |format| {
        folder().run(&format!("simulate --player random hearts --count 1 --format {format}")).out
    };
    let json = run("json");
    assert!(json.contains(r#""margin":null"#));
    assert_eq!(json.matches(r#""margin":"#).count(), json.matches(r#""margin":null"#).count());
    assert!(run("csv").lines().skip(1).all(|row| row.ends_with(',')));

    let whist = referee::Rules::built_in("whist").unwrap();
    let summary = referee::Simulation::new(&whist).games(1).run().unwrap();
    assert_eq!(summary.players[0].rounds.margin, f64::INFINITY);
}

/// Three draws are their mean and their extremes, so the variance is known from the output.
#[test]
fn three_games_have_at_least_students_margin() {
    let run = folder().run("simulate --player random plain.rules --count 3 --format json").object();
    let score = &run["players"]["Ana"]["score"];
    let [mean, margin, min, max] =
        ["mean", "margin", "min", "max"].map(|field| score[field].as_f64().unwrap());
    let scatter: f64 =
        [min, max, 3.0 * mean - min - max].iter().map(|own| (own - mean).powi(2)).sum();
    assert!(margin > 4.3 * (scatter / 6.0).sqrt(), "{score}");
}

#[test]
fn only_a_figure_that_cannot_vary_has_a_margin_of_nothing() {
    let run = |arguments| {
        folder().run(&format!("simulate --player random --count 20 {arguments}")).exits(0)
    };
    run("whist").says("stuck 0.0% ± 16.8").says("moves 52.00 ± 0 ");
    // One game in thirty gets stuck, and these five do not.
    let rules = "game x extends whist\ndeal 4 each
        rule no-black-lady when leading and card == SQ say \"no\" then ignore";
    let folder = Folder::with(&[("x.rules", rules)]);
    let seldom = folder.run("simulate x.rules --player random --count 5 --format json").object();
    assert_eq!(seldom["moves"], json!({"mean": 16.0, "margin": null, "min": 16, "max": 16}));
    run("paradoks").says("stuck 100.0% ± 16.8").says("round-count 0.0% ± 0 ");
    run("hearts --measure one=1").says("`one` is 1.00.").says("the same in all of its games");
    let slipping = run("whist --slips 0.000001 --format json").object();
    assert_eq!(slipping["moves"], json!({"mean": 52.0, "margin": null, "min": 52, "max": 52}));
}

#[test]
fn equal_results_of_a_tournament_have_no_stray_digits() {
    let run = folder().run("tournament hearts --player random --player random --count 30");
    run.exits(0).says(" 6.50 50.0% ± 5.8 ");
}

/// Ana's ticket has a standard deviation of 29, and the bonus one of √(2/3).
#[test]
fn the_margin_is_that_of_the_paired_difference() {
    let against = against(&folder(), "plain.rules --against bonus.rules --count 1000");
    assert_eq!(against["same_deals"], 1000);
    let score = difference(&against, "score", "Ana");
    let [mean, margin] = ["mean", "margin"].map(|field| score[field].as_f64().unwrap());
    let expected = 1.96 * (2.0 / 3.0 / 1000.0_f64).sqrt();
    assert!((margin / expected - 1.0).abs() < 0.05 && (mean - 1.0).abs() < 2.0 * margin, "{score}");
    assert_eq!(score["beyond_chance"], true);
    let rounds = difference(&against, "rounds", "Ana");
    assert_eq!([&rounds["mean"], &rounds["margin"]], [&json!(0.0), &Value::Null]);
}

/// Against rules that never forbid a move, the difference is the other side's own share.
#[test]
fn a_share_of_turns_has_a_paired_margin_too() {
    let folder = Folder::with(&[(
        "free.rules",
        "game free extends paradoks override rule barred-colour when false say \"\" then ignore",
    )]);
    let both = folder
        .run("simulate --player random --against free.rules --count 100 --format json")
        .objects();
    let own = &both[0]["by_rule"]["barred-colour"];
    let paired = difference(&both[1]["against"], "restricts", "barred-colour");
    let number = |value: &Value| value.as_f64().unwrap();
    assert_eq!(number(&paired["mean"]), -number(&own["restricts"]));
    assert!((number(&paired["margin"]) / number(&own["margin"]) - 1.0).abs() < 1e-6, "{paired}");
}

#[test]
fn a_given_that_one_side_fixes_leaves_the_deals_the_same() {
    let against = against(&folder(), "--against whist --set trump=clubs --count 30");
    assert_eq!(against["same_deals"], 30);
}

#[test]
fn the_answer_comes_first() {
    let folder = folder();
    let answer = |arguments: &str| {
        let run = folder.run(&format!("simulate --player random {arguments}")).exits(0);
        run.out.split("\n\n").next().unwrap().replace('\n', " ")
    };
    let answers = [
        "plain.rules --against bonus.rules --count 200",
        "--against other.rules --count 200",
        "--against ends-when-stuck.rules --count 50",
        "plain.rules --against plain.rules --count 50",
        "plain.rules --count 200",
        "paradoks --count 50",
        "lottery.rules --count 50",
        "mini-tetris --count 50",
        "--against mini-tetris-garbage --count 200",
        "lottery.rules --against mini-tetris --count 50",
    ];
    insta::assert_snapshot!(
        answers.map(|asked| format!("{asked}\n{}\n", answer(asked))).join("\n")
    );
}

#[test]
fn a_small_figure_has_the_digits_that_show_its_margin() {
    let folder = folder();
    folder.write(
        "rare.rules",
        "game rare extends lottery override score if ticket == 1 then 1 else 0
        rule unlucky when ticket == 2 and other_ticket <= 10 say \"\" then stop",
    );
    let run = folder.run("simulate --player random rare.rules --html page.html").exits(0);
    run.says("Ana 0.0086 ± 0.0020").says("stuck 0.13% ± 0.09");
    assert!(folder.read("page.html").contains("<b>0.0086</b> ± 0.0020"));
}

#[test]
fn a_huge_mean_keeps_its_last_digit() {
    let rules = "game x extends paradoks\nscore 1000000000000002";
    Folder::with(&[("x.rules", rules)])
        .run("simulate --player random x.rules --count 20")
        .says("1000000000000002.00");
}
