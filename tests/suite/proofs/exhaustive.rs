//! `compare` and `find`, held to trying every game of random tiny rule sets.

use proptest::prelude::*;
use serde_json::Value;

use super::all_games::{Drops, Goal, Question, shortest_games, shortest_matches};
use crate::support::tiny_rules::TinyRules;
use crate::support::{Folder, seeded};

/// Games in a well are tried with every move up to the first length, and with the usual ones up to the second.
const WELL_LENGTHS: [usize; 2] = [2, 4];
const MATCH_LENGTH: usize = 3;

fn questions(tiny: &TinyRules) -> Vec<Question> {
    let any = |goal| Question { goal, legal: false, dealt: false };
    let legal = |goal| Question { legal: true, ..any(goal) };
    let everything = Goal::Differ("violations,winners,scores");
    let mut questions = vec![
        any(Goal::Breaks("one")),
        any(Goal::Breaks("two")),
        legal(Goal::Breaks("three")),
        any(Goal::Fails),
        any(everything),
        legal(everything),
        any(Goal::Differ("violations")),
        any(Goal::Differ("winners")),
        any(Goal::Differ("scores")),
    ];
    // The library leaves out a move that fails, and knows nothing of which figures may come.
    let limits_the_figures = tiny.is_well && tiny.text(true).contains("promise");
    if !tiny.can_fail && !limits_the_figures {
        questions.extend([any(Goal::Stuck), legal(Goal::Stuck)]);
    }
    let has_calls = tiny.has_calls || tiny.has_later_calls;
    let dealt = |goal| Question { dealt: true, ..any(goal) };
    if tiny.takes_any_stack() {
        questions.push(dealt(Goal::Breaks("two")));
    }
    if tiny.has_pile && !tiny.has_stock && !has_calls && !tiny.can_fail {
        questions.extend([dealt(Goal::Breaks("two")), dealt(Goal::Stuck)]);
    }
    questions
}

/// Random play is off, so that a lucky game cannot cover for a false proof.
fn command(question: Question, longest: usize) -> String {
    let asked = match question.goal {
        Goal::Breaks(rule) => format!("find {rule} a.rules"),
        Goal::Fails => "find --error a.rules".to_owned(),
        Goal::Stuck => "find --stuck a.rules".to_owned(),
        Goal::Differ(aspects) => format!("compare a.rules b.rules --only {aspects}"),
    };
    let legal = if question.legal { "--legal" } else { "" };
    let dealt = if question.dealt { "--dealt" } else { "" };
    format!("{asked} {legal} {dealt} --moves {longest} --no-random-play --timeout 5 --format json")
}

fn check(seed: u64, is_well: bool) {
    eprintln!("seed {seed}");
    let tiny = TinyRules::new(seed, is_well);
    let variant = tiny.variant();
    // What a variant adds, the other order takes away.
    let sides = if seed.is_multiple_of(4) { [&variant, &tiny] } else { [&tiny, &variant] };
    let questions = questions(sides[0]);
    let [complete, longest] = match (is_well, tiny.has_hands) {
        (true, _) => WELL_LENGTHS,
        (false, true) => [3, 3],
        (false, false) => [4, 4],
    };
    let mut known = shortest_games(sides, &questions, complete, Drops::Every);
    if longest > complete {
        let longer = shortest_games(sides, &questions, longest, Drops::Usual);
        known = known.into_iter().zip(longer).map(|(short, long)| short.or(long)).collect();
    }

    let mut in_matches = vec![None; questions.len()];
    if tiny.is_match {
        in_matches = shortest_matches(sides, &questions, MATCH_LENGTH);
    }

    let [mut a, mut b] = sides.map(|side| side.text(true));
    if let [Some(own), Some(other)] = sides.map(TinyRules::text_with_a_range)
        && seed % 3 == 1
        && !(tiny.has_hands || tiny.is_match)
    {
        // A question starts with the usual number of players, and ends at the first game.
        let others = sides.map(TinyRules::for_the_other_count);
        let of_others = shortest_games(others.each_ref(), &questions, complete, Drops::Every);
        known = known.into_iter().zip(of_others).map(|(usual, other)| usual.or(other)).collect();
        (a, b) = (own, other);
    }
    let says_who_wins = |text: &String| text.contains("won by") || text.contains("score wins");
    let reads_totals = tiny.is_match && [&a, &b].into_iter().any(says_who_wins);
    let folder = Folder::with(&[("a.rules", &a), ("b.rules", &b)]);
    for ((question, known), in_a_match) in questions.into_iter().zip(known).zip(in_matches) {
        let command = command(question, longest);
        let run = folder.run(&command);
        assert!(!run.out.is_empty(), "seed {seed}: {command}\n{}\n{a}\n{b}", run.err);
        let answer = run.object();
        assert_eq!(answer["result"] == "undecided", answer["reason"].is_string());
        let may_misread = tiny.has_spellings && matches!(question.goal, Goal::Differ(_));
        let is_right = if may_misread && answer["shortest"] == false {
            known.is_some()
        } else if tiny.takes_any_stack() && !question.dealt || reads_totals {
            // Neither the search nor the trial has every stack, and only the search states totals.
            rules_out_no_game(&answer, known)
        } else {
            is_right(&answer, known, complete)
        };
        assert!(is_right, "seed {seed}: {command} gives {answer}, and not {known:?}\n{a}\n{b}");
        assert!(
            answer["result"] == "found" || rules_out_no_game(&answer, in_a_match),
            "seed {seed}: {command} gives {answer}, but a match has {in_a_match:?}\n{a}\n{b}"
        );
    }
}

fn rules_out_no_game(answer: &Value, known: Option<usize>) -> bool {
    known.is_none_or(|known| answer["ruled_out"].as_i64().is_some_and(|most| most < known as i64))
}

/// Past the length up to which every game was tried, the search may know a game that the trial lacks.
fn is_right(answer: &Value, known: Option<usize>, complete: usize) -> bool {
    match answer["moves"].as_u64().map(|moves| moves as usize) {
        Some(moves) if answer["shortest"] == true => {
            known == Some(moves) || moves > complete && known.is_none_or(|known| moves < known)
        }
        Some(_) => false,
        // A few rule sets have arithmetic that is too hard for the time. What it says must be true.
        None if answer["result"] == "undecided" => {
            eprintln!("undecided: {}", answer["reason"]);
            rules_out_no_game(answer, known)
        }
        None => known.is_none() && answer["result"] == "none",
    }
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..seeded(8) })]

    #[test]
    #[ignore = "slow"]
    fn tricks(seed in any::<u64>()) {
        check(seed, false);
    }

    #[test]
    #[ignore = "slow"]
    fn matches(first in any::<u32>()) {
        let mut seeds = u64::from(first)..;
        check(seeds.find(|&seed| TinyRules::new(seed, false).is_match).unwrap(), false);
    }

    #[test]
    #[ignore = "slow"]
    fn wells(seed in any::<u64>()) {
        check(seed, true);
    }
}
