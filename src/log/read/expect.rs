//! Reads `expect`.

use super::{A_MAP, A_NAME, Fields, LogReading};
use crate::limits::{LOG_ENTRIES, SMALL_LIST};
use crate::log::value::{LogValue, Parsed, Term};
use crate::log::{Expected, FirstOfKind, Place};

impl LogReading<'_> {
    pub(super) fn expectations(&mut self, value: LogValue) -> Parsed {
        let wanted = "expectations such as `(violations: […])`";
        let fields = &mut Fields::of(&["violations", "winners", "scores", "score", "lines"]);
        self.known_fields(value, wanted, fields, Self::expectation).map(drop)
    }

    fn expectation(&mut self, key: Term, value: LogValue) -> Parsed {
        let mut first = FirstOfKind::default();
        match &*key.text {
            "violations" => {
                value.groups("a list of violations", |entry| {
                    self.violation(entry.like(&mut first)?)
                })?;
            }
            "winners" => {
                self.note(Place::Winners, key.span);
                let (winners, _) =
                    self.words(value, "a list of players", LOG_ENTRIES, &mut first, Place::Winner)?;
                self.content.expect.winners = Some(winners);
            }
            "scores" => {
                self.note(Place::Scores, key.span);
                let mut scores = Vec::new();
                value.fields(A_MAP, |player, score| {
                    let (score, span) = score.like(&mut first)?.number()?;
                    self.note(Place::Score(scores.len()), player.span.to(span));
                    scores.push((player.text.into_owned(), score));
                    self.within(scores.len(), SMALL_LIST, span)
                })?;
                self.content.expect.scores = Some(scores);
            }
            "score" => {
                let (score, span) = value.number()?;
                self.note(Place::OnlyScore, key.span.to(span));
                self.content.expect.score = Some(score);
            }
            _ => {
                let (lines, span) = value.number()?;
                self.note(Place::Lines, key.span.to(span));
                self.content.expect.lines = Some(lines);
            }
        }
        Ok(())
    }

    fn violation(&mut self, entry: LogValue) -> Parsed {
        let wanted = "a violation such as `(rule: \"name\", move: 1)`";
        let mut fields = Fields::of(&["rule", "move", "call", "round", "deal", "player"]);
        let mut expected = Expected::default();
        let span = self.known_fields(entry, wanted, &mut fields, |reading, key, value| {
            match &*key.text {
                "rule" => expected.rule = value.text(A_NAME)?.text.into(),
                "player" => expected.player = Some(value.text(A_NAME)?.text.into()),
                "move" => expected.number = Some(reading.ordinal(value)?),
                "call" => expected.call = Some(reading.ordinal(value)?),
                "round" => expected.round = Some(reading.ordinal(value)?),
                _ => expected.deal = Some(reading.ordinal(value)?),
            }
            Ok(())
        })?;
        if !fields.has("rule") {
            return self.refuse_missing("rule", span);
        }
        self.note(Place::Expected(self.content.expect.violations.len()), span);
        self.content.expect.violations.push(expected);
        self.within(self.content.expect.violations.len(), LOG_ENTRIES, span)
    }

    fn ordinal(&self, value: LogValue) -> Parsed<u32> {
        let (number, span) = value.number()?;
        match u32::try_from(number) {
            Ok(ordinal @ 1..) => Ok(ordinal),
            _ => self.refuse(
                span,
                format!("this counts from 1, so it cannot be {number}"),
                "correct it, or leave it out",
            ),
        }
    }
}
