//! A game that meets a question's goal.

use std::sync::Arc;

use crate::log::{NewLog, Record};
use crate::model::RuleSet;
use crate::table::Transcript;

#[derive(Clone)]
pub struct Witness {
    /// If it is a match: the deals before `game`, which is its last.
    pub earlier_deals: Option<Vec<Transcript>>,
    pub game: Transcript,
    /// The side whose cards and calls it is written in.
    pub writer: usize,
    pub violations: usize,
}

impl Witness {
    /// Its calls and moves. An empty round counts as one, and so does an empty deal after the first.
    pub fn length(&self) -> usize {
        let in_deal = |(earlier, deal): (usize, &Transcript)| deal.length().max(earlier.min(1));
        let moves: usize = self.deals().enumerate().map(in_deal).sum();
        moves + usize::from(self.ends_in_an_empty_round())
    }

    pub fn deals(&self) -> impl Iterator<Item = &Transcript> {
        self.earlier_deals.iter().flatten().chain([&self.game])
    }

    pub fn ends_in_an_empty_round(&self) -> bool {
        ends_in_an_empty_round(&self.game)
    }

    pub fn log(&self) -> NewLog {
        NewLog { earlier_deals: self.earlier_deals.clone(), ..NewLog::of(self.game.clone()) }
    }

    /// The same, for a log that names the rules which wrote it. Where it states a given that `--set`
    /// has fixed in those, it gets that value. Nothing, if that changes nothing.
    pub fn log_under_its_settings(&self, writer: &RuleSet) -> Option<NewLog> {
        let mut log = self.log();
        let pinned = writer.givens.iter().filter(|given| given.pinned);
        let registers = pinned.flat_map(|given| given.fact.registers(&writer.vocabulary));
        let stated = self.game.opening.stated();
        let overruled: Vec<_> = registers.filter(|own| stated.contains(own)).collect();
        for &register in &overruled {
            log.game.opening.give(register, writer.registers[register.0 as usize]);
        }
        (!overruled.is_empty()).then_some(log)
    }

    /// What that log says, given the rules of the side that wrote it.
    pub fn record(&self, writer: &RuleSet) -> Arc<Record> {
        let of = |deal: &Transcript| Record::unwritten(deal, writer);
        Arc::new(match self.earlier_deals {
            Some(_) => of(&Transcript::default()).with_deals(self.deals().map(of).collect()),
            None => of(&self.game),
        })
    }
}

pub fn ends_in_an_empty_round(game: &Transcript) -> bool {
    game.rounds().last().is_some_and(<[_]>::is_empty)
}
