//! A line of JSON for each step of a game.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::Value as Json;

use super::Story;
use crate::blocks::bits;
use crate::eval::{CardSet, Kind, NONE, Type, Value, Vocabulary};
use crate::replay::{Position, Remembered, Step, Violation};
use crate::report::json::{InOrder, ProblemJson, problems, write_line};
use crate::table::{Occasion, Within};

#[derive(Serialize)]
struct StepJson<'a> {
    step: &'static str,
    #[serde(rename = "move")]
    move_number: Option<usize>,
    #[serde(rename = "call")]
    call_number: Option<usize>,
    round: Option<usize>,
    phase: Option<&'a str>,
    player: Option<&'a str>,
    made: Option<String>,
    stands: Option<bool>,
    legal: Option<Vec<String>>,
    violations: &'a [Violation],
    #[serde(skip_serializing_if = "Option::is_none")]
    more_violations: Option<usize>,
    remembered: Vec<ChangeJson<'a>>,
    #[serde(flatten)]
    table: OnTable<'a>,
    #[serde(flatten)]
    ending: Option<EndingJson<'a>>,
}

#[derive(Serialize)]
struct ChangeJson<'a> {
    fact: &'a str,
    keys: Vec<String>,
    old: Json,
    new: Json,
}

#[derive(Serialize)]
#[serde(untagged)]
enum OnTable<'a> {
    Tricks {
        winner: Option<&'a str>,
        hands: Option<InOrder<&'a str, Json>>,
        scores: Option<InOrder<&'a str, Value>>,
    },
    Well {
        well: Vec<String>,
        lines: u64,
        score: Option<Value>,
    },
}

#[derive(Serialize)]
struct EndingJson<'a> {
    passed: bool,
    errors: Vec<ProblemJson<'a>>,
    warnings: Vec<ProblemJson<'a>>,
    unplayed: usize,
}

impl Story<'_> {
    pub fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        self.positions()
            .filter(|(step, _)| self.range.contains(&self.place(step.occasion)))
            .try_for_each(|(step, position)| write_line(out, &self.object(&step, position)))
    }

    fn object<'a>(&'a self, step: &'a Step, position: Position) -> StepJson<'a> {
        let (verdict, vocabulary) = (self.verdict, &self.verdict.rules().vocabulary);
        let change = |&Remembered { fact, register, old, new }: &Remembered| {
            let fact = &verdict.rules().facts[fact];
            let [old, new] = [old, new].map(|value| in_json(value, fact.ty, vocabulary));
            ChangeJson { fact: &fact.name, keys: fact.keys(register, vocabulary), old, new }
        };
        StepJson {
            step: match step.occasion {
                Occasion::Start => "start",
                Occasion::Call(_) => "call",
                Occasion::Play { .. } | Occasion::Drop(_) => "move",
                Occasion::End => "end",
            },
            move_number: step.occasion.move_number(),
            call_number: step.occasion.call_number(),
            round: step.occasion.round(),
            phase: step.turn.and_then(|turn| match turn.within {
                Within::Phase(phase) => Some(&*vocabulary.phases[phase]),
                Within::Round { .. } => None,
            }),
            player: step.turn.map(|turn| vocabulary.player(turn.player)),
            made: step.made.map(|made| made.text(vocabulary)),
            stands: step.made.map(|_| step.stands),
            legal: step
                .legal
                .as_ref()
                .map(|all| all.iter().map(|legal| legal.text(vocabulary)).collect()),
            violations: &step.violations,
            more_violations: Some(step.untold).filter(|&more| more > 0),
            remembered: step.changes.iter().map(change).collect(),
            table: self.on_table(step, position),
            ending: (step.occasion == Occasion::End).then(|| EndingJson {
                passed: verdict.passed(),
                errors: problems(verdict.unmet()),
                warnings: problems(verdict.warnings()),
                unplayed: verdict.unplayed(),
            }),
        }
    }

    fn on_table(&self, step: &Step, position: Position) -> OnTable<'_> {
        let Position { hands, stack, lines_cleared, scores, .. } = position;
        let vocabulary = &self.verdict.rules().vocabulary;
        if self.verdict.rules().well().is_some() {
            let score = scores.map(|scores| scores[0]);
            return OnTable::Well { well: stack.picture(), lines: lines_cleared, score };
        }
        let players = || vocabulary.players.iter().map(String::as_str);
        let cards = |hand: CardSet| in_json(hand.value(), Type::Set(Kind::Card), vocabulary);
        OnTable::Tricks {
            winner: step.round_end.and_then(|end| Some(vocabulary.player(end.winner?))),
            hands: hands
                .map(|hands| InOrder(players().zip(hands.into_iter().map(cards)).collect())),
            scores: scores.map(|scores| InOrder(players().zip(scores).collect())),
        }
    }
}

fn in_json(value: Value, ty: Type, vocabulary: &Vocabulary) -> Json {
    match ty {
        Type::Set(kind) => bits(value as u64)
            .map(|bit| in_json(vocabulary.element(kind, bit), Type::One(kind), vocabulary))
            .collect(),
        _ if value == NONE => Json::Null,
        _ if ty.kind() == Some(Kind::Number) => value.into(),
        _ if ty.kind() == Some(Kind::Truth) => (value != 0).into(),
        _ => vocabulary.show(value, ty).into(),
    }
}
