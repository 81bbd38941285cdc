//! Ron's errors in plain words, at the right place.

use ron::Error;

use super::json;
use super::log_names;
use super::{FIELDS, MATCH, places, scan};
use crate::diagnostic::{Code, Diagnostic};
use crate::limits;
use crate::model::Table;
use crate::source::{FileKind, Source, Span};
use crate::wording::{Help, nearest, quoted, suggestion};

/// The helps that show how a log is written in one format.
#[derive(Clone, Copy)]
struct Shapes {
    log: &'static str,
    of_a_match: &'static str,
}

const RON: Shapes = Shapes {
    log: "a log is `Tricks(rounds: […])` or `Well(moves: […])`",
    of_a_match: "a match is `Match(rules: \"…\", deals: [(hands: {…}, rounds: […]), …])`",
};
const JSON: Shapes = Shapes { log: json::SHAPE, of_a_match: json::SHAPE };

/// How the messages about a match's shape begin. Ron hands back nothing but their text.
pub const STRAY_IN_A_MATCH: &str = "a match has no";
pub const EMPTY_MATCH: &str = "this match has no deal";

/// The byte at which one of ron's positions, which count characters, stands.
pub fn offset(text: &str, position: ron::error::Position) -> usize {
    let line = text
        .split_inclusive('\n')
        .nth(position.line.saturating_sub(1))
        .unwrap_or(&text[text.len()..]);
    let column =
        line.char_indices().nth(position.col.saturating_sub(1)).map_or(line.len(), |(at, _)| at);
    Span::of(line, text).start() + column
}

pub fn is_limit(error: &Error) -> bool {
    matches!(error, Error::Message(message) if message.ends_with("the limit"))
}

/// Explains why ron gave up, having read up to `reached`.
pub fn explain(source: &Source, error: &Error, reached: usize) -> Diagnostic {
    explain_in(RON, source, error, reached)
}

fn explain_in(shapes: Shapes, source: &Source, error: &Error, reached: usize) -> Diagnostic {
    if !is_limit(error) {
        return diagnose(shapes, source, error, reached).naming_odd_character();
    }
    // Such a log is too long to be worth scanning for a better place.
    let last = Span::new(source.text().floor_char_boundary(reached.saturating_sub(1)), reached);
    Diagnostic::new(Code::BadLog, error.to_string())
        .at(source.site(last))
        .with_help("split it into shorter logs")
}

/// The same for a log in JSON.
pub fn explain_json(source: &Source, error: &Error, reached: usize) -> Diagnostic {
    let is_too_large = is_limit(error) || *error == Error::ExceededRecursionLimit;
    if !is_too_large && let Some(mistake) = json::syntax_mistake(source) {
        return mistake;
    }
    explain_in(JSON, source, error, reached)
}

fn diagnose(shapes: Shapes, source: &Source, error: &Error, reached: usize) -> Diagnostic {
    let text = source.text();
    let site = |token: &str| source.site(Span::of(token, text));
    if let Some(opener) = scan::open_comment(text)
        && (is_stump(text) || looks_like_a_log(text))
    {
        return Diagnostic::new(Code::Syntax, "this comment is never closed")
            .at(site(opener))
            .with_help("end it with `*/`");
    }
    if is_stump(text) {
        return ends_too_early(source).with_help("restore the rest of the file");
    }
    let Some(first) = scan::body(text).next() else {
        return Diagnostic::new(Code::NotALog, "this file is empty")
            .in_file(source.name())
            .with_help(shapes.log);
    };
    let before = scan::tokens(text)
        .take_while(|token| Span::of(token, text).start() < reached)
        .last()
        .unwrap_or(first);
    let here = scan::tokens(text).find(|token| Span::of(token, text).end() > reached);
    // Ron takes a `#` for the start of an attribute, and goes wrong after it.
    let here = if first == "#" { Some(first) } else { here };
    if *error == Error::ExceededRecursionLimit {
        let message =
            format!("this is nested more than {} levels deep, the limit", limits::NESTING);
        return Diagnostic::new(Code::Limit, message).at(site(before)).with_help("flatten it");
    }
    if let Err(refusal) = source.unless_other_than(FileKind::Log, Code::NotALog) {
        return refusal;
    }
    if !looks_like_a_log(text) {
        return Diagnostic::new(Code::NotALog, "this file is not a game log")
            .at(site(first))
            .with_help(format!("{}; skip other files with `--exclude`", shapes.log))
            .or_in_the_library(shapes.log);
    }
    if let Some((field, found)) = field_without_colon(text) {
        return Diagnostic::new(Code::Syntax, format!("expected `:`, but found {}", quoted(found)))
            .at(site(found))
            .with_help(format!("a field takes `:`, as in {}", quoted(format!("{field}: …"))));
    }
    // A file that is cut short goes wrong in its last token or after it.
    if let Some(opener) = innermost_unclosed(text)
        && here
            .is_none_or(|here| scan::tokens(&text[Span::of(here, text).end()..]).next().is_none())
    {
        return ends_too_early(source)
            .label(site(opener), format!("this `{opener}` is never closed"))
            .with_help("restore the rest of the file, or close the bracket");
    }
    match meaning(shapes, error) {
        Some((message, help)) => {
            Diagnostic::new(Code::BadLog, message).at(site(before)).with_help(help)
        }
        None => {
            let here = here.unwrap_or(before);
            let help = match here {
                "#" | ";" | "%" => "a comment starts with `//`",
                _ => {
                    "a log is RON: text stands in straight double quotes, with commas between entries"
                }
            };
            Diagnostic::new(Code::Syntax, syntax(error, here)).at(site(here)).with_help(help)
        }
    }
}

pub fn ends_too_early(source: &Source) -> Diagnostic {
    Diagnostic::new(Code::Syntax, "this file ends too early; it may be truncated")
        .label(source.site(source.last_character()), "it ends here")
}

/// Whether a text is a log that was cut off before its first field, or even before its name.
pub fn is_stump(text: &str) -> bool {
    let mut body = scan::body(text);
    let Some(first) = body.next() else {
        return scan::tokens(text).next().is_some() || scan::open_comment(text).is_some();
    };
    if first == "(" {
        let field = body.next().unwrap_or_default();
        return body.next().is_none() && FIELDS.iter().any(|known| known.starts_with(field));
    }
    let begins_a_name = log_names().any(|name| name.starts_with(first));
    body.next().is_none() && (begins_a_name || matches!(first, "#" | "/"))
}

/// The first name that has `=` after it, or the first of a log's fields that has its value at once.
/// Ron takes either for a value, and goes wrong somewhere else.
fn field_without_colon(text: &str) -> Option<(&str, &str)> {
    // Another language's comment may hold anything.
    let tokens = scan::body(text).take_while(|token| !matches!(*token, "#" | ";" | "%"));
    tokens.clone().zip(tokens.skip(1)).find(|&(name, next)| {
        let is_name = name.starts_with(|first: char| first.is_alphabetic() || first == '"');
        is_name && next == "=" || FIELDS.contains(&name) && next.starts_with(['"', '[', '{'])
    })
}

/// The message and the help for sound RON that is no sound log.
fn meaning(shapes: Shapes, error: &Error) -> Option<(String, Help)> {
    Some(match error {
        Error::NoSuchStructField { expected, found, .. } => (
            format!("unknown field {}", quoted(found)),
            suggestion(found, expected.iter().copied()),
        ),
        Error::MissingStructField { field, .. } => {
            (format!("the field `{field}` is missing"), format!("add `{field}: …`").into())
        }
        Error::DuplicateStructField { field, .. } => {
            (format!("the field `{field}` is given twice"), "keep one of them".into())
        }
        Error::InvalidValueForType { expected, found } => {
            let found: String = found.chars().take(80).collect();
            (
                format!("expected {expected}, but found {found}"),
                format!("write {expected} here").into(),
            )
        }
        Error::Message(message)
            if message.starts_with(STRAY_IN_A_MATCH) || message == EMPTY_MATCH =>
        {
            (message.clone(), shapes.of_a_match.into())
        }
        Error::Message(message) => (message.clone(), shapes.log.into()),
        _ => return None,
    })
}

fn syntax(error: &Error, found: &str) -> String {
    let expected = match error {
        Error::ExpectedComma => "`,` or a closing bracket",
        Error::ExpectedMapColon => "`:`",
        Error::ExpectedArrayEnd => "`]`",
        Error::ExpectedMapEnd => "`}`",
        Error::ExpectedStructLikeEnd | Error::ExpectedOptionEnd => "`)`",
        Error::ExpectedAttribute => "a log",
        Error::ExpectedIdentifier => "a field's name",
        Error::UnexpectedChar(_) => "a value",
        Error::TrailingCharacters => "nothing after the log",
        other => {
            return format!(
                "this is not valid RON: {}",
                other.to_string().chars().take(120).collect::<String>()
            );
        }
    };
    format!("expected {expected}, but found {}", quoted(found))
}

pub fn looks_like_a_log(text: &str) -> bool {
    let is_own =
        |field: &str| field == "deals" || nearest(field, ["rounds", "moves", "calls"]).is_some();
    let mut start = scan::body(text);
    let first = start.next().unwrap_or_default();
    let starts_like_one = first == "(" && start.next().is_some_and(|field| FIELDS.contains(&field));
    named_table(first).is_some()
        || starts_like_one
        || places::fields(text).any(|field| is_own(field.name()))
}

/// The table that an outer name means, or is a slip for.
fn named_table(name: &str) -> Option<Table> {
    let exact = Table::ALL.into_iter().find(|table| table.log_name() == name);
    exact.or_else(|| {
        Table::ALL.into_iter().find(|table| nearest(name, [table.log_name()]).is_some())
    })
}

/// A tool's own struct name is welcome, but not the other table's name or a slip for one.
pub fn check_outer_name(
    source: &Source,
    log: &str,
    table: Table,
    is_a_match: bool,
) -> Result<(), Diagnostic> {
    let name = scan::body(log).next().unwrap_or_default();
    if name.ends_with(table.log_name()) || named_table(name).is_none() {
        return Ok(());
    }
    let (list, proper) = match table {
        _ if is_a_match => ("deals", MATCH),
        Table::Tricks => ("rounds", table.log_name()),
        Table::Well => ("moves", table.log_name()),
    };
    Err(Diagnostic::new(
        Code::BadLog,
        format!("a log with `{list}` is not called {}", quoted(name)),
    )
    .at(source.site(Span::of(name, source.text())))
    .with_help(Help::did_you_mean(name, proper)))
}

fn innermost_unclosed(text: &str) -> Option<&str> {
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
