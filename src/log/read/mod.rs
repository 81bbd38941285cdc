//! Reads the fields of a log in RON or JSON.

mod deal;
mod expect;
mod moves;

use std::sync::Arc;

use super::form::Core;
use super::value::{LogValue, Parsed, Stop, Term, Unread, read_whole};
use super::words::split_round;
use super::{
    Content, FIELDS, FirstOfKind, LogFormat, MATCH, Place, Places, Record, Words, Writing, mistake,
    usual,
};
use crate::diagnostic::{Code, Diagnostic};
use crate::limits::{self, SMALL_LIST};
use crate::model::Table;
use crate::source::{Source, Span};
use crate::wording::{Help, quoted, suggestion};

const MATCH_FIELDS: &[&str] = &["rules", "players", "deals", "expect", "meta"];
const DEAL_FIELDS: &[&str] = &["given", "hands", "piles", "calls", "rounds", "expect", "meta"];
const A_MAP: &str = "a map such as `{\"name\": …}`";
const A_NAME: &str = "a name in quotes";
const CARDS: &str = "a list of cards";

impl Record {
    /// Reads a text that is one log in RON.
    pub fn parse(source: Source) -> Result<Self, Diagnostic> {
        let whole = Span::new(0, source.text().len());
        Self::parse_part(&source, whole, LogFormat::Ron)
    }

    pub(super) fn parse_part(
        source: &Source,
        extent: Span,
        format: LogFormat,
    ) -> Result<Self, Diagnostic> {
        mistake::refuse_a_long_list(source, extent)?;
        let read = |pace| LogReading::new(source, format, pace).whole(extent);
        let reading = read(Pace::Hasty).or_else(|_| read(Pace::Careful));
        let reading = reading.map_err(|unread| mistake::explain(unread, source, extent, format))?;
        Ok(reading.into_record(extent))
    }
}

/// Few logs need their places, so those are found by reading it again.
pub fn places(source: &Source, extent: Span, format: LogFormat) -> Places {
    let mut reading = LogReading::new(source, format, Pace::Careful);
    reading.places = Some(Places::default());
    reading.whole(extent).ok().and_then(|reading| reading.places).unwrap_or_default()
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Pace {
    /// A list that begins in its usual form is taken to go on so.
    Hasty,
    Careful,
}

struct LogReading<'s> {
    source: &'s Source,
    format: LogFormat,
    pace: Pace,
    table: Table,
    content: Content,
    deals: Vec<Arc<Record>>,
    places: Option<Places>,
}

/// The fields of a struct, and which of them it has had.
struct Fields {
    names: &'static [&'static str],
    seen: u32,
}

impl Fields {
    fn of(names: &'static [&'static str]) -> Self {
        Self { names, seen: 0 }
    }

    fn has(&self, name: &str) -> bool {
        let place = self.names.iter().position(|known| *known == name);
        place.is_some_and(|place| self.seen >> place & 1 == 1)
    }
}

impl<'s> LogReading<'s> {
    fn new(source: &'s Source, format: LogFormat, pace: Pace) -> Self {
        let (content, deals) = (Content::default(), Vec::new());
        Self { source, format, pace, table: Table::Tricks, content, deals, places: None }
    }

    fn whole(mut self, extent: Span) -> Result<Self, Unread> {
        let is_json = self.format == LogFormat::Json;
        read_whole(self.source, extent, is_json, |log| self.log(log, FIELDS).map(drop))?;
        Ok(self)
    }

    fn is_usual(&self, list: &LogValue, beginnings: &[&str]) -> bool {
        self.pace == Pace::Hasty && list.begins(beginnings)
    }

    fn into_record(self, extent: Span) -> Record {
        let writing = Writing::Log(extent, self.format);
        Record {
            deals: self.deals,
            ..Record::new(self.source.clone(), self.table, self.content, writing)
        }
    }

    #[inline]
    fn note(&mut self, place: Place, span: Span) {
        if let Some(places) = &mut self.places {
            places.set(place, span);
        }
    }

    #[cold]
    fn refuse<T>(
        &self,
        span: Span,
        message: impl Into<String>,
        help: impl Into<Help>,
    ) -> Parsed<T> {
        let mistake = Diagnostic::new(Code::BadLog, message).at(self.source.site(span));
        Err(Stop::Mistake(mistake.with_help(help)))
    }

    /// Refuses a list that has grown past its limit.
    #[inline]
    fn within(&self, count: usize, limit: usize, span: Span) -> Parsed {
        if count > limit {
            return Err(Stop::Mistake(mistake::too_many(limit, self.source.site(span))));
        }
        Ok(())
    }

    /// Reads a struct whose fields are known. One that is none counts as left out.
    fn known_fields<'a>(
        &mut self,
        value: LogValue<'_, 'a>,
        wanted: &str,
        fields: &mut Fields,
        mut read: impl FnMut(&mut Self, Term, LogValue<'_, 'a>) -> Parsed,
    ) -> Parsed<Span> {
        value.fields(wanted, |key, value| {
            let name = &*key.text;
            let Some(place) = fields.names.iter().position(|known| *known == name) else {
                // It tells an editor where `log.schema.json` is.
                if name == "$schema" && fields.names == FIELDS {
                    return value.skip();
                }
                let help = suggestion(name, fields.names.iter().copied());
                return self.refuse(key.span, format!("unknown field {}", quoted(name)), help);
            };
            if fields.seen >> place & 1 == 1 {
                let message = format!("the field `{name}` is given twice");
                return self.refuse(key.span, message, "keep one of them");
            }
            if value.is_nothing() {
                return value.skip();
            }
            fields.seen |= 1 << place;
            read(self, key, value)
        })
    }

    #[cold]
    fn refuse_missing<T>(&self, name: &str, whole: Span) -> Parsed<T> {
        self.refuse(
            last_byte(whole),
            format!("the field `{name}` is missing"),
            format!("add `{name}: …`"),
        )
    }

    /// Reads a log, or with fewer fields one deal of a match.
    fn log(&mut self, log: LogValue, names: &'static [&'static str]) -> Parsed<Span> {
        let (start, mut fields) = (log.start, Fields::of(names));
        self.note(Place::Whole, start);
        let wanted = "a log such as `Tricks(rounds: […])` or `Well(moves: […])`";
        let whole = self.known_fields(log, wanted, &mut fields, Self::field)?;

        let shape = mistake::shape(self.format);
        let (list, proper_name) = if fields.has("deals") {
            let is_stray = |name: &&&str| fields.has(name) && !MATCH_FIELDS.contains(name);
            if let Some(stray) = FIELDS.iter().find(is_stray) {
                let message = format!("a match has no `{stray}` outside its deals");
                return self.refuse(
                    last_byte(whole),
                    message,
                    mistake::shape_of_a_match(self.format),
                );
            }
            ("deals", MATCH)
        } else if fields.has("moves") {
            if fields.has("rounds") {
                return self.refuse(start, "a log has either `rounds` or `moves`, not both", shape);
            }
            self.table = Table::Well;
            ("moves", self.table.log_name())
        } else if fields.has("rounds") || fields.has("calls") {
            ("rounds", self.table.log_name())
        } else if names == DEAL_FIELDS {
            return self.refuse_missing("rounds", whole);
        } else {
            return self.refuse(
                last_byte(whole),
                "this log has neither `rounds` nor `moves`",
                shape,
            );
        };

        // A tool's own struct name is welcome, but not the other table's name or a slip for one.
        let name = start.text(self.source.text());
        if !name.ends_with(self.table.log_name()) && mistake::names_a_table(name) {
            let message = format!("a log with `{list}` is not called {}", quoted(name));
            return self.refuse(start, message, Help::did_you_mean(name, proper_name));
        }
        Ok(whole)
    }

    fn field(&mut self, key: Term, value: LogValue) -> Parsed {
        // A unit struct has no fields, if its name says that it stands for this one.
        let is_empty =
            value.form.core == Core::Bare && value.form.first.to_lowercase().contains(&*key.text);
        match &*key.text {
            "given" | "hands" | "piles" | "expect" if is_empty => value.skip()?,
            "rules" => {
                let name = value.text(A_NAME)?;
                self.note(Place::Rules, name.span);
                self.content.rules = Some(name.text.into_owned());
            }
            "players" => {
                let (count, span) = value.number()?;
                self.note(Place::Players, span);
                self.content.players = Some(count);
            }
            "given" => {
                self.note(Place::Given, key.span);
                self.givens(value)?;
            }
            "hands" => {
                self.note(Place::Hands, key.span);
                self.content.hands =
                    self.cards_by_name(value, Place::HandOwner, Place::HandCard)?;
            }
            "piles" => {
                self.note(Place::Piles, key.span);
                self.content.piles = self.cards_by_name(value, Place::PileName, Place::PileCard)?;
            }
            "stack" => {
                self.note(Place::Stack, key.span);
                let rows = &mut FirstOfKind::default();
                self.content.stack =
                    Some(self.words(value, CARDS, SMALL_LIST, rows, Place::StackRow)?.0);
            }
            "calls" => {
                self.calls(value)?;
                self.content.has_brackets |=
                    self.content.calls.iter().any(|call| call.ends_with(')'));
            }
            "expect" => self.expectations(value)?,
            "rounds" | "moves" | "deals" => {
                self.note(Place::ListStart, value.opening());
                let list = match &*key.text {
                    "rounds" => self.rounds(value)?,
                    "moves" => self.drops(value)?,
                    _ => self.deals(value)?,
                };
                self.note(Place::ListEnd, last_byte(list));
            }
            _ => value.skip()?,
        }
        Ok(())
    }

    fn deals(&mut self, list: LogValue) -> Parsed<Span> {
        let (bracket, mut first) = (list.opening(), FirstOfKind::default());
        let list = list.groups("a list of deals", |deal| {
            let mut reading = Self::new(self.source, self.format, self.pace);
            let extent = reading.log(deal.like(&mut first)?, DEAL_FIELDS)?;
            self.deals.push(reading.into_record(extent).into());
            self.within(self.deals.len(), limits::DEALS, extent)
        })?;
        if self.deals.is_empty() {
            return self.refuse(
                bracket,
                "this match has no deal",
                mistake::shape_of_a_match(self.format),
            );
        }
        Ok(list)
    }

    /// Reads a list of names, or one string that has them all.
    fn words(
        &mut self,
        value: LogValue,
        wanted: &str,
        limit: usize,
        first: &mut FirstOfKind<Span>,
        place: impl Fn(usize) -> Place,
    ) -> Parsed<(Words, Span)> {
        let mut words = Words::with_capacity(16);
        if self.is_usual(&value, &["[", "\""]) {
            let span = value.like(first)?.in_haste(1, |ron| usual::words(ron, &mut words))?;
            return self.within(words.len(), limit, span).map(|()| (words, span));
        }
        if is_one_string(&value) {
            let all = value.phrase(wanted)?;
            for word in split_round(&all.text).take(limit + 1) {
                self.note(place(words.len()), all.span_of(word));
                words.push(word);
            }
            return self.within(words.len(), limit, all.span).map(|()| (words, all.span));
        }
        let span = value.words(wanted, |item| {
            let word = item.like(first)?.word()?;
            self.note(place(words.len()), word.span);
            words.push(&word.text);
            self.within(words.len(), limit, word.span)
        })?;
        Ok((words, span))
    }
}

/// Whether a list is written as one string, or as a bare name. A name in wrappers is a tuple of one.
fn is_one_string(value: &LogValue) -> bool {
    let is_wrapped_name = value.form.wrappers > 0 && value.form.is_one_word();
    matches!(value.form.core, Core::Quoted | Core::Bare) && !is_wrapped_name
}

/// A closing bracket.
fn last_byte(span: Span) -> Span {
    Span::new(span.end() - 1, span.end())
}
