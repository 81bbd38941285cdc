//! Calls during the play, and piles in order.

use insta::assert_snapshot;
use referee::{Game, Log, Rules};
use serde_json::json;

use crate::support::Folder;

const DEAL: &str = r#"rules: "schnapsen",
    given: {"dealer": "South", "upcard": "DQ"},
    hands: {"North": "CT HK SA SK ST", "South": "DA DJ DK DT SJ"},
    piles: {"stock": "HQ CJ SQ CQ HT HA CA CK HJ"}"#;

fn schnapsen(rounds: &str) -> String {
    format!("Tricks(\n    {DEAL},\n    rounds: [{rounds}],\n)\n")
}

fn with_log(rounds: &str) -> Folder {
    Folder::with(&[("game.ron", &schnapsen(rounds))])
}

#[test]
fn a_round_reads_the_same_as_a_list_and_as_one_string() {
    let outcome = |rounds| {
        let report = with_log(rounds).run("check game.ron --format json").exits(1).objects();
        let violation = &report[0]["violations"][0];
        json!([violation["rule"], violation["call"], violation["round"], violation["player"]])
    };
    let expected = json!(["bad-exchange", 3, 3, "South"]);
    assert_eq!(
        outcome(r#"["ST", "SJ"], ["marry hearts", "close", "HQ", "DJ"], ["exchange"]"#),
        expected
    );
    assert_eq!(outcome(r#""ST SJ", "Marry  Hearts, close, HQ DJ", "exchange""#), expected);
}

#[test]
fn a_drawn_card_points_at_its_place_in_the_stock() {
    let run = with_log(r#""ST SJ", "close, CT DJ""#).run("check game.ron").exits(1);
    assert_snapshot!(run.says("South drew CJ from stock").out);
}

#[test]
fn what_is_no_game_is_an_error_with_its_place() {
    let twice = schnapsen("").replace("HQ CJ", "HK CJ");
    let early = schnapsen("").replace("rounds:", r#"calls: ["close"], rounds:"#);
    let logs = [schnapsen(r#""ST, close""#), schnapsen(r#""clse""#)];
    let reports = logs.iter().chain([&twice, &early]).map(|log| {
        let run = Folder::with(&[("game.ron", log)]).run("check game.ron").exits(2);
        run.out + &run.err
    });
    assert_snapshot!(reports.collect::<String>());
}

#[test]
fn explain_shows_the_calls_and_the_table() {
    let folder = with_log(r#""ST SJ", "marry hearts, close, HQ DJ""#);
    assert_snapshot!(folder.run("explain game.ron").exits(0).out);

    let steps = folder.run("explain game.ron --format json").objects();
    let kinds: Vec<_> = steps.iter().map(|step| step["step"].as_str().unwrap()).collect();
    assert_eq!(kinds, ["start", "move", "move", "call", "call", "move", "move", "end"]);
}

#[test]
fn an_empty_pile_gives_no_card() {
    let rules = r#"game dry extends whist
deal 1 each, 1 to stock
pile stock in order
remember turned: card?
    after round draw from stock
override hands required
    after round draw from stock for each p
rule turned-nothing at end when turned == none say "" then allow

example "North draws the only card"
    given trump = none
    given first_leader = North
    hand North: SA
    hand East: S2
    hand South: S3
    hand West: S4
    pile stock: HA
    SA S2 S3 S4
    HA HA
       ^^ not-in-hand
"#;
    let turned_first = rules.replace("    HA HA\n       ^^", "    HA\n    ^^");
    let runs = [rules, &turned_first]
        .map(|rules| Folder::with(&[("dry.rules", rules)]).run("test dry.rules").code);
    assert_eq!(runs, [Some(0), Some(1)]);
}

#[test]
fn a_call_that_can_be_made_for_ever_meets_the_limit() {
    let rules = r#"game chatter extends whist
call chat
offer chat
rule no-cards when true say "" then stop
"#;
    let folder = Folder::with(&[("chatter.rules", rules)]);
    for command in ["simulate --player random chatter.rules", "generate chatter.rules --out logs"] {
        folder.run(command).exits(2).says("has laid no card after 1000 calls, the limit");
    }
}

#[test]
fn generated_games_with_slips_break_each_rule() {
    let folder = Folder::new();
    folder.run("generate schnapsen --count 1500 --slips 0.1 --out logs").exits(0);
    let mut run = folder.run("check logs --format short").exits(1);
    for rule in ["bad-close", "bad-exchange", "bad-marriage", "marriage-not-led", "revoke"] {
        run = run.says(rule);
    }
}

#[test]
fn questions_find_games_with_calls_and_draws() {
    let variant = "game lax extends schnapsen\ndrop rule marriage-not-led\n";
    let folder = Folder::with(&[("lax.rules", variant)]);
    let answer = folder.run("compare lax.rules --format json").object();
    assert_eq!((&answer["moves"], &answer["shortest"]), (&json!(2), &json!(true)));
}

#[test]
fn the_library_plays_calls_and_shows_the_table() {
    let rules = Rules::built_in("schnapsen").unwrap();
    let log = Log::parse("game", &schnapsen(r#""ST SJ""#)).unwrap();
    let mut game = Game::from_log(&rules, &log).unwrap();
    let legal = game.legal_moves().into_iter().map(|next| rules.move_text(next).unwrap());
    assert_eq!(legal.collect::<Vec<_>>(), ["marry hearts", "close", "SK", "SA", "HQ", "HK", "CT"]);

    game.play(rules.parse_move("close").unwrap()).unwrap();
    let shown = game.shown();
    let value = |label| &shown.iter().find(|own| own.0 == label).unwrap().1;
    assert_eq!([value("closer"), value("stock")], ["North", "8"]);
    assert!(game.to_ron().contains(r#"["close"]"#));
}

#[test]
fn mistakes_in_offers_phases_and_piles() {
    let mistakes = [
        "call shout\noffer shout when card == SA",
        "offer shout",
        "call shout\nphase loud after each round takes shout turn player",
        "pile stock\nremember up: card?\n    after round draw from stock",
        "pile stock in order\n    after round assign [SA]",
        "remember n: number\n    after round add 1 underneath",
        "secret shout",
        "show card",
        "match each deal won = 1 until true",
        "match keep trump until true",
    ];
    let reports = mistakes.map(|declarations| {
        let rules = format!("game odd extends whist\n{declarations}\n");
        let run = Folder::with(&[("odd.rules", &rules)]).run("test odd.rules").exits(2);
        run.out + &run.err
    });
    assert_snapshot!(reports.concat());
}

const STOCK: &str = "game stocked extends whist
deal 1 each, 4 to stock
pile stock in order
override hands required
    after round draw from stock for each p
";

#[test]
fn only_hands_that_are_required_can_draw() {
    let optional = STOCK.replace("required", "optional");
    let folder = Folder::with(&[("required.rules", STOCK), ("optional.rules", &optional)]);
    folder.run("test required.rules").exits(0);
    folder.run("test optional.rules").exits(2).says("hands that a log may leave out");
}

#[test]
fn a_pile_shows_its_size_unless_something_is_shown_under_its_name() {
    let stock_with = |show: &str| {
        let folder = Folder::with(&[("x.rules", &format!("{STOCK}{show}"))]);
        let game = Game::deal(&Rules::load(folder.path("x.rules")).unwrap(), 1).unwrap();
        let shown = game.shown().into_iter().filter(|(label, _)| label == "stock");
        Vec::from_iter(shown.map(|(_, value)| value))
    };
    assert_eq!(stock_with("show stock = 7"), ["7"]);
    assert_eq!(stock_with("show stock = 7 if stock.size == 0"), ["4"]);
    assert_eq!(stock_with("remember up: card?\nshow stock = up"), ["4"]);
}

#[test]
fn a_phase_before_itself_is_warned_of() {
    let rules = "game x extends whist\ncall hello\nphase p before p takes hello turn North\n";
    Folder::with(&[("x.rules", rules)])
        .run("test x.rules")
        .exits(0)
        .says("cannot come before itself");
}

const BETS: &str = "game bets extends whist
call bet(n: 1..3, c: colour)
call wish(c: colour)
offer bet, wish
";

#[test]
fn a_call_in_a_round_may_be_any_variant_of_an_enum() {
    let folder = Folder::with(&[("bets.rules", BETS)]);
    let rules = Rules::load(folder.path("bets.rules")).unwrap();
    let read = |call: &str| {
        let given = r#"given: {"trump": "none", "first_leader": "North"}"#;
        let log = Log::parse("log", &format!("Tricks({given}, rounds: [[{call}, SA]])")).unwrap();
        Game::from_log(&rules, &log).unwrap().to_ron()
    };
    for variant in
        ["Bet(1, Hearts)", "Bet(n: 1, c: Hearts)", "Call(Bet(1, Hearts))", "Bet((1, Hearts))"]
    {
        assert_eq!(read(variant), read(r#""bet 1 hearts""#), "{variant}");
    }
    assert_eq!(read("Wish(c: Hearts)"), read(r#""wish hearts""#));
}

#[test]
fn compare_names_a_call_that_one_side_lacks() {
    let run = Folder::with(&[("bets.rules", BETS)]).run("compare bets.rules").exits(1);
    assert!(!run.says("whist has no call `").out.contains("not a card"));
}

#[test]
fn a_card_in_place_of_a_call_within_a_round_is_told_so() {
    let rules =
        "game x extends whist\ncall nod\nphase nodding after each move takes nod turn North\n";
    let log = r#"Tricks(rules: "x.rules", given: {"trump": "none", "first_leader": "North"}, rounds: ["SA S2"])"#;
    let run = Folder::with(&[("x.rules", rules), ("a.ron", log)]).run("check a.ron");
    run.exits(2).says("`S2` is played where a call is due");
}
