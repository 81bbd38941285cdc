//! `referee judge`.

use std::io::Write;
use std::path::PathBuf;

use super::console::Console;
use super::options::RuleOptions;
use super::{Done, Exit, logs};
use crate::log::contest;
use crate::replay::Listing;
use crate::{Log, Table, files};

const EXAMPLES: &str = "\
Examples:
  referee judge < 01.in > 01.out
  referee judge --rules paradoks-forgiving < 01.in";

/// Answer the Paradoks contest problem: list the paradoxes in its input
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Judge {
    /// The contest's input; `-` is standard input
    #[arg(default_value = "-")]
    input: PathBuf,

    #[command(flatten)]
    rules: RuleOptions,
}

impl Judge {
    pub fn run(&self, console: &mut Console) -> Done {
        let rules = self.rules.load_for(Table::Tricks, "judge")?;
        crate::table::Opening::plain(&rules.set)?;
        let record = contest::read_rounds(&logs::read(&self.input, files::INPUT)?, &rules.set)?;
        let verdict = rules.replay(&Log(record.into()))?;

        let (hits, set) = (&verdict.tally.hits, &rules.set);
        if let Some(broken) = hits.iter().position(|hit| set.rules[hit.rule as usize].promise) {
            let mut violation = verdict
                .violations_at(broken..=broken, Listing::Never)
                .next()
                .expect("each hit has its violation");
            violation.message = format!("the input breaks a promise: {}", violation.message);
            console.remark(console.error_styling.violation(&violation).trim_end());
            console.worsen(Exit::Error);
            return Ok(());
        }
        writeln!(console.out, "{}", hits.len())?;
        for hit in hits {
            let player = hit
                .player
                .map_or("-".to_owned(), |player| set.vocabulary.player(player).to_uppercase());
            writeln!(
                console.out,
                "{} {player}",
                hit.occasion.round().map_or("-".to_owned(), |round| round.to_string())
            )?;
        }
        Ok(())
    }
}
