//! Finds the logs of a RON text that lists several, or has them one after another.

use super::scan;
use crate::model::Table;
use crate::source::Span;

#[derive(Clone, Default)]
pub struct Splitter {
    done: usize,
    /// The bracket of a list of logs that has not been closed.
    list: Option<Span>,
}

impl Splitter {
    /// The next log, or the bracket of a list that the text ends in.
    pub fn next(&mut self, text: &str) -> Option<Result<Span, Span>> {
        let (mut log, mut depth) = (None::<Span>, 0_usize);
        for token in scan::tokens(&text[self.done..]) {
            let span = Span::of(token, text);
            if let Some(log) = log
                && let Some(next) = fresh_start(text, span, log)
            {
                self.done = next;
                return Some(Ok(log));
            }
            self.done = span.end();
            match (token, log) {
                (",", None) => {}
                ("[", None) if self.list.is_none() => self.list = Some(span),
                ("]", None) if self.list.is_some() => self.list = None,
                (",", Some(log)) if depth == 0 => return Some(Ok(log)),
                _ => {
                    log = Some(log.map_or(span, |log| log.to(span)));
                    depth = (depth + usize::from(scan::opens(token)))
                        .saturating_sub(scan::closes(token).into());
                    if depth == 0 && matches!(token, ")" | "}") {
                        return log.map(Ok);
                    }
                }
            }
        }
        self.done = text.len();
        log.map(Ok).or_else(|| self.list.take().map(Err))
    }
}

/// Where a new log starts at or inside a token, though the last one has not ended. A program that
/// is stopped as it writes leaves that, and the logs that it appends later are still sound.
fn fresh_start(text: &str, token: Span, log: Span) -> Option<usize> {
    let starts_a_log = |at: usize| {
        let opens = |table: &Table| {
            text[at..].strip_prefix(table.log_name()).is_some_and(|rest| rest.starts_with('('))
        };
        Table::ALL.iter().any(opens)
    };
    let indent = |at: usize| {
        let before = text[..at].trim_end_matches([' ', '\t']);
        (before.is_empty() || before.ends_with('\n')).then_some(at - before.len())
    };
    match text.as_bytes()[token.start()] {
        b'"' => token
            .text(text)
            .match_indices('\n')
            .map(|(at, _)| token.start() + at + 1)
            .find(|&at| starts_a_log(at)),
        _ => Some(token.start()).filter(|&at| {
            starts_a_log(at)
                && !log.text(text).starts_with('#')
                && indent(at).is_some_and(|own| Some(own) <= indent(log.start()))
        }),
    }
}
