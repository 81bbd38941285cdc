//! The pages of `tournament` and `simulate`.
#![cfg(unix)]

use super::chromium::Browser;
use crate::support::{Folder, SOUND, bot};

fn tournament(options: &str, code: i32) -> (Folder, Browser) {
    let careless = bot(r#"card=${line#*'"hand":["'}; answer "${card%%'"'*}""#);
    let quitter =
        bot(&format!(r#"[ "$seen" ] && {{ echo '<b>why</b>' >&2; exit 1; }}; seen=1; {SOUND}"#));
    let folder = Folder::with(&[("careless.sh", &careless), ("quitter.sh", &quitter)]);
    folder.run(&format!("tournament {options} --seed 0 --html page.html")).exits(code);
    let browser = Browser::open(&folder, "page.html");
    (folder, browser)
}

#[test]
#[ignore = "needs Chromium"]
fn each_foul_is_marked_in_its_game_and_each_kind_has_an_example() {
    let players = "--player 'cyd=sh careless.sh' --player 'Dee <i>=sh quitter.sh'";
    let (_folder, mut browser) = tournament(&format!("spades {players} --count 1"), 1);
    assert!(!browser.text("body").contains("passed"));
    browser.shows("2 of 2 games").shows("forfeit, counts as");
    browser.eval("document.querySelectorAll('details').forEach((own) => { own.open = true })");
    browser
        .shows("before the calls have ended")
        .shows("cyd tried this")
        .shows(r#""legal":["#)
        .shows("<b>why</b>");
    assert_eq!(browser.count("details"), 3);

    browser
        .follow("details a")
        .shows("which has no place at that turn. referee made this random move");
    browser.press("n").shows("A fault").press("End").shows("made the illegal move");
    let said = browser.shows("forfeited").text("body");
    assert!(!said.contains("this play stands") && !said.contains("passes"));
    browser
        .follow("#heading a")
        .follow("article:last-of-type details a")
        .shows("Dee <i> ended too soon");
    browser.shows("Dee <i>").press("End");
    assert!(browser.count("[title='a random move']").as_u64().unwrap() > 10);
}

#[test]
#[ignore = "needs Chromium"]
fn it_names_its_options_its_winners_and_what_it_leaves_out() {
    let players = String::from_iter((0..12).map(|own| format!("--player student-{own}=random ")));
    let (_folder, mut browser) =
        tournament(&format!("hearts-passing --set direction=left {players} --count 10"), 0);
    browser.shows("with --set direction=left").shows("holds 100 of the 120 games").shows("★ wins");
    assert!(!browser.text("body").contains("referee explain"));
    browser.enter("#name", "student-11").shows(" of 100 games");
    assert!((30..40).contains(&browser.count("#logs tbody tr").as_u64().unwrap()));

    browser.use_phone().reload();
    assert_eq!(browser.cut_off(), 0);
    assert!(browser.text(".ranking tbody tr").contains("score"));
    browser.follow("#logs a").shows("student-11").follow("#heading a").shows("Ranking");
}

#[test]
#[ignore = "needs Chromium"]
fn on_a_phone_a_comparison_leads_with_the_seats_and_a_sweep_can_be_read() {
    let folder = Folder::new();
    let random = "--player random --html";
    folder
        .run(&format!("simulate --against paradoks --set first_leader=Igor {random} a.html"))
        .exits(0);
    let mut browser = Browser::open(&folder, "a.html");
    browser.use_phone().reload();
    assert_eq!(browser.cut_off(), 0);
    let seats = browser.text("table");
    assert!(
        seats.contains("+0.1") && seats.contains("-0.1") && seats.contains("Viktor"),
        "{seats}"
    );
    assert_eq!(
        browser.eval("document.querySelector('td').getBoundingClientRect().bottom < innerHeight"),
        true
    );

    for count in [1, 100] {
        let page = format!("sweep-{count}.html");
        folder
            .run(&format!(
                "simulate paradoks --sweep max_rounds=8..10 --count {count} {random} {page}"
            ))
            .exits(0);
        browser
            .visit(&folder, &page)
            .eval("document.querySelectorAll('details').forEach((own) => { own.open = true })");
        assert_eq!(browser.cut_off(), 0);
        let labels = "[...document.querySelectorAll('svg text')]";
        assert_eq!(
            browser.eval(&format!(
                "{labels}.every((own) => own.getBoundingClientRect().height >= 13)"
            )),
            true
        );
        assert_eq!(browser.eval(&format!("{labels}.some((own) => own.textContent.endsWith('%') && parseFloat(own.textContent) > 100)")), false);
    }
}
