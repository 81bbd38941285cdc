//! Rule sets that tempt a search into a false proof, and what it says where it has none.

use serde_json::json;

use crate::support::{Folder, project};

fn traps() -> Folder {
    Folder::copy_of(&project("tests/faults/proofs"))
}

/// Without random play, which could find the game behind a false proof's back.
#[track_caller]
fn shortest(folder: &Folder, question: &str, moves: i64) {
    let answer = folder.run(&format!("{question} --no-random-play --format json")).exits(1);
    let right =
        json!({"result": "found", "moves": moves, "shortest": true, "ruled_out": moves - 1});
    assert_eq!(answer.object(), right, "{question}");
}

#[test]
fn a_well_that_is_empty_again_is_not_the_start() {
    let folder = traps();
    folder.run("check perfect-clear.ron").exits(1).says("the well is empty again");
    let narrower = "--set width=9 --moves 6";
    shortest(&folder, &format!("find perfect-clear perfect-clear.rules {narrower}"), 3);
    shortest(&folder, &format!("compare wide.rules perfect-clear.rules {narrower}"), 3);
    shortest(&folder, "find perfect-clear perfect-clear.rules --set width=3", 1);
}

#[test]
fn a_side_that_has_stopped_keeps_its_own_count_of_moves() {
    let folder = traps();
    folder.run("diff stops.ron --rules goes-on.rules --only scores").exits(1);
    shortest(&folder, "compare stops.rules goes-on.rules --only scores", 3);
}

#[test]
fn a_well_that_only_one_side_can_start_is_a_difference() {
    let folder = Folder::with(&[("x.rules", "game x extends mini-tetris given level: 0..1")]);
    shortest(&folder, "compare x.rules", 0);
    shortest(&folder, "compare mini-tetris mini-tetris-garbage --only violations", 0);
}

#[test]
fn a_fact_that_only_guards_a_failing_update_is_part_of_a_state() {
    let rules = "game x plays well columns 1 figure 1 #
        rule skip when true say \"\" then ignore
        remember n: number on ignored move assign min(n + 1, 5)
        remember unread: number on ignored move assign 1 / (position - position) if n == 3";
    shortest(&Folder::with(&[("x.rules", rules)]), "find --error x.rules", 3);
}

#[test]
fn two_sides_that_read_one_log_differently_are_never_the_same() {
    let folder = traps();
    folder.run("diff texts.ron --rules texts-swapped.rules").exits(1);
    let refusal = folder.run("compare texts.rules texts-swapped.rules").exits(2);
    refusal.says("`C` means `calm` in the first, and means `cross` in the second");
    shortest(&folder, "compare left-over.rules left-over-more.rules", 0);
}

#[test]
fn a_card_that_only_one_side_reads_number_first_is_not_overlooked() {
    let game = "game x plays tricks players A, B numbers 1..1
        leader A, then round.winner winner round.first";
    let folder = Folder::with(&[
        ("a.rules", &format!("{game} colours red \"R\", black \"K\"")),
        ("b.rules", &format!("{game} colours red \"R\" cards king \"K1\" 1")),
    ]);
    folder.run("compare a.rules b.rules").exits(2).says("`1K` means `K1` in the first");
}

#[test]
fn an_empty_last_round_counts_as_a_move() {
    let folder = traps();
    shortest(&folder, "compare empty-round.rules", 1);
    shortest(&folder, "find empty empty.rules", 1);
    folder.run("check empty.ron").exits(1);
    let warning = folder.run("test empty.rules").says("ends in an empty round");
    assert!(!warning.out.contains("never"));
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "slow"]
fn a_rule_set_with_very_many_values_is_answered_in_little_memory() {
    let mut rules = "game g plays tricks players A, B colours red \"R\" numbers 1..2
        leader A, then round.winner winner round.first
        rule r when f0[1][card.number] > 70 say \"x\" then allow\n"
        .to_owned();
    for fact in 0..240 {
        rules += &format!(
            "remember f{fact}: number per number per number after move add 1 for card.number, move % 64\n"
        );
    }
    let folder = Folder::with(&[("many.rules", &rules)]);
    let answer = folder.shell("ulimit -v 2097152; referee find r many.rules --moves 50");
    answer.exits(0).says("in up to 50 moves");
}

#[test]
#[ignore = "slow"]
fn a_stuck_game_with_odd_hands_points_to_dealt() {
    let folder = Folder::new();
    folder.run("find --stuck --legal hearts").exits(1).says("`--dealt` allows only those");
    // With no cards, every bid is 0, and the hook then forbids the dealer's.
    folder.run("find --stuck --legal oh-hell").exits(1).says("`--dealt` allows only those");
}

#[test]
fn a_legal_game_that_gets_stuck_has_no_violation_at_all() {
    let rules = "game x extends whist
        deal 2 each
        rule no-black-lady when leading and card == SQ say \"no\" then ignore";
    let folder = Folder::with(&[("x.rules", rules)]);
    let answer = folder.run("find --stuck --legal --dealt x.rules --out stuck.ron").exits(1);
    answer.says("this legal game of x with a proper deal gets stuck in 4 moves");
    folder.run("check stuck.ron").exits(0);
    folder.run("find --stuck --legal --dealt hearts --moves 1").exits(0);
}

#[test]
fn games_with_even_hands_are_proved_never_to_get_stuck() {
    for game in ["oh-hell", "spades"] {
        let answer = Folder::new()
            .run(&format!("find --stuck --legal --dealt {game} --timeout 20"))
            .exits(0);
        answer.says("whatever its length");
    }
}

#[test]
fn without_a_whole_proof_it_says_that_holders_can_move() {
    let rules = "game x extends whist
        override hands optional after round add hands[round.leader] for round.leader";
    let answer =
        Folder::with(&[("x.rules", rules)]).run("find --stuck --legal --dealt x.rules --moves 1");
    answer.exits(0).says("whoever holds a card has a legal move");
}

#[test]
fn find_says_that_ends_when_stuck_ends_the_stuck_games() {
    let answer = Folder::faults().run("find --stuck --legal chance/ends-when-stuck.rules");
    answer.exits(0).says("`ends when stuck` ends these games");
}

#[test]
fn the_rules_can_be_named_in_either_way() {
    let folder = Folder::faults();
    shortest(&folder, "compare --rules nines.rules", 6);
    shortest(&folder, "find barred-colour nines.rules", 7);
    folder.run("find nines.rules").exits(2).says("`find` needs something to look for in `nines`");
    folder.run("compare paradoks whist").exits(2).says("simulate --rules A --against B");
}

#[test]
fn an_edited_copy_is_compared_with_the_built_in_game() {
    let folder = Folder::new();
    folder.shell("referee rules paradoks --copy my.rules").exits(0);
    folder.write("my.rules", folder.read("my.rules").replacen("= red", "= blue", 1));
    folder.run("compare my.rules").exits(1).says("tells <built-in>/paradoks.rules from my.rules");
    folder.run("compare paradoks").exits(2).says("nothing to compare");
}

#[test]
fn a_none_names_what_has_kept_games_out() {
    let folder = Folder::with(&[
        (
            "a.rules",
            "game a extends paradoks given n: 0..1 = 0 rule z at start when n == 1 say \"\" then allow",
        ),
        ("b.rules", "game b extends paradoks promise rule p when card == C1 say \"\" then allow"),
    ]);
    folder.run("find z a.rules --dealt").exits(0).says("so `--dealt` leaves those out");
    // A promise keeps no game out.
    folder.run("compare b.rules --only winners").exits(0).says("whatever its length");
}
