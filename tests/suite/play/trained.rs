//! The player who learns, on tiny games whose best play is known. Its strength in real ones is no matter for a test.

use proptest::prelude::*;
use referee::{Game, Rules, Simulation, Trained};
use serde_json::Value;

use crate::support::tiny_rules::TinyRules;
use crate::support::{Folder, files_in, seeded};

fn figures(folder: &Folder, options: &str) -> Value {
    folder.run(&format!("simulate {options} --player trained --format json")).exits(0).object()
}

fn score_of_a(folder: &Folder, rules: &str) -> f64 {
    let figures = figures(folder, &format!("{rules} --practice 10000 --count 400"));
    figures["players"]["A"]["score"]["mean"].as_f64().unwrap()
}

#[test]
fn it_learns_a_call_that_pays_only_with_the_right_one_after_it() {
    assert!(score_of_a(&Folder::faults(), "players/two-steps.rules") > 0.95);
}

#[test]
#[ignore = "slow"]
fn it_wants_a_score_that_all_share_and_the_right_end_of_it() {
    let folder = Folder::faults();
    // The highest of four cards out of eight is 7.2 on average, and the lowest 1.8.
    assert!(score_of_a(&folder, "players/together.rules") > 7.0);
    folder.write("players/low.rules", "game low extends together\nlowest score wins");
    assert!(score_of_a(&folder, "players/low.rules") < 2.0);
}

#[test]
#[ignore = "slow"]
fn it_learns_nothing_from_a_fact_that_it_cannot_see() {
    let folder = Folder::faults();
    let rules = "game blind extends two-steps
        override colours red \"R\", blue \"B\"
        override numbers 1..20
        remember theirs: colour? at start assign (first c in hands[B]).colour
        override remember right: truth after name assign colour == theirs
        override score if player == A and right then 1 else 0\n";
    folder.write("players/blind.rules", rules);
    assert!((0.4..0.6).contains(&score_of_a(&folder, "players/blind.rules")));
    folder.write("players/open.rules", "game open extends blind\nshow theirs");
    assert!(score_of_a(&folder, "players/open.rules") > 0.95);
}

#[test]
#[ignore = "slow"]
fn it_plays_every_shipped_rule_set_and_fixture_legally() {
    let folder = Folder::new();
    let files = [files_in("rules"), files_in("tests/fixtures")].concat();
    for file in &files {
        let options = "--player trained --practice 64 --count 1 --length 15 --out logs";
        folder.run(&format!("generate '{}' {options}", file.display())).exits(0);
    }
    folder.run("check logs").exits(0).says(&format!("{} passed", files.len()));
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..seeded(20) })]

    #[test]
    fn it_practises_random_rule_sets_without_a_panic(seed in any::<u64>()) {
        let text = TinyRules::new(seed, false).text(true);
        let folder = Folder::with(&[("tiny.rules", &text)]);
        let run = folder.run("simulate tiny.rules --player trained --practice 64 --count 8 --length 4");
        assert!(matches!(run.code, Some(0 | 2)), "{}\n{text}", run.err);
    }
}

#[test]
#[ignore = "slow"]
fn neither_the_cache_nor_the_threads_change_a_result() {
    let folder = Folder::with(&[("file", ""), (".cache/notes.practice", "mine")]);
    let command = "referee simulate schnapsen --player trained --practice 300 --count 40";
    let first = folder.shell(&format!("{command} --jobs 1")).exits(0).out;
    assert_eq!(folder.shell("ls .cache | wc -l").out.trim(), "5");
    for before in [
        "",
        "for file in .cache/*[0-9a-f].practice; do printf x | dd of=$file bs=1 seek=999 conv=notrunc; done;",
        "for file in .cache/*[0-9a-f].practice; do : > $file; done;",
        "REFEREE_CACHE=file/below",
    ] {
        assert_eq!(folder.shell(&format!("{before} {command} --jobs 3")).exits(0).out, first);
    }
    assert_eq!(folder.read(".cache/notes.practice"), "mine");
}

#[test]
fn the_cache_goes_by_what_the_rules_mean() {
    let folder = Folder::new();
    let kept_after = |rules: &str, options: &str| {
        folder.write("x.rules", rules);
        let command =
            format!("generate x.rules --player trained --practice 64 --count 1 {options}");
        folder.run(&format!("{command} --out logs --force")).exits(0);
        folder.shell("ls .cache | wc -l").out.trim().to_owned()
    };
    assert_eq!(kept_after("game a extends whist\ndeal 2 each", ""), "1");
    assert_eq!(kept_after("// Mine.\ngame b extends whist\n\ndeal 2 each\n", "--seed 4"), "1");
    assert_eq!(kept_after("game a extends whist\ndeal 3 each", ""), "2");
    assert_eq!(kept_after("game a extends whist\ndeal 3 each", "--set trump=none"), "3");
}

#[test]
#[ignore = "slow"]
fn the_luck_of_practice_earns_no_star() {
    let folder = Folder::new();
    let options =
        "--against paradoks --set trump=blue --player trained --practice 640 --count 4000";
    let sides = folder.run(&format!("simulate {options} --format json")).exits(0).objects();
    let differences = sides[1]["against"]["differences"].as_array().unwrap();
    assert!(differences.iter().all(|own| own["beyond_chance"] == false), "{differences:?}");
}

#[test]
fn a_game_with_too_many_moves_is_refused_with_a_way_out() {
    let rules = "game wide extends whist
        call pick(a: 1..90, b: 1..90)
        phase picking takes pick turn first_leader, then next(player) until phase.calls == 4";
    let folder = Folder::with(&[("wide.rules", rules)]);
    let run = folder.run("simulate wide.rules --player trained");
    run.exits(2).says("too many moves").says("--practice N");
}

#[test]
fn the_library_refuses_a_well_and_other_rules() {
    let (well, whist) =
        (Rules::built_in("mini-tetris").unwrap(), Rules::built_in("whist").unwrap());
    assert_eq!(Trained::new(&well).unwrap_err().to_string(), "usage: a well needs no practice");
    let other = Game::deal(&Rules::built_in("hearts").unwrap(), 0).unwrap();
    assert!(Trained::with_practice(&whist, 1).unwrap().choose(&other).is_err());
}

#[test]
fn it_is_the_default_of_simulate_and_is_in_the_library_too() {
    let folder = Folder::faults();
    let run = folder.run("simulate players/together.rules --practice 640 --count 50 --format json");
    let figures = run.exits(0).object();
    assert_eq!(figures["played_by"]["A"], "trained");
    assert_eq!(
        (&figures["practice"]["games"], &figures["practice"]["runs"]),
        (&640.into(), &4.into())
    );

    let rules = Rules::load(folder.path("players/together.rules")).unwrap();
    let summary = Simulation::new(&rules).trained().practice(640).games(50).run().unwrap();
    let score = figures["players"]["A"]["score"]["mean"].as_f64().unwrap();
    assert!((summary.players[0].score.unwrap().mean - score).abs() < 1e-9);
}

#[test]
#[ignore = "slow"]
fn it_says_when_more_practice_would_change_a_result() {
    let folder = Folder::faults();
    let run = |games| folder.run(&format!("simulate players/together.rules --practice {games}"));
    run(256).exits(0).says("More practice may change the figures").says("Try `--practice 1024`");
    assert!(!run(20_000).exits(0).out.contains("More practice"));
}

#[test]
#[ignore = "slow"]
fn it_seeks_no_failure_and_is_not_blinded_by_a_large_score() {
    let folder = Folder::faults();
    let original = folder.read("players/together.rules");
    let (start, rest) = original.split_once("\nscore ").unwrap();
    let (score, end) = rest.split_once('\n').unwrap_or((rest, ""));
    let scoring = |score: String| folder.write("x.rules", format!("{start}\nscore {score}\n{end}"));

    scoring(format!("1000000000 + ({score})"));
    assert!(score_of_a(&folder, "x.rules") > 1_000_000_007.0);

    // Every result is below 0, and the lowest card makes the score fail.
    scoring(format!("-80 / (({score}) - 1)"));
    let run = folder.run("simulate x.rules --practice 10000 --count 400 --format json");
    assert!(run.object()["errors"].as_u64().unwrap() < 10, "{}", run.out);
}
