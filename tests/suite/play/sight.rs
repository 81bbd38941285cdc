//! A seat is told nothing that it has not seen.

use std::collections::{HashMap, HashSet};

use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use crate::support::{Folder, seeded};

const REFUSED: &str = "That move is taken back. Try another.\n";

/// B has the only seat that is watched. The deck is so small that many deals look the same from it.
const TABLE: &str = r#"game veiled plays tricks
players A, B
colours red "R"
numbers 1..5
deal 2 each, 1 to stock
hands required
leader A, then A
winner round.first
pile stock in order
call hide(card: card)
call peek
secret hide
phase hiding takes hide turn A
rule unheld when card not in hand say "{player} lacks {card}" then stop
remember hidden: card? after hide assign card
remember omen: number after move assign sum c in hands[A]: c.number
remember laid: number after move add 1
"#;

/// What B cannot know, and what it can.
const NUMBERS: [&str; 8] = [
    "omen",
    "(sum c in hands[A]: c.number)",
    "(hidden.number otherwise 0)",
    "(stock.top.number otherwise 0)",
    "past",
    "laid",
    "stock.size",
    "(sum c in hands[B]: c.number)",
];

/// `{N}` stands for one of the numbers.
const PARTS: [&str; 9] = [
    "rule odd when player == B and card.number == 1 and {N} > 0 say \"odd {{N}}\" then ignore",
    "rule even when player == B and card.number == 2 and {N} % 2 == 0 say \"even\" then stop",
    "rule also when player == B and card.number == 2 say if {N} > 3 then \"high\" else \"low\" then allow",
    "rule many for each c in hands[A] when player == B and card.number == 3 say \"{c}\" then allow",
    "remember told: number after move add 1 because \"it is {{N}}\"
     rule tale when player == B and told > 0 and card.number == 4 say \"tale\" then ignore",
    "rule late after round when round.last.number == 5 and {N} > 1 say \"late {{N}}\" then allow",
    "offer peek when player == B and {N} > 4
     rule blind before peek when true say \"blind\" then ignore",
    "phase extra after each move when player == A and {N} > 4 takes peek turn A",
    "override hands required after round draw from stock for B",
];

const MATCH: &str = "score 0\nmatch keep past until deal == 2";

fn rule_file(parts: &[&str], numbers: &[&str], is_a_match: bool) -> String {
    let mut text = format!("game variant extends veiled\n{}\n", parts.join("\n"));
    for number in numbers.iter().cycle().take(text.matches("{N}").count()) {
        text = text.replacen("{N}", number, 1);
    }
    text += "remember past: number at end assign hidden.number otherwise 0\n";
    if is_a_match { text + MATCH } else { text }
}

/// For each refusal: all else that the seat has been shown before it, and the refusal itself.
fn refusals(output: &str) -> Vec<(String, String)> {
    let (mut seen, mut all) = (String::new(), Vec::new());
    for answer in output.split("\n> ") {
        let answer = format!("{answer}\n");
        match answer.split_once('\n').filter(|_| answer.ends_with(REFUSED)) {
            Some((typed, refusal)) => all.push((format!("{seen}{typed}"), refusal.to_owned())),
            None => seen += &answer,
        }
    }
    all
}

/// Gives how many refusals were met again in another deal.
fn hold_refusals_to_the_view(folder: &Folder, options: &str, moves: &str) -> usize {
    folder.write("moves", moves.repeat(6));
    let script =
        format!("for seed in $(seq 24); do referee try {options} --seed $seed <moves; done");
    let run = folder.shell(&script);
    let (mut known, mut met_again) = (HashMap::new(), 0);
    for game in run.out.split("You play ") {
        for (seen, refusal) in HashMap::<_, _>::from_iter(refusals(game)) {
            if let Some(earlier) = known.insert(seen.clone(), refusal.clone()) {
                assert_eq!(earlier, refusal, "after\n{seen}");
                met_again += 1;
            }
        }
    }
    assert!(!known.is_empty(), "{}", run.err);
    met_again
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..seeded(24) })]

    #[test]
    #[ignore = "slow"]
fn deals_that_look_the_same_get_the_same_refusals(
        parts in subsequence(&PARTS[..], 2..6),
        numbers in prop::collection::vec(select(&NUMBERS[..]), 5),
        is_a_match in any::<bool>(),
        moves in Just(["peek", "hide R1", "R1", "R2", "R3", "R4", "R5"]).prop_shuffle(),
    ) {
        let variant = rule_file(&parts, &numbers, is_a_match);
        let folder = Folder::with(&[("veiled.rules", TABLE), ("variant.rules", &variant)]);
        let options = "variant.rules --as B --player random";
        hold_refusals_to_the_view(&folder, options, &(moves.join("\n") + "\n"));
    }
}

#[test]
fn so_do_wells_whatever_figures_are_to_come() {
    let moves = "9 0\n0 7\n0 1\n0 0\n";
    assert!(hold_refusals_to_the_view(&Folder::new(), "mini-tetris", moves) > 20);
}

#[test]
fn a_refusal_does_not_tell_what_another_hand_adds_up_to() {
    let options = "seats/peek.rules --as East --set first_leader=North --player random --seed 22";
    let run = Folder::faults().feed(&format!("try {options}"), "DQ\n").exits(0);
    insta::assert_snapshot!(run.out);
}

#[test]
fn what_the_seat_has_seen_is_still_cited() {
    let folder = Folder::with(&[("veiled.rules", TABLE)]);
    let rules = "game open extends veiled\n\
        rule slow when player == B and laid == 1 and stock != [] and card in hand say \"wait\" then ignore\n\
        offer peek";
    folder.write("open.rules", rules);
    let run = folder.feed("try open.rules --as B --player random --seed 1", "R1\nR2\nR3\nR4\nR5\n");
    run.says("slow: wait").says("laid becomes 1 here").says("B holds R").says("unheld: B lacks R");
}

#[test]
fn a_refusal_does_not_name_a_phase_that_a_secret_value_decides() {
    let rules = r#"game x plays tricks
        players A, B
        colours red "R"
        numbers 1..2
        hands required
        deal 1 each
        leader A, then A
        winner best p in round.plays by p.number
        rule unheld when card not in hand say "{player} lacks {card}" then stop
        call pick(n: 1..2)
        call no
        secret pick
        phase low takes pick turn B, then A until n == 1
        phase high takes pick turn A"#;
    let folder = Folder::with(&[("x.rules", rules)]);
    // B picks 1 in some of these deals, and 2 in others.
    let refusals = HashSet::<String>::from_iter((1..10).map(|seed| {
        let run = folder.feed(&format!("try x.rules --as A --player random --seed {seed}"), "no\n");
        run.out.split('>').nth(1).unwrap().to_owned()
    }));
    assert_eq!(refusals.len(), 1, "{refusals:?}");
    assert!(refusals.iter().all(|own| own.contains("for a reason that you cannot see")));
}

/// A guesses the colour of a card that is set aside.
fn face_down(more: &str) -> Folder {
    let folder = Folder::faults();
    folder.write("own.rules", format!("game own extends \"players/face-down.rules\"\n{more}\n"));
    folder
}

#[test]
#[ignore = "slow"]
fn a_secret_given_is_seen_only_by_those_whom_it_is_shown_to() {
    // Its own card tells A a little: 10 of the other 19 have the other colour.
    for (more, shares) in [
        ("", 0.95..1.01),
        ("secret facedown", 0.42..0.62),
        ("secret facedown\nshow facedown to B", 0.42..0.62),
        ("secret facedown\nshow facedown to A", 0.95..1.01),
        ("secret facedown\nshow facedown to A if right", 0.42..0.62),
    ] {
        for player in ["trained", "search:8"] {
            let options = format!("--player {player} --practice 4000 --count 400 --format json");
            let run =
                face_down(more).run(&format!("simulate own.rules {options}")).exits(0).object();
            let share = run["players"]["A"]["score"]["mean"].as_f64().unwrap();
            assert!(shares.contains(&share) && run["guesses"] == 0, "{more}: {player} has {share}");
        }
    }
}

#[cfg(unix)]
#[test]
fn no_bot_person_or_refusal_is_told_a_secret_given() {
    use crate::support::{SOUND, bot};

    let rule = "rule no-red before guess when colour == red say \"not red\" then ignore";
    let folder = face_down(&format!("secret facedown\nshow facedown to B, hand of A to B\n{rule}"));
    folder.write("bot.sh", bot(&format!(r#"printf '%s\n' "$line" >> "$1"; {SOUND}"#)));
    folder.run("generate own.rules --player 'A=sh bot.sh a' --player 'B=sh bot.sh b' --count 1 --seed 3 --out logs").exits(0);
    let [a, b] = ["a", "b"].map(|seat| folder.shell(&format!("head -n 1 {seat}")).object());
    let card = b["shown"]["facedown"].as_str().unwrap();
    assert!(!a.to_string().contains(card) && a["shown"].get("hands").is_none());
    assert!(b["given"].get("facedown").is_none() && b["shown"]["hands"].get("A").is_some());

    let said = |seat| {
        folder
            .feed(
                &format!("try own.rules --as {seat} --player random --seed 3"),
                "guess red\nquit\n",
            )
            .out
    };
    assert!(said("A").contains("not red") && !said("A").contains(card) && said("B").contains(card));
}

#[test]
fn only_a_card_of_the_deal_can_be_a_secret_given() {
    let run = face_down("given luck: 1..6\nsecret luck").run("test own.rules");
    run.exits(2).says("`luck` is no call, and no card that the `deal` sets aside");
}
