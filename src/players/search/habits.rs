//! The calls that players make in a playout: those that do best without a look at the cards.
//!
//! Random calls would make nonsense of an auction, and Rust cannot know which call is a pass. So the
//! calls are ranked once for a rule set, by trying them in games that are dealt for the purpose.

use std::sync::Arc;

use fastrand::Rng;

use super::playout::{Playouts, Whims, usual_move};
use crate::host::{Dealer, Host, Recipe};
use crate::model::RuleSet;
use crate::table::{FirstBreach, Lookahead, Move, State};

/// The second lesson tries each call among players who have learnt from the first.
const LESSONS: u64 = 2;
/// A lesson ends at the first of these.
const PLAYOUTS: usize = 10_000;
const DEALS: u64 = 2000;
const MOVES_OF_A_DEAL: usize = 200;

pub struct Habits {
    /// Every call of the game, the best first.
    ranking: Vec<Move>,
    /// How many of them do better than laying a card, where a player has that choice.
    better_than_a_card: usize,
}

impl Habits {
    pub fn learn(rules: &Arc<RuleSet>) -> Self {
        let declared = (0..rules.vocabulary.calls.texts.len()).map(Move::call);
        let mut habits = Self { ranking: declared.collect(), better_than_a_card: 0 };
        if rules.takes_calls() {
            for seed in 0..LESSONS {
                habits = Lesson::take(rules, &habits, seed).habits();
            }
        }
        habits
    }

    pub fn all(&self) -> impl Iterator<Item = Move> {
        self.ranking.iter().copied()
    }

    pub fn better_than_a_card(&self) -> impl Iterator<Item = Move> {
        self.all().take(self.better_than_a_card)
    }
}

/// How a move has done beside the others of its turn.
#[derive(Clone, Copy, Default)]
struct Merit {
    sum: f64,
    turns: f64,
}

impl Merit {
    fn mean(self) -> f64 {
        if self.turns == 0.0 { f64::NEG_INFINITY } else { self.sum / self.turns }
    }
}

struct Lesson {
    of_calls: Vec<Merit>,
    of_a_card: Merit,
    playouts: usize,
}

impl Lesson {
    fn take(rules: &Arc<RuleSet>, habits: &Habits, seed: u64) -> Self {
        let of_calls = vec![Merit::default(); habits.ranking.len()];
        let mut lesson = Self { of_calls, of_a_card: Merit::default(), playouts: 0 };
        let dealer = Dealer::new(rules, Recipe::legal(seed)).in_a_hurry();
        let mut rng = Rng::with_seed(seed);
        for number in 1..=DEALS {
            let Ok(host) = Host::of_one_deal(&dealer, number) else { break };
            lesson.play(host.state().clone(), rules, habits, &Whims::new(&mut rng));
            if lesson.playouts >= PLAYOUTS {
                break;
            }
        }
        lesson
    }

    /// Plays a game by habit, and at each turn tries all calls that could be made instead.
    fn play(&mut self, mut game: State, rules: &RuleSet, habits: &Habits, whims: &Whims) {
        let (mut lookahead, mut playouts) = (Lookahead::default(), Playouts::new(rules, habits));
        for _ in 0..MOVES_OF_A_DEAL {
            let Some(usual) = usual_move(habits, &game, rules, whims, &mut lookahead) else {
                return;
            };
            if game.phase(rules).is_some() || game.has_offers() {
                let (mut choices, cards): (Vec<_>, Vec<_>) = lookahead
                    .moves(&game, rules)
                    .into_iter()
                    .partition(|made| made.card().is_none());
                if !cards.is_empty() {
                    choices.push(if usual.card().is_some() { usual } else { cards[0] });
                }
                self.compare(&choices, |made| playouts.worth(&game, made, whims));
            }
            if self.playouts >= PLAYOUTS
                || game.step(rules, usual, &mut FirstBreach::default()).is_err()
            {
                return;
            }
        }
    }

    fn compare(&mut self, choices: &[Move], worth: impl FnMut(Move) -> f64) {
        if choices.len() < 2 {
            return;
        }
        let worths = Vec::from_iter(choices.iter().copied().map(worth));
        let mean = worths.iter().sum::<f64>() / worths.len() as f64;
        for (made, worth) in choices.iter().zip(worths) {
            let merit = match made {
                Move::Call(call) => &mut self.of_calls[usize::from(call.0)],
                _ => &mut self.of_a_card,
            };
            merit.sum += worth - mean;
            merit.turns += 1.0;
        }
        self.playouts += choices.len();
    }

    fn habits(&self) -> Habits {
        let merit = |call: usize| self.of_calls[call].mean();
        let mut calls = Vec::from_iter(0..self.of_calls.len());
        calls.sort_by(|&a, &b| merit(b).total_cmp(&merit(a)));
        Habits {
            better_than_a_card: calls.partition_point(|&call| merit(call) > self.of_a_card.mean()),
            ranking: calls.into_iter().map(Move::call).collect(),
        }
    }
}
