//! The playground in Chromium, as a user works it.

use std::path::PathBuf;

use serde_json::{Value, json};

use super::chromium::Browser;
use crate::support::{Folder, project};

pub const PAGE: &str = "playground.html";

/// A folder that has the page.
pub fn folder_with_the_page() -> Folder {
    let page = std::fs::read(project("target").join(PAGE));
    let folder = Folder::new();
    folder.write(PAGE, page.expect("`src/playground/build` has been run"));
    folder
}

pub fn open_playground(folder: &Folder) -> Browser {
    let mut page = Browser::open(folder, PAGE);
    let desk = json!({"width": 1366, "height": 820, "deviceScaleFactor": 1, "mobile": false});
    page.call("Emulation.setDeviceMetricsOverride", desk);
    let downloads = json!({"behavior": "allow", "downloadPath": folder.path("saved")});
    page.call("Page.setDownloadBehavior", downloads);
    page.has_reported();
    page
}

impl Browser {
    pub fn has_reported(&mut self) -> &mut Self {
        self.finds("#report[aria-busy=false]")
    }

    /// Does what opens other work, and waits for its report.
    pub fn changing_work(&mut self, act: impl FnOnce(&mut Self)) -> &mut Self {
        self.eval("document.querySelector('#report').setAttribute('aria-busy', 'true')");
        act(self);
        self.has_reported()
    }

    pub fn pick(&mut self, game: &str) -> &mut Self {
        self.changing_work(|page| _ = page.enter("#picker", &format!("game {game}")))
    }

    pub fn choose_files(&mut self, files: &[PathBuf]) -> &mut Self {
        let input = self
            .call("Runtime.evaluate", json!({"expression": "document.querySelector('#files')"}));
        let input = &input["result"]["objectId"];
        self.call("DOM.setFileInputFiles", json!({"objectId": input, "files": files}));
        self
    }

    pub fn open_files(&mut self, files: &[PathBuf]) -> &mut Self {
        self.changing_work(|page| _ = page.choose_files(files))
    }

    /// Puts a text in place of the selection.
    pub fn paste(&mut self, text: &str) -> &mut Self {
        self.changing_work(|page| _ = page.call("Input.insertText", json!({"text": text})))
    }

    /// `editor` is `rules` or `log`.
    pub fn rewrite(&mut self, editor: &str, text: &str) -> &mut Self {
        self.eval(&format!("document.querySelector('#{editor}-editor .cm-content').focus()"));
        let select_all =
            json!({"type": "keyDown", "key": "a", "windowsVirtualKeyCode": 65, "modifiers": 2});
        self.call("Input.dispatchKeyEvent", select_all);
        self.paste(text)
    }

    pub fn follow_the_tip(&mut self) -> &mut Self {
        self.click("#tip button").paste("blue")
    }

    /// Until it is the person's turn, or the deal is over.
    pub fn has_moved(&mut self) -> &mut Self {
        self.finds("#game[aria-busy=false]")
    }

    /// The pauses between the computer's moves are left out, and so is its longer practice.
    pub fn sit_down(&mut self, seed: u64) -> &mut Self {
        self.eval("{ const wait = setTimeout; setTimeout = (act, time) => wait(act, time >= 400 && time < 1000 ? 0 : time) }");
        self.click("#to-play").finds("#table :is(.baize, .shaft)");
        self.eval("document.querySelector('#opponents progress + button')?.click()");
        self.enter("#seed", &seed.to_string()).has_moved().click("#close-about")
    }

    /// Puts a finger on the middle of an element, so many times in quick succession.
    pub fn tap(&mut self, selector: &str, times: usize) -> &mut Self {
        let middle = self.eval(&format!(
            "{{ const own = document.querySelector({selector:?});
                own.scrollIntoView({{ block: 'nearest' }});
                const {{ x, y, width, height }} = own.getBoundingClientRect();
                JSON.stringify([{{ x: x + width / 2, y: y + height / 2 }}]) }}"
        ));
        let points: Value = serde_json::from_str(middle.as_str().unwrap()).unwrap();
        // The events carry their own times, so a slow machine cannot make two taps of a double one.
        let start =
            self.eval("window.tapped = Math.max(Date.now() / 1000, (window.tapped ?? 0) + 1)");
        for tap in 0..times {
            let time = start.as_f64().unwrap() + 0.15 * tap as f64;
            for (kind, points) in [("touchStart", &points), ("touchEnd", &json!([]))] {
                let event = json!({"type": kind, "touchPoints": points, "timestamp": time});
                self.call("Input.dispatchTouchEvent", event);
            }
            self.pause(150);
        }
        self
    }

    /// For as long as a person might, so that the page has done what it does meanwhile.
    pub fn pause(&mut self, milliseconds: u32) -> &mut Self {
        self.eval(&format!("new Promise((resume) => setTimeout(resume, {milliseconds}))"));
        self
    }

    pub fn press_enter(&mut self) -> &mut Self {
        for kind in ["keyDown", "keyUp"] {
            let key =
                json!({"type": kind, "key": "Enter", "text": "\r", "windowsVirtualKeyCode": 13});
            self.call("Input.dispatchKeyEvent", key);
        }
        self
    }

    pub fn value(&mut self, selector: &str) -> Value {
        self.eval(&format!("document.querySelector({selector:?}).value"))
    }

    /// Whether all of some elements are on the screen at once.
    pub fn sees_all_of(&mut self, selector: &str) -> bool {
        let script = format!(
            "[...document.querySelectorAll({selector:?})].map((own) => own.getBoundingClientRect())
                .every(({{ top, bottom }}) => top >= 0 && bottom > top && bottom <= innerHeight + 1)"
        );
        self.eval(&script) == true
    }

    /// Clicks on what saves a file, and gives its text.
    pub fn saved(&mut self, button: &str, folder: &Folder, name: &str) -> String {
        let path = folder.path("saved").join(name);
        self.click(button);
        for _ in 0..1000 {
            if let Ok(text) = std::fs::read_to_string(&path)
                && !text.is_empty()
            {
                return text;
            }
            std::thread::sleep(std::time::Duration::from_millis(30));
        }
        panic!("{name} was not saved");
    }
}
