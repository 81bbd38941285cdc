//! Looks up a record's names, and collects its mistakes.

use crate::diagnostic::{Code, Diagnostic};
use crate::eval::{
    Calls, Citation, Kind, Ledger, Origin, Register, Seat, Spellings, Type, help_with_colour,
};
use crate::limits;
use crate::log::{Place, Record};
use crate::model::RuleSet;
use crate::table::{Card, Figure, Move, Opening};
use crate::wording::{Help, counted, quoted};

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

    pub fn calls(&mut self) -> Option<Vec<Move>> {
        let (rules, written) = (self.rules, &self.record.content.calls);
        if rules.phases().is_empty() && !written.is_empty() {
            if rules.has_calls_during_play() {
                let message = format!("{} has no calls before its rounds", quoted(rules.name()));
                return self.refuse(Place::Call(0), message, "write each call in its round's list");
            }
            return self.refuse(
                Place::Call(0),
                format!("{} has no calls", quoted(rules.name())),
                "remove `calls`, or name rules that have a `phase`",
            );
        }
        let mut calls = Vec::with_capacity(written.len());
        for (index, text) in written.iter().enumerate() {
            calls.extend(
                self.find(Kind::Call(Calls::Any), text, Place::Call(index)).map(Move::call),
            );
            if self.is_full() {
                return None;
            }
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
        help: impl Into<Help>,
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
        help: impl Into<Help>,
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
        if is_card && let Some(card) = self.spelt_card(name) {
            return Some(card);
        }
        let (message, mut help) = vocabulary.unknown(wanted, name);
        if is_card && let Some(colours) = help_with_colour(vocabulary, name) {
            help = colours.into();
        }
        self.refuse(place, message, help)
    }

    /// A contest's input and a rule file's examples are held to the rules' own spelling.
    pub fn spelt_card(&mut self, name: &str) -> Option<usize> {
        if !self.record.is_a_log() {
            return None;
        }
        self.spellings.get_or_insert_with(|| Spellings::of(&self.rules.vocabulary)).find(name)
    }

    pub fn player(&mut self, name: &str, place: Place) -> Option<Seat> {
        self.find(Kind::Player, name, place).map(Seat::new)
    }

    /// What the rounds or a well's moves list, in the order written.
    pub fn moves(&mut self) -> Vec<Move> {
        let content = &self.record.content;
        let mut moves = Vec::with_capacity(content.pieces.len());
        for (index, name) in content.pieces.iter().enumerate() {
            if content.placements.is_empty()
                && let Some(card) = self.rules.vocabulary.card_spelt_exactly(name)
            {
                moves.push(Move::Play(Card(card as u8)));
                continue;
            }
            let place = Place::Move(index);
            let made = match content.placements.get(index) {
                Some(_) if content.holds.binary_search(&index).is_ok() => self.hold(name, place),
                Some(&(position, rotation)) => self
                    .find(Kind::Figure, name, place)
                    .map(|figure| Move::Drop { figure: Figure(figure as u8), position, rotation }),
                None => self.card(name, place).map(Move::Play),
            };
            match made {
                Some(made) => moves.push(made),
                None if self.is_full() => break,
                None => {}
            }
        }
        moves
    }

    fn hold(&mut self, figure: &str, place: Place) -> Option<Move> {
        if self.rules.hold().is_none() {
            let message = format!("{} has no hold", quoted(self.rules.name()));
            let help = "name rules that say `offer hold`, or drop the figure";
            return self.refuse(place, message, help);
        }
        Move::hold(Figure(self.find(Kind::Figure, figure, place)? as u8), self.rules)
    }

    /// The same for rounds that are written by seat, where a card may be left out.
    pub fn cards_by_seat(&mut self) -> Vec<Option<Card>> {
        let mut cards = Vec::with_capacity(self.record.content.pieces.len());
        for (index, name) in self.record.content.pieces.iter().enumerate() {
            if self.is_full() {
                break;
            }
            cards.push(if name.is_empty() { None } else { self.card(name, Place::Move(index)) });
        }
        cards
    }

    #[inline]
    fn card(&mut self, name: &str, place: Place) -> Option<Card> {
        self.find(Kind::Card, name, place).map(|card| Card(card as u8))
    }

    /// Whose each column is, if the rounds are written by seat.
    pub fn columns(&mut self) -> Option<Vec<Seat>> {
        let names = self.record.scoresheet()?.columns.as_ref()?;
        names.iter().map(|name| self.player(name, Place::Whole)).collect()
    }

    /// For rounds that have only cards.
    pub fn check_rounds(&mut self) {
        let mut start = 0;
        let ends = self.record.content.round_ends.iter();
        self.check_round_sizes(
            ends.map(|&end| (end - std::mem::replace(&mut start, end)) as usize),
        );
    }

    /// Where players may sit out, only the replay can tell how long a round is.
    pub fn check_round_sizes(&mut self, card_counts: impl ExactSizeIterator<Item = usize>) {
        let players = self.rules.vocabulary.players.len();
        let fewest = self.rules.round_size().unwrap_or(1);
        let rounds = card_counts.len();
        for (index, cards) in card_counts.enumerate() {
            if (cards > players || cards < fewest && index + 1 < rounds) && !self.is_full() {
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
