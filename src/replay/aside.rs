//! A card that the `deal` sets aside is in no hand and no pile.

use super::binding::Replay;
use super::tally::Tally;
use crate::diagnostic::{Code, Diagnostic, Note};
use crate::eval::{Kind, Register};
use crate::log::Place;
use crate::model::{Consequence, reads};
use crate::table::Hit;
use crate::wording::{quoted, same_name};

/// Refuses a deal that has no copy left of such a card, unless a rule says that it is wrong.
pub fn check(replay: &Replay) -> Result<(), Diagnostic> {
    let Replay { rules, game, .. } = replay;
    let Some(deal) = rules.deal().filter(|deal| !deal.aside.is_empty()) else { return Ok(()) };
    match game
        .opening
        .left_over(rules)
        .dealt_twice
        .into_iter()
        .find(|&given| !is_ruled_on(given, replay))
    {
        Some(given) => Err(dealt_twice(given, replay)
            .note(Note::place("in the rules", rules.sources.site(deal.span)))),
        None => Ok(()),
    }
}

/// Whether the start breaks a rule that reads a given, or one that stops the game.
fn is_ruled_on(given: Register, replay: &Replay) -> bool {
    let mut tally = Tally::default();
    let is_about_it = |hit: &Hit| {
        let rule = &replay.rules.rules[hit.rule as usize];
        rule.consequence == Consequence::Stop || reads(rule.inputs()).contains(&given)
    };
    // The replay itself reports a fault.
    replay.start(&mut tally).is_err() || tally.hits.iter().any(is_about_it)
}

#[cold]
fn dealt_twice(given: Register, replay: &Replay) -> Diagnostic {
    let Replay { rules, record, game, .. } = replay;
    let fact = rules.givens.iter().map(|own| &own.fact).find(|fact| fact.register == given);
    let name = &fact.expect("only a given is set aside").name;
    let card = rules.vocabulary.card_name(Kind::Card.index_of(game.opening.value(given, rules)));
    let stated = record.content.given.iter().position(|(own, _)| same_name(own, name));
    let message = format!("{card} is set aside as {}, and is dealt too", quoted(name));
    let mut mistake = Diagnostic::new(Code::BadLog, message)
        .at(record.site(stated.map_or(Place::Given, Place::GivenValue)))
        .with_help("a card that is set aside is in no hand and no pile");

    let hands = record.content.hands.iter().zip(0..).map(|(hand, index)| (hand, index, true));
    let piles = record.content.piles.iter().zip(0..).map(|(pile, index)| (pile, index, false));
    for ((_, cards), index, is_a_hand) in hands.chain(piles) {
        if let Some(inner) = cards.iter().position(|own| same_name(own, card)) {
            let place = if is_a_hand { Place::HandCard } else { Place::PileCard };
            mistake = mistake.label(record.site(place(index, inner)), "it is dealt here");
        }
    }
    mistake
}
