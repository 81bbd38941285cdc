//! `generate --contest`, `validate` and `checker`.

use crate::support::Folder;

const GAME: &str = "2\nY5 Z3 Y6 C2 Y1\nZ4 Z7 Z2 Y2 P3\n";

/// Each test's input and answer.
fn generated(rules: &str, options: &str) -> Vec<(String, String)> {
    let folder = Folder::new();
    folder
        .run(&format!("generate --contest --rules {rules} --count 12 --out . {options}"))
        .exits(0);
    let test = |number| {
        let name = format!("{rules}-{number:04}");
        folder.run(&format!("validate --rules {rules} {name}.in")).exits(0);
        folder
            .run(&format!("checker --rules {rules} --as testlib {name}.in {name}.ans {name}.ans"))
            .exits(0);
        (folder.read(&format!("{name}.in")), folder.read(&format!("{name}.ans")))
    };
    (1..=12).map(test).collect()
}

#[test]
fn exact_inputs_have_the_full_length() {
    for rules in ["paradoks", "paradoks-subtask-1", "paradoks-subtask-2", "paradoks-strict"] {
        assert!(
            generated(rules, "--exact").iter().all(|(input, _)| input.starts_with("10\n")),
            "{rules}"
        );
    }
    let tests = generated("mini-tetris", "--exact");
    assert!(
        tests
            .iter()
            .all(|(input, answer)| input.starts_with("1000\n") && answer.lines().count() == 1000)
    );

    let folder = Folder::new();
    folder.run("generate --contest --exact --length 11 --out .").exits(2).says("max_rounds");
    folder.run("generate --exact --length 10 --count 1 --out .").exits(0);
    assert_eq!(folder.read("paradoks-0001.ron").matches("[\"").count(), 10);
    folder
        .run("generate --rules whist --exact --length 14 --out .")
        .exits(2)
        .says("lasted 14 rounds");
}

#[test]
fn slips_give_paradoxes() {
    let paradoxes = |options| {
        generated("paradoks", options).iter().filter(|(_, answer)| answer != "0\n").count()
    };
    assert_eq!(paradoxes("--slips 0"), 0);
    assert!(paradoxes("--slips 0.4") > 9);
}

#[test]
fn the_subtasks_are_those_of_the_statement() {
    let folder = Folder::new();
    for (input, _) in generated("paradoks-subtask-1", "--exact --slips 0.3") {
        folder.write("a.ron", folder.feed("import -", &input).out);
        let result = folder.run("check a.ron --format json").object();
        assert!(
            result["violations"]
                .as_array()
                .unwrap()
                .iter()
                .all(|one| one["rule"] == "repeated-card")
        );
        assert_eq!(result["outcome"]["winners"], serde_json::json!(vec!["Sonja"; 10]));
    }
}

#[test]
fn a_well_that_cannot_be_won_gets_only_inputs_with_an_answer() {
    let run =
        Folder::new().run("generate --contest --rules mini-tetris --set line_limit=3 --out .");
    run.exits(0).says("only inputs that the best one wins");
}

#[test]
fn validate_points_at_the_byte() {
    let folder = Folder::new();
    folder.feed("validate", GAME).exits(0);
    for (input, words) in [
        (GAME.replace('\n', "\r\n"), "byte 2 is a carriage return"),
        (GAME.replace('\n', "\r"), "byte 2 is a carriage return"),
        (format!("\u{feff}{GAME}"), "byte 1 starts a byte-order mark"),
        (GAME.replace(" Z3", "\tZ3"), "byte 5 is a tab, where a space belongs"),
        (GAME.replace(" Z3", "\u{a0}Z3"), "byte 5 is U+00A0, where a space belongs"),
        (GAME.replace(" Z3", "  Z3"), "byte 6 is a space, where `Z3` belongs"),
        (GAME.replace("Y1\n", "Y1 \n"), "byte 17 is a space, where a line end belongs"),
        (GAME.replace("Z3", "z3"), "byte 6 is in `z3`, which is written `Z3`"),
        (format!("0{GAME}"), "byte 1 is in `02`"),
        (format!("+{GAME}"), "byte 1 is in `+2`"),
        (GAME.trim_end().to_owned(), "byte 32 is missing"),
        (format!("{GAME}\n"), "byte 33 is a line end, where the end of the input belongs"),
        ("0\n".to_owned(), "round-count"),
    ] {
        folder.feed("validate", &input).exits(2).says(words);
    }
    let bars = |count: usize| format!("{count}\n{}\n", vec!["1"; count].join(" "));
    for (judge, valid, invalid) in [("", 0, 2), ("--as kattis", 42, 43), ("--as testlib", 0, 3)] {
        let command = format!("validate --rules mini-tetris {judge}");
        folder.feed(&command, bars(1000)).exits(valid);
        folder.feed(&command, bars(1001)).exits(invalid).says("1001 figures, more than 1000");
    }
    folder.feed("validate --rules missing --as kattis", GAME).exits(2);
}

#[test]
fn a_stop_does_not_excuse_a_long_input() {
    let input = format!("11\n{}", "Y5 Y5 Y5 Y5 Y5\n".repeat(11));
    Folder::new().feed("validate --rules paradoks-strict", input).exits(2).says("round-count");
}

#[test]
fn a_broken_promise_is_shown_at_its_figure() {
    Folder::faults().feed("validate --rules bag.rules", "2\n1 1\n").exits(2).says("<stdin>:2:3");
}

/// What each judge makes of an output: testlib's code and line, Kattis's code, and CMS's outcome.
fn rulings(rules: &str, [input, answer, output]: [&str; 3]) -> (i32, String, i32, String) {
    let folder = Folder::with(&[("in", input), ("ans", answer), ("out", output)]);
    let testlib = folder.run(&format!("checker --rules {rules} --as testlib in out ans report"));
    let kattis = folder.feed(&format!("checker --rules {rules} --as kattis in ans ."), output);
    let cms = folder.run(&format!("checker --rules {rules} --as cms in ans out"));
    assert_eq!(folder.read("report"), testlib.err);
    let message = folder.read("judgemessage.txt");
    assert!(testlib.err.ends_with(&message) && cms.err.ends_with(&message));
    assert_eq!(message.lines().count(), 1);
    assert_eq!(cms.code == Some(0), !cms.out.is_empty());
    (testlib.code.unwrap(), testlib.err, kattis.code.unwrap(), cms.out)
}

#[test]
fn each_judge_hears_its_own_convention() {
    let (listed, played) = ("1\n2 VIKTOR\n", "0 0\n0 0\n");
    for (rules, files, code, words) in [
        ("paradoks", [GAME, listed, " 1 2\r\nVIKTOR"], 0, "ok "),
        ("paradoks", [GAME, "", listed], 0, "ok "),
        ("paradoks", [GAME, listed, "0"], 1, "misses `2 VIKTOR` (barred-colour at move 9)"),
        ("paradoks", [GAME, listed, "1 2 Viktor"], 1, "and not `2 Viktor`"),
        ("paradoks", [GAME, listed, "2 2 VIKTOR 2 \u{1b}[1m"], 1, "goes on with"),
        ("paradoks", [GAME, listed, "1 2 VIKTOR 2"], 2, "wrong output format "),
        ("paradoks", [GAME, listed, ""], 2, "the output is empty"),
        ("paradoks", [GAME, "0", "0"], 3, "the answer is wrong"),
        ("paradoks", ["1\nY5\n", "0", "x"], 3, "FAIL "),
        ("paradoks-subtask-2", [GAME, listed, listed], 3, "breaks a promise"),
        ("missing", [GAME, listed, listed], 3, "no rules called"),
        ("mini-tetris", ["2\n1 2\n", played, "0 2 1 0"], 0, "ok "),
        ("mini-tetris", ["2\n1 2\n", "OK", played], 0, "ok "),
        ("mini-tetris", ["2\n1 2\n", played, "0 0 2 0"], 1, "outside-well at move 2"),
        ("mini-tetris", ["2\n1 2\n", played, "0 0 0"], 2, "too few answers"),
        ("mini-tetris", ["2\n1 4\n", played, "9 9"], 3, "FAIL "),
        ("mini-tetris --set max_figures=1", ["2\n1 2\n", played, "9 9"], 3, "figure-count"),
    ] {
        let (testlib, line, kattis, cms) = rulings(rules, files);
        let others = [(42, "1.0\n"), (43, "0.0\n"), (43, "0.0\n"), (2, "")][code as usize];
        assert_eq!((testlib, (kattis, cms.as_str())), (code, others), "{files:?}");
        assert!(line.contains(words) && !line.contains('\u{1b}'), "{line}");
    }
    Folder::new().run("checker --as testlib in").exits(3).says("INPUT OUTPUT ANSWER");
    let folder = Folder::with(&[("in", GAME), ("ans", "")]);
    folder.run("checker --as testlib in ans ans in").exits(3).says("is read by this command");
    Folder::new().run("checker --as testlib --typo").exits(3);
}

#[test]
fn the_first_help_page_lists_every_command() {
    let (help, script) =
        (Folder::new().run("--help").out, Folder::new().run("completions fish").out);
    let commands = script.lines().filter(|line| line.contains("needs_command"));
    let names = Vec::from_iter(
        commands.filter_map(|line| line.split_once("command\" -f -a \"")?.1.split('"').next()),
    );
    assert!(
        names.len() > 15 && names.iter().all(|name| help.contains(&format!("\n  {name} "))),
        "{help}"
    );
}

#[test]
fn a_promise_about_every_card_is_kept_by_the_paradoxes_too() {
    let late = "game x extends paradoks promise rule low when card.number > 5 say \"\" then allow";
    let whole = "game y extends paradoks
        remember high: number after move add 1 if card.number > 5 on ignored move add 1 if card.number > 5
        promise rule low at end when high > 0 say \"\" then allow";
    let folder = Folder::with(&[("x.rules", late), ("y.rules", whole)]);
    for game in ["x", "y"] {
        let run = folder.run(&format!("generate --contest --exact --rules {game}.rules --out ."));
        assert_eq!(run.exits(0).err, "");
        let input = folder.read(&format!("{game}-0001.in"));
        assert!(input.starts_with("10\n") && !input.contains(['6', '7', '8', '9']), "{input}");
        // Viktor's nine is of a barred colour.
        let high = "2\nY5 Z3 Y4 C2 Y1\nZ4 Z5 Z2 Y9 P3\n";
        folder
            .feed(&format!("validate --rules {game}.rules"), high)
            .exits(2)
            .says("breaks a promise");
    }
    assert_eq!(
        folder.feed("validate --rules paradoks-subtask-1", "1\nY9 Y1 Y2 Y3 Y4\n").exits(0).err,
        ""
    );
}

#[test]
fn an_answer_keeps_the_rules_at_the_end_too() {
    let tidy =
        "game x extends mini-tetris rule untidy at end when well.blocks > 0 say \"\" then allow";
    let folder = Folder::with(&[("x.rules", tidy)]);
    folder.run("generate --contest --rules x.rules --length 5 --count 3 --out .").exits(0);
    for test in ["x-0001", "x-0002", "x-0003"] {
        folder
            .run(&format!("checker --rules x.rules --as testlib {test}.in {test}.ans {test}.ans"))
            .exits(0);
    }
}
