//! Plays random games by any rule set.

mod opening;

use super::dice::Dice;
use crate::diagnostic::{Code, Diagnostic};
use crate::eval::Kind;
use crate::limits;
use crate::log::Transcript;
use crate::model::RuleSet;
use crate::table::{
    Card, Figure, FirstBreach, Lookahead, Move, Opening, Progress, Promises, State,
};
use crate::wording::quoted;
use opening::Deals;

/// Random deals and bids may break a start or end rule, so a game is tried this many times.
const ATTEMPTS: usize = 1000;
/// After this many failed tries, hands of any size are dealt.
const FULL_DEALS: usize = 100;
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
        endless: None,
    };
    let mut empty = None;
    for attempt in 0..ATTEMPTS {
        let game = generator.game(attempt < FULL_DEALS);
        if let Some(phase) = generator.endless {
            let message = format!(
                "the phase {} is not over after {} calls, the limit",
                quoted(&rules.vocabulary.phases[phase]),
                limits::CALLS_IN_A_GAME
            );
            let mistake = Diagnostic::new(Code::Limit, message)
                .at(rules.sources.site(rules.phases()[phase].span));
            return Err(mistake.with_help("see that its `until` can come true"));
        }
        match game {
            Some(game) if game.lines.is_empty() && game.calls.is_empty() => {
                empty = empty.or(Some(game));
            }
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
    /// A phase that did not end.
    endless: Option<usize>,
}

impl Generator<'_> {
    fn game(&mut self, full_deal: bool) -> Option<Transcript> {
        let rules = self.rules;
        let (mut game, opening) = Deals { rules, dice: &mut self.dice }.open(full_deal)?;
        let mut state = self.start(opening)?;
        let mut kept = self.may_end(&state).then_some((0, 0));
        while !state.is_over() && (game.lines.len() < self.recipe.length || !state.between_rounds())
        {
            if game.calls.len() == limits::CALLS_IN_A_GAME && state.phase(rules).is_some() {
                self.endless = state.phase(rules);
                return None;
            }
            let Some(next) = self.next_move(&state) else { break };
            game.push(next, &state);
            state.step(rules, next, &mut FirstBreach::default()).ok()?;
            if state.progress() == Progress::Stopped
                || (state.between_rounds() || state.is_over()) && self.may_end(&state)
            {
                kept = Some((game.calls.len(), game.lines.len()));
            }
        }
        let (calls, lines) = kept?;
        game.calls.truncate(calls);
        game.lines.truncate(lines);
        Some(game)
    }

    /// The rules may ask whether a log has calls, so that must be true of the game that follows.
    fn start(&mut self, opening: Opening) -> Option<State> {
        let rules = self.rules;
        [!rules.phases().is_empty(), false].into_iter().find_map(|has_calls| {
            let (mut opening, mut breach) = (opening.clone(), FirstBreach::default());
            opening.announce_calls(has_calls);
            let state = State::start(rules, &opening, &mut breach).ok()?;
            let will_call = state.phase(rules).is_some() && !state.is_over();
            (self.is_unopposed(breach) && will_call == has_calls).then_some(state)
        })
    }

    fn may_end(&mut self, state: &State) -> bool {
        self.lookahead.ending(state, self.rules).is_ok_and(|breach| self.is_unopposed(breach))
    }

    fn is_unopposed(&mut self, breach: FirstBreach) -> bool {
        self.last_objection = breach.0.or(self.last_objection);
        breach.0.is_none()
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
        let is_held = |next: &Move| !matches!(next, Move::Play(card) if hand >> card.0 & 1 == 0);
        self.dice.shuffled(state.offered(rules).filter(is_held))
    }

    fn wild(&mut self, tame: Move, state: &State) -> Move {
        match tame {
            Move::Play(_) => {
                let deck = &self.rules.vocabulary.deck;
                Move::Play(Card(Kind::Card.index_of(deck[self.dice.below(deck.len())]) as u8))
            }
            Move::Call(_) => tame,
            Move::Drop { figure, .. } => {
                let position = self.dice.between(-1, state.stack().width() as i64);
                Move::Drop { figure, position, rotation: self.dice.between(0, 4) }
            }
        }
    }
}
