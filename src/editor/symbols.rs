//! The things that a chain of rule files declares, and every place that names one.

use std::collections::BTreeMap;

use hashbrown::HashMap;

use crate::compile::{Chain, Index, Meaning};
use crate::source::Span;
use crate::syntax::tree::{Dropped, Example, ExampleLine, Item, Name, Numbers, Part};

/// Two things of one sort that have one name are the same thing.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Sort {
    Rule,
    Definition,
    /// A player, a team, a colour, or another value that a log may write.
    Value,
    Figure,
    Kind,
    Call,
    Phase,
    Variable,
}

pub struct Symbol {
    pub sort: Sort,
    pub name: String,
    /// Its name in the first declaration, and in each override.
    pub declarations: Vec<Span>,
}

#[derive(Default)]
pub struct Symbols {
    pub all: Vec<Symbol>,
    by_name: HashMap<(Sort, String), usize>,
    places: BTreeMap<Span, usize>,
}

impl Symbols {
    pub fn new(chain: &Chain, index: &Index) -> Self {
        let mut symbols = Self::default();
        for file in chain.layers.iter().rev().map(|layer| &layer.file) {
            let items = || file.declarations.iter().map(|declaration| &declaration.item);
            items().flat_map(declared).for_each(|(sort, name)| symbols.declare(sort, name));
            let named = items().flat_map(named).chain(file.examples.iter().flat_map(named_in));
            for (sort, name) in named {
                if let Some(&symbol) = symbols.by_name.get(&(sort, name.value.clone())) {
                    symbols.places.entry(name.span).or_insert(symbol);
                }
            }
        }
        for (span, mention) in index.iter() {
            let Meaning::Declared(declared) = mention.meaning else { continue };
            let symbol = *symbols.places.entry(declared).or_insert_with(|| {
                let name = chain.sources.site(span).text().to_owned();
                symbols.all.push(Symbol {
                    sort: Sort::Variable,
                    name,
                    declarations: vec![declared],
                });
                symbols.all.len() - 1
            });
            symbols.places.insert(span, symbol);
        }
        symbols
    }

    fn declare(&mut self, sort: Sort, name: &Name) {
        let symbol = *self.by_name.entry((sort, name.value.clone())).or_insert_with(|| {
            self.all.push(Symbol { sort, name: name.value.clone(), declarations: Vec::new() });
            self.all.len() - 1
        });
        self.all[symbol].declarations.push(name.span);
        self.places.insert(name.span, symbol);
    }

    pub fn named(&self, sort: Sort, name: &str) -> Option<&Symbol> {
        self.by_name.get(&(sort, name.to_owned())).map(|&symbol| &self.all[symbol])
    }

    /// The name that an offset is in, or at the end of.
    pub fn at(&self, offset: usize) -> Option<(Span, &Symbol)> {
        let (&span, &symbol) = self.places.range(..Span::new(offset + 1, 0)).next_back()?;
        (offset <= span.end()).then(|| (span, &self.all[symbol]))
    }

    pub fn places(&self) -> impl Iterator<Item = (Span, &Symbol)> {
        self.places.iter().map(|(&span, &symbol)| (span, &self.all[symbol]))
    }
}

/// The names that a declaration gives, its own first.
pub fn declared(item: &Item) -> Vec<(Sort, &Name)> {
    fn values<'a>(names: impl Iterator<Item = &'a Name>) -> Vec<(Sort, &'a Name)> {
        names.map(|name| (Sort::Value, name)).collect()
    }
    match item {
        Item::Rule(rule) => vec![(Sort::Rule, &rule.name)],
        Item::Definition(name, _) => vec![(Sort::Definition, name)],
        Item::NewValue(change) => vec![(Sort::Definition, &change.name)],
        Item::Figure(figure) => vec![(Sort::Figure, &figure.name)],
        Item::Team(team) => vec![(Sort::Value, &team.name)],
        Item::Call(call) => vec![(Sort::Call, &call.name)],
        Item::Phase(phase) => vec![(Sort::Phase, &phase.name)],
        Item::Kind(kind) => {
            [vec![(Sort::Kind, &kind.name)], values(kind.members.iter().map(|(name, _)| name))]
                .concat()
        }
        Item::Part(Part::Players(players)) => values(players.names.iter()),
        Item::Part(Part::Colours(colours)) => values(colours.iter().map(|colour| &colour.name)),
        Item::Part(Part::Cards(cards)) => values(cards.iter().map(|(card, _)| &card.name)),
        Item::Part(Part::Numbers(numbers)) => {
            values(numbers.iter().filter_map(|numbers| match numbers {
                Numbers::Named(coded) => Some(&coded.name),
                Numbers::Run(_) => None,
            }))
        }
        Item::Game { .. }
        | Item::Part(_)
        | Item::Drop(..)
        | Item::Offer(_)
        | Item::Secret(_)
        | Item::Show(_) => Vec::new(),
    }
}

/// A name that a declaration uses outside its expressions, as each sort that it may be. The first
/// that is declared counts.
pub fn named(item: &Item) -> Vec<(Sort, &Name)> {
    match item {
        Item::Drop(Dropped::Rule, name) => vec![(Sort::Rule, name)],
        Item::Drop(Dropped::Figure, name) => vec![(Sort::Figure, name)],
        Item::Drop(Dropped::Call | Dropped::Offer, name) => vec![(Sort::Call, name)],
        Item::Drop(Dropped::Secret, name) => vec![(Sort::Call, name), (Sort::Definition, name)],
        Item::Drop(Dropped::Phase, name) => vec![(Sort::Phase, name)],
        Item::Phase(phase) => phase.before.iter().map(|later| (Sort::Phase, later)).collect(),
        _ => Vec::new(),
    }
}

fn named_in(example: &Example) -> impl Iterator<Item = (Sort, &Name)> {
    example.lines.iter().filter_map(|line| match line {
        ExampleLine::Mark { rule, .. } | ExampleLine::At { rule, .. } => Some((Sort::Rule, rule)),
        ExampleLine::Set(change) => Some((Sort::Definition, &change.name)),
        ExampleLine::Given(name, _) | ExampleLine::Pile(name, _) => Some((Sort::Definition, name)),
        _ => None,
    })
}
