//! `simulate` on games whose true figures can be worked out by hand.

use serde_json::Value;

use crate::support::{Folder, project};

const GAMES: u32 = 2000;

/// Four cards, and two players. Each test adds a deal, and a score that says what came up.
const FOUR_CARDS: &str = r#"game x plays tricks
players Ana, Ben
colours red "R"
numbers 1..4
hands required
leader Ana, then round.winner
winner round.first
"#;
/// It makes a deck of seven.
const JOKERS: &str = "cards joker \"J\" copies 3 of joker\n";

fn simulate(folder: &Folder, arguments: &str) -> Value {
    folder
        .run(&format!("simulate --player random {arguments} --count {GAMES} --format json"))
        .exits(0)
        .object()
}

fn shared(file: &str) -> Value {
    simulate(&Folder::copy_of(&project("tests/faults/chance")), file)
}

/// Ana scores 1 in some share of the games. The tolerance is 3.5 standard errors.
#[track_caller]
fn has_share(statistics: &Value, expected: f64) {
    let mean = statistics["players"]["Ana"]["score"]["mean"].as_f64().unwrap();
    let tolerance = 3.5 * (expected * (1.0 - expected) / f64::from(GAMES)).sqrt();
    assert!((mean - expected).abs() <= tolerance, "{mean} is not {expected}");
}

#[track_caller]
fn has_chance(declarations: &str, event: &str, expected: f64) {
    let rules = format!("{FOUR_CARDS}{declarations}\nscore if {event} then 1 else 0");
    has_share(&simulate(&Folder::with(&[("x.rules", &rules)]), "x.rules"), expected);
}

fn misdeal(condition: &str) -> String {
    format!("promise rule misdeal at start when {condition} say \"misdeal\" then stop")
}

#[test]
fn a_given_card_comes_from_the_deck_with_its_copies() {
    has_share(&shared("upcard-copies.rules"), 0.8);
    has_chance(&format!("{JOKERS} deal 1 each given lucky: card"), "lucky == joker", 3.0 / 7.0);
}

#[test]
fn a_second_upcard_comes_from_what_the_first_has_left() {
    let deal = format!("{JOKERS} deal 1 each, 1 to one, 1 to two given one: card given two: card");
    has_chance(&deal, "one == joker and two == joker", 3.0 / 7.0 * 2.0 / 6.0);
    has_chance(&format!("{deal} = joker"), "one == joker", 2.0 / 6.0);
}

#[test]
fn hands_and_piles_count_copies() {
    let deal = format!("{JOKERS} pile kitty deal 2 each, 2 to kitty");
    has_chance(&deal, "joker not in kitty", 4.0 / 7.0 * 3.0 / 6.0);
    let held = "remember held: truth at start assign joker in hands[Ben]";
    has_chance(&format!("{deal} {held}"), "held", 1.0 - 4.0 / 7.0 * 3.0 / 6.0);
}

#[test]
fn none_is_one_more_value_of_an_optional_given() {
    has_chance("given wild: card?", "wild == none", 1.0 / 5.0);
    has_chance("given who: player?", "who == none", 1.0 / 3.0);
    has_chance("given limit: 1..3?", "limit == none", 1.0 / 4.0);
}

#[test]
fn an_optional_upcard_does_not_skew_the_size() {
    has_share(&shared("given-skew.rules"), 0.5);
    has_chance("deal 1..2 each, 1 to upcard given upcard: card?", "moves == 4", 0.5);
}

#[test]
fn sizes_are_even_among_those_that_are_possible() {
    has_chance(&format!("{JOKERS} deal 1..9 each"), "moves == 6", 1.0 / 3.0);
    let rule = misdeal("hands[Ana].size == 2");
    has_chance(&format!("{JOKERS} deal 1..3 each {rule}"), "moves == 6", 0.5);
}

#[test]
fn a_rule_that_turns_most_deals_down_skews_neither_sizes_nor_givens() {
    // It accepts 1 deal in 42 of one card each, and 4 in 42 of two.
    let rule = misdeal("R1 not in hands[Ana] or R2 not in hands[Ben]");
    has_chance(&format!("{JOKERS} deal 1..2 each {rule}"), "moves == 2", 0.5);
    has_chance(&format!("{JOKERS} given n: 1..2 deal n each {rule}"), "n == 1", 0.5);
    // Without a `deal`, the hands are not to shrink because a good deal is rare.
    let rule = misdeal("any c in [R1, R2, R3]: c not in hands[Ana]");
    has_chance(&format!("{JOKERS} {rule}"), "moves == 6", 1.0);
}

#[test]
fn a_given_stays_even_where_it_limits_the_size() {
    let rule = misdeal("hands[Ana].size > most");
    let deal = format!("{JOKERS} given most: 1..3 deal 1..3 each {rule}");
    has_chance(&deal, "most == 1", 1.0 / 3.0);
}

#[test]
fn a_misdeal_gathers_the_upcard_up_too() {
    // Ana holds a joker, so two of the other six cards are jokers.
    let rule = misdeal("joker not in hands[Ana]");
    let deal = format!("{JOKERS} deal 1 each, 1 to upcard given upcard: card {rule}");
    has_chance(&deal, "upcard == joker", 2.0 / 6.0);
}

#[test]
fn an_upcard_may_decide_the_size() {
    let deal = "cards joker \"J\" copies 2 of joker given upcard: card
        deal if upcard == joker then 2 else 1 each, 1 to upcard";
    let rule = misdeal("R1 not in hands[Ana] and R2 not in hands[Ana]");
    has_chance(&format!("{deal} {rule}"), "moves == 4 and upcard == joker", 2.0 / 6.0);
}

#[test]
fn cards_that_are_not_held_are_played_when_no_other_is_legal() {
    let statistics = shared("held-only.rules");
    assert_eq!(statistics["stuck"], 0);
    assert_eq!(statistics["moves"]["min"], 2);
    let folder = Folder::copy_of(&project("tests/faults/chance"));
    let run = folder.run("generate held-only.rules --out logs").exits(0);
    assert!(!run.err.contains("stuck"), "{}", run.err);
    folder.run("check logs").exits(0).says("10 passed");
}

#[test]
fn a_deal_that_cannot_be_made_is_an_error() {
    let refuses = |deal: &str, words: &str| {
        let folder = Folder::with(&[("x.rules", &format!("{FOUR_CARDS}{deal}"))]);
        folder.run("simulate --player random x.rules").exits(2).says(words);
    };
    refuses("deal 2 each, 1 to upcard given upcard: card", "too few cards");
    refuses("given n: 2..2 deal n..1 each", "is empty");
    refuses(&misdeal("R1 in hands[Ana] or R1 not in hands[Ana]"), "no legal game");
}

#[test]
fn a_card_is_set_aside_whenever_one_is_left() {
    let folder = Folder::faults();
    folder
        .write("chance/full.rules", "game full extends upcard\noverride deal 3 each, 1 to upcard");
    for (rules, share) in [("upcard", 0.0), ("full", 1.0)] {
        let options = "--measure 'missing=upcard==none' --count 200 --format json";
        let figures = folder
            .run(&format!("simulate --player random chance/{rules}.rules {options}"))
            .object();
        assert_eq!(figures["measures"]["missing"]["mean"], share);
    }
}
