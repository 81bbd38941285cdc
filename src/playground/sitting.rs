//! A person's game against `search`. The page keeps only its seed and its moves, and each request
//! plays it again from those, by the same host as `try`.

use std::cell::RefCell;
use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

use super::reports;
use crate::analysis::lineup::Lineup;
use crate::compile::Rules;
use crate::diagnostic::{Diagnostic, Error};
use crate::eval::{Probe, Seat, Value};
use crate::model::{Rule, RuleSet};
use crate::players::{
    Agent, Decision, Ending, Follower, GameEnd, RandomGames, Recipe, Scorer, Searcher, Start,
    TableView, View,
};
use crate::report::{Styling, attempt, seat};
use crate::table::{Call, Card, Figure, Move, Observer, RoundEnd, Standing, State};

#[derive(Deserialize)]
pub struct GameSoFar {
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
    pub scorer: Scorer<'a>,
    pub deals: Vec<DealNotes>,
    pub end: GameEnd,
    /// Nothing, once the game is over.
    pub turn: Option<OpenTurn>,
}

/// What everyone at the table knows of a deal, beside its moves.
#[derive(Default)]
pub struct DealNotes {
    pub winners: Vec<Option<Seat>>,
    /// In words, how it ended.
    pub ending: Vec<String>,
    /// Once it is over.
    pub totals: Vec<Value>,
}

/// What the player who is to move would be handed.
pub struct OpenTurn {
    pub view: View,
    seed: u64,
}

impl GameSoFar {
    pub fn played_again<'a>(&self, rules: &'a Rules) -> Result<PausedGame<'a>, Error> {
        let set = &*rules.set;
        let seats = set.vocabulary.players.len().max(1);
        let moves = self.moves.iter().map(|&chosen| chosen.into()).collect();
        let script = RefCell::new(Script { moves, turn: None });
        let agents = (0..seats).map(|_| Some(Box::new(&script) as Box<dyn Agent>)).collect();
        let mut onlooker = Onlooker { scorer: Scorer::new(set), deals: Vec::new() };
        let end = RandomGames::new(set, Recipe::for_a_person(set, self.seed))
            .played_by(agents)
            .play_game(1, &mut onlooker)?;

        let Script { moves: unplayed, turn } = script.into_inner();
        if let GameEnd::Failed(fault) = end {
            return Err(set.explain_fault(fault, None).into());
        }
        if !unplayed.is_empty() {
            return Err(out_of_step());
        }
        let person = Seat::new(self.seat.min(seats - 1));
        Ok(PausedGame { rules, person, scorer: onlooker.scorer, deals: onlooker.deals, end, turn })
    }
}

impl PausedGame<'_> {
    /// What `search` does now. In the person's seat, that is a hint.
    pub fn next_move(&self, lineup: &Lineup) -> Result<Json, Error> {
        let turn = self.turn.as_ref().ok_or_else(out_of_step)?;
        let is_a_hint = turn.mover() == self.person;
        let playouts =
            if is_a_hint { Searcher::PLAYOUTS_OF_A_HINT } else { Searcher::USUAL_PLAYOUTS };
        let (Decision::Make(made) | Decision::Guess(made)) =
            lineup.searcher(playouts).choose(&turn.view, turn.seed)
        else {
            unreachable!("a search always moves");
        };
        Ok(json!({"move": ChosenMove::from(made), "hint": seat::hint(made, &self.rules.set)}))
    }

    pub fn objections_to(&self, tried: ChosenMove) -> Result<Json, Error> {
        let turn = self.turn.as_ref().ok_or_else(out_of_step)?;
        let violations =
            attempt::objections(self.scorer.log(), tried.into(), &turn.view, &self.rules.set)?;
        Ok(violations
            .iter()
            .map(|own| reports::with_steps(&attempt::report(own, Styling::PLAIN), own))
            .collect())
    }
}

impl OpenTurn {
    pub fn mover(&self) -> Seat {
        match &self.view.table {
            TableView::Tricks(seen) => seen.seat,
            TableView::Well(_) => Seat::new(0),
        }
    }
}

fn out_of_step() -> Error {
    Diagnostic::usage("these moves are no game of these rules", "start a new game").into()
}

/// It takes every seat, makes the known moves, and leaves at the first turn after them.
struct Script {
    moves: VecDeque<Move>,
    turn: Option<OpenTurn>,
}

impl Agent for &RefCell<Script> {
    fn choose(&mut self, view: &View, seed: u64) -> Decision {
        let mut script = self.borrow_mut();
        match script.moves.pop_front_if(|next| view.legal.contains(next)) {
            Some(next) => Decision::Make(next),
            None => {
                script.turn = Some(OpenTurn { view: view.clone(), seed });
                Decision::Leave
            }
        }
    }
}

struct Onlooker<'a> {
    scorer: Scorer<'a>,
    deals: Vec<DealNotes>,
}

impl Onlooker<'_> {
    fn deal(&mut self) -> &mut DealNotes {
        self.deals.last_mut().expect("a game begins with a deal")
    }
}

impl Observer for Onlooker<'_> {
    fn broken(&mut self, _: &Rule, _: Option<Seat>, _: &mut Probe) {}

    fn round_over(&mut self, end: RoundEnd) {
        self.scorer.round_over(end);
        self.deal().winners.push(end.winner);
    }
}

impl Follower for Onlooker<'_> {
    fn dealt(&mut self, start: &Start) {
        self.scorer.dealt(start);
        self.deals.push(DealNotes::default());
    }

    fn moving(&mut self, next: Move, before: &State, rules: &RuleSet) {
        self.scorer.moving(next, before, rules);
    }

    fn played_to(&mut self, ending: Ending, last: &State, rules: &RuleSet) {
        if ending == Ending::Stuck {
            self.deal().ending.push(seat::stuck(last, rules));
        }
    }

    fn counted(&mut self, standing: &Standing, rules: &RuleSet) {
        self.deal().totals.clone_from(&standing.totals);
        if !standing.is_over {
            self.deal().ending.push(seat::totals(standing, rules));
        }
    }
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
