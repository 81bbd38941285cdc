//! Logs and rule files as people and their tools save them.

use insta::assert_snapshot;
use proptest::prelude::*;
use proptest::sample::select;
use referee::{Log, Rules};
use ron::extensions::Extensions;
use ron::ser::PrettyConfig;
use serde::Serialize;

use crate::support::{BARRED, Folder, LEGAL, project, seeded, shipped};

/// The text at the only violation's place, and at its cause's.
#[track_caller]
fn labelled(game: &str, text: &str) -> [String; 2] {
    let log = Log::parse("log", text).unwrap_or_else(|error| panic!("{}", error.report()));
    let verdict = Rules::built_in(game).unwrap().replay(&log).unwrap();
    let [violation] = verdict.violations().collect::<Vec<_>>().try_into().unwrap();
    [&violation.at, &violation.causes[0].at]
        .map(|at| text.lines().nth(at.line - 1).unwrap().chars().skip(at.column - 1).collect())
}

fn saved_forms(text: &str) -> Vec<Vec<u8>> {
    let marked = format!("\u{feff}{text}");
    vec![
        marked.clone().into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        text.replace('\n', "\r\n").into(),
        text.replace('\n', "\r").into(),
        text.trim_end().into(),
    ]
}

#[test]
fn encodings_and_line_endings_change_nothing() {
    let (log, rules) =
        (BARRED.replace("\"Z7\",", "/* é 日本 */ \"Z7\","), shipped("rules/paradoks.rules"));
    let folder = Folder::with(&[("GAME.RON", &log), ("rules/paradoks.rules", &rules)]);
    let clean = folder.run("check").exits(1).says("GAME.RON:4:39").out;
    for (log, rules) in saved_forms(&log).into_iter().zip(saved_forms(&rules)) {
        folder.write("GAME.RON", log);
        folder.write("rules/paradoks.rules", rules);
        assert_eq!(folder.run("check").out, clean);
        folder.run("test rules").exits(0);
    }
    folder.write("rules/paradoks.rules", rules.replace("    ", "\t"));
    folder.run("test rules").exits(0);
    for input in saved_forms("1\nY1 Y1 Y2 Y3 Y4\n") {
        assert_eq!(folder.feed("judge", input).out, "1\n1 VIKTOR\n");
    }
}

#[test]
fn labels_stand_under_their_text_after_tabs_and_wide_characters() {
    let log = "Tricks(rounds: [\n\t/* 日本 é */ [\"Y1\",\t\"Y1\", \"Y2\", \"Y3\", \"Y4\"],\n])";
    assert_snapshot!(Folder::new().feed("check -", log).exits(1).out);
}

#[test]
fn other_encodings_are_named() {
    let folder = Folder::new();
    folder.feed("check -", b"// caf\xe9\nWell(moves: [])").exits(0);
    folder
        .feed("check -", b"Well(moves: [(\"\xe9\", 0, 0)])")
        .exits(2)
        .says("not UTF-8")
        .says("<stdin>:1:14");
    folder.feed("check -", b"W\0e\0l\0l\0").exits(2).says("no byte-order mark");
    folder.feed("check -", b"\xff\xfe\0\0W\0\0\0").exits(2).says("UTF-32");
}

#[test]
fn rounds_and_moves_may_be_written_in_several_ways() {
    for round in [
        r#""Y1 Y2 Y3 y1 Y4""#,
        r#"("Y1", "Y2", "Y3", " y1 ", "Y4")"#,
        r##"r#"Y1, Y2, Y3, y1, Y4"#"##,
    ] {
        let [at, cause] = labelled("paradoks", &format!("(rounds: [{round}])"))
            .map(|text| text.trim_start_matches(['"', ' ']).to_owned());
        assert!(at.starts_with("y1") && cause.starts_with("Y1"), "{round}");
    }
    for last in [
        "(1, 0, 1)",
        "[1, 0, 1]",
        "\"1 0 1\"",
        "(rotation: 1, figure: \"1\", position: 0x0)",
        "Move(figure: 1, position: 0, rotation: 1)",
    ] {
        let name = if last.starts_with("Move") { "Move" } else { "" };
        assert!(
            labelled("mini-tetris", &format!("Well(moves: [{name}(2, 0, 1), {last}])"))[0]
                .starts_with(last)
        );
    }
}

#[test]
fn all_that_ron_writes_is_read() {
    #[derive(Serialize)]
    struct Card(&'static str);
    #[derive(Serialize)]
    struct Wanted {
        rule: &'static str,
        r#move: Option<u32>,
        player: Option<&'static str>,
    }
    #[derive(Serialize)]
    struct Hopes {
        violations: Vec<Wanted>,
        lines: Option<u32>,
    }
    #[derive(Serialize)]
    struct Replay {
        rules: Option<&'static str>,
        hands: Option<()>,
        rounds: Vec<[Card; 5]>,
        expect: Option<Hopes>,
        meta: (char, f32, Option<Option<()>>),
    }
    #[derive(Serialize)]
    enum Any {
        Tricks(Replay),
    }
    let replay = || Replay {
        rules: Some("paradoks"),
        hands: None,
        rounds: vec![["Y1", "Y2", "y1", "Y3", "Y4"].map(Card)],
        expect: Some(Hopes {
            violations: vec![Wanted { rule: "repeated-card", r#move: Some(3), player: None }],
            lines: None,
        }),
        meta: ('\'', 0.5, Some(None)),
    };
    let mut texts = vec![ron::to_string(&replay()).unwrap()];
    for extensions in [
        Extensions::empty(),
        Extensions::IMPLICIT_SOME,
        Extensions::UNWRAP_VARIANT_NEWTYPES,
        Extensions::all(),
    ] {
        for names in [false, true] {
            let config = || {
                PrettyConfig::new()
                    .struct_names(names)
                    .extensions(extensions)
                    .enumerate_arrays(true)
            };
            texts.push(ron::ser::to_string_pretty(&replay(), config()).unwrap());
            texts.push(ron::ser::to_string_pretty(&Any::Tricks(replay()), config()).unwrap());
        }
    }
    for text in texts {
        let at = &labelled("paradoks", &text)[0];
        assert!(at.trim_start_matches(|c| !"yY".contains(c)).starts_with("y1"), "{text}");
        assert!(
            Rules::built_in("paradoks")
                .unwrap()
                .replay(&Log::parse("log", &text).unwrap())
                .unwrap()
                .passed()
        );
    }
}

#[test]
fn a_position_beyond_every_range_is_a_violation() {
    for position in
        ["-1", "9223372036854775807", "-9223372036854775808", "123456789012345678901234567890"]
    {
        Folder::new()
            .feed("check -", format!("Well(moves: [(1, {position}, 0)])"))
            .exits(1)
            .says("outside-well");
    }
}

#[test]
fn what_is_no_game_is_an_error_with_a_place_and_a_way_out() {
    let whist = |fields: &str| format!(r#"Tricks(rules: "whist", {fields} rounds: [])"#);
    let given = r#"given: {"trump": "none", "first_leader": "East"},"#;
    let logs = [
        ("empty", "// nothing\n".to_owned()),
        ("unrelated", "Config(width: 800)".to_owned()),
        ("truncated", BARRED[..58].to_owned()),
        ("comma", LEGAL.replace("\"P9\",", "\"P9\"")),
        ("field", LEGAL.replace("rounds", "ruonds")),
        ("twice", LEGAL.replace("])", "], rounds: [])")),
        ("outer", LEGAL.replace("Tricks", "Well")),
        ("card", LEGAL.replace("Y8", "Y88")),
        ("bare", LEGAL.replace("\"Y8\"", "Yellow")),
        ("long", LEGAL.replace("\"Z3\"", "\"Z3\", \"Z4\"")),
        ("short", BARRED.replace(", \"Y1\"", "")),
        ("rule", LEGAL.replace("])", "], expect: (violations: [(rule: \"bared-colour\")]))")),
        ("player", LEGAL.replace("])", "], expect: (winners: [\"Ygor\"]))")),
        ("setting", LEGAL.replace("rounds", "given: {\"trump\": \"blue\"}, rounds")),
        ("hands", LEGAL.replace("rounds", "hands: {\"Igor\": []}, rounds")),
        ("table", LEGAL.replace("rounds", "rules: \"mini-tetris\", rounds")),
        ("ungiven", whist("given: {\"trumps\": \"none\", \"first_leader\": \"East\"},")),
        (
            "dealt",
            whist(&format!(
                r#"{given} hands: {{"North": "SA", "East": "sa", "South": [], "West": []}},"#
            )),
        ),
        ("handless", whist(&format!(r#"{given} hands: {{"North": "SA"}},"#))),
        ("parts", "Well(moves: [(1, 0)])".to_owned()),
        ("missing", "Well(moves: [(figure: 1, rotation: 0)])".to_owned()),
        ("fraction", "Well(moves: [(1, 0.5, 0)])".to_owned()),
        ("infinite", "Well(moves: [(1, inf, 0)])".to_owned()),
        ("word", "Well(moves: [], expect: Fails)".to_owned()),
        ("figure", "Well(moves: [(4, 0, 0)])".to_owned()),
    ];
    let folder = Folder::new();
    logs.iter().for_each(|(name, text)| folder.write(format!("{name}.ron"), text));
    assert_snapshot!(folder.run("check --format short").exits(2).says("25 logs: 25 errors").out);
}

fn faults() -> Folder {
    Folder::copy_of(&project("tests/faults/logs"))
}

#[test]
fn logs_after_one_that_is_cut_off_are_checked() {
    for file in ["cut-after-header.ron", "cut-in-string.ron"] {
        let run = faults().run(&format!("check {file}")).exits(2);
        run.says("ends too early").says("3 logs: 2 failed, 1 error");
    }
    let commented = format!("{LEGAL}\n{LEGAL}\n/* cut\n{BARRED}");
    Folder::new().feed("check -", commented).exits(2).says("never closed").says("barred-colour");
}

#[test]
fn an_unknown_colour_gets_the_colours_and_their_codes() {
    let run = faults().run("check english-colours.ron").exits(2);
    let run = run.says("`C` for red, `P` for blue, `Y` for yellow or `Z` for green");
    assert!(!run.out.contains("did you mean"));
}

#[test]
fn a_card_may_have_its_number_first_a_ten_or_a_sign() {
    faults().run("check number-first.ron").exits(0);
    let whist = r#"Tricks(rules: "whist", given: {"trump": "none", "first_leader": "North"},
        rounds: ["S10 ♠A 2♠️ 10h"], expect: (winners: ["East"]))"#;
    Folder::new().feed("check -", whist).exits(0);
    Folder::new().feed("judge", "1\n1Y Y2 Y3 Y4 Y5\n").exits(2).says("did you mean `Y1`?");
}

#[test]
fn a_deck_that_could_be_misread_takes_only_its_own_spelling() {
    let rules = "game x extends paradoks\noverride colours red \"1\", green \"2\"";
    let folder = Folder::with(&[("x.rules", rules)]);
    folder.feed("check - --rules x.rules", r#"(rounds: ["12 21 13 14 15"])"#).exits(0);
    folder
        .feed("check - --rules x.rules", r#"(rounds: ["12 31 13 14 15"])"#)
        .exits(2)
        .says("`31` is not");
}

#[test]
fn rules_that_lie_beside_a_log_are_named() {
    faults().run("check beside").exits(2).says("did you mean `six.rules`?");
    faults().shell("cd beside && referee check --rules six").exits(2).says("`six.rules`");
}

#[test]
fn a_card_that_is_set_aside_is_in_no_hand_and_no_pile() {
    let folder = faults();
    assert_snapshot!(folder.run("check upcard-in-hand.ron").exits(2).out);
    let rules =
        "game x extends whist\ngiven up: card\npile kitty\ndeal 1 each, 1 to kitty, 1 to up\n";
    let log = r#"(given: {"up": "HA", "trump": "none", "first_leader": "North"}, piles: {"kitty": "HA"},
        hands: {"North": "S2", "East": "S3", "South": "S4", "West": "S5"}, rounds: [])"#;
    for (more, code, words) in [
        ("", 2, "HA is set aside as `up`, and is dealt too"),
        ("rule other at start when true say \"\" then allow", 2, "is dealt too"),
        ("rule own at start when up in kitty say \"misdealt\" then allow", 1, "misdealt"),
        ("copies 2", 0, "1 passed"),
    ] {
        let deck = "override numbers 2..5, ace \"A\"\n";
        folder.write("x.rules", format!("{rules}{deck}{more}"));
        folder.feed("check - --rules x.rules", log).exits(code).says(words);
    }
}

#[test]
fn a_log_with_a_slip_is_one_error() {
    let log = "Tricks\n    rules: \"whist\",\n    hands: {},\n    rounds: [],\n)";
    Folder::new().feed("check -", log).exits(2).says("1 log: 1 error");
    let run = Folder::new().feed("check -", "Tricks(rules: oh-hell, rounds: [])");
    run.exits(2).says("expected a name in quotes, but found `oh-hell`");
}

#[test]
fn a_field_takes_a_colon() {
    faults().run("check equals.ron").exits(2).says("equals.ron:1:13").says("a field takes `:`");
    for log in ["Tricks(rounds [])", r#"Tricks(rounds: [], given: {"a" => 1})"#] {
        Folder::new().feed("check -", log).exits(2).says("a field takes `:`");
    }
}

fn trivia() -> impl Strategy<Value = &'static str> {
    select(vec![
        "",
        " ",
        "\n",
        "\t",
        "\r\n",
        "/* ] \" */",
        "/* /* , */ ) */",
        "// ], \"é\n",
        "/*日本*/",
        "\u{2028}",
    ])
}

fn meta() -> impl Strategy<Value = String> {
    let leaves = [
        r#""]\"[""#,
        r##"r#"")]"#"##,
        "'\"'",
        "']'",
        r"'\''",
        r#"b"\\""#,
        "-1.5e+3",
        "()",
        "None",
        "r#rounds",
        "b'('",
        r#"r"\""#,
    ];
    select(leaves.to_vec()).prop_map(str::to_owned).prop_recursive(3, 12, 3, |inner| {
        let shapes = select(vec!["[$, $]", "(rounds: $)", "{$: $}", "Some($)", "Moves($, $,)"]);
        (shapes, inner).prop_map(|(shape, inner)| shape.replace('$', &inner))
    })
}

proptest! {
    #![proptest_config(seeded(300))]

    /// Ron says what the moves are, and the scanner must agree on where they are.
    #[test]
    fn places_are_found_among_any_comments_and_strings(gaps in prop::collection::vec(trivia(), 32), meta in meta()) {
        let tokens = r#"Tricks ( meta : $ , rounds : [ [ "Y2" , "Y1" , "Y3" , "y1" , "Y4" , ] ] , )"#.split(' ');
        let text: String = tokens.zip(gaps).flat_map(|(token, gap)| [gap, if token == "$" { &meta } else { token }]).collect();
        let [at, cause] = labelled("paradoks", &text);
        prop_assert!(at.starts_with("\"y1\"") && cause.starts_with("\"Y1\""), "{}", text);
    }
}
