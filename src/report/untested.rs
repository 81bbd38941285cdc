//! The warning for a rule that no example triggers.

use super::example;
use crate::analysis::proofs::Reach;
use crate::compile::Rules;
use crate::diagnostic::{Code, Diagnostic, Note};
use crate::limits;
use crate::model::Rule;
use crate::wording::{counted, listed, quoted};

pub fn warning(rules: &Rules, rule: &Rule, reach: Reach) -> Diagnostic {
    let (set, name) = (&rules.set, quoted(&rule.name));
    let warning = |more: &str| {
        let warning = Diagnostic::new(Code::Untested, format!("no example triggers {name}{more}"));
        warning.at(set.sources.site(rule.name_span)).warning()
    };
    match reach {
        Reach::Applies(witness) => warning("").note(Note::Drawing(
            "an example to add",
            example::for_rule(rule, &witness.game, rules),
        )),
        Reach::Never { shadows } if shadows.is_empty() => warning(", and it can never apply")
            .with_help("no game of any length makes its condition true there"),
        Reach::Never { shadows } => {
            let earlier = || shadows.iter().map(|&earlier| &set.rules[earlier]);
            let names = listed(earlier().map(|earlier| quoted(&earlier.name)), "or");
            let help = format!("whenever its condition holds, {names} comes first and shadows it");
            let place = |earlier: &std::sync::Arc<Rule>| {
                Note::place("the earlier rule", set.sources.site(earlier.condition_span))
            };
            earlier()
                .map(place)
                .fold(warning(", and it can never apply").with_help(help), Diagnostic::note)
        }
        Reach::NotBefore(moves) => {
            let known = moves.checked_sub(1).map(|moves| {
                format!(
                    "it applies in no game of up to {} that keeps the promises; ",
                    counted(moves, "move")
                )
            });
            let (file, further) = (rules.source().name(), 2 * moves.max(limits::SEARCHED_MOVES));
            let command = format!("referee find {} --rules {file} --moves {further}", rule.name);
            warning("")
                .with_help(format!("{}`{command}` searches further", known.unwrap_or_default()))
        }
    }
}
