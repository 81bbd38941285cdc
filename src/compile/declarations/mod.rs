//! Checks each kind of declaration, and puts the rule set together.

mod calls;
mod deck;
mod definitions;
mod figures;
mod kinds;
mod matches;
mod measures;
mod phases;
mod piles;
mod players;
mod rules;
mod setup;
mod sight;
mod stored;
mod subjects;
mod updates;
mod warnings;
mod well;

use super::checker::Checker;
use crate::model::{Moment, PLAYERS, RuleSet, Setup, Stages, Table};
use crate::syntax::tree::Definition;
use definitions::check_definitions;
use kinds::declare_vocabulary;
use matches::{add_what_a_deal_inherits, declare_match_facts};
pub use players::note_on_the_unseated;
use rules::check_rules;
use setup::{check_ends, check_parts, check_score, check_setup, count_looking_ahead};
use sight::check_sight;
use stored::declare_stored;
use updates::check_facts;

pub fn rule_set(checker: &mut Checker) -> Option<RuleSet> {
    check_parts(checker);
    declare_vocabulary(checker);
    let moments = Moment::all(checker.draft.table, &checker.vocabulary).into_iter();
    checker.known.moments =
        moments.map(|moment| (moment, moment.phrase(&checker.vocabulary))).collect();
    declare_stored(checker);
    declare_match_facts(checker);
    let givens = measures::as_if_scores_were_known(checker, check_definitions);
    let (setup, score) = (check_setup(checker), check_score(checker));
    let mut stages = Stages::new(&checker.vocabulary);
    let facts = check_facts(checker, &mut stages);
    let rules = check_rules(checker, &mut stages);
    check_ends(checker, &mut stages);
    count_looking_ahead(checker);
    let aside = setup.as_ref().map(|setup| match setup {
        Setup::Tricks(tricks) => tricks.deal.as_ref().map_or(&[][..], |deal| &deal.aside),
        Setup::Well(_) => &[],
    });
    let sight = check_sight(checker, aside);
    let won_by = measures::check_won_by(checker);
    let measures = measures::check_measures(checker);

    // A rule that is taken over needs room for its variables.
    checker.registers.resize(
        checker.registers.len().max(checker.earlier.map_or(0, |earlier| earlier.registers.len())),
        0,
    );

    let draft = checker.draft;
    let settings = draft.definitions.iter().filter(|entry| {
        matches!(entry.value.definition, Definition::Setting { .. } | Definition::Given(_))
    });
    let with_its_value = |name: &str| {
        let setting = checker.known.settings.get(name)?.as_ref()?;
        Some((name.to_owned(), checker.vocabulary.show(setting.expr.as_constant()?, setting.ty)))
    };
    let player_counts = players::player_counts(checker);
    // In a well with no score, the aim is always to last.
    let has_a_result = score.is_some() || draft.table == Table::Tricks;
    let mut checked = RuleSet {
        lineage: draft.lineage.iter().map(|name| name.value.clone()).collect(),
        doc: draft.doc.map(str::to_owned),
        sources: checker.mistakes.sources.clone(),
        setup: setup?,
        settings: settings
            .map(|entry| entry.name)
            .chain(player_counts.as_ref().map(|_| PLAYERS))
            .map(str::to_owned)
            .collect(),
        player_counts,
        setting_values: draft.definitions.names().filter_map(with_its_value).collect(),
        givens,
        facts,
        ordered_piles: checker.known.ordered_piles.clone(),
        rules,
        dropped_rules: draft.dropped_rules.iter().map(|&name| name.to_owned()).collect(),
        stages,
        score,
        lowest_score_wins: draft.parts.lowest_score_wins && has_a_result,
        won_by,
        sight,
        measures,
        parts: checker.cost.parts,
        warnings: Vec::new(),
        vocabulary: checker.vocabulary.clone(),
        registers: std::mem::take(&mut checker.registers),
    };
    add_what_a_deal_inherits(checker, &mut checked);
    checked.warnings = warnings::all(checker, &checked);
    Some(checked)
}
