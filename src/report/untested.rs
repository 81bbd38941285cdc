//! The warning for a rule that no example triggers.

use super::example;
use crate::analysis::proofs::Reach;
use crate::compile::Rules;
use crate::diagnostic::{Code, Diagnostic, Note};
use crate::model::Rule;
use crate::wording::{counted, listed, quoted};

pub fn warning(rules: &Rules, rule: &Rule, reach: Reach) -> Diagnostic {
    let (set, name) = (&rules.set, quoted(&rule.name));
    let find = format!("`referee find {} --rules {}`", rule.name, rules.source().name());
    let warning = |more: &str| {
        let warning = Diagnostic::new(Code::Untested, format!("no example triggers {name}{more}"));
        warning.at(set.sources.site(rule.name_span)).warning()
    };
    match reach {
        Reach::Applies(witness) => match example::of_a_breach(rule, &witness, rules) {
            Some(lines) => warning("").note(Note::Drawing("an example to add", lines)),
            None => warning("").with_help(format!(
                "a log that ends in an empty round does, which no example can state; {find} shows it"
            )),
        },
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
                format!("it applies in no game of up to {}; ", counted(moves, "move"))
            });
            warning("").with_help(format!("{}{find} searches further", known.unwrap_or_default()))
        }
    }
}
