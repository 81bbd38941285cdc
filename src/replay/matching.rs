//! Pairs expected violations with real ones, each at most once.
//!
//! An expectation may leave out the move, the call, the round, the deal or the player, so it can fit several
//! violations, and taking the first could starve another. This finds a largest pairing.

use std::collections::VecDeque;

use hashbrown::HashMap;

use crate::eval::Seat;
use crate::table::Hit;

/// An expected violation. What it leaves out may be anything.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Expectation {
    pub rule: u32,
    pub number: Option<u32>,
    pub call: Option<u32>,
    pub round: Option<u32>,
    pub deal: Option<u32>,
    pub player: Option<Seat>,
}

impl Expectation {
    /// The one that leaves nothing out.
    pub fn of(&Hit { rule, occasion, player }: &Hit, deal: Option<usize>) -> Self {
        let counts = [occasion.move_number(), occasion.call_number(), occasion.round(), deal];
        let [number, call, round, deal] = counts.map(|count| count.map(|count| count as u32));
        Self { rule, number, call, round, deal, player }
    }
}

/// Equal patterns, with the hits that they fit.
#[derive(Default)]
struct Group {
    patterns: Vec<usize>,
    candidates: Vec<usize>,
    /// The candidates before this one are taken, and a taken hit is never free again.
    cursor: usize,
    /// Where the last search for a hit to take over ended, and the next begins.
    resume: usize,
    /// Whether a search has shown that no free hit can be reached from here.
    stuck: bool,
}

impl Group {
    fn free_hit(&mut self, owners: &[Option<usize>]) -> Option<usize> {
        self.cursor +=
            self.candidates[self.cursor..].iter().take_while(|&&hit| owners[hit].is_some()).count();
        self.candidates.get(self.cursor).copied()
    }
}

/// Returns whether each hit was expected, and the patterns that nothing met.
pub fn pair(
    patterns: &[Expectation],
    hits: impl Iterator<Item = Expectation> + Clone,
) -> (Vec<bool>, Vec<usize>) {
    let mut groups = group(patterns, hits.clone());
    let mut owners = vec![None; hits.count()];
    let mut unmet = Vec::new();
    for group in 0..groups.len() {
        for pattern in std::mem::take(&mut groups[group].patterns) {
            if !claim(group, &mut groups, &mut owners) {
                unmet.push(pattern);
            }
        }
    }
    unmet.sort_unstable();
    (owners.iter().map(Option::is_some).collect(), unmet)
}

/// The most exact patterns come first, which leaves little to rearrange.
fn group(patterns: &[Expectation], hits: impl Iterator<Item = Expectation>) -> Vec<Group> {
    let blanks = |pattern: &Expectation| {
        [
            pattern.number.is_none(),
            pattern.call.is_none(),
            pattern.round.is_none(),
            pattern.deal.is_none(),
            pattern.player.is_none(),
        ]
    };
    let mut order: Vec<usize> = (0..patterns.len()).collect();
    order.sort_by_key(|&index| blanks(&patterns[index]));
    let mut kinds: Vec<_> = order.iter().map(|&index| blanks(&patterns[index])).collect();
    kinds.dedup();

    let (mut groups, mut places) = (Vec::<Group>::new(), HashMap::new());
    for index in order {
        let place = *places.entry(patterns[index]).or_insert(groups.len());
        groups.resize_with(groups.len().max(place + 1), Group::default);
        groups[place].patterns.push(index);
    }
    for (index, hit) in hits.enumerate() {
        for kind @ &[no_number, no_call, no_round, no_deal, no_player] in &kinds {
            let blanked = Expectation {
                number: hit.number.filter(|_| !no_number),
                call: hit.call.filter(|_| !no_call),
                round: hit.round.filter(|_| !no_round),
                deal: hit.deal.filter(|_| !no_deal),
                player: hit.player.filter(|_| !no_player),
                ..hit
            };
            if let Some(&place) = places.get(&blanked).filter(|_| blanks(&blanked) == *kind) {
                groups[place].candidates.push(index);
            }
        }
    }
    groups
}

/// Gives a group one more hit, moving other groups to other hits if that is what it takes.
fn claim(start: usize, groups: &mut [Group], owners: &mut [Option<usize>]) -> bool {
    // For each group reached, the hit that it would give up and the group that wants it.
    let mut wanted: HashMap<usize, (usize, usize)> = HashMap::new();
    let mut queue = VecDeque::new();
    let mut next = Some(start).filter(|&start| !groups[start].stuck);
    while let Some(mut group) = next {
        if let Some(free) = groups[group].free_hit(owners) {
            owners[free] = Some(group);
            while let Some(&(hit, wanting)) = wanted.get(&group) {
                owners[hit] = Some(wanting);
                group = wanting;
            }
            return true;
        }
        let (resume, count) = (groups[group].resume, groups[group].candidates.len());
        for place in (resume..count).chain(0..resume) {
            let hit = groups[group].candidates[place];
            if let Some(owner) = owners[hit].filter(|&owner| owner != start && !groups[owner].stuck)
                && !wanted.contains_key(&owner)
            {
                wanted.insert(owner, (hit, group));
                if groups[owner].free_hit(owners).is_some() {
                    groups[group].resume = place;
                    queue.push_front(owner);
                    break;
                }
                queue.push_back(owner);
            }
        }
        next = queue.pop_front();
    }
    wanted.into_keys().chain([start]).for_each(|group| groups[group].stuck = true);
    false
}
