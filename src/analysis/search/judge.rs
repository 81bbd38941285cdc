//! Whether a game meets a question's goal, by the real table.

use std::sync::Arc;

use super::question::{Goal, Question};
use crate::analysis::watcher::Watcher;
use crate::diagnostic::{Code, Error};
use crate::eval::Value;
use crate::log::{Record, Transcript};
use crate::model::{Given, RuleSet};
use crate::replay::Replay;
use crate::source::Source;
use crate::table::{Figure, Lookahead, Progress, Promises, State};

/// A game that meets the goal.
#[derive(Clone)]
pub struct Witness {
    pub game: Transcript,
    /// The side whose cards and calls it is written in.
    pub writer: usize,
    pub violations: usize,
}

/// A game under one of the rule sets.
#[derive(Clone, Default)]
pub struct Side {
    pub state: State,
    pub failure: Option<Failure>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Failure {
    Fault,
    Unreadable,
}

impl Failure {
    fn of(error: &Error) -> Self {
        if error.first().is(&Code::Evaluation) { Self::Fault } else { Self::Unreadable }
    }
}

/// What a game has come to, with its latest step.
#[derive(Clone, Copy, Default)]
pub struct Review {
    /// Whether the question is about longer games that begin so.
    pub goes_on: bool,
    /// Whether a step has broken the rule that is asked about, or told the two sides apart.
    pub is_marked: bool,
    pub violations: usize,
}

pub struct Judge<'a> {
    question: &'a Question,
    /// Each side's steps are to be shown to its watcher.
    pub watchers: Vec<Watcher>,
    scratch: State,
    lookahead: Lookahead,
    promises: Promises,
}

impl<'a> Judge<'a> {
    pub fn new(question: &'a Question) -> Self {
        let sides: Vec<_> = question.sides.iter().map(|rules| &**rules).collect();
        let promises = Promises::of(sides[0]);
        Self {
            question,
            watchers: Watcher::for_each(&sides),
            scratch: State::default(),
            lookahead: Lookahead::default(),
            promises,
        }
    }

    /// Reads a game as a log, and starts it on each side.
    pub fn open(&mut self, game: &Transcript, writer: usize) -> (Vec<Option<Replay>>, Vec<Side>) {
        let record = Record::parse(Source::new("game", game.text(&self.question.sides[writer])))
            .ok()
            .map(Arc::new);
        let open = |(rules, watcher): (&Arc<RuleSet>, &mut Watcher)| {
            watcher.clear();
            let replay = record.clone().and_then(|record| Replay::bind(rules.clone(), record).ok());
            let side = match replay.as_ref().map(|replay| replay.start(watcher)) {
                Some(Ok(state)) => Side { state, failure: None },
                failed => Side {
                    failure: Some(
                        failed
                            .and_then(Result::err)
                            .as_ref()
                            .map_or(Failure::Unreadable, Failure::of),
                    ),
                    ..Side::default()
                },
            };
            (replay, side)
        };
        self.question.sides.iter().zip(&mut self.watchers).map(open).unzip()
    }

    /// The lengths at which a game meets the goal, each with the violations up to there.
    fn scan(&mut self, game: &Transcript, writer: usize) -> Vec<(usize, usize)> {
        let ((replays, mut sides), mut review, mut met) =
            (self.open(game, writer), Review::default(), Vec::new());
        for length in 0..=game.length() {
            review = self.review(&sides, review);
            met.extend(self.is_met(&sides, review).then_some((length, review.violations)));
            if !review.goes_on {
                break;
            }
            for ((side, replay), watcher) in sides.iter_mut().zip(&replays).zip(&mut self.watchers)
            {
                if let Some(replay) = replay.as_ref().filter(|_| side.failure.is_none()) {
                    side.failure =
                        replay.advance(&mut side.state, watcher).err().as_ref().map(Failure::of);
                }
            }
        }
        met
    }

    /// The game as a witness, if it meets the goal just as it is.
    pub fn confirm(&mut self, game: Transcript, writer: usize) -> Option<Witness> {
        let (length, violations) = self.scan(&game, writer).pop()?;
        // One call that is never made still tells the start that there are calls.
        let is_whole = length == game.length() || game.length() == 1 && game.lines.is_empty();
        (is_whole && !self.lacks_a_given(&game)).then_some(Witness { game, writer, violations })
    }

    /// Whether one side needs a given that the game leaves out, as `--set` fixes it on the other.
    fn lacks_a_given(&self, game: &Transcript) -> bool {
        let givens = || self.question.sides.iter().flat_map(|rules| &rules.givens);
        givens().filter(|given| !given.has_default).any(|Given { fact, .. }| {
            game.given.iter().all(|(name, _)| *name != fact.name)
                && givens().any(|other| other.pinned && other.fact.name == fact.name)
        })
    }

    /// The shortest beginning of a game that meets the goal.
    pub fn beginning(&mut self, game: &Transcript, writer: usize) -> Option<Witness> {
        // A log that ends sooner may be read otherwise, as when it then has no calls.
        self.scan(game, writer)
            .into_iter()
            .find_map(|(length, _)| self.confirm(game.clone().cut_to(length), writer))
    }

    /// Takes in the step that the watchers have seen.
    pub fn review(&mut self, sides: &[Side], before: Review) -> Review {
        let watchers = &self.watchers[..];
        let is_marked = match (self.question.goal, watchers, sides) {
            (Goal::Breaks(rule), [own], _) => own.saw(rule),
            (Goal::Differ(aspects), [a, b], [first, second]) => {
                aspects.violations && !a.has_same_breaches(b)
                    || aspects.winners && a.winner() != b.winner()
                    || aspects.scores && first.state.lines_cleared() != second.state.lines_cleared()
            }
            _ => false,
        };
        let judging = || sides.iter().zip(watchers).filter(|(side, _)| side.failure.is_none());
        let violations: usize = judging().map(|(_, watcher)| watcher.breaches.len()).sum();
        let is_kept = judging().all(|(_, watcher)| !watcher.saw_a_promise_broken)
            && !(self.question.legal && violations > 0);
        let goes_on =
            is_kept && judging().any(|(side, _)| side.state.progress() == Progress::Playing);
        self.watchers.iter_mut().for_each(Watcher::clear);
        Review {
            goes_on,
            is_marked: before.is_marked || is_marked,
            violations: before.violations + violations,
        }
    }

    /// Whether a log that ended here would meet the goal.
    pub fn is_met(&mut self, sides: &[Side], review: Review) -> bool {
        if self.question.goal == Goal::Stuck {
            return sides[0].failure.is_none() && self.is_stuck(&sides[0].state);
        }
        let (first, last) =
            (self.finish(sides, 0), (sides.len() > 1).then(|| self.finish(sides, 1)));
        let is_met = match (self.question.goal, first, last) {
            (Goal::Fails, ending, _) => ending == Err(Failure::Fault),
            (Goal::Breaks(rule), ending, _) => {
                ending.is_ok() && (review.is_marked || self.watchers[0].saw(rule))
            }
            (Goal::Differ(aspects), Ok(a), Some(Ok(b))) => {
                review.is_marked
                    || aspects.violations && !self.watchers[0].has_same_breaches(&self.watchers[1])
                    || aspects.scores && a != b
            }
            (_, first, last) => last.is_some_and(|last| last.is_ok() != first.is_ok()),
        };
        self.watchers.iter_mut().for_each(Watcher::clear);
        is_met
    }

    /// The scores, in the order of the first side's players.
    fn finish(&mut self, sides: &[Side], side: usize) -> Result<Option<Vec<Value>>, Failure> {
        let (rules, watcher) = (&self.question.sides[side], &mut self.watchers[side]);
        sides[side].failure.map_or(Ok(()), Err)?;
        self.scratch.clone_from(&sides[side].state);
        let scores = self.scratch.finish(rules, watcher).and_then(|()| self.scratch.scores(rules));
        Ok(scores.map_err(|_| Failure::Fault)?.map(|scores| watcher.in_common_order(scores)))
    }

    fn is_stuck(&mut self, state: &State) -> bool {
        let rules = &self.question.sides[0];
        if state.is_over() || state.is_played_out(rules) {
            return false;
        }
        match rules.well() {
            Some(_) => self.stuck_figure(state).is_some(),
            None => self.lookahead.moves(state, rules).is_empty(),
        }
    }

    /// A figure that may come, and has no legal move.
    pub fn stuck_figure(&mut self, state: &State) -> Option<Figure> {
        let rules = &self.question.sides[0];
        Figure::all(rules).find(|&figure| {
            matches!(self.promises.against(state, figure), Ok(None))
                && state
                    .drops(rules, figure)
                    .all(|next| self.lookahead.objection(state, rules, next).is_some())
        })
    }
}
