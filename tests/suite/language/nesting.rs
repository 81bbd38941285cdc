//! Every construct inside every other. A cost that doubled with each level would never finish here.

use proptest::prelude::*;
use proptest::sample::select;
use referee::{Log, Rules};

use crate::support::{LEGAL, seeded};

/// Each makes a number of the number `@`, which it names once, and takes at most three levels.
const LAYERS: [&str; 29] = [
    "abs(@)",
    "min(@, move)",
    "max(card.number, @)",
    "(-@)",
    "(@ + 1)",
    "(2 * move - @)",
    "(@ / 2)",
    "(@ % 7)",
    "(if move > 0 then @ else 0)",
    "(if move < 0 then 0 else @)",
    "(if @ > 0 and not leading then 1 else 0)",
    "(if leading or @ in 1..3 then 1 else 0)",
    "(card_of(red, @).number otherwise 0)",
    "(wide - @ % 64).size",
    "(seen + [@ % 64]).size",
    "(if any p in [Igor]: true and @ > 0 then 1 else 0)",
    "(if all p in [Sonja] where p == player: @ != 1 then 1 else 0)",
    "(count p in [Lea] where move > 0 and @ > 0)",
    "(sum p in [Igor]: 1 * @)",
    "(highest p in [Igor]: @ otherwise 0)",
    "(lowest n in 1..1: @ otherwise 0)",
    "(best n in 2..2 by n + @ otherwise 0)",
    "(first n in 3..3 where n != @ otherwise 0)",
    "(turns[first p in [Igor] where @ >= 0] otherwise 0)",
    "same(@)",
    "(last n in 3..3 where n != @ otherwise 0)",
    "(set of n in 1..1 where n != @).size",
    "common(seen, [@ % 64]).size",
    "min(3, @, move)",
];

fn rule_file(layers: &[&str], core: &str) -> String {
    let nested = layers.iter().fold(core.to_owned(), |inner, layer| layer.replace('@', &inner));
    let wide: Vec<_> = (0..60).map(|number| number.to_string()).collect();
    format!(
        "game nest extends paradoks
        setting wide = [{}]
        let same(n: number) = n
        remember seen: set of number after move add card.number
        remember turns: number per player after move add 1
        rule deep when {nested} != -99 say \"{{{nested}}}\" then allow",
        wide.join(", ")
    )
}

/// Some layers, and one of them many times over.
fn nests() -> impl Strategy<Value = Vec<&'static str>> {
    let any_layer = || select(LAYERS.to_vec());
    prop_oneof![
        prop::collection::vec(any_layer(), 20),
        any_layer().prop_map(|layer| vec![layer; 20]),
    ]
}

proptest! {
    #![proptest_config(seeded(200))]

    /// In a debug build, tracing also asserts that an evaluation keeps to its counted steps.
    #[test]
    fn a_deep_rule_loads_applies_and_is_traced(layers in nests()) {
        let rules = Rules::parse("nest", &rule_file(&layers, "played.size")).map_err(|error| error.report()).unwrap();
        let verdict = rules.replay(&Log::parse("log", LEGAL).unwrap()).unwrap();
        prop_assert_eq!(verdict.violations().filter(|violation| violation.message != "?").count(), 5);
    }

    #[test]
    fn a_mistake_at_the_bottom_is_found(layers in nests(), core in select(vec!["(move = 1)", "(move +)", "move $"])) {
        let error = Rules::parse("nest", &rule_file(&layers, core)).unwrap_err();
        let first = &error.diagnostics()[0];
        prop_assert_eq!((first.code(), first.location().unwrap().line), ("syntax", 6));
    }
}
