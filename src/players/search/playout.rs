//! Plays an imagined game to its end, to see what a move is worth in it.

use fastrand::Rng;

use super::habits::Habits;
use crate::eval::{CardSet, Probe, Seat};
use crate::limits;
use crate::model::{Rule, RuleSet};
use crate::table::{Card, Lookahead, Move, Observer, RoundEnd, State};

/// A game with no end of its own is scored after so many more moves.
const HORIZON: usize = 200;
/// A habit could otherwise repeat a call on offer until the horizon.
const OFFERS_TAKEN: usize = 4;

/// How much the players like each card, at random. Moves that are played out with the same whims
/// meet nearly the same play, so little luck is left in the difference between them.
pub struct Whims([u8; limits::SET_SIZE]);

impl Whims {
    pub fn new(rng: &mut Rng) -> Self {
        let mut liking = [0; limits::SET_SIZE];
        liking.as_chunks_mut().0.fill_with(|| rng.u64(..).to_le_bytes());
        Self(liking)
    }

    /// There must be a card.
    #[inline]
    fn favourite(&self, cards: CardSet) -> Card {
        let rated = cards.places().map(|card| u16::from(self.0[card]) << 8 | card as u16);
        Card(rated.fold(0, u16::max) as u8)
    }
}

/// What each seat has gained. More is better, whichever way the game's score counts.
#[derive(Clone, Copy, Default)]
struct Gains([f64; limits::PLAYERS]);

/// It counts the rounds won, which stand in for a score that the game lacks.
impl Observer for Gains {
    fn broken(&mut self, _: &Rule, _: Option<Seat>, _: &mut Probe) {}

    #[inline]
    fn round_over(&mut self, end: RoundEnd) {
        if let Some(winner) = end.winner {
            self.0[winner.index()] += 1.0;
        }
    }
}

pub struct Playouts<'a> {
    rules: &'a RuleSet,
    habits: &'a Habits,
    lookahead: Lookahead,
    /// The game that is being played out. Its memory serves them all.
    game: State,
}

impl<'a> Playouts<'a> {
    pub fn new(rules: &'a RuleSet, habits: &'a Habits) -> Self {
        Self { rules, habits, lookahead: Lookahead::default(), game: State::default() }
    }

    /// By how much a move leaves its player ahead of the others.
    ///
    /// Later calls are made by habit, and a habit would let any bid stand. So the next player may
    /// answer a call with any that has no values, such as a double, and knows which pays best.
    pub fn worth(&mut self, deal: &State, made: Move, whims: &Whims) -> f64 {
        let mut gains = self.play_out(deal, &[made], whims);
        if made.card().is_none() {
            let (answerer, answers) = self.plain_answers(deal, made);
            for answer in answers {
                let other = self.play_out(deal, &[made, answer], whims);
                if self.advantage(&other, answerer) > self.advantage(&gains, answerer) {
                    gains = other;
                }
            }
        }
        self.advantage(&gains, deal.mover())
    }

    /// Who calls next, and their calls without values, apart from the one that habit would make.
    fn plain_answers(&mut self, deal: &State, call: Move) -> (Seat, Vec<Move>) {
        let Self { rules, habits, lookahead, game } = self;
        game.clone_from(deal);
        let goes_on = game.misfit(rules, call).is_none()
            && game.step(rules, call, &mut Gains::default()).is_ok()
            && !game.is_over();
        if !goes_on || game.mover() == deal.mover() || game.phase(rules).is_none() {
            return (deal.mover(), Vec::new());
        }
        let usual = first_legal(habits.all(), game, rules, lookahead);
        let forms = rules.vocabulary.calls.forms.iter().filter(|form| form.parameters.is_empty());
        let mut answers = Vec::from_iter(forms.map(|form| Move::call(form.calls.start)));
        answers.retain(|&answer| Some(answer) != usual && is_legal(answer, game, rules, lookahead));
        (game.mover(), answers)
    }

    /// Measuring against the others makes a player care how much they lose by, even in a game
    /// where only the winner scores.
    fn advantage(&self, gains: &Gains, seat: Seat) -> f64 {
        let all = &gains.0[..self.rules.vocabulary.players.len()];
        let (own, others) = (all[seat.index()], (all.len() - 1).max(1) as f64);
        own - (all.iter().sum::<f64>() - own) / others
    }

    /// A game in which an expression fails is worth nothing to anyone.
    fn play_out(&mut self, deal: &State, first_moves: &[Move], whims: &Whims) -> Gains {
        let (rules, mut gains) = (self.rules, Gains::default());
        self.game.clone_from(deal);
        for &made in first_moves {
            if self.game.misfit(rules, made).is_none() {
                // A fault stays in the game, and ends it.
                let _ = self.game.step(rules, made, &mut gains);
            }
        }
        for _ in 0..HORIZON {
            if self.game.is_over() || !self.move_on(whims, &mut gains) {
                break;
            }
        }
        let Ok(scores) = self.game.finish(rules, &mut gains).and_then(|()| self.game.scores(rules))
        else {
            return Gains::default();
        };
        for (gain, score) in gains.0.iter_mut().zip(scores.unwrap_or_default()) {
            *gain = score as f64;
        }
        if rules.lowest_score_wins { Gains(gains.0.map(|gain| -gain)) } else { gains }
    }

    /// Says whether there was a move to make.
    #[inline]
    fn move_on(&mut self, whims: &Whims, gains: &mut Gains) -> bool {
        let (rules, game) = (self.rules, &mut self.game);
        if game.takes_a_card(rules) && !game.has_offers() {
            let held = game.faces_at_hand(rules);
            if !held.is_empty()
                && game.lay_a_legal_card(rules, held, |legal| whims.favourite(legal), gains)
            {
                return true;
            }
        }
        let next = usual_move(self.habits, game, rules, whims, &mut self.lookahead);
        next.is_some_and(|next| game.step(rules, next, gains).is_ok())
    }
}

/// The call that habit makes, or else the favourite card. Nothing, if the game is played out or stuck.
#[inline(never)]
pub fn usual_move(
    habits: &Habits,
    game: &State,
    rules: &RuleSet,
    whims: &Whims,
    lookahead: &mut Lookahead,
) -> Option<Move> {
    if game.is_over() || game.is_played_out(rules) {
        return None;
    }
    if !game.takes_a_card(rules) {
        return first_legal(habits.all(), game, rules, lookahead);
    }
    if game.has_offers()
        && game.calls_in_a_row() < OFFERS_TAKEN
        && let Some(call) = first_legal(habits.better_than_a_card(), game, rules, lookahead)
    {
        return Some(call);
    }
    let legal = lookahead.cards(game, rules, |_| ());
    let held = legal & game.faces_at_hand(rules);
    match [held, legal].into_iter().find(|cards| !cards.is_empty()) {
        Some(cards) => Some(Move::Play(whims.favourite(cards))),
        None => first_legal(habits.all(), game, rules, lookahead),
    }
}

fn first_legal(
    mut calls: impl Iterator<Item = Move>,
    game: &State,
    rules: &RuleSet,
    lookahead: &mut Lookahead,
) -> Option<Move> {
    calls.find(|&call| is_legal(call, game, rules, lookahead))
}

pub fn is_legal(call: Move, game: &State, rules: &RuleSet, lookahead: &mut Lookahead) -> bool {
    game.misfit(rules, call).is_none() && lookahead.objection(game, rules, call).is_none()
}
