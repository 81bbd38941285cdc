//! The state of checking one draft.

use hashbrown::{HashMap, HashSet};

use super::Mistakes;
use super::index::{Index, Meaning};
use super::merge::{Defined, Draft};
use super::named::Declared;
use super::scope::{Local, Scope};
use super::typed::Typed;
use crate::diagnostic::{Code, Diagnostic};
use crate::eval::{Expr, Fault, Kind, Machine, Register, Type, Value, Vocabulary};
use crate::model::{Fact, Moment, OrderedPile, RuleSet, Table};
use crate::source::{Site, Span};
use crate::syntax::tree::Name;
use crate::wording::{Help, quoted, suggestion};

/// Checks expressions. The functions in `declarations/` use it for those that they hold.
pub struct Checker<'a, 'm> {
    pub draft: &'a Draft<'a>,
    pub mistakes: &'a mut Mistakes<'m>,
    /// The same rules with other settings, whose unchanged parts need no second check.
    pub earlier: Option<&'a RuleSet>,
    pub vocabulary: Vocabulary,
    pub known: KnownNames<'a>,
    /// Their values before a game starts.
    pub registers: Vec<Value>,
    pub index: Index,
    pub cost: Cost,
    /// What constants alone make fail, in the order found.
    pub certain_faults: Vec<Fault>,
    /// The definitions and rules that are being written out, to catch recursion.
    pub expanding: Vec<Span>,
    /// Where constants are worked out.
    pub scratch: Machine,
}

/// What the names of the files stand for.
#[derive(Default)]
pub struct KnownNames<'a> {
    /// Each moment of this game, and how it is written.
    pub moments: Vec<(Moment, String)>,
    /// The names that stand for one value, such as the players' and the colours'.
    pub constants: HashMap<&'a str, (Typed, Span)>,
    /// Givens and remembered facts. `None` marks one whose type is a mistake.
    pub stored: HashMap<&'a str, Option<Fact>>,
    pub ordered_piles: Vec<OrderedPile>,
    /// In a game with a match: `deal` and `total`.
    pub match_facts: Option<[Fact; 2]>,
    /// `score`, which only `won by` and a measure can read.
    pub final_scores: Option<Fact>,
    /// The settings that have been worked out so far.
    pub settings: HashMap<&'a str, Option<Typed>>,
    /// The settings that the rule in hand has used, with their values.
    pub settings_used: Vec<(String, Value)>,
    /// The players without a seat whom an expression has named.
    pub unseated_used: Vec<String>,
    /// Every name that has been a variable, to tell a stray one from a misspelt one.
    pub variables: HashSet<&'a str>,
}

/// What is held to the limits on expressions.
#[derive(Clone, Copy, Default)]
pub struct Cost {
    /// How deep the expression in hand is nested.
    pub depth: usize,
    pub parts: usize,
    /// The steps that a game may take for all expressions, and those taken now for constant ones.
    pub steps: u64,
    pub early_steps: u64,
}

/// How far checking had come, so that what a later check has found and cost can be taken back.
#[derive(Clone, Copy)]
pub struct Checkpoint {
    cost: Cost,
    mistakes: usize,
    certain_faults: usize,
}

impl<'a, 'm> Checker<'a, 'm> {
    pub fn new(
        draft: &'a Draft<'a>,
        earlier: Option<&'a RuleSet>,
        mistakes: &'a mut Mistakes<'m>,
    ) -> Self {
        Self {
            draft,
            mistakes,
            earlier,
            vocabulary: Vocabulary::default(),
            known: KnownNames::default(),
            registers: vec![0; Register::FIRST_FREE.0 as usize],
            index: Index::default(),
            cost: Cost::default(),
            certain_faults: Vec::new(),
            expanding: Vec::new(),
            scratch: Machine::default(),
        }
    }

    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint {
            cost: self.cost,
            mistakes: self.mistakes.found.len(),
            certain_faults: self.certain_faults.len(),
        }
    }

    pub fn roll_back(&mut self, to: Checkpoint) {
        self.cost = to.cost;
        self.mistakes.found.truncate(to.mistakes);
        self.certain_faults.truncate(to.certain_faults);
    }

    pub fn foresee(&mut self, fault: Fault) {
        if self.certain_faults.len() < crate::limits::MISTAKES
            && !self.certain_faults.contains(&fault)
        {
            self.certain_faults.push(fault);
        }
    }

    pub fn allocate(&mut self, count: usize) -> Register {
        let first = Register(self.registers.len() as u32);
        self.registers.resize(self.registers.len() + count, 0);
        first
    }

    /// A scope with one more variable, and the register that holds it.
    pub fn bind(
        &mut self,
        scope: &Scope<'a>,
        name: &'a str,
        declared: Span,
        kind: Kind,
    ) -> (Scope<'a>, Register) {
        let register = self.allocate(1);
        self.known.variables.insert(name);
        let mut scope = scope.clone();
        scope.locals.push(Local {
            name,
            declared,
            value: Typed::new(Expr::read(register), Type::One(kind)),
        });
        (scope, register)
    }

    /// The scope of a score, and the register that says whose it is.
    pub fn score_scope(&mut self, span: Span) -> (Scope<'a>, Register) {
        // A well has no `player`, so there the variable gets a name that nobody can write.
        let name = if self.draft.table == Table::Tricks { "player" } else { "" };
        self.bind(&Scope::at(Moment::End), name, span, Kind::Player)
    }

    /// The definition that a clause names. If there is none, one that `suits` may be suggested.
    pub fn definition(
        &mut self,
        what: &str,
        name: &Name,
        suits: fn(&Self, &str) -> bool,
    ) -> Option<&'a Declared<'a, Defined<'a>>> {
        let definitions = &self.draft.definitions;
        let Some(entry) = definitions.get(&name.value) else {
            let known = Vec::from_iter(definitions.names().filter(|own| suits(self, own)));
            return self.unknown(what, name, &known);
        };
        self.index.note(name.span, Meaning::Declared(entry.span), None);
        Some(entry)
    }

    /// Notes what a name stands for, and passes its value on.
    pub fn mention(&mut self, span: Span, meaning: Meaning, value: Option<Typed>) -> Option<Typed> {
        self.index.note(span, meaning, value.as_ref().map(|value| value.ty));
        value
    }

    pub fn site(&self, span: Span) -> Site {
        self.mistakes.sources.site(span)
    }

    pub fn report<T>(&mut self, mistake: Diagnostic) -> Option<T> {
        self.mistakes.add(mistake);
        None
    }

    pub fn refuse<T>(
        &mut self,
        code: Code,
        span: Span,
        message: impl Into<String>,
        help: impl Into<Help>,
    ) -> Option<T> {
        self.report(self.mistakes.at(code, span, message).with_help(help))
    }

    /// Reports a name that is none of `known`, unless a syntax error may be hiding its declaration.
    pub fn unknown<T>(&mut self, what: &str, name: &Name, known: &[&str]) -> Option<T> {
        self.unknown_where(what, name, known, known)
    }

    /// The same, where only some of the known names could stand.
    pub fn unknown_where<T>(
        &mut self,
        what: &str,
        name: &Name,
        known: &[&str],
        choices: &[&str],
    ) -> Option<T> {
        if self.mistakes.is_full() || self.draft.doubtful.contains(&name.value.as_str()) {
            return None;
        }
        let message = format!("unknown {what} {}", quoted(&name.value));
        let help = suggestion(&name.value, known.iter().copied());
        let mistake = self.mistakes.at(Code::UnknownName, name.span, message).with_help(help);
        self.report(mistake.with_choices(choices.iter().copied()))
    }

    /// The index, with what is known of each definition whether or not it is used.
    pub fn into_index(mut self) -> Index {
        for entry in self.draft.definitions.iter() {
            let setting = self.known.settings.get(entry.name).and_then(Option::as_ref);
            let stored = self.known.stored.get(entry.name).and_then(Option::as_ref);
            let ty = setting.map(|setting| setting.ty).or(stored.map(|fact| fact.ty));
            let value =
                setting.and_then(|own| Some(self.vocabulary.show(own.expr.as_constant()?, own.ty)));
            self.index.definitions.insert(entry.name.to_owned(), (ty, value));
        }
        self.index.vocabulary = self.vocabulary;
        self.index
    }

    /// The option that a word names.
    pub fn choose<T: Copy>(
        &mut self,
        what: &str,
        word: &Name,
        options: &[T],
        name: fn(T) -> &'static str,
    ) -> Option<T> {
        let chosen = options.iter().copied().find(|&option| name(option) == word.value);
        chosen.or_else(|| {
            self.unknown(
                what,
                word,
                &options.iter().map(|&option| name(option)).collect::<Vec<_>>(),
            )
        })
    }
}
