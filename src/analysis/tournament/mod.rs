//! Ranks players. Their games come in rotations, in each of which every entrant sits once in each seat.

mod draw;
mod game;
mod standings;

use super::lineup::{Lineup, Who};
use crate::diagnostic::{Code, Diagnostic};
use crate::host::Recipe;
use crate::limits;
use crate::model::RuleSet;
use crate::wording::quoted;
use draw::TableDraw;
pub use draw::{Fixture, GameNumber};
pub use game::{Incident, Mishap, StepNumber, TournamentGame};
pub use standings::{Award, Performance, Standings};

pub struct Entrant {
    pub name: String,
    pub who: Who,
}

impl Entrant {
    /// One without a name goes by what was typed, with a number if another has that name.
    pub fn joining(
        others: &[Self],
        name: Option<&str>,
        typed: &str,
        who: Who,
    ) -> Result<Self, Diagnostic> {
        if others.len() == limits::ENTRANTS {
            let message = format!("there are more than {} entrants, the limit", limits::ENTRANTS);
            return Err(
                Diagnostic::new(Code::Limit, message).with_help("hold heats with fewer entrants")
            );
        }
        let is_taken = |name: &str| others.iter().any(|other| other.name == name);
        if let Some(name) = name.filter(|name| is_taken(name)) {
            let message = format!("two entrants are called {}", quoted(name));
            return Err(Diagnostic::usage(message, "give each its own name"));
        }
        let numbered = (2..).map(|count| format!("{typed} ({count})"));
        let mut names = [name.unwrap_or(typed).to_owned()].into_iter().chain(numbered);
        Ok(Self {
            name: names.find(|name| !is_taken(name)).expect("the numbers never run out"),
            who,
        })
    }
}

pub struct Tournament<'a> {
    pub recipe: Recipe,
    pub entrants: &'a [Entrant],
    /// Each entrant's player.
    pub lineup: Lineup,
    /// Whether an entrant may meet a deal again, from another seat.
    pub is_duplicate: bool,
}

impl Tournament<'_> {
    pub fn rules(&self) -> &RuleSet {
        &self.lineup.rules
    }

    /// Each rotation has a game for each entrant.
    pub fn fixtures(&self, rotations: u32) -> impl Iterator<Item = Fixture> + Send + use<> {
        let (entrants, seats) = (self.entrants.len(), self.rules().seat_count());
        let mut draw = TableDraw::new(entrants, seats, self.recipe.seed);
        (1..=rotations).flat_map(move |rotation| draw.next_rotation(rotation.into()))
    }

    /// Where there is one seat, each entrant still meets that deal only once.
    pub fn has_one_deal_a_rotation(&self) -> bool {
        self.is_duplicate || self.rules().seat_count() == 1
    }

    fn deal_of(&self, GameNumber { rotation, place }: GameNumber) -> u64 {
        if self.has_one_deal_a_rotation() {
            return rotation;
        }
        (rotation - 1) * self.entrants.len() as u64 + place as u64
    }
}
