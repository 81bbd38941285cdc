//! `grade`.
#![cfg(unix)]

use crate::support::{Folder, Run};

const READ: &str = "read n; read figures;";

fn grade(options: &str, script: &str) -> (Run, Folder) {
    let folder = Folder::with(&[("program.sh", script)]);
    (folder.run(&format!("grade {options} -- sh program.sh")), folder)
}

#[test]
fn a_lazy_program_is_caught_within_a_few_figures() {
    let (run, folder) =
        grade("--save loss.ron", &format!("{READ} for f in $figures; do echo 0 0; done"));
    run.exits(1).says("line-limit").says("loses at move 3");
    folder.run("check loss.ron").exits(1).says("line-limit");
}

#[test]
fn a_loss_in_a_long_game_is_shrunk() {
    // With this limit, no sequence of five figures is lost.
    let script = format!("{READ} for f in $figures; do echo 0 0; done");
    grade("--set line_limit=14", &script)
        .0
        .exits(1)
        .says("loses at move 10, when given 10 figures");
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
    grade("--set max_figures=4 --games 2", &script)
        .0
        .exits(0)
        .says("up to 4 figures, and 2 random ones of 4");
}

#[test]
#[cfg(target_os = "linux")]
fn only_what_the_program_started_is_ended() {
    let folder = Folder::new();
    let script = "mkfifo pipe; (cat pipe > log; echo done >> log) & exec referee grade --set max_figures=1 --games 1 -- referee play > pipe";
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
            "exec {start} referee grade --set max_figures=1 --games 0 -- sh program.sh"
        ));
        assert!(!std::path::Path::new("/proc").join(folder.read("pid").trim()).exists());
        run
    };
    signalled("", "QUIT").exits(130);
    signalled("", "TERM").exits(130);
    signalled("nohup", "HUP").exits(0).says("passed");
}
