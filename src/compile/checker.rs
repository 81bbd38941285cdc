//! The state of checking one draft, and the order in which it is checked.

use hashbrown::{HashMap, HashSet};

use super::Mistakes;
use super::index::{Index, Meaning};
use super::merge::Draft;
use super::scope::{Local, Scope};
use super::typed::Typed;
use crate::diagnostic::{Code, Diagnostic};
use crate::eval::{Expr, Fault, Kind, Machine, Register, Type, Value, Vocabulary};
use crate::model::{Fact, Moment, RuleSet, Stages};
use crate::source::{Site, Span};
use crate::syntax::tree::{Definition, Name};
use crate::wording::{quoted, suggestion};

pub struct Checker<'a, 'm> {
    pub draft: &'a Draft<'a>,
    pub mistakes: &'a mut Mistakes<'m>,
    pub vocabulary: Vocabulary,
    /// Each moment of this game, and how it is written.
    pub moments: Vec<(Moment, String)>,
    /// The names that stand for one value, such as the players' and the colours'.
    pub constants: HashMap<&'a str, (Typed, Span)>,
    /// Givens and remembered facts. `None` marks one whose type is a mistake.
    pub stored: HashMap<&'a str, Option<Fact>>,
    /// The settings that have been worked out so far.
    pub settings: HashMap<&'a str, Option<Typed>>,
    pub registers: Vec<Value>,
    pub index: Index,
    /// The same rules with other settings, whose unchanged parts need no second check.
    pub earlier: Option<&'a RuleSet>,
    /// The settings that the rule in hand has used, with their values.
    pub settings_used: Vec<(String, Value)>,
    /// Every name that has been a variable, to tell a stray one from a misspelt one.
    pub variables: HashSet<&'a str>,
    /// The definitions and rules that are being written out, to catch recursion.
    pub expanding: Vec<Span>,
    pub depth: usize,
    pub parts: usize,
    pub steps: u64,
    /// Where constants are worked out, and the steps that quantifiers have taken there.
    pub scratch: Machine,
    pub early_steps: u64,
    /// What constants alone make fail, in the order found.
    pub certain_faults: Vec<Fault>,
    /// Other warnings.
    pub doubts: Vec<Diagnostic>,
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
            vocabulary: Vocabulary::default(),
            moments: Vec::new(),
            doubts: Vec::new(),
            constants: HashMap::new(),
            stored: HashMap::new(),
            settings: HashMap::new(),
            registers: vec![0; Register::FIRST_FREE.0 as usize],
            index: Index::default(),
            earlier,
            settings_used: Vec::new(),
            variables: HashSet::new(),
            expanding: Vec::new(),
            depth: 0,
            parts: 0,
            steps: 0,
            scratch: Machine::default(),
            early_steps: 0,
            certain_faults: Vec::new(),
        }
    }

    pub fn rule_set(&mut self) -> Option<RuleSet> {
        self.check_parts();
        self.declare_vocabulary();
        let moments = Moment::all(self.draft.table, &self.vocabulary).into_iter();
        self.moments = moments.map(|moment| (moment, moment.phrase(&self.vocabulary))).collect();
        self.declare_stored();
        let givens = self.check_definitions();
        let (setup, score) = (self.setup(), self.score());
        let mut stages = Stages::new(&self.vocabulary);
        let facts = self.facts(&mut stages);
        let rules = self.rules(&mut stages);
        self.ends(&mut stages);
        self.count_looking_ahead();

        // A rule that is taken over needs room for its variables.
        self.registers.resize(
            self.registers.len().max(self.earlier.map_or(0, |earlier| earlier.registers.len())),
            0,
        );

        let draft = self.draft;
        let settings = draft.definitions.iter().filter(|entry| {
            matches!(entry.value.definition, Definition::Setting { .. } | Definition::Given(_))
        });
        Some(RuleSet {
            lineage: draft.lineage.iter().map(|name| name.value.clone()).collect(),
            doc: draft.doc.map(str::to_owned),
            sources: self.mistakes.sources.clone(),
            setup: setup?,
            settings: settings.map(|entry| entry.name.to_owned()).collect(),
            givens,
            facts,
            rules,
            dropped_rules: draft.dropped_rules.iter().map(|&name| name.to_owned()).collect(),
            stages,
            score,
            parts: self.parts,
            warnings: self
                .unused()
                .into_iter()
                .chain(self.doubts.clone())
                .chain(self.bound_to_fail())
                .collect(),
            vocabulary: self.vocabulary.clone(),
            registers: std::mem::take(&mut self.registers),
        })
    }

    /// A variant is not told of what it leaves unused in its parent.
    fn unused(&self) -> Vec<Diagnostic> {
        let used: HashSet<_> = self.index.iter().map(|(_, mention)| mention.meaning).collect();
        let own = self.draft.definitions.iter().filter(|entry| entry.layer == 0);
        own.filter(|entry| {
            !used.contains(&Meaning::Declared(entry.span)) && !entry.name.starts_with('_')
        })
        .take(crate::limits::MISTAKES)
        .map(|entry| {
            self.mistakes
                .at(Code::Unused, entry.span, format!("{} is never used", quoted(entry.name)))
                .with_help("use it, remove it, or start its name with `_`")
                .warning()
        })
        .collect()
    }

    pub fn foresee(&mut self, fault: Fault) {
        if self.certain_faults.len() < crate::limits::MISTAKES
            && !self.certain_faults.contains(&fault)
        {
            self.certain_faults.push(fault);
        }
    }

    fn bound_to_fail(&self) -> impl Iterator<Item = Diagnostic> {
        self.certain_faults.iter().map(|Fault { problem, span }| {
            let message = format!("this fails in every game that gets here: {problem}");
            self.mistakes.at(Code::Evaluation, *span, message).with_help(problem.help()).warning()
        })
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
        self.variables.insert(name);
        let mut scope = scope.clone();
        scope.locals.push(Local {
            name,
            declared,
            value: Typed::new(Expr::read(register), Type::One(kind)),
        });
        (scope, register)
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
        help: impl Into<String>,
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
            let setting = self.settings.get(entry.name).and_then(Option::as_ref);
            let stored = self.stored.get(entry.name).and_then(Option::as_ref);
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
