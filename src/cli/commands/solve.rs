//! `referee solve`.

use std::io::Write;
use std::path::PathBuf;

use serde::Serialize;

use crate::analysis::solve::{Solution, fits_a_contest, usual_memory};
use crate::cli::log_writer::LogWriter;
use crate::cli::options::NamedRules;
use crate::cli::system::console::{Console, progress_count};
use crate::cli::system::links::destination;
use crate::cli::system::save::{Saving, files_of};
use crate::cli::{Done, PlainFormat};
use crate::compile::Rules;
use crate::diagnostic::Diagnostic;
use crate::model::Table;
use crate::report::{Styling, json};
use crate::wording::counted;

const EXAMPLES: &str = "\
Examples:
  referee solve --emit-cpp tetris.cpp
  referee solve --set width=4 --set line_limit=4 --out loss.ron";

/// Decide whether a well can be survived for ever, whichever figures come
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Solve {
    #[command(flatten)]
    rules: NamedRules,

    #[command(flatten)]
    search: SolveOptions,

    /// How to write the answer
    #[arg(long, value_enum, default_value_t)]
    format: PlainFormat,

    /// If the well cannot be survived, write the longest game that the player loses as a log
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,

    /// Write the best player as C++, with the contest's four functions
    #[arg(long, value_name = "FILE")]
    emit_cpp: Option<PathBuf>,

    #[command(flatten)]
    saving: Saving,
}

#[derive(clap::Args)]
pub struct SolveOptions {
    /// The most memory that the search may take, such as 500MiB [default: 2GiB; with previews or a hold, 128MiB]
    #[arg(long, value_name = "SIZE", value_parser = size)]
    memory: Option<u64>,
}

fn size(text: &str) -> Result<u64, &'static str> {
    let (number, unit) =
        text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
    let shift = match unit.trim().to_ascii_lowercase().as_str() {
        "b" => Some(0),
        "k" | "kb" | "kib" => Some(10),
        "" | "m" | "mb" | "mib" => Some(20),
        "g" | "gb" | "gib" => Some(30),
        _ => None,
    };
    let bytes = number
        .parse::<u64>()
        .ok()
        .zip(shift)
        .and_then(|(number, shift)| number.checked_mul(1 << shift));
    bytes.ok_or("write a whole number with KiB, MiB or GiB")
}

impl SolveOptions {
    pub fn run(&self, rules: &Rules) -> Result<Solution, Diagnostic> {
        let bar = progress_count("wells");
        let memory = self.memory.unwrap_or_else(|| usual_memory(&rules.set));
        Solution::find(&rules.set, memory, &mut |wells| bar.set_position(wells as u64))
    }
}

#[derive(Serialize)]
struct SolutionJson {
    forever: bool,
    survives: Option<u32>,
    wells: usize,
}

impl Solve {
    pub fn run(&self, console: &mut Console) -> Done {
        let rules = self.rules.options().load_for(Table::Well, "solve")?;
        if self.emit_cpp.is_some() {
            fits_a_contest(&rules.set)?;
        }
        let [log, player] =
            [&self.out, &self.emit_cpp].map(|file| file.as_deref().map(destination));
        if log.is_some() && log == player {
            return Err(Diagnostic::usage(
                "`--out` and `--emit-cpp` name one file",
                "give each its own",
            )
            .into());
        }
        let saver = self.saving.apart_from(files_of(&rules));
        self.out.iter().chain(&self.emit_cpp).try_for_each(|file| saver.prepare(file, console))?;
        let writer = LogWriter { rules: &rules, saver };
        let mut solution = self.search.run(&rules)?;

        let (survives, wells) = (solution.survives(), solution.wells());
        if self.format == PlainFormat::Json {
            json::write_line(
                &mut console.out,
                &SolutionJson { forever: survives.is_none(), survives, wells },
            )?;
        } else {
            let answer = match survives {
                None => console.styling.paint(Styling::GOOD, "the player can survive for ever"),
                Some(count) => console.styling.paint(
                    Styling::BAD,
                    format!(
                        "the best player is sure to place {}, and no more",
                        counted(count as usize, "figure")
                    ),
                ),
            };
            writeln!(
                console.out,
                "{}: {answer} ({} visited)",
                rules.name(),
                counted(wells, "well")
            )?;
        }
        if let Some(promise) = solution.outlasted_promise() {
            console.remark(format!(
                "no input that keeps `{promise}` is long enough to beat that player"
            ));
        }
        if let Some(file) = &self.emit_cpp {
            writer.saver.save_and_tell(file, &solution.cpp(), console)?;
        }
        if let Some(file) = &self.out {
            match solution.witness() {
                Some(log) => drop(writer.save(log, file, console)?),
                None => console.remark("no witness is written, as the player never loses"),
            }
        }
        Ok(())
    }
}
