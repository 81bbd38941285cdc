//! What the page draws for the person at the table. Of the cards, it has only what their seat sees.

use serde_json::{Value as Json, json};

use super::editing::for_the_board;
use super::games;
use super::saved_game::{ChosenMove, PausedGame};
use crate::blocks::bits;
use crate::diagnostic::Error;
use crate::eval::{CardSet, Kind, Register, Seat, Vocabulary};
use crate::host::{HandChange, HostedDeal, SeatView, Seen, SeenMove};
use crate::model::{Hidden, Moment, RuleSet};
use crate::replay::Position;
use crate::report::briefing::Briefing;
use crate::report::ink::{inks, pip};
use crate::report::seat;
use crate::table::{Card, Figure, Landing, Move, Showcase, State, Within};
use crate::wording::printable;

/// A deal of a match that is over stays on the table until the page asks for the next.
pub fn seen_in(game: &PausedGame, number: usize) -> Result<Json, Error> {
    let (rules, host) = (&*game.rules.set, &game.host);
    let deals = Vec::from_iter(host.deals().take(number.max(1)));
    let (number, deal) = (deals.len(), deals[deals.len() - 1]);
    let is_the_latest = number == host.deals().count();
    let turn = game.turn.filter(|_| is_the_latest);
    let legal = if turn == Some(game.person) { host.view().legal } else { &[] };

    let briefing = &Briefing { rules: game.rules, deal };
    // A `show` of a given says when that is to be seen.
    let mut givens = seat::open_givens(rules, deal.opening());
    givens.retain(|(name, _)| rules.sight.shown.iter().all(|shown| shown.label != *name));
    let ending = briefing.why_it_ended(host).into_iter().chain(seat::ending(host, number));
    let mut table = json!({
        "about": about(briefing),
        "deal": rules.as_match().map(|_| number),
        "mover": turn.map(Seat::index),
        "givens": givens,
        "ending": printable(&Vec::from_iter(ending).join(" ")),
    });
    if rules.well().is_some() {
        table["well"] = well(&deal.state, legal, rules);
        let previews = if legal.is_empty() { &[] } else { host.view().previews() };
        table["well"]["next"] = previews.iter().map(|&figure| sketch(figure, rules)).collect();
    } else {
        let seen = SeatView::of(deal, game.person, rules);
        table["tricks"] = tricks(game, &deals, &seen, briefing);
        table["tricks"]["choices"] = choices(&seen, &deal.state, legal, rules);
    }
    if is_the_latest && turn.is_none() {
        table["finish"] = finish(game)?;
    }
    Ok(table)
}

/// For a playtester, who has not read the rule file.
fn about(briefing: &Briefing) -> Json {
    let (rules, layers) = (&*briefing.rules.set, briefing.rules.chain.layers.iter());
    let of_the_games = layers.filter_map(|layer| layer.file.declarations.first()?.doc.as_deref());
    // The others are about a log as a whole, and nothing that a player could do wrong.
    let of_moves =
        rules.rules.iter().filter(|rule| !matches!(rule.moment, Moment::Start | Moment::End));
    let of_the_rules = of_moves.filter_map(|rule| rule.doc.as_deref());
    let setting = |(name, value): &(String, String)| json!([name, printable(value)]);
    json!({
        "name": rules.name(),
        "docs": Vec::from_iter(of_the_games.map(|doc| briefing.with_values(doc))),
        "how_to_win": briefing.how_to_win(),
        "rules": Vec::from_iter(of_the_rules.map(|doc| briefing.with_values(doc))),
        "settings": Vec::from_iter(rules.setting_values.iter().map(setting)),
        "players": rules.vocabulary.players,
    })
}

fn finish(game: &PausedGame) -> Result<Json, Error> {
    let log = games::text_of(game.host.passing_log().log, game.rules);
    Ok(json!({
        "result": printable(&seat::result(&game.host)),
        "board": for_the_board(&games::judged(&log, game.rules)?).ok(),
        "log": log,
        "needs_its_rules": !games::is_built_in(game.rules),
    }))
}

fn tricks(game: &PausedGame, deals: &[&HostedDeal], seen: &SeatView, briefing: &Briefing) -> Json {
    let (rules, deal) = (&*game.rules.set, deals[deals.len() - 1]);
    let hidden = Hidden::of(rules);
    let leader = match deal.state.turn(rules).map(|turn| turn.within) {
        _ if deal.ending.is_some()
            || hidden.has(Register::LEADER) && deal.state.between_rounds() =>
        {
            None
        }
        Some(Within::Round { leader, .. }) => Some(leader.index()),
        Some(Within::Phase(_)) | None => None,
    };
    let tidings = deal.tidings(game.person, rules);
    let sitting_out = if hidden.has(Register::SITTING_OUT) {
        0
    } else {
        Position::of(&deal.state, rules).sitting_out
    };
    let vocabulary = &rules.vocabulary;
    let event = |(step, &made): (usize, &SeenMove)| {
        let tidings = tidings.iter().filter(|own| own.step == step);
        let gained = tidings.clone().flat_map(|own| match own.change {
            HandChange::Gained(cards) => cards_in(cards, vocabulary),
            HandChange::PartedWith(_) => Vec::new(),
        });
        let card = if let Seen::Open(open) = made.seen { open.card() } else { None };
        json!({
            "by": made.player.index(),
            "round": made.round,
            "card": card.map(|card| card.0),
            "name": printable(&seat::name(made.seen, rules)),
            "words": printable(&seat::event(made, rules)),
            "tidings": Vec::from_iter(tidings.map(|own| printable(&seat::tiding(own, rules)).into_owned())),
            "gained": Vec::from_iter(gained),
        })
    };
    let facts = Showcase { shown: seen.showcase.shown.clone(), open_hands: Vec::new() };
    let in_hand = seen.chooses_for.unwrap_or(game.person);
    let open_hands = seen.showcase.open_hands.iter().filter(|&&(holder, _)| holder != in_hand);
    let open_hands = open_hands.map(|&(seat, hand)| (seat.index(), cards_in(hand, vocabulary)));
    let winners = deal.winners.iter().map(|winner| winner.map(Seat::index));
    let totals = deals.iter().map(|deal| &deal.totals).rfind(|own| !own.is_empty());
    json!({
        "person": game.person.index(),
        "chooses_for": seen.chooses_for.map(Seat::index),
        "deck": faces(vocabulary),
        "round": seen.round,
        "chosen_by": deal.other_chooser_for(game.person).map(Seat::index),
        "leader": leader,
        "round_colour": round_colour(&deal.state, &hidden, rules),
        "phase": briefing.phase().map(|phase| &vocabulary.phases[phase]),
        "task": briefing.task(),
        "events": Vec::from_iter(seen.history.iter().enumerate().map(event)),
        "winners": Vec::from_iter(winners),
        // As texts, since a script's numbers have only 53 bits.
        "totals": Vec::from_iter(totals.into_iter().flatten().map(ToString::to_string)),
        "sitting_out": Vec::from_iter(bits(sitting_out)),
        "shown": facts.in_words(vocabulary),
        "open_hands": Vec::from_iter(open_hands),
    })
}

/// That of the round which is under way, if all can tell it.
fn round_colour<'a>(state: &State, hidden: &Hidden, rules: &'a RuleSet) -> Option<&'a String> {
    let colour = rules.tricks()?.round_colour.as_ref();
    let colour = colour.filter(|&colour| !state.between_rounds() && !hidden.decides([colour]))?;
    rules.vocabulary.colours.get(usize::try_from(state.clone().work_out(colour).ok()?).ok()?)
}

/// How each card of the deck looks.
fn faces(vocabulary: &Vocabulary) -> Vec<Json> {
    let inks = inks(&vocabulary.colours);
    let face = |card: usize| {
        let name = vocabulary.card_name(card);
        let Some(colour) = vocabulary.colour_of(card) else {
            return json!({"name": name, "rank": name});
        };
        json!({
            "name": name,
            "rank": name.strip_prefix(&vocabulary.colour_codes[colour]).unwrap_or(name),
            "colour": vocabulary.colours[colour],
            "ink": inks[colour],
            "pip": pip(&vocabulary.colours[colour]),
        })
    };
    (0..vocabulary.deck.len()).map(face).collect()
}

/// Each by the place of its first copy, as a move has it.
fn cards_in(hand: CardSet, vocabulary: &Vocabulary) -> Vec<u8> {
    hand.places().map(|place| Kind::Card.index_of(vocabulary.deck[place]) as u8).collect()
}

/// The cards and the buttons in front of the person. `legal` is empty unless it is their turn.
fn choices(seen: &SeatView, state: &State, legal: &[Move], rules: &RuleSet) -> Json {
    let vocabulary = &rules.vocabulary;
    let offered = if legal.is_empty() { Vec::new() } else { Vec::from_iter(state.offered(rules)) };
    let move_with = |card: u8| {
        let play = Move::Play(Card(card));
        if offered.contains(&play) { Some(play) } else { seat::call_with(play, &offered, rules) }
    };
    let choice = |&card: &u8| {
        let made = move_with(card);
        let is_legal = made.is_some_and(|made| legal.contains(&made));
        json!({"card": card, "move": made.map(ChosenMove::from), "is_legal": is_legal})
    };

    // In a game without hands, any card may be named.
    let held = cards_in(seen.hand().unwrap_or(vocabulary.faces), vocabulary);
    let by_a_card = Vec::from_iter(held.iter().filter_map(|&card| move_with(card)));
    let others = Vec::from_iter(legal.iter().filter(|made| !by_a_card.contains(made)));
    let unheld = Vec::from_iter(others.iter().filter_map(|made| Some(made.card()?.0)));
    let call = |made: &&Move| {
        let Move::Call(call) = **made else { return None };
        let form = vocabulary.calls.form_of[usize::from(call.0)];
        Some(json!({"name": made.name(vocabulary), "form": form, "move": ChosenMove::from(**made)}))
    };
    let call_of_a_card = by_a_card.iter().find_map(|made| match made {
        Move::Call(call) => Some(vocabulary.calls.form_of[usize::from(call.0)]),
        _ => None,
    });
    json!({
        "call_of_a_card": call_of_a_card.map(|form| &vocabulary.calls.forms[usize::from(form)].name),
        "has_hands": seen.hand().is_some(),
        "hand": Vec::from_iter(held.iter().map(choice)),
        "unheld": Vec::from_iter(unheld.iter().map(choice)),
        "calls": Vec::from_iter(others.iter().filter_map(call)),
    })
}

fn well(state: &State, legal: &[Move], rules: &RuleSet) -> Json {
    let mut drops = Vec::new();
    let figure = legal.first().and_then(|made| made.figure(rules));
    let hold = figure.and_then(|figure| Move::hold(figure, rules));
    if let Some(figure) = figure {
        for made in state.drops(rules, figure) {
            let Move::Drop { position, rotation, .. } = made else { continue };
            let shape = rules.vocabulary.figures[usize::from(figure.0)].turned(rotation);
            let position = position as usize;
            let bottom = state.stack().clone().land(shape, position);
            let blocks = Landing { shape, position, bottom }.blocks();
            drops.push(json!({
                "move": ChosenMove::from(made),
                "position": position,
                "rotation": rotation,
                "is_legal": legal.contains(&made),
                "blocks": Vec::from_iter(blocks.flat_map(|(column, line)| [column, line])),
            }));
        }
    }
    let score = Position::of(state, rules).scores.and_then(|scores| scores.first().copied());
    let mut shown = state.showcase(rules).in_words(&rules.vocabulary);
    // The hold has a picture of its own.
    let is_the_hold = |label: &String| {
        let mut facts = rules.facts.iter().filter(|fact| fact.name == *label);
        facts.any(|fact| rules.hold().is_some_and(|hold| hold.held == fact.register))
    };
    shown.retain(|(label, _)| !is_the_hold(label));
    json!({
        "width": state.stack().width(),
        "limit": rules.line_limit(state.machine()),
        "stack": state.stack().picture(),
        "lines": state.lines_cleared(),
        "score": score.map(|score| score.to_string()),
        "shown": shown,
        "figure": figure.map(|figure| figure.name(&rules.vocabulary)),
        "drops": drops,
        "held": state.held(rules).map(|figure| sketch(figure, rules)),
        "hold": hold.map(|hold| json!({"move": ChosenMove::from(hold), "is_legal": legal.contains(&hold)})),
    })
}

/// A figure that is shown beside the well.
fn sketch(figure: Figure, rules: &RuleSet) -> Json {
    let own = &rules.vocabulary.figures[usize::from(figure.0)];
    json!({"name": own.name, "blocks": Vec::from_iter(own.turned(0).blocks())})
}
