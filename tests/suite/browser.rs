//! Drives the page of `explain --html` in headless Chromium, over its debugging pipe.
#![cfg(unix)]

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Stdio};

use serde_json::{Value, json};

use crate::support::Folder;

/// `CHROMIUM` names another browser. As root, Chromium starts only without its sandbox.
const LAUNCH: &str = r#"[ "$(id -u)" = 0 ] && set -- --no-sandbox
    exec "${CHROMIUM:-chromium}" "$@" --headless --disable-gpu --disable-quic --no-first-run \
        --disable-background-networking --disable-component-update --disable-sync \
        --user-data-dir=profile --remote-debugging-pipe 3<&0 4>&1 >/dev/null 2>&1"#;

struct Browser {
    process: Child,
    replies: BufReader<ChildStdout>,
    session: Value,
    /// Every address that the page asked for.
    requests: Vec<Value>,
}

impl Browser {
    fn open(folder: &Folder, page: &str) -> Self {
        let mut process =
            folder.command(LAUNCH).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let replies = BufReader::new(process.stdout.take().unwrap());
        let mut browser = Self { process, replies, session: Value::Null, requests: Vec::new() };
        let target =
            browser.call("Target.createTarget", json!({"url": "about:blank"}))["targetId"].take();
        browser.session = browser.call("Target.attachToTarget", json!({"targetId": target, "flatten": true}))["sessionId"].take();
        browser.call("Network.enable", json!({}));
        browser.call(
            "Page.navigate",
            json!({"url": format!("file://{}", folder.path(page).display())}),
        );
        browser.eval("document.readyState == 'complete' || new Promise(done => addEventListener('load', done))");
        browser
    }

    fn call(&mut self, method: &str, params: Value) -> Value {
        let mut message = json!({"id": 1, "method": method, "params": params});
        if !self.session.is_null() {
            message["sessionId"] = self.session.clone();
        }
        write!(self.process.stdin.as_ref().unwrap(), "{message}\0").unwrap();
        loop {
            let mut bytes = Vec::new();
            self.replies.read_until(0, &mut bytes).unwrap();
            let mut reply: Value =
                serde_json::from_slice(bytes.strip_suffix(&[0]).expect("Chromium runs")).unwrap();
            if reply["method"] == "Network.requestWillBeSent" {
                self.requests.push(reply["params"]["request"]["url"].take());
            } else if reply["id"] == 1 {
                return reply["result"].take();
            }
        }
    }

    fn eval(&mut self, expression: &str) -> Value {
        self.call("Runtime.evaluate", json!({"expression": expression, "awaitPromise": true}))["result"]["value"].take()
    }

    /// The text that a reader sees now.
    fn visible(&mut self) -> String {
        self.eval("document.querySelector('main').innerText").as_str().unwrap().to_owned()
    }

    fn press(&mut self, key: &str) -> String {
        self.call("Input.dispatchKeyEvent", json!({"type": "keyDown", "key": key}));
        self.visible()
    }

    fn click(&mut self, button: &str) -> String {
        self.eval(&format!("document.getElementById('{button}').click()"));
        self.visible()
    }

    fn background(&mut self, scheme: &str) -> Value {
        self.call(
            "Emulation.setEmulatedMedia",
            json!({"features": [{"name": "prefers-color-scheme", "value": scheme}]}),
        );
        self.eval("getComputedStyle(document.body).backgroundColor")
    }
}

impl Drop for Browser {
    /// Chromium quits when its pipe closes.
    fn drop(&mut self) {
        drop(self.process.stdin.take());
        let _ = self.process.wait();
    }
}

#[test]
#[ignore = "needs Chromium"]
fn keys_and_buttons_step_through_a_game() {
    let folder = Folder::checkout();
    folder.run("explain replays/paradoks/example-1.ron --html page.html").exits(0);
    let mut browser = Browser::open(&folder, "page.html");
    assert_eq!(browser.visible().matches("Move ").count(), 1);
    assert!(browser.press("ArrowLeft").contains("Move 1: Sonja plays Y5"));
    assert!(browser.press("ArrowRight").contains("Move 2: Viktor plays Z3"));
    let violation = browser.press("ArrowDown");
    for words in [
        "Move 9:",
        "no effect",
        "\"Z2\", \"Y2\", \"P3\"",
        "did not follow yellow",
        "when card.colour in barred[player]",
    ] {
        assert!(violation.contains(words), "{words} in {violation}");
    }
    assert!(browser.click("next-violation").contains("Move 12:"));
    assert!(browser.click("previous").contains("Move 11:"));
    assert!(browser.click("previous-violation").contains("Move 9:"));
    assert!(browser.click("next").contains("wins"));
    assert!(browser.press("End").contains("Move 20:"));
    assert_eq!(browser.eval("document.getElementById('next').disabled"), true);
    assert_ne!(browser.background("light"), browser.background("dark"));
    assert_eq!(browser.requests.len(), 1, "{:?}", browser.requests);
}

#[test]
#[ignore = "needs Chromium"]
fn a_well_is_drawn_and_users_text_stays_text() {
    let markup = "</script><img src=x onerror=alert(1)><b id=injected>";
    let rules = format!(
        "game x extends mini-tetris\n/// {markup}\noverride rule line-limit say \"{markup}\""
    );
    let log = format!("Well(moves: [(1, 0, 1), (1, 0, 1)]) // {markup}");
    let folder = Folder::with(&[("x.rules", &rules), ("<img src=y>.ron", &log)]);
    folder.run("explain *.ron --rules x.rules --html page.html").exits(1);
    let mut browser = Browser::open(&folder, "page.html");
    assert_eq!(browser.press("ArrowDown").matches(markup).count(), 4);
    assert_eq!(browser.eval("document.querySelectorAll('img, #injected').length"), 0);
    let cells =
        |class: &str| format!("document.querySelectorAll('.step:not([hidden]) td.{class}').length");
    assert_eq!([browser.eval(&cells("new")), browser.eval(&cells("block"))], [3, 3]);
}
