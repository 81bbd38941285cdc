//! Playing in the playground.

use serde_json::json;

use super::chromium::Browser;
use super::playground_page::{folder_with_the_page, open_playground};

/// Makes the first legal move, and gives it as one would type it in `try`.
const FIRST_LEGAL_MOVE: &str = "(() => {
    const find = (selector) => document.querySelector(selector);
    const press = (choice) => find(`[data-choice=${choice}]`).click();
    if (!find('.shaft')) {
        const first = find('#choices .playable');
        first.click();
        return first.dataset.choice ?? '';
    }
    for (let turns = 0; turns < 4; turns++, press('turn')) {
        for (let step = 0; step < 10; step++) press('left');
        for (let step = 0; step < 10; step++, press('right')) {
            if (find('.shaft.forbidden')) continue;
            const typed = find('.aim').innerText.match(/\\d+/g).join(' ');
            press('drop');
            return typed;
        }
    }
})()";

fn play_to_the_end(page: &mut Browser) -> String {
    let mut typed = String::new();
    while page.has_moved().count("#save-game") == 0 {
        typed += page.eval(FIRST_LEGAL_MOVE).as_str().expect("some move is legal");
        typed += "\n";
    }
    typed
}

#[test]
#[ignore = "needs Chromium, and the playground built"]
fn a_seed_gives_the_game_of_the_binary() {
    let folder = folder_with_the_page();
    folder.write("short.rules", "game short extends hearts-match\noverride target = 20\n");
    let mut page = open_playground(&folder);
    for game in ["paradoks", "schnapsen", "euchre", "tetrominoes", "short.rules"] {
        let name = game.trim_end_matches(".rules");
        if name == game {
            page.pick(game)
        } else {
            page.open_files(&[folder.path(game)])
        };
        let typed = play_to_the_end(page.sit_down(11));
        let saved = page.saved("#save-game", &folder, &format!("{name}.ron"));

        let run = folder
            .feed(&format!("try {game} --practice 500 --seed 11 --out {name}.ron"), typed)
            .exits(0);
        assert_eq!(saved, folder.read(&format!("{name}.ron")), "{game}");
        run.says(&page.text("#status b"));
        page.click("#open-replay").finds("#finished .replay-view :is(.felt, .well)");
    }
    assert!(folder.read("short.ron").matches("hands:").count() > 1);
}

#[test]
#[ignore = "needs Chromium, and the playground built"]
fn an_illegal_card_is_explained_and_a_move_can_be_advised_and_taken_back() {
    let folder = folder_with_the_page();
    let mut page = open_playground(&folder);
    page.pick("hearts").sit_down(3).shows("West plays C2. Your turn.");
    let table = page.text("#game");

    page.click("#choices .forbidden").finds("#objections article");
    page.shows("revoke: North plays S2 while holding clubs").shows("North holds C3");
    page.shows("round 1: West leads C2").shows("card.colour != round_colour");
    page.shows("Not allowed: North plays S2 while holding clubs");

    page.press("h").finds(".hinted:focus");
    let advice = page.text(".advice");
    folder
        .feed("try hearts --practice 500 --seed 3", "hint\n")
        .says(advice.trim_start_matches("search"));

    page.press_enter();
    page.until("document.querySelectorAll('#choices .face').length == 12").has_moved();
    let later = page.text("#game");
    page.reload();
    assert_eq!(page.has_moved().text("#game"), later);
    assert_eq!(page.press("u").has_moved().text("#game"), table);
}

#[test]
#[ignore = "needs Chromium, and the playground built"]
fn the_page_has_no_card_that_the_seat_cannot_see() {
    let folder = folder_with_the_page();
    let mut page = open_playground(&folder);
    page.pick("hearts-passing")
        .sit_down(5)
        .enter("#seat", "2")
        .has_moved()
        .shows("give (in secret)");
    page.click("#choices .playable").has_moved();
    // The rules themselves name the card that opens.
    page.eval("document.querySelector('#beside .settings').remove()");
    let drawn = page.eval("document.querySelector('#play').outerHTML");

    folder.feed("try hearts-passing --practice 500 --seed 5 --out deal.ron", "quit\n");
    let deal = folder.read("deal.ron");
    for (player, is_own) in [("North", false), ("East", false), ("South", true), ("West", false)] {
        let hand = deal.lines().find(|line| line.contains(&format!("\"{player}\": ["))).unwrap();
        let cards = Vec::from_iter(
            hand.split('"').filter(|word| word.len() == 2 && *word != ", " && *word != "],"),
        );
        assert_eq!(cards.len(), 13);
        for card in cards {
            let is_drawn = drawn.as_str().unwrap().contains(&format!("{card}<"));
            assert_eq!(is_drawn, is_own, "{card} of {player}");
        }
    }
}

#[test]
#[ignore = "needs Chromium, and the playground built"]
fn a_figure_is_held_and_the_next_ones_are_in_view() {
    let folder = folder_with_the_page();
    let mut page = open_playground(&folder);
    let sketches = "[...document.querySelectorAll('.sketches svg')].map((own) => own.ariaLabel)";
    page.pick("tetrominoes-bag").sit_down(3);
    let before = page.eval(&format!("{sketches}.join()"));
    assert_eq!(page.count(".sketches svg"), 5);
    page.press("c").until(&format!("{sketches}.length == 6"));
    let next = before.as_str().unwrap().split(',').next().unwrap();
    page.shows(&format!("{next} has come."));
    page.press("c").finds("#objections article");
    page.shows("hold-twice");
}

#[test]
#[ignore = "needs Chromium, and the playground built"]
fn a_well_is_played_by_keys_and_by_touch() {
    let folder = folder_with_the_page();
    let mut page = open_playground(&folder);
    page.pick("tetrominoes").sit_down(3).press("ArrowUp");
    for _ in 0..10 {
        page.press("ArrowLeft");
    }
    page.shows("position 0, rotation 1").press("ArrowDown").has_moved();
    // Those of the figure that was dropped, and of the one that is being aimed.
    assert_eq!(page.count("#table .block"), 8);

    let corner = page
        .eval("JSON.stringify(document.querySelector('#table .walls').getBoundingClientRect())");
    let corner: serde_json::Value = serde_json::from_str(corner.as_str().unwrap()).unwrap();
    let point = json!([{"x": corner["right"].as_f64().unwrap() - 5.0, "y": corner["bottom"].as_f64().unwrap() - 5.0}]);
    let tap = |page: &mut Browser| {
        page.call("Input.dispatchTouchEvent", json!({"type": "touchStart", "touchPoints": point}));
        page.call("Input.dispatchTouchEvent", json!({"type": "touchEnd", "touchPoints": []}));
    };
    tap(&mut page);
    page.until("/position [678]/.test(document.querySelector('.aim').innerText)");
    assert_eq!(page.count("#table .block"), 8);
    tap(&mut page);
    page.until("document.querySelectorAll('#table .block').length == 12");
}

#[test]
#[ignore = "needs Chromium, and the playground built"]
fn a_playtester_is_told_the_variant_and_keeps_a_typed_seed() {
    let folder = folder_with_the_page();
    let mut page = open_playground(&folder);
    page.rewrite("rules", "game short extends hearts-match\noverride target = 27");
    page.sit_down(5).shows("Choose a card for “give”");
    page.shows("someone's total reaches target (27)").shows("the queen of spades 13");

    page.enter("#seed", "7").click("#new-game").has_moved();
    assert_eq!(page.eval("document.querySelector('#seed').value"), "7");
    page.click("#new-game").has_moved();
    assert_ne!(page.eval("document.querySelector('#seed').value"), "7");
}
