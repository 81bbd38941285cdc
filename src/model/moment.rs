//! The points in a game at which rules are tried and facts change.

use super::{Consequence, Table};
use crate::eval::{Calls, Vocabulary};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Moment {
    Start,
    /// With the phase's place in the order.
    BeforePhase(u8),
    BeforeCall(Calls),
    IgnoredCall(Calls),
    AfterCall(Calls),
    AfterPhase(u8),
    /// A new figure has come, to be dropped or held.
    Arrival,
    BeforeMove,
    Landing,
    Clearing,
    IgnoredMove,
    AfterMove,
    AfterRound,
    End,
}

impl Moment {
    /// Every moment of a game.
    pub fn all(table: Table, vocabulary: &Vocabulary) -> Vec<Self> {
        use Moment::*;
        let forms = (0..vocabulary.calls.forms.len() as u8).map(Calls::Of);
        let any = (forms.len() > 0).then_some(Calls::Any);
        let calls = any
            .into_iter()
            .chain(forms)
            .flat_map(|calls| [BeforeCall(calls), IgnoredCall(calls), AfterCall(calls)]);
        if table == Table::Well {
            let own = [Start, Arrival, BeforeMove, Landing, Clearing, IgnoredMove, AfterMove, End];
            return own.into_iter().chain(calls).collect();
        }
        let phases = (0..vocabulary.phases.len() as u8)
            .flat_map(|phase| [BeforePhase(phase), AfterPhase(phase)]);
        [Start, BeforeMove, IgnoredMove, AfterMove, AfterRound, End]
            .into_iter()
            .chain(phases)
            .chain(calls)
            .collect()
    }

    pub fn has_rules(self) -> bool {
        !matches!(
            self,
            Self::IgnoredCall(_) | Self::AfterCall(_) | Self::IgnoredMove | Self::AfterMove
        )
    }

    pub fn has_updates(self) -> bool {
        !matches!(self, Self::BeforeCall(_) | Self::BeforeMove | Self::Landing | Self::Clearing)
    }

    /// How a rule file writes it.
    pub fn phrase(self, vocabulary: &Vocabulary) -> String {
        let call = |calls| vocabulary.kind_name(crate::eval::Kind::Call(calls));
        let phase = |phase: u8| vocabulary.phases[usize::from(phase)].as_str();
        let (when, what) = match self {
            Self::Start => ("at", "start"),
            Self::BeforePhase(own) => ("before", phase(own)),
            Self::BeforeCall(calls) => ("before", call(calls)),
            Self::IgnoredCall(calls) => ("on ignored", call(calls)),
            Self::AfterCall(calls) => ("after", call(calls)),
            Self::AfterPhase(own) => ("after", phase(own)),
            Self::Arrival => ("on", "arrival"),
            Self::BeforeMove => ("before", "move"),
            Self::Landing => ("on", "landing"),
            Self::Clearing => ("after", "clearing"),
            Self::IgnoredMove => ("on ignored", "move"),
            Self::AfterMove => ("after", "move"),
            Self::AfterRound => ("after", "round"),
            Self::End => ("at", "end"),
        };
        format!("{when} {what}")
    }

    pub fn consequences(self) -> &'static [Consequence] {
        match self {
            Self::BeforeCall(_) | Self::BeforeMove | Self::Landing => &Consequence::ALL,
            Self::End => &[Consequence::Allow],
            _ => &[Consequence::Allow, Consequence::Stop],
        }
    }

    /// Whether it comes between the start and the end.
    pub fn has_move(self) -> bool {
        !matches!(self, Self::Start | Self::End)
    }

    /// The calls that it comes with, if it comes with one.
    pub fn calls(self) -> Option<Calls> {
        match self {
            Self::BeforeCall(calls) | Self::IgnoredCall(calls) | Self::AfterCall(calls) => {
                Some(calls)
            }
            _ => None,
        }
    }

    /// Whether, in a game of tricks, it is about one player's card or call.
    pub fn has_mover(self) -> bool {
        self.calls().is_some()
            || matches!(self, Self::BeforeMove | Self::IgnoredMove | Self::AfterMove)
    }

    /// Whether a rule of another moment sees the game as it is at this one.
    pub fn sees_as(self, rule: Self) -> bool {
        match (self, rule) {
            (Self::BeforeCall(own) | Self::IgnoredCall(own), Self::BeforeCall(calls)) => {
                calls == own || calls == Calls::Any
            }
            (Self::IgnoredMove, Self::BeforeMove) => true,
            _ => self == rule,
        }
    }
}
