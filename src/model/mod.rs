//! A checked rule set: what `compile` makes and the tables play by.

mod memory;
mod moment;
mod reads;
mod rule;

use std::sync::Arc;

use crate::diagnostic::{Code, Diagnostic, Label, Note};
use crate::eval::{Expr, Fault, Register, Value, Vocabulary};
use crate::source::{Site, SourceMap, Span};
pub use memory::{Bounds, Change, Fact, Given, Update};
pub use moment::Moment;
pub use reads::{Reads, reads};
pub use rule::{Consequence, Rule, Subject, Whose};

/// The mechanics that a game is played with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Table {
    /// Players lay cards in turn, in rounds.
    Tricks,
    /// Figures drop down a shaft, and full lines vanish.
    Well,
}

impl Table {
    pub(crate) const ALL: [Self; 2] = [Self::Tricks, Self::Well];

    /// The word after `plays`.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Tricks => "tricks",
            Self::Well => "well",
        }
    }

    /// The name that a log starts with.
    pub(crate) fn log_name(self) -> &'static str {
        match self {
            Self::Tricks => "Tricks",
            Self::Well => "Well",
        }
    }
}

#[derive(Clone, Debug)]
pub struct RuleSet {
    /// The game's own name, then those of the games that it extends.
    pub lineage: Vec<String>,
    pub doc: Option<String>,
    pub sources: SourceMap,
    pub vocabulary: Vocabulary,
    pub setup: Setup,
    /// The names that `--set` can change.
    pub settings: Vec<String>,
    pub givens: Vec<Given>,
    pub facts: Vec<Fact>,
    /// In the order in which they are tried.
    pub rules: Vec<Arc<Rule>>,
    pub dropped_rules: Vec<String>,
    pub stages: [Stage; Moment::COUNT],
    /// The registers before a game starts.
    pub registers: Vec<Value>,
    /// How many parts its expressions have, with definitions written out.
    pub parts: usize,
    pub warnings: Vec<Diagnostic>,
}

#[derive(Clone, Debug)]
pub enum Setup {
    Tricks(Tricks),
    Well { columns: Expr, span: Span },
}

#[derive(Clone, Debug)]
pub struct Tricks {
    pub hands: Hands,
    pub first_leader: Expr,
    pub first_leader_span: Span,
    pub next_leader: Expr,
    pub winner: Expr,
    /// The register that holds the player, and that player's score.
    pub score: Option<(Register, Expr)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hands {
    Unused,
    Optional,
    Required,
}

impl Hands {
    pub const ALL: [Self; 3] = [Self::Unused, Self::Optional, Self::Required];

    /// The word after `hands`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Unused => "unused",
            Self::Optional => "optional",
            Self::Required => "required",
        }
    }
}

/// What happens at one moment: the rules are tried, and then the updates are made.
#[derive(Clone, Debug, Default)]
pub struct Stage {
    pub rules: Vec<Arc<Rule>>,
    pub updates: Vec<Update>,
}

impl RuleSet {
    pub fn name(&self) -> &str {
        &self.lineage[0]
    }

    pub fn table(&self) -> Table {
        match self.setup {
            Setup::Tricks(_) => Table::Tricks,
            Setup::Well { .. } => Table::Well,
        }
    }

    pub fn tricks(&self) -> Option<&Tricks> {
        match &self.setup {
            Setup::Tricks(tricks) => Some(tricks),
            Setup::Well { .. } => None,
        }
    }

    pub fn hands(&self) -> Hands {
        self.tricks().map_or(Hands::Unused, |tricks| tricks.hands)
    }

    /// How many cards a complete round has.
    pub fn round_size(&self) -> usize {
        self.vocabulary.players.len()
    }

    pub fn stage(&self, moment: Moment) -> &Stage {
        &self.stages[moment as usize]
    }

    /// Reports a fault, at the place in a log that led to it if there is one.
    pub fn explain_fault(&self, fault: Fault, in_log: Option<Site>) -> Diagnostic {
        let mistake = Diagnostic::new(Code::Evaluation, fault.problem.to_string())
            .with_help(fault.problem.help());
        let site = self.sources.site(fault.span);
        match in_log {
            Some(in_log) => mistake
                .label(in_log, "the game cannot go on from here")
                .note(Note::Place("in the rules", Label { site, text: String::new() })),
            None => mistake.at(site),
        }
    }
}
