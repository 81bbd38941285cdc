//! `solve`, and the library's player.

use std::collections::HashSet;

use referee::{Player, Rules};
use serde_json::{Value, json};

use crate::support::model::{MINI, Well};
use crate::support::{Folder, Run};

fn solve(additions: &str, options: &str) -> Run {
    let folder = Folder::with(&[("x.rules", &format!("game x extends mini-tetris\n{additions}"))]);
    folder.run(&format!("solve --rules x.rules --format json {options}"))
}

fn survives(additions: &str) -> Value {
    solve(additions, "").exits(0).object()["survives"].clone()
}

/// The counts of wells come from an independent exhaustive search.
#[test]
#[ignore = "slow"]
fn the_known_answers() {
    for (rules, width, limit, lost) in [
        ("mini-tetris", 3, 5, None),
        ("mini-tetris", 3, 4, None),
        ("mini-tetris", 3, 3, Some((1, 27))),
        ("mini-tetris", 4, 4, Some((8, 1196))),
        ("mini-tetris", 5, 4, Some((11, 9325))),
        ("mini-tetris", 6, 4, Some((28, 69_305))),
        ("mini-tetris", 6, 5, None),
        ("mini-tetris-clear-first", 3, 3, None),
        ("tetrominoes", 4, 7, Some((5, 501_849))),
    ] {
        let options = format!(
            "solve --format json --rules {rules} --set width={width} --set line_limit={limit}"
        );
        let answer = Folder::new().run(&options).exits(0).object();
        match lost {
            Some((count, wells)) => {
                assert_eq!(answer, json!({"forever": false, "survives": count, "wells": wells}));
            }
            None => {
                assert_eq!((&answer["forever"], &answer["survives"]), (&json!(true), &json!(null)));
            }
        }
    }
}

#[test]
fn the_player_loses_in_no_well_that_it_can_reach() {
    for width in [3, 4, 5] {
        let rules = Rules::built_in("mini-tetris")
            .unwrap()
            .with_setting("width", &width.to_string())
            .unwrap();
        let mut player = Player::new(&rules).unwrap();
        let (mut pending, mut seen) = (std::collections::VecDeque::from([vec![]]), HashSet::new());
        while let Some(history) = pending.pop_front() {
            let mut well = Well::new(width, 5, false);
            player.init(history.len());
            for &figure in &history {
                player.new_figure(figure).unwrap();
                let (_, broken) = well.drop(
                    MINI[figure as usize - 1],
                    player.get_position().into(),
                    player.get_rotation().into(),
                );
                assert_eq!(broken, None, "after {history:?}");
            }
            if seen.insert(well) {
                pending.extend((1..=3).map(|figure| [&history[..], &[figure]].concat()));
            }
        }
        assert!(seen.len() > 3);
    }
}

#[test]
fn a_users_own_rule_changes_the_answer() {
    let rule = |when: &str| format!("rule own when {when} say \"\" then allow");
    assert_eq!(survives(&rule("figure == \"1\"")), 0);
    assert_eq!(survives(&format!("remember n: number after move add 1\n{}", rule("n == 7"))), 7);
    // Rotations 0 and 2 of the bar leave the same blocks, but only one of them is safe to remember.
    let turn = "drop figure 2 drop figure 3 remember last: number = 2 after move assign rotation\n";
    assert_eq!(survives(&format!("{turn}{}", rule("last != 2"))), Value::Null);
    let each = "rule tall after clearing for each c in well.columns when height(c) > 0 say \"\" then allow";
    assert_eq!(survives(each), 0);
    let chained =
        "remember a: number after move add 1\nremember b: truth after move assign a > 2\n";
    assert_eq!(survives(&format!("{chained}{}", rule("b"))), 3);
}

#[test]
fn end_rules_and_unread_facts_play_no_part() {
    let score = "remember score: number = 1 after move assign score * 1000\nrule low at end when score < 5 say \"\" then allow";
    assert_eq!(survives(score), Value::Null);
}

#[test]
#[ignore = "slow"]
fn what_cannot_be_searched_gets_no_guess() {
    assert_eq!(
        solve("rule odd when move % 2 == 9 say \"\" then stop", "")
            .exits(2)
            .says("they read `move`")
            .out,
        ""
    );
    solve(
        "remember n: number after move add 1\nrule low when n < 0 say \"\" then stop",
        "--memory 1MiB",
    )
    .exits(2)
    .says("memory bound of 1.00 MiB")
    .says("`n`");
    solve("rule zero on landing when 1 / well.holes == 9 say \"\" then stop", "")
        .exits(2)
        .says("divided by zero");
    solve("override rule bad-rotation when rotation * rotation > 30", "")
        .exits(2)
        .says("too many rotations");
    Folder::new().run("solve --rules paradoks").exits(2).says("needs rules that play well");
}

#[test]
fn the_witness_fails_at_its_last_move_only() {
    let folder = Folder::new();
    folder.run("solve --set width=5 --set line_limit=4 --out out/loss.ron").exits(0);
    let verdict = folder.run("check out --format json").exits(1).object();
    let violations = verdict["violations"].as_array().unwrap();
    assert_eq!(
        (violations.len(), &violations[0]["move"], &verdict["unplayed"]),
        (1, &json!(12), &json!(0))
    );
    folder.run("solve --set line_limit=3 --out out/loss.ron").exits(2).says("already exists");
    folder.run("solve --out same --emit-cpp same --force").exits(2).says("name one file");
    folder.run("solve --out none.ron").exits(0).says("no witness");
}

#[test]
fn the_emitted_player_compiles_and_passes() {
    let header = "void init(int n);\nvoid new_figure(int figure_type);\nint get_position();\nint get_rotation();\n";
    let grader = r#"#include <cstdio>
        #include "tetris.h"
        int main() {
            int n, figure;
            if (std::scanf("%d", &n) != 1) return 1;
            init(n);
            while (std::scanf("%d", &figure) == 1) {
                new_figure(figure);
                std::printf("%d %d\n", get_position(), get_rotation());
            }
        }"#;
    let folder = Folder::with(&[("tetris.h", header), ("grader.cpp", grader)]);
    for (options, exit) in [("", 0), ("--set width=5", 0), ("--set line_limit=3", 1)] {
        folder.run(&format!("solve {options} --emit-cpp tetris.cpp --force")).exits(0);
        folder
            .shell("c++ -std=c++11 -Wall -Wextra -Werror grader.cpp tetris.cpp -o player")
            .exits(0);
        folder.run(&format!("grade {options} --count 6 -- ./player")).exits(exit);
    }
}

#[test]
fn rotations_outside_0_to_3_count_where_the_rules_allow_them() {
    let folder = Folder::faults();
    folder.run("solve --rules turns.rules").exits(0).says("for ever");
    assert_eq!(folder.feed("play --rules turns.rules", "1 1").exits(0).out, "0 -1\n");
    assert_eq!(survives("override rule bad-rotation when rotation not in 20..23"), Value::Null);
    assert_eq!(
        survives("override rule bad-rotation when rotation % 6 != 0 or rotation % 4 == 2"),
        survives("override rule bad-rotation when rotation != 0")
    );
    assert_eq!(survives("override rule bad-rotation on landing"), Value::Null);
}
