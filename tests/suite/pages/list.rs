//! The page of `check --html`: its list of logs, and the way to a game and back.
#![cfg(unix)]

use super::chromium::Browser;
use crate::support::{BARRED, Folder, LEGAL, shipped};

const FOCUSED: &str = "document.activeElement.innerText";

fn checked(files: &[(&str, &str)], options: &str, code: i32) -> (Folder, Browser) {
    let folder = Folder::with(files);
    folder.run(&format!("check --html page.html {options}")).exits(code);
    let browser = Browser::open(&folder, "page.html");
    (folder, browser)
}

#[test]
#[ignore = "needs Chromium"]
fn a_folder_is_filtered_and_sorted_and_leads_to_its_games() {
    let (_folder, mut browser) =
        checked(&[("a.ron", LEGAL), ("b & c.ron", BARRED), ("d.ron", "Tricks(")], "", 2);
    let first = |browser: &mut Browser| browser.text("#logs td");
    browser.shows("3 logs: 1 passed, 1 failed, 1 error").shows("this file ends too early");
    assert_eq!(first(&mut browser), "b & c.ron");
    assert_eq!(first(browser.click("#by-log")), "a.ron");
    assert_eq!(first(browser.click("#by-log")), "d.ron");
    browser.enter("[name=name]", "A.").shows("1 of 1 log").enter("[name=name]", "");
    browser.click("#rules button").shows("1 of 1 log").follow("#logs a").shows("Move 9, round 2");
    browser.press("ArrowLeft").reload();
    browser.shows("Move 8,").follow("#heading a").shows("By rule").shows("1 of 1 log");
    browser.navigate("location.hash = 'log=gone.ron'").shows("holds no game of “gone.ron”");
}

#[test]
#[ignore = "needs Chromium"]
fn going_back_from_a_game_finds_its_row_in_place_and_focused() {
    let names = Vec::from_iter((100..250).map(|number| format!("{number}.ron")));
    let files = Vec::from_iter(names.iter().map(|name| (name.as_str(), BARRED)));
    let (_folder, mut browser) = checked(&files, "", 1);
    browser
        .click("#more")
        .eval("document.querySelector('#game-120').scrollIntoView(); scrollBy(0, -90)");
    let position = browser.eval("scrollY");
    assert!(position.as_f64().unwrap() > 1000.0);

    let back = "history.back()";
    let all_logs = "document.querySelector('#heading a').click()";
    for (reloads, way_back) in [(false, back), (false, all_logs), (true, back)] {
        browser.follow("#game-120").shows("220.ron as paradoks");
        browser.press("ArrowLeft").press("ArrowLeft").click("#next").shows("Move 8,");
        if reloads {
            browser.reload();
        }
        browser.navigate(way_back).shows("150 of 150 logs");
        assert_eq!(browser.eval("scrollY"), position);
        assert_eq!(browser.eval(FOCUSED), "220.ron");
    }
}

#[test]
#[ignore = "needs Chromium"]
fn filters_are_in_the_address_and_a_rule_brings_the_list_into_view() {
    let folder = Folder::checkout();
    folder.run("check replays --ignore-expect --html page.html").exits(1);
    let mut browser = Browser::open(&folder, "page.html");
    browser.enter("#name", "whist").enter("#status", "failed").enter("#rule", "revoke");
    let list = browser.click("#by-log").click("#by-log").shows("2 of 2 logs").text("#logs");
    let address = browser.eval("location.hash");
    browser.visit(&folder, &format!("page.html{}", address.as_str().unwrap()));
    assert_eq!(browser.text("#logs"), list);
    assert_eq!(browser.eval("document.querySelector('#name').value"), "whist");

    assert!(!browser.is_in_view("#logs caption"));
    browser.click("#rules tr:nth-child(2) button");
    assert!(browser.is_in_view("#logs td"));
    assert_eq!(browser.eval(FOCUSED), "Logs");
}

#[test]
#[ignore = "needs Chromium"]
fn the_name_of_a_game_finds_its_logs() {
    let whist = shipped("replays/whist/revoke.ron");
    let (_folder, mut browser) = checked(&[("a.ron", LEGAL), ("b.ron", &whist)], "", 0);
    browser.enter("#name", "Whist ").shows("1 of 1 log").shows("1 expected violation");
    assert_eq!(browser.text("#logs td"), "b.ron");
}

#[test]
#[ignore = "needs Chromium"]
fn the_page_says_all_that_the_terminal_does() {
    let uneven = r#"Tricks(rules: "hearts", rounds: [],
        hands: {"North": "C2 C6", "East": "C3", "South": "C4", "West": "C5"})"#;
    let files = [
        ("uneven.ron", uneven),
        ("package.json", "{\"name\": \"mine\"}"),
        ("bad.rules", "game bad extends paradoks\nlet _a = plyer"),
        ("bad-1.ron", r#"Tricks(rules: "bad.rules", rounds: [])"#),
        ("bad-2.ron", r#"Tricks(rules: "bad.rules", rounds: [])"#),
        ("idle.rules", "game idle extends mini-tetris\nlet spare = 1"),
        ("idle.ron", r#"Well(rules: "idle.rules", moves: [])"#),
        ("typos.ron", r#"Tricks(rounds: ["Y1 Y2 Y3 X4 X5"])"#),
    ];
    let (folder, mut browser) = checked(&files, "", 2);
    browser.shows("5 logs: 2 passed, 1 error, 2 not checked").shows("5 of 5 logs");
    browser.shows("1 JSON file skipped as no log").shows("1 log with warnings");
    browser.shows("unknown name `plyer`").shows("did you mean `player`?").shows("`spare`");
    browser.shows("`X4`").shows("`X5`");
    browser.enter("#status", "not checked").shows("2 of 2 logs").shows("bad-2.ron");
    browser.enter("#status", "with warnings").shows("1 of 1 log").shows("warning uneven-hands");

    folder.run("check uneven.ron idle.ron --rules hearts --html other.html").exits(0);
    browser.visit(&folder, "other.html#status=skipped").shows("1 skipped").shows("idle.ron");
}

#[test]
#[ignore = "needs Chromium"]
fn an_unfinished_game_opens_where_it_breaks_off() {
    let log = r#"Tricks(rules: "hearts", rounds: ["C2 C3"],
        hands: {"North": "C2", "East": "C3", "South": "C4", "West": "C5"})"#;
    let (_folder, mut browser) = checked(&[("a.ron", log)], "--complete", 1);
    let lack = "unfinished: the game is not over: round 1 lacks 2 cards";
    browser.shows("with --complete").shows(lack);
    browser.follow("#logs a").shows(lack).shows("Move 2, round 1: East plays C3");
}

#[test]
#[ignore = "needs Chromium"]
fn titles_name_the_options_that_changed_the_result() {
    let options = "--set max_rounds=1 --ignore-expect";
    let (folder, mut browser) = checked(&[("a.ron", BARRED)], options, 1);
    assert_eq!(browser.eval("document.title"), format!(". with {options} · referee"));
    assert_eq!(browser.text("#overview h1"), format!(". with {options}"));
    browser.follow("#logs a").shows(&format!("as paradoks with {options}"));
    folder.run("explain a.ron --set max_rounds=1 --html game.html").exits(1);
    browser.visit(&folder, "game.html").shows("a.ron as paradoks with --set max_rounds=1");
    assert_eq!(browser.eval("document.title"), "a.ron with --set max_rounds=1 · referee");
}

#[test]
#[ignore = "needs Chromium"]
fn on_a_phone_the_list_fits_and_opens_a_violation_in_view() {
    let folder = Folder::checkout();
    folder.run("check replays --ignore-expect --html page.html").exits(1);
    let mut browser = Browser::open(&folder, "page.html");
    browser.use_phone().reload();
    assert_eq!(browser.cut_off(), 0);
    for log in ["bridge/revoke", "paradoks/example-1", "tetrominoes/line-limit", "euchre/revoke"] {
        browser.enter("#name", log).follow("#logs a");
        assert!(browser.is_in_view("article h3"), "{log}");
        assert_eq!(browser.press("End").cut_off(), 0, "{log}");
        browser.navigate("history.back()");
    }
}

#[test]
#[ignore = "needs Chromium"]
fn records_with_nothing_to_check_are_counted_apart_and_those_with_warnings_open() {
    let warned = shipped("tests/faults/records/no-declarer.pbn");
    let files =
        [("empty.pbn", "[Event \"Club night\"]\n[Site \"Hall\"]\n"), ("warned.pbn", &warned)];
    let (_folder, mut browser) = checked(&files, "", 0);
    browser.shows("2 logs: 1 passed, 1 with nothing to check");
    assert_eq!(browser.text("#logs td .doubt"), "nothing to check");
    browser.follow("#logs a").shows("warned.pbn").shows("warning left-out");
}

#[test]
#[ignore = "needs Chromium"]
fn showing_more_leads_to_the_first_new_row() {
    let names = Vec::from_iter((100..350).map(|number| format!("{number}.ron")));
    let log = |name: &String| if name.as_str() < "250" { BARRED } else { LEGAL };
    let files = Vec::from_iter(names.iter().map(|name| (name.as_str(), log(name))));
    let (_folder, mut browser) = checked(&files, "", 1);
    assert_eq!(browser.click("#more").eval(FOCUSED), "200.ron");
    assert!(browser.click("#more").eval(FOCUSED).as_str().unwrap().starts_with("300.ron"));
}

#[test]
#[ignore = "needs Chromium"]
fn on_a_phone_a_wrong_call_is_in_view_with_the_title_and_the_auction() {
    let log = shipped("replays/bridge/insufficient-bid.ron");
    let (_folder, mut browser) = checked(&[("a.ron", &log)], "--ignore-expect", 1);
    browser.use_phone().reload();
    browser.follow("#logs a");
    assert!(browser.is_in_view("article h3") && browser.is_in_view("#history table"));
    assert_eq!(browser.text("#title"), "a.ron");
}
