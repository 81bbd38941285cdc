//! A game as an `example` to paste into a rule file.

use unicode_width::UnicodeWidthStr;

use crate::analysis::proofs::Witness;
use crate::compile::Rules;
use crate::log::{Content, Words, WrittenValue};
use crate::model::{Rule, RuleSet};
use crate::replay::{DealVerdict, Outcome, Verdict};
use crate::table::{FirstBreach, Move, Occasion, State, Transcript};
use crate::wording::printable;

const CALLS_ON_A_LINE: usize = 8;

/// The lines of an example in which a game breaks a rule, unless no example can state it.
pub fn of_a_breach(rule: &Rule, witness: &Witness, rules: &Rules) -> Option<Vec<String>> {
    let verdict = Verdict::ignoring_expect(&rules.set, &witness.record(&rules.set));
    lines(&rule.name.replace('-', " "), witness, rules, verdict.ok().as_ref(), false)
}

/// Its lines. They mark every violation, and with `outcome` they also state how the game comes out.
/// Without a verdict, `rules` must be those that wrote the game.
pub fn lines(
    title: &str,
    witness: &Witness,
    rules: &Rules,
    verdict: Option<&Verdict>,
    outcome: bool,
) -> Option<Vec<String>> {
    if witness.ends_in_an_empty_round() {
        return None;
    }
    let mut body: Vec<_> =
        rules.settings().map(|(name, value)| format!("set {name} = {value}")).collect();
    let deals: Vec<_> = match verdict {
        Some(verdict) => verdict.deals().iter().map(|own| (&own.replay.game, Some(own))).collect(),
        None => witness.deals().map(|game| (game, None)).collect(),
    };
    for (number, (game, verdict)) in (1..).zip(deals) {
        body.extend(witness.earlier_deals.as_ref().map(|_| format!("deal {number}:")));
        body.extend(of_a_deal(game, &rules.set, verdict));
        let outcome = verdict.filter(|_| outcome).map(DealVerdict::outcome);
        body.extend(outcome.into_iter().flat_map(expectations));
    }
    let heading = format!("example \"{}\"", printable(&title.replace('"', "")));
    let body = body.iter().map(|line| format!("    {}", printable(line)));
    Some([heading].into_iter().chain(body).collect())
}

fn of_a_deal(game: &Transcript, set: &RuleSet, verdict: Option<&DealVerdict>) -> Vec<String> {
    let vocabulary = &set.vocabulary;
    let opening = Content::of_opening(&game.opening, set);
    let spaced = |cards: &Words| String::from_iter(cards.iter().map(|card| format!(" {card}")));
    let mut body = Vec::from_iter(
        opening
            .given
            .iter()
            .map(|(name, value)| format!("given {name} = {}", phrases(value).join(", "))),
    );
    body.extend(opening.hands.iter().map(|(name, cards)| format!("hand {name}:{}", spaced(cards))));
    body.extend(opening.piles.iter().map(|(name, cards)| format!("pile {name}:{}", spaced(cards))));
    if let Some(rows) = &opening.stack {
        // A row of blanks is no line, so it stands for an empty stack.
        let start = State::start(set, &game.opening, &mut FirstBreach::default());
        let blanks = ".".repeat(start.map_or(1, |start| start.stack().width()));
        body.push(format!(
            "stack:{}",
            if rows.is_empty() { format!(" {blanks}") } else { spaced(rows) }
        ));
    }

    let hits = verdict.map_or(&[][..], |verdict| &verdict.tally.hits);
    let broken = |is_there: &dyn Fn(Occasion) -> bool| {
        Vec::from_iter(
            hits.iter()
                .filter(|hit| is_there(hit.occasion))
                .map(|hit| &set.rules[hit.rule as usize]),
        )
    };
    let unmarked = |occasion: Occasion| {
        let rules = broken(&|own| own == occasion).into_iter();
        rules.map(|rule| format!("expect {}: {}", rule.moment.phrase(vocabulary), rule.name))
    };
    body.extend(unmarked(Occasion::Start));
    let per_line = if set.well().is_some() { 1 } else { CALLS_ON_A_LINE };
    let (mut calls, mut moves) = (1.., 1..);
    let start = if set.well().is_some() { "" } else { "calls: " };
    let opening = game.before_the_rounds().chunks(per_line).map(|line| (start, line));
    for (start, line) in opening.chain(game.rounds().map(|round| ("", round))) {
        let marks = |made: &Move| {
            let rules = match made {
                Move::Call(_) => {
                    calls.next().map(|number| broken(&|own| own.call_number() == Some(number)))
                }
                _ => moves.next().map(|number| broken(&|own| own.move_number() == Some(number))),
            };
            Vec::from_iter(rules.into_iter().flatten().map(|rule| rule.name.as_str())).join(", ")
        };
        body.extend(marked(start, line, &Vec::from_iter(line.iter().map(marks)), set));
    }
    body.extend(unmarked(Occasion::End));
    body
}

/// The words of a given, with a phrase for each entry or element.
fn phrases(value: &WrittenValue) -> Vec<String> {
    match value {
        WrittenValue::One(word) => vec![word.clone()],
        WrittenValue::Set(words) if words.is_empty() => vec!["[]".to_owned()],
        WrittenValue::Set(words) => words.iter().map(str::to_owned).collect(),
        WrittenValue::Map(entries) => {
            let entry = |(key, value): &(String, WrittenValue)| match value {
                WrittenValue::Map(_) => {
                    phrases(value).iter().map(|inner| format!("{key} {inner}")).collect()
                }
                _ => vec![format!("{key} {}", phrases(value).join(" "))],
            };
            entries.iter().flat_map(entry).collect()
        }
    }
}

/// A line of moves, and under it a line for each move that breaks rules.
fn marked(start: &str, moves: &[Move], marks: &[String], rules: &RuleSet) -> Vec<String> {
    let mut lines = vec![start.to_owned()];
    for (place, (made, rules_broken)) in moves.iter().zip(marks).enumerate() {
        let text = made.text(&rules.vocabulary);
        if let Some(before) = place.checked_sub(1) {
            let are_cards = moves[before].card().is_some() && made.card().is_some();
            lines[0] += if are_cards { " " } else { ", " };
        }
        let mark = format!(
            "{}{} {rules_broken}",
            " ".repeat(lines[0].width()),
            "^".repeat(text.width().max(1))
        );
        lines.extend((!rules_broken.is_empty()).then_some(mark));
        lines[0] += &text;
    }
    lines
}

fn expectations(
    Outcome { winners, scores, lines, score, .. }: Outcome,
) -> impl Iterator<Item = String> {
    let winners = winners.filter(|winners| !winners.is_empty()).map(|winners| {
        Vec::from_iter(winners.iter().map(|winner| winner.as_deref().unwrap_or("none"))).join(", ")
    });
    let scores = scores.map(|scores| {
        Vec::from_iter(scores.iter().map(|(player, score)| format!("{player} {score}"))).join(", ")
    });
    let all = [
        ("winners", winners),
        ("scores", scores),
        ("lines", lines.map(|lines| lines.to_string())),
        ("score", score.map(|score| score.to_string())),
    ];
    all.into_iter().filter_map(|(what, value)| Some(format!("expect {what}: {}", value?)))
}
