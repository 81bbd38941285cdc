//! Plays random games by any rule set.

use super::dice::Dice;
use crate::blocks::bits;
use crate::diagnostic::{Code, Diagnostic};
use crate::eval::{Kind, Machine, NONE, Register, Type, Value};
use crate::log::{self, Transcript};
use crate::model::{Bounds, Given, Hands, Rule, RuleSet};
use crate::source::Span;
use crate::table::{Card, Figure, Move, Observer, Opening, Referee, State};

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
    let mut generator =
        Generator { rules, recipe, dice: Dice::new(recipe.seed, number), last_objection: None };
    let mut empty = None;
    for attempt in 0..ATTEMPTS {
        match generator.game(attempt < FULL_DEALS) {
            Some(game) if game.moves.is_empty() => empty = empty.or(Some(game)),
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
            Some(condition) => {
                mistake.label(rules.sources.site(condition), "this rule turned the last one down")
            }
            None => mistake,
        }
    })
}

struct Generator<'a> {
    rules: &'a RuleSet,
    recipe: Recipe,
    dice: Dice,
    /// The condition of the last rule that turned a start or an end down.
    last_objection: Option<Span>,
}

/// Notes the condition of the last rule that applies.
struct Objector(Option<Span>);

impl Observer for Objector {
    fn broken(&mut self, rule: &Rule, _: Option<usize>, _: &mut Machine) {
        self.0 = Some(rule.condition_span);
    }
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
        let mut state = self.unopposed(|objector| State::start(rules, &opening, objector).ok())?;

        let stride = rules.vocabulary.players.len().max(1);
        let mut kept = self.may_end(&state).then_some(0);
        while game.moves.len() < self.recipe.length.saturating_mul(stride) && !state.stopped {
            let Some(next) = self.next_move(&state) else { break };
            state.step(rules, next, &mut Referee::default()).ok()?;
            game.moves.push(next);
            if state.stopped || game.moves.len() % stride == 0 && self.may_end(&state) {
                kept = Some(game.moves.len());
            }
        }
        game.moves.truncate(kept?);
        Some(game)
    }

    fn may_end(&mut self, state: &State) -> bool {
        let (rules, mut state) = (self.rules, state.clone());
        self.unopposed(|objector| {
            state.finish(rules, objector).and_then(|()| state.scores(rules)).ok()
        })
        .is_some()
    }

    fn unopposed<T>(&mut self, attempt: impl FnOnce(&mut Objector) -> Option<T>) -> Option<T> {
        let mut objector = Objector(None);
        let result = attempt(&mut objector).filter(|_| objector.0.is_none());
        self.last_objection = objector.0.or(self.last_objection);
        result
    }

    fn given(&mut self, given: &Given, opening: &mut Opening) -> log::Given {
        let (fact, vocabulary) = (&given.fact, &self.rules.vocabulary);
        let mut choose = |player: usize| {
            let value = self.value(fact.ty, given.bounds);
            opening.0.push((fact.register.plus(player), value));
            match fact.ty {
                Type::Set(_) if value == 0 => log::Given::Set(Default::default()),
                ty => log::Given::One(vocabulary.show(value, ty)),
            }
        };
        if !fact.per_player {
            return choose(0);
        }
        log::Given::ByPlayer(
            vocabulary
                .players
                .iter()
                .enumerate()
                .map(|(player, name)| (name.clone(), choose(player)))
                .collect(),
        )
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
        opening.0.extend(
            hands
                .iter()
                .enumerate()
                .map(|(player, &hand)| (Register::HANDS.plus(player), hand as Value)),
        );
        opening.0.push((Register::HANDS_KNOWN, 1));
        hands
    }

    fn next_move(&mut self, state: &State) -> Option<Move> {
        let rules = self.rules;
        let candidates = self.candidates(state);
        if self.dice.chance(self.recipe.slips) {
            let first = *candidates.first()?;
            let slip = if self.dice.chance(WILD_SLIPS) { self.wild(first, state) } else { first };
            // A move that the table cannot carry out would make the log an error.
            if state.clone().step(rules, slip, &mut Referee::default()).is_ok() {
                return Some(slip);
            }
        }
        candidates.into_iter().find(|&next| state.allows(rules, next))
    }

    /// The moves that the table offers, in random order. Figures come up equally often.
    fn candidates(&mut self, state: &State) -> Vec<Move> {
        let rules = self.rules;
        if rules.tricks().is_none() {
            let figures = self.dice.shuffled(Figure::all(rules));
            return figures
                .into_iter()
                .flat_map(|figure| self.dice.shuffled(state.drops(rules, figure)))
                .collect();
        }
        let cards = match rules.hands() {
            Hands::Unused => crate::blocks::low_bits(rules.vocabulary.deck.len()),
            _ => state.machine[Register::HANDS.plus(state.next_player(rules))] as u64,
        };
        self.dice.shuffled(bits(cards).map(|card| Move::Play(Card(card as u8))))
    }

    fn wild(&mut self, tame: Move, state: &State) -> Move {
        match tame {
            Move::Play(_) => {
                Move::Play(Card(self.dice.below(self.rules.vocabulary.deck.len()) as u8))
            }
            Move::Drop { figure, .. } => {
                let position = self.dice.between(-1, state.machine.stack.width() as i64);
                Move::Drop { figure, position, rotation: self.dice.between(0, 4) }
            }
        }
    }
}
