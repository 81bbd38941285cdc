//! `grade`.
#![cfg(unix)]

use serde_json::json;

use crate::support::{Folder, Run};

const READ: &str = "read n; read figures;";

fn grade(options: &str, script: &str) -> (Run, Folder) {
    let folder = Folder::with(&[("program.sh", script)]);
    (folder.run(&format!("grade {options} -- sh program.sh")), folder)
}

#[test]
fn a_lazy_program_is_caught_within_a_few_figures() {
    let (run, folder) =
        grade("--out loss.ron", &format!("{READ} for f in $figures; do echo 0 0; done"));
    run.exits(1).says("line-limit").says("loses at move 3");
    folder.run("check loss.ron").exits(1).says("line-limit");
}

#[test]
fn a_loss_in_a_long_game_is_shrunk() {
    // With this limit, no sequence of five figures is lost.
    let script = format!("{READ} for f in $figures; do echo 0 0; done");
    grade("--set line_limit=14", &script).0.exits(1).says("loses at move 9, when given 9 figures");
}

#[test]
fn misbehaviour_is_named() {
    let peeking = format!(
        "{READ} for f in $figures; do case $figures in *3) echo 0 2;; *) echo 0 0;; esac; done"
    );
    for (script, words) in [
        ("echo oops >&2; exit 3", "crashed, with exit status: 3"),
        ("kill -SEGV $$", "SIGSEGV"),
        ("yes 0 0", "endless"),
        ("true", "too few answers"),
        ("echo 0 0 0 0", "too many answers"),
        ("echo left up", "non-numeric answer `left`"),
        (&peeking, "the program looked ahead"),
    ] {
        grade("", script).0.exits(1).says(words);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_time_out_leaves_no_process_behind() {
    let (run, folder) = grade(
        "--timeout 1",
        "sleep 100 & echo $! > pids; setsid sleep 100 & echo $! >> pids; wait",
    );
    run.exits(1).says("timed out");
    let pids = folder.read("pids");
    let alive: Vec<_> =
        pids.lines().map(|pid| std::path::Path::new("/proc").join(pid).exists()).collect();
    assert_eq!(alive, [false, false]);
}

#[test]
fn a_program_that_cannot_start_is_bad_usage() {
    Folder::new().run("grade -- ./missing").exits(2).says("cannot run `./missing`");
}

#[test]
fn the_grader_keeps_the_rules_promises() {
    let script = format!("{READ} [ $n -le 4 ] && echo $n $figures | referee play");
    grade("--set max_figures=4 --count 2", &script)
        .0
        .exits(0)
        .says("up to 4 figures, and 2 random ones of 4");
}

#[test]
#[cfg(target_os = "linux")]
fn only_what_the_program_started_is_ended() {
    let folder = Folder::new();
    let script = "mkfifo pipe; (cat pipe > log; echo done >> log) & exec referee grade --set max_figures=1 --count 1 -- referee play > pipe";
    folder.shell(script).exits(0);
    assert!(folder.read("log").starts_with("passed") && folder.read("log").ends_with("done\n"));
}

#[test]
#[cfg(target_os = "linux")]
fn signals_end_the_program_unless_nohup_is_in_effect() {
    let signalled = |start: &str, signal: &str| {
        let program = format!(
            "setsid sleep 100 & echo $! > pid; kill -{signal} $PPID; sleep 0.3; referee play"
        );
        let folder = Folder::with(&[("program.sh", &program)]);
        let run = folder.shell(&format!(
            "exec {start} referee grade --set max_figures=1 --count 0 -- sh program.sh"
        ));
        assert!(!std::path::Path::new("/proc").join(folder.read("pid").trim()).exists());
        run
    };
    signalled("", "QUIT").exits(130);
    signalled("", "TERM").exits(130);
    signalled("nohup", "HUP").exits(0).says("passed");
}

/// Lists the paradoxes of every round but the tenth.
const FORGETS_ROUND_10: &str = "referee judge | sed '1d; /^10 /d' > list; wc -l < list; cat list";

#[test]
fn a_solution_that_goes_wrong_only_in_round_10_is_caught() {
    let (run, folder) = grade("--rules paradoks --count 2 --out wrong.in", FORGETS_ROUND_10);
    run.exits(1)
        .says("the output misses `10 ")
        .says("the right output")
        .says("the program's output");
    assert!(folder.read("wrong.in").starts_with("10\n"));

    let again =
        folder.run("grade --rules paradoks --tests wrong.in --format json -- sh program.sh");
    let again = again.exits(1).object();
    assert_eq!(
        (&again["failure"]["kind"], &again["tried"]["short"]),
        (&json!("wrong-answer"), &json!(0))
    );
    assert_eq!(again["failure"]["expected"], folder.run("judge wrong.in").out);
}

#[test]
fn a_wrong_answer_is_shrunk_and_a_subtasks_solution_passes_its_subtask() {
    let folder = Folder::with(&[(
        "no-bars.rules",
        "game no-bars extends paradoks\noverride rule barred-colour when false",
    )]);
    let graded = |rules| {
        folder.run(&format!(
            "grade --rules {rules} --count 5 --format json -- referee judge --rules no-bars.rules"
        ))
    };
    assert_eq!(
        graded("paradoks-subtask-2").exits(0).object()["tried"]["long"],
        json!([10, 10, 10, 10, 10])
    );
    let failure = &graded("paradoks").exits(1).object()["failure"];
    assert!(failure["inputs"][0].as_str().unwrap().starts_with("2\n"), "{failure}");
    assert_eq!(failure["rule"], "barred-colour");
}

#[test]
#[ignore = "slow"]
fn bugs_that_random_figures_miss_are_caught() {
    for (bug, given) in [
        ("case $figures in *'2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2'*) exit 1;; esac", "given 16 figures"),
        ("[ $n -gt 500 ] && case $figures in *1*) ;; *) exit 1;; esac", "given 501 figures"),
        ("[ $n = 37 ] && exit 1", "given 37 figures"),
        ("[ $n -gt 250 -a $n -lt 260 ] && exit 1", "given 251 figures"),
    ] {
        let script = format!("{READ} {bug}; echo $n $figures | referee play");
        grade("--count 1", &script).0.exits(1).says("crashed").says(given);
    }
}

#[test]
fn an_illegal_move_is_reported_whatever_follows_it() {
    for script in
        ["echo 9 0; sleep 100", "printf '9 0'; sleep 100", "echo 9 0; exit 1", "echo 9 0 x"]
    {
        grade("--timeout 1", script).0.exits(1).says("outside-well");
    }
}

#[test]
fn every_failure_can_be_saved_and_run_again() {
    let peeking = format!(
        "{READ} for f in $figures; do case $figures in *3) echo 0 2;; *) echo 0 0;; esac; done"
    );
    for (script, file, kind) in [
        ("exit 3", "a.ron", "crash"),
        ("true", "a.in", "unreadable"),
        ("echo 9 9", "a.in", "loss"),
        (&peeking, "a.in", "look-ahead"),
    ] {
        let (run, folder) = grade(&format!("--out failed/{file}"), script);
        run.exits(1).says("wrote failed/a.in");
        let again =
            folder.run("grade --tests failed --format json -- sh program.sh").exits(1).object();
        assert_eq!(
            (&again["failure"]["kind"], &again["tried"]["short"]),
            (&json!(kind), &json!(0))
        );
    }
}

#[test]
fn a_setters_test_must_be_valid() {
    let folder = Folder::with(&[("data/a.in", "1\n4\n"), ("empty/a.txt", "")]);
    folder.run("grade --tests data -- referee play").exits(2).says("data/a.in:2:1");
    folder.run("grade --tests empty -- referee play").exits(2).says("no tests found");
}

#[test]
#[ignore = "slow"]
fn an_interactive_program_cannot_look_ahead() {
    grade("--interactive --count 1 --length 20", "exec referee play").0.exits(0).says("passed");
    grade("--interactive --timeout 0.5", "cat > input; referee play input")
        .0
        .exits(1)
        .says("timed out")
        .says("flush");
    grade("--interactive --rules paradoks", "").0.exits(2).says("needs rules that play well");
}

#[test]
#[ignore = "slow"]
fn the_adversary_finds_the_few_figures_that_win() {
    let settings = "--set width=4 --set line_limit=4";
    let (run, _) = grade(
        &format!("--interactive --count 1 --length 9 {settings}"),
        &format!("exec referee play {settings}"),
    );
    run.exits(1).says("loses at move 9");
}

#[test]
#[ignore = "slow"]
fn the_full_length_and_the_most_paradoxes_are_tried() {
    let script = format!("{READ} [ $n -le 1000 ] && echo $n $figures | referee play");
    grade("--set max_figures=1002 --count 1", &script).0.exits(1).says("given 1001 figures");
    grade("--rules paradoks --count 5", "referee judge | head -n 40")
        .0
        .exits(1)
        .says("announces 40");
}

#[test]
fn a_loss_that_nobody_could_avoid_is_called_so() {
    let (run, _) = grade("--set line_limit=3", "exec referee play --set line_limit=3 2>/dev/null");
    run.exits(1).says("no player is sure to place more than 1 figure");
}

#[test]
fn an_answer_that_is_wrong_before_a_hang_or_a_crash_is_called_so() {
    let failure = |rules: &str, input: &str, script: &str| {
        let folder = Folder::with(&[("program.sh", script), ("a.in", input)]);
        let options = format!("--rules {rules} --tests a.in --timeout 0.3 --format json");
        let run = folder.run(&format!("grade {options} -- sh program.sh"));
        run.exits(1).object()["failure"]["message"].as_str().unwrap().to_owned()
    };
    // One round, so that shrinking leaves it as it is.
    let game = "1\nY5 Y5 Y6 C2 Y1\n";
    let wrong = failure("paradoks", game, "echo 1; echo 1 IGOR; sleep 20");
    assert!(wrong.contains("timed out after 300ms, and its answer is already wrong"), "{wrong}");
    for (rules, input, script, ending) in [
        (
            "paradoks",
            game,
            "echo 0; exit 1",
            "already wrong: the game has 1 violation, and not `0`",
        ),
        ("paradoks", game, "echo 1 1 VIK; exit 1", "at move 2), with no `VIK` there"),
        ("paradoks", game, "printf '1 1 VIK'; exit 1", "with exit status: 1"),
        ("paradoks", game, "echo 1 1 VIKTOR 2; exit 1", "the output goes on with `2`"),
        ("mini-tetris", "1\n1\n", "echo 0 0 0; exit 1", "wrong: too many answers for 1 figure"),
        ("mini-tetris", "1\n1\n", "echo 0 0; exit 1", "with exit status: 1"),
    ] {
        let message = failure(rules, input, script);
        assert!(message.ends_with(ending), "{message}");
    }
}

#[test]
fn a_saved_input_has_its_answer_beside_it() {
    let (run, folder) = grade("--rules paradoks --out x.in", "echo 0");
    run.exits(1).says("wrote x.in wrote x.ans");
    assert_eq!(folder.read("x.ans"), folder.run("judge x.in").out);

    let (run, folder) = grade("--out x.in", "echo 9 9");
    run.exits(1);
    assert_eq!(folder.read("x.ans"), folder.run("play x.in").out);
    folder
        .shell("rm x.in; referee grade --out x.in -- true")
        .exits(2)
        .says("`x.ans` already exists");
}

#[test]
fn a_failure_under_the_default_rules_names_them() {
    let script = "echo 1; echo 1 IGOR";
    let (run, _) = grade("", script);
    assert!(run.exits(1).out.contains("the rules of mini-tetris were assumed"));
    assert!(!grade("--rules mini-tetris", script).0.exits(1).out.contains("assumed"));
    assert_eq!(grade("--format json", script).0.object()["rules"], "mini-tetris");
    let folder = Folder::with(&[("a.in", "1\nY4 P9 Y8 Z5 Z3\n")]);
    folder.run("grade --tests a.in -- true").exits(2).says("mini-tetris were assumed");
}

#[test]
fn the_empty_input_is_tried_if_it_is_valid_and_no_input_is_longer_than_asked() {
    let script = format!("{READ} [ $n -gt 0 ] && echo $n $figures | referee play");
    grade("--length 1", &script).0.exits(1).says("given 0 figures");
    let script = format!("{READ} [ $n -le 2 ] && echo $n $figures | referee play");
    grade("--length 2 --count 1", &script).0.exits(0).says("the empty input, and all 12 sequences");
}
