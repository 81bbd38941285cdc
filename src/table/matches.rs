//! A match between two of its deals. It sits above the table, which plays one deal at a time.

use super::{Observer, Opening, Progress, State};
use crate::eval::{Fault, FaultKind, LARGEST, Machine, Register, Value};
use crate::model::{Match, RuleSet};

/// How a match stands. A game that is no match stands as one that is over after its first deal.
#[derive(Clone, Debug, Default)]
pub struct Standing {
    /// The deals that have been counted.
    pub deals: usize,
    /// For each player, the sum of their scores in those.
    pub totals: Vec<Value>,
    /// The set of those who would have won if it ended here, if the rules say who has.
    pub won_by: Option<Value>,
    pub course: Course,
    /// What the match settles for its next deal.
    carried: Vec<(Register, Value)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Course {
    #[default]
    GoesOn,
    /// By its `until`, or by a rule that says `stop`.
    Ended,
    /// Its last deal is unfinished, so no other can follow.
    BrokenOff,
}

impl Standing {
    pub fn before_the_first_deal(rules: &RuleSet) -> Result<Self, Fault> {
        let mut standing = Self::default();
        if let Some(as_match) = rules.as_match() {
            standing.totals = vec![0; rules.vocabulary.players.len()];
            standing.prepare_deal(rules, as_match, Machine::new(rules.registers.clone()))?;
        }
        Ok(standing)
    }

    /// The opening of the next deal, as far as the match settles it.
    pub fn opening(&self) -> Opening {
        Opening::carrying(self.carried.clone())
    }

    /// Finishes a deal, counts it, and goes on from it. It gives the deal's scores.
    ///
    /// The host and the replay of a log both get from one deal to the next only through this.
    pub fn close_deal(
        &mut self,
        rules: &RuleSet,
        deal: &mut State,
        observer: &mut impl Observer,
    ) -> Result<Option<Vec<Value>>, Fault> {
        self.course = match rules.as_match() {
            Some(_) if deal.progress == Progress::Stopped => Course::Ended,
            Some(_) if deal.lack(rules).is_some() => Course::BrokenOff,
            Some(_) => Course::GoesOn,
            None => Course::Ended,
        };
        deal.finish(rules, observer)?;
        let scores = deal.scores(rules)?;
        self.count(rules, scores.as_deref().unwrap_or_default())?;
        self.won_by = deal.won_by(rules, scores.as_deref().unwrap_or_default())?;
        if let (Some(as_match), Course::GoesOn) = (rules.as_match(), self.course) {
            self.go_on(rules, as_match, deal)?;
        }
        Ok(scores)
    }

    /// Lets a deal that has been counted see the totals with its own scores in them.
    pub fn show_totals_to(&self, rules: &RuleSet, deal: &mut State) {
        if let Some(as_match) = rules.as_match() {
            self.write_totals(as_match, &mut deal.machine);
        }
    }

    fn write_totals(&self, as_match: &Match, machine: &mut Machine) {
        machine.row(as_match.totals, self.totals.len()).copy_from_slice(&self.totals);
    }

    /// Adds a deal's scores to the totals.
    pub fn count(&mut self, rules: &RuleSet, scores: &[Value]) -> Result<(), Fault> {
        self.deals += 1;
        let Some(as_match) = rules.as_match() else {
            self.totals = scores.to_vec();
            return Ok(());
        };
        for (total, &score) in self.totals.iter_mut().zip(scores) {
            let sum = Some(*total + score).filter(|sum| sum.abs() <= LARGEST);
            *total = sum.ok_or(Fault { problem: FaultKind::Overflow, span: as_match.span })?;
        }
        Ok(())
    }

    /// After a deal that was played to its end, finished and counted: ends the match, or prepares
    /// the next deal.
    fn go_on(&mut self, rules: &RuleSet, as_match: &Match, last_deal: &State) -> Result<(), Fault> {
        let mut machine = last_deal.machine.clone();
        self.write_totals(as_match, &mut machine);
        if as_match.until.holds(&mut machine) {
            self.course = Course::Ended;
            return machine.fault.map_or(Ok(()), Err);
        }
        self.prepare_deal(rules, as_match, machine)
    }

    /// `machine` has the end of the last deal, if there was one.
    fn prepare_deal(
        &mut self,
        rules: &RuleSet,
        as_match: &Match,
        mut machine: Machine,
    ) -> Result<(), Fault> {
        machine[as_match.deal] = self.deals as Value + 1;
        let totals = (0..self.totals.len()).map(|seat| as_match.totals.plus(seat));
        let kept = as_match.kept.iter().flat_map(|fact| fact.registers(&rules.vocabulary));
        let registers = [as_match.deal].into_iter().chain(totals).chain(kept);
        self.carried = registers.map(|register| (register, machine[register])).collect();

        for given in as_match.givens.iter().filter(|given| self.deals > 0 || !given.is_later) {
            self.carried.push((given.register, given.value.eval(&mut machine)));
        }
        machine.fault.map_or(Ok(()), Err)
    }
}
