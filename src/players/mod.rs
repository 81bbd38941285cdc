//! The player that `generate`, `simulate` and the searches share. It picks evenly among legal moves.

mod dealer;
mod dice;
mod givens;
mod promised_figures;
mod promised_rounds;
mod start;

use crate::blocks::bits;
use crate::diagnostic::{Code, Diagnostic};
use crate::eval::{Fault, Kind, Machine, Seat};
use crate::limits;
use crate::model::{Given, Reads, Rule, RuleSet};
use crate::table::{Card, Figure, Lookahead, Move, Observer, Promises, State, Transcript};
use crate::wording::quoted;
use dealer::Dealer;
pub use dice::Dice;
pub use promised_figures::{Figures, Pattern};
pub use promised_rounds::Rounds;
pub use start::Start;

/// The share of slips that ignore the hand or the walls too.
const WILD_SLIPS: f64 = 0.125;
/// Tells the stream of a game's spare dice from that of any game's own.
const SPARE_STREAM: u64 = 1 << 63;

#[derive(Clone, Copy)]
pub struct Recipe {
    pub seed: u64,
    /// The share of moves that are chosen without a look at the rules, apart from the promises.
    pub slips: f64,
    /// The most rounds, or moves in a well.
    pub length: usize,
    /// Whether givens that have a default are chosen too.
    pub vary_givens: bool,
}

impl Recipe {
    /// Each given that has no default, or with `vary_givens`, each that `--set` has not fixed.
    fn chosen_givens(self, rules: &RuleSet) -> impl Iterator<Item = &Given> {
        let is_chosen =
            move |given: &&Given| !given.has_default || self.vary_givens && !given.pinned;
        rules.givens.iter().filter(is_chosen)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    /// By the rules, or by the last card.
    Over,
    /// By the length that was asked for.
    CutShort,
    /// Whoever was to move had no legal move.
    Stuck,
    Fault(Fault),
}

/// Follows a random game.
pub trait Follower: Observer {
    /// Whether to try every move of a turn for `restricted`, and not only until a legal one is found.
    const WEIGHS_CHOICES: bool = false;
    /// Whether a figure that has no legal move gives way to another.
    const SWAPS_FIGURES: bool = false;

    /// A rule is the first to forbid some move of this turn. It may be told more than once.
    #[inline]
    fn restricted(&mut self, _rule: usize) {}

    #[inline]
    fn moving(&mut self, _next: Move, _before: &State) {}

    #[inline]
    fn moved(&mut self, _after: &State) {}
}

pub struct RandomPlayer<'a> {
    rules: &'a RuleSet,
    recipe: Recipe,
    dice: Dice,
    /// For the `unshared` givens; see [`Self::keep_in_step_with`].
    spare_dice: Dice,
    unshared: Reads,
    dealer: Dealer<'a>,
    is_hasty: bool,
    lookahead: Lookahead,
    promises: Promises,
    /// The last rule that turned a start or an end down.
    pub objection: Option<usize>,
    /// The moves of this turn, in random order.
    candidates: Vec<Move>,
}

impl<'a> RandomPlayer<'a> {
    pub fn new(rules: &'a RuleSet, recipe: Recipe) -> Self {
        Self {
            rules,
            recipe,
            dice: Dice::new(recipe.seed, 0),
            spare_dice: Dice::new(recipe.seed, SPARE_STREAM),
            unshared: Reads::new(),
            dealer: Dealer::new(rules, recipe),
            is_hasty: false,
            lookahead: Lookahead::default(),
            promises: Promises::of(rules),
            objection: None,
            candidates: Vec::new(),
        }
    }

    /// For a search, to which any deal is as good as another: it soon gives up on a rare one.
    pub fn in_a_hurry(self) -> Self {
        Self { is_hasty: true, ..self }
    }

    /// Each game has its own stream of random numbers, so it does not depend on how many are made.
    pub fn choose_game(&mut self, number: u64) {
        self.dice = Dice::new(self.recipe.seed, number);
        self.spare_dice = Dice::new(self.recipe.seed, SPARE_STREAM | number);
    }

    /// The game that has a number, as far as it goes.
    pub fn transcript(&mut self, number: u64) -> Result<Transcript, Diagnostic> {
        self.choose_game(number);
        let Start { opening, state } = self.start()?;
        let mut game = Transcript::new(opening);
        if let Ok(mut state) = state {
            self.play(&mut state, &mut game)?;
        }
        Ok(game)
    }

    /// Plays a game on to its end.
    pub fn play(
        &mut self,
        state: &mut State,
        follower: &mut impl Follower,
    ) -> Result<Ending, Diagnostic> {
        let rules = self.rules;
        let length =
            |state: &State| if rules.well().is_some() { state.moves() } else { state.rounds() };
        while !state.is_over() && !state.is_played_out(rules) {
            if length(state) >= self.recipe.length && state.between_rounds() {
                return Ok(Ending::CutShort);
            }
            if let Some(phase) =
                state.phase(rules).filter(|_| state.calls() == limits::CALLS_IN_A_GAME)
            {
                return Err(endless(rules, phase));
            }
            let next = if state.takes_a_card(rules) {
                self.card(state, follower)
            } else {
                self.other(state, follower)
            };
            let Some(next) = next else {
                // Where no figure may come, the input is over.
                let is_over = rules.well().is_some() && self.candidates.is_empty();
                return Ok(if is_over { Ending::Over } else { Ending::Stuck });
            };
            follower.moving(next, state);
            if let Err(fault) = state.step(rules, next, follower) {
                return Ok(Ending::Fault(fault));
            }
            follower.moved(state);
        }
        if !state.ended_stuck(rules) {
            return Ok(Ending::Over);
        }
        // The turn that ended it has been weighed by the table, and not yet for the follower.
        let objections =
            state.offered(rules).filter_map(|next| self.lookahead.objection(state, rules, next));
        objections.for_each(|rule| follower.restricted(rule));
        Ok(Ending::Stuck)
    }

    /// A card of the hand, or any other if none of those is legal.
    #[inline]
    fn card(&mut self, state: &State, follower: &mut impl Follower) -> Option<Move> {
        let rules = self.rules;
        let legal = self.lookahead.cards(state, rules, |rule| follower.restricted(rule));
        let held = rules.vocabulary.faces & state.hand(state.mover()).unwrap_or(u64::MAX);
        let mut cards = [0; limits::SET_SIZE];
        let cards = &mut cards[..held.count_ones() as usize];
        cards.iter_mut().zip(bits(held)).for_each(|(card, bit)| *card = bit as u8);
        self.dice.shuffle(cards);
        let mut moves = cards.iter().map(|&card| Move::Play(Card(card)));
        if self.dice.chance(self.recipe.slips)
            && let Some(slip) = self.slip(&mut moves, state)
        {
            return Some(slip);
        }
        if let Some(&card) = cards.iter().find(|&&card| legal >> card & 1 == 1) {
            return Some(Move::Play(Card(card)));
        }
        if legal == 0 {
            return None;
        }
        Card::moves(legal).nth(self.dice.below(legal.count_ones() as usize))
    }

    /// A call, or a drop. Figures come up equally often.
    fn other<F: Follower>(&mut self, state: &State, follower: &mut F) -> Option<Move> {
        let (rules, mut moves) = (self.rules, std::mem::take(&mut self.candidates));
        moves.clear();
        if rules.well().is_none() {
            moves.extend(state.offered(rules));
            self.dice.shuffle(&mut moves);
        }
        let mut kept = None;
        for figure in self.dice.shuffled(Figure::all(rules)) {
            if !matches!(self.promises.against(state, figure), Ok(Some(_))) {
                let first = moves.len();
                moves.extend(state.drops(rules, figure));
                self.dice.shuffle(&mut moves[first..]);
                kept = kept.or(Some(moves.len()).filter(|_| !F::SWAPS_FIGURES));
            }
        }
        let own = &moves[..kept.unwrap_or(moves.len())];
        let slip =
            self.dice.chance(self.recipe.slips).then(|| self.slip(&mut own.iter().copied(), state));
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
    fn slip(&mut self, moves: &mut dyn Iterator<Item = Move>, state: &State) -> Option<Move> {
        let (rules, first) = (self.rules, moves.next()?);
        let wild = self.dice.chance(WILD_SLIPS).then(|| self.wild(first, state));
        wild.into_iter().chain([first]).chain(moves).find(|&slip| {
            let mut kept = PromisesKept(true);
            let fault = self.lookahead.watch(state, rules, slip, &mut kept).err();
            kept.0 && fault.is_none_or(|fault| !fault.problem.is_the_tables())
        })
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

impl Observer for Transcript {
    fn broken(&mut self, _: &Rule, _: Option<Seat>, _: &mut Machine) {}
}

impl Follower for Transcript {
    fn moving(&mut self, next: Move, before: &State) {
        self.push(next, before);
    }
}

struct PromisesKept(bool);

impl Observer for PromisesKept {
    fn broken(&mut self, rule: &Rule, _: Option<Seat>, _: &mut Machine) {
        self.0 &= !rule.promise;
    }
}

fn endless(rules: &RuleSet, phase: usize) -> Diagnostic {
    let name = quoted(&rules.vocabulary.phases[phase]);
    let message =
        format!("the phase {name} is not over after {} calls, the limit", limits::CALLS_IN_A_GAME);
    Diagnostic::new(Code::Limit, message)
        .at(rules.sources.site(rules.phases()[phase].span))
        .with_help("see that its `until` comes true when calls are made at random")
}
