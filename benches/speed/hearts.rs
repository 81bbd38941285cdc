//! Random games of Hearts with the rules hard-coded. A hand is a mask of 13 cards for each suit.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

const SUIT: u64 = (1 << 13) - 1;
const HEARTS: u64 = SUIT << 13;
const QUEEN_OF_SPADES: u64 = 1 << 10;
const POINTS: u64 = HEARTS | QUEEN_OF_SPADES;
const TWO_OF_CLUBS: u64 = 1 << 39;

/// The first player's mean score.
pub fn mean_score(games: usize) -> f64 {
    let mut random = ChaCha8Rng::seed_from_u64(3);
    let mut below = |count: u32| ((u64::from(random.next_u32()) * u64::from(count)) >> 32) as u32;
    (0..games).map(|_| f64::from(play(&mut below)[0])).sum::<f64>() / games as f64
}

fn play(below: &mut impl FnMut(u32) -> u32) -> [u32; 4] {
    let (mut deck, mut hands) = (Vec::from_iter(0..52), [0_u64; 4]);
    for left in (1..=52).rev() {
        hands[left as usize % 4] |= 1 << deck.swap_remove(below(left) as usize);
    }
    let mut leader = hands.iter().position(|hand| hand & TWO_OF_CLUBS != 0).unwrap();
    let (mut played, mut taken) = (0, [0; 4]);
    for round in 0..13 {
        let (mut led, mut cards, mut best) = (0, 0, (0, leader));
        for player in (leader..leader + 4).map(|seat| seat % 4) {
            let or_all = |some: u64, all: u64| if some & all == 0 { all } else { some & all };
            let mut legal = match (round, led) {
                (0, 0) => TWO_OF_CLUBS,
                (0, _) => or_all(!POINTS, or_all(led, hands[player])),
                (_, 0) if played & POINTS == 0 => or_all(!HEARTS, hands[player]),
                _ => or_all(led, hands[player]),
            };
            (0..below(legal.count_ones())).for_each(|_| legal &= legal - 1);
            let card = legal & legal.wrapping_neg();
            if led == 0 {
                led = SUIT << (card.trailing_zeros() / 13 * 13);
            }
            best = best.max((card & led, player));
            hands[player] &= !card;
            cards |= card;
        }
        (leader, played) = (best.1, played | cards);
        taken[leader] +=
            (cards & HEARTS).count_ones() + 13 * u32::from(cards & QUEEN_OF_SPADES != 0);
    }
    if taken.contains(&26) { taken.map(|points| 26 - points) } else { taken }
}
