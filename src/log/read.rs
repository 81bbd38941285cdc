//! Reads a log as a whole.

use serde::de::{DeserializeSeed, Error, IgnoredAny, MapAccess, SeqAccess};

use super::accepts::{
    Accepts, Any, FieldNames, Forms, Optional, OrEmpty, QuotedName, UsualForm, too_many, within,
};
use super::fields::{ByName, CallList, Expectations, GivenEntry, Hand};
use super::moves::{Moves, RoundList};
use super::plain::Plain;
use super::{Content, FIELDS, Record, Writing, json, mistake, scan};
use super::{DEAL_FIELDS, deals};
use crate::diagnostic::Diagnostic;
use crate::limits;
use crate::model::Table;
use crate::source::{Source, Span};

impl Record {
    /// Reads a text that is one log.
    pub fn parse(source: Source) -> Result<Self, Diagnostic> {
        let whole = Span::new(0, source.text().len());
        Self::parse_part(source, whole, Forms::Usual)
    }

    /// `expected` says whether it is JSON, or RON that is tried in its usual form first.
    pub(super) fn parse_part(
        source: Source,
        extent: Span,
        expected: Forms,
    ) -> Result<Self, Diagnostic> {
        let text = extent.text(source.text());
        // The messages scan their text from its start, so they are given only this log.
        let on_its_own =
            |explain: &dyn Fn(&Source) -> Diagnostic| match text.len() == source.text().len() {
                true => explain(&source),
                false => {
                    explain(&source.with_text(text.to_owned())).moved_into(&source, extent.start())
                }
            };
        if let Some(comma) = scan::overflow(text, limits::LOG_ENTRIES) {
            let error = ron::Error::Message(too_many(limits::LOG_ENTRIES));
            return Err(on_its_own(&|own| {
                mistake::explain(own, &error, Span::of(comma, text).end())
            }));
        }
        let is_json = expected == Forms::Json;
        let first_try =
            if is_json { read(&json::as_ron(text), expected) } else { read(text, expected) };
        let (forms, read) = match first_try {
            Err((error, _)) if !is_json && !mistake::is_limit(&error) => {
                let plain = Plain::new(text);
                let read = read(&plain.text, Forms::Any);
                (Forms::Any, read.map_err(|(error, reached)| (error, plain.offset(reached))))
            }
            first_try => (expected, first_try),
        };
        let ReadLog { table, content, deals } = read.map_err(|(error, reached)| {
            let explain = if is_json { mistake::explain_json } else { mistake::explain };
            on_its_own(&|own| explain(own, &error, reached))
        })?;
        mistake::check_outer_name(&source, text, table, !deals.is_empty())?;
        let deals = deals::records(deals, &source, extent, forms);
        Ok(Self { deals, ..Self::new(source, table, content, Writing::Ron(extent, forms)) })
    }
}

/// An error comes with how many bytes ron had read.
fn read(text: &str, forms: Forms) -> Result<ReadLog, (ron::Error, usize)> {
    // Ron counts a list and its element as a level each.
    let options = ron::Options::default().with_recursion_limit(2 * limits::NESTING + 2);
    let mut reader = ron::Deserializer::from_str_with_options(text, &options)
        .map_err(|error| (error.code, mistake::offset(text, error.span.end)))?;
    let whole = Any(Whole { forms, names: FIELDS }).deserialize(&mut reader);
    whole
        .and_then(|whole| reader.end().map(|()| whole))
        .map_err(|error| (error, text.len() - reader.remainder().len()))
}

struct ReadLog {
    table: Table,
    content: Content,
    /// A match has at least one.
    deals: Vec<Content>,
}

/// A log, or with fewer fields one deal of a match.
#[derive(Clone, Copy)]
struct Whole {
    forms: Forms,
    names: &'static [&'static str],
}

impl<'de> Accepts<'de> for Whole {
    type Value = ReadLog;
    const EXPECTED: &'static str = "a log such as `Tricks(rounds: […])` or `Well(moves: […])`";

    /// An enum's variant around a struct: `Tricks((rounds: …))`.
    fn list<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
        match (list.next_element_seed(Any(self))?, list.next_element::<IgnoredAny>()?) {
            (Some(only), None) => Ok(only),
            _ => Err(A::Error::custom("expected one log, but found a list")),
        }
    }

    fn fields<A: MapAccess<'de>>(self, mut fields: A) -> Result<Self::Value, A::Error> {
        let (mut content, mut deals, forms) = (Content::default(), Vec::new(), self.forms);
        let mut keys = FieldNames::new(self.names);
        while let Some(key) = keys.next(&mut fields)? {
            match key {
                "rounds" | "moves" if keys.has("rounds") && keys.has("moves") => {
                    return Err(A::Error::custom("a log has either `rounds` or `moves`, not both"));
                }
                "rounds" => {
                    fields.next_value_seed(
                        forms.read(UsualForm::List, RoundList(&mut content, forms)),
                    )?;
                }
                "moves" => {
                    fields
                        .next_value_seed(forms.read(UsualForm::List, Moves(&mut content, forms)))?;
                }
                "deals" => {
                    deals = fields.next_value_seed(forms.read(UsualForm::List, DealList(forms)))?;
                }
                "rules" => content.rules = fields.next_value_seed(Any(Optional(QuotedName)))?,
                "given" => {
                    let given = ByName(GivenEntry { depth: 0 });
                    content.given = fields.next_value_seed(Any(OrEmpty(given, forms)))?;
                }
                "hands" => {
                    content.hands =
                        fields.next_value_seed(Any(OrEmpty(ByName(Hand(forms)), forms)))?;
                }
                "piles" => {
                    content.piles =
                        fields.next_value_seed(Any(OrEmpty(ByName(Hand(forms)), forms)))?;
                }
                "calls" => {
                    content.calls =
                        fields.next_value_seed(forms.read(UsualForm::List, CallList(forms)))?;
                }
                "stack" => content.stack = fields.next_value_seed(Any(Optional(Hand(forms))))?,
                "expect" => {
                    content.expect = fields.next_value_seed(Any(OrEmpty(Expectations, forms)))?;
                }
                _ => drop(fields.next_value::<IgnoredAny>()?),
            }
        }
        let table = if keys.has("deals") {
            let is_stray = |name: &&&str| keys.has(name) && !MATCH_FIELDS.contains(name);
            if let Some(stray) = FIELDS.iter().find(is_stray) {
                return Err(A::Error::custom(format!(
                    "{} `{stray}` outside its deals",
                    mistake::STRAY_IN_A_MATCH
                )));
            }
            Table::Tricks
        } else if keys.has("moves") {
            Table::Well
        } else if keys.has("rounds") || keys.has("calls") {
            Table::Tricks
        } else if self.names == DEAL_FIELDS {
            return Err(A::Error::missing_field("rounds"));
        } else {
            return Err(A::Error::custom("this log has neither `rounds` nor `moves`"));
        };
        Ok(ReadLog { table, content, deals })
    }
}

const MATCH_FIELDS: [&str; 4] = ["rules", "deals", "expect", "meta"];

struct DealList(Forms);

impl<'de> Accepts<'de> for DealList {
    type Value = Vec<Content>;
    const EXPECTED: &'static str = "a list of deals";

    fn list<A: SeqAccess<'de>>(self, mut list: A) -> Result<Vec<Content>, A::Error> {
        let mut deals = Vec::new();
        while let Some(deal) =
            list.next_element_seed(Any(Whole { forms: self.0, names: DEAL_FIELDS }))?
        {
            deals.push(deal.content);
            within(deals.len(), limits::DEALS)?;
        }
        if deals.is_empty() { Err(A::Error::custom(mistake::EMPTY_MATCH)) } else { Ok(deals) }
    }
}
