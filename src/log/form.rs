//! The form of the value that stands next, by a look at its first tokens.
//!
//! Ron reads a value quickly, and keeps its names, only if it is told what form to expect.

use super::FIELDS;
use super::requests::Brackets;
use super::scan::{self, Tokens};
use crate::limits;

/// What stands inside any wrappers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Core {
    Quoted,
    /// An enum's variant or a unit struct, such as `North`.
    Bare,
    Number,
    Truth,
    /// `None`, or JSON's `null`.
    Nothing,
    Brackets(Brackets),
    /// No value starts like this.
    Stray,
}

pub struct ValueForm<'a> {
    /// How many pairs of round brackets hold nothing but the value. Such a wrapper may be `Some`, a
    /// newtype, an enum's variant or a tuple of one.
    pub wrappers: usize,
    /// Their names but for `Some`, as in `Drop(Placement(`.
    pub names: String,
    pub core: Core,
    /// The core's first token, and those after it.
    pub first: &'a str,
    rest: Tokens<'a>,
}

impl<'a> ValueForm<'a> {
    #[inline(always)]
    pub fn of(first: &'a str, rest: Tokens<'a>, is_json: bool) -> Self {
        let core = core(first, rest.clone(), is_json);
        let mut form = Self { wrappers: 0, names: String::new(), core, first, rest };
        while form.core == Core::Brackets(Brackets::Tuple) && form.unwrap(is_json) {}
        form
    }

    /// Goes into a tuple, if that is a wrapper.
    fn unwrap(&mut self, is_json: bool) -> bool {
        let mut inside = self.inside();
        if self.wrappers == limits::NESTING || !scan::has_one_entry(inside.clone()) {
            return false;
        }
        if !self.name().is_empty() {
            self.names.extend([self.name(), "("]);
        }
        (self.first, self.rest) = (inside.next().unwrap_or_default(), inside);
        self.core = core(self.first, self.rest.clone(), is_json);
        self.wrappers += 1;
        true
    }

    /// The name before the core's brackets, if it has one.
    #[inline]
    pub fn name(&self) -> &'a str {
        let is_named = matches!(self.core, Core::Brackets(_)) && !scan::opens(self.first);
        if is_named && self.first != "Some" { self.first } else { "" }
    }

    /// The tokens after the core's opening bracket.
    fn inside(&self) -> Tokens<'a> {
        let mut inside = self.rest.clone();
        if !scan::opens(self.first) {
            inside.next();
        }
        inside
    }

    /// Whether it is a tuple or a struct, with or without a name.
    pub fn is_a_group(&self) -> bool {
        matches!(self.core, Core::Brackets(Brackets::Tuple | Brackets::Struct))
    }

    #[inline]
    pub fn has_brackets(&self) -> bool {
        self.wrappers > 0 || self.is_a_group()
    }

    pub fn is_a_list(&self) -> bool {
        matches!(self.core, Core::Brackets(Brackets::List | Brackets::Tuple))
    }

    /// Whether it is a name or a number that stands by itself, or a string with just one.
    pub fn is_one_word(&self) -> bool {
        match self.core {
            Core::Quoted => !self.first.trim_matches(['"', ' ']).contains([' ', ',']),
            core => matches!(core, Core::Bare | Core::Number),
        }
    }

    /// The form of the first entry in the core's brackets. It is stray if there is none.
    pub fn of_first_entry(&self) -> Self {
        let mut inside = self.inside();
        Self::of(inside.next().unwrap_or_default(), inside, false)
    }
}

#[inline(always)]
fn core(first: &str, mut rest: Tokens, is_json: bool) -> Core {
    match first.as_bytes() {
        [b'"' | b'\'', ..] | [b'r', .., b'"' | b'#'] => Core::Quoted,
        [b'0'..=b'9' | b'+' | b'-' | b'.', ..] => Core::Number,
        b"[" => Core::Brackets(Brackets::List),
        b"{" => Core::Brackets(Brackets::Map),
        b"(" => in_round_brackets(rest),
        b"true" | b"false" => Core::Truth,
        b"None" => Core::Nothing,
        b"null" if is_json => Core::Nothing,
        _ if !scan::is_name(first) => Core::Stray,
        _ if rest.next() == Some("(") => in_round_brackets(rest),
        _ => Core::Bare,
    }
}

/// A first field that lacks its colon still begins a struct, so that it is told so.
fn in_round_brackets(mut inside: Tokens) -> Core {
    let is_a_field = inside.next().filter(|name| scan::is_name(name)).is_some_and(|name| {
        let next = inside.next().unwrap_or_default();
        matches!(next, ":" | "=") || FIELDS.contains(&name) && next.starts_with(['"', '[', '{'])
    });
    Core::Brackets(if is_a_field { Brackets::Struct } else { Brackets::Tuple })
}
