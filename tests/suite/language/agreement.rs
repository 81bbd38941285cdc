//! The shipped rule files agree with the plain models on random games.

use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::sample::select;
use referee::{Log, Rules};

use crate::support::model::{self, Account, Card, Well};
use crate::support::seeded;

fn replay(rules: &Rules, text: &str) -> Account {
    let verdict = rules.replay(&Log::parse("log", text).unwrap()).unwrap();
    let outcome = verdict.outcome();
    Account {
        violations: verdict
            .violations()
            .map(|violation| (violation.rule, violation.move_number))
            .collect(),
        winners: outcome.winners.into_iter().flatten().flatten().collect(),
        scores: outcome.scores.into_iter().flatten().map(|(_, score)| score).collect(),
        lines: outcome.lines.unwrap_or(0),
    }
}

fn deck(colours: &str, numbers: &str) -> Vec<Card> {
    colours.chars().flat_map(|colour| numbers.chars().map(move |number| (colour, number))).collect()
}

fn written(cards: &[Card], per_list: usize) -> Vec<Vec<String>> {
    cards
        .chunks(per_list)
        .map(|list| list.iter().map(|(colour, number)| format!("{colour}{number}")).collect())
        .collect()
}

/// Leads are mostly fresh cards, or nearly every game would stop in its second round.
fn paradoks_games() -> impl Strategy<Value = Vec<Card>> {
    let cards = deck("CPYZ", "123456789");
    (prop::collection::vec(select(cards.clone()), 0..58), Just(cards).prop_shuffle()).prop_map(
        |(mut game, fresh)| {
            for lead in (0..game.len()).step_by(5) {
                let sound = |&card: &Card| {
                    let so_far = [&game[..lead], &[card]].concat();
                    model::paradoks(&so_far, Some('C'), false)
                        .violations
                        .iter()
                        .all(|(rule, _)| rule != "leader-paradox")
                };
                if game[lead].1 != '1' {
                    game[lead] = fresh.iter().copied().find(sound).unwrap_or(game[lead]);
                }
            }
            game
        },
    )
}

/// Mostly moves that the model survives, so that games get long.
fn well_moves(
    well: &Well,
    pictures: &[&str],
    offers: &[(usize, i64, i64, bool)],
) -> Vec<(usize, i64, i64)> {
    let (mut well, mut moves) = (well.clone(), Vec::new());
    for &(figure, position, rotation, forced) in offers {
        let (figure, mut after) = (figure % pictures.len(), well.clone());
        if after.drop(pictures[figure], position, rotation).1.is_none() || forced {
            moves.push((figure, position, rotation));
            well = after;
        }
    }
    moves
}

static PARADOKS: LazyLock<[Rules; 3]> = LazyLock::new(|| {
    ["paradoks", "paradoks-no-trump", "paradoks-forgiving"]
        .map(|name| Rules::built_in(name).unwrap())
});
static DEALS: LazyLock<[Rules; 2]> =
    LazyLock::new(|| ["whist", "hearts"].map(|name| Rules::built_in(name).unwrap()));

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn paradoks_and_its_variants(cards in paradoks_games()) {
        let text = format!("Tricks(rounds: {:?})", written(&cards, 5));
        for (rules, (trump, forgiving)) in PARADOKS.iter().zip([(Some('C'), false), (None, false), (Some('C'), true)]) {
            prop_assert_eq!(replay(rules, &text), model::paradoks(&cards, trump, forgiving));
        }
    }

    #[test]
    fn whist_and_hearts(
        shuffled in Just(deck("SHDC", "23456789TJQKA")).prop_shuffle(),
        picks in prop::collection::vec(0..100_000_usize, 0..=52),
        hearts: bool,
    ) {
        let hands: Vec<_> = shuffled.chunks(13).map(<[Card]>::to_vec).collect();
        let (cards, account) = model::deal(hands, &picks, (!hearts).then_some('D'), hearts);
        let hands: std::collections::BTreeMap<_, _> = model::SEATS.into_iter().zip(written(&shuffled, 13)).collect();
        let given = if hearts { "" } else { r#""trump": "diamonds", "first_leader": "North""# };
        let text = format!("Tricks(given: {{{given}}}, hands: {hands:?}, rounds: {:?})", written(&cards, 4));
        prop_assert_eq!(replay(&DEALS[usize::from(hearts)], &text), account);
    }

    #[test]
    fn wells(
        name in select(vec!["mini-tetris", "mini-tetris-clear-first", "tetrominoes"]),
        width in 2..7_i64,
        limit in 2..12_i64,
        offers in prop::collection::vec((0..21_usize, -1..6_i64, -1..5_i64, prop::bool::weighted(0.01)), 0..200),
    ) {
        let rules = Rules::built_in(name).unwrap().with_setting("width", &width.to_string()).unwrap();
        let rules = rules.with_setting("line_limit", &limit.to_string()).unwrap();
        let (pictures, names) = if name == "tetrominoes" { (&model::TETROMINOES[..], "IOTSZJL") } else { (&model::MINI[..], "123") };
        let well = Well::new(width, limit, name.ends_with("first"));
        let moves = well_moves(&well, pictures, &offers);
        let named: Vec<_> = moves.iter().map(|&(figure, position, rotation)| (&names[figure..=figure], position, rotation)).collect();
        prop_assert_eq!(replay(&rules, &format!("Well(moves: {named:?})")), well.replay(pictures, &moves));
    }
}
