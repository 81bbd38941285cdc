//! Calls, teams, piles, other decks and a game's end, in every command.

use insta::assert_snapshot;
use referee::{Game, Log, Move, Rules};
use serde_json::json;

use crate::support::{Folder, files_in};

const BRIDGE: &str = r#"rules: "bridge", given: {"dealer": "North", "vulnerable": "EW"}"#;
const GAMES: [&str; 5] = ["bridge", "spades", "oh-hell", "euchre", "hearts-passing"];

fn bridge(calls: &str, rounds: &str) -> String {
    format!("Tricks(\n{BRIDGE},\ncalls: [{calls}],\nrounds: [{rounds}],\n)")
}

#[test]
fn every_shipped_rule_has_a_sample_log() {
    let folder = Folder::checkout();
    for game in GAMES {
        let logs = folder.run(&format!("check replays/{game} --format json")).exits(0).out;
        let rules = folder.read(&format!("rules/games/{game}.rules"));
        for line in rules
            .lines()
            .filter_map(|line| line.trim_start_matches("promise ").strip_prefix("rule "))
        {
            let rule = line.split(' ').next().unwrap();
            assert!(logs.contains(&format!("\"rule\":\"{rule}\"")), "{game}: {rule}");
        }
    }
}

#[test]
fn reports_point_at_calls() {
    let logs = "replays/bridge/insufficient-bid.ron replays/hearts-passing/revoke.ron replays/euchre/revoke.ron";
    assert_snapshot!(Folder::checkout().run(&format!("check --ignore-expect {logs}")).exits(1).out);
}

#[test]
fn json_counts_calls_apart_from_moves() {
    let log =
        Folder::checkout().run("check replays/bridge/insufficient-bid.ron --format json").object();
    let (violation, none) = (&log["violations"][0], json!(null));
    assert_eq!(
        (&violation["call"], &violation["move"], &violation["round"]),
        (&json!(3), &none, &none)
    );
    assert_eq!(
        (&violation["causes"][0]["call"], &violation["causes"][0]["move"]),
        (&json!(1), &none)
    );
}

#[test]
fn moves_that_have_no_place_are_errors() {
    let folder = Folder::with(&[
        ("a.ron", &bridge(r#""1NT", "pas""#, "")),
        ("b.ron", &bridge(r#""1NT", "pass", "pass", "pass", "2C""#, "")),
        ("c.ron", &bridge(r#""1NT", "pass""#, r#""SA""#)),
        ("d.ron", &bridge(r#""pass", "pass", "pass", "pass""#, r#""SA""#)),
    ]);
    assert_snapshot!(folder.run("check").exits(2).out);
}

#[test]
fn a_call_is_read_in_any_case_and_spacing_and_as_an_enum() {
    let calls = r#"" 1 nt", "PASS", Bid(2, Hearts), Double, Redouble, Bid(level: 3, strain: NT)"#;
    let folder = Folder::with(&[("game.ron", &bridge(calls, ""))]);
    folder.run("explain game.ron").exits(0).says("1NT pass 2H X XX 3NT");
}

#[test]
fn a_round_lists_only_those_who_take_part() {
    let folder = Folder::checkout();
    let log = folder.read("replays/euchre/alone.ron");
    folder.write("short.ron", log.replace(r#""DJ", "H9"]"#, r#""DJ"]"#));
    folder
        .run("check short.ron")
        .exits(2)
        .says("round 1 has 2 cards for the 3 players who take part");
    folder.write("long.ron", log.replace(r#""DJ", "H9"]"#, r#""DJ", "CA", "H9"]"#));
    folder
        .run("check long.ron")
        .exits(2)
        .says("round 1 has 4 cards for the 3 players who take part");
}

const KITTY: &str = r#"game kitty plays tricks
players A, B
colours red "R"
numbers 1..3
copies 2 of R1
hands required
deal 1 each, 2 to kitty
pile kitty
leader A, then round.winner
winner round.first
score sum c in kitty: c.number"#;

#[test]
fn a_card_is_dealt_no_more_often_than_the_deck_has_it() {
    let check = |a: &str, b: &str, piles: &str| {
        let log = format!(
            r#"Tricks(rules: "k.rules", hands: {{"A": "{a}", "B": "{b}"}}, {piles} rounds: [])"#
        );
        Folder::with(&[("k.rules", KITTY), ("game.ron", &log)]).run("explain game.ron")
    };
    check("R1", "R1", "").exits(0).says("kitty: R2, R3").says("A 5");
    check("R1", "R2", r#"piles: {"kitty": "R1 R3"},"#).exits(0).says("A 4");
    check("R1", "R2", r#"piles: {"kitty": "R2 R3"},"#)
        .exits(2)
        .says("R2 is dealt twice")
        .says("it is dealt here too");
    check("R1", "R1", r#"piles: {"kitty": "R1 R3"},"#).exits(2).says("more often than the 2 times");
    check("R1", "R1", r#"piles: {"kitty": "R3"},"#).exits(2).says("is dealt 2 cards, not 1");
    check("R1", "R1", r#"piles: {"kity": "R2 R3"},"#).exits(2).says("did you mean `kitty`?");
    check("", "", "").exits(2).says("does not say what is in `kitty`");
}

#[test]
fn random_games_pass_and_reach_their_end() {
    let folder = Folder::new();
    let fixtures = files_in("tests/fixtures").into_iter().map(|file| file.display().to_string());
    for game in GAMES.map(String::from).into_iter().chain(fixtures) {
        folder.run(&format!("generate --rules {game} --count 20 --out logs --force")).exits(0);
    }
    for log in folder.run("check logs --format json").exits(0).objects() {
        let rounds = log["outcome"]["winners"].as_array().map(Vec::len);
        match log["rules"].as_str().unwrap() {
            "bridge" | "spades" | "hearts-passing" => assert_eq!(rounds, Some(13)),
            "euchre" => assert_eq!(rounds, Some(5)),
            _ => {}
        }
    }
}

#[test]
fn a_phase_that_cannot_end_does_not_hang() {
    let rules = "game x extends paradoks\ncall hum\nphase humming takes hum turn Lea until false";
    let folder = Folder::with(&[("x.rules", rules)]);
    folder
        .run("generate --rules x.rules --out logs")
        .exits(2)
        .says("`humming` is not over after 1000 calls");
}

#[test]
fn diff_finds_the_call_at_which_games_part() {
    let rules = "game x extends bridge\nrule no-notrump before bid when strain == notrump say \"none\" then allow";
    let folder = Folder::checkout();
    folder.write("x.rules", rules);
    folder
        .run("diff replays/bridge/claim.ron --rules x.rules")
        .exits(1)
        .says("the games part at call 1")
        .says("+ no-notrump at call 3");
}

#[test]
fn explain_shows_calls_and_who_sits_out() {
    let folder = Folder::checkout();
    let shown = ["bridge/claim", "euchre/alone", "paradoks/last-colour", "mini-tetris/garbage"]
        .map(|log| folder.run(&format!("explain replays/{log}.ron")).exits(0).out);
    assert_snapshot!(shown.join("\n"));
}

#[test]
fn explain_shows_the_round_colour_that_the_rules_mean() {
    Folder::faults().run("explain even-rounds.ron").says("green");
}

#[test]
fn a_game_ends_when_whoever_moves_is_stuck() {
    let rules =
        "game x extends paradoks\nends when stuck\nrule high when move > 2 say \"\" then ignore";
    let rules = Rules::parse("x.rules", rules).unwrap();
    let mut game = Game::new(&rules).unwrap();
    for (card, is_over) in [("Y1", false), ("Y2", true)] {
        game.play(rules.parse_move(card).unwrap()).unwrap();
        assert_eq!((game.is_finished(), game.next_player().is_none()), (is_over, is_over));
    }
}

#[test]
#[ignore = "slow"]
fn a_well_that_the_rules_end_is_won() {
    let rules =
        "game x extends mini-tetris\noverride line_limit = 3\nends after move when well.lines > 0";
    let folder = Folder::with(&[("x.rules", rules)]);
    folder.run("solve --rules x.rules").exits(0).says("for ever");
    folder.run("grade --rules x.rules -- referee play --rules x.rules").exits(0);
    folder
        .run("grade --rules mini-tetris-garbage -- referee play --rules mini-tetris-garbage")
        .exits(0);
}

#[test]
fn a_bot_plays_a_whole_game() {
    let rules = Rules::built_in("euchre").unwrap();
    let deal = r#"Tricks(given: {"dealer": "West", "upcard": "H9"}, rounds: [], hands: {
        "North": "HJ HA HK SA C9", "East": "DJ SK SQ CT CQ", "South": "CA CK DT D9 S9", "West": "DA DK DQ ST HT"})"#;
    let mut game = Game::from_log(&rules, &Log::parse("deal", deal).unwrap()).unwrap();
    let card = rules.parse_move("HJ").unwrap();
    assert!(game.play(card).unwrap_err().to_string().contains("before the calls have ended"));
    game.play(rules.parse_move("name hearts").unwrap()).unwrap();
    assert_eq!((game.phase(), game.hand("West").unwrap().len()), (Some("discarding"), 6));

    let mut made = Vec::new();
    while !game.is_finished() {
        let choice = game.legal_moves()[0];
        assert_eq!(rules.parse_move(&rules.move_text(choice).unwrap()), Some(choice));
        game.play(choice).unwrap();
        made.push(matches!(choice, Move::Call(_)));
    }
    // A discard, going alone, and five rounds of three.
    assert_eq!((made.len(), made.iter().filter(|&&is_call| is_call).count()), (17, 2));
    assert_eq!((game.hand("South").unwrap().len(), game.next_player()), (5, None));
}

/// What a variant of Whist says as its `at end` rule, after some declarations, calls and cards.
#[track_caller]
fn said(declarations: &str, message: &str, fields: &str) -> String {
    let text = format!(
        "game x extends whist {declarations} rule r at end when true say \"{message}\" then allow"
    );
    let rules = Rules::parse("x.rules", &text).unwrap_or_else(|error| panic!("{}", error.report()));
    let log = format!(r#"Tricks(given: {{"trump": "none", "first_leader": "North"}}, {fields})"#);
    let verdict = rules.replay(&Log::parse("log", &log).unwrap()).unwrap();
    verdict.violations().last().unwrap().message
}

#[test]
fn expressions_of_whole_games() {
    let plainly = |declarations, message| said(declarations, message, "rounds: []");
    assert_eq!(
        plainly("", "{next(East, [North, East])} {next(East, [East])} {next(East, [])}"),
        "North East none"
    );
    let kinds = "kind up: lo, hi kind down: hi, lo given g: down = lo";
    assert_eq!(plainly(kinds, "{g > hi} {hi > g} {hi < g} {lo < hi}"), "true false true true");
    let twice =
        "override numbers 2..3 copies 2 remember m: number per card at start add 1 for each c";
    assert_eq!(plainly(twice, "{m[S2]} {deck.size} {[S2, S2] - S2}"), "1 16 S2");
    let each = "remember n: number per player after round add p.number for each p in round.plays, p.player";
    assert_eq!(said(each, "{n[East]}", r#"rounds: ["S2 S7 S3 S4"]"#), "7");
}

#[test]
fn a_definition_sees_a_calls_values_and_a_scores_player() {
    let declarations = "call bid(tricks: 0..3) call show(card: card) phase p takes bid, show turn North until calls == 2
        let twice = 2 * tricks let high = card.number let mine = won[player] override score mine
        remember n: number after bid add twice after show add high";
    assert_eq!(said(declarations, "{n}", r#"calls: ["bid 3", "show S9"], rounds: []"#), "15");
}

#[test]
fn brackets_do_not_turn_one_call_into_another() {
    for call in ["1S(X)", "X(pass)", "2S (pass)", "Bid(1C"] {
        Folder::with(&[("a.ron", &bridge(&format!("{call:?}"), ""))])
            .run("check")
            .exits(2)
            .says("is not a call");
    }
}

#[test]
fn a_card_from_a_pile_points_at_the_pile() {
    let rules = KITTY
        .replace("hands required", "hands required at start add kitty for A because \"took\"")
        + " rule r when card not in hand or R3 in hand say \"\" then allow";
    let log = r#"Tricks(rules: "k.rules", hands: {"A": "R1", "B": "R1"}, piles: {"kitty": "R2 R3"}, rounds: ["R1 R2"])"#;
    Folder::with(&[("k.rules", &rules), ("a.ron", log)])
        .run("check")
        .says("kitty holds R3")
        .says("kitty holds R2");
}

#[test]
fn being_stuck_hides_no_fault() {
    let rules = "game x extends paradoks ends when stuck rule r when 1 / (move - 2) == 5 say \"\" then stop";
    let log = r#"Tricks(rules: "x.rules", rounds: ["Y1 Y2"])"#;
    Folder::with(&[("x.rules", rules), ("a.ron", log)])
        .run("check")
        .exits(2)
        .says("divided by zero");
}
