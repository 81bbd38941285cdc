//! A line of JSON for each step of a game.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::Map;
use serde_json::Value as Json;

use super::Story;
use crate::eval::{CardSet, Kind, Type, Value};
use crate::replay::{Position, Remembered, Step, Violation};
use crate::report::json::{InOrder, ProblemJson, problems, write_line};
use crate::report::values::{in_json, showcase_in_json};
use crate::table::Occasion;

#[derive(Serialize)]
struct StepJson<'a> {
    step: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    deal: Option<usize>,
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
    #[serde(skip_serializing_if = "Map::is_empty")]
    shown: Map<String, Json>,
    /// At the end of a deal in a match.
    #[serde(skip_serializing_if = "Option::is_none")]
    totals: Option<InOrder<&'a String, &'a Value>>,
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
    pub(super) fn write_json(&self, totals: &[Vec<Value>], out: &mut dyn Write) -> io::Result<()> {
        self.positions()
            .filter(|(step, _)| self.range.contains(&self.place(step.occasion)))
            .try_for_each(|(step, position)| write_line(out, &self.object(&step, position, totals)))
    }

    fn object<'a>(
        &'a self,
        step: &'a Step,
        position: Position,
        totals: &'a [Vec<Value>],
    ) -> StepJson<'a> {
        let (verdict, vocabulary) = (self.verdict, &self.verdict.rules().vocabulary);
        let change = |&Remembered { fact, register, old, new }: &Remembered| {
            let fact = &verdict.rules().facts[fact];
            let [old, new] = [old, new].map(|value| in_json(value, fact.ty, vocabulary));
            ChangeJson { fact: &fact.name, keys: fact.keys(register, vocabulary), old, new }
        };
        StepJson {
            step: match step.occasion {
                Occasion::Start => "start",
                Occasion::Call { .. } => "call",
                Occasion::Play { .. } | Occasion::Drop(_) => "move",
                Occasion::End => "end",
            },
            deal: self.deal.replay.deal,
            move_number: step.occasion.move_number(),
            call_number: step.occasion.call_number(),
            round: step.occasion.round(),
            phase: step.turn.and_then(|turn| Some(&*vocabulary.phases[turn.phase?])),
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
            shown: showcase_in_json(&position.showcase, vocabulary),
            totals: self
                .deal
                .replay
                .deal
                .filter(|_| step.occasion == Occasion::End)
                .map(|deal| InOrder(vocabulary.players.iter().zip(&totals[deal - 1]).collect())),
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
