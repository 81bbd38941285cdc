//! `simulate`.

use insta::assert_snapshot;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use serde_json::Value;

use crate::support::Folder;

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
    let ours = Folder::new().run(&format!("simulate --count {GAMES} --format json")).object();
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
            Folder::new().run(&format!("simulate --rules {rules} {options}")).exits(0).object()
        };
        assert_eq!(run(1), run(3));
    }
}

#[test]
fn two_rule_sets_stand_side_by_side() {
    let run = Folder::new().run("simulate --against paradoks-no-trump --count 2000").exits(0);
    assert_snapshot!(run.out);
}

#[test]
fn a_well_has_lines_and_no_players() {
    let ours = Folder::new().run("simulate --rules mini-tetris --count 100 --format json").object();
    assert!(ours["lines"]["mean"].as_f64() > Some(0.0) && ours.get("players").is_none(), "{ours}");
}

#[test]
fn the_first_error_is_shown_with_its_game() {
    let run = Folder::faults().run("simulate --rules hidden-crash.rules --count 200 --format json");
    assert!(run.object()["errors"].as_u64() > Some(0));
    run.exits(2).says("Tricks(").says("100 / won[player]");
}

#[test]
fn the_page_keeps_names_as_text() {
    let folder =
        Folder::with(&[("<b>.rules", "game paradoks extends paradoks override trump = blue")]);
    folder.run("simulate --against ./*.rules --count 50 --html page.html").exits(0);
    let page = folder.read("page.html");
    assert!(page.contains("&#60;b&#62;.rules") && !page.contains("<b>.rules"), "{page}");
}

#[test]
fn the_turn_that_ends_a_stuck_game_counts() {
    let folder = Folder::with(&[("x.rules", "game x extends paradoks ends when stuck")]);
    let both = folder.run("simulate --against x.rules --count 50 --format json").objects();
    assert_eq!(both[0]["by_rule"], both[1]["by_rule"]);
}
