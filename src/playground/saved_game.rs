//! A person's game against `search`. The page keeps only its seed and its moves, and each request
//! hands those to a new host.

use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

use super::reports;
use crate::analysis::lineup::Lineup;
use crate::compile::Rules;
use crate::diagnostic::{Diagnostic, Error};
use crate::eval::Seat;
use crate::host::{Dealer, Host, Recipe};
use crate::players::Searcher;
use crate::report::{Styling, refusal, seat};
use crate::table::{Call, Card, Figure, Move};

#[derive(Deserialize)]
pub struct SavedGame {
    seed: u64,
    /// The person's.
    seat: usize,
    moves: Vec<ChosenMove>,
}

/// A move as the page holds it: by places in the rules, as a call may be written like a card.
#[derive(Clone, Copy, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum ChosenMove {
    Card(u8),
    Call(u16),
    Drop(u8, i64, i64),
}

/// A game that has been played as far as its moves go.
pub struct PausedGame<'a> {
    pub rules: &'a Rules,
    pub person: Seat,
    pub host: Host,
    /// Whose it is. Nobody's, once the game is over.
    pub turn: Option<Seat>,
}

impl SavedGame {
    pub fn resume<'a>(&self, rules: &'a Rules) -> Result<PausedGame<'a>, Error> {
        let set = &rules.set;
        let mut host = Host::new(&Dealer::new(set, Recipe::for_a_person(set, self.seed)), 1)?;
        let mut turn = host.next_turn(&mut ())?;
        for &chosen in &self.moves {
            if turn.is_none() || !host.view().legal.contains(&chosen.into()) {
                return Err(out_of_step());
            }
            host.play(chosen.into(), &mut ());
            turn = host.next_turn(&mut ())?;
        }
        if let Some(fault) = host.fault() {
            return Err(set.explain_fault(fault, None).into());
        }
        Ok(PausedGame { rules, person: Seat::new(self.seat.min(set.seat_count() - 1)), host, turn })
    }
}

impl PausedGame<'_> {
    /// What `search` does now. In the person's seat, that is a hint.
    pub fn next_move(&self, lineup: &Lineup) -> Result<Json, Error> {
        let is_a_hint = self.turn.ok_or_else(out_of_step)? == self.person;
        let view = &self.host.view();
        let made = if is_a_hint {
            lineup.hint(view)
        } else {
            lineup.search(view, Searcher::USUAL_PLAYOUTS)
        };
        Ok(json!({"move": ChosenMove::from(made), "hint": seat::hint(made, &self.rules.set)}))
    }

    pub fn objections_to(&self, tried: ChosenMove) -> Result<Json, Error> {
        self.turn.ok_or_else(out_of_step)?;
        let violations = refusal::objections(&self.host, tried.into())?;
        Ok(violations
            .iter()
            .map(|own| reports::with_steps(&refusal::report(own, "you", Styling::PLAIN), own))
            .collect())
    }
}

fn out_of_step() -> Error {
    Diagnostic::usage("these moves are no game of these rules", "start a new game").into()
}

impl From<Move> for ChosenMove {
    fn from(made: Move) -> Self {
        match made {
            Move::Play(card) => Self::Card(card.0),
            Move::Call(call) => Self::Call(call.0),
            Move::Drop { figure, position, rotation } => Self::Drop(figure.0, position, rotation),
        }
    }
}

impl From<ChosenMove> for Move {
    fn from(chosen: ChosenMove) -> Self {
        match chosen {
            ChosenMove::Card(card) => Self::Play(Card(card)),
            ChosenMove::Call(call) => Self::Call(Call(call)),
            ChosenMove::Drop(figure, position, rotation) => {
                Self::Drop { figure: Figure(figure), position, rotation }
            }
        }
    }
}
