//! Compares what happened with a record's `expect`.

use super::binder::Binder;
use super::matching::Expectation;
use super::{Replay, Tally, matching};
use crate::diagnostic::{Code, Diagnostic, Error};
use crate::eval::Seat;
use crate::limits;
use crate::log::{Expected, Place, Words};
use crate::model::Table;
use crate::wording::{counted, listed, quoted, same_name, suggestion};

/// Stands for a rule that the variant in use has dropped: it can be expected, but never applies.
const DROPPED: u32 = u32::MAX;

/// Returns whether each hit was expected, and the expectations that were not met.
pub fn compare(replay: &Replay, tally: &Tally) -> Result<(Vec<bool>, Vec<Diagnostic>), Error> {
    let expect = &replay.record.content.expect;
    let mut comparison = ExpectCheck {
        binder: Binder::new(&replay.rules, &replay.record),
        tally,
        unmet: Vec::new(),
    };
    let expected = comparison.violations(&expect.violations);
    if let Some(winners) = &expect.winners {
        comparison.winners(winners);
    }
    if let Some(scores) = &expect.scores {
        comparison.scores(scores);
    }
    if let Some(score) = expect.score {
        comparison.score(score);
    }
    if let Some(lines) = expect.lines {
        comparison.lines(lines);
    }
    Error::unless(comparison.binder.mistakes, (expected.unwrap_or_default(), comparison.unmet))
}

struct ExpectCheck<'a> {
    binder: Binder<'a>,
    tally: &'a Tally,
    unmet: Vec<Diagnostic>,
}

impl ExpectCheck<'_> {
    fn miss(&mut self, place: Place, message: String, found: String) {
        if self.unmet.len() < limits::MISTAKES {
            self.unmet.push(
                Diagnostic::new(Code::UnmetExpectation, message)
                    .label(self.binder.record.site(place), found),
            );
        }
    }

    fn violations(&mut self, expected: &[Expected]) -> Option<Vec<bool>> {
        let hits = &self.tally.hits;
        if expected.is_empty() {
            return Some(vec![false; hits.len()]);
        }
        let patterns: Vec<_> = expected
            .iter()
            .enumerate()
            .filter_map(|(index, one)| self.pattern(one, index))
            .collect();
        if !self.binder.mistakes.is_empty() {
            return None;
        }
        let (matched, unmet) = matching::pair(&patterns, hits);
        for index in unmet.into_iter().take(limits::MISTAKES) {
            let pattern = patterns[index];
            let spare = hits
                .iter()
                .zip(&matched)
                .filter(|(hit, matched)| hit.rule == pattern.rule && !**matched);
            let others: Vec<_> = spare
                .take(3)
                .map(|(hit, _)| {
                    self.occasion(&hit.into()).unwrap_or_else(|| "at no move".to_owned())
                })
                .collect();
            let found = match (others.is_empty(), hits.iter().any(|hit| hit.rule == pattern.rule)) {
                (false, _) => format!("it is broken {}", listed(others, "and")),
                (true, true) => "it is broken only where other entries expect it".to_owned(),
                (true, false) => "it is never broken".to_owned(),
            };
            let wanted =
                self.occasion(&pattern).map(|occasion| format!(" {occasion}")).unwrap_or_default();
            let message = format!(
                "expected {} to be broken{wanted}, but {found}",
                quoted(&expected[index].rule)
            );
            self.miss(Place::Expected(index), message, "expected here".to_owned());
        }
        Some(matched)
    }

    fn pattern(&mut self, expected: &Expected, index: usize) -> Option<Expectation> {
        if self.binder.is_full() {
            return None;
        }
        let (rules, place, name) = (self.binder.rules, Place::Expected(index), &*expected.rule);
        let exact = rules.rules.iter().find(|rule| rule.name == name);
        let rule = match exact
            .or_else(|| rules.rules.iter().find(|rule| same_name(&rule.name, name)))
        {
            Some(rule) => rule.index as u32,
            None if rules.dropped_rules.iter().any(|dropped| same_name(dropped, name)) => DROPPED,
            None => {
                let help = suggestion(name, rules.rules.iter().map(|rule| rule.name.as_str()));
                return self.binder.refuse(
                    place,
                    format!("{} has no rule {}", quoted(rules.name()), quoted(name)),
                    help,
                );
            }
        };
        let player = match &expected.player {
            Some(name) => Some(self.binder.player(name, place)?),
            None => None,
        };
        Some(Expectation {
            rule,
            number: expected.number,
            call: expected.call,
            round: expected.round,
            player,
        })
    }

    /// "at move 9 in round 2 by a player", as far as it is known.
    fn occasion(&self, hit: &Expectation) -> Option<String> {
        let parts = [
            hit.number.map(|number| format!("at move {number}")),
            hit.call.map(|call| format!("at call {call}")),
            hit.round.map(|round| format!("in round {round}")),
            hit.player.map(|player| format!("by {}", self.player(Some(player)))),
        ];
        parts.into_iter().flatten().reduce(|all, part| format!("{all} {part}"))
    }

    fn player(&self, player: Option<Seat>) -> &str {
        player.map_or("nobody", |player| self.binder.rules.vocabulary.player(player))
    }

    fn lacks(&mut self, field: &str, place: Place) -> Option<()> {
        let message = format!("{} has no {field} to expect", quoted(self.binder.rules.name()));
        self.binder.refuse(place, message, format!("remove `{field}`"))
    }

    fn winners(&mut self, expected: &Words) -> Option<()> {
        if self.binder.rules.table() != Table::Tricks {
            return self.lacks("winners", Place::Winners);
        }
        let actual = &self.tally.winners;
        for (index, name) in expected.iter().enumerate() {
            let place = Place::Winner(index);
            let wanted =
                if same_name(name, "none") { None } else { Some(self.binder.player(name, place)?) };
            if let Some(&winner) = actual.get(index).filter(|&&winner| winner != wanted) {
                let (wanted, winner) = (self.player(wanted), self.player(winner));
                let message =
                    format!("expected {wanted} to win round {}, but {winner} wins it", index + 1);
                self.miss(place, message, format!("the winner is {winner}"));
            }
        }
        if expected.len() != actual.len() {
            let message = format!(
                "expected {}, but the replay completes {}",
                counted(expected.len(), "winner"),
                counted(actual.len(), "round")
            );
            let shown = actual
                .iter()
                .take(16)
                .map(|&winner| self.player(winner))
                .chain((actual.len() > 16).then_some("others"));
            let found = if actual.is_empty() {
                "there are none".to_owned()
            } else {
                format!("the winners are {}", listed(shown, "and"))
            };
            self.miss(Place::Winners, message, found);
        }
        Some(())
    }

    fn scores(&mut self, expected: &[(String, i64)]) -> Option<()> {
        let Some(scores) =
            self.tally.scores.as_ref().filter(|_| self.binder.rules.tricks().is_some())
        else {
            return self.lacks("scores", Place::Scores);
        };
        for (index, (name, wanted)) in expected.iter().enumerate() {
            let player = self.binder.player(name, Place::Score(index))?;
            let score = scores[player.index()];
            if score != *wanted {
                let message = format!(
                    "expected {} to score {wanted}, but the score is {score}",
                    self.player(Some(player))
                );
                self.miss(Place::Score(index), message, format!("the score is {score}"));
            }
        }
        Some(())
    }

    fn score(&mut self, wanted: i64) -> Option<()> {
        let Some(score) = self
            .tally
            .scores
            .as_ref()
            .filter(|_| self.binder.rules.well().is_some())
            .map(|scores| scores[0])
        else {
            return self.lacks("score", Place::OnlyScore);
        };
        if score != wanted {
            let found = format!("the score is {score}");
            self.miss(
                Place::OnlyScore,
                format!("expected a score of {wanted}, but {found}"),
                found,
            );
        }
        Some(())
    }

    fn lines(&mut self, wanted: i64) -> Option<()> {
        if self.binder.rules.table() != Table::Well {
            return self.lacks("lines", Place::Lines);
        }
        let lines = self.tally.lines;
        if Ok(lines) != wanted.try_into() {
            let message = format!("expected {wanted} cleared lines, but the replay clears {lines}");
            self.miss(Place::Lines, message, format!("the replay clears {lines}"));
        }
        Some(())
    }
}
