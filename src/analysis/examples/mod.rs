//! Runs the example games inside a rule file.

mod record;

use std::sync::Arc;

use hashbrown::{HashMap, HashSet};

use crate::compile::Rules;
use crate::diagnostic::{Code, Diagnostic, Error};
use crate::limits;
use crate::model::{Rule, RuleSet};
use crate::replay::Verdict;
use crate::source::Source;
use crate::syntax::tree::{Example, ExampleLine, Item, NewValue, Part};

pub struct Trial {
    pub title: String,
    /// A warning that it checks nothing.
    pub emptiness: Option<Diagnostic>,
    pub result: Result<Verdict, Error>,
}

impl Trial {
    pub fn warnings(&self) -> impl Iterator<Item = &Diagnostic> {
        self.emptiness.iter().chain(self.result.iter().flat_map(Verdict::warnings))
    }
}

/// Runs a file's own examples; a variant does not inherit its parent's.
pub fn run(rules: &Rules) -> Result<Vec<Trial>, Diagnostic> {
    let examples = &rules.chain.layers[0].file.examples;
    if let Some(extra) = examples
        .iter()
        .filter(|example| !changes(example).is_empty())
        .nth(limits::EXAMPLES_WITH_SET)
    {
        let message = format!(
            "a rule file has at most {} examples with `set`, the limit",
            limits::EXAMPLES_WITH_SET
        );
        return Err(Diagnostic::new(Code::Limit, message)
            .at(rules.set.sources.site(extra.title.span))
            .with_help("move the rest to variants"));
    }
    // Examples that set the same share one compile.
    let mut variants = HashMap::new();
    let trial = |example: &Example| {
        let changes = changes(example);
        let written =
            |change: &&NewValue| change.name.span.to(change.value.span).text(rules.source().text());
        let hands = hands_of_the_first_deal(example);
        let compile = || match rules.with_players(hands).unwrap_or_else(|| Ok(rules.clone()))? {
            seated if changes.is_empty() => Ok(seated.set),
            seated => seated.chain.vary(&seated.set, &changes).map(Arc::new),
        };
        let key = (
            rules.set.player_counts.as_ref().map(|_| hands),
            Vec::from_iter(changes.iter().map(written)),
        );
        let set: Result<_, Error> = variants.entry(key).or_insert_with(compile).clone();
        let result = set.and_then(|set| replay(set, rules.source(), example));
        Trial { title: example.title.value.clone(), emptiness: emptiness(rules, example), result }
    };
    Ok(examples.iter().map(trial).collect())
}

/// A file that declares a range of players must be sound for each number in it.
pub fn check_other_counts(rules: &Rules) -> Result<Vec<Diagnostic>, Error> {
    let mut declarations = rules.chain.layers[0].file.declarations.iter();
    if !declarations.any(|own| matches!(own.item, Item::Part(Part::Players(_)))) {
        return Ok(Vec::new());
    }
    let mut warnings = rules.warnings().to_vec();
    for other in rules.other_counts().into_iter().filter_map(|count| rules.with_players(count)) {
        for warning in other?.warnings() {
            if warnings.iter().all(|known| known.to_string() != warning.to_string()) {
                warnings.push(warning.clone());
            }
        }
    }
    Ok(warnings.split_off(rules.warnings().len()))
}

/// The rules that the file declares or overrides and no example triggers.
pub fn untested<'a>(
    rules: &'a Rules,
    trials: &[Trial],
) -> impl Iterator<Item = &'a Rule> + use<'a> {
    let verdicts = trials.iter().filter_map(|trial| trial.result.as_ref().ok());
    let triggered: HashSet<_> =
        verdicts.flat_map(Verdict::hits).map(|hit| hit.rule as usize).collect();
    let is_own = |rule: &&Rule| rules.set.sources.site(rule.name_span).source.is(rules.source());
    rules
        .set
        .rules
        .iter()
        .map(|rule| &**rule)
        .filter(move |rule| !triggered.contains(&rule.index))
        .filter(is_own)
}

fn emptiness(rules: &Rules, example: &Example) -> Option<Diagnostic> {
    let is_setup = |line: &ExampleLine| {
        matches!(
            line,
            ExampleLine::Set(_)
                | ExampleLine::Deal(_)
                | ExampleLine::Given(..)
                | ExampleLine::Hand(..)
                | ExampleLine::Pile(..)
                | ExampleLine::Stack(_)
        )
    };
    example.lines.iter().all(is_setup).then(|| {
        Diagnostic::new(Code::Untested, "this example has no move, and expects nothing")
            .at(rules.set.sources.site(example.title.span))
            .with_help("write its moves under the title, and indent them")
            .warning()
    })
}

/// As in a log, they say how many play.
fn hands_of_the_first_deal(example: &Example) -> usize {
    let deals = example.lines.split(|line| matches!(line, ExampleLine::Deal(_)));
    let hands = |lines: &[ExampleLine]| {
        lines.iter().filter(|line| matches!(line, ExampleLine::Hand(..))).count()
    };
    deals.map(hands).find(|&count| count > 0).unwrap_or(0)
}

fn changes(example: &Example) -> Vec<&NewValue> {
    example
        .lines
        .iter()
        .filter_map(|line| if let ExampleLine::Set(change) = line { Some(change) } else { None })
        .collect()
}

fn replay(set: Arc<RuleSet>, source: &Source, example: &Example) -> Result<Verdict, Error> {
    let record = record::of(example, &set, source)?;
    Verdict::of(&set, &record.into())
}
