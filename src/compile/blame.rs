//! Leads a mistake that shows in an inherited file back to the line that caused it.
//!
//! The lines on top of that file are taken away, one after another, until the mistake is gone. So
//! no kind of mistake needs to know what can cause it.

use hashbrown::HashMap;

use super::Chain;
use crate::diagnostic::{Code, Diagnostic, Note};
use crate::source::{Site, Span};
use crate::syntax::tree::{Declaration, Definition, Expression, Item};
use crate::wording::quoted;

/// The inherited lines that are shown for one cause.
const SHOWN_PLACES: usize = 3;

/// A line that may have caused a mistake in the files below it.
struct Suspect {
    /// What a report marks, and what the merge knows it by.
    span: Span,
    /// The first layer that lies below it.
    above: usize,
}

/// A mistake in an inherited declaration.
struct Symptom<'a> {
    mistake: &'a Diagnostic,
    site: &'a Site,
    layer: usize,
}

impl Chain {
    /// The same problems, with those that a later line has caused as one at that line.
    pub(super) fn blame(&self, problems: &[Diagnostic]) -> Vec<Diagnostic> {
        let suspects = self.suspects();
        let mut problems_without = HashMap::new();
        let mut stays = |site: &Site, count: usize| {
            let left = problems_without.entry(count).or_insert_with(|| {
                let spans = Vec::from_iter(suspects[..count].iter().map(|own| own.span));
                let rules = self.check(&[], None, &spans).rules;
                rules.map_or_else(|error| error.diagnostics().to_vec(), |rules| rules.warnings)
            });
            left.iter().any(|problem| problem.site() == Some(site))
        };

        let (mut all, mut caused) = (Vec::new(), Vec::<(usize, Symptom)>::new());
        for problem in problems {
            let cause = self.symptom(problem).and_then(|symptom| {
                let above = suspects.partition_point(|own| own.above <= symptom.layer);
                let counts = Vec::from_iter(1..=above);
                let cause = counts.partition_point(|&count| stays(symptom.site, count));
                (cause < above).then_some((cause, symptom))
            });
            match cause {
                Some(cause) => caused.push(cause),
                None => all.push(problem.clone()),
            }
        }
        caused.sort_by_key(|&(cause, _)| cause);
        let groups = caused.chunk_by(|a, b| a.0 == b.0).map(|group| {
            let symptoms = Vec::from_iter(group.iter().map(|(_, symptom)| symptom));
            self.at_the_cause(&suspects[group[0].0], &symptoms)
        });
        groups.chain(all).collect()
    }

    /// From the top down. In a file, the overrides come first, as they may need what it adds.
    fn suspects(&self) -> Vec<Suspect> {
        let changes = self.changes.iter().map(|own| own.name.span.to(own.value.span));
        let mut all = Vec::from_iter(changes.map(|span| Suspect { span, above: 0 }));
        for (number, layer) in self.layers.iter().enumerate() {
            let mut declarations = Vec::from_iter(layer.file.declarations.iter().skip(1));
            declarations.sort_by_key(|own| !own.overrides);
            all.extend(
                declarations.iter().map(|own| Suspect { span: own.extent, above: number + 1 }),
            );
        }
        all
    }

    fn symptom<'a>(&self, mistake: &'a Diagnostic) -> Option<Symptom<'a>> {
        let site = mistake.site()?;
        let layer = self.layers.iter().position(|layer| layer.source.is(&site.source))?;
        // The other warnings say what to do wherever they stand.
        let may_be_caused = !mistake.is_warning() || mistake.is(&Code::Evaluation);
        may_be_caused.then_some(Symptom { mistake, site, layer })
    }

    fn at_the_cause(&self, cause: &Suspect, symptoms: &[&Symptom]) -> Diagnostic {
        let (mut overrides, mut notes) = (Vec::new(), Vec::new());
        for symptom in symptoms {
            let Some(written) = self.override_for(symptom) else { continue };
            if !overrides.contains(&written) {
                overrides.push(written);
                notes.push(Note::place(symptom.mistake.message(), symptom.site.clone()));
            }
        }
        let Symptom { mistake, layer, .. } = symptoms[0];
        let game = self.layers[*layer].heading().map_or("", |(name, _)| &name.value);
        let message = format!("this does not fit {}: {}", quoted(game), mistake.message());
        let help = match (&overrides[..], cause.above) {
            ([], _) => "change it".to_owned(),
            (_, 0) => format!("change it, or write a variant that has:\n{}", overrides.join("\n")),
            _ => format!("change it, or also write:\n{}", overrides.join("\n")),
        };
        let mut blamed = Diagnostic::new(mistake.details().code.clone(), message)
            .at(first_line(self.sources.site(cause.span)))
            .with_help(help);
        if mistake.is_warning() {
            blamed = blamed.warning();
        }
        notes.into_iter().take(SHOWN_PLACES).fold(blamed, Diagnostic::note)
    }

    /// How a variant replaces the part of a declaration that has a mistake.
    fn override_for(&self, symptom: &Symptom) -> Option<String> {
        let has_it = |span| self.sources.site(span).span.holds(symptom.site.span);
        let is_in = |value: &Expression| has_it(value.span);
        let is_after = |value: &Expression| self.sources.site(value.span).span < symptom.site.span;
        let declarations = &self.layers[symptom.layer].file.declarations;
        let Declaration { item, .. } = declarations.iter().find(|own| has_it(own.extent))?;
        let words = match item {
            Item::Definition(name, Definition::Setting { value, .. }) if is_in(value) => {
                format!("{} =", name.value)
            }
            Item::NewValue(change) => format!("{} =", change.name.value),
            Item::Definition(name, own) => format!("{} {}", own.keyword(), name.value),
            Item::Rule(rule) if rule.when.as_ref().is_some_and(is_in) => {
                format!("rule {} when", rule.name.value)
            }
            Item::Rule(rule) if rule.then.as_ref().is_some_and(|then| has_it(then.span)) => {
                format!("rule {} then", rule.name.value)
            }
            // A rule's message is all that stands between those two.
            Item::Rule(rule) if rule.when.as_ref().is_some_and(is_after) => {
                format!("rule {} say", rule.name.value)
            }
            Item::Rule(rule) => format!("rule {}", rule.name.value),
            Item::Part(part) => part.title().to_owned(),
            Item::Figure(own) => format!("figure {}", own.name.value),
            Item::Team(own) => format!("team {}", own.name.value),
            Item::Kind(own) => format!("kind {}", own.name.value),
            Item::Call(own) => format!("call {}", own.name.value),
            Item::Phase(own) => format!("phase {}", own.name.value),
            Item::Offer(_) => "offer".to_owned(),
            Item::Show(_) => "show".to_owned(),
            _ => return None,
        };
        Some(format!("override {words} …"))
    }
}

fn first_line(Site { source, span }: Site) -> Site {
    let line = span.text(source.text()).lines().next().unwrap_or_default();
    source.site(Span::of(line, source.text()))
}
