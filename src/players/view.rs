//! All that a seat has seen when it is to move. A player gets this, and never the game itself.

use std::sync::Arc;

use super::sightline::Sightline;
use crate::eval::{CardSet, Fault, Register, Seat, Value};
use crate::model::RuleSet;
use crate::table::{FirstBreach, Move, Opening, Showcase, State};

#[derive(Clone)]
pub struct View {
    /// There is at least one. In a well, they are those of the figure that has come.
    pub legal: Vec<Move>,
    pub table: TableView,
}

#[derive(Clone)]
pub enum TableView {
    Tricks(SeatView),
    /// A well hides nothing.
    Well(State),
}

impl View {
    pub(super) fn moves_so_far(&self) -> usize {
        match &self.table {
            TableView::Tricks(seen) => seen.history.len(),
            TableView::Well(well) => well.moves(),
        }
    }

    /// The legal moves, without the cards that the seat does not hold, if it holds any that is legal.
    pub(super) fn moves_from_the_hand(&self) -> Vec<Move> {
        let hand = if let TableView::Tricks(seen) = &self.table { seen.hand() } else { None };
        let is_held = |made: &Move| {
            made.card().zip(hand).is_some_and(|(card, hand)| hand.contains(card.0.into()))
        };
        let mut moves = self.legal.clone();
        if moves.iter().any(is_held) {
            moves.retain(|made| made.card().is_none() || is_held(made));
        }
        moves
    }
}

#[derive(Clone)]
pub struct SeatView {
    pub seat: Seat,
    /// The opening without its hands and piles.
    pub givens: Opening,
    /// Nothing, in a game without hands.
    pub dealt: Option<OwnDeal>,
    pub history: Vec<SeenMove>,
    /// That of the next move, or 0 before the first.
    pub round: usize,
    pub showcase: Showcase,
    pub(super) sightline: Arc<Sightline>,
    /// What each window of the sightline showed, at the start and after each move.
    looks: Vec<Option<Value>>,
}

#[derive(Clone)]
pub struct OwnDeal {
    pub own: CardSet,
    /// How many cards each player got.
    pub sizes: Vec<usize>,
}

#[derive(Clone, Copy)]
pub struct SeenMove {
    pub player: Seat,
    pub seen: Seen,
    /// 0 for a call before the first.
    pub round: usize,
}

#[derive(Clone, Copy)]
pub enum Seen {
    Open(Move),
    /// Another player's secret call, of which only the form is known.
    Secret(u8),
}

impl SeatView {
    /// After some moves, for the seat that the sightline is of.
    pub fn of(
        rules: &RuleSet,
        (seat, sightline): (Seat, Arc<Sightline>),
        opening: &Opening,
        moves: &[Move],
    ) -> Result<Self, Fault> {
        let mut view = Self {
            seat,
            givens: opening.without_cards(rules, &sightline.unseen_past),
            dealt: OwnDeal::of(rules, seat, opening),
            history: Vec::with_capacity(moves.len()),
            sightline,
            round: 0,
            showcase: Showcase::default(),
            looks: Vec::new(),
        };
        let mut state = State::start(rules, opening, &mut FirstBreach::default())?;
        view.look_at(&mut state);
        for &made in moves {
            view.history.push(SeenMove::of(made, &state, seat, rules));
            state.step(rules, made, &mut FirstBreach::default())?;
            view.look_at(&mut state);
        }
        (view.round, view.showcase) = (state.next_round(rules), state.showcase(rules));
        Ok(view)
    }

    /// In a match: the deal's number, and the totals before it.
    pub fn standing(&self, rules: &RuleSet) -> Option<(Value, Vec<Value>)> {
        let as_match = rules.as_match()?;
        let total = |seat: Seat| self.givens.value(as_match.totals.plus(seat.index()), rules);
        Some((
            self.givens.value(as_match.deal, rules),
            rules.vocabulary.seats().map(total).collect(),
        ))
    }

    /// The seat's own hand as it is now, which is what its first window shows.
    pub fn hand(&self) -> Option<CardSet> {
        self.dealt.as_ref()?;
        self.looks_after(self.history.len())[0].map(CardSet::from_value)
    }

    pub(super) fn has_secrets(&self) -> bool {
        self.history.iter().any(|made| matches!(made.seen, Seen::Secret(_)))
    }

    /// Whether a game looks to the seat as this one did after as many moves.
    pub(super) fn would_see(&self, game: &mut State) -> bool {
        let seen = self.looks_after(game.steps());
        self.sightline.windows.iter().zip(seen).all(|(window, &seen)| window.look(game) == seen)
    }

    fn look_at(&mut self, state: &mut State) {
        self.looks.extend(self.sightline.windows.iter().map(|window| window.look(state)));
    }

    /// What the windows showed after so many moves.
    pub(super) fn looks_after(&self, moves: usize) -> &[Option<Value>] {
        let windows = self.sightline.windows.len();
        &self.looks[moves * windows..][..windows]
    }
}

impl OwnDeal {
    fn of(rules: &RuleSet, seat: Seat, opening: &Opening) -> Option<Self> {
        if !opening.has_hands() {
            return None;
        }
        let hand = |seat: Seat| {
            CardSet::from_value(opening.value(Register::HANDS.plus(seat.index()), rules))
        };
        let sizes = rules.vocabulary.seats().map(|seat| hand(seat).len()).collect();
        Some(Self { own: hand(seat), sizes })
    }
}

impl SeenMove {
    pub fn of(made: Move, before: &State, watcher: Seat, rules: &RuleSet) -> Self {
        let (player, round) = (before.mover(), before.next_round(rules));
        if let Move::Call(call) = made {
            let form = rules.vocabulary.calls.form_of[usize::from(call.0)];
            if player != watcher && rules.sight.secret_calls.contains(&form) {
                return Self { player, round, seen: Seen::Secret(form) };
            }
        }
        Self { player, round, seen: Seen::Open(made) }
    }
}
