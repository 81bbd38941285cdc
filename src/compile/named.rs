//! Declarations of one kind, as each file of a chain adds, overrides and drops them.

use hashbrown::HashMap;

use super::Mistakes;
use crate::diagnostic::Code;
use crate::source::Span;
use crate::syntax::tree::Name;
use crate::wording::{quoted, suggestion};

#[derive(Clone, Copy)]
pub struct Declared<'a, T> {
    pub name: &'a str,
    pub span: Span,
    /// How many `extends` lie between the game and the file that last declared this.
    pub layer: usize,
    /// The same for the file that first did, and where it did.
    pub first_layer: usize,
    pub first_span: Span,
    pub value: T,
}

impl<'a, T> Declared<'a, T> {
    pub fn new(name: &'a Name, layer: usize, value: T) -> Self {
        Self::at(&name.value, name.span, layer, value)
    }

    pub fn at(name: &'a str, span: Span, layer: usize, value: T) -> Self {
        Self { name, span, layer, first_layer: layer, first_span: span, value }
    }

    /// The same declaration, with a part of what it says.
    pub fn with<U>(&self, value: U) -> Declared<'a, U> {
        let Self { name, span, layer, first_layer, first_span, .. } = *self;
        Declared { name, span, layer, first_layer, first_span, value }
    }
}

/// Declarations of one kind, in the order in which they first appeared.
pub struct Named<'a, T> {
    /// What is written before a name in messages.
    noun: &'static str,
    entries: Vec<Option<Declared<'a, T>>>,
    places: HashMap<&'a str, usize>,
}

impl<'a, T> Named<'a, T> {
    pub fn new(noun: &'static str) -> Self {
        Self { noun, entries: Vec::new(), places: HashMap::new() }
    }

    pub fn get(&self, name: &str) -> Option<&Declared<'a, T>> {
        self.entries[*self.places.get(name)?].as_ref()
    }

    pub fn get_mut(&mut self, name: &str) -> Option<&mut Declared<'a, T>> {
        self.entries[*self.places.get(name)?].as_mut()
    }

    pub fn iter(&self) -> impl Iterator<Item = &Declared<'a, T>> + Clone {
        self.entries.iter().flatten()
    }

    /// Whether any was declared, even if it has been dropped since.
    pub fn has_had_any(&self) -> bool {
        !self.entries.is_empty()
    }

    pub fn names(&self) -> impl Iterator<Item = &'a str> + Clone {
        self.iter().map(|entry| entry.name)
    }

    pub fn put(&mut self, entry: Declared<'a, T>, overrides: bool, mistakes: &mut Mistakes) {
        let what = || format!("{}{}", self.noun, quoted(entry.name));
        match self.get(entry.name) {
            Some(old) if old.layer == entry.layer => {
                mistakes.repeated(&what(), entry.span, old.span, "keep one of them");
            }
            Some(old) if !overrides => {
                mistakes.repeated(
                    &what(),
                    entry.span,
                    old.span,
                    "write `override` before it to replace the first",
                );
            }
            Some(&Declared { first_layer, first_span, .. }) => {
                let place = self.places[entry.name];
                self.entries[place] = Some(Declared { first_layer, first_span, ..entry });
            }
            None if overrides => self.absent(entry.name, entry.span, "override", mistakes),
            None => {
                self.places.insert(entry.name, self.entries.len());
                self.entries.push(Some(entry));
            }
        }
    }

    pub fn remove(&mut self, name: &Name, mistakes: &mut Mistakes) {
        match self.places.remove(name.value.as_str()) {
            Some(place) => self.entries[place] = None,
            None => self.absent(&name.value, name.span, "drop", mistakes),
        }
    }

    pub fn known(&self, name: &Name, verb: &str, mistakes: &mut Mistakes) -> Option<&'a str> {
        let known = self.get(&name.value).map(|entry| entry.name);
        if known.is_none() {
            self.absent(&name.value, name.span, verb, mistakes);
        }
        known
    }

    pub fn move_before(&mut self, name: &str, later: &Name, mistakes: &mut Mistakes) {
        let places = self
            .known(later, "come before", mistakes)
            .and_then(|later| self.places.get(name).zip(self.places.get(later)));
        if let Some((&from, &to)) = places {
            let entry = self.entries.remove(from);
            self.entries.insert(to - usize::from(from < to), entry);
            let named = self
                .entries
                .iter()
                .enumerate()
                .filter_map(|(place, entry)| Some((entry.as_ref()?.name, place)));
            self.places = named.collect();
        }
    }

    pub fn absent(&self, name: &str, span: Span, verb: &str, mistakes: &mut Mistakes) {
        if !mistakes.is_full() {
            let message = format!("there is no {}{} to {verb}", self.noun, quoted(name));
            let help = suggestion(name, self.names());
            let may_be_new =
                verb == "override" && help.correction.is_none() && !self.noun.is_empty();
            let mistake = mistakes.at(Code::UnknownName, span, message).with_help(help);
            mistakes.add(if may_be_new {
                mistake.and_help("to add a new one, leave `override` out")
            } else {
                mistake
            });
        }
    }
}
