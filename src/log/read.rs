//! The parts of a log, and the forms that each may take.

use serde::de::{DeserializeSeed, Error, IgnoredAny, MapAccess, SeqAccess};

use super::shape::{Any, Form, Forms, Keys, Number, Optional, Shape, Text, within};
use super::words::split_round;
use super::{Content, Expect, Expected, Given, Record, Words, mistake};
use crate::diagnostic::Diagnostic;
use crate::limits::{self, LOG_ENTRIES, SMALL_LIST};
use crate::model::Table;
use crate::source::Source;

pub const FIELDS: &[&str] = &["rules", "given", "hands", "rounds", "moves", "expect", "meta"];

impl Record {
    pub fn parse(source: Source) -> Result<Self, Diagnostic> {
        if source.text().len() as u64 > limits::LOG_BYTES {
            return Err(limits::too_large(source.name(), "a log", limits::LOG_BYTES));
        }
        let (table, content) =
            read(&source, Forms::Usual)
                .or_else(|_| read(&source, Forms::Any))
                .map_err(|(error, reached)| mistake::explain(&source, &error, reached))?;
        mistake::check_outer_name(&source, table)?;
        if content.expect.is_unit {
            mistake::check_empty_expect(&source)?;
        }
        Ok(Self { source, table, content, places: Default::default() })
    }
}

/// An error comes with how many bytes ron had read.
fn read(source: &Source, forms: Forms) -> Result<(Table, Content), (ron::Error, usize)> {
    let text = source.text();
    // Ron counts a list and its element as a level each.
    let options = ron::Options::default().with_recursion_limit(2 * limits::NESTING + 2);
    let mut reader = ron::Deserializer::from_str_with_options(text, &options)
        .map_err(|error| (error.code, mistake::offset(source, error.span.end)))?;
    let whole = Any(Whole(forms)).deserialize(&mut reader);
    whole
        .and_then(|whole| reader.end().map(|()| whole))
        .map_err(|error| (error, text.len() - reader.remainder().len()))
}

struct Whole(Forms);

impl<'de> Shape<'de> for Whole {
    type Value = (Table, Content);
    const EXPECTED: &'static str = "a log such as `Tricks(rounds: […])` or `Well(moves: […])`";

    /// An enum's variant around a struct: `Tricks((rounds: …))`.
    fn list<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
        match (list.next_element_seed(Any(self))?, list.next_element::<IgnoredAny>()?) {
            (Some(only), None) => Ok(only),
            _ => Err(A::Error::custom("a file holds exactly one log")),
        }
    }

    fn fields<A: MapAccess<'de>>(self, mut fields: A) -> Result<Self::Value, A::Error> {
        let mut content = Content::default();
        let mut keys = Keys::new(FIELDS);
        while let Some(key) = keys.next(&mut fields)? {
            match key {
                "rounds" | "moves" if keys.has("rounds") && keys.has("moves") => {
                    return Err(A::Error::custom("a log has either `rounds` or `moves`, not both"));
                }
                "rounds" => fields.next_value_seed(Any(Rounds(&mut content, self.0)))?,
                "moves" => fields.next_value_seed(Any(Moves(&mut content, self.0)))?,
                "rules" => content.rules = fields.next_value_seed(Any(Optional(Text)))?,
                "given" => {
                    content.given = fields
                        .next_value_seed(Any(Optional(ByName(GivenValue { nested: false }))))?
                        .unwrap_or_default()
                }
                "hands" => content.hands = fields.next_value_seed(Any(Optional(ByName(Hand))))?,
                "expect" => {
                    content.expect =
                        fields.next_value_seed(Any(Optional(Expectations)))?.unwrap_or_default()
                }
                _ => drop(fields.next_value::<IgnoredAny>()?),
            }
        }
        match (keys.has("rounds"), keys.has("moves")) {
            (true, _) => Ok((Table::Tricks, content)),
            (_, true) => Ok((Table::Well, content)),
            _ => Err(A::Error::custom("this log has neither `rounds` nor `moves`")),
        }
    }
}

struct Rounds<'a>(&'a mut Content, Forms);

impl<'de> Shape<'de> for Rounds<'_> {
    type Value = ();
    const EXPECTED: &'static str = "a list of rounds";

    fn list<A: SeqAccess<'de>>(self, mut rounds: A) -> Result<(), A::Error> {
        let Content { pieces, round_ends, .. } = self.0;
        (*pieces, *round_ends) = (Words::with_capacity(limits::SET_SIZE), Vec::with_capacity(16));
        while rounds
            .next_element_seed(self.1.read(Form::List, Cards(pieces, LOG_ENTRIES, self.1)))?
            .is_some()
        {
            round_ends.push(pieces.len() as u32);
            within(round_ends.len(), LOG_ENTRIES)?;
        }
        Ok(())
    }
}

/// Appends cards, up to a limit.
struct Cards<'a>(&'a mut Words, usize, Forms);

impl<'de> Shape<'de> for Cards<'_> {
    type Value = ();
    const EXPECTED: &'static str = "a list of cards";

    fn text<E: Error>(self, text: &str) -> Result<(), E> {
        split_round(text).try_for_each(|card| {
            self.0.push(card);
            within(self.0.len(), self.1)
        })
    }

    fn list<A: SeqAccess<'de>>(self, mut cards: A) -> Result<(), A::Error> {
        while cards.next_element_seed(self.2.read(Form::Text, Word(self.0)))?.is_some() {
            within(self.0.len(), self.1)?;
        }
        Ok(())
    }
}

/// Appends a card, a figure or a player.
struct Word<'a>(&'a mut Words);

impl<'de> Shape<'de> for Word<'_> {
    type Value = ();
    const EXPECTED: &'static str = Text::EXPECTED;

    fn text<E: Error>(self, text: &str) -> Result<(), E> {
        self.0.push(text);
        Ok(())
    }

    fn number<E: Error>(self, number: i64) -> Result<(), E> {
        self.0.push_number(number);
        Ok(())
    }

    fn none<E: Error>(self) -> Result<(), E> {
        self.text("none")
    }

    /// A newtype: `Card("Y5")`.
    fn list<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        match (list.next_element_seed(Any(self))?, list.next_element::<IgnoredAny>()?) {
            (Some(()), None) => Ok(()),
            _ => Err(A::Error::custom("expected one name in quotes, but found a list")),
        }
    }
}

struct Moves<'a>(&'a mut Content, Forms);

impl<'de> Shape<'de> for Moves<'_> {
    type Value = ();
    const EXPECTED: &'static str = "a list of moves";

    fn list<A: SeqAccess<'de>>(self, mut moves: A) -> Result<(), A::Error> {
        while let Some(placement) =
            moves.next_element_seed(self.1.read(Form::Struct, Drop(&mut self.0.pieces, self.1)))?
        {
            self.0.placements.push(placement);
            within(self.0.placements.len(), LOG_ENTRIES)?;
        }
        Ok(())
    }
}

/// Appends the figure, and gives the position and the rotation.
struct Drop<'a>(&'a mut Words, Forms);

impl<'de> Shape<'de> for Drop<'_> {
    type Value = (i64, i64);
    const EXPECTED: &'static str = "a move such as `(figure: 1, position: 0, rotation: 0)`";

    fn list<A: SeqAccess<'de>>(self, mut parts: A) -> Result<(i64, i64), A::Error> {
        let wrong = || A::Error::custom("a move has three parts: figure, position and rotation");
        parts.next_element_seed(Any(Word(self.0)))?.ok_or_else(wrong)?;
        let position = parts.next_element_seed(Any(Number))?.ok_or_else(wrong)?;
        let rotation = parts.next_element_seed(Any(Number))?.ok_or_else(wrong)?;
        parts.next_element::<IgnoredAny>()?.map_or(Ok((position, rotation)), |_| Err(wrong()))
    }

    fn fields<A: MapAccess<'de>>(self, mut fields: A) -> Result<(i64, i64), A::Error> {
        let mut keys = Keys::new(&["figure", "position", "rotation"]);
        let (mut position, mut rotation) = (0, 0);
        while let Some(key) = keys.next(&mut fields)? {
            match key {
                "figure" => fields.next_value_seed(Any(Word(self.0)))?,
                "position" => {
                    position = fields.next_value_seed(self.1.read(Form::Number, Number))?
                }
                _ => rotation = fields.next_value_seed(self.1.read(Form::Number, Number))?,
            }
        }
        keys.require(3).map(|()| (position, rotation))
    }
}

struct ByName<S>(S);

impl<'de, S: Shape<'de> + Copy> Shape<'de> for ByName<S> {
    type Value = Vec<(String, S::Value)>;
    const EXPECTED: &'static str = "a map such as `{\"name\": …}`";

    fn fields<A: MapAccess<'de>>(self, mut fields: A) -> Result<Self::Value, A::Error> {
        let mut entries = Vec::new();
        while let Some(entry) = fields.next_entry_seed(Any(Text), Any(self.0))? {
            entries.push(entry);
            within(entries.len(), SMALL_LIST)?;
        }
        Ok(entries)
    }
}

#[derive(Clone, Copy)]
struct Hand;

impl<'de> Shape<'de> for Hand {
    type Value = Words;
    const EXPECTED: &'static str = Cards::EXPECTED;

    fn text<E: Error>(self, text: &str) -> Result<Words, E> {
        let mut cards = Words::default();
        Cards(&mut cards, SMALL_LIST, Forms::Any).text(text).map(|()| cards)
    }

    fn list<A: SeqAccess<'de>>(self, list: A) -> Result<Words, A::Error> {
        let mut cards = Words::default();
        Cards(&mut cards, SMALL_LIST, Forms::Any).list(list).map(|()| cards)
    }
}

#[derive(Clone, Copy)]
struct GivenValue {
    /// Whether it is already one player's value.
    nested: bool,
}

impl<'de> Shape<'de> for GivenValue {
    type Value = Given;
    const EXPECTED: &'static str = "a name in quotes, a number, a list or a map by player";

    fn text<E: Error>(self, text: &str) -> Result<Given, E> {
        Ok(Given::One(text.to_owned()))
    }

    fn number<E: Error>(self, number: i64) -> Result<Given, E> {
        Ok(Given::One(number.to_string()))
    }

    fn truth<E: Error>(self, truth: bool) -> Result<Given, E> {
        Ok(Given::One(truth.to_string()))
    }

    fn none<E: Error>(self) -> Result<Given, E> {
        self.text("none")
    }

    fn list<A: SeqAccess<'de>>(self, list: A) -> Result<Given, A::Error> {
        Hand.list(list).map(Given::Set)
    }

    fn fields<A: MapAccess<'de>>(self, fields: A) -> Result<Given, A::Error> {
        if self.nested {
            return Err(A::Error::custom("a player's given value cannot be a map"));
        }
        let by_player = ByName(Self { nested: true }).fields(fields)?;
        within(by_player.len(), limits::SET_SIZE).map(|()| Given::ByPlayer(by_player))
    }
}

struct Expectations;

impl<'de> Shape<'de> for Expectations {
    type Value = Expect;
    const EXPECTED: &'static str = "expectations such as `(violations: […])`";

    fn unit<E: Error>(self) -> Result<Expect, E> {
        Ok(Expect { is_unit: true, ..Expect::default() })
    }

    fn fields<A: MapAccess<'de>>(self, mut fields: A) -> Result<Expect, A::Error> {
        let mut expect = Expect::default();
        let mut keys = Keys::new(&["violations", "winners", "scores", "lines"]);
        while let Some(key) = keys.next(&mut fields)? {
            match key {
                "violations" => {
                    expect.violations =
                        fields.next_value_seed(Any(Optional(Violations)))?.unwrap_or_default()
                }
                "winners" => expect.winners = fields.next_value_seed(Any(Optional(Winners)))?,
                "scores" => {
                    expect.scores = fields.next_value_seed(Any(Optional(ByName(Number))))?
                }
                _ => expect.lines = fields.next_value_seed(Any(Optional(Number)))?,
            }
        }
        Ok(expect)
    }
}

struct Winners;

impl<'de> Shape<'de> for Winners {
    type Value = Words;
    const EXPECTED: &'static str = "a list of players";

    fn list<A: SeqAccess<'de>>(self, list: A) -> Result<Words, A::Error> {
        let mut winners = Words::default();
        Cards(&mut winners, LOG_ENTRIES, Forms::Any).list(list).map(|()| winners)
    }
}

struct Violations;

impl<'de> Shape<'de> for Violations {
    type Value = Vec<Expected>;
    const EXPECTED: &'static str = "a list of violations";

    fn list<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
        let mut violations = Vec::new();
        while let Some(violation) = list.next_element_seed(Any(Violation))? {
            violations.push(violation);
            within(violations.len(), LOG_ENTRIES)?;
        }
        Ok(violations)
    }
}

struct Violation;

impl<'de> Shape<'de> for Violation {
    type Value = Expected;
    const EXPECTED: &'static str = "a violation such as `(rule: \"name\", move: 1)`";

    fn fields<A: MapAccess<'de>>(self, mut fields: A) -> Result<Expected, A::Error> {
        let mut expected = Expected::default();
        let mut keys = Keys::new(&["rule", "move", "round", "player"]);
        while let Some(key) = keys.next(&mut fields)? {
            match key {
                "rule" => expected.rule = fields.next_value_seed(Any(Text))?.into(),
                "move" => expected.number = fields.next_value_seed(Any(Optional(Ordinal)))?,
                "round" => expected.round = fields.next_value_seed(Any(Optional(Ordinal)))?,
                _ => expected.player = fields.next_value_seed(Any(Optional(Text)))?.map(Into::into),
            }
        }
        keys.require(1).map(|()| expected)
    }
}

struct Ordinal;

impl Shape<'_> for Ordinal {
    type Value = u32;
    const EXPECTED: &'static str = Number::EXPECTED;

    fn number<E: Error>(self, number: i64) -> Result<u32, E> {
        let ordinal = u32::try_from(number).ok().filter(|&number| number > 0);
        ordinal.ok_or_else(|| {
            E::custom(format!("there is no move or round {number}; they count from 1"))
        })
    }
}
