//! How a game is watched. An observer that ignores an event costs nothing for it.

use super::piles::Reordering;
use crate::blocks::Shape;
use crate::eval::{CardSet, Field, Machine, Probe, Register, Seat, Value};
use crate::model::{Moment, PileOrder, Rule, RuleSet, Update};

pub trait Observer {
    /// A rule applies, to a player if it is about one.
    fn broken(&mut self, rule: &Rule, player: Option<Seat>, machine: &mut Probe);

    /// A register is about to get a new value, which may equal its old one.
    #[inline]
    fn updating(
        &mut self,
        _update: &Update,
        _register: Register,
        _new: Value,
        _machine: &mut Probe,
    ) {
    }

    /// After an update to a pile in order, its cards have changed places.
    #[inline]
    fn reordered(&mut self, _order: PileOrder, _how: Reordering) {}

    /// The call that was just judged stands.
    #[inline]
    fn called(&mut self) {}

    /// A card is about to be judged.
    #[inline]
    fn laid(&mut self, _machine: &mut Probe) {}

    /// That card stands, and has left a hand that was `held`.
    #[inline]
    fn played(&mut self, _held: CardSet, _machine: &Machine) {}

    /// Its updates have been made.
    #[inline]
    fn settled(&mut self, _machine: &mut Probe) {}

    #[inline]
    fn round_over(&mut self, _end: RoundEnd) {}

    /// The figure has come to rest, and is about to be judged there.
    #[inline]
    fn landed(&mut self, _landing: Landing, _machine: &Machine) {}

    /// The landed figure stands, and full lines are about to vanish.
    #[inline]
    fn clearing(&mut self, _machine: &Machine) {}
}

#[derive(Clone, Copy, Debug)]
pub struct Landing<'a> {
    pub shape: &'a Shape,
    pub position: usize,
    /// How many lines are under the figure.
    pub bottom: usize,
}

impl Landing<'_> {
    /// Each block's column and line in the well, from 0.
    pub fn blocks(self) -> impl Iterator<Item = (usize, usize)> {
        self.shape.blocks().map(move |(column, line)| (column + self.position, line + self.bottom))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RoundEnd {
    pub winner: Option<Seat>,
}

/// One step of a game. Calls, moves and rounds count from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Occasion {
    #[default]
    Start,
    /// The round is 0 for a call before the first.
    Call {
        number: u32,
        round: u32,
    },
    Play {
        number: u32,
        round: u32,
    },
    Drop(u32),
    End,
}

impl Occasion {
    /// The step that a game is in, unless that is its end.
    pub fn current(machine: &Machine) -> Self {
        let calls = machine[Register::CALLS] as u32;
        // A call leaves no move's number in `PLAY`, and a drop ends a row of holds.
        let is_a_call = || match machine.stack.width() {
            0 => Field::MOVE.of(machine[Register::PLAY]) == 0,
            _ => machine[Register::PHASE_CALLS] > 0,
        };
        if calls > 0 && is_a_call() {
            return Self::Call { number: calls, round: machine[Register::CALL_ROUND] as u32 };
        }
        match (machine[Register::MOVE] as u32, machine[Register::ROUND] as u32) {
            (0, _) => Self::Start,
            (number, 0) => Self::Drop(number),
            (number, round) => Self::Play { number, round },
        }
    }

    pub fn move_number(self) -> Option<usize> {
        match self {
            Self::Play { number, .. } | Self::Drop(number) => Some(number as usize),
            Self::Start | Self::Call { .. } | Self::End => None,
        }
    }

    pub fn call_number(self) -> Option<usize> {
        if let Self::Call { number, .. } = self { Some(number as usize) } else { None }
    }

    /// "call 3" or "move 5".
    pub fn label(self) -> Option<String> {
        let call = self.call_number().map(|number| format!("call {number}"));
        call.or_else(|| Some(format!("move {}", self.move_number()?)))
    }

    pub fn round(self) -> Option<usize> {
        match self {
            Self::Start | Self::Call { round: 0, .. } | Self::Drop(_) | Self::End => None,
            Self::Play { round, .. } | Self::Call { round, .. } => Some(round as usize),
        }
    }
}

/// A violation before any words or places are found for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Hit {
    pub rule: u32,
    pub occasion: Occasion,
    pub player: Option<Seat>,
}

impl Hit {
    pub fn new(rule: &Rule, player: Option<Seat>, machine: &Machine) -> Self {
        let occasion =
            if rule.moment == Moment::End { Occasion::End } else { Occasion::current(machine) };
        Self { rule: rule.index as u32, occasion, player }
    }
}

/// Notes only the first rule that applies, by its index.
#[derive(Clone, Copy, Default)]
pub struct FirstBreach(pub Option<usize>);

impl Observer for FirstBreach {
    #[inline]
    fn broken(&mut self, rule: &Rule, _: Option<Seat>, _: &mut Probe) {
        self.0.get_or_insert(rule.index);
    }
}

/// A rule that applies, by its index, and what it says.
pub struct WordedBreach {
    pub rule: usize,
    pub message: String,
}

/// Words the first rule that applies, of those that it is to heed.
pub struct Worded<'a> {
    rules: &'a RuleSet,
    heeds: fn(&Rule) -> bool,
    pub breach: Option<WordedBreach>,
}

impl<'a> Worded<'a> {
    pub fn new(rules: &'a RuleSet, heeds: fn(&Rule) -> bool) -> Self {
        Self { rules, heeds, breach: None }
    }
}

impl Observer for Worded<'_> {
    fn broken(&mut self, rule: &Rule, _: Option<Seat>, machine: &mut Probe) {
        if self.breach.is_none() && (self.heeds)(rule) {
            let message = machine.render(&rule.message, &self.rules.vocabulary);
            self.breach = Some(WordedBreach { rule: rule.index, message });
        }
    }
}
