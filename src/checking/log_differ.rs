//! Replays one game under its own rules and under a variant.

use std::cell::Cell;
use std::sync::Arc;

use super::selection::{Selection, Unjudged};
use crate::compile::Rules;
use crate::diagnostic::Error;
use crate::log::Record;
use crate::replay::Verdict;

pub struct LogDiffer<'a> {
    own: Selection<'a>,
    variant: Selection<'a>,
    has_compared: Cell<bool>,
}

/// A log's verdict under its own rules, and what the variant makes of it.
pub type Verdicts = (Verdict, Result<Verdict, Error>);

impl<'a> LogDiffer<'a> {
    pub fn new(own: Selection<'a>, variant: Selection<'a>) -> Self {
        Self { own, variant, has_compared: Cell::new(false) }
    }

    /// Nothing, for a log of another game.
    pub fn game(&self, record: Record) -> Result<Option<Verdicts>, Error> {
        let rules =
            |selection: &Selection| selection.game_of(&record).map_err(Unjudged::into_error);
        let (variant, own) = (rules(&self.variant)?, rules(&self.own));
        // What a variant changes also shows in its own logs, under a game that it extends.
        let ancestor = self.variant.replacement().filter(|other| {
            matches!(&own, Ok(Some(own)) if own.set.lineage.iter().any(|game| game == other.name()))
        });
        let Some(variant) = variant.or(ancestor.cloned()) else { return Ok(None) };
        let Some(own) = own? else { return Ok(None) };
        self.has_compared.set(true);
        let record = Arc::new(record);
        let judge =
            |rules: Rules| Verdict::ignoring_expect(&rules.seated_for(&record)?.set, &record);
        let [before, after] = [own, variant].map(judge);
        Ok(Some((before?, after)))
    }

    /// Once every log has been seen: an option that applied to nothing is an error.
    pub fn check_applied(&self) -> Result<(), Error> {
        if self.has_compared.get() {
            self.variant.check_settings()
        } else {
            self.variant.check_applied()
        }
    }
}
