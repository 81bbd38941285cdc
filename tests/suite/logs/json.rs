//! Logs in JSON.

use insta::assert_snapshot;
use referee::{Log, Rules};
use serde_json::{Value, json};

use crate::support::{Folder, project, shipped};

const BARRED: &str =
    r#"{"rounds": [["Y5", "Z3", "Y6", "C2", "Y1"], ["Z4", "Z7", "Z2", "Y2", "P3"]]}"#;
const LEGAL: &str = r#"{"rounds": ["Y4 P9 Y8 Z5 Z3"]}"#;

fn statuses(name: &str, text: &str) -> Vec<Value> {
    let reports =
        Folder::with(&[(name, text)]).run(&format!("check {name} --format json")).objects();
    reports.iter().filter_map(|report| report.get("status").cloned()).collect()
}

#[test]
fn one_a_list_and_one_on_each_line_read_alike() {
    let pretty = |log: &str| {
        serde_json::to_string_pretty(&serde_json::from_str::<Value>(log).unwrap()).unwrap()
    };
    assert_eq!(statuses("one.json", &pretty(BARRED)), ["failed"]);
    for text in [
        format!("[{BARRED}, {LEGAL}]"),
        format!("{BARRED}\r\n\r\n{LEGAL}\r\n"),
        format!("{}{}", pretty(BARRED), pretty(LEGAL)),
    ] {
        assert_eq!(statuses("games.json", &text), ["failed", "passed"], "{text}");
    }
}

#[test]
fn null_is_none_or_a_field_left_out() {
    let log = json!({
        "rules": "whist", "moves": null, "deals": null, "hands": null, "calls": null, "stack": null,
        "given": {"trump": null, "first_leader": "North"},
        "rounds": [["S2", "HA", "S3", "S4"]],
        "expect": {"winners": ["West"], "violations": null, "score": null},
        "meta": {"rounds": null},
    });
    assert_eq!(statuses("log.json", &log.to_string()), ["passed"]);
    assert_eq!(statuses("log.json", r#"{"rounds": null}"#), ["error"]);
}

#[test]
fn escapes_are_read_and_labels_point_past_them() {
    let rules = "game names extends whist\noverride players José, Zoë\n";
    let log = r#"{"meta": {"by": "\ud83c\udca1 \udc80 \/ \b \"", "rate": NaN}, "rules": "names.rules",
 "given": {"trump": null, "first_leader": "Jos\u00e9"}, "rounds": [["SA", "SA"]]}"#;
    let folder = Folder::with(&[("names.rules", rules), ("log.json", log)]);
    let report = &folder.run("check log.json --format json").exits(1).objects()[0];
    let violation = &report["violations"][0];
    assert_eq!(violation["player"], "Zoë");
    assert_eq!(json!([violation["at"]["line"], violation["at"]["column"]]), json!([2, 75]));
}

#[test]
fn a_match_has_labels_in_its_deals() {
    let rules = "game pair extends whist\nmatch each deal trump = none each deal first_leader = North until deal == 2\n";
    let log = json!({"rules": "pair.rules", "deals": [{"rounds": ["S2 SA S3 S4"], "given": null}, {"rounds": ["SA SA"]}]});
    let folder = Folder::with(&[("pair.rules", rules), ("log.json", &log.to_string())]);
    let report = &folder.run("check log.json --format json").exits(1).objects()[0];
    let column = log.to_string().find("SA\"]").unwrap() + 1;
    assert_eq!(report["violations"][0]["at"]["column"], column);
}

#[test]
fn a_line_that_is_cut_anywhere_spoils_no_other() {
    let paradoks = Rules::built_in("paradoks").unwrap();
    for cut in 1..BARRED.len() {
        let text = format!("{LEGAL}\n{}\n{BARRED}\n{LEGAL}\n", &BARRED[..cut]);
        let passed =
            |log: Result<Log, _>| log.ok().map(|log| paradoks.replay(&log).unwrap().passed());
        let results = Vec::from_iter(Log::parse_all("games.jsonl", &text).map(passed));
        assert_eq!(results, [Some(true), None, Some(false), Some(true)], "{text}");
    }
}

#[test]
fn a_damaged_first_line_spoils_no_other() {
    for first in ["[1]", r#"ds": []}"#] {
        assert_eq!(statuses("games.jsonl", &format!("{first}\n{LEGAL}\n")), ["error", "passed"]);
    }
}

#[test]
fn a_folder_has_them_unless_they_are_excluded() {
    let folder = Folder::with(&[("logs/a.json", BARRED), ("logs/b.ron", crate::support::LEGAL)]);
    folder.run("check logs --exclude '*.json'").exits(0).says("1 log: 1 passed");
    folder.run("check logs").exits(1).says("2 logs");
}

#[test]
fn mistakes_speak_of_json() {
    let logs = [
        r#"{"rounds": [["Y5" "Z3"]]}"#,
        r#"{'rounds': []}"#,
        r#"{"rounds": [["Y5", "#,
        r#"{"ruonds": []}"#,
        r#"{"name": "a package", "version": "1.0"}"#,
        r#"{"rounds": [["Y5", "Y55"]]}"#,
    ];
    let reports =
        logs.map(|log| Folder::with(&[("log.json", log)]).run("check log.json").exits(2).out);
    assert_snapshot!(reports.concat());
}

#[test]
fn the_schema_has_the_fields_that_are_read() {
    let schema: Value = serde_json::from_str(&shipped("grammar/log.schema.json")).unwrap();
    let log = Log::parse("log.json", r#"{"rounds": [], "zzzzzzzz": 1}"#).unwrap_err();
    let help = log.diagnostics()[0].help().unwrap();
    let mut read = Vec::from_iter(help.split('`').skip(1).step_by(2));
    read.push("$schema");
    read.sort_unstable();
    assert_eq!(
        Vec::from_iter(schema["$defs"]["log"]["properties"].as_object().unwrap().keys()),
        read
    );
}

#[test]
fn a_null_list_does_not_take_the_places_of_the_real_one() {
    let report = |log: &str| {
        Folder::with(&[("a.json", log)]).run("check a.json --format short").exits(1).out
    };
    assert_eq!(
        report(r#"{"rounds": [], "moves": null, "deals": null}"#),
        report(r#"{"rounds": []}"#)
    );
}

#[test]
fn a_folder_does_not_pass_in_silence_over_its_json_logs() {
    let folder = Folder::copy_of(&project("tests/faults/logs/mixed"));
    let totals = "2 logs: 1 passed, 1 failed; 1 JSON file skipped as no log";
    for format in ["pretty", "short", "json", "github", "junit"] {
        folder.run(&format!("check --format {format}")).exits(1).says("repeated-card").says(totals);
    }
    folder.run("check --html page.html").exits(1);
    assert!(folder.read("page.html").contains(totals));
    folder.run("diff --rules paradoks-forgiving").says("of 2 logs").says("1 JSON file skipped");
    folder.run("check package.json").exits(2).says("not a game log");
    for command in ["check", "diff --set trump=none"] {
        let run = folder.run(&format!("{command} --exclude good.ron --exclude repeated.json"));
        run.exits(2).says("no logs found in `.`; 1 JSON file skipped");
    }
}

#[test]
fn other_programs_json_is_skipped_and_so_is_referees_own_output() {
    let folder = Folder::with(&[
        ("a.json", LEGAL),
        ("tsconfig.json", "{\n  // strict\n  \"compilerOptions\": {},\n}"),
        (".eslintrc.json", r#"{"rules": {"semi": "error"}}"#),
        ("config.json", r#"{"rounds": 10, "seed": 1, "models": ["a"]}"#),
        ("nothing.json", "[]"),
    ]);
    folder
        .shell("referee simulate --count 2 --player random --format json > figures.json")
        .exits(0);
    folder.shell("referee explain a.json --format json > steps.jsonl").exits(0);
    folder.shell("referee check --format json > report.json").exits(0);
    folder.run("check").exits(0).says("1 log: 1 passed; 7 JSON files skipped as no log");
}

#[test]
fn a_damaged_log_in_a_folder_is_an_error() {
    let whole = r#"{"meta": {"by": "me"}, "rules": "paradoks", "rounds": []}"#;
    let cuts = (0..whole.len()).map(|length| &whole[..length]);
    let others = [
        r#"{"ruonds": []}"#,
        r#"{'rounds': []}"#,
        r#"{"rules": "whist", "tricks": []}"#,
        r#"{"id": 1, "by": "me", "rounds": []}"#,
        r#"{"games": [{"rounds": []}]}"#,
    ];
    let (folder, mut count) = (Folder::new(), 0);
    for text in cuts.chain(others) {
        count += 1;
        folder.write(format!("{count}.json"), text);
    }
    folder.run("check").exits(2).says(&format!("{count} logs: {count} errors"));
}

#[test]
fn logs_as_programs_name_and_write_them_are_read() {
    let folder = Folder::copy_of(&project("tests/faults/logs"));
    folder.run("check lines.ndjson with-schema.json moves-as-text.ron").exits(0).says("3 passed");
    assert_eq!(folder.run("check moves-as-text.ron --format json").object()["outcome"]["lines"], 1);
    assert_eq!(statuses("a.json", r#"{"moves": [[1.0, 0.0, 0]]}"#), ["passed"]);
}
