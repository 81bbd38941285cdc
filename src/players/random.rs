//! The player who picks evenly among the legal moves, and now and then slips.

use super::dice::Dice;
use super::host::{Follower, Pick};
use crate::eval::{Kind, Probe, Seat};
use crate::limits;
use crate::model::{Rule, RuleSet};
use crate::table::{Card, Figure, Lookahead, Move, Observer, Promises, State};

/// The share of slips that ignore the hand or the walls too.
const WILD_SLIPS: f64 = 0.125;

pub struct RandomPlayer<'a> {
    rules: &'a RuleSet,
    /// The share of moves that are picked without a look at the rules, apart from the promises.
    slips: f64,
    lookahead: Lookahead,
    promises: Promises,
    /// The moves of this turn, in random order.
    candidates: Vec<Move>,
}

impl<'a> RandomPlayer<'a> {
    pub fn new(rules: &'a RuleSet, slips: f64) -> Self {
        let (lookahead, promises) = (Lookahead::default(), Promises::of(rules));
        Self { rules, slips, lookahead, promises, candidates: Vec::new() }
    }

    #[inline]
    pub fn pick(&mut self, state: &State, dice: &mut Dice, follower: &mut impl Follower) -> Pick {
        let next = if state.has_offers() {
            self.call_or_card(state, dice, follower)
        } else if state.takes_a_card(self.rules) {
            self.card(state, dice, follower)
        } else {
            self.call_or_drop(state, dice, follower)
        };
        match next {
            Some(next) => Pick::Move(next),
            None if self.rules.well().is_some() && self.candidates.is_empty() => Pick::NoFigure,
            None => Pick::NoLegalMove,
        }
    }

    /// A card of the hand, or any other if none of those is legal.
    #[inline]
    fn card(
        &mut self,
        state: &State,
        dice: &mut Dice,
        follower: &mut impl Follower,
    ) -> Option<Move> {
        let rules = self.rules;
        let legal = self.lookahead.cards(state, rules, |rule| follower.restricted(rule));
        let held = state.faces_at_hand(rules);
        let mut cards = [0; limits::SET_SIZE];
        let cards = &mut cards[..held.len()];
        cards.iter_mut().zip(held.places()).for_each(|(card, place)| *card = place as u8);
        dice.shuffle(cards);
        let mut moves = cards.iter().map(|&card| Move::Play(Card(card)));
        if dice.chance(self.slips)
            && let Some(slip) = self.slip(&mut moves, state, dice)
        {
            return Some(slip);
        }
        if let Some(&card) = cards.iter().find(|&&card| legal.contains(card.into())) {
            return Some(Move::Play(Card(card)));
        }
        if legal.is_empty() {
            return None;
        }
        Card::moves(legal).nth(dice.below(legal.len()))
    }

    /// Each legal call is as likely as each legal card of the hand.
    fn call_or_card(
        &mut self,
        state: &State,
        dice: &mut Dice,
        follower: &mut impl Follower,
    ) -> Option<Move> {
        let rules = self.rules;
        let held = state.faces_at_hand(rules);
        let cards = self.lookahead.cards(state, rules, |rule| follower.restricted(rule));
        let mut legal = Vec::from_iter(Card::moves(if (cards & held).is_empty() {
            cards
        } else {
            cards & held
        }));
        for call in state.offered_calls(rules) {
            match self.lookahead.objection(state, rules, call) {
                Some(rule) => follower.restricted(rule),
                None => legal.push(call),
            }
        }
        if dice.chance(self.slips) {
            let any = dice.shuffled(state.offered_calls(rules).chain(Card::moves(held)));
            if let Some(slip) = self.slip(&mut any.into_iter(), state, dice) {
                return Some(slip);
            }
        }
        if legal.is_empty() { None } else { Some(legal[dice.below(legal.len())]) }
    }

    /// Figures come up equally often.
    fn call_or_drop<F: Follower>(
        &mut self,
        state: &State,
        dice: &mut Dice,
        follower: &mut F,
    ) -> Option<Move> {
        let (rules, mut moves) = (self.rules, std::mem::take(&mut self.candidates));
        moves.clear();
        if rules.well().is_none() {
            moves.extend(state.offered(rules));
            dice.shuffle(&mut moves);
        }
        let mut kept = None;
        for figure in dice.shuffled(Figure::all(rules)) {
            if !matches!(self.promises.against(state, figure), Ok(Some(_))) {
                let first = moves.len();
                moves.extend(state.drops(rules, figure));
                dice.shuffle(&mut moves[first..]);
                kept = kept.or(Some(moves.len()).filter(|_| !F::SWAPS_FIGURES));
            }
        }
        let own = &moves[..kept.unwrap_or(moves.len())];
        let slip =
            dice.chance(self.slips).then(|| self.slip(&mut own.iter().copied(), state, dice));
        let mut legal = own.iter().copied().filter(|&next| {
            self.lookahead
                .objection(state, rules, next)
                .map(|rule| follower.restricted(rule))
                .is_none()
        });
        let first = legal.next();
        if F::WEIGHS_CHOICES {
            legal.for_each(drop);
        }
        self.candidates = moves;
        slip.flatten().or(first)
    }

    /// The first of some moves that keeps the promises, and that the table can carry out.
    #[cold]
    fn slip(
        &mut self,
        moves: &mut dyn Iterator<Item = Move>,
        state: &State,
        dice: &mut Dice,
    ) -> Option<Move> {
        let (rules, first) = (self.rules, moves.next()?);
        let wild = dice.chance(WILD_SLIPS).then(|| self.wild(first, state, dice));
        wild.into_iter().chain([first]).chain(moves).find(|&slip| {
            let mut kept = PromisesKept(true);
            let fault = self.lookahead.watch(state, rules, slip, &mut kept).err();
            kept.0 && fault.is_none_or(|fault| !fault.problem.is_the_tables())
        })
    }

    fn wild(&self, tame: Move, state: &State, dice: &mut Dice) -> Move {
        match tame {
            Move::Play(_) => {
                let deck = &self.rules.vocabulary.deck;
                Move::Play(Card(Kind::Card.index_of(deck[dice.below(deck.len())]) as u8))
            }
            Move::Call(_) => tame,
            Move::Drop { figure, .. } => {
                let position = dice.between(-1, state.stack().width() as i64);
                Move::Drop { figure, position, rotation: dice.between(0, 4) }
            }
        }
    }
}

struct PromisesKept(bool);

impl Observer for PromisesKept {
    fn broken(&mut self, rule: &Rule, _: Option<Seat>, _: &mut Probe) {
        self.0 &= !rule.promise;
    }
}
