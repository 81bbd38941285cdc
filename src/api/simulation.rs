//! `simulate`, with its figures as data.

use crate::analysis::lineup::{Lineup, Who};
use crate::analysis::simulate::{
    Estimate, Experiment, PRACTICE_RUNS, Quantity, Topic, USUAL_COUNT,
};
use crate::compile::Rules;
use crate::diagnostic::Error;
use crate::host::Recipe;
use crate::players::{Amount, Policy};

/// Legal games of a rule set, to take statistics of.
///
/// ```
/// use referee::{Rules, Simulation};
///
/// let summary = Simulation::new(&Rules::built_in("whist")?).games(200).seed(1).run()?;
/// let rounds: f64 = summary.players.iter().map(|player| player.rounds.mean).sum();
/// assert_eq!((summary.moves.mean, rounds.round()), (52.0, 13.0));
/// # Ok::<(), referee::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Simulation {
    rules: Rules,
    games: u64,
    seed: u64,
    who: Who,
    practice: Option<u64>,
}

/// What the games of a [`Simulation`] came to.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SimulationSummary {
    /// How many were played.
    pub games: u64,
    /// Those in which an expression failed. They count in no other figure.
    pub errors: u64,
    /// Those that ended for want of a legal move.
    pub stuck: u64,
    /// Those that were cut short at 100 rounds, or moves in a well.
    pub cut_short: u64,
    /// The moves of a game; calls count too.
    pub moves: Estimate,
    /// In the order of their seats. A well has none.
    pub players: Vec<PlayerSummary>,
    /// The lines that vanished, in a well.
    pub lines: Option<Estimate>,
    /// The score of a well that has one.
    pub score: Option<Estimate>,
}

/// How one player fared in a [`Simulation`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PlayerSummary {
    /// As the rule file has it.
    pub name: String,
    /// The rounds that they won in a game.
    pub rounds: Estimate,
    /// Their score, if the game has one.
    pub score: Option<Estimate>,
    /// The share of games that they won, with ties split.
    pub wins: Estimate,
}

impl Simulation {
    /// 10,000 games with the seed 0, as `referee simulate --player random` plays them.
    pub fn new(rules: &Rules) -> Self {
        Self { rules: rules.clone(), games: USUAL_COUNT, seed: 0, who: Who::Random, practice: None }
    }

    /// Plays so many games.
    #[must_use]
    pub fn games(self, games: u64) -> Self {
        Self { games, ..self }
    }

    /// The same seed gives the same games.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Puts a [`Search`](crate::Search) with so many playouts in every seat, in place of the random player.
    #[must_use]
    pub fn searching(self, playouts: u32) -> Self {
        Self { who: Who::Search(playouts), ..self }
    }

    /// Puts a [`Trained`](crate::Trained) player in every seat, as `referee simulate` does.
    #[must_use]
    pub fn trained(self) -> Self {
        Self { who: Who::Trained, ..self }
    }

    /// Those two practise four times over, for so many games each time. Without it, `trained` takes as
    /// many as in `referee simulate`, and a search as few as [`Search::new`](crate::Search::new).
    #[must_use]
    pub fn practice(self, games: u64) -> Self {
        Self { practice: Some(games), ..self }
    }

    /// Plays them, on this thread.
    ///
    /// # Errors
    /// If no deal that the rules accept turns up, the calls of a game never end, or it has too many
    /// moves to learn in the usual practice.
    pub fn run(&self) -> Result<SimulationSummary, Error> {
        let (rules, recipe) = (&self.rules.set, Recipe::legal(self.seed));
        let lineup = Lineup::of_all(rules, &self.who).after_practice(|_| {
            let amount = if self.who == Who::Trained { Amount::Enough } else { Amount::Brief };
            let games =
                self.practice.map_or_else(|| amount.games(rules, recipe, PRACTICE_RUNS), Ok)?;
            Policy::practise(rules, recipe, games, PRACTICE_RUNS, drop)
        })?;
        let experiment = Experiment::new(std::slice::from_ref(&self.rules), vec![lineup], recipe);
        let evidence = experiment.run(1..self.games.saturating_add(1))?;
        let statistics = &evidence.statistics[0];
        let estimate = |topic, place| statistics.estimate(Quantity::at(topic, place));
        let score = |seat| rules.score.as_ref().map(|_| estimate(Topic::Score, seat));
        let player = |(seat, name): (usize, &String)| PlayerSummary {
            name: name.clone(),
            rounds: estimate(Topic::Rounds, seat),
            score: score(seat),
            wins: estimate(Topic::Wins, seat),
        };
        Ok(SimulationSummary {
            games: statistics.games,
            errors: statistics.errors,
            stuck: statistics.stuck,
            cut_short: statistics.cut_short,
            moves: estimate(Topic::Moves, 0),
            players: rules.vocabulary.players.iter().enumerate().map(player).collect(),
            lines: rules.well().map(|_| estimate(Topic::Lines, 0)),
            score: rules.well().and_then(|_| score(0)),
        })
    }
}
