//! Looks up a record's names, and collects its mistakes.

use super::arrange::NO_CARD;
use crate::diagnostic::{Code, Diagnostic};
use crate::eval::{
    Calls, Citation, Kind, Ledger, Origin, Register, Seat, Spellings, Type, help_with_colour,
};
use crate::limits;
use crate::log::{Place, Record};
use crate::model::RuleSet;
use crate::table::{Call, Opening};
use crate::wording::{counted, quoted};

pub struct Binder<'a> {
    pub rules: &'a RuleSet,
    pub record: &'a Record,
    pub opening: Opening,
    /// Where the opening's values come from. It is kept only for a narrated replay.
    pub ledger: Option<Ledger>,
    pub mistakes: Vec<Diagnostic>,
    pub warnings: Vec<Diagnostic>,
    /// The place among the record's givens of one that is not to be read.
    pub withheld_given: Option<usize>,
    /// Made when a log first writes a card in another way than the rules do.
    spellings: Option<Spellings>,
}

impl<'a> Binder<'a> {
    pub fn new(rules: &'a RuleSet, record: &'a Record) -> Self {
        Self {
            rules,
            record,
            opening: Opening::default(),
            ledger: None,
            mistakes: Vec::new(),
            warnings: Vec::new(),
            withheld_given: None,
            spellings: None,
        }
    }

    /// Reads all that is settled before the first move.
    pub fn open(&mut self) {
        self.givens();
        self.cards();
        self.stack();
        self.opening.announce_calls(!self.record.content.calls.is_empty());
    }

    pub fn cite(
        &mut self,
        register: Register,
        bit: Option<usize>,
        origin: Origin,
        message: impl FnOnce() -> String,
    ) {
        if let Some(ledger) = &mut self.ledger {
            ledger.record(register, bit, Some(Citation { origin, message: message().into() }));
        }
    }

    pub fn calls(&mut self) -> Option<Vec<Call>> {
        let (rules, written) = (self.rules, &self.record.content.calls);
        if rules.phases().is_empty() && !written.is_empty() {
            return self.refuse(
                Place::Call(0),
                format!("{} has no calls", quoted(rules.name())),
                "remove `calls`, or name rules that have a `phase`",
            );
        }
        let mut calls = Vec::with_capacity(written.len());
        for (index, text) in written.iter().enumerate() {
            calls.extend(
                self.find(Kind::Call(Calls::Any), text, Place::Call(index))
                    .map(|call| Call(call as u16)),
            );
            (!self.is_full()).then_some(())?;
        }
        Some(calls)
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
            .or_else(|| self.find_otherwise(Type::One(kind), name, place))
    }

    /// For a name that the rules do not have: a card that is spelt in another way, or a mistake.
    #[cold]
    pub fn find_otherwise(&mut self, wanted: Type, name: &str, place: Place) -> Option<usize> {
        let vocabulary = &self.rules.vocabulary;
        let is_card = wanted.kind() == Some(Kind::Card);
        // A contest's input and a rule file's examples are held to the rules' own spelling.
        if is_card
            && self.record.is_a_log()
            && let Some(card) =
                self.spellings.get_or_insert_with(|| Spellings::of(vocabulary)).find(name)
        {
            return Some(card);
        }
        let (message, mut help) = vocabulary.unknown(wanted, name);
        if is_card && let Some(colours) = help_with_colour(vocabulary, name) {
            help = colours;
        }
        self.refuse(place, message, help)
    }

    pub fn player(&mut self, name: &str, place: Place) -> Option<Seat> {
        self.find(Kind::Player, name, place).map(Seat::new)
    }

    pub fn pieces(&mut self, kind: Kind) -> Vec<u8> {
        let names = &self.record.content.pieces;
        let mut pieces = Vec::with_capacity(names.len());
        for (index, name) in names.iter().enumerate() {
            let is_missing = name.is_empty() && self.record.content.columns.is_some();
            match if is_missing {
                Some(NO_CARD.into())
            } else {
                self.find(kind, name, Place::Move(index))
            } {
                Some(piece) => pieces.push(piece as u8),
                None if self.is_full() => break,
                None => {}
            }
        }
        pieces
    }

    /// Whose each column is, if the rounds are written by seat.
    pub fn columns(&mut self) -> Option<Vec<Seat>> {
        let names = self.record.content.columns.as_ref()?;
        names.iter().map(|name| self.player(name, Place::Whole)).collect()
    }

    /// Where players may sit out, only the replay can tell how long a round is.
    pub fn check_rounds(&mut self) {
        let players = self.rules.vocabulary.players.len();
        let fewest = self.rules.round_size().unwrap_or(1);
        let ends = &self.record.content.round_ends;
        let mut start = 0;
        for (index, &end) in ends.iter().enumerate() {
            let cards = (end - std::mem::replace(&mut start, end)) as usize;
            if (cards > players || cards < fewest && index + 1 < ends.len()) && !self.is_full() {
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
