//! Folders as they really are.
#![cfg(unix)]

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;

use crate::support::{BARRED, Folder, LEGAL};

#[test]
fn a_file_is_checked_once_however_it_is_reached() {
    let folder = Folder::with(&[("logs/game.ron", LEGAL), ("elsewhere/other.ron", LEGAL)]);
    folder
        .shell("cd logs; ln -s game.ron alias.ron; ln -s ../elsewhere one; ln -s ../elsewhere two")
        .exits(0);
    folder.run("check logs logs/game.ron ./logs").exits(0).says("2 logs: 2 passed");
}

#[test]
fn trouble_is_reported_with_its_cause_and_the_walk_goes_on() {
    let folder = Folder::with(&[("logs/z.ron", LEGAL)]);
    folder.shell("cd logs; ln -s . loop; ln -s .. up; ln -s gone.ron dangling.ron; ln -s self.ron self.ron; mkfifo pipe.ron").exits(0);
    let run = folder
        .run("check logs")
        .exits(2)
        .says("`logs/loop` makes a loop")
        .says("is dangling: No such file");
    run.says("Too many levels of symbolic links")
        .says("named pipe")
        .says("6 logs: 1 passed, 5 errors");
    folder.run("check logs --exclude loop --exclude up --exclude '[dsp]*.ron'").exits(0);
}

#[test]
fn hidden_and_excluded_folders_are_skipped() {
    let folder = Folder::with(&[
        ("a.ron", LEGAL),
        (".git/b.ron", BARRED),
        ("old/deep/c.ron", BARRED),
        ("z.ron/d.ron", LEGAL),
    ]);
    for pattern in ["old", "old/", "./old/deep", "'**/c.ron'", "'old/**'", "deep"] {
        folder.run(&format!("check --exclude {pattern}")).exits(0).says("2 logs");
    }
    folder.run("check .git").exits(1);
}

#[test]
fn odd_file_names_work() {
    let folder = Folder::with(&[
        ("-dash.ron", BARRED),
        ("with space é.Ron", BARRED),
        ("line\nbreak.ron", BARRED),
    ]);
    if cfg!(target_os = "linux") {
        folder.write(OsStr::from_bytes(b"\xff.ron"), LEGAL);
    }
    let run = folder.run("check --format short").exits(1).says("3 failed");
    assert_eq!(
        run.out.lines().map(|line| line.split(':').next().unwrap()).collect::<Vec<_>>(),
        ["-dash.ron", "line\\nbreak.ron", "with space é.Ron"]
    );
}

#[test]
fn a_pipe_that_closes_ends_the_run_quietly() {
    let folder = Folder::new();
    (0..1000).for_each(|number| folder.write(format!("{number}.ron"), BARRED));
    for format in ["pretty", "json"] {
        let run = folder.shell(&format!("referee check --format {format} | head -n 1")).exits(0);
        assert_eq!((run.out.lines().count(), run.err.as_str()), (1, ""));
    }
}

#[test]
fn a_rule_file_that_is_a_pipe_is_refused() {
    let folder =
        Folder::with(&[("game.ron", &LEGAL.replace("rounds", "rules: \"pipe.rules\", rounds"))]);
    folder.shell("mkfifo pipe.rules; referee check game.ron").exits(2).says("is not a file");
}

#[test]
fn a_star_stops_at_a_slash_and_resource_forks_are_skipped() {
    let folder = Folder::with(&[
        ("tmp-results/final.ron", LEGAL),
        ("tmp1.ron", "("),
        ("._a.ron", "\0\u{5}"),
    ]);
    folder.run("check . --exclude 'tmp*.ron'").exits(0).says("1 log: 1 passed");
}

#[test]
fn a_file_of_json_lines_that_has_lost_its_start_or_its_text_is_not_skipped() {
    let failing = r#"{"rules":"paradoks","rounds":[["Y5","Y5","Y6","C2","Y1"]]}"#;
    for start in 1..failing.len() {
        let lines = format!("{}\n{failing}\n{failing}\n", &failing[start..]);
        let run = Folder::with(&[("logs/a.jsonl", &lines)]).run("check logs");
        run.exits(2).says("2 failed");
    }
    Folder::with(&[("logs/a.json", "\0\0\0\0")]).run("check logs").exits(2).says("a.json");
}
