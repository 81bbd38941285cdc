//! One value of a log, in whichever form it is written.
//!
//! Ron reads it, and judges its syntax. Ron says neither what stands next nor where, so a cursor
//! goes through the same tokens in step with it.

use std::borrow::Cow;

use super::form::{Core, ValueForm};
use super::requests::{self, Ask, Brackets, Leaf, Ron};
use super::scan::{self, Tokens};
use super::wrappers::FirstOfKind;
use crate::diagnostic::{Code, Diagnostic};
use crate::source::{Source, Span};
use crate::wording::quoted;

/// Why reading has stopped.
pub enum Stop {
    /// Ron has the reason.
    Syntax,
    Mistake(Diagnostic),
}

pub type Parsed<T = ()> = Result<T, Stop>;

/// Why a text could not be read, and how many of its bytes had been.
pub struct Unread {
    pub cause: Result<Diagnostic, ron::Error>,
    pub reached: usize,
}

/// Reads the part of a source that is one value.
pub fn read_whole(
    source: &Source,
    extent: Span,
    is_json: bool,
    mut read: impl FnMut(LogValue) -> Parsed,
) -> Result<(), Unread> {
    let text = extent.text(source.text());
    let for_ron = scan::as_ron_takes_it(text, is_json);
    let mut rest = scan::body(text);
    let next = rest.next().unwrap_or(&text[text.len()..]);
    let mut cursor =
        TokenCursor { source, text, for_ron: &for_ron, is_json, last: next, next, rest };
    let mut result = Ok(());
    let by_ron = requests::read(&for_ron, &mut |ron| {
        result = read(Lockstep { ron, cursor: &mut cursor }.value());
        result.is_ok()
    });
    by_ron.map_err(|(error, reached)| Unread {
        reached,
        cause: if let Err(Stop::Mistake(mistake)) = result { Ok(mistake) } else { Err(error) },
    })
}

struct TokenCursor<'a> {
    source: &'a Source,
    /// The log's own part of the source, and the same as ron has it.
    text: &'a str,
    for_ron: &'a str,
    is_json: bool,
    last: &'a str,
    /// It is empty at the end.
    next: &'a str,
    rest: Tokens<'a>,
}

impl<'a> TokenCursor<'a> {
    #[inline]
    fn advance(&mut self) -> &'a str {
        self.last = self.next;
        self.next = self.rest.next().unwrap_or(&self.last[self.last.len()..]);
        self.last
    }

    #[inline]
    fn span(&self, token: &str) -> Span {
        Span::of(token, self.source.text())
    }

    #[cold]
    fn lacks(&self, token: &str, help: String) -> Stop {
        let message = format!("expected {token}, but found {}", quoted(self.next));
        let site = self.source.site(self.span(self.next));
        Stop::Mistake(Diagnostic::new(Code::Syntax, message).at(site).with_help(help))
    }
}

/// Ron and the cursor, at one place in the text.
struct Lockstep<'r, 'a> {
    ron: &'r mut dyn Ron<'a>,
    cursor: &'r mut TokenCursor<'a>,
}

impl<'a> Lockstep<'_, 'a> {
    #[inline]
    fn value(&mut self) -> LogValue<'_, 'a> {
        let TokenCursor { next, ref rest, is_json, .. } = *self.cursor;
        let (form, start) = (ValueForm::of(next, rest.clone(), is_json), self.cursor.span(next));
        LogValue { reader: Lockstep { ron: self.ron, cursor: self.cursor }, form, start }
    }

    /// Reads a value that is one token.
    #[inline]
    fn leaf(&mut self) -> Parsed<Leaf<'a>> {
        let request = match self.cursor.advance().as_bytes() {
            [b'"', ..] | [b'r', .., b'"' | b'#'] => Ask::String,
            digits if digits.len() < 19 && digits.iter().all(u8::is_ascii_digit) => {
                Ask::SmallNumber
            }
            [b'0'..=b'9' | b'+' | b'-' | b'.' | b'\'', ..] => Ask::Literal,
            _ => Ask::Identifier,
        };
        self.ron.next(request).ok_or(Stop::Syntax)
    }

    #[inline]
    fn field_name(&mut self) -> Parsed<Term<'a>> {
        let name = self.cursor.advance();
        match self.ron.next(Ask::Identifier) {
            Some(Leaf::Text(text)) => Ok(Term::new(text, self.cursor.span(name))),
            _ => Err(Stop::Syntax),
        }
    }

    /// Passes over a value, and gives its text.
    fn skip(&mut self) -> Parsed<&'a str> {
        self.ron.next(Ask::Ignored).ok_or(Stop::Syntax)?;
        let cursor = &mut *self.cursor;
        let (start, mut depth) = (cursor.span(cursor.next), 0_usize);
        while !cursor.next.is_empty() && (depth > 0 || !scan::ends_a_value(cursor.next)) {
            depth = scan::depth_after(cursor.advance(), depth);
        }
        Ok(start.to(cursor.span(cursor.last)).text(cursor.source.text()))
    }

    fn each_entry(
        &mut self,
        brackets: Brackets,
        mut read: impl FnMut(Lockstep<'_, 'a>) -> Parsed,
    ) -> Parsed {
        let cursor = &mut *self.cursor;
        let is_named = !scan::opens(cursor.advance());
        if is_named {
            cursor.advance();
        }
        let mut result = Ok(());
        let read_on = &mut |ron: &mut dyn Ron<'a>| {
            while result.is_ok() && !cursor.next.is_empty() && !scan::closes(cursor.next) {
                result = read(Lockstep { ron, cursor });
                if cursor.next != "," {
                    break;
                }
                cursor.advance();
            }
            result.is_ok()
        };
        let request = if is_named { Ask::Named } else { Ask::Brackets };
        let closed = self.ron.next(request(brackets, read_on)).ok_or(Stop::Syntax);
        result.and(closed)?;
        // Ron allows some marks in a bare name that end a token for the cursor.
        if !scan::closes(cursor.next) {
            return Err(cursor.lacks("`,`", "put the name in quotes".to_owned()));
        }
        cursor.advance();
        Ok(())
    }

    /// Reads what stands inside so many wrappers.
    #[inline]
    fn unwrap<T>(
        &mut self,
        wrappers: usize,
        read: &mut impl FnMut(&mut Lockstep<'_, 'a>) -> Parsed<T>,
    ) -> Parsed<T> {
        if wrappers == 0 {
            return read(self);
        }
        let mut inside = None;
        self.each_entry(Brackets::Tuple, |mut reader| {
            reader.unwrap(wrappers - 1, read).map(|value| inside = Some(value))
        })?;
        inside.ok_or(Stop::Syntax)
    }
}

/// A value that has been looked at, and is yet to be read.
pub struct LogValue<'r, 'a> {
    reader: Lockstep<'r, 'a>,
    pub form: ValueForm<'a>,
    /// Its first token.
    pub start: Span,
}

pub struct Term<'a> {
    pub text: Cow<'a, str>,
    /// With its quotes and wrappers.
    pub span: Span,
    /// Where its text starts, if it is a string that no escape has shifted.
    inside: Option<usize>,
}

impl<'a> Term<'a> {
    #[inline]
    fn new(text: impl Into<Cow<'a, str>>, span: Span) -> Self {
        Self { text: text.into(), span, inside: None }
    }

    /// Where a part of its text stands, or else the whole word.
    #[inline]
    pub fn span_of(&self, part: &str) -> Span {
        self.inside.map_or(self.span, |start| Span::of(part, &self.text).shifted(start))
    }
}

impl<'a> LogValue<'_, 'a> {
    /// Once it has been read.
    #[inline]
    fn span(&self) -> Span {
        self.start.to(self.reader.cursor.span(self.reader.cursor.last))
    }

    /// Where the core begins, which for a list is its bracket.
    pub fn opening(&self) -> Span {
        self.reader.cursor.span(self.form.first)
    }

    pub fn is_nothing(&self) -> bool {
        self.form.core == Core::Nothing
    }

    /// Requires that it has the wrappers of the first of its kind.
    #[inline]
    pub fn like(self, first: &mut FirstOfKind<Span>) -> Parsed<Self> {
        let wrappers = match self.form.name() {
            "" if self.is_nothing() => return Ok(self),
            "" => Cow::from(&self.form.names),
            name => Cow::from([&self.form.names, name, "("].concat()),
        };
        let site = |span| self.reader.cursor.source.site(span);
        first.compare(&wrappers, self.start, site).map_err(Stop::Mistake)?;
        Ok(self)
    }

    pub fn skip(mut self) -> Parsed {
        self.reader.skip().map(drop)
    }

    /// Refuses it for its form, unless its syntax is wrong too.
    #[cold]
    pub fn refuse<T>(mut self, wanted: &str) -> Parsed<T> {
        self.reader.skip()?;
        Err(self.mistake(wanted))
    }

    #[cold]
    fn mistake(&self, wanted: &str) -> Stop {
        let (found, span) = match self.form.core {
            Core::Brackets(Brackets::List | Brackets::Tuple) => ("a list".to_owned(), self.start),
            Core::Brackets(_) => ("named fields".to_owned(), self.start),
            _ => (quoted(self.form.first), self.opening()),
        };
        let mistake =
            Diagnostic::new(Code::BadLog, format!("expected {wanted}, but found {found}"))
                .at(self.reader.cursor.source.site(span))
                .with_help(format!("write {wanted} here"));
        Stop::Mistake(mistake)
    }

    #[inline]
    fn leaf(&mut self) -> Parsed<Leaf<'a>> {
        self.reader.unwrap(self.form.wrappers, &mut |reader| reader.leaf())
    }

    #[inline]
    pub fn number(mut self) -> Parsed<(i64, Span)> {
        const WANTED: &str = "a whole number";
        if self.form.core != Core::Number {
            return self.refuse(WANTED);
        }
        match self.leaf()? {
            Leaf::Number(number) => Ok((number, self.span())),
            _ => Err(self.mistake(WANTED)),
        }
    }

    /// A string or a bare name.
    #[inline]
    pub fn text(mut self, wanted: &str) -> Parsed<Term<'a>> {
        if !matches!(self.form.core, Core::Quoted | Core::Bare) {
            return self.refuse(wanted);
        }
        match self.leaf()? {
            Leaf::Text(text) => Ok(Term::new(text, self.span())),
            _ => Err(self.mistake(wanted)),
        }
    }

    /// The same for one that has several words.
    pub fn phrase(self, wanted: &str) -> Parsed<Term<'a>> {
        let (token, start) = (self.form.first, self.opening().start());
        let quote = token.find('"').filter(|_| !token.contains('\\'));
        Ok(Term { inside: quote.map(|quote| start + quote + 1), ..self.text(wanted)? })
    }

    /// What names a card, a figure or a player. It may also be a number, or none.
    #[inline]
    pub fn word(mut self) -> Parsed<Term<'a>> {
        match self.form.core {
            Core::Nothing => self.leaf().map(|_| Term::new("none", self.span())),
            Core::Number => self.number().map(|(number, span)| Term::new(number.to_string(), span)),
            _ => self.text("a name in quotes"),
        }
    }

    /// Its tokens without their quotes, as an enum's variant for a call is looked up.
    pub fn spelt_out(mut self) -> Parsed<Term<'a>> {
        let tokens = scan::tokens(self.reader.skip()?).map(scan::without_quotes);
        Ok(Term::new(String::from_iter(tokens), self.span()))
    }

    /// Whether its first tokens begin with these.
    pub fn begins(&self, beginnings: &[&str]) -> bool {
        let TokenCursor { next, ref rest, .. } = *self.reader.cursor;
        let mut tokens = [next].into_iter().chain(rest.clone());
        beginnings.iter().all(|own| tokens.next().is_some_and(|token| token.starts_with(own)))
    }

    /// Lets ron read it without the cursor. `read` gives its last string or name, which stands
    /// inside so many of its brackets.
    pub fn in_haste(
        self,
        mut depth: usize,
        read: impl FnOnce(&mut dyn Ron<'a>) -> Option<&'a str>,
    ) -> Parsed<Span> {
        let cursor = &mut *self.reader.cursor;
        let last = read(self.reader.ron).ok_or(Stop::Syntax)?;
        let after = &cursor.text[Span::of(last, cursor.for_ron).end()..];
        cursor.rest = scan::tokens(after.strip_prefix('"').unwrap_or(after));
        cursor.advance();
        while depth > 0 && !cursor.next.is_empty() {
            depth = scan::depth_after(cursor.advance(), depth);
        }
        Ok(self.span())
    }

    /// Reads a list or a tuple of words.
    pub fn words(self, wanted: &str, read: impl FnMut(LogValue<'_, 'a>) -> Parsed) -> Parsed<Span> {
        let is_an_item = self.form.wrappers > 0 && self.form.is_one_word();
        self.items(is_an_item, wanted, read)
    }

    /// Reads a list or a tuple whose items each have several words, as rounds and moves do.
    pub fn groups(
        self,
        wanted: &str,
        read: impl FnMut(LogValue<'_, 'a>) -> Parsed,
    ) -> Parsed<Span> {
        let is_a_list_of_groups =
            || self.form.is_a_list() && !self.form.of_first_entry().is_one_word();
        let is_an_item = self.form.wrappers > 0 && !is_a_list_of_groups();
        self.items(is_an_item, wanted, read)
    }

    /// A tuple of one looks like a wrapper. It is the list itself if its core `is_an_item`.
    fn items(
        mut self,
        is_an_item: bool,
        wanted: &str,
        mut read: impl FnMut(LogValue<'_, 'a>) -> Parsed,
    ) -> Parsed<Span> {
        let (wrappers, brackets) = match self.form.core {
            _ if is_an_item => (0, Brackets::Tuple),
            Core::Brackets(brackets) if self.form.is_a_list() => (self.form.wrappers, brackets),
            _ => return self.refuse(wanted),
        };
        self.reader.unwrap(wrappers, &mut |reader| {
            reader.each_entry(brackets, |mut reader| read(reader.value()))
        })?;
        Ok(self.span())
    }

    /// Reads a struct or a map. Ron writes one with no fields as a tuple.
    pub fn fields(
        mut self,
        wanted: &str,
        mut read: impl FnMut(Term<'a>, LogValue<'_, 'a>) -> Parsed,
    ) -> Parsed<Span> {
        let brackets = match self.form.core {
            Core::Brackets(brackets @ (Brackets::Struct | Brackets::Map)) => brackets,
            Core::Brackets(Brackets::Tuple) if self.form.of_first_entry().first == ")" => {
                Brackets::Struct
            }
            _ => return self.refuse(wanted),
        };
        let mut keys = FirstOfKind::default();
        let mut field = |mut reader: Lockstep<'_, 'a>| {
            let key = match brackets {
                Brackets::Map => reader.value().like(&mut keys)?.word()?,
                _ => reader.field_name()?,
            };
            if reader.cursor.next != ":" {
                let sample = format!("{}: …", reader.cursor.last);
                return Err(reader
                    .cursor
                    .lacks("`:`", format!("a field takes `:`, as in {}", quoted(sample))));
            }
            reader.cursor.advance();
            read(key, reader.value())
        };
        self.reader
            .unwrap(self.form.wrappers, &mut |reader| reader.each_entry(brackets, &mut field))?;
        Ok(self.span())
    }
}
