//! A checked rule set: what `compile` makes and the tables play by.

mod consequence;
mod hidden;
mod matches;
mod measure;
mod memory;
mod moment;
mod pile;
mod reads;
mod rule;
mod setup;
mod sight;
mod sightline;
mod stage;
mod table;

use std::ops::RangeInclusive;
use std::sync::Arc;

use crate::diagnostic::{Code, Diagnostic, Note};
use crate::eval::{Expr, Fault, Machine, Register, TableRegister, UsedBy, Value, Vocabulary};
use crate::source::{Site, SourceMap, Span};
pub use crate::syntax::tree::Timing;
pub use consequence::Consequence;
pub use hidden::Hidden;
pub use matches::{EachDeal, Match};
pub use measure::{Measure, Measures};
pub use memory::{Bounds, Change, Fact, Given, Range, Update};
pub use moment::Moment;
pub use pile::{Draw, OrderedPile, PileOrder, PileWork};
pub use reads::{Reads, reads};
pub use rule::{Rule, Subject, Whose};
pub use setup::{Deal, Hands, Hold, Offer, Phase, Pile, Setup, Tricks, Well};
pub use sight::{Shown, ShownValue, Sight};
pub use sightline::{Sightline, Window};
pub use stage::{Stage, Stages};
pub use table::Table;

/// The setting that a range of players makes.
pub const PLAYERS: &str = "players";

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
    /// The numbers of players that its files allow, if they have a range. It is for just one of them.
    pub player_counts: Option<RangeInclusive<usize>>,
    /// Each `setting`, with its value in words.
    pub setting_values: Vec<(String, String)>,
    pub givens: Vec<Given>,
    pub facts: Vec<Fact>,
    pub ordered_piles: Vec<OrderedPile>,
    /// In the order in which they are tried.
    pub rules: Vec<Arc<Rule>>,
    pub dropped_rules: Vec<String>,
    pub stages: Stages,
    pub score: Option<Score>,
    pub lowest_score_wins: bool,
    pub won_by: Option<WonBy>,
    pub sight: Sight,
    pub measures: Measures,
    /// The registers before a game starts.
    pub registers: Vec<Value>,
    /// How many parts its expressions have, with definitions written out.
    pub parts: usize,
    pub warnings: Vec<Diagnostic>,
}

#[derive(Clone, Debug)]
pub struct Score {
    /// Holds the player, in a game of tricks.
    pub player: Register,
    pub value: Expr,
    pub span: Span,
}

/// Who has won, where that is not simply whoever has the best result.
#[derive(Clone, Debug)]
pub struct WonBy {
    pub players: Expr,
    /// Where it reads the first player's score, with the others' after it.
    pub scores: Option<Register>,
    /// Whether it is written to name all players or none, as in a co-operative game.
    pub is_joint: bool,
    pub span: Span,
}

impl RuleSet {
    pub fn name(&self) -> &str {
        &self.lineage[0]
    }

    /// Whether the lowest of the results that players are ranked by is the best.
    pub fn ranks_the_lowest_first(&self) -> bool {
        self.lowest_score_wins && self.won_by.is_none()
    }

    pub fn table(&self) -> Table {
        match self.setup {
            Setup::Tricks(_) => Table::Tricks,
            Setup::Well(_) => Table::Well,
        }
    }

    /// The registers that its table keeps.
    pub fn table_registers(&self) -> impl Iterator<Item = TableRegister> + use<> {
        TableRegister::of(if self.well().is_some() { UsedBy::Well } else { UsedBy::Tricks })
    }

    pub fn tricks(&self) -> Option<&Tricks> {
        match &self.setup {
            Setup::Tricks(tricks) => Some(tricks),
            Setup::Well(_) => None,
        }
    }

    pub fn hands(&self) -> Hands {
        self.tricks().map_or(Hands::Unused, |tricks| tricks.hands)
    }

    pub fn well(&self) -> Option<&Well> {
        match &self.setup {
            Setup::Tricks(_) => None,
            Setup::Well(well) => Some(well),
        }
    }

    #[inline]
    pub fn hold(&self) -> Option<Hold> {
        self.well()?.hold
    }

    pub fn previews(&self) -> usize {
        self.well().map_or(0, |well| well.previews)
    }

    /// What the table itself reads of a hold.
    pub fn facts_of_the_hold(&self) -> Vec<Expr> {
        self.hold().iter().flat_map(|hold| [hold.held, hold.released]).map(Expr::read).collect()
    }

    /// The lowest line of a well that some rule keeps empty.
    pub fn line_limit(&self, machine: &Machine) -> Option<usize> {
        self.rules.iter().filter_map(|rule| rule.line_limit(machine)).min()
    }

    /// A well names no players, and has one seat.
    pub fn seat_count(&self) -> usize {
        self.vocabulary.players.len().max(1)
    }

    pub fn phases(&self) -> &[Phase] {
        self.tricks().map_or(&[], |tricks| &tricks.phases)
    }

    pub fn has_opening_phases(&self) -> bool {
        self.phases().iter().any(|phase| phase.timing == Timing::Opening)
    }

    /// Whether a log may have calls in its rounds.
    #[inline]
    pub fn has_calls_during_play(&self) -> bool {
        self.vocabulary.calls.has_calls_during_play
    }

    pub fn takes_calls(&self) -> bool {
        !self.phases().is_empty() || self.has_calls_during_play() || self.hold().is_some()
    }

    /// Without what a match hands from one deal to the next, which the table takes as givens too.
    pub fn declared_givens(&self) -> impl Iterator<Item = &Given> {
        self.givens.iter().filter(|given| self.settings.contains(&given.fact.name))
    }

    /// Those among them that every player sees.
    pub fn open_givens(&self) -> impl Iterator<Item = &Given> {
        self.declared_givens()
            .filter(|given| !self.sight.secret_givens.contains(&given.fact.register))
    }

    pub fn as_match(&self) -> Option<&Match> {
        self.tricks()?.as_match.as_ref()
    }

    /// Whether a rule of a phase may be tried in the same step as a card.
    pub fn has_rules_in_later_phases(&self) -> bool {
        let has_rules = |(place, phase): (u8, &Phase)| {
            let moments = [Moment::BeforePhase(place), Moment::AfterPhase(place)];
            phase.timing != Timing::Opening
                && moments.iter().any(|&moment| !self.stage(moment).rules.is_empty())
        };
        self.has_calls_during_play() && (0..).zip(self.phases()).any(has_rules)
    }

    pub fn deal(&self) -> Option<&Deal> {
        self.tricks()?.deal.as_ref()
    }

    /// The givens whose card is in no hand and no pile.
    pub fn set_aside(&self) -> &[Register] {
        self.deal().map_or(&[], |deal| &deal.aside)
    }

    pub fn piles(&self) -> &[Pile] {
        self.deal().map_or(&[], |deal| &deal.piles)
    }

    /// How many cards a complete round has, unless players may sit out.
    pub fn round_size(&self) -> Option<usize> {
        self.tricks()
            .is_none_or(|tricks| tricks.sitting_out.is_none())
            .then_some(self.vocabulary.players.len())
    }

    #[inline(always)]
    pub fn stage(&self, moment: Moment) -> &Stage {
        self.stages.at(moment)
    }

    /// The same game, in which only some of the rules are tried.
    pub fn keeping(&self, is_kept: impl Fn(&Rule) -> bool) -> Self {
        let mut fewer = self.clone();
        fewer.stages.iter_mut().for_each(|(_, stage)| stage.rules.retain(|rule| is_kept(rule)));
        fewer
    }

    /// Reports a fault, at the place in a log that led to it if there is one.
    pub fn explain_fault(&self, fault: Fault, in_log: Option<Site>) -> Diagnostic {
        let mut mistake = Diagnostic::new(Code::Evaluation, fault.problem.to_string())
            .with_help(fault.problem.help());
        let layer = self.sources.text_of(fault.span);
        if let Some(parent) = self.lineage.get(layer).filter(|_| layer > 0) {
            let own = self.name();
            mistake = mistake
                .and_help(&format!("`{own}` has that line from `{parent}`, and can `override` it"));
        }
        let site = self.sources.site(fault.span);
        match in_log {
            Some(in_log) => mistake
                .label(in_log, "the game cannot go on from here")
                .note(Note::place("in the rules", site)),
            None => mistake.at(site),
        }
    }
}
