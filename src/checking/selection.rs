//! Which rules judge which log: `--rules`, `--set`, and a log's own `rules` field.

mod sides;

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::cache::Cache;
use crate::compile::{Chain, Rules};
use crate::diagnostic::{Code, Diagnostic, Error};
use crate::files::link_target;
use crate::files::{Finder, built_in, is_path, locked};
use crate::log::{Place, Record};
use crate::model::PLAYERS;
use crate::source::Source;
use crate::wording::{quoted, suggestion};

/// A setting to change: in one game, or in each that has it.
#[derive(Clone)]
pub struct Assignment {
    pub game: Option<String>,
    pub name: String,
    pub value: String,
}

/// Why a log cannot be judged.
#[derive(Clone)]
pub enum Unjudged {
    Log(Error),
    /// Its rule file has mistakes, which other logs will run into too.
    Rules(Error),
}

impl Unjudged {
    pub fn into_error(self) -> Error {
        let (Self::Log(error) | Self::Rules(error)) = self;
        error
    }
}

pub struct Selection<'a> {
    finder: &'a Finder,
    replacement: Option<Rules>,
    /// Each `--set`, and whether any rule set has had its setting.
    assignments: Vec<(Assignment, AtomicBool)>,
    replaced_any: AtomicBool,
    skipped_any: AtomicBool,
    /// Whether to disregard what a log, or its folder, says about its rules.
    pub untrusted: bool,
    /// Whether there is one file to read, which `--rules` then judges whatever game it names.
    pub is_for_one_file: bool,
    /// By the folder that the search starts in, and what is looked for.
    found: Cache<OsString, Result<Source, Diagnostic>>,
    /// By the name of the rule file: as it is written, and as it is in use with `--set` applied.
    compiled: Cache<String, Result<Rules, Error>>,
    loaded: Cache<String, Result<Rules, Error>>,
    /// The settings of each game in use.
    in_use: Mutex<BTreeMap<String, BTreeSet<String>>>,
    any_has_mistakes: AtomicBool,
}

impl<'a> Selection<'a> {
    /// `rules` replace those that the logs name.
    pub fn new(
        rules: Option<&str>,
        changes: &[Assignment],
        finder: &'a Finder,
    ) -> Result<Self, Error> {
        let mut selection = Self {
            finder,
            replacement: None,
            assignments: changes
                .iter()
                .map(|assignment| (assignment.clone(), false.into()))
                .collect(),
            replaced_any: false.into(),
            skipped_any: false.into(),
            untrusted: false,
            is_for_one_file: false,
            found: Cache::default(),
            compiled: Cache::default(),
            loaded: Cache::default(),
            in_use: Mutex::default(),
            any_has_mistakes: false.into(),
        };
        if let Some(reference) = rules {
            selection.replacement = Some(selection.load(finder.find(reference, Path::new(""))?)?);
            selection.check_settings()?;
        }
        Ok(selection)
    }

    /// With rules in place of those that the logs name, which need no file.
    pub fn judging_by(self, rules: Option<Rules>) -> Self {
        Self { replacement: rules, ..self }
    }

    /// The rules that `--rules` names.
    pub fn replacement(&self) -> Option<&Rules> {
        self.replacement.as_ref()
    }

    /// The rules for a log, or none if `--rules` is for another game.
    pub fn rules_for(&self, record: &Record) -> Result<Option<Rules>, Unjudged> {
        let rules = self.game_of(record)?;
        rules.map(|rules| rules.seated_for(record)).transpose().map_err(Unjudged::Log)
    }

    /// The same, for their usual number of players.
    pub(super) fn game_of(&self, record: &Record) -> Result<Option<Rules>, Unjudged> {
        let named = record.content.rules.as_deref().filter(|_| !self.untrusted);
        let Some(replacement) = &self.replacement else {
            let source = self.find(named.unwrap_or(built_in::default_for(record)), record)?;
            return self.load(source).map(Some).map_err(Unjudged::Rules);
        };
        let is_ancestor =
            |game: &str| replacement.set.lineage.iter().any(|ancestor| ancestor == game);
        let takes_its_givens =
            || record.content.given.iter().all(|(name, _)| replacement.set.settings.contains(name));
        let fits = replacement.table() == record.table
            && match named {
                Some(named) if !is_ancestor(named) => {
                    is_ancestor(
                        self.compile(&self.find(named, record)?).map_err(Unjudged::Rules)?.name(),
                    ) || self.is_for_one_file
                }
                None if record.is_of_bridge() => self.is_for_one_file || takes_its_givens(),
                _ => true,
            };
        let happened = if fits { &self.replaced_any } else { &self.skipped_any };
        happened.store(true, Relaxed);
        Ok(fits.then(|| replacement.clone()))
    }

    /// Compiles a rule file, and applies each `--set` that it has a setting for.
    pub fn load(&self, source: Source) -> Result<Rules, Error> {
        let load = || {
            let rules = self.compile(&source)?;
            // All are applied before any is checked, as one may widen the range of another.
            let mut chain = None::<Chain>;
            for (Assignment { game, name, value }, applied) in &self.assignments {
                if game.as_ref().is_none_or(|game| game == rules.name())
                    && rules.set.settings.contains(name)
                {
                    applied.store(true, Relaxed);
                    chain = Some(
                        chain.as_ref().unwrap_or(&rules.chain).with_setting("--set", name, value),
                    );
                }
            }
            chain.map_or(Ok(rules), Rules::from_chain)
        };
        self.loaded.get(source.name(), || {
            let loaded = load();
            match &loaded {
                Ok(rules) => {
                    let settings = rules.set.settings.iter().cloned();
                    locked(&self.in_use)
                        .entry(rules.name().to_owned())
                        .or_default()
                        .extend(settings);
                }
                Err(_) => self.any_has_mistakes.store(true, Relaxed),
            }
            weighed(loaded, &source)
        })
    }

    fn compile(&self, source: &Source) -> Result<Rules, Error> {
        self.compiled
            .get(source.name(), || weighed(Rules::compile(source.clone(), self.finder), source))
    }

    fn find(&self, reference: &str, record: &Record) -> Result<Source, Unjudged> {
        let file = record.source.file().filter(|_| !self.untrusted);
        // A path is relative to the log itself, and not to a link to it.
        let target = file.filter(|_| is_path(reference)).and_then(link_target);
        let folder = target.as_deref().or(file).and_then(Path::parent).unwrap_or(Path::new(""));
        let mut key = OsString::with_capacity(folder.as_os_str().len() + reference.len() + 1);
        key.extend([folder.as_os_str(), "\0".as_ref(), reference.as_ref()]);
        let source = self.found.get(key.as_os_str(), || {
            let found = self.finder.find(reference, folder);
            let text = found.as_ref().map_or(0, |source| source.text().len());
            (found, text + key.len())
        });
        source.map_err(|mistake| match mistake.details().code {
            Code::RulesNotFound | Code::Io => {
                Unjudged::Log(mistake.at(record.site(Place::Rules)).into())
            }
            _ => Unjudged::Rules(mistake.into()),
        })
    }

    /// Once every log has been seen: an option that applied to nothing is an error.
    pub fn check_applied(&self) -> Result<(), Error> {
        match &self.replacement {
            Some(rules) if self.skipped_any.load(Relaxed) && !self.replaced_any.load(Relaxed) => {
                let message =
                    format!("`--rules` applies to nothing: no log is a game of `{}`", rules.name());
                let help = format!(
                    "it judges the {} logs that name no rules, its own game, or a game that it extends",
                    rules.table().log_name()
                );
                Err(Diagnostic::usage(message, help).into())
            }
            _ => self.check_settings(),
        }
    }

    pub fn check_settings(&self) -> Result<(), Error> {
        let in_use = locked(&self.in_use);
        // A rule file with mistakes, or the rules of an unreadable log, may well have the setting.
        if in_use.is_empty() || self.any_has_mistakes.load(Relaxed) {
            return Ok(());
        }
        let unused = self.assignments.iter().filter(|(_, applied)| !applied.load(Relaxed));
        let mistakes = unused.map(|(Assignment { game, name, .. }, _)| {
            let games =
                || in_use.iter().filter(|(own, _)| game.as_ref().is_none_or(|game| game == *own));
            let settings: BTreeSet<_> =
                games().flat_map(|(_, settings)| settings).map(String::as_str).collect();
            let (reason, help) = match game {
                Some(game) if games().next().is_none() => (
                    format!("no game {} is in use", quoted(game)),
                    suggestion(game, in_use.keys().map(String::as_str)),
                ),
                _ if name == PLAYERS => (
                    "no rule set in use has a range of players".to_owned(),
                    "give a variant one, as in `override players 2..4 of Ana, Ben, Cyd, Dee usually 4`".into(),
                ),
                _ => (
                    format!("no rule set in use has a setting {}", quoted(name)),
                    suggestion(name, settings),
                ),
            };
            Diagnostic::usage(format!("`--set` applies to nothing: {reason}"), help)
        });
        Error::unless(mistakes.collect(), ())
    }
}

/// With about how many bytes the tree and the checked expressions take.
fn weighed(rules: Result<Rules, Error>, source: &Source) -> (Result<Rules, Error>, usize) {
    let size = rules.as_ref().map_or(source.text().len(), |rules| {
        let texts: usize = rules.chain.layers.iter().map(|layer| layer.source.text().len()).sum();
        20 * texts + 300 * rules.set.parts
    });
    (rules, size)
}
