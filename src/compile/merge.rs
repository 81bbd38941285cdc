//! Lays a chain's files over one another, from the base game up.

use hashbrown::HashSet;

use super::chain::Asked;
use super::named::{Declared, Named};
use super::parts::Parts;
use super::{Chain, Mistakes};
use crate::diagnostic::Code;
use crate::model::Table;
use crate::source::Span;
use crate::syntax::hold::{self, HOLD};
use crate::syntax::tree::{
    Basis, Call, Declaration, Definition, Dropped, Expression, Item, Message, Name, NewValue,
    OwnKind, Part, Phase, Picture, Shown, Subject, Team,
};
use crate::syntax::{tree, without_equals};
use crate::wording::{quoted, suggestion};
use std::sync::Arc;

/// One game's declarations, after every override and drop.
pub struct Draft<'a> {
    pub table: Table,
    /// The game's own name, then those of the games that it extends.
    pub lineage: Vec<&'a Name>,
    pub doc: Option<&'a str>,
    /// By their titles, while the files are merged.
    titled: Named<'a, &'a Part>,
    pub parts: Parts<'a>,
    /// What `override players = N` or `--set` has put in place of the usual number.
    pub player_count: Option<&'a Expression>,
    pub figures: Named<'a, &'a Picture>,
    pub teams: Named<'a, &'a Team>,
    pub kinds: Named<'a, &'a OwnKind>,
    pub calls: Named<'a, &'a Call>,
    pub phases: Named<'a, &'a Phase>,
    /// By the name of each call, with the condition if there is one.
    pub offers: Named<'a, Option<&'a Expression>>,
    /// The latest `offer` that names a hold.
    offer_of_a_hold: Option<&'a tree::Offer>,
    pub secrets: Named<'a, ()>,
    pub shown: Named<'a, &'a Shown>,
    pub definitions: Named<'a, Defined<'a>>,
    pub rules: Named<'a, Clauses<'a>>,
    pub dropped_rules: Vec<&'a str>,
    /// These stay declared, so that what is written for their moments is still understood.
    pub dropped_calls: Vec<&'a str>,
    pub dropped_phases: Vec<&'a str>,
    pub doubtful: Vec<&'a str>,
    pub asked: &'a [Arc<Asked>],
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
    pub subjects: &'a [Subject],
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
            subjects: if by.subjects.is_empty() { self.subjects } else { &by.subjects },
            when: by.when.as_ref().or(self.when),
            say: by.say.as_ref().or(self.say),
            then: by.then.as_ref().or(self.then),
        }
    }
}

impl<'a> Draft<'a> {
    pub fn merge(
        chain: &'a Chain,
        changes: &[&'a NewValue],
        left_out: &[Span],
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
            asked: &chain.asked,
            titled: Named::new(""),
            parts: Parts::default(),
            player_count: None,
            figures: Named::new("figure "),
            teams: Named::new("team "),
            kinds: Named::new("kind "),
            calls: Named::new("call "),
            phases: Named::new("phase "),
            offers: Named::new("offer "),
            offer_of_a_hold: None,
            secrets: Named::new("secret "),
            shown: Named::new("show "),
            dropped_calls: Vec::new(),
            dropped_phases: Vec::new(),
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
        let left_out = HashSet::<usize>::from_iter(left_out.iter().map(|span| span.start()));
        let is_kept = |span: Span| !left_out.contains(&span.start());
        for (number, layer) in chain.layers.iter().enumerate().rev() {
            for declaration in layer.file.declarations[1..].iter().filter(|own| is_kept(own.extent))
            {
                draft.declare(declaration, number, mistakes);
            }
        }
        draft.declare_the_hold(mistakes);
        let changes = chain.changes.iter().map(|change| &**change).chain(changes.iter().copied());
        for change in changes.filter(|own| is_kept(own.name.span)) {
            draft.change(change, None, mistakes);
        }
        draft.parts = Parts::of(&draft.titled);
        Some(draft)
    }

    fn declare(&mut self, declaration: &'a Declaration, layer: usize, mistakes: &mut Mistakes) {
        let Declaration { doc, overrides, span, item, .. } = declaration;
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
                if matches!(part, Part::Players(_)) {
                    self.player_count = None;
                }
                let entry = Declared::at(part.title(), *span, layer, part);
                self.titled.put(entry, *overrides, mistakes);
            }
            Item::Figure(figure) => {
                self.figures.put(Declared::new(&figure.name, layer, figure), *overrides, mistakes);
            }
            Item::Definition(name, definition) => {
                let defined = Defined { definition, new_value: None, pinned: false };
                self.definitions.put(Declared::new(name, layer, defined), *overrides, mistakes);
            }
            Item::Team(team) => {
                self.teams.put(Declared::new(&team.name, layer, team), *overrides, mistakes);
            }
            Item::Kind(kind) => {
                self.kinds.put(Declared::new(&kind.name, layer, kind), *overrides, mistakes);
            }
            Item::Call(call) => {
                self.calls.put(Declared::new(&call.name, layer, call), *overrides, mistakes);
            }
            Item::Phase(phase) => {
                self.phases.put(Declared::new(&phase.name, layer, phase), *overrides, mistakes);
                if let Some(later) = &phase.before {
                    self.phases.move_before(&phase.name.value, later, mistakes);
                }
            }
            Item::Offer(offer) => {
                for call in &offer.calls {
                    if call.value == HOLD {
                        self.offer_of_a_hold = Some(offer);
                    }
                    self.offers.put(
                        Declared::new(call, layer, offer.when.as_ref()),
                        *overrides,
                        mistakes,
                    );
                }
            }
            Item::Secret(calls) => {
                for call in calls {
                    self.secrets.put(Declared::new(call, layer, ()), *overrides, mistakes);
                }
            }
            Item::Show(all) => {
                for shown in all {
                    self.shown.put(Declared::new(&shown.label, layer, shown), *overrides, mistakes);
                }
            }
            Item::Drop(dropped, name) => self.drop(*dropped, name, mistakes),
            Item::NewValue(change) => self.change(change, Some(layer), mistakes),
            Item::Rule(rule) => {
                let old = self.rules.get(&rule.name.value).map(|old| old.value).unwrap_or_default();
                self.rules.put(
                    Declared::new(&rule.name, layer, old.overridden(rule, doc.as_deref())),
                    *overrides,
                    mistakes,
                );
            }
        }
    }

    /// It comes after all files, so that none can change how a hold works. Where a variant has dropped
    /// the offer, it still does, so that the parent's rules about it are understood.
    fn declare_the_hold(&mut self, mistakes: &mut Mistakes) {
        let Some(offer) = self.offer_of_a_hold.filter(|_| self.table == Table::Well) else {
            return;
        };
        let word = offer.calls.iter().find(|call| call.value == HOLD).expect("it names one").span;
        let layer = self.lineage.len();
        for declaration in offer.hold.get_or_init(|| hold::declarations(word)) {
            self.declare(declaration, layer, mistakes);
        }
    }

    fn drop(&mut self, dropped: Dropped, name: &'a Name, mistakes: &mut Mistakes) {
        match dropped {
            Dropped::Rule => {
                self.rules.remove(name, mistakes);
                self.dropped_rules.push(&name.value);
            }
            Dropped::Figure => self.figures.remove(name, mistakes),
            Dropped::Call => self.dropped_calls.extend(self.calls.known(name, "drop", mistakes)),
            Dropped::Phase => self.dropped_phases.extend(self.phases.known(name, "drop", mistakes)),
            Dropped::Offer => self.offers.remove(name, mistakes),
            Dropped::Secret => self.secrets.remove(name, mistakes),
            Dropped::Show => self.shown.remove(name, mistakes),
            Dropped::Part => self.titled.remove(name, mistakes),
        }
    }

    /// Gives a definition another value, from a file's layer or from outside the files.
    fn change(
        &mut self,
        NewValue { name, value }: &'a NewValue,
        layer: Option<usize>,
        mistakes: &mut Mistakes,
    ) {
        let Some(old) = self.definitions.get_mut(&name.value) else {
            if self.doubtful.contains(&name.value.as_str()) {
                return;
            }
            if let Some(Part::Players(players)) = self.titled.get(&name.value).map(|own| own.value)
                && players.counts.is_some()
            {
                self.player_count = Some(value);
                return;
            }
            match without_equals(&name.value, true) {
                Some(help) => {
                    let message =
                        format!("there is no setting {} to override", quoted(&name.value));
                    mistakes
                        .add(mistakes.at(Code::UnknownName, name.span, message).with_help(help));
                }
                None => self.definitions.absent(&name.value, name.span, "override", mistakes),
            }
            return;
        };
        let changeable = match old.value.definition {
            Definition::Setting { .. } | Definition::Given(_) => true,
            Definition::Let { parameters, .. } => parameters.is_empty() && layer.is_some(),
            Definition::Remember(..) | Definition::Pile { .. } => false,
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
