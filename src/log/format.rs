//! The formats that games are read from, and whether a text is meant as a log at all.

use std::path::Path;

use super::words::is_slip_for;
use super::{FIELDS, json, log_names, mistake, scan};
use crate::source::{FileKind, Source, has_extension};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LogFormat {
    Ron,
    Json,
    Pbn,
    Lin,
}

impl LogFormat {
    pub const EXTENSIONS: [(&str, Self); 6] = [
        ("ron", Self::Ron),
        ("json", Self::Json),
        ("jsonl", Self::Json),
        ("ndjson", Self::Json),
        ("pbn", Self::Pbn),
        ("lin", Self::Lin),
    ];

    /// The one that a file's name says.
    pub fn by_name(path: &Path) -> Option<Self> {
        let known =
            Self::EXTENSIONS.into_iter().find(|(extension, _)| has_extension(path, extension));
        known.map(|(_, format)| format)
    }

    pub fn of(source: &Source) -> Self {
        let text = source.text();
        match Self::by_name(Path::new(source.name())) {
            Some(Self::Json) if scan::body(text).take(3).any(|token| token == "(") => Self::Ron,
            Some(format @ (Self::Json | Self::Pbn | Self::Lin)) => format,
            _ if source.file().is_some() => Self::Ron,
            _ => match source.kind() {
                Some(FileKind::Pbn) => Self::Pbn,
                Some(FileKind::Lin) => Self::Lin,
                _ if json::begins(text) => Self::Json,
                _ => Self::Ron,
            },
        }
    }
}

/// Whether a text is a log, however damaged, and no other program's data.
pub fn looks_like_a_log(text: &str) -> bool {
    let mut start = scan::body(text);
    let first = start.next().unwrap_or_default();
    let starts_like_one = first == "(" && start.next().is_some_and(|field| FIELDS.contains(&field));
    starts_like_one || mistake::names_a_table(first) || has_the_fields_of_a_log(text)
}

/// It has a list of rounds, moves or deals, or else at least half of its fields are those of a log.
fn has_the_fields_of_a_log(text: &str) -> bool {
    let (mut top, mut own, mut foreign) = (None, 0, 0);
    for (depth, name, value) in scan::keys(text) {
        // A field outside all brackets is a splinter of a log, and none of its own.
        if depth == 0 {
            return false;
        }
        if *top.get_or_insert(depth) < depth {
            continue;
        }
        let is_near = |field: &&str| name == *field || is_slip_for(name, field);
        match (name, value) {
            _ if is_a_list_of_moves(name, value) => return true,
            // Many a program has these.
            ("$schema" | "meta" | "players", _) => {}
            ("rules", "{" | "[") => foreign += 1,
            _ if FIELDS.iter().any(is_near) => own += 1,
            _ => foreign += 1,
        }
    }
    own > 0 && own >= foreign
}

fn is_a_list_of_moves(name: &str, value: &str) -> bool {
    matches!(name, "rounds" | "moves" | "deals") && value == "["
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

/// Whether a JSON file is another program's, as `package.json` is. Logs that lie deeper in it are
/// not passed over, and nor is what may be the start of one.
pub fn is_other_json(source: &Source) -> bool {
    // A crash may leave zeros in place of what was written last.
    let text = source.text().trim_end_matches('\0');
    // Where the first line has lost its start, the quotes of the whole text no longer pair up.
    let has_a_log = || {
        scan::keys(text).any(|(_, name, value)| is_a_list_of_moves(name, value))
            || looks_like_a_log(text)
            || text.lines().filter(|line| line.starts_with('{')).any(looks_like_a_log)
    };
    let is_cut_off =
        || scan::tokens(text).next().is_none() || mistake::innermost_unclosed(text).is_some();
    let has_another_field = || {
        let top = scan::keys(text).next().map(|(depth, ..)| depth);
        scan::keys(text)
            .any(|(depth, name, _)| Some(depth) == top && !matches!(name, "$schema" | "meta"))
    };
    // What a bot has been sent begins with a list of `moves` too.
    let is_a_bots_input =
        || scan::keys(text).take(2).map(|(_, name, _)| name).eq(["type", "protocol"]);
    LogFormat::of(source) == LogFormat::Json
        && (is_a_bots_input() || !has_a_log())
        && (has_another_field() || !is_cut_off())
}
