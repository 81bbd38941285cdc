//! The lines that a bot reads, and the one that it answers with. They are made from its view alone.

use std::mem::discriminant;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json};

use super::values::{entries_in_json, in_json, showcase_in_json};
use crate::eval::{Kind, Register, Seat, Type, Value, narrow};
use crate::host::{SeatView, Seen, SeenMove, TableView, View};
use crate::model::{Given, RuleSet};
use crate::players::{Encoding, EncodingScratch, FinalFigures, Offence};
use crate::table::Move;
use crate::wording::quoted;

const VERSION: u32 = 1;

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
enum Request<'a> {
    Start {
        protocol: u32,
        rules: &'a str,
        players: &'a [String],
        seat: Option<&'a str>,
        goal: &'static str,
        moves: Vec<String>,
    },
    Turn {
        #[serde(flatten)]
        table: TableJson<'a>,
        legal: Vec<String>,
        seconds: f64,
    },
    Observation {
        observation: Vec<u8>,
        mask: Vec<u8>,
    },
    End {
        #[serde(skip_serializing_if = "Option::is_none")]
        scores: Option<Map<String, Json>>,
        #[serde(skip_serializing_if = "Option::is_none")]
        score: Option<Value>,
        results: Json,
    },
}

#[derive(Serialize)]
#[serde(untagged)]
enum TableJson<'a> {
    Tricks {
        seat: &'a str,
        #[serde(rename = "for", skip_serializing_if = "Option::is_none")]
        chooses_for: Option<&'a str>,
        given: Map<String, Json>,
        hand: Json,
        shown: Map<String, Json>,
        history: Vec<HistoryEntry<'a>>,
        round: Vec<HistoryEntry<'a>>,
        #[serde(skip_serializing_if = "Option::is_none")]
        deal: Option<Value>,
        #[serde(skip_serializing_if = "Option::is_none")]
        totals: Option<Map<String, Json>>,
    },
    Well {
        given: Map<String, Json>,
        shown: Map<String, Json>,
        well: Vec<String>,
        width: usize,
        figure: Option<&'a str>,
        next: Vec<&'a str>,
        held: Option<&'a str>,
    },
}

#[derive(Serialize)]
struct HistoryEntry<'a> {
    player: &'a str,
    #[serde(rename = "move")]
    made: &'a str,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    secret: bool,
}

#[derive(Deserialize)]
struct BotAnswer {
    #[serde(rename = "move")]
    made: String,
}

#[derive(Deserialize)]
struct BotQuestion {
    ask: String,
}

impl Request<'_> {
    fn line(&self) -> String {
        serde_json::to_string(self).expect("every key is a string") + "\n"
    }
}

pub fn start(rules: &RuleSet, seat: Seat, width: usize) -> String {
    let players = &rules.vocabulary.players;
    let seat = players.get(seat.index()).map(String::as_str);
    let goal = match rules.lowest_score_wins {
        _ if rules.won_by.is_some() => "won",
        true => "lowest",
        false => "highest",
    };
    let moves = Move::all(rules, width).map(|made| made.text(&rules.vocabulary)).collect();
    Request::Start { protocol: VERSION, rules: rules.name(), players, seat, goal, moves }.line()
}

pub fn turn(view: &View, seconds: f64) -> String {
    let (rules, vocabulary) = (view.rules(), &view.rules().vocabulary);
    let table = match view.table() {
        TableView::Tricks(seen) => of_tricks(rules, &seen),
        TableView::Well(well) => TableJson::Well {
            given: givens(rules, |register| well.machine()[register]),
            shown: showcase_in_json(&well.showcase(rules), vocabulary),
            well: well.stack().picture(),
            width: well.stack().width(),
            figure: view.figure().map(|figure| figure.name(vocabulary)),
            next: view.previews().iter().map(|figure| figure.name(vocabulary)).collect(),
            held: well.held(rules).map(|figure| figure.name(vocabulary)),
        },
    };
    let legal = view.legal.iter().map(|made| made.text(vocabulary)).collect();
    Request::Turn { table, legal, seconds }.line()
}

/// Whether a bot wants its turn as numbers, before it answers.
pub fn asks_for_the_observation(line: &str) -> bool {
    serde_json::from_str(line).is_ok_and(|BotQuestion { ask }| ask == "observation")
}

pub fn observation(view: &View, encoding: &Encoding, scratch: &mut EncodingScratch) -> String {
    let mask = encoding.moves.mask(view.legal).into_iter().map(u8::from).collect();
    Request::Observation { observation: encoding.row(view, scratch), mask }.line()
}

pub fn end(rules: &RuleSet, FinalFigures { scores, results }: &FinalFigures) -> String {
    let (scores, score, results) = match rules.well() {
        Some(_) => (None, scores.first().copied(), narrow(results[0]).into()),
        None => (Some(by_player(rules, scores)), None, by_player(rules, results).into()),
    };
    Request::End { scores, score, results }.line()
}

/// The legal move that a line names, or what is wrong with it.
pub fn answer(view: &View, line: &str) -> Result<Move, Offence> {
    let Ok(BotAnswer { made: text }) = serde_json::from_str(line) else {
        let reason = format!("{} is not of the form `{{\"move\": \"…\"}}`", quoted(line));
        return Err(Offence::Unreadable(reason));
    };
    let Some(made) = view.read_move(&text) else {
        return Err(Offence::Unreadable(format!("{} is no move of this game", quoted(text))));
    };
    if view.legal.contains(&made) {
        return Ok(made);
    }
    let has_a_place = match view.figure() {
        Some(figure) => made.figure(view.rules()) == Some(figure),
        None => view.legal.iter().any(|legal| discriminant(&made) == discriminant(legal)),
    };
    Err(if has_a_place { Offence::Illegal(made) } else { Offence::Misplaced(made) })
}

/// Whether a line has the form of an answer, whatever its move.
pub fn is_an_answer(line: &str) -> bool {
    serde_json::from_str::<BotAnswer>(line).is_ok()
}

fn of_tricks<'a>(rules: &'a RuleSet, seen: &SeatView) -> TableJson<'a> {
    let vocabulary = &rules.vocabulary;
    let entry = |&SeenMove { player, seen, .. }: &SeenMove| {
        let (made, secret) = match seen {
            Seen::Open(made) => (made.name(vocabulary), false),
            Seen::Secret(form) => (vocabulary.calls.forms[usize::from(form)].name.as_str(), true),
        };
        HistoryEntry { player: vocabulary.player(player), made, secret }
    };
    let is_on_the_table = |made: &&SeenMove| {
        made.round == seen.round && matches!(made.seen, Seen::Open(Move::Play(_)))
    };
    let standing = seen.standing(rules);
    TableJson::Tricks {
        seat: vocabulary.player(seen.seat),
        chooses_for: seen.chooses_for.map(|other| vocabulary.player(other)),
        given: givens(rules, |register| seen.givens.value(register, rules)),
        hand: in_json(seen.hand().unwrap_or_default().value(), Type::Set(Kind::Card), vocabulary),
        shown: showcase_in_json(&seen.showcase, vocabulary),
        history: seen.history.iter().map(entry).collect(),
        round: seen.history.iter().filter(is_on_the_table).map(entry).collect(),
        deal: standing.as_ref().map(|(deal, _)| *deal),
        totals: standing.map(|(_, totals)| by_player(rules, &totals)),
    }
}

fn givens(rules: &RuleSet, value: impl Fn(Register) -> Value) -> Map<String, Json> {
    let vocabulary = &rules.vocabulary;
    let entry = |Given { fact, .. }: &Given| {
        let registers = fact.registers(vocabulary).into_iter();
        let values = Vec::from_iter(
            registers.map(|register| (fact.keys(register, vocabulary), value(register))),
        );
        (fact.name.clone(), entries_in_json(&values, fact.ty, vocabulary))
    };
    rules.open_givens().map(entry).collect()
}

fn by_player(rules: &RuleSet, values: &[Value]) -> Map<String, Json> {
    rules
        .vocabulary
        .players
        .iter()
        .cloned()
        .zip(values.iter().map(|&value| narrow(value).into()))
        .collect()
}
