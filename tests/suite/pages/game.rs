//! The web pages, as their readers use them, from `file://`.
#![cfg(unix)]

use super::chromium::Browser;
use crate::support::Folder;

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
    browser.shows("Where the log ends:");
    assert_eq!([browser.count(".hand .card"), browser.count(".hand .legal")], [50, 3]);
    assert_eq!([browser.text(".legal.red"), browser.text(".laid.black")], ["H4", "C6"]);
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
    browser.use_phone().reload();
    let first = browser.shows("limit").shows("lines cleared so far: 0").style(".well", "height");
    assert_eq!(browser.click("#next-violation").style(".well", "height"), first);
    assert_eq!(browser.count(".column-number"), 10);
    assert_eq!(browser.cut_off(), 0);
    assert!(browser.is_in_view("nav") && browser.is_in_view("article h3"));
    browser.emulate("forced-colors", "active");
    assert_ne!(browser.style(".block", "fill"), browser.style(".empty", "fill"));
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

#[test]
#[ignore = "needs Chromium"]
fn a_single_step_adds_nothing_to_the_history() {
    let (_folder, mut browser) = explained("paradoks/example-1.ron");
    let length = browser.eval("history.length");
    browser.press("ArrowRight").click("#next").enter("#slider", "4").press("n").click("#previous");
    assert_eq!(browser.eval("location.hash"), "#move=8");
    assert_eq!(browser.eval("history.length"), length);
}

#[test]
#[ignore = "needs Chromium"]
fn a_step_that_the_game_lacks_gives_the_nearest_and_a_note() {
    let (folder, mut browser) = explained("paradoks/example-1.ron");
    browser.visit(&folder, "page.html#move=45").shows("Move 20,");
    let note = "There is no move 45: the game has 20 moves. This is move 20, round 4.";
    assert_eq!(browser.text("#note"), note);
    assert_eq!(browser.press("ArrowLeft").text("#note"), "");
    browser.navigate("location.hash = 'move=0'").shows("no move 0").shows("Move 1,");
    browser.navigate("location.hash = 'call=2'").shows("There is no call 2");
    browser.navigate("location.hash = 'move=x'").shows("“x” names no step");
    browser.navigate("location.hash = 'at=end'").shows("Move 20,");
    browser.type_keys("99").press("Enter").shows("There is no move 99");
    folder.run("explain replays/paradoks/example-1.ron --range 2 --html part.html").exits(0);
    browser.visit(&folder, "part.html#move=2").shows("This part of the game has no move 2");
    browser.shows("Move 6,");
}

#[test]
#[ignore = "needs Chromium"]
fn the_number_box_has_a_label_and_lets_go() {
    let (_folder, mut browser) = explained("paradoks/example-1.ron");
    let label = browser.eval("number.labels[0].innerText.split(/\\s+/).join(' ')");
    assert_eq!(label, "Move of 20");
    browser.click("#number").type_keys("17").press("Enter").shows("Move 17,");
    browser.type_keys("5").press("Enter").shows("Move 5,").press("ArrowRight").shows("Move 6,");
    browser.type_keys("12").press("Escape").press("ArrowRight").shows("Move 7,");
    browser.type_keys("7").press("Enter").press("ArrowLeft").shows("Move 6,");
}

#[test]
#[ignore = "needs Chromium"]
fn a_score_is_shown_once_there_is_one() {
    let (folder, mut browser) = explained("bridge/claim.ron");
    assert!(!browser.enter("#number", "1").text("#board").contains("score"));
    assert!(browser.press("End").text("#board").contains("score 150"));
    folder.write(
        "hearts.ron",
        r#"Tricks(rules: "hearts", rounds: ["C2 C3 C4 C5", "D5 H2 D3 D4", "H3 H4 H5 H6"], hands:
            {"North": "C2 H2 H4", "East": "C3 D3 H5", "South": "C4 D4 H6", "West": "C5 D5 H3"})"#,
    );
    folder.run("explain hearts.ron --html hearts.html").exits(0);
    assert!(!browser.visit(&folder, "hearts.html").text("#board").contains("score"));
    assert!(browser.press("End").press("ArrowLeft").text("#board").contains("score so far 1"));
}

#[test]
#[ignore = "needs Chromium"]
fn a_step_reads_plainly() {
    let (_folder, mut browser) = explained("euchre/alone.ron");
    let buttons = browser.eval("[...buttons.children].map(own => own.innerText).join(', ')");
    assert_eq!(buttons, "Previous violation, Previous step, Next step, Next violation");
    assert_eq!(browser.count(".seat.out"), 0);
    browser.enter("#number", "1").shows("North plays HJ").shows("South sits out");
    assert_eq!(browser.text(".current .large"), "HJ");
    assert_eq!([browser.count(".waiting"), browser.count(".out .waiting")], [2, 0]);
    assert!(!browser.text("body").contains(['♠', '♥', '♦', '♣', '✕']));
}

#[test]
#[ignore = "needs Chromium"]
fn cards_that_cannot_be_played_are_readable() {
    // The contrast ratio as WCAG 2 defines it.
    let least_contrast = "{
        const linear = (value) => value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4;
        const light = (colour) => {
            const [red, green, blue] = colour.match(/\\d+/g).map((value) => linear(value / 255));
            return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
        };
        const felt = light(getComputedStyle(document.querySelector('.felt')).backgroundColor);
        const inks = [...document.querySelectorAll('.illegal')].map((card) => light(getComputedStyle(card).color));
        Math.min(...inks.map((ink) => Math.max(ink / felt, felt / ink)))
    }";
    let (_folder, mut browser) = explained("bridge/revoke.ron");
    assert_eq!(browser.press("n").style(".illegal", "opacity"), "1");
    for scheme in ["light", "dark"] {
        let contrast = browser.emulate("prefers-color-scheme", scheme).eval(least_contrast);
        assert!(contrast.as_f64().unwrap() >= 4.5, "{scheme}: {contrast}");
    }
}

#[test]
#[ignore = "needs Chromium"]
fn a_full_line_on_the_limit_is_marked() {
    let (_folder, mut browser) = explained("mini-tetris/line-limit.ron");
    assert_eq!(browser.press("n").count(".well .full"), 1);
    browser.shows("full, limit");
}

#[test]
#[ignore = "needs Chromium"]
fn a_link_to_a_violation_in_a_tall_well_is_readable_on_a_phone() {
    let (folder, mut browser) = explained("tetrominoes/line-limit.ron");
    browser.use_phone().visit(&folder, "page.html#move=6");
    assert!(browser.is_in_view("article h3") && browser.is_in_view(".well .new"));
    assert_eq!(browser.cut_off(), 0);
    let sizes = "[...document.querySelectorAll('.well text')]
        .map((label) => parseFloat(getComputedStyle(label).fontSize) * label.getScreenCTM().a)";
    assert!(browser.eval(&format!("Math.min(...{sizes})")).as_f64().unwrap() > 11.5);
}
