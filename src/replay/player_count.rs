//! How many play in a log, where its rules allow a range.

use crate::compile::Rules;
use crate::diagnostic::{Code, Diagnostic, Error};
use crate::log::{Place, Record};
use crate::wording::{counted, quoted};

impl Rules {
    /// These rules for as many players as a log says, or has hands.
    pub(crate) fn seated_for(self, log: &Record) -> Result<Self, Error> {
        let first_deal = log.deals.first().map_or(log, |deal| deal);
        let hands = first_deal.content.hands.len();
        let (count, stated, site): (_, _, &dyn Fn() -> _) = match log.content.players {
            Some(count) => (count, "player", &|| log.site(Place::Players)),
            // With a fixed number, a report can say just whose hand is missing.
            None if hands > 0 && self.set.player_counts.is_some() => {
                (hands as i64, "hand", &|| first_deal.site(Place::Hands))
            }
            None => return Ok(self),
        };
        if let Some(rules) = usize::try_from(count).ok().and_then(|count| self.with_players(count))
        {
            return rules;
        }
        let (takes, help) = match &self.set.player_counts {
            Some(counts) => (
                format!("{} to {} players", counts.start(), counts.end()),
                "a log has a hand for each player, or without hands says `players: N`",
            ),
            None => (
                counted(self.set.seat_count(), "player"),
                "leave `players` out, or name other rules",
            ),
        };
        let plural = if count == 1 { "" } else { "s" };
        let message = format!(
            "this log has {count} {stated}{plural}, and {} takes {takes}",
            quoted(self.name())
        );
        Err(Diagnostic::new(Code::BadLog, message).at(site()).with_help(help).into())
    }
}
