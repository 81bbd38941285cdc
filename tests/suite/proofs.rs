//! `compare` and `find`, held to trying every game of random tiny rule sets through the library.

use proptest::prelude::*;
use referee::{Error, Game, Log, Rules, Verdict};

use crate::support::{Folder, seeded};
use crate::tiny_rules::TinyRules;

const QUESTIONS: [&str; 8] = [
    "find one --rules a.rules",
    "find two --rules a.rules",
    "find three --legal --rules a.rules",
    "find --error --rules a.rules",
    "find --stuck --rules a.rules",
    "compare a.rules b.rules",
    "compare a.rules b.rules --legal",
    "compare a.rules b.rules --only winners,scores",
];

#[derive(Clone, Default)]
struct Moves {
    calls: Vec<&'static str>,
    lines: Vec<String>,
    length: usize,
}

struct Trial<'a> {
    tiny: &'a TinyRules,
    /// Both sides, and both without their endings, which tell how a game has gone so far.
    whole: [Rules; 2],
    endless: [Rules; 2],
    longest: usize,
    shortest: [Option<usize>; QUESTIONS.len()],
}

impl Trial<'_> {
    fn openings(&self) -> Vec<String> {
        let TinyRules { deck, has_hands, has_pile, .. } = *self.tiny;
        let holders = 3 + usize::from(has_pile);
        let deals = (0..holders.pow(deck.len() as u32)).filter(|_| has_hands).map(|deal| {
            let held = |holder| {
                Vec::from_iter(
                    (0..)
                        .zip(deck)
                        .filter(|(place, _)| deal / holders.pow(*place) % holders == holder)
                        .map(|(_, card)| *card),
                )
                .join(" ")
            };
            let pile = if has_pile {
                format!("piles: {{\"kitty\": {:?}}},", held(3))
            } else {
                String::new()
            };
            format!("hands: {{\"A\": {:?}, \"B\": {:?}}}, {pile}", held(0), held(1))
        });
        let piles =
            deck.iter().filter(|_| has_pile).map(|card| format!("piles: {{\"kitty\": {card:?}}},"));
        let deals: std::collections::BTreeSet<_> =
            deals.chain(piles).chain([String::new()]).collect();
        deals
            .iter()
            .flat_map(|deal| [0, 1].map(|size| format!("given: {{\"size\": {size}}}, {deal}")))
            .collect()
    }

    /// Each way to go on, whether or not it makes a log.
    fn successors(&self, moves: &Moves) -> Vec<Moves> {
        let longer = || Moves { length: moves.length + 1, ..moves.clone() };
        let with_line =
            |line: String| Moves { lines: [&moves.lines[..], &[line]].concat(), ..longer() };
        if self.tiny.is_well {
            let places =
                (-3..3).flat_map(|position| (-1..5).map(move |rotation| (position, rotation)));
            return places
                .flat_map(|(position, rotation)| {
                    [1, 2].map(|figure| with_line(format!("({figure}, {position}, {rotation})")))
                })
                .collect();
        }
        let calls =
            ["pass", "bid 1"].into_iter().filter(|_| self.tiny.has_calls && moves.lines.is_empty());
        let mut all: Vec<_> = calls
            .map(|call| Moves { calls: [&moves.calls[..], &[call]].concat(), ..longer() })
            .collect();
        for card in self.tiny.deck.chunk_by(PartialEq::eq).map(|copies| copies[0]) {
            all.push(with_line(card.to_owned()));
            let mut same_round = longer();
            if let Some(round) = same_round
                .lines
                .last_mut()
                .filter(|round| round.split(' ').count() < self.tiny.players.len())
            {
                *round += &format!(" {card}");
                all.push(same_round);
            }
        }
        all
    }

    /// `open` says for each question whether it is about games that begin so.
    fn visit(&mut self, opening: &str, moves: &Moves, open: [bool; QUESTIONS.len()]) {
        let text = match self.tiny.is_well {
            true => format!("Well({opening} moves: [{}])", moves.lines.join(",")),
            false => {
                format!("Tricks({opening} calls: {:?}, rounds: {:?})", moves.calls, moves.lines)
            }
        };
        let log = Log::parse("log", &text).unwrap();
        let so_far = self.endless.each_ref().map(|rules| rules.replay(&log));
        let is_fault = |replay: &Result<Verdict, Error>| {
            replay.as_ref().is_err_and(|error| error.diagnostics()[0].code() == "evaluation")
        };
        // A move after a stop is no move of the game.
        let made = so_far.each_ref().map(|replay| {
            is_fault(replay) || replay.as_ref().is_ok_and(|verdict| verdict.unplayed() == 0)
        });
        if made == [false; 2] {
            return;
        }
        let [a, b] = self.whole.each_ref().map(|rules| rules.replay(&log));
        let broken = [&a, &b].map(|replay| {
            let all = replay.iter().flat_map(Verdict::violations);
            let mut all: Vec<_> = all
                .map(|own| {
                    (
                        own.rule,
                        own.move_number,
                        own.call_number,
                        own.player,
                        own.message,
                        own.consequence as u8,
                    )
                })
                .collect();
            all.sort();
            all
        });
        let breaks = |name| made[0] && broken[0].iter().any(|own| own.0 == name);
        let outcomes = [&a, &b].map(|replay| replay.as_ref().ok().map(Verdict::outcome));
        let differ = outcomes[0] != outcomes[1] || broken[0] != broken[1];
        let is_stuck = made[0] && self.is_stuck(&log);
        let met = [
            breaks("one"),
            breaks("two"),
            breaks("three"),
            is_fault(&a),
            is_stuck,
            differ,
            differ,
            outcomes[0] != outcomes[1],
        ];
        for question in (0..QUESTIONS.len()).filter(|&question| open[question] && met[question]) {
            self.shortest[question] =
                Some(self.shortest[question].map_or(moves.length, |old| old.min(moves.length)));
        }

        let is_promise = self.tiny.text(false).contains("promise");
        let clean = |sides: usize, is_legal: bool| {
            let counts = |rule: &str| is_legal || is_promise && rule == "one";
            so_far[..sides].iter().any(Result::is_ok)
                && so_far[..sides]
                    .iter()
                    .flatten()
                    .flat_map(Verdict::violations)
                    .all(|own| !counts(&own.rule))
        };
        let goes_on = |question: usize| {
            let words = QUESTIONS[question];
            let is_of_use = self.shortest[question].unwrap_or(self.longest + 1) > moves.length + 1;
            open[question]
                && is_of_use
                && clean(1 + usize::from(words.starts_with("compare")), words.contains("--legal"))
        };
        let open = std::array::from_fn(goes_on);
        if open.contains(&true) {
            self.successors(moves).iter().for_each(|longer| self.visit(opening, longer, open));
        }
    }

    fn is_stuck(&self, log: &Log) -> bool {
        Game::from_log(&self.endless[0], log).is_ok_and(|game| {
            let legal = game.legal_moves();
            let has_none = |figure| {
                !legal
                    .iter()
                    .any(|&made| self.endless[0].move_text(made).unwrap().starts_with(figure))
            };
            !game.is_over()
                && !game.is_played_out()
                && if self.tiny.is_well { has_none('1') || has_none('2') } else { legal.is_empty() }
        })
    }
}

fn check(seed: u64, is_well: bool) {
    let tiny = TinyRules::new(seed, is_well);
    let texts = |ending| [&tiny, &tiny.variant()].map(|rules| rules.text(ending));
    let load = |text: String| {
        Rules::parse("tiny.rules", &text).unwrap_or_else(|error| panic!("{}", error.report()))
    };
    let longest = if is_well {
        2
    } else if tiny.has_hands {
        3
    } else {
        5
    };
    let mut trial = Trial {
        tiny: &tiny,
        whole: texts(true).map(load),
        endless: texts(false).map(load),
        longest,
        shortest: Default::default(),
    };
    for opening in trial.openings() {
        trial.visit(&opening, &Moves::default(), [true; QUESTIONS.len()]);
    }

    let [a, b] = texts(true);
    let folder = Folder::with(&[("a.rules", &a), ("b.rules", &b)]);
    for (question, shortest) in QUESTIONS.into_iter().zip(trial.shortest) {
        // The library leaves out a move that fails, and knows nothing of which figures may come.
        if question.contains("--stuck") && (tiny.can_fail || is_well && a.contains("promise")) {
            continue;
        }
        let answer = folder
            .run(&format!("{question} --moves {longest} --timeout 60 --format json"))
            .object();
        let is_right = match shortest {
            Some(moves) => answer["moves"] == moves && answer["shortest"] == true,
            None => answer["result"] == "none",
        };
        assert!(is_right, "seed {seed}: {question} gives {answer}, and not {shortest:?}\n{a}\n{b}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..seeded(16) })]

    #[test]
    fn tricks(seed in any::<u64>()) {
        check(seed, false);
    }
}

// A well's circuit takes seconds to build.
proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..seeded(5) })]

    #[test]
    fn wells(seed in any::<u64>()) {
        check(seed, true);
    }
}
