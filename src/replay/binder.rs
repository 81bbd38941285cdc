//! Looks up a record's names, and collects its mistakes.

use crate::diagnostic::{Code, Diagnostic};
use crate::eval::{Kind, Seat, Type};
use crate::limits;
use crate::log::{Place, Record};
use crate::model::RuleSet;
use crate::wording::counted;

pub struct Binder<'a> {
    pub rules: &'a RuleSet,
    pub record: &'a Record,
    pub mistakes: Vec<Diagnostic>,
    pub warnings: Vec<Diagnostic>,
}

impl<'a> Binder<'a> {
    pub fn new(rules: &'a RuleSet, record: &'a Record) -> Self {
        Self { rules, record, mistakes: Vec::new(), warnings: Vec::new() }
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
        Diagnostic::new(Code::BadLog, message)
            .at(self.record.site(place))
            .with_help(help)
            .naming_odd_character()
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
        self.rules
            .vocabulary
            .find(kind, name)
            .or_else(|| self.unknown(Type::One(kind), name, place))
    }

    #[cold]
    pub fn unknown<T>(&mut self, wanted: Type, name: &str, place: Place) -> Option<T> {
        let (message, help) = self.rules.vocabulary.unknown(wanted, name);
        self.refuse(place, message, help)
    }

    pub fn player(&mut self, name: &str, place: Place) -> Option<Seat> {
        self.find(Kind::Player, name, place).map(Seat::new)
    }

    pub fn pieces(&mut self, kind: Kind) -> Vec<u8> {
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

    pub fn check_rounds(&mut self) {
        let players = self.rules.round_size();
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
