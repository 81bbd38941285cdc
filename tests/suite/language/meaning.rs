//! What the language means, as docs/reference/language.md settles it.

use referee::{Log, Rules, Verdict};

fn replay(game: &str, additions: &str, log: &str) -> Result<Verdict, referee::Error> {
    let rules = Rules::parse("test.rules", &format!("game test extends {game}\n{additions}"))
        .unwrap_or_else(|error| panic!("{}", error.report()));
    rules.replay(&Log::parse("log", log).unwrap())
}

/// Rounds of Paradoks, apart by `/`.
fn tricks(additions: &str, rounds: &str) -> Verdict {
    replay(
        "paradoks",
        additions,
        &format!("Tricks(rounds: {:?})", rounds.split('/').collect::<Vec<_>>()),
    )
    .unwrap()
}

fn well(additions: &str, moves: &str) -> Result<Verdict, referee::Error> {
    replay("mini-tetris", additions, &format!("Well(moves: [{moves}])"))
}

fn messages(verdict: &Verdict) -> Vec<String> {
    verdict
        .violations()
        .filter(|violation| violation.rule == "probe")
        .map(|violation| violation.message)
        .collect()
}

fn causes(verdict: &Verdict) -> Vec<usize> {
    let last = verdict.violations().filter(|violation| violation.rule == "probe").last().unwrap();
    last.causes.iter().filter_map(|cause| cause.move_number).collect()
}

fn winners(verdict: &Verdict) -> Vec<String> {
    verdict
        .outcome()
        .winners
        .unwrap()
        .into_iter()
        .map(|winner| winner.unwrap_or("-".to_owned()))
        .collect()
}

fn probe(moment: &str, when: &str, say: &str) -> String {
    format!("rule probe {moment} when {when} say \"{say}\" then allow\n")
}

#[test]
fn expressions_have_these_values() {
    let definitions = "let a = 5\nlet b = 2\nlet twice(n: number) = n + n\n";
    for (expression, value) in [
        ("a-b", "3"),
        ("card_of(red, 9223372036854775807 - move + 1)", "none"),
        ("card_of(blue, -1)", "none"),
        ("1 + 2 * 3 - -4", "11"),
        ("-7 / 2", "-4"),
        ("-7 % 2", "1"),
        ("twice(twice(card.number))", "24"),
        ("not 1 == 2 and 2 in 1..2 or false", "true"),
        ("if leading then 1 else if a > b then 2 else 3", "2"),
        ("none == none and trump != none", "true"),
        ("(first c in played where c.number == 9) otherwise C1", "C1"),
        ("(first c in played where c.number == 9).colour", "none"),
        ("(first c in played where false) in deck", "false"),
        ("barred[first p in players where false]", "nothing"),
        ("barred[Viktor] + red - [blue]", "red, yellow"),
        ("played", "Y5, Z3"),
        ("round.plays", "Y5, Y6, Z3"),
        ("round.first == Y5 and card in round.plays", "true"),
        ("count c in deck where c.number > 7", "8"),
        ("sum p in round.plays: p.number == 14", "true"),
        ("all p in players: barred[p].size < 2", "true"),
        ("sum n in 1..3: 2 * n - 1", "11"),
        ("highest n in numbers: n - lowest n in numbers: n", "8"),
        ("any c in played where c.colour == red", "false"),
        ("lowest p in round.plays where p.colour == red: p.number", "none"),
        ("(best p in round.plays by 1).player", "Sonja"),
        ("sum n in 1..card.number: n", "21"),
        ("min(a, b) + max(a, b) + abs(b - a)", "10"),
        ("next(next(round.leader))", "Igor"),
        ("card_of(blue, card.number)", "P6"),
        ("card_of(blue, 10)", "none"),
        ("round.number * 100 + round.turn * 10 + move", "133"),
        ("1 / (move - 3)", "?"),
    ] {
        let additions =
            format!("{definitions}{}", probe("", "move == 3", &format!("{{{expression}}}")));
        assert_eq!(messages(&tricks(&additions, "Y5 Z3 Y6")), [value], "{expression}");
    }
}

#[test]
fn the_well_has_these_facts() {
    // The corner hangs from the upright domino, and the last move lies on top of it.
    let moves = "(2, 0, 1), (3, 0, 3), (2, 1, 0)";
    let say = "{well.lines} {well.blocks} {well.holes} {height(1)} {holes(1)} {filled(1, 4)}";
    let seen = |moment, say| {
        messages(
            &well(&format!("drop rule line-limit\n{}", probe(moment, "move == 3", say)), moves)
                .unwrap(),
        )
    };
    assert_eq!(seen("", say), ["4 5 3 4 3 true"]);
    assert_eq!(
        seen("on landing", "{well.lines} {well.holes} {well.full} {figure.bottom}"),
        ["5 7 0 5"]
    );
    assert_eq!(
        seen(
            "",
            "{figure == \"2\"} {figure.width} {figure.height} {figure.blocks} {height(-1)} {well.columns}"
        ),
        ["true 2 1 2 0 0, 1, 2"]
    );
    let cleared = well(
        &probe("after clearing", "true", "{well.cleared} {well.lines}"),
        "(2, 0, 1), (2, 1, 0)",
    );
    assert_eq!(messages(&cleared.unwrap()), ["0 2", "1 1"]);
}

#[test]
fn rules_see_the_state_before_the_move_and_updates_follow_in_order() {
    let facts =
        "remember a: number after move add 1\nremember b: number after move assign a * 10\n";
    assert_eq!(
        messages(&tricks(&(facts.to_owned() + &probe("", "true", "{a} {b}")), "Y1 Y2 Y2 Y3")),
        ["0 0", "1 10", "2 20"]
    );
}

#[test]
fn facts_change_at_every_moment() {
    let fact = "remember n: number per player = 1
        at start add 10 for Igor
        after round add 100 for round.winner
        at end remove 1 for each p
        override setting max_rounds = 1
        score n[player]";
    let scores = tricks(fact, "Y9 Y1 Y2 Y3 Y4").outcome().scores.unwrap();
    assert_eq!(scores.iter().map(|(_, score)| *score).collect::<Vec<_>>(), [10, 0, 0, 100, 0]);
}

#[test]
fn allow_goes_on_and_ignore_and_stop_do_not() {
    let broken = |consequence| {
        let rules = format!(
            "override rule repeated-card then {consequence}\n{}",
            probe("", "move == 2", "")
        );
        tricks(&rules, "Y1 Y1 Y2").violations().map(|violation| violation.rule).collect::<Vec<_>>()
    };
    assert_eq!(broken("allow"), ["repeated-card", "probe", "incomplete-round"]);
    assert_eq!(broken("ignore"), ["repeated-card", "incomplete-round"]);
    assert_eq!(broken("stop"), ["repeated-card"]);
}

#[test]
fn ignored_leads_leave_the_table_defined() {
    // The blue cards set the colour of round 2. Nothing stands in round 3, so Igor leads round 4 too.
    let verdict = tricks(
        "drop rule leader-paradox",
        "Y9 Y1 Y2 Y3 Y4/Y9 P1 P9 Y8 P2/Y1 Y1 Y1 Y1 Y1/Z9 Z1 Z2 Z3 Z4",
    );
    assert_eq!(winners(&verdict), ["Sonja", "Igor", "-", "Igor"]);
}

#[test]
fn a_tie_goes_to_the_earlier_play() {
    assert_eq!(
        winners(&tricks("override rule repeated-card then allow", "Y1 Y9 Y9 Y2 Y9")),
        ["Viktor"]
    );
}

#[test]
fn the_leaders_promise_follows_the_variant() {
    let rounds = "Y5 C1 Y2 Y3 Y4/Y9 P1 P2 P3 P4";
    assert_eq!(tricks("", rounds).unplayed(), 4);
    assert!(tricks("drop rule barred-colour", rounds).passed());
}

#[test]
fn an_empty_last_round_is_incomplete() {
    assert_eq!(
        tricks("", "Y1 Y2 Y3 Y4 Y5/").violations().next().unwrap().message,
        "the last round has 0 of its 5 cards"
    );
}

#[test]
fn a_variant_can_replace_the_players_and_the_deck() {
    let variant = "override players A, B\noverride first_leader = B\noverride numbers 0..1, top \"T\"\noverride colours red \"r\"";
    assert_eq!(winners(&tricks(variant, "r0 rT")), ["A"]);
}

#[test]
fn a_variant_can_change_the_figures() {
    let variant = "drop figure 1\noverride figure 2 ###\nfigure \"dot\" #";
    assert_eq!(well(variant, "(2, 0, 0), (\"dot\", 2, 0)").unwrap().outcome().lines, Some(1));
    assert!(well(variant, "(1, 0, 0)").unwrap_err().to_string().contains("`1` is not a figure"));
}

#[test]
fn a_figure_that_is_ignored_on_landing_is_taken_back() {
    let verdict =
        well("override rule line-limit then ignore", "(1, 0, 1), (1, 0, 1), (1, 1, 1), (1, 2, 1)")
            .unwrap();
    assert_eq!((verdict.violations().count(), verdict.outcome().lines), (1, Some(3)));
}

#[test]
fn what_cannot_be_carried_out_is_an_error() {
    let fault = |additions: &str, moves: &str| {
        well(additions, moves).unwrap_err().diagnostics()[0].message().to_owned()
    };
    assert!(fault("drop rule outside-well", "(1, 1, 0)").ends_with("the figure is outside it"));
    assert!(fault("drop rule line-limit", &"(1, 0, 1),".repeat(400)).contains("passes 1024 lines"));
    assert_eq!(
        fault(&probe("", "1 / position == 1", ""), "(1, 0, 0)"),
        "a number is divided by zero"
    );
    assert_eq!(
        fault("remember _n: number = 2 after move assign _n * _n", &"(1, 0, 0),".repeat(7)),
        "a number overflows"
    );
    assert!(fault("remember _s: set of number after move add 64", "(1, 0, 0)").contains("0 to 63"));
    assert!(
        fault(&probe("", "any n in 0..move * 999: false", ""), "(1, 0, 0)")
            .contains("more than 256")
    );
}

#[test]
fn causes_follow_the_facts_that_decided() {
    let cited = |facts: &str, when: &str| {
        causes(&tricks(
            &format!("{facts}\n{}", probe("", &format!("move == 5 and ({when})"), "")),
            "Y1 P2 Y3 P4 Z5",
        ))
    };
    let seen = "remember seen: set of colour after move add card.colour";
    assert_eq!(cited(seen, "blue in seen"), [2]);
    assert_eq!(cited(seen, "red in seen or yellow in seen or blue in seen"), [1]);
    assert_eq!(cited(seen, "yellow in seen and blue in seen"), [1, 2]);
    assert_eq!(cited(seen, "seen.size == 2"), [2, 1]);
    assert_eq!(
        cited(&format!("{seen} after move remove yellow if move == 4"), "yellow not in seen"),
        [4]
    );
    assert_eq!(
        cited(
            &format!("{seen}\nremember copy: set of colour after move assign seen if move == 4"),
            "blue in copy"
        ),
        [2]
    );
    assert_eq!(
        cited("remember n: number after move add 1 if card.colour == yellow", "n == 2"),
        [3]
    );
    assert_eq!(
        cited(
            "remember n: number after move add 1 if leading\nremember m: number after move assign n if move == 3",
            "m == 1"
        ),
        [1]
    );
    assert_eq!(cited("remember c: colour? after move assign card.colour", "c == blue"), [4]);
    assert_eq!(cited("remember b: truth after move assign true", "b"), [4]);
    assert_eq!(cited("", "any c in played: c.number == 3"), [3]);
    assert_eq!(cited("", "(count p in round.plays where p.colour == blue) == 2"), [2, 4]);
}

#[test]
fn a_well_violation_cites_the_move_that_it_rests_on() {
    let rule = probe("on landing", "well.lines == 4", "");
    assert_eq!(causes(&well(&rule, "(1, 0, 1), (2, 2, 1), (1, 0, 0)").unwrap()), [1]);
}

#[test]
fn a_forgiven_bar_cites_the_latest_failure() {
    let log = r#"Tricks(rounds: ["Y9 Z1 Y1 Y2 Y3", "Y8 Z2 Y4 Y5 Y6", "P9 Y7 P1 P2 P3"])"#;
    let verdict = replay("paradoks-forgiving", "", log).unwrap();
    assert_eq!(verdict.violations().next().unwrap().causes[0].move_number, Some(7));
}

#[test]
fn measures_of_the_well_cite_the_moves_that_built_them() {
    let moves = "(1, 0, 1), (3, 4, 2), (3, 6, 2)";
    let cited = |when: &str| {
        causes(
            &well(&format!("override width = 8\n{}", probe("after clearing", when, "")), moves)
                .unwrap(),
        )
    };
    assert_eq!(cited("height(0) - height(1) == 3"), [1]);
    assert_eq!(cited("well.holes == 2"), [2]);
    assert_eq!(cited("holes(4) + height(0) == 4"), [2, 1]);
}

#[test]
fn for_each_goes_through_any_collection() {
    let columns =
        probe("after clearing for each c in well.columns", "height(c) == 0", "column {c}");
    assert_eq!(messages(&well(&columns, "(2, 1, 1)").unwrap()), ["column 0", "column 2"]);

    let blue = "remember blues: set of card after round add p for each p in round.plays if p.colour == blue\n";
    let verdict = tricks(
        &(blue.to_owned() + &probe("at end for each c in blues", "true", "{c}")),
        "Y1 P2 Y3 P4 Z5",
    );
    assert_eq!(
        (messages(&verdict), causes(&verdict)),
        (vec!["P2".to_owned(), "P4".to_owned()], vec![5])
    );

    let verdict = tricks(&probe("at end for each p in [Lea, Sonja]", "true", ""), "Y1 Y2 Y3 Y4 Y5");
    assert_eq!(
        verdict.violations().map(|violation| violation.player.unwrap()).collect::<Vec<_>>(),
        ["Lea", "Sonja"]
    );
}

#[test]
fn a_files_own_name_wins_over_the_tables() {
    let own = "let leading = 7\nlet deck = [Y9]\nremember hands: number after move add 1\n";
    let rules = format!("{own}{}", probe("", "move == 2", "{leading} {deck} {hands}"));
    assert_eq!(messages(&tricks(&rules, "Y1 Y2 Y3 Y4 Y5")), ["7 Y9 1"]);
    let in_parent = tricks(own, "Y1 Y2 Y3 Y4 Y5/Y1").violations().next().unwrap();
    assert_eq!(in_parent.rule, "leader-paradox");
}

#[test]
fn after_a_stop_the_score_counts_the_moves_that_were_replayed() {
    let verdict = tricks("override rule repeated-card then stop score moves", "Y1 Y1 Y2 Y3 Y4");
    assert_eq!(verdict.outcome().scores.unwrap()[0].1, 2);
}
