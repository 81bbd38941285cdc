//! Lays a chain's files over one another, from the base game up.

use hashbrown::HashMap;

use super::{Chain, Mistakes};
use crate::diagnostic::Code;
use crate::model::Table;
use crate::source::Span;
use crate::syntax::tree::{
    self, Basis, Declaration, Definition, Expression, Item, Message, Name, NewValue, Part, Picture,
    Subject,
};
use crate::wording::{quoted, suggestion};

/// One game's declarations, after every override and drop.
pub struct Draft<'a> {
    pub table: Table,
    /// The game's own name, then those of the games that it extends.
    pub lineage: Vec<&'a Name>,
    pub doc: Option<&'a str>,
    pub parts: Named<'a, &'a Part>,
    pub figures: Named<'a, &'a Picture>,
    pub definitions: Named<'a, Defined<'a>>,
    pub rules: Named<'a, Clauses<'a>>,
    pub dropped_rules: Vec<&'a str>,
    pub doubtful: Vec<&'a str>,
}

pub struct Defined<'a> {
    pub definition: &'a Definition,
    /// What `override NAME = VALUE` or `--set` has put in place of its value.
    pub new_value: Option<&'a Expression>,
    /// Whether the new value comes from outside the files.
    pub pinned: bool,
}

#[derive(Clone, Copy, Default)]
pub struct Clauses<'a> {
    pub doc: Option<&'a str>,
    pub promise: bool,
    pub moment: Option<&'a Name>,
    pub subject: Option<&'a Subject>,
    pub when: Option<&'a Expression>,
    pub say: Option<&'a Message>,
    pub then: Option<&'a Name>,
}

impl<'a> Clauses<'a> {
    fn overridden(self, by: &'a tree::Rule, doc: Option<&'a str>) -> Self {
        // The old doc comment would be wrong about a new condition.
        let old_doc = self.doc.filter(|_| by.when.is_none() && by.moment.is_none());
        Self {
            doc: doc.or(old_doc),
            promise: self.promise || by.promise,
            moment: by.moment.as_ref().or(self.moment),
            subject: by.subject.as_ref().or(self.subject),
            when: by.when.as_ref().or(self.when),
            say: by.say.as_ref().or(self.say),
            then: by.then.as_ref().or(self.then),
        }
    }
}

pub struct Declared<'a, T> {
    pub name: &'a str,
    pub span: Span,
    /// How many `extends` lie between the game and the file that last declared this.
    pub layer: usize,
    /// The same for the file that first did.
    pub first_layer: usize,
    pub value: T,
}

/// Declarations of one kind, in the order in which they first appeared.
pub struct Named<'a, T> {
    /// What is written before a name in messages.
    noun: &'static str,
    entries: Vec<Option<Declared<'a, T>>>,
    places: HashMap<&'a str, usize>,
}

impl<'a, T> Named<'a, T> {
    fn new(noun: &'static str) -> Self {
        Self { noun, entries: Vec::new(), places: HashMap::new() }
    }

    pub fn get(&self, name: &str) -> Option<&Declared<'a, T>> {
        self.entries[*self.places.get(name)?].as_ref()
    }

    pub fn iter(&self) -> impl Iterator<Item = &Declared<'a, T>> {
        self.entries.iter().flatten()
    }

    pub fn names(&self) -> impl Iterator<Item = &'a str> {
        self.iter().map(|entry| entry.name)
    }

    fn put(&mut self, entry: Declared<'a, T>, overrides: bool, mistakes: &mut Mistakes) {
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
            Some(&Declared { first_layer, .. }) => {
                let place = self.places[entry.name];
                self.entries[place] = Some(Declared { first_layer, ..entry });
            }
            None if overrides => self.absent(entry.name, entry.span, "override", mistakes),
            None => {
                self.places.insert(entry.name, self.entries.len());
                self.entries.push(Some(entry));
            }
        }
    }

    fn remove(&mut self, name: &Name, mistakes: &mut Mistakes) {
        match self.places.remove(name.value.as_str()) {
            Some(place) => self.entries[place] = None,
            None => self.absent(&name.value, name.span, "drop", mistakes),
        }
    }

    fn absent(&self, name: &str, span: Span, verb: &str, mistakes: &mut Mistakes) {
        if !mistakes.is_full() {
            let message = format!("there is no {}{} to {verb}", self.noun, quoted(name));
            mistakes.add(
                mistakes
                    .at(Code::UnknownName, span, message)
                    .with_help(suggestion(name, self.names())),
            );
        }
    }
}

impl<'a> Draft<'a> {
    pub fn merge(
        chain: &'a Chain,
        changes: &[&'a NewValue],
        mistakes: &mut Mistakes,
    ) -> Option<Self> {
        let headings: Vec<_> =
            chain.layers.iter().map(|layer| layer.heading()).collect::<Option<_>>()?;
        let (_, Basis::Plays(table)) = headings.last()? else {
            return None;
        };
        let mut draft = Self {
            table: find_table(table, mistakes)?,
            lineage: headings.iter().map(|(name, _)| *name).collect(),
            doc: chain.layers[0].file.declarations[0].doc.as_deref(),
            parts: Named::new(""),
            figures: Named::new("figure "),
            definitions: Named::new(""),
            rules: Named::new("rule "),
            dropped_rules: Vec::new(),
            doubtful: chain
                .layers
                .iter()
                .flat_map(|layer| &layer.file.doubtful)
                .map(String::as_str)
                .collect(),
        };
        for (number, layer) in chain.layers.iter().enumerate().rev() {
            for declaration in &layer.file.declarations[1..] {
                draft.declare(declaration, number, mistakes);
            }
        }
        for change in chain.changes.iter().map(|change| &**change).chain(changes.iter().copied()) {
            draft.change(change, None, mistakes);
        }
        Some(draft)
    }

    fn declare(&mut self, declaration: &'a Declaration, layer: usize, mistakes: &mut Mistakes) {
        let Declaration { doc, overrides, span, item, .. } = declaration;
        fn entry<T>(name: &Name, layer: usize, value: T) -> Declared<'_, T> {
            Declared { name: &name.value, span: name.span, layer, first_layer: layer, value }
        }
        match item {
            Item::Game { .. } => {
                mistakes.repeated(
                    "the game",
                    *span,
                    self.lineage[layer].span,
                    "put each game in a file of its own",
                );
            }
            Item::Part(part) => {
                self.parts.put(
                    Declared {
                        name: part.keyword(),
                        span: *span,
                        layer,
                        first_layer: layer,
                        value: part,
                    },
                    *overrides,
                    mistakes,
                );
            }
            Item::Figure(figure) => {
                self.figures.put(entry(&figure.name, layer, figure), *overrides, mistakes);
            }
            Item::Definition(name, definition) => {
                let defined = Defined { definition, new_value: None, pinned: false };
                self.definitions.put(entry(name, layer, defined), *overrides, mistakes);
            }
            Item::NewValue(change) => self.change(change, Some(layer), mistakes),
            Item::Rule(rule) => {
                let old = self.rules.get(&rule.name.value).map(|old| old.value).unwrap_or_default();
                self.rules.put(
                    entry(&rule.name, layer, old.overridden(rule, doc.as_deref())),
                    *overrides,
                    mistakes,
                );
            }
            Item::DropRule(name) => {
                self.rules.remove(name, mistakes);
                self.dropped_rules.push(&name.value);
            }
            Item::DropFigure(name) => self.figures.remove(name, mistakes),
        }
    }

    /// Gives a definition another value, from a file's layer or from outside the files.
    fn change(
        &mut self,
        NewValue { name, value }: &'a NewValue,
        layer: Option<usize>,
        mistakes: &mut Mistakes,
    ) {
        let Some(&place) = self.definitions.places.get(name.value.as_str()) else {
            if !self.doubtful.contains(&name.value.as_str()) {
                self.definitions.absent(&name.value, name.span, "override", mistakes);
            }
            return;
        };
        let Some(old) = &mut self.definitions.entries[place] else { return };
        let changeable = match old.value.definition {
            Definition::Setting { .. } | Definition::Given(_) => true,
            Definition::Let { parameters, .. } => parameters.is_empty() && layer.is_some(),
            Definition::Remember(..) => false,
        };
        if !changeable {
            let help = format!(
                "write it out whole in a variant: `override {} {} …`",
                old.value.definition.keyword(),
                old.name
            );
            mistakes.declare(name.span, format!("{} is not a setting", quoted(old.name)), help);
        } else if layer == Some(old.layer) {
            mistakes.repeated(&quoted(old.name), name.span, old.span, "keep one of them");
        } else {
            (old.value.new_value, old.value.pinned) = (Some(value), layer.is_none());
            if let Some(layer) = layer {
                (old.layer, old.span) = (layer, name.span);
            }
        }
    }
}

fn find_table(name: &Name, mistakes: &mut Mistakes) -> Option<Table> {
    let table = Table::ALL.into_iter().find(|table| table.name() == name.value);
    if table.is_none() {
        let mistake = mistakes.at(
            Code::UnknownName,
            name.span,
            format!("there is no table {}", quoted(&name.value)),
        );
        mistakes.add(mistake.with_help(suggestion(&name.value, Table::ALL.map(Table::name))));
    }
    table
}
