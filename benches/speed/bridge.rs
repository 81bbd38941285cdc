//! A bridge checker with the rules hard-coded: the auction, the play and the score.

use std::collections::HashMap;

use serde::Deserialize;

const SEATS: [&str; 4] = ["North", "East", "South", "West"];
const STRAINS: [&str; 5] = ["C", "D", "H", "S", "NT"];
const NOTRUMP: usize = 4;

#[derive(Deserialize)]
pub struct Tricks {
    given: HashMap<String, String>,
    hands: HashMap<String, Vec<String>>,
    calls: Vec<String>,
    rounds: Vec<Vec<String>>,
}

struct Contract {
    level: i32,
    strain: usize,
    /// 1, 2 or 4.
    times: i32,
    declarer: usize,
}

/// The strain and the rank.
fn card(name: &str) -> (usize, usize) {
    let place = |codes: &[u8], code| codes.iter().position(|&known| known == code).unwrap();
    let &[suit, rank] = name.as_bytes() else { panic!("no card") };
    (place(b"CDHS", suit), place(b"23456789TJQKA", rank))
}

impl Tricks {
    /// North's score. It panics at any violation.
    pub fn judge(&self) -> i32 {
        let Some(contract) = self.auction() else { return 0 };
        let side = contract.declarer % 2;
        let is_vulnerable =
            ["both", ["NS", "EW"][side]].contains(&self.given["vulnerable"].as_str());
        contract.points(self.tricks(&contract), is_vulnerable) * [1, -1][side]
    }

    fn auction(&self) -> Option<Contract> {
        let dealer = SEATS.iter().position(|&seat| seat == self.given["dealer"]).unwrap();
        let (mut contract, mut first_named, mut passes) = (None::<Contract>, [[None; 5]; 2], 0);
        for (turn, call) in self.calls.iter().enumerate() {
            assert!(passes < if contract.is_some() { 3 } else { 4 });
            let player = (dealer + turn) % 4;
            passes = if call == "pass" { passes + 1 } else { 0 };
            match call.as_str() {
                "pass" => {}
                "X" | "XX" => {
                    let contract = contract.as_mut().unwrap();
                    assert_eq!(contract.times, call.len() as i32);
                    assert_eq!(contract.declarer % 2 == player % 2, call == "XX");
                    contract.times *= 2;
                }
                bid => {
                    let level = bid[..1].parse().unwrap();
                    let strain = STRAINS.iter().position(|&known| known == &bid[1..]).unwrap();
                    assert!(contract.is_none_or(|old| (old.level, old.strain) < (level, strain)));
                    let declarer = *first_named[player % 2][strain].get_or_insert(player);
                    contract = Some(Contract { level, strain, times: 1, declarer });
                }
            }
        }
        contract
    }

    fn tricks(&self, contract: &Contract) -> i32 {
        let mut hands = SEATS.map(|seat| {
            let mut suits = [0_u16; 4];
            self.hands[seat]
                .iter()
                .map(|name| card(name))
                .for_each(|(suit, rank)| suits[suit] |= 1 << rank);
            suits
        });
        let (mut leader, mut taken) = ((contract.declarer + 1) % 4, 0);
        for round in &self.rounds {
            let (led, mut best) = (card(&round[0]).0, (false, false, 0, leader));
            for (turn, name) in round.iter().enumerate() {
                let (player, (suit, rank)) = ((leader + turn) % 4, card(name));
                assert!(
                    hands[player][suit] >> rank & 1 == 1
                        && (suit == led || hands[player][led] == 0)
                );
                hands[player][suit] ^= 1 << rank;
                best = best.max((suit == contract.strain, suit == led, rank, player));
            }
            leader = best.3;
            taken += i32::from(leader % 2 == contract.declarer % 2);
        }
        taken
    }
}

impl Contract {
    fn points(&self, taken: i32, is_vulnerable: bool) -> i32 {
        let pays = |safe, risky| if is_vulnerable { risky } else { safe };
        let (over, per_trick) = (taken - 6 - self.level, if self.strain < 2 { 20 } else { 30 });
        let bid =
            self.times * (self.level * per_trick + if self.strain == NOTRUMP { 10 } else { 0 });
        let bonus = if bid < 100 { 50 } else { pays(300, 500) }
            + [0, pays(500, 750), pays(1000, 1500)][(self.level - 5).max(0) as usize];
        match (over, self.times) {
            (0.., 1) => bid + bonus + over * per_trick,
            (0.., times) => bid + bonus + times * (25 + over * pays(50, 100)),
            (_, 1) => over * pays(50, 100),
            (_, times) => {
                times / 2 * pays(200 * over + 100 + 100 * (over + 3).min(0), 300 * over + 100)
            }
        }
    }
}
