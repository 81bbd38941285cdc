//! The points in a game at which rules are tried and facts change.

use super::{Consequence, Table};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Moment {
    Start,
    BeforeMove,
    Landing,
    Clearing,
    AfterMove,
    AfterRound,
    End,
}

impl Moment {
    pub const ALL: [Self; 7] = [
        Self::Start,
        Self::BeforeMove,
        Self::Landing,
        Self::Clearing,
        Self::AfterMove,
        Self::AfterRound,
        Self::End,
    ];
    pub const COUNT: usize = Self::ALL.len();

    pub fn for_rules(table: Table) -> &'static [Self] {
        match table {
            Table::Tricks => &[Self::Start, Self::BeforeMove, Self::AfterRound, Self::End],
            Table::Well => {
                &[Self::Start, Self::BeforeMove, Self::Landing, Self::Clearing, Self::End]
            }
        }
    }

    pub fn for_updates(table: Table) -> &'static [Self] {
        match table {
            Table::Tricks => &[Self::Start, Self::AfterMove, Self::AfterRound, Self::End],
            Table::Well => &[Self::Start, Self::AfterMove, Self::End],
        }
    }

    /// How a rule file writes it.
    pub fn phrase(self) -> &'static str {
        match self {
            Self::Start => "at start",
            Self::BeforeMove => "before move",
            Self::Landing => "on landing",
            Self::Clearing => "after clearing",
            Self::AfterMove => "after move",
            Self::AfterRound => "after round",
            Self::End => "at end",
        }
    }

    pub fn consequences(self) -> &'static [Consequence] {
        match self {
            Self::BeforeMove | Self::Landing => &Consequence::ALL,
            Self::End => &[Consequence::Allow],
            _ => &[Consequence::Allow, Consequence::Stop],
        }
    }

    /// Whether it comes as part of a move.
    pub fn has_move(self) -> bool {
        !matches!(self, Self::Start | Self::End)
    }
}
