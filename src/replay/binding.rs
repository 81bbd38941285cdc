//! A record whose names have been resolved by one rule set.

use std::sync::Arc;

use super::opening::OpeningReader;
use crate::diagnostic::{Code, Diagnostic, Error};
use crate::eval::{Citation, Fault, Kind, Register};
use crate::limits;
use crate::log::{Place, Record};
use crate::model::{RuleSet, Table};
use crate::table::{Card, Figure, Move, Observer, Opening, State};
use crate::wording::{counted, quoted};

#[derive(Debug)]
pub struct Replay {
    pub rules: Arc<RuleSet>,
    pub record: Arc<Record>,
    pub opening: Opening,
    /// Each move's card or figure.
    pieces: Vec<u8>,
}

/// Looks up a record's names, and collects its mistakes.
pub struct Binder<'a> {
    pub rules: &'a RuleSet,
    pub record: &'a Record,
    pub mistakes: Vec<Diagnostic>,
}

impl<'a> Binder<'a> {
    pub fn new(rules: &'a RuleSet, record: &'a Record) -> Self {
        Self { rules, record, mistakes: Vec::new() }
    }

    pub fn is_full(&self) -> bool {
        self.mistakes.len() >= limits::MISTAKES
    }

    pub fn mistake(
        &self,
        place: Place,
        message: impl Into<String>,
        help: impl Into<String>,
    ) -> Diagnostic {
        Diagnostic::new(Code::BadLog, message).at(self.record.site(place)).with_help(help)
    }

    #[cold]
    pub fn refuse<T>(
        &mut self,
        place: Place,
        message: impl Into<String>,
        help: impl Into<String>,
    ) -> Option<T> {
        if !self.is_full() {
            self.mistakes.push(self.mistake(place, message, help));
        }
        None
    }

    #[inline]
    pub fn find(&mut self, kind: Kind, name: &str, place: Place) -> Option<usize> {
        self.rules.vocabulary.find(kind, name).or_else(|| {
            let (message, help) = self.rules.vocabulary.unknown(kind, name);
            self.refuse(place, message, help)
        })
    }

    fn pieces(&mut self, kind: Kind) -> Vec<u8> {
        let names = &self.record.content.pieces;
        let mut pieces = Vec::with_capacity(names.len());
        for (index, name) in names.iter().enumerate() {
            match self.find(kind, name, Place::Move(index)) {
                Some(piece) => pieces.push(piece as u8),
                None if self.is_full() => break,
                None => {}
            }
        }
        pieces
    }

    fn check_rounds(&mut self) {
        let players = self.rules.vocabulary.players.len();
        let ends = &self.record.content.round_ends;
        let mut start = 0;
        for (index, &end) in ends.iter().enumerate() {
            let cards = (end - std::mem::replace(&mut start, end)) as usize;
            if (cards > players || cards < players && index + 1 < ends.len()) && !self.is_full() {
                let message = format!(
                    "round {} has {} for {players} players",
                    index + 1,
                    counted(cards, "card")
                );
                self.refuse::<()>(
                    Place::Round(index),
                    message,
                    "every player lays one card, and only the last round may be short",
                );
            }
        }
    }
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
        let mistakes = binder.mistakes;
        Error::unless(mistakes, Self { rules, record, opening, pieces })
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

    pub fn moves(&self) -> impl Iterator<Item = Move> {
        (0..).map_while(|index| self.get(index))
    }

    pub fn start(&self, observer: &mut impl Observer) -> Result<State, Error> {
        State::start(&self.rules, &self.opening, observer)
            .map_err(|fault| self.fault(fault, Place::ListStart))
    }

    /// Makes the next move, and says whether there was one to make.
    #[inline]
    pub fn advance(&self, state: &mut State, observer: &mut impl Observer) -> Result<bool, Error> {
        let index = state.moves();
        let Some(next) = self.get(index).filter(|_| !state.stopped) else {
            return Ok(false);
        };
        state
            .step(&self.rules, next, observer)
            .map_err(|fault| self.fault(fault, Place::Move(index)))?;
        Ok(true)
    }

    pub fn finish(&self, state: &mut State, observer: &mut impl Observer) -> Result<(), Error> {
        let rounds = self.record.content.round_ends.len();
        if !state.stopped && rounds > state.machine[Register::ROUND] as usize {
            state.begin_round(&self.rules);
        }
        state.finish(&self.rules, observer).map_err(|fault| self.fault(fault, Place::ListEnd))
    }

    #[cold]
    pub fn fault(&self, fault: Fault, place: Place) -> Error {
        self.rules.explain_fault(fault, Some(self.record.site(place))).into()
    }
}
