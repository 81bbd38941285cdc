//! Compares two replays of one log.

use hashbrown::HashMap;

use crate::replay::{Beat, Narration, Verdict, Violation};
use crate::table::Hit;

#[derive(Clone, Copy)]
pub enum Side {
    Before,
    After,
}

pub struct Difference<'a> {
    verdicts: [&'a Verdict; 2],
    /// For each side's violations, whether the other side lacks it.
    unshared: [Vec<bool>; 2],
    /// The first move that has another player, verdict or result on the two sides.
    pub parting: Option<usize>,
}

impl<'a> Difference<'a> {
    /// There is a difference only if the violations or the outcomes differ.
    pub fn between(before: &'a Verdict, after: &'a Verdict) -> Option<Self> {
        let unshared = [missing_from(after, before), missing_from(before, after)];
        let differs =
            unshared.iter().any(|side| side.contains(&true)) || before.outcome() != after.outcome();
        differs.then(|| Self {
            verdicts: [before, after],
            unshared,
            parting: parting(before, after),
        })
    }

    pub fn verdict(&self, side: Side) -> &'a Verdict {
        self.verdicts[side as usize]
    }

    /// The violations that only one side has.
    pub fn only(&self, side: Side) -> impl Iterator<Item = Violation> {
        let marked = self.verdict(side).violations().zip(&self.unshared[side as usize]);
        marked
            .filter_map(|(violation, &unshared)| unshared.then_some(violation))
            .take(self.count(side))
    }

    pub fn count(&self, side: Side) -> usize {
        self.unshared[side as usize].iter().filter(|&&unshared| unshared).count()
    }
}

/// By name, because a variant may number its rules and players differently.
fn identity<'a>(verdict: &'a Verdict, hit: &Hit) -> (&'a str, Option<u32>, Option<&'a str>) {
    (
        &verdict.rules().rules[hit.rule as usize].name,
        hit.number,
        player(verdict, hit.player.map(usize::from)),
    )
}

fn player(verdict: &Verdict, player: Option<usize>) -> Option<&str> {
    player.map(|player| verdict.rules().vocabulary.players[player].as_str())
}

/// A rule with `for each` can be broken several times at one move, so each is counted.
fn missing_from(other: &Verdict, verdict: &Verdict) -> Vec<bool> {
    let mut theirs = HashMap::<_, usize>::new();
    other.tally.hits.iter().for_each(|hit| *theirs.entry(identity(other, hit)).or_default() += 1);
    let is_missing = |hit| {
        theirs
            .get_mut(&identity(verdict, hit))
            .filter(|left| **left > 0)
            .map(|left| *left -= 1)
            .is_none()
    };
    verdict.tally.hits.iter().map(is_missing).collect()
}

fn parting(before: &Verdict, after: &Verdict) -> Option<usize> {
    let (mut ours, mut theirs) = (Narration::brief(before), Narration::brief(after));
    loop {
        let (a, b) = (ours.next()?, theirs.next()?);
        let number = a.made.or(b.made).map(|(number, _)| number);
        if number.is_some()
            && (gist(before, &a) != gist(after, &b) || ours.lines() != theirs.lines())
        {
            return number;
        }
    }
}

fn gist<'a>(verdict: &'a Verdict, beat: &'a Beat) -> impl PartialEq + 'a {
    let broken: Vec<_> = beat
        .violations
        .iter()
        .map(|violation| (&violation.rule, &violation.player, violation.consequence))
        .collect();
    (
        beat.made.is_some(),
        player(verdict, beat.player),
        beat.winner.map(|winner| player(verdict, winner)),
        broken,
    )
}
