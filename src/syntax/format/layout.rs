//! Where a declaration has spaces and new lines.

use super::INDENT;
use super::printer::{Gap, Printer};
use crate::syntax::Production::{self, *};
use crate::syntax::reader::Pair;

/// Whether it has a blank line on each side.
pub fn stands_apart(pair: &Pair) -> bool {
    pair.as_rule() == example
        || pair.clone().into_inner().any(|inner| inner.as_rule() == rule_ && has_clauses(&inner))
}

/// Whether a rule, a phase or a match is written with a line for each clause.
fn has_clauses(pair: &Pair) -> bool {
    let mut parts = pair.clone().into_inner();
    match pair.as_rule() {
        rule_ => parts.any(|part| matches!(part.as_rule(), kw_when | kw_say)),
        phase => parts.any(|part| part.as_rule() == kw_until) || breaks_before_its_end(pair),
        match_ => true,
        _ => false,
    }
}

fn breaks_before_its_end(pair: &Pair) -> bool {
    let last =
        pair.clone().into_inner().flatten().next_back().map_or(0, |last| last.as_span().start());
    pair.as_str()[..last - pair.as_span().start()].contains('\n')
}

fn is_token(production: Production) -> bool {
    matches!(production, template | quoted | bounds)
}

impl Printer<'_> {
    /// `hang` is the indent of a line that begins inside it.
    pub fn pair(&mut self, pair: &Pair, mut hang: usize) {
        let (own, parts) = (pair.as_rule(), pair.clone().into_inner());
        if own == not_in {
            return self.not_in(pair.as_str(), hang);
        }
        if is_token(own) || parts.is_empty() {
            return self.token(pair.as_str(), pair.as_str(), hang);
        }
        let (has_clauses, outer) = (has_clauses(pair), hang);
        let mut parts = parts.peekable();
        while let Some(part) = parts.next() {
            let is_clause = match part.as_rule() {
                update | keep | each_deal => true,
                kw_then => has_clauses && own == rule_,
                kw_when | kw_say | takes | kw_turn | kw_until => has_clauses,
                _ => false,
            };
            match part.as_rule() {
                _ if is_clause => {
                    self.ask(Gap::Line(INDENT));
                    hang = 2 * INDENT;
                }
                picture_row => self.ask(Gap::Line(INDENT)),
                close_paren | close_bracket => {
                    self.ask(Gap::Tight);
                    hang -= INDENT;
                }
                comma | colon | question | through | field | index | parameters => {
                    self.ask(Gap::Tight);
                }
                open_paren if own == application => self.ask(Gap::Tight),
                _ => {}
            }
            let branch = if matches!(part.as_rule(), kw_then | kw_else) && !is_clause {
                outer
            } else {
                hang
            };
            self.pair(&part, if matches!(own, conditional | message) { branch } else { hang });
            match part.as_rule() {
                open_paren | open_bracket => {
                    self.ask(Gap::Tight);
                    hang = self.indent + INDENT;
                }
                dot | through | negative => self.ask(Gap::Tight),
                // A chain of `else if` stays level.
                kw_then | kw_else if matches!(own, conditional | message) => {
                    let is_chain =
                        part.as_rule() == kw_else && parts.peek().is_some_and(starts_with_if);
                    hang = outer + if self.began_line && !is_chain { INDENT } else { 0 };
                }
                _ => {}
            }
        }
    }

    /// Its words stay on one line, unless a comment stands between them.
    fn not_in(&mut self, written: &str, hang: usize) {
        if !written.contains("//") {
            return self.token(written, "not in", hang);
        }
        for half in [&written[.."not".len()], &written[written.len() - "in".len()..]] {
            self.token(half, half, hang);
        }
    }
}

fn starts_with_if(pair: &Pair) -> bool {
    let mut parts = pair.clone().into_inner().flatten();
    parts
        .find(|part| part.clone().into_inner().is_empty())
        .is_some_and(|first| first.as_rule() == kw_if)
}
