//! `compare` and `find`, with their answers as data.

use std::rc::Rc;

use super::Log;
use crate::analysis::diff::Aspects;
use crate::analysis::proofs::{self, Conclusion, Goal, SearchLimits, Shortfall};
use crate::compile::Rules;
use crate::diagnostic::Error;
use crate::log::NewLog;

/// What a question may take when nothing else says to stop: some seconds' worth.
const USUAL_WORK: u64 = 300_000_000;

/// A question about all games of a rule set, or of two, with each number of players that they allow.
///
/// ```
/// use referee::{Answer, Question, Rules};
///
/// let rules = Rules::built_in("paradoks")?;
/// let Answer::Found(game) = Question::breaks(&rules, "barred-colour")?.answer()? else {
///     panic!("some game breaks it");
/// };
/// assert_eq!((game.moves, game.is_shortest), (7, true));
/// assert!(!rules.replay(&game.log)?.passed());
/// # Ok::<(), referee::Error>(())
/// ```
#[derive(Clone)]
pub struct Question {
    asked: proofs::Question,
    sides: Vec<Rules>,
    moves: Option<usize>,
}

/// What came of a [`Question`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Answer {
    /// There is such a game.
    Found(FoundGame),
    /// It is proved that there is none, of any length.
    Never,
    /// It is proved that there is none of up to so many moves, which is as far as the question went.
    NotWithin(usize),
    /// The search gave up, or has no proof that covers all logs. It has ruled out the games of up to so many moves, if any.
    Undecided(Option<usize>),
}

/// A game that a [`Question`] asked for.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FoundGame {
    /// The game, ready to be replayed.
    pub log: Log,
    /// The text of that log.
    pub ron: String,
    /// Its length; calls count too.
    pub moves: usize,
    /// Whether it is proved that no shorter game would do.
    pub is_shortest: bool,
}

impl Question {
    /// Do two rule sets judge any game differently, in its violations, winners or scores?
    ///
    /// # Errors
    /// If they have other players, cards or figures.
    pub fn compare(first: &Rules, second: &Rules) -> Result<Self, Error> {
        let asked = proofs::Question::comparing([first, second], Aspects::ALL)?;
        Ok(Self { asked, sides: vec![first.clone(), second.clone()], moves: None })
    }

    /// Does any game break a rule?
    ///
    /// # Errors
    /// If there is no rule of that name.
    pub fn breaks(rules: &Rules, rule: &str) -> Result<Self, Error> {
        Ok(Self::about(rules, Goal::breaking(rule, &rules.set)?))
    }

    /// Can whoever moves be left with no legal move, in a game that is not over?
    pub fn gets_stuck(rules: &Rules) -> Self {
        Self::about(rules, Goal::Stuck)
    }

    /// Can an expression fail, as by dividing by zero?
    pub fn fails(rules: &Rules) -> Self {
        Self::about(rules, Goal::Fails)
    }

    fn about(rules: &Rules, goal: Goal) -> Self {
        let asked = proofs::Question::about(rules.set.clone(), goal);
        Self { asked, sides: vec![rules.clone()], moves: None }
    }

    /// Allows no violation before a game's last move, and in one that gets stuck none at all.
    #[must_use]
    pub fn legal(mut self) -> Self {
        self.asked.legal = true;
        self
    }

    /// Allows only the deals that [`Game::deal`](crate::Game::deal) could make, and in a well only the
    /// stack of the rule file.
    #[must_use]
    pub fn dealt(self) -> Self {
        Self { asked: self.asked.only_dealt(), ..self }
    }

    /// Asks only about games of up to so many moves.
    #[must_use]
    pub fn within(self, moves: usize) -> Self {
        Self { moves: Some(moves), ..self }
    }

    /// Searches for a fixed amount of work, so that every machine gives the same answer.
    ///
    /// # Errors
    /// If two rule sets read one log in different ways.
    pub fn answer(&self) -> Result<Answer, Error> {
        self.search(SearchLimits { work: USUAL_WORK, ..SearchLimits::default() })
    }

    /// Searches until the question is settled or `gives_up` says so, which is asked often.
    ///
    /// # Errors
    /// As for [`Question::answer`].
    pub fn answer_until(&self, gives_up: impl Fn() -> bool + 'static) -> Result<Answer, Error> {
        let interrupt = Some(Rc::new(gives_up) as _);
        self.search(SearchLimits { interrupt, insists: true, ..SearchLimits::default() })
    }

    fn search(&self, limits: SearchLimits) -> Result<Answer, Error> {
        let limits = SearchLimits { moves: self.moves, ..limits };
        let answered = proofs::answer_for_every_count(&self.asked, &self.sides, &limits, &|_| ())?;
        Ok(match answered.answer.conclusion {
            Conclusion::Found { witness, ruled_out_below } => {
                let (rules, moves) = (&answered.question.sides[witness.writer], witness.length());
                let log = NewLog { rules: Some(rules.name().to_owned()), ..witness.log() };
                let ron = log.text(rules);
                let log = Log::parse("game", &ron)?;
                Answer::Found(FoundGame { log, ron, moves, is_shortest: moves == ruled_out_below })
            }
            Conclusion::NoneAtAll => Answer::Never,
            Conclusion::NoneSoShort { ruled_out_below } => Answer::NotWithin(ruled_out_below - 1),
            Conclusion::Undecided { shortfall: Shortfall::Reading(refusal), .. } => {
                return Err(refusal.into());
            }
            Conclusion::Undecided { ruled_out_below, .. } => {
                Answer::Undecided(ruled_out_below.checked_sub(1))
            }
        })
    }
}

impl std::fmt::Debug for Question {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let games: Vec<_> = self.asked.sides.iter().map(|rules| rules.name()).collect();
        f.debug_struct("Question").field("games", &games).finish_non_exhaustive()
    }
}
