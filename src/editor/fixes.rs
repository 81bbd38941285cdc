//! Edits that put a remark right.

use super::Edit;
use super::remark::Remark;
use super::rule_file::RuleFile;
use crate::analysis::proofs;
use crate::analysis::proofs::{Goal, Question, SearchLimits};
use crate::circuit::Interrupt;
use crate::diagnostic::Code;
use crate::report::example;
use crate::source::Span;
use crate::wording::quoted;

pub struct Fix {
    pub title: String,
    pub edit: Edit,
}

fn touches(one: Span, other: Span) -> bool {
    one.start() <= other.end() && other.start() <= one.end()
}

/// The name that was meant, for each slip in a range.
pub fn slip_fixes(remarks: &[Remark], range: Span) -> Vec<Fix> {
    let here = remarks.iter().filter(|remark| touches(remark.span, range));
    let fix = |edit: Edit| Fix { title: format!("Change to {}", quoted(&edit.text)), edit };
    here.filter_map(|remark| remark.correction.clone()).map(fix).collect()
}

impl RuleFile {
    /// For each declaration in a range that another file has made already.
    pub fn override_fixes(&self, range: Span) -> Vec<Fix> {
        let repeats = self.mistakes().iter().filter(|mistake| mistake.is(&Code::Declaration));
        let repeats = repeats.filter_map(|mistake| match &mistake.details().labels[..] {
            [own, first]
                if own.site.source.is(self.source()) && !first.site.source.is(self.source()) =>
            {
                Some(own.site.span)
            }
            _ => None,
        });
        let declarations = repeats
            .filter(|&span| touches(span, range))
            .filter_map(|span| self.chain.declaration_at(span));
        let fix = |start| Fix {
            title: "Add `override`".to_owned(),
            edit: Edit { span: Span::new(start, start), text: "override ".to_owned() },
        };
        declarations.filter(|own| !own.overrides).map(|own| fix(own.extent.start())).collect()
    }

    /// For a rule in a range that no example triggers. It may take seconds, so it is left to be run,
    /// with a way to tell that its time is up.
    pub fn example_fix(
        &self,
        range: Span,
    ) -> Option<impl FnOnce(Interrupt) -> Option<Fix> + Send + use<>> {
        let is_here =
            |name| self.chain.declaration_at(name).is_some_and(|own| touches(own.extent, range));
        let index = self.untested().find(|rule| is_here(rule.name_span))?.index;
        let rules = self.rules.clone().ok()?;
        Some(move |interrupt| {
            let limits = SearchLimits { interrupt: Some(interrupt), ..SearchLimits::default() };
            let answer = proofs::answer(
                &Question::about(rules.set.clone(), Goal::Breaks(index)),
                limits,
                &|_| (),
            );
            let (rule, old) = (&rules.set.rules[index], rules.source().text());
            let lines = example::of_a_breach(rule, answer.ok()?.witness()?, &rules)?;
            let ending = if old.contains("\r\n") { "\r\n" } else { "\n" };
            let text = [ending, ending, &lines.join(ending), ending].concat();
            let edit = Edit { span: Span::new(old.trim_end().len(), old.len()), text };
            Some(Fix { title: format!("Add an example for {}", quoted(&rule.name)), edit })
        })
    }
}
