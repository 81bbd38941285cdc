//! Decides a well against an adversary who picks each figure.
//!
//! Any set of wells that the player can stay inside proves a win, so `hopeful` looks for a
//! small one. A loss takes `exhaustive`, which visits every reachable well.

mod adversary;
mod board;
mod cpp;
mod exhaustive;
mod hopeful;
mod pruning;
mod reliances;
mod witness;

use super::memory_limit::{MemoryFull, MemoryLimit};
use super::wells::{WellId, Wells};
use crate::diagnostic::{Code, Diagnostic};
use crate::eval::Fault;
use crate::model::{Moment, Rule, RuleSet};
use crate::table::{Figure, Move, PromiseBasis, State};
use crate::wording::{in_bytes, quoted};
pub use adversary::Adversary;
use board::Board;
use pruning::{refusal, unsearchable};

/// The memory that a search may take unless it is told otherwise. Previews and a hold multiply the
/// positions, so that more memory seldom decides such a game, and only delays `undecided`.
pub fn usual_memory(rules: &RuleSet) -> u64 {
    if rules.previews() > 0 || rules.hold().is_some() { 128 << 20 } else { 2 << 30 }
}

/// A game that fits in this much memory is quicker to search whole than to hope about.
const SMALL_GAME: u64 = 64 << 20;

/// The value of a well from which the player can go on for ever.
const FOREVER: u32 = u32::MAX;

/// Is told how many wells have been found, now and then.
pub type WellCounter<'a> = &'a mut dyn FnMut(usize);

/// Why a search ends without an answer.
enum Unsolved {
    OutOfMemory { full: MemoryFull, wells: usize },
    Fault(Fault),
}

impl Wells {
    fn out_of_memory(&self, full: MemoryFull) -> Unsolved {
        Unsolved::OutOfMemory { full, wells: self.len() }
    }
}

pub struct Solution {
    board: Board,
    wells: Wells,
    /// For each well, the figures that are sure to come and be dealt with from it.
    values: Vec<u32>,
}

/// Where a player is: in a well that the search has seen, or lost.
pub type Whereabouts = Option<WellId>;

impl Solution {
    pub const START: Whereabouts = Some(0);

    pub fn find(rules: &RuleSet, memory: u64, progress: WellCounter) -> Result<Self, Diagnostic> {
        let mut board = Board::new(rules)?;
        match search(&mut board, memory, progress) {
            Ok((wells, values)) => Self { board, wells, values }.within_promises(rules),
            Err(Unsolved::Fault(fault)) => Err(unsearchable(rules, fault)),
            Err(Unsolved::OutOfMemory { full, wells }) => {
                let (what, help) = match full {
                    MemoryFull::Bound => (
                        format!("its memory bound of {}", in_bytes(memory)),
                        "raise `--memory`, or try a smaller well",
                    ),
                    MemoryFull::System => {
                        ("the memory that it can get".to_owned(), "try a smaller well")
                    }
                };
                let message = format!("undecided: the search outgrew {what} after {wells} wells");
                let help = help.to_owned() + &board.memory_hint();
                let in_the_library = help.replace("raise `--memory`", "use `Player::with_memory`");
                Err(Diagnostic::new(Code::Limit, message)
                    .with_help(help)
                    .or_in_the_library(in_the_library))
            }
        }
    }

    /// The adversary does not look ahead to the end of the input. A win holds all the more if it
    /// must, but a loss may rest on figures that no input has.
    fn within_promises(self, rules: &RuleSet) -> Result<Self, Diagnostic> {
        let is_unheeded = |&(promise, basis): &(&Rule, PromiseBasis)| {
            promise.moment == Moment::End && basis > PromiseBasis::Count
        };
        if let Some((promise, _)) =
            self.board.promises.iter().find(is_unheeded).filter(|_| self.survives().is_some())
        {
            let reason = "the figures that beat the player may be ruled out `at end`";
            return Err(refusal(
                rules,
                promise,
                reason,
                "state the promise `before move`, for the figure that comes",
            ));
        }
        Ok(self)
    }

    /// The promise that keeps a figure from coming. Once the game is lost, any may come.
    pub fn promise_against(&mut self, at: Whereabouts, figure: Figure) -> Option<&Rule> {
        self.board.enter(self.wells.key(at?));
        if self.board.has_ended() { None } else { self.board.promise_against(figure).ok()? }
    }

    /// The figures that the best player is sure to place, unless that is without end.
    pub fn survives(&self) -> Option<u32> {
        let value = Some(self.values[0]).filter(|&value| value != FOREVER)?;
        Some(value - self.board.figures_in_waiting())
    }

    /// The promise about the number of figures, if it ends every input before the best player can lose.
    pub fn outlasted_promise(&mut self) -> Option<String> {
        let sure = self.survives()? as usize;
        self.board.enter(&self.board.start.clone());
        self.board.promise_against_more_than(sure)
    }

    /// Whether the best player is known to survive for ever from a game's well, with some figures next.
    pub fn is_safe(&self, game: &State, previews: &[Figure]) -> bool {
        let well = self.wells.find(&self.board.key_of(game, previews));
        well.is_some_and(|well| self.values[well as usize] == FOREVER)
    }

    pub fn wells(&self) -> usize {
        self.wells.len()
    }

    /// The contest's output for some figures, unless they beat the best player.
    pub fn answers(&mut self, figures: &[Figure]) -> Option<String> {
        let (mut at, mut output) = (Self::START, String::new());
        for &figure in figures {
            if self.promise_against(at, figure).is_some() {
                return None;
            }
            let (Move::Drop { position, rotation, .. }, next @ Some(_)) = self.best(at, figure)
            else {
                return None;
            };
            output += &format!("{position} {rotation}\n");
            at = next;
        }
        Some(output)
    }

    /// The figure after which the player lasts shortest, the best turn for it, and where that leads.
    fn worst_figure(&mut self, well: WellId) -> Option<(Figure, Vec<Move>, Whereabouts)> {
        self.board.enter(self.wells.key(well));
        let mut figures: Vec<_> = Figure::all(self.board.rules()).collect();
        figures.retain(|&figure| self.board.may_come(figure).unwrap_or(false));
        let answers = Vec::from_iter(figures.into_iter().map(|figure| {
            let (turn, next) = self.best_turn(figure);
            (figure, turn, next)
        }));
        answers.into_iter().min_by_key(|(.., next)| next.map(|well| self.values[well as usize]))
    }

    /// In a game that [`fits_a_contest`]: the move that lasts longest, and where it leads. If every
    /// move loses, one of those.
    pub fn best(&mut self, from: Whereabouts, figure: Figure) -> (Move, Whereabouts) {
        let Some(well) = from else { return (self.board.any_move(figure), None) };
        self.board.enter(self.wells.key(well));
        if self.board.has_ended() {
            return (self.board.any_move(figure), from);
        }
        let (turn, next) = self.best_turn(figure);
        (turn[0], next)
    }

    /// The same for any game, from the position that was last entered.
    fn best_turn(&mut self, added: Figure) -> (Vec<Move>, Whereabouts) {
        let mut best = (Vec::new(), None);
        let value = |well: Whereabouts| well.map(|well| self.values[well as usize]);
        // The search has made these moves before, so none of them can fault.
        let _ = self.board.each_turn(added, |turn, key, _| {
            let next = self.wells.find(key);
            if value(next) > value(best.1) {
                best = (turn.to_vec(), next);
            }
            Ok(())
        });
        if best.1.is_none() {
            best.0.push(self.board.any_move(self.board.figure_to_play(added)));
        }
        best
    }
}

/// A contest gives one figure at a time, and takes a drop for each.
pub fn fits_a_contest(rules: &RuleSet) -> Result<(), Diagnostic> {
    let (lacking, help) = match (rules.hold(), rules.previews()) {
        (None, 0) => return Ok(()),
        (Some(_), _) => {
            ("a hold", "choose rules without one, or let bots play these in a `tournament`")
        }
        (None, _) => ("previews", "set them to 0, or let bots play these rules in a `tournament`"),
    };
    let message =
        format!("a contest has no format for {lacking}, which {} has", quoted(rules.name()));
    Err(Diagnostic::usage(message, help))
}

/// Tries the cheap searches first.
fn search(
    board: &mut Board,
    memory: u64,
    progress: WellCounter,
) -> Result<(Wells, Vec<u32>), Unsolved> {
    if let Some(won) = hopeful::search(board, 0, MemoryLimit::new(memory), progress)? {
        return Ok(won);
    }
    let too_large =
        match exhaustive::search(board, MemoryLimit::new(memory.min(SMALL_GAME)), progress) {
            Err(full @ Unsolved::OutOfMemory { .. }) => full,
            decided => return decided,
        };
    for most_holes in [1, 3, usize::MAX] {
        if let Some(won) = hopeful::search(board, most_holes, MemoryLimit::new(memory), progress)? {
            return Ok(won);
        }
    }
    if memory <= SMALL_GAME {
        Err(too_large)
    } else {
        exhaustive::search(board, MemoryLimit::new(memory), progress)
    }
}
