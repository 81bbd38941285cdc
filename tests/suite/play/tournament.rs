//! `tournament`: its deals, its tables, and a ranking that is fair.

use std::collections::{BTreeMap, HashSet};

use insta::assert_snapshot;
use referee::Rules;
use serde_json::{Value, json};

use crate::support::{Folder, SOUND, bot};

/// It makes the last legal move.
const LAST: &str = r#"move=${line%'"],"seconds"'*}; answer "${move##*'"'}""#;

fn equals(count: usize) -> String {
    (0..count).map(|entrant| format!("--player {entrant}=random ")).collect()
}

/// The texts of the logs in a folder, in order.
fn logs(folder: &Folder, name: &str) -> Vec<String> {
    let names = folder.shell(&format!("ls {name}/*.ron")).out;
    names.lines().map(|name| folder.read(name)).collect()
}

/// The entrant in each seat.
fn seating(log: &str) -> Vec<String> {
    let meta = log.lines().find(|line| line.contains("meta:")).unwrap();
    meta.split('"').skip(3).step_by(4).map(str::to_owned).collect()
}

fn by_name(entrants: Vec<Value>) -> BTreeMap<String, Value> {
    entrants.into_iter().map(|own| (own["player"].as_str().unwrap().to_owned(), own)).collect()
}

#[test]
#[ignore = "slow"]
fn built_in_players_are_ranked_alike_on_any_number_of_threads() {
    let run = |jobs| {
        let players = "--player random --player search:20 --player weak=search:2 --practice 64";
        Folder::new()
            .run(&format!("tournament schnapsen {players} --count 30 --jobs {jobs}"))
            .exits(0)
            .out
    };
    assert_eq!(run(1), run(3));
    assert_snapshot!(run(1));
}

#[test]
fn two_entrants_are_two_partnerships_with_the_same_deals() {
    let folder = Folder::new();
    let run = folder.run(
        "tournament spades --player a=random --player b=random --count 3 --out logs --format json",
    );
    // Both have the same luck in a seat, so the rotation cancels all of it.
    for entrant in run.exits(0).objects() {
        assert_eq!(json!([entrant["games"], entrant["wins"]["mean"]]), json!([6, 0.5]));
    }
    let [first, second] = [1, 2].map(|game| folder.read(&format!("logs/spades-0001-{game}.ron")));
    assert!(first.contains(r#"{"North": "a", "East": "b", "South": "a", "West": "b"}"#));
    assert_eq!(first.split_once("given").unwrap().1, second.split_once("given").unwrap().1);
    folder.run("check logs").exits(0);
}

#[test]
fn logs_pass_also_where_a_game_gets_stuck() {
    let folder = Folder::new();
    folder
        .run("tournament paradoks --player random --player search:4 --practice 64 --count 3 --out logs")
        .exits(0);
    folder.run("tournament mini-tetris --player random --player search --count 3 --length 40 --out logs").exits(0);
    folder.run("check logs").exits(0).says("12 logs: 12 passed");

    let figures = |game| {
        let log = folder.read(&format!("logs/mini-tetris-0001-{game}.ron"));
        log.split("figure: ").skip(1).map(|rest| rest.chars().next().unwrap()).collect::<String>()
    };
    assert!(figures(2).len() == 40 && figures(2).starts_with(&figures(1)));
}

#[test]
fn in_a_well_with_no_score_the_aim_is_always_to_last() {
    let folder =
        Folder::with(&[("low.rules", "game low extends mini-tetris\nlowest score wins\n")]);
    let run = folder.run(
        "tournament low.rules --player random --player search --count 2 --length 50 --format json",
    );
    assert_eq!(run.exits(0).objects()[0]["player"], "search");
    assert!(!Rules::load(folder.path("low.rules")).unwrap().lowest_score_wins());
}

#[test]
fn it_says_when_games_or_their_logs_are_cut_short() {
    let rules = "game even extends whist\npromise rule odd at end when rounds % 2 == 1 say \"odd\" then allow\n";
    let folder = Folder::with(&[("even.rules", rules)]);
    let run = |length| {
        folder.run(&format!("tournament even.rules --player random --count 2 --length {length} --out logs-{length}")).exits(0)
    };
    assert!(!run(2).says("`--length` cuts 2 games short, at 2.").err.contains("left out"));
    run(3).says("the last moves are left out of 2 logs");
}

#[test]
fn with_a_bot_each_deal_is_fresh_and_the_seed_is_secret_until_the_end() {
    let folder = Folder::with(&[("sound.sh", &bot(SOUND))]);
    folder.write("bot.sh", "env >> heard; tee -a heard | sh sound.sh");
    let hold = |out: &str, options: &str| {
        let players = format!("--player 'sh bot.sh' {}", equals(4));
        let run = folder.run(&format!(
            "tournament hearts {players} --count 3 --out {out} --format json {options}"
        ));
        let entrants = run.exits(0).objects();
        assert!(entrants.iter().all(|own| own["games"] == 12));
        let hands = |log: &String| {
            log.lines().find(|line| line.contains("\"North\": [")).unwrap().to_owned()
        };
        (entrants, HashSet::<_>::from_iter(logs(&folder, out).iter().map(hands)))
    };
    let ((first, deals), (_, other_deals)) = (hold("first", ""), hold("second", ""));
    assert!(deals.len() == 15 && deals.is_disjoint(&other_deals));
    let seed = first[0]["seed"].as_u64().unwrap();
    assert!(seed < 1 << 53 && !folder.read("heard").contains(&seed.to_string()));

    assert_eq!(hold("again", &format!("--seed {seed} --jobs 1")).0, first);
    assert_eq!(logs(&folder, "again"), logs(&folder, "first"));
    let (entrants, deals) = hold("duplicate", "--duplicate");
    assert_eq!((deals.len(), &entrants[0]["deals"]), (3, &json!(3)));
    folder
        .run("tournament hearts --player 'sh sound.sh' --count 1 --seed 7")
        .says("`--seed 7` gives");
}

#[test]
fn seats_neighbours_and_partners_vary_evenly() {
    for (entrants, rotations) in [(3, 12), (4, 12), (5, 12), (7, 30), (12, 33), (30, 29)] {
        let folder = Folder::new();
        let options = format!("--count {rotations} --length 1 --out logs");
        folder.run(&format!("tournament hearts {} {options}", equals(entrants))).exits(0);
        let tables = Vec::from_iter(logs(&folder, "logs").iter().map(|log| seating(log)));
        assert_eq!(tables.len(), entrants * rotations);

        let mut seats = BTreeMap::<_, usize>::new();
        let mut meetings = BTreeMap::<_, usize>::new();
        for table in &tables {
            for seat in 0..4 {
                *seats.entry((&table[seat], seat)).or_default() += 1;
                for distance in 1..4 {
                    let other = &table[(seat + distance) % 4];
                    if *other != table[seat] {
                        *meetings.entry((&table[seat], other, distance)).or_default() += 1;
                    }
                }
            }
        }
        assert!(seats.len() == 4 * entrants && seats.values().all(|&times| times == rotations));
        for distance in 1..4 {
            let times = meetings.iter().filter(|((.., own), _)| *own == distance);
            let times = Vec::from_iter(times.map(|(_, &times)| times));
            let mean = times.iter().sum::<usize>() as f64 / times.len() as f64;
            let scatter: f64 = times.iter().map(|&own| (own as f64 - mean).powi(2)).sum();
            // One rotation can seat two entrants so in three games, and only few can be quite even.
            let most = if entrants <= 4 { 0.0 } else { 3.0 };
            assert!((scatter / times.len() as f64).sqrt() <= most, "{entrants}: {times:?}");
            assert!(entrants > 12 || times.len() == entrants * (entrants - 1));
        }
    }
}

#[test]
fn an_entrant_with_several_seats_has_them_in_one_team() {
    let folder = Folder::faults();
    folder.write(
        "turning.rules",
        "game turning extends whist\ngiven boss: player\nteam near: boss, next(boss)\nteam far\n",
    );
    for (rules, entrants) in [("seats/adjacent", 2), ("seats/adjacent", 3), ("turning", 2)] {
        let out = format!("{rules}-{entrants}");
        folder
            .run(&format!("tournament {rules}.rules {} --count 6 --out {out}", equals(entrants)))
            .exits(0);
        for log in logs(&folder, &out) {
            let mut table = seating(&log);
            if ["East", "West"].iter().any(|boss| log.contains(&format!(r#""boss": "{boss}""#))) {
                table.rotate_left(1);
            }
            assert!(table[..2].iter().all(|own| !table[2..].contains(own)), "{log}");
        }
    }
}

/// In how many of twenty runs any of some equal entrants are called apart, beside a better one.
fn runs_with_equals_apart(folder: &Folder, options: &str) -> usize {
    let has_equals_apart = |seed: &u32| {
        let run = folder.run(&format!("tournament {options} --seed {seed} --format json"));
        let mut entrants =
            run.exits(0).objects().into_iter().filter(|own| own["player"] != "other");
        entrants.any(|own| own["ahead_of"].as_array().unwrap().iter().any(|name| name != "other"))
    };
    (0..20).filter(has_equals_apart).count()
}

#[test]
#[ignore = "slow"]
fn equals_tie_where_cards_are_passed_one_way_and_where_partners_are_neighbours() {
    let folder = Folder::faults();
    for game in ["hearts-passing --set direction=left", "seats/adjacent.rules"] {
        let options =
            format!("{game} {} --player other=trained --practice 2000 --count 40", equals(3));
        assert!(runs_with_equals_apart(&folder, &options) <= 1, "{game}");
    }
}

#[test]
#[ignore = "slow"]
fn equals_tie_on_fresh_deals_too() {
    let folder = Folder::faults();
    folder.write("bot.sh", bot(LAST));
    for (game, count) in [("hearts-passing --set direction=left", 3), ("seats/adjacent.rules", 7)] {
        let options = format!("{game} {} --player 'other=sh bot.sh' --count 50", equals(count));
        assert!(runs_with_equals_apart(&folder, &options) <= 1, "{game}");
    }
}

#[test]
fn figures_that_never_vary_have_two_decimals_and_equals_share_a_rank() {
    let run = Folder::new()
        .run(&format!("tournament hearts {} --count 1 --length 1", equals(2)))
        .exits(0);
    assert!(run.out.lines().skip(1).take(2).all(|row| row.starts_with("1  ")), "{}", run.out);
    let rules = "game plain extends hearts\noverride score if player == North then 26 else 0\n";
    let folder = Folder::with(&[("plain.rules", rules)]);
    folder.run(&format!("tournament plain.rules {}", equals(2))).exits(0).says("6.50 50.0%");
}

#[test]
#[ignore = "slow"]
fn a_fault_never_pays() {
    let folder = Folder::faults();
    folder.write("poor.sh", bot(LAST));
    folder.write("first.sh", bot(SOUND));
    folder.write("quitter.sh", bot(r#"[ "$seen" ] && exit 1; seen=1; answer "$move""#));
    let games = [
        "hearts",
        "spades",
        "hearts-match --set target=30",
        "players/together.rules",
        "mini-tetris",
    ];
    for game in games {
        let players = "--player dead=false --player 'quitter=sh quitter.sh' --player 'poor=sh poor.sh' --player 'first=sh first.sh'";
        let run =
            folder.run(&format!("tournament {game} {players} --count 3 --seed 0 --format json"));
        let entrants = run.exits(1).objects();
        let names = Vec::from_iter(entrants.iter().map(|own| own["player"].as_str().unwrap()));
        assert_eq!(names[2..], ["quitter", "dead"], "{game}");
        for faulty in &entrants[2..] {
            assert_eq!(
                (&faulty["forfeits"], &faulty["wins"]["mean"]),
                (&faulty["games"], &json!(0.0))
            );
        }
    }
}

#[test]
fn a_forfeit_counts_as_no_better_than_the_worst_at_its_table_and_costs_a_partner_what_is_shown() {
    let folder = Folder::new();
    let players = format!("--player dead=false {}", equals(3));
    let run = folder
        .run(&format!("tournament spades {players} --count 3 --seed 0 --out logs --format json"));
    let entrants = by_name(run.exits(1).objects());
    let reports = folder.run("check logs --format json").exits(0).objects();

    let (mut worst, mut with_it, mut without_it) = (0.0, Vec::new(), Vec::new());
    for (log, report) in logs(&folder, "logs").iter().zip(&reports) {
        let score = |seat| report["outcome"]["scores"][seat].as_f64().unwrap();
        let (scores, table) = (["North", "East", "South", "West"].map(score), seating(log));
        worst += scores.into_iter().fold(f64::MAX, f64::min) / 12.0;
        let seat = table.iter().position(|name| name == "0").unwrap();
        if table[(seat + 2) % 4] == "dead" { &mut with_it } else { &mut without_it }
            .push(scores[seat]);
    }
    assert!(entrants["dead"]["score"]["mean"].as_f64().unwrap() <= worst);
    let mean = |scores: &[f64]| scores.iter().sum::<f64>() / scores.len() as f64;
    let shown = &entrants["0"]["failed_partner"];
    assert_eq!((&shown["games"], with_it.len()), (&json!(4), 4));
    assert!(
        (shown["loss"]["mean"].as_f64().unwrap() - (mean(&without_it) - mean(&with_it))).abs()
            < 1e-9
    );
}

#[test]
#[ignore = "slow"]
fn a_class_is_ranked_in_one_table() {
    let players = format!("--player dead=false --player trained --practice 2000 {}", equals(6));
    let run =
        Folder::new().run(&format!("tournament spades {players} --count 20 --seed 0")).exits(1);
    assert_snapshot!(run.out);
}
