//! Plays random games by any rule set.

use super::dice::Dice;
use crate::diagnostic::{Code, Diagnostic};
use crate::eval::{Kind, NONE, Seat, Type, Value};
use crate::log::{self, Transcript};
use crate::model::{Bounds, Given, Hands, RuleSet};
use crate::table::{Card, Figure, FirstBreach, Lookahead, Move, Opening, Promises, State};

/// Random deals and bids may break a start or end rule, so a game is tried this many times.
const ATTEMPTS: usize = 1000;
/// After this many failed tries, hands of any size are dealt.
const FULL_DEALS: usize = 100;
/// How far above its lower end a given with no upper end is chosen.
const OPEN_RANGE: Value = 10;
/// The share of slips that ignore the hand or the walls too.
const WILD_SLIPS: f64 = 0.125;

#[derive(Clone, Copy)]
pub struct Recipe {
    pub seed: u64,
    /// The share of moves that are chosen without a look at the rules.
    pub slips: f64,
    /// The most rounds, or moves in a well.
    pub length: usize,
}

/// Each game has its own stream of random numbers, so it does not depend on how many are made.
pub fn generate(rules: &RuleSet, recipe: Recipe, number: u64) -> Result<Transcript, Diagnostic> {
    let mut generator = Generator {
        rules,
        recipe,
        dice: Dice::new(recipe.seed, number),
        lookahead: Lookahead::default(),
        promises: Promises::of(rules),
        last_objection: None,
    };
    let mut empty = None;
    for attempt in 0..ATTEMPTS {
        match generator.game(attempt < FULL_DEALS) {
            Some(game) if game.lines.is_empty() => empty = empty.or(Some(game)),
            Some(game) => return Ok(game),
            None => {}
        }
    }
    empty.ok_or_else(|| {
        let message =
            format!("no legal game of `{}` turned up in {ATTEMPTS} random tries", rules.name());
        let mistake = Diagnostic::new(Code::Unsearchable, message)
            .with_help("try another `--length`, or fix givens with `--set`");
        match generator.last_objection {
            Some(rule) => mistake.label(
                rules.sources.site(rules.rules[rule].condition_span),
                "this rule turned the last one down",
            ),
            None => mistake,
        }
    })
}

struct Generator<'a> {
    rules: &'a RuleSet,
    recipe: Recipe,
    dice: Dice,
    lookahead: Lookahead,
    promises: Promises,
    /// The last rule that turned a start or an end down.
    last_objection: Option<usize>,
}

impl Generator<'_> {
    fn game(&mut self, full_deal: bool) -> Option<Transcript> {
        let rules = self.rules;
        let (mut game, mut opening) = (Transcript::default(), Opening::default());
        for given in rules.givens.iter().filter(|given| !given.has_default) {
            game.given.push((given.fact.name.clone(), self.given(given, &mut opening)));
        }
        if rules.hands() != Hands::Unused {
            game.hands = Some(self.deal(full_deal, &mut opening));
        }
        let mut breach = FirstBreach::default();
        let mut state = State::start(rules, &opening, &mut breach).ok()?;
        self.is_unopposed(breach).then_some(())?;

        let mut kept = self.may_end(&state).then_some(0);
        while !state.is_over() && (game.lines.len() < self.recipe.length || !state.between_rounds())
        {
            let Some(next) = self.next_move(&state) else { break };
            game.push(next, &state);
            state.step(rules, next, &mut FirstBreach::default()).ok()?;
            if state.is_over() || state.between_rounds() && self.may_end(&state) {
                kept = Some(game.lines.len());
            }
        }
        game.lines.truncate(kept?);
        Some(game)
    }

    fn may_end(&mut self, state: &State) -> bool {
        self.lookahead.ending(state, self.rules).is_ok_and(|breach| self.is_unopposed(breach))
    }

    fn is_unopposed(&mut self, breach: FirstBreach) -> bool {
        self.last_objection = breach.0.or(self.last_objection);
        breach.0.is_none()
    }

    fn given(&mut self, given: &Given, opening: &mut Opening) -> log::Given {
        let (fact, vocabulary) = (&given.fact, &self.rules.vocabulary);
        let mut choose = |player: Option<Seat>| {
            let value = self.value(fact.ty, given.bounds);
            opening.give(fact.register_for(player), value);
            match fact.ty {
                Type::Set(_) if value == 0 => log::Given::Set(Default::default()),
                ty => log::Given::One(vocabulary.show(value, ty)),
            }
        };
        if !fact.per_player {
            return choose(None);
        }
        let entry = |player| (vocabulary.player(player).to_owned(), choose(Some(player)));
        log::Given::ByPlayer(vocabulary.seats().map(entry).collect())
    }

    fn value(&mut self, ty: Type, bounds: Option<Bounds>) -> Value {
        let vocabulary = &self.rules.vocabulary;
        match ty {
            Type::One(Kind::Number) | Type::Maybe(Kind::Number) => {
                let low = bounds.map_or(0, |bounds| bounds.low);
                self.dice.between(
                    low,
                    bounds.and_then(|bounds| bounds.high).unwrap_or(low.saturating_add(OPEN_RANGE)),
                )
            }
            Type::One(kind) | Type::Maybe(kind) => {
                let count = vocabulary.names(kind).len();
                let index = self.dice.below(count + usize::from(ty.is_optional()));
                if index == count { NONE } else { vocabulary.element(kind, index) }
            }
            Type::Set(kind) => (0..vocabulary.names(kind).len())
                .filter(|_| self.dice.chance(0.5))
                .fold(0, |set, bit| set | 1 << bit),
            _ => 0,
        }
    }

    /// Equal hands. In a full deal they are as large as the deck allows.
    fn deal(&mut self, full: bool, opening: &mut Opening) -> Vec<u64> {
        let (players, deck) =
            (self.rules.vocabulary.players.len(), self.rules.vocabulary.deck.len());
        let size = if full { deck / players } else { self.dice.below(deck / players + 1) };
        let mut hands = vec![0; players];
        for (turn, card) in self.dice.shuffled(0..deck).into_iter().take(size * players).enumerate()
        {
            hands[turn % players] |= 1 << card;
        }
        self.rules
            .vocabulary
            .seats()
            .zip(&hands)
            .for_each(|(player, &hand)| opening.deal(player, hand));
        hands
    }

    fn next_move(&mut self, state: &State) -> Option<Move> {
        let rules = self.rules;
        let candidates = self.candidates(state);
        if self.dice.chance(self.recipe.slips) {
            let first = *candidates.first()?;
            let slip = if self.dice.chance(WILD_SLIPS) { self.wild(first, state) } else { first };
            // A move that the table cannot carry out would make the log an error.
            if self.lookahead.can_make(state, rules, slip) {
                return Some(slip);
            }
        }
        candidates.into_iter().find(|&next| self.lookahead.allows(state, rules, next))
    }

    /// The moves that the table offers, in random order. Figures come up equally often.
    fn candidates(&mut self, state: &State) -> Vec<Move> {
        let rules = self.rules;
        let Some(turn) = state.turn(rules) else {
            let mut moves = Vec::new();
            for figure in self.dice.shuffled(Figure::all(rules)) {
                if !matches!(self.promises.against(state, figure), Ok(Some(_))) {
                    moves.extend(self.dice.shuffled(state.drops(rules, figure)));
                }
            }
            return moves;
        };
        let hand = state.hand(turn.player).unwrap_or(u64::MAX);
        let is_held = |next: &Move| matches!(next, Move::Play(card) if hand >> card.0 & 1 == 1);
        self.dice.shuffled(state.offered(rules).filter(is_held))
    }

    fn wild(&mut self, tame: Move, state: &State) -> Move {
        match tame {
            Move::Play(_) => {
                Move::Play(Card(self.dice.below(self.rules.vocabulary.deck.len()) as u8))
            }
            Move::Drop { figure, .. } => {
                let position = self.dice.between(-1, state.stack().width() as i64);
                Move::Drop { figure, position, rotation: self.dice.between(0, 4) }
            }
        }
    }
}
