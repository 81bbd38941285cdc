//! A record whose names have been resolved by one rule set.

use std::sync::Arc;

use super::binder::Binder;
use super::opening::OpeningReader;
use crate::diagnostic::{Diagnostic, Error};
use crate::eval::{Citation, Fault, Kind, Register};
use crate::log::{Place, Record};
use crate::model::{RuleSet, Table};
use crate::source::Site;
use crate::table::{Card, Figure, Move, Observer, Occasion, Opening, State};
use crate::wording::quoted;

#[derive(Debug)]
pub struct Replay {
    pub rules: Arc<RuleSet>,
    pub record: Arc<Record>,
    pub opening: Opening,
    pub warnings: Vec<Diagnostic>,
    /// Each move's card or figure.
    pieces: Vec<u8>,
}

impl Replay {
    pub fn bind(rules: Arc<RuleSet>, record: Arc<Record>) -> Result<Self, Error> {
        let mut binder = Binder::new(&rules, &record);
        if record.table != rules.table() {
            let (kind, game) = (record.table.log_name(), quoted(rules.name()));
            let message =
                format!("this is a {kind} log, but {game} plays {}", rules.table().name());
            let help = format!("name rules that play {}", record.table.name());
            return Err(binder.mistake(Place::Rules, message, help).into());
        }
        let opening = OpeningReader::new(&mut binder, false).deal().0;
        binder.check_rounds();
        let pieces =
            binder.pieces(if record.table == Table::Tricks { Kind::Card } else { Kind::Figure });
        let Binder { mistakes, warnings, .. } = binder;
        Error::unless(mistakes, Self { rules, record, opening, warnings, pieces })
    }

    /// Where the hands and the given values come from.
    pub fn opening_citations(&self) -> Vec<(Register, Option<usize>, Citation)> {
        OpeningReader::new(&mut Binder::new(&self.rules, &self.record), true).deal().1
    }

    pub fn len(&self) -> usize {
        self.pieces.len()
    }

    #[inline]
    pub fn get(&self, index: usize) -> Option<Move> {
        let piece = *self.pieces.get(index)?;
        Some(match self.record.content.placements.get(index) {
            Some(&(position, rotation)) => Move::Drop { figure: Figure(piece), position, rotation },
            None => Move::Play(Card(piece)),
        })
    }

    /// Where a step stands in the record.
    pub fn site(&self, occasion: Occasion) -> Site {
        self.record.site(match occasion {
            Occasion::Start => Place::ListStart,
            Occasion::Play { number, .. } | Occasion::Drop(number) => {
                Place::Move(number as usize - 1)
            }
            Occasion::End => Place::ListEnd,
        })
    }

    /// The moves of each round.
    pub fn rounds(&self) -> impl Iterator<Item = Vec<Move>> {
        let ends = &self.record.content.round_ends;
        let bounds = [0].iter().chain(ends).zip(ends);
        bounds.map(|(&start, &end)| {
            (start..end).filter_map(|index| self.get(index as usize)).collect()
        })
    }

    pub fn start(&self, observer: &mut impl Observer) -> Result<State, Error> {
        State::start(&self.rules, &self.opening, observer)
            .map_err(|fault| self.fault(fault, Place::ListStart))
    }

    /// Makes the next move, and says whether there was one to make.
    #[inline]
    pub fn advance(&self, state: &mut State, observer: &mut impl Observer) -> Result<bool, Error> {
        let index = state.moves();
        let Some(next) = self.get(index).filter(|_| !state.is_over()) else {
            return Ok(false);
        };
        state
            .step(&self.rules, next, observer)
            .map_err(|fault| self.fault(fault, Place::Move(index)))?;
        Ok(true)
    }

    pub fn finish(&self, state: &mut State, observer: &mut impl Observer) -> Result<(), Error> {
        let rounds = self.record.content.round_ends.len();
        let finished = state.finish_rounds(&self.rules, rounds, observer);
        finished.map_err(|fault| self.fault(fault, Place::ListEnd))
    }

    #[cold]
    pub fn fault(&self, fault: Fault, place: Place) -> Error {
        self.rules.explain_fault(fault, Some(self.record.site(place))).into()
    }
}
