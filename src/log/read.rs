//! Reads a log as a whole.

use serde::de::{DeserializeSeed, Error, IgnoredAny, MapAccess, SeqAccess};

use super::accepts::{Accepts, Any, Forms, Keys, Optional, Text};
use super::fields::{ByName, Expectations, GivenValue, Hand};
use super::moves::{Moves, Rounds};
use super::{Content, Record, mistake};
use crate::diagnostic::Diagnostic;
use crate::limits;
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

impl<'de> Accepts<'de> for Whole {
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
