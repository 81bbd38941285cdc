//! Compares two replays of one log.

use hashbrown::HashMap;

use crate::eval::{Kind, Machine, Seat, Value};
use crate::model::{Consequence, Rule, RuleSet};
use crate::replay::{Replay, Verdict, Violation};
use crate::table::{Observer, Occasion, RoundEnd, State};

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
    pub parting: Option<Occasion>,
}

impl<'a> Difference<'a> {
    /// There is a difference only if the violations or the outcomes differ.
    pub fn between(before: &'a Verdict, after: &'a Verdict) -> Option<Self> {
        let same_outcome = before.outcome() == after.outcome();
        if same_outcome && before.tally.hits.is_empty() && after.tally.hits.is_empty() {
            return None;
        }
        let mut found =
            Self { verdicts: [before, after], unshared: Default::default(), parting: None };
        found.walk();
        let differs = !same_outcome || found.unshared.iter().any(|side| side.contains(&true));
        differs.then_some(found)
    }

    /// Replays both sides in step, so that only one move's violations are held at a time.
    fn walk(&mut self) {
        let [before, after] = self.verdicts.map(|verdict| &verdict.replay);
        let mut names = Names::default();
        let mut sides = [
            Walker::new(before, &after.rules, &mut names),
            Walker::new(after, &before.rules, &mut names),
        ];
        loop {
            let [a, b] = &mut sides;
            let alike = a.gist() == b.gist();
            let moved = [&a, &b].into_iter().find_map(|side| side.occasion());
            self.parting = self.parting.or(moved.filter(|_| !alike));
            self.unshared[0].extend(missing_from(&b.watcher.breaches, &a.watcher.breaches));
            self.unshared[1].extend(missing_from(&a.watcher.breaches, &b.watcher.breaches));
            if sides.iter().all(|side| side.ended) {
                return;
            }
            if sides.each_mut().map(Walker::advance) == [false, false] {
                sides.iter_mut().for_each(Walker::finish);
            }
        }
    }

    pub fn verdict(&self, side: Side) -> &'a Verdict {
        self.verdicts[side as usize]
    }

    /// The first so many of the violations that only one side has.
    pub fn only(&self, side: Side, most: usize) -> impl Iterator<Item = Violation> {
        let places = self.unshared[side as usize].iter().enumerate();
        let places = places.filter_map(|(place, &unshared)| unshared.then_some(place));
        self.verdict(side).violations_at(places.take(most))
    }

    pub fn count(&self, side: Side) -> usize {
        self.unshared[side as usize].iter().filter(|&&unshared| unshared).count()
    }
}

/// Numbers for names, because a variant may order its rules, players and cards differently.
#[derive(Default)]
struct Names<'a>(HashMap<&'a str, u32>);

impl<'a> Names<'a> {
    fn number(&mut self, name: &'a str) -> u32 {
        let next = self.0.len() as u32;
        *self.0.entry(name).or_insert(next)
    }
}

/// All that makes two violations at one move the same.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Breach {
    rule: u32,
    player: Option<u32>,
    consequence: Consequence,
    /// The element of a `for each`, if the rule goes through such elements on both sides.
    element: Value,
}

struct Watcher {
    rules: Vec<u32>,
    players: Vec<u32>,
    /// For each rule whose elements count: the number for each, unless they are numbers.
    elements: Vec<Option<Vec<u32>>>,
    breaches: Vec<Breach>,
    round_end: Option<RoundEnd>,
}

impl Observer for Watcher {
    fn broken(&mut self, rule: &Rule, player: Option<Seat>, machine: &mut Machine) {
        let each = rule.subject.each.first().zip(self.elements[rule.index].as_ref());
        let element = each.map_or(0, |(each, numbers)| match machine[each.variable] {
            number if each.kind == Kind::Number => number,
            element => numbers[each.kind.index_of(element)].into(),
        });
        let player = player.map(|player| self.players[player.index()]);
        let consequence = rule.consequence;
        self.breaches.push(Breach { rule: self.rules[rule.index], player, consequence, element });
    }

    fn round_over(&mut self, end: RoundEnd) {
        self.round_end = Some(end);
    }
}

/// One side, and what its latest step did.
struct Walker<'a> {
    replay: &'a Replay,
    state: State,
    watcher: Watcher,
    moved: bool,
    player: Option<Seat>,
    ended: bool,
}

const REPLAYED: &str = "the same replay has already run without a fault";

impl<'a> Walker<'a> {
    fn new(replay: &'a Replay, other: &RuleSet, names: &mut Names<'a>) -> Self {
        let rules = &*replay.rules;
        let kind = |rule: &Rule| rule.subject.each.first().map(|each| each.kind);
        let theirs: HashMap<_, _> =
            other.rules.iter().map(|rule| (&rule.name, kind(rule))).collect();
        let mut numbers =
            |all: Vec<&'a str>| all.into_iter().map(|name| names.number(name)).collect();
        let mut watcher = Watcher {
            rules: numbers(rules.rules.iter().map(|rule| rule.name.as_str()).collect()),
            players: numbers(rules.vocabulary.names(Kind::Player)),
            elements: (rules.rules.iter())
                .map(|rule| kind(rule).filter(|&own| theirs.get(&rule.name) == Some(&Some(own))))
                .map(|kind| kind.map(|kind| numbers(rules.vocabulary.names(kind.named_as()))))
                .collect(),
            breaches: Vec::new(),
            round_end: None,
        };
        let state = replay.start(&mut watcher).expect(REPLAYED);
        Self { replay, state, watcher, moved: false, player: None, ended: false }
    }

    fn advance(&mut self) -> bool {
        self.watcher.breaches.clear();
        self.watcher.round_end = None;
        self.player = self.state.turn(&self.replay.rules).map(|turn| turn.player);
        self.moved = self.replay.advance(&mut self.state, &mut self.watcher).expect(REPLAYED);
        self.moved
    }

    fn finish(&mut self) {
        self.ended = true;
        self.replay.finish(&mut self.state, &mut self.watcher).expect(REPLAYED);
    }

    fn occasion(&self) -> Option<Occasion> {
        self.moved.then(|| Occasion::current(self.state.machine()))
    }

    fn gist(&self) -> impl PartialEq + use<'_, 'a> {
        let named =
            |player: Option<Seat>| player.map(|player| self.watcher.players[player.index()]);
        let winner = self.watcher.round_end.map(|end| named(end.winner));
        (self.moved, named(self.player), winner, &self.watcher.breaches, self.state.stack().lines())
    }
}

/// A rule can be broken several times at one move, so each is counted.
fn missing_from(other: &[Breach], own: &[Breach]) -> Vec<bool> {
    if other == own || other.is_empty() {
        return vec![other.is_empty(); own.len()];
    }
    let mut theirs = HashMap::<_, u32>::new();
    other.iter().for_each(|breach| *theirs.entry(breach).or_default() += 1);
    let is_missing =
        |breach| theirs.get_mut(&breach).filter(|left| **left > 0).map(|left| *left -= 1).is_none();
    own.iter().map(is_missing).collect()
}
