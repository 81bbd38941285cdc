//! The formats for scripts, and users' text in each.

use quick_xml::events::Event;
use serde_json::json;

use crate::support::{BARRED, Folder, LEGAL};

const NASTY: &str = "<b>&'%0A]]>\u{1b}[31m\u{7}\u{9b}\u{202e}";

/// A log, its name, its comment, the message and the help all hold the nasty text.
fn nasty() -> Folder {
    let rules = format!(
        "game x extends paradoks\n/// {NASTY}\noverride rule barred-colour when card.colour in barred[player] say \"{NASTY}\" // {NASTY}"
    );
    let log = BARRED.replace("\"P3\"],", &format!("\"P3\"], // {NASTY}"));
    Folder::with(&[
        ("x.rules", &rules),
        (&format!("a,b:\n{NASTY}.ron"), &log),
        ("z.ron", &LEGAL.replace("Y4", NASTY)),
    ])
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let folder = nasty();
    let checks = ["pretty", "short", "json", "github", "junit"]
        .map(|format| format!("check --rules x.rules --format {format}"));
    let others = [
        "explain a* --rules x.rules",
        "diff --set trump=none",
        "rules x.rules",
        "test x.rules",
        "explain z.ron a*",
    ];
    for arguments in checks.iter().map(String::as_str).chain(others) {
        let run = folder.run(arguments);
        let all = run.out + &run.err;
        assert!(all.contains("<b>") || all.contains("&lt;b&gt;"), "{arguments}: {all}");
        assert!(!all.contains(['\u{1b}', '\u{7}', '\u{9b}', '\u{202e}']), "{arguments}: {all:?}");
    }
}

#[test]
fn json_keeps_text_as_it_is() {
    let objects = nasty().run("check --rules x.rules --format json").exits(2).objects();
    assert_eq!(objects[0]["violations"][0]["message"], NASTY);
    assert_eq!(objects[0]["path"], format!("a,b:\n{NASTY}.ron"));
}

#[test]
fn annotations_are_escaped() {
    let run = nasty().run("check --rules x.rules --format github").exits(2);
    let escaped = r"<b>&'%250A]]>\u{1b}[31m\u{7}\u{9b}\u{202e}";
    let start = format!(
        "::error file=a%2Cb%3A%0A{escaped}.ron,line=4,col=28,title=barred-colour::{escaped}%0A"
    );
    assert!(run.out.starts_with(&start), "{}", run.out);
}

#[test]
fn junit_is_well_formed() {
    let folder = nasty();
    folder.write("legal.ron", LEGAL);
    let run = folder
        .run("check --rules x.rules --format junit")
        .exits(2)
        .says(r#"tests="3" failures="1" errors="1""#);
    let (mut reader, mut elements) = (quick_xml::Reader::from_str(&run.out), 0);
    loop {
        match reader.read_event().unwrap() {
            Event::Start(start) => {
                elements += usize::from(start.attributes().all(|attribute| attribute.is_ok()));
            }
            Event::Eof => break,
            _ => {}
        }
    }
    // The two wrappers, three cases, a failure and an error.
    assert_eq!(elements, 7);
}

#[test]
fn json_has_nulls_where_there_is_no_move() {
    let folder = Folder::checkout();
    let ending = &folder.run("check replays/paradoks/incomplete-round.ron --format json").object()
        ["violations"][0];
    assert_eq!(
        (&ending["move"], &ending["at"]["line"], &ending["at"]["column"]),
        (&json!(null), &json!(6), &json!(5))
    );
    let revoke = folder.run("check replays/whist/revoke.ron --format json").object();
    let held = json!({"move": null, "message": "East holds S2", "at": {"path": "replays/whist/revoke.ron", "line": 7, "column": 18}});
    assert!(revoke["violations"][0]["causes"].as_array().unwrap().contains(&held));
    assert_eq!(
        revoke["outcome"],
        json!({"winners": ["East"], "scores": {"North": 0, "East": 1, "South": 0, "West": 0}})
    );
}

#[test]
fn a_bad_rule_file_is_one_object() {
    let log = LEGAL.replace("Tricks(", "Tricks(rules: \"bad.rules\", ");
    let folder = Folder::with(&[
        ("bad.rules", "game bad extends paradoks\nlet x = y"),
        ("a.ron", &log),
        ("b.ron", &log),
    ]);
    for options in ["", "--rules bad.rules"] {
        let object = folder.run(&format!("check --format json {options}")).exits(2).object();
        assert_eq!((&object["path"], &object["status"]), (&json!("bad.rules"), &json!("error")));
        assert_eq!(object["errors"][0]["at"], json!({"path": "bad.rules", "line": 2, "column": 9}));
    }
    folder.run("check").exits(2).says("2 not checked because of bad rules");
}
