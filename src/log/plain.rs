//! Rewrites what `#[derive(Serialize)]` makes of a program's own types into plain RON.
//!
//! Ron can read a value of unknown type, but then drops the name of an enum's variant, and takes
//! a newtype for a list. So a bare name is put in quotes, and a newtype's wrapper is blanked out.

use std::borrow::Cow;

use super::accepts::Forms;
use super::scan::{self, ScannedItem};
use crate::limits;
use crate::source::Span;

/// The fields whose value is a list, even if it is a tuple of one.
const LISTS: [&str; 6] = ["deals", "rounds", "moves", "calls", "violations", "winners"];
/// The fields that a unit struct can leave empty, if it is named after them.
const MAY_BE_EMPTY: [&str; 4] = ["given", "hands", "piles", "expect"];
const RON_WORDS: [&str; 5] = ["true", "false", "None", "inf", "NaN"];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Replacement {
    Quote,
    /// Spaces in its place. A `Some` is no part of the value inside it, and other wrappers are.
    Blank {
        is_wrapper: bool,
    },
    /// `()` in its place.
    Empty,
}

pub struct Plain<'a> {
    pub text: Cow<'a, str>,
    /// Where `text` has a quote that the original has not.
    quotes: Vec<u32>,
    /// The two halves of each blanked wrapper, in the original.
    wrappers: Vec<Span>,
}

impl<'a> Plain<'a> {
    /// The text as it was given to ron.
    pub fn as_read(text: &'a str, forms: Forms) -> Self {
        if forms == Forms::Any { Self::new(text) } else { Self::unchanged(text) }
    }

    fn unchanged(text: &'a str) -> Self {
        Self { text: text.into(), quotes: Vec::new(), wrappers: Vec::new() }
    }

    pub fn new(original: &'a str) -> Self {
        let mut edits = Rewriter { text: original, open: Vec::new(), edits: Vec::new() }.run();
        let mut plain = Self::unchanged(original);
        if edits.is_empty() {
            return plain;
        }
        edits.sort_unstable_by_key(|(span, _)| *span);
        let (mut text, mut done) = (String::with_capacity(original.len()), 0);
        for (span, edit) in edits {
            text += &original[done..span.start()];
            let part = span.text(original);
            let mut blank =
                |kept: &str, width: usize| text.extend([kept, &" ".repeat(width - kept.len())]);
            match edit {
                Replacement::Blank { .. } => blank("", part.len()),
                Replacement::Empty => blank("()", part.len()),
                Replacement::Quote => {
                    let (raw, part) =
                        part.strip_prefix("r#").map_or(("", part), |name| ("  ", name));
                    text += raw;
                    plain
                        .quotes
                        .extend([text.len(), text.len() + part.len() + 1].map(|at| at as u32));
                    text.extend(["\"", &part.replace("r#", "  ").replace(['"', '\\'], " "), "\""]);
                }
            }
            plain
                .wrappers
                .extend((edit == Replacement::Blank { is_wrapper: true }).then_some(span));
            done = span.end();
        }
        plain.text = (text + &original[done..]).into();
        plain
    }

    /// The place in the original for a place in `text`.
    pub fn offset(&self, at: usize) -> usize {
        at - self.quotes.partition_point(|&quote| (quote as usize) < at)
    }

    /// A value in the original, with any wrappers that stand right around it.
    pub fn span(&self, span: Span) -> Span {
        let mut span = Span::new(self.offset(span.start()), self.offset(span.end()));
        let wrappers = &self.wrappers;
        while let Ok(before) = wrappers.binary_search_by_key(&span.start(), |half| half.end())
            && let Ok(after) = wrappers.binary_search_by_key(&span.end(), |half| half.start())
        {
            span = wrappers[before].to(wrappers[after]);
        }
        span
    }
}

/// A bracket that is still open.
struct Bracketed<'a> {
    /// The name before it, if any, and the bracket.
    head: Span,
    name: Option<&'a str>,
    bracket: &'a str,
    /// The field that it is the value of.
    field: Option<&'a str>,
    /// The key of its latest entry, if its entries have keys.
    key: Option<&'a str>,
    entries: usize,
    /// How many edits there were before it.
    edits: usize,
    first: Option<PlainValue>,
    /// A comma after its last entry.
    comma: Option<Span>,
}

/// What a value comes to, without its wrappers.
#[derive(Clone, Copy, PartialEq, Eq)]
enum PlainValue {
    Word,
    /// A list in square brackets that starts with a word.
    Words,
    EmptyList,
    OtherList,
    Other,
}

struct Rewriter<'a> {
    text: &'a str,
    open: Vec<Bracketed<'a>>,
    edits: Vec<(Span, Replacement)>,
}

impl<'a> Rewriter<'a> {
    fn run(mut self) -> Vec<(Span, Replacement)> {
        let (mut tokens, mut name) = (scan::body(self.text).peekable(), None);
        while let Some(token) = tokens.next() {
            let next = tokens.peek().copied().unwrap_or_default();
            match token {
                // Ron itself refuses what lies deeper.
                _ if self.open.len() > 2 * limits::NESTING => break,
                _ if scan::opens(token) => self.begin(name.take(), token),
                _ if scan::closes(token) => self.end(token),
                ":" => {}
                "," => self.comma(token),
                _ if next == "(" && is_name(token) => name = Some(token),
                _ => self.word(token, next),
            }
        }
        self.blank_odd_spaces();
        self.edits
    }

    fn span(&self, token: &str) -> Span {
        Span::of(token, self.text)
    }

    /// The field of the log that the next value is in. Nothing is edited outside one, or in `meta`.
    fn log_field(&self) -> Option<&'a str> {
        let mut keys = self.open.iter().filter_map(|group| group.key);
        let field = match keys.next()? {
            // A deal has the fields of a log.
            "deals" => keys.next().unwrap_or("deals"),
            field => field,
        };
        (field != "meta").then_some(field)
    }

    /// The field that the next value is the whole of.
    fn field(&self) -> Option<&'a str> {
        let group = self.open.last()?;
        group.key.or(group.field.filter(|_| group.name == Some("Some")))
    }

    fn begin(&mut self, name: Option<&'a str>, bracket: &'a str) {
        let head = self.span(name.unwrap_or(bracket)).to(self.span(bracket));
        let field = self.field();
        self.open.push(Bracketed {
            head,
            name,
            bracket,
            field,
            key: None,
            entries: 0,
            edits: self.edits.len(),
            first: None,
            comma: None,
        });
    }

    fn end(&mut self, bracket: &str) {
        let Some(group) = self.open.pop() else { return };
        let is_call = self.is_call(&group);
        let value = match (group.bracket, group.first) {
            // A variant's name is part of a call, so it is all kept as text: `"Bid(3)"`.
            ("(", _) if is_call => {
                self.edits.truncate(group.edits);
                self.edits.push((group.head.to(self.span(bracket)), Replacement::Quote));
                PlainValue::Word
            }
            ("(", Some(inner)) if self.log_field().is_some() && is_newtype(&group, inner) => {
                let edit = Replacement::Blank { is_wrapper: group.name != Some("Some") };
                let tail = group.comma.unwrap_or(self.span(bracket)).to(self.span(bracket));
                self.edits.extend([(group.head, edit), (tail, edit)]);
                inner
            }
            ("[", None) => PlainValue::EmptyList,
            ("[", Some(PlainValue::Word)) => PlainValue::Words,
            ("[", _) => PlainValue::OtherList,
            _ => PlainValue::Other,
        };
        self.add(value);
    }

    /// Whether a group that has just been closed is a call.
    fn is_call(&self, group: &Bracketed) -> bool {
        let Some(parent) = self.open.last() else { return false };
        match self.log_field() {
            Some("calls") => parent.bracket == "[",
            // One with a single unnamed value may be a card in a wrapper, and only the rules can tell.
            Some("rounds") => {
                let in_rounds = self.open.iter().rev().take_while(|own| own.key != Some("rounds"));
                let is_in_a_round = in_rounds.filter(|own| own.bracket == "[").count() >= 2;
                let is_named = group.name.or(parent.name).is_some();
                is_in_a_round && is_named && (group.key.is_some() || group.entries > 1)
            }
            _ => false,
        }
    }

    fn comma(&mut self, comma: &str) {
        let span = self.span(comma);
        self.open.last_mut().into_iter().for_each(|group| group.comma = Some(span));
    }

    fn word(&mut self, token: &'a str, next: &str) {
        let in_struct = self.open.last().is_some_and(|group| group.bracket == "(");
        let is_bare =
            is_name(token) && !RON_WORDS.contains(&token) && !next.starts_with(['"', '\'']);
        if is_bare && !(next == ":" && in_struct) && self.log_field().is_some() {
            let names_field =
                |field: &str| MAY_BE_EMPTY.contains(&field) && token.to_lowercase().contains(field);
            let edit = if self.field().is_some_and(names_field) {
                Replacement::Empty
            } else {
                Replacement::Quote
            };
            self.edits.push((self.span(token), edit));
        }
        match self.open.last_mut() {
            Some(group) if next == ":" => {
                group.key = Some(ScannedItem { key: Some(token), value: "" }.name());
            }
            _ => self.add(if token.trim_matches(['"', ' ']).contains([' ', ',']) {
                PlainValue::Other
            } else {
                PlainValue::Word
            }),
        }
    }

    fn add(&mut self, value: PlainValue) {
        if let Some(group) = self.open.last_mut() {
            (group.entries, group.first, group.comma) =
                (group.entries + 1, group.first.or(Some(value)), None);
        }
    }

    /// Ron knows only some of the spaces that a word processor or a web page puts between tokens.
    fn blank_odd_spaces(&mut self) {
        if self.text.is_ascii() {
            return;
        }
        self.edits.sort_unstable_by_key(|(span, _)| *span);
        let (edited, mut done) = (self.edits.len(), 0);
        let ends = [&self.text[self.text.len()..]];
        for token in scan::tokens(self.text).chain(ends) {
            let gap = &self.text[done..self.span(token).start()];
            for space in gap.matches(|c: char| c.is_whitespace() && !c.is_ascii()) {
                let span = self.span(space);
                let before =
                    self.edits[..edited].partition_point(|(edit, _)| edit.start() <= span.start());
                if self.edits[..before].last().is_none_or(|(edit, _)| edit.end() <= span.start()) {
                    self.edits.push((span, Replacement::Blank { is_wrapper: false }));
                }
            }
            done = self.span(token).end();
        }
    }
}

fn is_name(token: &str) -> bool {
    token.starts_with(|c: char| c.is_alphabetic() || c == '_') && !token.contains('"')
}

/// A tuple of one is written as an unnamed newtype is. Where a list is wanted, its entry tells.
fn is_newtype(group: &Bracketed, inner: PlainValue) -> bool {
    let is_named = group.name.is_some();
    let fits = match (group.field.filter(|field| LISTS.contains(field)), inner) {
        (None, _) | (_, PlainValue::OtherList) => true,
        (_, PlainValue::Word | PlainValue::Other) => group.name == Some("Some"),
        (Some(field), PlainValue::EmptyList) => is_named || field != "rounds",
        (Some(field), PlainValue::Words) => is_named || field == "winners" || field == "calls",
    };
    fits && group.entries == 1 && group.key.is_none()
}
