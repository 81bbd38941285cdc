//! The files of `rules/`, built into the binary.

use crate::compile::Parents;
use crate::diagnostic::{Code, Diagnostic};
use crate::log::Record;
use crate::model::Table;
use crate::source::Source;
use crate::wording::{Help, quoted, same_name, suggestion};

macro_rules! files {
    ($($folder:literal $name:literal,)*) => {
        &[$(($name, include_str!(concat!("../../rules/", $folder, $name, ".rules")))),*]
    };
}

/// The first two judge the Tricks logs and the Well logs that name no rules.
const FILES: &[(&str, &str)] = files![
    "" "paradoks",
    "" "mini-tetris",
    "variants/" "paradoks-no-trump",
    "variants/" "paradoks-forgiving",
    "variants/" "paradoks-strict",
    "variants/" "paradoks-burning",
    "variants/" "paradoks-last-colour",
    "variants/" "paradoks-double",
    "variants/" "paradoks-subtask-1",
    "variants/" "paradoks-subtask-2",
    "variants/" "mini-tetris-wide",
    "variants/" "mini-tetris-clear-first",
    "variants/" "mini-tetris-garbage",
    "variants/" "mini-tetris-preview",
    "variants/" "mini-tetris-hold",
    "games/" "whist",
    "games/" "hearts",
    "games/" "hearts-passing",
    "games/" "hearts-match",
    "games/" "spades",
    "games/" "oh-hell",
    "games/" "euchre",
    "games/" "bridge",
    "games/" "schnapsen",
    "games/" "tetrominoes",
    "games/" "tetrominoes-bag",
];

/// It judges PBN and LIN records.
pub const BRIDGE: &str = "bridge";

/// What reports show in place of a folder.
const FOLDER: &str = "<built-in>/";

pub fn default_name(table: Table) -> &'static str {
    match table {
        Table::Tricks => FILES[0].0,
        Table::Well => FILES[1].0,
    }
}

/// The rules for a game that names none.
pub fn default_for(record: &Record) -> &'static str {
    if record.is_of_bridge() { BRIDGE } else { default_name(record.table) }
}

pub fn names() -> impl Iterator<Item = &'static str> {
    FILES.iter().map(|(name, _)| *name)
}

pub fn source(name: &str) -> Result<Source, Diagnostic> {
    let (name, text) =
        FILES.iter().find(|(known, _)| *known == name).ok_or_else(|| not_found(name, names()))?;
    Ok(Source::new(format!("{FOLDER}{name}.rules"), *text))
}

pub fn has(source: &Source) -> bool {
    source.name().starts_with(FOLDER)
}

pub fn not_found<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Diagnostic {
    let known = Vec::from_iter(known);
    let has_it_as_a_word = |own: &&&str| own.split('-').any(|word| same_name(word, name));
    let help = match known.iter().filter(has_it_as_a_word).min_by_key(|own| own.len()) {
        Some(longer) if !same_name(longer, name) => Help::did_you_mean(name, longer),
        _ => suggestion(name, known),
    };
    Diagnostic::new(Code::RulesNotFound, format!("there are no rules called {}", quoted(name)))
        .with_help(help)
}

/// Lets a text that has no folder extend the built-in games.
pub struct BuiltIn;

impl Parents for BuiltIn {
    fn parent(&self, reference: &str, _: &Source) -> Result<Source, Diagnostic> {
        source(reference)
    }
}
