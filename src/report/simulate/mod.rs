//! The statistics of one rule set, or of two side by side, in words.

mod answer;
mod digits;
mod json;
mod page;
mod sections;
mod terminal;

use crate::analysis::simulate::{Comparisons, Evidence, Experiment};
use crate::players::Recipe;
use crate::wording::counted;
use sections::Section;

/// An experiment, what it has shown, and what to call its parts.
pub struct Simulation<'a> {
    pub experiment: &'a Experiment<'a>,
    pub evidence: &'a Evidence<'a>,
    pub comparisons: Comparisons<'a>,
    /// For each side, its name with the settings that were changed.
    pub titles: Vec<String>,
    /// The options that changed how the games were played, as they are typed.
    pub options: Vec<String>,
    pub failures: Vec<FailedGame>,
}

/// The first game of a side in which an expression failed.
pub struct FailedGame {
    pub side: usize,
    pub number: u64,
    pub log: String,
    /// What replaying the log gives.
    pub error: Option<crate::diagnostic::Error>,
}

impl Simulation<'_> {
    fn is_comparison(&self) -> bool {
        self.titles.len() == 2
    }

    fn with_options(&self, text: String) -> String {
        if self.options.is_empty() {
            return text;
        }
        format!("{text}, with {}", self.options.join(" "))
    }

    /// The sentences that say which games the figures are of, and how to read them.
    fn notes(&self) -> Vec<String> {
        let Recipe { seed, length, .. } = self.experiment.recipe;
        let count = self.evidence.statistics[0].games;
        let games = format!("{} of seed {seed}", counted(count as usize, "random game"));
        let mut notes = vec![self.with_options(games) + "."];
        for (rules, title) in self.experiment.sides.iter().zip(&self.titles) {
            if rules.as_match().is_some() {
                notes.push(format!("A game of {title} is a whole match, and a score is a total."));
            }
        }
        notes.extend(self.note_on_deals());
        for (side, statistics) in self.evidence.statistics.iter().enumerate() {
            let games =
                |count| format!("{} of {}", counted(count as usize, "game"), self.titles[side]);
            if statistics.ended_when_stuck > 0 {
                let games = games(statistics.ended_when_stuck);
                notes.push(format!("`ends when stuck` ends {games}, with no legal move left."));
            }
            if statistics.cut_short > 0 {
                let games = games(statistics.cut_short);
                notes.push(format!("`--length` cuts {games} short, at {length}."));
            }
        }
        if count > 1 {
            notes.push("± is half a 95% interval.".to_owned());
        }
        if self.is_comparison() && self.comparisons.all.iter().any(|pair| pair.is_beyond_chance) {
            notes.push(
                "* is beyond chance: where nothing differs, at most 1 run in 20 has any.".into(),
            );
        }
        notes
    }

    fn note_on_deals(&self) -> Option<String> {
        let contrast = &self.evidence.contrast;
        match contrast.same_deals? {
            0 => None,
            same if same == contrast.games => Some("Both sides had the same deals.".to_owned()),
            same => Some(format!("Both sides had the same deal in {same} of them.")),
        }
    }

    /// What stands above a failed game.
    pub fn introduction(&self, failure: &FailedGame) -> String {
        let games = counted(self.evidence.statistics[failure.side].errors as usize, "game");
        let title = &self.titles[failure.side];
        format!("{games} of {title} met an error. The first is game {}:", failure.number)
    }

    fn sections(&self) -> Vec<Section> {
        sections::of(self.experiment, self.evidence, &self.comparisons)
    }
}
