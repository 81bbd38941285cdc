//! Turns what `import` reads into games to write.

use crate::compile::Rules;
use crate::diagnostic::{Diagnostic, Error};
use crate::log::{Entry, NewLog, contest};
use crate::model::Table;
use crate::replay::{Replay, Tally, stated_score};
use crate::source::Source;
use crate::table::{Opening, Transcript};

/// A game of a PBN or LIN file, with its warnings as comments.
pub fn record(entry: Entry, rules: &Rules) -> Result<NewLog, Error> {
    let heading = entry.title().map(|title| format!("From {title}."));
    let replay = Replay::bind(rules.set.clone(), entry.read()?.into())?;
    let scores = Tally::of(&replay).map(|tally| stated_score::to_check(&replay, &tally).to_vec());
    let warnings = replay.warnings.iter().map(|warning| warning.message().to_owned());
    Ok(NewLog {
        heading: heading.into_iter().chain(warnings).collect(),
        scores: scores.unwrap_or_default(),
        ..NewLog::of(replay.game)
    })
}

/// A contest's figures, with a program's answers.
pub fn drops(input: &Source, answers: &Source, rules: &Rules) -> Result<Transcript, Error> {
    let figures = contest::read_figures(input, &rules.set.vocabulary)?;
    Ok(Transcript::of_drops(contest::read_answers(answers, &figures)?))
}

/// A contest's rounds.
pub fn rounds(input: &Source, rules: &Rules) -> Result<Transcript, Error> {
    let needs_moves = || {
        let message = "figures alone are no game: the program's answers are missing";
        Diagnostic::usage(message, "add `--moves OUTPUT`").into()
    };
    if rules.table() == Table::Well {
        return Err(needs_moves());
    }
    Opening::plain(&rules.set)?;
    let record = contest::read_rounds(input, &rules.set).map_err(Error::from);
    let replay = record.and_then(|record| Replay::bind(rules.set.clone(), record.into()));
    let words = || input.text().split_whitespace();
    let only_numbers = words().count() > 1 && words().all(|word| word.parse::<u32>().is_ok());
    replay
        .map(|replay| replay.game)
        .map_err(|error| if only_numbers { needs_moves() } else { error })
}
