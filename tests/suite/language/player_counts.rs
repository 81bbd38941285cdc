//! A range of players, and all that chooses a number from it.

use referee::{Answer, Game, Log, Question, Rules};
use serde_json::json;

use crate::support::Folder;

const FEWER: &str = "game fewer extends paradoks
override players 3..5 of Igor, Lea, Marino, Sonja, Viktor usually 5
override first_leader = Igor
copies 0 of 1 if players.size == 3
";

fn oh_hell(hands: &str, dealer: &str) -> String {
    format!(
        r#"Tricks(rules: "oh-hell", given: {{"dealer": "{dealer}", "upcard": "D9"}}, hands: {{{hands}}}, rounds: [])"#
    )
}

#[test]
fn logs_of_each_count_are_dealt_pass_and_need_no_variant() {
    let folder = Folder::new();
    for count in 3..=7 {
        folder
            .run(&format!("generate oh-hell --set players={count} --count 120 --out {count}"))
            .exits(0);
        let logs =
            folder.run(&format!("check {count} --complete --format json")).exits(0).objects();
        let scores = |log: &serde_json::Value| {
            log["outcome"]["scores"].as_object().map(serde_json::Map::len)
        };
        assert!(logs.iter().take(120).all(|log| scores(log) == Some(count)));
        let rounds =
            logs.iter().filter_map(|log| Some(log["outcome"]["winners"].as_array()?.len()));
        assert_eq!(rounds.max(), Some(51 / count));
    }
    folder.shell("ls */*.rules").exits(2);
    folder.run("check . --set players=5").exits(0).says("600 logs: 600 passed");
}

#[test]
fn a_log_without_hands_says_its_number_or_has_the_usual_one() {
    let log =
        |field: &str| format!(r#"Tricks(rules: "fewer.rules", {field} rounds: ["Y5 Y2 Y6"])"#);
    let files =
        [("fewer.rules", FEWER), ("three.ron", &log("players: 3,")), ("usual.ron", &log(""))];
    let folder = Folder::with(&files);
    folder.run("check three.ron").exits(0);
    folder.run("check usual.ron").exits(1).says("3 of its 5 cards");
    folder.run("check usual.ron --set players=3").exits(0);
    folder.run("diff three.ron --set trump=yellow").exits(0);

    folder.run("generate fewer.rules --set players=3 --count 20 --out logs").exits(0);
    assert!(folder.read("logs/fewer-0001.ron").contains("players: 3,"));
    folder.run("check logs").exits(0).says("20 logs: 20 passed");
    folder.shell("grep -l '\"[CPYZ]1\"' logs/*").exits(1);
}

#[test]
fn a_match_takes_its_number_from_its_first_deal() {
    let rules = "game long extends oh-hell\nmatch until deal == 2\n";
    let folder = Folder::with(&[("long.rules", rules)]);
    folder.run("generate long.rules --set players=6 --count 2 --out logs").exits(0);
    folder.run("explain logs/long-0001.ron").exits(0).says("Sixth");
}

#[test]
fn wrong_numbers_and_names_get_their_own_reports() {
    let many = String::from_iter("abcdefgh".chars().map(|name| format!(r#""{name}": "", "#)));
    let folder = Folder::with(&[
        ("many.ron", &oh_hell(&many, "North")),
        ("gap.ron", &oh_hell(r#""North": "S2", "East": "S3", "West": "S4""#, "North")),
        ("fixed.ron", r#"Tricks(players: 3, rounds: [])"#),
        ("sonja.rules", &FEWER.replace("override first_leader = Igor\n", "")),
        (
            "short.rules",
            "game short extends paradoks\noverride players 2..4 of A, B, C usually 3\n",
        ),
        ("early.rules", "game early extends paradoks\ncopies 2 of Y1 if Y2.number == 2\n"),
        ("greedy.rules", "game greedy extends oh-hell\noverride deal 12 each, 1 to upcard\n"),
    ]);
    folder
        .run("check many.ron")
        .exits(2)
        .says("this log has 8 hands, and `oh-hell` takes 3 to 7 players");
    folder.run("check gap.ron").exits(2).says("`West` has no seat in a game of 3 players");
    folder.run("check fixed.ron").exits(2).says("has 3 players, and `paradoks` takes 5 players");
    for count in ["8", "2", "North"] {
        folder
            .run(&format!("generate oh-hell --set players={count} --out logs"))
            .exits(2)
            .says("from 3 to 7");
    }
    folder.run("simulate paradoks --set players=3").exits(2).says("has a range of players");
    folder.run("test sonja.rules").says("with 3 players, `Sonja` is `none`");
    folder.run("test short.rules").exits(2).says("this range does not fit 3 names");
    folder.run("test early.rules").exits(2).says("not known before the deck is");
    folder.run("generate greedy.rules --set players=5 --out logs").exits(2).says("too few cards");
}

#[test]
fn a_variant_may_take_the_names_that_a_range_brings() {
    for own in [
        "setting players = 2\noverride score players",
        "let Fifth = 5\noverride score Fifth",
        "team near: North, East, Fifth\nteam far",
        "override players North, East, South",
    ] {
        let folder = Folder::with(&[("own.rules", &format!("game own extends oh-hell\n{own}\n"))]);
        folder.run("generate own.rules --count 3 --out logs").exits(0);
        folder.run("check logs").exits(0);
    }
}

#[test]
fn a_sweep_a_tournament_and_a_person_take_any_number() {
    let folder = Folder::new();
    let run =
        folder.run("simulate oh-hell --sweep players=3..6 --practice 64 --count 20 --format json");
    let seats =
        run.exits(0).objects().into_iter().map(|run| run["players"].as_object().unwrap().len());
    assert_eq!(Vec::from_iter(seats), [3, 4, 5, 6]);
    folder
        .run("simulate oh-hell --sweep players=3..5 --player random --count 20 --html a.html")
        .exits(0);
    let run = folder.run("tournament oh-hell --set players=7 --player random --player search:2 --practice 64 --count 1");
    run.exits(0).says("oh-hell players=7");
    folder
        .feed("try oh-hell --set players=5 --as Fifth --player random --seed 1", "quit\n")
        .exits(0)
        .says("Fifth");
}

#[test]
#[ignore = "slow"]
fn none_is_said_only_of_every_number() {
    let rules = "game six extends oh-hell
rule crowded when players.size == 6 and card == SA say \"no\" then allow
rule dead when players.size > 7 say \"no\" then allow
";
    let folder = Folder::with(&[
        ("six.rules", rules),
        ("same.rules", "game same extends oh-hell\n"),
        ("fixed.rules", "game fixed extends oh-hell\noverride players North, East, South, West\n"),
    ]);
    folder.run("compare same.rules").exits(0).says("It holds for 3 to 7 players.");
    folder.run("find dead six.rules").exits(0).says("It holds for 3 to 7 players.");
    folder.run("compare six.rules --out game.ron").exits(1).says("That is with 6 players.");
    folder.run("diff game.ron --rules six.rules").exits(1);
    let answer =
        folder.run("find crowded six.rules --set players=4 --format json").exits(0).object();
    assert_eq!(json!([answer["result"], answer["players"]]), json!(["none", 4]));
    folder.run("compare fixed.rules").exits(2).says("cannot be compared with 3 players");
    folder.run("compare oh-hell fixed.rules --set players=4").exits(0);

    let said = folder.run("test six.rules").says("`dead`, and it can never apply");
    assert!(!said.out.contains("`crowded`, and it can never apply"));
    let example = folder.run("find crowded six.rules --example").exits(1).out;
    folder.write("six.rules", format!("{rules}\n{example}"));
    folder.run("test six.rules").exits(0).says("1 example passed");

    let six = Rules::load(folder.path("six.rules")).unwrap();
    let Answer::Found(game) = Question::breaks(&six, "crowded").unwrap().answer().unwrap() else {
        panic!("six players can break it");
    };
    assert!(!six.replay(&game.log).unwrap().passed());
}

#[test]
fn the_library_follows_a_log_and_a_setting() {
    let rules = Rules::built_in("oh-hell").unwrap();
    let three = rules.with_setting("players", "3").unwrap();
    assert_eq!(three.players(), ["North", "East", "South"]);
    let log = Log::parse("game", &Game::deal(&three, 1).unwrap().to_ron()).unwrap();
    assert!(rules.replay(&log).unwrap().passed());
    let game = Game::from_log(&rules, &log).unwrap();
    assert!(game.hand("South").is_some() && game.hand("West").is_none());
}
