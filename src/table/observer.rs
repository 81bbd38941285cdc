//! How a game is watched. An observer that ignores an event costs nothing for it.

use crate::blocks::Shape;
use crate::eval::{Machine, Register, Value};
use crate::model::{Moment, Rule, Update};

pub trait Observer {
    /// A rule applies, to a player if it is about one.
    fn broken(&mut self, rule: &Rule, player: Option<usize>, machine: &mut Machine);

    /// A register is about to get a new value, which may equal its old one.
    #[inline]
    fn updating(
        &mut self,
        _update: &Update,
        _player: Option<usize>,
        _new: Value,
        _machine: &mut Machine,
    ) {
    }

    /// The card that was just judged stands.
    #[inline]
    fn played(&mut self, _machine: &Machine) {}

    #[inline]
    fn round_over(&mut self, _winner: Option<usize>) {}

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

/// A violation before any words or places are found for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Hit {
    pub rule: u32,
    pub number: Option<u32>,
    pub round: Option<u32>,
    pub player: Option<u8>,
}

impl Hit {
    pub fn new(rule: &Rule, player: Option<usize>, machine: &Machine) -> Self {
        let counted = |register| {
            Some(machine[register] as u32).filter(|&count| count > 0 && rule.moment != Moment::End)
        };
        Self {
            rule: rule.index as u32,
            number: counted(Register::MOVE),
            round: counted(Register::ROUND),
            player: player.map(|player| player as u8),
        }
    }
}

/// Notes only whether any rule applied.
#[derive(Default)]
pub struct Referee {
    pub objects: bool,
}

impl Observer for Referee {
    #[inline]
    fn broken(&mut self, _: &Rule, _: Option<usize>, _: &mut Machine) {
        self.objects = true;
    }
}
