//! What one step of a game did, in terms that another rule set shares.

use hashbrown::HashMap;

use crate::eval::{Kind, Probe, Seat, Value};
use crate::model::{Consequence, Rule, RuleSet};
use crate::table::{Observer, RoundEnd};

/// All that makes two violations at one move the same.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct SeenBreach {
    rule: u32,
    player: Option<u32>,
    consequence: Consequence,
    /// The element of a `for each`, if the rule goes through such elements on both sides.
    element: Value,
}

/// It knows each name by a number, because a variant may order its rules, players and cards differently.
pub struct Watcher {
    rules: Vec<u32>,
    players: Vec<u32>,
    /// For each rule whose elements count: the number for each, unless they are numbers.
    elements: Vec<Option<Vec<u32>>>,
    pub breaches: Vec<SeenBreach>,
    round_end: Option<RoundEnd>,
    /// In the whole game, in the order of the first side's players.
    pub rounds_won: Vec<Value>,
}

impl Watcher {
    /// For one rule set, or for each of two.
    pub fn for_each<'a>(sides: &[&'a RuleSet]) -> Vec<Self> {
        let mut known = HashMap::new();
        let mut numbers = |names: Vec<&'a str>| -> Vec<u32> {
            let number = |name| {
                let next = known.len() as u32;
                *known.entry(name).or_insert(next)
            };
            names.into_iter().map(number).collect()
        };
        let watcher = |(rules, other): (&&'a RuleSet, &&RuleSet)| {
            let theirs: HashMap<_, _> =
                other.rules.iter().map(|rule| (&rule.name, rule.repeats_for())).collect();
            let shared = |rule: &Rule| {
                rule.repeats_for().filter(|&own| theirs.get(&rule.name) == Some(&Some(own)))
            };
            Self {
                players: numbers(rules.vocabulary.names(Kind::Player)),
                rules: numbers(rules.rules.iter().map(|rule| rule.name.as_str()).collect()),
                elements: (rules.rules.iter())
                    .map(|rule| {
                        shared(rule).map(|kind| numbers(rules.vocabulary.names(kind.named_as())))
                    })
                    .collect(),
                breaches: Vec::new(),
                round_end: None,
                rounds_won: vec![0; rules.seat_count()],
            }
        };
        sides.iter().zip(sides.iter().rev()).map(watcher).collect()
    }

    pub fn begin_game(&mut self) {
        self.clear();
        self.rounds_won.fill(0);
    }

    pub fn clear(&mut self) {
        self.breaches.clear();
        self.round_end = None;
    }

    pub fn saw(&self, rule: usize) -> bool {
        self.breaches.iter().any(|breach| breach.rule == self.rules[rule])
    }

    pub fn player(&self, player: Option<Seat>) -> Option<u32> {
        player.map(|player| self.players[player.index()])
    }

    /// Nothing, unless a round has ended.
    pub fn winner(&self) -> Option<impl PartialEq + use<>> {
        self.round_end.map(|end| self.player(end.winner))
    }

    /// A value for each player, in an order that is the same on both sides.
    pub fn in_common_order(&self, values: Vec<Value>) -> Vec<Value> {
        if self.players.is_sorted() {
            return values;
        }
        let mut named: Vec<_> = self.players.iter().zip(values).collect();
        named.sort_unstable();
        named.into_iter().map(|(_, value)| value).collect()
    }

    pub fn has_same_breaches(&self, other: &Self) -> bool {
        self.breaches.len() == other.breaches.len()
            && (self.breaches == other.breaches || !self.missing_from(other).contains(&true))
    }

    /// For each violation, whether the other lacks it. A rule can be broken several times at one move.
    pub fn missing_from(&self, other: &Self) -> Vec<bool> {
        let (own, other) = (&self.breaches, &other.breaches);
        if other == own || other.is_empty() {
            return vec![other.is_empty(); own.len()];
        }
        let mut theirs = HashMap::<_, u32>::new();
        other.iter().for_each(|breach| *theirs.entry(breach).or_default() += 1);
        let is_missing = |breach| {
            theirs.get_mut(&breach).filter(|left| **left > 0).map(|left| *left -= 1).is_none()
        };
        own.iter().map(is_missing).collect()
    }
}

impl Observer for Watcher {
    fn broken(&mut self, rule: &Rule, player: Option<Seat>, machine: &mut Probe) {
        let each = rule.subject.each.first().zip(self.elements[rule.index].as_ref());
        let element = each.map_or(0, |(each, numbers)| match machine[each.variable] {
            number if each.kind == Kind::Number => number,
            element => numbers[each.kind.index_of(element)].into(),
        });
        let (player, consequence) = (self.player(player), rule.consequence);
        self.breaches.push(SeenBreach {
            rule: self.rules[rule.index],
            player,
            consequence,
            element,
        });
    }

    fn round_over(&mut self, end: RoundEnd) {
        self.round_end = Some(end);
        let winner = self.player(end.winner).map(|player| player as usize);
        // `diff` also takes rule sets whose players differ.
        if let Some(won) = winner.and_then(|winner| self.rounds_won.get_mut(winner)) {
            *won += 1;
        }
    }
}
