//! Random choices that a seed fixes for every machine.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

/// Only ChaCha's raw output is promised to stay the same, so the sampling is done here.
#[derive(Clone, Debug)]
pub struct Dice(ChaCha8Rng);

/// The streams of random numbers that one deal has. So it depends neither on other games, nor on
/// how the earlier deals of its match went.
#[derive(Clone, Copy)]
pub(super) struct Streams {
    pub seed: u64,
    pub game: u64,
    /// The deals before it.
    pub deal: usize,
}

impl Streams {
    const SPARE: u64 = 1 << 63;
    const PLAYERS: u64 = 1 << 62;

    pub fn of_the_deal(self) -> Dice {
        self.marked(0)
    }

    pub fn spare(self) -> Dice {
        self.marked(Self::SPARE)
    }

    /// It tells them nothing of the deal.
    pub fn players_seed(self) -> u64 {
        self.marked(Self::PLAYERS).between(0, i64::MAX) as u64
    }

    fn marked(self, mark: u64) -> Dice {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&self.seed.to_le_bytes());
        key[8..16].copy_from_slice(&(self.deal as u64).to_le_bytes());
        let mut generator = ChaCha8Rng::from_seed(key);
        generator.set_stream(mark | self.game);
        Dice(generator)
    }
}

impl Dice {
    pub fn new(seed: u64, game: u64) -> Self {
        Streams { seed, game, deal: 0 }.of_the_deal()
    }

    /// A number from `low` to `high`.
    pub fn between(&mut self, low: i64, high: i64) -> i64 {
        let count = u128::from(high.abs_diff(low)) + 1;
        low.wrapping_add(((u128::from(self.0.next_u64()) * count) >> 64) as i64)
    }

    /// An index into `count` things, of which there is at least one.
    pub fn below(&mut self, count: usize) -> usize {
        self.between(0, count as i64 - 1) as usize
    }

    pub fn chance(&mut self, probability: f64) -> bool {
        f64::from(self.0.next_u32()) < probability * 2_f64.powi(32)
    }

    #[inline]
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    pub fn shuffled<T>(&mut self, items: impl Iterator<Item = T>) -> Vec<T> {
        let mut items: Vec<T> = items.collect();
        self.shuffle(&mut items);
        items
    }
}
