//! `lsp`: a session from its start to its end, and what happens around the open files.

use std::path::Path;

use serde_json::{Value, json};

use super::client::Client;
use crate::support::Folder;

const RULES: &str = "game mine extends paradoks\n";
const NO_FOURS: &str =
    "game mine extends paradoks rule four when card.number == 4 say \"\" then allow";
const LOG: &str = r#"Tricks(rules: "mine.rules", rounds: [["Y4", "P9", "Y8", "Z5", "Z3"]])"#;

#[test]
fn only_a_file_uri_stands_for_a_file() {
    let mut client = Client::with(&[("mine.rules", RULES), ("game.ron", LOG)]);
    let old = client.uri("mine.rules").replace("file://", "git:") + "?ref=HEAD";
    let document = json!({"uri": old, "languageId": "referee", "version": 1, "text": NO_FOURS});
    client.tell("textDocument/didOpen", json!({"textDocument": document}));
    assert_eq!(client.diagnostics("game.ron"), [Value::Null; 0]);
}

#[test]
fn an_editor_that_can_watch_files_is_asked_to() {
    let offer = json!({"workspace": {"didChangeWatchedFiles": {"dynamicRegistration": true}}});
    let mut client = Client::offering(offer, &[("mine.rules", RULES)]);
    client.diagnostics("mine.rules");
    let [request] = &client.asked[..] else { panic!("{:?}", client.asked) };
    let registration = &request.params["registrations"][0];
    assert_eq!(request.method, "client/registerCapability");
    assert_eq!(registration["method"], "workspace/didChangeWatchedFiles");
    assert_eq!(registration["registerOptions"]["watchers"], json!([{"globPattern": "**/*.rules"}]));
}

#[test]
fn a_closed_file_that_changes_is_noticed_without_the_editor() {
    let mut client = Client::with(&[("mine.rules", RULES), ("game.ron", LOG)]);
    client
        .tell("textDocument/didClose", json!({"textDocument": {"uri": client.uri("mine.rules")}}));
    assert_eq!(client.diagnostics("game.ron"), [Value::Null; 0]);
    client.folder.write("mine.rules", NO_FOURS);
    while client.diagnostics("game.ron").is_empty() {
        client.listen();
    }
    assert_eq!(client.diagnostics("game.ron")[0]["code"], "four");
    assert!(client.asked.is_empty());
}

#[test]
fn no_quick_fix_comes_where_other_kinds_are_asked_for() {
    let mut client = Client::with(&[("x.rules", NO_FOURS)]);
    for (kind, count) in [("source.fixAll", 0), ("quickfix", 1)] {
        let mut params = client.place("x.rules", "|four");
        params["context"]["only"] = json!([kind]);
        let actions = client.ask("textDocument/codeAction", params).unwrap();
        assert_eq!(actions.as_array().unwrap().len(), count, "{kind}");
    }
}

#[test]
fn a_cancelled_search_is_answered_before_the_next_request() {
    let slow = "game x extends paradoks rule all at end when played.size == 36 and moves < 36 say \"\" then allow";
    let mut client = Client::with(&[("x.rules", slow)]);
    client.send("textDocument/codeAction", client.place("x.rules", "|all"));
    client.cancel_last_request();
    client.send("textDocument/hover", client.place("x.rules", "|moves"));
    assert_eq!(client.receive(), Ok(json!([])));
    assert!(client.receive().unwrap()["contents"].is_object());
}

#[test]
fn edits_that_come_at_once_are_judged_together() {
    let mut client = Client::with(&[("x.rules", RULES)]);
    let uri = client.uri("x.rules");
    let edit = |version: i32| {
        let text = format!("game x extends bridge let spare{version} = 1");
        json!({"textDocument": {"uri": uri, "version": version}, "contentChanges": [{"text": text}]})
    };
    client.tell_at_once("textDocument/didChange", (1..=200).map(edit));
    let message = client.diagnostics("x.rules")[0]["message"].to_string();
    assert!(message.contains("`spare200`"), "{message}");
    assert!(client.publications < 20, "{}", client.publications);
}

#[test]
fn exit_before_initialize_is_exit_without_shutdown() {
    let exit = r#"{"jsonrpc":"2.0","method":"exit"}"#;
    let run = Folder::new().feed("lsp", format!("Content-Length: {}\r\n\r\n{exit}", exit.len()));
    assert_eq!(run.exits(1).err, "");
    Folder::new().feed("lsp", "hello\n").exits(2).says("is for an editor to start");
}

#[test]
#[cfg(unix)]
fn a_signal_leaves_no_copy_of_a_built_in_file_behind() {
    let mut client = Client::with(&[("x.rules", RULES)]);
    let found = client.at("definition", "x.rules", "|paradoks");
    let copy = Path::new(found["uri"].as_str().unwrap().strip_prefix("file://").unwrap());
    assert!(copy.exists());
    client.terminate();
    assert!(!copy.parent().unwrap().exists());
}
