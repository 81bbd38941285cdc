//! Resolves names.

use super::facts::{HANDS, Lifetime, SCORE, TOTAL};
use super::stored::hands;
use crate::compile::checker::Checker;
use crate::compile::index::Meaning;
use crate::compile::scope::{Scope, When};
use crate::compile::typed::Typed;
use crate::diagnostic::Code;
use crate::eval::{Kind, NONE, Type};
use crate::limits;
use crate::model::{Fact, Table};
use crate::source::Span;
use crate::syntax::tree::Name;
use crate::wording::{Help, nearest, quoted};

impl<'a> Checker<'a, '_> {
    pub fn name(&mut self, name: &str, span: Span, scope: &Scope<'a>) -> Option<Typed> {
        if self.is_own(name, span, scope) {
            let local = scope.local(name).map(|local| (local.value.clone(), local.declared));
            if let Some((value, declared)) =
                local.or_else(|| self.known.constants.get(name).cloned())
            {
                return self.mention(span, Meaning::Declared(declared), Some(value));
            }
            return self.use_definition(
                self.draft.definitions.get(name)?,
                &[],
                (span, span),
                scope,
            );
        }
        let fact = self.table_fact(name);
        let at_hand = match scope.when {
            When::Anywhere if fact.is_none() && self.is_value_of_a_call(name) => {
                self.value_of_some_call(name)
            }
            _ => scope.at_hand.iter().find(|local| local.name == name).cloned(),
        };
        if let Some(local) = at_hand {
            return self.mention(span, Meaning::Declared(local.declared), Some(local.value));
        }
        if let Some(fact) = fact {
            return self.read_fact(fact, span, scope);
        }
        if self.per_player_fact(name).is_some() {
            return self.lacks_index(name, &[Kind::Player], span);
        }
        if self.draft.calls.get(name).is_some() {
            return self.call_of(&Name { value: name.to_owned(), span }, &[], span, scope);
        }
        match self.vocabulary.names(Kind::Card).iter().position(|card| *card == name) {
            Some(card) if !self.vocabulary.deck.is_empty() => {
                Some(Typed::constant(self.vocabulary.deck[card], Type::One(Kind::Card)))
            }
            _ if self.vocabulary.unseated.iter().any(|own| own == name) => {
                self.known.unseated_used.push(name.to_owned());
                Some(Typed::constant(NONE, Type::Maybe(Kind::Player)))
            }
            _ => self.unknown_name(name, span, scope),
        }
    }

    /// Whether a name that is used at `span` is one that the files declare.
    ///
    /// That wins over a fact of the table, so that a new fact cannot break an old file. But the
    /// files that a variant extends were written for the fact, and keep it.
    pub fn is_own(&self, name: &str, span: Span, scope: &Scope) -> bool {
        let layer = |span| self.mistakes.sources.text_of(span);
        let constant = self.known.constants.get(name).map(|&(_, declared)| layer(declared));
        let declared = constant.or_else(|| Some(self.draft.definitions.get(name)?.first_layer));
        let is_in_parent =
            |declared| (declared + 1..self.draft.lineage.len()).contains(&layer(span));
        scope.local(name).is_some()
            || declared
                .is_some_and(|declared| !(is_in_parent(declared) && self.is_table_name(name)))
    }

    fn is_value_of_a_call(&self, name: &str) -> bool {
        self.draft
            .calls
            .iter()
            .any(|call| call.value.parameters.iter().any(|(own, _)| own.value == name))
    }

    fn is_table_name(&self, name: &str) -> bool {
        self.table_facts().any(|(path, ..)| path.split('.').next() == Some(name))
            || self.per_player_fact(name).is_some()
    }

    /// `hands`, a match's `total` or a measure's `score`, with its name and how long it lives.
    pub fn per_player_fact(&self, name: &str) -> Option<(Fact, &'static str, Lifetime)> {
        match (name, &self.known.match_facts) {
            (HANDS, _) if self.draft.table == Table::Tricks => {
                Some((hands(), HANDS, Lifetime::Game))
            }
            (TOTAL, Some([_, total])) => Some((total.clone(), TOTAL, Lifetime::Match)),
            (SCORE, _) => Some((self.known.final_scores.clone()?, SCORE, Lifetime::Game)),
            _ => None,
        }
    }

    fn unknown_name<T>(&mut self, name: &str, span: Span, scope: &Scope<'a>) -> Option<T> {
        let doubtful = &self.draft.doubtful;
        let lacks_names = self.draft.table == Table::Tricks
            && (self.vocabulary.deck.is_empty() || self.vocabulary.players.is_empty());
        if self.mistakes.is_full() || doubtful.contains(&name) || lacks_names {
            return None;
        }
        if let Some(field) = self.fields_of(name).first() {
            let help = format!("name one of its parts, such as `{name}.{field}`");
            return self.refuse(
                Code::Type,
                span,
                format!("{} is not a value by itself", quoted(name)),
                help,
            );
        }
        let mut constants: Vec<_> = self.known.constants.keys().copied().collect();
        constants.sort_unstable();
        let own = (scope.locals.iter().chain(&*scope.at_hand).map(|local| local.name))
            .chain(self.draft.definitions.names());
        let values =
            constants.into_iter().chain(self.draft.calls.names()).chain(["none", "true", "false"]);
        let facts = self.table_facts().map(|(path, ..)| *path);
        let known =
            own.clone().chain(facts).chain(values.clone()).chain(self.vocabulary.names(Kind::Card));
        let functions = self.functions().map(|(function, ..)| *function);
        let per_player =
            [HANDS, TOTAL].into_iter().filter(|name| self.per_player_fact(name).is_some());
        let built_in: Vec<&str> =
            Vec::from_iter(self.facts_at(scope).chain(per_player).chain(functions));
        let choices = own.chain(built_in).chain(values);
        let help = match nearest(name, known) {
            _ if self.known.variables.contains(name) => format!(
                "`{name}` exists only inside its quantifier; use brackets to extend that, or `for each {name} in …` on a rule"
            ).into(),
            _ if self.functions().any(|(function, ..)| *function == name) => {
                format!("it is a function, as in `{name}(…)`").into()
            }
            _ if self.kind_named(name).is_some_and(|kind| matches!(kind, Kind::Own(_))) => {
                format!("it is a kind; `{name}.values` is the set of all its values").into()
            }
            _ if name == SCORE => {
                "only `won by` and measures can read the scores, in a game that has a `score`".into()
            }
            _ if self.is_value_of_a_call(name) => {
                format!(
                    "it is a value of a call, and is written `call.{name}` away from that call's own moments"
                ).into()
            }
            Some(near) => Help::did_you_mean(name, near),
            None => {
                "declare it with `setting`, `let` or `remember`, or check its spelling".into()
            }
        };
        let mistake =
            self.mistakes.at(Code::UnknownName, span, format!("unknown name {}", quoted(name)));
        let mistake = mistake.with_help(help).with_choices(choices.take(limits::CHOICES));
        self.report(mistake)
    }

    /// The table's facts that are written `owner.field`.
    pub fn fields_of(&self, owner: &str) -> Vec<&'static str> {
        self.table_facts()
            .filter_map(|(path, ..)| path.strip_prefix(owner)?.strip_prefix('.'))
            .collect()
    }
}
