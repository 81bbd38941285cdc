//! The players of one game: it shows each their view when their turn comes, and takes their move.

use std::sync::Arc;

use super::agent::{Agent, Decision, any_move};
use super::dice::Dice;
use super::host::{Follower, Pick};
use super::random::RandomPlayer;
use super::sightline::Sightline;
use super::view::{SeatView, TableView, View};
use crate::eval::{Seat, Value};
use crate::model::RuleSet;
use crate::table::{Card, Figure, Lookahead, Move, Opening, Promises, State};

/// For each seat, or for the one player of a well. The random player takes the others.
pub type Agents<'a> = Vec<Option<Box<dyn Agent + 'a>>>;

pub struct Seats<'a> {
    rules: &'a RuleSet,
    random: RandomPlayer<'a>,
    /// Nothing, if all play at random.
    seated: Option<Box<Seated<'a>>>,
}

struct Seated<'a> {
    rules: &'a RuleSet,
    agents: Agents<'a>,
    sightlines: Vec<Arc<Sightline>>,
    /// The share of the agents' turns that the careless player takes from them.
    slips: f64,
    careless: RandomPlayer<'a>,
    lookahead: Lookahead,
    promises: Promises,
    /// The deal in hand.
    seed: u64,
    opening: Opening,
    moves: Vec<Move>,
}

impl<'a> Seats<'a> {
    pub fn new(rules: &'a RuleSet, slips: f64, agents: Agents<'a>) -> Self {
        let mut seats = Self { rules, random: RandomPlayer::new(rules, slips), seated: None };
        if agents.iter().any(Option::is_some) {
            let sightline = |seat| Arc::new(Sightline::of(rules, seat));
            seats.seated = Some(Box::new(Seated {
                rules,
                agents,
                sightlines: rules.vocabulary.seats().map(sightline).collect(),
                slips,
                careless: RandomPlayer::new(rules, 1.0),
                lookahead: Lookahead::default(),
                promises: Promises::of(rules),
                seed: 0,
                opening: Opening::default(),
                moves: Vec::new(),
            }));
        }
        seats
    }

    pub fn begin_game(&mut self) {
        for (seat, agent) in
            self.seated.iter_mut().flat_map(|seated| &mut seated.agents).enumerate()
        {
            agent.iter_mut().for_each(|agent| agent.begin(Seat::new(seat)));
        }
    }

    pub fn end_game(&mut self, scores: &[Value]) {
        let agents = self.seated.iter_mut().flat_map(|seated| &mut seated.agents);
        agents.flatten().for_each(|agent| agent.end(scores));
    }

    pub fn begin_deal(&mut self, opening: &Opening, seed: impl FnOnce() -> u64) {
        if let Some(seated) = &mut self.seated {
            (seated.seed, seated.opening) = (seed(), opening.clone());
            seated.moves.clear();
        }
    }

    /// The move of whoever is to move.
    #[inline]
    pub fn pick(&mut self, state: &State, dice: &mut Dice, follower: &mut impl Follower) -> Pick {
        let Some(seated) = &mut self.seated else { return self.random.pick(state, dice, follower) };
        let pick = if seated.agents[state.mover().index()].is_none() {
            self.random.pick(state, dice, follower)
        } else if seated.slips > 0.0 && dice.chance(seated.slips) {
            seated.careless.pick(state, dice, follower)
        } else if self.rules.well().is_some() {
            seated.drop_a_figure(state, dice, follower)
        } else {
            seated.call_or_lay(state, follower)
        };
        if let (Pick::Move(made), Some(_)) = (&pick, self.rules.tricks()) {
            seated.moves.push(*made);
        }
        pick
    }
}

impl Seated<'_> {
    fn call_or_lay(&mut self, state: &State, follower: &mut impl Follower) -> Pick {
        let (rules, seat) = (self.rules, state.mover());
        let mut legal = self.legal_among(state.offered_calls(rules), state, follower);
        if state.takes_a_card(rules) {
            let cards = self.lookahead.cards(state, rules, |rule| follower.restricted(rule));
            legal.extend(Card::moves(cards));
        }
        if legal.is_empty() {
            return Pick::NoLegalMove;
        }
        let watcher = (seat, self.sightlines[seat.index()].clone());
        let seen = SeatView::of(rules, watcher, &self.opening, &self.moves)
            .expect("these moves have been made before");
        self.ask(state, &View { legal, table: TableView::Tricks(seen) }, follower)
    }

    /// Figures come up equally often, and whatever the player does with them.
    fn drop_a_figure<F: Follower>(
        &mut self,
        state: &State,
        dice: &mut Dice,
        follower: &mut F,
    ) -> Pick {
        let mut without_a_move = Pick::NoFigure;
        for figure in dice.shuffled(Figure::all(self.rules)) {
            if matches!(self.promises.against(state, figure), Ok(Some(_))) {
                continue;
            }
            let legal = self.legal_among(state.drops(self.rules, figure), state, follower);
            if !legal.is_empty() {
                return self.ask(
                    state,
                    &View { legal, table: TableView::Well(state.clone()) },
                    follower,
                );
            }
            without_a_move = Pick::NoLegalMove;
            if !F::SWAPS_FIGURES {
                break;
            }
        }
        without_a_move
    }

    fn legal_among(
        &mut self,
        offered: impl Iterator<Item = Move>,
        state: &State,
        follower: &mut impl Follower,
    ) -> Vec<Move> {
        let mut legal = Vec::new();
        for next in offered {
            match self.lookahead.objection(state, self.rules, next) {
                Some(rule) => follower.restricted(rule),
                None => legal.push(next),
            }
        }
        legal
    }

    fn ask(&mut self, state: &State, view: &View, follower: &mut impl Follower) -> Pick {
        let agent = self.agents[state.mover().index()].as_mut().expect("the seat is an agent's");
        let made = match agent.choose(view, self.seed) {
            Decision::Make(made) => made,
            Decision::Guess(made) => {
                follower.guessed();
                made
            }
            Decision::Foul(foul, made) => {
                follower.fouled(state.mover(), *foul);
                made.unwrap_or_else(|| any_move(view, self.seed))
            }
            Decision::Absent => any_move(view, self.seed),
            Decision::Leave => return Pick::Leave,
        };
        Pick::Move(made)
    }
}
