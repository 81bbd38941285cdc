//! One player chooses for another, and a card that is turned up.

use referee::{Game, Log, Rules};
use serde_json::json;

use crate::support::Folder;

const TAROT: &str = include_str!("../../fixtures/tarot.rules");

const FOUR_SPADES: &str = "game own extends bridge
override stated_contract = bid(4, spades)
override stated_declarer = South
";

/// A picks the card that B lays, and gains by its number. No hand is shown.
const PICKING: &str = r#"game picking plays tricks
players A, B, C
colours red "R"
numbers 1..9
deal 3 each
hands required
leader B, then B
winner round.first
ends after round when true
chooser A for B
rule unheld when card not in hand say "{player} lacks {card}" then stop
remember picked: number after move assign card.number if player == B
score if player == A then picked else if player == B then -picked else 0
"#;

#[test]
fn built_in_players_choose_for_their_own_good() {
    let folder = Folder::with(&[("own.rules", PICKING)]);
    // The highest of three cards from 1 to 9 is 7.5 on average.
    for (player, means) in [("random", 4.6..5.4), ("trained", 7.2..7.8), ("search:8", 7.2..7.8)] {
        let options = format!("--player {player} --practice 4000 --count 500 --format json");
        let run = folder.run(&format!("simulate own.rules {options}")).exits(0).object();
        let mean = run["players"]["A"]["score"]["mean"].as_f64().unwrap();
        assert!(means.contains(&mean) && run["guesses"] == 0, "{player}: {mean}");
    }
}

#[cfg(unix)]
#[test]
fn the_declarers_bot_is_asked_for_dummy_and_sees_both_hands() {
    use crate::support::{SOUND, bot};

    let folder = Folder::with(&[("own.rules", FOUR_SPADES)]);
    folder.write("bot.sh", bot(&format!(r#"printf '%s\n' "$line" >> "$1"; {SOUND}"#)));
    let bots = "--player 'South=sh bot.sh south' --player 'North=sh bot.sh north'";
    folder.run(&format!("generate own.rules {bots} --count 1 --out logs")).exits(0);
    folder.run("check logs --complete").exits(0);
    folder.shell("test -e north").exits(1);

    let turns = folder.shell("cat south").objects();
    let (for_dummy, own): (Vec<_>, Vec<_>) = turns.iter().partition(|turn| turn["for"] == "North");
    assert_eq!((for_dummy.len(), own.len()), (13, 13));
    let first = for_dummy[0];
    assert_eq!(
        (&first["seat"], &first["hand"]),
        (&json!("South"), &first["shown"]["hands"]["North"])
    );
    assert_eq!(first["shown"]["hands"]["South"], own[0]["hand"]);
    assert_eq!(first["shown"]["hands"].as_object().unwrap().len(), 2);
}

#[test]
fn a_person_chooses_from_the_other_hand_and_is_told_no_third() {
    let folder = Folder::with(&[("own.rules", PICKING)]);
    let tried = |seat, moves| {
        folder.feed(&format!("try own.rules --as {seat} --player random --seed 1"), moves)
    };
    let run =
        tried("A", "R1\nR2\nR3\nR4\nR5\nR6\nR7\nquit\n").says("You choose for B, who holds: R");
    assert!(run.out.contains("hand of A: R") && !run.out.contains("hand of C"));
    assert!(
        run.out.contains(r#""C": ["?", "?", "?"]"#) || !run.out.contains(r#""C":"#),
        "{}",
        run.out
    );
    tried("B", "").says("for B").says("The game is over");
}

#[test]
fn the_library_says_who_chooses_but_not_in_the_auction() {
    let rules = Rules::built_in("bridge").unwrap();
    let after = |calls: &str, rounds: &str| {
        let given = r#"given: {"dealer": "South", "vulnerable": "neither"}"#;
        let log =
            Log::parse("log", &format!("Tricks({given}, calls: [{calls}], rounds: [{rounds}])"));
        let game = Game::from_log(&rules, &log.unwrap()).unwrap();
        [game.next_player(), game.chooser()].map(|seat| seat.unwrap().to_owned())
    };
    assert_eq!(after(r#""1S", "pass""#, ""), ["North", "North"]);
    assert_eq!(after(r#""1S", "pass", "pass", "pass""#, r#""H2""#), ["North", "South"]);
}

#[test]
fn a_variant_may_drop_the_chooser_or_make_it_senseless() {
    let folder = Folder::with(&[
        ("base.rules", &PICKING.replace("chooser A", "setting boss = A\nchooser boss")),
        ("dropped.rules", "game dropped extends \"base.rules\"\ndrop chooser"),
        ("outdated.rules", "game outdated extends \"base.rules\"\noverride setting boss = 1"),
    ]);
    for file in ["dropped", "outdated"] {
        let run = folder.feed(&format!("try {file}.rules --as B --player random"), "quit\n");
        run.exits(0).says("Your hand");
    }
}

#[test]
fn a_turned_up_card_is_dealt_to_its_holder_and_search_knows_that() {
    let rules = r#"game turned-up extends whist
given dealer: player
given upcard: card
override let trump = upcard.colour
override let first_leader = next(dealer)
promise rule upcard-not-held at start
    when hands_known and upcard not in hands[dealer] say "" then stop
remember holds: truth at start assign upcard in hands[dealer]
"#;
    let folder = Folder::with(&[("own.rules", rules)]);
    let measures = "--measure held=holds --measure number=upcard.number --format json";
    let run =
        folder.run(&format!("simulate own.rules --player random --count 2000 {measures}")).object();
    assert_eq!(run["measures"]["held"]["mean"], 1.0);
    assert!((7.7..8.3).contains(&run["measures"]["number"]["mean"].as_f64().unwrap()));
    let run =
        folder.run("simulate own.rules --player search:4 --practice 64 --count 10 --format json");
    assert_eq!(run.object()["guesses"], 0);
}

#[test]
fn a_chooser_sees_the_secret_call_that_it_chose() {
    let rules = format!("{PICKING}call bet(size: 1..2)\noffer bet\nsecret bet\n");
    let folder = Folder::with(&[("own.rules", &rules)]);
    let run = folder.feed("try own.rules --as A --player random", "bet 2\nquit\n");
    assert!(!run.exits(0).out.contains("in secret"));
}

#[test]
fn in_tarot_search_finds_deals_that_fit_a_secret_discard() {
    let must_bid = r#"game must-bid extends "tarot.rules"
rule no-pass before pass when taker == none say "" then stop
rule only-prise before bid when level != prise say "" then stop"#;
    let folder = Folder::with(&[("tarot.rules", TAROT), ("own.rules", must_bid)]);
    let command = "simulate own.rules --player search:2 --practice 16 --count 1 --format json";
    assert_eq!(folder.run(command).exits(0).object()["guesses"], 0);
}

#[test]
fn a_card_that_cannot_be_discarded_is_refused_for_that() {
    let alone = r#"game alone extends "tarot.rules"
rule others-pass before bid when player != Anne say "" then stop"#;
    let folder = Folder::with(&[("tarot.rules", TAROT), ("own.rules", alone)]);
    folder
        .feed("try own.rules --as Anne --player random", "garde\nT21\n")
        .says("Anne discards T21");
}
