//! Logs in JSON.

use insta::assert_snapshot;
use referee::{Log, Rules};
use serde_json::{Value, json};

use crate::support::{Folder, shipped};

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
fn a_folder_has_them_only_if_asked() {
    let folder = Folder::with(&[("logs/a.json", BARRED), ("logs/b.ron", crate::support::LEGAL)]);
    folder.run("check logs").exits(0).says("1 log: 1 passed");
    folder.run("check logs --include '*.json'").exits(1).says("2 logs");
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
    let broken = r#"{"rounds": ["Y1 Y1 Y2 Y3 Y4"]}"#;
    let folder = Folder::with(&[("a.ron", crate::support::LEGAL), ("b.json", broken)]);
    let note = "1 JSON file passed over; `--include '*.{json,jsonl}'` takes them";
    folder.run("check").exits(0).says(note);
    folder.run("check --include json").exits(0).says(note);
    assert!(!folder.run("check --include '*.json'").exits(1).out.contains("passed over"));
}
