//! `referee import`.

use std::path::PathBuf;

use crate::checking::importing;
use crate::cli::log_writer::LogWriter;
use crate::cli::options::RuleOptions;
use crate::cli::system::console::Console;
use crate::cli::system::save::{Saving, files_of};
use crate::cli::{Done, logs};
use crate::files;
use crate::files::built_in;
use crate::log::{Games, LogFormat, NewLog};
use crate::model::Table;
use crate::source::{FileKind, Source};

const EXAMPLES: &str = "\
Examples:
  referee import 01.in > 01.ron
  referee import 01.in --moves 01.out --out 01.ron
  referee import club.pbn --out club.ron";

/// Turn a contest's input, or a PBN or LIN file, into logs
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Import {
    /// A contest's input, or a `.pbn` or `.lin` file; `-` is standard input
    input: PathBuf,

    /// For a well: the file with the moves that the program printed
    #[arg(long, value_name = "OUTPUT")]
    moves: Option<PathBuf>,

    #[command(flatten)]
    rules: RuleOptions,

    /// Where to write the log; `-` is standard output
    #[arg(long, value_name = "FILE", default_value = "-")]
    out: PathBuf,

    #[command(flatten)]
    saving: Saving,
}

impl Import {
    pub fn run(&self, console: &mut Console) -> Done {
        let input = logs::read(&self.input, files::INPUT)?;
        let is_record = matches!(LogFormat::of(&input), LogFormat::Pbn | LogFormat::Lin)
            || matches!(input.kind(), Some(FileKind::Pbn | FileKind::Lin));
        if is_record && self.moves.is_none() {
            return self.records(input, console);
        }
        let rules = match self.moves {
            Some(_) => self.rules.load_for(Table::Well, "--moves")?,
            None => self.rules.load(Table::Tricks)?,
        };
        let game = match &self.moves {
            Some(moves) => importing::drops(&input, &logs::read(moves, files::INPUT)?, &rules)?,
            None => importing::rounds(&input, &rules)?,
        };
        let inputs = files_of(&rules).chain([&*self.input]).chain(self.moves.as_deref());
        let writer = LogWriter { rules: &rules, saver: self.saving.apart_from(inputs) };
        writer.save(NewLog::of(game), &self.out, console).map(drop)
    }

    /// A game that cannot be read is reported, and the others are still written.
    fn records(&self, input: Source, console: &mut Console) -> Done {
        let name = self.rules.rules.clone().unwrap_or_else(|| built_in::BRIDGE.to_owned());
        let rules = RuleOptions { rules: Some(name), ..self.rules.clone() }.load(Table::Tricks)?;
        let saver = self.saving.apart_from(files_of(&rules).chain([&*self.input]));
        saver.check(&self.out)?;
        let logs = Vec::from_iter(Games::of(input).filter_map(|entry| {
            importing::record(entry, &rules)
                .map_err(|error| console.conclude(Err(error.into())))
                .ok()
        }));
        if logs.is_empty() {
            return Ok(());
        }
        LogWriter { rules: &rules, saver }.save_all(logs, &self.out, console).map(drop)
    }
}
