//! The mechanics of the two tables. `State::step` is the only way that a game advances.

mod observer;
mod stage;
mod tricks;
mod well;

use crate::blocks::Stack;
use crate::diagnostic::{Code, Diagnostic};
use crate::eval::{Fault, Machine, Problem, Register, Value};
use crate::limits;
use crate::model::{Given, Hands, Moment, RuleSet, Setup};
pub use observer::{Hit, Landing, Observer, Referee};

/// A card of one rule set's deck. [`Rules::card`](crate::Rules::card) finds one by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Card(pub(crate) u8);

/// A figure of one rule set. [`Rules::figure`](crate::Rules::figure) finds one by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Figure(pub(crate) u8);

impl Figure {
    pub(crate) fn all(rules: &RuleSet) -> impl Iterator<Item = Self> + use<> {
        (0..rules.vocabulary.figures.len() as u8).map(Self)
    }
}

/// One move, legal or not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Move {
    /// The player whose turn it is lays a card.
    Play(Card),
    /// A figure falls down the well.
    Drop {
        /// The figure that falls.
        figure: Figure,
        /// The column of the turned figure's leftmost block, from 0.
        position: i64,
        /// Counter-clockwise quarter turns.
        rotation: i64,
    },
}

/// What is settled before the first move: the hands and the given values.
#[derive(Clone, Debug, Default)]
pub struct Opening(pub Vec<(Register, Value)>);

impl Opening {
    /// The opening of a game that has no log to take one from.
    pub fn plain(rules: &RuleSet) -> Result<Self, Diagnostic> {
        let (needs, help) = match rules.givens.iter().find(|given| !given.has_default) {
            Some(Given { fact, .. }) => (
                format!("a value for `{}`", fact.name),
                format!("choose one with `--set {}=…`", fact.name),
            ),
            None if rules.hands() == Hands::Required => {
                ("hands".to_owned(), "start from a log that deals them".to_owned())
            }
            None => return Ok(Self::default()),
        };
        Err(Diagnostic::new(Code::Usage, format!("`{}` needs {needs}", rules.name()))
            .with_help(help))
    }
}

/// A game in progress.
#[derive(Clone, Debug)]
pub struct State {
    pub machine: Machine,
    /// Whether a rule has ended the game.
    pub stopped: bool,
    pub lines_cleared: u64,
}

impl State {
    pub fn start(
        rules: &RuleSet,
        opening: &Opening,
        observer: &mut impl Observer,
    ) -> Result<Self, Fault> {
        let mut machine = Machine::new(rules.registers.clone());
        for &(register, value) in &opening.0 {
            machine[register] = value;
        }
        if let Setup::Well { columns, span } = &rules.setup {
            match usize::try_from(columns.eval(&mut machine)) {
                Ok(width @ 1..=limits::SET_SIZE) => machine.stack = Stack::new(width),
                _ => {
                    return Err(machine
                        .fault
                        .unwrap_or(Fault { problem: Problem::BadWidth, span: *span }));
                }
            }
        }
        let mut state = Self { machine, stopped: false, lines_cleared: 0 };
        if state.pass(rules, Moment::Start, observer)
            && let Setup::Tricks(tricks) = &rules.setup
        {
            state.seat_first_leader(tricks);
        }
        state.check().map(|()| state)
    }

    /// Makes one move, which must be of the rule set's own table, in a game that has not stopped.
    #[inline]
    pub fn step(
        &mut self,
        rules: &RuleSet,
        next: Move,
        observer: &mut impl Observer,
    ) -> Result<(), Fault> {
        self.machine[Register::MOVE] += 1;
        match (next, &rules.setup) {
            (Move::Play(card), Setup::Tricks(tricks)) => self.play(rules, tricks, card, observer),
            (Move::Drop { figure, position, rotation }, Setup::Well { span, .. }) => {
                if let Err(problem) = self.drop_figure(rules, figure, position, rotation, observer)
                {
                    self.machine.fail(problem, *span);
                }
            }
            _ => unreachable!("moves are matched to their table when they are read"),
        }
        self.check()
    }

    /// Ends the log. After a stop, no end-of-log rule is tried.
    pub fn finish(&mut self, rules: &RuleSet, observer: &mut impl Observer) -> Result<(), Fault> {
        if !self.stopped {
            self.pass(rules, Moment::End, observer);
        }
        self.check()
    }

    pub fn moves(&self) -> usize {
        self.machine[Register::MOVE] as usize
    }

    /// Whether a move would break no rule.
    pub fn allows(&self, rules: &RuleSet, next: Move) -> bool {
        let mut referee = Referee::default();
        !self.stopped && self.clone().step(rules, next, &mut referee).is_ok() && !referee.objects
    }

    /// Every move that would break no rule.
    pub fn legal_moves(&self, rules: &RuleSet) -> Vec<Move> {
        let plays = (0..rules.vocabulary.deck.len()).map(|card| Move::Play(Card(card as u8)));
        let drops = Figure::all(rules).flat_map(|figure| self.drops(rules, figure));
        plays.chain(drops).filter(|&next| self.allows(rules, next)).collect()
    }

    #[inline]
    fn check(&self) -> Result<(), Fault> {
        self.machine.fault.map_or(Ok(()), Err)
    }
}
