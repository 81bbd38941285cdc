//! The playground under real keys and fingers, and what must not be lost to them.

use super::playground::link_from;
use super::playground_page::{folder_with_the_page, open_playground};
use crate::support::{project, shipped};

const LAST_LINES: &str = "[...document.querySelectorAll('#rules-editor .cm-line')].slice(-2).map((line) => line.textContent).join('|')";
const CARDS_HELD: &str = "#choices .face";

#[test]
#[ignore = "needs Chromium, and the playground built"]
fn enter_starts_a_new_line_and_the_tip_follows_the_text() {
    let folder = folder_with_the_page();
    let mut page = open_playground(&folder);
    page.click("#tip button").paste("bleu").shows("have a mistake now");
    page.click("#tip button").paste("blue").shows("Ask shows whom it favours");
    page.rewrite("rules", &shipped("rules/paradoks.rules")).shows("Try this");

    page.changing_work(|page| _ = page.click("#new-variant"));
    for line in ["rule b", "when card.colour == red"] {
        page.type_keys(line).finds(".cm-tooltip-autocomplete").pause(200).press_enter();
        assert_eq!(page.eval(LAST_LINES).as_str().unwrap().trim_end(), format!("{line}|"));
    }
}

#[test]
#[ignore = "needs Chromium, and the playground built"]
fn a_double_tap_is_one_action() {
    let folder = folder_with_the_page();
    let mut page = open_playground(&folder);
    page.use_phone().pick("hearts-passing").sit_down(5);
    page.tap("#choices .playable", 2).has_moved();
    assert_eq!(page.count(CARDS_HELD), 12);

    page.pick("tetrominoes").sit_down(3).tap("[data-choice=drop]", 2).has_moved();
    assert_eq!(page.count("#table .block"), 8);
    let aimed = page.text(".aim");
    page.tap("[data-choice=left]", 2).tap("[data-choice=right]", 1).tap("[data-choice=right]", 1);
    assert_eq!(page.text(".aim"), aimed);

    page.click("#to-ask").enter("#players", "random").enter("#count", "1000000000");
    page.tap("#simulate .go", 2).until("document.querySelector('#simulate progress')?.value > 1");
    page.tap("#simulate .stop", 2).finds("#simulate[aria-busy=false] .favours");
}

#[test]
#[ignore = "needs Chromium, and the playground built"]
fn after_any_action_the_keys_play() {
    let folder = folder_with_the_page();
    let mut page = open_playground(&folder);
    page.pick("whist").sit_down(3);
    for control in ["#new-game", "#hint", "#undo"] {
        page.click(control).has_moved().finds("#choices .playable:focus");
    }
    page.click("#seat").enter("#seat", "1").has_moved().finds("#choices .playable:focus");
    page.click("#picker").pick("mini-tetris").has_moved().finds(".shaft:focus");
    let blocks = page.count("#table .block");
    page.press_enter().until(&format!("document.querySelectorAll('#table .block').length != {blocks} || !document.body.innerText.includes('so far: 0')"));
}

#[test]
#[ignore = "needs Chromium, and the playground built"]
fn no_game_is_lost_to_a_new_one_a_pick_an_edit_or_a_reload() {
    let folder = folder_with_the_page();
    let mut page = open_playground(&folder);
    // As Safari does, after a hundred calls.
    page.eval("history.replaceState = () => { throw new DOMException('too often') }");
    page.pick("whist")
        .sit_down(3)
        .press_enter()
        .until("document.querySelectorAll('#choices .face').length == 12");
    let table = page.has_moved().text("#table");

    page.click("#new-game").has_moved().shows("Undo brings your last game back");
    assert_eq!(page.click("#undo").has_moved().text("#table"), table);
    page.pick("hearts").has_moved().pick("whist");
    assert_eq!(page.has_moved().text("#table"), table);
    page.reload();
    assert_eq!(
        page.has_reported().pick("whist").click("#to-play").has_moved().text("#table"),
        table
    );

    let edited = shipped("rules/games/whist.rules").replace("score won[player]", "score 1");
    page.click("#to-edit").rewrite("rules", &edited).click("#to-play").has_moved();
    assert_eq!(page.count(CARDS_HELD), 13);
    assert_eq!(page.click("#undo").has_moved().shows("before your edit").text("#table"), table);
}

#[test]
#[ignore = "needs Chromium, and the playground built"]
fn no_game_is_lost_to_its_number_of_players_another_tab_or_a_full_browser() {
    let folder = folder_with_the_page();
    let mut page = open_playground(&folder);
    page.pick("oh-hell").sit_down(3).enter("#play-players", "3").has_moved();
    let table = page.click("#choices .playable").has_moved().text("#table");
    page.pick("mini-tetris").has_moved().pick("oh-hell");
    assert_eq!(page.has_moved().text("#table"), table);
    page.enter("#play-players", "5").has_moved().click("#undo").has_moved();
    assert_eq!((page.text("#table"), page.text("#play-players :checked")), (table, "3".into()));

    // After a reload, the page knows as little of who saved the game as another tab does.
    let saved =
        "JSON.stringify(JSON.parse(localStorage['referee-game-' + sessionStorage.id]).moves)";
    page.eval("sessionStorage.id = history.state.sitting");
    let moves = page.eval(saved);
    page.reload();
    page.has_reported().has_moved().click("#undo").has_moved();
    assert_eq!(page.eval(saved), moves);

    page.eval("Storage.prototype.setItem = () => { throw new DOMException('full') }");
    page.eval("window.confirm = () => false");
    let table = page.click("#choices .playable").has_moved().text("#table");
    assert_eq!(page.click("#new-game").has_moved().text("#table"), table);
}

#[test]
#[ignore = "needs Chromium, and the playground built"]
fn rules_that_were_sent_answers_and_old_drafts_are_kept() {
    let (sender, folder) = (folder_with_the_page(), folder_with_the_page());
    let link = link_from(open_playground(&sender).follow_the_tip());
    let mut page = open_playground(&folder);
    page.visit(&folder, &link).has_reported().click("#to-ask").enter("#players", "random");
    let answer = page.enter("#count", "99").click("#simulate .go").finds(".change").text(".change");

    page.pick("hearts");
    assert_eq!(page.count(".change"), 0);
    assert!(
        page.text("#picker [value^=draft]").contains("paradoks · setting trump: colour? = blue")
    );
    let draft = page.value("#picker [value^=draft]");
    page.changing_work(|page| _ = page.enter("#picker", draft.as_str().unwrap()));
    page.eval("window.prompt = () => '<b>Blue</b>'");
    page.click("#rename").reload();
    assert_eq!(page.has_reported().text("#picker :checked"), "<b>Blue</b>");
    assert_eq!(page.text(".change"), answer);

    // As release 3 has saved it.
    page.eval(
        "localStorage.setItem('referee-draft-1-2', JSON.stringify({ time: Date.now() + 9000, work: {
            rules: { name: 'old.rules', text: 'game old extends whist' }, log: { name: 'game.ron', text: '' }, original: '', others: [] } }))",
    );
    page.visit(&folder, super::playground_page::PAGE).has_reported().shows("old.rules");

    // A log of another game does not put that in place of the user's rules.
    page.open_files(&[project("replays/hearts/revoke.ron")]).shows("old.rules");
    page.shows("This log has a game of hearts");
}

#[test]
#[ignore = "needs Chromium, and the playground built"]
fn the_table_explains_itself_on_a_phone() {
    let folder = folder_with_the_page();
    let mut page = open_playground(&folder);
    page.use_phone().click("#to-play").finds("#beside.open");
    page.shows("the highest card of the trump (red) colour").shows("wins the most rounds");
    page.shows("until somebody has no legal move").sit_down(1).shows("round colour");
    assert_eq!(page.text(".chair:has(.leads) b"), "Sonja");
    page.tap("#choices .forbidden", 1).finds(".refusal");
    assert!(page.sees_all_of(".refusal, .spot, #choices .face"));
    while page.has_moved().count("#open-replay") == 0 {
        page.click("#choices .playable");
    }
    page.shows("has no legal move. The game is over. Rounds won:");
    page.click("#open-replay").press("ArrowRight").press("ArrowRight").shows("Move 2, round 1");

    page.pick("hearts-passing").sit_down(5).shows("passes three cards");
    assert!(!page.text("#about").contains("No cards are dealt"));
    for _ in 0..3 {
        page.click("#choices .playable").has_moved();
    }
    page.shows(" to South.").shows("You get ");
    assert_eq!(page.count("#choices .gained"), 3);

    page.pick("schnapsen").sit_down(1);
    while page.count("[data-choice=close]") == 0 {
        page.click("#new-game").has_moved();
    }
    assert!(page.text(".facts").contains("upcard"));
    assert!(!page.click("[data-choice=close]").has_moved().text(".facts").contains("upcard"));

    page.click("#to-edit").rewrite("rules", "game watch extends whist\nchooser South for North");
    page.click("#to-play");
    page.until("document.querySelector('#status').innerText.includes('South chooses your cards')");
}

#[test]
#[ignore = "needs Chromium, and the playground built"]
fn the_opponents_learn_in_the_background_and_keep_what_they_learn() {
    let folder = folder_with_the_page();
    let mut page = open_playground(&folder);
    page.rewrite("rules", "game one extends oh-hell\noverride deal 1 each, 1 to upcard");
    page.click("#to-play").has_moved().enter("#play-players", "3").has_moved();
    assert_eq!(page.count(".chair"), 3);
    page.until("document.querySelector('#opponents').innerText.includes('has learnt')");
    let kept = "new Promise((done) => { indexedDB.open('referee-practice').onsuccess = ({ target }) => {
        target.result.transaction('runs').objectStore('runs').getAll().onsuccess = ({ target }) => done(target.result.map(({ time }) => time).join());
    } })";
    let times = page.eval(kept);
    assert_ne!(times, "");
    page.reload();
    page.until("document.querySelector('#opponents').innerText.includes('has learnt')");
    assert_eq!(page.eval(kept), times);

    page.click("#show-licences").finds("#licence-dialog[open]");
    page.shows("batsat").shows("@codemirror/view").shows("Apache License");
}
