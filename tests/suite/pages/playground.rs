//! Editing, asking and sending in the playground. `playground_table.rs` plays in it.

use serde_json::{Value, json};

use super::playground_page::{PAGE, folder_with_the_page, open_playground};
use crate::support::{BARRED, Folder, files_in, project, shipped};

const SELECTION: &str = "getSelection().toString()";

#[test]
#[ignore = "needs Chromium, and the playground built"]
fn it_opens_on_a_report_that_follows_each_edit() {
    let folder = folder_with_the_page();
    assert!(folder.read(PAGE).len() <= 4_000_000);
    let mut page = open_playground(&folder);
    page.shows("barred-colour: Viktor plays yellow after declaring to have none");
    assert!(page.count("#rules-editor .tok-keyword").as_u64() > Some(5));

    page.click("#report .excerpt.cause").until(&format!("{SELECTION} == 'Z3'"));
    page.shows("Move 2, round 1: Viktor plays Z3");
    page.click("#report .excerpt.rule")
        .until(&format!("{SELECTION} == 'card.colour in barred[player]'"));

    page.follow_the_tip().shows("1 log: 1 passed").shows("trump blue");
    page.paste("ish").shows("The rules have 1 mistake").shows("blueish");
    assert_eq!(page.text("#rules-editor .cm-lintRange-error"), "blueish");

    let is_its_own = |address: &Value| {
        ["file:", "blob:", "data:"].iter().any(|own| address.as_str().unwrap().starts_with(own))
    };
    assert!(page.requests.iter().all(is_its_own), "{:?}", page.requests);
}

#[test]
#[ignore = "needs Chromium, and the playground built"]
fn a_variant_has_completion_hovers_and_its_parent_to_read() {
    let folder = folder_with_the_page();
    let mut page = open_playground(&folder);
    page.changing_work(|page| _ = page.click("#new-variant")).shows("my-paradoks.rules");
    page.type_keys("override tr")
        .until("document.querySelector('.cm-completionLabel')?.innerText == 'trump'");
    page.type_keys("ump = none")
        .until("!document.querySelector('#rules-editor .cm-lintRange-error')")
        .has_reported();

    let middle = page.eval(
        "{ const line = [...document.querySelectorAll('#rules-editor .cm-line')].at(-1);
           const { right, top, height } = line.firstChild.getBoundingClientRect();
           JSON.stringify({ type: 'mouseMoved', x: right + 25, y: top + height / 2 }) }",
    );
    page.call("Input.dispatchMouseEvent", serde_json::from_str(middle.as_str().unwrap()).unwrap());
    page.finds(".cm-tooltip-hover .explanation");
    assert!(
        page.text(".cm-tooltip-hover").starts_with("trump: "),
        "{}",
        page.text(".cm-tooltip-hover")
    );

    page.rewrite("log", r#"Tricks(rounds: ["Y5 Y5 Y6 C2 Y1"])"#).click("#report .excerpt.rule");
    page.until(&format!("{SELECTION} == 'card in played'"));
    assert_eq!(page.text("#rule-files [aria-pressed=true]"), "paradoks.rules (read only)");
}

#[test]
#[ignore = "needs Chromium, and the playground built"]
fn it_gives_the_verdicts_of_the_binary_on_all_replays() {
    let folder = folder_with_the_page();
    let mut page = open_playground(&folder);
    let (rule_files, logs): (Vec<_>, Vec<_>) =
        files_in("replays").into_iter().partition(|file| file.extension().unwrap() == "rules");
    for log in logs {
        let games = folder.run(&format!("check --format json --show-expected {log:?}")).objects();
        let rules = games[0]["rules"].as_str().unwrap();
        let own_rules = rule_files.iter().find(|file| file.file_stem().unwrap() == rules);
        match own_rules {
            Some(own) => page.open_files(&[own.clone(), log.clone()]),
            None => page.pick(rules).open_files(std::slice::from_ref(&log)),
        };

        let totals = folder.run(&format!("check {log:?}")).out;
        // The page does not count the expected violations, which stand in brackets.
        let totals = totals.lines().last().unwrap().split(['(', ')']).step_by(2);
        let totals = String::from_iter(totals.map(str::trim_end));
        assert_eq!(page.text("#totals"), totals, "{log:?}");
        let violations = games.iter().flat_map(|game| game["violations"].as_array().unwrap());
        let line = |own: &Value| {
            let words =
                format!("{}: {}", own["rule"].as_str().unwrap(), own["message"].as_str().unwrap());
            format!("{} {}", own["at"]["line"], words.replace('`', ""))
        };
        let mut expected = Vec::from_iter(violations.map(line));
        expected.sort();
        let shown = page.eval(
            "[...document.querySelectorAll('#report article:has(.excerpt.rule)')]
                .map((own) => own.querySelector('.main .line').innerText + ' ' + own.querySelector('h3').innerText.replace(' (expected)', ''))
                .sort().join('\\n')",
        );
        assert_eq!(shown, expected.join("\n"), "{log:?}");
    }
}

#[test]
#[ignore = "needs Chromium, and the playground built"]
fn files_open_as_people_save_them() {
    let folder = folder_with_the_page();
    let windows = format!("\u{feff}{}", BARRED.replace('\n', "\r\n"));
    folder.write("wide.ron", Vec::from_iter(windows.encode_utf16().flat_map(u16::to_le_bytes)));
    folder.write("base.rules", "game base extends paradoks\ndrop rule round-count\n");
    folder.write("top.rules", "game top extends base\noverride trump = blue\n");
    folder.write("notes.txt", "Dear all,");
    let mut page = open_playground(&folder);

    page.open_files(&[project("replays/whist/revoke.ron")]).shows("whist.rules").shows("1 passed");
    page.open_files(&[folder.path("top.rules")]).shows("open that too");
    page.open_files(&[folder.path("base.rules")]).shows("base.rules (read only)");
    page.open_files(&["base.rules", "wide.ron", "top.rules"].map(|name| folder.path(name)));
    page.shows("base.rules (read only)").shows("1 log: 1 passed");
    page.open_files(&[folder.path("notes.txt")]).shows("1 log: 1 error");
    page.rewrite("log", "Well(moves: [(figure: 1, position: 0, rotation: 0)])").shows("1 error");
    page.changing_work(|page| _ = page.click("#report .notice button")).shows("1 log: 1 passed");
}

#[test]
#[ignore = "needs Chromium, and the playground built"]
fn opened_files_are_judged_as_the_binary_would_or_with_a_notice() {
    let folder = folder_with_the_page();
    let blue = shipped("rules/paradoks.rules").replace("colour? = red", "colour? = blue");
    folder.write("paradoks.rules", blue);
    folder.write("house.rules", "game mine extends paradoks-strict\n");
    folder.write("a.ron", BARRED.replace("rounds", "rules: \"house.rules\", rounds"));
    let mut page = open_playground(&folder);

    // A built-in variant extends the built-in game, whatever else is open.
    page.open_files(&["house.rules", "paradoks.rules", "a.ron"].map(|name| folder.path(name)));
    page.shows("1 log: 1 failed").shows("house.rules").shows("Not opened: paradoks.rules");
    assert_eq!(page.count("#report .notice"), 0);

    page.rewrite("log", &format!("{BARRED}Tricks(rules: \"far/whist.rules\", rounds: [])"));
    page.shows("This log has a game of far/whist.rules").shows("Open its rule file");

    let record = shipped("replays/records/online.lin");
    let whole = record.lines().find(|line| line.contains("md|")).unwrap();
    folder.write(
        "many.lin",
        format!("{whole}\n").repeat(24) + whole.trim_end().trim_end_matches('|'),
    );
    folder.run("check many.lin").says("cut off");
    page.open_files(&[folder.path("many.lin")]).shows("This log has a game of bridge");
    page.changing_work(|page| _ = page.click("#report .notice button"));
    page.shows("25 logs").shows("cut off");
    page.rewrite("log", BARRED).shows("many.ron");
}

#[test]
#[ignore = "needs Chromium, and the playground built"]
fn a_saved_log_gets_the_verdict_that_the_page_gave_it() {
    let ron = format!("{BARRED}{}", BARRED.replace("Tricks(", "Tricks(rules: \"paradoks\","));
    let json = r#"{"rounds": ["Y5 Z3 Y6 C2 Y1", "Z4 Z7 Z2 Y2 P3"]}"#;
    for (log, name, totals) in [(&*ron, "game.ron", "2 passed"), (json, "game.json", "1 passed")] {
        let folder = folder_with_the_page();
        let mut page = open_playground(&folder);
        let lenient =
            "game lenient extends paradoks\ndrop rule barred-colour\ndrop rule leader-paradox";
        page.rewrite("rules", lenient).rewrite("log", log).shows(totals);
        page.saved("#save-rules", &folder, "lenient.rules");
        page.saved("#save-log", &folder, name);
        folder.run("check saved").exits(0).says(totals);
    }
}

#[test]
#[ignore = "needs Chromium, and the playground built"]
fn what_is_saved_never_means_other_rules_than_the_page_did() {
    let folder = folder_with_the_page();
    let mut page = open_playground(&folder);
    page.follow_the_tip().changing_work(|page| _ = page.click("#new-variant"));
    page.saved("#save-rules", &folder, "my-paradoks.rules");
    folder.run("test saved/my-paradoks.rules").exits(2).says("paradoks.rules");

    page.rewrite("rules", "game broken extends").click("#save-page");
    page.until("document.querySelector('#alert').innerText.includes('nobody could play them')");
}

#[test]
#[ignore = "needs Chromium, and the playground built"]
fn a_renamed_game_is_compared_with_what_it_was() {
    let folder = folder_with_the_page();
    let mut page = open_playground(&folder);
    page.rewrite("rules", &shipped("rules/paradoks.rules").replace("game paradoks", "game mine"));
    page.click("#to-ask").click("#compare .go").finds("#compare .verdict");
    page.shows("no game tells paradoks from mine");

    // Another game that is pasted over it is no edit of it.
    page.rewrite("rules", &shipped("rules/games/whist.rules").replace("game whist", "game mine"));
    page.enter("#players", "random").enter("#count", "50").click("#simulate .go").finds(".favours");
    assert_eq!(page.count(".change"), 0);
}

#[test]
#[ignore = "needs Chromium, and the playground built"]
fn its_answers_are_those_of_compare_and_simulate() {
    let folder = folder_with_the_page();
    let mut page = open_playground(&folder);
    page.click("#to-ask")
        .click("#compare .go")
        .finds("#compare article")
        .shows("nothing to compare");

    page.follow_the_tip().click("#compare .go").finds("#compare .verdict");
    page.shows(
        "found: this game tells the original from your edit in 5 moves. No shorter one does.",
    );
    page.shows("Which in your edit rests on");
    assert_eq!(page.count("#compare .felt .large:not(.waiting)"), 5);
    let log = page.saved("#compare .row .plain", &folder, "difference.ron");
    folder
        .run("compare paradoks --set trump=blue")
        .exits(1)
        .says(log.lines().nth(3).unwrap().trim());
    folder.run("check saved/difference.ron").exits(0).says("<built-in>/paradoks.rules");

    let harmless = "game same extends paradoks\noverride trump = if 1 < 2 then red else blue";
    page.rewrite("rules", harmless).shows("edited since");
    page.click("#compare .go")
        .finds("#compare .verdict.good")
        .shows("whatever its length. That is proved.");

    // The figures are the command's, for the edited rules alone and beside the original.
    let variant =
        "game few extends oh-hell\noverride deal 2 each, 1 to upcard\noverride dealer = North\n";
    folder.write("base.rules", variant);
    folder.write("top.rules", "game top extends base\noverride score won[player]\n");
    page.open_files(&["top.rules", "base.rules"].map(|name| folder.path(name))).click("#to-ask");
    page.enter("#ask-players", "3");
    for (players, option) in [("random", "--player random"), ("hasty", "--practice 5000")] {
        page.enter("#players", players).enter("#count", "321").enter("#games-seed", "8");
        page.click("#simulate .go").finds("#simulate[aria-busy=false] .change");
        let options = format!("{option} --count 321 --seed 8 --set players=3");
        let printed = |rules| {
            let out = folder.run(&format!("simulate {rules} {options}")).out;
            Vec::from_iter(out.replace(" players=3", "").split_whitespace()).join(" ")
        };
        assert!(printed("top.rules").contains(&page.text(".favours")), "{}", page.text(".favours"));
        assert!(printed("base.rules --against top.rules").contains(&page.text(".change")));
    }
}

#[test]
#[ignore = "needs Chromium, and the playground built"]
fn a_question_shows_its_progress_can_be_stopped_and_holds_up_no_edit() {
    let folder = folder_with_the_page();
    let mut page = open_playground(&folder);
    page.click("#to-ask")
        .enter("#players", "hasty")
        .enter("#count", "100000000")
        .click("#simulate .go");
    page.until("document.querySelector('#simulate .progress').innerText.includes('practising')");
    page.until("document.querySelector('#simulate progress[max=\"100000000\"]')?.value > 0");
    page.click("#to-edit").follow_the_tip().shows("1 log: 1 passed");
    page.click("#to-ask").click("#simulate .stop").finds(".statistics").shows("edited since");
    page.until("document.querySelector('.statistics').shadowRoot.textContent.includes('before it had played all 100000000')");

    let hard = "game hard extends bridge\nrule late\n when move == 52 and hand.size == 2\n say \"late\"\n then allow";
    page.rewrite("rules", hard).click("#compare .go");
    page.until(
        "document.querySelector('#compare .progress').innerText.includes('No game of up to')",
    );
    page.click("#compare .stop")
        .finds("#compare .verdict")
        .shows("undecided: you stopped the search. No game of up to");
}

pub fn link_from(page: &mut super::chromium::Browser) -> String {
    page.click("#share").finds("#link-dialog[open]");
    let link = page.eval("document.querySelector('#link').value");
    format!("{PAGE}#{}", link.as_str().unwrap().split_once('#').unwrap().1)
}

#[test]
#[ignore = "needs Chromium, and the playground built"]
fn work_outlasts_a_reload_and_any_link() {
    let (sender, receiver) = (folder_with_the_page(), folder_with_the_page());
    let link = link_from(open_playground(&sender).follow_the_tip());

    let mut page = open_playground(&receiver);
    page.rewrite("log", "// My own work\nTricks(rounds: [])").reload();
    page.has_reported().shows("My own work");
    page.visit(&receiver, &link).has_reported().shows("trump blue").shows("1 log: 1 passed");
    page.rewrite("log", "// An answer").reload();
    page.has_reported().shows("An answer");

    let earlier = page.eval("document.querySelectorAll('#picker [value^=draft]')[1].value");
    page.changing_work(|page| _ = page.enter("#picker", earlier.as_str().unwrap()))
        .shows("My own work");

    let swapped = format!("{}AAAA{}", &link[..200], &link[204..]);
    for damaged in [&link[..link.len() - 3], &link[..60], &swapped, &format!("{PAGE}#work=%%")] {
        page.visit(&receiver, damaged)
            .has_reported()
            .shows("This link is damaged")
            .shows("An answer");
    }
    assert_eq!(page.count("#picker [value^=draft]"), 2);
}

#[test]
#[ignore = "needs Chromium, and the playground built"]
fn going_back_from_a_link_leads_to_ones_own_draft() {
    let (sender, receiver) = (folder_with_the_page(), folder_with_the_page());
    let link = link_from(open_playground(&sender).follow_the_tip());
    let (_, fragment) = link.split_once('#').unwrap();

    let mut page = open_playground(&receiver);
    page.rewrite("log", "// My own work");
    page.changing_work(|page| _ = page.eval(&format!("location.hash = {fragment:?}")));
    page.rewrite("log", "// An answer");
    page.changing_work(|page| _ = page.eval("history.back()")).shows("My own work");
    assert_eq!(page.count("#picker [value^=draft]"), 2);
}

#[test]
#[ignore = "needs Chromium, and the playground built"]
fn a_saved_page_opens_at_the_table_and_a_strangers_text_stays_text() {
    let folder = folder_with_the_page();
    let markup = "</script><img src=x onerror=alert(1)>";
    let rules = format!(
        "/// {markup}\ngame odd extends paradoks\n/// {markup}\nrule no-ones\n when card.number == 1\n say \"{markup}\"\n then allow\n"
    );
    let mut page = open_playground(&folder);
    page.rewrite("rules", &rules).shows(&format!("no-ones: {markup}"));
    page.click("#to-ask").click("#compare .go").finds("#compare .verdict");
    assert_eq!(page.count("img:not(.cm-widgetBuffer)"), 0);

    let playtester = Folder::new();
    playtester.write("odd.html", page.saved("#save-page", &folder, "odd.html"));
    let mut page = super::chromium::Browser::open(&playtester, "odd.html");
    page.has_moved().shows("Your turn").click("#close-about");
    page.click("[data-choice=Y1]").finds("#objections article");
    page.shows(&format!("no-ones: {markup}"));
    assert_eq!(page.count("img:not(.cm-widgetBuffer)"), 0);
}

#[test]
#[ignore = "needs Chromium, and the playground built"]
fn a_failure_of_the_engine_or_the_storage_loses_no_work() {
    let folder = folder_with_the_page();
    let mut page = open_playground(&folder);
    page.eval(
        "{ const post = Worker.prototype.postMessage;
           Worker.prototype.postMessage = function () { Worker.prototype.postMessage = post; post.call(this, 'no request') } }",
    );
    page.follow_the_tip().shows("referee has failed at this").paste(" ").shows("1 log: 1 passed");
    page.reload();
    page.has_reported().shows("trump blue");

    page.eval("Storage.prototype.setItem = () => { throw new DOMException('full') }");
    page.rewrite("log", "// Too much").shows("has not saved your last changes").shows("Too much");
}

#[test]
#[ignore = "needs Chromium, and the playground built"]
fn it_fits_a_phone_and_follows_dark_mode() {
    let folder = folder_with_the_page();
    let mut page = open_playground(&folder);
    page.use_phone().emulate("prefers-color-scheme", "dark");
    assert_eq!(page.style("body", "backgroundColor"), json!("rgb(22, 24, 29)"));
    for game in ["paradoks", "bridge", "hearts-match", "tetrominoes"] {
        page.pick(game).sit_down(1);
        for mode in ["play", "ask", "edit"] {
            page.click(&format!("#to-{mode}"));
            assert_eq!(page.eval("document.documentElement.scrollWidth"), 320, "{game}, {mode}");
        }
    }
}
