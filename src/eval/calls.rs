//! Every call that a game has, and how each is written. A call's value is its place among them.

use std::ops::Range;
use std::sync::Arc;

use hashbrown::HashMap;

use super::{Type, Value};
use crate::limits;

/// One `call` declaration. Its calls are in the order of their values, the first value counting most.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CallForm {
    pub name: String,
    pub calls: Range<usize>,
    pub parameters: Vec<Parameter>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Parameter {
    pub name: String,
    pub ty: Type,
    /// What it may be, in order.
    pub values: Vec<Value>,
    /// Its value in each of the game's calls, and none in those of other forms.
    pub by_call: Arc<[Value]>,
}

#[derive(Clone, Debug, Default)]
pub struct CallTable {
    pub forms: Vec<CallForm>,
    /// Each call's text, and its form.
    pub texts: Vec<String>,
    pub form_of: Vec<u8>,
    /// Whether the game has an `offer`, or a phase that is held during the play.
    pub has_calls_during_play: bool,
    exact: HashMap<String, usize>,
    /// Other ways to write them, in lower case. Nothing stands for one that two calls share.
    loose: HashMap<String, Option<usize>>,
}

impl CallTable {
    /// Adds a call, unless another has that text. `spelt` are its name and values, in words.
    pub fn add(&mut self, form: u8, text: String, spelt: &[String]) -> Result<(), usize> {
        let call = self.texts.len();
        if let Some(other) = self.exact.insert(spaced(&text), call) {
            return Err(other);
        }
        self.exact.insert(text.clone(), call);
        for key in [&text].into_iter().chain(spelt).flat_map(|text| [spaced(text), squeezed(text)])
        {
            self.loose
                .entry(key)
                .and_modify(|old| *old = old.filter(|&old| old == call))
                .or_insert(Some(call));
        }
        self.texts.push(text);
        self.form_of.push(form);
        Ok(())
    }

    /// A call as a log may write it: in any letter case and spacing, or as a Rust enum's variant.
    #[inline]
    pub fn find(&self, text: &str) -> Option<usize> {
        self.find_in_wrappers(text).map(|(_, call)| call)
    }

    /// The same, after the wrappers that are no part of it, such as the `Call(` of `Call(Pass)`.
    #[inline]
    pub fn find_in_wrappers<'t>(&self, text: &'t str) -> Option<(&'t str, usize)> {
        let plain = self.exact.get(text).copied().or_else(|| self.find_loosely(text));
        plain.map(|call| ("", call)).or_else(|| self.find_variant(text))
    }

    /// A text for each way in which `find` can come to a call.
    pub fn spellings(&self) -> Vec<String> {
        let mut keys: Vec<_> = self.exact.keys().chain(self.loose.keys()).collect();
        keys.sort();
        // A stray space gets past the exact texts, and an underscore past the spaced ones.
        let with_ending = |ending| keys.iter().map(move |key| format!("{key}{ending}"));
        ["", " ", "_"].into_iter().flat_map(with_ending).collect()
    }

    fn find_loosely(&self, text: &str) -> Option<usize> {
        let (spaced, loose) = (spaced(text), |key: &str| *self.loose.get(key)?);
        self.exact
            .get(&spaced)
            .copied()
            .or_else(|| loose(&spaced))
            .or_else(|| loose(&squeezed(text)))
    }

    /// `Bid(level: 1, strain: NT)`, inside any wrappers.
    fn find_variant<'t>(&self, written: &'t str) -> Option<(&'t str, usize)> {
        let before = |part: &str| &written[..written.len() - part.len()];
        let mut text = written;
        let is_closed = text.len() < limits::VARIANT_BYTES
            && text.matches('(').count() == text.matches(')').count();
        while let Some((wrapper, inside)) = text.split_once('(').filter(|_| is_closed) {
            let values =
                text.split(['(', ')', ',']).map(|part| part.rsplit(':').next().unwrap_or(part));
            let words = values.filter(|word| word.trim() != "Some").collect::<Vec<_>>().join(" ");
            let whole = self.find_loosely(&words);
            // `1S(X)` is no way to write `X`.
            if whole.is_some() || self.find_loosely(wrapper).is_some() {
                return whole.map(|call| (before(text), call));
            }
            if let Some(call) = self.find_loosely(inside.trim_end_matches([')', ',', ' ', '\n'])) {
                return Some((before(inside), call));
            }
            text = inside;
        }
        None
    }
}

fn spaced(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
}

fn squeezed(text: &str) -> String {
    text.replace(|c: char| c.is_whitespace() || c == '_', "").to_lowercase()
}
