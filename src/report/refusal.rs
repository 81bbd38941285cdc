//! Why a move that someone has tried is illegal, with nothing that their seat has not seen.

use std::sync::Arc;

use super::Styling;
use crate::diagnostic::{Code, Diagnostic, Error, Note};
use crate::eval::{Kind, Seat};
use crate::host::{Host, SeatView, Seen};
use crate::log::{NewLog, Place, Record};
use crate::model::{Hidden, Offer, RuleSet};
use crate::replay::{Objections, Replay, Violation, in_brief};
use crate::source::{Source, Span};
use crate::table::Move;
use crate::wording::quoted;

/// What stands in a log for something that the seat has not seen.
const MARK: &str = "\"?\"";

/// What a move that is not legal in the open turn would break. The error is for one that has no
/// place there, or whose violations the seat cannot know.
pub fn objections(host: &Host, tried: Move) -> Result<Vec<Violation>, Diagnostic> {
    let (rules, state) = (host.rules(), host.state());
    let veiled = |suspects: Vec<Note>| unseen_reason(host, tried, suspects);
    if let Some(span) = veiled_declaration(host, tried) {
        return Err(veiled(vec![Note::place("in the rules", rules.sources.site(span))]));
    }
    if let Some(misfit) = state.misfit(rules, tried) {
        // Its own help is on how to mend a log.
        let (message, _) = misfit.in_words(tried, state, rules);
        return Err(Diagnostic::usage(message, in_brief(host.view().legal, &rules.vocabulary)));
    }

    // An error's source lines could show the other hands.
    let without_lines = |error: Error| Diagnostic::new(Code::Usage, error.first().message());
    let replay = deal_with(tried, host).map_err(without_lines)?;
    match Objections::of(&replay, state, host.view().seat(), host.view().legal)
        .map_err(without_lines)?
    {
        Objections::Told(mut violations) => {
            veil(&mut violations, &replay, unseen_spans(&replay, host));
            Ok(violations)
        }
        Objections::Veiled(suspects) => {
            let breaks = if suspects.len() == 1 { "it breaks" } else { "it may break" };
            let notes = suspects.iter().map(|rule| {
                let title = format!("{breaks} {}", quoted(&rule.name));
                Note::place(title, rules.sources.site(rule.condition_span))
            });
            Err(veiled(notes.collect()))
        }
    }
}

/// The report of an objection. It names no consequence, as the move is taken back.
pub fn report(objection: &Violation, who: &str, styling: Styling) -> Diagnostic {
    let report = objection.labelled(format!("{who} tried this"), styling, "");
    report.note(Note::place("the rule", objection.scene.rule_site.clone()))
}

/// The same for all that is wrong with a move.
pub fn reports(host: &Host, tried: Move, who: &str, styling: Styling) -> Vec<Diagnostic> {
    match objections(host, tried) {
        Ok(violations) => violations.iter().map(|own| report(own, who, styling)).collect(),
        Err(reason) => vec![reason],
    }
}

/// The same as one text, for a move of any kind that a program has tried.
pub fn text(host: &Host, tried: Move) -> String {
    let (view, vocabulary) = (host.view(), &host.rules().vocabulary);
    let who = vocabulary.players.get(view.seat().index()).map_or("you", String::as_str);
    let is_offered = view.figure().is_none_or(|own| tried.figure(view.rules()) == Some(own));
    let mut all = if is_offered { reports(host, tried, who, Styling::PLAIN) } else { Vec::new() };
    if all.is_empty() {
        let mut message = format!("{} has no place here", quoted(tried.text(vocabulary)));
        if let Some(figure) = view.figure() {
            message += &format!(", where figure {} has come", figure.name(vocabulary));
        }
        all.push(Diagnostic::usage(message, in_brief(view.legal, vocabulary)));
    }
    all.iter().map(|report| Styling::PLAIN.diagnostic(report)).collect()
}

fn unseen_reason(host: &Host, tried: Move, suspects: Vec<Note>) -> Diagnostic {
    let vocabulary = &host.rules().vocabulary;
    let message =
        format!("{} is not legal here, for a reason that you cannot see", tried.text(vocabulary));
    let refusal = Diagnostic::usage(message, in_brief(host.view().legal, vocabulary));
    suspects.into_iter().fold(refusal, Diagnostic::note)
}

/// A phase or an offer that decides by something unseen whether the move has a place now.
fn veiled_declaration(host: &Host, tried: Move) -> Option<Span> {
    let rules: &RuleSet = host.rules();
    let hidden = Hidden::of(rules);
    let mut phases = rules.phases().iter();
    if let Some(phase) = phases.find(|phase| hidden.decides_the_phase(phase, rules)) {
        // Where a card is legal, no phase is being held, and the seat knows that.
        let takes_a_card = host.view().legal.iter().any(|legal| legal.card().is_some());
        if !takes_a_card {
            return Some(phase.span);
        }
    }
    let Move::Call(call) = tried else { return None };
    let form = rules.vocabulary.calls.form_of[usize::from(call.0)];
    let mut offers = rules.tricks()?.offers.iter();
    let is_veiled = |offer: &&Offer| !hidden.mover_knows(&offer.when, rules);
    offers.find(|offer| offer.form == form && is_veiled(offer)).map(|offer| offer.span)
}

/// The deal in hand with one more move, read from its text so that reports can point into that.
fn deal_with(tried: Move, host: &Host) -> Result<Replay, Error> {
    let (rules, mut deal) = (host.rules(), host.deal().transcript());
    deal.push(tried, host.state(), rules);
    let record = Record::parse(Source::new("this game", NewLog::of(deal).text(rules)))?;
    Replay::bind_in(rules.as_match().map(|_| host.standing()), rules.clone(), Arc::new(record))
}

/// The other hands, the piles, the secret givens and the others' secret calls.
fn unseen_spans(replay: &Replay, host: &Host) -> Vec<Span> {
    let (rules, seat) = (&*replay.rules, host.view().seat());
    if rules.well().is_some() {
        return Vec::new();
    }
    let (content, mover) = (&replay.record.content, host.state().mover());
    let mut places = Vec::new();
    for (owner, (_, cards)) in content.hands.iter().enumerate() {
        // Of a hand that it chooses from, a seat sees only what is still there.
        let held = host.state().hand(Seat::new(owner)).filter(|_| Seat::new(owner) == mover);
        let is_seen = |name: &str| {
            let card = rules.vocabulary.find(Kind::Card, name);
            Seat::new(owner) == seat
                || held.zip(card).is_some_and(|(held, card)| held.contains(card))
        };
        let unseen = cards.iter().enumerate().filter(|(_, name)| !is_seen(name));
        places.extend(unseen.map(|(card, _)| Place::HandCard(owner, card)));
    }
    for (pile, (_, cards)) in content.piles.iter().enumerate() {
        places.extend((0..cards.len()).map(|card| Place::PileCard(pile, card)));
    }
    let is_open = |name: &str| rules.open_givens().any(|given| given.fact.name == name);
    let is_declared = |name: &str| rules.declared_givens().any(|given| given.fact.name == name);
    for (given, (name, _)) in content.given.iter().enumerate() {
        places.extend((is_declared(name) && !is_open(name)).then_some(Place::GivenValue(given)));
    }
    let history = SeatView::of(host.deal(), seat, rules).history;
    let secrets =
        history.iter().enumerate().filter(|(_, made)| matches!(made.seen, Seen::Secret(_)));
    let secrets = secrets.map(|(index, _)| replay.site_of_move(index));
    let sites = places.into_iter().map(|place| replay.record.site(place)).chain(secrets);
    sites.map(|site| site.span).collect()
}

/// Turns some spans of the log into question marks, in the lines that the violations show.
fn veil(violations: &mut [Violation], replay: &Replay, mut unseen: Vec<Span>) {
    let source = &replay.record.source;
    unseen.sort();
    // The marks are all of one length, as that of a name could give it away.
    let mut text = source.text().to_owned();
    for span in unseen.iter().rev() {
        text.replace_range(span.start()..span.end(), MARK);
    }
    let veiled = source.with_text(text);
    let moved = |span: Span| {
        let earlier = unseen.iter().take_while(|own| own.end() <= span.start());
        let start =
            earlier.fold(span.start(), |start, own| start + MARK.len() - (own.end() - own.start()));
        veiled.site(Span::new(start, start + span.end() - span.start()))
    };
    for violation in violations {
        violation.scene.site = moved(violation.scene.site.span);
        for cause in &mut violation.causes {
            cause.site = moved(cause.site.span);
        }
    }
}
