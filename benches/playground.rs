//! The playground's speed in Chromium. Run `src/playground/build` first, and then
//! `cargo bench --bench playground`.

// It borrows the tests' way of driving the page, and needs only a part of it.
#![allow(dead_code)]

#[path = "../tests/suite/pages/chromium.rs"]
mod chromium;
#[path = "../tests/suite/pages/playground_page.rs"]
mod playground_page;
#[path = "../tests/suite/support/folder.rs"]
mod support;

use std::time::Instant;

use chromium::Browser;
use playground_page::{PAGE, folder_with_the_page, open_playground};

const RUNS: usize = 5;

fn seconds(act: impl FnOnce()) -> f64 {
    let start = Instant::now();
    act();
    start.elapsed().as_secs_f64()
}

fn median(mut measure: impl FnMut() -> f64) -> f64 {
    let mut all = Vec::from_iter((0..RUNS).map(|_| measure()));
    all.sort_by(f64::total_cmp);
    all[RUNS / 2]
}

/// Each run has a new browser with a new profile, and so nothing cached.
fn first_report() -> f64 {
    let folder = folder_with_the_page();
    folder.write("blank.html", "");
    let mut page = Browser::open(&folder, "blank.html");
    seconds(|| _ = page.visit(&folder, PAGE).has_reported())
}

/// The longest that the engine takes over one request, in the first turns of a game.
fn slowest_answer(page: &mut Browser) -> f64 {
    page.eval("slowest = 0");
    page.sit_down(1);
    for _ in 0..4 {
        page.click("#choices .playable").has_moved();
    }
    let slowest = page.eval("slowest").as_f64().unwrap();
    page.click("#to-edit");
    slowest / 1000.0
}

fn main() {
    println!("first report: {:.2} s", median(first_report));

    let folder = folder_with_the_page();
    let mut page = open_playground(&folder);
    page.eval(
        "{ const post = Worker.prototype.postMessage;
           Worker.prototype.postMessage = function (request) {
               const start = performance.now();
               this.addEventListener('message', () => { slowest = Math.max(globalThis.slowest, performance.now() - start) }, { once: true });
               post.call(this, request);
           } }",
    );
    println!("game          an edit's report  slowest move");
    for game in ["paradoks", "hearts", "schnapsen", "bridge"] {
        page.pick(game);
        let moving = slowest_answer(&mut page);
        page.eval("document.querySelector('#rules-editor .cm-content').focus()");
        let editing = median(|| seconds(|| _ = page.paste("\n")));
        println!("{game:12}  {:13.0} ms  {:9.0} ms", editing * 1000.0, moving * 1000.0);
    }
}
