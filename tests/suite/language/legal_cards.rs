//! The legal cards are worked out for the whole deck at once. That must agree with trying each.

use std::collections::HashSet;
use std::path::Path;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use referee::{Game, Move, Rules, Table};

use crate::support::tiny_rules::TinyRules;
use crate::support::{Folder, files_in, opening_of, seeded};

const MOST_MOVES: usize = 70;

fn pick<T: Copy>(options: &[T], random: &mut ChaCha8Rng) -> T {
    options[random.next_u32() as usize % options.len()]
}

/// Every card of these games has a name of one or two capitals or digits.
fn deck(rules: &Rules) -> Vec<Move> {
    let signs = || ('A'..='Z').chain('0'..='9');
    let pairs = signs().flat_map(|first| signs().map(move |second| format!("{first}{second}")));
    let mut cards: Vec<_> =
        signs().map(String::from).chain(pairs).filter_map(|name| rules.card(&name)).collect();
    cards.sort();
    cards.dedup();
    cards.into_iter().map(Move::Play).collect()
}

/// Plays on at random, with some illegal cards, and gives the number of turns that it compared.
fn compare_turns(mut game: Game, deck: &[Move], random: &mut ChaCha8Rng, about: &str) -> usize {
    let mut turns = 0;
    let mut history = Vec::new();
    while game.next_player().is_some() && history.len() < MOST_MOVES {
        let legal = game.legal_moves();
        let mut choices = &legal[..];
        if game.phase().is_none() {
            let breaks_nothing =
                |&card: &Move| game.clone().play(card).is_ok_and(|all| all.is_empty());
            let tried: HashSet<_> = deck.iter().copied().filter(breaks_nothing).collect();
            let cards = legal.iter().filter(|next| matches!(next, Move::Play(_)));
            // A card that makes an expression fail is listed, so that whoever picks it meets the fault.
            let listed: HashSet<_> =
                cards.copied().filter(|&card| game.clone().play(card).is_ok()).collect();
            assert_eq!(listed, tried, "after {history:?} in\n{about}");
            turns += 1;
            if legal.is_empty() || random.next_u32().is_multiple_of(12) {
                choices = deck;
            }
        }
        if choices.is_empty() {
            break;
        }
        let next = pick(choices, random);
        history.push(next);
        if game.play(next).is_err() {
            break;
        }
    }
    turns
}

/// Starts from the givens and the hands that `generate` deals. Some random rules allow none.
fn compare_dealt_games(file: &Path, games: u32, random: &mut ChaCha8Rng) -> usize {
    let rules = Rules::load(file).unwrap_or_else(|error| panic!("{}", error.report()));
    if rules.table() != Table::Tricks {
        return 0;
    }
    let deck = deck(&rules);
    let folder = Folder::new();
    folder.write("logs/.keep", "");
    folder.run(&format!("generate '{}' --count {games} --length 1 --out logs", file.display()));
    let mut turns = 0;
    for log in files_in(folder.path("logs")).iter().filter(|log| log.extension().is_some()) {
        let text = std::fs::read_to_string(log).unwrap();
        let (opening, log) = opening_of(&text);
        if let Ok(game) = Game::from_log(&rules, &log) {
            let about = format!("{}\n{opening}", std::fs::read_to_string(file).unwrap());
            turns += compare_turns(game, &deck, random, &about);
        }
    }
    turns
}

#[test]
fn in_the_shipped_games() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for file in files_in("rules") {
        let turns = compare_dealt_games(&file, seeded(60).cases.div_ceil(20), &mut random);
        let is_well = Rules::load(&file).unwrap().table() == Table::Well;
        assert!(turns > 0 || is_well, "{}", file.display());
    }
}

#[test]
#[ignore = "slow"]
fn in_random_rule_sets() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let cases = seeded(30).cases;
    let mut turns = 0;
    for seed in 0..cases {
        let folder =
            Folder::with(&[("tiny.rules", &TinyRules::new(seed.into(), false).text(true))]);
        turns += compare_dealt_games(&folder.path("tiny.rules"), 3, &mut random);
    }
    assert!(turns > cases as usize, "only {turns} turns");
}

/// It has copies, a card without a colour, and facts that are none at first.
const ODD_DECK: &str = r#"game odd plays tricks
players A, B, C
colours red "R", black "K"
numbers 1..3
cards fool "F" 2
copies 2 of R1
leader A, then round.winner
winner best p in round.plays by p.number
remember seen: set of card after move add card
remember top: card? after move assign card if card.number != 2
remember mark: number? after move assign card.number - 2 if card.printed == red
remember tint: colour? after round assign round.first.colour
"#;

/// Each takes another way through the evaluator, or is near one that does.
const CONDITIONS: &[&str] = &[
    "leading",
    "player == B",
    "card in seen",
    "card in seen + [R2]",
    "card in seen - [card]",
    "card == top",
    "card.number == mark",
    "card.number - 2 != mark",
    "card.number * 32 == move * 16",
    "card.number == move - 3",
    "card.number == move + 4294967295",
    "card.colour == tint",
    "card.printed != tint",
    "card.colour != round.colour",
    "card.number > (top.number otherwise 0)",
    "round.first.number == 2",
    "round.first.player == A",
    "round.first.card == top",
    "round.first.card in seen",
    "round.last.number == card.number",
    "any p in round.plays: p.number == 3",
    "(count c in seen where c.colour == card.colour) > 1",
    "(seen + round.plays).size > 4",
    "6 / (card.number - 1) == 3",
    "6 / (move - 4) == card.number",
];

fn condition(depth: u32, random: &mut ChaCha8Rng) -> String {
    if depth == 0 {
        return format!("({})", pick(CONDITIONS, random));
    }
    let [a, b, c] = [(); 3].map(|()| condition(random.next_u32() % depth, random));
    match random.next_u32() % 5 {
        0 => format!("(not {a})"),
        1 => format!("({a} or {b})"),
        2 => format!("(if {a} then {b} else {c})"),
        3 => format!("({a} == {b})"),
        _ => format!("({a} and {b})"),
    }
}

#[test]
fn for_random_conditions_on_the_card() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let cases = seeded(200).cases;
    let mut turns = 0;
    for _ in 0..cases {
        let mut text = ODD_DECK.to_owned();
        text += pick(
            &["", "colour of card = if card.number == mark then black else card.printed\n"],
            &mut random,
        );
        for name in ["one", "two"] {
            let [first, second] = [2, 0].map(|depth| condition(depth, &mut random));
            let then = pick(&["allow", "ignore"], &mut random);
            text += &format!("rule {name} when {first} and {second} say \"\" then {then}\n");
        }
        let rules =
            Rules::parse("odd.rules", &text).unwrap_or_else(|error| panic!("{}", error.report()));
        turns += compare_turns(Game::new(&rules).unwrap(), &deck(&rules), &mut random, &text);
    }
    assert!(turns > 10 * cases as usize, "only {turns} turns");
}
