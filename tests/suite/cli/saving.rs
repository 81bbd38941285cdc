//! What a command may write, and what it must leave alone.
#![cfg(unix)]

use std::os::unix::fs::PermissionsExt;

use crate::support::{Folder, LEGAL};

#[test]
fn no_command_writes_over_its_own_input() {
    let variant = "game mine extends mini-tetris override line_limit = 3";
    let folder =
        Folder::with(&[("a.ron", LEGAL), ("mine.rules", variant), ("in", "1\nY1 Y2 Y3 Y4 Y5")]);
    folder.write("base.rules", "game mini-tetris extends mini-tetris");
    folder.write("own.ron", r#"Well(rules: "base.rules", moves: [])"#);
    folder.shell("ln -s a.ron link").exits(0);
    for command in [
        "explain a.ron --html a.ron",
        "explain a.ron --html link",
        "check a.ron own.ron --html link",
        "check own.ron --html base.rules",
        "explain a.ron --html new/../a.ron",
        "explain own.ron --rules mine.rules --html base.rules",
        "explain - --html ./a.ron < a.ron",
        "solve --rules mine.rules --out mine.rules",
        "solve --rules mine.rules --emit-cpp mine.rules",
        "rules mine.rules --copy mine.rules",
        "import in --out in",
    ] {
        folder.run(&format!("{command} --force")).exits(2).says("is read by this command");
    }
    folder.run("grade --out in --force -- sh in").exits(2).says("is read by this command");
    assert_eq!([folder.read("a.ron"), folder.read("mine.rules")], [LEGAL, variant]);
}

#[test]
fn a_dash_is_standard_output() {
    let folder = Folder::with(&[("a.ron", LEGAL)]);
    for (command, start) in [
        ("explain a.ron --html -", "<!DOCTYPE"),
        ("solve --emit-cpp -", "// A player"),
        ("solve --set line_limit=3 --out -", "// The best player"),
        ("rules whist --copy -", "/// Whist"),
    ] {
        assert!(folder.run(command).exits(0).out.starts_with(start), "{command}");
    }
    folder.run("generate --out -").exits(2).says("name a folder");
    assert!(!folder.path("-").exists());
}

#[test]
fn force_keeps_a_files_mode_and_writes_through_a_link() {
    let folder = Folder::with(&[("private", ""), ("far/target", "")]);
    folder.shell("chmod 600 private; ln -s far/target link; ln -s far/new dangling").exits(0);
    for file in ["private", "link", "dangling"] {
        folder.run(&format!("rules whist --copy {file} --force")).exits(0);
    }
    assert_eq!(folder.path("private").metadata().unwrap().permissions().mode() & 0o777, 0o600);
    assert!(folder.path("link").is_symlink() && folder.path("dangling").is_symlink());
    assert_eq!(
        [folder.read("far/target"), folder.read("far/new")],
        [folder.read("private"), folder.read("private")]
    );
}

#[test]
fn each_set_of_settings_gets_a_variant_of_its_own() {
    let folder = Folder::faults();
    for (log, shift) in [("a", "1"), ("b", "-1"), ("c", "'(0*1)'"), ("d", "'(0+1)'")] {
        folder.run(&format!("solve --rules shift.rules --set shift={shift} --set line_limit=3 --out {log}.ron --force")).exits(0);
    }
    let games: Vec<_> = folder
        .run("check a.ron b.ron c.ron d.ron --format json")
        .objects()
        .iter()
        .map(|log| log["rules"].to_string())
        .collect();
    let names =
        ["1", "minus-1", "0-1", "0-1-v2"].map(|end| format!("\"shift-line_limit-3-shift-{end}\""));
    assert_eq!(games, names);
}

#[test]
fn a_signal_leaves_no_half_written_file() {
    let script = "referee generate --rules hearts --count 100000 --out logs &
        while [ ! -e logs/hearts-000020.ron ]; do sleep 0.01; done; kill $!; wait $!; echo $?; ls -A logs";
    for _ in 0..5 {
        let out = Folder::new().shell(script).out;
        assert!(
            out.starts_with("143\n") && out.lines().skip(1).all(|name| name.ends_with(".ron")),
            "{out}"
        );
    }
}

#[test]
fn two_outputs_cannot_be_one_file() {
    let folder = Folder::new();
    let solve = "solve --set line_limit=3 --force --out x --emit-cpp";
    folder.run(&format!("{solve} new/../x")).exits(2).says("name one file");
    folder.run(&format!("{solve} mini-tetris-line_limit-3.rules")).exits(0);
    folder.run("check x").exits(1).says("-v2.rules");
}
