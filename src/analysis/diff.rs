//! Compares two replays of one log.

use super::watcher::Watcher;
use super::winners::who_wins;
use crate::eval::{Seat, Value};
use crate::model::RuleSet;
use crate::replay::{Listing, Outcome, REPLAYED, Replay, Verdict, Violation};
use crate::table::{Occasion, State};

/// What counts as a difference. A well's cleared lines go with the scores.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Aspects {
    pub violations: bool,
    pub winners: bool,
    pub scores: bool,
}

impl Aspects {
    pub const ALL: Self = Self { violations: true, winners: true, scores: true };

    /// Who wins the game follows from the results, unless a side says who does, or the lowest wins on
    /// just one. Then it goes with the winners of the rounds.
    pub fn counts_who_wins(self, [first, second]: [&RuleSet; 2]) -> bool {
        let is_stated = first.won_by.is_some() || second.won_by.is_some();
        self.winners && (is_stated || first.lowest_score_wins != second.lowest_score_wins)
    }

    /// An outcome without what does not count.
    pub fn of(self, mut outcome: Outcome) -> Outcome {
        outcome.winners.take_if(|_| !self.winners);
        // This is compared apart, as the other side may not state it.
        outcome.won_by = None;
        if !self.scores {
            outcome =
                Outcome { winners: outcome.winners, deals: outcome.deals, ..Outcome::default() };
        }
        let deals = outcome.deals.filter(|_| self.winners || self.scores);
        outcome.deals = deals.map(|deals| deals.into_iter().map(|deal| self.of(deal)).collect());
        outcome
    }
}

#[derive(Clone, Copy)]
pub enum Side {
    Before,
    After,
}

pub struct Difference<'a> {
    verdicts: [&'a Verdict; 2],
    pub aspects: Aspects,
    /// For each side's violations, whether the other side lacks it.
    unshared: [Vec<bool>; 2],
    /// The first move that has another player, verdict or result on the two sides.
    pub parting: Option<Parting>,
    /// Who wins the game on each side, if that is a difference of its own.
    pub won_by: Option<[Vec<&'a str>; 2]>,
}

#[derive(Clone, Copy)]
pub struct Parting {
    /// Its place among the log's deals.
    pub deal: usize,
    pub occasion: Occasion,
}

/// A variant may seat its players in another order.
fn sort_by_name(outcome: &mut Outcome) {
    outcome.scores.iter_mut().for_each(|scores| scores.sort());
    outcome.deals.iter_mut().flatten().for_each(sort_by_name);
}

/// Those whom the rules name, or who have the best score as the log ends, or else the best count of rounds won.
fn won_by(verdict: &Verdict) -> Vec<&str> {
    let (players, outcome) = (&verdict.rules().vocabulary.players, verdict.outcome());
    let rounds_won = |player| {
        outcome.winners.iter().flatten().flatten().filter(|&own| own == player).count() as Value
    };
    // A log of one deal of a match may state the totals before it. Those of a whole match are in its scores.
    let single_deal = verdict.deals().first().filter(|_| outcome.deals.is_none());
    let earlier = single_deal.and_then(|deal| deal.tally.totals.as_ref());
    let total = |(seat, &(_, score)): (usize, &(String, i64))| {
        Value::from(score) + earlier.map_or(0, |own| own[seat])
    };
    let results: Vec<_> = match (&outcome.won_by, &outcome.scores) {
        (Some(named), _) => players.iter().map(|player| named.contains(player).into()).collect(),
        (None, Some(scores)) => scores.iter().enumerate().map(total).collect(),
        (None, None) => players.iter().map(rounds_won).collect(),
    };
    let seats = who_wins(&results, verdict.rules()).into_iter();
    let mut names: Vec<_> = seats.map(|seat| players[seat].as_str()).collect();
    names.sort_unstable();
    names
}

impl<'a> Difference<'a> {
    /// There is a difference only if the violations or the outcomes differ.
    pub fn between(before: &'a Verdict, after: &'a Verdict, aspects: Aspects) -> Option<Self> {
        let [old, new] = [before, after].map(|verdict| {
            let mut outcome = aspects.of(verdict.outcome());
            sort_by_name(&mut outcome);
            outcome
        });
        let won_by = aspects
            .counts_who_wins([before.rules(), after.rules()])
            .then(|| [before, after].map(won_by));
        let won_by = won_by.filter(|[old, new]| old != new);
        let same_outcome = old == new && won_by.is_none();
        if same_outcome && before.count() + after.count() == 0 {
            return None;
        }
        let mut found = Self {
            verdicts: [before, after],
            aspects,
            unshared: Default::default(),
            parting: None,
            won_by,
        };
        let in_both = before.deals().len().min(after.deals().len());
        (0..in_both).for_each(|deal| found.walk(deal));
        if aspects.violations {
            // A stop on one side has left the later deals to the other.
            for (unshared, verdict) in found.unshared.iter_mut().zip(found.verdicts) {
                unshared.resize(verdict.count(), true);
            }
        }
        let differs = !same_outcome || found.unshared.iter().any(|side| side.contains(&true));
        differs.then_some(found)
    }

    /// Replays both sides in step, so that only one move's violations are held at a time.
    fn walk(&mut self, deal: usize) {
        let replays = self.verdicts.map(|verdict| &verdict.deals()[deal].replay);
        let watchers = Watcher::for_each(&replays.map(|replay| &*replay.rules));
        let mut walkers =
            replays.into_iter().zip(watchers).map(|(replay, watcher)| Walker::new(replay, watcher));
        let mut sides = [(); 2].map(|()| walkers.next().expect("there are two sides"));
        loop {
            let [a, b] = &mut sides;
            let alike = a.gist() == b.gist();
            let moved = [&a, &b].into_iter().find_map(|side| side.occasion());
            self.parting = self
                .parting
                .or(moved.filter(|_| !alike).map(|occasion| Parting { deal, occasion }));
            if self.aspects.violations {
                self.unshared[0].extend(a.watcher.missing_from(&b.watcher));
                self.unshared[1].extend(b.watcher.missing_from(&a.watcher));
            }
            if sides.iter().all(|side| side.ended) {
                return;
            }
            if sides.each_mut().map(Walker::advance) == [false, false] {
                sides.iter_mut().for_each(Walker::finish);
            }
        }
    }

    pub fn verdict(&self, side: Side) -> &'a Verdict {
        self.verdicts[side as usize]
    }

    /// The first so many of the violations that only one side has.
    pub fn only(
        &self,
        side: Side,
        most: usize,
        listing: Listing,
    ) -> impl Iterator<Item = Violation> {
        let places = self.unshared[side as usize].iter().enumerate();
        let places = places.filter_map(|(place, &unshared)| unshared.then_some(place));
        self.verdict(side).violations_at(places.take(most), listing)
    }

    pub fn count(&self, side: Side) -> usize {
        self.unshared[side as usize].iter().filter(|&&unshared| unshared).count()
    }
}

/// One side, and what its latest step did.
struct Walker<'a> {
    replay: &'a Replay,
    state: State,
    watcher: Watcher,
    moved: bool,
    player: Option<Seat>,
    ended: bool,
}

impl<'a> Walker<'a> {
    fn new(replay: &'a Replay, mut watcher: Watcher) -> Self {
        let state = replay.start(&mut watcher).expect(REPLAYED);
        Self { replay, state, watcher, moved: false, player: None, ended: false }
    }

    fn advance(&mut self) -> bool {
        self.watcher.clear();
        self.player = self.state.turn(&self.replay.rules).map(|turn| turn.player);
        self.moved = self.replay.advance(&mut self.state, &mut self.watcher).expect(REPLAYED);
        self.moved
    }

    fn finish(&mut self) {
        self.ended = true;
        self.replay.finish(&mut self.state, &mut self.watcher).expect(REPLAYED);
    }

    fn occasion(&self) -> Option<Occasion> {
        self.moved.then(|| Occasion::current(self.state.machine()))
    }

    fn gist(&self) -> impl PartialEq + use<'_, 'a> {
        let watcher = &self.watcher;
        (
            self.moved,
            watcher.player(self.player),
            watcher.winner(),
            &watcher.breaches,
            self.state.stack().lines(),
        )
    }
}
