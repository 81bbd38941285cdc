//! `lsp`: each feature, through the protocol.

use std::collections::BTreeSet;

use insta::assert_snapshot;
use serde_json::{Value, json};

use super::client::{Client, position};
use crate::support::{BARRED, shipped};

const BASE: &str = r#"game base extends paradoks

/// The highest number that may be led.
setting top: 1..9 = 8

rule high-lead
    when leading and card.number > top
    say "{player} leads {card}"
    then allow

example "a nine"
    set top = 7
    Y9 Y1 Y2 Y3 Y4
    ^^ high-lead
"#;
const VARIANT: &str =
    "game variant extends base\n\noverride top = 4\noverride rule high-lead then stop\n";
const LOG: &str = r#"Tricks(rules: "variant.rules", rounds: ["Y5 Y1 Y2 Y3 Y4"], expect: (violations: [(rule: "high-lead")]))"#;

fn family() -> Client {
    Client::with(&[("base.rules", BASE), ("variant.rules", VARIANT), ("game.ron", LOG)])
}

/// Each error and warning as its code and the text that it marks.
fn marks(client: &mut Client, name: &str) -> Vec<String> {
    let serious =
        client.diagnostics(name).into_iter().filter(|found| found["severity"].as_u64() < Some(3));
    serious
        .map(|found| {
            format!("{} {}", found["code"].as_str().unwrap(), client.marked(name, &found["range"]))
        })
        .collect()
}

fn field<'a>(list: &'a Value, name: &str) -> Vec<&'a str> {
    list.as_array().unwrap().iter().map(|item| item[name].as_str().unwrap()).collect()
}

#[test]
fn a_rule_file_has_its_mistakes_warnings_and_failing_examples() {
    let mut client = family();
    assert_eq!(marks(&mut client, "base.rules"), [""; 0]);
    client.edit("base.rules", &BASE.replace("> top", "> tpo"));
    assert_eq!(marks(&mut client, "base.rules"), ["unknown-name tpo"]);
    assert_eq!(marks(&mut client, "variant.rules"), ["unknown-name base"]);
    assert_eq!(marks(&mut client, "game.ron"), ["unknown-name \"variant.rules\""]);
    client.edit("base.rules", &(BASE.replace("Y3 Y4", "Y3 Y1") + "let spare = 1"));
    assert_eq!(marks(&mut client, "base.rules"), ["unused spare", "repeated-card Y1"]);
}

#[test]
fn a_violation_has_its_causes_and_its_rule_as_related_places() {
    let mut client = Client::with(&[("game.ron", BARRED), ("window.ron", "Window(size: 3)")]);
    let [found] = client.diagnostics("game.ron").try_into().unwrap();
    assert_eq!(client.marked("game.ron", &found["range"]), "\"Y2\"");
    let related = &found["relatedInformation"];
    assert_eq!(field(related, "message"), ["Viktor did not follow yellow here", "the rule"]);
    assert_eq!(client.marked("game.ron", &related[0]["location"]["range"]), "\"Z3\"");
    assert_eq!(client.diagnostics("window.ron"), [Value::Null; 0]);
}

#[test]
fn an_unsaved_edit_to_a_parent_judges_open_logs_again_until_it_is_closed() {
    let mut client = family();
    assert_eq!(marks(&mut client, "game.ron"), [""; 0]);
    client.edit("base.rules", &BASE.replace("> top", "> top + 1"));
    assert_eq!(marks(&mut client, "game.ron"), ["unmet-expectation (rule: \"high-lead\")"]);
    client
        .tell("textDocument/didClose", json!({"textDocument": {"uri": client.uri("base.rules")}}));
    assert_eq!(marks(&mut client, "game.ron"), [""; 0]);
}

#[test]
fn positions_are_right_after_accents_emoji_and_crlf() {
    let text = "\u{feff}game x extends paradoks\r\n\r\nrule a when true say \"é😀 {plyer}\" then allow\r\n";
    assert_eq!(marks(&mut Client::with(&[("x.rules", text)]), "x.rules"), ["unknown-name plyer"]);
    for (encoding, column) in [("utf-16", 27), ("utf-8", 30), ("utf-32", 26)] {
        let offer = json!({"general": {"positionEncodings": [encoding]}});
        let mut client = Client::offering(offer, &[("x.rules", text)]);
        let range = client.diagnostics("x.rules")[0]["range"].take();
        assert_eq!(range["start"], json!({"line": 2, "character": column}));
        client.change("x.rules", json!({"range": range, "text": "player"}));
        assert_eq!(field(&client.diagnostics("x.rules").into(), "code"), ["untested"]);
    }
}

#[test]
fn hovers() {
    let mut client =
        Client::with(&[("base.rules", BASE), ("variant.rules", VARIANT), ("game.ron", BARRED)]);
    let places = [
        ("base.rules", "> t|op"),
        ("variant.rules", "|top"),
        ("base.rules", "|leading"),
        ("base.rules", "Y1 |Y2"),
        ("game.ron", "\"|Y2"),
    ];
    let texts =
        places.map(|(name, words)| client.at("hover", name, words)["contents"]["value"].take());
    assert_snapshot!(texts.each_ref().map(|text| text.as_str().unwrap()).join("\n---\n"));
}

#[test]
fn every_fact_and_function_has_a_meaning() {
    for game in ["bridge", "mini-tetris"] {
        for moment in
            ["before move", "at end", "after round", "before call", "on landing", "after clearing"]
        {
            let text = format!("game x extends {game}\nrule y {moment} when ");
            let items = Client::with(&[("x.rules", &text)]).at("completion", "x.rules", "when |");
            let is_bare = |item: &&Value| {
                item["kind"] == 6 && item["detail"].is_null() && item["documentation"].is_null()
            };
            let bare: Value = items.as_array().unwrap().iter().filter(is_bare).cloned().collect();
            assert!(
                field(&bare, "label").iter().all(|name| ["none", "true", "false"].contains(name)),
                "{bare}"
            );
        }
    }
}

#[test]
fn definitions_lead_through_extends_and_into_built_in_files() {
    let mut client = family();
    for (name, words, target) in
        [("variant.rules", "|top", 3), ("variant.rules", "|base", 0), ("base.rules", "^^ |high", 5)]
    {
        let found = client.at("definition", name, words);
        assert_eq!(
            (&found["uri"], &found["range"]["start"]["line"]),
            (&json!(client.uri("base.rules")), &json!(target))
        );
    }
    assert_eq!(
        client.at("definition", "game.ron", "|high-lead")["uri"],
        client.uri("variant.rules")
    );
    client.edit("variant.rules", "game variant extends base let _x = played.size");
    let found = client.at("definition", "variant.rules", "|played");
    let text = std::fs::read_to_string(&found["uri"].as_str().unwrap()["file://".len()..]).unwrap();
    let line =
        text.lines().nth(found["range"]["start"]["line"].as_u64().unwrap() as usize).unwrap();
    assert!(line.starts_with("remember played"), "{line}");
}

#[test]
fn references_and_the_outline() {
    let mut client = family();
    let files = field(&client.at("references", "base.rules", "> |top"), "uri").join(" ");
    assert_eq!(
        ["base", "variant"].map(|name| files.matches(&format!("/{name}.rules")).count()),
        [3, 1]
    );
    let outline = client.at("documentSymbol", "base.rules", "|game");
    assert_eq!(field(&outline, "name"), ["base", "top", "high-lead", "\"a nine\""]);
    assert_eq!(field(&outline, "detail"), ["game", "setting", "rule", "example"]);
}

fn rename(client: &mut Client, name: &str, words: &str, new: &str) -> Result<Value, String> {
    let mut params = client.place(name, words);
    params["newName"] = new.into();
    client.ask("textDocument/rename", params)
}

#[test]
fn a_rename_reaches_examples_variants_and_logs() {
    for (old, new) in [("high-lead", "bold"), ("top", "ceiling")] {
        let mut client = family();
        let edit = rename(&mut client, "variant.rules", &format!("|{old}"), new).unwrap();
        for (name, text) in [("base.rules", BASE), ("variant.rules", VARIANT), ("game.ron", LOG)] {
            let edits = edit["changes"].get(client.uri(name)).cloned().unwrap_or(json!([]));
            assert_eq!(
                client.apply(name, &edits),
                text.replace(old, new).replace("sceiling", "stop")
            );
        }
        assert_eq!(marks(&mut client, "game.ron"), [""; 0]);
    }
}

#[test]
fn a_rename_reaches_the_closed_rules_of_an_open_log() {
    let mut client = family();
    client.tell(
        "textDocument/didClose",
        json!({"textDocument": {"uri": client.uri("variant.rules")}}),
    );
    let edit = rename(&mut client, "base.rules", "|high-lead", "bold").unwrap();
    assert!(edit["changes"].get(client.uri("variant.rules")).is_some(), "{edit}");
}

#[test]
fn a_slip_is_reported_once_and_has_its_fix_in_a_log_too() {
    let log = r#"Tricks(rounds: [["Y5"]], expect: (violations: [(rule: "incomplete-rond")]))"#;
    let mut client =
        Client::with(&[("x.rules", "game v extends whist\n\nrul a\n"), ("x.ron", log)]);
    assert_eq!(marks(&mut client, "x.rules").len(), 1);
    let place = client.place("x.ron", "|incomplete");
    let range = json!({"start": place["position"], "end": place["position"]});
    let params = json!({"textDocument": place["textDocument"], "range": range, "context": {"diagnostics": []}});
    let fixes = client.ask("textDocument/codeAction", params).unwrap();
    let edits = &fixes[0]["edit"]["changes"][client.uri("x.ron")];
    assert_eq!(client.apply("x.ron", edits), log.replace("rond", "round"));
}

#[test]
fn a_rename_that_would_change_a_meaning_is_refused() {
    let text = "game x extends paradoks\nlet _a = any p in players: any q in players: p == q and played.size > 0 and p == Lea";
    let mut client = Client::with(&[("x.rules", text)]);
    for (words, new, reason) in [
        ("any |q", "p", "means something else"),
        ("any |q", "if", "cannot rename it to `if`"),
        ("|_a", "trump", "declared twice"),
        ("|played", "gone", "built-in"),
        ("|Lea", "Leo", "by hand"),
    ] {
        let refusal = rename(&mut client, "x.rules", words, new).unwrap_err();
        assert!(refusal.contains(reason), "{refusal}");
    }
}

#[test]
fn completion_knows_the_place() {
    let mut client = Client::with(&[("x.rules", "")]);
    for (game, typed, offered, withheld) in [
        ("paradoks", "rule a when ", "card barred trump round.first any", "moves round.winner"),
        ("paradoks", "rule a at end when (if mo", "moves round.missing", "card leading"),
        ("paradoks", "rule a after round when round.", "winner plays", "turn missing"),
        ("paradoks", "rule a\n    when any p in round.plays: p.", "colour player", "size"),
        ("paradoks", "rule a when true say \"{barred[player].", "size", "colour"),
        ("paradoks", "rule a at end when true say \"\" then ", "allow", "stop ignore"),
        ("paradoks", "rule a when true say \"\" then ig", "allow ignore stop", "card"),
        ("paradoks", "override ", "trump max_rounds rule winner", "played"),
        ("paradoks", "override rule barred-", "barred-colour round-count", "trump"),
        ("paradoks", "example \"\"\n    Y1 Y1\n       ^^ ", "repeated-card", "trump"),
        ("paradoks", "remember a: ", "number colour", "trump"),
        ("paradoks", "setting a: ", "number colour", "when"),
        ("paradoks", "remember a: set of card\n    after ", "move round", "when"),
        ("paradoks", "promise ", "rule", "when"),
        ("paradoks", "rule a when true say \"a://b {pl", "player", "moves"),
        ("tetrominoes", "drop figure ", "I T", "when"),
        ("bridge", "override phase auction\n    takes ", "pass bid", "when"),
        ("paradoks", "rem", "remember rule", "card"),
        ("bridge", "rule a before ", "move bid auction", "landing"),
        ("bridge", "rule a before bid when ", "level call contract", "card"),
        ("mini-tetris", "rule a on landing when well.", "full lines", "cleared"),
    ] {
        client.edit("x.rules", &format!("game x extends {game}\n{typed}\nlet _later = 1"));
        let items = client.at("completion", "x.rules", "|\nlet _later");
        let labels = BTreeSet::from_iter(field(&items, "label"));
        let is_right = offered.split(' ').all(|name| labels.contains(name))
            && !withheld.split(' ').any(|name| labels.contains(name));
        assert!(is_right, "{typed}: {labels:?}");
    }
}

#[test]
fn quick_fixes_leave_a_file_that_passes() {
    let text = "game x extends paradoks\nsetting max_rounds = 3\nrule nine when card.numbr == 9 say \"\" then allow\n";
    let mut client = Client::with(&[("x.rules", text)]);
    for (words, title) in [
        ("|max_rounds", "Add `override`"),
        ("|numbr", "Change to `number`"),
        ("|nine", "Add an example for `nine`"),
    ] {
        let actions = client.at("codeAction", "x.rules", words);
        assert_eq!(field(&actions, "title"), [title]);
        let text = client.apply("x.rules", &actions[0]["edit"]["changes"][client.uri("x.rules")]);
        client.folder.write("x.rules", text);
    }
    client.folder.run("test x.rules").exits(0).says("1 example passed");
    assert_eq!(client.diagnostics("x.rules"), [Value::Null; 0]);
}

#[test]
fn a_slow_search_does_not_hold_up_other_answers() {
    let text = "game x extends paradoks rule all at end when played.size == 36 and moves < 36 say \"\" then allow";
    let mut client = Client::with(&[("x.rules", text)]);
    client.send("textDocument/codeAction", client.place("x.rules", "|all"));
    assert!(client.at("hover", "x.rules", "|moves")["contents"].is_object());
    assert_eq!(client.receive(), Ok(json!([])));
}

#[test]
fn formatting_and_the_end_of_a_session() {
    let mut client = Client::with(&[("x.rules", "game  x extends paradoks override trump=blue")]);
    let edits = client.at("formatting", "x.rules", "|game");
    assert_eq!(client.apply("x.rules", &edits), "game x extends paradoks\noverride trump = blue\n");
    client.ask("textDocument/hover", json!(7)).unwrap_err();
    client.ask("shutdown", Value::Null).unwrap();
    assert_eq!([client.exit(), family().exit()], [Some(0), Some(1)]);
}

#[test]
#[ignore = "slow"]
fn a_shipped_file_is_typed_a_character_at_a_time() {
    let (text, mut client) =
        (shipped("rules/games/oh-hell.rules"), Client::with(&[("x.rules", "")]));
    let mut params = client.place("x.rules", "|");
    let mut methods =
        ["completion", "hover", "definition", "documentSymbol", "references", "formatting"]
            .into_iter()
            .cycle();
    for (at, character) in text.char_indices() {
        let end = position(&text[..at]);
        client.change("x.rules", json!({"range": {"start": end, "end": end}, "text": character}));
        params["position"] = position(&text[..at + character.len_utf8()]);
        client.ask(&format!("textDocument/{}", methods.next().unwrap()), params.clone()).unwrap();
    }
    assert_eq!(client.diagnostics("x.rules"), [Value::Null; 0]);
    assert!(
        client.ask("textDocument/documentSymbol", params).unwrap().as_array().unwrap().len() > 20
    );
}
