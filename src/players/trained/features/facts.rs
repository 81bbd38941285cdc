//! The features of the givens, and of the remembered facts that a seat can know.

use super::numbering::{Family, Feature, FeatureAxis, FeatureScope, Numbering, bucket};
use super::situation::Situation;
use crate::eval::{Kind, NONE, Register, Seat, Type, Value, elements};
use crate::model::{Fact, Hidden, RuleSet};

/// Differences are taken between so many of the numbers that are kept per player.
const COMPARED: usize = 4;
/// A fact that is kept for more things than this gives no features.
const MOST_ENTRIES: usize = 16;

pub struct FactFeatures {
    facts: Vec<(Fact, Family<2>)>,
    /// Two numbers that are kept per player, such as a bid and the rounds won: their difference for
    /// each seat by its distance, and then for the seat's own side and for all others.
    differences: Vec<([Register; 2], Family<2>)>,
    /// For each window of the sightline, and then for the size of each pile in order.
    shown: Vec<Option<(Type, Family<2>)>>,
}

impl FactFeatures {
    pub fn new(rules: &RuleSet, numbering: &mut Numbering) -> Self {
        let (vocabulary, hidden) = (&rules.vocabulary, Hidden::of(rules));
        let mut known =
            Vec::from_iter(rules.givens.iter().map(|given| &given.fact).chain(&rules.facts));
        known.retain(|fact| {
            !hidden.has(fact.register)
                && fact.size(vocabulary) <= MOST_ENTRIES
                && fact.per.len() < 2
        });
        known.sort_by_key(|fact| fact.register);
        known.dedup_by_key(|fact| fact.register);

        let mut family = |name: &str, entries: FeatureAxis, ty| {
            Some(numbering.family(FeatureScope::Turn, name, [entries, values_of(ty, rules)?]))
        };
        let facts = known.iter().filter_map(|&fact| {
            Some((fact.clone(), family(&fact.name, entries_of(fact, rules), fact.ty)?))
        });
        let facts = facts.collect();
        let shown = rules.sightline(Seat::new(0)).shown_types(rules);
        let shown = shown.map(|(label, ty)| {
            Some((ty, family("shown", FeatureAxis::among("label", [label]), ty)?))
        });
        let shown = shown.collect();

        let is_a_count =
            |fact: &&&Fact| fact.per == [Kind::Player] && fact.ty.kind() == Some(Kind::Number);
        let counts = Vec::from_iter(known.iter().filter(is_a_count).take(COMPARED));
        let mut differences = Vec::new();
        for (place, later) in counts.iter().enumerate() {
            for earlier in &counts[..place] {
                let name = format!("{} - {}", earlier.name, later.name);
                let whose = FeatureAxis::seat(vocabulary.players.len()).or(["others", "own side"]);
                let axes = [whose, FeatureAxis::amount("value")];
                let family = numbering.family(FeatureScope::Turn, &name, axes);
                differences.push(([earlier.register, later.register], family));
            }
        }
        Self { facts, differences, shown }
    }

    pub fn of_the_turn(&self, now: &Situation, shown: &[Option<Value>], out: &mut Vec<Feature>) {
        let machine = now.seen.machine();
        for (fact, family) in &self.facts {
            let entries = fact.per.first().map_or(1, |&kind| now.rules.vocabulary.slots(kind));
            for entry in 0..entries {
                let place = match fact.per.first() {
                    Some(Kind::Player) => now.distance(entry),
                    Some(Kind::Team) => {
                        (entry + entries - now.team.unwrap_or(0) as usize) % entries
                    }
                    _ => entry,
                };
                describe(machine[fact.register.plus(entry)], fact.ty, now, |value| {
                    out.push(family.at([place, value]));
                });
            }
        }
        for (value, (ty, family)) in
            shown.iter().zip(&self.shown).filter_map(|(value, own)| value.zip(*own))
        {
            describe(value, ty, now, |value| out.push(family.at([0, value])));
        }
        for (registers, family) in &self.differences {
            let mut sides: [Value; 2] = [0; 2];
            for player in 0..now.players() {
                let [a, b] = registers.map(|first| machine[first.plus(player)]);
                if a != NONE && b != NONE {
                    let (difference, side) = (a - b, &mut sides[now.is_ally(player)]);
                    out.push(family.at([now.distance(player), bucket(difference)]));
                    *side += difference;
                }
            }
            out.extend([0, 1].map(|side| family.at([now.players() + side, bucket(sides[side])])));
        }
    }
}

/// What a fact is kept for.
fn entries_of(fact: &Fact, rules: &RuleSet) -> FeatureAxis {
    let (vocabulary, size) = (&rules.vocabulary, fact.size(&rules.vocabulary));
    match fact.per.first() {
        Some(Kind::Player) => FeatureAxis::seat(size),
        Some(Kind::Team) => FeatureAxis { name: "team", ..FeatureAxis::seat(size) },
        _ => {
            let key = |entry| fact.keys(fact.register.plus(entry), vocabulary).concat();
            FeatureAxis::among("of", (0..size).map(key))
        }
    }
}

/// The features that [`describe`] has for a type, unless it has none.
fn values_of(ty: Type, rules: &RuleSet) -> Option<FeatureAxis> {
    let vocabulary = &rules.vocabulary;
    let counts = |size, what| {
        FeatureAxis::count("", size).labels.into_iter().map(move |count| format!("{count} {what}"))
    };
    let lengths = || FeatureAxis::among("value", counts(COLOUR_LENGTHS, "of its colour held"));
    let seats = |count| FeatureAxis { name: "value", ..FeatureAxis::seat(count) };
    if ty == Type::Set(Kind::Player) {
        return Some(seats(vocabulary.players.len()));
    }
    Some(match ty.kind()? {
        Kind::Number => FeatureAxis::amount("value"),
        Kind::Card => lengths().or(counts(CARD_RANKS, "above it")),
        Kind::Colour => lengths().or(&vocabulary.colours),
        Kind::Call(_) => FeatureAxis::among("value", vocabulary.calls.texts.iter().take(256)),
        Kind::Truth => FeatureAxis::flag("value"),
        Kind::Player => seats(vocabulary.players.len().max(2)),
        Kind::Team => FeatureAxis::among("value", ["another", "own"]).or(2..vocabulary.teams.len()),
        kind @ Kind::Own(_) => {
            let members = vocabulary.names(kind);
            FeatureAxis::among("value", &members).or(members.len()..2)
        }
        Kind::Play | Kind::Figure => return None,
    })
}

const CARD_RANKS: usize = 14;
const COLOUR_LENGTHS: usize = 9;

/// Gives the features of a value, as the seat sees it. `none` and `false` have none.
#[inline]
fn describe(value: Value, ty: Type, now: &Situation, mut feature: impl FnMut(usize)) {
    let length_of =
        |colour: usize| (now.hand & now.ranking.colours[colour]).len().min(COLOUR_LENGTHS - 1);
    match ty.kind() {
        None => elements(value).for_each(|player| feature(now.distance(player))),
        _ if value == NONE => {}
        Some(Kind::Truth) if value == 0 => {}
        Some(Kind::Number) => feature(bucket(value)),
        Some(Kind::Player) => feature(now.distance(value as usize)),
        Some(Kind::Team) => feature(usize::from(now.team == Some(value))),
        Some(Kind::Colour) => {
            feature(length_of(value as usize));
            feature(COLOUR_LENGTHS + value as usize);
        }
        Some(Kind::Card) => {
            let card = now.ranking.cards[Kind::Card.index_of(value)];
            feature(length_of(card.colour));
            feature(COLOUR_LENGTHS + card.above.len());
        }
        Some(_) => feature(value as usize),
    }
}
