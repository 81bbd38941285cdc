//! Puts a record's calls and cards in the order of play, where only the table knows that.

use crate::diagnostic::{Code, Diagnostic};
use crate::eval::{Register, Seat};
use crate::limits;
use crate::log::{CallsEnd, Place, Record, RoundsWon, Scoresheet};
use crate::model::RuleSet;
use crate::table::{Card, FirstBreach, Move, Opening, State};
use crate::wording::counted;

/// The cards of rounds that are written by seat, as they were played.
#[derive(Debug, Default)]
pub struct Order {
    /// Each move's place among the written cards.
    pub places: Vec<usize>,
    pub round_ends: Vec<u32>,
    /// The given that states a result, if that has turned out to be only a running count.
    pub running_count: Option<usize>,
}

pub struct Arranger<'a> {
    pub rules: &'a RuleSet,
    pub record: &'a Record,
    pub sheet: &'a Scoresheet,
    pub opening: &'a mut Opening,
    pub calls: &'a mut Vec<Move>,
    pub warnings: &'a mut Vec<Diagnostic>,
    /// The cards as they are written, if that is by seat.
    pub cards: &'a [Option<Card>],
}

impl Arranger<'_> {
    /// `columns` says whose each card of a round is, if the rounds are written by seat.
    pub fn arrange(mut self, columns: Option<&[Seat]>) -> Option<Order> {
        if let Some(columns) = columns {
            let game = self.settle_calls();
            return Some(self.order_cards(game, columns));
        }
        // Only making the calls shows where they end, and whether they do.
        let may_lack_calls = self.sheet.states_outcome || self.sheet.may_be_cut_off;
        if self.sheet.calls_end == CallsEnd::Repeated || may_lack_calls && !self.has_cards() {
            self.settle_calls();
        }
        None
    }

    /// The game before its first card, unless it cannot go on.
    fn settle_calls(&mut self) -> Option<State> {
        let game = self.make_calls()?;
        if game.takes_a_card(self.rules) {
            return Some(game);
        }
        let last_call = Place::Call(self.calls.len().saturating_sub(1));
        if self.has_cards() {
            if self.sheet.calls_end == CallsEnd::CutShort {
                self.warn(
                    last_call,
                    "the calls lack their end, so the game is played without them",
                );
                self.calls.clear();
                self.opening.forget_calls();
                return self.make_calls();
            }
        } else if self.sheet.states_outcome {
            let message =
                "the calls are not complete, so the contract and the result are not checked";
            self.warn(Place::ListEnd, message);
        } else if self.sheet.may_be_cut_off {
            self.warn(last_call, "the calls are not complete, so the record may be cut off");
        }
        Some(game)
    }

    fn has_cards(&self) -> bool {
        self.record.content.pieces.iter().any(|card| !card.is_empty())
    }

    fn order_cards(&mut self, mut game: Option<State>, columns: &[Seat]) -> Order {
        if let Some(state) = &game {
            self.doubt_leader(state, columns[0]);
        }
        let mut order = Order::default();
        let mut rounds_won = [0; limits::PLAYERS];
        let mut column = 0;
        'rounds: for (start, round) in
            (0..).step_by(columns.len()).zip(self.cards.chunks(columns.len()))
        {
            // Once the game cannot go on, the cards go round as they are written.
            let players =
                game.as_ref().map_or(columns.len(), |state| state.taking_part(self.rules) as usize);
            for _ in 0..players {
                let mover = game
                    .as_ref()
                    .and_then(|state| columns.iter().position(|&seat| seat == state.mover()));
                column = mover.unwrap_or(column);
                let Some(&Some(card)) = round.get(column) else {
                    break 'rounds;
                };
                order.places.push(start + column);
                self.make(&mut game, Move::Play(card));
                column = (column + 1) % columns.len();
            }
            order.round_ends.push(order.places.len() as u32);
            if let Some(state) = &game
                && let Ok(winner) = usize::try_from(state.machine()[Register::WINNER])
            {
                rounds_won[winner] += 1;
            }
        }
        if order.round_ends.last().copied().unwrap_or(0) < order.places.len() as u32 {
            order.round_ends.push(order.places.len() as u32);
        }
        if game.is_some_and(|state| state.takes_a_card(self.rules)) {
            self.warn_of_the_rest(&order);
            order.running_count = self.running_count(&rounds_won, columns);
        }
        order
    }

    /// The first column is the first leader's, so a record that has another there says that the
    /// lead was out of turn, or has its cards under the wrong seats.
    fn doubt_leader(&mut self, state: &State, written: Seat) {
        if state.takes_a_card(self.rules) && state.mover() != written && self.has_cards() {
            let vocabulary = &self.rules.vocabulary;
            let (written, due) = (vocabulary.player(written), vocabulary.player(state.mover()));
            let message = format!(
                "the record has {written} lead, but it is {due}'s lead, and is replayed as that"
            );
            self.warn(Place::Round(0), &message);
        }
    }

    /// The given for the record's result, if that is just what has been won so far.
    fn running_count(&mut self, rounds_won: &[usize], columns: &[Seat]) -> Option<usize> {
        let result = self.sheet.open_result.as_ref()?;
        let place = Place::GivenValue(result.given);
        let is_so_far = |count: &RoundsWon| {
            let won = count.columns.iter().map(|&column| rounds_won[columns[column].index()]);
            won.sum::<usize>() == count.rounds
        };
        if result.counts.iter().all(is_so_far) {
            let message = "this is what has been won so far, and no `*` ends the play, \
                so the game has no result yet";
            self.warn(place, message);
            return Some(result.given);
        }
        // A `-` shows that the play was meant to stop, and a short round has its own warning.
        if self.cards.len().is_multiple_of(columns.len()) && !self.cards.contains(&None) {
            let cards = counted(self.cards.len(), "card");
            let message = format!(
                "the play stops after {cards} with no `*` or `+`, so the record may be cut off"
            );
            self.warn(
                self.cards.len().checked_sub(1).map_or(Place::Round(0), Place::Move),
                &message,
            );
        }
        None
    }

    /// The game after the calls, unless it cannot go on. The replay will say why not.
    fn make_calls(&mut self) -> Option<State> {
        let repeated = self.calls.pop_if(|_| self.sheet.calls_end == CallsEnd::Repeated);
        let mut game = State::start(self.rules, self.opening, &mut FirstBreach::default())
            .ok()
            .filter(|state| !state.is_over());
        self.calls.iter().for_each(|&call| self.make(&mut game, call));
        while let Some(call) = repeated
            && game.as_ref().is_some_and(|state| !state.takes_a_card(self.rules))
            && self.calls.len() < limits::CALLS_IN_A_ROW
        {
            self.calls.push(call);
            self.make(&mut game, call);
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
        let mut written = (0..self.cards.len()).filter(|&place| self.cards[place].is_some());
        let left = written.clone().count() - order.places.len();
        if left > 0
            && let Some(first) = written.find(|place| !order.places.contains(place))
        {
            let message = format!(
                "the replay ends at a card that is not given, and leaves out {} after it",
                counted(left, "card")
            );
            self.warn(Place::Move(first), &message);
        }
    }

    fn warn(&mut self, place: Place, message: &str) {
        self.warnings
            .push(Diagnostic::new(Code::LeftOut, message).at(self.record.site(place)).warning());
    }
}
