//! Inputs of hostile sizes, under a memory cap.

use referee::Rules;

use crate::support::{BARRED, Folder, LEGAL, Run};

fn capped(files: &[(&str, &str)], arguments: &str) -> Run {
    let cap = if cfg!(target_os = "linux") { "ulimit -v 2097152;" } else { "" };
    Folder::with(files).shell(&format!("{cap} referee {arguments}"))
}

fn rules(additions: &str) -> Run {
    capped(&[("x.rules", &format!("game x extends paradoks\n{additions}"))], "test x.rules")
}

#[test]
fn a_violation_far_to_the_right() {
    let log = BARRED.replace('\n', "").replace("\"Y2\"", &format!("{}\"Y2\"", " ".repeat(70_000)));
    let run = capped(&[("x.ron", &log)], "check")
        .exits(1)
        .says("x.ron:1:70087")
        .says("did not follow yellow");
    assert!(run.out.lines().all(|line| line.chars().count() <= 80), "{}", run.out);
}

#[test]
#[ignore = "slow"]
fn deep_nesting_in_logs() {
    let nested = |open: &str, close: &str, depth| {
        LEGAL.replace(
            "rounds",
            &format!("meta: {}1{}, rounds", open.repeat(depth), close.repeat(depth)),
        )
    };
    for (open, close) in [("[", "]"), ("(", ")"), ("(a: ", ")"), ("Some(", ")"), ("{1: ", "}")] {
        capped(&[("x.ron", &nested(open, close, 63))], "check").exits(0);
        capped(&[("x.ron", &nested(open, close, 100_000))], "check").exits(2).says("64 levels");
    }
}

#[test]
fn deep_nesting_in_rules() {
    for (open, close) in [
        ("(", ")"),
        ("[", "]"),
        ("abs(", ")"),
        ("if true then ", " else 1"),
        ("any c in deck: ", ""),
    ] {
        for depth in [65, 40_000] {
            rules(&format!("let _x = {}1{}", open.repeat(depth), close.repeat(depth)))
                .exits(2)
                .says("64 levels");
        }
    }
    rules(&format!("let _x = {}", "(".repeat(100_000))).exits(2).says("64 levels");
    rules(&format!("let _x = {}1{}", "(".repeat(64), ")".repeat(64))).exits(0);
}

#[test]
fn long_expressions() {
    rules(&format!("let _x = 1{}", "+1".repeat(1_000_000))).exits(2).says("1 MiB");
    for (before, after) in [("", "+1"), ("not ", ""), ("-", ""), ("", ".a")] {
        rules(&format!("let _x = {}move{}", before.repeat(50_000), after.repeat(50_000)))
            .exits(2)
            .says("200 operators");
    }
    rules(&format!("let _x = [move{}]", ",move".repeat(20_000))).exits(2).says("200 operators");
}

#[test]
fn definitions_that_grow() {
    let chain = |first: &str, count, link: &str| {
        let link =
            |n: usize| link.replace('@', &format!("d{}", n - 1)).replace('$', &format!("d{n}"));
        [first.to_owned()].into_iter().chain((1..=count).map(link)).collect::<Vec<_>>().join("\n")
    };
    rules(&chain("let d0 = move", 40, "let $ = @ + @")).exits(2).says("500000 parts");
    rules(&chain("let d0(n: number) = n + n", 40, "let $(n: number) = @(@(n))"))
        .exits(2)
        .says("the limit");
    rules(&chain("let d0 = move", 2000, "let $ = @")).exits(2).says("200 operators");
    rules(&chain("setting d0 = 2", 40, "setting $ = @ * @")).exits(2).says("overflows");
    let doubled = format!(
        "let f(n: number) = n + n\nrule r when {}move{} > 0 say \"\" then stop",
        "f(".repeat(40),
        ")".repeat(40)
    );
    rules(&doubled).exits(2).says("steps, the limit");
}

#[test]
fn quantifiers_and_ranges_that_would_take_too_long() {
    for condition in [
        &format!("{}false", "any c in deck: ".repeat(12)),
        "any n in -9000000000000000000..9000000000000000000: false",
    ] {
        rules(&format!("rule r when {condition} say \"\" then stop"))
            .exits(2)
            .says("steps, the limit");
    }
    rules("override numbers 1..9000000000000000000").exits(2).says("the limit for a card's number");
    rules("rule r when move in 1..9000000000000000000 say \"\" then stop").exits(0);
}

#[test]
fn the_deepest_rules_fit_a_threads_stack() {
    let deep = format!("{}move{}", "abs(".repeat(20), ")".repeat(20));
    let quantifiers = "any p in [Igor]: ".repeat(60);
    let text = format!(
        "game x extends paradoks\nlet _a = {deep}\nrule r when {quantifiers}move{} > 0 say \"\" then stop",
        "+1".repeat(130)
    );
    let load_and_explain = move || {
        let verdict = Rules::parse("x", &text)
            .unwrap()
            .replay(&referee::Log::parse("x", LEGAL).unwrap())
            .unwrap();
        verdict.violations().count()
    };
    assert_eq!(std::thread::spawn(load_and_explain).join().unwrap(), 1);
}

#[test]
fn a_million_violations() {
    let log = format!("Tricks(rounds: [{}])", "\"Y1 Y1 Y1 Y1 Y1\",".repeat(200_000));
    let files =
        [("x.ron", log.as_str()), ("x.rules", "game x extends paradoks drop rule leader-paradox")];
    let run =
        capped(&files, "check --rules x.rules").exits(1).says("999980 more violations not shown");
    assert_eq!(run.out.matches("× repeated-card").count(), 20);
}

#[test]
fn a_huge_log_is_refused_unread() {
    let folder = Folder::new();
    std::fs::File::create(folder.path("huge.ron")).unwrap().set_len(257 << 20).unwrap();
    folder.run("check").exits(2).says("256 MiB");
}

#[test]
fn maps_inside_maps_and_endless_parameters() {
    capped(
        &[("x.ron", "Tricks(rounds: [], given: {\"a\": {\"b\": {\"c\": {\"d\": 1}}}})")],
        "check",
    )
    .exits(2)
    .says("cannot be a map");
    let parameters: Vec<_> = (0..50_000).map(|n| format!("a{n}: number")).collect();
    rules(&format!("let f({}) = 1", parameters.join(","))).exits(2).says("16 parameters");
}

#[test]
fn many_loose_expectations_that_all_need_rearranging() {
    let rounds = 30_000;
    let by_round: String =
        (1..=rounds).map(|round| format!("(rule: \"r\", round: {round}),")).collect();
    let by_player = "(rule: \"r\", player: \"A\"),".repeat(rounds);
    let log = format!(
        "Tricks(rounds: [{}], expect: (violations: [{by_round}{by_player}]))",
        "\"B1 B1\",".repeat(rounds)
    );
    let rules =
        "game x plays tricks players A, B colours black \"B\" numbers 1 leader A, then A winner A
        rule r when true say \"\" then allow";
    capped(&[("x.ron", &log), ("x.rules", rules)], "check --rules x.rules").exits(0);
}

fn capped_fault(arguments: &str) -> Run {
    let cap = if cfg!(target_os = "linux") { "ulimit -v 1048576;" } else { "" };
    Folder::faults().shell(&format!("{cap} referee {arguments}"))
}

#[test]
fn nesting_costs_no_more_than_its_steps() {
    capped_fault("test tallest.rules").exits(0);
    capped_fault("test deep-typo.rules").exits(2).says("compare with `==`");
    capped_fault("check repeat.ron --rules deep-causes.rules").exits(1);
}

#[test]
fn millions_of_violations_at_one_move() {
    capped_fault("check bar.ron --rules many.rules")
        .exits(1)
        .says("3999980 more violations not shown");
    capped_fault("explain bar.ron --rules many.rules").exits(1).says("3999900 more violations");
    capped_fault("diff bar.ron --rules many.rules").exits(1).says("and 3999980 more");

    let text =
        "game x extends mini-tetris rule x for each n in 1..40000 when true say \"{n}\" then allow";
    let log = referee::Log::parse("log", "Well(moves: [(1, 0, 0), (1, 0, 0)])").unwrap();
    let verdict = Rules::parse("x", text).unwrap().replay(&log).unwrap();
    let numbers = verdict.violations().map(|violation| violation.message.parse::<u32>().unwrap());
    assert!(numbers.eq((1..=40_000).chain(1..=40_000)));
}

#[test]
fn a_log_with_too_many_moves_is_refused_before_it_is_read() {
    let log = format!("Well(moves: [{}])", "0,".repeat(10_000_001));
    capped(&[("x.ron", &log)], "check").exits(2).says("more than 10000000 entries");
}
