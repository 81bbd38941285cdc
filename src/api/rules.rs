//! A rule set, as the library's users hold it.

use std::path::Path;

use super::Log;
use crate::compile::Rules;
use crate::diagnostic::Error;
use crate::eval::{Field, Kind, narrow};
use crate::files::{Finder, built_in};
use crate::replay::Verdict;
use crate::source::Source;
use crate::table;
use crate::{Call, Card, Figure, Move};

impl Rules {
    /// One of the rule sets that ship with referee.
    ///
    /// # Errors
    /// If none is called `name`.
    pub fn built_in(name: &str) -> Result<Self, Error> {
        Self::compile(built_in::source(name)?, &built_in::BuiltIn)
    }

    /// Checks the text of a rule file, which may extend a built-in game. Reports call it `name`.
    ///
    /// # Errors
    /// With every mistake in the text.
    pub fn parse(name: &str, text: &str) -> Result<Self, Error> {
        Self::compile(Source::new(name, text), &built_in::BuiltIn)
    }

    /// Reads and checks a rule file, and the files that it extends.
    ///
    /// # Errors
    /// If a file cannot be found or read, or with every mistake in the files.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        let finder = Finder::default();
        Self::compile(finder.read(path.as_ref())?, &finder)
    }

    /// The rules that `referee check` would judge a log by: those that it names, or else the
    /// default for its table, looked for from the log's folder and then among the built-in ones.
    ///
    /// # Errors
    /// As for [`Rules::load`].
    pub fn for_log(log: &Log) -> Result<Self, Error> {
        let finder = Finder::default();
        let folder = log.0.source.file().and_then(Path::parent).unwrap_or(Path::new(""));
        Self::compile(
            finder.find(log.rules().unwrap_or(built_in::default_for(&log.0)), folder)?,
            &finder,
        )
    }

    /// These rules with one setting or given changed, as by `--set NAME=VALUE`.
    ///
    /// # Errors
    /// If there is no such setting, or the value does not suit it.
    pub fn with_setting(&self, name: &str, value: &str) -> Result<Self, Error> {
        Self::from_chain(self.chain.with_setting("<setting>", name, value))
    }

    /// Replays a log, and compares the result with the log's `expect`.
    ///
    /// # Errors
    /// If the log cannot be read as a game of these rules. A broken rule is no error.
    pub fn replay(&self, log: &Log) -> Result<Verdict, Error> {
        Verdict::of(&self.clone().seated_for(&log.0)?.set, &log.0)
    }

    /// Replays a log as if it had no `expect`, so that every violation fails it.
    ///
    /// # Errors
    /// As for [`Rules::replay`].
    pub fn replay_ignoring_expect(&self, log: &Log) -> Result<Verdict, Error> {
        Verdict::ignoring_expect(&self.clone().seated_for(&log.0)?.set, &log.0)
    }

    /// The card that a log would write as `name`.
    pub fn card(&self, name: &str) -> Option<Card> {
        let vocabulary = &self.set.vocabulary;
        vocabulary.find(Kind::Card, name).map(|place| Card::new(place, vocabulary))
    }

    /// How a log writes a card, if it is from this deck.
    pub fn card_name(&self, card: Card) -> Option<&str> {
        let vocabulary = &self.set.vocabulary;
        card.place_in(vocabulary).map(|place| vocabulary.card_name(place.into()))
    }

    /// The colour that is printed on a card, if it is from this deck and has one.
    pub fn card_colour(&self, card: Card) -> Option<&str> {
        let vocabulary = &self.set.vocabulary;
        let colour = vocabulary.colour_of(card.place_in(vocabulary)?.into())?;
        Some(&vocabulary.colours[colour])
    }

    /// A card's number as the rules count it, if it is from this deck.
    pub fn card_number(&self, card: Card) -> Option<i64> {
        let vocabulary = &self.set.vocabulary;
        Some(narrow(Field::NUMBER.of(vocabulary.deck[usize::from(card.place_in(vocabulary)?)])))
    }

    /// The players, in the order of their seats. A well has none. Where the rule file allows a range,
    /// `with_setting("players", "3")` chooses how many, and a log brings its own number.
    pub fn players(&self) -> &[String] {
        &self.set.vocabulary.players
    }

    /// Whether the rule file says that the lowest score wins, and not the highest.
    pub fn lowest_score_wins(&self) -> bool {
        self.set.lowest_score_wins
    }

    /// The call that a log would write as `text`.
    pub fn call(&self, text: &str) -> Option<Call> {
        let vocabulary = &self.set.vocabulary;
        vocabulary.calls.find(text).map(|place| Call::new(place, vocabulary))
    }

    /// A move from its text: a card's name, a call, or a figure with its position and rotation, as in
    /// `SA`, `1NT` or `3 0 1`. A call that is written like a card needs [`Rules::call`].
    pub fn parse_move(&self, text: &str) -> Option<Move> {
        let vocabulary = &self.set.vocabulary;
        table::Move::from_text(text, vocabulary).map(|made| Move::from_table(made, vocabulary))
    }

    /// The text that [`Rules::parse_move`] reads, if the move is from this game.
    pub fn move_text(&self, made: Move) -> Option<String> {
        let vocabulary = &self.set.vocabulary;
        made.at_table(vocabulary).map(|made| made.text(vocabulary))
    }

    /// The figure that is called `name`.
    pub fn figure(&self, name: &str) -> Option<Figure> {
        let vocabulary = &self.set.vocabulary;
        vocabulary.find(Kind::Figure, name).map(|place| Figure::new(place, vocabulary))
    }

    /// A figure's name, if it is one of this game's.
    pub fn figure_name(&self, figure: Figure) -> Option<&str> {
        let vocabulary = &self.set.vocabulary;
        figure.place_in(vocabulary).map(|place| &*vocabulary.figures[usize::from(place)].name)
    }
}
