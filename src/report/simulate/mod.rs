//! The statistics of one rule set, or of two side by side, in words.

mod answer;
mod csv;
mod digits;
mod json;
mod page;
mod sections;
mod sweep;
mod sweep_page;
mod terminal;

pub use self::csv::write_csv;
pub(super) use digits::Digits;
pub use sweep::Sweep;
pub(super) use terminal::in_columns;

use crate::analysis::simulate::{Comparisons, Evidence, Experiment, PRACTICE_RUNS, Quantity};
use crate::compile::Rules;
use crate::diagnostic::Diagnostic;
use crate::eval::{Kind, Type};
use crate::host::Recipe;
use crate::log::Record;
use crate::model::{Fact, Hands};
use crate::replay::Verdict;
use crate::report::titles::played_by;
use crate::report::titles_with_settings;
use crate::source::Source;
use crate::wording::{counted, listed};
use sections::Section;

const NOTE_ON_PARTNERS: &str = "Partners who tie split the game, so add up their games won.";

/// An experiment, what it has shown, and what to call its parts.
pub struct Simulation<'a> {
    pub experiment: &'a Experiment<'a>,
    pub evidence: &'a Evidence<'a>,
    pub comparisons: Comparisons<'a>,
    /// For each side, its name with the settings that were changed.
    pub titles: Vec<String>,
    /// For each side, those settings and their values.
    pub settings: Vec<Vec<(String, String)>>,
    /// The games that were asked for, if the run was interrupted before it had them all.
    pub planned: Option<u64>,
    /// The options that changed how the games were played, as they are typed.
    pub options: String,
    pub failures: Vec<FailedGame>,
    /// Whether its reader has a command line, so that it may name options.
    pub names_options: bool,
}

/// The first game of a side in which an expression failed.
pub struct FailedGame {
    pub side: usize,
    pub number: u64,
    pub log: String,
    /// What replaying the log gives.
    pub error: Option<crate::diagnostic::Error>,
}

impl FailedGame {
    /// Plays the first failed game of each side again, as a log.
    fn first_of_each(
        sides: &[Rules],
        experiment: &Experiment,
        evidence: &Evidence,
    ) -> Result<Vec<Self>, Diagnostic> {
        let mut failures = Vec::new();
        for (side, rules) in sides.iter().enumerate() {
            let Some(number) = evidence.statistics[side].first_error else { continue };
            let log = experiment.log(side, number)?.text(&rules.set);
            let record = Record::parse(Source::new(format!("game {number}"), &log))?;
            let error = Verdict::of(&rules.set, &record.into()).err();
            failures.push(Self { side, number, log, error });
        }
        Ok(failures)
    }
}

impl<'a> Simulation<'a> {
    /// Of a run that was to have `count` games.
    pub fn new(
        sides: &[Rules],
        experiment: &'a Experiment<'a>,
        evidence: &'a Evidence<'a>,
        count: u64,
    ) -> Result<Self, Diagnostic> {
        let settings = |rules: &Rules| {
            rules.settings().map(|(name, value)| (name.to_owned(), value)).collect()
        };
        Ok(Self {
            experiment,
            evidence,
            comparisons: evidence.contrast.comparisons(&evidence.statistics),
            titles: titles_with_settings(sides),
            settings: sides.iter().map(settings).collect(),
            planned: (evidence.statistics[0].games < count).then_some(count),
            options: String::new(),
            failures: FailedGame::first_of_each(sides, experiment, evidence)?,
            names_options: true,
        })
    }

    fn is_comparison(&self) -> bool {
        self.titles.len() == 2
    }

    fn with_options(&self, text: String) -> String {
        if self.options.is_empty() {
            return text;
        }
        format!("{text}, with {}", self.options)
    }

    /// The sentences that say which games the figures are of, and how to read them.
    fn notes(&self) -> Vec<String> {
        let Recipe { seed, length, .. } = self.experiment.recipe;
        let count = self.evidence.statistics[0].games;
        let games = format!(
            "{} of seed {seed}, {}",
            counted(count as usize, "game"),
            played_by(&self.experiment.lineups[0], self.experiment.sides[0])
        );
        let mut notes = vec![self.with_options(games) + "."];
        if let Some(planned) = self.planned {
            notes.push(format!("The run was interrupted before it had played all {planned}."));
        }
        if self.experiment.is_all_random() {
            let advice = if self.names_options { ": ask with `--player trained`" } else { "" };
            notes.push(format!("Sensible players may give other figures{advice}."));
        }
        notes.extend(self.notes_on_practice());
        for (rules, title) in self.experiment.sides.iter().zip(&self.titles) {
            if rules.as_match().is_some() {
                notes.push(format!("A game of {title} is a whole match, and a score is a total."));
            }
        }
        if self.experiment.sides.iter().any(|rules| !rules.vocabulary.teams.is_empty()) {
            notes.push(NOTE_ON_PARTNERS.to_owned());
        }
        notes.extend(self.note_on_seats());
        notes.extend(self.note_on_calls());
        notes.extend(self.note_on_deals());
        if self.is_comparison() && self.experiment.sides[0].measures.filter.is_some() {
            let games = counted(self.evidence.contrast.games as usize, "game");
            notes.push(format!("The differences are of the {games} that count on both sides."));
        }
        for (side, statistics) in self.evidence.statistics.iter().enumerate() {
            let games =
                |count| format!("{} of {}", counted(count as usize, "game"), self.titles[side]);
            if self.experiment.sides[side].measures.filter.is_some() {
                let games = games(statistics.counted_games());
                notes.push(format!("`--where` holds in {games}, and the figures are of those."));
            }
            notes.extend(self.notes_on_measures(side));
            if statistics.guesses > 0 {
                notes.push(format!(
                    "At {} of {}, `search` found no deal that fits all that it had seen, and did not look ahead.",
                    counted(statistics.guesses as usize, "turn"), self.titles[side]
                ));
            }
            if let Some(broken) = statistics.broken_ends.in_words(self.experiment.sides[side]) {
                notes.push(format!(
                    "In {}, {broken}. They count like any other.",
                    self.titles[side]
                ));
            }
            let has_hands = self.experiment.sides[side].hands() == Hands::Required;
            if statistics.stuck > statistics.ended_when_stuck && has_hands && self.names_options {
                let games = games(statistics.stuck - statistics.ended_when_stuck);
                notes.push(format!("{games} got stuck: `find --stuck --legal --dealt` shows how."));
            }
            if statistics.ended_when_stuck > 0 {
                let games = games(statistics.ended_when_stuck);
                notes.push(format!("`ends when stuck` ends {games}, with no legal move left."));
            }
            if statistics.cut_short > 0 {
                let games = games(statistics.cut_short);
                let limit = if self.names_options { "`--length`" } else { "A limit" };
                notes.push(format!("{limit} cuts {games} short, at {length}."));
            }
        }
        if count > 1 {
            notes.push("± is half a 95% interval.".to_owned());
            if self.sections().iter().any(Section::lacks_a_margin) {
                notes.push("A figure without a ± was the same in all of its games.".to_owned());
            }
        }
        if self.is_comparison() && self.comparisons.all.iter().any(|pair| pair.is_beyond_chance) {
            notes.push(
                "* is beyond chance: where nothing differs, at most 1 run in 20 has any.".into(),
            );
        }
        notes
    }

    fn notes_on_practice(&self) -> Vec<String> {
        let policies = self.experiment.lineups.iter().filter_map(|lineup| lineup.policy.as_deref());
        let mut amounts = Vec::from_iter(policies.map(|policy| policy.games));
        amounts.dedup();
        let Some(most) = amounts.iter().max() else { return Vec::new() };
        let games = listed(amounts.iter().map(|&games| counted(games as usize, "game")), "and");
        let mut notes = vec![format!(
            "The players practised {games}, {PRACTICE_RUNS} times over, and the margins cover the luck of that."
        )];
        for (side, title) in self.titles.iter().enumerate() {
            let moved = self.evidence.still_moving(side).unwrap_or_default();
            let Some(first) = moved.first() else { continue };
            let (quantity, others) = (first.quantities[0], moved.len() - 1);
            let change = sections::digits(quantity, first.difference).signed();
            let mut note = format!(
                "More practice may change the figures of {title}. Between half of the practice and all of it, {} moved by {change}",
                sections::full_name(quantity)
            );
            if others > 0 {
                note += &format!(", and so did {}", counted(others, "other result"));
            }
            if self.names_options {
                note += &format!(". Try `--practice {}`", most * 4);
            }
            notes.push(note + ".");
        }
        notes
    }

    /// The given that the rows by seat are counted from.
    fn note_on_seats(&self) -> Option<String> {
        let mut quantities = self.experiment.sides.iter().flat_map(|rules| Quantity::all(rules));
        let Some(dealer) = quantities.find_map(|quantity| quantity.dealer) else {
            // `--vary-givens` may draw a player that has a default.
            let mut drawn = self.experiment.recipe.chosen_givens(self.experiment.sides.last()?);
            let is_a_player =
                |fact: &Fact| fact.ty == Type::One(Kind::Player) && fact.per.is_empty();
            let name = &drawn.find(|given| is_a_player(&given.fact))?.fact.name;
            return Some(format!("`{name}` is drawn at random, which evens the players out."));
        };
        Some(format!(
            "`{dealer}` changes from deal to deal, which evens the players out. The seat `{dealer} + 1` is that of `next({dealer})`."
        ))
    }

    /// A measure's `moves` are the cards alone, so the difference must be told.
    fn note_on_calls(&self) -> Option<String> {
        let rules = self.experiment.sides.last()?;
        let is_asked = rules.measures.filter.is_some() || !rules.measures.all.is_empty();
        let has_calls = rules.tricks().is_some() && !rules.vocabulary.calls.forms.is_empty();
        let note = "A game's length counts its calls, and `moves` in an expression does not.";
        (is_asked && has_calls).then(|| note.to_owned())
    }

    fn notes_on_measures(&self, side: usize) -> Vec<String> {
        let statistics = &self.evidence.statistics[side];
        let mut notes = Vec::new();
        for quantity in Quantity::measures(self.experiment.sides[side]) {
            let lacking = statistics.counted_games() - statistics.games_with(quantity);
            if lacking > 0 {
                let (name, games) =
                    (sections::full_name(quantity), counted(lacking as usize, "game"));
                notes.push(format!(
                    "{name} is none in {games} of {}, which it leaves out.",
                    self.titles[side]
                ));
            }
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
