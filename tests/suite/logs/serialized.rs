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
    for (action, name) in [(Action::Drop(outside), "Drop("), (Action::Put(Figure::I, 7, 0), "Put(")]
    {
        let moves = New(vec![action]);
        let game = Game { rules: "tetrominoes", given: Nothing {}, moves, expect: Expect };
        let places = violations(&game, false);
        assert!(places.iter().all(|text| text.starts_with(name)), "{places:?}");
    }
}

#[test]
fn wrappers_that_differ_mean_something() {
    let folder = Folder::faults();
    insta::assert_snapshot!(folder.run("check logs/undo.ron logs/err.ron").exits(2).out);
    let whist = r#"rules: "whist", given: (trump: None, first_leader: North), rounds: []"#;
    let bridge = r#"rules: "bridge", given: (dealer: North, vulnerable: NS)"#;
    for log in [
        "(rounds: [[Y5, $(Z3), Y6, C2, Y1]])".to_owned(),
        r#"(rounds: ["Y1 Y2 Y3 Y4 Y5", [$(Z3), Z4, Z5, Z6, Z7]])"#.to_owned(),
        r#"(rounds: ["Y1 Y2 Y3 Y4 Y5", $("P1 P2 P3 P4 P5")])"#.to_owned(),
        "(moves: [(1, 0, 0), $(1, 0, 0)])".to_owned(),
        "(moves: [(1, 0, 0), (1, $(0), 0)])".to_owned(),
        "(moves: [(1, 0, 0), (figure: $(1), position: 0, rotation: 0)])".to_owned(),
        format!("({bridge}, calls: [Bid(1, NT), $(Pass)])"),
        format!("({bridge}, calls: [Pass, $(Bid(1, NT))])"),
        format!("({whist}, hands: {{North: [SA], East: [$(S2)], South: [S3], West: [S4]}})"),
        format!("({whist}, hands: {{North: [SA], East: $([S2]), South: [S3], West: [S4]}})"),
        format!("({whist}, expect: (scores: {{North: 0, East: $(0)}}))"),
    ] {
        folder
            .feed("check -", log.replace('$', "Undo"))
            .exits(2)
            .says("has `Undo(…)` and an earlier");
        folder.feed("check -", log.replace('$', "Some")).exits(0);
    }
    folder.feed("check -", format!("({bridge}, calls: [Do(Bid(1, NT)), Do(Pass)])")).exits(0);
}

#[test]
fn a_tuple_of_one_is_told_from_a_newtype() {
    for (list, lines) in [
        ("((1, 0, 0))", 1),
        ("([1, 0, 0])", 1),
        ("([(1, 0, 0)])", 1),
        ("(((1, 0, 0), (1, 0, 0)))", 2),
        ("Some(((figure: 1, position: 0, rotation: 0), (1, 0, 0)))", 2),
        ("([])", 0),
    ] {
        let log = format!("(moves: {list}, expect: (lines: {lines}))");
        Folder::new().feed("check -", log).exits(0);
    }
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
