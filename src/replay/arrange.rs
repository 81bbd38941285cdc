//! Puts a record's calls and cards in the order of play, where only the table knows that.

use crate::diagnostic::{Code, Diagnostic};
use crate::eval::Seat;
use crate::limits;
use crate::log::{CallsEnd, Place, Record};
use crate::model::RuleSet;
use crate::table::{Call, Card, FirstBreach, Move, Opening, State};
use crate::wording::counted;

/// Stands for a card that a round by seat does not give.
pub const NO_CARD: u8 = u8::MAX;

/// The cards of rounds that are written by seat, as they were played.
#[derive(Debug, Default)]
pub struct Order {
    /// Each move's place among the written cards.
    pub places: Vec<usize>,
    pub round_ends: Vec<u32>,
}

pub struct Arranger<'a> {
    pub rules: &'a RuleSet,
    pub record: &'a Record,
    pub opening: &'a mut Opening,
    pub calls: &'a mut Vec<Call>,
    pub warnings: &'a mut Vec<Diagnostic>,
    /// The cards as they are written, and whose each column is.
    pub cards: &'a [u8],
    pub columns: &'a [Seat],
}

impl Arranger<'_> {
    pub fn arrange(mut self) -> Order {
        let mut game = self.make_calls();
        let is_unfinished = game.as_ref().is_some_and(|state| !state.takes_a_card(self.rules));
        let has_cards = self.cards.iter().any(|&card| card != NO_CARD);
        if is_unfinished && !has_cards && self.record.content.states_outcome {
            let message =
                "the calls are not complete, so the contract and the result are not checked";
            self.warn(Place::ListEnd, message.to_owned());
        }
        if is_unfinished && has_cards && self.record.content.calls_end == CallsEnd::CutShort {
            self.warn(
                Place::Call(self.calls.len().saturating_sub(1)),
                "the calls lack their end, so the game is played without them".to_owned(),
            );
            self.calls.clear();
            self.opening.forget_calls();
            game = self.make_calls();
        }
        let (mut order, mut column) = (Order::default(), 0);
        'rounds: for (start, round) in
            (0..).step_by(self.columns.len()).zip(self.cards.chunks(self.columns.len()))
        {
            // Once the game cannot go on, the cards go round as they are written.
            for _ in 0..game
                .as_ref()
                .map_or(self.columns.len(), |state| state.taking_part(self.rules) as usize)
            {
                let mover = game
                    .as_ref()
                    .and_then(|state| self.columns.iter().position(|&seat| seat == state.mover()));
                column = mover.unwrap_or(column);
                let Some(&card) = round.get(column).filter(|&&card| card != NO_CARD) else {
                    break 'rounds;
                };
                order.places.push(start + column);
                self.make(&mut game, Move::Play(Card(card)));
                column = (column + 1) % self.columns.len();
            }
            order.round_ends.push(order.places.len() as u32);
        }
        if order.round_ends.last().copied().unwrap_or(0) < order.places.len() as u32 {
            order.round_ends.push(order.places.len() as u32);
        }
        if game.is_some() {
            self.warn_of_the_rest(&order);
        }
        order
    }

    /// The game after the calls, unless it cannot go on. The replay will say why not.
    fn make_calls(&mut self) -> Option<State> {
        let repeated = self.calls.pop_if(|_| self.record.content.calls_end == CallsEnd::Repeated);
        let mut game = State::start(self.rules, self.opening, &mut FirstBreach::default())
            .ok()
            .filter(|state| !state.is_over());
        self.calls.iter().for_each(|&call| self.make(&mut game, Move::Call(call)));
        while let Some(call) = repeated
            && game.as_ref().is_some_and(|state| !state.takes_a_card(self.rules))
            && self.calls.len() < limits::CALLS_IN_A_GAME
        {
            self.calls.push(call);
            self.make(&mut game, Move::Call(call));
        }
        game
    }

    #[inline]
    fn make(&self, game: &mut Option<State>, next: Move) {
        game.take_if(|state| {
            state.misfit(self.rules, next).is_some()
                || state.step(self.rules, next, &mut FirstBreach::default()).is_err()
                || state.is_over()
        });
    }

    fn warn_of_the_rest(&mut self, order: &Order) {
        let mut written = (0..self.cards.len()).filter(|&place| self.cards[place] != NO_CARD);
        let left = written.clone().count() - order.places.len();
        if left > 0
            && let Some(first) = written.find(|place| !order.places.contains(place))
        {
            let message = format!(
                "the replay ends at a card that is not given, and leaves out {} after it",
                counted(left, "card")
            );
            self.warn(Place::Move(first), message);
        }
    }

    fn warn(&mut self, place: Place, message: String) {
        self.warnings
            .push(Diagnostic::new(Code::LeftOut, message).at(self.record.site(place)).warning());
    }
}
