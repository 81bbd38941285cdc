//! A bot's own types, as `#[derive(Serialize)]` and ron write them.

use std::collections::BTreeMap;

use referee::{Log, Rules};
use ron::extensions::Extensions;
use ron::ser::PrettyConfig;
use serde::Serialize;

use crate::support::Folder;

/// Replays a value in every form that ron writes, and gives the text at each violation.
#[track_caller]
fn violations(value: &impl Serialize, passes: bool) -> Vec<String> {
    let mut texts = vec![ron::to_string(value).unwrap()];
    for extensions in [
        Extensions::empty(),
        Extensions::IMPLICIT_SOME,
        Extensions::UNWRAP_NEWTYPES,
        Extensions::all(),
    ] {
        for names in [false, true] {
            let config = PrettyConfig::new().struct_names(names).extensions(extensions);
            texts.push(ron::ser::to_string_pretty(value, config.clone()).unwrap());
            texts.push(
                ron::ser::to_string_pretty(value, config.separate_tuple_members(true)).unwrap(),
            );
        }
    }
    let replay = |text: &String| {
        let verdict = Log::parse("log", text).and_then(|log| Rules::for_log(&log)?.replay(&log));
        let verdict = verdict.unwrap_or_else(|error| panic!("{text}\n{}", error.report()));
        assert_eq!(verdict.passed(), passes, "{text}");
        let at = verdict.violations().next().unwrap().at;
        text.lines().nth(at.line - 1).unwrap()[at.column - 1..].to_owned()
    };
    texts.iter().map(replay).collect()
}

#[derive(Serialize, PartialEq, Eq, PartialOrd, Ord)]
enum Seat {
    North,
    East,
    South,
    West,
}

#[derive(Serialize)]
struct New<T>(T);

#[test]
fn enums_and_newtypes_for_cards_players_and_lists() {
    #[derive(Serialize, Clone, Copy)]
    enum Card {
        S2,
        S3,
        S4,
        S5,
        H2,
    }
    #[derive(Serialize)]
    enum Suit {
        Hearts,
    }
    #[derive(Serialize)]
    struct Given {
        trump: Option<New<Suit>>,
        first_leader: Seat,
    }
    #[derive(Serialize)]
    struct Broken {
        rule: New<&'static str>,
        round: New<u8>,
        player: Option<Seat>,
    }
    #[derive(Serialize)]
    struct Expect {
        violations: New<Vec<Broken>>,
        winners: Option<New<Vec<Seat>>>,
        scores: BTreeMap<Seat, New<i128>>,
    }
    #[derive(Serialize)]
    struct Deal<H, R> {
        rules: New<&'static str>,
        given: New<Given>,
        hands: New<BTreeMap<Seat, H>>,
        rounds: R,
        expect: Expect,
        meta: (Seat, u128),
    }
    fn deal<H, R>(hands: [H; 4], rounds: R) -> Deal<H, R> {
        let revoke = Broken { rule: New("revoke"), round: New(1), player: Some(Seat::East) };
        Deal {
            rules: New("whist"),
            given: New(Given { trump: Some(New(Suit::Hearts)), first_leader: Seat::North }),
            hands: New([Seat::North, Seat::East, Seat::South, Seat::West]
                .into_iter()
                .zip(hands)
                .collect()),
            rounds,
            expect: Expect {
                violations: New(vec![revoke]),
                winners: Some(New(vec![Seat::East])),
                scores: [(Seat::East, New(1))].into(),
            },
            meta: (Seat::West, u128::MAX),
        }
    }
    use Card::*;
    let hands = || [vec![S2], vec![S3, H2], vec![S4], vec![S5]].map(New);
    let strings = ["S2", "S3 H2", "S4", "S5"].map(New);
    let places = [
        violations(&deal(hands(), vec![New(vec![S2, H2, S4, S5])]), true),
        violations(&deal(hands(), New(vec![[S2, H2, S4, S5]])), true),
        violations(&deal(hands(), [[S2, H2, S4, S5]]), true),
        violations(&deal(strings, New(vec![New("S2 H2 S4 S5")])), true),
    ];
    assert!(places.iter().flatten().all(|text| text.starts_with("H2")), "{places:?}");
}

#[test]
fn enums_newtypes_and_empty_structs_in_a_well() {
    #[derive(Serialize)]
    enum Figure {
        I,
    }
    #[derive(Serialize)]
    struct Placement {
        figure: Figure,
        position: New<usize>,
        rotation: New<New<u8>>,
    }
    #[derive(Serialize)]
    enum Action {
        Drop(Placement),
        Put(Figure, i8, u64),
    }
    #[derive(Serialize)]
    struct Nothing {}
    #[derive(Serialize)]
    struct Expect;
    #[derive(Serialize)]
    struct Game {
        rules: &'static str,
        given: Nothing,
        moves: New<Vec<Action>>,
        expect: Expect,
    }
    let outside = Placement { figure: Figure::I, position: New(7), rotation: New(New(0)) };
    let moves = New(vec![Action::Put(Figure::I, 0, 1), Action::Drop(outside)]);
    let places =
        violations(&Game { rules: "tetrominoes", given: Nothing {}, moves, expect: Expect }, false);
    assert!(places.iter().all(|text| text.starts_with("Drop(")), "{places:?}");
}

#[test]
fn ordinary_files_pass() {
    let folder = Folder::faults();
    let files =
        "enums.ron newtypes.ron empty-expect.ron meta-u128.ron latin-1.ron no-break-space.ron";
    folder.run(&format!("check {files}")).exits(0).says("6 passed");
}

#[test]
fn what_is_wrong_in_an_ordinary_file_is_named() {
    let folder = Folder::faults();
    folder
        .run("check heading.ron")
        .exits(2)
        .says("heading.ron:1:1")
        .says("found `#`")
        .says("starts with `//`");
    folder.run("check spellings.ron").exits(2).says("use `none`, `spades`").says("mean `North`");
    folder
        .feed("check -", "Well(moves: [\u{200b}(1, 0, 0)])")
        .exits(2)
        .says("U+200B")
        .says(":1:14");
    folder.feed("check -", "Well(moves: [], given: Width)").exits(2).says("Width");
}

#[test]
fn a_raw_identifier_is_a_name() {
    let log = "Well(rules: r#mini-tetris, moves: [])";
    Folder::with(&[("a.ron", log)]).run("check").exits(0);
}
