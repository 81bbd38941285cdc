//! The forms that `given`, `hands` and `expect` may take.

use serde::de::{Error, MapAccess, SeqAccess};

use super::accepts::{Accepts, Any, FieldNames, Forms, Number, Optional, QuotedName, within};
use super::moves::Cards;
use super::words::split_calls;
use super::{Expect, Expected, Words, WrittenValue};
use crate::limits::{KINDS_OF_A_FACT, LOG_ENTRIES, SMALL_LIST};

pub struct ByName<S>(pub S);

impl<'de, S: Accepts<'de> + Copy> Accepts<'de> for ByName<S> {
    type Value = Vec<(String, S::Value)>;
    const EXPECTED: &'static str = "a map such as `{\"name\": …}`";

    fn fields<A: MapAccess<'de>>(self, mut fields: A) -> Result<Self::Value, A::Error> {
        let mut entries = Vec::new();
        while let Some(entry) = fields.next_entry_seed(Any(QuotedName), Any(self.0))? {
            entries.push(entry);
            within(entries.len(), SMALL_LIST)?;
        }
        Ok(entries)
    }
}

#[derive(Clone, Copy)]
pub struct Hand(pub Forms);

impl<'de> Accepts<'de> for Hand {
    type Value = Words;
    const EXPECTED: &'static str = Cards::EXPECTED;

    fn text<E: Error>(self, text: &str) -> Result<Words, E> {
        let mut cards = Words::default();
        Cards(&mut cards, SMALL_LIST, Forms::Any).text(text).map(|()| cards)
    }

    fn list<A: SeqAccess<'de>>(self, list: A) -> Result<Words, A::Error> {
        let mut cards = Words::default();
        Cards(&mut cards, SMALL_LIST, self.0).list(list)?;
        // It may be a newtype around a whole hand, which shows once the log is made plain.
        if self.0 == Forms::Usual && cards.len() == 1 {
            return Err(A::Error::custom("a hand of one is unusual"));
        }
        Ok(cards)
    }
}

#[derive(Clone, Copy)]
pub struct GivenEntry {
    /// How many maps it is inside. A given is kept per two kinds at most.
    pub depth: usize,
}

impl<'de> Accepts<'de> for GivenEntry {
    type Value = WrittenValue;
    const EXPECTED: &'static str = "a name in quotes, a number, a list or a map";

    fn text<E: Error>(self, text: &str) -> Result<WrittenValue, E> {
        Ok(WrittenValue::One(text.to_owned()))
    }

    fn number<E: Error>(self, number: i64) -> Result<WrittenValue, E> {
        Ok(WrittenValue::One(number.to_string()))
    }

    fn truth<E: Error>(self, truth: bool) -> Result<WrittenValue, E> {
        Ok(WrittenValue::One(truth.to_string()))
    }

    fn none<E: Error>(self) -> Result<WrittenValue, E> {
        self.text("none")
    }

    fn list<A: SeqAccess<'de>>(self, list: A) -> Result<WrittenValue, A::Error> {
        Hand(Forms::Any).list(list).map(WrittenValue::Set)
    }

    fn fields<A: MapAccess<'de>>(self, fields: A) -> Result<WrittenValue, A::Error> {
        if self.depth == KINDS_OF_A_FACT {
            return Err(A::Error::custom("a given's value cannot be a map at this depth"));
        }
        ByName(Self { depth: self.depth + 1 }).fields(fields).map(WrittenValue::Map)
    }
}

pub struct Expectations;

impl<'de> Accepts<'de> for Expectations {
    type Value = Expect;
    const EXPECTED: &'static str = "expectations such as `(violations: […])`";

    fn fields<A: MapAccess<'de>>(self, mut fields: A) -> Result<Expect, A::Error> {
        let mut expect = Expect::default();
        let mut keys = FieldNames::new(&["violations", "winners", "scores", "score", "lines"]);
        while let Some(key) = keys.next(&mut fields)? {
            match key {
                "violations" => {
                    expect.violations =
                        fields.next_value_seed(Any(Optional(ExpectedList)))?.unwrap_or_default();
                }
                "winners" => expect.winners = fields.next_value_seed(Any(Optional(Winners)))?,
                "scores" => {
                    expect.scores = fields.next_value_seed(Any(Optional(ByName(Number))))?;
                }
                "score" => expect.score = fields.next_value_seed(Any(Optional(Number)))?,
                _ => expect.lines = fields.next_value_seed(Any(Optional(Number)))?,
            }
        }
        Ok(expect)
    }
}

/// A list, or one string with commas.
pub struct CallList(pub Forms);

impl<'de> Accepts<'de> for CallList {
    type Value = Words;
    const EXPECTED: &'static str = "a list of calls";

    fn text<E: Error>(self, text: &str) -> Result<Words, E> {
        let calls: Words = split_calls(text).take(LOG_ENTRIES + 1).collect();
        within(calls.len(), LOG_ENTRIES).map(|()| calls)
    }

    fn none<E: Error>(self) -> Result<Words, E> {
        Ok(Words::default())
    }

    fn list<A: SeqAccess<'de>>(self, list: A) -> Result<Words, A::Error> {
        let mut calls = Words::with_capacity(16);
        Cards(&mut calls, LOG_ENTRIES, self.0).list(list).map(|()| calls)
    }
}

struct Winners;

impl<'de> Accepts<'de> for Winners {
    type Value = Words;
    const EXPECTED: &'static str = "a list of players";

    fn text<E: Error>(self, text: &str) -> Result<Words, E> {
        Ok(Words::from_iter([text]))
    }

    fn list<A: SeqAccess<'de>>(self, list: A) -> Result<Words, A::Error> {
        let mut winners = Words::default();
        Cards(&mut winners, LOG_ENTRIES, Forms::Any).list(list).map(|()| winners)
    }
}

struct ExpectedList;

impl<'de> Accepts<'de> for ExpectedList {
    type Value = Vec<Expected>;
    const EXPECTED: &'static str = "a list of violations";

    fn list<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
        let mut violations = Vec::new();
        while let Some(violation) = list.next_element_seed(Any(ExpectedEntry))? {
            violations.push(violation);
            within(violations.len(), LOG_ENTRIES)?;
        }
        Ok(violations)
    }
}

struct ExpectedEntry;

impl<'de> Accepts<'de> for ExpectedEntry {
    type Value = Expected;
    const EXPECTED: &'static str = "a violation such as `(rule: \"name\", move: 1)`";

    fn fields<A: MapAccess<'de>>(self, mut fields: A) -> Result<Expected, A::Error> {
        let mut expected = Expected::default();
        let mut keys = FieldNames::new(&["rule", "move", "call", "round", "deal", "player"]);
        while let Some(key) = keys.next(&mut fields)? {
            match key {
                "rule" => expected.rule = fields.next_value_seed(Any(QuotedName))?.into(),
                "move" => expected.number = fields.next_value_seed(Any(Optional(Ordinal)))?,
                "call" => expected.call = fields.next_value_seed(Any(Optional(Ordinal)))?,
                "deal" => expected.deal = fields.next_value_seed(Any(Optional(Ordinal)))?,
                "round" => expected.round = fields.next_value_seed(Any(Optional(Ordinal)))?,
                _ => {
                    expected.player =
                        fields.next_value_seed(Any(Optional(QuotedName)))?.map(Into::into);
                }
            }
        }
        keys.require(1).map(|()| expected)
    }
}

struct Ordinal;

impl Accepts<'_> for Ordinal {
    type Value = u32;
    const EXPECTED: &'static str = Number::EXPECTED;

    fn number<E: Error>(self, number: i64) -> Result<u32, E> {
        let ordinal = u32::try_from(number).ok().filter(|&number| number > 0);
        ordinal.ok_or_else(|| E::custom(format!("this counts from 1, so it cannot be {number}")))
    }
}
