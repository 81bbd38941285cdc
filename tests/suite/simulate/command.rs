//! `simulate`.

use insta::assert_snapshot;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use serde_json::Value;

use crate::support::{Folder, project, shipped};

const GAMES: usize = 4000;

/// One game of Paradoks between random players: its moves, each seat's rounds, and the turns at
/// which a barred colour ruled out a card that had not been played. A lead has its own rule.
fn plain_paradoks(random: &mut ChaCha8Rng) -> [f64; 7] {
    let mut left: Vec<(usize, usize)> = (0..36).map(|card| (card / 9, card % 9)).collect();
    let (mut barred, mut leader, mut counts) = ([[false; 4]; 5], 3, [0.0; 7]);
    loop {
        let mut round = Vec::<(usize, (usize, usize))>::new();
        for player in (leader..leader + 5).map(|seat| seat % 5) {
            let legal = Vec::from_iter(left.iter().filter(|card| !barred[player][card.0]));
            counts[6] += f64::from(!round.is_empty() && legal.len() < left.len());
            let Some(pick) = (random.next_u32() as usize).checked_rem(legal.len()) else {
                return counts;
            };
            let card = *legal[pick];
            left.retain(|&other| other != card);
            round.push((player, card));
            barred[player][round[0].1.0] |= card.0 != round[0].1.0;
            counts[0] += 1.0;
        }
        let strength = |(colour, number)| (colour == 0, colour == round[0].1.0, number);
        leader = round.iter().max_by_key(|play| strength(play.1)).unwrap().0;
        counts[1 + leader] += 1.0;
    }
}

/// Two margins are about three standard errors of the difference, when both play as many games.
#[track_caller]
fn agrees(ours: &Value, mean: &str, plain: f64) {
    let [mean, margin] = [mean, "margin"].map(|field| ours[field].as_f64().unwrap());
    assert!((mean - plain).abs() <= 2.0 * margin && margin < mean / 20.0, "{ours} and {plain}");
}

#[test]
fn it_agrees_with_a_plain_model_within_its_margins() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let games: Vec<_> = (0..GAMES).map(|_| plain_paradoks(&mut random)).collect();
    let mean = |count: usize| games.iter().map(|game| game[count]).sum::<f64>() / GAMES as f64;
    let ours = Folder::new()
        .run(&format!("simulate --player random --count {GAMES} --seed 1 --format json"))
        .object();
    assert_eq!(ours["stuck"], GAMES);
    agrees(&ours["moves"], "mean", mean(0));
    for (seat, player) in ["Igor", "Lea", "Marino", "Sonja", "Viktor"].into_iter().enumerate() {
        agrees(&ours["players"][player]["rounds"], "mean", mean(1 + seat));
    }
    agrees(&ours["by_rule"]["barred-colour"], "restricts", mean(6) / (mean(0) + 1.0));
    assert_eq!(ours["by_rule"]["round-count"]["restricts"], 0.0);
}

#[test]
fn the_result_does_not_depend_on_the_threads() {
    for rules in ["euchre", "mini-tetris-garbage"] {
        let run = |jobs| {
            let options = format!("--count 500 --slips 0.1 --format json --jobs {jobs}");
            Folder::new()
                .run(&format!("simulate --player random --rules {rules} {options}"))
                .exits(0)
                .object()
        };
        assert_eq!(run(1), run(3));
    }
}

#[test]
fn two_rule_sets_stand_side_by_side() {
    let run = Folder::new()
        .run("simulate --player random --against paradoks-no-trump --count 2000")
        .exits(0);
    assert_snapshot!(run.out);
}

#[test]
fn a_well_has_lines_and_no_players() {
    let ours = Folder::new()
        .run("simulate --player random --rules mini-tetris --count 100 --format json")
        .object();
    assert!(ours["lines"]["mean"].as_f64() > Some(0.0) && ours.get("players").is_none(), "{ours}");
}

#[test]
fn the_first_error_is_shown_with_its_game() {
    let run = Folder::faults()
        .run("simulate --player random --rules hidden-crash.rules --count 200 --format json");
    assert!(run.object()["errors"].as_u64() > Some(0));
    run.exits(2).says("Tricks(").says("100 / won[player]");
}

#[test]
fn the_page_keeps_names_as_text() {
    let folder =
        Folder::with(&[("<b>.rules", "game paradoks extends paradoks override trump = blue")]);
    folder.run("simulate --player random --against ./*.rules --count 50 --html page.html").exits(0);
    let page = folder.read("page.html");
    assert!(page.contains("&#60;b&#62;.rules") && !page.contains("<b>.rules"), "{page}");
}

#[test]
fn the_turn_that_ends_a_stuck_game_counts() {
    let folder = Folder::with(&[("x.rules", "game x extends paradoks ends when stuck")]);
    let both =
        folder.run("simulate --player random --against x.rules --count 50 --format json").objects();
    assert_eq!(both[0]["by_rule"], both[1]["by_rule"]);
}

fn faults() -> Folder {
    Folder::copy_of(&project("tests/faults/chance"))
}

#[test]
fn games_that_the_rules_end_are_not_called_stuck() {
    let run = |options| {
        faults()
            .run(&format!("simulate --player random ends-when-stuck.rules --count 50 {options}"))
    };
    run("")
        .says("stuck 0.0%")
        .says("ends when stuck 100.0%")
        .says("`ends when stuck` ends 50 games");
    assert_eq!(run("--format json").object()["ended_when_stuck"], 50);
}

#[test]
fn games_that_the_length_cuts_short_are_counted() {
    let run = |length| {
        Folder::new().run(&format!("simulate --player random hearts --count 5 --length {length}"))
    };
    run(12).says("`--length` cuts 5 games of hearts short, at 12");
    assert!(!run(13).out.contains("cuts"));
}

#[test]
fn against_with_a_setting_is_the_game_without_and_with_it() {
    let folder = faults();
    let run = |arguments| {
        folder.run(&format!("simulate --player random --count 20 --format json {arguments}"))
    };
    let both = run("--against euchre --set hand_size=3").exits(0).objects();
    assert_eq!(both[0]["players"], run("euchre").object()["players"]);
    assert_eq!(both[1]["players"], run("euchre --set hand_size=3").object()["players"]);
    let both = run("--against blue.rules --set max_rounds=3").exits(0).objects();
    assert_eq!([&both[0]["rules"], &both[1]["rules"]], ["blue", "blue"]);
    run("--against euchre").exits(2).says("nothing to compare `euchre` with");
}

#[test]
fn the_page_says_how_many_games_failed_and_shows_the_first() {
    let folder = faults();
    let arguments = "hearts --against fails.rules --count 40 --html x.html --format json";
    let both = folder.run(&format!("simulate --player random {arguments}")).exits(2).objects();
    let errors = both[1]["errors"].as_u64().unwrap();
    assert_eq!(both[1]["against"]["games"], 40 - errors);
    let page = folder.read("x.html");
    let count = format!("An expression of fails failed in {errors} of 40 games");
    for words in [&count, "The first is game", "Tricks(", "100 / taken[player]"] {
        assert!(page.contains(words), "no {words:?} in:\n{page}");
    }
}

#[test]
fn rules_whose_games_all_fail_have_no_figures() {
    let folder =
        Folder::with(&[("x.rules", "game x extends hearts override score 1 / (moves - 52)")]);
    let run =
        folder.run("simulate --player random x.rules --count 3").exits(2).says("No game is left");
    assert!(!run.out.contains("moves"), "{}", run.out);
    let figures = folder.run("simulate --player random x.rules --count 3 --format json").object();
    assert!(
        figures["moves"]["mean"].is_null() && figures["by_rule"]["revoke"]["restricts"].is_null()
    );
}

#[test]
fn the_title_has_the_options_that_changed_the_result() {
    let title = |arguments: &str| {
        let folder = Folder::new();
        folder
            .run(&format!("simulate --player random {arguments} --count 2 --html x.html"))
            .exits(0);
        folder.read("x.html").split_once("<title>").unwrap().1.split('<').next().unwrap().to_owned()
    };
    assert_eq!(title("euchre"), "euchre");
    assert_eq!(
        title("euchre --set hand_size=3 --slips 0.1 --length 2 --vary-givens"),
        "euchre hand_size=3, with --slips 0.1 --length 2 --vary-givens"
    );
    assert_eq!(title("--against euchre --set hand_size=3"), "euchre against euchre hand_size=3");
    assert_eq!(
        title("hearts --against euchre --set hand_size=3"),
        "hearts against euchre hand_size=3"
    );
}

#[test]
fn the_rules_can_be_an_argument() {
    let text = shipped("rules/mini-tetris.rules").replace("game mini-tetris", "game mine");
    let folder = Folder::with(&[("x.rules", &text)]);
    for (command, options) in
        [("simulate", "--count 5"), ("solve", ""), ("generate", "--out logs --force")]
    {
        let run = |rules| folder.run(&format!("{command} {rules} {options}")).exits(0);
        assert_eq!(run("x.rules").out, run("--rules x.rules").out);
        folder.run(&format!("{command} missing.rules {options}")).exits(2).says("missing.rules");
        folder.run(&format!("{command} x.rules --rules x.rules {options}")).exits(2);
    }
    assert_eq!(
        folder.run("simulate --player random x.rules --count 5 --format json").object()["rules"],
        "mine"
    );
    assert!(folder.path("logs/mine-0001.ron").exists());
}

#[test]
fn against_takes_a_copy_beside_its_original_as_compare_does() {
    let folder = Folder::new();
    folder.run("rules hearts --copy mine.rules").exits(0);
    folder
        .run("simulate --player random --against mine.rules --count 20")
        .exits(0)
        .says("is the same in every game");
}
