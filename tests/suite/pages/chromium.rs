//! Drives headless Chromium over its debugging pipe.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::support::Folder;

/// `CHROMIUM` names another browser. As root, Chromium starts only without its sandbox.
const LAUNCH: &str = r#"[ "$(id -u)" = 0 ] && set -- --no-sandbox
    exec "${CHROMIUM:-chromium}" "$@" --headless --disable-gpu --disable-quic --no-first-run \
        --disable-background-networking --disable-component-update --disable-sync \
        --user-data-dir=profile --remote-debugging-pipe 3<&0 4>&1 >/dev/null 2>&1"#;

pub struct Browser {
    process: Child,
    replies: BufReader<ChildStdout>,
    session: Value,
    /// Every address that the page asked for.
    pub requests: Vec<Value>,
}

impl Browser {
    pub fn open(folder: &Folder, page: &str) -> Self {
        let mut process =
            folder.command(LAUNCH).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let replies = BufReader::new(process.stdout.take().unwrap());
        let mut browser = Self { process, replies, session: Value::Null, requests: Vec::new() };
        let target =
            browser.call("Target.createTarget", json!({"url": "about:blank"}))["targetId"].take();
        browser.session = browser.call("Target.attachToTarget", json!({"targetId": target, "flatten": true}))["sessionId"].take();
        for method in ["Network.enable", "Page.enable", "Runtime.enable"] {
            browser.call(method, json!({}));
        }
        browser.navigate_to(folder, page);
        browser
    }

    /// Opens an address afresh, as one who has been sent it does.
    pub fn visit(&mut self, folder: &Folder, page: &str) -> &mut Self {
        self.load("Page.navigate", json!({"url": "about:blank"}));
        self.navigate_to(folder, page);
        self
    }

    fn navigate_to(&mut self, folder: &Folder, page: &str) {
        let url = format!("file://{}", folder.path(page).display());
        self.load("Page.navigate", json!({"url": url}));
    }

    pub fn use_phone(&mut self) -> &mut Self {
        let phone = json!({"width": 320, "height": 568, "deviceScaleFactor": 1, "mobile": true});
        self.call("Emulation.setDeviceMetricsOverride", phone);
        self
    }

    /// Whether all of an element is on the screen, and clear of a game's controls.
    pub fn is_in_view(&mut self, selector: &str) -> bool {
        let script = format!(
            "{{ const own = document.querySelector({selector:?}), nav = document.querySelector('nav');
                const edge = own == nav ? 0 : nav.getBoundingClientRect().bottom;
                const {{ top, bottom }} = own.getBoundingClientRect();
                top >= edge && bottom > top && bottom <= innerHeight }}"
        );
        self.eval(&script).as_bool().unwrap()
    }

    /// How many of the page and its tables are wider than their room.
    pub fn cut_off(&mut self) -> Value {
        self.eval(
            "[...document.querySelectorAll('html, .scrolls')]
                .filter((own) => own.scrollWidth > own.clientWidth).length",
        )
    }

    pub fn reload(&mut self) {
        self.load("Page.reload", json!({}));
    }

    fn load(&mut self, method: &str, params: Value) {
        self.eval("window.isOld = true");
        self.call(method, params);
        while self.eval("!window.isOld && document.readyState == 'complete'") != true {}
    }

    pub fn call(&mut self, method: &str, params: Value) -> Value {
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
            assert!(reply["method"] != "Runtime.exceptionThrown", "{reply}");
            if reply["method"] == "Network.requestWillBeSent" {
                self.requests.push(reply["params"]["request"]["url"].take());
            } else if reply["id"] == 1 {
                return reply["result"].take();
            }
        }
    }

    pub fn eval(&mut self, expression: &str) -> Value {
        self.call("Runtime.evaluate", json!({"expression": expression, "awaitPromise": true}))["result"]["value"].take()
    }

    /// Waits until a script gives something that is true. Only a page that hangs meets the deadline.
    #[track_caller]
    pub fn until(&mut self, script: &str) -> &mut Self {
        let deadline = Instant::now() + Duration::from_secs(180);
        while self.eval(&format!("Boolean({script})")) != true {
            assert!(Instant::now() < deadline, "never {script} in:\n{}", self.text("body"));
            std::thread::sleep(Duration::from_millis(10));
        }
        self
    }

    #[track_caller]
    pub fn finds(&mut self, selector: &str) -> &mut Self {
        self.until(&format!("document.querySelector({selector:?})"))
    }

    /// The text that a reader sees in an element.
    pub fn text(&mut self, selector: &str) -> String {
        self.eval(&format!("document.querySelector({selector:?}).innerText"))
            .as_str()
            .unwrap()
            .to_owned()
    }

    #[track_caller]
    pub fn shows(&mut self, words: &str) -> &mut Self {
        let text = self.text("body");
        assert!(text.contains(words), "no {words:?} in:\n{text}");
        self
    }

    pub fn count(&mut self, selector: &str) -> Value {
        self.eval(&format!("document.querySelectorAll({selector:?}).length"))
    }

    pub fn press(&mut self, key: &str) -> &mut Self {
        for kind in ["keyDown", "keyUp"] {
            self.call("Input.dispatchKeyEvent", json!({"type": kind, "key": key}));
        }
        self
    }

    pub fn type_keys(&mut self, text: &str) -> &mut Self {
        for key in text.chars() {
            self.call(
                "Input.dispatchKeyEvent",
                json!({"type": "keyDown", "key": key, "text": key}),
            );
            self.call("Input.dispatchKeyEvent", json!({"type": "keyUp", "key": key}));
        }
        self
    }

    pub fn click(&mut self, selector: &str) -> &mut Self {
        self.eval(&format!(
            "{{ const own = document.querySelector({selector:?}); own.focus(); own.click() }}"
        ));
        self
    }

    pub fn enter(&mut self, selector: &str, value: &str) -> &mut Self {
        let events = "for (const kind of ['input', 'change']) own.dispatchEvent(new Event(kind, {bubbles: true}))";
        self.eval(&format!("{{ const own = document.querySelector({selector:?}); own.value = {value:?}; {events} }}"));
        self
    }

    /// Runs a script that changes the address, and waits until the page has followed.
    pub fn navigate(&mut self, script: &str) -> &mut Self {
        self.eval(&format!(
            "new Promise(done => {{ addEventListener('hashchange', done); {script} }})"
        ));
        self
    }

    pub fn follow(&mut self, link: &str) -> &mut Self {
        self.navigate(&format!("document.querySelector({link:?}).click()"))
    }

    pub fn emulate(&mut self, feature: &str, value: &str) -> &mut Self {
        self.call(
            "Emulation.setEmulatedMedia",
            json!({"features": [{"name": feature, "value": value}]}),
        );
        self
    }

    pub fn style(&mut self, selector: &str, property: &str) -> Value {
        self.eval(&format!("getComputedStyle(document.querySelector({selector:?})).{property}"))
    }
}

impl Drop for Browser {
    /// Chromium quits when its pipe closes.
    fn drop(&mut self) {
        drop(self.process.stdin.take());
        let _ = self.process.wait();
    }
}
