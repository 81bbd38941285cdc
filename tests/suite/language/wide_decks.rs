//! Decks of more than 64 cards.

use serde_json::json;

use crate::support::Folder;

/// Whist with two and a half decks: the 128 cards that a deck may have.
const WIDE: &str = r#"game wide extends whist
override colours spades "S" (1..32), hearts "H" (1..32), diamonds "D" (1..32), clubs "C" (1..32)
given marked: set of card = []
pile taken after round add round.plays
show taken
rule marked-card when card in marked say "{card} is among {marked}" then allow
deal 30 each, 8 to stock
pile stock in order
override hands required after round draw from stock for each p
"#;

#[test]
fn the_last_card_of_the_largest_deck_is_like_any_other() {
    let example = r#"example "the last cards"
    given trump = none
    given first_leader = North
    given marked = S1 C32
    hand North: C32
    hand East: C31 S1
    hand South: D1
    hand West: H32
    pile stock: C1 C2 C3 C4 C5 C6 C7 C8
    C32 S1 D1 H32
    ^^^ marked-card
        ^^ revoke, marked-card
    expect winners: North
"#;
    let folder = Folder::with(&[("wide.rules", &format!("{WIDE}{example}"))]);
    folder.run("test wide.rules").exits(0);

    let log = json!({
        "rules": "wide.rules",
        "given": {"trump": null, "first_leader": "North", "marked": ["C32", "S1"]},
        "hands": {"North": ["C32"], "East": ["S1"], "South": ["D1"], "West": ["H32"]},
        "piles": {"stock": ["C1", "C2", "C3", "C4", "C5", "C6", "C7", "C8"]},
        "rounds": [["C32", "S1", "D1", "H32"], ["C32"]],
    });
    folder.write("log.json", log.to_string());
    let run = folder.run("check log.json").exits(1);
    run.says("C32 is among S1, C32").says("without holding it").says("North played C32 here");
    folder.run("explain log.json").says("taken gains S1, H32, D1, C32");
}

#[test]
fn all_of_its_cards_are_dealt_played_and_searched() {
    let folder = Folder::with(&[("wide.rules", WIDE)]);
    folder.run("generate wide.rules --player search:2 --practice 16 --count 1 --out logs").exits(0);
    let outcome = folder.run("check logs --complete --format json").exits(0).objects().remove(0);
    assert_eq!(outcome["outcome"]["winners"].as_array().unwrap().len(), 32);
}

#[test]
fn proofs_reach_its_last_card() {
    let rule = |name, card| {
        format!("rule {name} when card == Z9 and [{card}] - played == [] say \"\" then allow\n")
    };
    let rules = format!(
        "game own extends paradoks-double\n{}",
        rule("second", "Z9") + &rule("third", "Z9, Z9")
    );
    let folder = Folder::with(&[("own.rules", &rules)]);
    let found = folder.run("find second own.rules --no-random-play --format json").object();
    assert_eq!((&found["moves"], &found["shortest"]), (&json!(2), &json!(true)));
    folder.run("find third own.rules").exits(0);
}

#[test]
fn a_larger_deck_is_refused_with_the_limit() {
    let folder = Folder::with(&[("own.rules", "game own extends whist\ncopies 3\n")]);
    folder.run("test own.rules").exits(2).says("128");
}

#[test]
fn a_deal_that_the_deck_cannot_cover_is_reported_for_its_number_of_players() {
    let rules = "game own extends whist
override players 4..5 of North, East, South, West, Fifth usually 4
deal 13 each";
    let folder = Folder::with(&[("own.rules", rules)]);
    folder
        .run("test own.rules")
        .says("this deal needs 65 cards for 5 players, and the deck has 52");
    folder.run("generate own.rules --set players=5 --out logs").exits(2).says("too few cards");
}
