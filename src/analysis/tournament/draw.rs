//! Who plays with whom, and in which seat.
//!
//! For each rotation the entrants are put in a ring, and each run of neighbours in it is a table.
//! The ring is drawn so that those who have met least meet now. Nothing in that depends on who is
//! who, so equal entrants have equal chances.

use std::fmt;

use crate::host::Dice;

/// How many swaps for each entrant are tried, to make a ring better.
const SWAPS: usize = 10;

/// Written `12-3`, for the third game of the twelfth rotation.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct GameNumber {
    pub rotation: u64,
    pub place: usize,
}

impl fmt::Display for GameNumber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.rotation, self.place)
    }
}

/// A game that is yet to be played.
pub struct Fixture {
    pub number: GameNumber,
    /// In the order of the seats. There are fewer only if the whole tournament has fewer.
    entrants: Vec<usize>,
}

impl Fixture {
    /// The entrant in each seat, given each seat's team. One who must take several seats gets them in
    /// one team, and so never plays against itself.
    pub(super) fn seating(&self, teams: &[Option<usize>]) -> Vec<usize> {
        let (seats, count) = (teams.len(), self.entrants.len());
        let mut sides = Vec::new();
        for team in teams {
            if !sides.contains(team) {
                sides.push(*team);
            }
        }
        if count == seats || sides.len() < 2 {
            return (0..seats).map(|seat| self.entrants[seat % count]).collect();
        }

        let side_of = |team| sides.iter().position(|side| side == team).unwrap_or(0);
        let mut seating =
            Vec::from_iter(teams.iter().map(|team| self.entrants[side_of(team) % count]));
        let mut unseated = self.entrants.iter().skip(sides.len());
        for seat in (0..seats).rev() {
            if seating[..seat].contains(&seating[seat])
                && let Some(&entrant) = unseated.next()
            {
                seating[seat] = entrant;
            }
        }
        seating
    }
}

pub(super) struct TableDraw {
    ring: Vec<usize>,
    /// The entrants at one table.
    table: usize,
    /// How often one entrant has had another so many places further on, by [`Self::meeting`].
    meetings: Vec<u32>,
    dice: Dice,
}

impl TableDraw {
    pub fn new(entrants: usize, seats: usize, seed: u64) -> Self {
        let table = entrants.min(seats);
        Self {
            ring: (0..entrants).collect(),
            table,
            meetings: vec![0; entrants * entrants * table],
            // The deals are numbered from 1.
            dice: Dice::new(seed, 0),
        }
    }

    pub fn next_rotation(&mut self, rotation: u64) -> Vec<Fixture> {
        let entrants = self.ring.len();
        self.dice.shuffle(&mut self.ring);
        for _ in 0..SWAPS * entrants {
            let pair = [(); 2].map(|()| self.dice.below(entrants));
            let before = self.earlier_meetings(pair);
            self.ring.swap(pair[0], pair[1]);
            if self.earlier_meetings(pair) > before {
                self.ring.swap(pair[0], pair[1]);
            }
        }
        for place in 0..entrants {
            for distance in 1..self.table {
                let meeting = self.meeting(place, distance);
                self.meetings[meeting] += 1;
            }
        }

        // Where a ring begins changes only the order of its games.
        let first = self.ring.iter().position(|&entrant| entrant == 0).unwrap_or(0);
        let fixture = |game: usize| Fixture {
            number: GameNumber { rotation, place: game + 1 },
            entrants: (0..self.table).map(|seat| self.at(first + game + seat)).collect(),
        };
        (0..entrants).map(fixture).collect()
    }

    /// How often the meetings that two places of the ring have a part in have come about before.
    fn earlier_meetings(&self, places: [usize; 2]) -> u64 {
        let entrants = self.ring.len();
        let mut times = 0;
        for place in places {
            for distance in 1..self.table {
                times += u64::from(self.meetings[self.meeting(place, distance)]);
                let before = (place + entrants - distance) % entrants;
                if !places.contains(&before) {
                    times += u64::from(self.meetings[self.meeting(before, distance)]);
                }
            }
        }
        times
    }

    fn meeting(&self, place: usize, distance: usize) -> usize {
        (self.at(place) * self.ring.len() + self.at(place + distance)) * self.table + distance
    }

    fn at(&self, place: usize) -> usize {
        self.ring[place % self.ring.len()]
    }
}
