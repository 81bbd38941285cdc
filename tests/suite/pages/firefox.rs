//! Each kind of page, opened in Firefox, which is driven over its Marionette port.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Child;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::playground_page::{PAGE, folder_with_the_page};
use crate::support::{BARRED, Folder};

/// `FIREFOX` names another browser.
const LAUNCH: &str = r#"HOME=$PWD exec "${FIREFOX:-firefox-esr}" --headless --marionette --no-remote \
    --profile profile >/dev/null 2>&1"#;

struct Firefox {
    process: Child,
    connection: BufReader<TcpStream>,
}

/// Only a browser that hangs meets the deadline.
#[track_caller]
fn eventually<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + Duration::from_secs(180);
    loop {
        if let Some(found) = attempt() {
            return found;
        }
        assert!(Instant::now() < deadline, "Firefox never had {what}");
        std::thread::sleep(Duration::from_millis(50));
    }
}

impl Firefox {
    fn start(folder: &Folder) -> Self {
        // With port 0 it takes a free one, and writes that into its profile.
        folder.write("profile/user.js", "user_pref(\"marionette.port\", 0);\n");
        let process = folder.command(LAUNCH).spawn().unwrap();
        let stream = eventually("a port", || {
            let port = std::fs::read_to_string(folder.path("profile/MarionetteActivePort")).ok()?;
            TcpStream::connect(("127.0.0.1", port.trim().parse().ok()?)).ok()
        });
        let mut firefox = Self { process, connection: BufReader::new(stream) };
        firefox.receive();
        firefox.call("WebDriver:NewSession", json!({}));
        firefox
    }

    /// A message is its length, a colon, and JSON.
    fn receive(&mut self) -> Value {
        let mut length = Vec::new();
        self.connection.read_until(b':', &mut length).unwrap();
        let length = String::from_utf8(length).unwrap().trim_end_matches(':').parse().unwrap();
        let mut message = vec![0; length];
        self.connection.read_exact(&mut message).unwrap();
        serde_json::from_slice(&message).unwrap()
    }

    fn call(&mut self, command: &str, parameters: Value) -> Value {
        let message = json!([0, 1, command, parameters]).to_string();
        write!(self.connection.get_mut(), "{}:{message}", message.len()).unwrap();
        let mut reply = self.receive();
        assert!(reply[2].is_null(), "{command}: {}", reply[2]);
        reply[3]["value"].take()
    }

    fn open(&mut self, folder: &Folder, page: &str) -> &mut Self {
        self.call(
            "WebDriver:Navigate",
            json!({"url": format!("file://{}", folder.path(page).display())}),
        );
        self
    }

    fn run(&mut self, script: &str) -> Value {
        self.call("WebDriver:ExecuteScript", json!({"script": script, "args": []}))
    }

    fn click(&mut self, selector: &str) -> &mut Self {
        self.run(&format!("document.querySelector({selector:?}).click()"));
        self
    }

    /// Real presses of keys or of a pointer, as WebDriver describes them.
    fn perform(&mut self, device: &str, actions: &[Value]) -> &mut Self {
        let actions = json!({"actions": [{"type": device, "id": device, "actions": actions}]});
        self.call("WebDriver:PerformActions", actions);
        self
    }

    fn type_keys(&mut self, text: &str) -> &mut Self {
        let press = |key| ["keyDown", "keyUp"].map(|kind| json!({"type": kind, "value": key}));
        self.perform("key", &Vec::from_iter(text.chars().flat_map(press)))
    }

    fn double_click(&mut self, selector: &str) -> &mut Self {
        let origin = self.run(&format!("return document.querySelector({selector:?})"));
        let [down, up] =
            ["pointerDown", "pointerUp"].map(|kind| json!({"type": kind, "button": 0}));
        let there = json!({"type": "pointerMove", "origin": origin, "x": 0, "y": 0});
        self.perform("pointer", &[there, down.clone(), up.clone(), down, up])
    }

    #[track_caller]
    fn finds(&mut self, selector: &str) -> &mut Self {
        let script = format!("return document.querySelector({selector:?}) != null");
        eventually(selector, || if self.run(&script) == true { Some(()) } else { None });
        self
    }

    #[track_caller]
    fn shows(&mut self, words: &str) -> &mut Self {
        let script = format!("return document.body.innerText.includes({words:?})");
        eventually(words, || if self.run(&script) == true { Some(()) } else { None });
        self
    }
}

impl Drop for Firefox {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

#[test]
#[ignore = "needs Firefox, and the playground built"]
fn the_playground_and_each_kind_of_page_work_in_firefox() {
    let folder = folder_with_the_page();
    folder.write("game.ron", BARRED);
    folder.run("explain game.ron --html game.html").exits(1);
    folder.run("check game.ron --html logs.html").exits(1);
    folder.run("simulate --player random whist --count 100 --html figures.html").exits(0);
    let violation = "Viktor plays yellow after declaring to have none";

    let mut firefox = Firefox::start(&folder);
    firefox
        .open(&folder, "game.html")
        .click("#next-violation")
        .shows("Move 9, round 2: Viktor plays Y2");
    firefox.open(&folder, "logs.html").shows("1 log: 1 failed").click("#logs a").shows(violation);
    firefox.open(&folder, "figures.html").shows("100 games of seed 0");
    firefox.open(&folder, PAGE).shows(violation).click("#share").shows("A link to these rules");
    firefox.click("#link-dialog button:not(#copy)");

    let enter = "\u{e007}";
    firefox.call("WebDriver:SetWindowRect", json!({"width": 450, "height": 800}));
    firefox.click("#new-variant").shows("my-paradoks.rules").type_keys("rule b");
    firefox.finds(".cm-tooltip-autocomplete").type_keys(enter);
    firefox.type_keys("when move == 99 say \"no\" then allow").shows("rule b\nwhen");
    firefox.click("#to-play").shows("How to win").type_keys(enter).shows("Your turn.");
    firefox.click("#hint").shows("would choose").double_click("#choices .hinted");
    firefox.shows("won 1").shows("Your turn").click("#undo").shows("Your turn");
    assert_eq!(firefox.run("return document.querySelector('#undo').ariaDisabled"), "true");
}
