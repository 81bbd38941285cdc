//! Whether one game meets a question's goal, by the real table.

use std::sync::Arc;

use super::dealt::is_random_deal;
use super::question::{Goal, Question};
use super::witness::{Witness, ends_in_an_empty_round};
use crate::analysis::watcher::Watcher;
use crate::analysis::winners::who_wins;
use crate::diagnostic::{Code, Error};
use crate::eval::{Value, has};
use crate::log::{Content, Record};
use crate::model::Given;
use crate::replay::Replay;
use crate::table::{Figure, Lookahead, Move, Progress, Promises, State, Transcript};

/// A game under one of the rule sets.
#[derive(Clone, Default)]
pub struct SideState {
    pub state: State,
    pub breakdown: Option<Breakdown>,
    /// Cleared lines that the state has no count of, as it was restored from a key.
    pub earlier_lines: u64,
}

impl SideState {
    fn broken_down(breakdown: Breakdown) -> Self {
        Self { breakdown: Some(breakdown), ..Self::default() }
    }

    pub fn can_move(&self) -> bool {
        self.breakdown.is_none() && self.state.progress() == Progress::Playing
    }

    pub fn lines_cleared(&self) -> u64 {
        self.earlier_lines + self.state.lines_cleared()
    }
}

/// Why a side has no verdict.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Breakdown {
    /// An expression has failed.
    Fault,
    Unreadable,
}

impl Breakdown {
    fn of(error: &Error) -> Self {
        if error.first().is(&Code::Evaluation) { Self::Fault } else { Self::Unreadable }
    }
}

/// What a game has come to, with its latest step.
#[derive(Clone, Copy, Default)]
pub struct SoFar {
    /// Whether the question is about longer games that begin so.
    pub goes_on: bool,
    /// Whether a step has broken the rule that is asked about, or told the two sides apart.
    pub is_marked: bool,
    pub violations: usize,
    /// The number of the empty round that the log ends in, or else 0.
    pub empty_round: usize,
}

/// A log as each side has read and started it.
pub struct Started {
    replays: Vec<Option<Replay>>,
    pub sides: Vec<SideState>,
}

/// How a game has come out on one side, in the order of the first side's players.
struct SideEnd {
    scores: Option<Vec<Value>>,
    /// The scores with the totals before them, or 1 and 0 if the rules say who has won.
    results: Option<Vec<Value>>,
}

/// What came of replaying one log.
#[derive(Default)]
struct Scan {
    /// The lengths at which it meets the goal, each with the violations up to there.
    met: Vec<(usize, usize)>,
    /// Whether the question is about longer games that begin with all of it.
    goes_on: bool,
    /// Whether the start has stopped it, or failed, on every side.
    is_over_at_once: bool,
    has_unreadable_side: bool,
}

pub struct GoalCheck<'a> {
    question: &'a Question,
    /// Each side's steps are to be shown to its watcher.
    pub watchers: Vec<Watcher>,
    scratch: State,
    lookahead: Lookahead,
    promises: Promises,
}

impl<'a> GoalCheck<'a> {
    pub fn new(question: &'a Question) -> Self {
        Self {
            question,
            watchers: Watcher::for_each(&question.rule_sets()),
            scratch: State::default(),
            lookahead: Lookahead::default(),
            promises: Promises::of(&question.sides[0]),
        }
    }

    /// The game as a witness, if it meets the goal just as it is.
    pub fn confirm(&mut self, game: Transcript, writer: usize) -> Option<Witness> {
        let scan = self.scan(&game, writer);
        let &(length, violations) = scan.met.last()?;
        // One call that is never made still tells the start that there are calls.
        let has_an_unmade_call = scan.is_over_at_once && matches!(game.moves[..], [Move::Call(_)]);
        let witness = Witness { earlier_deals: None, game, writer, violations };
        let is_whole = length == witness.length() || has_an_unmade_call;
        (is_whole && !self.lacks_a_given(&witness.game, writer)).then_some(witness)
    }

    /// Whether one side needs a given that the game leaves out, as `--set` fixes it on the other.
    fn lacks_a_given(&self, game: &Transcript, writer: usize) -> bool {
        let stated = Content::of_opening(&game.opening, &self.question.sides[writer]).given;
        let givens = || self.question.sides.iter().flat_map(|rules| &rules.givens);
        givens().filter(|given| !given.has_default).any(|Given { fact, .. }| {
            stated.iter().all(|(name, _)| *name != fact.name)
                && givens().any(|other| other.pinned && other.fact.name == fact.name)
        })
    }

    /// The shortest beginning of a game that meets the goal.
    pub fn shortest_beginning(&mut self, game: &Transcript, writer: usize) -> Option<Witness> {
        let cut_to = |length| game.clone().cut_to(length);
        let scan = self.scan(game, writer);
        if !scan.has_unreadable_side {
            // A log that ends sooner may be read otherwise, as when it then has no calls.
            return scan
                .met
                .into_iter()
                .find_map(|(length, _)| self.confirm(cut_to(length), writer));
        }
        // A side that refuses a log does not tell whether the moves before the bad one are legal.
        let lengths: Vec<_> = (0..game.length()).collect();
        let first_unreadable = lengths
            .partition_point(|&length| !self.scan(&cut_to(length), writer).has_unreadable_side);
        if let Some(readable) = first_unreadable.checked_sub(1).map(cut_to) {
            let earlier = self.shortest_beginning(&readable, writer);
            if earlier.is_some() || !self.scan(&readable, writer).goes_on {
                return earlier;
            }
        }
        self.confirm(cut_to(first_unreadable), writer)
    }

    fn scan(&mut self, game: &Transcript, writer: usize) -> Scan {
        let mut scan = Scan::default();
        let Some(mut started) = self.start(game, writer) else { return scan };
        scan.is_over_at_once = (started.sides.iter())
            .all(|side| side.breakdown.is_some() || side.state.progress() == Progress::Stopped);
        let mut so_far = SoFar::default();
        for length in 0..=game.length() {
            if length > 0 && !(so_far.goes_on && self.advance(&mut started)) {
                so_far.goes_on = false;
                break;
            }
            so_far = self.take_in_step(&started.sides, so_far);
            if self.is_met(&started.sides, so_far) {
                scan.met.push((length, so_far.violations));
            }
        }
        if so_far.goes_on && ends_in_an_empty_round(game) {
            so_far.empty_round = game.round_starts.len();
            if self.is_met(&started.sides, so_far) {
                scan.met.push((game.length() + 1, so_far.violations));
            }
        }
        scan.goes_on = so_far.goes_on;
        scan.has_unreadable_side =
            started.sides.iter().any(|side| side.breakdown == Some(Breakdown::Unreadable));
        scan
    }

    /// Nothing, if the question is not about its deal.
    pub fn start(&mut self, game: &Transcript, writer: usize) -> Option<Started> {
        let record = Arc::new(Record::unwritten(game, &self.question.sides[writer]));
        let mut started = Started { replays: Vec::new(), sides: Vec::new() };
        for (rules, watcher) in self.question.readers.iter().zip(&mut self.watchers) {
            watcher.begin_game();
            let replay = Replay::bind(rules.clone(), record.clone()).ok();
            started.sides.push(match replay.as_ref().map(|replay| replay.start(watcher)) {
                Some(Ok(state)) => SideState { state, ..SideState::default() },
                Some(Err(error)) => SideState::broken_down(Breakdown::of(&error)),
                None => SideState::broken_down(Breakdown::Unreadable),
            });
            started.replays.push(replay);
        }
        if self.allows_the_deal(&started) { Some(started) } else { None }
    }

    fn allows_the_deal(&self, started: &Started) -> bool {
        let Some(sizes) = &self.question.dealt else { return true };
        let mut sides = started.replays.iter().zip(&self.watchers).zip(sizes);
        sides.any(|((replay, watcher), &sizes)| {
            let is_dealt =
                |replay: &Replay| is_random_deal(&replay.game.opening, &replay.rules, sizes);
            watcher.breaches.is_empty() && replay.as_ref().is_some_and(is_dealt)
        })
    }

    /// Goes on to the log's next move, and says whether some side has made it.
    fn advance(&mut self, started: &mut Started) -> bool {
        let mut is_made = false;
        let sides = started.sides.iter_mut().zip(&started.replays).zip(&mut self.watchers);
        for ((side, replay), watcher) in sides {
            let (Some(replay), None) = (replay, side.breakdown) else { continue };
            let could_move = side.can_move();
            if let Err(error) = replay.advance(&mut side.state, watcher) {
                side.breakdown = Some(Breakdown::of(&error));
            }
            is_made |= could_move && side.breakdown != Some(Breakdown::Unreadable);
        }
        is_made
    }

    /// Takes in the step that the watchers have just seen.
    pub fn take_in_step(&mut self, sides: &[SideState], before: SoFar) -> SoFar {
        let is_marked = match (self.question.goal, &self.watchers[..]) {
            (Goal::Breaks(rule), [own]) => own.saw(rule),
            (Goal::Differ(aspects), [a, b]) => {
                aspects.violations && !a.has_same_breaches(b)
                    || aspects.winners && a.winner() != b.winner()
            }
            _ => false,
        };
        let mut violations = 0;
        for (side, watcher) in sides.iter().zip(&mut self.watchers) {
            // A side that has broken down has no verdict, and so no violations.
            if side.breakdown.is_none() {
                violations += watcher.breaches.len();
            }
            watcher.clear();
        }
        let is_allowed = !self.question.legal || violations == 0;
        SoFar {
            goes_on: is_allowed && sides.iter().any(SideState::can_move),
            is_marked: before.is_marked || is_marked,
            violations: before.violations + violations,
            empty_round: 0,
        }
    }

    /// Whether a log that ended here would meet the goal.
    pub fn is_met(&mut self, sides: &[SideState], so_far: SoFar) -> bool {
        let (first, rounds) = (&sides[0], so_far.empty_round);
        let is_met = match self.question.goal {
            // For any other goal, a violation at the last move is the point of the game.
            Goal::Stuck if self.question.legal && so_far.violations > 0 => false,
            Goal::Stuck => self.is_stuck(first),
            Goal::StuckWithCards | Goal::StuckInTheRounds => {
                unreachable!("these are steps of a proof, and no game is looked for")
            }
            Goal::Fails => matches!(self.finish(sides, 0, rounds), Err(Breakdown::Fault)),
            Goal::Breaks(rule) => {
                self.finish(sides, 0, rounds).is_ok()
                    && (so_far.is_marked || self.watchers[0].saw(rule))
            }
            Goal::Differ(aspects) => {
                match (self.finish(sides, 0, rounds), self.finish(sides, 1, rounds)) {
                    (Ok(own), Ok(other)) => {
                        let has_same_lines = first.lines_cleared() == sides[1].lines_cleared();
                        so_far.is_marked
                            || aspects.violations
                                && !self.watchers[0].has_same_breaches(&self.watchers[1])
                            || aspects.scores && (own.scores != other.scores || !has_same_lines)
                            || self.question.counts_who_wins()
                                && self.who_wins(0, own) != self.who_wins(1, other)
                    }
                    (own, other) => own.is_ok() != other.is_ok(),
                }
            }
        };
        self.watchers.iter_mut().for_each(Watcher::clear);
        is_met
    }

    fn who_wins(&self, side: usize, end: SideEnd) -> Vec<usize> {
        who_wins(
            end.results.as_ref().unwrap_or(&self.watchers[side].rounds_won),
            &self.question.sides[side],
        )
    }

    /// Ends a copy of one side.
    fn finish(
        &mut self,
        sides: &[SideState],
        side: usize,
        empty_round: usize,
    ) -> Result<SideEnd, Breakdown> {
        if let Some(breakdown) = sides[side].breakdown {
            return Err(breakdown);
        }
        let (rules, watcher) = (&self.question.sides[side], &mut self.watchers[side]);
        self.scratch.clone_from(&sides[side].state);
        self.scratch.begin_listed_round(rules, empty_round);
        self.scratch.finish(rules, watcher).map_err(|_| Breakdown::Fault)?;
        let scores = self.scratch.scores(rules).map_err(|_| Breakdown::Fault)?;
        let won_by = self.scratch.won_by(rules, scores.as_deref().unwrap_or_default());
        let has_won = won_by.map_err(|_| Breakdown::Fault)?.map(|winners| {
            rules.vocabulary.seats().map(|seat| has(winners, seat.value()).into()).collect()
        });
        let totals = self.scratch.totals(rules);
        let with_totals =
            |scores: &Vec<Value>| scores.iter().zip(totals).map(|(a, b)| a + b).collect();
        let results = has_won.or(scores.as_ref().map(with_totals));
        let in_order = |by_seat| watcher.in_common_order(by_seat);
        Ok(SideEnd { scores: scores.map(in_order), results: results.map(in_order) })
    }

    fn is_stuck(&mut self, side: &SideState) -> bool {
        let (rules, state) = (&self.question.sides[0], &side.state);
        if !side.can_move() || state.is_played_out(rules) {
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
            let may_come = match state.released(rules) {
                Some(released) => figure == released,
                None => matches!(self.promises.against(state, figure), Ok(None)),
            };
            let mut drops = state.calls_or_drops(rules, Some(figure));
            may_come && drops.all(|next| self.lookahead.objection(state, rules, next).is_some())
        })
    }
}
