//! Games of several deals.

use insta::assert_snapshot;
use referee::{Game, Log, Rules};
use serde_json::json;

use crate::support::Folder;

/// The lead goes round, and the match ends when someone has won two rounds.
const RULES: &str = "game pair extends whist
match
    each deal trump = none
    each later deal first_leader = next(first_leader)
    until any p in players: total[p] >= 2
";
const FIRST: &str = r#"(given: {"first_leader": "North"}, rounds: ["S2 SA S3 S4"])"#;
/// East leads, and wins.
const SECOND: &str = r#"(rounds: ["SA S2 S3 S4"])"#;

fn with_deals(deals: &[&str]) -> Folder {
    let deals: String = deals.iter().map(|deal| format!("        {deal},\n")).collect();
    let log = format!("Match(\n    rules: \"pair.rules\",\n    deals: [\n{deals}    ],\n)\n");
    Folder::with(&[("pair.rules", RULES), ("match.ron", &log)])
}

#[test]
fn the_scores_add_up_and_each_deal_has_an_outcome() {
    let folder = with_deals(&[FIRST, SECOND]);
    let outcome = &folder.run("check match.ron --format json").exits(0).objects()[0]["outcome"];
    assert_eq!(outcome["scores"], json!({"North": 0, "East": 2, "South": 0, "West": 0}));
    assert_eq!(outcome["deals"][1]["winners"], json!(["East"]));
    assert_snapshot!(folder.run("explain match.ron").exits(0).out);
}

#[test]
fn a_violation_counts_within_its_deal_and_a_stop_ends_the_match() {
    let folder = with_deals(&[FIRST, r#"(rounds: ["SA SA"])"#, SECOND]);
    let report = &folder.run("check match.ron --format json").exits(1).objects()[0];
    let violation = &report["violations"][0];
    assert_eq!(json!([violation["deal"], violation["move"]]), json!([2, 2]));
    assert_eq!(violation["causes"][0]["deal"], 2);
    assert_eq!(report["unplayed"], 4);
}

#[test]
fn what_is_no_match_is_an_error_with_its_place() {
    let unfinished = r#"(given: {"first_leader": "North"}, rounds: ["S2 SA"])"#;
    let logs: [&[&str]; 4] =
        [&[FIRST, SECOND, SECOND], &[FIRST, FIRST], &[unfinished, SECOND], &[]];
    let reports = logs.map(|deals| {
        let run = with_deals(deals).run("check match.ron").exits(2);
        run.out + &run.err
    });
    assert_snapshot!(reports.concat());
}

#[test]
fn complete_asks_for_the_whole_match() {
    with_deals(&[FIRST]).run("check match.ron").exits(0);
    with_deals(&[FIRST]).run("check match.ron --complete").exits(1).says("the match is not over");
    with_deals(&[FIRST, SECOND]).run("check match.ron --complete").exits(0);
}

#[test]
fn diff_names_the_deal_that_changes() {
    let folder = with_deals(&[FIRST, r#"(rounds: ["SA H2 S3 S4"])"#]);
    let variant = "game late extends pair\noverride match
    each deal trump = if deal == 2 then hearts else none
    each later deal first_leader = next(first_leader)
    until any p in players: total[p] >= 2\n";
    folder.write("late.rules", variant);
    assert_snapshot!(folder.run("diff match.ron --rules late.rules").exits(1).out);
}

#[test]
fn a_match_that_never_ends_meets_the_limit() {
    let rules = "game endless extends whist\ndeal 1 each\nmatch until false\n";
    let folder = Folder::with(&[("endless.rules", rules)]);
    for command in ["simulate --player random endless.rules", "generate endless.rules --out logs"] {
        folder.run(command).exits(2).says("the match is not over after 10000 deals");
    }
}

#[test]
fn generated_matches_are_whole_and_simulate_counts_their_deals() {
    let folder = Folder::new();
    folder.run("generate hearts-match --set target=30 --count 5 --out logs").exits(0);
    let reports = folder.run("check logs --complete --format json").exits(0).objects();
    let deals = reports[..5].iter().map(|log| log["outcome"]["deals"].as_array().unwrap().len());

    let figures =
        folder.run("simulate --player random hearts-match --set target=30 --count 5 --format json");
    let mean = figures.object()["deals"]["mean"].as_f64().unwrap();
    assert_eq!((5.0 * mean).round() as usize, deals.sum::<usize>());
}

#[test]
fn a_question_is_about_single_deals_and_whole_matches() {
    with_deals(&[]).run("find revoke pair.rules").says("this single deal");

    let shorter = "game short extends hearts-match\noverride target = 50\n";
    let run = Folder::with(&[("short.rules", shorter)]).run("compare short.rules").exits(1);
    run.says("this match tells").says("comes after the match has ended");
}

#[test]
fn the_library_plays_a_match_deal_by_deal() {
    let rules = Rules::built_in("hearts-match").unwrap().with_setting("target", "30").unwrap();
    let mut game = Game::deal(&rules, 3).unwrap();
    let mut deals = 1;
    loop {
        while !game.is_finished() {
            game.play(game.legal_moves()[0]).unwrap();
        }
        if !game.next_deal(3).unwrap() {
            break;
        }
        deals += 1;
    }
    let verdict = rules.replay(&Log::parse("match", &game.to_ron()).unwrap()).unwrap();
    let outcome = verdict.outcome();
    assert!(verdict.passed() && rules.lowest_score_wins());
    assert_eq!(outcome.deals.unwrap().len(), deals);
    assert!(outcome.scores.unwrap().iter().any(|(_, total)| *total >= 30));
}

#[test]
fn a_given_that_the_match_sets_out_of_its_range_is_named() {
    let rules = "game growing extends whist
given size: 1..2
deal size each
match each deal size = deal until deal == 3
";
    let run =
        Folder::with(&[("growing.rules", rules)]).run("simulate --player random growing.rules");
    run.exits(2).says("`size` must be from 1 to 2, not 3").says("the match sets it");
}

#[test]
fn the_totals_can_be_shown() {
    let folder = Folder::with(&[("pair.rules", &format!("{RULES}show total\n"))]);
    let rules = Rules::load(folder.path("pair.rules")).unwrap();
    let log = Log::parse("match", &format!("Match(deals: [{FIRST}, (rounds: [])])")).unwrap();
    let totals = ("total".to_owned(), "North 0, East 1, South 0, West 0".to_owned());
    assert!(Game::from_log(&rules, &log).unwrap().shown().contains(&totals));
}

#[test]
fn a_deal_expects_first_and_the_match_gets_what_is_left() {
    let check = |of_the_deal: &str, of_the_match: &str| {
        // East and South both revoke.
        let log = format!(
            r#"Match(rules: "pair.rules", expect: (violations: [{of_the_match}]), deals: [(
                given: {{"first_leader": "North"}}, rounds: ["SA H2 H3 S4", "S5 S7 S2 S6"],
                expect: (violations: [{of_the_deal}]),
            )])"#
        );
        Folder::with(&[("pair.rules", RULES), ("match.ron", &log)]).run("check match.ron")
    };
    let any = r#"(rule: "revoke")"#;
    for player in ["East", "South"] {
        check(&format!(r#"(rule: "revoke", player: "{player}")"#), any).exits(0);
    }
    check(&format!("{any}, {any}"), any).exits(1).says("only where other entries expect it");
}

#[test]
fn a_log_of_one_deal_may_always_give_its_number_and_the_totals() {
    let rules = format!(
        "{RULES}rule ace when card == SA say \"{{total[East]}} before deal {{deal}}\" then allow\n"
    );
    let log = r#"Tricks(rules: "pair.rules", rounds: ["SA"],
        given: {"trump": "none", "first_leader": "North", "deal": 2, "total": {"East": 1}})"#;
    let folder = Folder::with(&[("pair.rules", &rules), ("deal.ron", log)]);
    folder.run("check deal.ron").exits(1).says("1 before deal 2");
    folder.run("explain deal.ron").says("deal: 2");

    let own = "game own extends whist\ngiven total: number\nmatch until deal == total\n";
    folder.write("pair.rules", own);
    folder.write("deal.ron", log.replace(r#"{"East": 1}"#, "3"));
    folder.run("check deal.ron").exits(0);
}

#[test]
fn the_library_goes_on_after_a_claim_as_check_does() {
    let rules = r#"game claimed extends whist
deal 2 each
override hands required
given result: number? = none
override score result otherwise won[player]
rule too-many at end when (result otherwise 0) > 2 say "too many" then allow
match until deal == 2
"#;
    let log = r#"Match(deals: [(
        given: {"trump": "none", "first_leader": "North", "result": 1},
        hands: {"North": "SA HA", "East": "S2 H2", "South": "S3 H3", "West": "S4 H4"},
        rounds: ["SA S2 S3 S4"],
    )])"#;
    let rules = Rules::load(Folder::with(&[("x.rules", rules)]).path("x.rules")).unwrap();
    let next_deal = |log: &str| {
        Game::from_log(&rules, &Log::parse("match", log).unwrap()).unwrap().next_deal(1)
    };
    assert!(next_deal(log).unwrap());
    assert!(next_deal(&log.replace(r#", "result": 1"#, "")).is_err());
}

#[test]
fn a_call_of_two_words_is_one_unplayed_move() {
    for round in [r#""wish hearts, SA""#, r#"["wish hearts", "SA"]"#] {
        let stopped = r#"(given: {"first_leader": "North"}, rounds: ["SA SA"])"#;
        let folder = with_deals(&[stopped, &format!("(rounds: [{round}])")]);
        folder.write("pair.rules", format!("{RULES}call wish(c: colour)\noffer wish\n"));
        assert_eq!(
            folder.run("check match.ron --format json").exits(1).objects()[0]["unplayed"],
            2
        );
    }
}

#[test]
fn a_match_is_no_well_and_has_no_deal_0() {
    let folder = with_deals(&[FIRST]);
    let log = folder.read("match.ron");
    folder.write("well.ron", log.replace("Match(", "Well("));
    folder.run("check well.ron").exits(2).says("did you mean `Match`?");
    folder.write(
        "zero.ron",
        log.replace("Match(", r#"Match(expect: (violations: [(rule: "revoke", deal: 0)]),"#),
    );
    folder.run("check zero.ron").exits(2).says("this counts from 1, so it cannot be 0");
}
