//! Bots as programs: the protocol, and what can go wrong. The bots here are shell scripts.

use std::collections::HashSet;

use referee::{Game, Move, Rules, Table};
use serde_json::{Value, json};

use crate::support::{Folder, SOUND, bot, files_in, opening_of};

/// The bot's object, after two games of Schnapsen against the random player.
fn showing_of(script: &str, options: &str, exit: i32) -> Value {
    let folder = Folder::with(&[("bot.sh", script)]);
    let players = "--player 'bot=sh bot.sh' --player random --jobs 1";
    let run = folder.run(&format!(
        "tournament schnapsen {players} --count 1 --seed 0 --out logs --format json {options}"
    ));
    let all = run.exits(exit).objects();
    folder.run("check logs --complete").exits(0).says("2 logs: 2 passed");
    all.into_iter().find(|own| own["player"] == "bot").unwrap()
}

fn faults(entrant: &Value) -> [u64; 3] {
    ["illegal", "timeouts", "crashes"].map(|kind| entrant[kind].as_u64().unwrap())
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
    let babbles = bot(r#"[ "$seen" ] && echo hello || answer "$move"; seen=1"#);
    for script in [babbles, bot("answer ZZ"), "yes".to_owned(), "yes | tr -d '\\n'".to_owned()] {
        let [illegal, timeouts, crashes] = faults(&showing_of(&script, "", 1));
        assert!(illegal >= 2 && timeouts + crashes == 0, "{script}");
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
#[ignore = "slow"]
fn a_bot_that_never_reads_is_out_of_time_in_each_game() {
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
        .run(&format!("tournament whist {players} --count 1 --seed 0 --out logs --html page.html"))
        .exits(1);
    let again = folder.shell("cat logs/*.bot-1-illegal | sh bot.sh").object();
    run.says(&format!("made the illegal move `{}`", again["move"].as_str().unwrap()))
        .says("revoke")
        .says("holds");
    assert!(folder.read("page.html").contains("referee made this random move in its place"));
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
    let folder = Folder::with(&[
        ("sound.sh", &bot(SOUND)),
        ("rude.sh", &bot(&format!("echo hello; {SOUND}"))),
    ]);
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
            let is_own = game.chooser() == Some(seat);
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

#[test]
fn a_late_answer_after_a_remark_is_a_timeout() {
    let slow = bot(r#"[ "$seen" ] && { echo thinking; sleep 0.6; }; seen=1; answer "$move""#);
    let entrant = showing_of(&slow, "--move-time 0.3", 1);
    assert_eq!(faults(&entrant), [0, 2, 0]);
    assert!(entrant["examples"][0]["answer"].as_str().unwrap().starts_with("thinking\n{\"move\""));
}

#[test]
fn a_banner_long_before_the_first_answer_costs_one_game() {
    let script = format!("echo loading; sleep 0.8\n{}", bot(SOUND));
    let entrant = showing_of(&script, "--move-time 0.3", 1);
    assert_eq!((faults(&entrant), &entrant["forfeits"]), ([1, 0, 0], &json!(1)));
}

#[test]
fn a_byte_order_mark_and_windows_line_ends_are_read() {
    let answer = r#"printf '{"move": "%s"}\r\n' "$move""#;
    let script = format!("printf '\\357\\273\\277'\n{}", bot(answer));
    assert_eq!(faults(&showing_of(&script, "", 0)), [0; 3]);
}

#[test]
fn the_end_of_its_standard_error_is_shown_once() {
    let chatty = bot(
        r#"seq 5000 >&2; [ "$seen" ] && { echo the cause >&2; exit 1; }; seen=1; answer "$move""#,
    );
    let quiet = format!("echo ready >&2\n{}", bot(SOUND));
    let folder = Folder::with(&[("chatty.sh", &chatty), ("quiet.sh", &quiet)]);
    for (command, names) in [("tournament", ["", ""]), ("simulate", ["North=", "South="])] {
        let players =
            format!("--player '{}sh chatty.sh' --player '{}sh quiet.sh'", names[0], names[1]);
        let run = folder.run(&format!("{command} schnapsen {players} --count 3")).exits(1);
        assert_eq!(["the cause", "ready"].map(|line| run.err.matches(line).count()), [1, 1]);
        assert!(run.err.lines().count() < 50, "{}", run.err);
    }
}

#[test]
fn each_entrant_has_one_example_of_each_kind_of_fault() {
    // By its turns: a card for a bid, a bid that is too high, a remark, and then an end.
    let script = |end: &str| {
        bot(&format!(
            r#"turn=$((turn + 1)); echo "turn $turn" >&2
            case $turn in 1) answer SA;; 2) answer 'bid 12';; 3) echo hello; answer "$move";; *) {end};; esac"#
        ))
    };
    let rules = "game long extends oh-hell\noverride deal 5 each, 1 to upcard\n";
    let files =
        [("a.sh", &*script("exit 3")), ("b.sh", &script("sleep 60")), ("long.rules", rules)];
    let players = "--player 'a=sh a.sh' --player 'b=sh b.sh' --move-time 0.3";
    let run = Folder::with(&files)
        .run(&format!("tournament long.rules {players} --count 1 --seed 0 --format json"));
    for entrant in run.exits(1).says("before the calls have ended").says("bid 0").objects() {
        let examples = entrant["examples"].as_array().unwrap();
        let end = if entrant["player"] == "a" { "crash" } else { "timeout" };
        let kinds = Vec::from_iter(examples.iter().map(|own| own["kind"].as_str().unwrap()));
        assert_eq!(kinds, ["misplaced", "unreadable", end]);
        assert_eq!(examples[0]["answer"], r#"{"move": "SA"}"#);
        assert!(examples[0]["sent"].as_str().unwrap().contains(r#""legal":["bid 0""#));
        assert!(examples[2]["errors"].as_str().unwrap().ends_with("turn 3\nturn 4"));
    }
}

#[test]
fn a_bot_has_time_to_save_and_a_failure_at_that_is_told() {
    let saves = format!("{}seq 100000; sleep 1; echo saved > weights", bot(SOUND));
    let fails = format!("{}echo disk full >&2; exit 4", bot(SOUND));
    let folder = Folder::with(&[("saves.sh", &saves), ("fails.sh", &fails)]);
    for command in [
        "tournament schnapsen --player 'sh saves.sh' --player 'South=sh fails.sh' --jobs 1",
        "generate schnapsen --player 'sh saves.sh' --player 'South=sh fails.sh' --out logs",
    ] {
        folder.write("weights", "");
        let run = folder.run(&format!("{command} --count 1")).exits(0);
        run.says("After the last game, `South` ended with exit status: 4").says("disk full");
        assert_eq!(folder.read("weights"), "saved\n");
    }
}

#[test]
#[ignore = "slow"]
fn a_bot_that_does_not_finish_is_killed_and_that_is_told() {
    let folder = Folder::with(&[("bot.sh", &format!("{}sleep 600", bot(SOUND)))]);
    folder.write("loud.sh", format!("{}seq 100000; touch saved", bot(SOUND)));
    let run =
        folder.run("tournament schnapsen --player 'ana=sh bot.sh' --player 'sh loud.sh' --count 1");
    assert!(folder.path("saved").exists());
    run.exits(0).says("`ana` had not finished 10 seconds after its input ended, and was killed");
}

#[test]
fn a_bot_is_told_all_moves_and_what_it_is_ranked_by() {
    let folder =
        Folder::with(&[("bot.sh", "tee heard.jsonl | sh sound.sh"), ("sound.sh", &bot(SOUND))]);
    for (game, seat, count) in
        [("paradoks", "Igor=", 36), ("spades", "North=", 66), ("mini-tetris", "", 26)]
    {
        let players = format!("--player random --player '{seat}sh bot.sh'");
        let players = if seat.is_empty() { "--player 'sh bot.sh'" } else { &players };
        folder.run(&format!("simulate {game} {players} --count 1")).exits(0);
        let heard = folder.shell("cat heard.jsonl").objects();
        let (moves, end) = (heard[0]["moves"].as_array().unwrap(), &heard[heard.len() - 1]);
        assert_eq!(moves.len(), count);
        let mut legal = heard.iter().filter_map(|turn| turn["legal"].as_array()).flatten();
        assert!(legal.all(|made| moves.contains(made)));
        match game {
            "paradoks" => assert!(end["results"]["Igor"].is_u64() && end["scores"] == json!({})),
            "spades" => assert_eq!(end["results"], end["scores"]),
            _ => assert_eq!(end["results"], heard.len() - 2),
        }
    }
    folder.write("a.ron", crate::support::LEGAL);
    folder.run("check .").exits(0).says("1 JSON file skipped as no log");
}

#[test]
fn a_name_may_have_spaces_and_a_command_an_equals_sign() {
    let folder = Folder::with(&[("bot.sh", &bot(SOUND))]);
    let players = r#"--player 'Ana Novak=sh bot.sh' --player "Ö. O'Neil = random" --player 'env A=1 sh bot.sh' --player 'sh bot.sh mode=random'"#;
    let run = folder.run(&format!("tournament hearts {players} --count 1 --format json")).exits(0);
    let mut names = Vec::from_iter(run.objects().iter().map(|own| own["player"].to_string()));
    names.sort();
    assert_eq!(
        names.concat(),
        r#""Ana Novak""env A=1 sh bot.sh""sh bot.sh mode=random""Ö. O'Neil""#
    );
    folder
        .run(r#"tournament hearts --player '"sh bot"=sh bot.sh' --count 1"#)
        .exits(0)
        .says("1 sh bot 1 ");
    folder
        .run("tournament hearts --player 'Ana Novak=./lost'")
        .exits(2)
        .says("`./lost`")
        .says("`Ana Novak`");
}

#[test]
fn a_lack_of_open_files_is_blamed_on_no_bot() {
    let folder = Folder::with(&[("bot.sh", &bot(SOUND))]);
    // The first process of each starts before any game, and the others once they are needed.
    for bots in [1, 8] {
        let players = "--player 'sh bot.sh' ".repeat(bots);
        let run = folder
            .shell(&format!("ulimit -n 16; exec referee tournament hearts {players} --count 2"));
        let run = run.exits(2).says("referee cannot start one more program").says("ulimit -n");
        assert!(!run.err.contains("check the path") && run.out.is_empty());
    }
}

#[test]
fn ctrl_c_does_not_wait_for_a_bot_and_prints_what_there_is() {
    let script = bot(
        r#"turn=$((turn + 1)); [ $turn -gt 40 ] && { echo $$ > pid.tmp; mv pid.tmp pid; exec sleep 600; }; answer "$move""#,
    );
    for command in ["tournament schnapsen", "simulate schnapsen"] {
        let folder = Folder::with(&[("bot.sh", &script)]);
        let players = "--player 'North=sh bot.sh' --player random --move-time 600 --jobs 1";
        let line = format!("exec referee {command} {players} --count 100 > said 2> errors");
        let mut referee = folder.command(&line).spawn().unwrap();
        folder
            .shell("for try in $(seq 600); do [ -f pid ] && exit; sleep 0.1; done; exit 1")
            .exits(0);
        folder.shell(&format!("kill -INT {}", referee.id())).exits(0);
        assert_eq!(referee.wait().unwrap().code(), Some(130));
        folder.shell("kill -0 $(cat pid)").exits(1);
        let (said, errors) = (folder.read("said"), folder.read("errors"));
        assert!(said.contains("interrupted") && said.contains(" games of "), "{said}");
        assert_eq!(errors.lines().count(), 1, "{errors}");
    }
}

#[test]
fn a_fault_at_an_end_or_after_many_turns_can_be_repeated() {
    let at_the_end =
        bot(SOUND).replace("    case $line in", "    case $line in *'\"type\":\"end\"'*) exit 5;;");
    let at_the_fifth = bot(r#"turn=$((turn + 1)); [ $turn = 5 ] && exit 6; answer "$move""#);
    let folder = Folder::with(&[("end.sh", &at_the_end), ("fifth.sh", &at_the_fifth)]);
    let command = "tournament schnapsen --player 'sh end.sh' --player 'sh fifth.sh' --count 1 --seed 0 --jobs 1 --out logs";
    folder.run(command).exits(1).says("its first turn since the `end`").says("If it remembers");
    folder.shell("cat logs/*.bot-1-crash | sh end.sh").exits(5);
    folder.shell("cat logs/*.bot-2-crash-all | sh fifth.sh").exits(6);
    assert!(folder.read("logs/schnapsen-0001-1.ron").starts_with("// A forfeit: at "));

    // Such a file is not overwritten, and does not cost the ranking.
    folder.shell("rm logs/*.ron").exits(0);
    folder.run(command).exits(1).says("already exists").says("`--seed 0` gives");
}

#[test]
fn ctrl_c_makes_no_bot_begin_to_save_and_shows_the_faults_of_a_first_rotation() {
    let saves = format!("{}: > weights; sleep 2", bot(SOUND));
    let hangs = bot(
        r#"turn=$((turn + 1)); [ $turn = 14 ] && { sleep 1.5; touch hung; sleep 600; }; answer "$move""#,
    );
    let folder = Folder::with(&[("saves.sh", &saves), ("hangs.sh", &hangs), ("weights", "old")]);
    let players =
        "--player 'sh saves.sh' --player 'slow=sh hangs.sh' --player dead=false --player random";
    let line = format!(
        "exec referee tournament hearts {players} --move-time 600 --jobs 1 --html a.html > said 2>&1"
    );
    let mut referee = folder.command(&line).spawn().unwrap();
    folder.shell("for try in $(seq 600); do [ -f hung ] && exit; sleep 0.1; done; exit 1").exits(0);
    folder.shell(&format!("kill -INT {}", referee.id())).exits(0);
    assert_eq!(referee.wait().unwrap().code(), Some(130));
    let said = folder.shell("cat said").says("`dead` ended too soon");
    said.says("waiting for an answer from `slow`").says("nobody is ranked");
    assert!(folder.read("weights") == "old" && !folder.path("a.html").exists());
}

#[test]
#[ignore = "slow"]
fn a_bot_recovers_from_one_slow_start() {
    let script = format!("[ -f warm ] || {{ touch warm; sleep 600; }}; sleep 1\n{}", bot(SOUND));
    assert_eq!(faults(&showing_of(&script, "--move-time 0.3", 1)), [0, 1, 0]);
}
