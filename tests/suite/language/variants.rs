//! A newcomer's first variants: a mistake points at their own line, and gives the way out.

use insta::assert_snapshot;
use referee::Rules;

use crate::support::{Folder, files_in, project};

fn faults() -> Folder {
    Folder::copy_of(&project("tests/faults/rules"))
}

fn warnings(text: &str) -> Vec<String> {
    let rules = Rules::parse("x.rules", text).unwrap_or_else(|error| panic!("{}", error.report()));
    let codes = rules.warnings().iter().map(|warning| warning.code().to_owned());
    codes.filter(|code| code != "unused").collect()
}

#[test]
fn what_a_newcomer_is_told() {
    let said = ["other-players", "changing-trump", "twice", "unheld"].map(|name| {
        let run =
            faults().run(&format!("simulate --player random {name}.rules --count 1 --format json"));
        assert!(run.out.is_empty() || run.object()["games"] == 1);
        run.err
    });
    assert_snapshot!(said.join("\n"));
}

#[test]
fn each_way_out_works() {
    let folder = faults();
    folder.write("four.rules", folder.read("other-players.rules") + "override first_leader = Ana");
    folder.write(
        "let.rules",
        folder.read("changing-trump.rules").replace("override", "override let"),
    );
    let copy = "card in seen\nremember seen: set of card after move add card\n";
    folder.write("copy.rules", folder.read("twice.rules").replace("card in played\n", copy));
    let advice = folder.run("simulate --player random unheld.rules --count 1").err;
    let rule = advice.split_once("add this rule:").unwrap().1;
    folder.write("held.rules", folder.read("unheld.rules") + rule);
    for name in ["four", "let", "copy", "held"] {
        assert_eq!(
            folder.run(&format!("simulate --player random {name}.rules --count 1")).exits(0).err,
            ""
        );
    }
    folder.write("x.ron", r#"Tricks(rounds: ["Y1 Y1 Y1 Y2 Y3"])"#);
    folder.run("check x.ron --rules copy.rules --format short").exits(1).says("Igor plays Y1");
}

#[test]
fn a_mistake_in_an_inherited_file_is_reported_at_the_line_that_caused_it() {
    for (game, line, way_out) in [
        ("paradoks", r#"override colours black "B""#, "override trump = …"),
        ("paradoks", "override round_colour = 3", "override winner …\noverride remember barred …"),
        ("paradoks", "override remember played: number", "override rule repeated-card when …"),
        (
            "paradoks",
            "override rule repeated-card after round",
            "override rule repeated-card say …",
        ),
        ("whist", "override setting trump = 3", "override winner …"),
        ("hearts", r#"override numbers 2..9"#, "override let points …"),
        ("hearts", "copies 0 of C2", "override opening_card = …"),
        ("spades", "override players A, B, C", "override team NS …\noverride team EW …"),
        ("mini-tetris", "override let width = move", "override columns …"),
        ("mini-tetris-garbage", "override width = 5", "override stack …"),
    ] {
        let text = format!("game x extends {game}\nlet _before = 1\n{line}\nlet _after = 2");
        let Err(error) = Rules::parse("x.rules", &text) else { panic!("{line} loads") };
        let [mistake] = error.diagnostics() else { panic!("{}", error.report()) };
        assert_eq!(mistake.location().unwrap().to_string(), "x.rules:3:1", "{}", error.report());
        assert!(mistake.help().unwrap().contains(way_out), "{}", error.report());
    }
}

#[test]
fn the_cause_may_be_a_setting_a_file_between_or_one_of_two() {
    let folder = faults();
    folder.write("top.rules", "game top extends \"other-players.rules\"\noverride trump = blue");
    folder.run("test top.rules").exits(2).says("[other-players.rules:2:1]");
    folder
        .run("simulate --player random mini-tetris-garbage --set width=5")
        .exits(2)
        .says("[--set:1:1]");

    let both = "game x extends hearts\noverride colours hearts \"H\"\noverride numbers 3..9";
    let error = Rules::parse("x.rules", both).unwrap_err();
    assert!(error.diagnostics().iter().all(|own| own.location().unwrap().path == "x.rules"));

    folder.write("base.rules", "game base extends whist\nsetting n = 1\noverride score 6 / n");
    folder.write("zero.rules", "game zero extends \"base.rules\"\noverride n = 0");
    folder.run("test zero.rules").exits(0).says("[zero.rules:2:1]").says("override score …");
}

#[test]
fn a_parents_own_mistake_stays_where_it_is() {
    let folder = Folder::with(&[
        ("base.rules", "game base extends whist\noverride score oops"),
        ("x.rules", "game x extends \"base.rules\"\noverride trump = none"),
    ]);
    let run = folder.run("test x.rules").exits(2).says("[base.rules:2:16]");
    assert!(!run.out.contains("does not fit"), "{}", run.out);
}

#[test]
fn an_inherited_line_that_fails_in_a_game_is_called_inherited() {
    Folder::with(&[("x.rules", "game x extends hearts\noverride players North, East, South")])
        .run("simulate --player random x.rules --count 300")
        .exits(2)
        .says("`x` has that line from `hearts`, and can `override` it");
}

#[test]
fn a_foregone_question_is_told_from_an_open_one() {
    for (declarations, is_foregone) in [
        ("remember a: number after move add 1 if card not in played", true),
        ("ends after move when card in played", true),
        (
            "remember a: set of colour per player after move add card.colour
          remember b: number after move add 1 if card.colour in a[player]",
            true,
        ),
        (
            "remember a: set of card = deck after move remove card
          remember b: truth after move assign card in a",
            true,
        ),
        (
            "remember b: number after move add 1 if card in a
          remember a: set of card after move add card",
            false,
        ),
        ("remember a: number on ignored move add 1 if card in played", false),
        ("remember a: number after move add 1 if card.colour in barred[player]", false),
        ("remember a: number after move add 1 if C1 in played", false),
        (
            "remember a: set of card per player after move add card
          remember b: number after move add 1 if card in a[next(player)]",
            false,
        ),
    ] {
        let said = warnings(&format!("game x extends paradoks\n{declarations}"));
        assert_eq!(said == ["foregone"], is_foregone, "{declarations}");
    }
}

#[test]
fn any_way_of_looking_for_the_card_in_the_hand_will_do() {
    for (condition, is_enough) in [
        ("card not in hand", true),
        ("not (card in hands[player])", true),
        ("not any c in hand: c == card", true),
        ("[card] - hand != []", true),
        ("card.colour != red and any c in hand: c.colour == red", false),
        ("card == C1 and hand.size > 1", false),
    ] {
        let rule = format!("rule a when {condition} say \"\" then stop");
        let said = warnings(&format!("game x extends paradoks\nhands required\n{rule}"));
        assert_eq!(said == ["unheld-cards"], !is_enough, "{condition}");
    }
    assert!(warnings("game x extends whist\ndrop rule not-in-hand").is_empty());
}

#[test]
fn each_command_warns_once_of_unheld_cards() {
    let folder = faults();
    folder.write(
        "x.ron",
        r#"Tricks(rules: "unheld.rules", hands: {"A": ["R1"], "B": ["R2"]}, rounds: [])"#,
    );
    for command in [
        "test unheld.rules",
        "check x.ron",
        "explain x.ron",
        "diff x.ron --rules unheld.rules",
        "generate unheld.rules --out logs",
        "find follow unheld.rules",
        "compare unheld.rules unheld.rules",
        "simulate --player random unheld.rules --against unheld.rules --count 1",
        "tournament unheld.rules --player random --player search:1 --practice 64 --count 1",
        "try unheld.rules --practice 64 </dev/null",
    ] {
        let run = folder.run(command);
        assert_eq!((run.out + &run.err).matches("that they do not hold").count(), 1, "{command}");
    }
}

#[test]
fn shipped_files_and_fixtures_have_no_warning() {
    for file in [files_in("rules"), files_in("tests/fixtures")].concat() {
        assert!(Rules::load(&file).unwrap().warnings().is_empty(), "{}", file.display());
    }
}

#[test]
fn the_defenders_do_not_see_what_is_discarded_in_skat() {
    let folder = Folder::copy_of(&project("tests/fixtures"));
    let sit = |seed| {
        let options = format!("--as Rearhand --player random --seed {seed}");
        folder
            .shell(&format!(
                "yes pass | head -n 3 | referee try skat.rules --practice 64 {options}"
            ))
            .out
    };
    let seen: String = (0..10).map(sit).collect();
    let discards = Vec::from_iter(seen.split("discard ").skip(1));
    assert!(!discards.is_empty(), "{seen}");
    assert!(discards.iter().all(|rest| !rest.starts_with(['C', 'S', 'H', 'D'])), "{seen}");
}

#[test]
fn a_warning_of_unheld_cards_points_at_the_override_that_frees_them() {
    let rules = "game x extends whist\noverride rule not-in-hand when card in played";
    let run = Folder::with(&[("x.rules", rules)]).run("simulate x.rules --player random --count 1");
    run.says("x.rules:2:").says("let its `when` ask `card not in hand` again");
}

#[test]
fn a_given_that_the_match_sets_is_changed_in_the_match() {
    let rules = "game x extends hearts-match
        override direction = if total[North] > 50 then left else right";
    let run = Folder::with(&[("x.rules", rules)]).run("test x.rules").exits(2);
    run.says("write `each deal direction = …` in an `override match`");
}
