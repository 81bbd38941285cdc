//! A broken rule, with its words and places.

use std::sync::Arc;

use serde::Serialize;

use super::WellView;
use crate::model::{Consequence, Rule};
use crate::source::{Location, Site};
use crate::table::Occasion;

/// One rule, broken once. It serializes as in `referee check --format json`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Violation {
    /// The rule's name.
    pub rule: String,
    /// The deal, from 1, in a match. The move, the call and the round count within it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub deal: Option<usize>,
    /// The move, from 1. There is none at the start or the end of a log.
    #[serde(rename = "move")]
    pub move_number: Option<usize>,
    /// The call, from 1, if it is broken at one. There is no move then.
    #[serde(rename = "call", skip_serializing_if = "Option::is_none")]
    pub call_number: Option<usize>,
    /// The round, from 1, in a game of tricks.
    pub round: Option<usize>,
    /// The player whom it concerns.
    pub player: Option<String>,
    /// Whether the log's `expect` lists it.
    pub expected: bool,
    /// What the rule says.
    pub message: String,
    /// What became of the move.
    pub consequence: Consequence,
    /// Where the move starts in the log.
    pub at: Location,
    /// The earlier moves, dealt cards and given values that made the rule apply.
    pub causes: Vec<Cause>,
    /// Where the rule's condition starts.
    pub rule_at: Location,
    #[serde(skip)]
    pub(crate) scene: Scene,
}

impl Violation {
    /// If it stops the game, so many more moves are left.
    pub(super) fn leaving_unplayed(mut self, more: usize) -> Self {
        if self.consequence == Consequence::Stop {
            self.scene.unplayed += more;
        }
        self
    }
}

/// Something earlier in a log that a violation rests on.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Cause {
    /// The deal, from 1, in a match. It may be an earlier one than that of the violation.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub deal: Option<usize>,
    /// The move, from 1. There is none for a call, a dealt card or a value in `given`.
    #[serde(rename = "move")]
    pub move_number: Option<usize>,
    /// The call, from 1, if it is one.
    #[serde(rename = "call", skip_serializing_if = "Option::is_none")]
    pub call_number: Option<usize>,
    /// What happened there.
    pub message: String,
    /// Where it stands in the log.
    pub at: Location,
    #[serde(skip)]
    pub(crate) site: Site,
}

/// What an annotated report needs beyond the public fields.
#[derive(Clone, Debug)]
pub struct Scene {
    pub occasion: Occasion,
    pub rule: Arc<Rule>,
    pub site: Site,
    pub rule_site: Site,
    /// The moves left, if this violation stopped the game.
    pub unplayed: usize,
    pub well: Option<WellView>,
    /// In words, what could have been played instead, if that was asked for.
    pub legal: Option<String>,
}
