//! Compares what happened with a record's `expect`.

use hashbrown::HashSet;

use super::binder::Binder;
use super::matches::MatchVerdict;
use super::matching::Expectation;
use super::{Replay, Tally, matching};
use crate::diagnostic::{Code, Diagnostic, Error};
use crate::eval::{Seat, Value};
use crate::limits;
use crate::log::{Expected, Place, Record, Words};
use crate::model::{RuleSet, Table};
use crate::wording::{counted, listed, quoted, same_name, suggestion};

/// Stands for a rule that the variant in use has dropped: it can be expected, but never applies.
const DROPPED: u32 = u32::MAX;

/// Returns whether each hit was expected, and the expectations that were not met.
pub fn compare(replay: &Replay, tally: &Tally) -> Result<(Vec<bool>, Vec<Diagnostic>), Error> {
    let expect = &replay.record.content.expect;
    let mut check = ExpectCheck::new(&replay.rules, &replay.record, Some(replay));
    let hits = tally.hits.iter().map(|hit| Expectation::of(hit, replay.deal));
    let expected = check.violations(&expect.violations, hits);
    if let Some(winners) = &expect.winners {
        check.winners(winners, &tally.winners);
    }
    check.results(tally.scores.as_deref(), tally.lines);
    Error::unless(check.binder.mistakes, (expected.unwrap_or_default(), check.unmet))
}

/// The same for the `expect` of a match as a whole. It has only the hits that the deals' own
/// `expect`s have left, all in a row.
pub fn compare_match(verdict: &MatchVerdict) -> Result<(Vec<bool>, Vec<Diagnostic>), Error> {
    let expect = &verdict.record.content.expect;
    let mut check = ExpectCheck::new(&verdict.rules, &verdict.record, None);
    let mut left = Vec::new();
    for deal in &verdict.deals {
        for (hit, &is_taken) in deal.tally.hits.iter().zip(&deal.expected) {
            if is_taken {
                check.expected_by_deals.insert(hit.rule);
            } else {
                left.push(Expectation::of(hit, deal.replay.deal));
            }
        }
    }
    let expected = check.violations(&expect.violations, left.iter().copied());
    if expect.winners.is_some() {
        let help = "move `winners` to the `expect` of a deal";
        check.binder.refuse::<()>(Place::Winners, "a match has no rounds of its own", help);
    }
    check.results(Some(&verdict.standing.totals), 0);
    Error::unless(check.binder.mistakes, (expected.unwrap_or_default(), check.unmet))
}

struct ExpectCheck<'a> {
    binder: Binder<'a>,
    /// Nothing, for a match as a whole.
    replay: Option<&'a Replay>,
    /// For a match as a whole: the rules with a hit that a deal's `expect` has taken.
    expected_by_deals: HashSet<u32>,
    unmet: Vec<Diagnostic>,
}

impl<'a> ExpectCheck<'a> {
    fn new(rules: &'a RuleSet, record: &'a Record, replay: Option<&'a Replay>) -> Self {
        Self {
            binder: Binder::new(rules, record),
            replay,
            expected_by_deals: HashSet::new(),
            unmet: Vec::new(),
        }
    }

    fn results(&mut self, scores: Option<&[Value]>, lines: u64) {
        let expect = &self.binder.record.content.expect;
        if let Some(wanted) = &expect.scores {
            self.scores(wanted, scores);
        }
        if let Some(wanted) = expect.score {
            self.score(wanted, scores);
        }
        if let Some(wanted) = expect.lines {
            self.lines(wanted, lines);
        }
    }

    fn miss(&mut self, place: Place, message: String, found: String) {
        if self.unmet.len() < limits::MISTAKES {
            self.unmet.push(
                Diagnostic::new(Code::UnmetExpectation, message)
                    .label(self.binder.record.site(place), found),
            );
        }
    }

    fn violations(
        &mut self,
        expected: &[Expected],
        hits: impl Iterator<Item = Expectation> + Clone,
    ) -> Option<Vec<bool>> {
        if expected.is_empty() {
            return Some(vec![false; hits.count()]);
        }
        let patterns: Vec<_> = expected
            .iter()
            .enumerate()
            .filter_map(|(index, one)| self.pattern(one, index))
            .collect();
        if !self.binder.mistakes.is_empty() {
            return None;
        }
        let (matched, unmet) = matching::pair(&patterns, hits.clone());
        for index in unmet.into_iter().take(limits::MISTAKES) {
            let pattern = patterns[index];
            let spare = hits
                .clone()
                .zip(&matched)
                .filter(|(hit, matched)| hit.rule == pattern.rule && !**matched);
            let others: Vec<_> = spare
                .take(3)
                .map(|(hit, _)| {
                    self.occasion(&hit).unwrap_or_else(|| "at the start or the end".to_owned())
                })
                .collect();
            let is_broken = self.expected_by_deals.contains(&pattern.rule)
                || hits.clone().any(|hit| hit.rule == pattern.rule);
            let found = match (others.is_empty(), is_broken) {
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
        if expected.deal.is_some() && self.replay.is_some_and(|replay| replay.deal.is_none()) {
            return self.binder.refuse(
                place,
                "this log is no match, so it has no deals",
                "remove `deal`",
            );
        }
        let (number, call) = match expected.piece.zip(self.replay) {
            Some((piece, replay)) => replay.numbers_of_piece(piece as usize),
            None => (expected.number, expected.call),
        };
        Some(Expectation { rule, number, call, round: expected.round, deal: expected.deal, player })
    }

    /// "at move 9 in round 2 by a player", as far as it is known.
    fn occasion(&self, hit: &Expectation) -> Option<String> {
        let parts = [
            hit.number.map(|number| format!("at move {number}")),
            hit.call.map(|call| format!("at call {call}")),
            hit.round.map(|round| format!("in round {round}")),
            hit.deal.map(|deal| format!("in deal {deal}")),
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

    fn winners(&mut self, expected: &Words, actual: &[Option<Seat>]) -> Option<()> {
        if self.binder.rules.table() != Table::Tricks {
            return self.lacks("winners", Place::Winners);
        }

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

    fn scores(&mut self, expected: &[(String, i64)], scores: Option<&[Value]>) -> Option<()> {
        let Some(scores) = scores.filter(|_| self.binder.rules.tricks().is_some()) else {
            return self.lacks("scores", Place::Scores);
        };
        for (index, (name, wanted)) in expected.iter().enumerate() {
            let player = self.binder.player(name, Place::Score(index))?;
            let score = scores[player.index()];
            if score != Value::from(*wanted) {
                let message = format!(
                    "expected {} to score {wanted}, but the score is {score}",
                    self.player(Some(player))
                );
                self.miss(Place::Score(index), message, format!("the score is {score}"));
            }
        }
        Some(())
    }

    fn score(&mut self, wanted: i64, scores: Option<&[Value]>) -> Option<()> {
        let Some(score) =
            scores.filter(|_| self.binder.rules.well().is_some()).map(|scores| scores[0])
        else {
            return self.lacks("score", Place::OnlyScore);
        };
        if score != Value::from(wanted) {
            let found = format!("the score is {score}");
            self.miss(
                Place::OnlyScore,
                format!("expected a score of {wanted}, but {found}"),
                found,
            );
        }
        Some(())
    }

    fn lines(&mut self, wanted: i64, lines: u64) -> Option<()> {
        if self.binder.rules.table() != Table::Well {
            return self.lacks("lines", Place::Lines);
        }

        if Ok(lines) != wanted.try_into() {
            let message = format!("expected {wanted} cleared lines, but the replay clears {lines}");
            self.miss(Place::Lines, message, format!("the replay clears {lines}"));
        }
        Some(())
    }
}
