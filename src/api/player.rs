//! The solved well, behind the contest's four methods.

use std::fmt;

use crate::analysis::solve::{Solution, Whereabouts, fits_a_contest, usual_memory};
use crate::compile::Rules;
use crate::diagnostic::{Code, Diagnostic, Error};
use crate::log::contest::figure_numbers;
use crate::table::{Figure, Move};
use crate::wording::{listed, quoted};

/// The best player of a well, with the four methods of the Mini Tetris statement.
///
/// It sees one figure at a time. Where the rules cannot be survived for ever, it resists as
/// long as it can.
///
/// ```
/// use referee::{Player, Rules};
///
/// let mut player = Player::new(&Rules::built_in("mini-tetris")?)?;
/// assert_eq!(player.sure_to_place(), None);
///
/// player.init(1);
/// player.new_figure(1)?;
/// assert_eq!((player.get_position(), player.get_rotation()), (0, 0));
/// # Ok::<(), referee::Error>(())
/// ```
pub struct Player {
    solution: Solution,
    figure_types: Vec<i32>,
    position: Whereabouts,
    answer: (i32, i32),
}

impl Player {
    /// Solves the rules, in at most 2 GiB of memory.
    ///
    /// # Errors
    /// If the rules are not a well's, cannot be searched, or need more memory.
    pub fn new(rules: &Rules) -> Result<Self, Error> {
        Self::with_memory(rules, usual_memory(&rules.set))
    }

    /// Solves the rules, in at most `bytes` of memory.
    ///
    /// # Errors
    /// As for [`Player::new`].
    pub fn with_memory(rules: &Rules, bytes: u64) -> Result<Self, Error> {
        fits_a_contest(&rules.set)?;
        Ok(Self::following(Solution::find(&rules.set, bytes, &mut |_| ())?, rules))
    }

    pub(crate) fn following(solution: Solution, rules: &Rules) -> Self {
        Self {
            solution,
            figure_types: figure_numbers(&rules.set.vocabulary),
            position: Solution::START,
            answer: (0, 0),
        }
    }

    /// How many figures it places whichever come, or `None` if it never loses.
    pub fn sure_to_place(&self) -> Option<usize> {
        self.solution.survives().map(|count| count as usize)
    }

    /// Starts a game in an empty well. The best moves do not depend on the number of figures.
    pub fn init(&mut self, _figures: usize) {
        (self.position, self.answer) = (Solution::START, (0, 0));
    }

    /// Chooses a move for a figure, and makes it. A figure's type is its name if all the names
    /// are numbers, or else its place in the rule file, from 1.
    ///
    /// # Errors
    /// If the game has no such figure, or its coming now breaks a promise.
    pub fn new_figure(&mut self, figure_type: i32) -> Result<(), Error> {
        let Some(index) = self.figure_types.iter().position(|&known| known == figure_type) else {
            let help = format!("use {}", listed(&self.figure_types, "or"));
            return Err(Diagnostic::new(
                Code::BadInput,
                format!("there is no figure {figure_type}"),
            )
            .with_help(help)
            .into());
        };
        Ok(self.place(Figure(index as u8))?)
    }

    pub(crate) fn place(&mut self, figure: Figure) -> Result<(), Diagnostic> {
        if let Some(promise) = self.solution.promise_against(self.position, figure) {
            let message = format!("this figure breaks the promise {}", quoted(&promise.name));
            let help =
                promise.doc.as_deref().unwrap_or("give only figures that the rules let come");
            return Err(Diagnostic::new(Code::BadInput, message).with_help(help));
        }
        if let (Move::Drop { position, rotation, .. }, next) =
            self.solution.best(self.position, figure)
        {
            (self.position, self.answer) = (next, (position as i32, rotation as i32));
        }
        Ok(())
    }

    /// The column of the last figure's leftmost block, from 0.
    pub fn get_position(&self) -> i32 {
        self.answer.0
    }

    /// How many counter-clockwise quarter turns the last figure was given.
    pub fn get_rotation(&self) -> i32 {
        self.answer.1
    }

    /// Whether a figure has come for which every move breaks a rule.
    pub fn has_lost(&self) -> bool {
        self.position.is_none()
    }
}

impl fmt::Debug for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Player")
            .field("sure_to_place", &self.sure_to_place())
            .finish_non_exhaustive()
    }
}
