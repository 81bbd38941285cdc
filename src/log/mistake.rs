//! Why a text is no log, in plain words and at the right place.

use ron::Error;

use super::format::{is_stump, looks_like_a_log};
use super::value::Unread;
use super::{LogFormat, json, scan};
use crate::diagnostic::{Code, Diagnostic};
use crate::limits;
use crate::model::Table;
use crate::source::{FileKind, Site, Source, Span};
use crate::wording::{nearest, quoted};

/// How a log is written, as a help.
pub fn shape(format: LogFormat) -> &'static str {
    match format {
        LogFormat::Json => r#"a log is `{"rounds": […]}`, `{"moves": […]}` or `{"deals": […]}`"#,
        _ => "a log is `Tricks(rounds: […])` or `Well(moves: […])`",
    }
}

pub fn shape_of_a_match(format: LogFormat) -> &'static str {
    match format {
        LogFormat::Json => shape(format),
        _ => "a match is `Match(rules: \"…\", deals: [(hands: {…}, rounds: […]), …])`",
    }
}

#[cold]
pub fn too_many(limit: usize, site: Site) -> Diagnostic {
    Diagnostic::new(Code::BadLog, format!("this list has more than {limit} entries, the limit"))
        .at(site)
        .with_help("split it into shorter logs")
}

/// Reading up to the limit would take many seconds, and counting commas does not.
pub fn refuse_a_long_list(source: &Source, log: Span) -> Result<(), Diagnostic> {
    match scan::overflow(log.text(source.text()), limits::LOG_ENTRIES) {
        Some(comma) => {
            Err(too_many(limits::LOG_ENTRIES, source.site(Span::of(comma, source.text()))))
        }
        None => Ok(()),
    }
}

/// What is wrong with a log as a whole says more than the place where reading it stopped.
pub fn explain(unread: Unread, source: &Source, extent: Span, format: LogFormat) -> Diagnostic {
    let Unread { cause, reached } = unread;
    // The messages scan their text from its start, so they are given only this log.
    let own = &source.with_text(extent.text(source.text()).to_owned());
    let in_the_file = |mistake: Diagnostic| mistake.moved_into(source, extent.start());
    let is_bad_syntax = cause.as_ref().map_or(true, |mistake| mistake.is(&Code::Syntax));
    let mistake = if matches!(cause, Err(Error::ExceededRecursionLimit)) {
        in_the_file(too_deep(own, reached))
    } else {
        let as_json =
            (format == LogFormat::Json && is_bad_syntax).then(|| json::syntax_mistake(own));
        match as_json.flatten().or_else(|| of_the_whole(own, reached, format)) {
            Some(mistake) => in_the_file(mistake),
            None => cause.unwrap_or_else(|error| in_the_file(syntax(own, &error, reached))),
        }
    };
    mistake.naming_odd_character()
}

fn site(source: &Source, token: &str) -> Site {
    source.site(Span::of(token, source.text()))
}

/// The token that ron had come to, and those after it.
fn tokens_from(text: &str, reached: usize) -> impl Iterator<Item = &str> {
    scan::tokens(text).skip_while(move |token| Span::of(token, text).end() <= reached)
}

fn too_deep(source: &Source, reached: usize) -> Diagnostic {
    let message = format!("this is nested more than {} levels deep, the limit", limits::NESTING);
    let here = tokens_from(source.text(), reached).next();
    let here = here.map_or(source.site(source.last_character()), |token| site(source, token));
    Diagnostic::new(Code::Limit, message).at(here).with_help("flatten it")
}

/// For a text that is cut off, empty, or no log at all.
fn of_the_whole(source: &Source, reached: usize, format: LogFormat) -> Option<Diagnostic> {
    let text = source.text();
    if let Some(opener) = scan::open_comment(text)
        && (is_stump(text) || looks_like_a_log(text))
    {
        let mistake = Diagnostic::new(Code::Syntax, "this comment is never closed");
        return Some(mistake.at(site(source, opener)).with_help("end it with `*/`"));
    }
    if is_stump(text) {
        return Some(ends_too_early(source).with_help("restore the rest of the file"));
    }
    let Some(first) = scan::body(text).next() else {
        let mistake = Diagnostic::new(Code::NotALog, "this file is empty");
        return Some(mistake.in_file(source.name()).with_help(shape(format)));
    };
    if let Err(refusal) = source.unless_other_than(FileKind::Log, Code::NotALog) {
        return Some(refusal);
    }
    if !looks_like_a_log(text) {
        let mistake = Diagnostic::new(Code::NotALog, "this file is not a game log")
            .at(site(source, first))
            .with_help(format!("{}; skip other files with `--exclude`", shape(format)));
        return Some(mistake.or_in_the_library(shape(format)));
    }
    // A file that is cut short goes wrong in its last token or after it.
    let opener =
        innermost_unclosed(text).filter(|_| tokens_from(text, reached).nth(1).is_none())?;
    let mistake = ends_too_early(source)
        .label(site(source, opener), format!("this `{opener}` is never closed"));
    Some(mistake.with_help("restore the rest of the file, or close the bracket"))
}

pub fn ends_too_early(source: &Source) -> Diagnostic {
    Diagnostic::new(Code::Syntax, "this file ends too early; it may be truncated")
        .label(source.site(source.last_character()), "it ends here")
}

fn syntax(source: &Source, error: &Error, reached: usize) -> Diagnostic {
    let text = source.text();
    // Ron takes a `#` for the start of an attribute, and goes wrong after it.
    let stray_hash = scan::body(text).next().filter(|&first| first == "#");
    let here = stray_hash.or_else(|| tokens_from(text, reached).next());
    let here = here.unwrap_or(source.last_character().text(text));
    let expected = match error {
        Error::ExpectedComma => Some("`,` or a closing bracket"),
        Error::ExpectedMapColon => Some("`:`"),
        Error::ExpectedArrayEnd => Some("`,` or `]`"),
        Error::ExpectedMapEnd => Some("`,` or `}`"),
        Error::ExpectedStructLikeEnd | Error::ExpectedOptionEnd => Some("`,` or `)`"),
        Error::ExpectedAttribute => Some("a log"),
        Error::ExpectedIdentifier => Some("a field's name"),
        Error::UnexpectedChar(_) => Some("a value"),
        Error::SuggestRawIdentifier(_) => Some("a name in quotes"),
        Error::TrailingCharacters => Some("nothing after the log"),
        _ => None,
    };
    let message = match expected {
        Some(expected) => format!("expected {expected}, but found {}", quoted(here)),
        None => format!("this is not valid RON: {error:.120}", error = error.to_string()),
    };
    let help = match here {
        "#" | ";" | "%" => "a comment starts with `//`",
        "=" => "a field takes `:`, as in `rounds: […]`",
        _ => "a log is RON: text stands in straight double quotes, with commas between entries",
    };
    Diagnostic::new(Code::Syntax, message).at(site(source, here)).with_help(help)
}

/// Whether a log's outer name is that of a table, or a slip for one.
pub fn names_a_table(name: &str) -> bool {
    scan::is_name(name) && nearest(name, Table::ALL.map(Table::log_name)).is_some()
}

pub fn innermost_unclosed(text: &str) -> Option<&str> {
    let (mut open, mut beyond) = (Vec::new(), 0_usize);
    for token in scan::tokens(text) {
        match (scan::opens(token), scan::closes(token)) {
            (true, _) if open.len() < limits::SMALL_LIST => open.push(token),
            (true, _) => beyond += 1,
            (_, true) if beyond > 0 => beyond -= 1,
            (_, true) => drop(open.pop()),
            _ => {}
        }
    }
    open.pop()
}
