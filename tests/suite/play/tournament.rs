//! `tournament`, and bots as programs. The bots here are shell scripts.

use std::collections::HashSet;

use insta::assert_snapshot;
use referee::{Game, Move, Rules, Table};
use serde_json::{Value, json};

use crate::support::{Folder, files_in, opening_of};

/// A bot that runs a command at each turn, with the first legal move in `$move`.
fn bot(on_a_turn: &str) -> String {
    format!(
        r#"answer() {{ printf '{{"move": "%s"}}\n' "$1"; }}
while IFS= read -r line; do
    case $line in *'"type":"turn"'*)
        move=${{line#*'"legal":["'}}
        move=${{move%%'"'*}}
        {on_a_turn}
    esac
done
"#
    )
}

const SOUND: &str = r#"answer "$move""#;

/// The bot's object, after two games of Schnapsen against the random player.
fn showing_of(script: &str, options: &str, exit: i32) -> Value {
    let folder = Folder::with(&[("bot.sh", script)]);
    let players = "--player 'bot=sh bot.sh' --player random --jobs 1";
    let run = folder.run(&format!(
        "tournament schnapsen {players} --count 1 --out logs --format json {options}"
    ));
    let all = run.exits(exit).objects();
    folder.run("check logs --complete").exits(0).says("2 logs: 2 passed");
    all.into_iter().find(|own| own["player"] == "bot").unwrap()
}

fn faults(entrant: &Value) -> [u64; 3] {
    ["illegal", "timeouts", "crashes"].map(|kind| entrant[kind].as_u64().unwrap())
}

#[test]
fn built_in_players_are_ranked_alike_on_any_number_of_threads() {
    let run = |jobs| {
        let players = "--player random --player search:20 --player weak=search:2 --practice 64";
        Folder::new()
            .run(&format!("tournament schnapsen {players} --count 30 --jobs {jobs}"))
            .exits(0)
            .out
    };
    assert_eq!(run(1), run(3));
    assert_snapshot!(run(1));
}

#[test]
fn two_entrants_are_two_partnerships_with_the_same_deals() {
    let folder = Folder::new();
    let run = folder.run(
        "tournament spades --player a=random --player b=random --count 3 --out logs --format json",
    );
    // Both have the same luck in a seat, so the rotation cancels all of it.
    for entrant in run.exits(0).objects() {
        assert_eq!(json!([entrant["games"], entrant["wins"]["mean"]]), json!([6, 0.5]));
    }
    let [first, second] = [1, 2].map(|game| folder.read(&format!("logs/spades-0001-{game}.ron")));
    assert!(first.contains(r#"{"North": "a", "East": "b", "South": "a", "West": "b"}"#));
    assert_eq!(first.split_once("given").unwrap().1, second.split_once("given").unwrap().1);
    folder.run("check logs").exits(0);
}

#[test]
fn logs_pass_also_where_a_game_gets_stuck() {
    let folder = Folder::new();
    folder
        .run("tournament paradoks --player random --player search:4 --practice 64 --count 3 --out logs")
        .exits(0);
    folder.run("tournament mini-tetris --player random --player search --count 3 --length 40 --out logs").exits(0);
    folder.run("check logs").exits(0).says("12 logs: 12 passed");

    let figures = |game| {
        let log = folder.read(&format!("logs/mini-tetris-0001-{game}.ron"));
        log.split("figure: ").skip(1).map(|rest| rest.chars().next().unwrap()).collect::<String>()
    };
    assert!(figures(2).len() == 40 && figures(2).starts_with(&figures(1)));
}

#[test]
fn a_sound_bot_has_no_fault_even_if_it_is_slow_to_start_or_noisy() {
    for script in [
        bot(SOUND),
        format!("sleep 1.5\n{}", bot(SOUND)),
        format!("yes noise >&2 &\n{}", bot(SOUND)),
    ] {
        assert_eq!(faults(&showing_of(&script, "", 0)), [0; 3], "{script}");
    }
}

#[test]
fn each_misdeed_is_counted_and_the_games_go_on() {
    assert_eq!(faults(&showing_of("exit 3", "", 1)), [0, 0, 2]);
    assert_eq!(faults(&showing_of(&bot("sleep 60 & exit 3"), "", 1)), [0, 0, 2]);
    let late = bot(r#"[ "$seen" ] && sleep 60; seen=1; answer "$move""#);
    assert_eq!(faults(&showing_of(&late, "--move-time 0.3", 1)), [0, 2, 0]);
    for script in
        [bot("echo hello"), bot("answer ZZ"), "yes".to_owned(), "yes | tr -d '\\n'".to_owned()]
    {
        assert!(faults(&showing_of(&script, "", 1))[0] >= 2, "{script}");
    }
    let twice = bot(r#"printf '{"move": "%s"}\n{"move": "%s"}\n' "$move" "$move""#);
    assert!(faults(&showing_of(&twice, "", 1))[0] >= 2);
}

#[test]
fn one_stray_line_spoils_no_later_answer() {
    let remark =
        bot(r#"[ "$seen" ] || { yes thinking | head -n 50; sleep 0.1; }; seen=1; answer "$move""#);
    assert_eq!(faults(&showing_of(&remark, "", 1)), [1, 0, 0]);
}

#[test]
fn four_entrants_change_partners() {
    let folder = Folder::new();
    let players = ["a", "b", "c", "d"].map(|name| format!("--player {name}=random")).join(" ");
    folder.run(&format!("tournament spades {players} --count 3 --out logs")).exits(0);
    for (deal, partner) in [(1, "c"), (2, "d"), (3, "b")] {
        let log = folder.read(&format!("logs/spades-000{deal}-1.ron"));
        assert!(
            log.contains(r#""North": "a""#) && log.contains(&format!(r#""South": "{partner}""#)),
            "{log}"
        );
    }
}

#[test]
#[ignore = "slow"]
fn a_bot_that_never_reads_waits_for_its_start_only_once() {
    assert_eq!(faults(&showing_of("sleep 600", "--move-time 0.1", 1)), [0, 2, 0]);
}

#[cfg(target_os = "linux")]
#[test]
fn what_a_bot_has_started_ends_with_the_run() {
    let script = format!(
        "sleep 600 & echo $! >> children\nsetsid sleep 600 & echo $! >> children\n{}",
        bot(SOUND)
    );
    let folder = Folder::with(&[("bot.sh", &script)]);
    folder.run("tournament schnapsen --player 'sh bot.sh' --player random --count 1").exits(0);
    for child in folder.read("children").lines() {
        assert!(!std::path::Path::new(&format!("/proc/{child}")).exists());
    }
}

#[test]
fn an_illegal_move_is_shown_with_its_cause_and_can_be_repeated() {
    let first_card = r#"card=${line#*'"hand":["'}; answer "${card%%'"'*}""#;
    let folder = Folder::with(&[("bot.sh", &bot(first_card))]);
    let players = "--player 'cyd=sh bot.sh' --player random";
    let run = folder
        .run(&format!("tournament whist {players} --count 1 --out logs --html page.html"))
        .exits(1);
    let again = folder.shell("cat logs/*.bot-1-illegal | sh bot.sh").object();
    run.says(&format!("made the illegal move `{}`", again["move"].as_str().unwrap()))
        .says("revoke")
        .says("holds");
    let page = folder.read("page.html");
    assert!(
        page.contains("the illegal move of cyd") && page.contains("cyd as North, random as East")
    );
}

#[test]
fn wrong_entrants_are_refused_before_any_game() {
    let folder = Folder::new();
    folder
        .run("tournament hearts --player serch --out logs")
        .exits(2)
        .says("cannot run `serch`")
        .says("`search`");
    folder
        .run("tournament hearts --player a=random --player a=search")
        .exits(2)
        .says("two entrants");
    folder.run("tournament hearts").exits(2).says("--player");
    assert!(!folder.path("logs").exists());
}

#[test]
fn simulate_takes_a_bot_and_tells_of_its_faults() {
    let folder = Folder::with(&[("sound.sh", &bot(SOUND)), ("rude.sh", &bot("echo hello"))]);
    folder
        .run("simulate mini-tetris --player 'sh sound.sh' --count 3")
        .exits(0)
        .says("played by sh sound.sh");
    folder
        .run("simulate schnapsen --player random --player 'North=sh rude.sh' --count 1")
        .exits(1)
        .says("`hello` is not of the form");
}

/// The cards that a text names.
fn cards_in<'t>(text: &'t str, rules: &Rules) -> HashSet<&'t str> {
    let is_a_card =
        |word: &&str| rules.card(word).and_then(|card| rules.card_name(card)) == Some(word);
    text.split(|c: char| !c.is_alphanumeric()).filter(is_a_card).collect()
}

/// Follows the saved game beside what the first seat was sent in it.
#[test]
fn no_message_has_a_card_that_its_seat_has_not_seen() {
    for file in files_in("rules") {
        let rules = Rules::load(&file).unwrap();
        if rules.table() == Table::Well || rules.name().contains("subtask") {
            continue;
        }
        let (name, seat) = (rules.name(), &rules.players()[0]);
        let folder = Folder::with(&[(
            "bot.sh",
            &bot(&format!(r#"printf '%s\n' "$line" >> heard; {SOUND}"#)),
        )]);
        let short = if name == "hearts-match" { "--set target=1" } else { "" };
        folder.run(&format!("generate {name} {short} --player '{seat}=sh bot.sh' --seed 987654 --count 1 --out logs")).exits(0);
        let (heard, log) = (folder.read("heard"), folder.read(&format!("logs/{name}-0001.ron")));
        assert!(!heard.contains("987654"));

        let (opening, start) = opening_of(&log);
        let mut game = Game::from_log(&rules, &start).unwrap();
        let mut seen =
            log.lines().find(|line| line.contains("given:")).unwrap_or_default().to_owned();
        let mut turns = heard.lines();
        for made in log[opening.len()..].split('"').skip(1).step_by(2) {
            let is_own = game.next_player() == Some(seat);
            let hand = game.hand(seat).unwrap_or_default().into_iter();
            seen.extend(
                hand.map(|card| format!(" {}", rules.move_text(Move::Play(card)).unwrap())),
            );
            seen += &format!(" {:?}", game.shown());
            if is_own {
                let mut turn: Value = serde_json::from_str(turns.next().unwrap()).unwrap();
                if game.hand(seat).is_none() {
                    turn["legal"] = Value::Null;
                }
                let turn = turn.to_string();
                assert!(
                    cards_in(&turn, &rules).is_subset(&cards_in(&seen, &rules)),
                    "{name}: {turn}"
                );
            }
            if is_own || !matches!(game.phase(), Some("passing" | "discarding")) {
                seen += &format!(" {made}");
            }
            game.play(rules.parse_move(made).unwrap()).unwrap();
        }
    }
}

#[test]
fn in_a_well_with_no_score_the_aim_is_always_to_last() {
    let folder =
        Folder::with(&[("low.rules", "game low extends mini-tetris\nlowest score wins\n")]);
    let run = folder.run(
        "tournament low.rules --player random --player search --count 2 --length 50 --format json",
    );
    assert_eq!(run.exits(0).objects()[0]["player"], "search");
    assert!(!Rules::load(folder.path("low.rules")).unwrap().lowest_score_wins());
}

#[test]
fn ctrl_c_ends_a_bot_also_after_a_file_has_been_saved() {
    let folder = Folder::with(&[("hang.sh", "echo $$ > pid.tmp; mv pid.tmp pid; exec sleep 20")]);
    let command = "exec referee generate euchre --set hand_size=3 --player 'North=sh hang.sh' --move-time 20 --out logs 2> errors";
    let mut referee = folder.command(command).spawn().unwrap();
    folder.shell("for try in $(seq 200); do [ -f pid ] && exit; sleep 0.1; done; exit 1").exits(0);
    folder.shell(&format!("kill -INT {}", referee.id())).exits(0);
    assert_eq!(referee.wait().unwrap().code(), Some(130));
    folder.shell("kill -0 $(cat pid)").exits(1);
}

#[test]
fn generate_tells_a_bot_how_each_game_has_ended() {
    let script = r#"tee heard | sh sound.sh"#;
    let folder = Folder::with(&[("bot.sh", script), ("sound.sh", &bot(SOUND))]);
    folder.run("generate schnapsen --player 'North=sh bot.sh' --count 3 --out logs").exits(0);
    let heard = folder.read("heard");
    let messages = heard.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let told = messages.filter(|own| own["type"] == "end").map(|end| end["scores"].clone());
    let reports = folder.run("check logs --format json").exits(0).objects();
    let scores = reports[..3].iter().map(|log| log["outcome"]["scores"].clone());
    assert_eq!(Vec::from_iter(told), Vec::from_iter(scores));
}

#[test]
fn it_says_when_games_or_their_logs_are_cut_short() {
    let rules = "game even extends whist\npromise rule odd at end when rounds % 2 == 1 say \"odd\" then allow\n";
    let folder = Folder::with(&[("even.rules", rules)]);
    let run = |length| {
        folder.run(&format!("tournament even.rules --player random --count 2 --length {length} --out logs-{length}")).exits(0)
    };
    assert!(!run(2).says("`--length` cuts 2 games short, at 2.").err.contains("left out"));
    run(3).says("the last moves are left out of 2 logs");
}

#[test]
fn a_bot_must_be_given_some_time() {
    Folder::new()
        .run("tournament schnapsen --player random --move-time 0")
        .exits(2)
        .says("from 0.001");
}

#[test]
fn a_turn_has_the_cards_of_its_round() {
    let script = bot(r#"printf '%s\n' "$line" >> turns; answer "$move""#);
    let folder = Folder::with(&[("bot.sh", &script)]);
    folder
        .run("simulate oh-hell --player random --player 'North=sh bot.sh' --count 3 --jobs 1")
        .exits(0);
    let mut sizes = HashSet::new();
    for line in folder.read("turns").lines() {
        let turn: Value = serde_json::from_str(line).unwrap();
        let is_a_card = |made: &&Value| !made["move"].as_str().unwrap().starts_with("bid");
        let cards = Vec::from_iter(turn["history"].as_array().unwrap().iter().filter(is_a_card));
        assert_eq!(turn["round"], json!(cards[cards.len() / 4 * 4..]));
        sizes.insert(cards.len() % 4);
    }
    assert!(sizes.len() > 2);
}

#[test]
fn a_call_that_is_written_like_a_card_is_read_as_the_turn_needs() {
    let folder = Folder::faults();
    folder.write("bot.sh", bot(SOUND));
    let options = "--player 'sh bot.sh' --player random --count 3 --format json";
    let entrants = folder.run(&format!("tournament seats/named-card.rules {options}")).exits(0);
    assert!(entrants.objects().iter().all(|entrant| faults(entrant) == [0; 3]));
    let run = folder.feed(
        "try seats/named-card.rules --practice 64 --set first_leader=North --out a.ron",
        "SA\n",
    );
    run.exits(0);
    assert!(folder.read("a.ron").contains(r#"calls: ["SA"]"#));
}
