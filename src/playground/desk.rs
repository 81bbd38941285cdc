//! The texts that the page holds, and what has been worked out from them.

use std::cell::OnceCell;
use std::path::Path;
use std::sync::Arc;

use serde::Deserialize;
use serde_json::Value as Json;

use super::practising::Contestants;
use crate::analysis::lineup::Lineup;
use crate::compile::{Parents, Rules};
use crate::diagnostic::{Diagnostic, Error};
use crate::editor::{OtherFiles, RuleFile};
use crate::files::built_in;
use crate::log::{Entry, Games, Record};
use crate::replay::Verdict;
use crate::report::check::LogResult;
use crate::source::{FileKind, Source, has_extension};

#[derive(Deserialize, PartialEq)]
pub struct Work {
    pub rules: NamedText,
    pub log: NamedText,
    /// The text of the rules when they were picked or opened.
    pub original: String,
    pub others: OpenedFiles,
    /// How many are to play, where the rules allow a choice.
    players: Option<usize>,
}

#[derive(Clone, Deserialize, PartialEq)]
pub struct NamedText {
    pub name: String,
    pub text: String,
}

/// The rule files that were opened with the one in the editor, which may extend them.
#[derive(Clone, Deserialize, PartialEq)]
pub struct OpenedFiles(Vec<NamedText>);

pub struct Desk {
    pub work: Work,
    pub rule_file: RuleFile,
    pub log: Source,
    results: OnceCell<Vec<LogResult>>,
    /// With the games that it has practised, unless those are the usual ones.
    lineup: Option<(Option<u64>, Lineup)>,
}

impl Desk {
    pub fn new(work: Work) -> Self {
        Self {
            rule_file: RuleFile::new(work.rules.source(), &work.others),
            log: Source::new(work.log.name_for_its_format(), &work.log.text),
            results: OnceCell::new(),
            lineup: None,
            work,
        }
    }

    pub fn rules(&self) -> Result<&Rules, Error> {
        self.rule_file.rules.as_ref().map_err(Error::clone)
    }

    /// One for each game of the log, which the rules in the editor judge whatever it names.
    pub fn results(&self) -> Result<&[LogResult], Error> {
        let rules = self.rules()?;
        let judged = |entry: Entry| {
            let title = entry.title();
            let judge = |record: Record| {
                Verdict::of(&rules.clone().seated_for(&record)?.set, &Arc::new(record))
            };
            let result = entry.read().map_err(Error::from).and_then(judge);
            LogResult { path: self.log.name().to_owned(), title, rules: None, result }
        };
        Ok(self.results.get_or_init(|| Games::of(self.log.clone()).map(judged).collect()))
    }

    /// Some rules for the number of players that has been chosen, if they allow it.
    pub fn seated(&self, rules: &Rules) -> Result<Rules, Error> {
        let chosen = self.work.players.and_then(|count| rules.with_players(count));
        chosen.unwrap_or_else(|| Ok(rules.clone()))
    }

    pub fn rules_to_play(&self) -> Result<Rules, Error> {
        self.seated(self.rules()?)
    }

    /// The computer's players at the table. They are kept from one move to the next.
    pub fn lineup(&mut self, opponents: &Contestants) -> Result<&Lineup, Error> {
        let lineup = match self.lineup.take() {
            Some((practice, lineup)) if practice == opponents.practice => lineup,
            _ => opponents.lineup(&self.rules_to_play()?, 1)?,
        };
        Ok(&self.lineup.insert((opponents.practice, lineup)).1)
    }
}

impl NamedText {
    fn source(&self) -> Source {
        Source::new(&self.name, &self.text)
    }

    /// A log's name says what its format is, and a log of another format may be pasted over it.
    fn name_for_its_format(&self) -> String {
        let nameless = Source::new("", &self.text);
        let extensions: &[&str] = match nameless.kind() {
            Some(FileKind::Log) => &["ron"],
            Some(FileKind::Pbn) => &["pbn"],
            Some(FileKind::Lin) => &["lin"],
            _ if self.starts_with_json() => &["json", "jsonl"],
            _ => return self.name.clone(),
        };
        let name = Path::new(&self.name);
        if extensions.iter().any(|extension| has_extension(name, extension)) {
            return self.name.clone();
        }
        name.with_extension(extensions[0]).display().to_string()
    }

    fn starts_with_json(&self) -> bool {
        let first = serde_json::Deserializer::from_str(&self.text).into_iter().next();
        matches!(first, Some(Ok(Json::Object(_) | Json::Array(_))))
    }
}

/// The game that a name or a path refers to. A page has no folders.
pub fn game_named_by(reference: &str) -> &str {
    Path::new(reference).file_stem().and_then(|stem| stem.to_str()).unwrap_or(reference)
}

impl Parents for OpenedFiles {
    fn parent(&self, reference: &str, child: &Source) -> Result<Source, Diagnostic> {
        if built_in::has(child) {
            return built_in::source(reference);
        }
        let is_meant = |file: &&NamedText| {
            game_named_by(&file.name) == game_named_by(reference) && file.name != child.name()
        };
        match self.0.iter().find(is_meant) {
            Some(file) => Ok(file.source()),
            None => built_in::source(reference)
                .map_err(|mistake| mistake.and_help("if it is a file of your own, open that too")),
        }
    }
}

impl OtherFiles for OpenedFiles {
    fn games_near(&self, _: &Source) -> Vec<String> {
        let own = self.0.iter().map(|file| game_named_by(&file.name));
        own.map(str::to_owned).chain(built_in::names().map(str::to_owned)).collect()
    }

    /// Only the file in the editor can be edited, and it is not among these.
    fn after_edits(&self, _: Vec<Source>) -> Box<dyn Parents> {
        Box::new(self.clone())
    }
}
