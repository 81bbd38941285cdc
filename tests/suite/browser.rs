//! The web pages, as their readers use them, from `file://`.
#![cfg(unix)]

use serde_json::json;

use crate::chromium::Browser;
use crate::support::{BARRED, Folder, LEGAL};

fn explained(log: &str) -> (Folder, Browser) {
    let folder = Folder::checkout();
    folder.run(&format!("explain replays/{log} --html page.html")).exits(0);
    let browser = Browser::open(&folder, "page.html");
    (folder, browser)
}

#[test]
#[ignore = "needs Chromium"]
fn keys_and_buttons_step_through_a_game() {
    let (_folder, mut browser) = explained("paradoks/example-1.ron");
    browser.shows("Move 1, round 1: Sonja plays Y5").shows("Keys:");
    browser.press("ArrowRight").shows("Move 2, round 1: Viktor plays Z3");
    browser.press("ArrowDown").shows("Move 2, round 1:");
    browser
        .press("n")
        .shows("Move 9, round 2:")
        .shows("no effect")
        .shows("Expected: the log lists");
    browser
        .shows("Could play: any red, blue or green but")
        .shows("when card.colour in barred[player]");
    browser.click("#next-violation").shows("Move 12,").click("#previous").shows("Move 11,");
    browser.press("p").shows("Move 9,").enter("#number", "19").shows("Move 19,");
    browser.click("#next").click("#next").shows("Move 20,").shows("★ wins");
    assert_eq!(browser.eval("document.activeElement.matches('#next[aria-disabled=true]')"), true);
    assert_eq!([browser.count("#marks i"), browser.count("#violations li")], [6, 6]);
    let [light, dark] = ["light", "dark"].map(|scheme| {
        browser.emulate("prefers-color-scheme", scheme).style("body", "backgroundColor")
    });
    assert_ne!(light, dark);
    assert_eq!(browser.requests.len(), 1, "{:?}", browser.requests);
}

#[test]
#[ignore = "needs Chromium"]
fn the_address_keeps_the_move_through_reload_and_back() {
    let (folder, mut browser) = explained("paradoks/example-1.ron");
    browser.enter("#slider", "9").enter("#number", "15").reload();
    browser.shows("Move 15,").navigate("history.back()").shows("Move 9,");
    assert_eq!(browser.text("article a"), "move 2, round 1");
    browser.follow("article a").shows("Move 2, round 1:");
    browser.navigate("history.back()").navigate("history.forward()").shows("Move 2,");
    assert_eq!(browser.eval("slider.value + location.hash"), "2#move=2");
    drop(browser);
    Browser::open(&folder, "page.html#move=12").shows("Move 12,");
}

#[test]
#[ignore = "needs Chromium"]
fn a_deal_has_its_hands_its_auction_and_its_suits() {
    let (_folder, mut browser) = explained("bridge/revoke.ron");
    browser.shows("Call 1: North calls 1NT").press("n").shows("Auction").shows("Rounds so far");
    browser.shows("score so far 0").shows("Final result:");
    assert_eq!([browser.count(".hand .card"), browser.count(".hand .legal")], [50, 3]);
    assert_eq!([browser.text(".legal.red"), browser.text(".laid.black")], ["♥4", "♣6"]);
    browser.enter("#number", "c2").shows("Call 2: East calls pass");
}

#[test]
#[ignore = "needs Chromium"]
fn a_part_says_so_and_an_end_keeps_its_round() {
    let (_folder, mut browser) = explained("paradoks/example-1.ron --range 2..3");
    browser.shows("This is a part of the game: rounds 2 to 3 of 4").shows("won 1");
    browser.press("n").shows("move 2, before this part");
    let (_folder, mut browser) = explained("paradoks/incomplete-round.ron");
    browser.press("End").shows("The end").shows("leads");
}

#[test]
#[ignore = "needs Chromium"]
fn a_well_keeps_its_size_and_fits_a_phone() {
    let (_folder, mut browser) = explained("tetrominoes/line-limit.ron");
    let phone = json!({"width": 390, "height": 720, "deviceScaleFactor": 1, "mobile": true});
    browser.call("Emulation.setDeviceMetricsOverride", phone);
    let first = browser.shows("limit").shows("lines cleared so far: 0").style(".well", "height");
    assert_eq!(browser.click("#next-violation").style(".well", "height"), first);
    assert_eq!(browser.count(".column-number"), 10);
    assert_eq!(browser.eval("document.documentElement.scrollWidth"), 390);
    let mut edges = |selector: &str| {
        let all = format!("document.querySelector('{selector}').getBoundingClientRect()");
        ["top", "bottom"].map(|edge| browser.eval(&format!("{all}.{edge}")).as_f64().unwrap())
    };
    let ([top, bottom], [_, heading]) = (edges("nav"), edges("article h3"));
    assert!(top == 0.0 && bottom < 60.0 && (bottom..720.0).contains(&heading));
    browser.emulate("forced-colors", "active");
    assert_ne!(browser.style(".block", "fill"), browser.style(".empty", "fill"));
}

#[test]
#[ignore = "needs Chromium"]
fn a_folder_is_filtered_and_sorted_and_leads_to_its_games() {
    let folder = Folder::with(&[("a.ron", LEGAL), ("b & c.ron", BARRED), ("d.ron", "Tricks(")]);
    folder.run("check --html page.html").exits(2);
    let mut browser = Browser::open(&folder, "page.html");
    let first = |browser: &mut Browser| browser.text("#logs td");
    browser.shows("3 logs: 1 passed, 1 failed, 1 error").shows("this file ends too early");
    assert_eq!(first(&mut browser), "b & c.ron");
    assert_eq!(first(browser.click("#by-log")), "a.ron");
    assert_eq!(first(browser.click("#by-log")), "d.ron");
    browser.enter("[name=name]", "A.").shows("1 of 1 log").enter("[name=name]", "");
    browser.click("#rules button").shows("1 of 1 log").follow("#logs a").shows("Move 9, round 2");
    browser.press("ArrowLeft").reload();
    browser.shows("Move 8,").follow("#heading a").shows("By rule");
}

#[test]
#[ignore = "needs Chromium"]
fn users_text_stays_text() {
    let markup = "</script><!--<img src=x onerror=alert(1)><b id=injected>";
    let rules = format!(
        "game x extends mini-tetris\n/// {markup}\noverride rule line-limit say \"{markup}\""
    );
    let log = "Well(moves: [(1, 0, 1), (1, 0, 1)])";
    let folder = Folder::with(&[("x.rules", &rules), ("<img src=y>.ron", log)]);
    folder.run("check --rules x.rules --html page.html").exits(1);
    let mut browser = Browser::open(&folder, "page.html");
    browser.follow("#logs a").shows("<img src=y>.ron");
    assert_eq!(browser.text("body").matches(markup).count(), 3);
    assert_eq!(browser.count("img, #injected"), 0);
    assert_eq!(browser.count(".well .new"), 3);
}
